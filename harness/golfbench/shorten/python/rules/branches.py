"""Rewrites of `if` and `match` that a fixed pattern cannot express."""

import ast
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise

from golfbench.shorten.python.analysis import motion
from golfbench.shorten.python.analysis.facts import is_pure, negated
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import (
    JUMPS,
    MIRRORED,
    Replacement,
    altered,
    assign,
    children,
    is_compound,
    name,
    replaced,
)


def branches(program: PythonProgram) -> Iterator[Rewrite]:
    for node in program.each(ast.If):
        if node.orelse:
            yield from _with_else(program, node)
        else:
            block = program.block_of[node]
            yield from _without_else(program, node, block[block.index(node) + 1 :])
    for choice in program.each(ast.IfExp):
        for merged, safe in _merged(program, choice.test, choice.body, choice.orelse):
            yield Rewrite("choose only what differs", {choice: merged}, safe)
    for connective in program.each(ast.BoolOp):
        yield from _flattened(connective)
        yield from _chained(program, connective)
    for function in program.each(ast.FunctionDef):
        if isinstance(last := function.body[-1], ast.Return) and not last.value:
            yield Rewrite("drop the last return", {last: None}, safe=True)
    for statement in program.each(ast.Match):
        yield from _match_to_if(program, statement)


def _with_else(program: PythonProgram, node: ast.If) -> Iterator[Rewrite]:
    test, body, otherwise = node.test, node.body, node.orelse
    opposite, is_opposite = negated(program, test)
    yield Rewrite("swap the branches", {node: ast.If(opposite, otherwise, body)}, is_opposite)
    yield Rewrite("drop else", {node: [altered(node, orelse=[]), *otherwise]}, isinstance(body[-1], JUMPS))
    if isinstance(otherwise[-1], JUMPS):
        yield Rewrite("drop else", {node: [ast.If(opposite, otherwise, []), *body]}, is_opposite)
    if _are_alike(program, body[-1:], otherwise[-1:]):
        shorter = ast.If(test, body[:-1], otherwise[:-1])
        yield Rewrite("share the branches' end", {node: [shorter, body[-1]]}, safe=True)
    if _are_alike(program, body[:1], otherwise[:1]):
        yield Rewrite("share the branches' start", {node: [body[0], ast.If(test, body[1:], otherwise[1:])]})
    if len(body) == len(otherwise) == 1:
        for merged, safe in _merged(program, test, body[0], otherwise[0]):
            yield Rewrite("if to an expression", {node: merged}, safe)
    match otherwise:
        case [ast.If(other, same, last)] if _are_alike(program, same, body):
            either = ast.If(ast.BoolOp(ast.Or(), [test, other]), body, last)
            yield Rewrite("join equal branches", {node: either}, safe=True)


def _without_else(program: PythonProgram, node: ast.If, rest: list[ast.stmt]) -> Iterator[Rewrite]:
    test, body = node.test, node.body
    gone: dict[ast.AST, Replacement] = dict.fromkeys(rest)
    match body, rest:
        case [ast.Return() as first], [ast.Return() as second, *_]:
            for merged, safe in _merged(program, test, first, second):
                yield Rewrite("if to an expression", {node: merged, second: None}, safe)
        case _, [ast.If(other, same, last) as after, *_] if _are_alike(program, same, body):
            either = ast.If(ast.BoolOp(ast.Or(), [test, other]), body, last)
            yield Rewrite("join equal branches", {node: either, after: None}, isinstance(body[-1], JUMPS))
    if _only_skips_the_rest(program, node):
        opposite, is_opposite = negated(program, test)
        if len(body) > 1:
            yield Rewrite("jump to else", {node: ast.If(test, body[:-1], rest), **gone}, safe=True)
        else:
            yield Rewrite("jump to if", {node: ast.If(opposite, rest, []), **gone}, is_opposite)
    if len(body) > 1 and all(isinstance(statement, ast.Expr) for statement in body):
        steps = ast.List([vars(statement)["value"] for statement in body], ast.Load())
        yield Rewrite("if to and", {node: ast.Expr(ast.BoolOp(ast.And(), [test, steps]))}, safe=True)


def _only_skips_the_rest(program: PythonProgram, node: ast.If) -> bool:
    """Whether the body ends in a jump to where the end of the surrounding block leads anyway."""
    inner: ast.AST = node
    while isinstance(outer := program.parent[inner], ast.If) and program.block_of[outer][-1] is outer:
        inner = outer
    match node.body[-1], outer:
        case (ast.Continue(), ast.For() | ast.While()) | (ast.Return(None), ast.FunctionDef()):
            return program.block_of[inner] is vars(outer)["body"]
    return False


