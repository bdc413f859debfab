"""Blind guesses at a shorter expression. There are thousands, so each is spliced into the text."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from golfbench.shorten.deadline import in_time
from golfbench.shorten.edit import Edit
from golfbench.shorten.python.analysis.motion import can_stand_at, in_reach
from golfbench.shorten.python.printing.expressions import UNARY
from golfbench.shorten.python.printing.slots import HOLE, PrintedCode, joined
from golfbench.shorten.python.program import PythonProgram
from golfbench.shorten.python.syntax import Changes

SIGNS = ("<", ">", "==", "!=", "<=", ">=", "in")
_OPERATORS = (*"+-*%&|^/", "//", "<<", ">>", "**", *SIGNS, "and", "or")
_LONGEST_REPLACED = 24
_SMALL = [
    *map(PrintedCode, "0123456789"),
    PrintedCode("-1", UNARY),
    PrintedCode("~1", UNARY),
    PrintedCode("[]"),
    PrintedCode("()"),
]


def spliced(
    program: PythonProgram,
    changes: Changes,
    codes: Iterable[PrintedCode],
    label: str,
    *,
    fitted: bool = False,
    least_gain: int = 1,
) -> Iterator[Edit]:
    """The changes made, with each of the codes in place of `HOLE`, wherever that gains enough."""
    if slot := program.slot(changes):
        longest = len(program.source) - least_gain
        room = longest - len(slot.before) - len(slot.after)
        for code in codes:
            if len(code.text) <= room and len(text := slot.filled(code)) <= longest:
                yield Edit(text, label, fitted=fitted)


def operators(program: PythonProgram, sites: Iterable[ast.AST]) -> Iterator[Edit]:
    """Any other operator between two operands, either way round."""
    for node in in_time(sites):
        for changes, *operands in _operand_pairs(node):
            left, right = map(program.own_code, operands)
            orders = (left, right), (right, left)
            codes = (joined(first, symbol, second) for first, second in orders for symbol in _OPERATORS)
            yield from spliced(program, changes, codes, "another operator")


def _operand_pairs(node: ast.AST) -> Iterator[tuple[Changes, ast.expr, ast.expr]]:
    match node:
        case ast.BinOp(left, _, right) | ast.Compare(left, [_], [right]) | ast.BoolOp(_, [left, right]):
            yield {node: HOLE}, left, right
        case ast.BoolOp(_, operands):
            for left, right in pairwise(operands):
                yield {left: HOLE, right: None}, left, right


def stand_ins(program: PythonProgram, sites: Iterable[ast.AST]) -> Iterator[Edit]:
    """Any digit, name or other expression of the program in place of an expression."""
    samples = defaultdict(list)
    for node in program.nodes:
        if node in program.values and not isinstance(node, ast.Name) and not program.is_called(node):
            samples[program.own_code(node)].append(node)
    for node in in_time(sites):
        size = len(program.code(node))
        if isinstance(node, ast.Name) or program.is_called(node) or not 1 < size <= _LONGEST_REPLACED:
            continue
        names = [program.with_own_names(variable.name) for variable in in_reach(program, node)]
        codes = [
            *map(PrintedCode, names),
            *_SMALL,
            *(PrintedCode(sign + word, UNARY) for sign in "-~" for word in names),
        ]
        codes += (
            code
            for code, others in samples.items()
            if len(code.text) < size + 2 and any(can_stand_at(program, other, node) for other in others)
        )
        yield from spliced(program, {node: HOLE}, dict.fromkeys(codes), "another expression", fitted=True)
