"""A column of cases as values of one type. `12` among words is text, and a word among numbers is odd."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from golfbench.cases.literals import Word
from golfbench.execute.convention.forms import each_leaf, leaves, nesting_of
from golfbench.execute.convention.variants import LARGEST_EXACT
from golfbench.importers.post.cells import Cell, CellShape, cell_of, word_lists
from golfbench.importers.post.hints import Hints
from golfbench.long_integers import text_of

SHARE = 0.6  # of a column that must be values, for the rest to be odd ones
#: In any column, these say that a case has no fixed output.
WAIVED = re.compile(
    r"(?i).{0,40}\b(need (not|to) (be )?handle|not be handled|undefined behaviou?r|n't care|n't matter\)$)"
    r"|[(<\[](undefined|anything|any|error|invalid|unspecified|whatever)\b|<[\w']+( [\w']+)+>$|\?\?\?$"
)
#: Among values, so do these.
NO_VALUE = re.compile(
    r"(?i)\W*(error|undefined|unspecified|indeterminate|anything|any|whatever|invalid|illegal|irrelevant|n/a"
    r"|nan|inf(inity|inite)?"
    r"|impossible|false?y|truthe?y|exception|crash|no|not|does|doesn't)\b|[-–—?∞ ]+$"
)
NOTHING = re.compile(r"(?i)nothing|empty|none|blank|no output|[-–—∅]")
ELLIPSIS_LINES = re.compile(r"\n *+(\.\n *+\.\n *+\.|\.{3}|[…⋮])\n")
THOUSANDS = r"(?<![\d.])(?<!\d{0})[1-9]\d{{0,2}}(?:{0}\d{{3}})++(?!\d|{0}\d)"


class Odd(NamedTuple):
    """Stands in for a value that does not belong in its column."""

    reason: str
    is_doubtful: bool = True  # False: the post itself sets the case aside


class Column(NamedTuple):
    values: list[Any]
    is_text: bool = False
    agreement: float = 1  # the share of it that looks alike
    is_quoted: bool = False  # it is text, and the post says so


NO_FIXED_VALUE = Odd("it has no fixed output", is_doubtful=False)
UNLIKE = Odd("unlike the other cases")


def column_of(texts: Sequence[str], hints: Hints, *, is_input: bool) -> Column:
    cells = [*map(cell_of, _without_thousands_separators(texts, hints, is_input=is_input))]
    if is_input and not hints.takes_string and (lists := _as_lists_of_pairs(texts)):
        return Column(lists)
    if is_input:
        cells = _as_bit_lists(cells)
    telling = [cell for cell in cells if cell.shape != CellShape.EMPTY and not _is_set_aside(cell)]
    if hints.is_complex and (pairs := _as_complex_pairs(texts)):
        return Column(pairs)
    if _are_values(telling, hints, is_input=is_input):
        return Column(_values(cells, hints, is_input=is_input))
    if _are_word_lists(telling, hints, is_input=is_input):
        return Column([re.findall(r"[^, ]+", cell.text) for cell in cells])
    return text_column(texts)


def text_column(texts: Sequence[str]) -> Column:
    cells = [*map(cell_of, texts)]
    quoted = sum(cell.shape == CellShape.QUOTED for cell in cells)
    abridged = _abridged(texts)
    values: list[Any] = []
    for cell in cells:
        if WAIVED.match(cell.text):
            values.append(NO_FIXED_VALUE)
        elif cell.text in abridged:
            values.append(Odd("dots stand for a part of it"))
        elif cell.shape == CellShape.QUOTED and (quoted > len(cells) / 2 or not cell.value.strip()):
            values.append(cell.value)
        else:
            values.append(cell.text)
    lists = sum(map(_holds_several, cells))
    agreement = 1 - min(lists, len(cells) - lists) / len(cells)
    return Column(values, is_text=True, agreement=agreement, is_quoted=quoted > len(cells) / 2)


def _as_complex_pairs(texts: Sequence[str]) -> list[Any]:
    """`1-2i` as `[1, -2]`. Nothing, unless each text is such a number, and some are not real."""
    try:
        numbers = [complex(text.replace(" ", "").replace("i", "j")) for text in texts]
    except ValueError:
        return []
    parts = [part for number in numbers for part in (number.real, number.imag)]
    if not any(number.imag for number in numbers) or not all(abs(part) < LARGEST_EXACT for part in parts):
        return []
    plain = [int(part) if part.is_integer() else part for part in parts]
    return [plain[place : place + 2] for place in range(0, len(plain), 2)]


def _as_lists_of_pairs(texts: Sequence[str]) -> list[Any]:
    """Such as `1,2 3,4` or `0->7,5->6`. Nothing, unless the lists differ in length."""
    for inner, outer in ((",", " ++"), ("->", ", ?| ")):
        pair = rf"(-?\d{{1,15}}){inner}(-?\d{{1,15}})"
        filled = [text for text in texts if cell_of(text).shape != CellShape.EMPTY]
        if all(re.fullmatch(rf"{pair}(?:(?:{outer}){pair})*", text) for text in filled):
            lists = [[[*map(int, own)] for own in re.findall(pair, text)] for text in texts]
            if len({len(own) for own in lists if own}) > 1:
                return lists
    return []


def _holds_several(cell: Cell) -> bool:
    """Whether it is a list, or a call with several values."""
    if cell.shape in (CellShape.BRACKETED, CellShape.ROW):
        return bool(leaves(cell.value))
    call = re.fullmatch(r"[A-Za-z_]\w*+\((.*)\);?", cell.text)
    return call is not None and cell_of(call[1]).shape == CellShape.ROW


def _as_bit_lists(cells: list[Cell]) -> list[Cell]:
    """Among lists of bits, `10110` is one too."""
    lists = [cell.value for cell in cells if cell.shape == CellShape.BRACKETED]
    is_flat = all(isinstance(value, list) and nesting_of(value) == 1 for value in lists)
    if not is_flat or not leaves(lists) or any(bit not in (0, 1) for bit in leaves(lists)):
        return cells
    found = []
    for cell in cells:
        if re.fullmatch("[01]{5,}", cell.text):
            found.append(Cell(CellShape.BRACKETED, [*map(int, cell.text)], cell.text))
        else:
            found.append(cell)
    return found


def _abridged(texts: Sequence[str]) -> set[str]:
    """Those in which dots stand for further rows, among pictures that are not made of dots."""
    dotted = {text for text in texts if ELLIPSIS_LINES.search(text)}
    whole = set(texts) - dotted
    if any("\n" in text for text in whole) and not any("." in text for text in whole):
        return dotted
    return set()


def _without_thousands_separators(texts: Sequence[str], hints: Hints, *, is_input: bool) -> Sequence[str]:
    """`1,024` may be two numbers, so the whole column has to speak for one."""
    may_be_lists = hints.takes_list if is_input else hints.gives_list
    for mark in ",_' ":
        grouped = re.compile(THOUSANDS.format(mark))
        numbers = [number for text in texts if '"' not in text for number in grouped.findall(text)]
        if not numbers:
            continue
        joined = [grouped.sub(lambda match: re.sub(r"\D", "", match[0]), text) for text in texts]
        if any(
            re.search(rf"\d{mark}\d", text) or cell_of(text).shape == CellShape.TEXT for text in joined[1:]
        ):
            continue
        has_padded_group = any(f"{mark}0" in number for number in numbers)
        has_plain_number = any(cell_of(text).shape == CellShape.NUMBER for text in texts)
        if has_padded_group or (has_plain_number and not may_be_lists and mark != " "):
            return joined
    return texts


def _is_set_aside(cell: Cell) -> bool:
    if cell.shape != CellShape.TEXT or "\n" in cell.text:
        return False
    return bool(WAIVED.match(cell.text) or NO_VALUE.match(cell.text) or NOTHING.fullmatch(cell.text))


def _are_values(cells: list[Cell], hints: Hints, *, is_input: bool) -> bool:
    shapes = Counter(cell.shape for cell in cells)
    values = [cell for cell in cells if cell.is_literal or cell.shape == CellShape.WORDS]
    others = [cell for cell in cells if cell.shape in (CellShape.TEXT, CellShape.DIGITS)]
    if not values or len(values) < SHARE * len(cells):
        return False
    if shapes[CellShape.WORDS] and not any(re.search("[, ]", cell.text) for cell in values):
        return False
    if shapes[CellShape.BRACKETED] and not leaves([cell.value for cell in values]):  # strings of brackets
        return not others and not hints.takes_string
    if any(re.search(r"[\[({\"']", cell.text) for cell in values):  # no accident gives brackets or quotes
        return True
    if shapes[CellShape.DIGITS] or _is_picture(cells, hints, is_input=is_input):
        return False
    if others and shapes[CellShape.ROW] and hints.takes_string and not (hints.takes_list or hints.gives_list):
        return False
    if is_input and hints.takes_string and not hints.takes_list:
        are_bits = all(re.fullmatch("[01]+", cell.text) for cell in cells)
        return not others and not (are_bits and any(len(cell.text) > 4 for cell in cells))
    return True


def _is_picture(cells: list[Cell], hints: Hints, *, is_input: bool) -> bool:
    """Whether digits on several lines are laid out to be looked at."""
    tall = [cell for cell in cells if "\n" in cell.text.strip("\n")]
    if not tall:
        return False
    if sum(cell.shape == CellShape.TEXT for cell in tall) > len(cells) / 5 or (hints.is_art and not is_input):
        return True
    if not is_input and any(re.fullmatch(r"\d++(\n ++\d++)++", cell.text) for cell in tall):  # a slope
        return True
    if all(re.fullmatch(r"(\d{2,}+\n)++\d{2,}", cell.text) for cell in tall):
        return all(len(set(map(len, cell.text.split()))) == 1 for cell in tall)
    is_ragged = any(cell.shape == CellShape.GRID and len(set(map(len, cell.value))) > 1 for cell in tall)
    return is_ragged and not is_input and not hints.gives_list


def _are_word_lists(cells: list[Cell], hints: Hints, *, is_input: bool) -> bool:
    is_stated = hints.takes_list if is_input else hints.takes_list or hints.gives_list
    has_commas = sum(", " in cell.text for cell in cells) >= len(cells) / 2
    are_words = all(re.fullmatch(r"[\w-]++(, [\w-]++)*+", cell.text) for cell in cells)
    return bool(cells) and is_stated and has_commas and are_words


def _values(cells: list[Cell], hints: Hints, *, is_input: bool) -> list[Any]:
    shapes = Counter(cell.shape for cell in cells)
    values = [cell.value for cell in cells]
    if shapes[CellShape.GRID]:
        values = _as_grids(cells)
    elif shapes[CellShape.ROW]:
        values = _as_rows(cells)
    if shapes[CellShape.WORDS]:
        values = _with_words(cells, values)
    has_lists = any(isinstance(value, list) for value in values)
    are_truths = all(
        cell.shape == CellShape.TRUTH or cell.value in (0, 1) for cell in cells if cell.is_literal
    )
    for place, cell in enumerate(cells):
        if cell.shape == CellShape.EMPTY or (has_lists and NOTHING.fullmatch(cell.text)):
            values[place] = _empty_like(has_lists=has_lists, has_strings=bool(shapes[CellShape.QUOTED]))
        elif _is_set_aside(cell) or (
            NO_VALUE.match(cell.text) and cell.shape == CellShape.TRUTH and not are_truths
        ):
            values[place] = NO_FIXED_VALUE
        elif cell.shape in (CellShape.TEXT, CellShape.DIGITS) and (is_input or not cell.text.isalnum()):
            values[place] = UNLIKE
    if is_input and not hints.is_nested:
        return _without_lone_shape(_without_lone_shape(values, nesting_of), _values_in_front)
    return values


def _empty_like(*, has_lists: bool, has_strings: bool) -> Any:
    if has_lists:
        return []
    if has_strings:
        return ""
    return Odd("one side is empty")


def _as_grids(cells: list[Cell]) -> list[Any]:
    """Matrices, or else lists with a number on each line."""
    is_wide = any(len(row) > 1 for cell in cells if cell.shape == CellShape.GRID for row in cell.value)
    values = []
    for cell in cells:
        rows = {
            CellShape.NUMBER: [[cell.value]],
            CellShape.ROW: [cell.value],
            CellShape.GRID: cell.value,
        }.get(cell.shape)
        if rows is None:
            values.append(cell.value)
        elif is_wide:
            values.append(rows)
        else:
            values.append(leaves(rows))
    return values


def _as_rows(cells: list[Cell]) -> list[Any]:
    """A lone value among rows is a row of one."""
    rows = [cell.value for cell in cells if cell.shape == CellShape.ROW]
    depth = max(map(nesting_of, rows))
    values = []
    for cell in cells:
        if (
            cell.is_literal
            and cell.shape not in (CellShape.ROW, CellShape.TRUTH)
            and cell.value != []
            and nesting_of(cell.value) < depth
        ):
            values.append([cell.value])
        else:
            values.append(cell.value)
    return values


def _with_words(cells: list[Cell], values: list[Any]) -> list[Any]:
    """Numbers beside bare words are words too, unless they are the greater part."""
    items = leaves([value for value in values if isinstance(value, list)])
    if set(map(text_of, items)) == {"T", "F"}:
        return [each_leaf(value, Word, lambda word: word == "T") for value in values]
    is_typed = sum(type(item) is Word for item in items) <= len(items) / 2
    found = []
    for cell, value in zip(cells, values, strict=True):
        if cell.shape in (CellShape.WORDS, CellShape.BRACKETED) and not is_typed:
            found.append(word_lists(cell.text))
        else:
            found.append(value)
    return [value if isinstance(value, Odd) else each_leaf(value, Word, str) for value in found]


def _without_lone_shape(values: list[Any], measure: Callable[[list[Any]], int]) -> list[Any]:
    """One list that measures more than all the others, which agree, shows another way to take the input."""
    sizes = [measure(value) if isinstance(value, list) and leaves(value) else None for value in values]
    counts = Counter(size for size in sizes if size is not None)
    if len(counts) != 2 or not min(counts) or counts[max(counts)] > 1 or counts[min(counts)] < 3:
        return values
    return [UNLIKE if size == max(counts) else value for value, size in zip(values, sizes, strict=True)]


def _values_in_front(items: list[Any]) -> int:
    """How many single values stand before its first list; 0 if it has no list."""
    return next((place for place, item in enumerate(items) if isinstance(item, list)), 0)
