"""The HTML report: one page that needs nothing else. Jinja escapes all that goes into it."""

import base64
import hashlib
import io
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import jinja2

from golfbench.authoring import Case
from golfbench.cases.sides import format_value
from golfbench.errors import GolfError
from golfbench.history.past import History
from golfbench.judge.outcome import Judgement, Sample
from golfbench.pictures.embedding import is_embedded
from golfbench.report import grids
from golfbench.report.cases import pixels_of
from golfbench.report.diff import failure_diff
from golfbench.report.page import text
from golfbench.report.page.chart import chart_of
from golfbench.report.page.figures import anchor, figure, figures_of
from golfbench.report.standings import headline
from golfbench.score.ranking import authors_of, boards_of, totals_of
from golfbench.score.records import scores_of
from golfbench.score.scoring import arithmetic, exact, step_of
from golfbench.score.standings import MANY, standings_of
from golfbench.shorten.languages import unpacked
from golfbench.text import counted, decoded, encoded, one_line, printable
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.entries import Entry

FOLDER = Path(__file__).parent


def render_page(
    title: str,
    challenges: Sequence[tuple[Challenge, Sequence[Case]]],
    results: Sequence[Judgement],
    pictures: Mapping[Path, Sample],
    history: History,
) -> str:
    """Each challenge comes with the cases to show for it."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: "" if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    plain = (
        printable,
        counted,
        decoded,
        encoded,
        exact,
        figure,
        format_value,
        data_url,
        grids.shape_of,
        text.marked,
        text.prose,
        text.hex_dump,
    )
    environment.filters |= {function.__name__: function for function in plain}
    environment.filters |= {
        "line": one_line,
        "diff": _diff,
        "file_url": _file_url,
        "grid_url": _grid_url,
        "statement": _statement,
    }
    environment.tests |= {
        "text": text.is_text,
        "grid": grids.is_grid,
        "picture": is_embedded,
        "web_address": text.is_web_address,
    }
    scores = scores_of([challenge for challenge, _ in challenges], results)
    boards, script = boards_of(scores), (FOLDER / "page.js").read_text(encoding="utf-8")
    standings = standings_of(boards)
    return environment.get_template("page.html").render(
        title=title,
        sections=[(board, *own) for board, own in zip(boards, challenges, strict=True)],
        is_many=len(boards) > MANY,
        data=figures_of(boards, standings),
        lead=headline(boards, names_second=False).removesuffix("."),
        standings=standings,
        whole=totals_of(boards),
        authors=authors_of(boards),
        languages=sorted(
            {(record.language_name, record.language) for record in scores.entries if not record.near_miss}
        ),
        results={(result.entry.challenge.name, result.entry.name): result for result in results},
        failures=[result for result in results if result.surprise],
        pictures=pictures,
        charts={
            board.heading.name: chart_of(history.milestones.get(board.heading.name, []), board.best)
            for board in boards
        },
        history_note=history.note,
        anchor=anchor,
        arithmetic=arithmetic,
        step_of=step_of,
        inner_text=_inner_text,
        grids=grids,
        longest=text.LONGEST_SHOWN,
        style=(FOLDER / "page.css").read_text(encoding="utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _statement(challenge: Challenge) -> str:
    with suppress(OSError, GolfError):
        return re.sub(r"\A\s*# .*\n", "", challenge.statement()).strip()
    return ""


def _inner_text(entry: Entry) -> str | None:
    return (
        unpacked(entry)
        if entry.language.edits in ("python", "javascript", "ruby") and not entry.source.isascii()
        else None
    )


def _diff(result: Judgement) -> list[tuple[str, str]]:
    """With real spaces, which the page marks in its own way."""
    failure = result.outcome.failure
    assert failure
    lines = failure_diff(failure.expected, failure.actual, result.entry.challenge.settings)
    return [(mark, line.replace("·", " ")) for mark, line in lines]


def data_url(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _file_url(path: str) -> str:
    return data_url(Path(path).read_bytes(), "image/png")


def _grid_url(grid: grids.Grid) -> str:
    pixels_of(grid).save(content := io.BytesIO(), "PNG", bits=4)
    return data_url(content.getvalue(), "image/png")
