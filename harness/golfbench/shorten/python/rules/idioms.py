"""Applies the table in idioms.toml, which also explains the notation."""

import ast
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from golfbench.shorten.python.analysis import facts, motion
from golfbench.shorten.python.analysis.kinds import kind
from golfbench.shorten.python.analysis.library import replaced_builtins
from golfbench.shorten.python.analysis.modules import KNOWN_MODULES
from golfbench.shorten.python.measuring import together
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.rules.patterns import (
    NEW_VARIABLES,
    Bindings,
    dotted,
    filled,
    matches,
    placeholder,
    placeholders,
)
from golfbench.shorten.python.syntax import COMPREHENSIONS, Replacement, constant_value, string, walk

TYPES = {known.__name__: known for known in (bool, int, float, str, list, tuple, set, dict, range)}
_LONGEST_LIST = 10**6
_TELLING = (
    ast.operator,
    ast.cmpop,
    ast.boolop,
    ast.unaryop,
    ast.Slice,
    ast.List,
    ast.ListComp,
    ast.GeneratorExp,
    ast.IfExp,
)
_PLACES = {"test": facts.is_test, "iterated": facts.is_iterated, "discarded": facts.is_discarded}


@dataclass(frozen=True)
class PythonIdiom:
    old: str
    new: str
    when: str = ""
    safe: bool | str = False
    constant: bool = False
    example: str = ""  # only the tests run it

    @cached_property
    def label(self) -> str:
        return " ".join(f"{self.old} to {self.new or 'nothing'}".split())

    @cached_property
    def pattern(self) -> list[Any]:
        """One expression, or statements."""
        body = ast.parse(self.old).body
        is_expression = all(len(side) == 1 and isinstance(side[0], ast.Expr) for side in (body, self._new))
        if is_expression:
            return [vars(body[0])["value"]]
        return body

    @cached_property
    def template(self) -> list[Any]:
        if isinstance(self.pattern[0], ast.expr):
            return [vars(self._new[0])["value"]]
        return self._new

    @cached_property
    def _new(self) -> list[ast.stmt]:
        return ast.parse(self.new).body

    @cached_property
    def words(self) -> set[str]:
        """The last part of each name and attribute, all of which a source needs in order to match."""
        found = (getattr(node, "attr", None) or dotted(node) for node in walk(*self.pattern))
        return {word for word in found if word} - self.modules

    @cached_property
    def kinds(self) -> set[type]:
        """The same for its operators and its kinds of display."""
        return {
            type(node) for part in self.pattern for node in ast.walk(part) if isinstance(node, _TELLING)
        } - {ast.USub}

    @cached_property
    def modules(self) -> set[str]:
        owners = (dotted(node.value) for node in walk(*self.pattern) if isinstance(node, ast.Attribute))
        return {owner for owner in owners if owner in KNOWN_MODULES}

    @cached_property
    def new_names(self) -> set[str]:
        old, new = ({dotted(node) for node in walk(*side)} for side in (self.pattern, self.template))
        return {word for word in new - old if word}

    @cached_property
    def new_modules(self) -> set[str]:
        return {word.partition(".")[0] for word in self.new_names if "." in word}

    @cached_property
    def recounted(self) -> set[str]:
        """The placeholders that are written more or fewer times afterwards."""
        old, new = Counter(placeholders(self.pattern)), Counter(placeholders(self.template))
        return {word for word in old if old[word] != new[word]}

    @cached_property
    def moves(self) -> bool:
        has_scope = any(
            isinstance(node, (*COMPREHENSIONS, ast.Lambda)) for node in walk(*self.pattern, *self.template)
        )
        return has_scope or not NEW_VARIABLES.isdisjoint(placeholders(self.template))


@cache
def table() -> list[PythonIdiom]:
    groups = tomllib.loads(files(__package__).joinpath("idioms.toml").read_text(encoding="utf-8"))
    return [PythonIdiom(**entry) for group in groups.values() for entry in group]


