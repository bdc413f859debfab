"""Judge entries as they are saved."""

import os
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from golfbench.daily.saves import saves
from golfbench.errors import GolfError
from golfbench.files import LEFTOVER
from golfbench.history.versions import Versions
from golfbench.judge.judge import Judge
from golfbench.judge.outcome import Outcome, Result
from golfbench.score.records import read_scores
from golfbench.score.scoring import length_of, score_of
from golfbench.stop import Stopped
from golfbench.workspace.challenge import MIB
from golfbench.workspace.entries import Entry
from golfbench.workspace.root import Workspace

PARTING_SECONDS = 1.0


class Leader(NamedTuple):
    name: str
    score: Decimal
    is_verified: bool


class Display(Protocol):
    def saved(self, entry: Entry, change: int | None, leader: Leader | None) -> None: ...
    def interim(self, entry: Entry, outcome: Outcome) -> None: ...
    def judged(self, result: Result) -> None: ...
    def kept(self, entry: Entry) -> None: ...
    def note(self, line: str) -> None: ...


class Target(NamedTuple):
    """One file, one challenge or, with neither, the whole workspace."""

    root: Path
    challenge: str | None
    file: Path | None
    overrides: dict[str, Any]

    def files(self) -> list[Path]:
        workspace = Workspace(self.root)
        names = [self.challenge] if self.challenge else workspace.names()
        files = [self.file] if self.file else [path for name in names for path in workspace.entry_files(name)]
        return [path for path in files if path.is_file()]

    def entry(self, path: Path) -> Entry:
        workspace = Workspace(self.root)
        challenge = workspace.challenge(self.challenge or path.parent.name)
        return workspace.entry(challenge, path, expect="pass", **self.overrides)

    def bears_on(self, changed: Path, file: Path) -> bool:
        """Whether the changed path is a part of the file's challenge or options."""
        rules = self.root / "reference" / (self.challenge or file.parent.name)
        if changed.is_relative_to(rules):
            return not any(map(LEFTOVER.fullmatch, changed.relative_to(rules).parts))
        return changed in (self.root / "golf.toml", file.with_name("entries.toml"))


