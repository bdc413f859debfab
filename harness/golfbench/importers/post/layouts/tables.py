"""Rows of cells as cases: which columns are the input, and which is the output."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import isclose
from typing import NamedTuple

from golfbench.importers.post.cutting import OUTPUT_WORD
from golfbench.importers.post.hints import Hints
from golfbench.importers.post.layouts.truth_lists import truth_of
from golfbench.importers.post.lines import PostLine
from golfbench.importers.post.proposal import Proposal, raw_case

ASIDE = re.compile(
    r"(?i)explan|comment|note|why|reason|remark|descri|working|because|steps|^(#|no\.?|case|test( case)?)$"
)
#: The name of a column that shows the input in another form.
RESTATED = re.compile(r"(?i)(in )?(binary|hex(adecimal)?|bits)|(prime )?factor(s|i[sz]ation)|\d[a-z]")


class TableRow(NamedTuple):
    lines: list[PostLine]
    cells: list[str]


def tabulated(lines: Sequence[PostLine], hints: Hints) -> Iterator[Proposal]:
    """Markdown's own tables. Those with one heading are read as one."""
    by_heading: dict[tuple[str, ...], list[TableRow]] = {}
    heads = set()
    for _, run in groupby((line for line in lines if line.cells), lambda line: line.block):
        head, *body = run
        heads.add(head.number)
        by_heading.setdefault(head.cells, []).extend(TableRow([line], [*line.cells]) for line in body)
    for names, rows in by_heading.items():
        for proposal in _table(names, rows, hints):
            yield proposal._replace(labels=frozenset(heads))


def _table(names: Sequence[str], rows: list[TableRow], hints: Hints) -> Iterator[Proposal]:
    sides = [*map(truth_of, names)]
    if set(sides) == {True, False}:
        cases = [
            raw_case(row.lines, cell, str(side))
            for row in rows
            for cell, side in zip(row.cells, sides, strict=False)
            if cell
        ]
        yield Proposal("truthy and falsy lists", cases, 1.1)
    elif len(rows) == 1 and len(names) > 4:  # it is laid on its side
        pairs = zip(names[1:], rows[0].cells[1:], strict=False)
        yield Proposal("a table", [raw_case(rows[0].lines, given, output) for given, output in pairs], 1)
    elif len(names) > 1:
        yield from by_columns("a table", rows, names, 1, hints)


def by_columns(
    layout: str,
    rows: list[TableRow],
    names: Sequence[str],
    trust: float,
    hints: Hints,
    *,
    are_steps: bool = False,
) -> Iterator[Proposal]:
    """The rows have equally many cells. `are_steps` says that each cell leads to the next."""
    if not rows:
        return
    if spare := _restated_column(rows, hints):
        rows = [TableRow(row.lines, row.cells[:spare] + row.cells[spare + 1 :]) for row in rows]
        names = [*names[:spare], *names[spare + 1 :]]
    for inputs, outputs, likelihood in _column_choices(len(rows[0].cells), names, hints, are_steps=are_steps):
        cases = [
            raw_case(
                row.lines,
                [row.cells[place] for place in inputs],
                " ".join(row.cells[place] for place in outputs),
            )
            for row in rows
        ]
        yield Proposal(layout, cases, trust * likelihood)


def _restated_column(rows: list[TableRow], hints: Hints) -> int | None:
    """One of the last two columns, if they give one output twice.

    That is as a fraction and as a decimal, or counted from 0 and from 1.
    """
    count = len(rows[0].cells)
    if count < 3 or len(rows) < 4 or hints.inputs == count - 1:
        return None
    pairs = [row.cells[-2:] for row in rows]
    if all(_is_fraction_for(first, second) for first, second in pairs):
        return count - 2
    are_indices = all(re.fullmatch("[0-9]{1,9}", text) for pair in pairs for text in pair)
    if are_indices and all(int(first) + 1 == int(second) for first, second in pairs):
        return count - 2
    return None


def _is_fraction_for(fraction: str, decimal: str) -> bool:
    parts = re.fullmatch(r"(-?[0-9]{1,15})/([1-9][0-9]{0,14})", fraction)
    if not parts or not re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]++)?", decimal):
        return False
    return isclose(int(parts[1]) / int(parts[2]), float(decimal), rel_tol=1e-3)


def _column_choices(
    count: int, names: Sequence[str], hints: Hints, *, are_steps: bool
) -> Iterator[tuple[list[int], list[int], float]]:
    """The places of the inputs, those of the output, and how likely that is."""
    places = [*range(count)]
    named = []
    if len(names) == count:
        named = [place for place in places if re.search(rf"(?i)\b{OUTPUT_WORD}\b", names[place])]
        wanted = [place for place in places if place in named or not ASIDE.search(names[place])]
        if hints.inputs in (None, 1):
            wanted = [
                place for place in wanted if place in (0, count - 1) or not RESTATED.fullmatch(names[place])
            ]
        if len(wanted) > 1:  # or else the output itself is a count of steps, or a description
            places = wanted
    if len(places) < 2:
        return
    if named:
        before = [place for place in places if place < named[0]]
        places = [*(before or [place for place in places if place not in named]), named[0]]
    if len(places) == 2:
        yield places[:1], places[1:], 1
    if len(places) <= 2:
        return
    yield places[:-1], places[-1:], 0.6 if are_steps else 1
    yield places[:1], places[-1:], 1 if are_steps else 0.8  # the others show the working
    if not named:
        yield places[:1], places[1:2], 0.7  # the others are remarks
        yield places[:1], places[1:], 0.6 if are_steps or hints.inputs != 1 else 0.82
        if hints.inputs and 1 < hints.inputs < len(places) - 1:
            yield places[: hints.inputs], places[hints.inputs :], 0.82
