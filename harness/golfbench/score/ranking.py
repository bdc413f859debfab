"""Leaderboards. Only passing entries rank, and equal scores share a rank."""

from collections import defaultdict
from decimal import Decimal

import msgspec

from golfbench.score.records import Heading, Record, Scores
from golfbench.score.scoring import behind, exact, rank_key
from golfbench.text import natural_key


class Row(msgspec.Struct, frozen=True):
    record: Record
    rank: int | None
    gap: Decimal | None  # how far it is behind the best


class Board(msgspec.Struct, frozen=True):
    heading: Heading
    rows: list[Row]  # without the near misses
    near_misses: list[Record]

    @property
    def best(self) -> Record | None:
        return self.rows[0].record if self.rows and self.rows[0].rank else None

    def signed(self, gap: Decimal | None) -> str:
        """A gap as what leads from the best score to the row's."""
        if gap is None:
            return ""
        if not gap:
            return "0"
        return f"{rank_key(gap, self.heading.best):+f}"

    @property
    def by_chars(self) -> "Board":
        records = [
            msgspec.structs.replace(row.record, score=Decimal(row.record.chars), arithmetic="")
            for row in self.rows
        ]
        return _board(msgspec.structs.replace(self.heading, unit="chars", best="lowest"), records)

    @property
    def best_by_language(self) -> list[Record]:
        best: dict[str, Record] = {}
        for row in self.rows:
            if row.rank:
                best.setdefault(row.record.language, row.record)
        return [*best.values()]


class Totals(msgspec.Struct, frozen=True):
    solved: int
    score: Decimal
    points: Decimal | None  # where challenges give points
    places: int | None = None  # where the challenges' scores cannot be added: the sum of an author's places

    @property
    def shown_score(self) -> Decimal | None:
        if self.places is None:
            return self.score
        return None


def boards_of(scores: Scores) -> list[Board]:
    records = defaultdict(list)
    for record in scores.entries:
        records[record.challenge].append(record)
    headings = sorted(scores.challenges, key=lambda heading: natural_key(heading.name))
    return [_board(heading, records[heading.name]) for heading in headings]


def _board(heading: Heading, records: list[Record]) -> Board:
    rows: list[Row] = []
    ranks: dict[Decimal, int] = {}
    for record in sorted(
        records, key=lambda record: (not record.ranks, rank_key(record.score, heading.best), record.entry)
    ):
        if record.ranks:
            rank = ranks.setdefault(record.score, len(rows) + 1)
            rows.append(Row(record, rank, behind(record.score, next(iter(ranks)), heading.best)))
        elif not record.near_miss:
            rows.append(Row(record, None, None))
    return Board(heading, rows, [record for record in records if record.near_miss])


def totals_of(boards: list[Board], author: str | None = None) -> Totals:
    """The sum of each challenge's best score, of all entries or of one author's."""
    best = []
    for board in boards:
        own = [row.record.score for row in board.rows if row.rank and author in (None, row.record.author)]
        best += [(own[0], board.heading.points)] if own else []
    points = [max(Decimal(1), most - score) for score, most in best if most is not None]
    has_points = any(board.heading.points is not None for board in boards)
    total = exact(sum((score for score, _ in best), Decimal()))
    return Totals(
        len(best), total, exact(sum(points, Decimal())) if has_points else None, _places(boards, author)
    )


def _places(boards: list[Board], author: str | None) -> int | None:
    """On each challenge, an author's place is 1 more than the number of authors with a better score."""
    if len(boards) < 2 or not any(board.heading.has_own_scale for board in boards):
        return None
    total = 0
    for board in boards:
        ranks = {row.record.author: row.rank for row in reversed(board.rows) if row.rank}
        if author is not None and author in ranks:
            total += 1 + sum(rank < ranks[author] for name, rank in ranks.items() if name)
    return total


def authors_of(boards: list[Board]) -> list[str]:
    return sorted({row.record.author for board in boards for row in board.rows} - {""})
