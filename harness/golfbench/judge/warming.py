"""Start the fork servers that a verdict needs, before anyone waits for one."""

from contextlib import closing

from golfbench.execute.convention.spec import declared
from golfbench.execute.function import LISTING
from golfbench.execute.run import Job
from golfbench.judge import plan
from golfbench.judge.judge import Judge
from golfbench.workspace.entries import Entry
from golfbench.workspace.settings import Io


def warm_up(judge: Judge, like: Entry) -> None:
    """For entries with the same language, flags and limits. No code of this one runs. Call it on a worker."""
    entry = like.with_source(b"")
    ways: set[Io] = {entry.io}
    if entry.challenge.settings.finds_conventions and entry.language.has_functions:
        ways = {"function", "stdin"}
    for io in ways:
        with judge.program(entry, declared(io)) as program:
            if not program.runner.has_shared_servers or judge.machine.missing_tool(entry):
                continue
            for seed in range(plan.PROCESSES + 1):
                jobs = iter([Job(request=LISTING)])
                with closing(program.runner.runs(jobs, "shared", seed, program.time_limit)) as runs:
                    next(runs)
