"""Other ways to hand a loop its items: starred targets, `map`, and zipped lists in another order."""

import ast
from collections.abc import Iterator

from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import Replacement, altered, call, integer, name, no_parameters

Loop = ast.For | ast.comprehension
Comprehension = ast.ListComp | ast.GeneratorExp

# For each form of target, what its parts stand for. The starred part holds the rest.
_UNPACKINGS = (
    ("[*{}]",),
    ("{}[0]", "{}[1:]"),
    ("{}[:-1]", "{}[-1]"),
    ("{}[0]", "{}[1]", "{}[2:]"),
    ("{}[0]", "{}[1:-1]", "{}[-1]"),
)


def targets(program: PythonProgram) -> Iterator[Rewrite]:
    for node in program.nodes:
        if isinstance(node, Loop):
            yield from _rezipped(node)
        elif isinstance(node, Comprehension) and len(node.generators) == 1 and not node.generators[0].ifs:
            yield from _as_map(node)
            yield from _carried(node)
    for variable in program.variables:
        if len(variable.bindings) == 1 and isinstance(target := variable.bindings[0], ast.Name):
            yield from _starred(program, target)


def _zipped(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Call(ast.Name("zip"), sources, []):
            return sources
    return []


def _pairs(loop: Loop) -> list[tuple[ast.expr, ast.expr]]:
    """Each target with the zipped list that feeds it."""
    sources = _zipped(loop.iter)
    if isinstance(loop.target, ast.Tuple) and len(loop.target.elts) == len(sources):
        return [*zip(loop.target.elts, sources, strict=True)]
    return []


def _with_pairs(loop: Loop, pairs: list[tuple[ast.expr, ast.expr]]) -> dict[ast.AST, Replacement]:
    if len(pairs) == 1:
        return {loop.target: pairs[0][0], loop.iter: pairs[0][1]}
    names, sources = zip(*pairs, strict=True)
    return {loop.target: ast.Tuple([*names], ast.Load()), loop.iter: call("zip", *sources)}


def _rezipped(loop: Loop) -> Iterator[Rewrite]:
    """A list goes first or last. One that is itself zipped may be spread out, under a starred target."""
    pairs = _pairs(loop)
    for pair in pairs:
        target, source = pair
        rest, forms = [other for other in pairs if other is not pair], [pair]
        match _zipped(source):
            case [ast.Starred() as spread]:
                forms.append((ast.Starred(target, ast.Load()), spread))
        for form in forms:
            for order in ([form, *rest], [*rest, form]):
                yield Rewrite("zip in another way", _with_pairs(loop, order))


def _as_map(node: Comprehension) -> Iterator[Rewrite]:
    (loop,) = node.generators
    if not (sources := _zipped(loop.iter)):
        return
    functions: list[ast.expr] = []
    header = no_parameters()
    match loop.target:
        case ast.Name(word):
            functions.append(ast.Lambda(altered(header, vararg=ast.arg(word)), node.elt))
            match node.elt:
                case ast.Call(function, [ast.Name(argument)], []) if argument == word:
                    functions.append(function)  # `max` and `min` take their items either way
        case ast.Tuple(items):
            plain = [ast.arg(item.id) for item in items if isinstance(item, ast.Name)]
            match items[len(plain) :]:
                case []:
                    functions.append(ast.Lambda(altered(header, args=plain), node.elt))
                case [ast.Starred(ast.Name(word))]:
                    functions.append(ast.Lambda(altered(header, args=plain, vararg=ast.arg(word)), node.elt))
    for function in functions:
        mapped = call("map", function, *sources)
        for form in (mapped, ast.List([ast.Starred(mapped, ast.Load())], ast.Load())):
            yield Rewrite("comprehension to map", {node: form}, moves=True)


def _carried(node: Comprehension) -> Iterator[Rewrite]:
    """A list that is zipped in one place behind, as a variable that keeps the last result or item."""
    (loop,) = node.generators
    pairs = _pairs(loop)
    if len(pairs) < 2:
        return
    for pair in pairs:
        match pair:
            case ast.Name() as last, (
                ast.BinOp(ast.List([start]), ast.Add())
                | ast.List([start, ast.Starred()])
                | ast.Tuple([start, ast.Starred()])
            ):
                rest = [other for other in pairs if other is not pair]
                fewer = _with_pairs(loop, rest)
                clause = altered(loop, target=fewer[loop.target], iter=fewer[loop.iter])
                connective = ast.And() if integer(start) else ast.Or()
                both = ast.Tuple([node.elt, ast.NamedExpr(last, rest[0][0])], ast.Load())
                for item in (ast.NamedExpr(last, node.elt), ast.Subscript(both, ast.Constant(0), ast.Load())):
                    steps: list[ast.expr] = [ast.NamedExpr(last, start), ast.ListComp(item, [clause])]
                    yield Rewrite("carry the last item", {node: ast.BoolOp(connective, steps)}, moves=True)


def _starred(program: PythonProgram, target: ast.Name) -> Iterator[Rewrite]:
    """Slices and items of a variable, as parts of its target. Its other uses get the starred part."""
    if isinstance(program.parent[target], ast.NamedExpr | ast.Starred | ast.AugAssign):
        return
    uses: dict[ast.AST, str] = {}
    for read in program.variable_of[target].reads:
        user = program.parent[read]
        if isinstance(user, ast.Starred):
            user = program.parent[user]
        if user in program.values:
            uses[user] = program.code(user)
    for unpacking in _UNPACKINGS:
        forms = [form.format(target.id) for form in unpacking]
        if {*forms}.isdisjoint(uses.values()):
            continue
        parts: list[ast.expr] = []
        changes: dict[ast.AST, Replacement] = {}
        for form in forms:
            if ":" in form or "*" in form:
                part = name(target.id)
                parts.append(ast.Starred(part, ast.Load()))
            else:
                part = name(program.fresh())
                parts.append(part)
            changes |= {user: part for user, code in uses.items() if code == form}
        yield Rewrite("a starred target", {**changes, target: ast.Tuple(parts, ast.Load())}, moves=True)
