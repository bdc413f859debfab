"""Guess where an upright box is, from the evenly spaced lines of its grid and the ink of its wall."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageFilter

from ..solve import CELLS, CREATURES
from .colours import BLUE, LIGHT, PALE_BLUE, RED, names_of
from .geometry import COLUMNS, GRID, MIDDLE, OUTLINE, ROWS, Floats, Pose, within
from .story import Scene

STRIP = 4  # lines are averaged over this many pixels of their length, against dithering and JPEG noise
SMALLEST_PITCH = 4.5  # under the rules' 8, so that a box that is too small can be called so
MOST_PEAKS = 90
# The outline looks the same upside down, so it lies in four ways: the directions of its rows and columns.
LAYOUTS = [(1, 1j), (1j, -1), (-1, 1j), (1j, 1)]
RING = {cell + way for cell, way in OUTLINE}
REACH = COLUMNS // 2 + 1  # of the ring, in cells from the middle of the box
LATTICE = REACH + 6  # how far from a wrong pose bricks are looked for


class Stripes:
    """The vertical lines of a grey picture. A comb is a row of them: its middle and its pitch."""

    def __init__(self, grey: Image.Image, anchor: float | None) -> None:
        luma = np.asarray(grey.reduce((1, STRIP)), np.float32)
        paper = np.percentile(luma[::3, ::3], 80)
        # The picture's own border counts as a step from paper, for a wall that is cropped tight.
        steps = np.abs(np.diff(luma, axis=1, prepend=np.float32(paper), append=np.float32(paper)))
        sharpness = np.sqrt(np.maximum(steps - 1.5, 0))
        self.profile = sharpness.sum(0)
        self.anchor = anchor
        self.sharpness = summed(np.minimum(sharpness, 4))
        self.ink = summed(np.maximum(paper - luma, 0))

    def peaks(self) -> Floats:
        smooth = np.convolve(np.pad(self.profile, 2), [1, 2, 1], "valid")
        inner = smooth[1:-1]
        found = np.flatnonzero((inner >= smooth[:-2]) & (inner > smooth[2:]))
        prominence = inner[found] - np.percentile(inner, 20)
        if self.anchor is not None:  # on graph paper, prefer the lines near the creatures
            prominence = prominence / (1 + 2 * np.abs(found - self.anchor) / len(inner))
        return np.sort(found[np.argsort(-prominence)[:MOST_PEAKS]]).astype(float)

    def combs(self, cells: int, count: int) -> Floats:
        """The likeliest combs of so many cells. Their four inner lines are grid, however the box lies."""
        return distinct(self.ranked[cells], cells, count)

    @cached_property
    def ranked(self) -> dict[int, Floats]:
        """By their number of cells, the combs that fit in the picture, the most regular first."""
        peaks = self.peaks()
        first, fourth = (peaks[index] for index in np.triu_indices(len(peaks), 1))
        combs: Floats = np.stack([(first + fourth) / 2, (fourth - first) / 3], 1)
        combs = self.centred(combs[combs[:, 1] >= SMALLEST_PITCH])
        return {cells: self.rank(combs, cells) for cells in (COLUMNS, ROWS)}

    def rank(self, combs: Floats, cells: int) -> Floats:
        middle, pitch = combs.T
        fits = np.minimum(middle, len(self.profile) - middle) > pitch * (cells / 2 - 0.3)
        if self.anchor is not None:
            fits &= np.abs(middle - self.anchor) < pitch * cells / 2
        combs = combs[fits & (pitch >= SMALLEST_PITCH)]
        ranked: Floats = combs[np.argsort(-self.regularity(combs, cells))]
        return ranked

    def centred(self, combs: Floats) -> Floats:
        """The combs moved from the sides of their lines to the middles."""
        teeth = np.arange(4) - 1.5
        lines, reach = combs[:, :1] + combs[:, 1:] * teeth, np.maximum(1.8, 0.12 * combs[:, 1:])
        xs = np.arange(len(self.profile))

        def around_lines(values: Floats) -> Floats:
            total = np.cumsum(values, dtype=float)
            before, after = (np.interp(lines + end - 0.5, xs, total) for end in (-reach, reach))
            return np.asarray(after - before)

        weights = self.profile + 1e-3
        lines = around_lines(weights * xs) / (around_lines(weights) + 1e-9)
        return np.stack([lines.mean(1), lines @ teeth / (teeth @ teeth)], 1)

    def regularity(self, combs: Floats, cells: int) -> Floats:
        padded = np.pad(self.profile, 1)
        near = np.maximum(np.maximum(padded[:-2], padded[2:]), self.profile)

        def strength(teeth: Floats) -> Floats:
            return np.asarray(np.interp(combs[:, :1] + combs[:, 1:] * teeth, np.arange(len(near)), near))

        # A comb that skips every other line of a finer one is not the grid.
        between = [np.array([i / n - 1.5 for i in range(3 * n) if i % n]) for n in (2, 3, 5)]
        skipped = np.max([strength(teeth).min(1) for teeth in between], 0)
        inner, every = strength(np.arange(4) - 1.5), strength(np.arange(cells + 1) - cells / 2)
        scores: Floats = inner.min(1) + every.mean(1) - 1.5 * skipped
        return scores

    def likeness(self, combs: Floats, crossing: Floats, places: Floats, table: Floats) -> Floats:
        """For each comb and crossing comb, how much of `table` is on the edges centred at these places."""
        x = (combs[:, :1] + combs[:, 1:] * places[:, 0])[:, None]
        y = (crossing[:, :1] + crossing[:, 1:] * places[:, 1])[None] / STRIP
        reach, length = np.maximum(1.5, 0.14 * combs[:, None, 1:]), 0.3 * crossing[None, :, 1:] / STRIP
        left, right = (
            np.clip(end, 0, table.shape[1] - 1).astype(int) for end in (x - reach + 0.5, x + reach + 1)
        )
        top = np.clip(y - length + 0.5, 0, len(table) - 2).astype(int)
        bottom = np.clip(y + length + 0.5, top + 1, len(table) - 1).astype(int)
        at, upper, lower = table.take, top * table.shape[1], bottom * table.shape[1]
        total = at(lower + right) - at(upper + right) - at(lower + left) + at(upper + left)
        # Logarithms, because one line too few should outweigh any number of bold ones.
        scores: Floats = np.log(np.maximum(total, 0) / (bottom - top) + 0.5).sum(2)
        return scores

    def score(self, combs: Floats, crossing: Floats, across: complex, down: complex) -> Floats:
        """How well the vertical edges of a box that lies this way are drawn, for each pair of combs."""

        def lay(place: complex) -> complex:
            return place.real * across + place.imag * down

        grid, outline = (
            np.array([lay(cell + way / 2 - MIDDLE) for cell, way in edges if lay(way).real]).view(float)
            for edges in (GRID, OUTLINE)
        )
        lines = np.concatenate([grid, outline]).reshape(-1, 2)
        walls = self.likeness(combs, crossing, outline.reshape(-1, 2), self.ink)
        return 2 * self.likeness(combs, crossing, lines, self.sharpness) + walls


def summed(values: Floats) -> Floats:
    """The summed-area table."""
    table = np.zeros((values.shape[0] + 1, values.shape[1] + 1))
    np.cumsum(values.cumsum(1), 0, dtype=float, out=table[1:, 1:])
    return table


def distinct(combs: Floats, cells: int, count: int) -> Floats:
    """The first few combs that are not nearly the same as an earlier one."""
    kept: list[Floats] = []
    while len(combs) and len(kept) < count:
        kept.append(combs[0])
        combs = combs[np.abs(combs - combs[0]) @ [1, cells / 2] > 0.15 * combs[0, 1]]
    return np.array(kept).reshape(-1, 2)


def creatures_middle(image: Image.Image) -> tuple[float, float] | tuple[None, None]:
    stride = max(1, round((image.width * image.height) ** 0.5 / 400))
    names = names_of(np.asarray(image)[::stride, ::stride])
    ys, xs = np.nonzero((names == RED) | (names == BLUE))
    return (float(np.median(xs)) * stride, float(np.median(ys)) * stride) if len(xs) else (None, None)


def ink_bounds(grey: Image.Image) -> Floats:
    """Left, top, right and bottom of what is dark. This places a box that lacks a grid."""
    return np.array(grey.point(lambda luma: 255 * (luma < 150)).getbbox() or (0, 0, *grey.size), float)


def likely_poses(image: Image.Image) -> Iterator[Pose]:
    """Upright poses, the likeliest first. Each stands for itself and for its half turn."""
    grey, anchor = image.convert("L"), creatures_middle(image)
    stripes = stripes_of(grey, anchor)
    first = list(best_poses(grey, stripes, 16, 6))
    yield from pose_among_bricks(image, first)
    yield from first
    # Graph paper or a plot's frame can outscore a small box, but seldom with square cells.
    yield from best_poses(grey, stripes, 40, 4, square=True)
    # Dithering is full of lines.
    yield from best_poses(grey, stripes_of(grey.filter(ImageFilter.GaussianBlur(1)), anchor), 24, 3)


def pose_among_bricks(image: Image.Image, near: list[Pose]) -> Iterator[Pose]:
    """The pose, on the lattice of one of these, that is ringed by dark squares and has the fewest inside.

    Where the wall is made of such bricks, any outline through the masonry has more ink than the true one.
    """
    pixels, scored = np.asarray(image), []
    steps = np.arange(-LATTICE, LATTICE + 1)
    for pose in near:
        width, height = abs((pose.across + pose.down).real), abs((pose.across + pose.down).imag)
        xs, ys = pose.middle.real + width * steps, pose.middle.imag + height * steps
        columns, rows = (
            np.clip(at, 0, size - 1).astype(int) for at, size in zip((xs, ys), image.size, strict=True)
        )
        names = names_of(pixels[rows[:, None], columns])
        light = (names == LIGHT) | (names == PALE_BLUE)
        if light.mean() > 1 - (len(RING) - 1) / light.size:
            continue
        # Inside the box, a creature is less of a surprise than a brick.
        oddness = np.where(light, 0, np.where((names == RED) | (names == BLUE), 1, 4))
        oddness[~within(xs + 1j * ys[:, None], image.size)] = 100
        for across, down in LAYOUTS:
            gaps, inside = sums(light, RING, across, down), sums(oddness, CELLS, across, down)
            scores = np.where(gaps <= 1, inside, 100)  # the one gap is the hole
            row, column = np.unravel_index(scores.argmin(), scores.shape)
            middle = complex(xs[column + REACH], ys[row + REACH])
            axes = (complex(way.real * width, way.imag * height) for way in (across, down))
            scored.append((int(scores.min()), Pose(middle, *axes)))
    if scored and (best := min(scored, key=lambda pair: pair[0]))[0] < len(CELLS) + 4:
        yield best[1]


def sums(values: np.ndarray, places: Iterable[complex], across: complex, down: complex) -> np.ndarray:
    """For each position of the box on a lattice of values, their sum over these places."""
    laid = np.array([(place - MIDDLE).real * across + (place - MIDDLE).imag * down for place in places])
    windows = sliding_window_view(values, (2 * REACH + 1,) * 2)
    return np.asarray(windows[..., laid.imag.astype(int) + REACH, laid.real.astype(int) + REACH].sum(2))


def poses_round_creatures(image: Image.Image, scene: Scene) -> Iterator[Pose]:
    """Poses that fit this scene's creatures to what is blue or red. In a crowd they hide the grid."""
    names = names_of(np.asarray(image))
    ys, xs = np.nonzero((names == RED) | (names == BLUE))
    if not len(xs):
        return
    turn = 1j ** (scene.angle // 90)
    places = np.array([(cell - MIDDLE) * turn for cell, mark in scene.box.items() if mark in CREATURES])
    for figure in (1.05, 0.8):  # its size in cells
        middle, pitch = [], []
        for pixels, cells in ((xs, places.real), (ys, places.imag)):
            pitch.append((np.ptp(pixels) + 1) / (np.ptp(cells) + figure))
            middle.append((pixels.min() + pixels.max() + 1 - pitch[-1] * (cells.min() + cells.max())) / 2)
        axes = (complex(way.real * pitch[0], way.imag * pitch[1]) for way in (turn, turn * 1j))
        if min(pitch) >= SMALLEST_PITCH:
            yield Pose(complex(*middle), *axes)


def stripes_of(grey: Image.Image, anchor: tuple[float | None, float | None]) -> tuple[Stripes, Stripes]:
    return Stripes(grey, anchor[0]), Stripes(grey.transpose(Image.Transpose.TRANSPOSE), anchor[1])


def best_poses(
    grey: Image.Image, stripes: tuple[Stripes, Stripes], breadth: int, count: int, *, square: bool = False
) -> Iterator[Pose]:
    """The best few poses, out of so many combs each way."""
    low, high = ink_bounds(grey).reshape(2, 2)
    combs = {
        (axis, cells): np.vstack(
            [stripes[axis].combs(cells, breadth), [(low + high)[axis] / 2, (high - low - 1)[axis] / cells]]
        )
        for axis, cells in product((0, 1), (COLUMNS, ROWS))
    }
    scored = []
    for across, down in LAYOUTS:
        xs, ys = (combs[0, COLUMNS], combs[1, ROWS]) if across.real else (combs[0, ROWS], combs[1, COLUMNS])
        scores = stripes[0].score(xs, ys, across, down)
        scores += stripes[1].score(ys, xs, 1j * across.conjugate(), 1j * down.conjugate()).T
        if square:
            scores -= 1000 * (np.abs(xs[:, 1:] - ys[:, 1]) > 0.08 * ys[:, 1])
        for index in np.argsort(-scores, axis=None)[:count]:
            (left, width), (top, height) = xs[index // len(ys)], ys[index % len(ys)]
            axes = (complex(way.real * width, way.imag * height) for way in (across, down))
            scored.append((scores.flat[index], Pose(complex(left, top), *axes)))
    for _, pose in sorted(scored, key=lambda pair: -pair[0])[:count]:
        if pose.shortest > 1:
            yield pose
