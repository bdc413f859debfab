"""Rewrites that do away with a variable or an assignment."""

import ast
from collections.abc import Iterator

from golfbench.shorten.python.analysis import motion
from golfbench.shorten.python.analysis.facts import is_immutable_literal, is_pure, may_be_caught
from golfbench.shorten.python.analysis.kinds import kind
from golfbench.shorten.python.analysis.library import full_name
from golfbench.shorten.python.analysis.scopes import Variable
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import COMMUTING, Replacement, altered, assign, is_compound


def inlined_variables(program: PythonProgram) -> Iterator[Rewrite]:
    for statement in program.each(ast.Assign):
        for target in statement.targets:
            if isinstance(target, ast.Name) and program.is_private(variable := program.variable_of[target]):
                yield from _inlined(program, statement, target, variable)
    for walrus in program.each(ast.NamedExpr):
        variable = program.variable_of[walrus.target]
        if len(variable.bindings) == 1 and variable.reads and program.is_private(variable):
            changes: dict[ast.AST, Replacement] = dict.fromkeys([walrus, *variable.reads], walrus.value)
            safe = is_immutable_literal(walrus.value) or (
                variable.scope is program.scope_of[walrus]
                and not isinstance(walrus.value, ast.Lambda)
                and _is_timeless(program, walrus.value)
            )
            yield Rewrite("inline a variable", changes, safe, moves=True)


def _inlined(
    program: PythonProgram, statement: ast.Assign, target: ast.Name, variable: Variable
) -> Iterator[Rewrite]:
    value, end = statement.value, program.span[statement].stop
    is_alone = len(statement.targets) == 1
    if len(variable.bindings) == 1:
        reads, reaches_no_others = variable.reads, True
    else:
        reads, reaches_no_others = _reads_until_rebound(program, statement, variable)
    if not reads or any(
        program.holds(statement, read) or not isinstance(read.ctx, ast.Load) for read in reads
    ):
        return
    if not is_alone:
        changes: dict[ast.AST, Replacement] = {target: None}
        if is_immutable_literal(value):
            yield Rewrite("inline a constant", changes | dict.fromkeys(reads, value), reaches_no_others)
        return
    is_timeless = _is_timeless(program, value) and (len(reads) == 1 or not isinstance(value, ast.Lambda))
    can_wait = len(reads) == 1 and _can_run_at(program, statement, reads[0])
    is_timeless = is_timeless and variable.scope is program.scope_of[statement]
    safe = reaches_no_others and (is_timeless or can_wait)
    yield Rewrite("inline a variable", {statement: None, **dict.fromkeys(reads, value)}, safe, moves=True)
    if len(reads) > 1 and program.span[first := reads[0]].start >= end:
        safe = _can_run_at(program, statement, first, always=True) and not is_compound(statement)
        safe = safe and all(mention.scope is variable.scope for mention in variable.mentions)
        if program.scope_of[first] is variable.scope:
            yield Rewrite("assign at first use", {statement: None, first: ast.NamedExpr(target, value)}, safe)


def _reads_until_rebound(
    program: PythonProgram, statement: ast.Assign, variable: Variable
) -> tuple[list[ast.Name], bool]:
    """The reads between this assignment and the next, and whether they are surely all that see it."""
    block, end = program.block_of[statement], program.span[statement].stop
    later = [binding for binding in variable.bindings if program.span[binding].start >= end]
    stop = program.span[block[-1]].stop
    if later:
        stop = min(stop, program.span[later[0]].start + 1)
    reads = [read for read in variable.reads if end <= program.span[read].start < stop]
    sure = (
        bool(later)
        and isinstance(program.parent[later[0]], ast.Assign)
        and program.parent[later[0]] in block
        and all(mention.scope is variable.scope for mention in variable.mentions)
        and not any(isinstance(node, ast.Break | ast.Continue) for node in program.nodes[end:stop])
        and not may_be_caught(program, statement)
    )
    return reads, sure


def _is_timeless(program: PythonProgram, value: ast.expr) -> bool:
    """Whether the expression means the same wherever and whenever it runs."""
    if isinstance(value, ast.Lambda):
        return not program.reflective and all(map(is_immutable_literal, value.args.defaults))
    if isinstance(value, ast.Name):
        return motion.is_bound_once(program, program.variable_of[value])
    if isinstance(value, ast.Attribute) and is_immutable_literal(value.value):
        return True
    known = full_name(program, value)
    return is_immutable_literal(value) or (known is not None and program.hazards.is_steady_attribute(known))


