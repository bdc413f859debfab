"""An entry that is staged and ready to be given cases."""

from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import tee

from golfbench.authoring import Case
from golfbench.cache import Cache
from golfbench.cases.compare import is_structured
from golfbench.cases.reference import Reference
from golfbench.execute.build import build
from golfbench.execute.function import FunctionRunner
from golfbench.execute.program import ColdProgram, WarmProgram
from golfbench.execute.run import Job, Run, Runner
from golfbench.execute.stage import Stage, remove_tree
from golfbench.execute.toolchain import Toolchain
from golfbench.judge.grade import Grader, Miss
from golfbench.judge.outcome import Verdict

MOST_RECORDINGS = 3


class Contestant:
    """Belongs to the thread that made it, since a sandbox ends with the thread that started it."""

    def __init__(self, stage: Stage, reference: Reference, xvfb: Toolchain | None) -> None:
        self.stage, self.entry, self.xvfb = stage, stage.entry, xvfb
        self.grader = Grader(reference, stage.entry)
        self.is_function = self.entry.io == "function"
        self.can_fork = bool(self.entry.language.warm) and not xvfb
        self.broken: Run | None = None  # the compiler's run, if it failed
        self._is_strict = self.entry.challenge.settings.compare == "numbers"
        self._runners: dict[bool, Runner] = {}

    def new_runner(self, *, cold: bool) -> Runner:
        if self.xvfb:
            from golfbench.execute.window import WindowRunner

            return WindowRunner(self.stage, self.xvfb)
        warm = self.entry.language.warm
        if self.is_function:
            return FunctionRunner(self.stage, forked=not cold and bool(warm and warm.rereads))
        kind = WarmProgram if self.can_fork and not cold else ColdProgram
        return kind(self.stage, send_files=self.grader.has_checker)

    def runner(self, *, cold: bool) -> Runner:
        if cold not in self._runners:
            self._runners[cold] = self.new_runner(cold=cold)
        return self._runners[cold]

    def swap(self, source: bytes) -> None:
        """Stage another version of the entry. A server that reads the source afresh is kept."""
        stage, warm = self.stage, self.entry.language.warm
        if source == stage.entry.source:
            return
        stage.entry = self.entry = self.entry.with_source(source)
        stage.put(stage.source_name, source)
        if not (warm and warm.rereads and all(runner.is_warm for runner in self._runners.values())):
            self.close()
        if self.entry.language.compile:
            remove_tree(stage.folder / "build")
            self.broken = build(stage, Cache(enabled=False))

    def job(self, case: Case, seed: int = 0) -> Job:
        return Job(case.input, seed, self._is_strict, is_structured(case))

    def grade(self, case: Case, job: Job, run: Run) -> Miss | None:
        """A failure in a recording that dropped frames is the recording's, so it is made again."""
        miss, recordings = self.grader.grade(case, run, job.seed), 1
        while miss and miss.run.dropped_frames:
            if recordings == MOST_RECORDINGS:
                reason = "the machine is too busy to record its window; try again with --jobs 1"
                return Miss(case, miss.run, Verdict.SKIPPED, reason)
            (run,) = self.new_runner(cold=True).run(iter([job]))
            miss, recordings = self.grader.grade(case, run, job.seed), recordings + 1
        return miss

    def run(self, case: Case, *, cold: bool, seed: int = 0) -> Run:
        (run,) = self.runner(cold=cold).run(iter([self.job(case, seed)]))
        return run

    def miss(self, case: Case, *, cold: bool, seed: int = 0) -> Miss | None:
        return self.grade(case, self.job(case, seed), self.run(case, cold=cold, seed=seed))

    def misses(self, cases: Iterable[Case], *, cold: bool) -> Generator[Miss | None]:
        """One answer a case, for as long as they are asked for."""
        asked, graded = tee(cases)
        with closing(self.runner(cold=cold).run(map(self.job, asked))) as runs:
            for run, case in zip(runs, graded, strict=True):
                yield self.grade(case, self.job(case), run)

    def close(self) -> None:
        for runner in self._runners.values():
            runner.close()
        self._runners.clear()
