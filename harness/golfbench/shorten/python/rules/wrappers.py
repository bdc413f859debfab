"""Takes what is wrapped round an expression, such as `zip(*…)`, `…[::-1]` or `…%2`, and wraps another."""

import ast
from collections.abc import Iterator

from golfbench.shorten.deadline import in_time
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import OPERATIONS, Changes, children

_LONGEST = 16  # characters, of a wrapper
_DEPTH = 4  # of the wrapped expression inside it
_MOST_PLACES = 24  # the nearest, for each wrapper


def moved_wrappers(program: PythonProgram, sites: list[ast.AST]) -> Iterator[Rewrite]:
    for outer in in_time(sites):
        places = _places(program, outer)
        for inner in _wrapped(program, outer):
            for place in places:
                if changes := _moved(program, outer, inner, place):
                    yield Rewrite("move an operation", changes)


def _wrapped(program: PythonProgram, outer: ast.AST) -> Iterator[ast.AST]:
    shortest, level = len(program.code(outer)) - _LONGEST, [outer]
    for depth in range(_DEPTH):
        level = [child for node in level for child in children(node)]
        for inner in filter(lambda node: _is_operand(program, node), level):
            if len(program.code(inner)) >= shortest:
                yield inner
        if depth and isinstance(outer, OPERATIONS):
            return


def _is_operand(program: PythonProgram, node: ast.AST) -> bool:
    return node in program.values and not program.is_called(node) and not isinstance(node, ast.Lambda)


def _places(program: PythonProgram, outer: ast.AST) -> list[ast.AST]:
    """Arithmetic moves within its own formula. Any other wrapper moves inwards or outwards."""
    if isinstance(outer, OPERATIONS):
        top: ast.AST = outer
        while isinstance(program.parent[top], OPERATIONS):
            top = program.parent[top]
        places = [top]
        for node in places:
            if isinstance(node, OPERATIONS):
                places += children(node)
    else:
        line = (*program.ancestors(outer), *program.inside(outer))
        places = [node for node in line if not isinstance(node, (*OPERATIONS, ast.Constant))]
    start = program.span[outer].start
    places = [node for node in places if node is not outer and _is_operand(program, node)]
    return sorted(places, key=lambda node: abs(program.span[node].start - start))[:_MOST_PLACES]


def _moved(program: PythonProgram, outer: ast.AST, inner: ast.AST, place: ast.AST) -> Changes | None:
    def swapped(whole: ast.AST, old: ast.AST, new: ast.AST) -> ast.AST:
        found: ast.AST = program.changed(whole, {old: new})
        return found

    if place is inner:
        return None
    if program.holds(inner, place):
        return {outer: swapped(inner, place, swapped(outer, inner, place))}
    if program.holds(place, outer):
        return {place: swapped(outer, inner, swapped(place, outer, inner))}
    if program.holds(outer, place):  # it is a part of the wrapper
        return None
    return {outer: inner, place: swapped(outer, inner, place)}
