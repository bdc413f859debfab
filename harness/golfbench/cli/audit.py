from typing import Any

import click
import msgspec

from golfbench.cases.shared import save_case
from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.errors import explained
from golfbench.files import display_path
from golfbench.report.as_json import spelled_safely
from golfbench.report.progress import Progress
from golfbench.system.sandbox import Sandbox
from golfbench.text import counted, one_line


@click.command("audit", cls=Command)
@options.challenge
@click.option(
    "--save", is_flag=True, help="Add the fewest generated cases that make the shared ones as strong."
)
@options.together(options.cases, options.seed, options.jobs)
@options.as_json
def command(session: Session, challenge: str, save: bool, as_json: bool, **given: Any) -> None:
    """Mutate a reference, to measure how strong its cases are."""
    from golfbench.audit.mutation_test import audit
    from golfbench.report.auditing import audit_text

    chosen = session.workspace.challenge(challenge)
    judge = session.judge(sandbox=Sandbox.for_own_code(), **given)
    with Progress(1, "Auditing") as progress:
        found = audit(judge, chosen, progress.update)
    saved = []
    try:
        if save:
            for case in found.missing:
                saved.append(display_path(save_case(chosen, case, "audit")))
    except OSError as error:
        session.problems.append(explained(error))
    if as_json:
        session.say(
            spelled_safely(
                {"format": 1, "challenge": chosen.name, **msgspec.to_builtins(found), "saved": saved}
            )
        )
        return
    ending = "\n".join(f"Saved {one_line(path)}" for path in saved)
    if found.missing and not saved:
        count = counted(len(found.missing), "case")
        ending = f"--save adds {count}, which would make the shared ones as strong."
    session.say(*audit_text(found), ending)
