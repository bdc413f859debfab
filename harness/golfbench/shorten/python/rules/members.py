"""Which attributes belong to the program's own classes, and short names for them."""

import ast
import collections
import importlib
import io
import re
import types
from collections.abc import Iterator, Mapping
from functools import cache

from golfbench.shorten.python.analysis import naming
from golfbench.shorten.python.analysis.kinds import kind
from golfbench.shorten.python.analysis.library import full_name
from golfbench.shorten.python.analysis.modules import KNOWN_MODULES
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import Changes, Replacement, altered

_COMMON_TYPES = (str, bytes, int, float, complex, list, set, dict, range, slice, io.TextIOWrapper, OSError)
_COMMON_NAMES = frozenset(
    name for kind in (*_COMMON_TYPES, collections.deque, re.Match, types.GeneratorType) for name in dir(kind)
)
_REFLECTION = re.compile(
    r"[gs]etattr|hasattr|attrgetter|methodcaller|SimpleNamespace|StopIteration|__(?:dict|slots|name|match_args)__"
)


def members(program: PythonProgram, owner: ast.ClassDef) -> list[str]:
    """The names that the class body binds, and the attributes that its methods assign."""
    names = [name for scope in program.all if scope.node is owner for name in scope.variables]
    names += [
        node.attr
        for node in program.inside(owner)
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and _class_of(program, node.value) is owner
    ]
    return [name for name in dict.fromkeys(names) if not name.startswith("__")]


def uses(program: PythonProgram, owner: ast.ClassDef, member: str) -> list[ast.Attribute]:
    """The attributes with this name that probably belong to the class."""
    found = []
    for node in program.each(ast.Attribute):
        if node.attr != member:
            continue
        if known := _class_of(program, node.value):
            is_own = known is owner or bool(known.bases and member not in members(program, known))
        else:
            is_foreign = kind(program, node.value) or full_name(program, node.value)
            is_own = not is_foreign and not (program.is_called(node) and member in _COMMON_NAMES)
        if is_own:
            found.append(node)
    return found


def _class_of(program: PythonProgram, node: ast.AST, hops: int = 3) -> ast.ClassDef | None:
    """The class that an expression names, or is plainly an instance of."""
    if isinstance(node, ast.Call):
        node = node.func
    if not (variable := program.variable_of.get(node)) or len(variable.bindings) != 1 or not hops:
        return None
    match binding := variable.bindings[0]:
        case ast.ClassDef():
            return binding
        case ast.arg() if vars(header := program.parent[binding])["args"][:1] == [binding]:
            method = program.parent[header]
            owner = program.scope_of[method].node
            if isinstance(owner, ast.ClassDef) and "staticmethod" not in wrappers(program, method):
                return owner
            return None
    value = program.sole_value(variable)
    if value is None:
        return None
    return _class_of(program, value, hops - 1)


def wrappers(program: PythonProgram, node: ast.AST) -> list[str | None]:
    """The full name of each decorator."""
    return [full_name(program, getattr(item, "func", item)) for item in getattr(node, "decorator_list", ())]


def renamed_members(program: PythonProgram) -> Iterator[Rewrite]:
    owners: dict[str, list[ast.ClassDef]] = collections.defaultdict(list)
    for owner in program.each(ast.ClassDef):
        for member in members(program, owner):
            if len(member) > 1:
                owners[member].append(owner)
    if not owners:
        return
    taken = {node.attr for node in program.each(ast.Attribute)}
    taken |= {variable.name for variable in program.pinned}
    letters = dict(zip(owners, (name for name in naming.short_names() if name not in taken), strict=False))
    words = naming.words_in_strings(program)
    sure = [member for member in owners if member not in words and _is_sure(program, member, owners[member])]
    doubtful = [member for member in owners if member not in sure]
    groups = [sure]
    if len(doubtful) > 1:
        groups.append(doubtful)
    groups += ([member] for member in doubtful)
    for group in filter(None, groups):
        places: dict[ast.AST, str] = {}
        for member in group:
            if group is sure:
                places |= {node: member for node in program.each(ast.Attribute) if node.attr == member}
            else:
                places |= {node: member for owner in owners[member] for node in uses(program, owner, member)}
        changes = _renamed(program, {member: letters[member] for member in group}, places)
        yield Rewrite(f"rename .{', .'.join(group)}", changes, safe=group is sure, moves=True)


def _is_sure(program: PythonProgram, member: str, owners: list[ast.ClassDef]) -> bool:
    """Whether nothing but the program's own attribute syntax can know the member by its name."""
    modules = [alias.name for node in program.each(ast.Import) for alias in node.names]
    modules += [node.module or "" for node in program.each(ast.ImportFrom)]
    if program.keep or program.reflective or _REFLECTION.search(program.source) or member in _COMMON_NAMES:
        return False
    if any(module not in KNOWN_MODULES or member in _library_names(module) for module in modules):
        return False
    relatives = [other for other in program.each(ast.ClassDef) if other in owners or other.bases]
    is_open = any(
        other.keywords or not all(_class_of(program, base) for base in other.bases)
        for other in relatives
        if other in owners or any(_class_of(program, base) for base in other.bases)
    )
    is_field = any(
        isinstance(statement, ast.AnnAssign) and program.code(statement.target) == member
        for owner in owners
        for statement in owner.body
    )
    return not is_open and not is_field


@cache
def _library_names(module: str) -> frozenset[str]:
    contents = vars(importlib.import_module(module))
    return frozenset(contents).union(*(dir(value) for value in contents.values() if isinstance(value, type)))


def _renamed(program: PythonProgram, letters: Mapping[str, str], places: Mapping[ast.AST, str]) -> Changes:
    def rebuild(old: ast.AST, new: ast.AST) -> Replacement:
        variable = program.variable_of.get(old)
        if old in places:
            return altered(new, attr=letters[places[old]])
        if variable and variable.name in letters and isinstance(variable.scope.node, ast.ClassDef):
            field = next(mention.field for mention in variable.mentions if mention.node is old)
            return altered(new, **{field: letters[variable.name]})
        if isinstance(old, ast.MatchClass):
            return altered(new, kwd_attrs=[letters.get(word, word) for word in old.kwd_attrs])
        if isinstance(old, ast.keyword) and old.arg and old.arg in letters and _sets_a_field(program, old):
            return altered(new, arg=letters[old.arg])
        return new

    return program.rebuilt(rebuild)


def _sets_a_field(program: PythonProgram, keyword: ast.keyword) -> bool:
    function = getattr(program.parent[keyword], "func", keyword)
    if owner := _class_of(program, function):
        return any(
            isinstance(node, ast.AnnAssign) and program.code(node.target) == keyword.arg
            for node in owner.body
        )
    return (
        full_name(program, function) == "dataclasses.replace" or getattr(function, "attr", "") == "_replace"
    )
