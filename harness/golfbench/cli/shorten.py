import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.errors import GolfError, explained
from golfbench.history.versions import Status, Unit
from golfbench.judge.outcome import Judgement
from golfbench.report.as_json import document, item_of
from golfbench.report.progress import Progress
from golfbench.text import decoded, escape_surrogates, one_line, printable

STARTING_SECONDS = 0.3  # of Python and its imports


@click.command("shorten", cls=Command)
@options.challenge
@click.argument("file", type=options.FILE)
@click.option(
    "--seconds",
    type=options.Seconds(0, options.LONGEST_WAIT),
    metavar="N",
    help="How long to take in all, final check included. Default: 30, or no limit with --candidates.",
)
@click.option("--candidates", type=click.IntRange(0), metavar="N", help="How many candidates to try.")
@click.option("-o", "target", type=options.FILE, metavar="OUT", help="Write the best version here.")
@click.option("--safe", is_flag=True, help="Only rewrites that keep the meaning.")
@click.option("--fit", is_flag=True, help="Accept a result that is right only on the challenge's cases.")
@click.option("--pack", is_flag=True, help="Also try self-extracting forms.")
@click.option(
    "--by", type=click.Choice(["bytes", "chars"]), help="What to save. Default: what the challenge scores."
)
@options.entry
@options.judging
@options.as_json
def command(
    session: Session,
    challenge: str,
    file: Path,
    *,
    seconds: float | None,
    candidates: int | None,
    target: Path | None,
    safe: bool,
    pack: bool,
    fit: bool,
    by: Unit | None,
    as_json: bool,
    **given: Any,
) -> int:
    """Search for a shorter entry that still passes.

    FILE is never changed, nor is an OUT that passes and is as short as the result. Ctrl-C keeps the best
    result that is proven so far.
    """
    from golfbench.report.shortening import saving, shortening_text
    from golfbench.shorten.saving import OutputFile, keep_result
    from golfbench.shorten.search.budget import Budget
    from golfbench.shorten.search.constants import changed_constants, fitted_code
    from golfbench.shorten.search.shortener import Shortener

    budget = Budget(seconds, candidates, began=time.monotonic() - STARTING_SECONDS)
    original = session.entry(file, challenge, options.take_entry_options(given))
    settings = original.challenge.settings
    unit = by or settings.score
    entry = replace(original, challenge=replace(original.challenge, settings=replace(settings, score=unit)))
    output = None
    if target:
        output = OutputFile(session.workspace, original, target, unit)
    judge = session.judge(**given)
    shortener = Shortener(judge, entry, safe=safe, pack=pack, fit=fit)
    (result,) = session.results(judge, [entry])
    if not result.passed:
        return session.refuse(result, judge, "Only an entry that passes can be shortened.")
    if output:
        output.judge(lambda held: judge.workers.call(lambda: judge.judge(held)).passed)
    with suppress(KeyboardInterrupt), Progress(100, "Shortening") as progress:
        shortener.run(
            budget, lambda detail: progress.update(100 * budget.share_spent(shortener.candidates), detail)
        )
    if budget.was_overrun:
        session.warn(
            f"Checking a result takes longer than the {budget.seconds:g} s allowed, so the search was cut "
            "short. Give it more with --seconds."
        )
    found, rate = shortener.best, shortener.candidates / max(shortener.seconds, 0.1)
    best, where = entry.with_source(found.source), ""
    # A fitted result is no record: `sweep` and `--restore best` take only those.
    status = Status.PASSED
    if found.evidence and found.evidence.is_weak:
        status = Status.UNJUDGED
    try:
        if output:
            where = output.write(found.source, status)
        else:
            where = keep_result(session.workspace.root, original, found.source, unit, status)
    except (GolfError, OSError) as error:
        session.problems.append(f"the result was not saved: {explained(error)}")
    is_written = output is not None and output.is_written
    if as_json:
        if output and where:
            session.warn(where)
        item = item_of(Judgement(best, result.outcome)) | {"source": escape_surrogates(decoded(found.source))}
        facts = {"saved": saving(entry, found), "packed": found.is_packed, "evidence": found.evidence}
        effort = {"candidates": shortener.candidates, "candidates_a_second": round(rate, 1)}
        doubts = {"constants": changed_constants(found.draft), "fitted": fitted_code(found.draft)}
        session.say(document([item], **facts, **doubts, **effort))
    else:
        code = ""
        if found.evidence and not is_written:
            code = printable(found.draft.text)
        effort_line = f"Judged {shortener.candidates:,} candidates, {rate:.0f} a second. {one_line(where)}"
        diff, *rest = shortening_text(entry, found)
        session.say(diff, code, *rest, effort_line.strip())
    return 0
