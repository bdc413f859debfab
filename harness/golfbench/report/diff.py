"""Diffs that show whitespace and unprintable characters, and do not rely on colour."""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from os.path import commonprefix
from typing import Any

from golfbench.text import printable

CONTEXT, MOST_LINES, WIDTH = 2, 60, 160
MOST_MATCHED = 2000  # lines; matching takes quadratic time
Line = tuple[str, str]  # a mark (" " alike, "-" expected, "+" actual, "^" where, "." left out) and text


def visible(line: str) -> str:
    """One line with `·` for a space. A real `·` is spelled out, so that the two cannot be confused."""
    return printable(line).replace("·", "\\xb7").replace(" ", "·")


def spelled(value: Any) -> str:
    """Text as it is, and data as JSON with a row a line."""
    if isinstance(value, str):
        return value
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        return (
            "["
            + ",\n ".join(json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in value)
            + "]"
        )
    return json.dumps(value, ensure_ascii=False)


def legible(given: Any, most: int | None = None) -> str:
    """An input, or its first `most` characters, with the spaces of a text made visible."""
    return "\n".join(map(visible if isinstance(given, str) else printable, spelled(given)[:most].split("\n")))


def sides(expected: Any, actual: Any, *, exact: bool) -> tuple[str, str]:
    """The two as text, without the differences at line ends that the comparison forgives."""
    if not isinstance(expected, str):
        return spelled(expected), json.dumps(actual) if actual == spelled(expected) else spelled(
            actual
        ).rstrip("\n")
    given = spelled(actual)
    if exact:
        return expected, given.removesuffix("\n")
    wanted, lines = expected.rstrip("\n").split("\n"), given.rstrip("\n").split("\n")
    forgiven = [
        a if a is not None and b is not None and a.rstrip() == b.rstrip() else b
        for a, b in zip_longest(wanted, lines)
    ]
    return "\n".join(wanted), "\n".join(line for line in forgiven if line is not None)


def diff_lines(expected: str, actual: str) -> list[Line]:
    lines = [*_all_lines(expected.split("\n"), actual.split("\n") if actual else [])]
    if len(lines) > MOST_LINES:
        changed = {index for index, (mark, _) in enumerate(lines) if mark != " "}
        near = {index + offset for index in changed for offset in range(-CONTEXT, CONTEXT + 1)}
        kept = [index for index in range(len(lines)) if index in near or index - 1 in near or not index]
        lines = [lines[index] if index in near else (".", "...") for index in kept]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = [(".", f"... and {len(lines) - MOST_LINES:,} more lines")]
    return lines


def _all_lines(wanted: list[str], given: list[str]) -> Iterator[Line]:
    blocks = [("replace", 0, len(wanted), 0, len(given))]
    # With equally many lines, as in a grid, each is held against the one in its own place.
    if len(wanted) != len(given) and len(wanted) + len(given) < MOST_MATCHED:
        blocks = [*SequenceMatcher(None, wanted, given, autojunk=False).get_opcodes()]
    for _, i, j, k, m in blocks:
        if j - i == m - k or (len(blocks) == 1 and len(wanted) + len(given) >= MOST_MATCHED):
            for a, b in zip_longest(wanted[i:j], given[k:m]):
                yield from _pair(a, b)
        else:
            yield from (("-", _part(visible(line))) for line in wanted[i:j])
            yield from (("+", _part(visible(line))) for line in given[k:m])


def _pair(wanted: str | None, given: str | None) -> list[Line]:
    a, b = visible(wanted or ""), visible(given or "")
    if wanted is None or given is None:
        return [("+", _part(b))] if wanted is None else [("-", _part(a))]
    if wanted == given:
        return [(" ", _part(a))]
    alike = len(commonprefix([a, b]))
    start = max(0, alike - WIDTH // 2) if alike > WIDTH - 10 else 0
    a, b = _part(a, start), _part(b, start)
    carets = "".join(" ^"[x != y] for x, y in zip(a, b, strict=True)) if len(a) == len(b) else ""
    return [("-", a), ("+", b), ("^", carets.rstrip() or " " * len(commonprefix([a, b])) + "^")]


def _part(line: str, start: int = 0) -> str:
    return "…" * bool(start) + line[start : start + WIDTH] + "…" * (len(line) > start + WIDTH)
