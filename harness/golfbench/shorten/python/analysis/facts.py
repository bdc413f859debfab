"""What can be told about an expression without running it: its effects and its use."""

import ast
import re

from golfbench.shorten.python.analysis.kinds import kind
from golfbench.shorten.python.analysis.library import callee, full_name
from golfbench.shorten.python.program import PythonProgram
from golfbench.shorten.python.syntax import COMPREHENSIONS, FUNCTIONS, altered, integer

_PURE_CALLS = frozenset(
    """len int ord chr str abs bin hex float bool range divmod pow round repr isinstance .count .find .index
    .split .splitlines .strip .lstrip .rstrip .lower .upper .replace .startswith .endswith .isdigit .isalpha
    .get .items .keys .values re.compile typing.TypeVar""".split()  # noqa: SIM905
)
# These run through their argument, which is an effect if it is an iterator.
CONSUMERS = frozenset("list tuple set frozenset sorted sum min max any all dict .join".split())  # noqa: SIM905
_LAZY_CONSUMERS = frozenset(("enumerate", "zip", "map", "filter"))
_ITERATOR_MAKERS = re.compile(r"(?:iter|map|filter|zip|enumerate|reversed|open)$|itertools")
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


def has_effect(program: PythonProgram, node: ast.AST) -> bool:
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
                if name in ("min", "max") and len(arguments) > 1:  # these then only compare their arguments
                    return False
                return not all(_is_collection(program, source) for source in arguments[:1])
            return name not in _PURE_CALLS or (name == ".get" and not arguments)  # as on a queue
        case ast.Compare(_, operators, operands):
            pairs = zip(operators, operands, strict=True)
            return any(
                isinstance(sign, ast.In | ast.NotIn) and _is_iterator(program, item) for sign, item in pairs
            )
        case ast.BinOp(_, ast.Div() | ast.FloorDiv() | ast.Mod(), ast.Constant(0)):
            return True
        case ast.Starred(value) | ast.comprehension(iter=value):
            return not _is_collection(program, value)
    return isinstance(node, ast.Yield | ast.YieldFrom | ast.Await | ast.stmt)


def _is_iterator(program: PythonProgram, node: ast.expr) -> bool:
    """Whether the value may be one that looking into uses up."""
    if kind(program, node) in _COLLECTIONS or isinstance(node, ast.GeneratorExp):
        return False
    if full_name(program, node) == "sys.stdin":
        return True
    makers = [site for site in program.each(ast.Call) if _ITERATOR_MAKERS.match(callee(program, site))]
    return bool(program.each(ast.Yield)) or any(
        isinstance(holder := program.parent[maker], ast.NamedExpr)
        or not (is_iterated(program, maker) or isinstance(holder, ast.Attribute))
        for maker in (*makers, *program.each(ast.GeneratorExp))
    )


def _is_collection(program: PythonProgram, node: ast.expr) -> bool:
    return isinstance(node, ast.GeneratorExp) or kind(program, node) in _COLLECTIONS


def is_pure(program: PythonProgram, node: ast.AST) -> bool:
    """Whether running the expression changes nothing. It may still raise."""
    if isinstance(node, ast.Lambda):
        return is_pure(program, node.args)
    return not any(
        has_effect(program, part) for part in program.inside(node) if not _is_loop_name(program, part)
    )


def _is_loop_name(program: PythonProgram, node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(program.variable_of[node].scope.node, COMPREHENSIONS)


def is_immutable_literal(node: ast.AST) -> bool:
    match node:
        case ast.Tuple(items):
            return all(map(is_immutable_literal, items))
        case ast.UnaryOp(_, operand):
            return is_immutable_literal(operand)
        case ast.BinOp(_, ast.Div() | ast.FloorDiv() | ast.Mod(), ast.Constant(0)):
            return False  # a golfer's way to raise
        case ast.BinOp(left, _, right):
            return is_immutable_literal(left) and is_immutable_literal(right)
    return isinstance(node, ast.Constant)


def may_be_caught(program: PythonProgram, node: ast.AST) -> bool:
    """Whether an exception raised here might be part of how the program works."""
    if not program.each(ast.Try) and not program.each(ast.With):
        return False
    return any(isinstance(outer, (ast.Try, ast.With, *FUNCTIONS)) for outer in program.ancestors(node))


def is_test(program: PythonProgram, node: ast.AST) -> bool:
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


def is_discarded(program: PythonProgram, node: ast.AST) -> bool:
    return isinstance(program.parent[node], ast.Expr)


def is_in_class_body(program: PythonProgram, node: ast.AST) -> bool:
    return isinstance(program.scope_of[node].node, ast.ClassDef)


def is_iterated(program: PythonProgram, node: ast.AST) -> bool:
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


def negated(program: PythonProgram, test: ast.expr) -> tuple[ast.expr, bool]:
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
