"""The names that a person would give to colours."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
LUMA = np.array([0.299, 0.587, 0.114], np.float32)
# Each hue's name, by the degree at which it ends
HUES = {
    20: "red",
    45: "orange",
    70: "yellow",
    165: "green",
    195: "cyan",
    265: "blue",
    335: "purple",
    360: "red",
}
GREYS = {80: "black", 195: "grey", 256: "white"}
GREYEST_HUE = 44  # of chroma


class Shade(NamedTuple):
    """Of one colour, or of an array of them. The hue is in degrees, and the rest from 0 to 255."""

    hue: Any
    chroma: Any
    luma: Any
    brightest: Any  # channel

    @classmethod
    def of(cls, rgb: Any) -> "Shade":
        red, green, blue = channels = np.moveaxis(np.asarray(rgb, float), -1, 0)
        hue = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
        return cls(hue, np.ptp(channels, axis=0), np.tensordot(LUMA, channels, 1), channels.max(0))


def name_of(rgb: Any) -> str:
    shade = Shade.of(rgb)
    if shade.chroma <= GREYEST_HUE:
        return next(name for end, name in GREYS.items() if shade.luma <= end)
    return next(name for end, name in HUES.items() if shade.hue <= end)


def are_shades(first: Any, second: Any) -> bool:
    """Whether two colours could both be meant by one word."""
    ours, theirs = Shade.of(first), Shade.of(second)
    hue_gap = abs((ours.hue - theirs.hue + 180) % 360 - 180)
    is_near = min(ours.chroma, theirs.chroma) > GREYEST_HUE and hue_gap < 12
    return bool((name_of(first) == name_of(second) or is_near) and abs(ours.luma - theirs.luma) < 125)


def namer(rules: Callable[[Shade], Mapping[int, Any]], otherwise: int) -> Callable[[Bytes], Bytes]:
    """A quick function from pixels to a challenge's own names: for each, the first whose rule holds."""

    @cache
    def table() -> Bytes:
        tests = rules(Shade.of(np.indices((32, 32, 32)).reshape(3, -1).T * 8 + 3.5))  # five bits a channel
        return np.select([*tests.values()], [*tests], otherwise).astype(np.uint8)

    def names_of(rgb: Bytes) -> Bytes:
        coarse = (rgb >> 3).astype(np.uint16)
        return table().take(coarse[..., 0] << 10 | coarse[..., 1] << 5 | coarse[..., 2])

    return names_of
