"""Reads the source out of a self-extracting file, without running any of it."""

import ast
import base64
import bz2
import lzma
import zlib
from collections.abc import Callable
from importlib.util import decode_source
from operator import add, floordiv, index, mod, rshift, sub, xor
from typing import Any

from golfbench.system.quiet import without_warnings

_LARGEST = 1 << 20  # a small file can inflate without bound
_MOST_LAYERS = 4
_UNPACKERS = ("zlib", "bz2", "lzma", "gzip", "base64")
_DECODERS: dict[str, Callable[..., Any]] = {
    "b64decode": base64.b64decode,
    "b85decode": base64.b85decode,
    "a85decode": base64.a85decode,
    "fromhex": bytes.fromhex,
    "ord": ord,
    "chr": chr,
}
_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: add,
    ast.Sub: sub,
    ast.Mod: mod,
    ast.FloorDiv: floordiv,
    ast.RShift: rshift,
    ast.BitXor: xor,
}
_UNREADABLE = (
    *(SyntaxError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError, MemoryError),
    *(OSError, EOFError, zlib.error, lzma.LZMAError),
)


def unpacked(source: bytes) -> str | None:
    """The program inside, or None unless the file is just imports and an `exec` of encoded text."""
    inner = None
    for _ in range(_MOST_LAYERS):
        try:
            with without_warnings():
                text = _layer(ast.parse(source if inner is None else inner))
                ast.parse(text)
        except _UNREADABLE:
            break
        inner = text
    return inner


def _layer(tree: ast.Module) -> str:
    steps = [node for node in tree.body if not isinstance(node, ast.Import | ast.ImportFrom)]
    match steps:
        case [ast.Expr(ast.Call(ast.Name("exec" | "eval"), [code], []))] if not isinstance(
            code, ast.Constant
        ):
            prefix = ""
        case [ast.Assign([ast.Name(target)], ast.Call(ast.Name("eval"), [code], []))]:
            prefix = target + "="
        case _:
            raise ValueError("not self-extracting")
    value = _value(code, {})
    if not isinstance(value, str | bytes):
        raise TypeError("not source")
    if isinstance(value, bytes):
        value = decode_source(value)
    return _borrowed_imports(tree) + prefix + value


def _borrowed_imports(tree: ast.Module) -> str:
    """Those that the wrapper makes on behalf of the text inside."""
    lines = []
    for node in tree.body:
        if isinstance(node, ast.Import):
            names = [ast.unparse(alias) for alias in node.names if alias.name not in _UNPACKERS]
            if names:
                lines.append(f"import {','.join(names)}\n")
        elif isinstance(node, ast.ImportFrom) and node.module not in _UNPACKERS:
            lines.append(ast.unparse(node) + "\n")
    return "".join(lines)


def _value(node: ast.expr | None, names: dict[str, Any]) -> Any:
    match node:
        case None:
            return None
        case ast.Constant(value):
            return value
        case ast.Name(word):
            return names[word]
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, names)
        case ast.UnaryOp(ast.Invert(), operand):
            return -_value(operand, names) - 1
        case ast.BinOp(left, operator, right) if type(operator) in _ARITHMETIC:
            return _ARITHMETIC[type(operator)](index(_value(left, names)), index(_value(right, names)))
        case ast.Subscript(whole, ast.Slice(lower, upper, step)):
            return _value(whole, names)[_value(lower, names) : _value(upper, names) : _value(step, names)]
        case ast.Tuple(items) | ast.List(items):
            return [_value(item, names) for item in items]
        case ast.GeneratorExp(item, clauses) | ast.ListComp(item, clauses) if not names:
            return [_value(item, inner) for inner in _rounds(clauses)]
        case ast.Call(ast.Name("map"), [ast.Name("ord"), text], []):
            return [*map(ord, _value(text, names))]
        case ast.Call(ast.Attribute(owner, "encode" | "decode" | "join" as method), given, []):
            subject, arguments = _value(owner, names), [_value(item, names) for item in given]
            if (
                isinstance(subject, str | bytes)
                and hasattr(subject, method)
                and not (method == "join" and subject)
            ):
                return getattr(subject, method)(*arguments)
        case ast.Call(ast.Name(function) | ast.Attribute(_, function), given, keywords):
            return _called(
                function, [_value(item, names) for item in (*given, *(keyword.value for keyword in keywords))]
            )
    raise ValueError("not a known way to decode")


def _rounds(clauses: list[ast.comprehension]) -> list[dict[str, Any]]:
    """The variables in each round of a comprehension, as used to put three characters in one."""
    rounds: list[dict[str, Any]] = [{}]
    for clause in clauses:
        items = _value(clause.iter, {})
        if clause.ifs or not isinstance(clause.target, ast.Name) or len(rounds) * len(items) > _LARGEST:
            raise ValueError("not a known way to decode")
        rounds = [{**names, clause.target.id: item} for names in rounds for item in items]
    return rounds


def _called(function: str, arguments: list[Any]) -> Any:
    if function == "decompress":
        return _decompressed(*arguments)
    if function in ("bytes", "bytearray") and not isinstance(arguments[0], int):
        return bytes(*arguments)
    return _DECODERS[function](*arguments)


def _decompressed(data: bytes, window: int = 47) -> bytes:
    reader: Any
    if data.startswith(b"BZh"):
        reader = bz2.BZ2Decompressor()
    elif window > 0 and data.startswith((b"\xfd7zXZ", b"]\0")):
        reader = lzma.LZMADecompressor(memlimit=1 << 27)
    else:
        reader = zlib.decompressobj(-15 if window < 0 else 47)
    result: bytes = reader.decompress(data, _LARGEST)
    if not reader.eof:
        raise ValueError("cut short, or too large")
    return result
