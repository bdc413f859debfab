"""Ways to print one program that mean the same: quotes, separators, indentation and the order of operands."""

import ast
import random
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from golfbench.shorten.python.printing.printer import Printer
from golfbench.shorten.python.program import PythonProgram
from golfbench.shorten.python.syntax import MIRRORED

_MAY_HAVE_EFFECTS = (
    ast.Call,
    ast.NamedExpr,
    ast.Yield,
    ast.YieldFrom,
    ast.Await,
    ast.Starred,
    ast.comprehension,
)


class TextLayout(NamedTuple):
    style: int
    mirrored: frozenset[ast.AST] = frozenset()  # the operations whose operands change sides


class Layouts:
    def __init__(self, program: PythonProgram) -> None:
        """The program must be this object's alone, since printing changes its tree for a moment."""
        self._tree = program.tree
        self.text = lru_cache(1 << 10)(self._text)
        strings = [*program.each(ast.Constant), *program.each(ast.JoinedStr)]
        quotes: list[dict[ast.AST, str]] = [program.quotes, {}, dict.fromkeys(strings, '"')]
        styles = product(quotes, (None, ";", "\n"), " \t")
        self._styles = [*{Printer(*style).module(program.tree): style for style in styles}.values()]
        self.plain = [TextLayout(style) for style in range(len(self._styles))]
        self._operations: list[ast.AST] = []
        if not program.each(ast.ClassDef):  # a class can give an operator any meaning
            self._operations = [node for node in program.nodes if node in program.values and _commutes(node)]

    def near(self, layout: TextLayout, rng: random.Random) -> TextLayout:
        if not self._operations or rng.random() < 0.2:
            return layout._replace(style=rng.randrange(len(self._styles)))
        changed = {rng.choice(self._operations)}
        if rng.random() < 0.5:  # what repeats must change everywhere, or it no longer repeats
            shape = _shape(*changed)
            changed = {node for node in self._operations if _shape(node) == shape}
        return layout._replace(mirrored=layout.mirrored ^ changed)

    def _text(self, layout: TextLayout) -> str:
        """With stand-ins for the variables."""
        for node in layout.mirrored:
            _mirror(node)
        try:
            return Printer(*self._styles[layout.style]).module(self._tree)
        finally:
            for node in layout.mirrored:
                _mirror(node)


def _shape(node: ast.AST) -> list[object]:
    """Equal for operations that look alike, such as `a+1` and `b+1`."""
    return [
        part.value if isinstance(part, ast.Constant) else type(part) for part in ast.iter_child_nodes(node)
    ]


def _commutes(node: ast.AST) -> bool:
    match node:
        case ast.Compare(left, [operator], [right]):
            return type(operator) in MIRRORED and _in_any_order(left, right)
        case ast.BinOp(left, ast.Mult(), right):
            return _in_any_order(left, right)
        case ast.BinOp(left, ast.Add() | ast.BitAnd() | ast.BitOr() | ast.BitXor(), right):
            return (_is_number(left) or _is_number(right)) and _in_any_order(left, right)
    return False


def _in_any_order(left: ast.expr, right: ast.expr) -> bool:
    """Whether it makes no difference which is worked out first."""
    if isinstance(left, ast.Constant) or isinstance(right, ast.Constant):
        return True
    return not any(isinstance(part, _MAY_HAVE_EFFECTS) for part in (*ast.walk(left), *ast.walk(right)))


def _is_number(node: ast.expr) -> bool:
    match node:
        case ast.Constant(int() | float() | complex()) | ast.UnaryOp(ast.Invert()):
            return True
        case ast.BinOp(_, ast.FloorDiv() | ast.Pow() | ast.LShift() | ast.RShift()):
            return True
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            return _is_number(left) or _is_number(right)
        case ast.BinOp(left, ast.Mod()):
            return _is_number(left)
    return False


def _mirror(node: ast.AST) -> None:
    if isinstance(node, ast.BinOp):
        node.left, node.right = node.right, node.left
    elif isinstance(node, ast.Compare):
        node.left, node.comparators = node.comparators[0], [node.left]
        node.ops = [MIRRORED[type(node.ops[0])]()]
