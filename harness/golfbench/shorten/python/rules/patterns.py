"""Matches code against a pattern written as Python, and fills in a template. See idioms.toml."""

import ast
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from golfbench.shorten.python.analysis.facts import negated
from golfbench.shorten.python.analysis.library import full_name
from golfbench.shorten.python.program import PythonProgram
from golfbench.shorten.python.syntax import altered, constant_value, integer, literal, name, string, walk

Bindings = dict[str, Any]  # from a placeholder or a library name to the node or nodes that it matched

NEW_VARIABLES = frozenset("VW")
_NUMBERS, _STRINGS = "KMN", "ST"
_RUNS = ("BODY", "REST", "ARGS", "LOOPS")
_IGNORED_FIELDS = ("ctx", "kind", "type_comment")


@cache
def placeholder(node: ast.AST) -> str | None:
    """The name of the placeholder that this part of a pattern is, if it is one."""
    match node:
        case ast.Name(word) if len(word) == 1 and word.isupper():
            return word
        case ast.Expr(ast.Name(word)) | ast.Starred(ast.Name(word)) | ast.comprehension(iter=ast.Name(word)):
            if word in _RUNS:
                return word
    return None


@cache
def dotted(node: ast.AST) -> str | None:
    """The builtin or library name that this part of a pattern spells, if it spells one."""
    if isinstance(node, ast.Attribute):
        return (owner := dotted(node.value)) and f"{owner}.{node.attr}"
    if isinstance(node, ast.Name) and not node.id.isupper():
        return node.id
    return None


def matches(program: PythonProgram, pattern: Any, node: Any, bound: Bindings) -> Iterator[Bindings]:
    """Each way to extend the bindings so that the pattern spells the node."""
    if isinstance(pattern, list):
        yield from _matches_all(program, pattern, node, bound)
    elif not isinstance(pattern, ast.AST):
        if type(pattern) is type(node) and pattern == node:
            yield bound
    elif word := placeholder(pattern):
        if word in bound:
            if isinstance(node, ast.expr) and program.code(bound[word]) == program.code(node):
                yield bound
        elif _fits(word, node):
            yield {**bound, word: node}
    elif word := dotted(pattern):
        if full_name(program, node) == word:
            if isinstance(node, ast.Attribute):  # also note how the program spells the module
                bound = {**bound, word.rpartition(".")[0]: node.value}
            yield {**bound, word: node}
    elif type(pattern) is type(node):
        ways = [bound]
        for field, part in _parts(pattern):
            other = getattr(node, field)
            if not (ways := [more for way in ways for more in matches(program, part, other, way)]):
                return
        yield from ways


@cache
def _parts(pattern: ast.AST) -> list[tuple[str, Any]]:
    """Operators and attribute names first: they rule out most nodes at once."""
    parts = [(field, part) for field, part in ast.iter_fields(pattern) if field not in _IGNORED_FIELDS]
    return sorted(parts, key=lambda pair: pair[0] not in ("op", "ops", "attr"))


def _matches_all(
    program: PythonProgram, patterns: list[Any], nodes: list[Any], bound: Bindings
) -> Iterator[Bindings]:
    if not patterns:
        if not nodes:
            yield bound
    elif (word := placeholder(patterns[0])) in _RUNS:
        shortest = 0 if len(patterns) > 1 else len(nodes)  # a run at the end takes all that is left
        for length in range(shortest, len(nodes) + 1):
            yield from _matches_all(
                program, patterns[1:], nodes[length:], {**bound, str(word): nodes[:length]}
            )
    elif nodes:
        for way in matches(program, patterns[0], nodes[0], bound):
            yield from _matches_all(program, patterns[1:], nodes[1:], way)


def _fits(word: str, node: Any) -> bool:
    if word in _NUMBERS:
        return integer(node) is not None
    if word in _STRINGS:
        return string(node) is not None
    return isinstance(node, ast.expr) and not isinstance(node, ast.Starred | ast.Slice)


def filled(program: PythonProgram, template: Any, bound: Bindings) -> Any:
    """The template with what was matched in it, and sums of literals worked out."""
    if isinstance(template, list):
        items = []
        for item in template:
            part = filled(program, item, bound)
            if isinstance(part, list):
                items += part
            else:
                items.append(part)
        return items
    if not isinstance(template, ast.AST):
        return template
    if (word := placeholder(template) or dotted(template)) in bound:
        return bound[str(word)]
    if word in NEW_VARIABLES:
        return bound.setdefault(str(word), name(program.fresh()))
    match template:
        case ast.arg(parameter):
            return ast.arg(bound.setdefault(parameter, name(program.fresh())).id)
        case ast.Call(ast.Name("NOT"), [test]):
            return negated(program, filled(program, test, bound))[0]
    node = altered(
        template, **{key: filled(program, value, bound) for key, value in ast.iter_fields(template)}
    )
    if isinstance(node, ast.stmt):
        node.lineno = -1  # a pattern's own lines say nothing about the program's layout
    used = placeholders([template])
    if (
        isinstance(node, ast.BinOp | ast.UnaryOp)
        and used
        and all(word in _NUMBERS + _STRINGS for word in used)
    ):
        return literal(constant_value(node)) or node
    return node


def placeholders(nodes: Sequence[ast.AST]) -> list[str]:
    """Each use of a placeholder for one expression."""
    return [word for node in walk(*nodes) if isinstance(node, ast.Name) and (word := placeholder(node))]
