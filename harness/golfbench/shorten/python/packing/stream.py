"""Write a text as one deflate block, for the fewest bytes once it stands in a string literal."""

import random
from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import groupby
from operator import add
from typing import NamedTuple

from golfbench.shorten.python.packing import huffman
from golfbench.shorten.python.packing.escapes import escapes
from golfbench.shorten.python.packing.huffman import (
    DISTANCES,
    END,
    HEADER_ORDER,
    REPEATS,
    SYMBOLS,
    Codes,
    Field,
    Header,
)
from golfbench.shorten.python.packing.tuning import prices_near, tuned

NEVER = 1 << 30
SLACK = 12  # bits that another spelling may cost, to avoid an escape
MOST_SOURCES, MOST_STATES = 24, 24
UNCODED = 10  # bits, as a guess at what a byte without a code would cost


class Piece(NamedTuple):
    symbol: int
    extra: Field


@cache
def _length_piece(length: int) -> Piece:
    if length == 258:  # the longest has a symbol to itself
        return Piece(285, (0, 0))
    bits = max(0, (length - 3).bit_length() - 3)
    step, extra = divmod(length - 3, 1 << bits)
    return Piece(257 + 4 * bits + step, (extra, bits))


@cache
def _distance_piece(distance: int) -> Piece:
    bits = max(0, (distance - 1).bit_length() - 2)
    step, extra = divmod(distance - 1, 1 << bits)
    return Piece(2 * bits + step, (extra, bits))


def codes_in(stream: bytes) -> Codes | None:
    """Those of another encoder's first block, if that lists its codes."""
    number, place = int.from_bytes(stream[:400], "little"), 0

    def peek(bits: int) -> int:
        return (number >> place) % (1 << bits)

    def take(bits: int) -> int:
        nonlocal place
        value = peek(bits)
        place += bits
        return value

    if take(3) >> 1 != 2:  # after the bit for the last block comes its type
        return None
    symbols, distances, listed = take(5) + 257, take(5) + 1, take(4) + 4
    own = {symbol: take(3) for symbol in HEADER_ORDER[:listed]}
    table = {
        field: symbol for symbol, field in enumerate(huffman.fields_of([own.get(at, 0) for at in range(19)]))
    }
    lengths: list[int] = []
    while len(lengths) < symbols + distances:
        width = next(width for width in range(1, 8) if (peek(width), width) in table)
        symbol = table[take(width), width]
        if symbol not in REPEATS:
            lengths.append(symbol)
            continue
        fewest, extra_bits = REPEATS[symbol]
        repeated = lengths[-1] if symbol == 16 else 0
        lengths += [repeated] * (fewest + take(extra_bits))
    return Codes(
        (*lengths[:symbols], *[0] * (SYMBOLS - symbols)), (*lengths[symbols:], *[0] * (DISTANCES - distances))
    )


class StreamToken(NamedTuple):
    """One way on from a place: a literal, or a copy."""

    symbol: int
    distance: int  # its symbol; DISTANCES for a literal
    extra_bits: int
    length: int
    extras: tuple[Field, Field]


