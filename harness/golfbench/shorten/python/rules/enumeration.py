"""Small expressions over lists, strings, sets and numbers, held against the values that a place took.

The *atoms* are what the program has at that place, and small numbers. One form applied to atoms makes the
*bank*, and a second form is only tested, one row at a time. No code of the entry runs here.
"""

import ast
import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice, product
from typing import Any, NamedTuple

from golfbench.shorten.deadline import in_time
from golfbench.shorten.python.printing.expressions import UNARY, glue
from golfbench.shorten.python.printing.slots import HOLE, HolePrinter, PrintedCode
from golfbench.shorten.python.syntax import replaced, walk

MOST_TESTED = 40_000  # of two forms, for one place
MOST_MATCHES, MOST_GUESSES = 24, 40
HEAVIEST, LARGEST = 4000, 10**9  # items in a value; a number
# A and B are collections, I and J numbers, N a number below 100, and X is anything.
_OF_COLLECTIONS = """
    len(A) max(A) min(A) sum(A) any(A) all(A) sorted(A) str(A) [*A] {*A} A[::-1] A[::2] sum(A,[]) [*zip(*A)]
    max(zip(*A)) A[I] A[I:] A[:I] A[::I] A[I::-1] A*N A.count(X) A.index(X) A+B A-B A&B A|B A<B A>B A==B
    [X] {X} [I]*N (X,*A) (*A,X) A<[X] A>[X] {X}-A X␣in␣A 0<I␣in␣A
"""
_OF_NUMBERS = "-I ~I I+J I-J I*J I%J I//J I&J I|J I^J I>>N I<<N I<J I>J I==J I␣or␣J I␣and␣J"
_ERRORS = (TypeError, ValueError, LookupError, ArithmeticError, AttributeError)


class Enumerated(NamedTuple):
    code: PrintedCode
    values: tuple[Any, ...]  # one for each row


class TermForm(NamedTuple):
    pieces: list[str]  # the text around its operands
    kinds: str  # each operand's letter
    levels: list[int]  # what each operand's place allows
    level: int
    apply: Callable[..., Any]

    def code(self, operands: Sequence[Enumerated]) -> PrintedCode:
        parts = [self.pieces[0]]
        for operand, level, piece in zip(operands, self.levels, self.pieces[1:], strict=True):
            parts += operand.code.at(level), piece
        return PrintedCode(glue(*parts), self.level)


@cache
def _forms(table: str) -> list[TermForm]:
    forms = []
    for text in (word.replace("␣", " ") for word in table.split()):
        tree = ast.parse(text, mode="eval").body
        operands = [node for node in walk(tree) if isinstance(node, ast.Name) and node.id.isupper()]
        operands.sort(key=lambda node: node.col_offset)
        levels = []
        for operand in operands:
            printer = HolePrinter()
            printer.at(replaced(tree, {operand: HOLE}))
            levels.append(printer.level)
        spelled, level = HolePrinter().spelled(replaced(tree, dict.fromkeys(operands, HOLE)))
        kinds = "".join(operand.id for operand in operands)
        apply = eval(f"lambda {','.join(kinds)}:{text}")  # the text is from the table above
        forms.append(TermForm(spelled.split(HOLE.id), kinds, levels, level, apply))
    return forms


