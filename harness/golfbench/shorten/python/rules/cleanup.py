"""Rewrites that remove what has no bearing on the result. Any of them can be made together."""

import ast
import re
from collections.abc import Iterator, Sequence

from golfbench.shorten.python.analysis.facts import is_pure, may_be_caught
from golfbench.shorten.python.analysis.library import full_name
from golfbench.shorten.python.analysis.modules import KNOWN_MODULES, exports
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import DEFS, JUMPS, altered, assign, string, walk

_READS_ANNOTATIONS = re.compile(r"__annotations__|singledispatch|get_type_hints|signature|\bfields\(")
_MARKS_NO_FIELD = re.compile("ClassVar|InitVar|KW_ONLY")
_HARMLESS_DECORATORS = ("functools.cache", "functools.lru_cache", "dataclasses.dataclass")


def cleanups(program: PythonProgram) -> Iterator[Rewrite]:
    for rule in (
        _annotations,
        _idle_statements,
        _main_guard,
        unused_imports,
        _unused_variables,
        _declarations,
    ):
        yield from rule(program)


def _annotations(program: PythonProgram) -> Iterator[Rewrite]:
    if _READS_ANNOTATIONS.search(program.source):
        return
    hints = [node.annotation for node in program.each(ast.arg)]
    hints += [node.returns for node in program.nodes if isinstance(node, DEFS)]
    if present := [hint for hint in hints if hint]:
        yield Rewrite("drop annotations", dict.fromkeys(present), all(map(_is_idle, present)))
    for node in program.each(ast.AnnAssign):
        owner = program.scope_of[node].node
        if not isinstance(owner, ast.ClassDef) or not (owner.bases or owner.decorator_list):
            plain = assign(node.target, node.value) if node.value else None
            is_safe = _is_idle(node.annotation) and not _only_declares(program, node)
            yield Rewrite("drop an annotation", {node: plain}, is_safe)
        elif not _MARKS_NO_FIELD.search(program.own_code(node.annotation).text):
            # Here an annotation declares a field, whatever it says.
            yield Rewrite("drop an annotation", {node.annotation: ast.Constant(0)}, safe=True)
    for alias in program.nodes:
        if type(alias).__name__ == "TypeAlias" and not program.variable_of[vars(alias)["name"]].reads:
            yield Rewrite("drop a type alias", {alias: None}, safe=not program.reflective)


def _only_declares(program: PythonProgram, node: ast.AnnAssign) -> bool:
    """Whether annotations alone make the name local to its function, where it hides an outer one."""
    if not isinstance(node.target, ast.Name) or not isinstance(program.scope_of[node].node, DEFS):
        return False
    variable = program.variable_of[node.target]
    bare = {other.target for other in program.each(ast.AnnAssign) if other.value is None}
    return bool(variable.reads) and all(binding in bare for binding in variable.bindings)


def _is_idle(annotation: ast.expr) -> bool:
    return not any(isinstance(node, ast.Call | ast.NamedExpr) for node in walk(annotation))


def _idle_statements(program: PythonProgram) -> Iterator[Rewrite]:
    for block in program.blocks:
        for index, statement in enumerate(block):
            match statement:
                case ast.Pass() | ast.Expr(ast.Constant()) if "__doc__" not in program.source:
                    yield Rewrite("drop a docstring or pass", {statement: None}, safe=True)
                case ast.Return(ast.Constant(None) as nothing):
                    yield Rewrite("return None to return", {nothing: None}, safe=True)
            rest = block[index + 1 :]
            if isinstance(statement, JUMPS) and rest:
                # A dead `yield` still makes its function a generator.
                matters = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in walk(*rest))
                yield Rewrite("drop unreachable code", dict.fromkeys(rest), safe=not matters)
    for node in program.each(ast.ClassDef):
        if len(node.bases) == 1 and full_name(program, node.bases[0]) == "object":
            yield Rewrite("drop the base object", {node.bases[0]: None}, safe=True)


