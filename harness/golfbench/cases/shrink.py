"""Find a small valid input on which an entry still fails."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from statistics import median
from typing import Any

from golfbench.authoring import Case
from golfbench.cases.code.calls import Code
from golfbench.cases.generator import replay
from golfbench.cases.reference import Reference
from golfbench.cases.values import brief, input_key, size_of
from golfbench.errors import GolfError

SECONDS = 4.0
USUAL_GENERATOR = "inputs:inputs"
FEWEST_TRIES = 3  # however slow the entry is


def shrink(
    reference: Reference,
    hooks: tuple[str, ...],
    failing: Case,
    batch: Sequence[Case],
    still_fails: Callable[[Case], bool],
) -> Case:
    """Try the batch's smaller cases, then replay the generation, then cut the input while it stays valid."""
    validators = reference.challenge.validators(hooks)
    shrinker = _Shrinker(reference, validators, failing, still_fails)
    smaller = sorted(
        (c for c in batch if size_of(c.input) < size_of(failing.input)), key=lambda c: size_of(c.input)
    )
    spent: list[float] = []
    for case in smaller:
        if len(spent) >= FEWEST_TRIES and sum(spent) > SECONDS / 4:
            break
        started = time.monotonic()
        if shrinker.fails(case.input):
            if time.monotonic() - started > SECONDS:  # it is slow to fail
                return shrinker.best
            failing = case
            break
        spent.append(time.monotonic() - started)
    if spent and len(spent) * median(spent) > SECONDS:  # a slow entry, and not one stall of the machine
        return shrinker.best
    # Only a validator can tell whether a cut input is still one that the challenge allows.
    can_cut = reference.facts.has_validator or all(validators)
    is_settled = _use_own_shrinkers(shrinker, hooks)
    if not is_settled and hooks and failing.origin == "generated":
        share_of_time = 0.75
        if can_cut:
            share_of_time = 0.4
        replay(reference, hooks, failing, shrinker.fails, SECONDS * share_of_time)
    if can_cut:
        shrinker.descend(cuts, time.monotonic() + SECONDS * 0.5)
    return shrinker.best


def _use_own_shrinkers(shrinker: "_Shrinker", generators: tuple[str, ...]) -> bool:
    """Descend by the `shrink_input` beside each generator. Returns whether that takes a replay's place."""
    reference = shrinker.reference
    if not generators or not (own_shrinkers := reference.ask(_own_shrinkers, generators)):
        return False
    is_usual = generators == (USUAL_GENERATOR,)

    def smaller(given: Any) -> Iterator[Any]:
        for hook in own_shrinkers:
            try:
                yield from reference.ask(_smaller_inputs, hook, given)
            except GolfError:  # with a bonus, the input may be of a kind that this one was not written for
                if is_usual:
                    raise

    before = shrinker.best
    shrinker.descend(smaller, time.monotonic() + SECONDS / 2)
    return is_usual or shrinker.best is not before


class _Shrinker:
    """Remembers each input that was tried, and the smallest that failed."""

    def __init__(
        self,
        reference: Reference,
        validators: tuple[str, ...],
        failing: Case,
        still_fails: Callable[[Case], bool],
    ) -> None:
        self.validators = validators
        self.reference = reference
        self.best = failing
        self.still_fails = still_fails
        self.known = {input_key(failing.input): True}

    def fails(self, given: Any) -> bool:
        if (key := input_key(given)) not in self.known:
            case = self.case_for(given)
            self.known[key] = case is not None and self.still_fails(case)
            if case and self.known[key] and size_of(given) <= size_of(self.best.input):
                self.best = case
        return self.known[key]

    def case_for(self, given: Any) -> Case | None:
        try:
            return self.reference.ask(_valid_case, given, self.validators)
        except GolfError:  # a cut can be too odd even for the validator
            return None

    def descend(self, smaller: Callable[[Any], Iterable[Any]], end: float) -> None:
        """Move to the first smaller input that fails too, for as long as there is one."""
        is_smaller = True
        while is_smaller:
            is_smaller = False
            for given in smaller(self.best.input):
                if time.monotonic() > end:
                    return
                if input_key(given) not in self.known and self.fails(given):
                    is_smaller = True
                    break


def _own_shrinkers(code: Code, generators: tuple[str, ...]) -> list[str]:
    modules = dict.fromkeys(generator.partition(":")[0] for generator in generators)
    hooks = [f"{module}:shrink_input" for module in modules]
    return [hook for hook in hooks if code.find(hook) is not None]


def _smaller_inputs(code: Code, hook: str, given: Any) -> list[Any]:
    return [*code.call(hook, f"the input {brief(given)}", deepcopy(given))]


def _valid_case(code: Code, given: Any, validators: tuple[str, ...]) -> Case | None:
    if code.invalidity(given, validators):
        return None
    return Case(given, code.expected_for(given), origin="generated")


def cuts(given: Any) -> Iterator[Any]:
    """The input with some of its lines, columns or characters left out, largest cuts first."""
    if isinstance(given, str):
        lines = given.split("\n")
        yield from map("\n".join, without_slices(lines))
        if len(lines) > 1 and len({len(line) for line in lines}) == 1:
            # A rectangle loses whole columns, so that it stays one.
            columns = without_slices(list(zip(*lines, strict=True)))
            yield from ("\n".join(map("".join, zip(*kept, strict=True))) for kept in columns)
        else:
            yield from map("".join, without_slices(list(given)))
    elif isinstance(given, list):
        yield from without_slices(given)
        for index, item in enumerate(given):
            yield from ([*given[:index], smaller, *given[index + 1 :]] for smaller in cuts(item))


def without_slices(items: list[Any]) -> Iterator[list[Any]]:
    length = len(items) // 2
    while length:
        stride = length
        if length <= 2:  # short slices are tried at every position
            stride = 1
        for start in range(0, len(items), stride):
            yield items[:start] + items[start + length :]
        length //= 2
