"""Turn the stored cases into shared cases, with the help of the challenge's own code."""

from fnmatch import fnmatchcase
from typing import Any

from msgspec import UNSET

from golfbench.authoring import Case
from golfbench.cases.code.calls import Code
from golfbench.cases.literals import TRUTH_WORDS, number
from golfbench.cases.shared import StoredCase, stored_cases
from golfbench.cases.values import input_key
from golfbench.errors import GolfError
from golfbench.workspace.settings import Settings


def shared_cases(code: Code) -> list[Case]:
    """The cases, in order. Each input is validated, and each stored output is compared with `solve`."""
    facts = code.facts()
    kind = code.challenge.settings.kind
    if kind == "quine":
        return [Case(None, "", "itself")]
    stored = stored_cases(code.challenge, has_input=facts.has_input)
    cases = [_checked(code, line, where) for where, line in stored]
    if kind == "random":  # an input is stored once for each of its outcomes
        first_of_each: dict[bytes, Case] = {}
        for case in cases:
            first_of_each.setdefault(input_key(case.input), case)
        cases = [*first_of_each.values()]
    is_withheld = code.challenge.skips_hidden_cases  # `solve` would give the hidden output
    if not cases and not facts.has_input and facts.has_solver and not is_withheld:
        return [Case(None, code.solve(None, "no input"), "only")]
    return cases


def _checked(code: Code, line: StoredCase, where: str) -> Case:
    facts = code.offers
    settings = code.challenge.settings
    given = None
    if facts.has_input:
        given = line.input
    if (facts.run_size or facts.takes_runs) and isinstance(given, list) and line.output is not UNSET:
        # A saved run is the site's own word. Where several answers are right, it holds none for certain.
        if facts.has_checker and not code.invalidity(given):
            return Case(given, code.solve(given, where), line.name)
        return Case(given, line.output, line.name)
    if cause := code.invalidity(given, _validators(settings, line.name)):
        raise GolfError(f"{where} is not a valid input: {cause}")

    if line.output is UNSET:
        expected = code.expected_for(given, where)
    else:
        expected = code.settle(given, line.output, where)

    # A .in or .out file holds only text, where these two kinds need values.
    if settings.kind == "decision" and isinstance(expected, str):
        expected = TRUTH_WORDS.get(expected.strip().lower(), expected)
    if settings.kind == "sequence" and _is_digits(given) and not facts.has_solver:
        given = number(str(given))
        term = number(str(expected))
        if term is not None:
            expected = term

    if cause := _conflict_with_settings(settings, given, expected):
        raise GolfError(f"{where}: {cause}")
    if settings.kind == "decision" and expected is not None:
        expected = bool(expected)
    return Case(given, expected, line.name)


def _validators(settings: Settings, name: str) -> tuple[str, ...]:
    """A case that every entry meets must be valid for the challenge itself, whatever a bonus allows."""
    if settings.shared is None or any(fnmatchcase(name, glob) for glob in settings.shared):
        return ("",)
    users = [b for b in settings.bonus.values() if any(fnmatchcase(name, glob) for glob in b.shared or ())]
    return tuple(bonus.validate or "" for bonus in users) or ("",)


def _is_digits(given: Any) -> bool:
    return isinstance(given, str) and given.isascii() and given.isdecimal()


def _conflict_with_settings(settings: Settings, given: Any, expected: Any) -> str:
    """Why the case does not suit the challenge's settings, if it does not."""
    if settings.arguments > 1 and not (isinstance(given, list) and len(given) == settings.arguments):
        return f"with arguments = {settings.arguments}, an input is a list of that many"
    if settings.kind == "decision" and expected not in (True, False, None):
        return 'with kind = "decision", an output is true or false'
    first = 1
    if settings.first_index is not None:
        first = settings.first_index
    if settings.kind == "sequence" and not (type(given) is int and given >= first):
        return (
            f'with kind = "sequence", an input is a whole number from '
            f"`first_index` ({first}) on, in a .jsonl file"
        )
    return ""
