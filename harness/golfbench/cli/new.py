import click

from golfbench.cli.session import Command, Session
from golfbench.files import display_path
from golfbench.report.tables import table
from golfbench.text import one_line
from golfbench.workspace.advice import golf_command
from golfbench.workspace.scaffold import start_challenge

PURPOSES = {
    "README.md": "the statement",
    "challenge.toml": "title, limits, comparison and bonuses",
    "solve.py": "the right output for an input",
    "validate.py": "which inputs are valid",
    "inputs.py": "how to generate inputs",
    "check.py": "which outputs or sources are right",
    "score.py": "how an entry is scored",
    "examples.jsonl": "shared cases",
    "example.in": "a shared case",
    "example.out": "its output",
    "first.py": "an entry",
}


@click.command("new", cls=Command)
@click.argument("name")
@click.option(
    "--template",
    type=click.Choice(["text", "arguments", "checker", "restricted", "scored"]),
    default="text",
    help="Text in and out; several arguments; several right outputs; rules on the source; or its own score.",
)
def command(session: Session, name: str, template: str) -> None:
    """Start a challenge that runs at once."""
    root = session.workspace.root
    added = start_challenge(root, name, template).added
    rows = [[one_line(display_path(path)), PURPOSES[path.name]] for path in added]
    session.say(table(["Edit", "For"], rows, "simple"), f"Try it: {golf_command(root, 'run', name)}")
