"""Where the box is in a picture, and the picture straightened out so that its cells can be indexed."""

import cmath
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..solve import CELLS, DOWN, HOLE, Cell

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Points = NDArray[np.complexfloating]

COLUMNS, ROWS = 7, 5
MIDDLE = 3 + 2j
WAYS = (1, 1j, -1, -1j)

# An edge is a cell and the way to its neighbour. The outline is the wall and the gap in it.
Edge = tuple[Cell, complex]
OUTLINE: list[Edge] = [(cell, way) for cell in CELLS for way in WAYS if cell + way not in CELLS]
GRID: list[Edge] = [(cell, way) for cell in CELLS for way in WAYS[:2] if cell + way in CELLS]
GAP: Edge = (HOLE - DOWN, DOWN)

#: A patch is the box and a ring of places round it, in the standard orientation, at so many samples a cell.
SAMPLES = 24
PATCH_CORNER = -1.5 - 1.5j


@dataclass(frozen=True)
class Pose:
    """The pixel position of the middle of the box, and of one step along a row and down a column of it."""

    middle: complex
    across: complex
    down: complex

    def pixels(self, places: Points) -> Points:
        return (
            self.middle + (places.real - MIDDLE.real) * self.across + (places.imag - MIDDLE.imag) * self.down
        )

    def pixel(self, place: complex) -> complex:
        return self.middle + self.step(place - MIDDLE)

    def step(self, way: complex) -> complex:
        return way.real * self.across + way.imag * self.down

    def places(self, pixels: Points) -> Points:
        """The inverse of `pixels`."""
        offsets = (pixels - self.middle).conjugate()
        places: Points = ((offsets * self.down).imag - 1j * (offsets * self.across).imag) / self.area
        return MIDDLE + places

    def adjusted(self, shift: complex, across: complex, down: complex) -> "Pose":
        """The pose whose middle and axes are these, measured in this pose's cells."""
        return Pose(self.middle + self.step(shift), self.step(across), self.step(down))

    def upright(self) -> "Pose":
        """The pose with each axis along the nearer one of the picture."""
        across, down = (
            complex(axis.real) if abs(axis.real) > abs(axis.imag) else 1j * axis.imag
            for axis in (self.across, self.down)
        )
        return Pose(self.middle, across, down)

    @property
    def area(self) -> float:
        """Of one cell; negative if the box is mirrored."""
        return (self.across.conjugate() * self.down).imag

    @property
    def angle(self) -> float:
        """Degrees clockwise, from -180 to 180. Exact also when the cells are stretched."""
        return math.degrees(cmath.phase(self.across + self.down / 1j))

    @property
    def shortest(self) -> float:
        return min(abs(self.across), abs(self.down))

    @property
    def longest(self) -> float:
        return max(abs(self.across), abs(self.down))


def turn_between(first: float, second: float) -> float:
    """The shorter turn from one angle to another."""
    return (second - first + 180) % 360 - 180


def within(pixels: Points, size: tuple[int, int]) -> Flags:
    return (pixels.real >= 0) & (pixels.real < size[0]) & (pixels.imag >= 0) & (pixels.imag < size[1])


def reduction(pose: Pose) -> int:
    """By how much to shrink a picture first, so that no thin line slips between a patch's samples."""
    return max(1, math.ceil(pose.longest / SAMPLES - 0.05))


def straightening(pose: Pose, corner: complex) -> list[float]:
    """The affine map to pixels from samples that start at this corner."""
    origin, across, down = pose.pixel(corner), pose.across / SAMPLES, pose.down / SAMPLES
    return [across.real, down.real, origin.real, across.imag, down.imag, origin.imag]


def straighten(image: Image.Image, pose: Pose) -> Image.Image:
    """The patch. What is beyond the picture is white."""
    factor = reduction(pose)
    return (image.reduce(factor) if factor > 1 else image).transform(
        ((COLUMNS + 2) * SAMPLES, (ROWS + 2) * SAMPLES),
        Image.Transform.AFFINE,
        [term / factor for term in straightening(pose, PATCH_CORNER)],
        Image.Resampling.BILINEAR,
        fillcolor="white",
    )


def patch_index(places: Points) -> NDArray[np.intp]:
    """Where these places are in a flattened patch."""
    samples = (places - PATCH_CORNER) * SAMPLES
    return samples.imag.astype(np.intp) * (COLUMNS + 2) * SAMPLES + samples.real.astype(np.intp)


def offsets(count: int) -> Floats:
    """The distances, in cells, of a row of samples from its middle. The count is even."""
    return (np.arange(count) - (count - 1) / 2) / SAMPLES
