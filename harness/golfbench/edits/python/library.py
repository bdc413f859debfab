"""What a program's names mean in the builtins and the standard library."""

import ast
import importlib
from functools import cache

from golfbench.edits.python.program import Program

# Only these are ever imported to see what they export: importing them has no effects.
KNOWN_MODULES = frozenset(
    """__future__ abc array base64 binascii bisect calendar cmath collections collections.abc contextlib copy
    csv dataclasses datetime decimal difflib enum fnmatch fractions functools graphlib hashlib heapq io
    itertools json math numbers operator os pathlib queue random re statistics string struct sys textwrap
    time types typing unicodedata zlib""".split()  # noqa: SIM905
)


@cache
def exports(module: str) -> frozenset[str]:
    """The names that `from module import *` binds; none for a module that is not known."""
    if module not in KNOWN_MODULES:
        return frozenset()
    contents = vars(importlib.import_module(module))
    return frozenset(contents.get("__all__") or (name for name in contents if not name.startswith("_")))


def starred_modules(program: Program) -> list[str]:
    return [node.module or "" for node in program.each(ast.ImportFrom) if node.names[0].name == "*"]


def full_name(program: Program, node: ast.AST, hops: int = 3) -> str | None:
    """Such as "range" or "sys.stdin", seen through any form of import and through aliases."""
    if isinstance(node, ast.Attribute):
        owner = full_name(program, node.value, hops)
        return owner and f"{owner}.{node.attr}"
    if not isinstance(node, ast.Name) or (variable := program.variable_of.get(node)) is None:
        return None
    if not variable.bindings:
        modules = [module for module in starred_modules(program) if node.id in exports(module)]
        return f"{modules[-1]}.{node.id}" if modules else node.id
    if len(variable.bindings) > 1 or not isinstance(node.ctx, ast.Load):
        return None
    if isinstance(binding := variable.bindings[0], ast.alias):
        if isinstance(statement := program.parent[binding], ast.ImportFrom):
            return f"{statement.module}.{binding.name}"
        return binding.name if binding.asname else node.id
    value = program.sole_value(variable)
    return full_name(program, value, hops - 1) if value and hops else None
