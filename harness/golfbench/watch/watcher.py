"""Judge entries as they are saved.

Each save goes to disk as a waiting version before it is judged, and its verdict then keeps or drops it. So a
record outlasts the next save, Ctrl-C and a kill: whatever still waits is judged with the file's next save.
"""

import os
from collections.abc import Callable
from contextlib import closing, suppress
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from golfbench.bench import Bench
from golfbench.errors import GolfError, explained
from golfbench.files import LEFTOVER
from golfbench.history.versions import Status, Unit, Versions
from golfbench.judge.judge import Judge
from golfbench.judge.options import Options
from golfbench.judge.outcome import Judgement, Outcome, Tried
from golfbench.judge.tryout import first_cases, try_inputs
from golfbench.limits import MIB
from golfbench.score.records import read_scores
from golfbench.score.scoring import behind, entry_scores, length_of, rank_key, version_scores
from golfbench.system.writing import holds
from golfbench.watch.generating import BackgroundGenerator
from golfbench.watch.saves import saves
from golfbench.watch.verdicts import KnownVerdicts
from golfbench.workspace.entries import Entry
from golfbench.workspace.layout import top_folders
from golfbench.workspace.root import Workspace

STDERR_CASES = 5


class Leader(NamedTuple):
    """The entry or kept version with the score to beat."""

    name: str
    score: Decimal
    is_verified: bool


class WatchListener(Protocol):
    def saved(self, entry: Entry, change: Decimal | None, leader: Leader | None) -> None: ...
    def interim(self, cases: int, failed: Outcome | None) -> None: ...
    def judged(self, judgement: Judgement) -> None: ...
    def tried(self, runs: list[Tried]) -> None: ...
    def kept(self, entry: Entry, units: list[Unit]) -> None: ...
    def note(self, line: str) -> None: ...


class Target(NamedTuple):
    """One file, one challenge or, with neither, the whole workspace."""

    root: Path
    challenge: str | None
    file: Path | None
    overrides: dict[str, Any]
    shows_stderr: bool = False  # of an entry that passes

    def files(self) -> list[Path]:
        layout = Workspace(self.root).layout
        if self.file:
            files = [self.file]
        elif self.challenge:
            files = [placement.path for placement in layout.placements(self.challenge)]
        else:
            files = [placement.path for placement in layout.all_placements()]
        return [path for path in files if path.is_file()]

    def folders(self) -> list[Path]:
        """Those to watch with all that they hold. With a layout, a new one may appear at any time."""
        folders = [self.root / "solutions", self.root / "reference"]
        workspace = Workspace(self.root)
        if workspace.patterns.sound and not self.file:
            folders += top_folders(self.root, workspace.patterns.sound)
        return [*dict.fromkeys(folders)]

    def challenge_of(self, path: Path) -> str:
        return self.challenge or Workspace(self.root).challenge_name_of(path) or path.parent.name

    def entry(self, path: Path) -> Entry:
        workspace = Workspace(self.root)
        challenge = workspace.challenge(self.challenge_of(path))
        return workspace.entry(challenge, path, expect="pass", **self.overrides)

    def bears_on(self, changed: Path, file: Path) -> bool:
        """Whether the changed path is a part of the file's challenge or options."""
        rules = self.root / "reference" / self.challenge_of(file)
        if changed.is_relative_to(rules):
            return not any(map(LEFTOVER.fullmatch, changed.relative_to(rules).parts))
        return changed in (rules.parent, self.root / "golf.toml", file.with_name("entries.toml"))


