"""The shortest spelling of an expression."""

import ast
import re
import sys
from collections.abc import Mapping, Sequence

from golfbench.shorten.python.printing import literals
from golfbench.shorten.python.printing.literals import UnprintableError
from golfbench.shorten.python.syntax import parse, walk

WALRUS, YIELD, TUPLE, TEST, OR, AND, NOT, COMPARE, BIT_OR, BIT_XOR, BIT_AND = range(11)
SHIFT, SUM, TERM, UNARY, POWER, AWAIT, ATOM = range(11, 18)

BINARY: dict[type, tuple[str, int]] = {
    ast.BitOr: ("|", BIT_OR),
    ast.BitXor: ("^", BIT_XOR),
    ast.BitAnd: ("&", BIT_AND),
    ast.LShift: ("<<", SHIFT),
    ast.RShift: (">>", SHIFT),
    ast.Add: ("+", SUM),
    ast.Sub: ("-", SUM),
    ast.Mult: ("*", TERM),
    ast.MatMult: ("@", TERM),
    ast.Div: ("/", TERM),
    ast.FloorDiv: ("//", TERM),
    ast.Mod: ("%", TERM),
    ast.Pow: ("**", POWER),
}
SYMBOLS: dict[type, str] = {
    **{operator: symbol for operator, (symbol, _) in BINARY.items()},
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Not: "not",
    ast.USub: "-",
    ast.UAdd: "+",
    ast.Invert: "~",
    ast.And: "and",
    ast.Or: "or",
}

_ENDS_IN_NUMBER = re.compile(r"(?<![\w.])(?:0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?j?)\Z")
_MAY_TOUCH_NUMBER = re.compile(r"(?:and|else|for|if|in|is|not|or)\b")


def glue(*parts: str) -> str:
    """The parts in a row, with a space only where two would otherwise read as one token."""
    text = ""
    for part in parts:
        if text and part and _is_word(text[-1]) and _is_word(part[0]) and not _may_touch(text, part):
            text += " "
        text += part
    return text


def _is_word(char: str) -> bool:
    return char.isalnum() or char == "_" or char > "\x7f"


def _may_touch(text: str, word: str) -> bool:
    if text[-1] not in "0123456789abcdefj" or not _MAY_TOUCH_NUMBER.match(word):
        return False
    if not (number := _ENDS_IN_NUMBER.search(text, max(len(text) - 400, 0))):
        return False
    return not (number[0] == "0" and word[0] == "o") and not (number[0][:2] == "0x" and word[0] in "aef")


def _is_as_written(node: ast.AST) -> bool:
    """A t-string hands the text of each field to the program, so no field may change."""
    if type(node).__name__ != "Interpolation":
        return True
    written = parse(f"({vars(node)['str']}\n)")
    return written is not None and ast.dump(vars(written.body[0])["value"]) == ast.dump(vars(node)["value"])


