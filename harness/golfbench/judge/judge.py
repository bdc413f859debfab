"""Judge entries, without repeating work."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

import msgspec

from golfbench.authoring import Case
from golfbench.cache import Cache
from golfbench.cases.suite import Suite
from golfbench.execute.sandbox import Sandbox
from golfbench.execute.toolchain import Toolchain, find_toolchain
from golfbench.judge.outcome import Failure, Outcome, Result, Verdict
from golfbench.judge.workers import Workers
from golfbench.text import decoded, valid
from golfbench.workspace.challenge import MIB, Challenge
from golfbench.workspace.entries import Entry
from golfbench.workspace.languages import Language

if TYPE_CHECKING:
    from golfbench.judge.contestant import Contestant

XVFB = Language(id="<xvfb>", run=("Xvfb",), install="apt install xvfb")
FIRST_LOOK = 1  # shared cases before a watcher first hears; of a failure it hears at once
Interim = Callable[[Outcome], None]


class Options(msgspec.Struct, frozen=True, kw_only=True):
    cases: int | None = None
    seed: int | None = None
    jobs: int | None = None
    cache: bool = True
    cold: bool = False
    exact_count: bool = False  # `cases` also holds where a bonus or a slow language asks for fewer
    shrink: bool = True

    def count_for(self, entry: Entry) -> int:
        terms = entry.terms
        if self.cases is not None and self.exact_count:
            return self.cases
        wanted = terms.cases if self.cases is None else self.cases
        caps = (wanted, entry.language.cases, terms.cases if terms.capped else None)
        return min(cap for cap in caps if cap is not None)


class Judge:
    """Good for one command: after Ctrl-C or an error its workers stay stopped."""

    def __init__(self, sandbox: Sandbox, options: Options | None = None) -> None:
        self.sandbox, self.options = sandbox, options or Options()
        self.cache = Cache(enabled=self.options.cache)
        self.workers = Workers(self.options.jobs)
        self.suites: dict[str, Suite] = {}
        self._toolchains: dict[str, Toolchain] = {}

    def suite(self, challenge: Challenge) -> Suite:
        if challenge.key not in self.suites:
            self.suites.setdefault(challenge.key, Suite(challenge, self.cache, self.workers.stop))
        return self.suites[challenge.key]

    def toolchain(self, language: Language) -> Toolchain:
        if (key := repr(language)) not in self._toolchains:
            self._toolchains[key] = find_toolchain(language)
        return self._toolchains[key]

    @cached_property
    def xvfb(self) -> Toolchain:
        return find_toolchain(XVFB)

    def judge_all(
        self,
        entries: Sequence[Entry],
        done: Callable[[Result], object] = lambda _: None,
        challenges: Sequence[Challenge] = (),
    ) -> list[Result]:
        """The results, in order. `challenges` are verified even if they have no entry."""
        left, lock = Counter(entry.challenge.key for entry in entries), threading.Lock()
        unplayed = [challenge for challenge in challenges if challenge.key not in left]
        self.workers.each(
            lambda challenge: Suite(challenge, self.cache, self.workers.stop).verify(), unplayed
        )

        def judge_and_let_go(entry: Entry) -> Result:
            result = self.judge(entry)
            with lock:
                left[entry.challenge.key] -= 1
                if not left[entry.challenge.key]:
                    del self.suites[entry.challenge.key]
            return result

        return self.workers.each(judge_and_let_go, entries, done)

    def judge(self, entry: Entry, interim: Interim | None = None) -> Result:
        """Call it on a worker. `interim` hears of the first cases, and of a failure before it is shrunk."""
        self.suite(entry.challenge).verify()
        if refusal := self.refusal(entry):
            return Result(entry, refusal)
        options, language = self.options, entry.language
        tools = (language, self.toolchain(language).stamp, entry.output == "window" and self.xvfb.stamp)
        manner = (
            options.count_for(entry),
            options.seed or 0,
            options.cold,
            options.shrink,
            self.sandbox.active,
        )
        key = ("verdict", entry.digest, entry.near_miss, entry.challenge.digest, tools, manner)
        outcome = self.cache.get(key, Outcome)
        if outcome is None or (outcome.failure and not os.path.exists(outcome.failure.picture or "/")):
            outcome = self._hear(entry, interim)
            is_settled = outcome.verdict not in (Verdict.TIMEOUT, Verdict.SKIPPED)
            if is_settled and (outcome.passed_some or not entry.near_miss):
                self.cache.put(key, outcome)
        return Result(entry, outcome)

    def refusal(self, entry: Entry) -> Outcome | None:
        """The outcome of an entry that cannot be run at all."""
        language, limit = entry.language, entry.challenge.settings.source_limit
        if len(entry.source) > limit * MIB:
            return Outcome(Verdict.LIMIT, failure=Failure(reason=f"its source is larger than {limit:g} MiB"))
        if not language.run:
            reason = f"{language.name} is only counted; to run it, give it a `run` command in golf.toml"
            return Outcome(Verdict.SKIPPED, failure=Failure(reason=reason))
        for needed in (language, XVFB) if entry.output == "window" else (language,):
            if missing := self.toolchain(needed).missing:
                reason = f"{missing[0]} is not installed" + f" ({needed.install})" * bool(needed.install)
                return Outcome(Verdict.SKIPPED, failure=Failure(reason=reason))
        return None

    @contextmanager
    def contestant(self, entry: Entry) -> Iterator["Contestant"]:
        """The entry, staged and compiled."""
        from golfbench.execute.build import build
        from golfbench.execute.stage import Stage
        from golfbench.judge.contestant import Contestant

        reference = self.suite(entry.challenge).reference
        xvfb = self.xvfb if entry.output == "window" else None
        stage = Stage(entry, self.toolchain(entry.language), self.sandbox, self.workers.stop)
        with closing(stage), closing(Contestant(stage, reference, xvfb)) as ready:
            ready.broken = build(stage, self.cache)
            yield ready

    def _hear(self, entry: Entry, interim: Interim | None) -> Outcome:
        from golfbench.judge.hearing import Hearing

        suite, terms, options = self.suite(entry.challenge), entry.terms, self.options
        shared, count = suite.shared(terms), options.count_for(entry)
        suite.require_outputs(terms, count)

        first = shared[:FIRST_LOOK] if interim else shared
        rest = shared[len(first) :]

        def generated() -> list[Case]:
            return suite.generated(terms, count, options.seed or 0)

        def after_round(passed: int) -> None:
            if interim and passed and passed == len(first):
                interim(Outcome(Verdict.PASS, passed))

        rounds = [lambda: first, *[lambda: rest] * bool(rest), generated]
        with self.contestant(entry) as contestant:
            if (broken := contestant.broken) and broken.cut:
                failure = Failure(reason=broken.reason, stderr=valid(decoded(broken.stderr)))
                return Outcome(Verdict(broken.cut), failure=failure)
            hearing = Hearing(contestant, suite, rounds, self.workers, cold=options.cold)
            if entry.near_miss:
                return hearing.near_miss_outcome(hearing.first_miss())
            # Only a case of this very batch may go first: history must not change a verdict.
            key = ("failed last", entry.challenge.folder, entry.path.absolute(), entry.bonus)
            last = self.cache.get(key, Case)
            known = last and (shared if last.origin == "shared" else generated())
            miss = hearing.first_miss(last if known and last in known else None, after_round)
            if miss is None:
                return hearing.outcome(None)
            self.cache.put(key, miss.case)
            if interim:
                interim(hearing.outcome(miss))
            miss, shrunk = hearing.explained(miss) if options.shrink else (miss, False)
            return hearing.outcome(miss, shrunk=shrunk)
