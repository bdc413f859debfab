"""Rewrites that give a short name to something written several times."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator

from golfbench.shorten.python.analysis import motion
from golfbench.shorten.python.analysis.facts import is_immutable_literal
from golfbench.shorten.python.analysis.library import full_name
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import COMPREHENSIONS, Replacement, assign, name, replaced

_CALLED_BY_NAME = ("super", "__class__")


def aliases(program: PythonProgram) -> Iterator[Rewrite]:
    """For literals, builtins and library names, which mean the same everywhere."""
    body = program.tree.body
    first = next((node for node in body if not isinstance(node, ast.Import | ast.ImportFrom)), None)
    if first is None:
        return
    imports_come_first = all(
        node in body[: body.index(first)]
        for node in (*program.each(ast.Import), *program.each(ast.ImportFrom))
    )
    for nodes in _repeats(program):
        sample = nodes[0]
        if not _is_fixed(program, sample):
            continue
        safe = is_immutable_literal(sample) or (imports_come_first and not _may_be_rebound(program, sample))
        for holder in nodes:
            statement = program.parent[holder]
            if isinstance(statement, ast.Assign) and statement in body:
                yield from _reused(program, statement, nodes, safe)
        changes: dict[ast.AST, Replacement] = {node: name(program.spare) for node in nodes}
        changes[first] = [assign(name(program.spare), sample), replaced(first, changes)]
        if first is program.entry and isinstance(first, ast.Expr):
            continue  # a bare lambda is usually meant to be the whole entry
        yield Rewrite("name a repeated value", changes, safe, moves=True)


def _reused(
    program: PythonProgram, statement: ast.Assign, nodes: list[ast.expr], safe: bool
) -> Iterator[Rewrite]:
    target = statement.targets[0]
    if isinstance(target, ast.Name) and program.sole_value(program.variable_of[target]):
        later = [node for node in nodes if program.span[node].start >= program.span[statement].stop]
        if later:
            yield Rewrite("reuse a name", {node: name(target.id) for node in later}, safe, moves=True)


def _may_be_rebound(program: PythonProgram, node: ast.expr) -> bool:
    """Or be missing: reading it at the start would then raise too soon."""
    if not program.hazards.is_steady_attribute(full_name(program, node) or ""):
        return True
    if isinstance(node, ast.Attribute):
        return _may_be_rebound(program, node.value)
    if not isinstance(node, ast.Name):
        return False
    is_known = program.variable_of[node].bindings or full_name(program, node) != node.id
    return node.id in program.reserved or not (is_known or hasattr(builtins, node.id))


def _is_fixed(program: PythonProgram, node: ast.expr) -> bool:
    root = node
    while isinstance(root, ast.Attribute):
        root = root.value
    if isinstance(root, ast.Name):
        bindings = program.variable_of[root].bindings
        is_outside = all(isinstance(binding, ast.alias) for binding in bindings)
        return is_outside and root.id not in _CALLED_BY_NAME and full_name(program, node) is not None
    return is_immutable_literal(root)


def _repeats(program: PythonProgram) -> list[list[ast.expr]]:
    """Groups of equal expressions, the most text first."""
    groups: dict[str, list[ast.expr]] = defaultdict(list)
    for node in program.nodes:
        is_value = node in program.values and not isinstance(node, ast.NamedExpr | ast.GeneratorExp)
        if is_value and isinstance(node, ast.expr) and len(code := program.code(node)) > 1:
            groups[code].append(node)
    ranked = sorted(groups.items(), key=lambda group: (1 - len(group[0])) * (len(group[1]) - 1))
    return [nodes for _, nodes in ranked if len(nodes) > 1]


def shared_expressions(program: PythonProgram) -> Iterator[Rewrite]:
    """Works out a repeated expression once, in the hope that it does not change in between."""
    label = "name a repeated expression"
    for nodes in _repeats(program):
        first, spare = nodes[0], name(program.spare)
        if _is_fixed(program, first) and not program.entry:
            continue
        if (len(program.code(first)) - 1) * (len(nodes) - 1) < 3:
            continue
        changes: dict[ast.AST, Replacement] = dict.fromkeys(nodes, spare)
        statement = program.statement_of(first)
        scope = program.scope_of[statement]
        needs_inner_names = any(
            program.holds(statement, program.variable_of[node].scope.node)
            and not program.holds(first, program.variable_of[node].scope.node)
            for node in program.inside(first)
            if isinstance(node, ast.Name)
        )
        if not needs_inner_names and not isinstance(scope.node, ast.ClassDef):
            while not all(program.holds(program.parent[statement], node) for node in nodes):
                statement = program.statement_of(program.parent[statement])
            steps = [assign(spare, first), replaced(statement, changes)]
            yield Rewrite(label, {**changes, statement: steps}, moves=True)
        if needs_inner_names or not motion.runs_exactly_once(program, first, program.statement_of(first)):
            yield Rewrite(label, {**changes, first: ast.NamedExpr(spare, first)}, moves=True)
        owner = program.scope_of[first].node
        if isinstance(owner, COMPREHENSIONS):
            near = [node for node in nodes if program.holds(owner, node)]
            if len(near) > 1:
                changes = {**dict.fromkeys(near, spare), first: ast.NamedExpr(spare, first)}
                yield Rewrite(label, changes, moves=True)
