"""Whether a picture shows what the reference draws, whatever its scale, margin, shades and smoothing.

Both are laid on one grid. The colours of each cell must then occur close by in the other picture.
"""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from golfbench.authoring import Case, Output, Wrong, tidy
from golfbench.pictures.colours import Bytes, are_shades, name_of
from golfbench.pictures.embedding import frame_in, is_embedded
from golfbench.pictures.margins import NOISE, Trimmed, trimmed_pairs
from golfbench.pictures.shots import shots_of

GRID = 320  # cells along the longer side
LEEWAY = 0.012  # of that side, by which an edge may be off
PIXEL_ART = 64  # in a reference that is no larger, every pixel counts
COARSEST = 32  # pixels along the longer side; a smaller picture gets no more allowance for its steps
FAINTEST = 0.38  # of its contrast that a smoothed line keeps
STRAY_CELLS, MOST_SHADES = 3, 16


class Flaw(NamedTuple):
    size: float
    reason: str


def same_picture(case: Case, output: Output, leeway: float | None = None) -> None:
    """The check behind `compare = "picture"`."""
    if not is_embedded(case.expected):  # such as the message for an input that has no picture
        if tidy(output.text) != tidy(str(case.expected)):
            raise Wrong("the output differs from the expected one", case.expected)
        return
    expected = frame_in(case.expected).image
    try:
        actual = shots_of(output)[-1].frame.image
    except Wrong as wrong:
        wrong.expected = expected
        raise
    if reason := difference(expected, actual, leeway):
        raise Wrong(reason, expected, actual=actual)


def difference(expected: Image.Image, actual: Image.Image, leeway: float | None = None) -> str:
    """Why they are not alike; nothing if they are."""
    is_art = max(expected.size) <= PIXEL_ART or leeway == 0
    if leeway is None:
        leeway = LEEWAY
    flaws = []
    for wanted, given in trimmed_pairs(
        np.asarray(expected.convert("RGB")), np.asarray(actual.convert("RGB"))
    ):
        flaw = _flaw(wanted, given, leeway, is_art=is_art)
        if flaw is None:
            return ""
        flaws.append(flaw)
    return min(flaws).reason


