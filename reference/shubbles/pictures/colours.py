"""The names that a person would give to colours."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

# Pale blue is either a shubble or an empty cell; the rest of the picture decides which.
LIGHT, BLUE, RED, BLACK, PALE_BLUE, OTHER = range(6)
LUMA = np.array([0.299, 0.587, 0.114], np.float32)
DIMMEST_LIGHT = 165
BRIGHTEST_BLACK = 112


def names_of(rgb: Bytes) -> Bytes:
    """The name of each pixel."""
    coarse = (rgb >> 3).astype(np.uint16)
    return name_table().take(coarse[..., 0] << 10 | coarse[..., 1] << 5 | coarse[..., 2])


@cache
def name_table() -> Bytes:
    """The names of all colours, at five bits a channel."""
    rgb = np.indices((32, 32, 32)).reshape(3, -1) * 8 + 3.5
    red, green, blue = rgb
    brightest, chroma, luma = rgb.max(0), np.ptp(rgb, axis=0), LUMA @ rgb
    hue = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
    bluish, reddish = (hue > 187) & (hue < 265), (hue > 335) | (hue < 20)
    rules = {
        PALE_BLUE: bluish & (chroma > 44) & (luma >= DIMMEST_LIGHT),
        BLUE: bluish & (chroma > 52),
        RED: reddish & (chroma > 60) & (luma < 185),
        BLACK: (brightest < BRIGHTEST_BLACK) & (chroma <= 52),
        LIGHT: luma >= DIMMEST_LIGHT,
    }
    return np.select(list(rules.values()), list(rules), OTHER).astype(np.uint8)
