from functools import partial
from pathlib import Path
from typing import Any

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.history.past import history_of
from golfbench.report.terminal import tally
from golfbench.text import one_line
from golfbench.workspace.outputs import check_output, write_output

PAGE_MARK = b": golf scores</title>"  # tells an earlier report from any other file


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
    from golfbench.judge.sample import examples_of, sample_of
    from golfbench.report.page import render_page

    check_output(session.workspace.root, target)
    root, judge = session.workspace.root, session.judge(**judging)
    challenges, entries = session.load(names)
    found = session.judged(judge, entries, challenges)
    results = found.results
    sound = [challenge for challenge in challenges if challenge.key not in found.faults]
    if session.problems and not results:
        return
    passed = [result.entry for result in results if result.passed]
    drawing = [
        entry for entry in passed if entry.config.checks or entry.challenge.settings.compare == "picture"
    ]
    drawn = judge.workers.map(partial(sample_of, judge), drawing)
    samples = {entry.path: sample for entry, sample in zip(drawing, drawn, strict=True)}
    history = history_of(root)
    if history.warning:
        session.warn(history.warning)
    examples = judge.workers.map(partial(examples_of, judge), sound)
    page = render_page(root.name, [*zip(sound, examples, strict=True)], results, samples, history)
    note = write_output(root, target, page.encode(errors="backslashreplace"), PAGE_MARK)
    session.say(f"{tally(results)} Wrote {one_line(str(target))}.", one_line(note))
