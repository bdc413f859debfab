"""The forms that a value may take without losing anything, such as a string as a list of characters."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from golfbench.cases.literals import number
from golfbench.long_integers import MOST_DIGITS, integer, text_of
from golfbench.workspace.phrases import Form

FIELD = re.compile(r"(?:(?<![^\W_])-)?[0-9]++(?:\.[0-9]++(?!\.[0-9]))?|[^\W\d_]++")
FRACTION = re.compile(r"(-?[0-9]{1,4000})(?: ?/ ?([0-9]{1,4000}))?")
PREFIXED = re.compile(r"0b[01]{1,4000}|0x[0-9A-Fa-f]{1,1000}")


def each_leaf(value: Any, kind: type | tuple[type, ...], change: Callable[[Any], Any]) -> Any:
    """The value with each item of that type changed, however deep in lists. A boolean is no number here."""
    if isinstance(value, list):
        return [each_leaf(item, kind, change) for item in value]
    if isinstance(value, kind) and not isinstance(value, bool):
        return change(value)
    return value


def leaves(value: Any) -> list[Any]:
    """The items of nested lists, as one flat list."""
    if not isinstance(value, list):
        return [value]
    return [leaf for item in value for leaf in leaves(item)]


def only_character(pictures: Sequence[Any]) -> str:
    """The one visible character that they are all drawn with; empty if there is no such one."""
    if not all(isinstance(picture, str) for picture in pictures):
        return ""
    visible = {character for character in set("".join(pictures)) if not character.isspace()}
    if len(visible) != 1:
        return ""
    return visible.pop()


def outline_of(value: Any) -> Any:
    """Its lists without their values, in a form that a set can hold."""
    if not isinstance(value, list):
        return None
    return tuple(map(outline_of, value))


def _is_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _is_digits(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) <= MOST_DIGITS


def _joined(value: Any, joint: str) -> Any:
    if _is_strings(value):
        return joint.join(value)
    if isinstance(value, list):
        return [_joined(item, joint) for item in value]
    return value


def _joined_lines(value: Any) -> Any:
    if not _is_strings(value):  # a grid, whose rows become strings first
        value = _joined(value, "")
    return _joined(value, "\n")


def _number_if_digits(text: str) -> int | str:
    if _is_digits(text):
        return integer(text)
    if PREFIXED.fullmatch(text):
        return int(text, 0)
    return text


def fields_of(text: str) -> list[Any]:
    """Its numbers and its runs of letters, as `[6, 32, "pm"]` of `06:32pm`."""
    return [_number_if_one(field) for field in FIELD.findall(text)]


def _number_if_one(field: str) -> Any:
    value = number(re.sub(r"^(-?)0+(?=\d)", r"\1", field))
    if value is None:
        return field
    return value


def have_one_case(values: Sequence[Any]) -> bool:
    """Whether their letters are all capitals or all small, so that the case tells nothing."""
    text = "".join(value for value in values if isinstance(value, str))
    return text.isascii() and (text.isupper() or text.islower())


def have_words(values: Sequence[Any]) -> bool:
    """Whether they are lines of words with one space between, so that nothing is lost without the spaces."""
    are_lines = all(isinstance(text, str) and text == " ".join(text.split()) for text in values)
    return are_lines and any(" " in text for text in values)


def have_fields(values: Sequence[Any]) -> bool:
    """Whether they are lines with the same marks around their fields, so that the marks tell nothing."""
    if not all(isinstance(text, str) and "\n" not in text and len(text) <= MOST_DIGITS for text in values):
        return False
    marks = {tuple(FIELD.split(text)) for text in values}
    is_list = len({mark for own in marks for mark in own[1:-1]}) == 1
    has_same_ends = len({(own[0], own[-1]) for own in marks}) == 1
    return any(len(own) > 2 for own in marks) and (len(marks) == 1 or (is_list and has_same_ends))


def are_fractions(values: Sequence[Any]) -> bool:
    """Whether they are texts such as `3/4`, with whole numbers among them, whose fields would be too few."""
    matches = [FRACTION.fullmatch(text) if isinstance(text, str) else None for text in values]
    return all(matches) and {bool(match[2]) for match in matches if match} == {True, False}


def pair_of(fraction: str) -> list[Any]:
    """Its numerator and its denominator."""
    return [*fields_of(fraction), 1][:2]


FORMS: dict[Form, Callable[[Any], Any]] = {
    Form.PLAIN: lambda value: value,
    Form.LINES: lambda value: each_leaf(value, str, lambda text: text.split("\n")),
    Form.CHARACTERS: lambda value: each_leaf(value, str, list),
    Form.GRID: lambda value: each_leaf(value, str, lambda text: [*map(list, text.split("\n"))]),
    Form.NUMBERS_AS_STRINGS: lambda value: each_leaf(value, (int, float), text_of),
    Form.JOINED_LINES: _joined_lines,
    Form.JOINED_CHARACTERS: lambda value: _joined(value, ""),
    Form.STRINGS_AS_NUMBERS: lambda value: each_leaf(value, str, _number_if_digits),
    Form.CODES: lambda value: each_leaf(value, str, lambda text: [*map(ord, text)]),
    Form.DIGITS: lambda value: each_leaf(value, (int, str), lambda whole: [*map(int, text_of(whole))]),
    Form.OTHER_CASE: lambda value: each_leaf(value, str, str.swapcase),
    Form.WORDS: lambda value: each_leaf(value, str, str.split),
    Form.FIELDS: lambda value: each_leaf(value, str, fields_of),
    Form.FRACTIONS: lambda value: each_leaf(value, str, pair_of),
}


def forms_for(samples: Sequence[Any], *, with_digits: bool = False, is_free: bool = False) -> list[Form]:
    """The forms that an argument with these values can take without losing anything.

    Parting a number or a text is often half of the task, so a challenge has to allow it.
    """
    parts = [leaf for sample in samples for leaf in leaves(sample)]
    texts = [part for part in parts if isinstance(part, str)]
    has_lines = any("\n" in text for text in texts)
    is_listed = (
        bool(texts) and len(texts) == len(parts) and all(isinstance(sample, list) for sample in samples)
    )
    are_characters = is_listed and all(len(text) == 1 for text in texts)
    applies = {
        Form.LINES: has_lines,
        Form.CHARACTERS: bool(texts) and not are_characters,
        Form.GRID: has_lines,
        Form.NUMBERS_AS_STRINGS: any(type(part) in (int, float) for part in parts),
        Form.JOINED_LINES: is_listed and not has_lines and (are_characters or all(map(_is_strings, samples))),
        Form.JOINED_CHARACTERS: are_characters,
        Form.STRINGS_AS_NUMBERS: bool(texts)
        and all(_is_digits(text) or PREFIXED.fullmatch(text) for text in texts),
        Form.CODES: bool(texts),
        Form.DIGITS: with_digits and bool(parts) and all(_is_digits(text_of(part)) for part in parts),
        Form.WORDS: is_free and have_words(parts),
        Form.FIELDS: is_free and have_fields(parts),
        Form.FRACTIONS: is_free and are_fractions(parts),
    }
    return [Form.PLAIN, *(form for form in applies if applies[form])]


def shifted(value: Any, step: int) -> Any:
    """With each index in it moved by the step."""
    return each_leaf(value, (int, float), lambda index: index + step)


def backwards(value: Any) -> Any:
    """A list in reverse order, and any other value as it is."""
    if isinstance(value, list):
        return value[::-1]
    return value


def nesting_of(value: Any) -> int:
    """0 for a single value, 1 for a flat list, and so on."""
    if not isinstance(value, list):
        return 0
    return 1 + max(map(nesting_of, value), default=0)
