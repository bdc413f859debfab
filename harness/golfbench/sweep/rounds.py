"""Choose the next search, and keep what it finds."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from golfbench.errors import GolfError
from golfbench.files import digest
from golfbench.history.versions import Kept, Versions
from golfbench.judge.judge import Judge
from golfbench.score.scoring import exact, rank_key, score_of, sort_keys
from golfbench.shorten.search.final_check import is_proven
from golfbench.shorten.search.shortener import LARGEST
from golfbench.sweep.job import Found, SweepJob, remote_job_of, search
from golfbench.sweep.ledger import Account, read_ledger, write_account
from golfbench.system.sandbox import Mode
from golfbench.workspace.entries import Entry

if TYPE_CHECKING:
    from golfbench.sweep.cluster import Cluster

SEARCH = "probed"  # in each account's digest, so that a search which was not starts afresh
MOST_MISSES = 2
SHORTEST_SEARCH = 3.0  # seconds


class Sweep:
    """Every challenge gets one search. After a save it gets another, and after a miss a longer one."""

    def __init__(
        self,
        root: Path,
        entries: Sequence[Entry],
        new_judge: Callable[[], Judge],
        *,
        pack: bool,
        author: str | None = None,
    ) -> None:
        self.root, self.new_judge, self.pack = root, new_judge, pack
        self.author = author
        self.entries: dict[str, list[Entry]] = {}
        paths = [entry.path for entry in entries]
        self._keys = dict(zip(paths, sort_keys(entries), strict=True))  # a hook may be slow, or hang
        for entry in sorted(entries, key=lambda entry: (entry.challenge.name, self._keys[entry.path])):
            if author not in (None, entry.author):
                continue
            if not entry.near_miss and entry.output != "window" and len(entry.source) <= LARGEST:
                self.entries.setdefault(entry.challenge.folder.name, []).append(entry)
        ledger = read_ledger(root)
        earlier, self._fitted = ledger.accounts, ledger.fitted
        self.accounts: dict[str, Account] = {}
        for name, own in self.entries.items():
            state = digest(SEARCH, own[0].challenge.digest, str(pack), *(entry.digest for entry in own))
            account = earlier.get(self._ledger_key(name))
            if account is None or account.digest != state:
                account = Account(state)
            self.accounts[name] = account
        # A version's doubts hold whichever sweep found it.
        self._doubts = {account.version: account.doubts for account in earlier.values() if account.doubts}
        self._checked = {account.checked for account in earlier.values()}
        self._refuted: set[str] = set()
        self.left_out: dict[str, str] = {}  # with the reason
        # A sweep that had come to its end goes on for one more round.
        misses = [account.misses for account in self.accounts.values() if not account.is_exhausted]
        self._most_misses = max(MOST_MISSES, 1 + min(misses, default=0))
        self._jobs: dict[str, SweepJob] = {}
        self.on_saving: Callable[[str, Account], None] = lambda *_: None
        self.on_progress: Callable[[str], None] = lambda _: None

    @property
    def saved(self) -> Decimal:
        return exact(sum(account.saved for account in self.accounts.values()))

    def versions(self, entry: Entry) -> Versions:
        return Versions.of(self.root, entry)

    def entry_of(self, name: str) -> Entry:
        """The entry that the challenge's account is about."""
        return next(entry for entry in self.entries[name] if entry.name == self.accounts[name].entry)

    def result_of(self, name: str) -> tuple[Entry, bytes] | None:
        """The best passing entry and a shorter version of it that passes now, whichever sweep found that."""
        if name in self.left_out and not self.accounts[name].version:
            return None
        if not any(self._shorter_versions(entry) for entry in self.entries[name]):
            self.accounts[name].after = self.accounts[name].before
            self.accounts[name].version = ""
            return None
        try:
            shortest = self._start_of(name)
        except GolfError as error:
            self._leave_out(name, str(error))
            return None
        if not self.accounts[name].version:
            return None
        return self.entry_of(name), shortest.source

    def _shorter_versions(self, entry: Entry) -> list[Kept]:
        records = self.versions(entry).records()
        own, best = self._keys[entry.path], entry.challenge.settings.best
        return [kept for kept in records if kept.score is not None and rank_key(kept.score, best) < own]

    def _ledger_key(self, name: str) -> str:
        if self.author is None:
            return name
        return f"{name}/{self.author}"

    def run_here(self, deadline: float, each: float) -> None:
        while job := self._next(deadline, each):
            name = job.entry.challenge.folder.name
            try:
                with closing(self.new_judge()) as judge:
                    found = search(judge, job, lambda detail: self.on_progress(f"{name}: {detail}"))  # noqa: B023
            except GolfError as error:
                self._leave_out(name, str(error))
                continue
            self._record(name, found)
            if found.was_interrupted:
                raise KeyboardInterrupt

    def run_on(self, cluster: "Cluster", deadline: float, each: float, sandbox: Mode) -> None:
        with closing(self.new_judge()) as judge:
            options = judge.options
        while time.monotonic() < deadline + each:
            places = cluster.places
            while len(cluster.running) < max(1, places) and (job := self._next(deadline, each)):
                cluster.start(remote_job_of(self.root, job, options, sandbox))
            if not cluster.running:
                return
            self.on_progress(f"{len(cluster.running)} running" if places else "waiting for a worker")
            for name, found in cluster.finished():
                if isinstance(found, str):
                    self._leave_out(name, found)
                else:
                    entry = self._jobs[name].entry
                    with closing(self.new_judge()) as judge:
                        if found.source != entry.source and not is_proven(judge, entry, found.source):
                            found = Found(entry.source, [], is_exhausted=False)
                    self._record(name, found)

    def _next(self, deadline: float, each: float) -> SweepJob | None:
        while (left := deadline - time.monotonic()) > 0:
            waiting = {
                name: account
                for name, account in self.accounts.items()
                if account.misses < self._most_misses
                and not account.is_exhausted
                and name not in (self._jobs | self.left_out)
            }
            unsearched = sum(not account.searches for account in waiting.values())
            if not waiting or (left < SHORTEST_SEARCH / 2 and not unsearched):
                break
            name = min(waiting, key=lambda name: _place_in_line(waiting[name]))
            fair = max(SHORTEST_SEARCH, left / max(1, unsearched))
            try:
                start = self._start_of(name)
            except GolfError as error:
                self._leave_out(name, str(error))
            else:
                seconds = min(each * 2 ** waiting[name].misses, fair, left)
                self._jobs[name] = SweepJob(start, seconds, self.pack)
                return self._jobs[name]
        return None

    def _start_of(self, name: str) -> Entry:
        """The best entry that passes, as its shortest kept version that does."""
        account = self.accounts[name]
        with closing(self.new_judge()) as judge:

            def passes(entry: Entry) -> bool:
                return judge.workers.call(lambda: judge.judge(entry)).passed

            if (entry := next(filter(passes, self.entries[name]), None)) is None:
                raise GolfError("no entry passes")
            account.entry, account.best = entry.name, entry.challenge.settings.best
            account.before = account.after = score_of(entry)
            for kept in self._shorter_versions(entry):
                version = entry.with_source(kept.source)
                if passes(version) and self._agrees(judge, entry, kept):
                    account.checked = _check_key(entry, version.source)
                    account.after, account.version = score_of(version), kept.id
                    account.doubts = account.doubts or [*self._doubts.get(kept.id, [])]
                    return version
        account.version, account.doubts = "", []
        return entry

    def _agrees(self, judge: Judge, entry: Entry, kept: Kept) -> bool:
        """A kept version may have been fitted to the cases, so passing them is not enough."""
        key = _check_key(entry, kept.source)
        suite = judge.suite(entry.challenge)
        if key in self._checked or judge.workers.call(lambda: suite.cases_are_whole_task):
            return True
        if key not in self._refuted and kept.id not in self._fitted and is_proven(judge, entry, kept.source):
            self._checked.add(key)
            return True
        self._refuted.add(key)
        return False

    def _record(self, name: str, found: Found) -> None:
        account, entry = self.accounts[name], self._jobs.pop(name).entry
        score = score_of(entry.with_source(found.source))
        has_improved = rank_key(score, account.best) < rank_key(account.after, account.best)
        if has_improved:
            account.after, account.version = score, self.versions(entry).keep(found.source)
            account.doubts += found.doubts
            account.checked = _check_key(self.entry_of(name), found.source)
            self._checked.add(account.checked)
        if not found.was_interrupted:
            account.searches += 1
            account.misses += 1
            if has_improved:
                account.misses = 0
            account.is_exhausted = found.is_exhausted
        write_account(self.root, self._ledger_key(name), account)
        if has_improved:
            self.on_saving(name, account)

    def _leave_out(self, name: str, reason: str) -> None:
        self._jobs.pop(name, None)
        self.left_out[name] = reason


def _place_in_line(account: Account) -> tuple[bool, int, int]:
    """Those that have had no search come first, and then those that have missed least."""
    return account.searches > 0, account.misses, account.searches


def _check_key(entry: Entry, version: bytes) -> str:
    return digest(entry.challenge.digest, entry.digest, version)
