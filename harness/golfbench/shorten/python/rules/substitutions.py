"""Puts a shorter constant in place of another, or an operand or a statement in another place."""

import ast
from collections.abc import Iterator
from itertools import pairwise, permutations

from golfbench.shorten.python.printing.expressions import BINARY
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.rules.branches import both_ways
from golfbench.shorten.python.syntax import (
    COMMUTING,
    DEFS,
    JUMPS,
    altered,
    constant_value,
    integer,
    literal,
    string,
)
from golfbench.shorten.text import shorter_numbers


def swaps(program: PythonProgram) -> Iterator[Rewrite]:
    """Another order or grouping of the same operands."""
    for node in program.values_by_type[ast.BinOp]:
        left, operator, right = node.left, node.op, node.right
        if isinstance(operator, COMMUTING):
            yield Rewrite("swap sides", {node: ast.BinOp(right, operator, left)})
        if isinstance(left, ast.BinOp):
            if BINARY[type(left.op)][1] == BINARY[type(operator)][1]:
                swapped = ast.BinOp(ast.BinOp(left.left, operator, right), left.op, left.right)
                yield Rewrite("swap sides", {node: swapped})
            yield from _regrouped(node, [left.left, left.right, right], left.op, operator)
        if isinstance(right, ast.BinOp):
            yield from _regrouped(node, [left, right.left, right.right], operator, right.op)
    for chain in program.each(ast.Compare):
        yield from (Rewrite("swap sides", {chain: mirror}) for mirror in both_ways(chain)[1:])
    for node in program.nodes:
        items = node.values if isinstance(node, ast.BoolOp) else getattr(node, "generators", [])
        yield from (
            Rewrite("swap sides", {first: second, second: first}) for first, second in pairwise(items)
        )


def _regrouped(
    node: ast.BinOp, operands: list[ast.expr], first: ast.operator, second: ast.operator
) -> Iterator[Rewrite]:
    for left, middle, right in permutations(operands):
        from_left = ast.BinOp(ast.BinOp(left, first, middle), second, right)
        from_right = ast.BinOp(left, first, ast.BinOp(middle, second, right))
        yield Rewrite("regroup", {node: from_left}, must_gain=True)
        yield Rewrite("regroup", {node: from_right}, must_gain=True)


def folded_constants(program: PythonProgram) -> Iterator[Rewrite]:
    for node in (*program.values_by_type[ast.BinOp], *program.values_by_type[ast.UnaryOp]):
        if folded := literal(constant_value(node)):
            yield Rewrite("work out a constant", {node: folded}, safe=True)
    for node in program.values_by_type[ast.Constant]:
        if (number := integer(node)) and 9999 < number < 10**99:
            yield from (Rewrite("number as a power", {node: power}, safe=True) for power in _powers(number))
            if float(number) == number:
                yield Rewrite("use an exponent", {node: ast.Constant(float(number))})
        elif isinstance(node.value, float) and node.value.is_integer():
            yield Rewrite("float to int", {node: ast.Constant(int(node.value))})


def _powers(number: int) -> Iterator[ast.expr]:
    for base in range(2, 11):
        exponent = next(exponent for exponent in range(999) if base ** (exponent + 1) > number)
        power = ast.BinOp(ast.Constant(base), ast.Pow(), ast.Constant(exponent))
        extra = number - base**exponent
        if extra == 0:
            yield power
        elif extra < 100:
            yield ast.BinOp(power, ast.Add(), ast.Constant(extra))


def constants(program: PythonProgram) -> Iterator[Rewrite]:
    for node in program.values_by_type[ast.Constant]:
        guesses: list[object] = []
        if (number := integer(node)) is not None and number < 10**99:
            guesses += shorter_numbers(number)
        elif (text := string(node)) and isinstance(program.parent[node], ast.Compare):
            guesses += dict.fromkeys([text[:1], text[1:], text[:-1]])
        for guess in guesses:
            yield Rewrite(f"{node.value!r} to {guess!r}", {node: literal(guess)}, constant=True)
    for node in (*program.values_by_type[ast.BinOp], *program.values_by_type[ast.UnaryOp]):
        if constant_value(node) is not None:
            yield from (
                Rewrite(f"constant to {guess}", {node: literal(guess)}, constant=True) for guess in (0, 9, 99)
            )
    for chain in program.each(ast.Compare):
        match chain:
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.Constant(str(word))]) if len(word) > 1:
                for order, bound in ((ast.Lt(), chr(ord(word[0]) % 126 + 1)), (ast.Gt(), word[0])):
                    test = ast.Compare(left, [order], [ast.Constant(bound)])
                    yield Rewrite("compare with a letter", {chain: test}, constant=True)
                test = ast.Compare(ast.Constant(word[0]), [ast.In()], [left])
                yield Rewrite("look for a letter", {chain: test}, constant=True)


def moved_statements(program: PythonProgram) -> Iterator[Rewrite]:
    """Moves that let lines join, or lose an indent."""
    for block in program.blocks:
        for at, statement in enumerate(block):
            if not isinstance(statement, JUMPS):
                for earlier in block[max(0, at - 5) : at]:
                    yield Rewrite("move a statement", {statement: None, earlier: [statement, earlier]})
                for later in block[at + 1 : at + 6]:
                    if not isinstance(later, JUMPS):
                        yield Rewrite("move a statement", {statement: None, later: [later, statement]})
            for loop in block[max(0, at - 1) : at + 2]:
                if isinstance(loop, ast.For | ast.While | ast.If) and loop is not statement:
                    for body in ([statement, *loop.body], [*loop.body, statement]):
                        larger = altered(loop, body=body)
                        yield Rewrite("move a statement in", {statement: None, loop: larger}, must_gain=True)
        owner = program.parent[block[0]]
        if isinstance(owner, ast.For | ast.While | ast.If) and len(block) > 1:
            field = "body" if block is owner.body else "orelse"
            first, last = block[0], block[-1]
            if not isinstance(first, JUMPS):
                yield Rewrite("move a statement out", {owner: [first, altered(owner, **{field: block[1:]})]})
            if not isinstance(last, JUMPS):
                yield Rewrite("move a statement out", {owner: [altered(owner, **{field: block[:-1]}), last]})
        elif isinstance(owner, DEFS) and len(block) > 1:
            for statement in block:
                if isinstance(statement, DEFS):
                    outer = altered(owner, body=[other for other in block if other is not statement])
                    yield Rewrite("move a function out", {owner: [statement, outer]}, moves=True)
