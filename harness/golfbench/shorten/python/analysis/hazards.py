"""What in a whole program can make an ordinary rewrite change its meaning."""

import ast
import builtins
import importlib
from collections.abc import Iterator
from functools import cached_property, reduce
from types import ModuleType

from golfbench.shorten.python.analysis.modules import KNOWN_MODULES
from golfbench.shorten.python.analysis.scopes import Scopes, Variable
from golfbench.shorten.python.syntax import DEFS, string, walk

# Their parts run late, or their text can be read back, so they are left as they are.
_SEALED = ("TemplateStr", "TypeAlias", "TypeVar", "ParamSpec", "TypeVarTuple")
_REBINDERS = frozenset(
    ("setattr", "delattr", "__setattr__", "vars", "__dict__", "exec", "contextlib", "tzset")
)
_NAME_READERS = frozenset(
    ("__name__", "__qualname__", "co_name", "co_qualname", "_getframe", "__code__", "__class__")
)
_MERE_CALLERS = frozenset(
    "map filter sorted min max sort reduce sub accumulate starmap groupby cmp_to_key isinstance".split()  # noqa: SIM905
)
_MERE_WRAPPERS = ("cache", "lru_cache", "staticmethod", "classmethod", "property")


def _word(node: ast.AST) -> str:
    """The last part of what a name, an attribute or a call of either spells."""
    node = getattr(node, "func", node)
    return getattr(node, "id", None) or getattr(node, "attr", "")


class Hazards:
    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes
        nodes = scopes.nodes
        self._modules = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
        self._modules |= {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
        self._words = {*map(_word, nodes), *self._modules}
        self._words |= {node.name for node in nodes if isinstance(node, (*DEFS, ast.alias))}
        self._uses_unknown_code = not self._modules <= KNOWN_MODULES
        roots = [node for node in nodes if type(node).__name__ in _SEALED]
        self.sealed = {*walk(*roots)}
        parameters = {root.name for root in roots if isinstance(getattr(root, "name", None), str)}  # type: ignore[attr-defined]
        self.sealed_names = {node.id for node in self.sealed if isinstance(node, ast.Name)} | parameters
        bound = {variable.name for variable in scopes.variables if variable.bindings}
        #: Code that is moved into a generic function may then read the wrong thing.
        self.has_hiding_type_parameter = not parameters.isdisjoint(bound | vars(builtins).keys())
        self.shown = {*self._shown()}

    def is_steady_attribute(self, full_name: str) -> bool:
        """Whether a name such as `sys.stdout.write` means one thing for the whole run."""
        root, *path = full_name.split(".")
        if not path:
            return True
        changed = {
            node.attr
            for node in self._scopes.nodes
            if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
        }
        if self._uses_unknown_code or self._words & _REBINDERS or not changed.isdisjoint(path):
            return False
        try:
            owner = importlib.import_module(root) if root in KNOWN_MODULES else getattr(builtins, root)
            value = reduce(getattr, path, owner)
        except AttributeError:  # reading it at the start would raise too soon
            return False
        return len(path) == 1 or callable(value) or isinstance(value, ModuleType)

    @cached_property
    def has_finalizers(self) -> bool:
        """Whether it may matter for how long a name keeps an object alive."""
        nodes, parent = self._scopes.nodes, self._scopes.parent
        has_cleanup = any(isinstance(node, ast.Try | ast.With) for node in nodes)
        is_at_once = (ast.Attribute, ast.Starred, ast.For, ast.comprehension, ast.withitem)
        return (
            self._uses_unknown_code
            or not self._words.isdisjoint(("__del__", "id", "getrefcount", "memoryview", "TextIOWrapper"))
            or (has_cleanup and any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes))
            or any(
                isinstance(node, ast.Call)
                and _word(node) in ("open", "fdopen")
                and not isinstance(parent[node], is_at_once)
                for node in nodes
            )
        )

    def _shown(self) -> Iterator[Variable]:
        """The functions and classes whose own names the program may get to see."""
        scopes = self._scopes
        reads_names = (
            self._uses_unknown_code
            or any(isinstance(node, ast.Attribute) and node.attr in _NAME_READERS for node in scopes.nodes)
            or any(word in (string(node) or "") for node in scopes.nodes for word in _NAME_READERS)
            or any(
                isinstance(node, ast.ExceptHandler)
                and node.name
                and _word(node.type or node) not in ("ValueError", "KeyError")
                for node in scopes.nodes
            )
        )
        for node in scopes.nodes:
            if isinstance(node, (*DEFS, ast.ClassDef)):
                variable, is_class = scopes.variable_of[node], isinstance(node, ast.ClassDef)
                is_wrapped = any(_word(item) not in _MERE_WRAPPERS for item in node.decorator_list)
                is_typed = is_class and (bool(node.bases) or "type" in self._words)  # type: ignore[union-attr]
                if (
                    reads_names
                    or is_wrapped
                    or is_typed
                    or not all(map(self._is_only_called, variable.reads))
                ):
                    yield variable

    def _is_only_called(self, read: ast.Name) -> bool:
        user = self._scopes.parent[read]
        if isinstance(user, ast.keyword):
            user = self._scopes.parent[user]
        if isinstance(user, ast.Call):
            return user.func is read or _word(user) in _MERE_CALLERS
        return isinstance(user, ast.Attribute | ast.arg | ast.FunctionDef)  # a member, a hint or a decorator
