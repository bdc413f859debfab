"""Rewrites between loops and comprehensions."""

import ast
from collections.abc import Iterator

from golfbench.shorten.python.analysis.facts import is_in_class_body, may_be_caught, negated
from golfbench.shorten.python.analysis.library import callee
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import (
    COMPREHENSIONS,
    FUNCTIONS,
    Replacement,
    altered,
    assign,
    call,
    integer,
    name,
    replaced,
    string,
)

Clauses = list[ast.comprehension]


def loops(program: PythonProgram) -> Iterator[Rewrite]:
    for loop in program.each(ast.For):
        if unrolled := _as_clauses(loop):
            yield from _as_comprehension(program, loop, *unrolled)
        yield from _fused_loop(program, loop)
        if loop.orelse:
            yield Rewrite("drop else", {loop: [altered(loop, orelse=[]), *loop.orelse]})
    for statement in program.each(ast.Expr):
        if isinstance(statement.value, ast.ListComp):
            steps = _as_loop(statement.value.generators, [ast.Expr(statement.value.elt)])
            yield Rewrite("comprehension to loop", {statement: steps}, moves=True)
    for clause in program.each(ast.comprehension):
        yield from _fused_clause(program, clause)
        match clause.ifs:
            case [ast.BoolOp(ast.And(), conditions)]:
                yield Rewrite("and to if", {clause: altered(clause, ifs=conditions)}, safe=True)
    for start in program.each(ast.Assign):
        yield from _printed_at_once(program, start)
    for holder in (*program.each(ast.For), *program.each(ast.comprehension), *program.each(ast.Assign)):
        for target in getattr(holder, "targets", None) or [vars(holder)["target"]]:
            yield from _unpacked_items(program, target)


def _as_clauses(loop: ast.For) -> tuple[Clauses, ast.stmt] | None:
    """Nested loops, conditions and assignments as clauses, with the one statement inside them all."""
    clauses: Clauses = []
    block: list[ast.stmt] = [loop]
    while True:
        match block:
            case [ast.For(target, source, body, [])]:
                clauses.append(ast.comprehension(target, source, [], 0))
                block = body
            case [ast.If(test, body, [])]:
                clauses[-1].ifs.append(test)
                block = body
            case [ast.Assign([ast.Name() | ast.Tuple() as target], value), _, *_]:
                clauses.append(ast.comprehension(target, ast.List([value], ast.Load()), [], 0))
                block = block[1:]
            case [innermost] if clauses:
                return clauses, innermost
            case _:
                return None


def _as_loop(clauses: Clauses, body: list[ast.stmt]) -> list[ast.stmt]:
    for clause in reversed(clauses):
        for condition in reversed(clause.ifs):
            body = [ast.If(condition, body, [])]
        body = [ast.For(clause.target, clause.iter, body, [])]
    return body


