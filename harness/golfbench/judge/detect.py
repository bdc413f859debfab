"""Detect the convention that an entry follows, by trying each possible one on a few cases, the probes.

A convention that fits the probes is only a candidate: the entry must still pass the standard plan under it.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from golfbench.authoring import Case
from golfbench.cases.output import Answer
from golfbench.cases.values import size_of
from golfbench.execute.convention.choices import input_specs, output_specs
from golfbench.execute.convention.context import ConventionContext
from golfbench.execute.convention.convention import Convention
from golfbench.execute.convention.encoder import PARTED
from golfbench.execute.convention.forms import only_character
from golfbench.execute.convention.spec import ConventionSpec, InputSpec
from golfbench.execute.listing import Defined
from golfbench.execute.run import Reply, ReplyKind, Run, Start
from golfbench.judge.answer_function import FunctionChoice, choose
from golfbench.judge.grade import Graded, Grader
from golfbench.judge.outcome import Verdict
from golfbench.judge.plan import Plan, Step
from golfbench.judge.program import Program
from golfbench.judge.runs import graded_runs
from golfbench.long_integers import encode_json, text_of
from golfbench.workspace.phrases import BY_VALUES, AnswerSource, Grouping, Phrase, indexed_from

MOST_PROBE_CASES = 24
MOST_FUNCTIONS = 8
MOST_INPUTS = 200  # input specs to try
FEWEST_INPUTS = 12  # the same, where a language is very slow to start
MOST_FAILED_PROBES = 2  # an input spec is dropped if it fails so many before it passes one
#: Wrong input often makes an entry loop. So all get a short limit, and only the likeliest a longer one.
#: Each pass is the seconds for a probe (None: the entry's own limit), and how many input specs get them.
SEARCH_PASSES = ((0.15, MOST_INPUTS), (1.0, 4), (None, 1))


class Attempt(NamedTuple):
    """How one convention did on the probes."""

    spec: ConventionSpec
    passed: int
    answered: bool  # it gave something of the right type
    fits: bool
    timed_out: bool
    is_silent: bool


class Detector:
    """`as_function` and `as_program` are the entry, staged for each; their own conventions are not used."""

    def __init__(self, context: ConventionContext, as_function: Program, as_program: Program) -> None:
        self.context = context
        self.as_function = as_function
        self.as_program = as_program
        self.entry = as_program.entry
        by_size = sorted(context.cases, key=lambda case: (size_of(case.input), encode_json(case.input)))
        spread = _spread(by_size, MOST_PROBE_CASES)
        has_few_answers = context.settings.kind == "decision" or context.settings.own_values
        if has_few_answers and len(spread) < len(by_size):
            spread = _spread_over_all_answers(by_size, context)
        # The very smallest is often an edge, which says least about the convention.
        self.probes = [*spread[1:3], *spread[:1], *spread[3:]]
        self.attempts: list[Attempt] = []
        self.choice = self._choose_function()

    def program_under(self, spec: ConventionSpec) -> Program:
        convention = Convention(spec, self.context)
        if spec.is_function:
            return self.as_function.under(convention)
        return self.as_program.under(convention)

    def fitting(self) -> Generator[ConventionSpec]:
        """The conventions that pass every probe, the plainest first."""
        functions = self.choice.answers[:MOST_FUNCTIONS]
        if self.entry.io == "function" and not functions:
            functions = [Defined(self.choice.name, None)]
        inputs = self._distinct_inputs(functions)
        for seconds, most in SEARCH_PASSES:
            limit = None
            if seconds is not None:
                limit = seconds + self.entry.language.startup / 3
            done = len(self.attempts)
            yield from self._fitting_among(inputs[:most], limit, has_functions=bool(functions))
            # Only those that ran out of time get another pass, the most successful first.
            slow = [attempt for attempt in self.attempts[done:] if attempt.timed_out]
            slow.sort(key=lambda attempt: -attempt.passed)
            inputs = [*dict.fromkeys(attempt.spec.input for attempt in slow)]

    def nearest(self) -> ConventionSpec | None:
        """The convention that did best, once `fitting` has run out. None if the pins allow no convention."""
        if not self.attempts:
            return None
        return max(self.attempts, key=self._nearness).spec

    def _nearness(self, attempt: Attempt) -> tuple[int, ...]:
        """An odd convention may pass a case by luck, so it has to pass most of them to count."""
        is_credible = attempt.passed > len(self.probes) / 2 or self._is_recognisable(attempt)
        # An entry that only ever ran out of time is nearer than one that crashed at once.
        has_acted = attempt.spec.is_function or not attempt.is_silent  # a function need print nothing
        return is_credible, attempt.passed, attempt.answered, attempt.timed_out, has_acted

    def _is_recognisable(self, attempt: Attempt) -> bool:
        """Whether the entry's author could have meant that convention."""
        spec = attempt.spec
        if not spec.is_function:
            return not (attempt.is_silent and self.choice.answers)
        if not attempt.passed and (spec.input.is_curried or spec.output.source == AnswerSource.IN_PLACE):
            return attempt.answered and spec.input.is_curried
        takes = next((one.takes for one in self.choice.answers if one.name == spec.input.function), None)
        if not takes or spec.input.grouping not in (Grouping.ITEMS, Grouping.LEAVES, *PARTED):
            return True
        convention = Convention(spec, self.context)
        return all(len(convention.arguments(case)) == takes for case in self.probes)

    def _choose_function(self) -> FunctionChoice:
        entry = self.entry
        if not entry.language.has_functions or Phrase.PROGRAM in entry.pins:
            return FunctionChoice()
        if entry.io == "function":
            return choose(self.as_function)
        return choose(self.as_function, self.as_program, self.probes[0])

    def _fitting_among(
        self, inputs: list[InputSpec], limit: float | None, *, has_functions: bool
    ) -> Iterator[ConventionSpec]:
        # A file of definitions that printed nothing as a program will not print for another spelling.
        silent_channels: set[str] = set()
        worthwhile = (given for given in inputs if given.io not in silent_channels)
        workers = self.as_program.workers
        with closing(workers.map(partial(self._attempt, limit=limit), worthwhile, workers.count)) as tried:
            for attempts in tried:
                self.attempts += attempts
                if attempts:
                    first = attempts[0]
                    given = first.spec.input
                    if has_functions and first.is_silent and given.has_input and given.io != "function":
                        silent_channels.add(given.io)
                yield from (attempt.spec for attempt in attempts if attempt.fits)

    def _distinct_inputs(self, functions: Sequence[Defined]) -> list[InputSpec]:
        """The input specs that the pins allow, and that differ in what the entry gets."""
        entry = self.entry
        only = None
        if not entry.challenge.settings.site.detects_conventions:
            only = entry.io
        most = max(FEWEST_INPUTS, MOST_INPUTS / max(1, 2 * entry.language.startup) ** 2)
        found: dict[bytes, InputSpec] = {}
        for given in input_specs(self.context, functions, only, entry.pins):
            if entry.io == "function" and given.io != "function":
                continue
            if allowed := self._conventions_with(given):
                jobs = [replace(allowed[0].job(case), is_enough=None) for case in self.probes]
                found.setdefault(encode_json((given.io, given.counts_terms, given.first_index, jobs)), given)
            if len(found) >= most:
                break
        return [*found.values()]

    def _conventions_with(self, given: InputSpec) -> list[Convention]:
        """A convention for each output spec that the pins and the challenge allow with this input spec."""
        allowed = []
        for output in output_specs(self.context, given, self.entry.pins):
            convention = Convention(ConventionSpec(given, output), self.context)
            true_of_it = {*convention.phrases, str(output.source)}
            if given.first_index is None and output.first_index is None:
                true_of_it.add(indexed_from(self.context.first_index))
            is_banned = not true_of_it.isdisjoint(self.context.settings.banned_conventions)
            if true_of_it.issuperset(self.entry.pins) and not is_banned:
                allowed.append(convention)
        return allowed

    def _attempt(self, given: InputSpec, limit: float | None) -> list[Attempt]:
        conventions = self._conventions_with(given)
        if conventions[0].is_endless:  # an endless printer is run differently from a generator
            return [attempt for one in conventions for attempt in self._attempt_together([one], limit)]
        return self._attempt_together(conventions, limit)

    def _attempt_together(self, conventions: list[Convention], limit: float | None) -> list[Attempt]:
        """These conventions give the entry the same input, so one set of runs serves them all."""
        runs = self._probe(conventions, limit)
        is_silent = not any(graded.run.stdout or graded.run.crash or graded.run.cut for graded in runs)
        attempts = []
        for convention in conventions:
            if grader := self._sound_grader(_with_character(_with_values(convention, runs), runs)):
                attempts.append(self._regraded(grader, runs, is_silent=is_silent))
        return attempts

    def _probe(self, conventions: list[Convention], limit: float | None) -> list[Graded]:
        """Run the probes, for as long as any of the conventions shows promise."""
        program = self.program_under(conventions[0].spec)
        # A function's server is up already. A program's own server has its imports loaded.
        start: Start = "warm"
        if program.is_function:
            start = "shared"
        plan = Plan((lambda: [Step(self.probes, start)],), limit, checks_warm=False, goes_on=True)
        graders = [self._grader(convention) for convention in conventions]
        runs: list[Graded] = []
        is_promising = False
        with closing(graded_runs(program, plan)) as stream:
            for graded in stream:
                runs.append(graded)
                is_promising = is_promising or any(_is_promising(grader, graded) for grader in graders)
                if graded.run.cut in ("timeout", "limit") or (
                    len(runs) >= MOST_FAILED_PROBES and not is_promising
                ):
                    break
        return runs

    def _regraded(self, grader: Grader, runs: list[Graded], *, is_silent: bool) -> Attempt:
        """How the grader's convention does on runs that were made already."""
        convention = grader.convention
        again = [grader.grade(graded.case, graded.run) for graded in runs]
        passed = len([graded for graded in again if not graded.fault])
        answered = any(
            graded.answer and graded.answer.value not in (None, "", *convention.arguments(graded.case))
            for graded in again
        )
        timed_out = again[-1].fault == Verdict.TIMEOUT and passed == len(again) - 1
        return Attempt(convention.spec, passed, answered, passed == len(self.probes), timed_out, is_silent)

    def _grader(self, convention: Convention) -> Grader:
        return Grader(self.as_program.suite.reference, self.entry, convention)

    def _sound_grader(self, convention: Convention) -> Grader | None:
        """A grader under which echoing the input fails, or None if there is none.

        Where the task is to split a text, reading separated values would do it, so brackets are then
        required.
        """
        spec = convention.spec
        with_brackets = replace(spec, output=replace(spec.output, needs_brackets=True))
        for candidate in (convention, convention.with_spec(with_brackets)):
            if not self._lets_echo_pass(grader := self._grader(candidate)):
                return grader
        return None

    def _lets_echo_pass(self, grader: Grader) -> bool:
        """Whether an entry that only hands its input back would pass under the convention."""
        convention = grader.convention
        has_few_answers = self.context.settings.kind in ("decision", "random")  # so it would pass by chance
        if not convention.spec.input.has_input or has_few_answers:
            return False
        # Handing the input back may be the task. Even then, leaving an argument alone is no answer.
        is_task = all(
            case.input is None or text_of(case.input) == text_of(case.expected) for case in self.probes
        )
        if (is_task or grader.has_checker) and convention.spec.output.source != AnswerSource.IN_PLACE:
            return False
        return not any(grader.grade(case, _echo(convention, case)).fault for case in self.probes)


