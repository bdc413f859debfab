"""Walk from a source to shorter ones that pass the cases of a `CaseOrder`.

The work waits in a heap of lazy groups of edits, the likeliest first. A shorter source that passes becomes
the best, and the heap starts afresh. One that passes but saves nothing is a *step sideways*: its own edits
join the heap further back.
"""

import heapq
import math
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from typing import NamedTuple

from golfbench.judge.prefilter import Screening
from golfbench.shorten.edit import Edit, changed_span, combined, place_of
from golfbench.shorten.editor import Editor
from golfbench.shorten.search.case_order import CaseOrder
from golfbench.system.workers import Workers
from golfbench.text import encoded

# Batches grow while nothing is found: each costs some forks, but a gain waits for those under way.
SHORTEST_BATCH, LONGEST_BATCH, LARGEST_BATCH = 0.03, 0.12, 800  # seconds; candidates
BATCH_GROWTH = 1.1
GATHERING_SECONDS = 0.15  # after a first gain, how long others are looked for
MOST_COMBINED = 24
MOST_DRIFT = 8  # how far sideways steps may lead above the best
MOST_HELD = 20_000_000  # characters, in all of the drafts and edits that wait
MOST_REMEMBERED = 1_000_000
RECORDING_SECONDS = 0.3
# The order of work: a stage's number, plus these for each step sideways and each byte above the best.
PER_STEP, PER_BYTE, REPAIRS = 1.6, 0.25, 2.0
PER_LATER_STAGE = 1.2  # after a step sideways


class Draft(NamedTuple):
    text: str
    length: float
    doubts: tuple[tuple[str, Edit], ...] = ()  # the edits that may only fit the cases, after their sources
    steps: int = 0  # sideways, since it was the best

    def after(self, text: str, length: float, edits: Iterable[Edit]) -> "Draft":
        doubts = [(self.text, edit) for edit in edits if edit.constant or edit.fitted]
        return Draft(text, length, (*self.doubts, *doubts), self.steps + 1)


class SearchStep(NamedTuple):
    rank: float
    number: int
    base: Draft
    edits: Iterator[Edit]
    is_aside: bool = False  # its edits were put off, and are tried whatever their length and place


class Candidate(NamedTuple):
    base: Draft
    edit: Edit
    length: float
    place: int


