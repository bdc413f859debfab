"""Call a challenge's own functions, turning their failures into messages."""

import copy
import inspect
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from golfbench.authoring import Case, Output, Wrong
from golfbench.cases.compare import as_text, compare
from golfbench.errors import GolfError
from golfbench.files import shown
from golfbench.workspace.challenge import Challenge, Terms
from golfbench.workspace.modules import ChallengeCode


def brief(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 200 else text[:200] + "..."


def plain(value: Any) -> Any:
    """The value as it is after a trip through JSON."""
    data = msgspec.json.encode(value, enc_hook=lambda array: array.tolist())
    return value if isinstance(value, str) else msgspec.json.decode(data)


class Reference:
    def __init__(self, challenge: Challenge, replaced: dict[Path, str] | None = None) -> None:
        self.challenge = challenge
        self.code = ChallengeCode(challenge.folder, challenge.code_digest + repr(replaced), replaced)

    @cached_property
    def solver(self) -> Callable[..., Any] | None:
        solver = self.code.find("solve:solve")
        return solver or (
            self.code.require("solve:solve") if self.code.has("solve") and not self.validator else None
        )

    @cached_property
    def validator(self) -> Callable[[Any], object] | None:
        validator: Callable[[Any], object] | None = self.code.find("solve:validate")
        return validator

    @cached_property
    def has_checker(self) -> bool:
        """Whether `check.py` holds the challenge's own check, and not only those of its bonuses."""
        hooks = [hook for b in self.challenge.settings.bonus.values() for hook in (b.check, b.show) if hook]
        if any(hook.startswith("check:") for hook in hooks):
            return "check:check" not in hooks and self.code.find("check:check") is not None
        return self.code.has("check") and self.code.require("check:check") is not None

    @cached_property
    def solver_takes_input(self) -> bool:
        return self.solver is None or bool(inspect.signature(self.solver).parameters)

    @property
    def has_input(self) -> bool:
        return self.solver_takes_input and self.challenge.settings.input != "none"

    def solve(self, given: Any, where: str = "") -> Any:
        if self.solver is None:
            raise GolfError(
                f"{where or self.challenge.name} has no output, and there is no `solve` to give one"
            )
        arguments = ["" if given is None else copy.deepcopy(given)] if self.solver_takes_input else []
        try:
            answer = self.solver(*arguments)
        except (Exception, SystemExit) as error:
            raise self.code.blame(error, "solve", f"solve() raises on {where or brief(given)}") from None
        place = f"{shown(self.challenge.folder / 'solve.py')}: solve()"
        if answer is None and isinstance(given, str | None):
            raise GolfError(f"{place} returns nothing for {where or brief(given)}; it must return the output")
        try:
            return plain(answer)
        except (TypeError, AttributeError, UnicodeError):
            raise GolfError(f"{place} returns {brief(answer)}, which is not text or JSON data") from None

    def objection(self, given: Any) -> str | None:
        """Why the input is not valid, if it is not."""
        try:
            verdict = self.validator(copy.deepcopy(given)) if self.validator and given is not None else None
        except (ValueError, AssertionError) as error:
            return str(error) or "validate() refuses it"
        except (Exception, SystemExit) as error:
            raise self.code.blame(error, "solve", f"validate() raises on {brief(given)}") from None
        return "validate() returns False" if verdict is False else None

    def expected_for(self, given: Any, where: str = "") -> Any:
        """The reference's output; None where there is no `solve`."""
        return self.solver and self.solve(given, where)

    def call(self, hook: str, *arguments: Any) -> Any:
        function = self.code.require(hook)
        try:
            return function(*arguments)
        except (Wrong, GolfError):
            raise
        except (Exception, SystemExit) as error:
            module, name = hook.split(":")
            given = arguments[0].input if isinstance(arguments[0], Case) else arguments[0]
            raise self.code.blame(error, module, f"{name}() raises on the input {brief(given)}") from None

    def checks(self, terms: Terms) -> tuple[str, ...]:
        return terms.checks or (("check:check",) if not terms.show and self.has_checker else ())

    def check(self, terms: Terms, case: Case, output: Output, *, returned: bool = False) -> None:
        """Raise Wrong unless the output is right."""
        hooks = self.checks(terms)
        for hook in hooks:
            if self.call(hook, copy.deepcopy(case), output) not in (None, True):
                place = f"{shown(self.challenge.folder / hook.split(':')[0])}.py"
                raise GolfError(f"{place}: a check must return nothing, and raise golfbench.Wrong to refuse")
        if terms.show:
            case = Case(case.input, self.call(terms.show, copy.deepcopy(case.input)))
            if isinstance(case.expected, list) and any(hasattr(item, "packed") for item in case.expected):
                raise GolfError(f"{self.challenge.name}: a bonus that shows pictures needs a `check`")
        if terms.show or not hooks:
            try:
                compare(case, output, self.challenge.settings, returned=returned)
            except Wrong as wrong:
                wrong.expected = case.expected
                raise

    def settle(self, given: Any, stored: Any, where: str) -> Any:
        """The expected output of a shared case, after checking its stored output against `solve`."""
        if self.solver is None:
            return stored
        answer = self.solve(given, where)
        try:
            output = Output(as_text(answer), value=answer)
            compare(Case(given, stored), output, self.challenge.settings, returned=True)
        except Wrong:
            if not self._accepts(Case(given, answer), stored):
                cause = f"the case has {brief(stored)}, but solve() gives {brief(answer)}"
                raise GolfError(f"{where} disagrees with the reference: {cause}") from None
            return answer
        return stored

    def _accepts(self, case: Case, other: Any) -> bool:
        try:
            self.check(self.challenge.terms(), case, Output(as_text(other), value=other), returned=True)
        except Wrong:
            return False
        return self.has_checker
