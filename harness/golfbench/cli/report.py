from functools import partial
from pathlib import Path
from typing import Any

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session, judged
from golfbench.files import write_atomically
from golfbench.history.git import DEEPEN, NoHistory, Repository
from golfbench.history.past import Milestone, best_scores
from golfbench.report.terminal import tally
from golfbench.score.records import scores_of
from golfbench.text import one_line


@click.command("report", cls=Command)
@options.challenges
@click.option(
    "-o",
    "target",
    type=click.Path(dir_okay=False, path_type=Path),
    default="report.html",
    show_default=True,
    help="The page.",
)
@options.judging
def command(session: Session, names: tuple[str, ...], target: Path, **judging: Any) -> None:
    """Judge the workspace and write one self-contained HTML page."""
    from golfbench.report.page import render_page
    from golfbench.report.page.pictures import picture_of

    workspace, judge = session.workspace, session.judge(**judging)
    challenges, entries = workspace.load(names)
    results = judged(judge, entries, challenges)
    drawing = [r.entry for r in results if r.passed and r.entry.terms.checks]
    drawn = judge.workers.each(partial(picture_of, judge), drawing)
    history: dict[str, list[Milestone]] = {}
    note = ""
    try:
        repository = Repository(workspace.root)
        history = best_scores(repository)
        if repository.is_shallow:
            note = "This is a shallow clone, so the charts may start late."
            session.warn(f"{note} To mend that, {DEEPEN}.")
        elif not history:
            note = "There are no charts yet: they follow the commits of scores.json."
    except NoHistory as error:
        note = "There are no charts: they need a git history."
        session.warn(f"No charts: {error}.")
    pictures = {entry.path: picture for entry, picture in zip(drawing, drawn, strict=True)}
    page = render_page(workspace.root.name, scores_of(challenges, results), results, pictures, history, note)
    write_atomically(target, page.encode(errors="backslashreplace"))
    session.say(f"{tally(results)} Wrote {one_line(str(target))}.")
