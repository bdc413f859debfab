"""Read what an entry gave as the type that is expected, without merging different values."""

import re
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from typing import Any

import msgspec

from golfbench.authoring import tidy
from golfbench.cases.literals import BOOLEANS, NotLiteral, Word, number, parse
from golfbench.cases.values import are_same_items
from golfbench.execute.convention.forms import fields_of, leaves, nesting_of, pair_of
from golfbench.long_integers import digits
from golfbench.text import SPACES
from golfbench.workspace.phrases import TextForm

LONGEST_LITERAL = 1 << 22  # characters
NULL_WORDS = ("", "none", "null", "nil")
FIRST_SURROGATE = 0xD800
PARTS_OF: dict[TextForm, Callable[[str], list[Any]]] = {
    TextForm.FIELDS: fields_of,
    TextForm.FRACTIONS: pair_of,
}


class Unconvertible(Exception):
    """The value cannot be read as the expected type. The message names that type, such as "a list"."""


class Converter(msgspec.Struct, frozen=True):
    """In each method, `given` is what the entry gave, and `like` is the expected value, as a model."""

    text: TextForm = TextForm.PLAIN
    is_exact: bool = False  # whitespace at line ends counts
    is_unordered: bool = False
    allows_leading_newline: bool = False
    separators: str = ""  # those of space and comma that no expected string holds
    needs_brackets: bool = False

    def value(self, given: Any, like: Any) -> Any:
        if isinstance(like, list):
            return self._list(given, like)
        if isinstance(like, dict):
            if isinstance(given, str):
                given = self._literal(given)
            if not isinstance(given, dict):
                raise Unconvertible("a mapping")
            return {key: self.value(item, like.get(key)) for key, item in given.items()}
        if isinstance(like, str) and self.text in PARTS_OF:
            parts = PARTS_OF[self.text](like)
            if self._list(given, parts) != parts:
                raise Unconvertible(f"the fields of {like}")
            return like
        if isinstance(like, str):
            text = self._string(given)
            if self.allows_leading_newline and not like.startswith("\n"):
                text = text.removeprefix("\n")
            if not self.is_exact and tidy(text) == tidy(like):
                return like
            return text
        if like is None:
            if isinstance(given, str) and given.strip(SPACES).lower() in NULL_WORDS:
                return None
            return given
        return _number(given, like)

    def printed(self, text: str, like: Any) -> Any:
        text = text.removesuffix("\n")
        if isinstance(like, str) and self.text:
            return self.value(self._literal(text), like)
        return self.value(text, like)

    def _string(self, given: Any) -> str:
        if isinstance(given, str):
            return str(given)
        if type(given) is int or (type(given) is float and given.is_integer() and abs(given) < 2**53):
            return digits(int(given))
        if type(given) in (float, bool):
            return str(given)
        if isinstance(given, list) and self.text == TextForm.LINES:
            return "\n".join(map(self._line, given))
        if isinstance(given, list) and self.text == TextForm.WORDS:
            words = [*map(self._string, given)]
            if all(word.split() == [word] for word in words):
                return " ".join(words)
        if isinstance(given, list) and self.text == TextForm.CHARACTERS:
            return _characters(given)
        if isinstance(given, list) and self.text == TextForm.CODES:
            codes = [_number(code, 0) for code in given]
            if all(type(code) is int and 0 <= code < FIRST_SURROGATE for code in codes):
                return "".join(map(chr, codes))
        raise Unconvertible("text")

    def _line(self, row: Any) -> str:
        if isinstance(row, list):
            return _characters(row)
        return self._string(row)

    def _list(self, given: Any, like: list[Any]) -> list[Any]:
        if isinstance(given, str) and self.needs_brackets:
            given = self._literal(given)
        elif isinstance(given, str):
            given = self._items(given, like)
        if not isinstance(given, list):
            raise Unconvertible("a list")
        if not like:
            return given
        if len(given) == len(like) and not self.is_unordered:
            return [*map(self.value, given, like)]
        if self.is_unordered and _are_plainly_same(given, like):
            return given
        if _is_mixed(like):
            return self._mixed_items(given, like)
        # The fullest item shows the type best: an empty list says nothing of what it would hold.
        model = max(like, key=lambda item: len(leaves(item)))
        return [self.value(item, model) for item in given]

    def _mixed_items(self, given: list[Any], like: list[Any]) -> list[Any]:
        """Each item as the expected item that it spells, or else as it is."""
        models = {_rebuilt(item, type): item for item in like}.values()  # one of each shape
        expected = {_rebuilt(item, _tidied) for item in like}

        def converted(item: Any) -> Any:
            for model in models:
                with suppress(Unconvertible):
                    value = self.value(item, model)
                    if _rebuilt(value, _tidied) in expected:
                        return value
            return item

        return [*map(converted, given)]

    def _items(self, text: str, like: list[Any]) -> Any:
        """A list that was written out: as a literal, or as separated values."""
        stripped = text.strip(SPACES)
        if stripped in ("", "set()") and like != [""]:
            return []
        is_nested = any(isinstance(item, list | dict) for item in like)
        are_strings = bool(like) and not is_nested and any(isinstance(item, str) for item in like)
        if stripped.startswith(("[", "(", "{", "⟨")):
            items = self._bracketed_items(text, like, is_nested=is_nested, are_strings=are_strings)
            if items is not None:
                return items
        if is_nested:
            if nesting_of(like) > 2 and "[" not in text and "(" not in text:
                return text.strip("\n").split("\n\n")  # grids, with a blank line between them
            return text.strip("\n").split("\n")
        if not are_strings:
            return re.split(r"\s*[,;]\s*|\s+", stripped.rstrip(",;"), flags=re.ASCII)
        return self._separated_strings(text, like)

    def _bracketed_items(
        self, text: str, like: list[Any], *, is_nested: bool, are_strings: bool
    ) -> list[Any] | None:
        """The items of a text that starts with a bracket; None if it is to be read as separated values."""
        try:
            whole = self._literal(text.strip(SPACES))
        except Unconvertible:
            return None
        if not isinstance(whole, list):
            return None
        is_single_row = is_nested and len(like) == 1 and nesting_of(whole) < nesting_of(like)
        # Where the expected strings start with brackets too, this bracket may belong to the first of them.
        is_ambiguous = are_strings and _is_bracketed(like)
        if not is_single_row and not is_ambiguous:
            return whole
        if not are_strings or any(isinstance(part, Word) for part in whole):
            return None
        if whole and not any(isinstance(part, list) for part in whole):
            return whole
        return text.split("\n")

    def _separated_strings(self, text: str, like: list[Any]) -> list[str]:
        if "\n" in text.rstrip("\n") or not text:
            if text.count("\n") < len(like):  # empty lines at the end may be items
                return text.split("\n")
            return text.rstrip("\n").split("\n")
        if len(text) == len(like) and all(isinstance(item, str) and len(item) == 1 for item in like):
            return [*text]
        if not self.separators:
            return [text.rstrip("\n")]
        return re.split(f"[{self.separators}]+", text.strip(self.separators + "\n"))

    def _literal(self, text: str) -> Any:
        if len(text) >= LONGEST_LITERAL:
            raise Unconvertible("a literal")
        try:
            values = parse(text, typed=False, is_output=True).values
        except NotLiteral:
            values = []
        if len(values) != 1:
            raise Unconvertible("a literal")
        is_set = text.lstrip(SPACES)[0] == "{" and isinstance(values[0], list)
        if is_set and not self.is_unordered:  # it may be in the right order by luck
            raise Unconvertible("a literal")
        return values[0]


