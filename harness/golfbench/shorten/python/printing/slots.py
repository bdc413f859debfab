"""Puts many expressions in one place of a program, for the price of printing it once."""

import ast
from typing import NamedTuple

from golfbench.shorten.python.printing.expressions import (
    AND,
    ATOM,
    AWAIT,
    BINARY,
    BIT_OR,
    COMPARE,
    OR,
    POWER,
    TEST,
    UNARY,
    glue,
)
from golfbench.shorten.python.printing.printer import Printer

HOLE = ast.Name("\0", ast.Load())
_LEVELS = {**dict(BINARY.values()), "and": AND, "or": OR}


class PrintedCode(NamedTuple):
    """An expression's text, and the level of its loosest operator."""

    text: str
    level: int = ATOM

    def at(self, level: int) -> str:
        if self.level < level:
            return f"({self.text})"
        return self.text


def joined(left: PrintedCode, symbol: str, right: PrintedCode) -> PrintedCode:
    """Two operands with an arithmetic operator, a comparison, `and` or `or` between them."""
    level = _LEVELS.get(symbol, COMPARE)
    if level == POWER:
        left_level, right_level = AWAIT, UNARY
    elif level == COMPARE:
        left_level = right_level = BIT_OR
    else:
        left_level, right_level = level, level + 1
    if symbol.isalpha():
        return PrintedCode(glue(left.at(left_level), symbol, right.at(right_level)), level)
    return PrintedCode(left.at(left_level) + symbol + right.at(right_level), level)


class Slot(NamedTuple):
    """A text with a gap for an expression."""

    before: str
    after: str
    level: int  # of the loosest operator that may stand there without brackets

    def filled(self, code: PrintedCode) -> str:
        return glue(self.before, code.at(self.level), self.after)


class HolePrinter(Printer):
    """Prints one tree that has `HOLE` in it, and notes what may stand there."""

    def __init__(self, like: Printer | None = None) -> None:
        """It starts with the quotes of another printer, and with what that one has spelled."""
        super().__init__()
        if like:
            self._quotes, self._spelled = like._quotes, like._spelled
        self.level = ATOM  # which is always allowed

    def at(self, node: ast.expr | None, level: int = TEST) -> str:
        if node is HOLE:
            self.level = level
        return super().at(node, level)
