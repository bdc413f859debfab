"""Shorter expressions that take the same values on the cases, or have the same truth.

A `Recording` runs the program once with its expressions watched. Formulas are then fitted to the numbers
that each place took, and `enumeration` tries its forms on data of any kind.
"""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from importlib.resources import files
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from golfbench.formula.bank import Term
from golfbench.formula.dialects import PYTHON
from golfbench.formula.goals import Exact, Goal, SameTruth
from golfbench.formula.quick import matches
from golfbench.shorten.deadline import in_time
from golfbench.shorten.edit import Edit, pause
from golfbench.shorten.editor import Recorder
from golfbench.shorten.python.analysis.facts import is_test
from golfbench.shorten.python.analysis.library import callee
from golfbench.shorten.python.analysis.motion import can_stand_at, in_reach
from golfbench.shorten.python.printing.slots import HOLE, PrintedCode
from golfbench.shorten.python.program import PythonProgram
from golfbench.shorten.python.rules import enumeration
from golfbench.shorten.python.rules.replacements import spliced
from golfbench.shorten.python.syntax import (
    OPERATIONS,
    call,
    name,
    no_parameters,
    parse_expression,
    rebuilt,
)

MOST_SITES, MOST_ROWS, MOST_TERMS = 150, 48, 9
MOST_ATOMS, MOST_DATA_ROWS = 18, 14
SHORT_TERM = 12  # characters, of an expression from elsewhere in the program
SECONDS, TABLE_SECONDS = 0.02, 0.5  # of CPU time, for one search
RECORD = "_recorded"
_ABOUT = ("{}[0]", "{}[1]", "{}[-1]", "len({})", "max({})", "min({})", "sum({})", "any({})", "all({})")
_EFFECTS = re.compile(
    r"input|print|exec|eval|next|open|exit|\.(pop|app|ext|ins|rem|add|sort|rev|upd|set|read|write|clear|__)"
)
_ARITHMETIC = (*OPERATIONS, ast.IfExp)


class RecordedValue(NamedTuple):
    value: int | None
    is_true: bool
    terms: dict[str, int]  # by their places
    data: dict[str, int]  # the keys of values of any kind, in some rows


class FittingPlace(NamedTuple):
    node: ast.expr
    terms: list[str]  # the first are its own operands
    own: int
    atoms: int  # how many of the first terms are recorded whatever their kind


class Recording:
    """The program is run only when the first edit is asked for."""

    def __init__(self, program: PythonProgram, nodes: Iterable[ast.AST], record: Recorder) -> None:
        self._program, self._nodes, self._record = program, set(nodes), record
        self._texts: dict[int, str] = {}
        self._values: dict[int, Any] = {}

    def formulas(self) -> Iterator[Edit]:
        for site, rows in in_time(self._rows):
            yield from self._edits(site, map(self._code, sorted({*_formulas(self._program, site, rows)})))

    def enumerated(self) -> Iterator[Edit]:
        program = self._program
        for site, all_rows in in_time(self._rows):
            rows = _varied([row for row in all_rows if self._value(row, -1) is not None], [])[:MOST_DATA_ROWS]
            atoms = [
                enumeration.Enumerated(self._code(text), tuple(self._value(row, place) for row in rows))
                for place, text in enumerate(site.terms[: site.atoms])
            ]
            if rows:
                wanted, size = [self._value(row, -1) for row in rows], len(program.code(site.node))
                only_truth = _only_truth_matters(program, site.node)
                found = enumeration.Enumeration(atoms, wanted, size, is_test=only_truth)
                yield from self._edits(site, found.codes())

    def _edits(self, site: FittingPlace, codes: Iterable[PrintedCode]) -> Iterator[Edit]:
        program = self._program
        yield from spliced(program, {site.node: HOLE}, codes, "fit an expression", fitted=True, least_gain=0)
        yield pause(program.source)

    def _code(self, text: str) -> PrintedCode:
        if node := parse_expression(text):
            return self._program.own_code(node)
        return PrintedCode(text)

    def _value(self, row: RecordedValue, place: int) -> Any:
        """None for one that was not recorded, or is no plain data."""
        if (key := row.data.get(str(place))) is None:
            return None
        if key not in self._values:
            self._values[key] = _read(self._texts.get(key, ""))
        return self._values[key]

    @cached_property
    def _rows(self) -> list[tuple[FittingPlace, list[RecordedValue]]]:
        """Each place with what it recorded, the shortest first."""
        program = self._program
        values = (node for node in program.nodes if isinstance(node, ast.expr) and node in program.values)
        repeatable = [node for node in in_time(values) if _is_repeatable(program, node)]
        nodes = [node for node in repeatable if node in self._nodes and _is_site(program, node)]
        sites = [_site(program, node, repeatable) for node in in_time(nodes[:MOST_SITES])]
        if not sites:
            return []
        printed = self._record(_recording(program, sites))
        rows: dict[int, list[RecordedValue]] = defaultdict(list)
        for line in re.findall(rb"\n\x00\x03(\[-?\d+, .*\])\n", printed):
            key, *rest = json.loads(line)
            if len(rest) == 1:
                self._texts[key] = rest[0]
            else:
                rows[key].append(RecordedValue(*rest))
        places = sorted(rows, key=lambda place: len(program.code(sites[place].node)))
        return [(sites[place], rows[place]) for place in places]


def _read(text: str) -> Any:
    for reader in (json.loads, ast.literal_eval):  # the first is much quicker, and reads lists of numbers
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return reader(text)
    return None


