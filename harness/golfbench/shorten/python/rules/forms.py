"""Guesses at another form for the same steps: statements as expressions, and back."""

import ast
from collections.abc import Iterator

from golfbench.shorten.python.analysis.facts import negated
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import JUMPS, Changes, assign, call, name, replaced


def forms(program: PythonProgram) -> Iterator[Rewrite]:
    for node in program.nodes:
        if isinstance(node, ast.For | ast.If):
            yield from (
                Rewrite("statement to expression", {node: ast.Expr(value)}, moves=True)
                for value in _values(program, [node])
            )
        if isinstance(node, ast.For):
            yield from _counted(program, node)
        elif isinstance(node, ast.FunctionDef) and not node.decorator_list:
            yield from _as_lambda(program, node)
        elif (
            isinstance(node, ast.Assign)
            and isinstance(node.value, ast.Lambda)
            and isinstance(node.targets[0], ast.Name)
        ):
            yield from _as_def(program, node, node.targets[0].id, node.value)
        elif isinstance(node, ast.Call):
            yield from _as_comprehension(program, node)
            yield from _as_exec(program, node)
        elif isinstance(node, ast.ListComp | ast.GeneratorExp):
            yield from _popped(program, node)


def _values(program: PythonProgram, block: list[ast.stmt]) -> list[ast.expr]:
    """Expressions that do what the statements do."""
    if len(block) != 1:
        steps = [_values(program, [statement])[:1] for statement in block]
        if not all(steps):
            return []
        return [ast.Tuple([step for (step,) in steps], ast.Load())]
    match block[0]:
        case ast.Expr(value):
            return [value]
        case ast.Assign([ast.Name() as target], value):
            return [ast.NamedExpr(target, value)]
        case ast.AugAssign(ast.Name() as target, operator, value):
            return [ast.NamedExpr(target, ast.BinOp(name(target.id), operator, value))]
        case ast.Assign([ast.Subscript(owner, index)], value) if not isinstance(index, ast.Slice):
            return [ast.Call(ast.Attribute(owner, "__setitem__"), [index, value], [])]
        case ast.For(target, source, body, []):
            clause = ast.comprehension(target, source, [], 0)
            return [_comprehension(item, clause) for item in _values(program, body)]
        case ast.If(test, body, otherwise):
            for item in _values(program, body)[:1]:
                both = ast.BoolOp(ast.And(), [test, item])
                if not otherwise:
                    return [both, ast.BoolOp(ast.Or(), [negated(program, test)[0], item])]
                for other in _values(program, otherwise)[:1]:
                    return [ast.BoolOp(ast.Or(), [both, other]), ast.IfExp(test, item, other)]
    return []


def _comprehension(item: ast.expr, clause: ast.comprehension) -> ast.expr:
    if isinstance(item, ast.ListComp):
        return ast.ListComp(item.elt, [clause, *item.generators])
    return ast.ListComp(item, [clause])


def _as_lambda(program: PythonProgram, node: ast.FunctionDef) -> Iterator[Rewrite]:
    *steps, last = node.body
    if not (steps and isinstance(last, ast.Return) and last.value):
        return
    for effects in _values(program, steps):
        items = effects.elts if isinstance(effects, ast.Tuple) else [effects]
        for body in (
            ast.BoolOp(ast.And(), [effects, last.value]),
            ast.BoolOp(ast.Or(), [*items, last.value]),
            ast.BinOp(ast.BinOp(effects, ast.Mult(), ast.Constant(0)), ast.Add(), last.value),
            ast.Subscript(ast.Tuple([*items, last.value], ast.Load()), ast.Constant(len(items))),
        ):
            yield Rewrite(
                "def to lambda", {node: assign(name(node.name), ast.Lambda(node.args, body))}, moves=True
            )