class Search:
    def __init__(
        self,
        start: Draft,
        case_order: CaseOrder,
        workers: Workers,
        editor: Editor,
        length: Callable[[str], float],
    ) -> None:
        self.case_order, self.workers, self.editor, self.length = case_order, workers, editor, length
        self._numbers = count()
        self._trail: list[Draft] = []
        self._failed: set[int] = set()  # the places of edits, which will probably fail again
        self._adopt(start._replace(length=length(start.text)))

    @property
    def is_exhausted(self) -> bool:
        return not self._tasks

    def _adopt(self, draft: Draft) -> None:
        self.best = draft._replace(steps=0)
        self._trail.append(self.best)
        self._tasks: list[SearchStep] = []
        self._seen, self._held = {hash(draft.text)}, 0
        self._batch_seconds = SHORTEST_BATCH
        for number, edits in enumerate(self.editor.stages(draft.text, self._record)):
            self._push(number, self.best, iter(edits))

    def _expand(self, passed: Candidate) -> None:
        """Go on from a step sideways."""
        base, edit, length, _ = passed
        draft = base.after(edit.text, length, [edit])
        start, tail = changed_span(base.text, edit.text)
        rank = PER_STEP * draft.steps + PER_BYTE * (length - self.best.length)
        stages = self.editor.follow_ups(draft.text, self._record, start, len(draft.text) - tail)
        for number, edits in enumerate(stages):
            self._push(rank + number * PER_LATER_STAGE, draft, iter(edits))

    def _push(self, rank: float, base: Draft, edits: Iterator[Edit], *, is_aside: bool = False) -> None:
        if self._held < MOST_HELD:
            self._held += len(base.text) + 500
            heapq.heappush(self._tasks, SearchStep(rank, next(self._numbers), base, edits, is_aside))

    def _record(self, source: str) -> bytes:
        return self.workers.call(lambda: self.case_order.printed(encoded(source), RECORDING_SECONDS))

    def offer(self, texts: Iterable[str]) -> None:
        """Go on from the first of these that is shorter and passes."""
        self._adopt_first([self.best.after(text, self.length(text), []) for text in texts])

    def retreat(self) -> None:
        """The best was refuted: go back to the shortest draft that passes the cases as they now are."""
        start, *later = self._trail
        refuted = later.pop() if later else start
        self._trail = []
        self._adopt(start)
        if self._adopt_first(later[::-1]):
            self._trail[1:1] = [draft for draft in later if draft.length > self.best.length]
        self._seen.add(hash(refuted.text))

    def _adopt_first(self, drafts: list[Draft]) -> bool:
        for draft in drafts:
            if draft.length < self.best.length and self.passes(encoded(draft.text)):
                self._adopt(draft)
                return True
        return False

    def passes(self, source: bytes) -> bool:
        (failure,) = self.workers.call(lambda: self.case_order.tried([source], [True]))
        return failure is None

    def step(self, deadline: float, tick: Callable[[], None], most: float = math.inf) -> None:
        """Work until the best is shorter, nothing is left, the time is up, or `most` have been tried."""
        gains: list[Candidate] = []

        def batches() -> Iterator[list[Candidate]]:
            left = most
            while self._tasks and left > 0 and time.monotonic() < deadline and len(gains) < MOST_COMBINED:
                seconds = self._batch_seconds = min(LONGEST_BATCH, BATCH_GROWTH * self._batch_seconds)
                size = min(
                    math.ceil(min(LARGEST_BATCH, left)),
                    int(seconds / self.case_order.pace) + 1,
                    MOST_HELD // 20 // len(self.best.text) + 1,
                )
                if batch := [*islice(self._candidates(min(deadline, time.monotonic() + seconds)), size)]:
                    left -= len(batch)
                    yield batch

        def tried(batch: list[Candidate]) -> Iterable[tuple[Candidate, Screening | None]]:
            in_full = [candidate.length < self.best.length for candidate in batch]
            sources = [encoded(candidate.edit.text) for candidate in batch]
            return zip(batch, self.case_order.tried(sources, in_full), strict=True)

        for results in self.workers.map(tried, batches(), self.workers.count):
            for candidate, failure in results:
                if failure:
                    self._learn(candidate, failure)
                elif candidate.length < self.best.length:
                    gains.append(candidate)
                    deadline = min(
                        deadline, time.monotonic() + max(GATHERING_SECONDS, 8 * self.case_order.pace)
                    )
                else:
                    self._expand(candidate)
            tick()
        if gains:
            self._take(gains)

    def _candidates(self, until: float) -> Iterator[Candidate]:
        while self._tasks and time.monotonic() < until:
            task = self._tasks[0]
            if (edit := next(task.edits, None)) is None:
                heapq.heappop(self._tasks)
                continue
            if hash(edit.text) in self._seen:
                continue
            base, length = task.base, self.length(edit.text)
            if length > self.best.length + MOST_DRIFT:
                continue
            place = place_of(base.text, edit.text)
            if task.is_aside or (length < base.length and place not in self._failed):
                self._remember(self._seen, hash(edit.text))
                yield Candidate(base, edit, length, place)
            elif place not in self._failed:
                rank = PER_STEP * (base.steps + 1) + PER_BYTE * (length - self.best.length)
                self._push(rank, base, iter([edit]), is_aside=True)
            elif base is self.best and length < base.length:
                self._push(task.rank + 1.5, base, iter([edit]), is_aside=True)  # it may work by now

    def _learn(self, candidate: Candidate, failure: Screening) -> None:
        base, edit, length, place = candidate
        self._remember(self._failed, place)
        if base is not self.best or length >= base.length or edit.fitted:
            return
        start, tail = changed_span(base.text, edit.text)
        old, new = base.text[start : len(base.text) - tail], edit.text[start : len(edit.text) - tail]
        if len(old) > 1 and old in edit.text:  # two parts that undo each other can only go together
            everywhere = edit._replace(text=base.text.replace(old, new), fitted=True)
            self._push(REPAIRS, base, iter([everywhere]))
        if failure.is_near_miss:
            # The further it got, the less there is to mend.
            repairs = self.editor.repairs(edit.text, start, len(edit.text) - tail)
            near_miss = base.after(edit.text, base.length, [edit])
            rank = REPAIRS + 1 / (1 + failure.passed) + min(2, (base.length - length) / 8)
            self._push(rank, near_miss, iter(repairs), is_aside=True)

    @staticmethod
    def _remember(known: set[int], key: int) -> None:
        if len(known) > MOST_REMEMBERED:
            known.clear()
        known.add(key)

    def _take(self, gains: list[Candidate]) -> None:
        """As many of the gains as work together, or else the largest."""
        gains = sorted(gains, key=lambda gain: gain.length)
        first = gains[0]
        group = [gain for gain in gains if gain.base.text == first.base.text]
        self._adopt(first.base.after(first.edit.text, first.length, [first.edit]))
        groups = [[gain.edit for gain in group[: len(group) // part]] for part in (1, 2, 4)]
        texts = [(combined(first.base.text, edits), edits) for edits in groups if len(edits) > 1]
        self._adopt_first([first.base.after(text, self.length(text), edits) for text, edits in texts])
