"""The server's pages, and the panels that their scripts swap in."""

import base64
import time
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import msgspec

from golfbench.authoring import Case
from golfbench.cases.sides import format_value
from golfbench.importers.toml_text import toml_text
from golfbench.report.char_diff import pieces
from golfbench.report.page.templates import new_environment
from golfbench.report.trying import as_result, measures
from golfbench.score.ranking import Board
from golfbench.score.scoring import rank_key
from golfbench.text import escape_surrogates
from golfbench.workspace.languages import Language
from golfbench.workspace.settings import EntryOptions, Settings

FAVOURITE = "python"


class Version(NamedTuple):
    """An earlier source, which the editor can take back."""

    score: Decimal | None
    note: str
    time: float
    source: bytes
    options: EntryOptions | None = None


@cache
def _environment() -> jinja2.Environment:
    environment = new_environment(Path(__file__).parent)
    environment.filters |= {
        "as_result": as_result,
        "base64": _base64,
        "builtins": msgspec.to_builtins,
        "when": lambda moment: time.strftime("%Y-%m-%d %H:%M", time.localtime(moment)),
    }
    environment.globals |= {
        "measures": measures,
        "pieces": pieces,
        "to_beat": _to_beat,
        "what_to_write": _what_to_write,
        "toml_text": toml_text,
    }
    return environment


def render(template: str, **values: Any) -> str:
    return escape_surrogates(_environment().get_template(template).render(values))


def panel(macro: str, *arguments: Any, **named: Any) -> str:
    """One of the macros in panels.html."""
    module = _environment().get_template("panels.html").module
    return escape_surrogates(str(getattr(module, macro)(*arguments, **named)))


def editor_data(
    challenge: str,
    languages: Sequence[Language],
    examples: Sequence[Case],
    source: bytes,
    options: EntryOptions,
    largest_source: int,
) -> dict[str, Any]:
    """What editor.js starts from."""
    ids = [language.id for language in languages]
    if options.language is None and ids:
        options = msgspec.structs.replace(options, language=min(ids, key=lambda own: own != FAVOURITE))
    sample = ""
    if examples:
        sample = examples[0].input
    return {
        "challenge": challenge,
        "source": _base64(source),
        "options": msgspec.to_builtins(options),
        "extensions": {language.id: "".join(language.extensions[:1]) for language in languages},
        "withCodePage": [language.id for language in languages if language.code_page],
        "largestSource": largest_source,
        "takesInput": sample is not None,
        "sample": format_value(sample),
    }


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _what_to_write(settings: Settings) -> str:
    if settings.site.detects_conventions and not settings.stated_io:
        kind = "a function or a program"
    elif settings.io == "function":
        kind = f"a function {settings.function}".strip()
    elif settings.input == "none":
        kind = "a program"
    elif settings.io == "argv":
        kind = "a program that takes arguments"
    else:
        kind = "a program that reads standard input"
    return f"Write {kind}. It is judged as you type."


def _to_beat(board: Board) -> tuple[Decimal, str] | None:
    """The best score that is known, and whose it is."""
    known = []
    if board.best:
        known.append((board.best.score, board.best.entry))
    if board.heading.beat is not None:
        known.append((board.heading.beat, "the record"))
    return min(known, key=lambda own: rank_key(own[0], board.heading.best), default=None)
