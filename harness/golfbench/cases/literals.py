"""Values as people write them and as languages print them: `[1, 2]`, `(1 2)`, `'a'`, `True`."""

import ast
import math
import re
from typing import Any, NamedTuple

from golfbench.limits import DEEPEST
from golfbench.long_integers import integer
from golfbench.system.quiet import without_warnings
from golfbench.text import SPACES

NUMBER = re.compile(r"[-+−]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
#: The one table of truth words: those that languages print, and those that people also write for a decision.
BOOLEANS = {"true": True, "false": False}
TRUTH_WORDS = {
    **BOOLEANS,
    **dict.fromkeys(("truthy", "truthey", "yes", "y", "t", "1", "valid"), True),
    **dict.fromkeys(("falsy", "falsey", "no", "n", "f", "0", "invalid"), False),
}
WORDS = {**BOOLEANS, "null": None, "none": None, "nil": None}
KEY_MARK = object()  # stands for the `:` or `=>` after a key, until the closing brace is read
CLOSERS = {"[": "]", "(": ")", "{": "}"}
TOKEN = re.compile(
    r"""(?P<quoted>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[“”][^”]*”|‘[^’]*’)(?![\w"'])"""
    r"""|(?P<mark>[\[\](){},;]|(?<=["'])\s*(?::|=>)|:(?=\s))|(?P<word>[^\s\[\](){},;]+?(?=[\s\[\](){},;]|:\s|\Z))""",
    re.DOTALL,
)
#: A post may have a no-break space between values. In an output that is a character like any other.
OUTPUT_TOKEN = re.compile(TOKEN.pattern, re.DOTALL | re.ASCII)
#: Vyxal prints a list as ⟨ 1 | `a` ⟩.
VYXAL_PART = re.compile(r"`((?:\\.|[^`\\])*)`|[⟨|⟩]", re.DOTALL)
VYXAL_MARKS = {"⟨": "[", "|": ",", "⟩": "]"}


class NotLiteral(ValueError):
    pass


class Word(str):
    """Text that stood without quotes."""


class Parsed(NamedTuple):
    values: list[Any]  # side by side, outside any bracket
    has_words: bool  # some text had no quotes
    has_commas: bool  # between those values


def number(text: str) -> int | float | None:
    """None for anything else, such as `007`. Raises TooLong past the limit on digits."""
    if not NUMBER.fullmatch(text):
        return None
    text = text.replace("−", "-")
    if text.lstrip("+-").isdigit():
        return integer(text)
    value = float(text)
    if not math.isfinite(value):
        return None
    return value


def parse(text: str, *, typed: bool = True, is_output: bool = False) -> Parsed:
    """Unless `typed`, a number or a truth value stays the Word that it was written as."""
    pattern = TOKEN
    spaces = None
    if is_output:
        pattern = OUTPUT_TOKEN
        spaces = SPACES
        if text.lstrip(SPACES).startswith("⟨"):
            text = VYXAL_PART.sub(_as_usually_spelled, text)
    outermost: list[Any] = []
    # For each open bracket: the mark that closes it, and its items so far.
    stack: list[tuple[str, list[Any]]] = [("", outermost)]
    has_words = has_commas = False
    for match in pattern.finditer(text):
        token = match[0].strip(spaces)
        closer, items = stack[-1]
        if match.lastgroup == "quoted":
            items.append(_unquoted(token))
        elif match.lastgroup == "word":
            value: Any = number(token)
            if value is None:
                value = WORDS.get(token.lower(), Word(token))
            has_words = has_words or isinstance(value, Word)
            if not typed:
                value = Word(token)
            items.append(value)
        elif token in CLOSERS and len(stack) <= DEEPEST:
            stack.append((CLOSERS[token], []))
        elif token == closer:
            stack.pop()
            _, outer_items = stack[-1]
            if KEY_MARK in items:
                outer_items.append(_as_mapping(items))
            else:
                outer_items.append(items)
        elif token in (":", "=>") and closer == "}":
            items.append(KEY_MARK)
        elif token in ",;":
            has_commas = has_commas or not closer
        else:
            raise NotLiteral
    if len(stack) > 1:
        raise NotLiteral
    return Parsed(outermost, has_words, has_commas)


def _as_usually_spelled(part: re.Match[str]) -> str:
    return VYXAL_MARKS.get(part[0]) or repr(part[1].replace("\\`", "`"))


def _as_mapping(items: list[Any]) -> dict[str, Any]:
    """The items must come in threes: a key, KEY_MARK and a value."""
    if len(items) % 3 or items[1::3] != [KEY_MARK] * items.count(KEY_MARK):
        raise NotLiteral
    return dict(zip(map(str, items[::3]), items[2::3], strict=False))


def _unquoted(token: str) -> str:
    inside = token[1:-1]
    if "\\" not in inside or token[0] not in "\"'":
        return inside
    try:
        with without_warnings():  # about an unknown escape, which stays as it is
            text = str(ast.literal_eval(token.replace("\n", "\\n")))
        # The trip through UTF-16 joins each escaped surrogate pair into one character.
        return text.encode("utf-16", "surrogatepass").decode("utf-16")
    except (SyntaxError, ValueError):
        return inside