class Encoder:
    def __init__(self, data: bytes) -> None:
        self.data, self._steps = data, list[list[StreamToken]]()
        self.parsed = lru_cache(8)(self._parsed)
        seen: dict[bytes, list[int]] = defaultdict(list)
        for place, byte in enumerate(data):
            sources = seen[data[place : place + 3]]
            copies = [
                (self._matching(start, place), _distance_piece(place - start))
                for start in sources[-MOST_SOURCES:]
            ]
            copies.sort(key=lambda copy: (copy[1].symbol, -copy[0]))
            steps = [StreamToken(byte, DISTANCES, 0, 1, ((0, 0), (0, 0)))]
            for _, alike in groupby(copies, lambda copy: copy[1].symbol):
                for most, (distance, far) in [*alike][:2]:
                    lengths = [*range(3, most + 1)]
                    if most >= 24:  # of a long copy, only the shortest and the longest parts are worth trying
                        lengths = lengths[:9] + lengths[-9:]
                    for length in lengths:
                        symbol, long = _length_piece(length)
                        steps.append(StreamToken(symbol, distance, long[1] + far[1], length, (long, far)))
            self._steps.append(steps)
            sources.append(place)

    def _matching(self, start: int, place: int) -> int:
        data, length = self.data, 3
        most = min(258, len(data) - place)
        if data[start : start + most] == data[place : place + most]:
            return most
        while data[start + length] == data[place + length]:
            length += 1
        return length

    def _remaining(self, codes: Codes) -> tuple[list[int], list[StreamToken]]:
        """The fewest bits from each place to the end, and the step that they begin with."""
        symbols, distances = _widths(codes)
        bits = [NEVER] * len(self.data) + [symbols[END]]
        best = [steps[0] for steps in self._steps]
        for place in reversed(range(len(self.data))):
            least = NEVER
            for step in self._steps[place]:
                symbol, distance, extra, length, _ = step
                total = symbols[symbol] + distances[distance] + extra + bits[place + length]
                if total < least:
                    least, best[place] = total, step
            bits[place] = least
        return bits, best

    def _parsed(self, codes: Codes) -> tuple[int, Counter[int], Counter[int]]:
        """The stream's bits under these codes, and how often it uses each."""
        bits, best = self._remaining(codes)
        steps, place = [], 0
        while place < len(self.data):
            steps.append(best[place])
            place += best[place].length
        symbols = Counter([END, *(step.symbol for step in steps)])
        distances = Counter(step.distance for step in steps if step.length > 1)
        return bits[0] + huffman.header_of(codes).bits, symbols, distances

    def improved(self, codes: Codes, rng: random.Random) -> Codes:
        """Fit the codes to the parse and the parse to the codes, from a start that may lack a rare copy."""
        _, symbols, distances = self.parsed(codes)
        rare = [(0, symbol) for symbol, count in symbols.items() if symbol > END and count < 3]
        rare += [(1, symbol) for symbol, count in distances.items() if count < 3]
        if rng.random() < 0.7:
            loose = [self._with_every_byte(codes), [*codes.distances]]
            if rare and rng.random() < 0.6:
                side, symbol = rng.choice(rare)
                loose[side][symbol] = 0
            else:
                loose[0][rng.randrange(END + 1, END + 20)], loose[1][rng.randrange(18)] = 5, 3
            _, symbols, distances = self.parsed(Codes(*map(tuple, loose)))
        return tuned(codes, symbols, distances, prices_near(codes, rng))

    def fitted(self, codes: Codes, prices: list[float]) -> Codes:
        """Codes for this text from those of a similar one, which may lack some of its bytes."""
        _, symbols, distances = self.parsed(Codes(tuple(self._with_every_byte(codes)), codes.distances))
        return tuned(codes, symbols, distances, prices)

    def _with_every_byte(self, codes: Codes) -> list[int]:
        lengths = [*codes.symbols]
        for byte in set(self.data):
            lengths[byte] = lengths[byte] or UNCODED
        return lengths

    def written(self, codes: Codes, header: Header, quote: int) -> bytes:
        """Among the parses that are nearly the shortest, the one whose bytes need the fewest escapes."""
        remaining, _ = self._remaining(codes)
        symbols, distances = ([*huffman.fields_of(part), (0, 0)] for part in codes)
        symbol_widths, distance_widths = _widths(codes)
        # By the unfinished byte and the one before it: the cost in bits, the plain bits, and the stream.
        states: list[dict[tuple[int, int, int], tuple[int, int, int]]] = [{} for _ in remaining]

        def extend(place: int, state: tuple[int, int, int], fields: list[Field]) -> tuple[int, int, int]:
            cost, bits, number = state
            done = bits // 8
            for value, width in fields:
                number, bits, cost = number | value << bits, bits + width, cost + width
            last = 1  # any byte that has no bearing on escapes
            if done:
                last = (number >> 8 * (done - 1)) & 255
            for at in range(done, bits // 8):
                byte = (number >> 8 * at) & 255
                cost += 8 * escapes(last, byte, quote)
                last = byte
            if last not in b"\0\\":
                last = 1
            key = bits % 8, number >> (bits - bits % 8), last
            states[place][key] = min(states[place].get(key, (NEVER, 0, 0)), (cost, bits, number))
            return cost, bits, number

        start = extend(0, (0, 0, 0), huffman.header_fields(codes, header))[1]
        for place in range(len(self.data)):
            kept = sorted(states[place].values())[:MOST_STATES]
            kept = [state for state in kept if state[0] <= kept[0][0] + SLACK]
            if not kept:
                continue
            for step in self._steps[place]:
                total = symbol_widths[step.symbol] + distance_widths[step.distance] + step.extra_bits
                total += remaining[place + step.length]
                if total > remaining[place] + SLACK:
                    continue
                length_extra, distance_extra = step.extras
                fields = [symbols[step.symbol], length_extra, distances[step.distance], distance_extra]
                for state in kept:
                    if state[1] + total <= start + remaining[0] + SLACK:
                        extend(place + step.length, state, fields)
        ends = [extend(0, state, [symbols[END]]) for state in [*states[-1].values()]]
        padded = []
        for end in ends:
            width = -end[1] % 8
            padded += [extend(0, end, [(padding, width)]) for padding in (0, (1 << width) - 1)]
        _, bits, number = min(padded)
        return number.to_bytes(bits // 8, "little")


def _widths(codes: Codes) -> list[list[int]]:
    """The bits of each symbol, and of each distance. A literal's distance comes last, and is free."""
    return [[length or NEVER for length in part] + [0] for part in codes]


class Prices:
    """What any text costs under one set of codes. Much quicker than an `Encoder`, as it keeps no parse."""

    def __init__(self, codes: Codes, longest: int) -> None:
        def price(lengths: tuple[int, ...], piece: Piece) -> int:
            return (lengths[piece.symbol] or NEVER) + piece.extra[1]

        self._literals = [length or UNCODED for length in codes.symbols]
        self._lengths = [price(codes.symbols, _length_piece(length)) for length in range(3, 259)]
        self._distances = {far: price(codes.distances, _distance_piece(far)) for far in range(1, longest)}

    def bits(self, data: bytes) -> int:
        """Those of the best parse, without the header and the end."""
        literals, lengths, distances = self._literals, self._lengths, self._distances
        bits = [0] * (len(data) + 1)  # up to each place
        seen: dict[bytes, list[int]] = {}
        starts: dict[int, int] = {}  # by distance, where the match that reaches the last place began
        least = 0
        for end, byte in enumerate(data, 1):
            least += literals[byte]
            key, earlier, starts = data[end - 3 : end], starts, {}
            if end >= 3 and key in seen:
                for source in seen[key][-MOST_SOURCES:]:
                    distance = end - source
                    start = starts[distance] = earlier.get(distance, end - 3)
                    far = distances.get(distance, NEVER)
                    if start == end - 3:
                        copied = far + bits[start] + lengths[0]
                    else:
                        copied = far + min(map(add, reversed(bits[start : end - 2]), lengths))
                    if copied < least:
                        least = copied
                seen[key].append(end)
            else:
                seen[key] = [end]
            bits[end] = least
        return least