def free_separators(expected: Iterable[Any]) -> str:
    """Those of space and comma that no expected string holds, so that they can only separate items."""
    used: set[str] = set()
    for leaf in leaves([*expected]):
        if isinstance(leaf, str):
            used.update(leaf)
    return "".join(separator for separator in " ," if separator not in used)


def _are_plainly_same(given: list[Any], like: list[Any]) -> bool:
    try:
        return are_same_items(given, like)
    except ValueError:  # it holds printed words, which have yet to be converted
        return False


def _is_mixed(items: list[Any]) -> bool:
    """Whether they differ in depth, or in type with numbers left aside."""
    types = {type(item) for item in items} - {int, float}
    return len(types) > 1 or len({*map(nesting_of, items)}) > 1


def _rebuilt(value: Any, change: Callable[[Any], Hashable]) -> Hashable:
    """The value with each leaf changed, in a form that a set can hold."""
    if isinstance(value, list):
        return tuple(_rebuilt(item, change) for item in value)
    if isinstance(value, dict):
        return frozenset((key, _rebuilt(item, change)) for key, item in value.items())
    return change(value)


def _tidied(leaf: Any) -> Any:
    if isinstance(leaf, str):
        return tidy(leaf)
    return leaf


def _is_bracketed(strings: list[Any]) -> bool:
    return any(str(item).lstrip(SPACES)[:1] in ("[", "(", "{") for item in strings)


def _characters(items: list[Any]) -> str:
    parts = [digits(item) if type(item) is int else item for item in items]
    if not all(isinstance(part, str) and len(part) == 1 for part in parts):
        raise Unconvertible("text")
    return "".join(parts)


def _number(given: Any, like: Any) -> Any:
    if isinstance(given, str):
        text = given.strip(SPACES)
        without_suffix = re.sub(r"(?<=[0-9])[Ln]$", "", text)  # Python 2 prints 1L, and JavaScript 1n
        given = BOOLEANS.get(text.lower(), number(without_suffix))
    if not isinstance(given, int | float):
        raise Unconvertible("a number")
    if isinstance(like, bool):
        if given in (0, 1):
            return bool(given)
    elif isinstance(given, bool):
        return int(given)
    return given
