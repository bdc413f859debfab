"""Run two entries on the same cases, and shrink the first on which they disagree."""

import time
from collections.abc import Sequence
from contextlib import closing
from itertools import product
from statistics import fmean

import msgspec
from msgspec.structs import replace

from golfbench.authoring import Case, tidy
from golfbench.cases.output import Answer
from golfbench.cases.shrink import shrink
from golfbench.compare.answers import answer_of, same_answer, side_of
from golfbench.compare.findings import Comparison, Disagreement, Side
from golfbench.execute.run import ReplyKind, Run
from golfbench.judge.grade import Graded
from golfbench.judge.options import Options
from golfbench.judge.outcome import Verdict
from golfbench.judge.plan import Step, standard
from golfbench.judge.program import Program
from golfbench.judge.runs import graded_runs, run_once
from golfbench.long_integers import json_text
from golfbench.text import decoded

MOST_SECONDS = 30  # for each entry


class Pair:
    """Two entries, ready to run. A `place` is 0 for the first and 1 for the second."""

    def __init__(self, first: Program, second: Program, *, cold: bool) -> None:
        self.programs = (first, second)
        self.cold = cold
        self.settings = first.entry.challenge.settings

    def compare(self, cases: Sequence[Case]) -> Comparison:
        """The cases come smallest first, so the first disagreement is the one to shrink."""
        first, second = self.programs
        ours, our_time = self._runs(first, cases)
        theirs, their_time = self._runs(second, cases)
        seconds = (our_time, their_time)
        # Either may have run out of time before the last case.
        keys = [case.key for case in cases if case.key in ours and case.key in theirs]
        for key in keys:
            for pair in product(ours[key], theirs[key]):
                if disagreement := self._confirmed(pair):
                    return Comparison(len(keys), seconds, disagreement)
        first_runs = [(ours[key][0], theirs[key][0]) for key in keys]
        if first_runs and all(map(self._are_silent, first_runs)):
            nothing = Side("", "it printed and returned nothing, on every input", "", None)
            smallest = ours[keys[0]][0].case
            silence = Disagreement(smallest.input, (nothing, nothing), neither_worked=True)
            return Comparison(len(keys), seconds, silence)
        both_wrong = [pair for pair in first_runs if self._are_wrong(pair)]
        return Comparison(len(keys), seconds, None, len(both_wrong))

    def _are_wrong(self, pair: tuple[Graded, Graded]) -> bool:
        return all(self._is_right(place, graded) is False for place, graded in enumerate(pair))

    def _are_silent(self, pair: tuple[Graded, Graded]) -> bool:
        """Whether neither gave anything, and nothing says that this is right."""
        for place, (program, graded) in enumerate(zip(self.programs, pair, strict=True)):
            run, reply = graded.run, graded.run.reply
            if run.stdout.strip() or run.frames or self._is_right(place, graded):
                return False
            if reply and reply.kind != ReplyKind.NONE:
                return False
            if reply and reply.arguments is not None:
                given = program.convention.job(graded.case).request["arguments"]
                if reply.arguments != given:  # it answered in place
                    return False
        return True

    def _runs(self, program: Program, cases: Sequence[Case]) -> tuple[dict[int, list[Graded]], float]:
        """For each case, one run for each different thing that it did; and the mean time of a case."""
        plan = replace(
            standard(program, cases, list, 0, Options(cold=self.cold)), checks_warm=False, goes_on=True
        )
        found: dict[int, dict[object, Graded]] = {}
        times = []
        deadline = time.monotonic() + MOST_SECONDS
        with closing(graded_runs(program, plan)) as runs:
            for graded in runs:
                run = graded.run
                seen = found.setdefault(graded.case.key, {})
                if not seen:
                    times.append(run.seconds)
                seen.setdefault(_behaviour(run), graded)
                if graded.fault in (Verdict.TIMEOUT, Verdict.LIMIT) or time.monotonic() > deadline:
                    break
        return {key: [*seen.values()] for key, seen in found.items()}, fmean(times)

    def _confirmed(self, pair: tuple[Graded, Graded]) -> Disagreement | None:
        """The runs' disagreement, checked in new processes and shrunk."""
        seen = self._disagreement(*pair)
        if not seen:
            return None
        case = pair[0].case

        def run_again(case: Case, *, cold: bool) -> Disagreement | None:
            steps = [Step((case,), "cold" if cold or self.cold else "warm", graded.seed) for graded in pair]
            return self._disagreement(*map(run_once, self.programs, steps))

        alone = run_again(case, cold=True)
        if not alone:
            for program, graded in zip(self.programs, pair, strict=True):
                if graded.run.is_warm and not program.is_function:  # the fork may have caused it
                    return None
            return replace(seen, is_reusable=False)

        def still_disagree(smaller: Case) -> bool:
            return bool(run_again(smaller, cold=False))

        first = self.programs[0]
        hooks = first.suite.hooks(first.entry.config)
        smallest = shrink(first.suite.reference, hooks, case, [], still_disagree)
        if smallest.input == case.input:
            return alone
        return run_again(smallest, cold=True) or alone

    def _is_right(self, place: int, graded: Graded) -> bool | None:
        """None if there is neither an expected output nor a checker."""
        if graded.case.expected is None and not self.programs[place].grader.has_checker:
            return None
        return not graded.fault

    def _disagreement(self, *pair: Graded) -> Disagreement | None:
        """Two outputs that are both right agree, however they differ."""
        rights = [self._is_right(place, graded) for place, graded in enumerate(pair)]
        if all(rights):
            return None
        one, one_worked = answer_of(self.programs[0].convention, pair[0], rights[0])
        other, other_worked = answer_of(self.programs[1].convention, pair[1], rights[1])
        printed = [decoded(graded.run.stdout) for graded in pair]
        # Functions that return the same can still print different things.
        prints_differ = one.returned and other.returned and tidy(printed[0]) != tidy(printed[1])
        if one_worked and other_worked and rights[0] == rights[1] and same_answer(one, other, self.settings):
            if not prints_differ:
                return None
            one, other = (Answer(graded.run.stdout) for graded in pair)
        sides = (side_of(pair[0], one, rights[0]), side_of(pair[1], other, rights[1]))
        return Disagreement(pair[0].case.input, sides, neither_worked=not one_worked and not other_worked)


def _behaviour(run: Run) -> object:
    """A key that two runs share if they did the same."""
    reply = ""
    if run.reply:  # as JSON, since `repr` refuses a long integer
        reply = json_text(msgspec.structs.astuple(run.reply))
    return run.stdout, reply, run.cut, run.is_warm
