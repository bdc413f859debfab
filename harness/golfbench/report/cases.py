"""A challenge's cases, listed or drawn."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from golfbench.authoring import Case
from golfbench.cases.sides import format_value
from golfbench.long_integers import json_text
from golfbench.pictures.embedding import is_embedded
from golfbench.report import grids
from golfbench.report.tables import table
from golfbench.text import one_line, printable

if TYPE_CHECKING:
    from PIL.Image import Image

BRIEF = 40  # characters
CELL, MARGIN = 20, 16  # pixels


def brief(value: Any) -> str:
    """For a cell of a table."""
    if value is None:
        return ""
    if is_embedded(value):
        return "a picture"
    if grids.is_grid(value):
        return f"a {grids.shape_of(value)} grid"
    text = value
    if not isinstance(value, str):
        text = json_text(value, ensure_ascii=False)
    if len(text) > BRIEF:
        return one_line(text[:BRIEF]) + "…"
    return one_line(text)


def listed(cases: Sequence[Case]) -> str:
    rows = [
        [number, one_line(case.name), brief(case.input), brief(case.expected)]
        for number, case in enumerate(cases, 1)
    ]
    return table(["", "Case", "Input", "Output"], rows, "simple", numeric=[0])


def side_by_side(given: Any, output: Any) -> str:
    def column(label: str, value: Any) -> list[str]:
        if grids.is_grid(value):
            return [f"{label}, {grids.shape_of(value)}:", *grids.drawn(value)]
        return [f"{label}:", *printable(format_value(value)).split("\n")]

    columns = [column("output", output)]
    if given is not None:
        columns.insert(0, column("input", given))
    return "\n".join(grids.beside(*columns))


def pixels_of(grid: grids.Grid) -> "Image":
    """A pixel a cell. What is no digit, or is missing from a short row, is white."""
    from PIL import Image

    white = len(grids.COLOURS)  # its place in the palette
    image = Image.new("P", (max(1, *map(len, grid)), len(grid)), white)
    image.putpalette(bytes.fromhex("".join(colour[1:] for colour in grids.COLOURS) + "ffffff"))
    pixels = [white] * (image.width * image.height)
    for y, row in enumerate(grid):
        for x, cell in enumerate(row):
            if (digit := grids.digit_of(cell)) is not None:
                pixels[y * image.width + x] = digit
    image.putdata(pixels)
    return image


def picture_of(every: Sequence[grids.Grid]) -> "Image":
    """The grids in a row, with an arrow from each to the next."""
    from PIL import Image, ImageDraw

    width = sum(len(grid[0]) * CELL + 3 * MARGIN for grid in every) - MARGIN + 1
    sheet = Image.new("RGB", (width, max(map(len, every)) * CELL + 2 * MARGIN + 1), "white")
    draw, left, middle = ImageDraw.Draw(sheet), MARGIN, sheet.height // 2
    for grid in every:
        top = middle - len(grid) * CELL // 2
        if left > MARGIN:
            draw.regular_polygon((left - 1.6 * MARGIN, middle, MARGIN * 0.7), 3, -90, "#555")
        for y, row in enumerate(grid):
            for x, cell in enumerate(row):
                corner = left + x * CELL, top + y * CELL
                draw.rectangle([corner, (corner[0] + CELL, corner[1] + CELL)], grids.COLOURS[cell], "#555")
        left += len(grid[0]) * CELL + 3 * MARGIN
    return sheet
