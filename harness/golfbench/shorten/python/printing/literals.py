"""The shortest spelling of a number or a string."""

import re
from decimal import Decimal
from functools import lru_cache

QUOTES = ("'", '"', "'''", '"""')
_NEEDS_ESCAPE = re.compile("[\\\\\0\r\n'\"\x80-\xff\ud800-\udfff]")
_ESCAPE_STARTS = "\n\r\0\\'\"abfnrtvx01234567NuU{}"


class UnprintableError(Exception):
    """The tree has no spelling, such as a backslash in an f-string's expression before Python 3.12."""


def number_literal(value: int | float | complex) -> str:
    if isinstance(value, int):
        if value.bit_length() > 9999:  # `str` refuses very long numbers
            return hex(value)
        return min(str(value), hex(value), key=len)
    if isinstance(value, complex):
        return _float_literal(value.imag).removesuffix(".") + "j"
    return _float_literal(value)


def _float_literal(value: float) -> str:
    if value == float("inf"):
        return "9e999"
    decimal = Decimal(repr(value)).normalize()
    _, digits, exponent = decimal.as_tuple()
    plain = f"{decimal:f}"
    plain = plain.lstrip("0") if "." in plain else plain + "."
    return min(plain, f"{''.join(map(str, digits))}e{exponent}", key=len)


@lru_cache(maxsize=4096)
def string_literal(text: str, is_bytes: bool = False, enclosing: tuple[str, ...] = ()) -> str:
    """`enclosing` holds the quotes of the f-strings that the literal is inside."""
    prefix = "b" if is_bytes else ""
    spellings = [prefix + quote + escaped(text, quote, is_bytes=is_bytes) + quote for quote in QUOTES]
    if "\\" in text and (text.isascii() or not is_bytes):
        spellings += [f"{prefix}r{quote}{text}{quote}" for quote in QUOTES if can_be_raw(text, quote)]
    return shortest(spellings, enclosing)


def shortest(spellings: list[str], enclosing: tuple[str, ...]) -> str:
    if enclosing:
        banned = ["\\", *enclosing]
        if any(len(quote) == 1 for quote in enclosing):
            banned.append("\n")
        spellings = [text for text in spellings if not any(part in text for part in banned)]
    if not spellings:
        raise UnprintableError
    return min(spellings, key=len)


def can_be_raw(text: str, quote: str) -> bool:
    return not (
        quote in text
        or text.endswith(quote[0])
        or (len(text) - len(text.rstrip("\\"))) % 2
        or (len(quote) == 1 and "\n" in text)
        or re.search("[\0\r\ud800-\udfff]", text)
    )


def escaped(text: str, quote: str, *, is_bytes: bool = False) -> str:
    """What goes between the quotes, with only the escapes that Python insists on."""

    def escape(match: re.Match[str]) -> str:
        char, rest = match[0], text[match.end() : match.end() + 2]
        following = rest[:1]
        # Before anything but an escape letter, a backslash stands for itself.
        if char == "\\" and (not following or following in _ESCAPE_STARTS or not following.isascii()):
            return "\\\\"
        if char == "\0" and following and following in "01234567":
            return "\\000"
        if char == "\0":
            return "\\0"
        if char == "\r":
            return "\\r"
        if char == "\n" and len(quote) == 1:
            return "\\n"
        if char == quote[0] and (len(quote) == 1 or rest in ("", char * 2)):
            return "\\" + char
        if char > "\xff":
            return f"\\u{ord(char):x}"
        if char > "\x7f" and is_bytes:
            return f"\\x{ord(char):x}"
        return char

    return _NEEDS_ESCAPE.sub(escape, text)
