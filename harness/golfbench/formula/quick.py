"""A brief search on one thread, for an expression inside a program."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

import numpy as np

from golfbench.formula.bank import Bank, Term
from golfbench.formula.dialects import Dialect
from golfbench.formula.goals import Exact, Goal
from golfbench.formula.search import FormulaSearch, OutOfReach
from golfbench.formula.tables import lookups

BYTES_A_SECOND = 150 << 20  # of a bank that is filled in a part of that time
BEYOND = 2  # lengths past the first match: a longer one may need fewer brackets, or shorter terms


def matches(
    dialect: Dialect, terms: Sequence[Term], goal: Goal, longest: int, seconds: float
) -> Iterator[str]:
    """The seconds are CPU time: an expression gets one search, which a busy machine must not cut short."""
    deadline, is_thorough = time.thread_time() + seconds, seconds > 0.1
    if not is_thorough:
        dialect = dialect.without_fragments()
    memory = max(1 << 20, int(seconds * BYTES_A_SECOND))
    bank = Bank(dialect, terms, 100 if is_thorough else 10, memory)
    search = FormulaSearch(bank, goal, memory)
    with np.errstate(all="ignore"), suppress(OutOfReach):
        for length in count(1):
            if length > longest:
                return
            if bank.longest == length - 1 and bank.can_grow():
                for _ in bank.grow():
                    pass
                if isinstance(goal, Exact) and is_thorough and longest > length + 8:
                    yield from lookups(bank, goal.wanted, length)
            for task in search.tasks(length):
                if time.thread_time() > deadline:
                    return
                if found := task():
                    longest = min(longest, length + BEYOND)
                    yield from found