def _only_truth_matters(program: PythonProgram, node: ast.expr) -> bool:
    holder = program.parent[node]
    if isinstance(holder, ast.BoolOp) and isinstance(holder.op, ast.And) and node is not holder.values[-1]:
        return True
    return is_test(program, node)


def _is_repeatable(program: PythonProgram, node: ast.AST) -> bool:
    """Whether working it out once more is likely to disturb nothing."""
    return not any(
        isinstance(part, ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await | ast.Lambda)
        or (isinstance(part, ast.Call) and _EFFECTS.match(callee(program, part) or "input"))
        for part in program.inside(node)
    )


def _is_site(program: PythonProgram, node: ast.expr) -> bool:
    return (
        not program.is_called(node)
        and not isinstance(node, ast.Name | ast.GeneratorExp)
        and len(program.code(node)) > 2
    )


def _site(program: PythonProgram, node: ast.expr, repeatable: list[ast.expr]) -> FittingPlace:
    def operands(outer: ast.AST) -> Iterator[ast.AST]:
        for child in ast.iter_child_nodes(outer):
            is_usable = child in program.values and not isinstance(child, ast.Constant)
            if not is_usable or not can_stand_at(program, child, node):
                continue
            if outer is node or not isinstance(child, _ARITHMETIC):
                yield child
            if isinstance(child, _ARITHMETIC):
                yield from operands(child)

    own = dict.fromkeys(map(program.code, operands(node)))
    names, size = [variable.name for variable in in_reach(program, node)], len(program.code(node))
    inside = [other for other in repeatable if program.holds(node, other)]
    outside = [other for other in repeatable if not program.holds(node, other)]
    short_outside = [other for other in outside if len(program.code(other)) < SHORT_TERM]
    others = [
        program.code(other)
        for other in (*inside, *short_outside)
        if len(program.code(other)) < size
        and not isinstance(other, ast.Constant)
        and not program.is_called(other)
        and can_stand_at(program, other, node)
    ]
    atoms = dict.fromkeys([*own, *names, *others])
    about = [term for word in names for form in _ABOUT if len(term := form.format(word)) < size]
    return FittingPlace(node, [*dict.fromkeys([*atoms, *about])], len(own), min(len(atoms), MOST_ATOMS))


def _recording(program: PythonProgram, sites: list[FittingPlace]) -> str:
    places = {site.node: place for place, site in enumerate(sites)}

    def wrapped(old: ast.AST, new: ast.expr) -> ast.expr:
        if old not in places:
            return new
        assert isinstance(old, ast.expr)
        names = ast.List([name(variable.name) for variable in in_reach(program, old)], ast.Load())
        peek = ast.Lambda(no_parameters(), names)
        return call(RECORD, ast.Constant(places[old]), new, peek)

    recorder = files(__package__).joinpath("recorder.py").read_text(encoding="utf-8")
    terms = [(site.terms, site.atoms) for site in sites]
    prelude = f"exec({recorder!r},{RECORD}:={{}});{RECORD}={RECORD}['recorder']({terms!r})\n"
    return prelude + program.printer.module(rebuilt(program.tree, wrapped))


def _formulas(program: PythonProgram, site: FittingPlace, rows: list[RecordedValue]) -> Iterator[str]:
    places = [place for place in rows[0].terms if all(place in row.terms for row in rows)]
    numeric = [place for place in places if all(_is_modest(row.terms[place]) for row in rows)]
    rows = _varied(rows, numeric)[:MOST_ROWS]
    columns: dict[tuple[int, ...], int] = {}
    for place in sorted(map(int, numeric), key=lambda place: len(site.terms[place])):
        columns.setdefault(tuple(row.terms[str(place)] for row in rows), place)
    terms = {
        place: Term(_atom(site.terms[place]), [*column], 1)
        for column, place in columns.items()
        if len({*column}) > 1
    }
    own = [term for place, term in terms.items() if place < site.own]
    size, holder = len(program.code(site.node)), program.parent[site.node]
    goals: list[Goal] = []
    if all(_is_modest(row.value) for row in rows):
        goals.append(Exact(np.array([row.value for row in rows], np.int64)))
    if is_test(program, site.node) or (isinstance(holder, ast.BoolOp) and site.node is not holder.values[-1]):
        goals.append(SameTruth([row.is_true for row in rows]))
    is_table = isinstance(site.node, ast.Subscript) and isinstance(
        site.node.value, ast.List | ast.Tuple | ast.Dict | ast.Constant
    )
    choices = []
    if own:
        choices.append(own)
    if len(terms) > len(own):
        choices.append([*terms.values()][:MOST_TERMS])
    for goal in goals:
        if len({row.value for row in rows}) == 1 and isinstance(goal, Exact):
            yield str(int(rows[0].value or 0))
        for chosen in choices:
            seconds = TABLE_SECONDS if is_table and chosen is own else SECONDS
            found = matches(PYTHON, chosen, goal, size, seconds)
            yield from sorted(found, key=len)[:12]


def _is_modest(value: int | None) -> bool:
    return value is not None and abs(value) < PYTHON.largest


def _atom(code: str) -> str:
    if isinstance(parse_expression(code), _ARITHMETIC):
        return f"({code})"
    return code


def _varied(rows: list[RecordedValue], places: list[str]) -> list[RecordedValue]:
    """Different rows, taking each of the site's values in turn, the latest first."""
    groups: dict[object, dict[object, RecordedValue]] = defaultdict(dict)
    for row in reversed(rows):
        groups[row.value, row.is_true][(*(row.terms[place] for place in places), *row.data.values())] = row
    in_turn = zip_longest(*(group.values() for group in groups.values()))
    return [row for turn in in_turn for row in turn if row]
