"""The kept versions of an entry, as plain files under the workspace's `.golf/versions/`.

An entry is only ever replaced through `Versions.replace`, which first keeps what it held.
"""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

import msgspec

from golfbench.errors import GolfError
from golfbench.files import digest, display_path, listing
from golfbench.score.scoring import rank_key, version_scores
from golfbench.score.size import Size, measure, size_of_entry
from golfbench.system.writing import (
    content_of,
    destination,
    holds,
    sync_folder,
    write_if_unchanged,
    write_new,
)
from golfbench.workspace.advice import golf_command
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.entries import Entry
from golfbench.workspace.outputs import STORE, open_store

Unit = Literal["bytes", "chars"]
FILE_NAME = re.compile(r"([0-9]+)-([0-9a-f]+)(|-unjudged|-waiting)")
ID_LENGTH = 8
SLASH = "%2F"  # in the name of a folder that stands for a path
LONGEST_NAME = 255  # bytes, on most file systems


class Status(Enum):
    """The value ends the kept file's name."""

    PASSED = ""
    UNJUDGED = "-unjudged"  # a command replaced it, or declined to put it in place
    WAITING = "-waiting"  # a save that `golf watch` has yet to judge


class Kept(msgspec.Struct, frozen=True):
    id: str
    path: Path
    status: Status
    source: bytes
    size: Size
    size_in_name: int  # in whichever unit was in use, so it ranks nothing
    score: Decimal | None = None  # None: it breaks a rule, or cannot be scored

    @property
    def is_record(self) -> bool:
        return self.status is Status.PASSED


def length_in(unit: Unit, size: Size) -> int:
    if unit == "chars":
        return size.chars
    return size.bytes


def ranked_units(challenge: Challenge) -> tuple[Unit, ...]:
    """The unit that it scores by comes first."""
    if challenge.settings.site.ranks_chars and challenge.settings.score == "bytes":
        return ("bytes", "chars")
    return (challenge.settings.score,)


