"""Which variables may be renamed, and the shortest names that keep them apart."""

import ast
import builtins
import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import count, product
from string import ascii_letters

from golfbench.shorten.python.analysis.modules import exports
from golfbench.shorten.python.analysis.scopes import Scopes, Variable
from golfbench.shorten.python.syntax import FUNCTIONS, string

LETTERS = ascii_letters + "_"
_LISTING_CALLS = ("locals", "globals", "vars", "dir")
_LISTING_ATTRIBUTES = ("modules", "f_locals", "f_globals", "__globals__", "__code__", "signature")


def short_names() -> Iterator[str]:
    for length in count(1):
        for name in map("".join, product(LETTERS, repeat=length)):
            if not keyword.iskeyword(name) and not hasattr(builtins, name):
                yield name


def is_reflective(scopes: Scopes) -> bool:
    """Whether the program can reach its variables through strings."""
    return _uses_a_builtin(scopes, ("eval", "exec")) or _lists_its_variables(scopes)


def _lists_its_variables(scopes: Scopes) -> bool:
    return _uses_a_builtin(scopes, _LISTING_CALLS) or any(
        getattr(node, "attr", "") in _LISTING_ATTRIBUTES
        or (isinstance(node, ast.alias) and node.name == "__main__")
        for node in scopes.nodes
    )


def _uses_a_builtin(scopes: Scopes, names: Collection[str]) -> bool:
    found = scopes.module.variables
    return any(name in found and not found[name].bindings for name in names)


def reachable_names(scopes: Scopes) -> set[str]:
    """The names that a reflective program may spell out as it runs."""
    words = words_in_strings(scopes)
    if _lists_its_variables(scopes):
        return words | {variable.name for variable in scopes.variables}
    # A string such as "xyz" may be a row of one-letter names.
    return words.union(*(text for node in scopes.nodes if (text := string(node)) in words and text))


def words_in_strings(scopes: Scopes) -> set[str]:
    texts = []
    for node in scopes.nodes:
        match node:
            case ast.Constant(str(text)):
                texts.append(text)
            case ast.Constant(bytes(data)):
                texts.append(data.decode("latin-1"))
    return set(re.findall(r"[^\W\d]\w*", " ".join(texts)))


def pinned_variables(scopes: Scopes, words: Collection[str], keep: Collection[str]) -> set[Variable]:
    """The variables whose names mean something outside their own mentions."""
    names = set(words)
    keywords: set[str | None] = set()
    for node in scopes.nodes:
        if isinstance(node, ast.Call) and node.keywords and not _calls_a_builtin(node, scopes):
            keywords.update(item.arg for item in node.keywords)
        elif isinstance(node, ast.ClassDef):
            keywords.update(item.arg for item in node.keywords)
            # A class body reads a name from outside until it has bound that name itself.
            inner = next(scope for scope in scopes.all if scope.node is node)
            names.update(variable.name for variable in inner.variables.values() if variable.reads)
        elif isinstance(node, ast.JoinedStr):
            names.update(_self_documented(node))

    def is_pinned_by(binding: ast.AST) -> bool:
        if isinstance(binding, ast.arg):
            return binding.arg in keywords or None in keywords
        return isinstance(binding, ast.alias) and not binding.asname

    starred = [
        exports(node.module or "")
        for node in scopes.nodes
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    ]
    return {
        variable
        for variable in scopes.variables
        if not variable.bindings
        or variable.name in names
        or variable.name.startswith("__")
        or isinstance(variable.scope.node, ast.ClassDef)
        or any(map(is_pinned_by, variable.bindings))
        or (
            variable.scope is scopes.module
            and (variable.name in keep or _starts_out_bound(variable, scopes, starred))
        )
    }


def _self_documented(node: ast.JoinedStr) -> Iterator[str]:
    """The names in `{name=}` fields."""
    for before, part in zip(node.values, node.values[1:], strict=False):
        match part:
            # 114 is the code of the `r` in `!r`, which the parser adds to such a field.
            case ast.FormattedValue(ast.Name(name), 114) if (string(before) or "").endswith(name + "="):
                yield name


def _calls_a_builtin(node: ast.Call, scopes: Scopes) -> bool:
    if isinstance(node.func, ast.Attribute):
        return node.func.attr == "sort" and not any(
            getattr(other, "name", "") == "sort" for other in scopes.nodes
        )
    variable = scopes.variable_of.get(node.func)
    return (
        variable is not None and not variable.bindings and variable.name in vars(builtins).keys() - {"dict"}
    )


def _starts_out_bound(variable: Variable, scopes: Scopes, starred: list[frozenset[str]]) -> bool:
    """Whether a global may be read as a builtin or a starred import before it is assigned."""
    is_builtin = variable.name != "_" and hasattr(builtins, variable.name)
    if not is_builtin and all(names and variable.name not in names for names in starred):
        return False
    first, _, scope, binds = variable.mentions[0]
    if not binds or scope is not scopes.module:
        return True
    while not isinstance(first, ast.stmt):
        first = scopes.parent[first]
        if isinstance(first, ast.AugAssign | ast.BoolOp | ast.IfExp):
            return True
    owner = scopes.parent[first]
    block = next((part for part in vars(owner).values() if isinstance(part, list) and first in part), [first])
    return scopes.span[variable.mentions[-1].node].start >= scopes.span[block[-1]].stop


class Palette:
    """Gives real names to stand-ins, reusing a name wherever scoping allows."""

    def __init__(self, scopes: Scopes, stand_ins: Collection[str], reserved: Collection[str]) -> None:
        self.uses: Counter[str] = Counter()
        self.rivals: dict[str, set[str]] = defaultdict(set)
        for variable in scopes.variables:
            if variable.name in stand_ins:
                self.uses[variable.name] += len(variable.mentions)
        keywords = {node.arg for node in scopes.nodes if isinstance(node, ast.keyword) and node.arg}
        for scope in scopes.all:
            names = {variable.name for variable in scope.visible}.union(reserved)
            if isinstance(scope.node, FUNCTIONS) and scope.node.args.kwarg:
                names |= keywords  # a parameter would take one that is meant for `**`
            for name in names.intersection(stand_ins):
                self.rivals[name] |= names - {name}

    def taken(self, stand_in: str, names: Mapping[str, str]) -> set[str]:
        return {names.get(rival, rival) for rival in self.rivals[stand_in]}

    def assign(self, preferred: Mapping[str, str], *, shorten: bool) -> dict[str, str]:
        """Keeps a preferred name that is free, unless told to shorten and it is longer than a letter."""
        names: dict[str, str] = {}
        order = [stand_in for stand_in, _ in self.uses.most_common()]
        for stand_in in order:
            wish = preferred.get(stand_in, "")
            is_letter = len(wish) == 1 and wish in LETTERS
            if wish and (is_letter or not shorten) and wish not in self.taken(stand_in, names):
                names[stand_in] = wish
        for stand_in in order:
            if stand_in not in names:
                taken = self.taken(stand_in, names)
                initial = preferred.get(stand_in, "").lstrip("_")[:1]
                wishes = [wish for wish in (initial, initial.swapcase()) if wish and wish in LETTERS]
                free = next((wish for wish in wishes if wish not in taken), None)
                names[stand_in] = free or next(name for name in short_names() if name not in taken)
        return names
