"""What a shortened entry must pass before it is shown."""

import secrets
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing

import msgspec
from msgspec.structs import replace

from golfbench.authoring import Case
from golfbench.cases.values import input_key
from golfbench.execute.convention.convention import Convention
from golfbench.execute.convention.spec import declared
from golfbench.judge.answer_function import choose
from golfbench.judge.judge import Judge
from golfbench.judge.plan import once
from golfbench.judge.prefilter import Prefilter
from golfbench.judge.program import Program
from golfbench.judge.verdict import decide
from golfbench.shorten.search.case_order import middling_first
from golfbench.shorten.search.objective import Objective
from golfbench.shorten.search.probes import Probes
from golfbench.workspace.entries import Entry

FRESH_CASES = 1000
FEWEST_FRESH, FRESH_SECONDS = 30, 2.0
COLD_CASES = 30
HELD_BACK = 3  # with neither a generator nor probes, one case in this many
OTHER_SEED = 1 << 20  # than that of the search which found a version


class Evidence(msgspec.Struct, frozen=True):
    shared: int
    generated: int
    unseen: int  # fresh cases, or without a generator shared ones that were held back
    cold: int
    refutations: int
    is_weak: bool  # it was fitted to the cases, though other inputs are valid
    probing: int = 0
    fresh_probing: int = 0  # of those, made after the search had found the result


def convention_of(judge: Judge, entry: Entry) -> tuple[Convention, str | None]:
    """The entry's own, and its function's name: empty if that may change, and None for a program."""
    convention = judge.convention(entry)
    if not convention.is_function:
        return convention, None
    if entry.function_name:
        return convention, entry.function_name
    with judge.program(entry, convention) as program:
        default = choose(program).default
    if (name := convention.spec.input.function) != default:
        return convention, name
    # The search calls a version's default function, whatever that is named.
    return convention.with_spec(convention.spec.calling("")), ""


class FinalCheck:
    """Call it on a worker. With `fit`, a result need only pass the challenge's own cases."""

    def __init__(self, judge: Judge, entry: Entry, convention: Convention, *, fit: bool = False) -> None:
        self.convention, self._cold_runs = convention, 0
        self.judge, self.entry, self.suite = judge, entry, judge.suite(entry.challenge)
        self.shared = self.suite.shared(entry.config)
        self.usual = judge.options.count_for(entry)
        self.generated = self.suite.generated(entry.config, self.usual, judge.options.seed or 0)
        self.has_generator = bool(self.suite.hooks(entry.config))
        self.is_probed = not fit and not self.suite.cases_are_whole_task
        self.held_back: list[Case] = []
        if not self.has_generator and not self.is_probed:
            first = max(1, min(len(self.shared), HELD_BACK) - 1)
            self.held_back = self.shared[first::HELD_BACK]
        hidden = {case.key for case in self.held_back}
        #: The cases that the search may see.
        self.open = [case for case in (*self.shared, *self.generated) if case.key not in hidden]
        self.unseen = [*self.held_back]
        self.refuting: list[Case] = []
        self.cold_count = COLD_CASES
        self.probes: Probes | None = None
        self._probe_refutations = 0
        self._cleanup = ExitStack()
        sample = middling_first(self.open)[:3]
        self.prefilter = self._cleanup.enter_context(closing(Prefilter(judge, entry, convention, sample)))

    def make_probes(self, seconds: float, seed: int = 0) -> None:
        if self.is_probed:
            program = self._cleanup.enter_context(self.judge.program(self.entry, self.convention))
            probes = Probes(program, self.prefilter, self.open, seed + (self.judge.options.seed or 0))
            self.probes = self._cleanup.enter_context(closing(probes))
            probes.prepare(seconds)

    @property
    def light_probes(self) -> list[Case]:
        if not self.probes:
            return []
        return self.probes.for_batch_runner()

    def close(self) -> None:
        self._cleanup.close()

    def draw_fresh(self, seconds: float, per_case: float) -> None:
        """As many fresh cases as can be made and run in about that time."""
        if not self.has_generator:
            return
        known, deadline = {input_key(case.input) for case in self.open}, time.monotonic() + seconds
        count = FEWEST_FRESH
        while count >= FEWEST_FRESH:
            started = time.monotonic()
            for case in self.suite.fresh(self.entry.config, count, 1 + secrets.randbelow(10**9)):
                if input_key(case.input) not in known:
                    known.add(input_key(case.input))
                    self.unseen.append(case)
            if len(self.unseen) < count / 2:  # the generator mostly repeats itself
                return
            now = time.monotonic()
            left = deadline - now - len(self.unseen) * per_case
            affordable = int(left / ((now - started) / count + per_case))
            count = min(affordable, FRESH_CASES - len(self.unseen))

    def _cold(self) -> Sequence[Case]:
        cases = self.unseen or self.open
        return [
            *self.shared[: self.cold_count],
            *cases[:: max(1, len(cases) // self.cold_count)][: self.cold_count],
        ]

    def refutation(self, source: bytes) -> Case | None:
        """A case that the source fails. Call it on a worker."""
        if self.probes and (case := self.probes.refutation(source)):
            return case
        with self.judge.program(self.entry.with_source(source), self.convention) as program:
            if not self._calls_answer(program):
                return self.open[0]
            # Cases that were held back are shared ones, which the standard plan includes.
            fresh = self.unseen if self.has_generator else []
            after = [once(program, fresh, "warm"), once(program, self._cold(), seed=1)]
            decision = decide(program, self.judge.options, before=[once(program, self.refuting)], after=after)
        self._cold_runs = decision.cold_runs
        if decision.failed:
            return decision.failed.case
        return None

    def _calls_answer(self, program: Program) -> bool:
        """Whether the judge would take the function that is called, and not see a helper or a program."""
        entry = program.entry
        if not program.is_function or entry.function_name:
            return True
        if entry.io == "function":
            choice = choose(program)
        else:
            with self.judge.program(entry, declared("stdin")) as as_program:
                choice = choose(program, as_program, self.open[0])
        answers = choice.answers
        if not self.convention.is_detected:
            answers = answers[:1]
        return (self.convention.spec.input.function or choice.default) in [answer.name for answer in answers]

    def reveal(self, case: Case) -> None:
        """The case has refuted a result, so it is no longer unseen."""
        if any(other is case for other in self.unseen):
            self.unseen = [other for other in self.unseen if other is not case]
            self.refuting.append(case)
        elif self.probes and all(other is not case for other in self.open):
            self._probe_refutations += 1

    def evidence(self) -> Evidence:
        """For the source that has just passed."""
        evidence = Evidence(
            shared=len(self.shared),
            generated=len(self.generated),
            unseen=len(self.unseen),
            cold=self._cold_runs,
            refutations=len(self.refuting) + self._probe_refutations,
            is_weak=not self.is_probed and not self.suite.cases_are_whole_task,
        )
        if not self.probes:
            return evidence
        return replace(evidence, probing=len(self.probes.cases), fresh_probing=self.probes.fresh_count)


def is_proven(judge: Judge, entry: Entry, source: bytes) -> bool:
    """For a version of the entry that was found elsewhere."""

    def passes() -> bool:
        if not Objective(judge, entry).is_better(source, entry.source):
            return False
        with closing(FinalCheck(judge, entry, convention_of(judge, entry)[0])) as check:
            check.make_probes(FRESH_SECONDS, OTHER_SEED)
            if check.probes and check.probes.are_too_few:
                return False
            check.draw_fresh(FRESH_SECONDS, 0.002)
            return check.refutation(source) is None

    return judge.workers.call(passes)
