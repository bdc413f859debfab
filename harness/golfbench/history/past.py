"""Scores as they stood in earlier commits."""

import tempfile
from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import msgspec

from golfbench.errors import GolfError
from golfbench.files import json_of, text_of
from golfbench.history.git import DEEPEN, NoHistory, Repository
from golfbench.score.records import Scores
from golfbench.score.scoring import rank_key, version_scores
from golfbench.workspace.entries import Entry
from golfbench.workspace.root import read_options
from golfbench.workspace.settings import EntryOptions


class Milestone(msgspec.Struct, frozen=True):
    commit: str
    time: int
    score: Decimal
    entry: str


def earlier_scores(repository: Repository, entry: Entry) -> list[Decimal]:
    """The score of each committed version of the entry, oldest first, through renames in its folder."""
    name, blobs = entry.path.name, []
    for commit in reversed(repository.log(".")):
        if change := next((change for change in commit.changes if change.path == name), None):
            if change.blob is None:
                break
            blobs.append(change.blob)
            name = change.was
    scores = version_scores(entry, [*repository.blobs(blobs[::-1])])
    return [score for score in scores if score is not None]


def best_scores(repository: Repository) -> dict[str, list[Milestone]]:
    """For each challenge, the commits in which the best passing score in `scores.json` changed."""
    commits = repository.log("scores.json")
    versions = [(commit, change.blob) for commit in commits for change in commit.changes if change.blob]
    milestones: dict[str, list[Milestone]] = defaultdict(list)
    for (commit, _), content in zip(versions, repository.blobs([blob for _, blob in versions]), strict=True):
        try:
            text = text_of(content, "scores.json")
            scores = json_of(text, Scores, "scores.json", "a record of scores")
        except GolfError:  # as when a merge conflict was committed
            continue
        directions = {heading.name: heading.best for heading in scores.challenges}
        ranked = [record for record in scores.entries if record.ranks]
        ranked.sort(
            key=lambda record: rank_key(record.score, directions.get(record.challenge, "lowest")),
            reverse=True,
        )
        # The best come last, so they are the ones that the dictionary keeps.
        for name, best in {record.challenge: record for record in ranked}.items():
            if not milestones[name] or milestones[name][-1].score != best.score:
                milestones[name].append(Milestone(commit.id[:8], commit.time, best.score, best.entry))
    return milestones


class History(NamedTuple):
    milestones: dict[str, list[Milestone]]
    note: str = ""  # for a reader of the charts
    warning: str = ""  # for whoever makes them


def history_of(root: Path) -> History:
    try:
        repository = Repository(root)
    except NoHistory as error:
        return History({}, "", f"No charts: {error}.")
    milestones = best_scores(repository)
    if repository.is_shallow:
        note = "This is a shallow clone, so the charts may start late."
        return History(milestones, note, f"{note} To mend that, {DEEPEN}.")
    return History(milestones)


class Version(NamedTuple):
    path: Path
    source: bytes | None  # None: as it is on disk
    options: EntryOptions | None


def file_at(locate: Callable[[Path], Path], name: str) -> Version:
    """What `FILE` or `FILE@REV` means. A file's name and a revision can each hold an @ of their own."""
    if "@" not in name or locate(Path(name)).exists():
        return Version(locate(Path(name)), None, None)
    splits = [(name[:index], name[index + 1 :]) for index, mark in enumerate(name) if mark == "@"]
    file, revision = next((split for split in splits if locate(Path(split[0])).is_file()), splits[0])
    path = locate(Path(file).parent) / Path(file).name
    repository = Repository(path.parent)
    commit = repository.resolve(revision)
    if (source := repository.file(commit, path.name)) is None:
        raise GolfError(f"{file} is not in the revision {revision}")
    with tempfile.TemporaryDirectory(prefix="golf-") as folder:
        repository.extract(commit, ["entries.toml"], Path(folder))
        return Version(path, source, read_options(Path(folder)).get(path.name, EntryOptions()))