def _flaw(reference: Trimmed, given: Bytes, leeway: float, *, is_art: bool) -> Flaw | None:
    wanted, paper = reference
    (height, width), (rows, columns) = wanted.shape[:2], given.shape[:2]
    side, own_side = max(height, width), max(rows, columns)
    # `slack` is the share of the longer side by which an edge may be off, and `reach` the same in cells.
    scale: float
    if is_art:
        slack = 0.35 / side
        if own_side > 2 * side:  # an enlarged pixel may be rounded either way
            slack += 1 / own_side
        scale = max(1, GRID // side)
        reach, most_strays = int(slack * side * scale), 0
    else:
        slack = leeway + 0.7 / max(COARSEST, min(side, own_side))
        scale = GRID / side
        reach, most_strays = int(slack * side * scale + 0.5), STRAY_CELLS
    if max(abs(height / side - rows / own_side), abs(width / side - columns / own_side)) > 2 * slack:
        return Flaw(
            2,
            f"the drawing's width over its height is {columns / rows:.2f}, expected {width / height:.2f}",
        )
    shape = max(1, round(height * scale)), max(1, round(width * scale))
    theirs = _Ranges.of(given, shape, reach)
    recoloured, reason = _in_their_shades(wanted, theirs, shape, reach)
    ours = _Ranges.of(recoloured, shape, reach)
    is_edge = np.ones(shape, bool)
    is_edge[reach : shape[0] - reach, reach : shape[1] - reach] = False
    if paper is not None:  # it lies just past the edge
        theirs.near_low[is_edge] = np.minimum(theirs.near_low[is_edge], paper)
        theirs.near_high[is_edge] = np.maximum(theirs.near_high[is_edge], paper)
    missing, extra = ours.beyond(theirs), theirs.beyond(ours) & ~is_edge  # a margin bleeds into the edge
    count = int((missing | extra).sum())
    if count <= most_strays:
        if reason:
            return Flaw(0, reason)
        return None
    places = np.argwhere(missing | extra)
    y, x = places[np.abs(places - np.median(places, axis=0)).sum(axis=1).argmin()]
    their_name, our_name = name_of(theirs.unlike(ours, y, x)), name_of(ours.unlike(theirs, y, x))
    what = f"it is {their_name}, expected {our_name}"
    if their_name == our_name:
        what = f"the {their_name} is another one"
    where = f"{100 * x // shape[1]}% from the left of the drawing and {100 * y // shape[0]}% from its top"
    return Flaw(count / missing.size, f"at {where}, {what}")


class _Ranges(NamedTuple):
    """The lowest and the highest value of each channel: in each cell, and within reach of it."""

    low: Any
    high: Any
    near_low: Any
    near_high: Any

    @classmethod
    def of(cls, pixels: Bytes, shape: tuple[int, int], reach: int) -> "_Ranges":
        low, high = (_pooled(pick, pixels, shape) for pick in (np.minimum, np.maximum))
        return cls(low, high, _spread(np.minimum, low, reach), _spread(np.maximum, high, reach))

    def beyond(self, other: "_Ranges") -> Any:
        """The cells with a colour that the other lacks nearby."""
        excess = np.maximum(other.near_low - self.low, self.high - other.near_high).max(axis=2)
        contrast = (self.near_high - self.near_low).max(axis=2)
        return excess > np.maximum(NOISE, (1 - FAINTEST) * contrast)

    def unlike(self, other: "_Ranges", y: int, x: int) -> Any:
        middle = (other.low[y, x] + other.high[y, x]) / 2
        return max(self.low[y, x], self.high[y, x], key=lambda colour: np.abs(colour - middle).sum())


def _pooled(pick: np.ufunc, pixels: Any, shape: tuple[int, int]) -> Any:
    for axis, count in enumerate(shape):
        size = pixels.shape[axis]
        places = np.arange(count, dtype=float)
        if count > size:  # each cell takes the pixel under its middle
            places += 0.5
        pixels = pick.reduceat(pixels, (places * size / count).astype(int), axis)
    return pixels.astype(np.int16)


def _spread(pick: np.ufunc, cells: Any, reach: int) -> Any:
    cells = cells.copy()
    for view in (cells, cells.swapaxes(0, 1)):
        for _ in range(reach):
            view[1:] = pick(view[1:], view[:-1])
            view[:-1] = pick(view[:-1], view[1:])
    return cells


def _in_their_shades(wanted: Bytes, theirs: _Ranges, shape: tuple[int, int], reach: int) -> tuple[Bytes, str]:
    """The reference with each flat colour as the other paints it; and any fault in those."""
    ours = _Ranges.of(wanted, shape, reach)
    is_flat = (ours.near_low == ours.near_high).all(axis=2)
    codes = ours.low[is_flat] @ np.array([1 << 16, 1 << 8, 1])
    middle = ((theirs.low + theirs.high) // 2)[is_flat]
    values, firsts, counts = np.unique(codes, return_index=True, return_counts=True)
    shades = [
        (ours.low[is_flat][firsts[at]], np.median(middle[codes == values[at]], axis=0))
        for at in np.argsort(-counts)[:MOST_SHADES]
        if counts[at] > 20
    ]
    recoloured, reason = wanted.copy(), ""
    for own, other in shades:
        if are_shades(own, other):
            recoloured[(wanted == own).all(axis=2)] = other
    for (first, first_theirs), (second, second_theirs) in combinations(shades, 2):
        apart = (second - first).astype(float)
        if np.abs(apart).max() > 24 and apart @ (second_theirs - first_theirs) < apart @ apart / 5:
            reason = f"a {name_of(first)} part and a {name_of(second)} one should differ more"
    return recoloured, reason