def _spread(cases: list[Case], most: int) -> list[Case]:
    return cases[:: max(1, ceil(len(cases) / most))]


def _spread_over_all_answers(cases: list[Case], context: ConventionContext) -> list[Case]:
    """Where nearly all probes have one answer, nearly every convention fits them."""
    chosen: set[int] = set()
    for answer in context.answers:
        own = [case for case in cases if context.answer_of(case) == answer]
        chosen.update(map(id, _spread(own, max(2, MOST_PROBE_CASES // len(context.answers)))))
    return [case for case in cases if id(case) in chosen]


def _echo(convention: Convention, case: Case) -> Run:
    """The run of an entry that gives back what it gets."""
    if not convention.is_function:
        job = convention.job(case)
        return Run(job.stdin or " ".join(job.arguments).encode())
    arguments = convention.arguments(case)
    value = arguments
    if len(arguments) == 1:
        value = arguments[0]
    return Run(text_of(value).encode(), reply=Reply(ReplyKind.VALUE, value, bool(value), arguments))


def _is_promising(grader: Grader, graded: Graded) -> bool:
    if grader.convention.spec.output.truth in BY_VALUES:  # they are not known yet
        return not graded.run.cut and bool(grader.convention.token(graded.case, graded.run))
    return not grader.grade(graded.case, graded.run).fault


def _with_character(convention: Convention, runs: Sequence[Graded]) -> Convention:
    """For a picture in a character of the entry's choice: hold it to the first that it drew with."""
    spec = convention.spec
    if spec.output.character is None:
        return convention
    as_drawn = convention.with_spec(replace(spec, output=replace(spec.output, character=None)))
    answers = [as_drawn.answer(graded.case, graded.run) for graded in runs if not graded.run.cut]
    characters = [only_character([answer.value]) for answer in answers if isinstance(answer, Answer)]
    character = next(filter(None, characters), convention.context.free_character)
    return convention.with_spec(replace(spec, output=replace(spec.output, character=character)))


def _with_values(convention: Convention, runs: Sequence[Graded]) -> Convention:
    """For answers given as values of the entry's choice: take what it gave most often for each."""
    spec = convention.spec
    if spec.output.truth not in BY_VALUES:
        return convention
    values: list[str] = []
    context = convention.context
    for answer in context.answers_under(spec.output.truth):
        stand_in = "another value" + " " * len(values)  # for where it gave none; no output can be this
        own = [graded for graded in runs if context.answer_of(graded.case) == answer and not graded.run.cut]
        tokens = [convention.token(graded.case, graded.run) for graded in own]
        usable = [token for token in tokens if token is not None and token not in values]
        values.append(max(usable, key=usable.count, default=stand_in))
    return convention.with_spec(replace(spec, output=replace(spec.output, values=tuple(values))))
