"""What can be told about an expression without running it: its type, effects and use."""

import ast

from golfbench.edits.python.library import full_name
from golfbench.edits.python.program import Program
from golfbench.edits.python.scopes import Variable
from golfbench.edits.python.syntax import COMPREHENSIONS, FUNCTIONS, altered, integer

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
_PURE_CALLS = frozenset(
    """len int ord chr str abs bin hex float bool range divmod pow round repr isinstance .count .find .index
    .split .splitlines .strip .lstrip .rstrip .lower .upper .replace .startswith .endswith .isdigit .isalpha
    .get .items .keys .values re.compile typing.TypeVar""".split()  # noqa: SIM905
)
# These run through their argument, which is an effect if it is an iterator.
CONSUMERS = frozenset("list tuple set frozenset sorted sum min max any all dict .join".split())  # noqa: SIM905
_LAZY_CONSUMERS = frozenset(("enumerate", "zip", "map", "filter"))
_COLLECTIONS = (str, bytes, list, tuple, set, dict, range)
_OPPOSITES: dict[type, type[ast.cmpop]] = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.Lt: ast.GtE,
    ast.GtE: ast.Lt,
    ast.Gt: ast.LtE,
    ast.LtE: ast.Gt,
}
_ASSUMED = type("Assumed", (), {})  # the type of a variable while its own type is being worked out


def callee(program: Program, node: ast.Call) -> str:
    """Such as "len", "math.gcd" or ".split"; empty for the program's own functions."""
    if known := full_name(program, node.func):
        return known
    if isinstance(node.func, ast.Attribute):
        method = node.func.attr
        if not program.each(ast.ClassDef) or all(own.name != method for own in program.each(ast.FunctionDef)):
            return "." + method
    return ""


def kind(program: Program, node: ast.AST, open_variables: tuple[Variable, ...] = ()) -> type | None:
    """The type that an expression is sure to have."""
    match node:
        case ast.Constant(value):
            return type(value)
        case ast.Name() if variable := program.variable_of.get(node):
            return _variable_kind(program, variable, open_variables)
        case ast.UnaryOp(ast.Not()):
            return bool
        case ast.Compare():
            uses_arrays = any("numpy" in name.name for name in program.each(ast.alias)) or any(
                "numpy" in (statement.module or "") for statement in program.each(ast.ImportFrom)
            )
            return None if uses_arrays else bool
        case ast.UnaryOp(_, operand):
            return int if kind(program, operand, open_variables) in (int, bool, _ASSUMED) else None
        case ast.BinOp(left, operator, right) | ast.AugAssign(left, operator, right):
            sides = {kind(program, left, open_variables), kind(program, right, open_variables)}
            return _operation_kind(operator, sides - {_ASSUMED} or sides)
        case ast.BoolOp(_, options):
            return _common({kind(program, option, open_variables) for option in options})
        case ast.IfExp(_, body, otherwise):
            return _common({kind(program, option, open_variables) for option in (body, otherwise)})
        case ast.Subscript(value, index):
            whole = kind(program, value, open_variables)
            return (
                whole if whole is str or (isinstance(index, ast.Slice) and whole in (list, tuple)) else None
            )
        case ast.Call(ast.Attribute(owner, method)) if method in _STRING_METHODS:
            return str if kind(program, owner, open_variables) is str else None
        case ast.Call():
            return _RESULTS.get(callee(program, node))
    return _DISPLAYS.get(type(node))


def _common(kinds: set[type | None]) -> type | None:
    kinds = kinds - {_ASSUMED} or kinds
    return kinds.pop() if len(kinds) == 1 else None


def _operation_kind(operator: ast.operator, sides: set[type | None]) -> type | None:
    if isinstance(operator, ast.Div | ast.Pow | ast.MatMult):
        return None
    if sides == {bool} and isinstance(operator, ast.BitAnd | ast.BitOr | ast.BitXor):
        return bool
    if sides <= {int, bool}:
        return int
    if isinstance(operator, ast.Mult):
        return _common(sides - {int, bool}) if sides & {str, list, tuple} else None
    return _common(sides) if isinstance(operator, ast.Add) else None


def _variable_kind(program: Program, variable: Variable, open_variables: tuple[Variable, ...]) -> type | None:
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
                kinds.add(int if whole in (range, bytes) else str if whole is str else None)
            case _:
                return None
        if None in kinds:
            return None
    found = _common(kinds)
    return None if found is _ASSUMED and not open_variables else found


