from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from golfbench.cases.shared import loose_inputs
from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.daily.compare import compare
from golfbench.history.past import file_at
from golfbench.report.comparison import comparison_json, comparison_text
from golfbench.workspace.challenge import Challenge, bare_challenge
from golfbench.workspace.entries import Entry, make_entry, read_entry
from golfbench.workspace.root import read_options
from golfbench.workspace.settings import EntryOptions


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

    Each is FILE or FILE@REV. The exit status is 1 if they disagree.
    """
    overrides = options.take_entry_options(given)
    versions = [file_at(session.located, name) for name in (first, second)]
    chosen = _challenge(session, challenge, [version.path for version in versions])

    def entry(path: Path, source: bytes | None, stated: EntryOptions | None) -> Entry:
        settled = replace(stated or read_options(path.parent).get(path.name) or EntryOptions(), **overrides)
        if source is None:
            return read_entry(chosen, path, settled, session.languages)
        return make_entry(chosen, path, source, settled, session.languages)

    a, b = (entry(*version) for version in versions)
    judge, cases = session.judge(exact_count=True, **given), loose_inputs(inputs)
    found = judge.workers.call(lambda: compare(judge, a, b, cases))
    sides = ((first, second), (a, b), found)
    session.say(*([comparison_json(*sides)] if as_json else comparison_text(*sides)))
    return found.disagreement is not None


def _challenge(session: Session, name: str | None, paths: list[Path]) -> Challenge:
    if name:
        return session.workspace.challenge(name)
    folders = [path.absolute().parent.name for path in paths]
    known = [folder for folder in folders if session.root and folder in session.workspace.names()]
    return session.workspace.challenge(known[0]) if known else bare_challenge()
