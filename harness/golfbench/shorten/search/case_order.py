"""The cases that every candidate runs on, with those that rejected the most earlier candidates in front."""

from collections.abc import Sequence
from itertools import pairwise

from golfbench.authoring import Case
from golfbench.cases.values import size_of
from golfbench.judge.prefilter import Prefilter, Screening
from golfbench.judge.trials import SLOWDOWN

TIMED = 12  # cases that are run one by one at the start
GLANCE = 20  # cases, for a step sideways
SLACK = 0.008  # seconds, for the machine's own noise
FINE_SLACK = 0.0012  # where CPU time is counted. Endless loops are common, and each uses up its limit.
CHEAPER = 2.5  # a case that many times as quick as the first case goes before it
GROWTH = 4  # from each round of cases to the next
MOST_RECORDED = 48  # cases
RECORDING_SLOWDOWN = 30  # of an entry that is all tight loops


def middling_first(cases: Sequence[Case]) -> list[Case]:
    """The smallest inputs catch little and the largest are slow, so the order spreads out from between."""
    by_size = sorted(cases, key=lambda case: size_of(case.input))
    # Steps of the golden ratio spread evenly, however few of them are taken.
    places = sorted(range(len(by_size)), key=lambda step: (step * 0.618034) % 1)
    order = [0] * len(places)
    for place, step in enumerate(places):
        order[step] = (place + len(places) // 3) % len(places)
    return [by_size[place] for place in order]


class CaseOrder:
    """Call it on a worker."""

    def __init__(self, prefilter: Prefilter, cases: Sequence[Case], budget: float) -> None:
        """`budget` is how long the original may need for all of the cases that are kept."""
        self.prefilter, self.count = prefilter, 0
        self._time_limit = prefilter.entry.config.time_limit
        self._seconds: dict[int, float] = {}
        # Of another source, so that it is compiled.
        self.loading = prefilter.tried([prefilter.entry.source + b"\n"], cases[:1], self._time_limit)[
            0
        ].seconds
        for case in cases[:TIMED]:
            if sum(self._seconds.values()) < budget / 2:
                self._seconds[case.key] = self._time(case)
        self.loading = max(0, self.loading - self._seconds[cases[0].key])
        self.usual = sum(self._seconds.values()) / len(self._seconds)
        self.cases = [*cases[: max(len(self._seconds), int(budget / self.usual))]]
        self._rejections: dict[int, float] = {}
        self.pace = self.loading + self.usual  # seconds a candidate, lately

    def _time(self, case: Case) -> float:
        runs = self.prefilter.tried([self.prefilter.entry.source] * 2, [case], self._time_limit)
        return max(1e-5, min(run.seconds for run in runs))

    def add(self, case: Case) -> None:
        """A case that refuted a result."""
        self._seconds[case.key] = self._time(case)
        self._rejections[case.key] = max(self._rejections.values(), default=1)
        self.cases = [*(other for other in self.cases if other is not case), case]

    def _limit(self, cases: Sequence[Case], slack: float) -> float:
        times = [self._seconds.get(case.key, 2 * self.usual) for case in cases]
        if self.prefilter.convention.is_function:  # one run takes them all
            return slack + SLOWDOWN * sum(times)
        return slack + SLOWDOWN * max(times)

    def tried(self, sources: Sequence[bytes], in_full: Sequence[bool]) -> list[Screening | None]:
        """How far each got, or None for one that passed: all of the cases, or a glance at them."""
        self.count += len(sources)
        cases, slack = self._most_rejecting_first(), SLACK
        cheapest = min(cases[:TIMED], key=self._cost)
        if CHEAPER * self._cost(cheapest) < self._cost(cases[0]):  # most candidates fail on any case
            cases = [cheapest, *(case for case in cases if case is not cheapest)]
        if self.prefilter.counts_cpu_time and len(sources) > 1:  # a lone one may be a file that imports more
            slack = FINE_SLACK
        found: list[Screening | None] = [None] * len(sources)
        alive, seconds = [*range(len(sources))], 0.0
        for start, end in pairwise(self._rounds(len(cases))):
            alive = [at for at in alive if not found[at] and (in_full[at] or start < GLANCE)]
            if not alive:
                break
            some = cases[start:end]
            screenings = self.prefilter.tried([sources[at] for at in alive], some, self._limit(some, slack))
            for at, screening in zip(alive, screenings, strict=True):
                seconds += screening.seconds
                if screening.passed < len(some):
                    found[at] = screening._replace(passed=start + screening.passed)
                    self._credit(some[screening.passed], start + screening.passed)
        self.pace += (seconds / len(sources) - self.pace) / 4
        return found

    def _cost(self, case: Case) -> float:
        return self.loading + self._seconds.get(case.key, self.usual)

    def _rounds(self, count: int) -> list[int]:
        """Where each round starts. One that costs less than the loading is not worth a round."""
        edges = [0, 1]
        if not self.prefilter.counts_cpu_time:  # there the loading is part of each case's seconds
            edges[1] = min(count, max(1, min(GLANCE, int(self.loading / self.usual / 2))))
        while edges[-1] < count:
            edges.append(min(count, edges[-1] * GROWTH + 1))
        return edges

    def _credit(self, case: Case, missed: int) -> None:
        """A rejection counts for more where the cases before it had missed, and where it was cheap."""
        gain = (0.05 + missed**0.5) * (self.usual / self._seconds.get(case.key, self.usual)) ** 0.5
        self._rejections[case.key] = self._rejections.get(case.key, 0) + gain

    def refutation(self, source: bytes, cases: Sequence[Case]) -> Case | None:
        """The first of any cases that it fails."""
        if not cases:
            return None
        (screening,) = self.prefilter.tried([source], cases, self._time_limit)
        if screening.passed == len(cases):
            return None
        return cases[screening.passed]

    def printed(self, source: bytes, seconds: float) -> bytes:
        """What a source that is slower than the original prints, on as many cases as fit the time."""
        cases, output, spent = self._most_rejecting_first()[:MOST_RECORDED], b"", 0.0
        start, end = 0, max(1, min(GLANCE, int(seconds / self.usual / RECORDING_SLOWDOWN)))
        while some := cases[start:end]:
            more, taken = self.prefilter.printed(source, some, 3 * seconds)
            output, spent = output + more, spent + taken
            if not more or not taken:  # it overran, or has nothing to say
                break
            # The first count is a wary guess, and a formula that is fitted to few cases fits no others.
            start, end = end, int(end * seconds / spent)
        return output

    def _most_rejecting_first(self) -> list[Case]:
        return sorted(self.cases, key=lambda case: -self._rejections.get(case.key, 0))