def has_effect(program: Program, node: ast.AST) -> bool:
    """Whether this node itself, apart from its children, may change anything."""
    match node:
        case ast.Name(ctx=context) | ast.Attribute(ctx=context) if not isinstance(context, ast.Load):
            return True
        case ast.Attribute():
            return any(function.decorator_list for function in program.each(ast.FunctionDef)) and any(
                function.name == node.attr for function in program.each(ast.FunctionDef)
            )
        case ast.Subscript(value, _, context):
            may_insert = "defaultdict" in program.source or "__getitem__" in program.source
            return not isinstance(context, ast.Load) or (may_insert and kind(program, value) is None)
        case ast.Call(_, arguments, keywords):
            name = callee(program, node)
            if name in CONSUMERS and not keywords:
                sources = arguments[:1] if len(arguments) < 2 or name not in ("min", "max") else []
                return not all(_is_collection(program, source) for source in sources)
            return name not in _PURE_CALLS
        case ast.Starred(value) | ast.comprehension(iter=value):
            return not _is_collection(program, value)
    return isinstance(node, ast.Yield | ast.YieldFrom | ast.Await | ast.stmt)


def _is_collection(program: Program, node: ast.expr) -> bool:
    return isinstance(node, ast.GeneratorExp) or kind(program, node) in _COLLECTIONS


def is_pure(program: Program, node: ast.AST) -> bool:
    """Whether running the expression changes nothing. It may still raise."""
    if isinstance(node, ast.Lambda):
        return is_pure(program, node.args)
    return not any(
        has_effect(program, part) for part in program.inside(node) if not _is_loop_name(program, part)
    )


def _is_loop_name(program: Program, node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(program.variable_of[node].scope.node, COMPREHENSIONS)


def is_immutable_literal(node: ast.AST) -> bool:
    match node:
        case ast.Tuple(items):
            return all(map(is_immutable_literal, items))
        case ast.UnaryOp(_, operand):
            return is_immutable_literal(operand)
        case ast.BinOp(left, _, right):
            return is_immutable_literal(left) and is_immutable_literal(right)
    return isinstance(node, ast.Constant)


def may_be_caught(program: Program, node: ast.AST) -> bool:
    """Whether an exception raised here might be part of how the program works."""
    if not program.each(ast.Try) and not program.each(ast.With):
        return False
    return any(isinstance(outer, (ast.Try, ast.With, *FUNCTIONS)) for outer in program.ancestors(node))


def is_test(program: Program, node: ast.AST) -> bool:
    """Whether only the truth of the value matters."""
    match parent := program.parent[node]:
        case ast.If(test) | ast.While(test) | ast.Assert(test):
            return node is test
        case ast.IfExp(test):
            return node is test or is_test(program, parent)
        case ast.comprehension(ifs=conditions):
            return node in conditions
        case ast.BoolOp():
            return is_test(program, parent)
        case ast.UnaryOp(ast.Not()):
            return True
        case ast.GeneratorExp() | ast.ListComp():
            user = program.parent[parent]
            return isinstance(user, ast.Call) and callee(program, user) in ("any", "all")
    return False


def is_discarded(program: Program, node: ast.AST) -> bool:
    return isinstance(program.parent[node], ast.Expr)


def is_in_class_body(program: Program, node: ast.AST) -> bool:
    return isinstance(program.scope_of[node].node, ast.ClassDef)


def is_iterated(program: Program, node: ast.AST) -> bool:
    """Whether the value is only run through, so that any iterable with the same items would do."""
    match parent := program.parent[node]:
        case ast.For(iter=source) | ast.comprehension(iter=source) | ast.YieldFrom(source):
            return node is source
        case ast.Starred(ctx=ast.Load()):
            return True
        case ast.Assign([ast.Tuple() | ast.List()], value):
            return node is value
        case ast.Call(_, arguments) if node in arguments:
            name = callee(program, parent)
            if name in ("map", "filter"):
                return node is not arguments[0]
            is_first = node is arguments[0] and (len(arguments) == 1 or name not in ("min", "max"))
            return name == "zip" or (is_first and name != "dict" and name in CONSUMERS | _LAZY_CONSUMERS)
    return False


def negated(program: Program, test: ast.expr) -> tuple[ast.expr, bool]:
    """A short test with the opposite truth, and whether it is sure to be the opposite."""
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            return operand, True
        case ast.Compare(left, [operator], [right]):
            opposite = _OPPOSITES[type(operator)]()
            if not isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
                return altered(test, ops=[opposite]), True
            # Sets and NaN can be neither less nor greater.
            is_ordered = all(kind(program, side) in (int, str) for side in (left, right))
            return altered(test, ops=[opposite]), is_ordered
        case ast.BoolOp(connective, operands):
            flipped = [negated(program, operand) for operand in operands]
            other = ast.Or() if isinstance(connective, ast.And) else ast.And()
            spread = ast.BoolOp(other, [operand for operand, _ in flipped])
            if len(program.code(spread)) < len(program.code(test)) + 5:
                return spread, all(sure for _, sure in flipped)
    if integer(test) is not None:
        return ast.Constant(int(not integer(test))), True
    return ast.UnaryOp(ast.Not(), test), True
