"""Small tools for syntax trees. Trees are never changed in place, so they may share nodes."""

import ast
import operator
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from golfbench.system.quiet import without_warnings

Node = TypeVar("Node", bound=ast.AST)
Replacement = ast.AST | Sequence[ast.AST] | None  # None deletes; a sequence is spliced into a list
Changes = Mapping[ast.AST, Replacement]

DEFS = (ast.FunctionDef, ast.AsyncFunctionDef)
FUNCTIONS = (*DEFS, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOPS = (ast.For, ast.AsyncFor, ast.While)
JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
OPERATIONS = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.BoolOp)
COMMUTING = (ast.Add, ast.Mult, ast.BitAnd, ast.BitOr, ast.BitXor)
#: The comparison that means the same once its operands have changed sides.
MIRRORED: dict[type, type[ast.cmpop]] = {
    ast.Eq: ast.Eq,
    ast.NotEq: ast.NotEq,
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
    ast.LtE: ast.GtE,
    ast.GtE: ast.LtE,
}
BLOCK_FIELDS = ("body", "orelse", "finalbody")

_DEEPEST = 100  # walks over a tree recurse, several frames to a level
_NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Pow: operator.pow,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
}
_MARKERS = (ast.expr_context, ast.operator, ast.cmpop, ast.unaryop, ast.boolop)


def parse(source: str) -> ast.Module | None:
    with without_warnings():
        try:
            return ast.parse(source)
        except _NOT_PYTHON:
            return None


def parse_expression(source: str) -> ast.expr | None:
    match parse(source):
        case ast.Module([ast.Expr(value), *_]):
            return value
    return None


def compiles(source: str) -> bool:
    """Stricter than parsing: also refuses a stray `return`, a misplaced `:=` and the like."""
    with without_warnings():
        try:
            compile(source, "<candidate>", "exec", dont_inherit=True)
        except _NOT_PYTHON:
            return False
    return True


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


def children(node: ast.AST) -> list[ast.AST]:
    """The child nodes, without operators and contexts, which the parser shares between places."""
    found: list[ast.AST] = []
    for field in node._fields:
        value = getattr(node, field, None)
        if type(value) is list:
            found += [item for item in value if isinstance(item, ast.AST) and not isinstance(item, _MARKERS)]
        elif isinstance(value, ast.AST) and not isinstance(value, _MARKERS):
            found.append(value)
    return found


def walk(*roots: ast.AST, stop: tuple[type, ...] = ()) -> Iterator[ast.AST]:
    """The roots and everything in them, parents first, without entering nodes of the `stop` types."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, stop):
            pending += reversed(children(node))


def is_too_deep(root: ast.AST) -> bool:
    level = [root]
    for _ in range(_DEEPEST):
        level = [child for node in level for child in children(node)]
    return bool(level)


def altered(node: Node, **fields: Any) -> Node:
    """A shallow copy with some fields changed."""
    copy = type(node).__new__(type(node))
    copy.__dict__.update(node.__dict__, **fields)
    return copy


def replaced(node: ast.AST, changes: Changes, holders: Container[ast.AST] | None = None) -> Any:
    """The tree with the changes made. `holders`, if known, are the only nodes with a change inside."""
    if node in changes:
        return changes[node]
    if holders is not None and node not in holders:
        return node
    fields: dict[str, Any] = {}
    for field in node._fields:
        value = getattr(node, field, None)
        if isinstance(value, ast.AST):
            if (new := replaced(value, changes, holders)) is not value:
                fields[field] = new
        elif type(value) is list and (new := replaced_all(value, changes, holders)) != value:
            fields[field] = new
    if not fields:
        return node
    return altered(node, **fields)


def replaced_all(nodes: Sequence[Any], changes: Changes, holders: Container[ast.AST] | None = None) -> Any:
    items: list[Any] = []
    for node in nodes:
        if not isinstance(node, ast.AST):
            items.append(node)
        elif isinstance(new := replaced(node, changes, holders), ast.AST):
            items.append(new)
        elif new:
            items += new
    return items


def rebuilt(node: ast.AST, rebuild: Callable[[ast.AST, Any], Replacement]) -> Any:
    """The tree with `rebuild(old, new)` for each node, where `new` already has its children rebuilt."""
    changes = {child: new for child in children(node) if (new := rebuilt(child, rebuild)) is not child}
    if not changes:
        return rebuild(node, node)
    return rebuild(node, replaced(node, changes, {node}))


def name(identifier: str) -> ast.Name:
    """A name for any context: the printer ignores contexts."""
    return ast.Name(identifier, ast.Load())


def assign(target: ast.expr, value: ast.expr) -> ast.Assign:
    return ast.Assign([target], value)


def call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(name(function), list(arguments), [])


def no_parameters() -> ast.arguments:
    return ast.arguments([], [], None, [], [], None, [])


def with_default(header: ast.arguments, parameter: str, default: ast.expr) -> ast.arguments:
    """The header with one more parameter."""
    return altered(header, args=[*header.args, ast.arg(parameter)], defaults=[*header.defaults, default])


def literal(value: object) -> ast.expr | None:
    """The code for a whole number or a string."""
    if type(value) is int and value < 0:
        return ast.UnaryOp(ast.USub(), ast.Constant(-value))
    if type(value) is int or type(value) is str:
        return ast.Constant(value)
    return None


def constant_value(node: ast.AST) -> int | str | None:
    """The value of cheap arithmetic on whole numbers and strings."""
    match node:
        case ast.Constant(int() | str() as value):
            return value
        case ast.UnaryOp(ast.USub(), operand) if isinstance(inner := constant_value(operand), int):
            return -inner
        case ast.UnaryOp(ast.Invert(), operand) if type(inner := constant_value(operand)) is int:
            return ~inner
        case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
            first, second = constant_value(left), constant_value(right)
            if isinstance(first, str) and isinstance(second, str) and isinstance(sign, ast.Add):
                return first + second
            if isinstance(first, int) and isinstance(second, int) and abs(first) < 10**30:
                if isinstance(sign, ast.BitAnd | ast.BitOr | ast.BitXor):  # of two bools, these give a bool
                    return _ARITHMETIC[type(sign)](first, second)
                is_cheap = isinstance(sign, ast.Add | ast.Sub | ast.Mult) or 0 < second < 99
                if is_cheap:
                    return int(_ARITHMETIC[type(sign)](first, second))
    return None


def integer(node: ast.AST | None) -> int | None:
    """The value of a whole-number literal, with or without a minus sign."""
    match node:
        case ast.Constant(value=int(value)) if type(value) is int:
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(value=int(value))) if type(value) is int:
            return -value
    return None


def string(node: ast.AST | None) -> str | None:
    match node:
        case ast.Constant(str(text)):
            return text
    return None


def is_compound(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Match) or "body" in statement._fields
