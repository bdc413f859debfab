"""The ways in which two pictures may be trimmed before they are compared."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from golfbench.pictures.colours import Bytes, are_shades, name_of

NOISE = 56  # by how much a channel may stray in a flat area, as in a JPEG or a dithered GIF
LAYERS = 3  # such as a window's grey, an outline and a white canvas


class Trimmed(NamedTuple):
    pixels: Bytes
    margin: Any = None  # the colour that was last taken off


def _without(pixels: Bytes, colour: Any) -> Bytes:
    is_ink = (np.abs(pixels.astype(np.int16) - colour) > NOISE).any(axis=2)
    rows, columns = np.flatnonzero(is_ink.any(axis=1)), np.flatnonzero(is_ink.any(axis=0))
    if not len(rows):
        return pixels
    return pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def _margin(pixels: Bytes) -> Any:
    """The colour all round the edge. White need not go all round, since a margin can be missing on a side."""
    edge = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]).astype(np.int16)
    usual = np.median(edge, axis=0).astype(np.int16)
    if (np.abs(edge - usual) <= NOISE).all():
        return usual
    corners = pixels[[0, 0, -1, -1], [0, -1, 0, -1]].astype(np.int16)
    return next((corner for corner in corners if name_of(corner) == "white"), None)


def _trims(pixels: Bytes) -> Iterator[Trimmed]:
    yield Trimmed(pixels)
    for _ in range(LAYERS):
        colour = _margin(pixels)
        if colour is None:
            return
        inner = _without(pixels, colour)
        if inner.shape == pixels.shape:
            return
        pixels = inner
        yield Trimmed(pixels, colour)


def trimmed_pairs(expected: Bytes, actual: Bytes) -> Iterator[tuple[Trimmed, Bytes]]:
    """The most trimmed first. The reference loses one margin at most: more would be a part of its drawing."""
    _, *paper = _trims(expected)
    for given, margin in [*_trims(actual)][::-1]:
        for wanted, colour in paper[:1]:
            is_inside = (np.abs(wanted.astype(np.int16) - colour) <= NOISE).all(axis=2).mean() > 0.05
            # Where the paper does not show inside the drawing, only the margin can tell its colour.
            is_frame = name_of(colour) == "white" and all(np.less(wanted.shape[:2], expected.shape[:2]))
            if is_inside or is_frame or (margin is not None and are_shades(colour, margin)):
                yield Trimmed(wanted, colour), given
        yield Trimmed(expected), given
