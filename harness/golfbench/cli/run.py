from typing import Any

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session, judged
from golfbench.errors import GolfError
from golfbench.report import terminal
from golfbench.report.as_json import document, item_of
from golfbench.report.score_files import stale_files, write_files
from golfbench.score.records import scores_of


@click.command("run", cls=Command)
@options.challenges
@click.option("--check", is_flag=True, help="Write nothing, and fail if the score files are stale.")
@click.option("--strict", is_flag=True, help="Fail if an entry is skipped.")
@click.option("--since", metavar="REV", help="Compare with a git revision, and fail on a regression.")
@click.option("--trust-changes", is_flag=True, help="With --since, use the present reference/ and golf.toml.")
@click.option("--markdown", is_flag=True, help="With --since, print a pull-request comment.")
@options.judging
@options.as_json
def command(
    session: Session,
    names: tuple[str, ...],
    *,
    check: bool,
    strict: bool,
    since: str | None,
    trust_changes: bool,
    markdown: bool,
    as_json: bool,
    **judging: Any,
) -> bool:
    """Judge the workspace and write scores.md.

    A run with --cases, --seed or --since writes nothing.
    """
    is_standard = judging["cases"] is None and judging["seed"] is None
    if check and (since is not None or not is_standard):
        raise GolfError("--check holds the score files against a plain run; drop --cases, --seed and --since")
    if since is not None:
        from golfbench.cli.since import run_since

        if as_json and markdown:
            raise GolfError("choose --json or --markdown, not both")
        form = "json" if as_json else "markdown" if markdown else "text"
        return run_since(session, names, since, form, judging, trusted=trust_changes, strict=strict)
    if trust_changes or markdown:
        raise GolfError("--trust-changes and --markdown need --since REV")

    workspace = session.workspace
    challenges, entries = workspace.load(names)
    judge = session.judge(**judging)
    results = judged(judge, entries, challenges)
    scores = scores_of(challenges, results)
    stale = stale_files(workspace, scores, judge.cache) if is_standard else {}
    if not check:
        write_files(stale)
    if as_json:
        session.say(document(map(item_of, results)))
    else:
        written = f" Wrote {' and '.join(path.name for path in stale)}." * (bool(stale) and not check)
        session.say(
            *terminal.tables(scores, results, judge.cache),
            *terminal.surprises(results, judge.options),
            *terminal.notes(results),
            terminal.tally(results) + written,
            "There is no challenge yet; make one with `golf new NAME`." * (not challenges),
        )
    if is_stale := check and bool(stale):
        session.warn(f"Out of date: {' and '.join(path.name for path in stale)}. Run `golf run`.")
    if has_gaps := strict and any(result.skipped for result in results):
        session.warn("With --strict, a skipped entry fails the run.")
    return is_stale or has_gaps or any(result.surprise for result in results)
