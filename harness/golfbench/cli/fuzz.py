from typing import Any

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.files import display_path
from golfbench.fuzz import chosen_entries, fuzz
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
    """Judge on fresh seeds too, and save each failure as a case."""
    judge = session.judge(**given)
    challenges, entries = session.load(names)
    judged = session.judged(judge, chosen_entries(entries, only), challenges).results
    with Progress(seconds, "Fuzzing") as progress:
        findings = fuzz(judge, judged, seconds, progress.update)
    results = [finding.result for finding in findings]
    session.problems += [
        f"the case was not saved: {finding.unsaved}" for finding in findings if finding.unsaved
    ]
    if as_json:
        saved = [str(finding.saved) for finding in findings if finding.saved]
        session.say(document(map(item_of, results), saved=saved))
    else:
        for finding in findings:
            if finding.result.surprise:
                text = terminal.describe(finding.result, judge.options)
                if finding.saved:
                    text += f"\n  saved: {one_line(display_path(finding.saved))}"
                session.say(text + "\n")
        total = counted(sum(result.outcome.cases for result in results), "case")
        lines = "\n".join(map(terminal.summary, results))
        session.say(lines, *terminal.notes(results), f"{total} run. {terminal.tally(results)}")
    return any(result.surprise for result in results)
