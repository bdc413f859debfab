"""The bytes that a string literal must escape, and headers that have few of them."""

import random
from collections import Counter
from itertools import pairwise

from golfbench.shorten.python.packing import huffman
from golfbench.shorten.python.packing.huffman import REPEATS, Codes, Header

TRIES = 60
_BACKSLASH = ord("\\")
_AFTER_BACKSLASH = b"\n\r\0\\'\"abfnrtvx01234567NuU"


def escapes(last: int, byte: int, quote: int) -> int:
    """The bytes that this one adds to a literal."""
    added = 0
    if last == 0 and byte in b"01234567":  # \0 must become \000
        added = 2
    elif last == _BACKSLASH and byte in _AFTER_BACKSLASH:
        added = 1
    if byte in (0, 10, 13, quote):
        added += 1
    return added


def quotable_header(codes: Codes, quote: int, rng: random.Random) -> tuple[Header, int]:
    """A header for the codes that is short in a literal, and its bits there. It differs from call to call."""
    best = huffman.header_of(codes)
    shortest, least = best.bits, _quoted_bits(codes, best, quote)
    for _ in range(TRIES):
        if least <= shortest:
            break
        other = rng.choice((_recoded, _reordered, _shifted))(best, rng)
        if other.bits <= least and (bits := _quoted_bits(codes, other, quote)) <= least:
            best, least = other, bits
    return best, least


def _quoted_bits(codes: Codes, header: Header, quote: int) -> int:
    number = bits = 0
    for value, width in huffman.header_fields(codes, header):
        number, bits = number | value << bits, bits + width
    whole_bytes = number.to_bytes(bits // 8 + 1, "little")[:-1]
    return bits + 8 * sum(escapes(last, byte, quote) for last, byte in pairwise(whole_bytes))


def _recoded(header: Header, rng: random.Random) -> Header:
    """Other codes for the header's own symbols. One for an unused symbol breaks up a row of zero bits."""
    counts = Counter(symbol for symbol, _ in header.runs)
    weights = [counts[symbol] * rng.uniform(0.7, 1.4) for symbol in range(19)]
    if rng.random() < 0.6:
        weights[rng.choice(huffman.HEADER_ORDER[:14])] += 0.1
    lengths = huffman.best_lengths(weights, 7)
    return Header(
        huffman.header_bits([counts[symbol] for symbol in range(19)], lengths), lengths, header.runs
    )


def _reordered(header: Header, rng: random.Random) -> Header:
    """The same symbols, with some neighbours that list the same length exchanged or evened out."""
    runs, length = [*header.runs], None
    for place in range(len(runs) - 1):
        (first, count), (second, other_count) = runs[place : place + 2]
        before, length = length, _length_listed(first, length)
        if length != _length_listed(second, length) or rng.random() < 0.7:
            continue
        if first == second == 16:
            total = count + other_count
            count = rng.randint(max(3, total - 6), min(6, total - 3))
            runs[place : place + 2] = (16, count), (16, total - count)
        elif second != 16 or before == length:  # 16 must follow the length that it repeats
            runs[place : place + 2] = runs[place + 1], runs[place]
    return header._replace(runs=runs)


def _shifted(header: Header, rng: random.Random) -> Header:
    """One length listed apart from its run. That costs a few bits, and moves all that follows."""
    runs, length, choices = header.runs, None, []
    for place, (symbol, count) in enumerate(runs):
        length = _length_listed(symbol, length)
        if symbol in REPEATS and count > REPEATS[symbol][0] and length is not None and header.lengths[length]:
            choices.append((place, length))
    if not choices:
        return header
    place, length = rng.choice(choices)
    symbol, count = runs[place]
    runs = [*runs[:place], (length, 1), (symbol, count - 1), *runs[place + 1 :]]
    return Header(header.bits + header.lengths[length], header.lengths, runs)


def _length_listed(symbol: int, before: int | None) -> int | None:
    if symbol == 16:
        return before
    if symbol in REPEATS:  # 17 and 18 list zeros
        return 0
    return symbol
