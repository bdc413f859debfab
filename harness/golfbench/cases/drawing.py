"""The process in which Hypothesis runs.

Hypothesis draws on constants from every local module that is loaded, so a seed gives the same batch only
where the challenge's own modules are the only ones.
"""

import contextlib
import math
import os
import random
import sys
import warnings
from collections.abc import Callable, Iterator
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

import hypothesis
import msgspec
from hypothesis import HealthCheck, Phase
from hypothesis import strategies as st

from golfbench.authoring import Case
from golfbench.cases.generator import Reply, Request
from golfbench.cases.reference import Reference, brief, plain
from golfbench.errors import GolfError
from golfbench.files import shown
from golfbench.workspace.challenge import load_challenge

Source = st.SearchStrategy[Any] | Callable[[random.Random], Any]
MOST_ROUNDS = 6


class Refuted(Exception):
    """Tells Hypothesis that an input makes the entry fail."""


def explore(strategy: st.SearchStrategy[Any], count: int, seed: str, test: Callable[[Any], None]) -> None:
    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def run(value: Any) -> None:
        test(plain(value))

    run()


def draw(source: Source, count: int, seed: str) -> list[Any]:
    if not isinstance(source, st.SearchStrategy):
        random.seed(seed)  # for a generator that also uses the module's own functions
        return [plain(source(random.Random(f"{seed}/{index}"))) for index in range(count)]
    values: list[Any] = []
    explore(source, count + 1, seed, values.append)
    # The first example is the simplest and the same on every seed, so it must not be a share's only one.
    return values[1:] + values[:1] if count == 1 else values


class Drawing:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.reference = Reference(load_challenge(Path(request.folder)))
        self.sources = dict(chain.from_iterable(map(self.named_sources, request.hooks)))
        self.module = request.hooks[0].split(":")[0]
        for name in [name for name in sys.modules if name.partition(".")[0] == "golfbench"]:
            sys.modules[name].__file__ = None  # which hides the module from Hypothesis

    def named_sources(self, hook: str) -> Iterator[tuple[str, Source]]:
        code = self.reference.code
        found = code.find(hook)
        if found is None:
            found = (hook == "inputs:inputs" and code.find("inputs:generate")) or code.require(hook)
        for name, source in (found if isinstance(found, dict) and found else {"": found}).items():
            if not isinstance(source, st.SearchStrategy) and not callable(source):
                place = f"{shown(self.reference.code.folder / hook.split(':')[0])}.py"
                wanted = "a Hypothesis strategy, a function of a random.Random, or a dict of those"
                raise GolfError(f"{place}: `{hook.split(':')[1]}` must be {wanted}, not {brief(source)}")
            yield (f"{hook} {name}" if len(self.request.hooks) > 1 else str(name)), source

    def batch(self) -> list[Case]:
        """Distinct inputs, from each source in turn. Sources that run dry leave their share to the others."""
        cases: dict[bytes, Case] = {}
        sources, wanted = self.sources, self.request.count
        for attempt in range(MOST_ROUNDS):
            share = math.ceil((wanted - len(cases)) / len(sources))
            drawn = {}
            for name, source in sources.items():
                count, seed = share << min(attempt, 2), f"{self.request.seed}/{name}/{attempt}"
                drawn[name] = [(value, name, seed, count) for value in draw(source, count, seed)]
            for value, name, seed, count in filter(None, chain.from_iterable(zip_longest(*drawn.values()))):
                if len(cases) < wanted and (key := msgspec.json.encode(value)) not in cases:
                    cases[key] = self.case(value, name, f"{seed}/{count}")
            sources = {name: sources[name] for name in sources if len(drawn[name]) >= count}
            if len(cases) >= wanted or not sources:
                break
        return list(cases.values())

    def case(self, value: Any, source: str, recipe: str) -> Case:
        if objection := self.reference.objection(value):
            place = f"{shown(self.reference.code.folder / self.module)}.py"
            raise GolfError(f"{place}: {source or 'it'} gives the invalid input {brief(value)}: {objection}")
        return Case(value, self.reference.expected_for(value), recipe, "generated")

    def shrink(self, target: Case, still_fails: Callable[[Any], bool]) -> None:
        """Replay the generation that gave the target, and let Hypothesis shrink from there."""
        seed, _, count = target.name.rpartition("/")
        source = self.sources[seed.partition("/")[2].rpartition("/")[0]]
        is_reached = not isinstance(source, st.SearchStrategy)
        if not isinstance(source, st.SearchStrategy):
            source = st.randoms(use_true_random=False).map(source)

        def test(value: Any) -> None:
            nonlocal is_reached
            is_reached = is_reached or value == target.input
            if is_reached and still_fails(value):
                raise Refuted

        with contextlib.suppress(Refuted, hypothesis.errors.HypothesisException):
            explore(source, int(count) + 1, seed, test)


def serve() -> None:
    """Answer one request from standard input."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    warnings.simplefilter("ignore", hypothesis.errors.HypothesisWarning)

    def send(reply: Reply) -> None:
        replies.write(msgspec.json.encode(reply) + b"\n")
        replies.flush()

    def ask(value: Any) -> bool:
        send(Reply(cases=[Case(value)]))
        if answer := requests.readline():
            return answer == b"true\n"
        os._exit(0)

    request = msgspec.json.decode(requests.readline(), type=Request)
    try:
        drawing = Drawing(request)
        try:
            if request.target:
                drawing.shrink(request.target, ask)
            else:
                send(Reply(cases=drawing.batch()))
        except GolfError:
            raise
        except Exception as error:
            raise drawing.reference.code.blame(error, drawing.module, "cannot generate inputs") from None
    except GolfError as error:
        send(Reply(error=str(error)))
