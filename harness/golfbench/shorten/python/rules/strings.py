"""Other ways to write formatted text, and tables of strings."""

import ast
import re
from collections.abc import Iterator
from itertools import zip_longest

from golfbench.shorten.python.analysis.facts import is_iterated, is_pure
from golfbench.shorten.python.analysis.kinds import kind
from golfbench.shorten.python.analysis.library import callee
from golfbench.shorten.python.program import PythonProgram, Rewrite
from golfbench.shorten.python.syntax import altered, call, integer, string

_PERCENT_SPEC = re.compile(r"(?P<align>[<>]?)(?P<size>\+?\d*(?:\.\d+)?)(?P<type>[dfsxXoeg]?)")


def strings(program: PythonProgram) -> Iterator[Rewrite]:
    for node in program.values_by_type[ast.JoinedStr]:
        yield from _f_string(program, node)
    for total in program.values_by_type[ast.BinOp]:
        yield from _concatenation(program, total)
    for site in program.each(ast.Call):
        yield from _format_call(site)
        yield from _line_end(program, site)
        if callee(program, site) == "print" and not site.keywords:
            yield from _print_arguments(program, site)
        match site:
            case ast.Call(_, [ast.Constant(str(letter))], []) if (
                len(letter) == 1 and callee(program, site) == "ord"
            ):
                yield Rewrite("character to its code", {site: ast.Constant(ord(letter))}, safe=True)
    for display in (ast.List, ast.Tuple, ast.Set):
        for node in program.values_by_type[display]:
            yield from _table(program, node)
    for mapping in program.each(ast.Dict):
        yield from _mapping(program, mapping)
    for choice in program.each(ast.IfExp):
        if (first := string(choice.body)) and (second := string(choice.orelse)):
            yield from _interleaved(choice, second, first, choice.test)
    for item in program.values_by_type[ast.Subscript]:
        match item.value:
            case ast.List([ast.Constant(str(first)), ast.Constant(str(second))]):
                yield from _interleaved(item, first, second, item.slice)


def _f_string(program: PythonProgram, node: ast.JoinedStr) -> Iterator[Rewrite]:
    parts: list[ast.expr] = []
    for part in node.values:
        match part:
            case ast.FormattedValue(ast.Constant(str() | int() as value), -1, None):
                parts.append(ast.Constant(str(value)))
            case ast.FormattedValue(ast.JoinedStr(inner), -1, None):
                parts += inner
            case _:
                parts.append(part)
    fields = [part for part in parts if isinstance(part, ast.FormattedValue)]
    if not fields:
        yield Rewrite(
            "plain string", {node: ast.Constant("".join(string(part) or "" for part in parts))}, safe=True
        )
        return
    if parts != node.values:
        yield Rewrite("merge into the f-string", {node: ast.JoinedStr(parts)}, safe=True)
    codes = [_percent_code(part) for part in parts]
    if None not in codes:
        values = [field.value for field in fields]
        operand = values[0] if len(values) == 1 else ast.Tuple(values, ast.Load())
        safe = all(kind(program, field.value) in (int, str) and not field.format_spec for field in fields)
        template = ast.Constant("".join(map(str, codes)))
        yield Rewrite("f-string to %", {node: ast.BinOp(template, ast.Mod(), operand)}, safe)
    if not any(field.format_spec for field in fields) and len(parts) < 4:
        total, *others = (part.value if isinstance(part, ast.FormattedValue) else part for part in parts)
        for other in others:
            total = ast.BinOp(total, ast.Add(), other)
        safe = all(kind(program, field.value) is str and field.conversion == -1 for field in fields)
        yield Rewrite("f-string to +", {node: total}, safe)


def _concatenation(program: PythonProgram, node: ast.BinOp) -> Iterator[Rewrite]:
    def parts(piece: ast.expr) -> list[ast.expr]:
        match piece:
            case ast.BinOp(left, ast.Add(), right):
                return parts(left) + parts(right)
            case ast.JoinedStr(values):
                return values
            case ast.Call(_, [value], []) if callee(program, piece) == "str":
                return [ast.FormattedValue(value, -1, None)]
        if string(piece):
            return [piece]
        return [ast.FormattedValue(piece, -1, None)]

    if isinstance(node.op, ast.Add) and str in (kind(program, node.left), kind(program, node.right)):
        yield Rewrite("+ to an f-string", {node: ast.JoinedStr(parts(node))})


