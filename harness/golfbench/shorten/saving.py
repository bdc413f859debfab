"""Where the result of `golf shorten` goes."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

from msgspec.structs import replace

from golfbench.errors import GolfError
from golfbench.history.versions import Status, Unit, Versions, length_in
from golfbench.score.scoring import entry_key, version_scores
from golfbench.score.size import size_of_entry
from golfbench.system.writing import content_of, is_stream, write_if_unchanged, write_into_stream
from golfbench.text import counted
from golfbench.workspace.entries import Entry
from golfbench.workspace.outputs import check_output
from golfbench.workspace.root import Workspace


def keep_result(root: Path, entry: Entry, source: bytes, unit: Unit, status: Status = Status.PASSED) -> str:
    """Keep it as a version of the entry, and say how to take it."""
    if source == entry.source:
        return ""
    versions = Versions.of(root, entry)
    if unit != versions.units[0]:
        versions.keep(entry.source)  # or the result could be the best version, though it scores worse
    return f"To put the result in place: {versions.restore_command(versions.keep(source, status))}"


class OutputFile:
    """What -o names, as it was before the search."""

    def __init__(self, workspace: Workspace, entry: Entry, path: Path, unit: Unit) -> None:
        check_output(workspace.root, path, entries_of=entry.challenge.folder.name)
        if path.exists() and path.samefile(entry.path):
            raise GolfError("-o names FILE itself, which is never changed; choose another name")
        self.workspace, self.entry, self.path, self.unit = workspace, entry, path, unit
        self.before = None
        if not is_stream(path):
            self.before = content_of(path)
        self.passing: Entry | None = None  # what it holds, if that is known to pass
        self.is_written = False

    def judge(self, passes: Callable[[Entry], bool]) -> None:
        """Try what it holds with its own language and options, then with those of the entry."""
        if self.before is None:
            return
        readings = [replace(self.entry.with_source(self.before), path=self.path)]
        with suppress(GolfError):
            readings.insert(0, self.workspace.entry(self.entry.challenge, self.path, expect="pass"))
        for reading in readings:
            if self._may_pass(reading) and self._key(reading) <= self._key(self.entry) and passes(reading):
                self.passing = reading
                return

    def write(self, source: bytes, status: Status = Status.PASSED) -> str:
        """Write the result, or else keep it as a version. Return what to tell the user."""
        if self.passing and self._key(self.passing) <= self._key(self.entry.with_source(source)):
            size = counted(self._length(self.passing), self.unit.removesuffix("s"))
            reason = f"it passes with {size}"
        else:
            try:
                if message := self._put(source, status):
                    self.is_written = True
                    return message
                reason = "it changed during the search"
            except (OSError, KeyboardInterrupt):  # a pipe can wait for ever for its reader
                keep_result(self.workspace.root, self.entry, source, self.unit, status)
                raise
        advice = keep_result(self.workspace.root, self.entry, source, self.unit, status)
        return f"Left {self.path} alone, as {reason}. {advice}".strip()

    def _put(self, source: bytes, status: Status) -> str | None:
        """None if the file has changed."""
        wrote = f"Wrote {self.path}."
        if is_stream(self.path):
            write_into_stream(self.path, source)
            return wrote
        if not self.before or self.before == source:
            if write_if_unchanged(self.path, source, self.before):
                return wrote
            return None
        versions = Versions.of(self.workspace.root, self.passing or replace(self.entry, path=self.path))
        if self.passing:
            # With the old content as its only record, the file's best version would be the longer one.
            versions.keep(source, status)
        old_status = Status.PASSED if self.passing else Status.UNJUDGED
        if kept := versions.replace(self.before, source, old_status):
            return f"{wrote} To get back what it held: {versions.restore_command(kept)}"
        return None

    def _may_pass(self, entry: Entry) -> bool:
        return version_scores(entry, [entry.source]) != [None]

    def _key(self, entry: Entry) -> Decimal:
        if self.unit == entry.challenge.settings.score:
            return entry_key(entry)
        return Decimal(self._length(entry))

    def _length(self, entry: Entry) -> int:
        return length_in(self.unit, size_of_entry(entry))