def _appended(statement: ast.AST) -> tuple[ast.expr, ast.expr] | None:
    """The list that the statement adds one item to, and the item."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(owner, "append"), [item], [])):
            return owner, item
        case ast.AugAssign(target, ast.Add(), ast.Tuple([item]) | ast.List([item])):
            return target, item
    return None


def _as_comprehension(
    program: PythonProgram, loop: ast.For, clauses: Clauses, innermost: ast.stmt
) -> Iterator[Rewrite]:
    label = "loop to comprehension"
    is_contained = _is_contained(program, loop, clauses)
    block = program.block_of[loop]
    index = block.index(loop)
    if gathered := _gathered(innermost, clauses):
        target, operator, value = gathered
        update: ast.stmt = ast.AugAssign(target, operator, value)  # type: ignore[arg-type]
        yield Rewrite(label, {loop: update}, moves=True)
        for start in block[:index]:
            if not isinstance(start, ast.Assign) or len(start.targets) != 1:
                continue
            if program.code(start.targets[0]) != program.code(target):
                continue
            is_list = isinstance(value, ast.ListComp) and program.code(start.value) == "[]"
            is_next = start is block[index - 1]
            safe = is_contained and is_list and is_next and _is_unshared(program, target, loop)
            whole = value if _is_empty(program, start.value) else ast.BinOp(start.value, operator, value)
            yield Rewrite(label, {start: None, loop: assign(target, whole)}, safe, moves=True)
    match innermost, block[index + 1 :]:
        case ast.Expr(ast.Yield(ast.expr() as item)), _:
            items = ast.GeneratorExp(item, clauses)
            yield Rewrite(label, {loop: ast.Expr(ast.YieldFrom(items))}, moves=True)
            if isinstance(program.parent[loop], ast.FunctionDef):
                yield Rewrite(label, {loop: ast.Return(ast.ListComp(item, clauses))}, moves=True)
        case ast.Expr(value), _:
            yield Rewrite(label, {loop: ast.Expr(ast.ListComp(value, clauses))}, moves=True)
        case ast.Return(ast.expr() as found), [ast.Return(ast.expr() as otherwise) as last]:
            for result in _searches(program, clauses, found, otherwise):
                yield Rewrite(label, {loop: ast.Return(result), last: None}, moves=True)


def _gathered(innermost: ast.stmt, clauses: Clauses) -> tuple[ast.expr, ast.operator, ast.expr] | None:
    """What the loop builds up, with the operator and the value that would do it in one go."""
    if added := _appended(innermost):
        return added[0], ast.Add(), ast.ListComp(added[1], clauses)
    match innermost:
        case ast.Expr(ast.Call(ast.Attribute(owner, "add"), [item], [])):
            return owner, ast.BitOr(), ast.SetComp(item, clauses)
        case ast.AugAssign(target, ast.BitOr(), ast.Set([item])):
            return target, ast.BitOr(), ast.SetComp(item, clauses)
        case ast.Assign([ast.Subscript(owner, key)], item) if not isinstance(key, ast.Slice):
            return owner, ast.BitOr(), ast.DictComp(key, item, clauses)
        case ast.AugAssign(ast.Name() as target, ast.Add() | ast.Sub() as operator, item):
            items = ast.GeneratorExp(item, clauses)
            if isinstance(item, ast.JoinedStr) or string(item):
                return target, operator, ast.Call(ast.Attribute(ast.Constant(""), "join"), [items], [])
            return target, operator, call("sum", items)
    return None


def _is_empty(program: PythonProgram, node: ast.expr) -> bool:
    return program.code(node) in ("[]", "{}", "set()", "0") or string(node) == ""


def _is_contained(program: PythonProgram, loop: ast.For, clauses: Clauses) -> bool:
    """Whether nothing could tell if the loop's variables had a scope of their own."""
    if program.reflective or is_in_class_body(program, loop) or may_be_caught(program, loop):
        return False
    if any(isinstance(node, ast.NamedExpr | ast.Yield | ast.Await) for node in program.inside(loop)):
        return False
    for target in (node for clause in clauses for node in program.inside(clause.target)):
        if isinstance(target, ast.Name):
            variable = program.variable_of[target]
            is_own = program.is_private(variable) and variable.mentions[0].node is target
            if not is_own or not all(program.holds(loop, mention.node) for mention in variable.mentions):
                return False
    return "super" not in program.source


def _is_unshared(program: PythonProgram, target: ast.expr, loop: ast.For) -> bool:
    """Whether the loop cannot look at the list while it grows."""
    if not isinstance(target, ast.Name):
        return False
    if program.variable_of[target].scope is not program.scope_of[loop]:
        return False
    mentions = program.variable_of[target].mentions
    return all(
        mention.node is target or not program.holds(loop, mention.node) for mention in mentions
    ) and not any(
        isinstance(outer, (*FUNCTIONS, ast.GeneratorExp)) and not program.holds(outer, loop)
        for mention in mentions
        for outer in program.ancestors(mention.node)
    )


def _searches(
    program: PythonProgram, clauses: Clauses, found: ast.expr, otherwise: ast.expr
) -> Iterator[ast.expr]:
    yield call("next", ast.GeneratorExp(found, clauses), otherwise)
    if clauses[-1].ifs and {program.code(found), program.code(otherwise)} in ({"True", "False"}, {"0", "1"}):
        *conditions, test = clauses[-1].ifs
        clauses = [*clauses[:-1], altered(clauses[-1], ifs=conditions)]
        if program.code(found) in ("True", "1"):
            yield call("any", ast.GeneratorExp(test, clauses))
        else:
            yield call("all", ast.GeneratorExp(negated(program, test)[0], clauses))


