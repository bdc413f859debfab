from pathlib import Path
from typing import Any

import click

from golfbench.cases.shared import loose_inputs
from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.compare import compare, entries_to_compare
from golfbench.history.past import file_at
from golfbench.report.comparison import comparison_json, comparison_text


@click.command("compare", cls=Command)
@click.argument("first", metavar="A", type=click.Path(readable=False))
@click.argument("second", metavar="B", type=click.Path(readable=False))
@options.owner
@click.option(
    "--inputs",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH",
    help="A file with one input, a .jsonl file, or a folder of them. Needs no challenge.",
)
@options.entry
@options.judging
@options.as_json
def command(
    session: Session,
    first: str,
    second: str,
    challenge: str | None,
    inputs: tuple[Path, ...],
    as_json: bool,
    **given: Any,
) -> bool:
    """Compare two entries, and find an input on which they disagree.

    Each is FILE or FILE@REV. The exit status is 1 if they disagree, or if neither works.
    """
    overrides = options.take_entry_options(given)
    versions = [file_at(session.located, name) for name in (first, second)]
    entries = entries_to_compare(session.root, challenge, versions, overrides)
    judge, cases = session.judge(exact_count=True, **given), loose_inputs(inputs)
    found = judge.workers.call(lambda: compare(judge, entries[0], entries[1], cases))
    if as_json:
        session.say(comparison_json([first, second], entries, found))
    else:
        session.say(*comparison_text([first, second], entries, found))
    return found.disagreement is not None
