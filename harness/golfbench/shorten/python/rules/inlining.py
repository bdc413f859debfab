"""Rewrites that put a function's body where it is called."""

import ast
from collections.abc import Callable, Iterator

from golfbench.shorten.python.analysis import motion
from golfbench.shorten.python.analysis.facts import is_immutable_literal, is_in_class_body, is_pure
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.rules.functions import Function, is_generator, known_functions
from golfbench.shorten.python.syntax import (
    FUNCTIONS,
    LOOPS,
    Replacement,
    altered,
    assign,
    call,
    children,
    name,
    replaced,
    replaced_all,
    walk,
)

Deliver = Callable[[ast.expr | None], list[ast.stmt]]  # what a `return` turns into


def inlined_functions(program: PythonProgram) -> Iterator[Rewrite]:
    for function in known_functions(program):
        node = function.node
        is_recursive = any(program.holds(node, site) for site in function.calls)
        if is_recursive or function.is_decorated:
            continue
        if isinstance(node, ast.Lambda):
            yield from _inlined_lambda(program, function, node)
        elif len(function.calls) == 1:
            yield from _inlined_def(program, function, node)
    for site in program.each(ast.Call):
        if isinstance(site.func, ast.Lambda) and not site.keywords:
            yield from _applied_on_the_spot(program, site, site.func)


def _applied_on_the_spot(program: PythonProgram, site: ast.Call, node: ast.Lambda) -> Iterator[Rewrite]:
    if len(site.args) == len(node.args.args) and not any(isinstance(item, ast.Starred) for item in site.args):
        body, safe = _applied(program, node, site.args)
        is_plain = all(part in node.args.args for part in children(node.args))
        safe = safe and is_plain and not is_in_class_body(program, site)
        yield Rewrite("inline a function", {site: body}, safe, moves=True)


def _inlined_lambda(program: PythonProgram, function: Function, node: ast.Lambda) -> Iterator[Rewrite]:
    changes: dict[ast.AST, Replacement] = {function.statement: None}
    safe = all(map(is_immutable_literal, node.args.defaults)) and function.is_at_home(program)
    # Inner calls first, so that a call in another's arguments is inlined too.
    for site, given in reversed(function.calls.items()):
        body, is_sure = _applied(program, node, given)
        changes[site] = replaced(body, changes)
        safe = safe and is_sure and not is_in_class_body(program, site)
    yield Rewrite("inline a function", changes, safe, moves=True)


def _applied(program: PythonProgram, node: ast.Lambda, given: list[ast.expr]) -> tuple[ast.expr, bool]:
    """The lambda's body with the arguments in it, and whether that surely means the same."""
    changes: dict[ast.AST, Replacement] = {}
    safe = not program.reflective and not is_generator(node)
    safe = safe and not any(isinstance(part, ast.NamedExpr) for part in program.inside(node))
    for parameter, value in zip(node.args.args, given, strict=True):
        variable = program.variable_of[parameter]
        reads = variable.reads
        if len(reads) > 1 and len(program.code(value)) * (len(reads) - 1) > len(reads) + 4:
            changes[reads[0]] = ast.NamedExpr(name(variable.name), value)
            safe = False
            continue
        changes.update(dict.fromkeys(reads, value))
        if isinstance(value, ast.Name):
            safe = safe and motion.is_steady(program, program.variable_of[value])
            safe = safe and not any(motion.is_lazy(program, read, node) for read in reads)
        elif not is_immutable_literal(value):
            safe = safe and len(reads) == 1 and _can_run_at(program, value, reads[0], node.body)
            safe = safe and (len(given) == 1 or all(is_pure(program, other) for other in given))
    return replaced(node.body, changes), safe


def _can_run_at(program: PythonProgram, value: ast.expr, read: ast.Name, body: ast.expr) -> bool:
    """Whether an argument may as well be worked out where the body reads it."""
    passed = motion.run_before(program, read, program.span[body].start)
    return motion.runs_exactly_once(program, read, body) and motion.can_pass(program, value, passed)


