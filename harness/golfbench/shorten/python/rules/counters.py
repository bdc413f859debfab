"""Counters that start elsewhere, count the other way, or do the work of two."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from golfbench.shorten.deadline import in_time
from golfbench.shorten.python.analysis.scopes import Variable
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import FUNCTIONS, Changes, Replacement, altered, call, integer, name

_MOST_READS = 12


class Sum(NamedTuple):
    """Terms that are added or subtracted, and a number."""

    terms: tuple[tuple[int, ast.expr], ...]  # each after its sign, 1 or -1
    number: int

    @classmethod
    def of(cls, node: ast.expr, sign: int = 1) -> "Sum":
        if (number := integer(node)) is not None:
            return cls((), sign * number)
        match node:
            case ast.BinOp(left, ast.Add(), right):
                return cls.of(left, sign).joined(cls.of(right, sign))
            case ast.BinOp(left, ast.Sub(), right):
                return cls.of(left, sign).joined(cls.of(right, -sign))
            case ast.UnaryOp(ast.USub(), operand):
                return cls.of(operand, -sign)
            case ast.UnaryOp(ast.Invert(), operand):
                return cls.of(operand, -sign).plus(-sign)
        return cls(((sign, node),), 0)

    def joined(self, other: "Sum") -> "Sum":
        return Sum(self.terms + other.terms, self.number + other.number)

    def plus(self, number: int) -> "Sum":
        return Sum(self.terms, self.number + number)

    def node(self) -> ast.expr:
        terms = [*self.terms]
        if self.number == -1 and terms and terms[-1][0] < 0:
            terms[-1] = 1, ast.UnaryOp(ast.Invert(), terms[-1][1])
        elif self.number < 0:
            terms.append((-1, ast.Constant(-self.number)))
        elif self.number or not terms:
            terms.append((1, ast.Constant(self.number)))
        (sign, total), *rest = sorted(terms, key=lambda term: -term[0])
        if sign < 0:
            total = ast.UnaryOp(ast.USub(), total)
        for sign, term in rest:
            total = ast.BinOp(total, ast.Add() if sign > 0 else ast.Sub(), term)
        return total


class Shift(NamedTuple):
    """The new counter is `sign` times the old one, plus `step`."""

    sign: int
    step: int

    def of(self, value: ast.expr) -> ast.expr:
        return Sum.of(value, self.sign).plus(self.step).node()


def counters(program: PythonProgram) -> Iterator[Rewrite]:
    for variable in in_time(program.variables):
        if len(variable.bindings) == 1 and 0 < len(variable.reads) <= _MOST_READS:
            yield from _shifted(program, variable)
            yield from _below_zero(program, variable)
            yield from _enumerated(program, variable)
    for node in program.nodes:
        for outer, inner in pairwise(getattr(node, "generators", ())):
            if not outer.ifs:
                yield from _merged(program, outer, inner)


def _sum_around(program: PythonProgram, node: ast.expr) -> ast.expr:
    match parent := program.parent[node]:
        case ast.BinOp(op=ast.Add() | ast.Sub()) | ast.UnaryOp(ast.USub() | ast.Invert()):
            return _sum_around(program, parent)
    return node


def _shifted(program: PythonProgram, variable: Variable) -> Iterator[Rewrite]:
    """Each use such as `i+1` or `9-i` suggests a counter that has that value itself."""
    shifts = {Shift(1, 1): None, Shift(1, -1): None}
    for read in variable.reads:
        total = Sum.of(_sum_around(program, read))
        shifts |= {Shift(sign, total.number): None for sign, term in total.terms if term is read}
    shifts.pop(Shift(1, 0), None)
    for shift in shifts:
        for start in _starts(program, variable.bindings[0], shift):
            yield Rewrite("shift a counter", {**_uses(program, variable, shift), **start}, constant=True)


def _starts(program: PythonProgram, binding: ast.AST, shift: Shift) -> Iterator[Changes]:
    """Changes that give the counter its new values."""
    if (default := _default(program, binding)) and integer(default) is not None:
        yield {default: shift.of(default)}
    match program.parent[binding]:
        case ast.For(iter=source) | ast.comprehension(iter=source):
            for other in _shifted_items(source, shift):
                yield {source: other}
        case ast.Tuple([first, _]) as pair if first is binding and shift.sign > 0:
            match getattr(program.parent[pair], "iter", None):
                case ast.Call(_, [items, *start], []) as source if len(start) < 2:
                    begin = shift.of(start[0] if start else ast.Constant(0))
                    arguments = [items]
                    if integer(begin) != 0:
                        arguments.append(begin)
                    yield {source: altered(source, args=arguments)}


def _shifted_items(source: ast.expr, shift: Shift) -> Iterator[ast.expr]:
    match source:
        case ast.Tuple(items) | ast.List(items):
            yield altered(source, elts=[*map(shift.of, items)])
        case ast.Call(_, [_] | [_, _] as bounds, []):  # a range, under any name
            low, high = map(shift.of, [ast.Constant(0), *bounds][-2:])
            if shift.sign < 0:
                low, high = Sum.of(high).plus(1).node(), Sum.of(low).plus(1).node()
            yield altered(source, args=[low, high])
            yield altered(source, args=[high])
            yield source


def _default(program: PythonProgram, binding: ast.AST) -> ast.expr | None:
    if isinstance(header := program.parent[binding], ast.arguments):
        pairs = zip(reversed(header.args), reversed(header.defaults), strict=False)
        return next((default for parameter, default in pairs if parameter is binding), None)
    return None


def _uses(program: PythonProgram, variable: Variable, shift: Shift) -> Changes:
    """Changes that keep each use at its old value."""
    changes: dict[ast.AST, Replacement] = {}
    for top in {_sum_around(program, read): None for read in variable.reads}:
        old, terms, holder = Sum.of(top), [], program.parent[top]
        number = old.number
        for sign, term in old.terms:
            if term in variable.reads:
                sign *= shift.sign
                number -= sign * shift.step
            terms.append((sign, term))
        new = Sum(tuple(terms), number)
        if _is_passed_on(program, variable, top):
            changes[top] = shift.of(new.node())
            continue
        match holder:
            case ast.Compare(left, [_], [right]) if left is top and integer(right) is not None:
                changes[right] = Sum.of(right).plus(-number).node()
                new = new.plus(-number)
        changes[top] = new.node()
    return changes


def _is_passed_on(program: PythonProgram, variable: Variable, value: ast.AST) -> bool:
    """Whether the value is the counter's next one, in a call of its own function."""
    function, site = variable.scope.node, program.parent[value]
    if not (isinstance(function, FUNCTIONS) and isinstance(site, ast.Call)):
        return False
    called = program.variable_of.get(site.func)
    is_own = called and any(program.holds(program.parent[binding], function) for binding in called.bindings)
    pairs = zip(function.args.args, site.args, strict=False)
    return bool(is_own) and any(own is variable.bindings[0] and given is value for own, given in pairs)