def _substitution(
    program: PythonProgram, target: ast.expr, value: ast.expr
) -> dict[ast.AST, Replacement] | None:
    """The changes that put the value wherever the target's names are read."""
    if isinstance(target, ast.Name):
        return dict.fromkeys(program.variable_of[target].reads, value)
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple) and len(target.elts) == len(value.elts):
        parts = [_substitution(program, *pair) for pair in zip(target.elts, value.elts, strict=True)]
        if None not in parts:
            return {read: new for part in parts if part for read, new in part.items()}
    return None


def _source(program: PythonProgram, node: ast.expr) -> tuple[Clauses, ast.expr] | None:
    """The clauses and the item of a comprehension, or of the one that a `map` stands for."""
    match node:
        case ast.ListComp(item, clauses) | ast.GeneratorExp(item, clauses):
            return clauses, item
        case ast.Call(_, [function, source], []) if callee(program, node) == "map":
            spare = name(program.spare)
            return [ast.comprehension(spare, source, [], 0)], ast.Call(function, [spare], [])
        case ast.List([item]) if not isinstance(item, ast.Starred):
            return [], item
    return None


def _fused_loop(program: PythonProgram, loop: ast.For) -> Iterator[Rewrite]:
    if not loop.orelse and (source := _source(program, loop.iter)):
        clauses, item = source
        yield Rewrite(
            "fuse loops", {loop: _as_loop(clauses, [assign(loop.target, item), *loop.body])}, moves=True
        )


def _fused_clause(program: PythonProgram, clause: ast.comprehension) -> Iterator[Rewrite]:
    whole = program.parent[clause]
    source = _source(program, clause.iter)
    changes = source and _substitution(program, clause.target, source[1])
    if not isinstance(whole, COMPREHENSIONS) or not source or changes is None:
        return
    index = whole.generators.index(clause)
    fused = replaced(whole, changes)
    if before := [*fused.generators[:index], *source[0]]:
        before[-1] = altered(before[-1], ifs=before[-1].ifs + fused.generators[index].ifs)
        clauses = before + fused.generators[index + 1 :]
        yield Rewrite("fuse loops", {whole: altered(fused, generators=clauses)}, moves=True)


def _printed_at_once(program: PythonProgram, start: ast.Assign) -> Iterator[Rewrite]:
    """Prints each line when it is made, where they were kept in a list and printed at the end."""
    match start:
        case ast.Assign([ast.Name() as target], ast.List(opening)):
            changes: dict[ast.AST, Replacement] = {start: [ast.Expr(call("print", item)) for item in opening]}
        case _:
            return
    others = []
    for read in program.variable_of[target].reads:
        statement = program.statement_of(read)
        if (added := _appended(statement)) and added[0] is read:
            changes[statement] = ast.Expr(call("print", added[1]))
        else:
            others.append(statement)
    if len(others) == 1 and len(changes) > 1:
        calls = [callee(program, node) for node in program.inside(others[0]) if isinstance(node, ast.Call)]
        if "print" in calls or "sys.stdout.write" in calls:
            yield Rewrite("print at once", {**changes, others[0]: None}, moves=True)


def _unpacked_items(program: PythonProgram, target: ast.expr) -> Iterator[Rewrite]:
    """Names the items of a value that is only ever indexed by number, or the other way round."""
    if isinstance(target, ast.Name) and len((variable := program.variable_of[target]).bindings) == 1:
        places = {
            program.parent[read]: integer(getattr(program.parent[read], "slice", None))
            for read in variable.reads
        }
        numbers = {user: place for user, place in places.items() if place is not None and 0 <= place < 6}
        if numbers and len(numbers) == len(places):
            items: list[ast.expr] = [name(program.fresh()) for _ in range(max(numbers.values()) + 1)]
            reads: dict[ast.AST, Replacement] = {user: items[place] for user, place in numbers.items()}
            for tail in ([], [ast.Starred(name(program.spare), ast.Load())]):
                yield Rewrite("unpack", {**reads, target: ast.Tuple([*items, *tail], ast.Load())}, moves=True)
    elif isinstance(target, ast.Tuple) and all(isinstance(item, ast.Name) for item in target.elts):
        spelled = program.code(target)
        twins = [node for node in program.values_by_type[ast.Tuple] if program.code(node) == spelled]
        count = sum(len(program.variable_of[item].reads) for item in target.elts)
        if count == len(twins) * len(target.elts):
            yield Rewrite("keep packed", dict.fromkeys([target, *twins], name(program.spare)), moves=True)
