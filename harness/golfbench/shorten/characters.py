"""Pack two or three ASCII characters in one, for a score in characters."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product
from typing import Literal, NamedTuple

from golfbench.text import decoded

MODULI = (101, 102, 103)  # their product is just below the last code point
_NO_CHARACTER = -1
_UNQUOTABLE = re.compile("[\0\n\r\\\\'`\u2028\u2029\ud800-\udfff]")


class CharacterPacking(NamedTuple):
    """In `template`, TEXT is the packed text; the moduli are LETTERS together, or M1, M2 and M3."""

    scheme: Literal["utf-16-le", "utf-16-be", "surrogates", "+32", "^106"]
    template: str

    @property
    def width(self) -> int:
        """How many ASCII characters go into one."""
        return 3 if self.scheme in ("+32", "^106") else 2


# Adding 32 is shorter, but only the exclusive or reaches a newline and a tab.
FORMS = {
    "python": (
        CharacterPacking("utf-16-le", "exec(bytes('TEXT','u16')[2:])"),
        CharacterPacking("+32", "exec(bytes(ord(c)%i+32for c in'TEXT'for i in b'LETTERS'))"),
        CharacterPacking("^106", "exec(bytes(ord(c)%i^106for c in'TEXT'for i in b'LETTERS'))"),
    ),
    "javascript": (
        CharacterPacking("surrogates", "eval(unescape(escape`TEXT`.replace(/u../g,'')))"),
        CharacterPacking(
            "+32",
            "eval(`TEXT`.replace(/./gu,c=>String.fromCharCode((c=c.codePointAt())%M1+32,c%M2+32,c%M3+32)))",
        ),
        CharacterPacking(
            "^106",
            "eval(`TEXT`.replace(/./gu,c=>String.fromCharCode((c=c.codePointAt())%M1^106,c%M2^106,c%M3^106)))",
        ),
    ),
    "ruby": (
        CharacterPacking("utf-16-be", "eval'TEXT'.encode('ucs-2be').b"),
        CharacterPacking("+32", "eval'TEXT'.gsub(/./){[M1,M2,M3].map{$&.ord%_1+32}.pack'c*'}"),
        CharacterPacking("^106", "eval'TEXT'.gsub(/./){[M1,M2,M3].map{$&.ord%_1^106}.pack'c*'}"),
    ),
}


class CharacterPacker:
    def __init__(self, language: str, prepare: Callable[[str], str] = str) -> None:
        self.forms, self.prepare = FORMS[language], prepare
        if language == "javascript":  # its forms unpack to characters, and not to UTF-8
            self.prepare = lambda text: _escaped(prepare(text))

    def estimate(self, text: str) -> float:
        size = len(text.encode(errors="replace"))
        return min(len(_filled(form, "", MODULI)) + size / form.width for form in self.forms)

    def rearranged(self, text: str, deadline: float) -> list[str]:
        return []

    def packed(self, texts: Sequence[str], deadline: float) -> list[tuple[bytes, str]]:
        files = [
            (file, text)
            for text in dict.fromkeys(texts)
            for form in self.forms
            for file in _files(form, self.prepare(text))
        ]
        return [(file.encode(), text) for file, text in sorted(files, key=lambda pair: len(pair[0]))[:3]]

    def unpacked(self, source: bytes) -> str | None:
        for form, moduli in product(self.forms, permutations(MODULI)):
            before, after = _filled(form, "TEXT", moduli).split("TEXT")
            if match := re.fullmatch(f"{re.escape(before)}([^'`]*){re.escape(after)}\\s*", decoded(source)):
                data = b"".join(_bytes_of(form, ord(character), moduli) for character in match[1])
                return decoded(data).rstrip()
        return None


def _escaped(text: str) -> str:
    """JavaScript in ASCII. The same escape serves in a string, a pattern and a name."""

    def units(match: re.Match[str]) -> str:
        return "\\u" + match[0].encode("utf-16-be", "surrogatepass").hex(" ", 2).replace(" ", "\\u")

    return re.sub(r"[^\0-\x7f]", units, text)


def _filled(form: CharacterPacking, text: str, moduli: Sequence[int]) -> str:
    filled = form.template.replace("LETTERS", bytes(moduli).decode())
    return re.sub(r"M(\d)", lambda match: str(moduli[int(match[1]) - 1]), filled).replace("TEXT", text)


def _files(form: CharacterPacking, text: str) -> Iterator[str]:
    """Another order of the moduli, or another start, avoids a character that cannot be written."""
    width = form.width
    for start, moduli in product(("", "\n", "0;", "00;", "0;0;"), permutations(MODULI)):
        data = (start + text).encode(errors="replace")
        data += b" " * (-len(data) % width)
        codes = [_code_of(form, data[at : at + width], moduli) for at in range(0, len(data), width)]
        if _NO_CHARACTER in codes:
            continue
        packed = "".join(map(chr, codes))
        if not _UNQUOTABLE.search(packed):
            yield _filled(form, packed, moduli)
            return


def _code_of(form: CharacterPacking, group: bytes, moduli: Sequence[int]) -> int:
    """The code point that holds these bytes, or `_NO_CHARACTER`."""
    if form.scheme == "utf-16-le":
        return int.from_bytes(group, "little")
    if form.scheme == "utf-16-be":
        return int.from_bytes(group, "big")
    if not group.isascii():
        return _NO_CHARACTER
    if form.scheme == "surrogates":
        return 0x10000 + (group[0] << 10) + group[1]
    # By the Chinese remainder theorem, one number leaves each wanted remainder under its modulus.
    whole, code = math.prod(moduli), 0
    for byte, modulus in zip(group, moduli, strict=True):
        remainder = byte - 32 if form.scheme == "+32" else byte ^ 106
        if not 0 <= remainder < modulus:
            return _NO_CHARACTER
        code += remainder * (whole // modulus) * pow(whole // modulus, -1, modulus)
    return code % whole


def _bytes_of(form: CharacterPacking, code: int, moduli: Sequence[int]) -> bytes:
    if form.scheme == "surrogates":
        return bytes([((code - 0x10000) >> 10) & 255, code & 255])
    if form.scheme == "+32":
        return bytes(code % modulus + 32 for modulus in moduli)
    if form.scheme == "^106":
        return bytes((code % modulus) ^ 106 for modulus in moduli)
    return chr(code).encode(form.scheme, "surrogatepass")