def _line_end(program: PythonProgram, site: ast.Call) -> Iterator[Rewrite]:
    """Lets `print` add the newline that a literal ends in."""
    match callee(program, site), site.args, site.keywords:
        case ("print", [], [ast.keyword("end", text)]) | ("sys.stdout.write", [text], []):
            pieces = [text]
            if isinstance(text, ast.JoinedStr) and text.values:
                pieces = text.values
            *parts, last = pieces
            if (end := string(last) or "").endswith("\n"):
                line = _word([*parts, ast.Constant(end[:-1])])
                yield Rewrite("let print end the line", {site: call("print", line)})


def _percent_code(part: ast.expr) -> str | None:
    if not isinstance(part, ast.FormattedValue):
        return (string(part) or "").replace("%", "%%")
    pieces = [string(piece) for piece in getattr(part.format_spec, "values", ())]
    if None in pieces or not (spec := _PERCENT_SPEC.fullmatch("".join(map(str, pieces)))):
        return None
    if spec["type"]:
        letter = spec["type"]
    elif part.conversion != -1:
        letter = chr(part.conversion)
    elif spec["size"].startswith("0"):
        letter = "d"
    else:
        letter = "s"
    flag = "-" if spec["align"] == "<" else ""
    return f"%{flag}{spec['size']}{letter}"


def _format_call(site: ast.Call) -> Iterator[Rewrite]:
    match site:
        case ast.Call(ast.Attribute(ast.Constant(str(template)), "format"), values, []):
            texts = re.split(r"\{(?::([^{}]*))?\}", template)
            if len(texts) == 2 * len(values) + 1 and not any(
                isinstance(item, ast.Starred) for item in values
            ):
                parts: list[ast.expr] = [ast.Constant(texts[0])]
                for value, spec, text in zip(values, texts[1::2], texts[2::2], strict=True):
                    layout = ast.JoinedStr([ast.Constant(spec)]) if spec else None
                    parts += ast.FormattedValue(value, -1, layout), ast.Constant(text)
                yield Rewrite("format to an f-string", {site: ast.JoinedStr(parts)})


def _print_arguments(program: PythonProgram, site: ast.Call) -> Iterator[Rewrite]:
    """Lets `print` put in the spaces, and turn values into text."""
    for argument in site.args:
        words: list[ast.expr] = []
        match argument:
            case ast.JoinedStr(parts):
                words = _words(parts)
            case ast.BinOp(ast.Constant(str(text)), ast.Add(), right) if text.endswith(" "):
                words = [ast.Constant(text[:-1]), right]
            case ast.BinOp(left, ast.Add(), ast.Constant(str(text))) if text.startswith(" "):
                words = [left, ast.Constant(text[1:])]
            case ast.Call(_, [value], []) if callee(program, argument) == "str":
                words = [value]
            case ast.Call(ast.Attribute(ast.Constant(" "), "join"), [items], []):
                words = [ast.Starred(items, ast.Load())]
            case ast.Starred(ast.Call(_, [_, items], []) as inner) if callee(program, inner) == "map":
                words = [ast.Starred(items, ast.Load())]
        if words:
            plain = [word for word in words if not isinstance(word, ast.JoinedStr)]
            safe = isinstance(argument, ast.JoinedStr) and all(
                kind(program, word) in (int, str) for word in plain
            )
            yield Rewrite("let print join", {argument: words}, safe and is_pure(program, argument))


def _words(parts: list[ast.expr]) -> list[ast.expr]:
    """An f-string cut at each space that touches a plain field."""
    groups: list[list[ast.expr]] = [[]]
    for index, part in enumerate(parts):
        if (text := string(part)) is None:
            groups[-1].append(part)
            continue
        if text.startswith(" ") and len(groups[-1]) == 1 and _is_plain(groups[-1][0]):
            groups.append([])
            text = text[1:]
        after = parts[index + 1 :]
        is_cut = text.endswith(" ") and after and _is_plain(after[0])
        is_cut = is_cut and (len(after) == 1 or (string(after[1]) or "").startswith(" "))
        if is_cut:
            text = text[:-1]
        if text:
            groups[-1].append(ast.Constant(text))
        if is_cut:
            groups.append([])
    return [_word(group) for group in groups]