def _as_def(program: PythonProgram, statement: ast.Assign, own: str, node: ast.Lambda) -> Iterator[Rewrite]:
    walruses = [item for item in program.each(ast.NamedExpr) if program.holds(node, item)]
    if walruses:
        changes: Changes = {walrus: name(walrus.target.id) for walrus in walruses}
        steps = [assign(walrus.target, replaced(walrus.value, changes)) for walrus in walruses]
        body: list[ast.stmt] = [*steps, ast.Return(replaced(node.body, changes))]
        function = ast.FunctionDef(name=own, args=node.args, body=body, decorator_list=[], returns=None)
        yield Rewrite("lambda to def", {statement: function}, moves=True)


def _as_comprehension(program: PythonProgram, site: ast.Call) -> Iterator[Rewrite]:
    match site:
        case ast.Call(ast.Name("map" | "filter" as how), [ast.Lambda(header, body), *sources], []) if sources:
            names: list[ast.expr] = [name(parameter.arg) for parameter in header.args]
            target = _packed(names)
            source = _zipped(sources)
            if how == "filter":
                made = ast.ListComp(target, [ast.comprehension(target, source, [body], 0)])
            else:
                made = ast.ListComp(body, [ast.comprehension(target, source, [], 0)])
            holder = program.parent[program.parent[site]]
            is_listed = isinstance(holder, ast.List) and len(holder.elts) == 1
            old = holder if is_listed else site
            yield Rewrite("map to a comprehension", {old: made}, moves=True)


def _packed(targets: list[ast.expr]) -> ast.expr:
    if len(targets) == 1:
        return targets[0]
    return ast.Tuple(targets, ast.Load())


def _zipped(sources: list[ast.expr]) -> ast.expr:
    if len(sources) == 1:
        return sources[0]
    return call("zip", *sources)


def _as_exec(program: PythonProgram, site: ast.Call) -> Iterator[Rewrite]:
    match site:
        case ast.Call(ast.Attribute(owner, "__setitem__"), [index, value], []):
            statement = assign(ast.Subscript(owner, index, ast.Load()), value)
            code = program.with_own_names(program.printer.statement(statement))
            yield Rewrite("assign by exec", {site: call("exec", ast.Constant(code))})


def _popped(program: PythonProgram, node: ast.ListComp | ast.GeneratorExp) -> Iterator[Rewrite]:
    """One of the zipped lists is popped instead."""
    for clause in node.generators:
        match clause:
            case ast.comprehension(ast.Tuple(targets), ast.Call(ast.Name("zip"), sources)):
                if len(targets) != len(sources):
                    continue
            case _:
                continue
        for target, source in zip(targets, sources, strict=True):
            if not isinstance(target, ast.Name) or not (reads := program.variable_of[target].reads):
                continue
            fewer: Changes = {
                clause.target: _packed([other for other in targets if other is not target]),
                clause.iter: _zipped([other for other in sources if other is not source]),
            }
            whole = source.value if isinstance(source, ast.Subscript) else source
            for places in ([], [ast.Constant(0)]):
                popped: ast.expr = ast.Call(ast.Attribute(whole, "pop"), [*places], [])
                if len(reads) > 1:
                    popped = ast.NamedExpr(name(target.id), popped)
                yield Rewrite("zip to pop", {**fewer, reads[0]: popped}, moves=True)


def _counted(program: PythonProgram, loop: ast.For) -> Iterator[Rewrite]:
    """A loop that only counts, as a `while` or as an `exec` of its repeated body."""
    match loop:
        case ast.For(
            ast.Name() as target, ast.Call(_, [count], []) | ast.BinOp(_, ast.Mult(), count), body, []
        ):
            step = ast.AugAssign(name(target.id), ast.Sub(), ast.Constant(1))
            countdown = [assign(target, count), ast.While(name(target.id), [step, *body], [])]
            yield Rewrite("for to while", {loop: countdown})
            is_plain = all("body" not in item._fields and not isinstance(item, JUMPS) for item in body)
            if is_plain and not program.variable_of[target].reads:
                code = program.with_own_names("".join(program.printer.statement(item) + ";" for item in body))
                repeated = ast.BinOp(ast.Constant(code), ast.Mult(), count)
                yield Rewrite("loop to exec", {loop: ast.Expr(call("exec", repeated))})
