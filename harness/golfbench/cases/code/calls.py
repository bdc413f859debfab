"""Call a challenge's own functions, turning their failures into messages."""

import copy
import sys
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import msgspec

from golfbench.authoring import Case, Frame, Output, Wrong
from golfbench.cases.bundles import joined_answers
from golfbench.cases.code.loading import Modules
from golfbench.cases.compare import difference
from golfbench.cases.output import Answer, Mismatch
from golfbench.cases.values import NotPlain, brief, plain, showable
from golfbench.errors import GolfError
from golfbench.files import display_path
from golfbench.pictures.embedding import embedded
from golfbench.text import counted
from golfbench.workspace.challenge import Challenge

if TYPE_CHECKING:
    from golfbench.pictures.contained import ContainedDecoder
    from golfbench.system.python_process import Parent

WINDOW_TOLERANCE = 250  # milliseconds


class Facts(msgspec.Struct, frozen=True):
    """What the code offers."""

    has_solver: bool
    has_validator: bool
    has_checker: bool
    has_generator: bool
    has_input: bool
    solver_takes: int  # arguments
    checks_source: bool = False
    run_size: int = 0  # tests, for a hole whose `solve` answers one
    separator: str = "\n"  # between their answers
    takes_runs: bool = False  # a hole's `solve` gets all of a run's arguments


