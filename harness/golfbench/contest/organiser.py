"""What an organiser does to a contest, whether or not its server runs."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from golfbench.contest.board import leaderboard_of
from golfbench.contest.records import Records, Submission
from golfbench.contest.referee import Referee, is_checked
from golfbench.contest.rules import Contest, Phase
from golfbench.errors import GolfError
from golfbench.judge.outcome import Verdict
from golfbench.score.records import heading_of
from golfbench.score.result import Result
from golfbench.system.workers import Workers
from golfbench.workspace.advice import golf_command


class Rejudged(NamedTuple):
    submission: Submission  # with its earlier result
    result: Result

    @property
    def has_changed(self) -> bool:
        before, after = self.submission.result, self.result
        return before is None or (before.verdict, before.score) != (after.verdict, after.score)


@contextmanager
def sole_server(records: Records) -> Iterator[None]:
    """A second server would know nothing of the first one's queue and limits."""
    from filelock import FileLock, Timeout

    lock = FileLock(records.path.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise GolfError("another `golf serve` is holding this contest; stop that one first") from None
    try:
        yield
    finally:
        lock.release()


def rejudge(referee: Referee, records: Records, numbers: Sequence[int]) -> Iterator[Rejudged]:
    """Each keeps its time. One that cannot be judged now also keeps its verdict."""

    def judge(number: int) -> Rejudged | None:
        submission = records.submission(number)
        if submission is None:
            return None
        ruling = referee.rule(submission)
        if ruling.result.verdict != Verdict.SKIPPED:
            records.settle(number, *ruling)
        return Rejudged(submission, ruling.result)

    with closing(Workers()) as workers:
        yield from filter(None, workers.map(judge, numbers, workers.count))


def advice_for(contest: Contest, records: Records) -> Iterator[str]:
    """What the organiser should know as the server starts."""
    if contest.rules.phase == Phase.OVER:
        yield "The contest has ended, so it takes no submissions, and its players see each other's sources."
    challenges = [*map(contest.workspace.challenge, contest.rules.challenges)]
    leaderboard = leaderboard_of(records, contest.rules, [*map(heading_of, challenges)])
    for challenge, board in zip(challenges, leaderboard.boards, strict=True):
        if any(row.record.challenge_hash != challenge.digest for row in board.rows):
            command = golf_command(contest.root, "contest", "rejudge", contest.file)
            yield f"{challenge.name} has changed since some of its entries were judged; run `{command}`"
        for name, bonus in challenge.settings.bonus.items():
            if bonus.add and not bonus.when:
                yield f"{challenge.name}: the penalty '{name}' has no `when`, so players can leave it out."
            elif not bonus.when and not is_checked(bonus):
                yield f"{challenge.name}: nothing checks the bonus '{name}', so players cannot claim it."
