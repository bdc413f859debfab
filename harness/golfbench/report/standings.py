"""The standings and the table of challenges, for a terminal or as Markdown."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from golfbench.report.tables import literal, table
from golfbench.score.ranking import Board, totals_of
from golfbench.score.records import Record
from golfbench.score.standings import ChallengeRow, lead_of, standings_of
from golfbench.text import one_line

MOST_COLUMNS = 6  # authors
NOBODY = "(no author)"


def _escaped(text: str, style: str) -> str:
    if style == "pipe":
        return literal(text)
    return one_line(text)


def headline(boards: list[Board], style: str = "simple", *, names_second: bool = True) -> str:
    if len(standings := standings_of(boards)) < 2:
        return ""
    names = [_escaped(standing.author, style) for standing in standings]
    level = [name for name, standing in zip(names, standings, strict=True) if standing.rank == 1]
    if len(level) > MOST_COLUMNS:
        return f"{len(level):,} authors are level."
    if len(level) > 1:
        return f"{', '.join(level[:-1])} and {level[-1]} are level."
    lead, measure = lead_of(standings)
    margin = f"{lead:,} {_unit_of(measure, boards)}"
    if lead != 1:
        margin += "s"
    if names_second:
        return f"{names[0]} leads {names[1]} by {margin}."
    return f"{names[0]} leads by {margin}."


def _unit_of(measure: str, boards: list[Board]) -> str:
    units = {board.heading.unit for board in boards}
    if measure == "solved":
        return "solved challenge"
    if measure == "places":
        return "place"
    if measure == "points" or len(units) > 1 or boards[0].heading.has_own_scale:
        return "point"
    return units.pop().removesuffix("s")


def standings_table(boards: list[Board], style: str = "simple") -> str:
    whole, standings = totals_of(boards), standings_of(boards)
    rows: list[list[object]] = [
        [
            own.rank,
            _escaped(own.author, style),
            f"{own.totals.solved} of {len(boards)}",
            own.wins,
            own.totals.score,
            own.totals.points,
            own.totals.places,
        ]
        for own in standings
    ]
    if len(rows) != 1 or standings[0].totals != whole:
        solved = f"{whole.solved} of {len(boards)}"
        rows.append(["", "Best entries of all", solved, "", whole.score, whole.points, None])
    headers = ("Rank", "Author", "Solved", "Wins", "Score", "Points", "Places")
    columns = dict(zip(headers, zip(*rows, strict=True), strict=True))
    unused = {"Points": whole.points is None, "Wins": len(standings) < 2, "Rank": len(standings) < 2}
    unused |= {"Places": whole.places is None, "Score": whole.places is not None}
    used = {header: cells for header, cells in columns.items() if not unused.get(header)}
    return table([*used], [*zip(*used.values(), strict=True)], style)


def column_authors(boards: list[Board], author: str | None = None) -> list[str]:
    names = [standing.author for standing in standings_of(boards)]
    if author:
        names.insert(0, author)
    if any(row.rank and not row.record.author for board in boards for row in board.rows):
        names.append("")  # the entries that have no author
    return [*dict.fromkeys(names)][:MOST_COLUMNS]


def challenges_table(
    boards: list[Board], lines: Sequence[ChallengeRow], author: str | None = None, style: str = "simple"
) -> str:
    authors = column_authors(boards, author)

    def linked(text: object, path: str) -> str:
        if style == "pipe":
            return f"[{text}]({quote(path)})"
        return str(text)

    def size(record: Record | None) -> str:
        if record is None:
            return "-"
        return linked(record.score, record.place)

    def gap(line: ChallengeRow) -> str:
        if line.gap is None:
            return ""
        if author and line.gap:  # one author may be behind or ahead
            return f"{line.gap:+}"
        return str(line.gap)

    def leader(line: ChallengeRow) -> str:
        if not line.has_leader:
            return ""
        return _escaped(line.leader or NOBODY, style)

    headers = ["Task", *(_escaped(own or NOBODY, style) for own in authors)]
    if authors == [""]:
        headers = ["Task", "Best"]
    if len(authors) > 1:
        headers += ["Gap", "Leader"]
    rows = []
    for line in lines:
        name = line.board.heading.name
        row = [linked(_escaped(name, style), f"reference/{name}/")]
        row += [size(line.best.get(own)) for own in authors]
        if len(authors) > 1:
            row += [gap(line), leader(line)]
        rows.append(row)
    return table(headers, rows, style, numeric=range(1, len(authors) + 2))


def standings_json(boards: list[Board], lines: Sequence[ChallengeRow]) -> dict[str, Any]:
    authors = [
        {
            "rank": own.rank,
            "author": own.author,
            "solved": own.totals.solved,
            "wins": own.wins,
            "score": own.totals.score,
            "points": own.totals.points,
            "places": own.totals.places,
        }
        for own in standings_of(boards)
    ]
    challenges = [
        {
            "challenge": line.board.heading.name,
            "scores": {name: record.score for name, record in line.best.items()},
            "gap": line.gap,
        }
        for line in lines
    ]
    return {"format": 1, "authors": authors, "challenges": challenges}
