"""A challenge's cases, loaded when first needed and shared between threads."""

import threading
from fnmatch import fnmatchcase

from golfbench.authoring import Case
from golfbench.cache import Cache
from golfbench.cases.generator import generate, input_hooks
from golfbench.cases.reference import Reference
from golfbench.cases.shared import shared_cases, unanswered
from golfbench.errors import GolfError
from golfbench.files import shown
from golfbench.stop import Stop
from golfbench.workspace.challenge import Challenge, Terms


class Suite:
    def __init__(self, challenge: Challenge, cache: Cache, stop: Stop) -> None:
        self.challenge, self.cache, self.stop = challenge, cache, stop
        self.reference = Reference(challenge)
        self._shared: list[Case] | None = None
        self._is_verified = False
        self._batches: dict[object, list[Case]] = {}
        self._locks: dict[object, threading.Lock] = {}

    def verify(self) -> None:
        """Raise GolfError if the challenge's code does not load, or a shared case is invalid or wrong."""
        if not self._is_verified and not self.cache.get(("verified", self.challenge.digest), bool):
            self.shared()
        self._is_verified = True

    def shared(self, terms: Terms | None = None) -> list[Case]:
        with self._locks.setdefault("shared", threading.Lock()):
            if self._shared is None:
                key = ("verified", self.challenge.digest)
                is_verified = self.cache.get(key, bool)
                self._shared = shared_cases(self.reference, verify=not is_verified)
                if not is_verified:
                    self.reference.checks(self.challenge.terms())
                    for bonus in self.challenge.settings.bonus.values():
                        for hook in filter(None, (bonus.check, bonus.show)):
                            self.reference.code.require(hook)
                    self.cache.put(key, True)
        if terms is None or "*" in terms.shared:
            return self._shared
        return [case for case in self._shared if any(fnmatchcase(case.name, glob) for glob in terms.shared)]

    def require_outputs(self, terms: Terms, count: int) -> None:
        """Raise GolfError unless there are cases, and something can tell a right output for each."""
        reference, folder = self.reference, shown(self.challenge.folder)
        shared, is_generating = self.shared(terms), bool(count and self.hooks(terms))
        if not shared and not is_generating:
            advice = "add some to cases/, or an inputs.py" if count else "raise --cases"
            raise GolfError(f"{folder} has no cases to judge by; {advice}")
        if reference.solver or reference.checks(terms) or terms.show:
            return
        if any(case.expected is None for case in shared) and (where := unanswered(reference)):
            raise GolfError(f"{where} has no output, and there is no solve.py to give one")
        if is_generating:
            raise GolfError(f"{folder} generates inputs, but has no solve.py or check.py to judge them by")

    def hooks(self, terms: Terms) -> tuple[str, ...]:
        return input_hooks(self.reference, terms.inputs)

    def generated(self, terms: Terms, count: int, seed: int, *, keep: bool = True) -> list[Case]:
        cache = self.cache if keep else Cache(enabled=False)
        key = ("cases", self.challenge.code_digest, self.hooks(terms), count, seed)
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._batches:
                self._batches[key] = cache.remember(key, list[Case], lambda: self.fresh(terms, count, seed))
            return self._batches[key]

    def fresh(self, terms: Terms, count: int, seed: int) -> list[Case]:
        """A batch that is not kept."""
        hooks = self.hooks(terms)
        return generate(self.reference, hooks, count, seed, self.stop) if hooks and count else []
