"""Explain a failed run that held many tests, on as little of it as still fails."""

from collections.abc import Sequence

from msgspec.structs import replace

from golfbench.authoring import Case, tidy
from golfbench.cases.bundles import has_independent_answers, run_of, tests_in
from golfbench.cases.code.calls import Code
from golfbench.cases.compare import same_text
from golfbench.cases.shrink import shrink
from golfbench.errors import GolfError
from golfbench.execute.run import Start
from golfbench.judge.grade import Graded
from golfbench.judge.outcome import Failure, Verdict
from golfbench.judge.plan import Cases, Step
from golfbench.judge.program import Program
from golfbench.judge.runs import run_once
from golfbench.text import decoded

ANSWERED = (Verdict.WRONG, Verdict.ERROR)


def bundle_failure(program: Program, failed: Graded, batch: Cases) -> Failure:
    """The failure on one small test, if one fails alone; otherwise on a run."""
    smallest = _narrowed(program, failed, batch)
    return program.grader.failure(smallest, shrunk=smallest.case is not failed.case)


def _narrowed(program: Program, failed: Graded, batch: Cases) -> Graded:
    if failed.fault not in ANSWERED or not failed.case.input:
        return failed
    facts = program.suite.reference.facts
    if not (facts.run_size or facts.takes_runs):
        return _by_stored_answers(program, failed)
    try:
        return _by_reference(program, failed, batch)
    except GolfError:  # a saved run may hold a test that the reference cannot answer
        return failed


def _by_reference(program: Program, failed: Graded, batch: Cases) -> Graded:
    """The reference answers each smaller run anew."""
    reference = program.suite.reference

    def solved(given: list[str] | str) -> Case:
        return Case(given, reference.ask(Code.solve, given), failed.case.name, failed.case.origin)

    def fails(case: Case) -> bool:
        return _fault_on(program, failed, case, "warm") is not None

    if reference.facts.takes_runs:
        smallest = shrink(reference, (), failed.case, batch(), fails)
    else:
        tests = failed.case.input
        opening = solved(tests[:2])  # two, so that what it prints between answers counts
        if opening.expected and _begins_with(failed, opening.expected) and fails(opening):
            return failed  # it needs a whole run, so a failure on a part of one says nothing
        while len(tests) > 1:
            halves = tests[: len(tests) // 2], tests[len(tests) // 2 :]
            failing = next((half for half in halves if fails(solved(half))), None)
            if failing is None:
                break
            tests = failing
        smallest = solved(tests)
        if len(tests) == 1:
            others = [Case(test) for test in sorted({test for run in batch() for test in run.input})]
            smallest = shrink(reference, (), solved(tests[0]), others, fails)
    if smallest.input == failed.case.input:
        return failed
    return _fault_on(program, failed, smallest, "cold") or failed


def _by_stored_answers(program: Program, failed: Graded) -> Graded:
    """The first wrong test. Where its answer may depend on the tests before it, those stay."""
    stored = program.suite.stored()
    tests = tests_in(failed.case, stored)
    found = _first_wrong(program, failed, tests)
    if found is None:
        return failed
    index, printed = found
    test = tests[index]
    alone = _fault_on(program, failed, test, "cold")
    if index == 0 or test in stored:
        return alone or failed
    if alone and tidy(decoded(alone.run.stdout)) == printed and has_independent_answers(stored):
        return alone
    beginning = run_of(tests[: index + 1], program.entry.challenge.settings, test.name)
    if len(tests) == index + 1 or not _begins_with(failed, tests[0].expected):
        return failed
    return _fault_on(program, failed, beginning, "cold") or failed


def _fault_on(program: Program, failed: Graded, case: Case, start: Start) -> Graded | None:
    """How the entry fails on this run, or on a run of this one test."""
    run = case
    if isinstance(case.input, str):
        run = replace(case, input=[case.input])
    graded = run_once(program, Step((run,), start, failed.seed), program.limit_for_smaller(failed))
    is_rightly_silent = not (case.expected or graded.run.stdout.strip())
    if graded.fault not in ANSWERED or is_rightly_silent:
        return None
    return replace(graded, case=case)


def _begins_with(failed: Graded, answer: str) -> bool:
    return f"{tidy(decoded(failed.run.stdout))}\n".startswith(f"{tidy(answer)}\n")


def _first_wrong(program: Program, failed: Graded, tests: Sequence[Case]) -> tuple[int, str] | None:
    """Its index, and what the entry printed for it."""
    settings = program.entry.challenge.settings
    printed = tidy(decoded(failed.run.stdout)).split("\n")
    place = 0
    for index, test in enumerate(tests):
        height = 0
        if test.expected:
            height = test.expected.count("\n") + 1
        answer = "\n".join(printed[place : place + height])
        if not same_text(test.expected, answer, settings):
            return index, answer
        place += height
        # Skip the blank lines that separate one test's answer from the next.
        while height and place < len(printed) and not printed[place] and "\n\n" in failed.case.expected:
            place += 1
    return None
