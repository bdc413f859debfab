"""Guesses that make an assignment somewhere cheaper, or do without it by using a spent name again."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from golfbench.shorten.python.analysis.motion import can_stand_at, in_reach
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import (
    FUNCTIONS,
    Changes,
    Replacement,
    assign,
    name,
    replaced,
    with_default,
)

_MOST_READS = 4  # of one variable, that its assignment is tried at


class Binding(NamedTuple):
    target: ast.AST  # a name or a parameter
    value: ast.expr
    removal: Changes


def _bindings(program: PythonProgram) -> Iterator[Binding]:
    for node in program.nodes:
        match node:
            case ast.Assign(targets, value) if node is not program.entry:
                for target in targets:
                    if isinstance(target, ast.Name):
                        removed = target if len(targets) > 1 else node
                        yield Binding(target, value, {removed: None})
            case ast.NamedExpr(target, value):
                yield Binding(target, value, {node: value})
                if isinstance(holder := program.parent[node], ast.BoolOp | ast.Tuple):
                    others = [
                        item
                        for item in ast.iter_child_nodes(holder)
                        if item in program.values and item is not node
                    ]
                    if len(others) == 1:
                        yield Binding(target, value, {holder: others[0]})
                    else:
                        yield Binding(target, value, {node: None})
            case ast.arguments(args=parameters, defaults=defaults):
                for parameter, value in zip(reversed(parameters), reversed(defaults), strict=False):
                    yield Binding(parameter, value, {parameter: None, value: None})
            case ast.AugAssign(ast.Name() as target, operator, value):
                yield Binding(target, ast.BinOp(name(target.id), operator, value), {node: None})


def moved_assignments(program: PythonProgram) -> Iterator[Rewrite]:
    by_code: dict[str, list[ast.AST]] = {}
    for node in program.values:
        by_code.setdefault(program.code(node), []).append(node)
    for target, value, removal in _bindings(program):
        variable = program.variable_of[target]
        walrus, statement = ast.NamedExpr(name(variable.name), value), program.statement_of(target)
        reads = [read for read in variable.reads if read in program.values]
        places = [
            *sorted(by_code.get(program.code(value), []), key=lambda node: program.span[node].start),
            *reads[:_MOST_READS],
        ]
        changes: list[Changes] = [{place: walrus} for place in places if place is not value]
        if isinstance(target, ast.arg) and len(variable.bindings) == 1:
            changes.append(dict.fromkeys(reads, value))
        for other in program.each(ast.Assign):
            is_alike = other.value in places or isinstance(other.value, ast.Constant)
            if is_alike and other is not statement and program.scope_of[other] is variable.scope:
                chained = [*other.targets, name(variable.name)]
                shared = value if other.value in reads else other.value
                changes.append({other: ast.Assign(chained, shared)})
        if isinstance(value, ast.Constant):  # another start may do as well
            starts = [node for node in program.values_by_type[ast.Constant] if node is not value]
            changes += (
                {node: ast.NamedExpr(walrus.target, node)} for node in starts[:12] if node not in places
            )
        for function in (node for node in program.nodes if isinstance(node, FUNCTIONS)):
            header = function.args
            if not isinstance(target, ast.arg) and (
                program.holds(function, target) or any(program.holds(function, read) for read in reads)
            ):
                is_outer = value in program.span and can_stand_at(program, value, function)
                if is_outer and not header.vararg:
                    changes.append({header: with_default(header, variable.name, value)})
        for change in changes:
            if not any(
                program.holds(gone, place) or program.holds(place, gone)
                for gone in removal
                for place in change
            ):
                yield Rewrite("move an assignment", {**removal, **change}, moves=True)
        if not isinstance(program.parent[target], ast.Assign | ast.AugAssign):
            yield from _as_statement(program, Binding(target, value, removal))


def _as_statement(program: PythonProgram, binding: Binding) -> Iterator[Rewrite]:
    target, value, removal = binding
    own, statement = name(program.variable_of[target].name), program.statement_of(target)
    if isinstance(target, ast.arg):
        places = [statement, *getattr(statement, "body", [])[:1]]
    else:
        places = [statement]
        if value in removal.values():
            removal = {program.parent[target]: own}
    for place in places:
        steps = [assign(own, value), replaced(place, removal)]
        yield Rewrite("assign in a statement", {**removal, place: steps}, moves=True)


def spent_names(program: PythonProgram) -> Iterator[Rewrite]:
    """One variable doing the work of two, where that saves an assignment."""
    for target, value, removal in _bindings(program):
        variable = program.variable_of[target]
        mentions = [mention.node for mention in variable.mentions if mention.node is not target]
        if not program.is_private(variable) or not all(isinstance(node, ast.Name) for node in mentions):
            continue
        place = value if value in program.span else target  # that of `a+=1` is made up, and has no place
        reach = in_reach(program, place)
        for other in dict.fromkeys([*reach, *variable.scope.variables.values()]):
            if other is not variable and other.bindings:
                renamed: dict[ast.AST, Replacement] = {node: name(other.name) for node in mentions}
                yield Rewrite("use a spent name", {**renamed, **removal}, moves=True, must_gain=True)
                if (
                    isinstance(target, ast.Name)
                    and other.scope is variable.scope
                    and len(variable.bindings) == 1
                ):
                    yield from _merged(program, {**renamed, target: name(other.name)}, value, other.name)


def _merged(program: PythonProgram, renaming: Changes, value: ast.expr, kept: str) -> Iterator[Rewrite]:
    """`b=a+1` as `a+=1`, if `a` is not needed again."""
    statement = program.parent.get(value)
    if isinstance(value, ast.BinOp) and isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        for own, other in ((value.left, value.right), (value.right, value.left)):
            if program.code(own) == kept:
                update = ast.AugAssign(name(kept), value.op, other)
                yield Rewrite("use a spent name", {**renaming, statement: update}, moves=True)
