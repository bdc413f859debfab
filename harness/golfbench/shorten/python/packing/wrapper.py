"""The file around a deflated text, and other encoders' streams for it."""

import re
import zlib

import deflate
import zopfli.zlib

from golfbench.shorten.python.printing.literals import QUOTES, escaped
from golfbench.text import encoded

_LEADING_IMPORT = re.compile(r"import (\w+(?:,\w+)*)[;\n](?=\S)")
_WRAPPER = "#coding:L1\nimport zlib{modules}\nexec(zlib.decompress(bytes({literal},'L1'),{window}))"
OVERHEAD = len(_WRAPPER.format(modules="", literal="''", window=-9))


def split(text: str) -> tuple[str, bytes]:
    """The modules that the wrapper imports on the text's behalf, and the rest of the text."""
    match = _LEADING_IMPORT.match(text)
    if match and match[1].isascii():
        return "," + match[1], encoded(text[match.end() :])
    return "", encoded(text)


def wrapped(modules: str, stream: bytes) -> bytes:
    # A small window is a byte shorter to ask for, and does when the output fits zlib's first buffer.
    window = -9
    try:
        zlib.decompress(stream, window)
    except zlib.error:
        window = -15
    literal = min((quote + escaped(stream.decode("latin-1"), quote) + quote for quote in QUOTES), key=len)
    return _WRAPPER.format(modules=modules, literal=literal, window=window).encode("latin-1")


def streams(data: bytes, effort: int) -> list[bytes]:
    others = [bytes(deflate.deflate_compress(data, level)) for level in (12, 11, 10, 9)]
    return [zopfli.zlib.compress(data, numiterations=effort)[2:-4], *others, zlib.compress(data, 9, -15)]


def estimate(text: str) -> float:
    """The file's length without escapes, about to the bit: a stream's last code seldom ends in zeros."""
    modules, data = split(text)
    stream = deflate.deflate_compress(data, 12)
    return OVERHEAD + len(modules) + len(stream) - 1 + stream[-1].bit_length() / 8