class Watcher:
    def __init__(self, target: Target, bench: Bench, options: Options, display: WatchListener) -> None:
        self.target = target
        self.bench = bench
        self.options = options
        self.display = display
        self.latest = max(target.files(), key=os.path.getmtime, default=None)
        # As last seen. What a file held at the start may be a record that the first save overwrites.
        self.sources = {path: path.read_bytes() for path in target.files() if path.stat().st_size <= MIB}
        self.not_yet_kept = set(self.sources)
        self.waiting: dict[Path, Entry] = {}
        self.unsettled: dict[Path, Entry] = {}  # those whose earlier saves may still wait for a verdict
        self.verdicts = KnownVerdicts()
        self._judge: Judge | None = None  # of the latest save
        self._generating = BackgroundGenerator(bench, options)

    def run(self, on_ready: Callable[[], None]) -> None:
        """Ends only by Ctrl-C."""
        root, file = self.target.root, self.target.file
        flat = {root}
        if file:
            flat |= {file.parent, file.resolve().parent}
        try:
            with closing(saves(self.target.folders, flat)) as changes:
                for changed in changes:
                    if not changed:
                        on_ready()
                    self._start_judging(self._affected(changed))
        finally:
            self._keep_overwritten()
            self._cancel()
            self._generating.close()

    def _keep_overwritten(self) -> None:
        """On exit, keep what a file held at the start, if a save that was not yet reported replaced it."""
        for path in [*self.not_yet_kept]:
            if not holds(path, self.sources[path]):
                self._keep_waiting(path, self.sources[path])

    def _keep_waiting(self, path: Path, source: bytes) -> None:
        versions = Versions(self.target.root, self.target.challenge_of(path), path)
        try:
            versions.keep(source, Status.WAITING)
        except (GolfError, OSError) as error:
            self.display.note(f"this version cannot be kept: {explained(error)}")

    def _affected(self, changed: set[Path]) -> list[Path]:
        """The files to judge: those that were saved, or else the latest, at the start or on new rules."""
        saved = [path for path in self.target.files() if self._was_saved(path, changed)]
        if saved:
            self.latest = max(saved, key=os.path.getmtime)
            return saved
        latest = self.latest
        if latest is None or not latest.is_file():
            return []
        if not changed or any(self.target.bears_on(path, latest) for path in changed):
            return [latest]
        return []

    def _was_saved(self, path: Path, changed: set[Path]) -> bool:
        """Whether the file was written, or came with a folder that was put in place."""
        try:
            has_folder_changed = not changed.isdisjoint(path.parents)
            if has_folder_changed and path.read_bytes() != self.sources.get(path):
                return True
            return bool({path, path.resolve()} & changed)
        except OSError:
            return False

    def _start_judging(self, files: list[Path]) -> None:
        entries = []
        for path in files:
            if path in self.not_yet_kept:
                self._keep_waiting(path, self.sources[path])
                self.not_yet_kept.remove(path)
            try:
                entries.append(self._read(path))
            except (GolfError, OSError) as error:
                self.display.note(explained(error))
        # One save can be reported twice.
        entries = [entry for entry in entries if entry != self.waiting.get(entry.path)]
        if not entries:
            return
        self._cancel()
        for entry in entries:
            self.waiting.pop(entry.path, None)
            self.unsettled[entry.path] = entry
        self.waiting = {entry.path: entry for entry in entries} | self.waiting
        self._judge = judge = self.bench.new_judge(self.options, self.display.note)
        self._generating.start(entries[0], judge.suite(entries[0].challenge))
        judge.workers.start(lambda: self._judge_waiting(judge))

    def _read(self, path: Path) -> Entry:
        """The save is set aside first, so that it is kept even while its challenge is broken."""
        source = None
        if path.stat().st_size <= MIB:
            source = path.read_bytes()
            self._keep_waiting(path, source)
        entry = self.target.entry(path)
        if entry.source != source and not entry.unread:
            self._keep_waiting(path, entry.source)
        return entry

    def _cancel(self) -> None:
        if self._judge:
            self._judge.close()

    def _judge_waiting(self, judge: Judge) -> None:
        try:
            for entry in [*self.waiting.values()]:
                self._judge_and_show(judge, entry)
            for entry in [*self.unsettled.values()]:
                for kept in self._versions(entry).all():
                    if kept.status is Status.WAITING:
                        self._settle(judge, entry.with_source(kept.source))
                judge.workers.stop.check()
                del self.unsettled[entry.path]
        except (GolfError, OSError) as error:
            self.waiting.clear()
            self.display.note(explained(error))

    def _judge_and_show(self, judge: Judge, entry: Entry) -> None:
        before = self.sources.get(entry.path)
        self.sources[entry.path] = entry.source
        change = None
        shown = entry
        if entry.challenge.scores_by_code:  # any other size is shown without waiting for the challenge's code
            shown = judge.reviewed(entry)
        if before is not None and before != entry.source:
            change = _change_since(before, entry)
        self.display.saved(shown, change, self._leader(entry))

        def interim(cases: int, failed: Outcome | None) -> None:
            judge.workers.stop.check()
            if failed:
                self.verdicts.remember(Judgement(entry, failed))
            self.display.interim(cases, failed)

        judgement = judge.judge(entry, interim)
        judge.workers.stop.check()
        if not judgement.skipped:
            self.verdicts.remember(judgement)
        self._settle(judge, entry, lambda: self.display.judged(judgement))
        if judgement.passed and self.target.shows_stderr:
            runs = try_inputs(judge, entry, first_cases(judge, entry, STDERR_CASES))
            judge.workers.stop.check()
            self.display.tried(runs)
        del self.waiting[entry.path]

    def _settle(self, judge: Judge, entry: Entry, announce: Callable[[], None] = lambda: None) -> None:
        """Keep or drop a waiting version, by its verdict."""

        def passes(source: bytes) -> bool:
            return self.verdicts.passes(judge, entry.with_source(source))

        units = self._versions(entry).settle(entry.source, passes)
        announce()
        if units:
            self.display.kept(entry, units)

    def _versions(self, entry: Entry) -> Versions:
        return Versions.of(self.target.root, entry)

    def _leader(self, entry: Entry) -> Leader | None:
        """The best of the other entries that are not known to fail, and of this one's kept versions."""
        challenge = entry.challenge
        leaders = []
        with suppress(GolfError, OSError):
            saved = read_scores(self.target.root / "scores.json", self.display.note).entries
            known = {(record.challenge_hash, record.entry_hash): record.passed for record in saved}
            known |= self.verdicts.by_digests
            others = Workspace(self.target.root).entries(challenge)[0]
            rivals = [other for other in others if other.path != entry.path and not other.near_miss]
            for rival, score in zip(rivals, entry_scores(rivals), strict=True):
                passed = known.get((challenge.digest, rival.digest))
                if passed is not False and score is not None:
                    leaders.append(Leader(rival.name, score, bool(passed)))
            for kept in self._versions(entry).records():
                version = entry.with_source(kept.source)
                if known.get((challenge.digest, version.digest)) is not False and kept.score is not None:
                    leaders.append(Leader("a kept version", kept.score, True))
        return min(leaders, key=lambda leader: rank_key(leader.score, challenge.settings.best), default=None)


def _change_since(before: bytes, entry: Entry) -> Decimal | None:
    """In the score, which it is shown beside. None if either version has no score."""
    if not entry.bonus and not entry.challenge.scores_by_code:
        return Decimal(length_of(entry) - length_of(entry.with_source(before)))
    old, new = version_scores(entry, [before, entry.source])
    if old is None or new is None:
        return None
    return behind(new, old, "lowest")
