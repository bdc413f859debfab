"""On code.golf one run gets many tests as its arguments, and prints all their answers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from msgspec.structs import replace

from golfbench.authoring import Case, tidy
from golfbench.cases.values import data_in
from golfbench.workspace.settings import Settings

SHUFFLES = 3


def bundled(cases: Sequence[Case], settings: Settings) -> list[Case]:
    """Runs of the single tests, in shuffled orders. A case that has no input, or a list, is a run already."""
    tests = [case for case in cases if isinstance(case.input, str)]
    order_count = len(tests)  # fewer than two tests have nothing to shuffle
    if len(tests) > 1:
        order_count = SHUFFLES
    orders = [Random(seed).sample(tests, len(tests)) for seed in range(order_count)]
    if settings.halves and len(tests) > 1:
        orders += [orders[0][: len(tests) // 2], orders[0][len(tests) // 2 :]]
    runs = [run_of(order, settings, f"run {number}") for number, order in enumerate(orders, 1)]
    return [*(case for case in cases if not isinstance(case.input, str)), *runs]


def single_inputs(runs: Sequence[Case]) -> list[Case]:
    """Each argument of the runs as a case of its own, without an answer."""
    return [Case(test) for run in runs for test in run.input or ()]


def run_of(tests: Sequence[Case], settings: Settings, name: str) -> Case:
    answer = joined_answers([test.expected for test in tests], settings.test_separator)
    return Case([test.input for test in tests], answer, name, tests[0].origin)


def joined_answers(answers: Sequence[object], separator: str) -> str:
    """A test with no answer, such as one that a filter drops, has no separator either."""
    return separator.join(str(answer) for answer in answers if answer)


def has_independent_answers(runs: Sequence[Case]) -> bool:
    """Whether a test has the same answer wherever it occurs in these runs."""
    tests = [test for run in runs if isinstance(run.input, list) for test in tests_in(run, ())]
    return len({test.input for test in tests}) == len({(test.input, test.expected) for test in tests})


def tests_in(run: Case, known: Sequence[Case]) -> list[Case]:
    """The single tests of a run; none if its answer cannot be split among its arguments."""
    by_input = {test.input: test for test in known if isinstance(test.input, str)}
    arguments = run.input or []
    if all(argument in by_input for argument in arguments):
        return [by_input[argument] for argument in arguments]
    for separator in ("\n", "\n\n"):
        answers = tidy(run.expected).split(separator)
        if len(answers) == len(arguments):
            return [
                Case(argument, answer, run.name, run.origin)
                for argument, answer in zip(arguments, answers, strict=True)
            ]
    return []


def typed_run(text: str) -> list[str] | str:
    """A run's arguments, if the text is a JSON list of strings; otherwise it is one argument."""
    with suppress(ValueError):
        arguments = data_in(text)
        if isinstance(arguments, list) and all(isinstance(argument, str) for argument in arguments):
            return arguments
    return text


# The rest take any challenge. Where tests are not bundled, a case is its one test.


def read_typed(text: str, settings: Settings, read_single: Callable[[str], Any]) -> Any:
    """The input that a user means by this text. `read_single` reads one that is no run."""
    if settings.site.bundles_tests:
        return typed_run(text)
    return read_single(text)


def runnable(case: Case, settings: Settings) -> Case:
    """A single test becomes a run of one."""
    if settings.site.bundles_tests and isinstance(case.input, str):
        return replace(run_of([case], settings, case.name), expected=case.expected)
    return case


def inputs_in(case: Case, settings: Settings) -> list[Any]:
    if settings.site.bundles_tests and isinstance(case.input, list):
        return case.input
    return [case.input]


def solved_by_test(case: Case, settings: Settings, solve: Callable[[Any], Any]) -> Case:
    """The case with its output, where `solve` answers one test."""
    tests = [Case(given, solve(given)) for given in inputs_in(case, settings)]
    if settings.site.bundles_tests and tests and case.input is not None:
        return run_of(tests, settings, case.name)
    return next(iter(tests), case)