def _is_plain(part: ast.expr) -> bool:
    return isinstance(part, ast.FormattedValue) and part.conversion == -1 and not part.format_spec


def _word(parts: list[ast.expr]) -> ast.expr:
    match parts:
        case [ast.FormattedValue(value, -1, None)] | [ast.Constant() as value]:
            return value
        case []:
            return ast.Constant("")
    return ast.JoinedStr(parts)


def _table(program: PythonProgram, node: ast.List | ast.Tuple | ast.Set) -> Iterator[Rewrite]:
    texts = [text for item in node.elts if (text := string(item)) is not None]
    numbers = [number for item in node.elts if (number := integer(item)) is not None]
    only_items_matter = is_iterated(program, node) and not isinstance(node, ast.Set)
    if len(node.elts) > 1 and len(texts) == len(node.elts):
        joined = ast.Constant("".join(texts))
        if all(len(text) == 1 for text in texts):
            yield Rewrite("letters to a string", {node: joined}, only_items_matter)
            yield Rewrite("letters to a string", {node: altered(node, elts=[ast.Starred(joined)])}, safe=True)
        elif isinstance(program.parent[node], ast.Compare):
            yield Rewrite("words to a string", {node: joined})
        yield Rewrite(
            "split a string", {node: _split(texts)}, only_items_matter or isinstance(node, ast.List)
        )
    elif (
        len(node.elts) > 2 and len(numbers) == len(node.elts) and all(0 <= number < 128 for number in numbers)
    ):
        yield Rewrite("numbers to bytes", {node: ast.Constant(bytes(numbers))}, only_items_matter)


def _split(texts: list[str]) -> ast.expr:
    if " ".join(texts).split() == texts:
        return ast.Call(ast.Attribute(ast.Constant(" ".join(texts)), "split"), [], [])
    whole = "".join(texts)
    mark = next(mark for mark in map(chr, range(ord("#"), 0x110000)) if mark not in whole)
    return ast.Call(ast.Attribute(ast.Constant(mark.join(texts)), "split"), [ast.Constant(mark)], [])


def _mapping(program: PythonProgram, node: ast.Dict) -> Iterator[Rewrite]:
    texts = [text for key in node.keys if (text := string(key)) is not None]
    if not node.keys:
        return
    if [*map(integer, node.keys)] == [*range(len(node.keys))]:
        yield Rewrite("dict to list", {node: ast.List(node.values, ast.Load())})
    if len(set(texts)) != len(node.keys) or any(
        variable.name in ("dict", "zip") and variable.bindings for variable in program.pinned
    ):
        return
    if all(text.isidentifier() and text.isascii() for text in texts):
        keywords = [ast.keyword(text, value) for text, value in zip(texts, node.values, strict=True)]
        yield Rewrite("dict with keywords", {node: altered(call("dict"), keywords=keywords)})
    are_letters = all(len(text) == 1 for text in texts)
    keys = ast.Constant("".join(texts)) if are_letters else _split(texts)
    values: ast.expr = ast.List(node.values, ast.Load())
    if all(len(string(value) or "") == 1 for value in node.values):
        values = ast.Constant("".join(string(value) or "" for value in node.values))
    yield Rewrite("dict from zip", {node: call("dict", call("zip", keys, values))}, safe=True)
    if are_letters and isinstance(user := program.parent[node], ast.Subscript) and user.value is node:
        place = ast.Call(ast.Attribute(keys, "find"), [user.slice], [])
        yield Rewrite("dict to find", {user: ast.Subscript(values, place)})


def _interleaved(node: ast.expr, first: str, second: str, index: ast.expr) -> Iterator[Rewrite]:
    """A choice between two strings as a slice of one."""
    if len(first) - len(second) in (0, 1):
        text = "".join(map("".join, zip_longest(first, second, fillvalue="")))
        place = index if len(text) == 2 and second else ast.Slice(index, None, ast.Constant(2))
        yield Rewrite("interleave strings", {node: ast.Subscript(ast.Constant(text), place)})
    if second.endswith(first) or second.startswith(first):
        extra = ast.BinOp(ast.Constant(second.replace(first, "", 1)), ast.Mult(), index)
        if second.endswith(first):
            total = ast.BinOp(extra, ast.Add(), ast.Constant(first))
        else:
            total = ast.BinOp(ast.Constant(first), ast.Add(), extra)
        yield Rewrite("repeat the difference", {node: total})