def _main_guard(program: PythonProgram) -> Iterator[Rewrite]:
    for statement in program.tree.body:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [main])) if string(main) == "__main__":
                runs = statement.orelse if program.keep else statement.body  # a function entry is imported
                yield Rewrite("drop the main guard", {statement: runs}, safe=True)


def unused_imports(program: PythonProgram) -> Iterator[Rewrite]:
    unbound = {variable.name for variable in program.pinned} | program.reserved | program.keep
    has_hints = any(node.annotation for node in program.each(ast.arg)) or any(
        not isinstance(node.annotation, ast.Constant) for node in program.each(ast.AnnAssign)
    )
    has_hints = has_hints or any(node.returns for node in program.nodes if isinstance(node, DEFS))

    def is_used(alias: ast.alias, module: str) -> bool:
        if module == "__future__":
            return has_hints
        if alias.name == "*":
            return module not in KNOWN_MODULES or bool(exports(module) & unbound)
        variable = program.variable_of[alias]
        is_seen_outside = variable.name in program.reserved | program.keep
        return bool(variable.reads) or is_seen_outside or isinstance(variable.scope.node, ast.ClassDef)

    statements: list[ast.Import | ast.ImportFrom] = [*program.each(ast.Import), *program.each(ast.ImportFrom)]
    for node in statements:
        module = getattr(node, "module", None) or ""
        used = [alias for alias in node.names if is_used(alias, module)]
        if used != node.names:
            safe = all((module or alias.name) in KNOWN_MODULES for alias in node.names if alias not in used)
            yield Rewrite("drop an unused import", {node: _with_names(node, used)}, safe)


def _with_names(statement: ast.stmt, names: Sequence[object]) -> ast.stmt | None:
    """An import or a declaration of only these names. With none, it goes."""
    if not names:
        return None
    return altered(statement, names=names)


def _unused_variables(program: PythonProgram) -> Iterator[Rewrite]:
    for variable in program.variables:
        for binding in variable.bindings:
            if isinstance(binding, (*DEFS, ast.ClassDef)):
                is_dead = all(program.holds(binding, read) for read in variable.reads)
                if is_dead and program.is_private(variable):
                    wrappers = [getattr(item, "func", item) for item in binding.decorator_list]
                    safe = all(full_name(program, item) in _HARMLESS_DECORATORS for item in wrappers)
                    safe = safe and not isinstance(binding, ast.ClassDef)
                    yield Rewrite("drop an unused definition", {binding: None}, safe)
            elif not variable.reads and program.is_private(variable):
                yield from _unused_binding(program, binding)


def _unused_binding(program: PythonProgram, binding: ast.AST) -> Iterator[Rewrite]:
    label = "drop an unused variable"
    if isinstance(binding, ast.ExceptHandler):
        yield Rewrite(label, {binding: altered(binding, name=None)}, safe=True)
    match holder := program.parent[binding]:
        case ast.Assign([_], value):
            if is_pure(program, value) and not may_be_caught(program, value):
                yield Rewrite(label, {holder: None}, safe=True)
            else:
                yield Rewrite(label, {holder: ast.Expr(value)}, safe=True)
        case ast.Assign() | ast.withitem():
            yield Rewrite(label, {binding: None}, safe=True)
        case ast.NamedExpr(_, value):
            yield Rewrite(label, {holder: value}, safe=True)


def _declarations(program: PythonProgram) -> Iterator[Rewrite]:
    statements: list[ast.Global | ast.Nonlocal] = [*program.each(ast.Global), *program.each(ast.Nonlocal)]
    for node in statements:
        scope = program.scope_of[node]
        needed = {
            variable.name
            for variable in scope.visible
            if scope is not program.module
            and (
                variable in program.pinned
                or any(program.holds(scope.node, binding) for binding in variable.bindings)
            )
        }
        if (names := [name for name in node.names if name in needed]) != node.names:
            shorter = _with_names(node, names)
            yield Rewrite("drop a needless declaration", {node: shorter}, safe=True, moves=True)
