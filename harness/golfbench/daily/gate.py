"""What changed since a git revision, judged by that revision's own rules."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Literal

import msgspec

from golfbench.errors import GolfError, unknown
from golfbench.files import files_under, listing, shown
from golfbench.judge.outcome import Result
from golfbench.score.scoring import score_of
from golfbench.text import valid
from golfbench.workspace.challenge import Challenge, comparable
from golfbench.workspace.entries import Entry
from golfbench.workspace.root import Workspace

Status = Literal["new", "shorter", "longer", "broken", "mended", "removed", "changed", "unchanged"]
JudgeAll = Callable[[Sequence[Entry], Sequence[Challenge]], list[Result]]


class Change(msgspec.Struct, frozen=True):
    before: Result | None
    after: Result | None
    is_record: bool = False

    @property
    def latest(self) -> Result:
        latest = self.after or self.before
        assert latest
        return latest

    @property
    def status(self) -> Status:
        before, after = self.before, self.after
        if not before or not after:
            return "new" if after else "removed"
        if not (before.skipped or after.skipped) and bool(before.surprise) != bool(after.surprise):
            return "broken" if after.surprise else "mended"
        if (was := score_of(before.entry)) != (now := score_of(after.entry)):
            return "shorter" if now < was else "longer"
        is_same = (before.entry.digest, before.entry.near_miss) == (after.entry.digest, after.entry.near_miss)
        return "unchanged" if is_same else "changed"

    @property
    def is_fault(self) -> bool:
        """An entry that failed at the revision too is not this submission's fault."""
        return bool(self.after and self.after.surprise and not (self.before and self.before.surprise))


class Best(msgspec.Struct, frozen=True):
    challenge: str
    before: Decimal | None
    after: Decimal | None

    @property
    def is_worse(self) -> bool:
        return self.before is not None and (self.after is None or self.after > self.before)


class Review(msgspec.Struct, frozen=True):
    revision: str
    trusted: bool
    changes: list[Change]
    bests: list[Best]
    rule_changes: dict[str, str]  # path: added, changed or removed
    unjudged: list[str]  # entries of challenges that the revision lacks

    def problems(self, *, strict: bool) -> list[str]:
        found = []
        for change in self.changes:
            name = f"{change.latest.entry.challenge.name}/{change.latest.entry.name}"
            if change.is_fault:
                found.append(f"{name} {'broke' if change.before else 'is new, and fails'}")
            elif strict and change.after and change.after.skipped:
                found.append(f"{name} was skipped")
        for best in filter(lambda best: best.is_worse, self.bests):
            now = "no entry passes now" if best.after is None else f"it is now {best.after}"
            found.append(f"the best score of {best.challenge} was {best.before}; {now}")
        if strict:
            found += [f"{name} was not judged" for name in self.unjudged]
        return found


def review(
    present: Workspace,
    past: Workspace,
    revision: str,
    names: Sequence[str],
    judge_all: JudgeAll,
    *,
    trusted: bool,
) -> Review:
    _refuse_links(present.solutions)
    current = present if trusted else Workspace(past.root, present.solutions)
    known = {*past.names(), *present.names()}
    for name in (names := [Path(name).name for name in names]):
        if name not in known:
            raise GolfError(unknown("challenge", name, known))
    if not names:
        present.check_solution_folders(also_known=past.names() * (not trusted))
    chosen = sorted(set(names) or known)
    old_challenges, old_entries = _load(past, chosen)
    challenges, entries = _load(current, chosen)
    # An entry that is the same on both sides is judged once.
    distinct = {_identity(entry): entry for entry in (*old_entries, *entries)}
    judged = judge_all([*distinct.values()], [*old_challenges, *challenges])
    outcomes = {_identity(result.entry): result.outcome for result in judged}
    before, after = (
        {(entry.challenge.name, entry.name): Result(entry, outcomes[_identity(entry)]) for entry in side}
        for side in (old_entries, entries)
    )
    # What cannot run here may well have passed, so losing it counts, and keeping it is no loss.
    untested = {_identity(result.entry) for result in before.values() if result.skipped}
    was, now = (_best_scores([*side.values()], untested) for side in (before, after))
    changes = []
    for key in sorted({*before, *after}):
        result = after.get(key)
        leads = bool(
            result and result.passed and not result.entry.near_miss and score_of(result.entry) == now[key[0]]
        )
        is_record = leads and (key[0] not in was or now[key[0]] < was[key[0]])
        changes.append(Change(before.get(key), result, is_record))
    foreign = sorted(set(chosen) - set(current.names())) if not trusted else []
    return Review(
        revision=revision,
        trusted=trusted,
        changes=changes,
        bests=[Best(name, was.get(name), now.get(name)) for name in sorted({*was, *now})],
        rule_changes=_rule_changes(past.root, present.root),
        unjudged=[valid(f"{name}/{path.name}") for name in foreign for path in present.entry_files(name)],
    )


def _load(workspace: Workspace, names: Sequence[str]) -> tuple[list[Challenge], list[Entry]]:
    own = sorted(set(names) & set(workspace.names()))
    return workspace.load(own) if own else ([], [])


def _identity(entry: Entry) -> tuple[object, ...]:
    return entry.challenge.name, entry.challenge.digest, entry.digest, entry.near_miss, repr(entry.language)


def _best_scores(results: Sequence[Result], untested: set[tuple[object, ...]]) -> dict[str, Decimal]:
    scores = defaultdict(list)
    for result in results:
        if not result.entry.near_miss and (result.passed or _identity(result.entry) in untested):
            scores[result.entry.challenge.name].append(score_of(result.entry))
    return {name: min(found) for name, found in scores.items()}


def _refuse_links(solutions: Path) -> None:
    """A link would have the harness read, and perhaps print, any file of the organiser's."""
    for path in (solutions, *listing(solutions)):
        for item in (path, *listing(path)):
            if item.is_symlink():
                raise GolfError(f"{shown(item)} is a link; a submission must hold plain files")


def _rule_changes(past: Path, present: Path) -> dict[str, str]:
    def contents(root: Path) -> dict[str, bytes | Path]:
        paths = [*files_under(root / "reference", follow_links=False), root / "golf.toml"]
        return {
            valid(str(path.relative_to(root))): path.readlink() if path.is_symlink() else comparable(path)
            for path in paths
            if path.is_symlink() or path.is_file()
        }

    old, new = contents(past), contents(present)
    differing = sorted(name for name in {*old, *new} if old.get(name) != new.get(name))
    return {
        name: "added" if name not in old else "changed" if name in new else "removed" for name in differing
    }
