"""Names, quotes and layout under which a text packs best."""

import math
import random
import time
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from golfbench.shorten.python.analysis import naming
from golfbench.shorten.python.packing.layouts import Layouts, TextLayout
from golfbench.shorten.python.packing.wrapper import estimate
from golfbench.shorten.python.program import PythonProgram

HOTTEST, COLDEST = 0.35, 0.06  # bytes
LAYOUT_SHARE = 0.1  # of the steps
Names = dict[str, str]


class Arrangement(NamedTuple):
    layout: TextLayout
    names: Names
    text: str


class Arrangements:
    """The ways to write one program, and random steps among them."""

    def __init__(self, program: PythonProgram, rng: random.Random) -> None:
        self._palette, self._rng = program.palette(program.tree), rng
        self._names = self._palette.assign(program.names, shorten=True)
        self._stand_ins = [*self._names]
        self._layouts = Layouts(program)
        # Letters that the rest of the text uses anyway have the shortest codes.
        counts = Counter(char for char in program.text if char in naming.LETTERS)
        self._letters = sorted(naming.LETTERS, key=lambda letter: (-counts[letter], not letter.islower()))

    def first(self, cost: Callable[[str], float]) -> Arrangement:
        """The program's own names, in the cheapest layout."""
        choices = (self._arrangement(layout, self._names) for layout in self._layouts.plain)
        return min(choices, key=lambda choice: cost(choice.text))

    def near(self, current: Arrangement) -> Arrangement | None:
        """One step away. None if the step changes nothing, or makes two names clash."""
        if not current.names or self._rng.random() < LAYOUT_SHARE:
            layout = self._layouts.near(current.layout, self._rng)
            if layout == current.layout:
                return None
            return self._arrangement(layout, current.names)
        names = self._renamed(current.names)
        if not names:
            return None
        return self._arrangement(current.layout, names)

    def _arrangement(self, layout: TextLayout, names: Names) -> Arrangement:
        return Arrangement(layout, names, self._layouts.text(layout).translate(str.maketrans(names)))

    def _renamed(self, names: Names) -> Names | None:
        """One variable under another letter, which its rivals give up in exchange."""
        rng, rivals = self._rng, self._palette.rivals
        stand_in = rng.choice(self._stand_ins)
        old = names[stand_in]
        if rng.random() < 0.45:
            new = names[rng.choice(self._stand_ins)]
        else:
            new = self._letters[int(len(self._letters) * rng.random() ** 3)]
        if old == new:
            return None
        exchange = {old: new, new: old}
        if rng.random() < 0.35:
            moved = [key for key, word in names.items() if word in exchange]
        else:
            # Those that give way may have rivals of their own that must give way in turn.
            moved = [stand_in]
            for key in moved:
                wanted = exchange[names[key]]
                moved += [rival for rival in rivals[key] if names.get(rival) == wanted and rival not in moved]
        changes = {key: exchange[names[key]] for key in moved}
        if any(word in rivals[key] for key, word in changes.items()):
            return None  # a name that is fixed
        return names | changes


def is_accepted(rise: float, heat: float, rng: random.Random) -> bool:
    """Whether annealing takes a step that raises the cost by so much."""
    return rise <= -heat * math.log(1 - rng.random())


def arranged(program: PythonProgram, deadline: float, rng: random.Random) -> str:
    """The best text that annealing finds, by the quick estimate."""
    arrangements, cost = Arrangements(program, rng), lru_cache(1 << 10)(estimate)
    started, current = time.monotonic(), arrangements.first(cost)
    size = cost(current.text)
    best = size, current.text
    while current.names and (now := time.monotonic()) < deadline:
        heat = HOTTEST * (COLDEST / HOTTEST) ** ((now - started) / (deadline - started))
        if other := arrangements.near(current):
            other_size = cost(other.text)
            if is_accepted(other_size - size, heat, rng):
                current, size = other, other_size
                best = min(best, (size, current.text))
    return best[1]
