"""Try entries on fresh seeds, and keep each failure as a shared case."""

import secrets
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from golfbench.authoring import Case
from golfbench.cases.shared import save_case
from golfbench.judge.hearing import Hearing
from golfbench.judge.judge import Judge
from golfbench.judge.outcome import Outcome, Result, Verdict
from golfbench.workspace.entries import Entry


class Finding(msgspec.Struct, frozen=True):
    result: Result
    seed: int
    saved: Path | None = None


def fuzz(
    judge: Judge,
    entries: Sequence[Entry],
    seconds: float,
    found: Callable[[Finding], None],
    progress: Callable[[float, str], None],
) -> list[Result]:
    """Give every entry a batch, then more on new seeds until the time is up. A failure retires an entry."""
    deadline = time.monotonic() + seconds
    passed: Counter[Path] = Counter()
    ended = {entry.path: refusal for entry in entries if (refusal := judge.refusal(entry))}
    seed = secrets.randbelow(10**9) if judge.options.seed is None else judge.options.seed

    def attempt(entry: Entry) -> Finding | None:
        if passed[entry.path] and time.monotonic() > deadline:
            return None
        suite = judge.suite(entry.challenge)
        suite.require_outputs(entry.terms, 1)
        cases = suite.generated(entry.terms, judge.options.count_for(entry), seed, keep=False)
        return Finding(Result(entry, _hear(judge, entry, cases)), seed)

    def note(finding: Finding | None) -> None:
        if finding is None:
            return
        entry, outcome = finding.result.entry, finding.result.outcome
        passed[entry.path] += outcome.cases
        progress(time.monotonic() - deadline + seconds, f"{passed.total():,} cases")
        if outcome.verdict != Verdict.PASS or not outcome.cases:
            ended[entry.path] = msgspec.structs.replace(outcome, cases=passed[entry.path])
        if outcome.failure and outcome.verdict != Verdict.SKIPPED:
            reference, given = judge.suite(entry.challenge).reference, outcome.failure.input
            saved = None if given is None else save_case(reference, given, "-".join(["fuzz", *entry.bonus]))
            found(Finding(finding.result, finding.seed, saved))

    while alive := [entry for entry in entries if entry.path not in ended]:
        judge.workers.each(attempt, alive, note)
        judge.suites.clear()
        seed += 1
        if time.monotonic() > deadline:
            break
    return [Result(e, ended.get(e.path) or Outcome(Verdict.PASS, passed[e.path])) for e in entries]


def _hear(judge: Judge, entry: Entry, cases: list[Case]) -> Outcome:
    with judge.contestant(entry) as contestant:
        if contestant.broken:
            return judge.judge(entry).outcome
        rounds = [lambda: cases]
        hearing = Hearing(
            contestant, judge.suite(entry.challenge), rounds, judge.workers, cold=judge.options.cold
        )
        if miss := hearing.first_miss():
            miss, shrunk = hearing.explained(miss)
            return hearing.outcome(miss, shrunk=shrunk)
        return hearing.outcome(None)
