"""Measure how far the stot has slid, or each creature has fallen, in a frame where they are between cells."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..solve import CELLS, HOLE, STOT, Cell
from .geometry import SAMPLES, Floats, offsets, patch_index
from .reading import COLOUR_OF, View
from .story import Shift


@dataclass(frozen=True)
class Sighting:
    #: In cells, from where it started.
    distance: float
    area: float
    #: In cells. A grid that is drawn over this figure hides so much of its ends whenever it is in a cell.
    hidden: float = 0


def sightings(view: View, shift: Shift) -> dict[Cell, Sighting]:
    """Those that move, by the cells that they start from. One that is nowhere on its way is left out."""
    box, found = shift.start.box, {}
    for lane in lanes(shift):
        for mark in {box[cell] for cell in lane if cell in shift.distances}:
            starts = [cell for cell in lane if cell in shift.distances and box[cell] == mark]
            last = starts[-1] + shift.way * shift.distances[starts[-1]]
            path = lane[lane.index(starts[0]) : lane.index(last) + 1]
            covered = coverage(view, path, shift.way, mark)
            # Read from the front, a lane is misleading once a shubble is partly out of sight.
            leeway = (1 if HOLE in path else 2) / view.pose.shortest
            seen = figures(covered, leeway, 0.3)
            if len(seen) > len(starts):  # small squares that overlap leave a good deal over
                seen = figures(covered, leeway, 0.5)
            # Nobody overtakes, so they match in order from the back; the one in front may have left.
            for cell, (place, area) in zip(starts, seen, strict=False):
                found[cell] = Sighting(place - path.index(cell), area, hidden_by_line(view, covered, place))
    return found


def lanes(shift: Shift) -> list[list[Cell]]:
    """The unbroken rows of places along which anything moves, each from back to front."""
    places = {cell + shift.way * step for cell, far in shift.distances.items() for step in range(far + 1)}
    backs = [place for place in places if place - shift.way not in places]
    found = []
    for back in backs:
        lane = [back]
        while lane[-1] + shift.way in places:
            lane.append(lane[-1] + shift.way)
        found.append(lane)
    return found


def coverage(view: View, path: list[Cell], way: complex, mark: str) -> Floats:
    """At each sample along the path, how much of its width has the mark's colour, lines aside."""
    along = (np.array(path)[:, None] + way * offsets(SAMPLES)).ravel()
    across = 1j * way * offsets(2 * round(view.radius * SAMPLES))
    covered: Floats = (view.names.take(patch_index(along[:, None] + across)) == COLOUR_OF[mark]).mean(1)
    if mark != STOT and not view.lines_are(COLOUR_OF[mark]):
        return covered
    blur = SAMPLES / view.pose.shortest
    for end, beyond in ((covered, path[0] - way), (covered[::-1], path[-1] + way)):
        if beyond not in (*CELLS, HOLE):
            end[: math.ceil(view.wall.reach * SAMPLES)] = 0
    return without_lines(covered, min(math.ceil(view.wall.grid_width + blur / 2) + 1, SAMPLES // 3))


def hidden_by_line(view: View, covered: Floats, place: float) -> float:
    """Half the width of the grid line that is drawn across the figure at this place, in cells, or else 0."""
    line, reach = math.ceil(place) * SAMPLES, SAMPLES // 4
    if not (0.25 < place % 1 < 0.75 and 0 < line < len(covered)):
        return 0
    sides = covered[line - reach : line].max(), covered[line : line + reach].max()
    if covered[line - 2 : line + 2].min() >= min(sides) / 2:
        return 0
    return min(max(view.grid.width / SAMPLES, 1 / view.pose.shortest), 0.2) / 2


def without_lines(covered: Floats, width: int) -> Floats:
    """The coverage without whatever is narrower than this."""
    eroded = sliding_window_view(np.pad(covered, width - 1), width).min(1)
    opened: Floats = sliding_window_view(eroded, width).max(1)
    return opened


def figures(covered: Floats, leeway: float, least: float) -> list[tuple[float, float]]:
    """The place along the path and the area of each figure. They may touch, but are a cell apart.

    Centring moves one by at most `leeway` cells. `least` is the share of the largest that counts as one.
    """
    largest = float(sliding_window_view(covered, SAMPLES).sum(1).max())
    if largest <= 1:
        return []
    # Taken cluster by cluster, what one oversized figure leaves over cannot pass for the start of another.
    inked = np.flatnonzero(covered)
    starts = inked[np.diff(inked, prepend=-SAMPLES) > SAMPLES // 4].tolist()
    return [
        figure
        for start, end in pairwise([*starts, len(covered)])
        for figure in centred(covered[:end], start, largest, least, leeway)
    ]


def centred(
    covered: Floats, start: int, largest: float, least: float, leeway: float
) -> list[tuple[float, float]]:
    """The figures from this sample on, placed midway between a reading from the back and one from the front.

    Squares that fill their cells often overlap by a line's width. Cut up from one end, they seem to lag.
    """
    forwards = cluster(covered, start, largest, least)
    last = int(np.flatnonzero(covered)[-1])
    backwards = cluster(covered[start:][::-1], len(covered) - 1 - last, largest, least)[::-1]
    if len(backwards) != len(forwards):
        return forwards
    length = len(covered) / SAMPLES - 1
    return [
        (place + min(max((length - mirrored - place) / 2, -leeway), leeway), area)
        for (place, area), (mirrored, _) in zip(forwards, backwards, strict=True)
    ]


def cluster(covered: Floats, start: int, largest: float, least: float) -> list[tuple[float, float]]:
    """The figures from this sample on."""
    total = np.concatenate([[0], np.cumsum(covered)])
    found = []
    while total[-1] - total[start] > least * largest:
        start = max(start, int(np.searchsorted(total, total[start] + 0.1 * largest)) - 1 - SAMPLES // 10)
        end = min(start + SAMPLES, len(covered))
        area = total[end] - total[start]
        if area > least * largest:
            # The mean of the inner quantiles ignores a sliver of the next figure.
            middle = np.interp(total[start] + area * np.linspace(0.15, 0.85, 8), total, np.arange(len(total)))
            found.append((float(middle.mean()) / SAMPLES - 0.5, float(area)))
            end = min(max(round(middle.mean() + SAMPLES / 2), start + 1), len(covered))
        start = end
    return found
