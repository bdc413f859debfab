"""The figures for the page's table of challenges. The script only picks and orders them."""

from decimal import Decimal
from typing import Any
from urllib.parse import quote

from golfbench.score.ranking import Board
from golfbench.score.records import Record
from golfbench.score.standings import ChallengeRow, Standing, gap_of, lines_of
from golfbench.text import one_line


def anchor(*names: str) -> str:
    """Of a challenge or an entry. It holds only names, so it outlasts any change of rank."""
    return "/".join(quote(name, safe="") for name in names)


def figure(number: Decimal | int) -> str:
    return f"{Decimal(number):,f}"


def figures_of(boards: list[Board], standings: list[Standing]) -> dict[str, Any]:
    return {
        "authors": [one_line(standing.author) for standing in standings],
        "challenges": [*map(_challenge, lines_of(boards))],
    }


def _challenge(line: ChallengeRow) -> dict[str, Any]:
    """Authors and languages are listed as pairs, since their names could be any property of an object."""
    board, heading = line.board, line.board.heading

    def score(record: Record) -> dict[str, Any]:
        is_best = board.best is not None and record.score == board.best.score
        return _number(record.score) | {"id": anchor(heading.name, record.entry), "isBest": is_best}

    def gap(author: str) -> dict[str, Any] | None:
        amount = gap_of(line.best, author, heading.best)
        return None if amount is None else _number(amount)

    failed = {row.record.author: row.record for row in reversed(board.rows) if not row.record.ranks}
    return {
        "name": one_line(heading.name),
        "title": one_line(heading.title),
        "id": anchor(heading.name),
        "entries": [*map(_entry, [*(row.record for row in board.rows), *board.near_misses])],
        "best": board.best and score(board.best),
        "gap": None if line.gap is None else _number(line.gap),
        "byAuthor": [[one_line(name), score(best) | {"gap": gap(name)}] for name, best in line.best.items()],
        "failedByAuthor": [[one_line(name), _entry(record)] for name, record in failed.items()],
        "byLanguage": [[best.language, score(best)] for best in board.best_by_language],
    }


def _entry(record: Record) -> dict[str, Any]:
    return {
        "id": anchor(record.challenge, record.entry),
        "name": one_line(record.entry),
        "language": record.language,
        "languageName": one_line(record.language_name),
        "passed": record.passed,
        "isNearMiss": record.near_miss,
    }


def _number(number: Decimal) -> dict[str, Any]:
    """`text` is exact, and `value` is only for sorting."""
    return {"text": figure(number), "value": float(number)}
