from typing import Any

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.files import display_path
from golfbench.importers.answers import read_submission
from golfbench.text import counted, one_line
from golfbench.trust.trusting import check_trustable, trust


@click.command("trust", cls=Command)
@options.challenge
@click.argument("file", type=click.Path(readable=False))
@options.entry
@options.sandbox
def command(session: Session, challenge: str, file: str, **given: Any) -> int:
    """Make an entry the reference for generated cases.

    It writes solve.py, and an inputs.py with inputs bred from the shared cases.
    If it fails, it changes nothing.
    """
    workspace = session.workspace
    chosen = workspace.challenge(challenge)
    check_trustable(chosen)
    chosen_had_inputs = chosen.has_inputs_module
    entry, _ = read_submission(workspace, chosen, file, session.located, options.take_entry_options(given))
    judge = session.judge(**given)
    (result,) = session.results(judge, [entry])
    if not result.passed:
        return session.refuse(result, judge, "Only an entry that passes can be trusted.")
    written, count = judge.workers.call(lambda: trust(judge, entry))
    session.say("\n".join(f"Wrote {one_line(display_path(path))}" for path in written))
    session.say(f"Entries now also meet {counted(count, 'generated case')}.")
    if not chosen_had_inputs:
        session.say("Their rules are guessed. Check in inputs.py that the challenge allows all such inputs.")
    return 0
