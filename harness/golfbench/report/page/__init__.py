"""The HTML report: one page that needs nothing else.

`golf serve` builds its pages from the same `frame.html`, `parts.html`, `page.css` and `parts.js`, through
`templates`. So an entry, a failure and a leaderboard each look one way.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from golfbench.authoring import Case
from golfbench.history.past import History
from golfbench.judge.outcome import Judgement, Sample
from golfbench.report.page.chart import chart_of
from golfbench.report.page.figures import figures_of
from golfbench.report.page.templates import new_environment
from golfbench.report.standings import headline
from golfbench.score.ranking import authors_of, boards_of, totals_of
from golfbench.score.records import scores_of
from golfbench.score.scoring import arithmetic
from golfbench.score.standings import MANY, standings_of
from golfbench.shorten.languages import unpacked
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.entries import Entry


def render_page(
    title: str,
    challenges: Sequence[tuple[Challenge, Sequence[Case]]],
    results: Sequence[Judgement],
    pictures: Mapping[Path, Sample],
    history: History,
) -> str:
    """Each challenge comes with the cases to show for it."""
    by_name = {challenge.name: (challenge, examples) for challenge, examples in challenges}
    scores = scores_of([challenge for challenge, _ in challenges], results)
    boards = boards_of(scores)
    standings = standings_of(boards)
    languages = {(record.language_name, record.language) for record in scores.entries if not record.near_miss}
    charts = {
        board.heading.name: chart_of(history.milestones.get(board.heading.name, []), board.best)
        for board in boards
    }
    template = new_environment().get_template("report.html")
    return template.render(
        title=title,
        sections=[(board, *by_name[board.heading.name]) for board in boards],
        is_many=len(boards) > MANY,
        data=figures_of(boards, standings),
        lead=headline(boards, names_second=False).removesuffix("."),
        standings=standings,
        whole=totals_of(boards),
        authors=authors_of(boards),
        languages=sorted(languages),
        results={(result.entry.challenge.name, result.entry.name): result for result in results},
        failures=[result for result in results if result.surprise],
        pictures=pictures,
        charts=charts,
        history_note=history.note,
        arithmetic=arithmetic,
        inner_text=_inner_text,
    )


def _inner_text(entry: Entry) -> str | None:
    if entry.language.edits in ("python", "javascript", "ruby") and not entry.source.isascii():
        return unpacked(entry)
    return None
