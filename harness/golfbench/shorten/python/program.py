"""A parsed source, ready to be rewritten.

Every variable that may be renamed carries a stand-in name: one character that no other variable has.
So a rewrite can move code between scopes without capturing a name, and the length of the printed
*working text* is what the program would measure with one-letter names.
"""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from golfbench.shorten.python.analysis import naming
from golfbench.shorten.python.analysis.hazards import Hazards
from golfbench.shorten.python.analysis.scopes import Scopes, Variable
from golfbench.shorten.python.printing.literals import UnprintableError
from golfbench.shorten.python.printing.printer import Printer
from golfbench.shorten.python.printing.slots import HOLE, HolePrinter, PrintedCode, Slot
from golfbench.shorten.python.syntax import (
    BLOCK_FIELDS,
    DEFS,
    Changes,
    Node,
    Replacement,
    is_too_deep,
    parse,
    rebuilt,
    replaced,
    replaced_all,
    string,
    walk,
)

LAST_FUNCTION = "<last>"
_STAND_INS = range(0x4E00, 0x9FA0)
_MOST_NODES, _MOST_NAMES = 12_000, 400  # dealing out names takes quadratic time and memory
_READS_ITSELF = re.compile(r"__file__|getsource|open\((?:\w+\.)?argv\[0\]")
_CODING_LINE = re.compile(r"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*(?!utf-?8)\w", re.IGNORECASE)


@dataclass(frozen=True)
class Rewrite:
    label: str
    changes: Changes
    safe: bool = False  # keeps the meaning
    constant: bool = False  # may only fit the tested sizes
    moves: bool = False  # moves code between scopes or adds a variable, so names must be dealt again
    tidy: bool = False  # may only pay once the imports and definitions that it frees are gone
    fitted: bool = False  # chosen only for what it does on the cases
    must_gain: bool = False  # a wild guess, which is worth no sideways step


