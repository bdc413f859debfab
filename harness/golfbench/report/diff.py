"""Diffs that show whitespace and unprintable characters, and do not rely on colour."""

from collections.abc import Iterator
from itertools import zip_longest
from os.path import commonprefix
from typing import Any

from golfbench.cases.sides import format_value, sides
from golfbench.cases.values import LONGEST_KEPT
from golfbench.long_integers import json_text
from golfbench.text import printable
from golfbench.workspace.settings import Settings

CONTEXT, MOST_LINES, WIDTH = 2, 60, 160
MOST_MATCHED = 40_000  # lines; matching takes quadratic time
EMPTY_LINE = "↵"
Line = tuple[str, str]  # a mark (" " alike, "-" expected, "+" actual, "^" where, "." a remark) and text


def visible(line: str) -> str:
    """One line with `·` for a space. A real `·` is spelled out, so that the two cannot be confused."""
    return printable(line).replace("·", "\\xb7").replace(" ", "·")


def legible(given: Any, most: int | None = None) -> str:
    """An input, or its first `most` characters, with the spaces of a text made visible."""
    return "\n".join(
        map(visible if isinstance(given, str) else printable, format_value(given)[:most].split("\n"))
    )


def failure_diff(expected: Any, actual: Any, settings: Settings) -> list[Line]:
    """Marks a difference, or says in words that there is none to mark."""
    wanted, given = sides(expected, actual, settings)
    if wanted != given:
        return diff_lines(wanted, given)
    # The built-in comparison sees no difference, so a checker or a limit decided. Nothing is forgiven now.
    if isinstance(expected, str) and not isinstance(actual, str):
        return diff_lines(json_text(expected, ensure_ascii=False), format_value(actual))
    wanted, given = format_value(expected), format_value(actual)
    if given not in (wanted, wanted + "\n"):
        return diff_lines(wanted, given)
    if len(wanted) > LONGEST_KEPT:
        note = f"only the first {LONGEST_KEPT:,} characters were kept, and those are the same"
    elif given == wanted:
        note = "the two are the same"
    else:
        note = "the same, except that the actual one ends with a newline"
    return [*diff_lines(wanted, wanted), (".", f"({note})")]


def diff_lines(expected: str, actual: str) -> list[Line]:
    lines = [*_all_lines(_split(expected), _split(actual))]
    lines = [(mark, EMPTY_LINE if mark in "-+" and not text else text) for mark, text in lines]
    if len(lines) > MOST_LINES:
        changed = {index for index, (mark, _) in enumerate(lines) if mark != " "}
        near = {index + offset for index in changed for offset in range(-CONTEXT, CONTEXT + 1)}
        kept = [index for index in range(len(lines)) if index in near or index - 1 in near or not index]
        lines = [lines[index] if index in near else (".", "...") for index in kept]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = [(".", f"... and {len(lines) - MOST_LINES:,} more lines")]
    if expected != actual and expected.rstrip("\n") == actual.rstrip("\n"):
        lines.append((".", "(they differ only in the newlines at their ends)"))
    return lines


def _split(text: str) -> list[str]:
    return text.split("\n") if text else []


def _all_lines(wanted: list[str], given: list[str]) -> Iterator[Line]:
    # With equally many lines, as in a grid, each is held against the one in its own place.
    is_in_step = len(wanted) == len(given) or len(wanted) + len(given) > MOST_MATCHED
    for was, now in [(wanted, given)] if is_in_step else aligned(wanted, given):
        if len(was) == len(now) or is_in_step:
            for a, b in zip_longest(was, now):
                yield from _pair(a, b)
        else:
            yield from (("-", _part(visible(line))) for line in was)
            yield from (("+", _part(visible(line))) for line in now)


def aligned(old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Both lists, cut into runs that are equal and runs that differ."""
    from rapidfuzz.distance import Indel

    i = k = 0
    for block in Indel.opcodes(old, new).as_matching_blocks():
        if (i, k) != (block.a, block.b):
            yield old[i : block.a], new[k : block.b]
        i, k = block.a + block.size, block.b + block.size
        if block.size:
            yield old[block.a : i], new[block.b : k]


def _pair(wanted: str | None, given: str | None) -> list[Line]:
    a, b = visible(wanted or ""), visible(given or "")
    if wanted is None or given is None:
        return [("+", _part(b))] if wanted is None else [("-", _part(a))]
    if wanted == given:
        return [(" ", _part(a))]
    if a == b:  # one has a character that is spelled out, and the other has that spelling
        a, b = (visible(line.replace("\\", "\\\\")) for line in (wanted, given))
    alike = len(commonprefix([a, b]))
    start = max(0, alike - WIDTH // 2) if alike > WIDTH - 10 else 0
    a, b = _part(a, start), _part(b, start)
    carets = "".join(" ^"[x != y] for x, y in zip(a, b, strict=True)) if len(a) == len(b) else ""
    return [("-", a), ("+", b), ("^", carets.rstrip() or " " * len(commonprefix([a, b])) + "^")]


def _part(line: str, start: int = 0) -> str:
    return "…" * bool(start) + line[start : start + WIDTH] + "…" * (len(line) > start + WIDTH)
