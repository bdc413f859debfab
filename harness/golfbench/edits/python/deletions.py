"""Guesses that a part of the program is not needed."""

import ast
from collections.abc import Iterator

from golfbench.edits.python.library import callee
from golfbench.edits.python.program import Program, Rewrite
from golfbench.edits.python.syntax import DEFS, altered, children, is_compound

# Calls that readable code makes to be careful or clear.
_CONVERSIONS = frozenset(
    """list tuple set frozenset sorted str int float bool abs iter dict round .strip .rstrip .lstrip .lower
    .upper .copy .keys .replace""".split()  # noqa: SIM905
)


def formalities(program: Program) -> Iterator[Rewrite]:
    """Checks, handlers and conversions that valid input seldom needs."""
    for statement in program.nodes:
        match statement:
            case ast.Assert() | ast.Raise() | ast.Delete():
                yield Rewrite("delete a check", {statement: None})
            case ast.If(_, [ast.Raise() | ast.Continue() | ast.Break() | ast.Return()], otherwise):
                yield Rewrite("delete a check", {statement: otherwise})
            case ast.Expr(ast.Call() as site) if callee(program, site) == "sys.setrecursionlimit":
                yield Rewrite("delete a statement", {statement: None}, tidy=True)
            case ast.Try(body, handlers, otherwise, final):
                yield Rewrite("delete try", {statement: body + otherwise + final})
                if handlers and handlers[-1].type:
                    yield Rewrite("bare except", {handlers[-1]: altered(handlers[-1], type=None, name=None)})
                yield from (Rewrite("delete a handler", {handler: None}) for handler in handlers)
            case ast.FunctionDef(decorator_list=decorators) | ast.ClassDef(decorator_list=decorators):
                for decorator in decorators:
                    yield Rewrite("delete a decorator", {decorator: None}, tidy=True)
                    if isinstance(decorator, ast.Call):
                        yield Rewrite("delete a decorator's options", {decorator: decorator.func})
        match statement:
            case ast.If(_, body, [ast.Raise()]):
                yield Rewrite("the last test to else", {statement: body})
            case ast.If(_, body, []) if isinstance(program.parent[statement], ast.If):
                yield Rewrite("the last test to else", {statement: body})
            case ast.Raise(ast.Call(function)):
                yield Rewrite("delete a message", {statement: ast.Raise(function)})
            case ast.ClassDef(bases=bases):
                yield from (Rewrite("delete a base", {base: None}, tidy=True) for base in bases)
    for site in program.each(ast.Call):
        yield from _call_formalities(program, site)


def _call_formalities(program: Program, site: ast.Call) -> Iterator[Rewrite]:
    called = callee(program, site)
    if called in _CONVERSIONS and (inner := [vars(site.func)["value"]] if called[0] == "." else site.args):
        yield Rewrite(f"delete {called}()", {site: inner[0]})
    if site.keywords and called not in ("print", "sorted", "min", "max", ".sort", "dict"):
        plain = altered(site, args=site.args + [item.value for item in site.keywords], keywords=[])
        yield Rewrite("keywords to positions", {site: plain})
    for item in site.keywords:
        yield Rewrite("delete an argument", {item: None})


def statements(program: Program) -> Iterator[Rewrite]:
    for block in program.blocks:
        for statement in block:
            if statement is not program.entry and not _is_relied_on(program, statement):
                yield Rewrite("delete a statement", {statement: None})
            if is_compound(statement) and not isinstance(statement, (*DEFS, ast.ClassDef, ast.Match)):
                parts = vars(statement)
                if not _is_relied_on(program, parts.get("target")):
                    yield Rewrite("keep only the body", {statement: parts["body"]})
                if parts.get("orelse"):
                    yield Rewrite("keep only else", {statement: parts["orelse"]})
                    yield Rewrite("delete else", {statement: altered(statement, orelse=[])})
    for statement in program.each(ast.Return):
        if statement.value:
            yield Rewrite("delete a result", {statement.value: None})
            yield Rewrite("delete return", {statement: ast.Expr(statement.value)})
    for case in program.each(ast.match_case):
        yield Rewrite("delete a case", {case: None})
        yield Rewrite("match anything", {case.pattern: ast.MatchAs()})


def _is_relied_on(program: Program, node: ast.AST | None) -> bool:
    """Whether the node holds the only bindings of a variable that is read elsewhere."""
    for part in program.inside(node) if node else ():
        variable = program.variable_of.get(part)
        if variable and part in variable.bindings and node:
            sources = [b for b in variable.bindings if not isinstance(program.parent[b], ast.AugAssign)]
            is_only = all(program.holds(node, binding) for binding in sources)
            if is_only and not all(program.holds(node, read) for read in variable.reads):
                return True
    return False


def conditions(program: Program) -> Iterator[Rewrite]:
    label = "delete a condition"
    for connective in program.each(ast.BoolOp):
        for operand in connective.values:
            others = [other for other in connective.values if other is not operand]
            yield Rewrite(
                label, {connective: altered(connective, values=others) if others[1:] else others[0]}
            )
    for choice in program.each(ast.IfExp):
        yield from (Rewrite(label, {choice: branch}) for branch in (choice.body, choice.orelse))
    for clause in program.each(ast.comprehension):
        yield from (Rewrite(label, {condition: None}) for condition in clause.ifs)
    for chain in program.each(ast.Compare):
        if len(chain.ops) > 1:
            yield Rewrite(label, {chain: ast.Compare(chain.left, chain.ops[:-1], chain.comparators[:-1])})
            yield Rewrite(
                label, {chain: ast.Compare(chain.comparators[0], chain.ops[1:], chain.comparators[1:])}
            )


def operands(program: Program) -> Iterator[Rewrite]:
    """Puts a part of an expression in place of the whole, or drops an item."""
    for node in program.nodes:
        parts: list[ast.AST] = []
        match node:
            case ast.BinOp() | ast.UnaryOp() | ast.Compare() | ast.NamedExpr() if node in program.values:
                parts = children(node)
            case ast.Call(function, arguments):
                parts = [*arguments, *([function.value] if isinstance(function, ast.Attribute) else [])]
                if len(arguments) > 1 and callee(program, node):
                    yield Rewrite("delete an argument", {arguments[-1]: None})
            case ast.Subscript(value, ast.Slice() as cut):
                parts = [value]
                yield from (Rewrite("delete a bound", {bound: None}) for bound in children(cut))
            case ast.List(items) | ast.Tuple(items) | ast.Set(items) if (
                node in program.values and len(items) < 9
            ):
                yield from (Rewrite("delete an item", {item: None}, constant=True) for item in items)
            case ast.FormattedValue(format_spec=ast.expr() as layout):
                yield Rewrite("delete a format", {layout: None}, constant=True)
        for part in parts:
            if part in program.values and not (isinstance(part, ast.Constant) and len(parts) > 1):
                yield Rewrite("keep only a part", {node: part})