class PythonProgram(Scopes):
    def __init__(self, source: str, tree: ast.Module, keep: frozenset[str], names: Mapping[str, str]) -> None:
        super().__init__(tree)
        self.source, self.tree, self.keep = source, tree, keep
        self.reflective = naming.is_reflective(self)
        self.hazards = Hazards(self)
        self.reserved = set(self.hazards.sealed_names)
        if self.reflective:
            self.reserved |= naming.reachable_names(self)
        self.pinned = naming.pinned_variables(self, self.reserved, keep) | self.hazards.shown
        present = set(source).union(*(string(node) or "" for node in self.nodes))
        self._unused = (chr(code) for code in _STAND_INS if chr(code) not in present)
        self.names: dict[str, str] = {}  # from stand-in to the name that the author chose
        self._translation: dict[int, str] = {}
        for variable in self.variables:
            if variable not in self.pinned:
                variable.rename_in_place(self.fresh(names.get(variable.name, variable.name)))
        self.by_type: dict[type, list[Any]] = defaultdict(list)
        for node in self.nodes:
            self.by_type[type(node)].append(node)
        self.entry = last_function(tree) if LAST_FUNCTION in keep else None
        self.quotes = self._double_quoted()
        self.printer = Printer(self.quotes)
        self.text = self.printer.module(tree)

    @classmethod
    def of(
        cls, source: str, keep: frozenset[str], names: Mapping[str, str] | None = None
    ) -> "PythonProgram | None":
        """None if the source is not Python that can be printed again and mean the same."""
        if (_CODING_LINE.match(source) and not source.isascii()) or (tree := parse(source)) is None:
            return None
        if is_too_deep(tree) or _READS_ITSELF.search(source) or _is_too_large(tree):
            return None
        try:
            return cls(source, tree, keep, names or {})
        except UnprintableError:
            return None

    def fresh(self, wish: str = "") -> str:
        """The stand-in for a new variable."""
        stand_in = next(self._unused)
        self.names[stand_in] = wish
        self._translation[ord(stand_in)] = wish
        return stand_in

    @cached_property
    def spare(self) -> str:
        """A stand-in for rewrites that need only one, and are not made together."""
        return self.fresh()

    def _double_quoted(self) -> dict[ast.AST, str]:
        if '"' not in self.source:
            return {}
        lines = self.source.encode().splitlines()
        return {
            node: '"'
            for node in self.by_type[ast.Constant] + self.by_type[ast.JoinedStr]
            if node.end_lineno <= len(lines)
            and lines[node.end_lineno - 1][: node.end_col_offset][-1:] == b'"'
        }

    # Finding things

    def each(self, kind: type[Node]) -> list[Node]:
        return self.by_type.get(kind, [])

    @cached_property
    def blocks(self) -> list[list[ast.stmt]]:
        found = (
            getattr(node, field, None)
            for node in self.nodes
            if "body" in node._fields
            for field in BLOCK_FIELDS
        )
        return [block for block in found if block and isinstance(block, list)]

    @cached_property
    def block_of(self) -> dict[ast.AST, list[ast.stmt]]:
        return {statement: block for block in self.blocks for statement in block}

    @cached_property
    def values(self) -> set[ast.AST]:
        """The expressions that any other could replace: no targets, patterns or parts of f-strings."""
        fixed = {node for case in self.each(ast.match_case) for node in self.inside(case.pattern)}
        fixed.update(part for node in self.each(ast.JoinedStr) for part in node.values)
        fixed.update(node.format_spec for node in self.each(ast.FormattedValue) if node.format_spec)
        return {
            node
            for node in self.nodes
            if isinstance(node, ast.expr)
            and node not in fixed
            and self.parent[node] not in self.hazards.sealed
            and not isinstance(node, ast.Starred | ast.Slice)
            and not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        }

    @cached_property
    def values_by_type(self) -> dict[type, list[Any]]:
        found = {
            kind: [node for node in nodes if node in self.values] for kind, nodes in self.by_type.items()
        }
        return defaultdict(list, found)

    def is_called(self, node: ast.AST) -> bool:
        return node is getattr(self.parent[node], "func", None)

    def touching(self, start: int, end: int) -> set[ast.AST]:
        """The nodes that have a part in that span of the source, and those around them."""
        line_starts = [*accumulate(map(len, self.source.splitlines(keepends=True)), initial=0)]
        found: set[ast.AST] = set()
        for node in self.nodes:
            if isinstance(node, ast.expr | ast.stmt | ast.arg) and node.end_lineno and node.end_col_offset:
                first = line_starts[node.lineno - 1] + node.col_offset
                if first <= end and line_starts[node.end_lineno - 1] + node.end_col_offset >= start:
                    found.update((node, self.parent[node]))
        return found

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parent:
            node = self.parent[node]
            yield node

    def statement_of(self, node: ast.AST) -> ast.stmt:
        while not isinstance(node, ast.stmt):
            node = self.parent[node]
        return node

    def inside(self, node: ast.AST) -> list[ast.AST]:
        """The node and its descendants, in running order."""
        span = self.span[node]
        return self.nodes[span.start : span.stop]

    def holds(self, outer: ast.AST, inner: ast.AST) -> bool:
        return self.span[inner].start in self.span[outer]

    def is_private(self, variable: Variable) -> bool:
        """Whether its mentions are all that can see the variable."""
        return variable not in self.pinned and not any(
            self.statement_of(binding) is self.entry and variable.scope is self.module
            for binding in variable.bindings
        )

    def trusts(self, rewrite: Rewrite) -> bool:
        """Whether the rewrite keeps the meaning, here."""
        if not rewrite.safe or (
            rewrite.moves and (self._has_namesakes or self.hazards.has_hiding_type_parameter)
        ):
            return False
        return not (self.hazards.has_finalizers and self._alters_bindings(rewrite.changes))

    def _alters_bindings(self, changes: Changes) -> bool:
        """Whether some name may hold an object for a longer or a shorter time afterwards."""
        old = [part for node in changes for part in self.inside(node)]
        new = {*walk(*replaced_all([*changes], changes))}
        if any(isinstance(node, ast.NamedExpr) and node not in self.span for node in new):
            return True
        for node in old:
            is_dropped_function = isinstance(node, ast.FunctionDef) and changes.get(node, node) is None
            if isinstance(node, ast.Name | ast.arg) or is_dropped_function:
                variable = self.variable_of.get(node)
                if variable and node in variable.bindings and node not in new:
                    return True
        return False

    @cached_property
    def _has_namesakes(self) -> bool:
        """Whether a local that has no stand-in hides an outer name, which moved code might be reading."""
        return any(
            self.scope_of[outer].variables.get(variable.name) not in (None, variable)
            for variable in self.pinned
            if not isinstance(variable.scope.node, ast.Module | ast.ClassDef)
            for outer in (variable.scope.node, *self.ancestors(variable.scope.node))
        )

    def sole_value(self, variable: Variable) -> ast.expr | None:
        """What a variable holds, if one plain assignment is its only binding."""
        if len(variable.bindings) != 1 or variable.name in self.reserved:
            return None
        holder = self.parent[variable.bindings[0]]
        if isinstance(holder, ast.Assign | ast.NamedExpr):
            return holder.value
        return None

    def rebuilt(self, rebuild: Callable[[ast.AST, Any], Replacement]) -> Changes:
        """The changes for a rewrite that may touch a node and its descendants alike."""
        return {old: new for old in self.tree.body if (new := rebuilt(old, rebuild)) is not old}

    def changed(self, node: ast.AST, changes: Changes) -> Any:
        """A part of the tree, with the changes made."""
        return replaced(node, changes, {holder for old in changes for holder in self.ancestors(old)})

    # Printing

    def slot(self, changes: Changes) -> Slot | None:
        """The text with real names, after changes that put `HOLE` in one place."""
        printer = HolePrinter(self.printer)
        try:
            text = printer.module(self.changed(self.tree, changes))
        except (UnprintableError, RecursionError):
            return None
        before, _, after = self.with_own_names(text).partition(HOLE.id)
        return Slot(before, after, printer.level)

    def own_code(self, node: Any) -> PrintedCode:
        """An expression with real names, for a slot."""
        text, level = self.printer.spelled(node)
        return PrintedCode(self.with_own_names(text), level)

    def printed(self, changes: Changes) -> str | None:
        """The working text after the changes, or None if it has no spelling or loses the entry function."""
        holders: set[ast.AST] = set()
        for node, new in changes.items():
            holders.update(self.ancestors(node))
            if isinstance(new, ast.stmt) and not hasattr(new, "lineno"):
                ast.copy_location(new, node)
        tree = replaced(self.tree, changes, holders)
        if self.entry and not self._keeps_entry(tree, changes):
            return None
        try:
            return self.printer.module(tree)
        except (UnprintableError, RecursionError):
            return None

    def _keeps_entry(self, tree: ast.Module, changes: Changes) -> bool:
        last = last_function(tree)
        if last is None or self.entry is None:
            return False
        return last is changes.get(self.entry) or _function_name(last) == _function_name(self.entry)

    def spelling(self, node: ast.AST) -> str:
        """A text that is equal for equal nodes of any kind."""
        if isinstance(node, ast.stmt):
            return self.printer.statement(node)
        if isinstance(node, ast.expr) and not isinstance(node, ast.FormattedValue):
            return self.code(node)
        return ast.dump(node)

    def code(self, node: Any) -> str:
        """An expression's working text. Equal texts are equal expressions over the same variables."""
        return self.printer.at(node)

    def with_own_names(self, text: str) -> str:
        return text.translate(self._translation)

    @cached_property
    def _shadows_a_builtin(self) -> bool:
        return any(name != "_" and hasattr(builtins, name) for name in self.names.values())

    def finished(self, text: str, *, moved: bool = False, shorten: bool = False) -> str | None:
        """A working text with real names in it."""
        if not (moved or shorten or self._shadows_a_builtin):
            return self.with_own_names(text)
        if (tree := parse(text)) is None:
            return None
        names = self.palette(tree).assign(self.names, shorten=shorten)
        return text.translate({ord(stand_in): name for stand_in, name in names.items()})

    def palette(self, tree: ast.Module) -> naming.Palette:
        scopes = Scopes(tree)  # a kept name that the source binds is in the way only where it is visible
        return naming.Palette(scopes, self.names, self.reserved | (self.keep - scopes.module.bound))

    def then(self, text: str) -> "PythonProgram | None":
        """The program that a working text of this one spells."""
        after = PythonProgram.of(text, self.keep, self.names)
        if after and any(variable.name in self.names for variable in after.pinned):
            return None  # its stand-in would never get a real name
        return after


def _is_too_large(tree: ast.Module) -> bool:
    nodes = [*ast.walk(tree)]
    return (
        len(nodes) > _MOST_NODES
        or len({node.id for node in nodes if isinstance(node, ast.Name)}) > _MOST_NAMES
    )


def last_function(tree: ast.Module) -> ast.stmt | None:
    for statement in reversed(tree.body):
        if isinstance(statement, DEFS) or isinstance(getattr(statement, "value", None), ast.Lambda):
            return statement
    return None


def _function_name(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name=name) | ast.Assign([ast.Name(name), *_]) | ast.AnnAssign(ast.Name(name)):
            return name
    return ""
