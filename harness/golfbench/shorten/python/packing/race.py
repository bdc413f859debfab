"""Search for a text and its codes together, since the best names depend on the codes, and those on the names.

Each walk anneals from a start of its own. Walks settle in very different places, so many begin, and after
each round the worse half is dropped. Last, the best that they met are written out, with escapes counted.
"""

import math
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import cycle
from typing import NamedTuple

from golfbench.shorten.python.packing import wrapper
from golfbench.shorten.python.packing.arranging import Arrangement, Arrangements, arranged, is_accepted
from golfbench.shorten.python.packing.escapes import quotable_header
from golfbench.shorten.python.packing.huffman import Codes, header_of
from golfbench.shorten.python.packing.stream import NEVER, Encoder, Prices, codes_in
from golfbench.shorten.python.packing.tuning import fresh_prices, prices_near
from golfbench.shorten.python.program import PythonProgram
from golfbench.system.python_process import Lost, Parent, PythonProcess

STARTING_SHARE, HALVING_SHARE = 0.25, 0.7  # of the time that is left
NAMING_SECONDS = 0.1  # for each start
WALKS_A_START = 3
HEAT = 1.0  # bits
REARRANGING_STEPS = 40
HOPELESS = 1.5  # bytes; a step that raises the quick estimate by more is not priced
RETRY = 3  # bits by which a coding falls back in the queue, each time that it is written
WORTH_A_PROCESS, PATIENCE = 2.0, 10.0  # seconds
NEAR = 12  # bits above its walk, up to which a coding is remembered


class Coding(NamedTuple):
    bits: int  # of the stream and the wrapper's imports
    text: str
    codes: Codes


class Walk:
    def __init__(self, text: str, codes: Codes, program: PythonProgram | None, rng: random.Random) -> None:
        self._rng, self._encoder = rng, _encoder_of(text)
        self.current = self.best = _coding(text, self._encoder, codes)
        self._place: tuple[Arrangements, Arrangement] | None = None
        if program:
            arrangements = Arrangements(program, rng)
            self._place = arrangements, arrangements.first(lambda other: other != text)

    def step(self) -> Coding:
        """Try other codes, or another text. Returns what was tried, whether or not the walk moved there."""
        rng, place, encoder = self._rng, self._place, self._encoder
        _, text, codes = self.current
        if place and rng.random() < 0.5:
            place = place[0], self._rearranged(*place)
            text = place[1].text
        if text == self.current.text:
            tried = _coding(text, encoder, encoder.improved(codes, rng))
        else:
            encoder = _encoder_of(text)
            fitted = encoder.fitted(codes, prices_near(codes, rng))
            tried = min(_coding(text, encoder, codes), _coding(text, encoder, fitted))
        if is_accepted(tried.bits - self.current.bits, HEAT, rng):
            self.current, self._place, self._encoder = tried, place, encoder
            self.best = min(self.best, tried)
        return tried

    def _rearranged(self, arrangements: Arrangements, current: Arrangement) -> Arrangement:
        """Anneal briefly, with the codes held still."""
        prices = Prices(self.current.codes, 2 * len(self._encoder.data))

        def priced(text: str) -> int:
            modules, data = wrapper.split(text)
            return 8 * len(modules) + prices.bits(data)

        bits, size = priced(current.text), wrapper.estimate(current.text)
        for _ in range(REARRANGING_STEPS):
            other = arrangements.near(current)
            if other and (other_size := wrapper.estimate(other.text)) <= size + HOPELESS:
                other_bits = priced(other.text)
                if is_accepted(other_bits - bits, HEAT, self._rng):
                    current, bits, size = other, other_bits, other_size
        return current


