"""Which variable each name refers to, and the order in which a tree's nodes run."""

import ast
from dataclasses import dataclass, field
from typing import NamedTuple

from golfbench.shorten.python.syntax import COMPREHENSIONS, DEFS, FUNCTIONS, children

_NAME_FIELDS: dict[type, str] = {
    ast.ExceptHandler: "name",
    ast.MatchAs: "name",
    ast.MatchStar: "name",
    ast.MatchMapping: "rest",
}


@dataclass(eq=False)
class Scope:
    node: ast.AST
    parent: "Scope | None"
    bound: set[str] = field(default_factory=set)
    declared: dict[str, type] = field(default_factory=dict)  # to ast.Global or ast.Nonlocal
    variables: dict[str, "Variable"] = field(default_factory=dict)
    # Its own variables and the outer ones used in or below it: these need different names.
    visible: set["Variable"] = field(default_factory=set)


class Mention(NamedTuple):
    node: ast.AST
    field: str
    scope: Scope
    binds: bool


@dataclass(eq=False)
class Variable:
    """Builtins and names from `import *` are variables of the module with no bindings."""

    name: str
    scope: Scope
    mentions: list[Mention] = field(default_factory=list)
    bindings: list[ast.AST] = field(default_factory=list)
    reads: list[ast.Name] = field(default_factory=list)

    def rename_in_place(self, name: str) -> None:
        for node, attribute, _, _ in self.mentions:
            if isinstance(node, ast.Global | ast.Nonlocal):
                node.names = [name if old == self.name else old for old in node.names]
            else:
                setattr(node, attribute, name)
        self.name = name


class Scopes:
    def __init__(self, tree: ast.Module) -> None:
        self.module = Scope(tree, None)
        self.all = [self.module]
        self.nodes: list[ast.AST] = []  # parents first, then children in the order that they run
        self.span: dict[ast.AST, range] = {}  # where in `nodes` a node and its descendants are
        self.parent: dict[ast.AST, ast.AST] = {}
        self.scope_of: dict[ast.AST, Scope] = {}
        self.variable_of: dict[ast.AST, Variable] = {}
        self._mentions: list[tuple[str, Mention]] = []
        self._visit(tree, tree, self.module)
        del self.parent[tree]
        for name, mention in self._mentions:
            self._resolve(name, mention)
        self.variables = [variable for scope in self.all for variable in scope.variables.values()]

    def _visit(self, node: ast.AST, parent: ast.AST, scope: Scope, first: Scope | None = None) -> None:
        """`first` is the scope of a comprehension's first iterable, which runs outside it."""
        start = len(self.nodes)
        self.nodes.append(node)
        self.parent[node], self.scope_of[node] = parent, scope
        if isinstance(node, ast.Name):
            self._mention(node.id, node, "id", scope, not isinstance(node.ctx, ast.Load))
        elif isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            self._visit_definition(node, scope)
        elif isinstance(node, COMPREHENSIONS):
            inner = self._open(node, scope)
            first_loop, *other_loops = node.generators
            self._visit(first_loop, node, inner, scope)
            results = [child for child in children(node) if child not in node.generators]
            for child in (*other_loops, *results):
                self._visit(child, node, inner)
        elif isinstance(node, ast.comprehension):
            self._visit(node.iter, node, first or scope)
            for child in (node.target, *node.ifs):
                self._visit(child, node, scope)
        elif not isinstance(node, ast.Constant):
            self._note_names(node, scope)
            for part in _in_running_order(node):
                self._visit(part, node, scope)
        self.span[node] = range(start, len(self.nodes))

    def _visit_definition(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef, scope: Scope
    ) -> None:
        inner = self._open(node, scope)
        body = node.body if isinstance(node.body, list) else [node.body]
        for child in children(node):
            if isinstance(child, ast.arguments):
                start = len(self.nodes)
                self.nodes.append(child)
                self.parent[child], self.scope_of[child] = node, scope
                for part in children(child):
                    if isinstance(part, ast.arg):
                        self._mention(part.arg, part, "arg", inner, True)
                    self._visit(part, child, scope)
                self.span[child] = range(start, len(self.nodes))
            elif child not in body:
                self._visit(child, node, scope)
        if isinstance(node, (*DEFS, ast.ClassDef)):
            self._mention(node.name, node, "name", scope, True)
        for child in body:
            self._visit(child, node, inner)

    def _note_names(self, node: ast.AST, scope: Scope) -> None:
        if isinstance(node, ast.Global | ast.Nonlocal):
            for name in node.names:
                scope.declared[name] = type(node)
                self._mention(name, node, "names", scope, False)
        elif isinstance(node, ast.alias):
            if node.name != "*":
                self._mention(node.asname or node.name.partition(".")[0], node, "asname", scope, True)
        elif (attribute := _NAME_FIELDS.get(type(node))) and (identifier := getattr(node, attribute)):
            self._mention(identifier, node, attribute, scope, True)

    def _open(self, node: ast.AST, parent: Scope) -> Scope:
        self.all.append(Scope(node, parent))
        return self.all[-1]

    def _mention(self, name: str, node: ast.AST, attribute: str, scope: Scope, binds: bool) -> None:
        self._mentions.append((name, Mention(node, attribute, scope, binds)))
        if binds:
            if isinstance(self.parent.get(node), ast.NamedExpr):
                while isinstance(scope.node, COMPREHENSIONS) and scope.parent:
                    scope = scope.parent
            scope.bound.add(name)

    def _resolve(self, name: str, mention: Mention) -> None:
        scope = mention.scope
        passed = [scope]
        is_global = False
        while scope.parent:
            if scope is mention.scope or not isinstance(scope.node, ast.ClassDef):
                is_global = is_global or scope.declared.get(name) is ast.Global
                if name in scope.bound and name not in scope.declared and not is_global:
                    break
            scope = scope.parent
            passed.append(scope)
        if (variable := scope.variables.get(name)) is None:
            variable = scope.variables[name] = Variable(name, scope)
        for step in passed:
            step.visible.add(variable)
        variable.mentions.append(mention)
        self.variable_of[mention.node] = variable
        if mention.binds:
            variable.bindings.append(mention.node)
        node = mention.node
        if isinstance(node, ast.Name):
            is_updated = isinstance(self.parent[node], ast.AugAssign)
            if is_updated or not isinstance(node.ctx, ast.Store):
                variable.reads.append(node)


def _in_running_order(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, ast.Assign):
        return [node.value, *node.targets]
    if isinstance(node, ast.NamedExpr):
        return [node.value, node.target]
    if isinstance(node, ast.For | ast.AsyncFor):
        return [node.iter, node.target, *node.body, *node.orelse]
    if isinstance(node, ast.Dict):
        return [part for pair in zip(node.keys, node.values, strict=True) for part in pair if part]
    return children(node)
