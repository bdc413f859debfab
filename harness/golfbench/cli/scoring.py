"""What a plain `golf run` does: judge the workspace, and keep its score files up to date."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from golfbench.cache import Cache
from golfbench.cli.session import Session
from golfbench.errors import explained
from golfbench.files import display_path
from golfbench.report import terminal
from golfbench.report.as_json import document, ranked_items
from golfbench.report.score_files import stale_files, update_files
from golfbench.score.records import Scores, read_scores, scores_of
from golfbench.text import escape_surrogates
from golfbench.workspace.root import Workspace


class RunFlags(NamedTuple):
    check: bool
    writes: bool
    strict: bool
    as_json: bool


def run_workspace(session: Session, names: Sequence[str], flags: RunFlags, judging: dict[str, Any]) -> bool:
    """Print the results, and return whether the run fails."""
    challenges, entries = session.load(names)
    judge = session.judge(**judging)
    found = session.judged(judge, entries, challenges)
    results = found.results
    if session.problems and not results:
        return True
    scores = scores_of([challenge for challenge in challenges if challenge.key not in found.faults], results)
    written = ""
    if flags.writes:
        written = _write(session, scores, judge.cache)
    if flags.as_json:
        unmatched = [
            {"path": escape_surrogates(display_path(stray.path)), "cause": escape_surrogates(stray.cause)}
            for stray in session.unmatched
        ]
        session.say(document(ranked_items(results, scores), problems=session.problems, unmatched=unmatched))
    else:
        session.say(
            *terminal.tables(scores, results, judge.cache),
            *terminal.surprises(results, judge.options),
            *terminal.notes(results),
            terminal.tally(results) + written,
        )
        if not challenges:
            session.say("\nThere is no challenge yet; make one with `golf new NAME`.")
    has_failed = any(result.surprise for result in results)
    if flags.check and (stale := stale_files(session.workspace, scores, judge.cache, session.warn)):
        session.warn(f"Out of date: {' and '.join(path.name for path in stale)}. Run `golf run`.")
        has_failed = True
    if flags.strict and any(result.skipped for result in results):
        session.warn("With --strict, a skipped entry fails the run.")
        has_failed = True
    return has_failed


def _write(session: Session, scores: Scores, cache: Cache) -> str:
    """A sentence that names the files that changed, if any did."""
    workspace = Workspace(session.workspace.root)  # with the entries that have appeared during the run
    if workspace.patterns.problems:
        saved = read_scores(workspace.root / "scores.json", session.warn)
        if any(record.path for record in saved.entries):
            return " The score files stay as they are until the layout is mended."
    try:
        changed = update_files(workspace, scores, cache, session.warn)
    except OSError as error:
        session.problems.append(explained(error))
        return ""
    if not changed:
        return ""
    return f" Wrote {' and '.join(path.name for path in changed)}."
