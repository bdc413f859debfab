"""Plans: which cases an entry is run on, in which order and in which processes.

A plan is a series of rounds, and a round is a series of steps. A cold step starts a new interpreter. A warm
one forks a running server, which is quicker.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice

import msgspec

from golfbench.authoring import Case
from golfbench.cases.values import size_of
from golfbench.execute.run import Start
from golfbench.judge.options import Options
from golfbench.judge.program import Program

Cases = Callable[[], Sequence[Case]]  # lazy, since an early failure spares the generating
MANY = 100  # cases; fewer than this are repeated
PROCESSES = 22  # each with a hash seed of its own; 0.7 ** 22 is 1 in 2,500
COLD_AMONG_MANY = 10  # runs of a program
SEEDS_AMONG_MANY = 4  # further processes of a function
SPARE_SECONDS = 0.2  # for giving each of a few cases as many runs as a lone one gets


class Step(msgspec.Struct, frozen=True):
    """A function is called on these cases in one process. A program is started for each."""

    cases: Sequence[Case]
    start: Start = "cold"
    seed: int = 0  # of the interpreter's hashes
    seconds: float | None = None  # after which the cases that are left are dropped


Round = Callable[[], Iterable[Step]]


class Plan(msgspec.Struct, frozen=True):
    rounds: tuple[Round, ...]  # each starts once the one before it is over
    time_limit: float | None = None  # for a case, if less than the entry's own
    is_cold: bool = False  # whatever its steps say
    checks_warm: bool = True  # a warm failure is replayed cold
    goes_on: bool = False  # past a failure


def standard(
    program: Program, shared: Sequence[Case], generated: Cases, count: int, options: Options
) -> Plan:
    """The plan that a pass needs. `generated` gives at most `count` cases."""
    if program.is_function:
        rounds = _for_function(program, shared, generated)
    else:
        forks_repeats = options.forks_repeats and program.runner.has_shared_servers
        rounds = _for_program(program, shared, generated, count, forks_repeats=forks_repeats)
    return Plan(rounds, is_cold=options.cold)


def once(program: Program, cases: Sequence[Case], start: Start = "cold", seed: int = 0) -> Round:
    """Each case once. A program's cold runs take one seed after another."""

    def steps() -> Iterator[Step]:
        if program.is_function:
            if cases:
                yield Step(cases, start, seed)
            return
        for index, case in enumerate(cases):
            if start == "cold":
                yield Step((case,), start, seed + index)
            else:
                yield Step((case,), start, seed)

    return steps


def _cold_runs_for(case_count: int) -> int:
    if case_count < MANY:
        return PROCESSES
    return COLD_AMONG_MANY


def _for_program(
    program: Program, shared: Sequence[Case], generated: Cases, most: int, *, forks_repeats: bool
) -> tuple[Round, ...]:
    """Enough of the runs are cold, each under its own hash seed, that luck cannot carry an entry."""
    expected_count = len(shared) + most
    cold_runs = _cold_runs_for(expected_count)
    stride = 1  # one run in so many is cold
    if program.can_fork:
        stride = max(1, expected_count // cold_runs)

    forked: Start = "warm"
    # A server of its own costs a new sandbox, which pays only by having the entry's imports loaded.
    if forks_repeats and b"import" not in program.entry.source:
        forked = "shared"

    def seeded(case: Case, seed: int) -> Step:
        # A shared server has a hash seed and addresses of its own too. One run is always a real start.
        if forks_repeats and seed > 1:
            return Step((case,), "shared", seed)
        return Step((case,), "cold", seed)

    def steps(cases: Sequence[Case], first: int) -> Iterator[Step]:
        for index, case in enumerate(cases, first):
            seed, place = divmod(index + 1, stride)
            if place == 0:
                yield seeded(case, seed)
            else:
                yield Step((case,), forked)

    def repeats() -> Iterator[Step]:
        cases = [*shared, *generated()]
        done = len(cases) // stride
        needed = cold_runs
        if len(cases) < MANY:  # the generator may have given fewer than expected
            needed = PROCESSES
        if program.entry.output == "window":  # it plays in real time, and the smallest case is over soonest
            cases = [min(cases, key=lambda case: size_of(case.input))]
        return (seeded(case, seed) for seed, case in zip(range(done + 1, needed + 1), cycle(cases)))

    def spare() -> Iterator[Step]:
        """While there is time, run each of a few cases as often as a lone case would be run."""
        cases = [*shared, *generated()]
        end = time.monotonic() + SPARE_SECONDS
        if len(cases) < MANY and program.slowest < SPARE_SECONDS:
            runs_left = PROCESSES * len(cases) - max(PROCESSES, len(cases))
            for case in islice(cycle(reversed(cases)), runs_left):
                if time.monotonic() > end:
                    return
                yield Step((case,), forked)

    return (
        lambda: steps(shared[:1], 0),  # alone, so that the first verdict waits for only one server to start
        lambda: steps(shared[1:], 1),
        lambda: steps(generated(), len(shared)),
        repeats,
        spare,
    )


def _for_function(program: Program, shared: Sequence[Case], generated: Cases) -> tuple[Round, ...]:
    """One process gets every case, so that no verdict depends on how many workers there are."""

    def first() -> list[Step]:
        if not shared:
            return []
        if len(shared) == 1:  # a second call shows whether the function is reusable
            return [Step([*shared, *shared], "shared")]
        return [Step([*shared], "shared")]

    def whole() -> list[Step]:
        if not generated():
            return []
        return [Step([*shared, *generated()], "shared")]

    def repeats() -> Iterator[Step]:
        cases = [*shared, *generated()]
        if len(cases) < MANY:
            processes = PROCESSES - 1
            seconds = SPARE_SECONDS / 10
        else:
            processes = SEEDS_AMONG_MANY
            seconds = SPARE_SECONDS / 100
        # Each process has little time, so each begins at a different case.
        for seed in range(1, processes + 1):
            start = seed * len(cases) // (processes + 1)
            rotated = [*cases[start:], *cases[:start]]
            yield Step(rotated, "shared", seed, seconds)

    return first, whole, repeats