def _inlined_def(program: PythonProgram, function: Function, node: ast.FunctionDef) -> Iterator[Rewrite]:
    [(site, given)] = function.calls.items()
    statement = program.statement_of(site)
    scope = program.scope_of[statement]
    if isinstance(scope.node, ast.ClassDef) or not motion.runs_at_most_once(program, site, statement):
        return
    changes = _declarations(program, node, scope is program.module)
    if changes is None:
        return
    passed = motion.run_before(program, site, program.span[statement].start)
    has_closures = any(isinstance(part, (*FUNCTIONS, ast.GeneratorExp)) for part in program.inside(node)[1:])
    is_repeated = any(isinstance(outer, LOOPS) for outer in program.ancestors(site))
    safe = (
        motion.runs_exactly_once(program, site, statement)
        and motion.can_pass(program, site, [part for part in passed if part is not site.func])
        and not (has_closures and is_repeated)
        and not program.reflective
        and not site.keywords
        and function.is_at_home(program)
        and all(map(is_immutable_literal, node.args.defaults))
        and not any(
            variable in program.pinned for variable in program.scope_of[node.body[0]].variables.values()
        )
    )
    opening: list[ast.stmt] = []
    for parameter, value in zip(node.args.args, given, strict=True):
        variable = program.variable_of[parameter]
        is_steady = isinstance(value, ast.Name) and motion.is_steady(program, program.variable_of[value])
        is_captured = any(motion.is_lazy(program, read, node) for read in variable.reads)
        if is_steady and len(variable.bindings) == 1 and not is_captured:
            changes.update(dict.fromkeys(variable.reads, value))
        else:
            opening.append(assign(name(variable.name), value))
    body: list[ast.stmt] = replaced_all(node.body, changes)
    if is_generator(node):
        options, safe = _collected(program, body, site, statement), False
    else:
        options = _spliced(program, body, site, statement)
    for steps, is_sure in options:
        yield Rewrite(
            "inline a function", {node: None, statement: opening + steps}, safe and is_sure, moves=True
        )


def _declarations(
    program: PythonProgram, node: ast.FunctionDef, into_module: bool
) -> dict[ast.AST, Replacement] | None:
    """How `global` and `nonlocal` change when the function's variables move, or None if they cannot."""
    changes: dict[ast.AST, Replacement] = {}
    own = {variable.name for variable in program.scope_of[node.body[0]].variables.values()}
    for part in program.inside(node):
        if isinstance(part, ast.Global | ast.Nonlocal) and program.scope_of[part].node is node:
            if into_module or isinstance(part, ast.Nonlocal):
                changes[part] = None
            if isinstance(part, ast.Nonlocal) and not _is_called_beside(program, node):
                return None
        elif isinstance(part, ast.Nonlocal) and into_module and own.intersection(part.names):
            if not own.issuperset(part.names):
                return None
            changes[part] = ast.Global(part.names)
    return changes


def _is_called_beside(program: PythonProgram, node: ast.FunctionDef) -> bool:
    """Whether the function is called from the scope that owns every variable that it rebinds."""
    home = program.scope_of[node]
    inner = program.scope_of[node.body[0]]
    return program.scope_of[program.variable_of[node].reads[0]] is home and all(
        name in home.variables for name in inner.declared
    )


