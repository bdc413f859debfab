"""Try many versions of one entry, on all cores."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from typing import TypeVar

from golfbench.authoring import Case
from golfbench.judge.contestant import Contestant
from golfbench.judge.judge import Judge
from golfbench.workspace.entries import Entry

T = TypeVar("T")
R = TypeVar("R")
SLOWDOWN = 4  # how many times slower than the original a version may be


class Trials:
    """Each worker stages the entry once, and swaps each version into that stage."""

    def __init__(self, judge: Judge, entry: Entry, pool: ThreadPoolExecutor, stages: ExitStack) -> None:
        self.judge, self.entry, self._pool, self._stages = judge, entry, pool, stages
        self._local = threading.local()
        self.count = 0

    def each(self, work: Callable[[T], R], items: Iterable[T]) -> Generator[tuple[T, R]]:
        """Results in order. Items are taken only a little before they are needed."""
        waiting = iter(items)
        running: deque[tuple[T, Future[R]]] = deque()
        try:
            while True:
                more = islice(waiting, 2 * self.judge.workers.count - len(running))
                running += ((item, self._pool.submit(work, item)) for item in more)
                if not running:
                    return
                item, future = running.popleft()
                yield item, future.result()
        finally:
            for _, future in running:
                future.cancel()

    def failures(self, source: bytes, cases: Sequence[Case], seconds: float, most: int = 1) -> list[int]:
        """The places of the first cases that the version fails. Call it inside `each`."""
        contestant, found = self._contestant(source, seconds), []
        self.count += 1
        if contestant.broken:
            return [0]
        with closing(contestant.misses(cases, cold=False)) as misses:
            for index, miss in enumerate(misses):
                found += [index] if miss else []
                # Each further timeout would cost the whole limit.
                if len(found) >= most or (miss and miss.run.cut == "timeout"):
                    break
        return found

    def times(self, cases: Sequence[Case]) -> list[float]:
        """How long the entry itself takes on each case."""

        def timed(part: Sequence[Case]) -> list[float]:
            contestant = self._contestant(self.entry.source, None)
            return [run.seconds for run in contestant.runner(cold=False).run(map(contestant.job, part))]

        return next(self.each(timed, [cases]))[1]

    def _contestant(self, source: bytes, seconds: float | None) -> Contestant:
        if not hasattr(self._local, "contestant"):
            self._local.contestant = self._stages.enter_context(self.judge.contestant(self.entry))
        contestant: Contestant = self._local.contestant
        allowed = self.entry.terms.time_limit + self.entry.language.startup
        contestant.stage.seconds = min(seconds or allowed, allowed)
        contestant.swap(source)
        return contestant


@contextmanager
def trials_of(judge: Judge, entry: Entry) -> Iterator[Trials]:
    with ExitStack() as stages, ThreadPoolExecutor(judge.workers.count) as pool:
        try:
            yield Trials(judge, entry, pool, stages)
        except BaseException:
            judge.workers.stop.set()
            raise
