"""Guesses that do without a class, a step at a time: its methods first, then its fields."""

import ast
from collections.abc import Iterator
from typing import Any

from golfbench.shorten.python.analysis.library import full_name
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.rules.functions import arguments_of
from golfbench.shorten.python.rules.members import members, uses, wrappers
from golfbench.shorten.python.syntax import (
    DEFS,
    FUNCTIONS,
    Replacement,
    altered,
    assign,
    call,
    name,
    no_parameters,
    walk,
)

_METHOD_WRAPPERS = ("staticmethod", "classmethod", "property", "functools.cached_property")


def dissolved_classes(program: PythonProgram) -> Iterator[Rewrite]:
    for owner in program.each(ast.ClassDef):
        bases = [full_name(program, base) or "" for base in owner.bases]
        methods = [node for node in owner.body if isinstance(node, ast.FunctionDef)]
        plain = [method for method in methods if not method.name.startswith("__")]
        if len(plain) > 1:
            yield from _hoisted(program, owner, plain)
        for method in plain:
            yield from _hoisted(program, owner, [method])
        if any(base.endswith(("Error", "Exception")) for base in bases) and not methods:
            yield Rewrite("use a builtin exception", {owner: assign(name(owner.name), name("OSError"))})
        elif any(base.startswith("enum.") for base in bases) and not methods:
            yield from _enum_to_constants(program, owner)
        elif set(bases) <= {"typing.NamedTuple"} and (start := _initializer(program, owner, methods)):
            yield from _to_sequence(program, owner, start)
            yield from _to_globals(program, owner, start)
    yield from _deque_to_list(program)


def _hoisted(
    program: PythonProgram, owner: ast.ClassDef, methods: list[ast.FunctionDef]
) -> Iterator[Rewrite]:
    """Methods as plain functions, which can then be inlined."""
    functions = {method: program.fresh(method.name[:1]) for method in methods}
    reads = {use: method for method in methods for use in uses(program, owner, method.name)}
    hoisted: list[ast.stmt] = []

    def rebuild(old: ast.AST, new: Any) -> Any:
        if isinstance(old, ast.FunctionDef) and old in functions:
            pairs = zip(new.decorator_list, wrappers(program, old), strict=True)
            kept = [item for item, known in pairs if known not in _METHOD_WRAPPERS]
            hoisted.append(altered(new, name=functions[old], decorator_list=kept))
            return None
        if isinstance(old, ast.Attribute) and (method := reads.get(old)):
            if {"property", "functools.cached_property"}.intersection(wrappers(program, method)):
                return call(functions[method], new.value)
            if "staticmethod" in wrappers(program, method):
                return name(functions[method])
        if isinstance(old, ast.Call) and isinstance(new.func, ast.Attribute) and old.func in reads:
            function = name(functions[reads[old.func]])
            return altered(new, func=function, args=[new.func.value, *new.args])
        if old is owner:
            return [*hoisted, new]
        return new

    yield Rewrite("method to function", program.rebuilt(rebuild), moves=True)


def _initializer(
    program: PythonProgram, owner: ast.ClassDef, methods: list[ast.FunctionDef]
) -> ast.FunctionDef | None:
    """The `__init__` of a class that has nothing else, written out if the class only lists fields."""
    if methods:
        first = methods[0]
        if owner.body == [first] and first.name == "__init__" and first.args.args:
            return first
        return None
    instance = program.fresh()
    header = altered(no_parameters(), args=[ast.arg(instance)])
    body: list[ast.stmt] = []
    for field in owner.body:
        if not isinstance(field, ast.AnnAssign) or not isinstance(field.target, ast.Name):
            return None
        factories = [
            item.value for item in getattr(field.value, "keywords", ()) if item.arg == "default_factory"
        ]
        value: ast.expr
        if factories:
            value = ast.Call(factories[0], [], [])
        else:
            parameter = program.fresh()
            value = name(parameter)
            header.args.append(ast.arg(parameter))
            if field.value:
                header.defaults.append(field.value)
        body.append(assign(ast.Attribute(name(instance), field.target.id), value))
    return ast.FunctionDef("__init__", header, body, [])


def _fields(program: PythonProgram, owner: ast.ClassDef) -> dict[ast.AST, str]:
    return {use: member for member in members(program, owner) for use in uses(program, owner, member)}