def _spliced(
    program: PythonProgram, body: list[ast.stmt], site: ast.Call, statement: ast.stmt
) -> Iterator[tuple[list[ast.stmt], bool]]:
    """Ways to write the calling statement with the body in it, and whether each keeps the meaning."""
    is_whole = getattr(statement, "value", None) is site

    def finish(result: ast.expr | None) -> list[ast.stmt]:
        if not (is_whole and isinstance(statement, ast.Expr)):
            return [replaced(statement, {site: result or ast.Constant(None)})]
        if result is None:
            return []
        return [ast.Expr(result)]

    if is_whole and isinstance(statement, ast.Return):
        if not isinstance(body[-1], ast.Return):
            body = [*body, ast.Return(None)]
        yield body, True
        return
    if (direct := _without_returns(body, finish)) is not None and (
        "body" not in statement._fields or (not _has_return(body[:-1]) and isinstance(body[-1], ast.Return))
    ):
        yield direct, True
    spare = name(program.spare)
    stored = _without_returns(body, lambda result: [assign(spare, result or ast.Constant(None))])
    if stored is not None and _has_return(body):
        yield stored + finish(spare), True
    if statement is program.tree.body[-1] and isinstance(statement, ast.Expr) and _has_return(body):
        exits: dict[ast.AST, Replacement] = {}
        for part in walk(*body, stop=FUNCTIONS):
            if isinstance(part, ast.Return):
                steps = finish(part.value)
                if part is not body[-1]:
                    steps.append(ast.Expr(call("exit")))
                exits[part] = steps
        yield replaced_all(body, exits), False


def _collected(
    program: PythonProgram, body: list[ast.stmt], site: ast.Call, statement: ast.stmt
) -> Iterator[tuple[list[ast.stmt], bool]]:
    """A generator's body, adding to a list what it used to yield."""
    items = name(program.spare)
    changes: dict[ast.AST, Replacement] = {}
    for part in walk(*body, stop=FUNCTIONS):
        match part:
            case ast.Expr(ast.Yield(ast.expr() as value)):
                changes[part] = ast.AugAssign(items, ast.Add(), ast.Tuple([value], ast.Load()))
            case ast.Expr(ast.YieldFrom(value)):
                changes[part] = ast.AugAssign(items, ast.Add(), value)
    if (steps := _without_returns(replaced_all(body, changes), lambda _: [])) is not None:
        yield [assign(items, ast.List([], ast.Load())), *steps, replaced(statement, {site: items})], False


def _has_return(block: list[ast.stmt]) -> bool:
    return any(isinstance(part, ast.Return) for part in walk(*block, stop=FUNCTIONS))


def _always_leaves(block: list[ast.stmt]) -> bool:
    match block:
        case [*_, ast.If(_, body, otherwise)]:
            return _always_leaves(body) and _always_leaves(otherwise)
    return bool(block) and isinstance(block[-1], ast.Return | ast.Raise)


def _without_returns(block: list[ast.stmt], deliver: Deliver) -> list[ast.stmt] | None:
    """The block with every way out of it delivering a result, or None if that takes a jump."""
    index = next((index for index, statement in enumerate(block) if _has_return([statement])), None)
    if index is None:
        if _always_leaves(block):
            return block
        return block + deliver(None)
    before, statement, rest = block[:index], block[index], block[index + 1 :]
    match statement:
        case ast.Return(result):
            return before + deliver(result)
        case ast.If(test, body, otherwise) if not rest or _always_leaves(body) or _always_leaves(otherwise):
            first, second = (
                _without_returns(branch if _always_leaves(branch) else branch + rest, deliver)
                for branch in (body, otherwise)
            )
            if first is not None and second is not None:
                return [*before, ast.If(test, first, second)]
        case ast.For(body=body, orelse=[]) | ast.While(body=body, orelse=[]):
            own = list(walk(*body, stop=(*FUNCTIONS, *LOOPS)))
            is_deep = any(
                isinstance(part, (*LOOPS, ast.Try, ast.TryStar, ast.With)) and _has_return([part])
                for part in own
            )
            after = _without_returns(rest, deliver)
            if after is None or is_deep or any(isinstance(part, ast.Break) for part in own):
                return None
            jumps: dict[ast.AST, Replacement] = {
                part: [*deliver(part.value), ast.Break()] for part in own if isinstance(part, ast.Return)
            }
            return [*before, altered(statement, body=replaced_all(body, jumps), orelse=after)]
    return None
