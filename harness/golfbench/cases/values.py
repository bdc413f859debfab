"""Inputs and outputs are plain data: text, or what JSON can hold."""

import marshal
import math
from collections import Counter
from typing import Any

import msgspec

from golfbench.limits import DEEPEST, check_json, is_deep_json
from golfbench.long_integers import decode_json, encode_json
from golfbench.text import escape_surrogates

LONGEST_KEPT = 1 << 16  # characters of an output
TOO_DEEP = f"a value that holds itself, or is nested too deeply (the limit is {DEEPEST} levels)"


class NotPlain(Exception):
    """Says which part of a value is not plain data."""


def brief(value: Any) -> str:
    """The value's repr, cut to fit in a message."""
    try:
        if isinstance(value, str | list):
            value = value[:201]
        text = repr(value)
    except Exception:  # too deep, too many digits, or a class's own mistake
        return f"a value of type {type(value).__name__}"
    if len(text) > 200:
        return text[:200] + "..."
    return text


def plain(value: Any, *, sets: bool = True) -> Any:
    """The value as it is after a trip through JSON. Raises NotPlain where that would change its meaning."""
    try:
        if type(value) is str:
            value.encode()
            return value
        content = encode_json(_checked(value, sets))
        if is_deep_json(content):
            raise NotPlain(TOO_DEEP)
        return decode_json(content, object)
    except UnicodeError:
        raise NotPlain("text that is not valid Unicode") from None
    except RecursionError:
        raise NotPlain(TOO_DEEP) from None
    except (TypeError, ValueError, msgspec.MsgspecError) as error:
        raise NotPlain(f"something that JSON cannot hold ({error})") from None


def _checked(value: Any, sets: bool) -> Any:
    if type(value) in (int, str, bool) or value is None:
        return value
    if isinstance(value, bytes | bytearray | memoryview):
        raise NotPlain("bytes; decode them")
    if isinstance(value, float) and not math.isfinite(value):
        raise NotPlain(f"the number {value}; give it as text, spelled as entries should print it")
    if isinstance(value, set | frozenset) and not sets:
        raise NotPlain('a set, which has no order; sort it, or set compare = "unordered"')
    if isinstance(value, list | tuple | set | frozenset):
        return [_checked(item, sets) for item in value]
    if isinstance(value, dict):
        return {key: _checked(item, sets) for key, item in value.items()}
    if hasattr(value, "tolist"):  # a NumPy array or number
        return _checked(value.tolist(), sets)
    return value


def showable(value: Any) -> Any:
    """Any value as JSON data; what is not plain becomes a description."""
    if isinstance(value, str):
        return escape_surrogates(value)
    try:
        return plain(value)
    except NotPlain:
        return escape_surrogates(brief(value))


def is_kept_whole(data: Any) -> bool:
    return size_of(data) <= LONGEST_KEPT


def kept(value: Any) -> Any:
    """Any value as JSON data of a bounded size, to be shown in a failure."""
    if isinstance(value, str):
        cut = len(value) - LONGEST_KEPT
        text = escape_surrogates(value[:LONGEST_KEPT])
        if cut > 0:
            text += f"\n... and {cut:,} more characters"
        return text
    data = showable(value)
    if is_kept_whole(data):
        return data
    return kept(encode_json(data).decode())


def size_of(given: Any) -> int:
    if isinstance(given, str):
        return len(given)
    return len(encode_json(given))


def input_key(given: Any) -> bytes:
    """The same for equal inputs, and hashable. Unlike `repr`, it takes integers of any length."""
    return marshal.dumps(given, 2)  # later versions also record which parts are one object


def are_same_items(one: list[Any], other: list[Any]) -> bool:
    """Whether the lists differ only in their order. It is quick and strict: here 1.0 is not 1."""
    if len(one) != len(other):
        return False
    return dict(Counter(map(input_key, one))) == dict(Counter(map(input_key, other)))


def data_in(text: str) -> Any:
    """Raises ValueError if the text is not JSON."""
    check_json(text.encode(), "the input")
    try:
        return decode_json(text, object)
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from None
