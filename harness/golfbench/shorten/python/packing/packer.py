"""Deflate a program into a file that unpacks and runs it."""

import ast
import random
import time
from collections.abc import Sequence

from golfbench.shorten.python.packing import wrapper
from golfbench.shorten.python.packing.arranging import arranged
from golfbench.shorten.python.packing.race import Race
from golfbench.shorten.python.program import LAST_FUNCTION, PythonProgram
from golfbench.shorten.python.syntax import assign, name

LARGEST_ENCODED = 3000  # bytes; a longer text gets only the libraries' streams
MOST_TEXTS, FINALISTS = 4, 6


class DeflatePacker:
    def __init__(self, keep: frozenset[str]) -> None:
        self.keep, self._rng = keep, random.Random(0)

    def estimate(self, text: str) -> float:
        return wrapper.estimate(text)

    def rearranged(self, text: str, deadline: float) -> list[str]:
        program = PythonProgram.of(text, self.keep)
        if not program:
            return []
        return [arranged(program, deadline, self._rng)]

    def packed(self, texts: Sequence[str], deadline: float) -> list[tuple[bytes, str]]:
        files, short_texts = dict[bytes, str](), []
        for text in sorted(dict.fromkeys(texts), key=self.estimate)[:MOST_TEXTS]:
            if files and time.monotonic() >= deadline:
                break
            named = with_named_entry(text, self.keep)
            modules, data = wrapper.split(named)
            files |= {wrapper.wrapped(modules, stream): text for stream in wrapper.streams(data, 5)}
            if len(data) <= LARGEST_ENCODED:
                short_texts.append(named)
        if short_texts:
            race = Race(short_texts, self.keep, random.Random(self._rng.random()))
            files |= race.files_from_any_core(deadline)
        return sorted(files.items(), key=lambda file: len(file[0]))[:FINALISTS]


def with_named_entry(source: str, keep: frozenset[str]) -> str:
    """Inside `exec`, a bare lambda is lost."""
    if LAST_FUNCTION not in keep:
        return source
    program = PythonProgram.of(source, keep)
    if program and program.tree.body:
        bare = program.entry if isinstance(program.entry, ast.Expr) else program.tree.body[-1]
        if isinstance(bare, ast.Expr) and isinstance(bare.value, ast.Lambda | ast.Name | ast.Attribute):
            text = program.printed({bare: assign(name(program.spare), bare.value)})
            return (text and program.finished(text, moved=True)) or source
    return source