class Enumeration:
    """For one place. What it finds is at most `longest` characters long."""

    def __init__(
        self, atoms: list[Enumerated], wanted: Sequence[Any], longest: int, *, is_test: bool
    ) -> None:
        self._wanted, self._longest = wanted, longest
        self._agrees: Callable[[Any, Any], bool] = operator.eq
        if is_test:
            self._wanted, self._agrees = [*map(bool, wanted)], _same_truth
        elif isinstance(wanted[0], list | tuple):
            self._agrees = _same_items
        self._is_test, self._is_number = is_test, isinstance(wanted[0], int)
        numbers = [
            Enumerated(_number(number), (number,) * len(wanted)) for number in (*range(10), -1, -2, -3, -4)
        ]
        self._atoms = _by_kind([*filter(_is_modest, atoms), *numbers])
        forms = _forms(_OF_COLLECTIONS)
        if self._is_number:  # a collection that is made of numbers alone seldom leads back to one
            forms = [form for form in forms if "A" in form.kinds]
        self._first = [*filter(_is_modest, self._applied(forms, lambda _: True))]

    def codes(self) -> list[PrintedCode]:
        """Those that agree on every row, and then some that only the final output can judge."""
        terms = [*self._atoms["X"], *self._first]
        if self._is_number or self._is_test:
            terms += self._applied(_forms(_OF_NUMBERS), self._mostly_agrees)
        scores = {term.code: self._score(term.values) for term in terms}
        matches = [code for code, score in scores.items() if score == len(self._wanted)]
        matches = sorted([*matches, *self._of_two_forms()], key=lambda code: len(code.text))
        guesses = [term.code for term in terms if self._is_likely(term)]
        guesses.sort(key=lambda code: (-scores[code], len(code.text)))
        return [*dict.fromkeys(matches[:MOST_MATCHES] + guesses[:MOST_GUESSES])]

    def _score(self, values: Sequence[Any]) -> int:
        return sum(map(self._agrees, values, self._wanted))

    def _mostly_agrees(self, values: Sequence[Any]) -> bool:
        return 2 * self._score(values) > len(values)

    def _is_likely(self, term: Enumerated) -> bool:
        if len(term.code.text) >= self._longest:
            return False
        if self._is_number or self._is_test:
            return self._mostly_agrees(term.values)
        return _depth(term.values[0]) == _depth(self._wanted[0])

    def _applied(
        self, forms: list[TermForm], is_wanted: Callable[[Sequence[Any]], bool]
    ) -> Iterator[Enumerated]:
        for form in in_time(forms):
            seen = set()  # of numbers, only the shortest spelling of each row of values counts
            for operands in self._fitting(form, [self._atoms[kind] for kind in form.kinds]):
                try:
                    values = tuple(map(form.apply, *[term.values for term in operands]))
                    if isinstance(values[0], int):
                        if values in seen:
                            continue
                        seen.add(values)
                except _ERRORS:
                    continue
                if is_wanted(values):
                    yield Enumerated(form.code(operands), values)

    def _fitting(self, form: TermForm, choices: list[list[Enumerated]]) -> Iterator[tuple[Enumerated, ...]]:
        """The operands that leave the form short enough. Each list of choices has its shortest first."""
        room = self._longest - sum(map(len, form.pieces))
        for first in choices[0]:
            if (left := room - len(first.code.text)) < len(choices) - 1:
                return
            if len(choices) == 1:
                yield (first,)
                continue
            for second in choices[1]:
                if len(second.code.text) > left:
                    break
                yield first, second

    def _of_two_forms(self) -> Iterator[PrintedCode]:
        bank, tables = _by_kind(self._first), [_OF_COLLECTIONS]
        if self._is_number or self._is_test:
            tables.append(_OF_NUMBERS)
        forms = [form for table in tables for form in _forms(table)]
        share, agrees, wanted = MOST_TESTED // len(forms), self._agrees, self._wanted
        for form, at in in_time(product(forms, range(2))):
            if at >= len(form.kinds):
                continue
            choices = [self._atoms[kind] for kind in form.kinds]
            choices[at] = bank[form.kinds[at]]
            for operands in islice(self._fitting(form, choices), share):
                try:
                    results = map(form.apply, *[term.values for term in operands])
                    if all(map(agrees, results, wanted)):
                        yield form.code(operands)
                except _ERRORS:
                    continue


def _number(number: int) -> PrintedCode:
    if number < 0:
        return PrintedCode(str(number), UNARY)
    return PrintedCode(str(number))


def _same_truth(value: Any, wanted: bool) -> bool:
    return bool(value) is wanted


def _same_items(value: Any, wanted: Any) -> bool:
    """A tuple may often stand for a list."""
    if isinstance(value, list | tuple) and isinstance(wanted, list | tuple):
        return len(value) == len(wanted) and [*value] == [*wanted]
    return bool(value == wanted)


def _depth(value: Any) -> int:
    if isinstance(value, list | tuple | set):
        return 1 + _depth(next(iter(value), 0))
    return int(isinstance(value, str))


def _weight(items: Any) -> int:
    """About how many items it holds, two levels down."""
    return len(items) * max(1, operator.length_hint(next(iter(items), 0)))


def _is_modest(term: Enumerated) -> bool:
    """Whether a second form may be applied to it without taking long."""
    for value in term.values:
        if isinstance(value, int):
            if abs(value) > LARGEST:
                return False
        elif not isinstance(value, list | tuple | set | str) or _weight(value) > HEAVIEST:
            return False
    return True


def _by_kind(terms: list[Enumerated]) -> dict[str, list[Enumerated]]:
    """The terms that each letter of a form stands for, the shortest first. Equal numbers count once."""
    numbers: dict[tuple[int, ...], Enumerated] = {}
    collections = []
    for term in sorted(terms, key=lambda term: len(term.code.text)):
        are_numbers = [isinstance(value, int) for value in term.values]
        if all(are_numbers):
            numbers.setdefault(term.values, term)
        elif not any(are_numbers):
            collections.append(term)
    whole = [*numbers.values()]
    small = [term for term in whole if max(term.values) < 100]
    anything = sorted(whole + collections, key=lambda term: len(term.code.text))
    return {"A": collections, "B": collections, "I": whole, "J": whole, "N": small, "X": anything}
