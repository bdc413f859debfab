"""Grids of small integers: in colour, with their digits, and beside one another."""

import os
from collections.abc import Container, Sequence
from itertools import zip_longest
from typing import Any, TypeGuard

from click import style, unstyle

from golfbench.text import counted
from golfbench.workspace.settings import Settings

Grid = Sequence[Sequence[Any]]
Place = tuple[int, int]
LONGEST_SIDE = 40
# ARC's own colours, and the nearest of a terminal's 256
COLOURS = (
    "#000000",
    "#0074d9",
    "#ff4136",
    "#2ecc40",
    "#ffdc00",
    "#aaaaaa",
    "#f012be",
    "#ff851b",
    "#7fdbff",
    "#870c25",
)
TERMINAL_COLOURS = (16, 32, 203, 40, 220, 248, 199, 208, 117, 88)
DARK = (0, 1, 9)  # the digits that are written in white
BLACK, WHITE = 16, 231


def digit_of(cell: Any) -> int | None:
    if isinstance(cell, int | float) and cell in range(10):
        return int(cell)
    return None


def _is_rows(value: Any) -> bool:
    return (
        isinstance(value, list)
        and 0 < len(value) <= LONGEST_SIDE
        and all(isinstance(row, list) and len(row) <= LONGEST_SIDE for row in value)
    )


def is_grid(value: Any) -> TypeGuard[Grid]:
    is_even = _is_rows(value) and len({*map(len, value)}) == 1 and bool(value[0])
    return is_even and all(type(cell) is int and 0 <= cell < 10 for row in value for cell in row)


def are_comparable(expected: Any, actual: Any, settings: Settings) -> bool:
    """Whether marks on cells can show what is wrong. The actual rows may be uneven, with any numbers."""
    has_numbers = _is_rows(actual) and all(isinstance(cell, int | float) for row in actual for cell in row)
    return (
        is_grid(expected)
        and has_numbers
        and not settings.is_unordered
        and bool(differences(expected, actual))
    )


def shape_of(grid: Grid) -> str:
    widths = sorted({*map(len, grid)})
    if len(widths) == 1:
        return f"{len(grid)}×{widths[0]}"
    return f"{len(grid)} rows of {widths[0]} to {widths[-1]}"


def differences(expected: Grid, actual: Grid) -> set[Place]:
    """The places that hold another value, or that only one of them has."""
    rows = enumerate(zip_longest(expected, actual, fillvalue=()))
    return {
        (y, x) for y, pair in rows for x, (wanted, given) in enumerate(zip_longest(*pair)) if wanted != given
    }


def _cell_text(cell: Any) -> str:
    digit = digit_of(cell)
    if digit is None:
        return str(cell)[:6]
    return str(digit)


def drawn(grid: Grid, marked: Container[Place] = ()) -> list[str]:
    """A star follows each marked cell, so that nothing rests on colour."""
    texts = [[_cell_text(cell) for cell in row] for row in grid]
    width = max((len(text) for row in texts for text in row), default=1)

    def cell(y: int, x: int) -> str:
        is_marked, digit = (y, x) in marked, digit_of(grid[y][x])
        text = texts[y][x].rjust(width) + ("*" if is_marked else " ")
        if digit is None or os.environ.get("NO_COLOR"):
            return text
        ink = WHITE if digit in DARK else BLACK
        return style(text, fg=ink, bg=TERMINAL_COLOURS[digit], bold=is_marked or None)

    return ["".join(cell(y, x) for x in range(len(row))) for y, row in enumerate(grid)]


def beside(*columns: Sequence[str]) -> list[str]:
    widths = [max(len(unstyle(line)) for line in column) + 4 for column in columns]
    return [
        "".join(
            line + " " * (width - len(unstyle(line))) for line, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    ]


def difference_note(expected: Grid, actual: Grid) -> str:
    places = differences(expected, actual)
    y, x = min(places)
    note = f"{counted(len(places), 'cell')} marked, the first in row {y + 1}, column {x + 1}"
    if shape_of(expected) != shape_of(actual):
        return f"the shapes differ; {note}"
    return note


def compared(expected: Any, actual: Any) -> list[str]:
    places = differences(expected, actual)
    sides = [
        [f"{label}, {shape_of(grid)}:", *(f"  {line}" for line in drawn(grid, places))]
        for label, grid in (("expected", expected), ("actual", actual))
    ]
    return [*beside(*sides), f"* {difference_note(expected, actual)}"]