def _below_zero(program: PythonProgram, variable: Variable) -> Iterator[Rewrite]:
    """`k and more or done` as `-k*done or more`, which stops a step later."""
    if (default := _default(program, variable.bindings[0])) is None:
        return
    for choice in program.each(ast.BoolOp):
        match choice:
            case ast.BoolOp(ast.Or(), [ast.BoolOp(ast.And(), [test, more]), done]) if test in variable.reads:
                shift = Shift(1, -1)
                others = {old: new for old, new in _uses(program, variable, shift).items() if old is not test}
                stop = ast.BinOp(ast.UnaryOp(ast.USub(), test), ast.Mult(), done)
                swap: Changes = {choice.values[0]: stop, default: shift.of(default)}
                for uses in ({}, others):
                    changes = {**swap, done: program.changed(more, uses)}
                    yield Rewrite("count below zero", changes, constant=True)


def _enumerated(program: PythonProgram, variable: Variable) -> Iterator[Rewrite]:
    """A counter that indexes a list gets that list's items beside it, or in its place."""
    loop = program.parent[target := variable.bindings[0]]
    if not isinstance(loop, ast.For | ast.comprehension) or not isinstance(target, ast.Name):
        return
    users = [program.parent[read] for read in variable.reads]
    items = [user for user in users if isinstance(user, ast.Subscript) and user.slice in variable.reads]
    for code in dict.fromkeys(map(program.code, items)):
        alike = [item for item in items if program.code(item) == code]
        item, whole = name(program.spare), alike[0].value
        changes: dict[ast.AST, Replacement] = {user: item for user in alike if user in program.values}
        if len(changes) == len(users):
            changes |= {target: item, loop.iter: whole}
        else:
            changes |= {target: ast.Tuple([target, item], ast.Load()), loop.iter: call("enumerate", whole)}
        yield Rewrite("range to items", changes, moves=True)


def _merged(program: PythonProgram, outer: ast.comprehension, inner: ast.comprehension) -> Iterator[Rewrite]:
    """Two ranges as one, whose quotient and remainder are the two counters."""
    match outer, inner:
        case ast.comprehension(ast.Name() as row, ast.Call(_, [height], []) as rows), ast.comprehension(
            ast.Name() as column, ast.Call(_, [width], [])
        ):
            count: ast.expr = ast.BinOp(height, ast.Mult(), width)
            if (first := integer(height)) and (second := integer(width)):
                count = ast.Constant(abs(first * second))
            changes: dict[ast.AST, Replacement] = {outer: None, inner.iter: altered(rows, args=[count])}
            for target, operator in ((row, ast.FloorDiv()), (column, ast.Mod())):
                part = ast.BinOp(name(column.id), operator, width)
                changes |= dict.fromkeys(program.variable_of[target].reads, part)
            yield Rewrite("two ranges as one", changes, moves=True)
