"""Puts a shorter operator, constant or name in place of another, or a statement in another place."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from golfbench.edits.constants import shorter_numbers
from golfbench.edits.python.branches import both_ways
from golfbench.edits.python.expressions import SYMBOLS
from golfbench.edits.python.facts import is_pure
from golfbench.edits.python.library import callee
from golfbench.edits.python.program import Program, Rewrite
from golfbench.edits.python.syntax import (
    DEFS,
    JUMPS,
    altered,
    constant_value,
    integer,
    is_compound,
    literal,
    name,
    string,
)

_COMPARISONS: dict[type, tuple[type[ast.cmpop], ...]] = {
    ast.Eq: (ast.Lt, ast.Gt, ast.In),
    ast.NotEq: (ast.Lt, ast.Gt),
    ast.LtE: (ast.Lt,),
    ast.GtE: (ast.Gt,),
    ast.Is: (ast.Eq,),
    ast.IsNot: (ast.NotEq,),
    ast.In: (ast.Lt, ast.Gt),
    ast.NotIn: (ast.Lt, ast.Gt),
}
_CONNECTIVES: dict[type, tuple[type[ast.operator], ...]] = {
    ast.And: (ast.Mult, ast.BitAnd),
    ast.Or: (ast.BitOr, ast.Add),
}
# Either shorter, or of another precedence, which may save brackets.
_OPERATORS: dict[type, tuple[type[ast.operator], ...]] = {
    ast.FloorDiv: (ast.Div,),
    ast.Add: (ast.BitOr, ast.BitXor),
    ast.Sub: (ast.BitXor,),
    ast.Mult: (ast.BitAnd,),
    ast.BitOr: (ast.Add,),
    ast.BitAnd: (ast.Mult,),
    ast.BitXor: (ast.Sub, ast.Add),
}
_COMMUTING = (ast.Add, ast.Mult, ast.BitAnd, ast.BitOr, ast.BitXor)


def operators(program: Program) -> Iterator[Rewrite]:
    for chain in program.each(ast.Compare):
        for index, old in enumerate(chain.ops):
            for comparison in _COMPARISONS.get(type(old), ()):
                changed = altered(chain, ops=[*chain.ops[:index], comparison(), *chain.ops[index + 1 :]])
                yield Rewrite(_label(old, comparison), {chain: changed})
        yield from (Rewrite("swap sides", {chain: mirror}) for mirror in both_ways(chain)[1:])
    for connective in program.each(ast.BoolOp):
        values = connective.values
        for index in range(len(values) - 1):
            left, right = values[index : index + 2]
            joined: list[tuple[str, ast.expr]] = [
                (_label(connective.op, new), ast.BinOp(left, new(), right))
                for new in _CONNECTIVES[type(connective.op)]
            ]
            if isinstance(right, ast.UnaryOp) and isinstance(right.op, ast.Not):
                order = ast.Gt() if isinstance(connective.op, ast.And) else ast.GtE()
                joined.append(("not to a comparison", ast.Compare(left, [order], [right.operand])))
            for label, pair in [*joined, ("swap sides", ast.BoolOp(connective.op, [right, left]))]:
                rest = [*values[:index], pair, *values[index + 2 :]]
                yield Rewrite(label, {connective: altered(connective, values=rest) if rest[1:] else pair})
    for node in program.each(ast.BinOp):
        for operator in _OPERATORS.get(type(node.op), ()):
            yield Rewrite(_label(node.op, operator), {node: altered(node, op=operator())})
        if isinstance(node.op, _COMMUTING):
            yield Rewrite("swap sides", {node: ast.BinOp(node.right, node.op, node.left)})
    for update in program.each(ast.AugAssign):
        yield Rewrite("assign instead", {update: ast.Assign([update.target], update.value)})


def _label(old: ast.AST, new: type) -> str:
    return f"{SYMBOLS[type(old)]} to {SYMBOLS[new]}"


def folded_constants(program: Program) -> Iterator[Rewrite]:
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
        if (extra := number - base**exponent) < 100:
            yield ast.BinOp(power, ast.Add(), ast.Constant(extra)) if extra else power


def constants(program: Program) -> Iterator[Rewrite]:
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
            yield from (Rewrite(f"constant to {n}", {node: literal(n)}, constant=True) for n in (0, 9, 99))
    for chain in program.each(ast.Compare):
        match chain:
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.Constant(str(word))]) if len(word) > 1:
                for order, bound in ((ast.Lt(), chr(ord(word[0]) % 126 + 1)), (ast.Gt(), word[0])):
                    yield Rewrite(
                        "compare with a letter",
                        {chain: ast.Compare(left, [order], [ast.Constant(bound)])},
                        constant=True,
                    )
                yield Rewrite(
                    "look for a letter",
                    {chain: ast.Compare(ast.Constant(word[0]), [ast.In()], [left])},
                    constant=True,
                )
    for site in program.each(ast.Call):
        if callee(program, site) == "len":
            yield Rewrite("a length to 99", {site: ast.Constant(99)}, constant=True)


def nearby_names(program: Program) -> Iterator[Rewrite]:
    """A variable that may happen to hold the value of a short expression."""
    for node in program.nodes:
        if node in program.values and 1 < len(program.code(node)) < 9 and is_pure(program, node):
            parent = program.parent[node]
            if node is getattr(parent, "func", None) or isinstance(node, ast.Name):
                continue
            scope, start = program.scope_of[node], program.span[node].start
            earlier = [
                (program.span[binding].start, variable.name)
                for variable in scope.visible
                for binding in variable.bindings[:1]
                if program.span[binding].start < start and isinstance(binding, ast.Name | ast.arg)
            ]
            for _, identifier in sorted(earlier)[-2:]:
                label = f"use {program.with_own_names(identifier)} instead"
                yield Rewrite(label, {node: name(identifier)}, constant=True)


def moved_statements(program: Program) -> Iterator[Rewrite]:
    """Moves that let lines join, or lose an indent."""
    for block in program.blocks:
        for first, second in pairwise(block):
            if is_compound(first) != is_compound(second) and not isinstance(second, JUMPS):
                yield Rewrite("swap statements", {first: second, second: first})
        owner = program.parent[block[0]]
        if isinstance(owner, ast.For | ast.While | ast.If) and len(block) > 1:
            for statement, place in ((block[0], 1), (block[-1], -1)):
                if not isinstance(statement, JUMPS):
                    field = "body" if block is owner.body else "orelse"
                    rest = altered(owner, **{field: [other for other in block if other is not statement]})
                    yield Rewrite("move a statement out", {owner: [statement, rest][::place]})
        elif isinstance(owner, DEFS) and len(block) > 1:
            for statement in block:
                if isinstance(statement, DEFS):
                    outer = altered(owner, body=[other for other in block if other is not statement])
                    yield Rewrite("move a function out", {owner: [statement, outer]}, moves=True)