def _are_alike(program: PythonProgram, first: list[ast.stmt], second: list[ast.stmt]) -> bool:
    return [*map(program.spelling, first)] == [*map(program.spelling, second)]


def _merged(
    program: PythonProgram, test: ast.expr, first: ast.AST, second: ast.AST
) -> Iterator[tuple[ast.AST, bool]]:
    """The first with a conditional expression where it differs from the second, ever deeper inside."""
    whole = first
    while not is_compound(whole) and (difference := _sole_difference(program, first, second)):
        first, second = difference
        if isinstance(first, ast.expr) and isinstance(second, ast.expr) and {first, second} <= program.values:
            passed = motion.run_before(program, first, program.span[whole].start)
            safe = motion.runs_exactly_once(program, first, whole) and motion.can_pass(program, test, passed)
            yield replaced(whole, {first: ast.IfExp(test, first, second)}), safe


def _sole_difference(
    program: PythonProgram, first: ast.AST, second: ast.AST
) -> tuple[ast.AST, ast.AST] | None:
    ours, theirs = children(first), children(second)
    if type(first) is not type(second) or len(ours) != len(theirs):
        return None
    pairs = [
        (one, other)
        for one, other in zip(ours, theirs, strict=True)
        if program.spelling(one) != program.spelling(other)
    ]
    if len(pairs) != 1 or not all(isinstance(node, ast.expr) for node in pairs[0]):
        return None
    if program.spelling(replaced(first, dict(pairs), {first})) != program.spelling(second):
        return None  # they also differ in what is no child, such as an operator
    return pairs[0]


def _flattened(node: ast.BoolOp) -> Iterator[Rewrite]:
    operands: list[ast.expr] = []
    for operand in node.values:
        if isinstance(operand, ast.BoolOp) and type(operand.op) is type(node.op):
            operands += operand.values
        else:
            operands.append(operand)
    if operands != node.values:
        yield Rewrite("drop brackets", {node: altered(node, values=operands)}, safe=True)


def both_ways(node: ast.Compare) -> list[ast.Compare]:
    """The comparison, and its mirror image if it has one."""
    if not all(type(operator) in MIRRORED for operator in node.ops):
        return [node]
    *others, last = node.left, *node.comparators
    return [
        node,
        ast.Compare(last, [MIRRORED[type(operator)]() for operator in node.ops[::-1]], others[::-1]),
    ]


def _chained(program: PythonProgram, node: ast.BoolOp) -> Iterator[Rewrite]:
    """Two comparisons as one, through a shared operand."""
    if not isinstance(node.op, ast.And):
        return
    for index, (first, second) in enumerate(pairwise(node.values)):
        if not isinstance(first, ast.Compare) or not isinstance(second, ast.Compare):
            continue
        for left in both_ways(first):
            for right in both_ways(second):
                if program.code(left.comparators[-1]) != program.code(right.left):
                    continue
                chain = ast.Compare(left.left, left.ops + right.ops, left.comparators + right.comparators)
                values = [*node.values[:index], chain, *node.values[index + 2 :]]
                safe = left is first and right is second and is_pure(program, right.left)
                whole = ast.BoolOp(node.op, values) if len(values) > 1 else chain
                yield Rewrite("chain comparisons", {node: whole}, safe)


def _match_to_if(program: PythonProgram, node: ast.Match) -> Iterator[Rewrite]:
    subject = node.subject if isinstance(node.subject, ast.Name) else name(program.spare)

    def options(pattern: ast.pattern) -> list[ast.expr] | None:
        match pattern:
            case ast.MatchValue(value):
                return [value]
            case ast.MatchOr(patterns) if all(isinstance(item, ast.MatchValue) for item in patterns):
                return [vars(item)["value"] for item in patterns]
            case ast.MatchAs(None, None):
                return []
        return None

    def branch(otherwise: list[ast.stmt], case: ast.match_case) -> list[ast.stmt]:
        if not (values := options(case.pattern)):
            return case.body
        if len(values) == 1:
            return [ast.If(ast.Compare(subject, [ast.Eq()], values), case.body, otherwise)]
        return [
            ast.If(ast.Compare(subject, [ast.In()], [ast.Tuple(values, ast.Load())]), case.body, otherwise)
        ]

    if all(options(case.pattern) is not None and not case.guard for case in node.cases):
        steps: list[ast.stmt] = reduce(branch, reversed(node.cases), [])
        if subject is node.subject:
            yield Rewrite("match to if", {node: steps}, safe=True)
        else:
            yield Rewrite("match to if", {node: [assign(subject, node.subject), *steps]}, moves=True)
