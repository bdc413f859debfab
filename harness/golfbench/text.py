"""Showing text from entries and users without letting it act."""

import re

SPACES = " \t\n\r\f\v"  # all that separates or may be stripped in an output
TOKEN = re.compile(r"\S+", re.ASCII)
NOT_PLAIN = re.compile(r"[^\n -~]")


def escaped(character: str) -> str:
    code = ord(character)
    if 0xDC80 <= code <= 0xDCFF:  # a byte that was not UTF-8
        return f"\\x{code - 0xDC00:02x}"
    return character if character.isprintable() else ascii(character)[1:-1]


def printable(text: str) -> str:
    """The text with every control or invisible character spelled out, except newlines."""
    return NOT_PLAIN.sub(lambda match: escaped(match[0]), text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def decoded(data: bytes) -> str:
    """Bytes as text that encodes back to the same bytes."""
    return data.decode(errors="surrogateescape")


def encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def escape_surrogates(text: str) -> str:
    """The text with bytes that were not UTF-8 spelled out, so that JSON can hold it."""
    return re.sub("[\ud800-\udfff]", lambda match: escaped(match[0]), text)


def tokens(text: str) -> list[str]:
    """Unlike `str.split`, it takes a no-break space or a control character for part of a token."""
    return TOKEN.findall(text)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def natural_key(name: str) -> list[tuple[str, int]]:
    """Sorts hole2 before hole10."""
    return [(letters, int(digits or -1)) for letters, digits in re.findall(r"([^0-9]*)([0-9]{0,300})", name)]