def _to_sequence(program: PythonProgram, owner: ast.ClassDef, start: ast.FunctionDef) -> Iterator[Rewrite]:
    """Instances as tuples, or as lists if they change."""
    values: dict[str, ast.expr] = {}
    for statement in start.body:
        match statement:
            case ast.Assign([ast.Attribute(_, field)], value):
                values[field] = value
            case _:
                return
    fields = {use: field for use, field in _fields(program, owner).items() if not program.holds(owner, use)}
    if not values.keys() >= set(fields.values()):
        return
    is_changed = any(isinstance(vars(use)["ctx"], ast.Store) for use in fields)
    display = ast.List if is_changed else ast.Tuple
    instance = display(list(values.values()), ast.Load())
    header = altered(start.args, args=start.args.args[1:])
    is_plain = [parameter.arg for parameter in header.args] == [*map(program.code, values.values())]
    reads = program.variable_of[owner].reads

    def rebuild(old: ast.AST, new: Any) -> Any:
        if old in fields:
            return ast.Subscript(new.value, ast.Constant(list(values).index(fields[old])))
        if isinstance(old, ast.Call) and old.func in reads and is_plain:
            given = [*new.args, *(keyword.value for keyword in new.keywords)]
            return altered(instance, elts=arguments_of(header, new) or given)
        if old is owner:
            return assign(name(owner.name), ast.Lambda(header, instance))
        return new

    yield Rewrite("class to a sequence", program.rebuilt(rebuild), moves=True, tidy=True)


def _to_globals(program: PythonProgram, owner: ast.ClassDef, start: ast.FunctionDef) -> Iterator[Rewrite]:
    """The fields of a class with one instance as global variables."""
    variable = program.variable_of[owner]
    if len(variable.reads) != 1:
        return
    names = {member: program.fresh(member[:1]) for member in members(program, owner)}
    fields = _fields(program, owner)

    def declared(function: ast.FunctionDef) -> ast.FunctionDef:
        statements = [node for node in walk(*function.body, stop=FUNCTIONS) if isinstance(node, ast.stmt)]
        targets = [
            target
            for node in statements
            for target in getattr(node, "targets", [getattr(node, "target", None)])
        ]
        assigned = {
            getattr(item, "id", "") for target in targets for item in getattr(target, "elts", [target])
        }
        needed = [word for word in names.values() if word in assigned]
        if not needed:
            return function
        return altered(function, body=[ast.Global(needed), *function.body])

    def rebuild(old: ast.AST, new: Any) -> Any:
        if old in fields:
            return name(names[fields[old]])
        if old is owner:
            function = altered(start, name=owner.name, args=altered(start.args, args=start.args.args[1:]))
            if start in owner.body:  # its body has been rebuilt already
                return altered(function, body=new.body[0].body)
            written_out: list[Any] = start.body
            steps = [assign(name(names[step.targets[0].attr]), step.value) for step in written_out]
            return declared(altered(function, body=steps))
        if isinstance(old, DEFS):
            return declared(new)
        return new

    yield Rewrite("fields to globals", program.rebuilt(rebuild), moves=True, tidy=True)


def _enum_to_constants(program: PythonProgram, owner: ast.ClassDef) -> Iterator[Rewrite]:
    values: dict[str, ast.expr] = {}
    for statement in owner.body:
        match statement:
            case ast.Assign([ast.Name(member)], ast.Call()):  # auto()
                values[member] = ast.Constant(len(values) + 1)
            case ast.Assign([ast.Name(member)], value):
                values[member] = value
    reads = program.variable_of[owner].reads

    def rebuild(old: ast.AST, new: Any) -> Any:
        match old:
            case ast.Attribute(holder, member) if holder in reads and member in values:
                return values[member]
            case ast.Attribute(_, "value"):
                return new.value
            case ast.Call(function, [_]) if function in reads:
                return new.args[0]
        if old is owner:
            return assign(name(owner.name), ast.Tuple(list(values.values())))
        return new

    yield Rewrite("enum to constants", program.rebuilt(rebuild), moves=True, tidy=True)


def _deque_to_list(program: PythonProgram) -> Iterator[Rewrite]:
    def rebuild(old: ast.AST, new: ast.AST) -> Replacement:
        match new:
            case ast.Call(_, given, []) if full_name(program, vars(old)["func"]) == "collections.deque":
                if given and isinstance(given[0], ast.List | ast.ListComp):
                    return given[0]
                return ast.List([ast.Starred(items) for items in given[:1]])
            case ast.Call(ast.Attribute(queue, "popleft" | "appendleft" as method), given):
                plain = ast.Attribute(queue, {"popleft": "pop", "appendleft": "insert"}[method])
                return ast.Call(plain, [ast.Constant(0), *given], [])
        return new

    if "deque" in program.source and (changes := program.rebuilt(rebuild)):
        yield Rewrite("deque to list", changes, tidy=True)
