"""Guesses that a part of the program is not needed."""

import ast
from collections.abc import Iterator

from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import BLOCK_FIELDS, DEFS, altered, children

# The fields whose value, or any one of whose items, can be left out.
_OPTIONAL = frozenset(
    """body orelse finalbody handlers cases guard decorator_list bases args keywords elts ifs generators
    values lower upper step format_spec exc type""".split()  # noqa: SIM905
)
_DEPTH = 4  # how far inside an expression the part that replaces it may lie


def omissions(program: PythonProgram) -> Iterator[Rewrite]:
    for node in program.nodes:
        for field, part in _optional_parts(node):
            is_needed = part is program.entry or isinstance(part, ast.arguments)
            if not is_needed and not _is_relied_on(program, part):
                is_data = field in ("elts", "format_spec")
                tidy = isinstance(node, (*DEFS, ast.ClassDef)) and field != "body"
                yield Rewrite("delete a part", {part: None}, constant=is_data, tidy=tidy)
        match node:
            case ast.Compare(left, [_, _, *_] as signs, operands):
                for place in range(len(signs) + 1):
                    first, *rest = [item for at, item in enumerate([left, *operands]) if at != place]
                    for gone in {max(place - 1, 0), min(place, len(signs) - 1)}:
                        kept = signs[:gone] + signs[gone + 1 :]
                        yield Rewrite("delete a comparison", {node: ast.Compare(first, kept, rest)})
            case ast.Dict(keys, values):
                for key, value in zip(keys, values, strict=True):
                    if key:
                        yield Rewrite("delete an item", {key: None, value: None}, constant=True)
            case ast.match_case(pattern):
                yield Rewrite("match anything", {pattern: ast.MatchAs()})


def _optional_parts(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Each after the name of its field."""
    if isinstance(node, ast.Lambda | ast.IfExp | ast.Dict | ast.arguments):
        return  # their fields have the same names, but cannot lose one part alone
    for field, value in ast.iter_fields(node):
        if field not in _OPTIONAL or not value:
            continue
        if isinstance(value, list):
            yield from ((field, part) for part in value)
        else:
            yield field, value


def _is_relied_on(program: PythonProgram, node: ast.AST) -> bool:
    """Whether the node holds the only bindings of a variable that is read elsewhere."""
    for part in program.inside(node):
        variable = program.variable_of.get(part)
        if variable and part in variable.bindings:
            sources = [
                binding
                for binding in variable.bindings
                if not isinstance(program.parent[binding], ast.AugAssign)
            ]
            is_only = all(program.holds(node, binding) for binding in sources)
            if is_only and not all(program.holds(node, read) for read in variable.reads):
                return True
    return False


def parts(program: PythonProgram) -> Iterator[Rewrite]:
    """Puts a part in place of the whole."""
    for node in program.nodes:
        if node in program.values:
            level = [node]
            for depth in range(_DEPTH):
                level = [child for outer in level for child in children(outer)]
                for part in level:
                    if part in program.values and not (depth and isinstance(part, ast.Constant | ast.Name)):
                        yield Rewrite(
                            "keep only a part", {node: part}, constant=isinstance(part, ast.Constant)
                        )
        elif isinstance(node, ast.stmt) and not isinstance(node, (*DEFS, ast.ClassDef)):
            blocks = [block for field in BLOCK_FIELDS if (block := getattr(node, field, None))]
            if not blocks:
                continue
            together = [statement for block in blocks for statement in block]
            for block in (*blocks, together):
                yield Rewrite("keep only a block", {node: block})
            if len(blocks) > 1:
                yield Rewrite("delete else", {node: altered(node, orelse=[])})
