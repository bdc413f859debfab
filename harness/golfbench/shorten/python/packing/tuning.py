"""Code lengths that cost least together with their header. Huffman's own are best only if that were free."""

import math
import random
from collections import Counter

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from golfbench.shorten.python.packing import huffman
from golfbench.shorten.python.packing.huffman import DISTANCES, SYMBOLS, Codes

LONGEST_CODE, LONGEST_RUN = 10, 10
REACH = 3  # how far from a used symbol an unused one may get a code, to fill a run or the code space


def prices_near(codes: Codes, rng: random.Random) -> list[float]:
    """For the header's own symbols, about the bits that they take now."""
    noise = rng.choice((0, 0.3, 0.7))
    prices = [
        own + round(2 * rng.gauss(0, noise)) / 2 if own else rng.choice((math.inf, math.inf, 4))
        for own in huffman.header_of(codes).lengths
    ]
    if rng.random() < 0.5:  # a header with fewer different lengths is shorter
        prices[rng.choice((1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 16, 17))] = math.inf
    prices[18] = min(prices[18], 7)
    return prices


def fresh_prices(rng: random.Random) -> list[float]:
    """Those of a header with few different lengths and long runs, which small steps seldom reach."""
    prices = [math.inf] * 19
    for length in (0, 2, 3, 4, 6, 17):
        prices[length] = rng.choice((3, 4, math.inf))
    prices[5] = prices[rng.choice((6, 7, 7, 8, 8))] = 2
    prices[0], prices[16], prices[18] = min(prices[0], 5), 2, 4
    return prices


def tuned(codes: Codes, symbols: Counter[int], distances: Counter[int], prices: list[float]) -> Codes:
    """The best lengths for these counts, at those prices for the header's own symbols."""
    return Codes(
        _cheapest([symbols[at] for at in range(SYMBOLS)], prices) or codes.symbols,
        _cheapest([distances[at] for at in range(DISTANCES)], prices) or codes.distances,
    )


def _cheapest(counts: list[int], prices: list[float]) -> tuple[int, ...]:
    """Choose run after run, so that the codes fill the code space exactly, as zlib demands."""
    used = [symbol for symbol, count in enumerate(counts) if count]
    lengths = [length for length in range(1, LONGEST_CODE + 1) if prices[length] < math.inf]
    if len(used) < 2 or not lengths:
        return ()

    def price(length: int, count: int) -> float:
        return huffman.spelling(length, count, prices)[0]

    space, before = 1 << lengths[-1], np.cumsum([0, *counts])
    runs = [(own, count) for own in lengths for count in range(1, min(LONGEST_RUN, 1 << own) + 1)]
    (own, sizes), run_prices = np.array(runs).T, np.array([price(*run) for run in runs])
    near = {at + step for at in used for step in range(-REACH, REACH + 2)}
    ends = [end for end in range(1, len(counts) + 1) if end in near]
    # The fewest bits for the symbols before a place, by the space that they take; padded on the left.
    table = np.full((len(counts) + 1, 2 * space + 1), np.inf, np.float32)
    table[0, space] = 0
    shifted, ways = sliding_window_view(table, space + 1, axis=1), {}
    for place, end in enumerate(ends):
        gaps = [start for start in (0, *ends[:place])[-2 * REACH - 2 :] if before[start] == before[end]]
        fits = sizes <= end
        starts = np.concatenate([end - sizes[fits], gaps]).astype(int)
        length = np.concatenate([own[fits], [0] * len(gaps)]).astype(int)
        taken = np.where(length, (end - starts) * (space >> length), 0)
        cost = np.concatenate([run_prices[fits], [price(0, end - start) for start in gaps]])
        cost = (cost + length * (before[end] - before[starts])).astype(np.float32)
        table[end, space:] = (shifted[starts, space - taken] + cost[:, None]).min(axis=0)
        ways[end] = starts, length, taken, cost
    end = used[-1] + 1 + int(table[used[-1] + 1 :, -1].argmin())
    found, column = np.zeros(len(counts), int), 2 * space
    if table[end, column] == np.inf:
        return ()
    while end:
        starts, length, taken, cost = ways[end]
        way = (table[starts, column - taken] + cost).argmin()
        found[starts[way] : end] = length[way]
        end, column = starts[way], column - taken[way]
    return tuple(found.tolist())
