"""Tests that must all hold, as one chained comparison."""

import ast
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import combinations, product

from golfbench.shorten.deadline import in_time
from golfbench.shorten.edit import Edit
from golfbench.shorten.python.printing.expressions import BIT_OR, COMPARE, SYMBOLS, glue
from golfbench.shorten.python.printing.slots import HOLE, PrintedCode
from golfbench.shorten.python.program import PythonProgram
from golfbench.shorten.python.rules.replacements import SIGNS, spliced

Chain = tuple[str, ...]  # operands, with signs between them

_LABEL = "chain comparisons"
_MOST_TESTS = 6  # that are paired with each other
_MIRRORS = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
# Signs that may do the same job if the number after them moves by so much.
_SHIFTS = {
    ">=": [(">", -1)],
    "<=": [("<", 1)],
    ">": [(">=", 1)],
    "<": [("<=", -1)],
    "==": [("<", 1), (">", -1)],
    "!=": [("<", 0), (">", 0)],
}


def chains(program: PythonProgram, sites: Iterable[ast.AST]) -> Iterator[Edit]:
    for node in in_time(sites):
        if isinstance(node, ast.Compare):
            yield from spliced(program, {node: HOLE}, _relinked(_chain(program, node)), _LABEL, fitted=True)
        tests = _factors(node)
        for pair in combinations(tests[:_MOST_TESTS], 2):
            if any(isinstance(test, ast.Compare) for test in pair):
                rest = [HOLE if test is pair[0] else test for test in tests if test is not pair[1]]
                codes = _links(*(_chain(program, test) for test in pair))
                yield from spliced(program, {node: _product(node, rest)}, codes, _LABEL, fitted=True)


def _factors(node: ast.AST) -> list[ast.expr]:
    """The operands of an `and`, or of a run of `*` or `&`."""
    match node:
        case ast.BoolOp(ast.And(), operands):
            return operands
        case ast.BinOp(left, ast.Mult() | ast.BitAnd() as operator, right):
            if isinstance(left, ast.BinOp) and type(left.op) is type(operator):
                return [*_factors(left), right]
            return [left, right]
    return []


def _product(like: ast.AST, factors: list[ast.expr]) -> ast.expr:
    if isinstance(like, ast.BinOp):
        return reduce(lambda left, right: ast.BinOp(left, like.op, right), factors)
    if len(factors) == 1:
        return factors[0]
    return ast.BoolOp(ast.And(), factors)


def _chain(program: PythonProgram, test: ast.expr) -> Chain:
    if not isinstance(test, ast.Compare):
        return (program.own_code(test).at(BIT_OR), ">", "0")
    parts = [program.own_code(test.left).at(BIT_OR)]
    for sign, operand in zip(test.ops, test.comparators, strict=True):
        parts += SYMBOLS[type(sign)], program.own_code(operand).at(BIT_OR)
    return tuple(parts)


def _mirrored(chain: Chain) -> list[Chain]:
    """Its mirror image, if it has one."""
    if not _MIRRORS.keys() >= {*chain[1::2]}:
        return []
    return [tuple(_MIRRORS.get(part, part) for part in reversed(chain))]


def _forms(chain: Chain) -> list[Chain]:
    """The chain either way round, and with a number at an end moved by one or left out."""
    forms = [chain, *_mirrored(chain)]
    for *start, sign, last in [*forms]:
        if len(last) < 9 and last.removeprefix("-").isdecimal():
            others = [(*start, new, str(int(last) + step)) for new, step in _SHIFTS.get(sign, ())]
            for other in (*others, tuple(start)):
                forms += other, *_mirrored(other)
    return [*dict.fromkeys(forms)]


def _links(first: Chain, second: Chain) -> Iterator[PrintedCode]:
    pairs = [*product(_forms(first), _forms(second))]
    pairs += [(right, left) for left, right in pairs]
    for left, right in pairs:
        if left[-1] == right[0]:
            yield PrintedCode(glue(*left, *right[1:]), COMPARE)
    for (left, right), sign in product(pairs, SIGNS):
        yield PrintedCode(glue(*left, sign, *right), COMPARE)


def _relinked(chain: Chain) -> Iterator[PrintedCode]:
    """The chain with another sign, or cut at an operand and linked in another way."""
    for form in _forms(chain):
        for at, sign in product(range(1, len(form), 2), SIGNS):
            yield PrintedCode(glue(*form[:at], sign, *form[at + 1 :]), COMPARE)
    for at in range(2, len(chain) - 1, 2):
        yield from _links(chain[: at + 1], chain[at:])
