"""Try a formula in the real interpreter."""

import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np

from golfbench.errors import GolfError
from golfbench.formula.goals import meets
from golfbench.formula.question import Question
from golfbench.system.process import run_trusted

SECONDS = 30


def missing_program(question: Question) -> str:
    program = "gcc" if question.dialect.name == "c" else question.dialect.command[0]
    if program == "{python}" or shutil.which(program):
        return ""
    return program


def check_names(question: Question) -> None:
    names = [term.text for term in question.terms]
    if values_of(question, "+".join(names)) is None:
        raise GolfError(f"{' or '.join(names)} cannot be a variable in {question.dialect.name}")


def holds(question: Question, formula: str) -> bool:
    values = values_of(question, formula)
    return values is not None and bool(meets(question.goal, np.array(values)[:, None])[0])


def values_of(question: Question, formula: str) -> list[float] | None:
    """None if it fails. The program is made of numbers, operators and plain names, so it needs no sandbox."""
    dialect, terms = question.dialect, question.terms
    rows = []
    for values in zip(*(term.values for term in terms), strict=True):
        pairs = zip(terms, values, strict=True)
        assignments = "".join(dialect.assignment.format(name=term.text, value=value) for term, value in pairs)
        rows.append(dialect.row.format(assignments=assignments, formula=formula))
    with tempfile.TemporaryDirectory(prefix="golf-") as folder:
        source = Path(folder) / "formula"
        source.write_text(dialect.program.format(rows="".join(rows)))
        command = [word.format(python=sys.executable, source=source) for word in dialect.command]
        try:
            results = [*map(float, run_trusted(command, seconds=SECONDS).stdout.split())]
        except (TimeoutError, ValueError):
            return None
    if len(results) != len(rows):
        return None
    return results
