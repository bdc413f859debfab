import shlex
from pathlib import Path

import click

from golfbench.cli.session import Command, Session
from golfbench.text import one_line
from golfbench.workspace.scaffold import start_workspace


@click.command("init", cls=Command)
@click.argument("folder", metavar="DIR", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option("--examples", is_flag=True, help="Add snake, doors and shubbles, with their entries.")
def command(session: Session, folder: Path, examples: bool) -> None:
    """Start a workspace."""
    root = folder
    if session.start != Path.cwd():  # -C named another folder
        root = session.start / folder
    start_workspace(root, examples=examples)
    step = "run" if examples else "new NAME"
    session.say(one_line(f"{root} is a workspace. Next: golf -C {shlex.quote(str(root))} {step}"))
