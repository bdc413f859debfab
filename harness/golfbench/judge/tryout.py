"""Run an entry on the user's own inputs, and tell what it did. That is no verdict.

The stage, the convention and the sandbox are those of a verdict. Each input gets a new process, so that its
standard error, time and memory are its own.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from golfbench.authoring import Case
from golfbench.cases.bundles import inputs_in, read_typed, runnable, solved_by_test
from golfbench.cases.code.calls import Code
from golfbench.cases.showing import typed_input
from golfbench.cases.values import data_in, kept
from golfbench.errors import GolfError
from golfbench.execute.convention.spec import ConventionSpec, declared
from golfbench.execute.run import ReplyKind, Run
from golfbench.judge.answer_function import choose, undeclared_function
from golfbench.judge.judge import Judge
from golfbench.judge.outcome import Tried
from golfbench.judge.pipeline import fresh_outcome
from golfbench.judge.program import Program
from golfbench.pictures.embedding import is_embedded
from golfbench.text import decoded, escape_surrogates
from golfbench.workspace.entries import Entry

#: A case as it is; text as a user types it; other data as it is; or None, for no input.
Given = Any


def try_inputs(
    judge: Judge,
    entry: Entry,
    inputs: Sequence[Given],
    seconds: float | None = None,
    *,
    asks_reference: bool = True,
) -> list[Tried]:
    """Call it on a worker. `seconds` replaces the time limit.

    Without `asks_reference`, none of the challenge's code gets the inputs, so nothing says what is right.
    """
    if missing := judge.machine.missing_tool(entry):
        raise GolfError(f"{entry.name} cannot be run: {missing}")
    if entry.unread:
        raise GolfError(f"{entry.name} is larger than {entry.challenge.settings.source_limit:g} MiB")
    judge.suite(entry.challenge).verify()
    with judge.program(entry, _spec_for(judge, entry)) as program:
        cases = [_case_for(program, given) for given in inputs]  # a mistyped one is told of before any runs
        seconds = seconds or program.time_limit
        if not asks_reference:
            return [_run(program, case, seconds)[0] for case in cases]
        return [_try(program, case, seconds) for case in cases]


def first_cases(judge: Judge, entry: Entry, count: int) -> list[Case]:
    """Shared cases, or generated ones if there are none. Call it on a worker."""
    suite = judge.suite(entry.challenge)
    return (suite.shared(entry.config) or suite.generated(entry.config, count, 0))[:count]


def _spec_for(judge: Judge, entry: Entry) -> ConventionSpec:
    challenge = entry.challenge
    if challenge.name and not challenge.settings.finds_conventions:
        return judge.convention(entry).spec
    stager = judge.stager(challenge)
    if challenge.name and first_cases(judge, entry, 1):
        if judge.refusal(entry):  # it gets no verdict, but it still has a convention
            outcome = fresh_outcome(entry, stager, None)
        else:
            outcome = judge.judge(entry).outcome
        if outcome.spec:
            return outcome.spec
    # Only the file itself is left to tell how it is run.
    spec = stager.declared_spec(entry)
    if entry.io == "function":
        with stager.program(entry, spec) as as_function:
            choice = choose(as_function)
        takes = max((answer.takes or 0 for answer in choice.answers[:1]), default=0)
        return declared("function", entry.input, has_arguments=takes > 1).calling(choice.name)
    if entry.io == "stdin" and entry.input == "text" and not entry.is_stated:
        return undeclared_function(stager, entry, None) or spec
    return spec


def _case_for(program: Program, given: Given) -> Case:
    """With the stored output, if it is a shared case's input."""
    if isinstance(given, Case):
        return given
    settings = program.entry.challenge.settings
    if isinstance(given, str):
        given = read_typed(given, settings, partial(_read_single, program))
    case = next((case for case in program.suite.stored() if case.input == given), Case(given))
    return runnable(case, settings)


def _read_single(program: Program, text: str) -> Any:
    entry = program.entry
    challenge = entry.challenge
    suite = program.suite
    if samples := suite.stored() or suite.generated(entry.config, 1, 0):
        return typed_input(challenge, text, like=samples[0].input)
    if not program.is_function or entry.input in ("lines", "grid"):
        return text
    # No case says what the function takes, so it gets data wherever the text is JSON.
    if program.convention.spec.input.splits:
        with suppress(ValueError):
            arguments = data_in("[" + text.replace("\n", ",") + "]")
            if len(arguments) > 1:
                return arguments
    with suppress(ValueError):
        return data_in(text)
    return text


