"""What a program's names mean in the builtins and the standard library."""

import ast

from golfbench.shorten.python.analysis.modules import exports
from golfbench.shorten.python.program import PythonProgram

# Builtins that `import *` from numpy, sympy and the like replaces.
_OFTEN_REPLACED = frozenset(
    ("abs", "all", "any", "bool", "divmod", "max", "min", "open", "pow", "round", "sum")
)


def starred_modules(program: PythonProgram) -> list[str]:
    return [node.module or "" for node in program.each(ast.ImportFrom) if node.names[0].name == "*"]


def replaced_builtins(program: PythonProgram) -> frozenset[str]:
    """Those that an `import *` may have given another meaning."""
    found = (exports(module) or _OFTEN_REPLACED for module in starred_modules(program))
    return frozenset().union(*(_OFTEN_REPLACED & names for names in found))


def full_name(program: PythonProgram, node: ast.AST, hops: int = 3) -> str | None:
    """Such as "range" or "sys.stdin", seen through any form of import and through aliases."""
    if isinstance(node, ast.Attribute):
        owner = full_name(program, node.value, hops)
        return owner and f"{owner}.{node.attr}"
    if not isinstance(node, ast.Name) or (variable := program.variable_of.get(node)) is None:
        return None
    if not variable.bindings:
        modules = [module for module in starred_modules(program) if node.id in exports(module)]
        if modules:
            return f"{modules[-1]}.{node.id}"
        if node.id in replaced_builtins(program):
            return None
        return node.id
    if len(variable.bindings) > 1 or not isinstance(node.ctx, ast.Load):
        return None
    if isinstance(binding := variable.bindings[0], ast.alias):
        if isinstance(statement := program.parent[binding], ast.ImportFrom):
            return f"{statement.module}.{binding.name}"
        return binding.name if binding.asname else node.id
    may_start_out_bound = variable in program.pinned and variable.name not in program.keep
    value = program.sole_value(variable)
    if may_start_out_bound or not value or not hops:
        return None
    return full_name(program, value, hops - 1)


def callee(program: PythonProgram, node: ast.Call) -> str:
    """Such as "len", "math.gcd" or ".split"; empty for the program's own functions."""
    if known := full_name(program, node.func):
        return known
    if isinstance(node.func, ast.Attribute):
        method = node.func.attr
        if not program.each(ast.ClassDef) or all(own.name != method for own in program.each(ast.FunctionDef)):
            return "." + method
    return ""
