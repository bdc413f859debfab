"""Run cases until the first one fails, on as many cores as are free."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from golfbench.authoring import Case
from golfbench.execute.run import Job, Runner
from golfbench.judge.contestant import Contestant
from golfbench.judge.grade import Miss
from golfbench.judge.workers import Workers


class Batch:
    """Of several failures the earliest counts, so the result does not depend on who ran what."""

    def __init__(
        self,
        contestant: Contestant,
        cases: Sequence[Case],
        workers: Workers,
        *,
        cold: bool,
        first_seed: int = 0,
    ) -> None:
        self.contestant, self.cases, self.workers = contestant, cases, workers
        self.cold, self.first_seed = cold, first_seed
        self.passed = len(cases)  # how many come before the first failure
        self.miss: Miss | None = None
        self._indexes = itertools.count()
        self._lock = threading.Lock()
        self._errors: list[BaseException] = []

    def run(self) -> "Batch":
        runner = self.contestant.runner(cold=self.cold)
        helpers: list[threading.Thread] = []
        patient_until = 0.0

        def ask_for_help(index: int) -> None:
            nonlocal patient_until
            if index < 2:  # the first case also pays for starting up, as a helper's would
                patient_until = time.monotonic() + runner.patience
            while index + len(helpers) + 1 < self.passed and time.monotonic() >= patient_until:
                if not (helper := self.workers.recruit(self._help, self._errors)):
                    return
                helpers.append(helper)

        try:
            self._work(runner, ask_for_help if self.workers.count > 1 else None)
        finally:
            for helper in helpers:
                helper.join()
        if self._errors:
            raise self._errors[0]
        return self

    def _help(self) -> None:
        with closing(self.contestant.new_runner(cold=self.cold)) as runner:
            self._work(runner, None)

    def _work(self, runner: Runner, on_take: Callable[[int], None] | None) -> None:
        taken: deque[tuple[int, Job]] = deque()

        def jobs() -> Iterator[Job]:
            while (index := next(self._indexes)) < self.passed:
                if on_take:
                    on_take(index)
                job = self.contestant.job(self.cases[index], self.first_seed + index if self.cold else 0)
                taken.append((index, job))
                yield job

        try:
            with closing(runner.run(jobs())) as runs:
                for run in runs:
                    index, job = taken.popleft()
                    if index >= self.passed:
                        return
                    if miss := self.contestant.grade(self.cases[index], job, run):
                        with self._lock:
                            if index < self.passed:
                                self.passed, self.miss = index, miss
                        return
        except BaseException:
            self.passed = 0
            raise