class Versions:
    """Those of one entry. A kept file is named `SIZE-ID`, then its status."""

    def __init__(
        self,
        root: Path,
        challenge: str,
        entry: Path,
        units: tuple[Unit, ...] = ("bytes",),
        size_of: Callable[[bytes], Size] = measure,
        scored_as: Entry | None = None,
    ) -> None:
        self.root, self.challenge, self.entry = root, challenge, entry
        self.units, self.size_of = units, size_of
        self.scored_as = scored_as
        self.folder = _folder_for(root, challenge, entry)

    @classmethod
    def of(cls, root: Path, entry: Entry) -> "Versions":
        """Sized as the entry's language counts."""
        return cls(
            root,
            entry.challenge.folder.name,
            entry.path,
            ranked_units(entry.challenge),
            lambda source: size_of_entry(entry.with_source(source)),
            scored_as=entry,
        )

    def all(self, unit: Unit | None = None) -> list[Kept]:
        """Records first, and the best first: by the score, or by the length in a unit that is not scored."""
        unit = unit or self.units[0]
        kept = self._stored()
        scores = self._scores([version.source for version in kept])
        kept = [
            msgspec.structs.replace(version, score=score) for version, score in zip(kept, scores, strict=True)
        ]
        return sorted(
            kept,
            key=lambda version: (
                not version.is_record,
                self._rank(unit, version.size, version.score),
                version.size.bytes,
                version.id,
            ),
        )

    def _scores(self, sources: list[bytes]) -> list[Decimal | None]:
        if self.scored_as is None:
            return [None] * len(sources)
        return version_scores(self.scored_as, sources)

    def _rank(self, unit: Unit, size: Size, score: Decimal | None) -> tuple[Decimal, int]:
        """Lower is better. Of equal scores, the shorter comes first."""
        length = length_in(unit, size)
        if self.scored_as is None or unit != self.units[0]:
            return Decimal(), length
        if score is None:
            return Decimal("Infinity"), length
        return rank_key(score, self.scored_as.challenge.settings.best), length

    def _stored(self) -> list[Kept]:
        kept = []
        for path in listing(self.folder):
            if (match := FILE_NAME.fullmatch(path.name)) and path.is_file():
                with suppress(FileNotFoundError):  # a watch has just judged it
                    source = path.read_bytes()
                    size = self.size_of(source)
                    kept.append(Kept(match[2], path, Status(match[3]), source, size, int(match[1])))
        return kept

    def records(self, unit: Unit | None = None) -> list[Kept]:
        return [kept for kept in self.all(unit) if kept.is_record]

    def keep(self, source: bytes, status: Status = Status.PASSED) -> str:
        """Keep a version, unless it is kept already with this status or as a record. Return its id."""
        twins = [kept for kept in self._stored() if kept.source == source]
        for twin in twins:
            if twin.status in (status, Status.PASSED):
                return twin.id
        identifier = self._add(source, status)
        if status is Status.PASSED:
            for twin in twins:
                twin.path.unlink(missing_ok=True)
        return identifier

    def settle(self, source: bytes, passes: Callable[[bytes], bool]) -> list[Unit]:
        """End a save's wait. It is kept if it passes, and no record that still passes is as short.

        Return the units in which it is the new record.
        """
        size, records = self.size_of(source), self.records()
        (score,) = self._scores([source])
        won = []
        if all(record.source != source for record in records):
            for unit in self.units:
                rank = self._rank(unit, size, score)
                rivals = [kept for kept in records if self._rank(unit, kept.size, kept.score) <= rank]
                if not any(passes(rival.source) for rival in rivals) and passes(source):
                    won.append(unit)
        if won:
            self.keep(source)
        for kept in self._stored():
            if kept.status is Status.WAITING and kept.source == source:
                kept.path.unlink(missing_ok=True)
        return won

    def replace(self, before: bytes, source: bytes, status: Status = Status.UNJUDGED) -> str | None:
        """Keep what the entry held when it was read, then write the source there. Return the kept one's id.

        If the entry has changed since, leave it and return None.
        """
        identifier = self.keep(before, status)
        if write_if_unchanged(self.entry, source, before):
            return identifier
        return None

    def choose(self, choice: str, unit: Unit | None = None) -> Kept:
        """The version with this id or size, or the best."""
        unit = unit or self.units[0]
        kept = self.all(unit)
        matches = [version for version in kept if version.id == choice]
        matches += [version for version in kept if str(length_in(unit, version.size)) == choice]
        matches += [
            version for version in kept if choice in (str(version.size.bytes), str(version.size.chars))
        ]
        if matches:
            return matches[0]
        if choice == "best" and kept and kept[0].is_record and not self._won_in_other_unit(kept[0], unit):
            return kept[0]
        listed = golf_command(self.root, *self._listing_words())
        raise GolfError(f"no version '{choice}' of {display_path(self.entry)} is kept; `{listed}` lists them")

    def restore(self, chosen: Kept) -> str | None:
        """Put a version back. Return the id of what it replaced, if it replaced anything."""
        before = content_of(self.entry)
        if before == chosen.source:
            return None
        if before is None:
            if write_if_unchanged(self.entry, chosen.source, None):
                return None
        elif identifier := self.replace(before, chosen.source):
            return identifier
        raise GolfError(f"{display_path(self.entry)} was saved just now, so it was left alone")

    def restore_command(self, identifier: str) -> str:
        return golf_command(self.root, *self._listing_words(), "--restore", identifier)

    def _listing_words(self) -> list[str | Path]:
        words: list[str | Path] = ["versions", self.entry]
        if self.entry.parent.name != self.challenge:
            words += ["--challenge", self.challenge]
        return words

    def _won_in_other_unit(self, kept: Kept, unit: Unit) -> bool:
        """Whether it was kept for another unit, and is longer than the entry in the scored one."""
        if unit != self.units[0]:
            return False
        length, present = length_in(unit, kept.size), content_of(self.entry)
        if kept.size_in_name == length or kept.size_in_name not in (kept.size.bytes, kept.size.chars):
            return False
        return present is not None and length_in(unit, self.size_of(present)) < length

    def _add(self, source: bytes, status: Status) -> str:
        open_store(self.root)
        length = length_in(self.units[0], self.size_of(source))
        # The short name is taken if someone has edited a kept file.
        for identifier in (digest(source)[:ID_LENGTH], digest(source)):
            path = self.folder / f"{length}-{identifier}{status.value}"
            if write_new(path, source) or holds(path, source):
                sync_folder(self.folder)
                return identifier
        raise GolfError(f"{display_path(path)} is in the way of a version to keep; move it elsewhere")


def _folder_for(root: Path, challenge: str, entry: Path) -> Path:
    """Named by the entry's name in `solutions/`, by its path elsewhere in the workspace, or by a hash."""
    store = root / STORE / "versions" / challenge

    def folder(name: str) -> Path:
        if len(os.fsencode(name)) > LONGEST_NAME:
            name = f"{entry.name[:50]}@{digest(name)[:ID_LENGTH]}"
        return store / name

    home = destination(entry).parent
    if home == destination(root / "solutions" / challenge):
        return folder(entry.name)
    hashed = folder(f"{entry.name}@{digest(str(home))[:ID_LENGTH]}")
    if hashed.is_dir() or not home.is_relative_to(destination(root)):
        return hashed
    place = f"/{home.relative_to(destination(root)) / entry.name}"
    return folder(place.replace("%", "%25").replace("/", SLASH))


def entries_with_versions(root: Path) -> list[tuple[str, Path]]:
    """The challenge of each entry in the workspace that has kept versions, and where it is or was."""
    found = []
    for challenge in listing(root / STORE / "versions"):
        for folder in listing(challenge):
            if folder.name.startswith(SLASH):
                found.append((challenge.name, root / unquote(folder.name).lstrip("/")))
            elif not re.search(r"@[0-9a-f]{8}$", folder.name):
                found.append((challenge.name, root / "solutions" / challenge.name / folder.name))
    return found