class Code:
    """A challenge's own functions. Each is named by a hook, such as "solve:solve"."""

    def __init__(self, challenge: Challenge, parent: "Parent | None" = None) -> None:
        self.challenge = challenge
        self.parent = parent
        self.draws = challenge.settings.compare == "picture"
        self.modules = Modules(challenge.folder)
        self._found: dict[str, Any] = {}
        self._parameter_counts: dict[str, int] = {}
        self._places: dict[str, str] = {}

    def note(self, hook: str, doing: str) -> None:
        """Say what runs next, so that a hang or a crash can be put down to it."""
        if hook not in self._places:
            self._places[hook] = self.modules.place(hook.split(":")[0])
        if self.parent:
            self.parent.note(f"{self._places[hook]}: {doing}")

    def find(self, hook: str) -> Any:
        if hook not in self._found:
            self.note(hook, "loading it")
            self._found[hook] = self.modules.find(hook)
            if hook == "check:check" and self._found[hook] is None and self.draws:
                from golfbench.pictures.likeness import same_picture

                self._found[hook] = partial(same_picture, leeway=self.challenge.settings.tolerance)
        return self._found[hook]

    def require(self, hook: str) -> Any:
        found = self.find(hook)
        if found is None:
            return self.modules.require(hook)
        return found

    def call(self, hook: str, where: str, *arguments: Any, expected: tuple[type[Exception], ...] = ()) -> Any:
        """Call the hook. Any exception but an `expected` one becomes a GolfError that names `where`."""
        function = self.require(hook)
        module, name = hook.split(":")
        self.note(hook, f"{name}() on {where}")
        try:
            return function(*arguments)
        except expected:
            raise
        except BaseException as error:
            raise self.modules.blame(error, module, f"{name}() raises on {where}") from None

    @cached_property
    def validator(self) -> str | None:
        """The hook of `validate`, which may be in validate.py or in solve.py."""
        beside_solve = self.find("solve:validate")
        apart = self.find("validate:validate")
        if beside_solve is None and apart is None:
            return None
        if apart is None:
            return "solve:validate"
        if beside_solve is not None and beside_solve is not apart:  # one file may import it from the other
            places = f"{self.modules.place('solve')} and {self.modules.place('validate')}"
            raise GolfError(f"{places} both define `validate`; delete one of the two functions")
        return "validate:validate"

    @cached_property
    def offers(self) -> Facts:
        has_validator = self.validator is not None
        solver = self.find("solve:solve")
        solve_py_validates = self.find("solve:validate") is not None
        if solver is None and (self.draws or (self.modules.has("solve") and not solve_py_validates)):
            self.require("solve:solve")
        takes = 1
        if solver is not None:
            takes = self._parameters("solve:solve")
        has_input = bool(takes) and self.challenge.settings.input != "none"
        has_generator = has_input and self.modules.has("inputs")
        facts = Facts(
            solver is not None,
            has_validator,
            self._has_checker(),
            has_generator,
            has_input,
            takes,
            self.checks_source,
        )
        if not self.challenge.settings.site.bundles_tests:
            return facts
        return msgspec.structs.replace(
            facts,
            run_size=self.find("solve:RUN_SIZE") or 0,
            separator=self.find("solve:SEPARATOR") or self.challenge.settings.test_separator,
            takes_runs=bool(self.find("solve:WHOLE_RUNS")),
        )

    @cached_property
    def fixed_tests(self) -> list[Any]:
        """What every batch of a hole holds besides its generated tests. They are valid by definition."""
        if not self.challenge.settings.site.bundles_tests:
            return []
        return list(self.find("solve:FIXED_TESTS") or ())

    @cached_property
    def checks_source(self) -> bool:
        found = self.find("check:check_source") is not None
        if not found and self.find("solve:check_source") is not None:
            raise GolfError(f"{self.modules.place('solve')}: `check_source` belongs in check.py")
        return found

    def facts(self) -> Facts:
        if self.challenge.has_score_module:
            self.require("score:score")
        for name, bonus in self.challenge.settings.bonus.items():
            for key in ("when", "validate"):
                try:
                    if hook := getattr(bonus, key):
                        self.require(hook)
                except GolfError as error:
                    place = display_path(self.challenge.folder / "challenge.toml")
                    raise GolfError(f"{place}: `{key}` of [bonus.{name}]: {error}") from None
        for bonus in self.challenge.settings.bonus.values():
            for hook in filter(None, (bonus.check, bonus.show)):
                self.require(hook)
        return self.offers

    def _parameters(self, hook: str) -> int:
        """How many arguments the function needs; one if it merely accepts some."""
        import inspect

        try:
            parameters = inspect.signature(self.find(hook)).parameters.values()
        except ValueError:  # a built-in function
            return 1
        except TypeError:
            module, name = hook.split(":")
            raise GolfError(f"{self.modules.place(module)}: `{name}` must be a function") from None
        needed = [p for p in parameters if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD]
        return len(needed) or min(1, len(parameters))

    def _has_checker(self) -> bool:
        """Whether `check.py` holds the challenge's own check, and not only those of its bonuses."""
        hooks: list[str] = []
        for bonus in self.challenge.settings.bonus.values():
            hooks += filter(None, (bonus.check, bonus.show, bonus.when, bonus.validate))
        if self.checks_source or any(hook.startswith("check:") for hook in hooks):
            return "check:check" not in hooks and self.find("check:check") is not None
        return (self.modules.has("check") or self.draws) and self.require("check:check") is not None

    def arguments(self, hook: str, given: Any) -> list[Any]:
        """A function of several parameters gets a list's items, or a text's lines, one each."""
        if hook not in self._parameter_counts:
            self._parameter_counts[hook] = self._parameters(hook)
        count = self._parameter_counts[hook]
        if count == 0:
            return []
        if self.offers.takes_runs and isinstance(given, str):
            return [[given]]
        if count == 1 and given is None:
            return [""]
        # The function gets a copy, since it may change its arguments.
        if count == 1:
            return [copy.deepcopy(given)]
        parts = copy.deepcopy(given)
        if isinstance(parts, str):
            parts = parts.split("\n")
        if not isinstance(parts, list) or len(parts) != count:
            module, name = hook.split(":")
            wanted = f"{name}() takes {counted(count, 'argument')}, so an input is a list of {count}"
            raise GolfError(f"{self.modules.place(module)}: {wanted}, which {brief(given)} is not")
        return parts

    def solve(self, given: Any, where: str = "") -> Any:
        if not self.offers.has_solver:
            raise GolfError(
                f"{where or self.challenge.name} has no output, and there is no `solve` to give one"
            )
        if self.offers.run_size and isinstance(given, list):
            return joined_answers([self.solve(test, where) for test in given], self.offers.separator)
        where = where or f"the input {brief(given)}"
        answer = self.call("solve:solve", where, *self.arguments("solve:solve", given))
        if self.challenge.settings.kind == "decision":
            return bool(answer)
        if hasattr(answer, "getpixel"):
            if not self.draws:
                raise GolfError(
                    f'{self.modules.place("solve")}: solve() draws; put compare = "picture" in challenge.toml'
                )
            return embedded(answer)
        try:
            if answer is not None or not isinstance(given, str | None):
                return plain(answer, sets=self.offers.has_checker or self.challenge.settings.is_unordered)
            cause = "nothing; it must return the output"
        except NotPlain as error:
            cause = f"{brief(answer)}, which is not text or JSON data: it holds {error}"
        raise GolfError(f"{self.modules.place('solve')}: on {where}, solve() returns {cause}")

    def expected_for(self, given: Any, where: str = "") -> Any:
        """The reference's output; None where there is no `solve`."""
        if not self.offers.has_solver:
            return None
        return self.solve(given, where)

    def invalidity(self, given: Any, validators: tuple[str, ...] = ("",)) -> str | None:
        """Why none of these hooks accepts the input, if none does. "" stands for the challenge's own."""
        if given in self.fixed_tests:
            return None
        if self.offers.run_size and isinstance(given, list):
            return next(filter(None, map(self.invalidity, given)), None)
        causes = [self._invalidity(given, hook or self.validator) for hook in validators]
        if all(causes):
            return causes[0]
        return None

    def _invalidity(self, given: Any, validator: str | None) -> str | None:
        if validator is None or given is None:
            return None
        arguments = self.arguments(validator, given)
        try:
            verdict = self.call(validator, brief(given), *arguments, expected=(ValueError, AssertionError))
        except (ValueError, AssertionError) as error:
            return str(error) or "validate() refuses it"
        if verdict is False:
            return "validate() returns False"
        return None

    def show(self, hook: str, given: Any) -> Any:
        """A bonus's form of the output: plain data, or a list of frames."""
        shown = self.call(hook, f"the input {brief(given)}", copy.deepcopy(given))
        frames = [shown]
        if isinstance(shown, tuple | list):
            frames = [*shown]
        if frames and all(isinstance(frame, Frame) for frame in frames):
            return frames
        try:
            return plain(shown)
        except NotPlain as error:
            module, name = hook.split(":")
            raise GolfError(f"{self.modules.place(module)}: {name}() returns {error}") from None

    @cached_property
    def _decoder(self) -> "ContainedDecoder":
        from golfbench.pictures.contained import ContainedDecoder

        return ContainedDecoder()

    def frames(self, answer: Answer) -> list[Frame]:
        """The answer's picture; no frames if it has none."""
        try:
            return answer.frames(self._decoder)
        except Wrong:
            return []

    def check(self, hook: str, case: Case, answer: Answer) -> Mismatch | None:
        """Why the checker refuses the answer, if it does."""
        saw_picture = False

        def frames() -> list[Frame]:
            nonlocal saw_picture
            saw_picture = True
            return answer.frames(self._decoder)

        tolerance = 0
        if answer.recording is not None:
            tolerance = WINDOW_TOLERANCE
        output = Output(answer.text, value=answer.data(), frames=frames, tolerance=tolerance)
        try:
            result = self.call(hook, f"the input {brief(case.input)}", case, output, expected=(Wrong,))
        except Wrong as wrong:
            sides = _portable(wrong.expected), _portable(wrong.actual)
            return Mismatch(wrong.reason, *sides, is_limit=wrong.is_limit, saw_picture=saw_picture)
        except GolfError as error:
            return Mismatch(str(error), is_crash=True, saw_picture=saw_picture)
        if result is not None and result is not True:
            place = self.modules.place(hook.split(":")[0])
            raise GolfError(f"{place}: a check must return nothing, and raise golfbench.Wrong to refuse")
        return None

    def settle(self, given: Any, stored: Any, where: str) -> Any:
        """The expected output of a shared case, after checking its stored output against `solve`."""
        if not self.offers.has_solver or self.challenge.settings.kind == "random":
            return stored
        own = self.solve(given, where)
        if not difference(Case(given, stored), Answer(returned=True, value=own), self.challenge.settings):
            return stored
        case = copy.deepcopy(Case(given, own))
        if not self.offers.has_checker or self.check("check:check", case, as_answer(stored)):
            cause = f"the case has {brief(stored)}, but solve() gives {brief(own)}"
            raise GolfError(f"{where} disagrees with the reference: {cause}")
        return own


def as_answer(expected: Any) -> Answer:
    """An expected output, as if an entry had given it."""
    return Answer(returned=True, value=expected)


def _portable(side: Any) -> Any:
    """One side of a mismatch, in a form that can be sent to the harness."""
    images = sys.modules.get("PIL.Image")  # slow to import, and loaded already if this is an image
    if images and isinstance(side, images.Image):
        return Frame(side)
    return showable(side)
