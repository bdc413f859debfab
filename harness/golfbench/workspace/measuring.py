"""How many bytes and characters a source has, as its language counts them."""

import codecs

import msgspec

from golfbench.text import counted, decoded, escape_surrogates, escaped
from golfbench.workspace.languages import Language


class Size(msgspec.Struct, frozen=True):
    bytes: int
    chars: int
    hints: tuple[str, ...] = ()
    code_page: bool = False  # `bytes` counts characters of the language's own code page


def measure(source: bytes, language: Language | None = None, *, raw: bool = False) -> Size:
    """`raw` says that the interpreter is told to read the file in its own code page."""
    text = decoded(source)
    is_utf8 = escape_surrogates(text) == text
    if language and language.code_page and (raw or not is_utf8):
        return Size(len(source), len(source), code_page=True)
    hints = _hints(source, is_utf8=is_utf8)
    if language and language.code_page:
        page = {*language.code_page, *language.also_one_byte}
        stray = next((character for character in text if character not in page), None)
        if language.stray_bytes:
            count = sum(_cost(character, page, language) for character in text)
            return Size(count, len(text), hints, code_page=True)
        is_unpacked = (
            text and language.packed_from and language.code_page.find(text[0]) < language.packed_from
        )
        if stray is None and is_unpacked:
            if not text.isascii():
                hints = (f"it is not packed, so {language.name} counts it as UTF-8", *hints)
            return Size(len(source), len(text), hints)
        if stray is None:
            return Size(len(text), len(text), hints, code_page=True)
        named = f"'{escaped(stray)}' (U+{ord(stray):04X})"
        hints = (f"{named} is not in the {language.name} code page, so the file counts as UTF-8", *hints)
    return Size(len(source), len(text), hints)


def _cost(character: str, page: set[str], language: Language) -> int:
    """In a language that can store characters from outside its code page."""
    if character in page:
        return 1
    return next(count for end, count in language.stray_bytes if ord(character) < end)


def _hints(source: bytes, *, is_utf8: bool) -> tuple[str, ...]:
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("it is saved as UTF-16 with a BOM, which about doubles its bytes; save it as UTF-8",)
    hints = []
    if source.startswith(codecs.BOM_UTF8):
        hints.append("its byte order mark (BOM) costs 3 bytes")
    if is_utf8 and (returns := source.count(b"\r\n")):
        hints.append(f"its CRLF line ends cost {counted(returns, 'byte')}")
    if source.endswith(b"\n"):
        hints.append("its final newline costs 1 byte")
    return tuple(hints)
