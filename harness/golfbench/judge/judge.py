"""Judge entries, without repeating work."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from golfbench.cases.code.reads import files_among
from golfbench.cases.reviewing import reviewed
from golfbench.cases.suite import Suite
from golfbench.cases.suites import Suites
from golfbench.errors import GolfError
from golfbench.execute.convention.spec import ConventionSpec
from golfbench.execute.machine import Machine
from golfbench.judge.options import Options
from golfbench.judge.outcome import Judged, Judgement, Outcome, Verdict
from golfbench.judge.refusal import refusal_of
from golfbench.system.box import inherited_limits
from golfbench.system.stop import Stop
from golfbench.system.workers import Workers
from golfbench.workspace.challenge import Challenge, bare_challenge
from golfbench.workspace.entries import Entry

if TYPE_CHECKING:
    from golfbench.execute.convention.convention import Convention
    from golfbench.judge.program import Program
    from golfbench.judge.stager import Stager

FEW = 12  # challenges; more are taken one after another, so that their processes can end
Interim = Callable[[int, Outcome | None], None]  # the cases so far, and a failure before it is shrunk


class Judge:
    """One call's judge, made by `Bench.new_judge`. After Ctrl-C or an error its workers stay stopped."""

    def __init__(
        self, machine: Machine, suites: Suites, workers: Workers, options: Options, *, until: Stop
    ) -> None:
        self.machine = machine
        self.workers = workers
        self.options = options
        self.cache = machine.cache
        self._specs: dict[tuple[str, str], ConventionSpec] = {}  # of the entries that it has judged
        self._suites = suites
        self._borrowed: dict[str, Suite] = {}  # by the challenge's key
        self._lock = threading.Lock()
        self._cleanup = ExitStack()
        self._cleanup.enter_context(workers.stop.following(until))
        machine.forget_changed_toolchains()

    def suite(self, challenge: Challenge) -> Suite:
        with self._lock:
            if challenge.key not in self._borrowed:
                self._borrowed[challenge.key] = self._suites.borrow(challenge)
            return self._borrowed[challenge.key]

    def judge_all(
        self,
        entries: Sequence[Entry],
        done: Callable[[Judgement], object] = lambda _: None,
        challenges: Sequence[Challenge] = (),
    ) -> Judged:
        """A fault in a challenge stops only its own entries. `challenges` are verified even without any."""
        remaining = Counter(entry.challenge.key for entry in entries)
        lock = threading.Lock()
        unplayed = [challenge for challenge in challenges if challenge.key not in remaining]
        remaining.update(challenge.key for challenge in unplayed)
        faults: dict[str, str] = {}
        files_read: dict[str, list[Path]] = {}

        def take(item: Entry | Challenge) -> Judgement | None:
            challenge = _challenge_of(item)
            try:
                if challenge.key in faults:
                    return None
                if not isinstance(item, Entry):
                    self.suite(challenge).verify()
                    return None
                judgement = self.judge(item)
                with lock:
                    done(judgement)
                return judgement
            except GolfError as error:
                faults.setdefault(challenge.key, str(error))
                return None
            finally:
                with lock:
                    remaining[challenge.key] -= 1
                    is_last = not remaining[challenge.key]
                # Giving the suite back now lets the challenge's processes end.
                if is_last and (suite := self._borrowed.pop(challenge.key, None)):
                    files_read.setdefault(challenge.name, []).extend(files_among(suite.reference.reads))
                    self._suites.give_back(suite)

        items: list[Entry | Challenge] = [*unplayed]
        if len(remaining) < FEW:
            items += sorted(entries, key=_slowest_first)
        else:
            items += entries
        results = {
            id(item): found for item, found in zip(items, self.workers.map(take, items), strict=True) if found
        }
        sound = [results[id(entry)] for entry in entries if entry.challenge.key not in faults]
        return Judged(sound, {key: faults[key] for key in sorted(faults)}, files_read)

    def judge(self, entry: Entry, interim: Interim | None = None) -> Judgement:
        """The entry's outcome, from the cache if possible. Call it on a worker."""
        self.suite(entry.challenge).verify()
        entry = self.reviewed(entry)
        if refusal := self.refusal(entry):
            return Judgement(entry, refusal)
        reference = self.suite(entry.challenge).reference
        key = self._verdict_key(entry)
        outcome = reference.recall(key, Outcome)
        if outcome is None or _has_lost_picture(outcome):
            from golfbench.judge.early import EarlyWord  # a run with nothing changed needs neither
            from golfbench.judge.pipeline import fresh_outcome

            early = None
            if interim:
                early = EarlyWord(interim, self.cache)
            outcome = fresh_outcome(entry, self.stager(entry.challenge), early)
            # A timeout or a skip may be due to the machine, so it is not cached.
            is_settled = outcome.verdict not in (Verdict.TIMEOUT, Verdict.SKIPPED)
            if is_settled and (outcome.passed_some or not entry.near_miss):
                reference.keep(key, outcome)
        if outcome.spec:
            self._specs[entry.digest, entry.challenge.key] = outcome.spec
        return Judgement(entry, outcome)

    def _verdict_key(self, entry: Entry) -> tuple[object, ...]:
        """All that a verdict rests on, but for what the challenge's code reads."""
        options = self.options
        machine = self.machine
        challenge = entry.challenge
        # What cannot matter is taken out, so that a new field is in the key unless someone says otherwise.
        own = replace(entry, challenge=bare_challenge(), path=Path(), author="", explanation="", label="")
        own = replace(own, place="", has_namesake=False)
        demands = challenge.demands(entry.bonus, window=entry.output == "window")
        counts = [options.count_for(entry, config) for config in demands]
        tools = [toolchain.stamp for toolchain in machine.toolchains(entry).values()]
        how = (counts, options.seed or 0, options.cold, machine.sandbox.way, inherited_limits())
        return "verdict", own, challenge.digest, tools, how, options.shrinking, options.forks_repeats

    def reviewed(self, entry: Entry) -> Entry:
        """The entry with what its challenge's rules and hooks make of its source."""
        return reviewed(entry, self.suite(entry.challenge).reference)

    def refusal(self, entry: Entry) -> Outcome | None:
        return refusal_of(entry, self.machine, self.suite(entry.challenge))

    def stager(self, challenge: Challenge) -> "Stager":
        from golfbench.judge.stager import Stager

        return Stager(self.machine, self.suite(challenge), self.workers, self.options)

    def convention(self, entry: Entry) -> "Convention":
        """The declared one; or the one that the entry passed under, or came nearest to passing under."""
        from golfbench.judge.answer_function import calling_answer

        stager = self.stager(entry.challenge)
        spec = self._specs.get((entry.digest, entry.challenge.key))
        if spec is None and entry.challenge.settings.finds_conventions:
            spec = self.judge(entry).outcome.spec
        if spec is not None:
            return stager.convention(entry, spec)
        with stager.program(entry, stager.declared_spec(entry)) as program:
            settled, _ = calling_answer(program)
            return settled.convention

    def program(
        self, entry: Entry, convention: "Convention | ConventionSpec | None" = None
    ) -> AbstractContextManager["Program"]:
        return self.stager(entry.challenge).program(entry, convention or self.convention(entry))

    def close(self) -> None:
        self.workers.close()
        self._cleanup.close()
        while self._borrowed:
            self._suites.give_back(self._borrowed.popitem()[1])


def _challenge_of(item: Entry | Challenge) -> Challenge:
    if isinstance(item, Entry):
        return item.challenge
    return item


def _has_lost_picture(outcome: Outcome) -> bool:
    """A cached failure is of no use once the picture file that it names has been deleted."""
    if outcome.failure is None or not outcome.failure.picture:
        return False
    return not os.path.exists(outcome.failure.picture)


def _slowest_first(entry: Entry) -> tuple[bool, bool, bool]:
    """What takes long, or cannot be shared among workers, goes first, so that no core is idle at the end."""
    return entry.output != "window", entry.language.startup < 1, entry.io != "function"
