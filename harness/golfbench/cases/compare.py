"""The built-in ways to compare an output with the expected one."""

import json
import math
import re
from typing import Any

from golfbench.authoring import Case, Output, Wrong, tidy
from golfbench.workspace.settings import Settings

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


def is_structured(case: Case) -> bool:
    return not isinstance(case.expected, str) or not isinstance(case.input, str | None)


def as_text(value: Any) -> str:
    """A function's result as a program would print it: a list is lines, and a list of lists a grid."""
    if isinstance(value, str):
        return value
    if not isinstance(value, list):
        return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else str(value)
    try:
        return "\n".join([row if isinstance(row, str) else "".join(row + []) for row in value])  # noqa: RUF005
    except TypeError:
        return "\n".join(" ".join(map(str, row)) if isinstance(row, list) else str(row) for row in value)


def compare(case: Case, output: Output, settings: Settings, *, returned: bool) -> None:
    """Raise Wrong unless the output matches. `returned` says that `output.value` is a function's result."""
    expected = case.expected
    if returned and is_structured(case):
        if not same_value(expected, output.value, settings):
            raise Wrong("the result differs from the expected one", actual=output.value)
    elif not isinstance(expected, str):
        if not _spells(output.text, expected, settings) and not same_text(
            as_text(expected), output.text, settings
        ):
            raise Wrong("the output is not the expected value")
    elif not same_text(expected, output.text, settings):
        is_data = returned and not isinstance(output.value, str)
        if not (is_data and _spells(expected, output.value, settings)):
            raise Wrong("the output differs from the expected one")


def same_text(expected: str, actual: str, settings: Settings) -> bool:
    if actual in (expected, expected + "\n"):
        return True
    match settings.compare:
        case "exact":
            return False
        case "tokens":
            return actual.split() == expected.split()
        case "unordered":
            return sorted(tidy(actual).split("\n")) == sorted(tidy(expected).split("\n"))
        case "floats":
            wanted, given = expected.split(), actual.split()
            return len(wanted) == len(given) and all(
                a == b or (bool(NUMBER.fullmatch(a) and NUMBER.fullmatch(b)) and _close(a, b, settings))
                for a, b in zip(wanted, given, strict=True)
            )
    return tidy(actual) == tidy(expected)


def same_value(expected: Any, actual: Any, settings: Settings) -> bool:
    if settings.compare == "numbers":
        return bool(expected == actual)
    if settings.compare == "unordered" and isinstance(expected, list) and isinstance(actual, list):
        expected, actual = sorted(expected, key=_sort_key), sorted(actual, key=_sort_key)
    return _alike(expected, actual, settings)


def _alike(expected: Any, actual: Any, settings: Settings) -> bool:
    """Equal as JSON: 1.0 is 1, but true is not."""
    if isinstance(expected, list) and isinstance(actual, list):
        return len(expected) == len(actual) and all(map(_alike, expected, actual, [settings] * len(actual)))
    if isinstance(expected, dict) and isinstance(actual, dict):
        return expected.keys() == actual.keys() and all(
            _alike(expected[k], actual[k], settings) for k in actual
        )
    if expected == actual:
        return isinstance(expected, bool) == isinstance(actual, bool)
    if isinstance(expected, str) and isinstance(actual, str):
        return settings.compare not in ("default", "exact") and same_text(expected, actual, settings)
    are_numbers = type(expected) in (int, float) and type(actual) in (int, float)
    return are_numbers and settings.compare == "floats" and _close(expected, actual, settings)


def _close(expected: str | float, actual: str | float, settings: Settings) -> bool:
    try:
        wanted, given = float(expected), float(actual)
    except OverflowError:
        return False
    return math.isfinite(wanted) and abs(given - wanted) <= settings.tolerance * max(1, abs(wanted))


def _spells(text: str, value: Any, settings: Settings) -> bool:
    """Whether the text is the value in JSON."""
    try:
        return same_value(json.loads(text), value, settings)
    except (ValueError, RecursionError):
        return False


def _sort_key(value: Any) -> str:
    whole = json.loads(json.dumps(value), parse_float=lambda n: int(float(n)) if float(n).is_integer() else n)
    return json.dumps(whole, sort_keys=True)
