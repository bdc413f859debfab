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


def legible(given: Any) -> str:
    """An input, with the spaces of a text made visible."""
    text = format_value(given)
    if isinstance(given, str):
        return "\n".join(map(visible, text.split("\n")))
    return printable(text)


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
    lines = []
    for mark, text in _all_lines(_split(expected), _split(actual)):
        if mark in "-+" and not text:
            text = EMPTY_LINE
        lines.append((mark, text))
    if len(lines) > MOST_LINES:
        lines = _near_changes(lines)
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = [(".", f"... and {len(lines) - MOST_LINES:,} more lines")]
    if expected != actual and expected.rstrip("\n") == actual.rstrip("\n"):
        lines.append((".", "(they differ only in the newlines at their ends)"))
    return lines


def _near_changes(lines: list[Line]) -> list[Line]:
    """With `...` in place of each run of lines that is far from any change."""
    changed = {index for index, (mark, _) in enumerate(lines) if mark != " "}
    near = {index + offset for index in changed for offset in range(-CONTEXT, CONTEXT + 1)}
    kept = []
    for index, line in enumerate(lines):
        if index in near:
            kept.append(line)
        elif index == 0 or index - 1 in near:
            kept.append((".", "..."))
    return kept


def _split(text: str) -> list[str]:
    if not text:
        return []
    return text.split("\n")


def _all_lines(wanted: list[str], given: list[str]) -> Iterator[Line]:
    # With equally many lines, as in a grid, each is compared with the one in its own place.
    if len(wanted) == len(given) or len(wanted) + len(given) > MOST_MATCHED:
        yield from _in_step(wanted, given)
        return
    for was, now in aligned(wanted, given):
        if len(was) == len(now):
            yield from _in_step(was, now)
        else:
            yield from _in_step(was, [])
            yield from _in_step([], now)


def _in_step(wanted: list[str], given: list[str]) -> Iterator[Line]:
    for was, now in zip_longest(wanted, given):
        if was is None:
            yield "+", _part(visible(now))
        elif now is None:
            yield "-", _part(visible(was))
        elif was == now:
            yield " ", _part(visible(was))
        else:
            yield from _changed_line(was, now)


def aligned(old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Both lists, cut into runs that are equal and runs that differ."""
    from rapidfuzz.distance import Indel

    old_done = new_done = 0
    for block in Indel.opcodes(old, new).as_matching_blocks():
        if (old_done, new_done) != (block.a, block.b):
            yield old[old_done : block.a], new[new_done : block.b]
        old_done, new_done = block.a + block.size, block.b + block.size
        if block.size:
            yield old[block.a : old_done], new[block.b : new_done]


def _changed_line(wanted: str, given: str) -> list[Line]:
    """Both, and carets under each difference if they are equally long, or else under the first."""
    old, new = visible(wanted), visible(given)
    if old == new:  # one has a character that is spelled out, and the other has that spelling
        old, new = (visible(line.replace("\\", "\\\\")) for line in (wanted, given))
    alike = len(commonprefix([old, new]))
    start = 0
    if alike > WIDTH - 10:
        start = alike - WIDTH // 2
    old, new = _part(old, start), _part(new, start)
    carets = ""
    if len(old) == len(new):
        carets = "".join(" " if one == other else "^" for one, other in zip(old, new, strict=True))
    return [("-", old), ("+", new), ("^", carets.rstrip() or " " * len(commonprefix([old, new])) + "^")]


def _part(line: str, start: int = 0) -> str:
    part = line[start : start + WIDTH]
    if start:
        part = "…" + part
    if len(line) > start + WIDTH:
        part += "…"
    return part
