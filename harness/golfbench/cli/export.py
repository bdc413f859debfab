from pathlib import Path
from typing import Any

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.errors import GolfError, unknown
from golfbench.export import archive_of, can_be_submitted, is_task, shortest_passing, why_passed_over
from golfbench.report.terminal import title
from golfbench.score.scoring import arithmetic
from golfbench.text import counted, one_line
from golfbench.workspace.outputs import check_output, write_output


@click.group("export")
def command() -> None:
    """Write entries in a contest's own format."""


@command.command("arc", cls=Command)
@options.challenges
@click.option("-o", "target", type=options.FILE, required=True, metavar="FILE.zip", help="The archive.")
@click.option("--author", metavar="NAME", help="Use only this author's entries.")
@options.jobs
@options.sandbox
def arc(session: Session, names: tuple[str, ...], target: Path, author: str | None, **judging: Any) -> bool:
    """Zip each task's shortest passing entry, judged afresh.

    An entry must run with Python's standard library alone.
    """
    check_output(session.workspace.root, target)
    challenges, entries = session.load(names)
    if not (tasks := [challenge.name for challenge in challenges if is_task(challenge)]):
        raise GolfError("there is no task to export; `golf import arc` adds them")
    if author is not None and author not in (authors := sorted({entry.author for entry in entries})):
        raise GolfError(unknown("author", author, authors))
    judge = session.judge(no_cache=True, **judging)
    wanted = [entry for entry in entries if can_be_submitted(entry) and author in (None, entry.author)]
    chosen, failed = shortest_passing(wanted, lambda batch: session.judged(judge, batch).results)
    lines = [f"Passed over {title(result.entry)}: {why_passed_over(result)}" for result in failed]
    if missing := [name for name in tasks if name not in chosen]:
        lines.append(one_line(f"No passing entry for {counted(len(missing), 'task')}: {', '.join(missing)}"))
    if chosen:
        if note := write_output(session.workspace.root, target, archive_of(chosen)):
            lines.append(one_line(note))
        total = counted(sum(len(entry.source) for entry in chosen.values()), "byte")
        for name, entry in chosen.items():
            if entry.challenge.scores_by_code:
                lines.append(one_line(f"{name}/{entry.name}: {arithmetic(entry)}"))
        lines.append(one_line(f"Wrote {target}: {len(chosen)} of {counted(len(tasks), 'task')}, {total}."))
    else:
        lines.append("Nothing was written.")
    session.say("\n".join(lines))
    return not chosen
