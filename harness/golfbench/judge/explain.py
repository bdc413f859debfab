"""Put a failure in its clearest form."""

from collections.abc import Sequence

from msgspec.structs import replace

from golfbench.authoring import Case
from golfbench.cases.shrink import shrink
from golfbench.cases.values import size_of
from golfbench.execute.run import Run
from golfbench.execute.toolchain import unseen_import
from golfbench.judge.bundle_failure import bundle_failure
from golfbench.judge.grade import Graded
from golfbench.judge.options import Shrinking
from golfbench.judge.outcome import Failure, Verdict
from golfbench.judge.plan import Cases, Plan, Step, once
from golfbench.judge.program import Program
from golfbench.judge.runs import first_fault, run_once
from golfbench.text import decoded

ANSWERED = (Verdict.WRONG, Verdict.ERROR)


def explained(
    program: Program,
    failed: Graded,
    batch: Cases,
    shrinking: Shrinking = Shrinking.FULL,
    *,
    passed_before: bool = False,
) -> Failure:
    """The failure, with what it takes to reproduce it. A generated case is shrunk first."""
    if program.entry.challenge.settings.site.bundles_tests and not passed_before:
        return bundle_failure(program, failed, batch)
    grader = program.grader
    is_plain = not failed.run.broke_server and failed.run.frames is None
    if note := unseen_import(program.runner.toolchain, decoded(failed.run.stderr)):
        return grader.failure(failed.noting(note))
    if is_plain and failed.fault in ANSWERED and (note := _flakiness_note(program, failed, passed_before)):
        return grader.failure(failed.noting(note))
    if failed.case.origin != "generated" or not is_plain or program.entry.output == "window":
        return grader.failure(failed)
    if shrinking == Shrinking.QUICK:
        smallest = _smallest_generated(program, failed, batch())
    else:
        smallest = _shrunk(program, failed, batch())
    return grader.failure(smallest, shrunk=smallest is not failed)


def _flakiness_note(program: Program, failed: Graded, passed_before: bool) -> str:
    """What the failure depends on besides its input, such as a hash seed or an earlier call; or nothing."""
    has_seeds = program.entry.language.has_hash_seed
    if not (passed_before or program.is_function or (has_seeds and failed.seed)):
        return ""

    def fails_alone(seed: int) -> bool:
        return bool(run_once(program, Step((failed.case,), "cold", seed)).fault)

    # A fresh process shows whether earlier calls, or mere luck, caused the failure.
    if not fails_alone(failed.seed):
        if program.is_function:
            return "it passed this case as a first call, so it is not reusable, or depends on chance"
        return "it passed this case in another run, so it depends on chance"
    if passed_before or (has_seeds and failed.seed and not fails_alone(0)):
        if has_seeds:
            return f"it passed this case in another run; this run had hash seed {failed.seed}"
        return "it passed this case in another run"
    return ""


def _smallest_generated(program: Program, failed: Graded, batch: Sequence[Case]) -> Graded:
    if failed.fault not in ANSWERED:
        return failed
    smaller = [case for case in batch if size_of(case.input) < size_of(failed.case.input)]
    smaller.sort(key=lambda case: size_of(case.input))
    plan = Plan((once(program, smaller, "shared", failed.seed),), program.limit_for_smaller(failed))
    again = first_fault(program, plan)
    if again and again.fault in ANSWERED:
        return again
    return failed


def _shrunk(program: Program, failed: Graded, batch: Sequence[Case]) -> Graded:
    same_faults: Sequence[Verdict | None] = (failed.fault,)
    if failed.fault in ANSWERED:
        same_faults = ANSWERED
    is_timeout = failed.fault == Verdict.TIMEOUT
    limit = None
    if not is_timeout:
        limit = program.limit_for_smaller(failed)

    def still_fails(case: Case) -> bool:
        return run_once(program, Step((case,), "warm", failed.seed), limit).fault in same_faults

    suite = program.suite
    case = shrink(suite.reference, suite.hooks(program.grader.config), failed.case, batch, still_fails)
    if case.input == failed.case.input:
        return failed
    if is_timeout:
        return replace(failed, case=case, run=Run())
    # Shrinking ran warm, and only a cold run can confirm a failure.
    again = run_once(program, Step((case,), "cold", failed.seed))
    if again.fault in same_faults:
        return again
    return failed
