"""Decide an entry's verdict. It passes only if the standard plan runs to its end without a fault."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

import msgspec
from msgspec.structs import replace

from golfbench.authoring import Case
from golfbench.cases.values import input_key, size_of
from golfbench.judge.explain import explained
from golfbench.judge.grade import Graded
from golfbench.judge.kinds import caveat, further_fault
from golfbench.judge.options import Options, Shrinking
from golfbench.judge.outcome import Failure, Outcome, Verdict
from golfbench.judge.plan import Plan, Round, Step, once, standard
from golfbench.judge.program import Program
from golfbench.judge.runs import graded_runs
from golfbench.judge.syntax import is_unparsed, not_loaded
from golfbench.text import decoded, escape_surrogates

MOST_TIMEOUTS = 3  # while looking for a case that a near miss passes


class Decision(msgspec.Struct, frozen=True):
    """A verdict, before a failure is put into words."""

    cases: int  # different ones, up to the first failure
    failed: Graded | None = None
    passed_before: bool = False  # the case that it failed
    passed_some: bool = True
    cold_runs: int = 0
    is_whole: bool = False  # the fault lies in many runs together, so no one case shows it
    program: Program | None = None  # under the demand that it failed


def generated_for(program: Program, options: Options) -> list[Case]:
    config = program.grader.config
    return program.suite.generated(config, options.count_for(program.entry, config), options.seed or 0)


def decide(
    program: Program,
    options: Options,
    *,
    before: Sequence[Round] = (),
    after: Sequence[Round] = (),
    on_first: Callable[[], None] | None = None,
) -> Decision:
    """Run the standard plan under each of the entry's demands. `before` and `after` can only reject."""
    total = Decision(0)
    demands = program.for_each_demand()
    passed: set[int] = set()  # the demands share cases, which count once
    for demand in demands:
        rounds_before: Sequence[Round] = ()
        rounds_after: Sequence[Round] = ()
        if demand is demands[0]:
            rounds_before = before
        if demand is demands[-1]:
            rounds_after = after
        decision = _decide_one(demand, options, rounds_before, rounds_after, passed, on_first)
        if decision.failed:
            return replace(decision, program=demand)
        total = Decision(max(total.cases, decision.cases), cold_runs=total.cold_runs + decision.cold_runs)
    return total


def _decide_one(
    program: Program,
    options: Options,
    before: Sequence[Round],
    after: Sequence[Round],
    passed: set[int],
    on_first: Callable[[], None] | None,
) -> Decision:
    suite = program.suite
    config = program.grader.config
    count = options.count_for(program.entry, config)
    suite.require_outputs(config, count)
    most = 0
    if suite.hooks(config):
        most = count
    plan = standard(program, suite.shared(config), lambda: generated_for(program, options), most, options)
    decision = follow(program, replace(plan, rounds=(*before, *plan.rounds, *after)), passed, on_first)
    if decision.failed:
        return decision
    cases = [*suite.shared(config), *generated_for(program, options)]
    if failed := further_fault(program, cases):
        return Decision(decision.cases, failed, is_whole=True)
    if program.entry.challenge.settings.site.bundles_tests:  # then it is the tests that are counted
        tests = {input_key(test) for bundle in cases for test in bundle.input or [None]}
        return replace(decision, cases=len(tests))
    return decision


def follow(
    program: Program, plan: Plan, passed: set[int], on_first: Callable[[], None] | None = None
) -> Decision:
    """Grade the plan's runs up to the first fault. The key of each case that passes is added to `passed`."""
    passed_here: set[int] = set()
    cold_runs = 0
    with closing(graded_runs(program, plan)) as runs:
        for graded in runs:
            key = graded.case.key
            if graded.fault:
                count = len(passed | {key})
                return Decision(count, graded, passed_before=key in passed_here, passed_some=bool(passed))
            if on_first and not passed:
                on_first()
            passed.add(key)
            passed_here.add(key)
            if not graded.run.is_warm:
                cold_runs += 1
    return Decision(len(passed), cold_runs=cold_runs)


def outcome_of(program: Program, decision: Decision, options: Options | None = None) -> Outcome:
    """The decision as an outcome. If `options` are given, a failure is also explained and shrunk."""
    program = decision.program or program
    failed = decision.failed
    phrases = program.convention.phrases
    if failed is None or failed.fault is None:
        return Outcome(
            Verdict.PASS, decision.cases, None, True, phrases, program.convention.usage, caveat(program)
        )
    if failed.run is program.runner.broken:
        return Outcome(
            failed.fault,
            failure=Failure(reason=failed.reason, stderr=escape_surrogates(decoded(failed.run.stderr))),
        )
    if not decision.passed_some and is_unparsed(program.entry.language, failed.run):
        return not_loaded(program.entry.language, failed.run)
    passed_some = decision.passed_some
    if options and program.entry.near_miss:
        # It is meant to fail, so shrinking would be wasted.
        failure = program.grader.failure(failed)
        passed_some = passed_some or passes_any(program, options)
    elif options and options.shrinking != Shrinking.NONE and not decision.is_whole:
        failure = explained(
            program,
            failed,
            lambda: generated_for(program, options),
            options.shrinking,
            passed_before=decision.passed_before,
        )
    else:
        failure = program.grader.failure(failed)
    usage = program.convention.usage
    return Outcome(failed.fault, decision.cases, failure, passed_some, phrases, usage, failed_cases=1)


def passes_any(program: Program, options: Options) -> bool:
    """Whether it is right on some case, as a near miss must be."""

    def small_first(cases: Callable[[], Sequence[Case]]) -> Round:
        def steps() -> Iterator[Step]:
            yield from once(program, sorted(cases(), key=lambda case: size_of(case.input)), "warm")()

        return steps

    shared = program.suite.shared(program.grader.config)
    rounds = (small_first(lambda: shared), small_first(lambda: generated_for(program, options)))
    timeouts = 0
    with closing(
        graded_runs(program, Plan(rounds, is_cold=options.cold, checks_warm=False, goes_on=True))
    ) as runs:
        for graded in runs:
            if not graded.fault:
                return True
            if graded.fault == Verdict.TIMEOUT:
                timeouts += 1
            if timeouts > MOST_TIMEOUTS:
                return False
    return False