def idioms(program: PythonProgram) -> Iterator[Rewrite]:
    words = {node.attr for node in program.each(ast.Attribute)} | {node.id for node in program.each(ast.Name)}
    words |= {alias.name for alias in program.each(ast.alias)}
    shadowed = {variable.name for variable in program.pinned if variable.bindings}
    shadowed |= replaced_builtins(program)
    kinds = {type(node) for node in ast.walk(program.tree)}
    for idiom in table():
        if idiom.kinds <= kinds and idiom.words <= words and shadowed.isdisjoint(idiom.new_names):
            found = list(applied(program, idiom))
            yield from found
            if len(found) > 1 and idiom.modules:  # only the last use to go takes the import with it
                changes, safe = together(program, found), all(rewrite.safe for rewrite in found)
                yield Rewrite(
                    f"{idiom.label}, everywhere", changes, safe, idiom.constant, idiom.moves, tidy=True
                )


def applied(program: PythonProgram, idiom: PythonIdiom) -> Iterator[Rewrite]:
    for nodes in _places(program, idiom):
        for bound in matches(program, idiom.pattern, nodes, {}):
            if not _all_hold(program, idiom.when, nodes, bound) or _is_hopeless(program, idiom, bound):
                continue
            if not idiom.new_modules <= bound.keys():
                continue  # the program has no name for the module
            safe = (
                idiom.safe is not False
                and (idiom.safe is True or _all_hold(program, str(idiom.safe), nodes, bound))
                and all(_is_repeatable(program, bound[word]) for word in idiom.recounted)
                and not (idiom.moves and (program.reflective or facts.is_in_class_body(program, nodes[0])))
            )
            new = filled(program, idiom.template, bound)
            changes: dict[ast.AST, Replacement] = dict.fromkeys(nodes)
            changes[nodes[0]] = new[0] if len(new) == 1 else new
            tidy = bool(idiom.modules) and not safe
            yield Rewrite(idiom.label, changes, safe, idiom.constant, idiom.moves, tidy)


def _places(program: PythonProgram, idiom: PythonIdiom) -> Iterator[list[Any]]:
    first = idiom.pattern[0]
    if isinstance(first, ast.stmt):
        for statement in program.each(type(first)):
            block = program.block_of[statement]
            rest = block[block.index(statement) :]
            if placeholder(idiom.pattern[-1]):  # it takes all that follows
                yield rest
            else:
                yield rest[: len(idiom.pattern)]
    else:
        forms = (ast.Name, ast.Attribute) if dotted(first) else (type(first),)
        yield from ([node] for form in forms for node in program.values_by_type[form])


def _is_repeatable(program: PythonProgram, node: ast.AST) -> bool:
    return isinstance(node, ast.Name) or facts.is_pure(program, node)


def _is_hopeless(program: PythonProgram, idiom: PythonIdiom, bound: Bindings) -> bool:
    """Whether a value is known to have none of the types that would make the idiom safe."""
    for condition in str(idiom.safe).split():
        word, _, options = condition.partition(":")
        wanted = {TYPES.get(option) for option in options.split("|")}
        if wanted & {int, bool}:
            wanted.update((int, bool))
        if None not in wanted and (known := kind(program, bound[word])) and known not in wanted:
            return True
    return False


def _all_hold(program: PythonProgram, conditions: str, nodes: list[Any], bound: Bindings) -> bool:
    for condition in conditions.split():
        word, _, options = condition.rpartition(":")
        node = bound[word] if word else nodes[0]
        if not any(_holds(program, option, node) for option in options.split("|")):
            return False
    return True


def _holds(program: PythonProgram, quality: str, node: Any) -> bool:
    if quality in TYPES:
        return kind(program, node) is TYPES[quality]
    if quality in _PLACES:
        return _PLACES[quality](program, node)
    variable = program.variable_of.get(node)
    match quality:
        case "pure":
            return facts.is_pure(program, node)
        case "literal":
            return facts.is_immutable_literal(node)
        case "truthy":
            return bool(constant_value(node))
        case "modest":
            return not isinstance(number := constant_value(node), int) or number < _LONGEST_LIST
        case "steady":
            return variable is not None and motion.is_steady(program, variable)
        case "char":
            return len(string(node) or "") == 1
        case "name":
            return variable is not None
        case "item":
            return isinstance(node, ast.Subscript | ast.Attribute)
        case "local":
            return (
                variable is not None and variable.scope is program.scope_of[node] and bool(variable.bindings)
            )
        case "unused":
            return variable is not None and not variable.reads and program.is_private(variable)
    raise ValueError(f"idioms.toml has the unknown condition {quality!r}")
