"""Find the kept expressions that fill holes, without trying each in each.

The expressions are sorted by their value on the first row. Narrow bounds on that row then give a short run
of them at once. A hole with wide bounds is tried on each different value there, and each value that passes
gives a run. Only the runs go on to the other rows.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from golfbench.formula.bank import BLOCK, Bank, blocks
from golfbench.formula.holes import Holes, Opening, Outlines
from golfbench.formula.operators import Ids, Mask, Values

MOST_A_TASK = 20  # formulas that one task gives
_DENSE = 0.15  # above this share of survivors, it is quicker to compute a row for all than to pick them out
_LONG_RUN = 24  # past this, it is quicker to check a hole's bounds on every row than to try its run
# A bucket is the top of a float32: its sign, its exponent, and as many bits as tell small numbers apart.
_BUCKET_BITS = 8
_FIRST_BUCKET, _BUCKETS = 126 << _BUCKET_BITS, 55 << _BUCKET_BITS


def _buckets(values: Values) -> Ids:
    """A larger value never has a smaller bucket."""
    bits = values.astype(np.float32).view(np.int32)
    signs = bits >> 31
    bits &= 0x7FFFFFFF
    bits >>= 23 - _BUCKET_BITS
    bits -= _FIRST_BUCKET
    bits.clip(0, _BUCKETS, out=bits)
    bits ^= signs
    bits -= signs
    return np.add(bits, _BUCKETS, dtype=np.intp)


class Fillers:
    """Kept expressions, in the order of their values on the first row."""

    def __init__(self, bank: Bank, ids: Ids) -> None:
        self.ids = ids[np.argsort(bank.values[0].take(ids))]
        first = bank.values[0].take(self.ids)
        self.edges = np.flatnonzero(np.concatenate([[True], first[1:] != first[:-1], [True]]))
        self.distinct = first[self.edges[:-1]]
        counts = np.bincount(_buckets(first) + 1, minlength=2 * _BUCKETS + 2)
        self._starts = np.cumsum(counts)

    def __len__(self) -> int:
        return len(self.ids)

    def runs(self, low: Values, high: Values) -> tuple[Ids, Ids]:
        """The start and the length of a run that has every value within the bounds."""
        starts = self._starts.take(_buckets(low))
        return starts, self._starts[1:].take(_buckets(high)) - starts


class Matching:
    """One task. It collects whole formulas in `found`."""

    def __init__(self, outlines: Outlines, fillers: Fillers) -> None:
        self.outlines, self.fillers, self.values = outlines, fillers, outlines.bank.values
        self.found: list[str] = []

    def fill(self, holes: Holes) -> list[str]:
        with np.errstate(all="ignore"):
            self._fill(holes, *self.fillers.runs(holes.low[0], holes.high[0]))
        return self.found

    def open_and_fill(self, opening: Opening) -> list[str]:
        """The new holes are too many to keep, and most of them get no further than the first row."""
        outlines = self.outlines
        with np.errstate(all="ignore"):
            low, high = outlines.bounds(opening, slice(1), opening.places[:, None], opening.others[None, :])
            low, high = low.ravel(), high.ravel()
            pairs = np.flatnonzero(low <= high)
            if not len(pairs):
                return []
            if len(pairs) < len(low):
                low, high = low.take(pairs), high.take(pairs)
            starts, lengths = self.fillers.runs(low, high)
            alive = np.flatnonzero(lengths > 0)
            pairs, starts, lengths = pairs.take(alive), starts.take(alive), lengths.take(alive)
            down = pairs // len(opening.others)
            places = opening.places.take(down)
            others = opening.others.take(pairs - down * len(opening.others))
            if not opening.operator.meaning.is_reversible and lengths.sum() > _LONG_RUN * len(lengths):
                alive = outlines.possible(opening, places, others)
                places, others, starts, lengths = places[alive], others[alive], starts[alive], lengths[alive]
            if len(places):
                no_bounds = np.empty((0, len(places)))
                self._fill(outlines.opened(opening, places, others, (no_bounds, no_bounds)), starts, lengths)
        return self.found

    def _fill(self, holes: Holes, starts: Ids, lengths: Ids) -> None:
        is_wide = lengths > min(len(self.fillers.distinct) // 4, _DENSE * len(self.fillers))
        if is_wide.any():
            self._fill_wide(holes.at(np.flatnonzero(is_wide)))
            lengths = np.where(is_wide, 0, lengths)
        self._try_runs(holes, np.arange(len(holes)), starts, lengths)

    def _fill_wide(self, holes: Holes) -> None:
        distinct, edges = self.fillers.distinct, self.fillers.edges
        step = max(1, BLOCK // len(distinct))
        for first in range(0, len(holes), step):
            places = np.arange(first, min(first + step, len(holes)))
            passing = np.flatnonzero(self._passes(holes, 0, places[:, None], distinct[None, :], []))
            down = passing // len(distinct)
            across = passing - down * len(distinct)
            starts = edges.take(across)
            lengths = edges[1:].take(across) - starts
            if lengths.sum() > _DENSE * len(places) * len(self.fillers):
                self._try_all(holes, places)
            else:
                self._try_runs(holes, down + first, starts, lengths)

    def _try_runs(self, holes: Holes, places: Ids, starts: Ids, lengths: Ids) -> None:
        # The first row is as good as settled, unless the goal needs its values for the later ones.
        first_row = int(self.outlines.is_exact)
        for owners, members in _members(starts, lengths):
            self._sift(holes, first_row, places.take(owners), self.fillers.ids.take(members), [])

    def _try_all(self, holes: Holes, places: Ids) -> None:
        """For holes that a single row tells little about."""
        for down, across in blocks(len(places), len(self.fillers), BLOCK):
            some, ids = places[down], self.fillers.ids[across]
            notes: list[Values] = []
            alive = np.ones((len(some), len(ids)), bool)
            row = 0
            while row < len(self.values) and np.count_nonzero(alive) > _DENSE * alive.size:
                alive &= self._passes(holes, row, some[:, None], self.values[row].take(ids)[None, :], notes)
                row += 1
            pairs = np.flatnonzero(alive)
            owners = pairs // len(ids)
            notes = [np.broadcast_to(note, alive.shape).ravel().take(pairs) for note in notes]
            self._sift(holes, row, some.take(owners), ids.take(pairs - owners * len(ids)), notes)

    def _sift(self, holes: Holes, first_row: int, places: Ids, ids: Ids, notes: list[Values]) -> None:
        """Try each expression in its hole, row by row."""
        for row in range(first_row, len(self.values)):
            if not len(ids):
                return
            alive = np.flatnonzero(self._passes(holes, row, places, self.values[row].take(ids), notes))
            places, ids = places.take(alive), ids.take(alive)
            notes[:] = [note.take(alive) for note in notes]
        if len(ids) and len(self.found) < MOST_A_TASK:
            self._confirm(holes.at(places), ids)

    def _passes(self, holes: Holes, row: int, places: Ids, values: Values, notes: list[Values]) -> Mask:
        """Whether the values may do on this row. Failures and overflows are left for `_confirm` to see."""
        for step in holes.steps:
            other = self.values[row].take(step.others.take(places))
            values = step.operator.meaning.apply(*step.operands(values, other))
        outlines = self.outlines
        if not outlines.is_exact:
            shape = np.broadcast(places, values).shape
            return outlines.goal.narrow(row, np.broadcast_to(values, shape), notes)
        targets = holes.targets.take(places)
        values = values.astype(np.float64, copy=False)
        is_out = values < outlines.target_low[row].take(targets)
        is_out |= values > outlines.target_high[row].take(targets)
        return np.asarray(~is_out)

    def _confirm(self, holes: Holes, ids: Ids) -> None:
        outlines = self.outlines
        for place in np.flatnonzero(outlines.accept(holes, self.values.take(ids, 1)))[:MOST_A_TASK]:
            self.found.append(outlines.text(holes, place, outlines.bank.text(ids[place])))


def _members(starts: Ids, lengths: Ids) -> Iterator[tuple[Ids, Ids]]:
    """Every place in the runs, with the number of its run, about a block at a time."""
    ends = np.cumsum(lengths)
    if not len(ends) or not ends[-1]:
        return
    cuts = np.searchsorted(ends, np.arange(0, ends[-1], BLOCK), "right").tolist()
    offsets = starts - (ends - lengths)
    for first, last in pairwise([*cuts, len(ends)]):
        if first < last:
            owners = np.repeat(np.arange(first, last), lengths[first:last])
            yield owners, offsets.take(owners) + np.arange(ends[first] - lengths[first], ends[last - 1])
