"""The `golf` command. Each subcommand is a module here, imported only when it is needed.

A subcommand reads its flags, most of which are in `options`. It gets a workspace and a judge from its
`session`, leaves the work to a lower package, and prints what `report` makes of the outcome.
"""

import importlib
import io
import keyword
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

import click

from golfbench import long_integers
from golfbench.cli.session import Session
from golfbench.errors import GolfError, explained, unknown
from golfbench.system.process import interrupt_on_signals
from golfbench.text import printable

COMMANDS = (
    *("run", "judge", "try", "watch", "versions", "compare", "shorten", "sweep", "formula", "post", "thread"),
    *("standings", "report", "serve", "submit", "contest"),
    *("trust", "fuzz", "audit", "show", "size", "languages", "init", "new", "import", "export"),
)
INTERRUPTED = 130
WANTS_JSON = "golfbench.wants_json"


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            ctx.fail(unknown("command", cmd_name, COMMANDS))
        if keyword.iskeyword(cmd_name):
            cmd_name += "_"
        module = importlib.import_module(f"{__name__}.{cmd_name}")
        command: click.Command = module.command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A wrong call has no parsed options, so its words must tell.
        ctx.meta[WANTS_JSON] = "--json" in takewhile(lambda word: word != "--", args)
        try:
            return super().parse_args(ctx, args)
        except click.ClickException as error:
            _finish_wrong_call(ctx, error)
            raise

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.ClickException as error:
            _finish_wrong_call(ctx, error)
            raise
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            if ctx.obj:
                ctx.obj.finish("interrupted")
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            raise  # Click ends quietly
        except (GolfError, OSError) as error:
            click.echo(f"golf: {printable(explained(error))}", err=True)
            if ctx.obj:
                with suppress(OSError):  # standard output may be what failed
                    ctx.obj.finish(explained(error))
        raise click.exceptions.Exit(2)


def _finish_wrong_call(ctx: click.Context, error: click.ClickException) -> None:
    """Click itself tells standard error, and sets the exit status."""
    session = ctx.obj or Session(None)
    session.as_json = ctx.meta[WANTS_JSON]
    session.finish(error.format_message())


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "-C",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Use the workspace at or above DIR, not the current folder's.",
)
@click.version_option(package_name="golfbench")
@click.pass_context
def golf(ctx: click.Context, folder: Path | None) -> None:
    """A code-golf workbench: judge, shrink, score and shorten golfed programs.

    The exit status is 0 when every entry did as expected, 1 when one did not, and 2 for a wrong call or a
    broken workspace.
    """
    ctx.obj = Session(folder)


def main(arguments: Sequence[str] | None = None) -> None:
    interrupt_on_signals()
    sys.setswitchinterval(0.001)  # a busy thread must not make a window's recorder miss a frame
    long_integers.allow_in_this_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    golf(arguments, prog_name="golf")
