"""Scores as they stood in earlier commits."""

from collections import defaultdict
from decimal import Decimal
from pathlib import Path

import msgspec

from golfbench.history.git import Repository
from golfbench.score.records import Scores
from golfbench.score.scoring import score_of
from golfbench.workspace.entries import Entry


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
    return [score_of(entry.with_source(source)) for source in repository.blobs(blobs[::-1])]


def best_scores(root: Path) -> dict[str, list[Milestone]]:
    """For each challenge, the commits in which the best passing score in `scores.json` changed."""
    repository = Repository(root)
    versions = [
        (c, change.blob) for c in repository.log("scores.json") for change in c.changes if change.blob
    ]
    milestones: dict[str, list[Milestone]] = defaultdict(list)
    for (commit, _), content in zip(versions, repository.blobs([blob for _, blob in versions]), strict=True):
        try:
            records = msgspec.json.decode(content, type=Scores).entries
        except msgspec.DecodeError:  # as when a merge conflict was committed
            continue
        ranked = sorted((record for record in records if record.ranks), key=lambda r: r.score, reverse=True)
        for name, best in {record.challenge: record for record in ranked}.items():
            if not milestones[name] or milestones[name][-1].score != best.score:
                milestones[name].append(Milestone(commit.id[:8], commit.time, best.score, best.entry))
    return milestones