def _can_run_at(
    program: PythonProgram, statement: ast.Assign, read: ast.Name, *, always: bool = False
) -> bool:
    """Whether the assigned value may as well be worked out where it is read."""
    block, value = program.block_of[statement], statement.value
    user = next((outer for outer in program.ancestors(read) if program.block_of.get(outer) is block), None)
    if user is None or program.span[user].start < program.span[statement].stop:
        return False
    may_be_skipped = not always and is_pure(program, value) and not may_be_caught(program, read)
    runs = motion.runs_at_most_once if may_be_skipped else motion.runs_exactly_once
    passed = motion.run_before(program, read, program.span[statement].stop)
    return runs(program, read, user) and motion.can_pass(program, value, passed)


def joined_assignments(program: PythonProgram) -> Iterator[Rewrite]:
    for block in program.blocks:
        assignments = [(index, node) for index, node in enumerate(block) if isinstance(node, ast.Assign)]
        for position, (index, later) in enumerate(assignments):
            for earlier_index, earlier in assignments[max(position - 8, 0) : position]:
                yield from _chained(program, earlier, later, block[earlier_index + 1 : index])
    for statement in program.each(ast.Assign):
        yield from _split(program, statement)


def _chained(
    program: PythonProgram, earlier: ast.Assign, later: ast.Assign, between: list[ast.stmt]
) -> Iterator[Rewrite]:
    value = program.code(later.value)
    is_copy = value in [target.id for target in earlier.targets if isinstance(target, ast.Name)]
    if not is_copy and value != program.code(earlier.value):
        return
    names = {target.id for target in later.targets if isinstance(target, ast.Name)}
    passed = [node for statement in between for node in program.inside(statement)]
    is_unseen = not between or (
        all(isinstance(node, ast.Assign) and is_pure(program, node.value) for node in between)
        and not any(isinstance(node, ast.Name) and node.id in names | {value} for node in passed)
        and not may_be_caught(program, later)
    )
    safe = is_unseen and len(names) == len(later.targets) and (is_copy or is_immutable_literal(later.value))
    chain = altered(earlier, targets=earlier.targets + later.targets)
    yield Rewrite("chain assignments", {earlier: chain, later: None}, safe)
    if between and not is_copy and not safe:
        yield Rewrite("chain assignments", {earlier: None, later: chain})


def _split(program: PythonProgram, statement: ast.Assign) -> Iterator[Rewrite]:
    match statement:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values) | ast.List(values)):
            if len(targets) != len(values):
                return
            if any(isinstance(item, ast.Starred) for item in targets + values):
                return
            names = {target.id for target in targets if isinstance(target, ast.Name)}
            read = {
                node.id for item in values[1:] for node in program.inside(item) if isinstance(node, ast.Name)
            }
            safe = len(names) == len(targets) and not names & read and not may_be_caught(program, statement)
            safe = safe and all(is_pure(program, value) for value in values[1:])
            steps = list(map(assign, targets, values))
            yield Rewrite("split an assignment", {statement: steps}, safe)
            if not safe:
                yield Rewrite("split an assignment", {statement: steps[::-1]})


def augmented_assignments(program: PythonProgram) -> Iterator[Rewrite]:
    for statement in program.each(ast.Assign):
        match statement:
            case ast.Assign([target], ast.BinOp(left, operator, right)):
                for own, other in ((left, right), (right, left)):
                    if program.code(own) == program.code(target):
                        # In place, a list or set would change under its other names too.
                        allowed = (int, str, tuple, float) if own is left else (int,)
                        safe = kind(program, own) in allowed and is_pure(program, statement.value)
                        safe = safe and (own is left or kind(program, other) is int)
                        if own is left or isinstance(operator, COMMUTING):
                            update = ast.AugAssign(target, operator, other)  # type: ignore[arg-type]
                            yield Rewrite("assign in place", {statement: update}, safe)
                if isinstance(left, ast.BinOp) and isinstance(operator, ast.Add | ast.Sub):
                    yield from _augmented_sum(program, statement, left, operator, right)


def _augmented_sum(
    program: PythonProgram, statement: ast.Assign, left: ast.BinOp, operator: ast.operator, right: ast.expr
) -> Iterator[Rewrite]:
    target = statement.targets[0]
    if isinstance(left.op, ast.Add) and program.code(left.left) == program.code(target):
        update = ast.AugAssign(target, ast.Add(), ast.BinOp(left.right, operator, right))  # type: ignore[arg-type]
        yield Rewrite("assign in place", {statement: update})
