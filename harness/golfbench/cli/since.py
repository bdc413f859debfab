"""`golf run --since`."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from golfbench.cli.session import Session, judged
from golfbench.daily.gate import review
from golfbench.errors import GolfError
from golfbench.history.git import Repository
from golfbench.report.review import review_json, review_markdown, review_text
from golfbench.workspace.root import Workspace


def run_since(
    session: Session,
    names: tuple[str, ...],
    revision: str,
    form: str,
    judging: dict[str, Any],
    *,
    trusted: bool,
    strict: bool,
) -> bool:
    present = session.workspace
    repository = Repository(present.root)
    commit = repository.resolve(revision)
    with tempfile.TemporaryDirectory(prefix="golf-") as folder:
        past = Path(folder).resolve()
        # All of it, since golf.toml may name an interpreter that the workspace holds.
        repository.extract(commit, ["."], past)
        (past / "reference").mkdir(exist_ok=True)
        judge = session.judge(past, **judging)
        try:
            found = review(present, Workspace(past), revision, names, partial(judged, judge), trusted=trusted)
        except GolfError as error:
            raise GolfError(str(error).replace(f"{past}/", f"{revision}:")) from None
        problems = found.problems(strict=strict)
        if form == "json":
            session.say(review_json(found, problems))
        elif form == "markdown":
            session.say(*review_markdown(found, problems))
        else:
            session.say(
                *(
                    part.replace(str(past), str(present.root))
                    for part in review_text(found, problems, judge.options)
                )
            )
    return bool(problems)
