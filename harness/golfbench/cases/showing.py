"""What the reference gives for one input."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from golfbench.authoring import Case
from golfbench.cases.bundles import typed_run
from golfbench.cases.code.calls import Code
from golfbench.cases.code.shared_cases import shared_cases
from golfbench.cases.reference import Reference
from golfbench.cases.shared import case_text
from golfbench.cases.values import data_in
from golfbench.errors import GolfError, unknown
from golfbench.limits import PastLimit
from golfbench.pictures.embedding import frame_in, is_embedded
from golfbench.workspace.challenge import Challenge


class BadInput(GolfError):
    """What the user typed cannot be an input."""


def given_by(
    reference: Reference, name: str | None, typed: Callable[[], str], bonus: str | None = None
) -> Case:
    """The shared case with this name, or the input in this file, or else what is typed."""
    shared = reference.ask(shared_cases)
    by_name = {case.name: case for case in shared}
    if name is None and not reference.facts.has_input:
        return next(iter(shared), Case(None))
    if name is not None and name != "-" and not Path(name).is_file():
        return shared_case(reference.challenge, shared, name)
    if name in by_name:
        return by_name[name]
    given: Any = _input_text(name, typed)
    if reference.facts.run_size or reference.facts.takes_runs:
        given = typed_run(given)
    elif shared:
        given = typed_input(reference.challenge, given, like=shared[0].input)
    validators = [""]
    if bonus and (hook := reference.challenge.bonuses((bonus,))[0].validate):
        validators.append(hook)
    if cause := reference.ask(Code.invalidity, given, tuple(validators)):
        raise GolfError(f"that is not a valid {reference.challenge.name} input: {cause}")
    return next((case for case in shared if case.input == given), Case(given))


def shared_case(challenge: Challenge, shared: Sequence[Case], name: str) -> Case:
    """By its name, or by its number in `golf show --list`."""
    by_name = {case.name: case for case in shared}
    if case := by_name.get(name) or by_name.get(name.removesuffix(".in")):
        return case
    if name.isdecimal() and len(name) < 9 and 0 < int(name) <= len(shared):
        return shared[int(name) - 1]
    raise GolfError(unknown(f"{challenge.name} case", name, by_name))


def typed_input(challenge: Challenge, text: str, *, like: Any) -> Any:
    """The text itself if the challenge's inputs are text, as `like` shows, and otherwise the JSON in it."""
    if like is None or isinstance(like, str):
        return text
    try:
        return data_in(text)
    except (ValueError, PastLimit) as error:
        raise BadInput(f"{challenge.name} takes its input as JSON: {error}") from None


def _input_text(file: str | None, typed: Callable[[], str]) -> str:
    if file is None or file == "-":
        return typed().removesuffix("\n")
    return case_text(Path(file))


def shown_for(reference: Reference, case: Case, bonus: str | None) -> Any:
    """Text, JSON data or a list of frames."""
    if bonus and (hook := reference.challenge.bonuses((bonus,))[0].show):
        return reference.ask(Code.show, hook, case.input)
    if not reference.facts.has_solver and case.expected is not None:
        return case.expected
    output = reference.ask(Code.solve, case.input, "this input")
    if is_embedded(output):
        return [frame_in(output)]
    return output
