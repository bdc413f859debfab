"""Arguments and options that several commands take."""

import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from golfbench.cli.session import Session
from golfbench.errors import GolfError
from golfbench.system.sandbox import Mode
from golfbench.workspace.settings import MOST_CASES, InputForm, Io, OutputForm

F = TypeVar("F", bound=Callable[..., Any])
ENTRY_KEYS = ("language", "io", "input", "output", "bonus", "flags", "function", "convention")
FILE = click.Path(path_type=Path, readable=False)
MOST_JOBS = 256
LONGEST_WAIT = 7 * 24 * 3600


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def completing(names: Callable[[Session, click.Context], Any]) -> Callable[..., list[str]]:
    def complete(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
        with suppress(GolfError, OSError):
            session = Session(ctx.find_root().params.get("folder"))
            return [name for name in names(session, ctx) if name.startswith(typed)]
        return []

    return complete


challenge_names = completing(lambda session, _: session.workspace.names())
bonus_names = completing(
    lambda session, ctx: session.workspace.challenge(ctx.params.get("challenge") or "").settings.bonus
)
language_names = completing(lambda session, _: session.languages.all)


class Seconds(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):  # which no range keeps out
            self.fail(f"{value} is not a number.", param, ctx)
        return seconds


def seconds(default: float, about: str) -> Callable[[F], F]:
    kind = Seconds(0, LONGEST_WAIT)
    return click.option("--seconds", type=kind, default=default, show_default=True, metavar="N", help=about)


def take_entry_options(given: dict[str, Any]) -> dict[str, Any]:
    """Remove the entry's options from a command's, and return those that were set."""
    return {key: value for key in ENTRY_KEYS if (value := given.pop(key))}


challenge = click.argument("challenge", shell_complete=challenge_names)
challenges = click.argument("names", metavar="[CHALLENGE]...", nargs=-1, shell_complete=challenge_names)
owner = click.option(
    "--challenge",
    metavar="NAME",
    shell_complete=challenge_names,
    help="The challenge of a file whose path does not name one.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
language = click.option(
    "--language", metavar="NAME", shell_complete=language_names, help="Default: from the extension."
)
jobs = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, MOST_JOBS),
    metavar="N",
    help="Workers. Default: the cores, plus one.",
)
seed = click.option(
    "--seed",
    type=click.IntRange(-(2**62), 2**62).__call__,  # as a function, so that the help does not list the range
    metavar="N",
    help="Of the generated cases.",
)
sandbox = click.option(
    "--sandbox",
    type=click.Choice(get_args(Mode)),
    default="auto",
    help="How to contain entries. Default: $GOLFBENCH_SANDBOX, or else whichever way works.",
)
cases = click.option(
    "--cases", type=click.IntRange(0, MOST_CASES), metavar="N", help="How many cases to generate."
)
judging = together(
    cases,
    seed,
    jobs,
    click.option("--no-cache", is_flag=True, help="Neither reuse nor cache verdicts and cases."),
    click.option("--cold", is_flag=True, help="Start a new interpreter for every case."),
    sandbox,
)
entry = together(
    language,
    click.option("--io", type=click.Choice(get_args(Io)), help="How the entry takes its input."),
    click.option("--input", type=click.Choice(get_args(InputForm)), help="In which form it takes it."),
    click.option("--output", type=click.Choice(get_args(OutputForm)), help="Where it draws."),
    click.option("--function", metavar="NAME", help="Which of its functions is the answer."),
    click.option("--convention", multiple=True, metavar="PHRASE", help="Pin a part of its convention."),
    click.option("--bonus", multiple=True, metavar="NAME", shell_complete=bonus_names, help="Claim a bonus."),
    click.option("--flag", "flags", multiple=True, metavar="FLAG", help="Give the interpreter a flag."),
)
