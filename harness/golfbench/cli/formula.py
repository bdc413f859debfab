from contextlib import suppress
from typing import Any

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.errors import GolfError
from golfbench.report.progress import Progress
from golfbench.text import counted


@click.command("formula", cls=Command)
@click.argument("variables", metavar="NAME=VALUES...", nargs=-1, required=True)
@click.option("--want", metavar="VALUES", help="The results. 4|5 allows either, and ? allows anything.")
@click.option(
    "--match",
    type=click.Choice(["exact", "truth", "distinct"]),
    default="exact",
    help="Match only the truth of each value; or give indexes that differ where the values do.",
)
@click.option(
    "--below",
    type=click.IntRange(1),
    metavar="N",
    help="The bound of those indexes. Default: twice their number.",
)
@click.option(
    "--language", default="python", metavar="NAME", help="python (the default), javascript, ruby or c."
)
@options.seconds(30, "How long to search at most.")
@click.option(
    "--memory",
    type=click.IntRange(200, 1 << 16),
    default=2048,
    show_default=True,
    metavar="MIB",
    help="The most to use.",
)
@options.jobs
@options.as_json
def command(
    session: Session,
    *,
    language: str,
    seconds: float,
    memory: int,
    jobs: int | None,
    as_json: bool,
    **table: Any,
) -> bool:
    """Find the shortest expressions that give a table's values.

    \b
      golf formula n=1,2,3 --want=4,0,7
      golf formula c=NESW x=0,1,0,-1 --want=1,0,-1,0

    A character stands for its code. Ctrl-C keeps what was found. The exit status is 1 if nothing was.
    """
    import json

    from golfbench.formula.dialects import DIALECTS
    from golfbench.formula.finder import Finder
    from golfbench.formula.question import question

    known = session.languages.called(language) or session.languages.of_file(session.start / f"a.{language}")
    if not known or known.id not in DIALECTS:
        raise GolfError(f"formulas are found for {', '.join(DIALECTS)}, and not for {language}")
    finder = Finder(question(DIALECTS[known.id], **table), memory, jobs)

    def show(text: str) -> None:
        if not as_json:
            progress.say(f"{len(text):3}  {text}")

    def reach() -> str:
        return ", ".join(
            f"{lane.complete} bytes with numbers below {lane.bank.numbers_below:,}" for lane in finder.lanes
        )

    with suppress(KeyboardInterrupt), Progress(seconds, "Searching") as progress:
        finder.run(
            seconds,
            show,
            lambda done: progress.update(done, f"complete to {finder.lanes[1].complete} bytes"),
        )
    if finder.missing:
        session.warn(f"{finder.missing} is not installed, so no formula was tried in it")
    if as_json:
        formulas = [{"text": text, "bytes": len(text)} for text in finder.found]
        complete = [
            {"bytes": lane.complete, "numbers_below": lane.bank.numbers_below} for lane in finder.lanes
        ]
        session.say(
            json.dumps(
                {"format": 1, "formulas": formulas, "complete": complete, "checked": not finder.missing},
                indent=2,
            )
        )
    else:
        best = "No formula was found."
        if finder.found:
            best = f"The shortest has {counted(len(finder.found[0]), 'byte')}: {finder.found[0]}"
        session.say(f"{best}\nThe search is complete up to {reach()}.")
    return not finder.found
