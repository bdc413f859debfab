"""A function that repeats one step on its argument, in each form that golfers write that in."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from golfbench.shorten.python.printing.expressions import ATOM
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import integer, name, parse, parse_expression, rebuilt, string, walk

Function = ast.FunctionDef | ast.Lambda

_LIKELY_COUNTS = (2, 4, 8, 96)  # where the source does not say
# The step turns `g` into the next `g`. {inner} is that step, made on what a further call returns.
_FORMS = (
    "{f}=lambda {header},{k}={last}:-{k}*{g} or {f}({step},{k}-1)",
    "{f}=lambda {header},{k}={last}:-{k}*{g} or {inner}",
    "{f}=lambda {header}:[{g}:={step} for {k} in[0]*{count}][-1]",
    "{f}=lambda {header}:[{g}:={step} for {k} in {g}][{last}]",
    "def {f}({header}):\n for {k} in[0]*{count}:{g}={step}\n return {g}",
)


class Repetition(NamedTuple):
    state: str  # the name that the step reads
    step: ast.expr
    rounds: int | None
    spent: str = ""  # a parameter that only this form needs


def repetitions(program: PythonProgram) -> Iterator[Rewrite]:
    for statement in program.tree.body:
        match statement:
            case ast.Assign([ast.Name(own)], ast.Lambda() as function):
                pass
            case ast.FunctionDef(own) as function:
                pass
            case _:
                continue
        if not function.args.args:
            continue
        for found in _recognised(program, own, function):
            for text in _written(program, own, function, found):
                if tree := parse(text):
                    yield Rewrite("repeat in another way", {statement: tree.body}, constant=True, moves=True)


def _recognised(program: PythonProgram, own: str, function: Function) -> Iterator[Repetition]:
    match function.body:
        case [ast.For(_, rounds, [ast.Assign([ast.Name(state)], step)]), ast.Return(ast.Name())]:
            yield Repetition(state, step, _length(rounds))
        case ast.Subscript(ast.ListComp(ast.NamedExpr(ast.Name(state), step), [loop])):
            yield Repetition(state, step, _length(loop.iter))
        case ast.Call(ast.NamedExpr(_, ast.Lambda(ast.arguments(args=[only]), step)), [ast.Call(_, [_])]):
            yield Repetition(only.arg, step, 2)
        case ast.Call(ast.Name(helper), [ast.Call(ast.Name(again), [ast.Name()])]) if helper == again:
            for default in function.args.defaults:
                match default:
                    case ast.Lambda(ast.arguments(args=[state_parameter]), step):
                        yield Repetition(state_parameter.arg, step, 2, helper)
        case ast.BoolOp(ast.Or(), [ast.Call(ast.Name("exec"), [ast.BinOp(code, ast.Mult(), count)]), _]):
            match getattr(parse(string(code) or ""), "body", None):
                case [ast.Assign([ast.Subscript(ast.Name(state))], step)]:
                    listed = ast.List([ast.Starred(step, ast.Load())], ast.Load())
                    yield from (Repetition(state, form, integer(count)) for form in (step, listed))
        case ast.BoolOp(ast.Or(), [ast.BinOp(_, ast.Mult(), ast.Name(state)), more]):
            yield from _recursion(program, own, function, state, more)


def _recursion(
    program: PythonProgram, own: str, function: Function, state: str, more: ast.expr
) -> Iterator[Repetition]:
    header = function.args
    if not header.defaults or (last := integer(header.defaults[0])) is None:
        return
    for site in program.inside(more):
        match site:
            case ast.Call(ast.Name(called), [argument, _]) if called == own:
                step = program.changed(more, {site: argument})
                yield Repetition(state, step, last + 1, header.args[-len(header.defaults)].arg)


def _length(rounds: ast.expr) -> int | None:
    match rounds:
        case ast.Call(_, [count]) | ast.BinOp(_, ast.Mult(), count):
            return integer(count)
        case ast.Tuple(items):
            return len(items)
    return None


def _written(program: PythonProgram, own: str, function: Function, found: Repetition) -> Iterator[str]:
    state, counter = function.args.args[0].arg, program.spare
    if any(getattr(node, "id", None) == found.spent for node in walk(found.step)):
        return

    def step_on(value: str) -> str:
        def swap(_: ast.AST, new: ast.AST) -> ast.AST:
            if isinstance(new, ast.Name) and new.id == found.state:
                return name(value)
            return new

        return program.printer.at(rebuilt(found.step, swap), ATOM)

    defaults = dict(zip(reversed(function.args.args), reversed(function.args.defaults), strict=False))
    others = [f"{key.arg}={program.code(value)}" for key, value in defaults.items() if key.arg != found.spent]
    header, step = ",".join([state, *reversed(others)]), step_on(state)
    parts = {"f": own, "g": state, "k": counter, "header": header, "step": step}
    counts = [found.rounds] if found.rounds else _LIKELY_COUNTS
    for count in counts:
        inner = step_on(f"{own}({state},{counter}-1)")
        yield from (form.format(**parts, inner=inner, count=count, last=count - 1) for form in _FORMS)
        if count == 2:
            yield f"{own}=lambda {header},{counter}=0:" + step_on(f"({counter}*{state} or {own}({state},1))")
            yield f"{own}=lambda {header},*{counter}:" + step_on(f"({counter} or {own}({state},*{state}))")
            yield f"{own}=lambda {header},{counter}=lambda {state}:{step}:{counter}({counter}({state}))"
        if node := parse_expression(step):
            yield from _in_exec(program, own, header, state, node, count)


def _in_exec(
    program: PythonProgram, own: str, header: str, state: str, step: ast.expr, count: int
) -> Iterator[str]:
    match step:
        case ast.List([ast.Starred(items)]):
            step = items  # a slice takes any iterable
    code = program.with_own_names(f"{state}[:]={program.code(step)};")
    # The string spells the names out, so the rest must keep them too.
    yield own + program.with_own_names(f"=lambda {header}:exec({code!r}*{count})or {state}")