class Watcher:
    def __init__(self, target: Target, new_judge: Callable[[], Judge], display: Display) -> None:
        self.target, self.new_judge, self.display = target, new_judge, display
        self.latest = max(target.files(), key=os.path.getmtime, default=None)
        # As last seen. What a file held at the start may be a record that the first save overwrites.
        self.sources = {path: path.read_bytes() for path in target.files() if path.stat().st_size <= MIB}
        self.untried = set(self.sources)
        self.waiting: dict[Path, Entry] = {}
        self.overtaken: list[Entry] = []  # replaced before their verdict was in
        self.passes: dict[tuple[str, str], bool] = {}  # by the challenge's and the entry's digest
        self._running: tuple[Judge, threading.Thread] | None = None
        self._preparing: tuple[object, Judge, threading.Thread] | None = None

    def run(self, on_ready: Callable[[], None]) -> None:
        """Ends only by Ctrl-C."""
        root, file = self.target.root, self.target.file
        (root / "solutions").mkdir(exist_ok=True)
        flat = {root, *([file.parent, file.resolve().parent] if file else [])}
        try:
            with closing(saves([root / "solutions", root / "reference"], flat)) as changes:
                for changed in changes:
                    if not changed:
                        on_ready()
                    self._take(self._affected(changed))
        finally:
            self._cancel()
            self._stop_preparing()
            for entry in self.overtaken:
                self._versions(entry).set_aside_if_shorter(entry.source, length_of(entry))

    def _affected(self, changed: set[Path]) -> list[Path]:
        if files := [path for path in self.target.files() if {path, path.resolve()} & changed]:
            self.latest = max(files, key=os.path.getmtime)
            return files
        latest = self.latest
        is_affected = latest and (not changed or any(self.target.bears_on(path, latest) for path in changed))
        return [latest] if latest and is_affected and latest.is_file() else []

    def _take(self, files: list[Path]) -> None:
        entries = []
        for path in files:
            try:
                entries.append(self.target.entry(path))
            except (GolfError, OSError) as error:
                self.display.note(str(error))
        # One save can be reported twice.
        if not (entries := [entry for entry in entries if entry != self.waiting.get(entry.path)]):
            return
        self._cancel()
        for entry in entries:
            earlier = self.waiting.pop(entry.path, None)
            if entry.path in self.untried:
                self.untried.remove(entry.path)
                earlier = entry.with_source(self.sources[entry.path])
            if earlier and earlier.source != entry.source:
                self.overtaken.append(entry.with_source(earlier.source))
        self.waiting = {entry.path: entry for entry in entries} | self.waiting
        self._prepare(entries[0])
        judge = self.new_judge()
        self._running = judge, threading.Thread(target=self._work, args=[judge], daemon=True)
        self._running[1].start()

    def _prepare(self, entry: Entry) -> None:
        """Generate the cases into the cache on the side, or quick saves would cancel that each time."""
        key = entry.challenge.code_digest, entry.terms, entry.language.cases
        if self._preparing and self._preparing[0] == key:
            return
        self._stop_preparing()
        judge = self.new_judge()

        def generate() -> None:
            with suppress(Stopped, GolfError, OSError):  # judging reports the same error
                count, seed = judge.options.count_for(entry), judge.options.seed or 0
                judge.suite(entry.challenge).generated(entry.terms, count, seed)

        self._preparing = key, judge, threading.Thread(target=generate, daemon=True)
        self._preparing[2].start()

    def _stop_preparing(self) -> None:
        if self._preparing:
            _end(*self._preparing[1:])

    def _cancel(self) -> None:
        if self._running:
            _end(*self._running)

    def _work(self, judge: Judge) -> None:
        try:
            for entry in [*self.waiting.values()]:
                judge.workers.call(lambda entry=entry: self._show(judge, entry))  # type: ignore[misc]
            while self.overtaken:
                judge.workers.call(lambda: self._keep_if_best(judge, min(self.overtaken, key=length_of)))
        except Stopped:
            pass
        except (GolfError, OSError) as error:
            self.display.note(str(error))

    def _show(self, judge: Judge, entry: Entry) -> None:
        before, self.sources[entry.path] = self.sources.get(entry.path), entry.source
        change = (
            None
            if before in (None, entry.source)
            else length_of(entry) - length_of(entry.with_source(before))
        )
        self.display.saved(entry, change, self._leader(entry))

        def interim(outcome: Outcome) -> None:
            judge.workers.stop.check()
            self._remember(Result(entry, outcome), is_final=bool(outcome.failure))
            self.display.interim(entry, outcome)

        result = judge.judge(entry, interim)
        judge.workers.stop.check()
        self._remember(result, is_final=not result.skipped)
        self._keep_if_best(judge, entry, lambda: self.display.judged(result))
        del self.waiting[entry.path]

    def _remember(self, result: Result, *, is_final: bool) -> bool:
        if is_final:
            self.passes[result.entry.challenge.digest, result.entry.digest] = result.passed
        return result.passed

    def _keep_if_best(self, judge: Judge, entry: Entry, announce: Callable[[], None] = lambda: None) -> None:
        def passes(source: bytes) -> bool:
            version = entry.with_source(source)
            known = self.passes.get((version.challenge.digest, version.digest))
            return self._remember(judge.judge(version), is_final=True) if known is None else known

        is_kept = self._versions(entry).keep_if_best(entry.source, length_of(entry), passes)
        announce()
        if is_kept:
            self.display.kept(entry)
        with suppress(ValueError):
            self.overtaken.remove(entry)

    def _versions(self, entry: Entry) -> Versions:
        return Versions(self.target.root, entry.challenge.folder.name, entry.path)

    def _leader(self, entry: Entry) -> Leader | None:
        """The best of the other entries that are not known to fail, and of this one's kept versions."""
        challenge, leaders = entry.challenge, []
        with suppress(GolfError, OSError):
            saved = read_scores(self.target.root / "scores.json").entries
            known = {(r.challenge_hash, r.entry_hash): r.passed for r in saved} | self.passes
            for other in Workspace(self.target.root).entries(challenge):
                passed = known.get((challenge.digest, other.digest))
                if other.path != entry.path and not other.near_miss and passed is not False:
                    leaders.append(Leader(other.name, score_of(other), bool(passed)))
            for kept in filter(lambda kept: kept.is_record, self._versions(entry).all()):
                version = entry.with_source(kept.path.read_bytes())
                if known.get((challenge.digest, version.digest)) is not False:
                    leaders.append(Leader("a kept version", score_of(version), True))
        return min(leaders, key=lambda leader: leader.score, default=None)


def _end(judge: Judge, thread: threading.Thread) -> None:
    judge.workers.stop.set()
    thread.join(PARTING_SECONDS)
