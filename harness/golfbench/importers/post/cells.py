"""One side of one case, read as a person would read it."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from golfbench.cases.literals import NotLiteral, Word, parse
from golfbench.execute.convention.forms import leaves
from golfbench.importers.post.cutting import QUOTED, outside, uncommented

EMPTY = re.compile(
    r"(?i)[(<\[*_]{1,2}(the |an )?(empty|nothing|blank|no (input|output))( \w+){0,4}[)>\]*_]{1,2}"
    r"|empty (string|list|array|input|output)"
)
CODE_SPAN = r"`` ?((?:[^`]|`(?!`))+?) ?``|`([^`]*+)`"
TYPESET_MINUS = r"(?<![\w)\]])[−–‒‐‑—﹣－¯](?=\.?\d)"
MARKED_REMARK = (
    r"(?<=\S)\s++(?:\(|#|//|/\*|--|<-|←|[-–—;] (?=[A-Za-z(]))|(?<=\])\.? (?=.{0,20}[a-z]{2} [a-z])"
    r"|(?<=\d)[.,;] (?=[A-Za-z]++ [a-z\d])|(?<=[\d\])\"]),? ++\W{0,3}(?i:because|since|reason:|explanation:)"
)
WORDED_REMARK = r"(?<=\S)\s++[A-Za-z]{2}"
LARGEST_POWER = 1000


class CellShape(Enum):
    EMPTY = auto()
    NUMBER = auto()
    DIGITS = auto()  # with a leading zero
    TRUTH = auto()  # or null
    QUOTED = auto()
    BRACKETED = auto()
    WORDS = auto()  # in brackets, without quotes: [a, b]
    ROW = auto()  # values side by side
    GRID = auto()  # rows of numbers, one below the other
    TEXT = auto()


class Cell(NamedTuple):
    shape: CellShape
    value: Any
    text: str

    @property
    def is_literal(self) -> bool:
        return self.shape not in (CellShape.EMPTY, CellShape.DIGITS, CellShape.WORDS, CellShape.TEXT)


@lru_cache(maxsize=1 << 15)  # the layouts propose the same pieces again and again
def cell_of(text: str) -> Cell:
    bare = text.strip()
    if not bare or EMPTY.fullmatch(bare):
        return Cell(CellShape.EMPTY, "", "")
    if re.fullmatch(r"0[0-9]+", bare):
        return Cell(CellShape.DIGITS, bare, text)
    if re.fullmatch(r"(?i)truthe?y|false?y", bare):
        return Cell(CellShape.TRUTH, bare[0] in "tT", text)
    try:
        shape, value = _shape_and_value(_in_plain_digits(bare))
    except NotLiteral:
        shape, value = CellShape.TEXT, text
    if (
        shape == CellShape.TEXT
        and len(bare) > 1
        and bare[0] + bare[-1] in ('""', "«»")
        and not outside(",", bare)
        and not ("\n" in bare and '"' in bare[1:-1])
    ):
        return Cell(CellShape.QUOTED, bare[1:-1], text)  # its own quotes are not escaped
    if shape == CellShape.TEXT:
        return Cell(shape, text, text)
    return Cell(shape, value, text)


def word_lists(text: str) -> Any:
    """Lists of words without quotes. Where commas part the items, an item may be several words."""
    if "," not in text or re.search("[\"'{;]", text):
        return parse(text, typed=False).values[0]
    return parse(re.sub(r"[^\[\](),\s](?:[^\[\](),\n]*[^\[\](),\s])?", r'"\g<0>"', text)).values[0]


def is_literal(text: str) -> bool:
    return cell_of(without_code_marks(text)).is_literal


def _in_plain_digits(text: str) -> str:
    """With typeset signs, powers and the dots of a cut decimal as a program would write them."""
    power = re.fullmatch(r"([0-9]{1,3})(?:\^|\*\*)\{?([0-9]{1,3})\}?(?: ?([-+]) ?([0-9]{1,3}))?", text)
    if power and int(power[2]) <= LARGEST_POWER:
        return str(int(power[1]) ** int(power[2]) + int((power[3] or "") + (power[4] or "0")))
    text = re.sub(rf"({QUOTED})|{TYPESET_MINUS}", lambda match: match[1] or "-", text)
    text = re.sub(rf"({QUOTED})|(\.\d++)(?:\.{{2,3}}|…)", lambda match: match[1] or match[2], text)
    text = re.sub(r"(?<=[\])\"\d])\.$", "", text)  # a sentence's full stop
    return re.sub(r"^[~≈] ?(?=-?\d)", "", text)


def _shape_and_value(text: str) -> tuple[CellShape, Any]:
    parsed = parse(text)
    values = parsed.values
    if not values or re.match(r"[\[({]*+[,;]", text):
        raise NotLiteral
    if parsed.has_words:
        is_list = len(values) == 1 and text[0] == "[" and isinstance(values[0], list)
        if is_list and all(re.fullmatch(r"[\w+#-]+", leaf) for leaf in leaves(values) if type(leaf) is Word):
            return CellShape.WORDS, values[0]
        raise NotLiteral
    if len(values) == 1:
        return _shape_of(values[0]), values[0]
    if "\n" in text and all(type(value) in (int, float) for value in values):
        return CellShape.GRID, [parse(row).values for row in text.split("\n")]
    return CellShape.ROW, values


def _shape_of(value: Any) -> CellShape:
    if isinstance(value, bool | None):
        return CellShape.TRUTH
    if isinstance(value, int | float):
        return CellShape.NUMBER
    if isinstance(value, str):
        return CellShape.QUOTED
    return CellShape.BRACKETED


def without_code_marks(text: str) -> str:
    """Without the backticks of inline code, and without a remark that follows them."""
    if not text.startswith("`"):
        return text
    spans = re.match(rf"(?:{CODE_SPAN})(?:[,;\s]++(?:and )?(?:{CODE_SPAN}))*+", text)
    if not spans or not re.fullmatch(r"(\s++\(.*\))?[.,]?", text[spans.end() :]):
        return text
    pieces = [double or single for double, single in re.findall(CODE_SPAN, spans[0])]
    if "\n" in text:
        return "\n".join(pieces)
    return ", ".join(pieces)


def value_before(remark: str, text: str) -> str | None:
    """The start of the text, if that is a value and the rest is such a remark."""
    for match in outside(remark, text)[:3]:
        value = text[: match.start()].rstrip(",")
        is_more_of_it = value.endswith(")") and match[0].endswith("(") and is_literal(text)
        if (is_literal(value) or cell_of(value).shape == CellShape.DIGITS) and not is_more_of_it:
            return value
    return None


def without_aside(text: str, *, needs_gap: bool) -> str:
    """A line of text without a comment, or words in parentheses, at its end."""
    if "\n" in text:
        return text
    text = uncommented(text)
    aside = re.search(r"(?<=\S)(\s++)\(([^()]*+)\)\.?$", text)
    if not aside:
        return text
    has_gap = len(aside[1]) > 1 and re.search(r"\w", aside[2])
    is_phrase = " " in aside[2] and re.search(r"[A-Za-z]{2}", aside[2])
    if has_gap or (is_phrase and not needs_gap):
        return text[: aside.start()]
    return text
