"""The codes of one deflate block (RFC 1951), and the header that lists them."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

Field = tuple[int, int]  # a value and its width in bits, as they go into the stream
Run = tuple[int, int]  # a symbol of the header, and how many lengths it stands for
END, SYMBOLS, DISTANCES = 256, 286, 30
HEADER_ORDER = (16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15)
REPEATS = {16: (3, 2), 17: (3, 3), 18: (11, 7)}  # the fewest that each stands for, and its extra bits


class Codes(NamedTuple):
    """The length of each symbol's code; 0 if it has none."""

    symbols: tuple[int, ...]
    distances: tuple[int, ...]


def best_lengths(counts: Sequence[float], longest: int) -> tuple[int, ...]:
    heap = [(count, [symbol]) for symbol, count in enumerate(counts) if count]
    lengths = [int(len(heap) == 1 and count > 0) for count in counts]
    heapq.heapify(heap)
    while len(heap) > 1:
        (first, ours), (second, theirs) = heapq.heappop(heap), heapq.heappop(heap)
        both = ours + theirs
        for symbol in both:
            lengths[symbol] += 1
        heapq.heappush(heap, (first + second, both))
    if max(lengths) > longest:  # more even counts give a shallower tree
        return best_lengths([count and count + max(counts) / 50 for count in counts], longest)
    return tuple(lengths)


def fields_of(lengths: Sequence[int]) -> list[Field]:
    """The canonical codes, turned round: they alone enter the stream with their first bit lowest."""
    fields, code, last = [(0, 0)] * len(lengths), 0, 0
    for length, symbol in sorted((length, symbol) for symbol, length in enumerate(lengths) if length):
        code <<= length - last
        fields[symbol] = int(f"{code:0{length}b}"[::-1], 2), length
        code, last = code + 1, length
    return fields


def _trimmed(lengths: Sequence[int], least: int) -> bytes:
    return bytes(lengths).rstrip(b"\0").ljust(least, b"\0")


def _listed(lengths: Sequence[int]) -> bytes:
    """The lengths of the header's own symbols, as it lists them."""
    return _trimmed([lengths[symbol] for symbol in HEADER_ORDER], 4)


def spelling(length: int, count: int, prices: Sequence[float]) -> tuple[float, tuple[Run, ...]]:
    """The cheapest way to list so many equal lengths, with its bits."""
    if length:  # of the repeats, only 16 lists a length that is not zero
        return _spellings(length, max(count, 10), prices[length], (prices[16],))[count]
    return _spellings(0, SYMBOLS, prices[0], tuple(prices[16:19]))[count]


@lru_cache(1 << 11)
def _spellings(
    length: int, most: int, price: float, repeats: tuple[float, ...]
) -> list[tuple[float, tuple[Run, ...]]]:
    bits, runs = [0.0], list[tuple[Run, ...]]([()])
    for count in range(1, most + 1):
        best = bits[-1] + price, length, count - 1
        for (symbol, (fewest, extra)), own in zip(REPEATS.items(), repeats, strict=False):
            first = max(int(symbol == 16), count - fewest - (1 << extra) + 1)  # 16 needs a length to repeat
            if before := bits[first : max(0, count - fewest + 1)]:
                best = min(best, (min(before) + own + extra, symbol, first + before.index(min(before))))
        bits.append(best[0])
        runs.append((*runs[best[2]], (best[1], count - best[2])))
    return [*zip(bits, runs, strict=True)]


class Header(NamedTuple):
    bits: int
    lengths: tuple[int, ...]  # of the header's own symbols
    runs: list[Run]


@lru_cache(1 << 8)
def header_of(codes: Codes) -> Header:
    """Fit the spelling to its own codes and those to it, from starts with and without each repeat."""
    lengths = _trimmed(codes.symbols, 257) + _trimmed(codes.distances, 1)
    groups, found = [(length, len([*group])) for length, group in groupby(lengths)], []
    for repeats in product((2, math.inf), (2, math.inf), (2,)):
        prices: Sequence[float] = [3] * 16 + [*repeats]
        for _ in range(3):
            runs = [run for length, count in groups for run in spelling(length, count, prices)[1]]
            counts = Counter(symbol for symbol, _ in runs)
            own, bits = _header_cost(tuple(counts[symbol] for symbol in range(19)))
            found.append(Header(bits, own, runs))
            prices = [length or 12 for length in own]
    return min(found)


@lru_cache(1 << 14)
def _header_cost(counts: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
    lengths = best_lengths(counts, 7)
    return lengths, header_bits(counts, lengths)


def header_bits(counts: Sequence[int], lengths: Sequence[int]) -> int:
    """From how often each of the header's own symbols is used, and how long its code is."""
    extra = sum(counts[symbol] * bits for symbol, (_, bits) in REPEATS.items())
    return 17 + 3 * len(_listed(lengths)) + extra + sum(map(int.__mul__, counts, lengths))


def header_fields(codes: Codes, header: Header) -> list[Field]:
    """The block's start."""
    _, lengths, runs = header
    listed, own = _listed(lengths), fields_of(lengths)
    sizes = (len(_trimmed(codes.symbols, 257)) - 257, 5), (len(_trimmed(codes.distances, 1)) - 1, 5)
    fields = [(0b101, 3), *sizes, (len(listed) - 4, 4), *((length, 3) for length in listed)]
    for symbol, count in runs:
        fields.append(own[symbol])
        if symbol in REPEATS:
            fields.append((count - REPEATS[symbol][0], REPEATS[symbol][1]))
    return fields
