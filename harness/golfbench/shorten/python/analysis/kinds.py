"""The type that an expression is sure to have."""

import ast

from golfbench.shorten.python.analysis.library import callee
from golfbench.shorten.python.analysis.scopes import Variable
from golfbench.shorten.python.program import PythonProgram

_RESULTS: dict[str, type] = {
    **dict.fromkeys(("len", "int", "ord", ".count", ".find", ".rfind", ".index"), int),
    **dict.fromkeys(("str", "chr", "input", "bin", "hex", "repr", "sys.stdin.read"), str),
    **dict.fromkeys(("list", "sorted", ".split", ".splitlines"), list),
    **dict.fromkeys(("any", "all", "bool", "isinstance", ".startswith", ".endswith", ".isdigit"), bool),
    "set": set,
    "dict": dict,
    "tuple": tuple,
    "float": float,
    "range": range,
}
_STRING_METHODS = frozenset(("join", "strip", "lstrip", "rstrip", "lower", "upper", "replace", "format"))
_DISPLAYS: dict[type, type] = {
    ast.List: list,
    ast.ListComp: list,
    ast.Set: set,
    ast.SetComp: set,
    ast.Dict: dict,
    ast.DictComp: dict,
    ast.Tuple: tuple,
    ast.JoinedStr: str,
}
_ITEMS: dict[type | None, type] = {range: int, bytes: int, str: str}
_ASSUMED = type("Assumed", (), {})  # the type of a variable while its own type is being worked out


def kind(program: PythonProgram, node: ast.AST, open_variables: tuple[Variable, ...] = ()) -> type | None:
    """None if it cannot be told."""
    match node:
        case ast.Constant(value):
            return type(value)
        case ast.Name() if variable := program.variable_of.get(node):
            return _variable_kind(program, variable, open_variables)
        case ast.UnaryOp(ast.Not()):
            return bool
        case ast.Compare():
            if not _uses_numpy(program):  # its arrays compare item by item
                return bool
        case ast.UnaryOp(_, operand):
            if kind(program, operand, open_variables) in (int, bool, _ASSUMED):
                return int
        case ast.AugAssign(_, _, ast.List() | ast.ListComp() | ast.Tuple() | ast.Set() | ast.SetComp()) if (
            not isinstance(node.op, ast.Mult)
        ):
            return _ASSUMED  # adding to a collection keeps its type
        case ast.BinOp(left, operator, right) | ast.AugAssign(left, operator, right):
            sides = {kind(program, left, open_variables), kind(program, right, open_variables)}
            return _operation_kind(operator, sides - {_ASSUMED} or {None})
        case ast.BoolOp(_, options):
            return _common({kind(program, option, open_variables) for option in options})
        case ast.IfExp(_, body, otherwise):
            return _common({kind(program, option, open_variables) for option in (body, otherwise)})
        case ast.Subscript(value, index):
            whole = kind(program, value, open_variables)
            if whole is str or (isinstance(index, ast.Slice) and whole in (list, tuple)):
                return whole
        case ast.Call(ast.Attribute(owner, method)) if method in _STRING_METHODS:
            if kind(program, owner, open_variables) is str:
                return str
        case ast.Call():
            return _RESULTS.get(callee(program, node))
    return _DISPLAYS.get(type(node))


def _uses_numpy(program: PythonProgram) -> bool:
    imported = [alias.name for alias in program.each(ast.alias)]
    imported += [statement.module or "" for statement in program.each(ast.ImportFrom)]
    return any("numpy" in name for name in imported)


def _common(kinds: set[type | None]) -> type | None:
    kinds = kinds - {_ASSUMED} or kinds
    if len(kinds) != 1:
        return None
    return kinds.pop()


def _operation_kind(operator: ast.operator, sides: set[type | None]) -> type | None:
    if isinstance(operator, ast.Div | ast.Pow | ast.MatMult):
        return None
    if sides == {bool} and isinstance(operator, ast.BitAnd | ast.BitOr | ast.BitXor):
        return bool
    if sides <= {int, bool}:
        return int
    if isinstance(operator, ast.Mult) and sides & {str, list, tuple}:
        return _common(sides - {int, bool})
    if isinstance(operator, ast.Add):
        return _common(sides)
    return None


def _variable_kind(
    program: PythonProgram, variable: Variable, open_variables: tuple[Variable, ...]
) -> type | None:
    if variable in open_variables:
        return _ASSUMED
    if len(open_variables) > 3 or variable in program.pinned:
        return None
    kinds: set[type | None] = set()
    for binding in variable.bindings:
        match holder := program.parent[binding]:
            case ast.Assign(value=value) | ast.NamedExpr(value=value):
                kinds.add(kind(program, value, (*open_variables, variable)))
            case ast.AugAssign():
                kinds.add(kind(program, holder, (*open_variables, variable)))
            case ast.For(iter=source) | ast.comprehension(iter=source) if isinstance(binding, ast.Name):
                whole = kind(program, source, (*open_variables, variable))
                kinds.add(_ITEMS.get(whole))
            case _:
                return None
        if None in kinds:
            return None
    found = _common(kinds)
    if found is _ASSUMED and not open_variables:
        return None
    return found
