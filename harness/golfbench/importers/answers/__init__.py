"""Reading Stack Exchange answers.

`blocks` turns a post into headings, code and prose, and `sections` cuts those into answers. For each answer,
`reading` joins what its `header` says with its `code`, its `links` and any of its language's `dialects`.
`allowances` adds what the post leaves open, and `answer` judges with that in mind.
`claim` holds the claimed size against the real one. `posts` finds the posts in a thread's files.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from golfbench.importers.answers.answer import ReadAnswer
from golfbench.importers.answers.claim import Claim
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.entries import Entry
from golfbench.workspace.root import Workspace


def is_link(name: str) -> bool:
    return name.startswith(("https://", "http://"))


def read_submission(
    workspace: Workspace,
    challenge: Challenge,
    name: str,
    locate: Callable[[Path], Path],
    overrides: dict[str, Any],
) -> tuple[Entry, Claim | None]:
    """For a command that takes one entry: of several answers in a file, the first."""
    first = read_submissions(workspace, challenge, name, locate, overrides)[0]
    return first.entry, first.claim


def read_submissions(
    workspace: Workspace,
    challenge: Challenge,
    name: str,
    locate: Callable[[Path], Path],
    overrides: dict[str, Any],
) -> list[ReadAnswer]:
    """A file of code, a link that holds code, or pasted answers with the sizes that they claim."""
    if is_link(name):
        from golfbench.importers.answers.links import read_link

        return [read_link(challenge, name, Path("link"), workspace.languages, overrides)]
    path = locate(Path(name))
    is_prose = (
        path.suffix.lower() in (".txt", ".url")
        and "language" not in overrides
        and not workspace.languages.of_file(path)
    )
    if path.suffix.lower() not in (".md", ".markdown") and not is_prose:
        return [ReadAnswer(entry=workspace.entry(challenge, path, expect="pass", **overrides), can_run=True)]
    from golfbench.importers.answers.reading import read_answers

    return read_answers(challenge, path, workspace.languages, overrides)
