"""Rewrites of a function's header and of how it is called."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from golfbench.shorten.python.analysis import motion
from golfbench.shorten.python.analysis.facts import is_discarded, is_immutable_literal, is_pure
from golfbench.shorten.python.analysis.scopes import Variable
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import (
    FUNCTIONS,
    Changes,
    Replacement,
    altered,
    assign,
    name,
    walk,
    with_default,
)


@dataclass(frozen=True)
class Function:
    """A named function with plain parameters, which is only ever called, and only from the source."""

    variable: Variable
    statement: ast.stmt
    node: ast.FunctionDef | ast.Lambda
    calls: dict[ast.Call, list[ast.expr]]  # each call's argument for every parameter

    @property
    def is_decorated(self) -> bool:
        return isinstance(self.node, ast.FunctionDef) and bool(self.node.decorator_list)

    def is_at_home(self, program: PythonProgram) -> bool:
        """Whether every caller can see the variables that the function sees."""
        return self.variable.scope is program.scope_of[self.statement]


def known_functions(program: PythonProgram) -> Iterator[Function]:
    for variable in program.variables:
        if len(variable.bindings) != 1 or not variable.reads or not program.is_private(variable):
            continue
        node = program.sole_value(variable) or variable.bindings[0]
        if not isinstance(node, ast.FunctionDef | ast.Lambda) or getattr(node, "type_params", None):
            continue
        statement, header = program.statement_of(node), node.args
        if header.vararg or header.kwarg or header.kwonlyargs or header.posonlyargs:
            continue
        if isinstance(node, ast.Lambda) and (
            program.parent[node] is not statement or len(getattr(statement, "targets", ())) != 1
        ):
            continue
        calls = {}
        for read in variable.reads:
            user = program.parent[read]
            if (
                isinstance(user, ast.Call)
                and user.func is read
                and (given := arguments_of(header, user)) is not None
            ):
                calls[user] = given
        if len(calls) == len(variable.reads):
            yield Function(variable, statement, node, calls)


def arguments_of(header: ast.arguments, call: ast.Call) -> list[ast.expr] | None:
    names = [parameter.arg for parameter in header.args]
    if len(call.args) > len(names) or any(isinstance(item, ast.Starred) for item in call.args):
        return None
    given: dict[str | None, ast.expr] = dict(zip(reversed(names), reversed(header.defaults), strict=False))
    given.update(zip(names, call.args, strict=False))
    given.update((item.arg, item.value) for item in call.keywords)
    if set(given) != set(names):
        return None
    return [given[parameter] for parameter in names]


def is_generator(node: ast.FunctionDef | ast.Lambda) -> bool:
    body = node.body if isinstance(node.body, list) else [node.body]
    return any(isinstance(part, ast.Yield | ast.YieldFrom) for part in walk(*body, stop=FUNCTIONS))


def lambdas(program: PythonProgram) -> Iterator[Rewrite]:
    for node in program.each(ast.FunctionDef):
        if (
            is_generator(node)
            or node.returns
            or any(item.annotation for item in walk(node.args) if isinstance(item, ast.arg))
        ):
            continue
        match node.body:
            case [ast.Return(ast.expr() as result)]:
                safe = True
            case [ast.Expr(result)]:
                safe = not node.decorator_list and _is_result_ignored(program, program.variable_of[node])
            case [*steps, ast.Return(ast.expr() as last)] if (effects := _as_expressions(steps)) is not None:
                yield from _as_lambda(program, node, ast.BoolOp(ast.And(), [*effects, last]), False)
                yield from _as_lambda(program, node, ast.BoolOp(ast.Or(), [*effects, last]), False)
                index = ast.Constant(len(effects))
                result = ast.Subscript(ast.Tuple([*effects, last], ast.Load()), index, ast.Load())
                safe = False
            case _:
                continue
        yield from _as_lambda(program, node, result, safe)
    match program.entry:
        case ast.Assign([ast.Name() as target], value) if not program.variable_of[target].reads:
            if program.variable_of[target] not in program.pinned and program.entry is program.tree.body[-1]:
                yield Rewrite("drop the function's name", {program.entry: ast.Expr(value)}, safe=True)


def _is_result_ignored(program: PythonProgram, function: Variable) -> bool:
    return program.is_private(function) and all(
        program.is_called(read) and is_discarded(program, program.parent[read]) for read in function.reads
    )


def _as_expressions(statements: list[ast.stmt]) -> list[ast.expr] | None:
    expressions: list[ast.expr] = []
    for statement in statements:
        match statement:
            case ast.Expr(value):
                expressions.append(value)
            case ast.Assign([ast.Name() as target], value):
                expressions.append(ast.NamedExpr(target, value))
            case _:
                return None
    return expressions


def _as_lambda(
    program: PythonProgram, node: ast.FunctionDef, result: ast.expr, safe: bool
) -> Iterator[Rewrite]:
    function: ast.expr = ast.Lambda(node.args, result)
    for decorator in reversed(node.decorator_list):
        function = ast.Call(decorator, [function], [])
    safe = (
        safe
        and program.variable_of[node] not in program.hazards.shown
        and not getattr(node, "type_params", None)
    )
    safe = safe and not (node.decorator_list and isinstance(program.parent[node], ast.ClassDef))
    yield Rewrite("def to lambda", {node: assign(name(node.name), function)}, safe)


def parameters(program: PythonProgram) -> Iterator[Rewrite]:
    for function in known_functions(program):
        for call, given in function.calls.items():
            if call.keywords:
                while given and given[-1] in function.node.args.defaults:
                    given = given[:-1]
                safe = all(is_pure(program, item.value) for item in call.keywords) and all(
                    is_immutable_literal(item) for item in given if item in function.node.args.defaults
                )
                yield Rewrite(
                    "keywords to positions",
                    {call: altered(call, args=given, keywords=[])},
                    safe and not function.is_decorated,
                )
        if not any(call.keywords for call in function.calls):
            for index in range(len(function.node.args.args)):
                yield from _without_parameter(program, function, index)
    for header in program.each(ast.arguments):
        if header.kwonlyargs and not header.vararg and (not header.defaults or all(header.kw_defaults)):
            defaults = header.defaults + [default for default in header.kw_defaults if default]
            plain = altered(
                header, args=header.args + header.kwonlyargs, defaults=defaults, kwonlyargs=[], kw_defaults=[]
            )
            is_ordered = all(header.kw_defaults) or not any(header.kw_defaults)
            yield Rewrite("drop the keyword-only mark", {header: plain}, is_ordered)
    yield from _defaults(program)


def _without_parameter(program: PythonProgram, function: Function, index: int) -> Iterator[Rewrite]:
    """Drops a parameter that is not read, or that always gets the same thing."""
    header = function.node.args
    parameter = program.variable_of[header.args[index]]
    given = [arguments[index] for arguments in function.calls.values()]
    outside = [value for value in given if program.code(value) != parameter.name]
    if not outside or parameter.name in program.reserved:
        return
    changes: dict[ast.AST, Replacement] = {header.args[index]: None, **dict.fromkeys(given)}
    if (default := index - len(header.args) + len(header.defaults)) >= 0:
        changes[header.defaults[default]] = None
    reads = [read for read in parameter.reads if read not in given]
    if not reads:
        safe = len(parameter.bindings) == 1 and all(is_pure(program, value) for value in given)
        yield Rewrite("drop an unused parameter", changes, safe and not function.is_decorated)
    elif len({program.code(value) for value in outside}) == 1 and len(parameter.bindings) == 1:
        value = outside[0]
        safe = is_immutable_literal(value)
        if isinstance(value, ast.Name):
            source = program.variable_of[value]
            if not program.holds(source.scope.node, function.node):
                return
            safe = motion.is_bound_once(program, source)
        elif not safe:
            return
        safe = safe and not function.is_decorated
        yield Rewrite("use the outer value", changes | dict.fromkeys(reads, value), safe, moves=True)


def _defaults(program: PythonProgram) -> Iterator[Rewrite]:
    """Moves a function's opening `name=constant` into its header."""
    for node in program.each(ast.FunctionDef):
        for statement in node.body[:-1]:
            match statement:
                case ast.Assign([ast.Name() as target], value) if is_immutable_literal(value):
                    variable = program.variable_of[target]
                    if (
                        variable.scope.node is node
                        and variable.mentions[0].node is target
                        and not (node.args.vararg or node.args.kwarg)
                    ):
                        changes: Changes = {
                            node.args: with_default(node.args, target.id, value),
                            statement: None,
                        }
                        yield Rewrite("assignment to default", changes, safe=True)
