"""The parts of a convention, each in the plain words by which `entries.toml` can pin it.

In each enum, the empty phrase is the plainest choice, which goes without saying.
"""

import re
from collections.abc import Iterable
from enum import StrEnum

from golfbench.errors import GolfError, unknown


class Phrase(StrEnum):
    """Those that stand alone."""

    FUNCTION = "function"
    CURRIED = "curried"
    PROGRAM = "program"
    STANDARD_INPUT = "standard input"
    COMMAND_LINE = "command line"
    NO_INPUT = "no input"
    NO_FINAL_NEWLINE = "no final newline"
    OWN_CHARACTER = "own character"
    TAKES_REVERSED = "takes reversed lists"
    GIVES_REVERSED = "gives a reversed list"
    FROM_ZERO = "0-indexed"
    FROM_ONE = "1-indexed"
    NTH_TERM = "nth term"
    FIRST_TERMS = "first n terms"
    FOR_EVER = "for ever"


class Grouping(StrEnum):
    PLAIN = ""
    ONE_LIST = "arguments as one list"
    ITEMS = "items as arguments"
    LEAVES = "inner items as arguments"
    FLAT_LIST = "inner items as one list"
    WORDS = "words as arguments"
    FIELDS = "fields as arguments"
    FRACTIONS = "fractions as two arguments"


class Form(StrEnum):
    """Of one argument."""

    PLAIN = ""
    LINES = "list of lines"
    CHARACTERS = "list of characters"
    GRID = "grid of characters"
    NUMBERS_AS_STRINGS = "numbers as strings"
    JOINED_LINES = "lines as one string"
    JOINED_CHARACTERS = "characters as one string"
    STRINGS_AS_NUMBERS = "strings as numbers"
    CODES = "character codes"
    DIGITS = "list of digits"
    OTHER_CASE = "letters in the other case"
    WORDS = "list of words"
    FIELDS = "list of fields"
    FRACTIONS = "fractions as pairs"


class Spelling(StrEnum):
    """Of a list or a string in a program's input."""

    PLAIN = ""
    SPACES = "space-separated"
    COMMAS = "comma-separated"
    LINES = "a value a line"
    LITERALS = "literals"


class Joint(StrEnum):
    """What stands between the arguments in a program's standard input, or in a function's one string."""

    NEWLINE = ""
    SPACE = "arguments on one line"
    COMMA = "arguments with commas"


class AnswerSource(StrEnum):
    """Where the answer comes from."""

    RETURNED = "returned"
    PRINTED = "printed"
    IN_PLACE = "in place"


class TextForm(StrEnum):
    """Of a string in the answer."""

    PLAIN = ""
    LINES = "gives lines"
    CHARACTERS = "gives characters"
    CODES = "gives character codes"
    WORDS = "gives words"
    FIELDS = "gives fields"
    FRACTIONS = "gives a pair for a fraction"


class Truth(StrEnum):
    """How a decision is given, or a choice among a few answers."""

    NONE = ""
    TRUTHY = "truthy or falsy"
    SWAPPED = "swapped"
    TWO_VALUES = "two values"
    FIXED_YES = "one value for yes"
    FIXED_NO = "one value for no"
    OWN_VALUES = "own values"
    CRASH_IS_FALSY = "crash is falsy"
    CRASH_IS_TRUTHY = "crash is truthy"


BY_CRASH = (Truth.CRASH_IS_FALSY, Truth.CRASH_IS_TRUTHY)
#: The answer that has a fixed value. Any other value stands for the opposite.
FIXED_SIDE = {Truth.FIXED_YES: True, Truth.FIXED_NO: False}
#: Under these, the entry's own runs show which values it has chosen.
BY_VALUES = (Truth.TWO_VALUES, Truth.OWN_VALUES, *FIXED_SIDE)
PARTS = (Phrase, Grouping, Form, Spelling, Joint, AnswerSource, TextForm, Truth)
PHRASES = tuple(str(phrase) for part in PARTS for phrase in part if phrase)
ORDER = re.compile(r"argument order \d+(, \d+)+")
BY_IO: dict[str, tuple[str, ...]] = {
    "function": (Phrase.FUNCTION,),
    "stdin": (Phrase.PROGRAM, Phrase.STANDARD_INPUT),
    "argv": (Phrase.PROGRAM, Phrase.COMMAND_LINE),
}
BY_INPUT: dict[str, tuple[str, ...]] = {
    "lines": (Form.LINES,),
    "grid": (Form.GRID,),
    "none": (Phrase.NO_INPUT,),
}


def indexed_from(first: int) -> Phrase:
    if first:
        return Phrase.FROM_ONE
    return Phrase.FROM_ZERO


def check_phrases(phrases: Iterable[str], variants: Iterable[str]) -> None:
    """`variants` are those that the entry's language adds."""
    known = (*PHRASES, *variants)
    for phrase in phrases:
        if phrase not in known and not ORDER.fullmatch(phrase):
            raise GolfError(f"`convention`: {unknown('phrase', phrase, known)}")
