"""Makes safe rewrites until none pays."""

import math
import time
from collections.abc import Iterator, Sequence

from golfbench.shorten.python.measuring import together, trials
from golfbench.shorten.python.program import PythonProgram
from golfbench.shorten.python.rules import groups
from golfbench.shorten.python.rules.cleanup import cleanups
from golfbench.shorten.python.syntax import compiles, parse, size


def minify(source: str, keep: frozenset[str], deadline: float = math.inf) -> list[str]:
    """Sources that mean the same and are no longer: the shortest first, the least changed last."""
    if (program := PythonProgram.of(source, keep)) is None:
        if parse(source) is None:
            return []
        return [source]
    results = [program.finished(program.text)]
    results += [stage.finished(stage.text, shorten=True) for stage in _stages(program, deadline)]
    kept: list[str] = []
    for text in results:
        best = kept[0] if kept else source
        if text is not None and size(text) < size(best) and len(text) <= len(best) and compiles(text):
            kept.insert(0, text)
    return kept or [source]


def _stages(program: PythonProgram, deadline: float) -> Iterator[PythonProgram]:
    yield program
    for group in ((), (*groups.STRUCTURAL, *groups.LOCAL), groups.FINISHING):
        if (after := _settled(program, group, deadline)) is not program:
            program = after
            yield program


def _settled(program: PythonProgram, group: Sequence[groups.Rule], deadline: float) -> PythonProgram:
    pending = [cleanups, *group]
    idle = 0  # rules in a row that have found nothing
    while idle < len(pending) and time.monotonic() < deadline:
        if (after := _step(program, pending[0])) is None:
            pending.append(pending.pop(0))
            idle += 1
        else:
            program, idle = after, 0
    return program


def _step(program: PythonProgram, rule: groups.Rule) -> PythonProgram | None:
    """The program after the rule's best rewrite, or after all of them if they cannot interfere."""
    rewrites = (rewrite for rewrite in rule(program) if program.trusts(rewrite))
    if rule is cleanups:
        changes = together(program, rewrites)
        if not changes:
            return None
        texts = [program.printed(changes)]
    else:
        found = [trial for trial in trials(program, rewrites) if trial.gain > 0]
        texts = [trial.text for trial in found]
        if rule in groups.LOCAL and len(found) > 1:
            texts.insert(0, program.printed(together(program, (trial.rewrite for trial in found))))
    for text in texts:
        if text is None or len(text) >= len(program.text) or not compiles(text):
            continue
        if after := program.then(text):
            return after
    return None
