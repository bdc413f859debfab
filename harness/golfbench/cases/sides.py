"""The two sides of a failure, expected and actual, as text to compare and as data to keep."""

import json
from contextlib import suppress
from os.path import commonprefix
from typing import Any

from golfbench.cases.nearest import nearest
from golfbench.cases.values import LONGEST_KEPT, is_kept_whole, kept, showable
from golfbench.limits import is_deep_json
from golfbench.long_integers import integer, json_text
from golfbench.text import escape_surrogates
from golfbench.workspace.settings import Settings

LEAD = 2000  # characters that are kept before a late difference


def format_value(value: Any) -> str:
    """Text as it is, and data as JSON with a row a line."""
    if isinstance(value, str):
        return value
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        return (
            "["
            + ",\n ".join(json_text(row, ensure_ascii=False, separators=(",", ":")) for row in value)
            + "]"
        )
    return json_text(value, ensure_ascii=False)


def sides(expected: Any, actual: Any, settings: Settings) -> tuple[str, str]:
    """The two as text, without the differences that the comparison forgives."""
    if isinstance(expected, str):
        given = format_value(actual)
        if settings.kind == "quine":
            return expected, given
        if settings.final_newline and given and not given.endswith("\n"):
            return nearest(expected, given, settings) + "\n", given
        given = given.removesuffix("\n") if settings.compare == "exact" else given.rstrip("\n")
        return nearest(expected, given, settings), given
    if (
        isinstance(actual, str)
        and actual != format_value(expected)
        and not is_deep_json(escape_surrogates(actual).encode())
    ):
        with suppress(ValueError):  # what a program printed
            actual = json.loads(actual, parse_int=integer)
    wanted = format_value(nearest(expected, actual, settings))
    return wanted, json_text(actual) if actual == wanted else format_value(actual).rstrip("\n")


def kept_sides(expected: Any, actual: Any, settings: Settings) -> tuple[Any, Any]:
    """Both as JSON data of a bounded size. Long ones are cut to the part around their first difference."""
    expected, actual = showable(expected), showable(actual)
    if expected is None or (is_kept_whole(expected) and is_kept_whole(actual)):
        return kept(expected), kept(actual)
    wanted, given = sides(expected, actual, settings)
    if wanted == given:  # a checker or a limit decided
        return kept(expected), kept(actual)
    alike = len(commonprefix([wanted, given]))
    if alike < LONGEST_KEPT - LEAD:
        if is_kept_whole(expected):
            return expected, kept(format_value(actual))
        return kept(wanted), kept(given)
    start = alike - LEAD
    if (line_end := given.find("\n", start, alike)) >= 0:
        start = line_end + 1
    line = given.count("\n", 0, start) + 1
    note = f"... {start:,} characters that agree, and then from line {line:,}:\n"
    return kept(note + wanted[start:]), kept(note + given[start:])