def _try(program: Program, case: Case, seconds: float) -> Tried:
    invalid = _invalidity(program, case)
    note = ""
    if invalid:
        case = Case(case.input)
    else:
        try:
            case = _with_expected(program, case)
        except GolfError as error:
            note = f"the reference has no answer: {error}"
    tried, run = _run(program, case, seconds)
    tried = replace(tried, invalid=invalid or tried.invalid, note=escape_surrogates(note))
    if run is None or invalid or note or not _can_be_judged(program, case):
        return tried
    graded = program.grader.grade(case, run)
    expected = case.expected
    for hook in program.grader.config.shows:
        expected = program.suite.reference.ask(Code.show, hook, case.input)
    if program.grader.config.replaces_output and not program.grader.config.shows:
        expected = None  # the bonus asks for something else, which only its check knows
    if is_embedded(expected):
        expected = "(a picture)"
    tried = replace(tried, expected=kept(expected), right=not graded.fault)
    if graded.fault:
        return replace(tried, reason=program.grader.failure(graded).reason)
    return tried


def _run(program: Program, case: Case, seconds: float) -> tuple[Tried, Run | None]:
    """There is no run if the input cannot be given to it, or if it does not compile."""
    try:
        job = replace(program.convention.job(case), is_measured=True)
    except (TypeError, ValueError, LookupError, AttributeError):
        cause = "it is not shaped like the challenge's inputs"
        return Tried(input=case.input, invalid=cause, convention=program.convention.phrases), None
    (run,) = program.runner.runs(iter([job]), "cold", 0, seconds, send_files=program.grader.has_checker)
    tried = _as_tried(program, case, run)
    if run is program.runner.broken:
        return replace(tried, seconds=None), None
    return tried, run


def _invalidity(program: Program, case: Case) -> str | None:
    reference = program.suite.reference
    if case.input is None:
        return None
    if program.entry.challenge.name and not reference.facts.has_input:
        return f"{program.entry.challenge.name} takes no input"
    validators = program.entry.challenge.validators(program.entry.config.inputs)
    tests = inputs_in(case, program.entry.challenge.settings)
    try:
        causes = [reference.ask(Code.invalidity, test, validators) for test in tests]
    except GolfError as error:  # such as a list of the wrong length, or text where a number belongs
        causes = [str(error)]
    return next((escape_surrogates(cause) for cause in causes if cause), None)


def _with_expected(program: Program, case: Case) -> Case:
    reference = program.suite.reference
    if case.expected is not None or not reference.facts.has_solver:
        return case
    if reference.facts.run_size or reference.facts.takes_runs:
        return replace(case, expected=reference.ask(Code.solve, case.input))
    settings = program.entry.challenge.settings
    return solved_by_test(case, settings, lambda test: reference.ask(Code.solve, test))


def _can_be_judged(program: Program, case: Case) -> bool:
    if case.expected is not None or program.grader.own_source is not None:
        return True
    # Where the cases have outputs, a checker may need one.
    return program.grader.has_checker and all(known.expected is None for known in program.suite.stored())


def _as_tried(program: Program, case: Case, run: Run) -> Tried:
    """What the run gave, before the convention reads anything into it."""
    reason = run.reason
    if run.crash and not reason:
        reason = f"it {run.crash}"
    value = None
    has_returned = False
    if run.reply and not run.cut:
        answer = program.convention.as_given(case, run)
        if answer and answer.returned:
            value = answer.value
            has_returned = True
        elif run.reply.kind == ReplyKind.ODD:
            reason = f"its result is not plain data: {run.reply.value}"
    return Tried(
        input=case.input,
        output=escape_surrogates(decoded(run.stdout)),
        returned=has_returned,
        value=kept(value),
        stderr=escape_surrogates(re.sub(program.entry.language.noise, "", decoded(run.stderr))),
        status=run.status,
        seconds=round(run.seconds, 6),
        memory=run.peak_memory or None,
        reason=escape_surrogates(reason),
        convention=program.convention.phrases,
    )
