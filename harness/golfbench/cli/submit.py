from pathlib import Path
from typing import Any

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.files import read_bytes
from golfbench.judge.outcome import Verdict
from golfbench.long_integers import decode_json
from golfbench.report.as_json import document
from golfbench.text import escape_surrogates, printable
from golfbench.workspace.settings import EntryOptions


@click.command("submit", cls=Command)
@click.argument("url")
@click.argument("challenge")
@click.argument("file", type=options.FILE)
@click.option("--name", metavar="NAME", help="Your name in the contest. It is needed only to join.")
@click.option("--join-code", metavar="CODE", help="From the organiser.")
@click.option("--key", metavar="KEY", help="Play as someone who joined elsewhere, such as in a browser.")
@options.entry
@options.as_json
def command(
    session: Session,
    url: str,
    challenge: str,
    file: Path,
    *,
    name: str | None,
    join_code: str | None,
    key: str | None,
    as_json: bool,
    **given: Any,
) -> int:
    """Send an entry to a contest, and wait for its verdict.

    The first call joins, and keeps your key for the later ones.
    """
    from golfbench.contest.client import ContestClient
    from golfbench.contest.messages import LARGEST_SOURCE, Draft

    source = read_bytes(session.located(file), LARGEST_SOURCE)
    entry_options = EntryOptions(**options.take_entry_options(given))
    draft = Draft(
        challenge=challenge, source=source, options=entry_options, file=escape_surrogates(file.name)
    )
    client = ContestClient(url)
    if joined := client.sign_in(name, join_code, key):
        session.warn(
            f"Joined as {joined.name}. To play in a browser too, take your key from {client.keys_path}"
        )
    receipt = client.wait_for(client.submit(draft), session.warn)
    if as_json:
        item = decode_json(bytes(receipt.result), dict[str, Any])
        session.say(document([item | {"entry": draft.file, "path": escape_surrogates(str(file))}]))
    else:
        session.say(printable(receipt.text))
    if receipt.verdict == Verdict.SKIPPED:
        return 2
    return receipt.verdict != Verdict.PASS
