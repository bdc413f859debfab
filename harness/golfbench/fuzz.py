"""Try entries on fresh seeds, and keep each failure as a shared case."""

import secrets
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from golfbench.authoring import Case
from golfbench.cases.code.calls import Code
from golfbench.cases.shared import save_case
from golfbench.errors import GolfError, explained, unknown
from golfbench.judge import explain
from golfbench.judge.judge import Judge
from golfbench.judge.outcome import Judgement, Outcome
from golfbench.judge.plan import standard
from golfbench.judge.verdict import follow
from golfbench.workspace.entries import Entry


class Finding(msgspec.Struct, frozen=True):
    """An entry's judgement after fuzzing, and the file in which its failing case was saved."""

    result: Judgement
    saved: Path | None = None
    unsaved: str = ""  # why the case could not be kept


def chosen_entries(entries: Sequence[Entry], only: Sequence[str]) -> list[Entry]:
    for name in set(only) - {entry.name for entry in entries}:
        raise GolfError(unknown("entry", name, {entry.name for entry in entries}))
    chosen = [entry for entry in entries if not entry.near_miss and (not only or entry.name in only)]
    if not any(entry.config.inputs or entry.challenge.has_inputs_module for entry in chosen):
        raise GolfError("nothing to fuzz: that takes an entry, and an inputs.py in its challenge")
    return chosen


def fuzz(
    judge: Judge, judged: Sequence[Judgement], seconds: float, progress: Callable[[float, str], None]
) -> list[Finding]:
    """Give each entry that passed a batch, then more on new seeds until the time is up."""
    deadline = time.monotonic() + seconds
    results = {result.entry.path: result for result in judged}
    seed = _first_seed(judge)
    passed = [judgement.entry for judgement in judged if judgement.passed]
    passing = [entry for entry in passed if judge.suite(entry.challenge).hooks(entry.config)]

    def next_batch(entry: Entry, *, is_required: bool) -> Judgement | None:
        if not is_required and time.monotonic() > deadline:
            return None
        cases = judge.suite(entry.challenge).generated(
            entry.config, judge.options.count_for(entry), seed, keep=False
        )
        if not cases:
            return None
        return Judgement(entry, _outcome_after(judge, entry, results[entry.path].outcome, cases))

    is_first = True
    while passing and (is_first or time.monotonic() < deadline):
        this_round = []
        for result in filter(None, judge.workers.map(partial(next_batch, is_required=is_first), passing)):
            this_round.append(result)
            results[result.entry.path] = result
            total = sum(result.outcome.cases for result in results.values())
            progress(time.monotonic() - deadline + seconds, f"{total:,} cases")
        for entry in passing:
            judge.suite(entry.challenge).forget_unkept()
        passing = [judgement.entry for judgement in this_round if judgement.passed]
        seed += 1
        is_first = False
    return [_save_failure(judge, result) for result in results.values()]


def _first_seed(judge: Judge) -> int:
    if judge.options.seed is None:
        return secrets.randbelow(10**9)
    return judge.options.seed + 1  # the entries have passed on the given seed already


def _outcome_after(judge: Judge, entry: Entry, so_far: Outcome, cases: list[Case]) -> Outcome:
    """The outcome after more cases, which can only take a pass away."""
    with judge.program(entry) as program:
        plan = standard(program, [], lambda: cases, len(cases), judge.options)
        decision = follow(program, plan, set())
        outcome = replace(so_far, cases=so_far.cases + decision.cases)
        failed = decision.failed
        if failed is None or failed.fault is None:
            return outcome
        failure = explain.explained(program, failed, lambda: cases, passed_before=decision.passed_before)
        return replace(outcome, verdict=failed.fault, failure=failure, failed_cases=1)


def _save_failure(judge: Judge, result: Judgement) -> Finding:
    entry, failure = result.entry, result.outcome.failure
    if not failure or result.skipped or failure.origin != "generated":
        return Finding(result)
    expected = judge.suite(entry.challenge).reference.ask(Code.expected_for, failure.input)
    try:
        saved = save_case(entry.challenge, Case(failure.input, expected), "-".join(["fuzz", *entry.bonus]))
    except OSError as error:
        return Finding(result, unsaved=explained(error))
    return Finding(result, saved)
