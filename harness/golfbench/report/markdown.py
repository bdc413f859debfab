"""`scores.md`, rendered from the record alone."""

from urllib.parse import quote

from golfbench.report.standings import challenges_table, column_authors, headline, standings_table
from golfbench.report.tables import literal, table
from golfbench.score.ranking import Board, Totals, authors_of, boards_of, totals_of
from golfbench.score.records import UNSCORED, Record, Scores
from golfbench.score.standings import MANY, lines_of
from golfbench.text import counted

PREFACE = (
    "# Scores\n\nWritten by `golf run` from `scores.json`. Lower is better, and only passing entries rank."
)


def link(record: Record) -> str:
    return f"[{literal(record.entry)}]({quote(record.place)})"


def status(record: Record) -> str:
    word = {True: "pass", False: "fail", None: "unverified"}[record.passed]
    if record.passed and record.case_cap:
        return f"{word} ({record.case_cap} generated cases)"
    return word


def render_scores(scores: Scores) -> str:
    boards = boards_of(scores)
    if len(boards) > MANY:
        parts = _overview(boards)
    else:
        parts = [part for board in boards for part in _section(board)]
        if len(boards) > 1:
            parts.insert(0, _totals_table(boards))
    preface = PREFACE
    if any(board.heading.best == "highest" for board in boards):
        preface = preface.replace("Lower is better", "Lower is better unless a challenge says otherwise")
    return "\n\n".join(filter(None, [preface, *parts])) + "\n"


def _overview(boards: list[Board]) -> list[str]:
    """For many challenges: tables of them all, and a section only where those leave something out."""
    columns = column_authors(boards)
    order = "gap" if len(columns) > 1 else "task"
    parts = ["## Standings", headline(boards, "pipe"), standings_table(boards, "pipe")]
    parts.append(challenges_table(boards, lines_of(boards, order=order), style="pipe"))
    for board, best, _ in lines_of(boards):
        has_more_entries = len(board.rows) > sum(author in columns for author in best)
        has_second_ranking = board.heading.ranks_chars and board.rows
        if has_more_entries or has_second_ranking or board.heading.rules or board.near_misses:
            parts += _section(board)
    return parts


def _totals_table(boards: list[Board]) -> str:
    if totals_of(boards).places is not None:
        return standings_table(boards, "pipe")

    def row(name: str, totals: Totals) -> list[object]:
        cells: list[object] = [name, f"{totals.solved} of {len(boards)}", totals.score]
        if totals.points is not None:
            cells.append(totals.points)
        return cells

    rows = [row("Best of all", totals_of(boards))]
    rows += [row(literal(author), totals_of(boards, author)) for author in authors_of(boards)]
    return table(["Total", "Solved", "Score", "Points"][: len(rows[0])], rows)


def _section(board: Board) -> list[str]:
    heading = board.heading
    about = [literal(heading.title), f"[Statement]({quote(f'reference/{heading.name}')}/)"]
    if heading.source.startswith(("https://", "http://")):
        about.append(f"[Source]({quote(heading.source, safe=':/?#&=%+,')})")
    if heading.beat is not None:
        about.append(f"To beat: {heading.beat}")
    rules = "\n".join(f"- {literal(rule)}" for rule in heading.rules)
    parts = [f"## {literal(heading.name)}", " · ".join(filter(None, about)), rules]
    if not board.rows:
        parts.append("No entries yet.")
    elif heading.ranks_chars:
        parts += ["By bytes:", _ranking(board), "By characters:", _ranking(board.by_chars)]
    else:
        parts.append(_ranking(board))
    if len(leaders := board.best_by_language) > 1:
        rows = [[literal(best.language_label), link(best), best.score] for best in leaders]
        parts += ["Best in each language:", table(["Language", "Entry", "Score"], rows)]
    if misses := board.near_misses:
        rows = [[link(miss), literal(miss.language_label), miss.bytes, status(miss)] for miss in misses]
        summary = (
            f"<details><summary>{counted(len(misses), 'near miss', 'near misses')}, meant to fail</summary>"
        )
        parts += [summary, table(["Entry", "Language", "Bytes", "Result"], rows), "</details>"]
    return parts


def _ranking(board: Board) -> str:
    rows = [
        {
            "Rank": row.rank,
            "Entry": link(row.record),
            "Author": literal(row.record.author),
            "Language": literal(row.record.language_label),
            "Bytes": row.record.bytes,
            "Chars": row.record.chars,
            "Bonus": literal(", ".join(row.record.bonus)),
            "Arithmetic": literal(row.record.arithmetic),
            "Score": None if row.record.arithmetic == UNSCORED else row.record.score,
            "Gap": board.signed(row.gap),
            "Result": status(row.record),
        }
        for row in board.rows
    ]
    unused = {"Author": not any(row["Author"] for row in rows), "Chars": board.heading.unit != "chars"}
    unused["Arithmetic"] = not any(row["Arithmetic"] for row in rows)
    headers = [header for header in rows[0] if not unused.get(header)]
    return table(headers, [[row[header] for header in headers] for row in rows])