class Race:
    def __init__(self, texts: Sequence[str], keep: frozenset[str], rng: random.Random) -> None:
        self._texts, self._keep, self._rng = texts, keep, rng
        # Each with its place in the queue for writing, which is at first its bits.
        self._met: dict[Coding, int] = {}

    def files_from_any_core(self, deadline: float) -> dict[bytes, str]:
        """Threads would only take turns at this work, so a long race runs in another process."""
        seconds = deadline - time.monotonic()
        if seconds < WORTH_A_PROCESS:
            return self.files(deadline)
        with closing(PythonProcess(__name__, "serve", {"OPENBLAS_NUM_THREADS": "1"})) as process:
            process.send((self, deadline))
            try:
                files: dict[bytes, str] = process.receive(seconds + PATIENCE)
            except Lost:  # the libraries' streams remain
                return {}
        return files

    def files(self, deadline: float) -> dict[bytes, str]:
        """Each with the text inside it."""
        walks = [*self._starts(_after_share(STARTING_SHARE, deadline))]
        if not walks:
            return {}
        halving_end = _after_share(HALVING_SHARE, deadline)
        for rounds_left in range(math.ceil(math.log2(len(walks))) - 1, 0, -1):
            round_end = _after_share(1 / rounds_left, halving_end)
            for walk in cycle(walks):
                if time.monotonic() >= round_end:
                    break
                self._step(walk)
            walks = sorted(walks, key=lambda walk: walk.best.bits)[: math.ceil(len(walks) / 2)]
        return self._written(walks, deadline)

    def _starts(self, deadline: float) -> Iterator[Walk]:
        """The texts as they are, and then under other names."""
        for number, given in enumerate(cycle(self._texts)):
            if number and time.monotonic() >= deadline:
                return
            text = given
            if number >= len(self._texts) and (program := PythonProgram.of(text, self._keep)):
                text = arranged(program, min(deadline, time.monotonic() + NAMING_SECONDS), self._rng)
            encoder, program = _encoder_of(text), PythonProgram.of(text, self._keep)
            codes = next(filter(None, map(codes_in, wrapper.streams(encoder.data, 1))), None)
            if codes is None:  # so short a text is best under deflate's fixed codes
                return
            for _ in range(WALKS_A_START):
                fresh = (encoder.fitted(codes, fresh_prices(self._rng)) for _ in range(3))
                start = min(_coding(text, encoder, own) for own in fresh)
                self._remember(start)
                yield Walk(text, start.codes, program, self._rng)

    def _step(self, walk: Walk) -> None:
        tried = walk.step()
        if tried.bits <= walk.best.bits + NEAR:
            self._remember(tried)

    def _remember(self, coding: Coding) -> None:
        if coding.bits < NEVER:
            self._met.setdefault(coding, coding.bits)

    def _written(self, walks: list[Walk], deadline: float) -> dict[bytes, str]:
        """Write out whatever could beat the shortest file, and walk on in between."""
        files, most_bits = dict[bytes, str](), NEVER
        for walk in cycle(walks):
            hopeful = [coding for coding in self._met if coding.bits <= most_bits]
            if hopeful:
                coding = min(hopeful, key=self._met.__getitem__)
                self._met[coding] += RETRY
                if file := self._file(coding, most_bits):
                    files[file] = coding.text
                    most_bits = min(most_bits, 8 * (len(file) - 1 - wrapper.OVERHEAD))
            if time.monotonic() >= deadline:
                break
            self._step(walk)
        return files

    def _file(self, coding: Coding, most_bits: int) -> bytes | None:
        """None if the escapes in its header already make it too long."""
        quote = self._rng.choice(b"'\"")
        header, bits = quotable_header(coding.codes, quote, self._rng)
        if coding.bits + bits - header_of(coding.codes).bits > most_bits:
            return None
        modules, data = wrapper.split(coding.text)
        return wrapper.wrapped(modules, Encoder(data).written(coding.codes, header, quote))


def serve() -> None:
    """Run one race, as a process of its own."""
    parent = Parent()
    race, deadline = parent.receive()
    parent.send(race.files(deadline))


def _encoder_of(text: str) -> Encoder:
    return Encoder(wrapper.split(text)[1])


def _coding(text: str, encoder: Encoder, codes: Codes) -> Coding:
    modules, _ = wrapper.split(text)
    return Coding(encoder.parsed(codes)[0] + 8 * len(modules), text, codes)


def _after_share(share: float, deadline: float) -> float:
    now = time.monotonic()
    return now + share * (deadline - now)
