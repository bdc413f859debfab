"""A challenge's cases, loaded when first needed and shared between threads."""

import threading
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any

from msgspec.structs import replace

from golfbench.authoring import Case
from golfbench.cache import Cache
from golfbench.cases.bundles import bundled
from golfbench.cases.code.calls import Code
from golfbench.cases.code.reads import are_current
from golfbench.cases.code.shared_cases import shared_cases
from golfbench.cases.generator import generate
from golfbench.cases.reference import Reference
from golfbench.cases.shared import hidden_inputs, input_texts, unanswered
from golfbench.errors import GolfError
from golfbench.files import display_path
from golfbench.system.sandbox import Sandbox
from golfbench.system.stop import waiting_for
from golfbench.workspace.challenge import Challenge, TestConfig

TRIED_CHECKS = 20  # cases


class Suite:
    def __init__(self, challenge: Challenge, cache: Cache, sandbox: Sandbox | None = None) -> None:
        self.challenge = challenge
        self.reference = Reference(challenge, cache, sandbox)
        #: The first fault that was found in the challenge, so that nobody waits for it again.
        self.fault: GolfError | None = None
        self._is_verified = False
        self._batches: dict[Any, list[Case]] = {}
        self._locks: dict[Any, threading.Lock] = {}

    def verify(self) -> None:
        """Raise GolfError if the challenge's code does not load, or a shared case is invalid or wrong."""
        key = ("verified", self.challenge.digest)
        if not self._is_verified and not self.reference.recall(key, bool):
            self.shared()
            self._refuse_unused_comparison()
            self.reference.keep(key, True)
        self._is_verified = True

    def exercise(self) -> None:
        """Raise GolfError unless all of its code works, also what no entry happens to need."""
        self.verify()
        challenge = self.challenge
        reference = self.reference
        for bonus in ((), *((name,) for name in challenge.settings.bonus)):
            for config in challenge.demands(bonus):
                cases = [*self.shared(config), *self.generated(config, config.cases, 0)]
                if cases:
                    self.require_outputs(config, config.cases)
                for case in cases[:TRIED_CHECKS]:
                    for hook in config.shows:
                        reference.ask(Code.show, hook, case.input)
                    if reference.facts.has_checker and not config.replaces_output:
                        reference.try_checker(case)

    def _refuse_unused_comparison(self) -> None:
        settings = self.challenge.settings
        is_used = any(bonus.show and not bonus.check for bonus in settings.bonus.values())
        is_used = is_used or (
            settings.compare == "picture" and not (self.challenge.folder / "check.py").exists()
        )
        if self.reference.facts.has_checker and not is_used and (names := settings.comparison_keys):
            place = display_path(self.challenge.folder / "challenge.toml")
            raise GolfError(f"{place}: `{names[0]}` has no effect, since check.py decides; remove it")

    def stored(self) -> list[Case]:
        """The shared cases, one by one even where a run gets many."""
        key = ("stored", self.challenge.digest)
        has_code = self.challenge.has_code
        return self._once(key, lambda: self.reference.ask(shared_cases), is_cached=has_code)

    def _as_runs(self, cases: list[Case]) -> list[Case]:
        settings = self.challenge.settings
        if not settings.site.bundles_tests:
            return cases
        return bundled(cases, replace(settings, test_separator=self._separator()))

    def _separator(self) -> str:
        if self.challenge.has_code:
            return self.reference.facts.separator
        return self.challenge.settings.test_separator

    def as_solved(self, cases: list[Case]) -> list[Case]:
        """The cases as `solve` takes them: one by one, where it answers a single test of a run."""
        if not self.reference.facts.run_size:
            return cases
        tests = {test: run.origin for run in cases for test in run.input or ()}
        return [
            Case(test, self.reference.ask(Code.solve, test), origin=origin) for test, origin in tests.items()
        ]

    def shared(self, config: TestConfig | None = None) -> list[Case]:
        cases = self._once(("shared",), lambda: self._as_runs(self.stored()), is_cached=False)
        if config is None or "*" in config.shared:
            return cases
        return [case for case in cases if any(fnmatchcase(case.name, glob) for glob in config.shared)]

    @property
    def cases_are_whole_task(self) -> bool:
        """Whether an entry will never meet an input beyond the shared cases."""
        site, facts = self.challenge.settings.site, self.reference.facts
        if site.scores_shared_cases or not facts.has_input:
            return True
        if facts.has_generator:
            return False
        inputs = [case.input for case in self.stored()]
        if site.bundles_tests:  # a fixed test is one string, where a saved run of drawn tests is a list
            return not any(isinstance(given, list) and given for given in inputs)
        return not self.challenge.settings.inputs and all(given is None for given in inputs)

    def require_outputs(self, config: TestConfig, count: int) -> None:
        """Raise GolfError unless there are cases, and something can tell a right output for each."""
        reference = self.reference
        folder = display_path(self.challenge.folder)
        shared = self.shared(config)
        is_generating = bool(count and self.hooks(config))
        if not shared and not is_generating:
            advice = "raise --cases"
            if count:
                advice = "add some to cases/, or an inputs.py"
            raise GolfError(f"{folder} has no cases to judge by; {advice}")
        if reference.facts.has_solver or reference.checks(config) or config.shows:
            return
        if any(case.expected is None for case in shared) and (where := unanswered(self.challenge)):
            raise GolfError(f"{where} has no output, and there is no solve.py to give one")
        if is_generating:
            raise GolfError(f"{folder} generates inputs, but has no solve.py or check.py to judge them by")

    def hooks(self, config: TestConfig) -> tuple[str, ...]:
        """Where inputs come from; nowhere, if the challenge has no generator."""
        if config.inputs:
            return config.inputs
        if self.reference.facts.has_generator:
            return ("inputs:inputs",)
        return ()

    def generated(self, config: TestConfig, count: int, seed: int, *, keep: bool = True) -> list[Case]:
        if not count or not self.hooks(config):
            return []
        key = ("cases", self.challenge.code_digest, self.hooks(config), count, seed, keep)
        cases = self._once(key, lambda: self.fresh(config, count, seed), is_cached=keep)
        if self.challenge.skips_hidden_cases:
            return self._once(("not hidden", *key), lambda: self._not_hidden(cases), is_cached=False)
        return cases

    def _not_hidden(self, cases: list[Case]) -> list[Case]:
        """A generated input may happen to be that of a hidden case."""
        hidden = hidden_inputs(self.challenge)
        return [case for case in cases if hidden.isdisjoint(input_texts(case, self.challenge))]

    @property
    def is_current(self) -> bool:
        """Whether all that the challenge's code has read is as it was."""
        return are_current(dict(self.reference.reads))

    def forget_unkept(self) -> None:
        """Drop the batches that were generated with `keep=False`, which is the last part of their key."""
        self._batches = {key: cases for key, cases in self._batches.items() if key[-1] is not False}

    def fresh(self, config: TestConfig, count: int, seed: int) -> list[Case]:
        """A batch that is not kept."""
        hooks = self.hooks(config)
        if not hooks or not count:
            return []
        return self._as_runs(generate(self.reference, hooks, count, seed))

    def _once(self, key: Any, make: Callable[[], list[Case]], *, is_cached: bool) -> list[Case]:
        """Make a batch only once. Other threads that want the same batch wait for it."""
        with waiting_for(self._locks.setdefault(key, threading.Lock())):
            if key not in self._batches:
                if self.fault:
                    raise self.fault
                try:
                    if is_cached:
                        self._batches[key] = self.reference.remember(key, list[Case], make)
                    else:
                        self._batches[key] = make()
                except GolfError as error:
                    self.fault = error
                    raise
            return self._batches[key]

    def close(self) -> None:
        self.reference.close()
