from typing import Any

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.errors import GolfError
from golfbench.files import shown
from golfbench.judge.fuzz import Finding, fuzz
from golfbench.report import terminal
from golfbench.report.as_json import document, item_of
from golfbench.report.progress import Progress
from golfbench.text import counted, one_line


@click.command("fuzz", cls=Command)
@options.challenges
@options.seconds(10, "How long to go on. Every entry gets at least one batch.")
@click.option("--entry", "only", multiple=True, metavar="NAME", help="Only the entries with these names.")
@options.judging
@options.as_json
def command(
    session: Session,
    names: tuple[str, ...],
    seconds: float,
    only: tuple[str, ...],
    as_json: bool,
    **given: Any,
) -> bool:
    """Try fresh seeds, and save each failure as a shared case."""
    judge = session.judge(**given)
    challenges, entries = session.workspace.load(names)
    judge.judge_all([], challenges=challenges)
    entries = [entry for entry in entries if not entry.near_miss and (not only or entry.name in only)]
    entries = [entry for entry in entries if judge.suite(entry.challenge).hooks(entry.terms)]
    if not entries:
        raise GolfError("nothing to fuzz: that takes an entry, and an inputs.py in its challenge")
    findings: list[Finding] = []
    with Progress(seconds, "Fuzzing") as progress:
        results = fuzz(judge, entries, seconds, findings.append, progress.update)
    if as_json:
        saved = [str(finding.saved) for finding in findings if finding.saved]
        session.say(document(map(item_of, results), saved=saved))
    else:
        for finding in findings:
            kept = f"\n  saved: {one_line(shown(finding.saved))}" if finding.saved else ""
            session.say(terminal.describe(finding.result, judge.options) + kept + "\n")
        total = counted(sum(result.outcome.cases for result in results), "case")
        lines = "\n".join(map(terminal.summary, results))
        session.say(lines, *terminal.notes(results), f"{total} run. {terminal.tally(results)}")
    return any(result.surprise for result in results)
