"""Whether an expression can run at another place without anything noticing."""

import ast

from golfbench.shorten.python.analysis.facts import has_effect, is_pure, may_be_caught
from golfbench.shorten.python.analysis.scopes import Scope, Variable
from golfbench.shorten.python.program import PythonProgram
from golfbench.shorten.python.syntax import COMPREHENSIONS, FUNCTIONS, LOOPS


def runs_at_most_once(program: PythonProgram, node: ast.AST, statement: ast.AST) -> bool:
    """Whether the node runs no more often than the statement around it, and no later."""
    while node is not statement:
        parent = program.parent[node]
        if isinstance(parent, (*FUNCTIONS, ast.ClassDef, ast.While)):
            return False
        if parent in program.hazards.sealed or node is getattr(parent, "annotation", None):
            return False  # it may run late, or never
        if isinstance(parent, ast.For | ast.comprehension) and node is not parent.iter:
            return False
        if isinstance(parent, COMPREHENSIONS) and node is not parent.generators[0]:
            return False
        node = parent
    return True


def runs_exactly_once(program: PythonProgram, node: ast.AST, statement: ast.AST) -> bool:
    if not runs_at_most_once(program, node, statement):
        return False
    while node is not statement:
        parent = program.parent[node]
        match parent:
            case ast.BoolOp(_, [first, *_]) | ast.IfExp(first) | ast.If(first) if node is not first:
                return False
            case ast.Compare(_, _, operands) if node in operands[1:]:
                return False
            case ast.Assert() | ast.match_case() | ast.Try():
                return False
        if isinstance(node, ast.stmt):
            return False
        node = parent
    return True


def run_before(program: PythonProgram, node: ast.AST, start: int) -> list[ast.AST]:
    """The nodes from a position on that have finished by the time this one starts."""
    end = program.span[node].start
    return [earlier for earlier in program.nodes[start:end] if program.span[earlier].stop <= end]


def can_pass(program: PythonProgram, value: ast.expr, passed: list[ast.AST]) -> bool:
    """Whether it makes no difference if the value runs before or after the nodes."""
    if not is_pure(program, value):
        return all(_is_indifferent(program, node) for node in passed)
    read = {node.id for node in program.inside(value) if isinstance(node, ast.Name)}
    if may_be_caught(program, value) and any(isinstance(node, ast.stmt) for node in passed):
        return False
    return not any(_may_change(program, node, read) for node in passed)


def _may_change(program: PythonProgram, node: ast.AST, names: set[str]) -> bool:
    """Whether the node may rebind one of the names, or change what it holds."""
    if isinstance(node, ast.Name):
        return node.id in names and not isinstance(node.ctx, ast.Load)
    return has_effect(program, node) and not isinstance(node, ast.Assign)


def _is_indifferent(program: PythonProgram, node: ast.AST) -> bool:
    """Whether the node gives the same result whatever an expression before it did."""
    match node:
        case ast.Name(ctx=ast.Load()):
            is_updated = isinstance(program.parent[node], ast.AugAssign)
            return not is_updated and is_steady(program, program.variable_of[node])
        case ast.Name():
            holder = program.parent[node]
            return isinstance(holder, ast.AugAssign) and is_steady(program, program.variable_of[node])
        case ast.Attribute():
            holder = program.parent[node]
            return isinstance(holder, ast.Call) and holder.func is node and not program.each(ast.ClassDef)
    return isinstance(node, ast.Constant)


def is_steady(program: PythonProgram, variable: Variable) -> bool:
    """Whether only statements of its own scope rebind the variable, so that no expression can."""
    return variable.name not in program.reserved and not any(
        binds and (scope is not variable.scope or isinstance(program.parent[node], ast.NamedExpr))
        for node, _, scope, binds in variable.mentions
    )


def is_bound_once(program: PythonProgram, variable: Variable) -> bool:
    """Whether the variable holds one value for as long as it lives."""
    if variable.name in program.reserved or len(variable.bindings) > 1 or not is_steady(program, variable):
        return False
    return all(
        (variable not in program.pinned or isinstance(binding, ast.alias))
        and not any(isinstance(outer, (*LOOPS, *COMPREHENSIONS)) for outer in program.ancestors(binding))
        for binding in variable.bindings
    )


def is_lazy(program: PythonProgram, node: ast.AST, within: ast.AST) -> bool:
    """Whether the node is in a function or generator that may run after `within` has finished."""
    for outer in program.ancestors(node):
        if outer is within:
            break
        if isinstance(outer, (*FUNCTIONS, ast.GeneratorExp)):
            return True
    return False


def in_reach(program: PythonProgram, node: ast.AST) -> list[Variable]:
    """The program's own variables that an expression here could read."""
    scope: Scope | None = program.scope_of[node]
    found: list[Variable] = []
    while scope:
        found += (variable for variable in scope.variables.values() if variable.bindings)
        scope = scope.parent
    return found


def can_stand_at(program: PythonProgram, value: ast.AST, place: ast.AST) -> bool:
    """Whether each variable that the value takes from outside itself exists at that place."""
    reach = in_reach(program, place)
    return all(
        not variable.bindings or variable in reach or program.holds(value, variable.scope.node)
        for node in program.inside(value)
        if (variable := program.variable_of.get(node))
    )
