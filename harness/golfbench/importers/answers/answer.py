"""A published answer as it was read, and its verdict.

A header leaves much unsaid, so a failure may be golfbench's and not the author's. An answer that fails is
therefore tried in each other way that its post allows. If it still fails, for a cause that says nothing of
whether it is right, it is `skipped`.
"""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal

import msgspec

from golfbench.importers.answers.claim import Claim
from golfbench.judge.outcome import Failure, Judgement, Outcome, Verdict
from golfbench.text import decoded
from golfbench.workspace.entries import Entry

JudgeAll = Callable[[list[Entry]], list[Judgement]]


class Excuse(msgspec.Struct, frozen=True):
    """Why a failure would prove nothing."""

    reason: str
    error: str | None = None  # a regular expression; it then covers only an error whose message matches
    is_void_after_pass: bool = False  # it covers only an entry that passed no case

    def covers(self, outcome: Outcome) -> bool:
        if not outcome.failure or outcome.verdict == Verdict.SKIPPED:
            return False
        if self.is_void_after_pass and outcome.passed_some:
            return False
        if self.error is None:
            return True
        return outcome.verdict == Verdict.ERROR and bool(re.search(self.error, outcome.failure.stderr))


class ReadAnswer(msgspec.Struct, frozen=True, kw_only=True):
    """One answer of a post. Unless it `can_run`, its entry is only good for a listing."""

    entry: Entry
    claim: Claim | None = None
    struck: tuple[Decimal, ...] = ()  # the sizes that its header has struck out
    standing: str = "competing"
    problem: str = ""  # what is unclear or not set up
    can_run: bool = False
    has_language: bool = True  # that is set up
    is_counted: bool = True  # its code was found, and how its language counts is known
    is_linked: bool = False  # a link holds the same code, so that is surely what its author ran
    retries: tuple[Entry, ...] = ()  # the same code, as its author may also have run it
    excuses: tuple[Excuse, ...] = ()


def judge_answers(answers: Sequence[ReadAnswer], judge_all: JudgeAll) -> list[Judgement]:
    """In order. Each result's entry is the one that its verdict is about."""
    results = judge_all([answer.entry for answer in answers])
    retries = [
        (place, msgspec.structs.replace(retry, label=answer.entry.label))
        for place, answer in enumerate(answers)
        for retry in answer.retries
        if not results[place].passed
    ]
    if retries:
        for (place, _), result in zip(retries, judge_all([entry for _, entry in retries]), strict=True):
            if _is_nearer(result.outcome, results[place]):
                results[place] = result
    return [*map(_excused, results, answers)]


def _is_nearer(retried: Outcome, result: Judgement) -> bool:
    """A retry counts if it passes, or gets further than an entry that passed no case."""
    first = result.outcome
    if result.passed:
        return False
    if retried.verdict == Verdict.PASS:
        return True
    if first.passed_some or not first.failure:
        return False
    # PHP prints a file that has no opening tag.
    if retried.passed_some or first.failure.actual == decoded(result.entry.source):
        return True
    has_started = bool(retried.convention) and not first.convention
    return first.verdict == Verdict.ERROR and (retried.verdict != Verdict.ERROR or has_started)


def _excused(result: Judgement, answer: ReadAnswer) -> Judgement:
    for excuse in answer.excuses:
        if excuse.covers(result.outcome):
            return Judgement(result.entry, Outcome(Verdict.SKIPPED, failure=Failure(reason=excuse.reason)))
    return result
