"""Who leads a contest. No two players share a rank: of equal scores, the earlier submission is ahead."""

import math
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from golfbench.contest.records import Pass, Records
from golfbench.contest.rules import Rules
from golfbench.score.ranking import Board, Row, Totals
from golfbench.score.records import Heading
from golfbench.score.scoring import behind, rank_key
from golfbench.score.standings import Standing, standings_of


class Leaderboard(NamedTuple):
    boards: list[Board]  # for each challenge; a record's `entry` and `author` are its player's name
    standings: list[Standing]  # of the players who have a pass
    submissions: dict[tuple[str, str], int]  # by challenge and player: the one that is ranked
    joined: int

    def board_of(self, challenge: str) -> Board:
        return next(board for board in self.boards if board.heading.name == challenge)


def best_passes(
    records: Records, rules: Rules, headings: Sequence[Heading], group: Callable[[Pass], Hashable]
) -> list[Pass]:
    """The best of each group, in order of rank. Only what was sent while the contest ran counts."""
    start, end = -math.inf, math.inf
    if rules.starts:
        start = rules.starts.timestamp()
    if rules.ends:
        end = rules.ends.timestamp()
    directions = {heading.name: heading.best for heading in headings}
    passes = [found for found in records.passes(start, end) if found.challenge in directions]
    passes.sort(key=lambda found: (rank_key(found.score, directions[found.challenge]), found.submission))
    best: dict[Hashable, Pass] = {}
    for found in passes:
        best.setdefault(group(found), found)
    return [*best.values()]


def leaderboard_of(records: Records, rules: Rules, headings: Sequence[Heading]) -> Leaderboard:
    best = best_passes(records, rules, headings, lambda found: (found.challenge, found.player))
    stored = records.records_of([found.submission for found in best])
    boards = {heading.name: Board(heading, [], []) for heading in headings}
    submissions = {}
    for found in best:
        record = stored.get(found.submission)
        if record is None:  # it was judged again just now
            continue
        board = boards[found.challenge]
        gap = behind(record.score, (board.best or record).score, board.heading.best)
        board.rows.append(Row(record, len(board.rows) + 1, gap))
        submissions[found.challenge, record.author] = found.submission
    joined = sum(not player.is_removed for player in records.players())
    return Leaderboard([*boards.values()], _standings([*boards.values()], submissions), submissions, joined)


def _standings(boards: list[Board], submissions: dict[tuple[str, str], int]) -> list[Standing]:
    """Of players who are level, the one whose last counted submission came first is ahead."""
    last: dict[str, int] = {}
    for (_, name), number in submissions.items():
        last[name] = max(number, last.get(name, number))
    winners = [board.best.author for board in boards if board.best]
    in_order = sorted(standings_of(boards), key=lambda standing: (standing.rank, last[standing.author]))
    return [
        standing._replace(rank=rank, wins=winners.count(standing.author))
        for rank, standing in enumerate(in_order, 1)
    ]


def total_of(totals: Totals) -> Decimal | int:
    """The figure that players are ranked by, apart from how many challenges they solved."""
    if totals.points is not None:
        return totals.points
    if totals.places is not None:
        return totals.places
    return totals.score


def as_data(leaderboard: Leaderboard) -> dict[str, Any]:
    """The part of `GET /api/board` that docs/serving.md lists as `players` and `challenges`."""
    players = [
        {"name": own.author, "score": total_of(own.totals), "rank": own.rank, "solved": own.totals.solved}
        for own in leaderboard.standings
    ]
    challenges = []
    for board in leaderboard.boards:
        entries = [
            {"name": row.record.author, "score": row.record.score, "language": row.record.language}
            for row in board.rows
        ]
        challenges.append({"challenge": board.heading.name, "entries": entries})
    return {"players": players, "challenges": challenges}