class ExpressionPrinter:
    """Remembers each node's text, so that a tree which shares most nodes with another is cheap."""

    def __init__(self, quotes: Mapping[ast.AST, str] | None = None, enclosing: tuple[str, ...] = ()) -> None:
        self._quotes = quotes or {}  # the author's choice, kept where it costs nothing
        self._enclosing = enclosing
        self._spelled: dict[ast.AST, tuple[str, int]] = {}

    def at(self, node: ast.expr | None, level: int = TEST) -> str:
        """The text for a place that takes operators of this level and tighter ones."""
        if node is None:
            return ""
        if type(node) is ast.Name:
            return node.id
        text, own_level = self._spelled.get(node) or self.spelled(node)
        if own_level < level:
            return f"({text})"
        return text

    def spelled(self, node: ast.expr) -> tuple[str, int]:
        """The text without outer brackets, and the level of its loosest operator."""
        if type(node) is ast.Name:
            return node.id, ATOM
        if (known := self._spelled.get(node)) is None:
            known = self._spelled[node] = self._spell(node)
        return known

    def named(self, node: ast.expr) -> str:
        """The text for a place that takes a bare `:=`."""
        if isinstance(node, ast.NamedExpr):
            return self.at(node, WALRUS)
        return self.at(node)

    def prefixed(self, sign: str, node: ast.expr | None, level: int = TEST) -> str:
        """An optional part after its sign, or nothing if the part is absent."""
        if node is None:
            return ""
        return sign + self.at(node, level)

    def parameters(self, node: ast.arguments) -> str:
        def one(parameter: ast.arg, default: ast.expr | None = None) -> str:
            return parameter.arg + self.prefixed(":", parameter.annotation) + self.prefixed("=", default)

        positional = node.posonlyargs + node.args
        defaults = [None] * (len(positional) - len(node.defaults)) + node.defaults
        parts = list(map(one, positional, defaults))
        if node.posonlyargs:
            parts.insert(len(node.posonlyargs), "/")
        if node.vararg:
            parts.append("*" + one(node.vararg))
        elif node.kwonlyargs:
            parts.append("*")
        parts += map(one, node.kwonlyargs, node.kw_defaults)
        if node.kwarg:
            parts.append("**" + one(node.kwarg))
        return ",".join(parts)

    def arguments(self, positional: Sequence[ast.expr], keywords: Sequence[ast.keyword] = ()) -> str:
        parts = []
        for item in positional:
            if isinstance(item, ast.Starred):
                parts.append("*" + self.at(item.value))
            else:
                parts.append(self.named(item))
        for keyword in keywords:
            sign = f"{keyword.arg}=" if keyword.arg else "**"
            parts.append(sign + self.at(keyword.value))
        return ",".join(parts)

    def _spell(self, node: ast.expr) -> tuple[str, int]:
        at = self.at
        match node:
            case ast.Constant():
                return self._constant(node), ATOM
            case ast.BinOp(left, operator, right):
                symbol, level = BINARY[type(operator)]
                if level == POWER:
                    return at(left, AWAIT) + symbol + at(right, UNARY), level
                return at(left, level) + symbol + at(right, level + 1), level
            case ast.Call(function, [ast.GeneratorExp() as generator], []):
                return at(function, ATOM) + at(generator), ATOM
            case ast.Call(function, positional, keywords):
                return f"{at(function, ATOM)}({self.arguments(positional, keywords)})", ATOM
            case ast.Subscript(value, index):
                return f"{at(value, ATOM)}[{self._index(index)}]", ATOM
            case ast.Attribute(value, attribute):
                text = at(value, ATOM)
                if text.isdecimal():  # or the dot would make it a float
                    text += " "
                return f"{text}.{attribute}", ATOM
            case ast.Compare(left, operators, operands):
                parts = [at(left, BIT_OR)]
                for comparison, operand in zip(operators, operands, strict=True):
                    parts += SYMBOLS[type(comparison)], at(operand, BIT_OR)
                return glue(*parts), COMPARE
            case ast.BoolOp(connective, operands):
                level = OR if isinstance(connective, ast.Or) else AND
                parts = [
                    part for item in operands for part in (SYMBOLS[type(connective)], at(item, level + 1))
                ]
                return glue(*parts[1:]), level
            case ast.UnaryOp(sign, operand):
                level = NOT if isinstance(sign, ast.Not) else UNARY
                return glue(SYMBOLS[type(sign)], at(operand, level)), level
            case ast.IfExp(test, body, otherwise):
                return glue(at(body, OR), "if", at(test, OR), "else", at(otherwise)), TEST
            case ast.Lambda(parameters, body):
                return glue("lambda", self.parameters(parameters)) + ":" + at(body), TEST
            case ast.NamedExpr(target, value):
                return f"{at(target)}:={at(value)}", WALRUS
            case ast.Starred(value):
                return "*" + at(value, BIT_OR), ATOM
            case ast.Slice(lower, upper, step):
                return f"{at(lower)}:{at(upper)}" + self.prefixed(":", step), ATOM
            case ast.Tuple(items):
                text = ",".join(map(self.named, items))
                if len(items) == 1:
                    text += ","
                if not items or any(isinstance(item, ast.NamedExpr) for item in items):
                    return text, WALRUS  # so that it gets brackets wherever it stands
                return text, TUPLE
            case ast.List(items):
                return f"[{','.join(map(self.named, items))}]", ATOM
            case ast.Set(items):
                return "{" + (",".join(map(self.named, items)) or "*()") + "}", ATOM
            case ast.Dict(keys, values):
                return "{" + ",".join(map(self._dict_item, keys, values)) + "}", ATOM
            case ast.ListComp(item, loops):
                return f"[{self._loops(self.named(item), loops)}]", ATOM
            case ast.GeneratorExp(item, loops):
                return f"({self._loops(self.named(item), loops)})", ATOM
            case ast.SetComp(item, loops):
                return "{" + self._loops(self.named(item), loops) + "}", ATOM
            case ast.DictComp(key, value, loops):
                return "{" + self._loops(f"{at(key)}:{at(value)}", loops) + "}", ATOM
            case ast.JoinedStr():
                return self._f_string(node), ATOM
            case ast.Yield(result):
                return glue("yield", at(result, TUPLE)), YIELD
            case ast.YieldFrom(value):
                return glue("yield from", at(value)), YIELD
            case ast.Await(value):
                return glue("await", at(value, ATOM)), AWAIT
        if type(node).__name__ == "TemplateStr" and all(map(_is_as_written, walk(node))):
            return ast.unparse(node), ATOM
        raise UnprintableError

    def _dict_item(self, key: ast.expr | None, value: ast.expr) -> str:
        if key is None:
            return "**" + self.at(value, BIT_OR)
        return f"{self.at(key)}:{self.at(value)}"

    def _index(self, index: ast.expr) -> str:
        if not isinstance(index, ast.Tuple) or not index.elts:
            return self.named(index)
        text = self.arguments(index.elts)
        if len(index.elts) == 1 and not isinstance(index.elts[0], ast.Starred):
            text += ","
        return text

    def _loops(self, item: str, loops: list[ast.comprehension]) -> str:
        parts = [item]
        for loop in loops:
            if loop.is_async:
                parts.append("async")
            parts += "for", self.at(loop.target, TUPLE), "in", self.at(loop.iter, OR)
            for condition in loop.ifs:
                parts += "if", self.at(condition, OR)
        return glue(*parts)

    def _constant(self, node: ast.Constant) -> str:
        value = node.value
        if isinstance(value, str | bytes):
            content = value.decode("latin-1") if isinstance(value, bytes) else value
            text = literals.string_literal(content, isinstance(value, bytes), self._enclosing)
            if self._quotes.get(node) == '"' and '"' not in content and "'" not in content:
                return text.replace("'", '"')
            return text
        if isinstance(value, int | float | complex) and not isinstance(value, bool):
            return literals.number_literal(value)
        if value is ...:
            return "..."
        return repr(value)

    def _f_string(self, node: ast.JoinedStr) -> str:
        spellings = []
        quotes = sorted(literals.QUOTES, key=lambda quote: quote != self._quotes.get(node))
        nestings = [(quote, (*self._enclosing, quote)) for quote in quotes]
        if sys.version_info >= (3, 12):  # only then may quotes be reused inside; last, to win only if shorter
            nestings += [(quote, ()) for quote in quotes]
        for quote, enclosing in nestings:
            inner = ExpressionPrinter(enclosing=enclosing)
            for prefix in ("f", "rf"):
                try:
                    spellings.append(prefix + quote + inner._f_parts(node, quote, prefix) + quote)
                except UnprintableError:
                    continue
                if "\\" not in spellings[-1]:
                    break
        return literals.shortest(spellings, self._enclosing)

    def _f_parts(self, node: ast.JoinedStr, quote: str, prefix: str, *, is_format: bool = False) -> str:
        text = ""
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                text = self._with_field(text, part, quote, prefix)
                continue
            if not isinstance(part, ast.Constant) or not isinstance(content := part.value, str):
                raise UnprintableError
            if prefix == "f":
                content = literals.escaped(content, quote)
            elif not literals.can_be_raw(content, quote):
                raise UnprintableError
            if not is_format:
                content = content.replace("{", "{{").replace("}", "}}")
            text += content
        return text

    def _with_field(self, before: str, field: ast.FormattedValue, quote: str, prefix: str) -> str:
        has_colon = any(isinstance(node, ast.Lambda) for node in walk(field.value))
        text = self.at(field.value, OR if has_colon else TUPLE)
        if text.startswith("{"):  # two braces in a row would be an escape
            text = " " + text
        if field.conversion == ord("r") and not field.format_spec and before.endswith(text + "="):
            return before.removesuffix(text + "=") + "{" + text + "=}"
        if field.conversion != -1:
            text += "!" + chr(field.conversion)
        if isinstance(field.format_spec, ast.JoinedStr):
            text += ":" + self._f_parts(field.format_spec, quote, prefix, is_format=True)
        return before + "{" + text + "}"
