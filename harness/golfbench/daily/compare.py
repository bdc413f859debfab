"""Hold two entries against each other, with or without a reference."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from statistics import fmean
from typing import Any

import msgspec

from golfbench.authoring import Case
from golfbench.cases.compare import same_text, same_value
from golfbench.cases.shrink import shrink, size_of
from golfbench.errors import GolfError
from golfbench.execute.run import Run
from golfbench.judge.contestant import Contestant
from golfbench.judge.grade import text_of
from golfbench.judge.judge import Judge
from golfbench.text import decoded, valid
from golfbench.workspace.entries import Entry

LONGEST = 60  # seconds of looking for a disagreement
LEAST_TIMED = 20  # cases


class Answer(msgspec.Struct, frozen=True):
    output: Any
    trouble: str  # why it gave no proper answer
    stderr: str
    is_right: bool | None  # None: nothing can tell


class Disagreement(msgspec.Struct, frozen=True):
    input: Any
    answers: tuple[Answer, Answer]
    is_reusable: bool = True  # False: it shows only after earlier calls of a function


class Comparison(msgspec.Struct, frozen=True):
    cases: int
    seconds: tuple[float, float]  # the mean of a case
    disagreement: Disagreement | None


def compare(judge: Judge, first: Entry, second: Entry, inputs: Sequence[Case]) -> Comparison:
    """Call it on a worker. `inputs` are tried beside the challenge's own."""
    for entry in (first, second):
        if (refusal := judge.refusal(entry)) and refusal.failure:
            raise GolfError(f"{entry.name} cannot be run: {refusal.failure.reason}")
    suite, terms = judge.suite(first.challenge), first.terms
    count = min(map(judge.options.count_for, (first, second)))
    own = [*suite.shared(terms), *suite.generated(terms, count, judge.options.seed or 0)]
    for case in inputs:
        if objection := suite.reference.objection(case.input):
            raise GolfError(f"{case.name} is not a valid input: {objection}")
    given = [Case(case.input, suite.reference.expected_for(case.input), case.name) for case in inputs]
    if not (cases := sorted([*given, *own], key=lambda case: size_of(case.input))):
        raise GolfError(
            "there are no inputs to compare on; name some with --inputs, or a challenge with --challenge"
        )
    with judge.contestant(first) as a, judge.contestant(second) as b:
        for side in (a, b):
            if side.broken:
                raise GolfError(
                    f"{side.entry.name}: {side.broken.reason}: {valid(decoded(side.broken.stderr))[:500]}"
                )
        duel = _Duel(a, b, cold=judge.options.cold)
        return duel.over(
            cases, lambda case: shrink(suite.reference, suite.hooks(terms), case, [], duel.differs)
        )


class _Duel:
    def __init__(self, a: Contestant, b: Contestant, *, cold: bool) -> None:
        self.sides, self.cold = (a, b), cold

    def over(self, cases: Sequence[Case], shrunk: Callable[[Case], Case]) -> Comparison:
        """The cases come smallest first, so the first disagreement is the one to shrink."""
        times, found, end = [], None, time.monotonic() + LONGEST
        a, b = (
            side.runner(cold=self.cold or side.is_function).run(map(side.job, cases)) for side in self.sides
        )
        with closing(a), closing(b):
            for case, *runs in zip(cases, a, b, strict=True):
                times.append([run.seconds for run in runs])
                found = found or self._confirmed(case, runs, shrunk)
                if time.monotonic() > end or (
                    found and (len(times) >= LEAST_TIMED or any(r.cut for r in runs))
                ):
                    break
        return Comparison(len(times), (fmean(t[0] for t in times), fmean(t[1] for t in times)), found)

    def _confirmed(
        self, case: Case, runs: Sequence[Run], shrunk: Callable[[Case], Case]
    ) -> Disagreement | None:
        if not (seen := self._between(case, runs)):
            return None
        if not (alone := self._afresh(case, cold=True)):
            is_function = any(side.is_function for side in self.sides)
            return msgspec.structs.replace(seen, is_reusable=False) if is_function else None
        return self._afresh(shrunk(case), cold=True) or alone

    def differs(self, case: Case) -> bool:
        return self._afresh(case, cold=self.cold) is not None

    def _afresh(self, case: Case, *, cold: bool) -> Disagreement | None:
        return self._between(case, [side.run(case, cold=cold) for side in self.sides])

    def _between(self, case: Case, runs: Sequence[Run]) -> Disagreement | None:
        """Two outputs that are both right agree, however they differ."""
        a, b = (_answer(side, case, run) for side, run in zip(self.sides, runs, strict=True))
        if a.is_right and b.is_right:
            return None
        settings = self.sides[0].entry.challenge.settings
        if all(run.returned for run in runs) and same_value(runs[0].value, runs[1].value, settings):
            is_same = True
        else:
            one, other = (text_of(run) for run in runs)
            is_same = same_text(one.removesuffix("\n"), other, settings) and runs[0].cut == runs[1].cut
        return None if is_same and a.is_right == b.is_right else Disagreement(case.input, (a, b))


def _answer(side: Contestant, case: Case, run: Run) -> Answer:
    can_tell = case.expected is not None or side.grader.has_checker
    miss = side.grader.grade(case, run) if can_tell else None
    trouble = run.reason or (f"it {run.crash}" if run.crash else "")
    return Answer(
        valid(text_of(run)[:100_000]), trouble, valid(decoded(run.stderr)), not miss if can_tell else None
    )
