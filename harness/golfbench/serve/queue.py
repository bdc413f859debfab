"""Take each stored submission to its verdict. The records are the queue, so a restart loses none."""

import asyncio
from collections import Counter
from contextlib import suppress
from functools import partial

from golfbench.bench import Cancel
from golfbench.contest.records import Records, Submission
from golfbench.contest.referee import Referee, unjudged
from golfbench.errors import Cancelled
from golfbench.judge.outcome import Verdict
from golfbench.serve.turns import Turns
from golfbench.serve.web import Warn, cancellable, report_fault
from golfbench.system.workers import cores

MOST_QUICK, MOST_SLOW = 16, 12  # submissions at once
LOOK_SECONDS = 2


class JudgingQueue:
    def __init__(self, records: Records, referee: Referee, warn: Warn) -> None:
        self._records, self._referee, self._warn = records, referee, warn
        self._turns = Turns(min(4 * cores(), MOST_QUICK), MOST_SLOW)
        self._tasks: dict[int, asyncio.Task[None]] = {}  # by submission
        #: How many submissions each player has waiting, by their id.
        self.waiting: Counter[int] = Counter()

    def resume(self) -> None:
        for submission, player in sorted(self._records.without_verdict() + self._records.skipped()):
            self.add(submission, player)

    async def keep_looking(self) -> None:
        """For those of a player who is admitted again, and those whose verdict met a full disk."""
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            with suppress(OSError):  # whoever asks next is told
                for submission, player in self._records.without_verdict():
                    self.add(submission, player)

    def add(self, submission: int, player: int) -> None:
        if submission not in self._tasks:
            self.waiting[player] += 1
            self._tasks[submission] = asyncio.create_task(self._see_through(submission, player))

    async def wait_for(self, submission: Submission, seconds: float) -> None:
        if submission.result is None:
            self.add(submission.id, submission.player.id)
        if task := self._tasks.get(submission.id):
            await asyncio.wait([task], timeout=seconds)

    async def _see_through(self, submission: int, player: int) -> None:
        try:
            await self._turns.take(player, lambda: cancellable(partial(self._judge, submission)))
        except OSError as error:
            report_fault(error, self._warn)
            await asyncio.sleep(LOOK_SECONDS)
        except Cancelled:  # the server is stopping
            pass
        finally:
            self.waiting[player] -= 1
            del self._tasks[submission]

    def _judge(self, number: int, cancel: Cancel) -> None:
        submission = self._records.submission(number)
        if submission is None:  # its player was removed meanwhile
            return
        try:
            ruling = self._referee.rule(submission, cancel)
        except Cancelled:
            raise
        except Exception as error:  # whatever it is, its player must not wait for ever
            report_fault(error, self._warn)
            ruling = unjudged(submission)
        self._records.settle(number, *ruling)
        if ruling.result.verdict == Verdict.SKIPPED:
            self._warn(f"Some submissions to {submission.challenge} wait for `golf contest rejudge`.")
