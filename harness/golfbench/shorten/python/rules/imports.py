"""The shortest form for each import."""

import ast
from collections.abc import Iterable, Iterator

from golfbench.shorten.python.analysis.library import full_name, starred_modules
from golfbench.shorten.python.analysis.modules import KNOWN_MODULES, exports
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import Replacement, altered, name


def import_forms(program: PythonProgram) -> Iterator[Rewrite]:
    plain = [node for node in program.tree.body if isinstance(node, ast.Import)]
    if len(plain) > 1:
        merged = ast.Import([alias for node in plain for alias in node.names])
        safe = not starred_modules(program) or _imports_come_first(program)
        safe = safe and all(
            alias.name in KNOWN_MODULES and len(program.variable_of[alias].bindings) == 1
            for alias in merged.names[len(plain[0].names) :]
        )
        yield Rewrite("join imports", {**dict.fromkeys(plain), plain[0]: merged}, safe)
    for node in program.tree.body:
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _from_plain(program, node, alias)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield from _from_named(program, node, node.module, plain)


def _star_is_safe(program: PythonProgram, module: str, own: set[str]) -> bool:
    """Whether `import *` brings in the names wanted, and hides no others."""
    others = {variable.name for variable in program.pinned if variable.name not in own} | program.reserved
    rivals = [other for other in starred_modules(program) if other != module]
    return (
        own <= exports(module)
        and _are_steady(program, module, own)
        and not exports(module) & others
        and all(exports(other) and not exports(other) & own for other in rivals)
        and _imports_come_first(program)
    )


def _are_steady(program: PythonProgram, module: str, members: Iterable[str]) -> bool:
    """`from` takes a member's value once, and an attribute takes it each time."""
    return all(program.hazards.is_steady_attribute(f"{module}.{member}") for member in members)


def _imports_come_first(program: PythonProgram) -> bool:
    """If not, a star could overwrite a variable that is later given a name such as `e`."""
    is_import = [isinstance(node, ast.Import | ast.ImportFrom) for node in program.tree.body]
    return is_import == sorted(is_import, reverse=True)


def _star(module: str) -> ast.ImportFrom:
    return ast.ImportFrom(module, [ast.alias("*")], 0)


def _from_plain(program: PythonProgram, node: ast.Import, alias: ast.alias) -> Iterator[Rewrite]:
    variable = program.variable_of[alias]
    if len(variable.bindings) > 1 or "." in alias.name or variable.name in program.reserved | program.keep:
        return
    if alias.asname:
        respelled = ast.alias(alias.name)
    else:
        respelled = ast.alias(alias.name, program.spare)
    spelling = respelled.asname or respelled.name
    changes: dict[ast.AST, Replacement] = {read: name(spelling) for read in variable.reads}
    changes[alias] = respelled
    is_free = not alias.asname or all(other.name != alias.name for other in program.pinned)
    yield Rewrite("import under another name", changes, safe=is_free, moves=True)

    users = [program.parent[read] for read in variable.reads]
    members = [user for user in users if isinstance(user, ast.Attribute) and isinstance(user.ctx, ast.Load)]
    if len(members) == len(users):
        own = {member.attr for member in members}
        rest = [other for other in node.names if other is not alias]
        changes = {member: name(member.attr) for member in members}
        changes[node] = _star(alias.name)
        if rest:
            changes[node] = [altered(node, names=rest), _star(alias.name)]
        is_clear = not own & {other.name for other in program.pinned}
        yield Rewrite("import *", changes, is_clear and _star_is_safe(program, alias.name, own), moves=True)


def _from_named(
    program: PythonProgram, node: ast.ImportFrom, module: str, plain: list[ast.Import]
) -> Iterator[Rewrite]:
    if module == "__future__" or program.reflective:
        return
    if node.names[0].name == "*":
        uses = {read: read.id for read in program.each(ast.Name) if read.id in exports(module)}
        if not uses or any(full_name(program, read) != f"{module}.{read.id}" for read in uses):
            return
    else:
        variables = {alias.name: program.variable_of[alias] for alias in node.names}
        if any(
            len(variable.bindings) > 1 or variable.name in program.keep for variable in variables.values()
        ):
            return
        uses = {read: member for member, variable in variables.items() for read in variable.reads}
        changes: dict[ast.AST, Replacement] = {read: name(member) for read, member in uses.items()}
        is_safe = _star_is_safe(program, module, set(variables)) and not any(
            alias.asname for alias in node.names
        )
        yield Rewrite("import *", {**changes, node: _star(module)}, is_safe, moves=True)
    if "." not in module:
        changes = {read: ast.Attribute(name(module), member, ast.Load()) for read, member in uses.items()}
        if plain and plain[0].lineno <= node.lineno:
            changes |= {node: None, plain[0]: ast.Import([*plain[0].names, ast.alias(module)])}
        else:
            changes[node] = ast.Import([ast.alias(module)])
        is_free = all(other.name != module for other in program.pinned)
        is_free = is_free and _are_steady(program, module, uses.values())
        yield Rewrite("import the module", changes, is_free, moves=True)
    if len(members := set(uses.values())) == 1 and program.hazards.sealed.isdisjoint(uses):
        changes = {read: name(program.spare) for read in uses}
        changes[node] = altered(node, names=[ast.alias(members.pop(), program.spare)])
        yield Rewrite("import under another name", changes, safe=True, moves=True)
