"""Turn raw cases into tables of typed values."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from golfbench.importers.post.arguments import Columns, by_names, ways_to_part, without_name
from golfbench.importers.post.cells import (
    MARKED_REMARK,
    WORDED_REMARK,
    CellShape,
    cell_of,
    is_literal,
    value_before,
    without_aside,
    without_code_marks,
)
from golfbench.importers.post.columns import SHARE, UNLIKE, Column, Odd, column_of, text_column
from golfbench.importers.post.cutting import OUTPUT_WORD, split
from golfbench.importers.post.hints import Hints
from golfbench.importers.post.proposal import RawCase
from golfbench.limits import is_deep_value
from golfbench.long_integers import json_text

OR = r",?\s(?:or|OR)\s"
COLUMN_NAME = re.compile(
    r"(?i)(?:[a-z]++ ){0,2}(?:before|after|in|out\d?|words?|string|text"
    r"|expression|evaluation|value|original|name"
    r"|sentence|number|date|encoded|decoded|(?:plain|cipher)text"
    r"|(?:YY|MM|DD|HH)[-/:YMDHS]++)(?:[,:]| ?[(|,].*)?"
)
OTHER_PARTING, ALL_TEXT = 0.7, 0.5  # how likely each is, beside the likeliest way to read the values


class PostCase(NamedTuple):
    lines: tuple[int, ...]
    input: Any
    output: Any
    written: str = ""  # the output, as the post spells it
    others: tuple[Any, ...] = ()  # further outputs that the post allows

    @property
    def line(self) -> int:
        return self.lines[0]


class CaseTable(NamedTuple):
    cases: list[PostCase]
    arguments: int
    left: dict[RawCase, Odd]
    columns: list[Column]  # of the arguments, and last of the outputs
    likelihood: float = 1


def tables_of(raws: Sequence[RawCase], hints: Hints) -> Iterator[CaseTable]:
    """Each way to read the cases' values, the likeliest first."""
    count = Counter(len(raw.inputs) for raw in raws).most_common(1)[0][0]
    left = {raw: Odd("it has another number of columns") for raw in raws if len(raw.inputs) != count}
    raws = _with_one_input_each([raw for raw in raws if raw not in left], hints)
    if _is_heading(raws[0], raws[1:]):
        left[raws.pop(0)] = Odd("it names the columns", is_doubtful=False)
    outputs = _Outputs(raws, hints)
    sides = [[without_code_marks(raw.inputs[place]) for raw in raws] for place in range(count)]
    partings: list[Columns] = [[without_name(side) for side in sides]]
    if count == 1:
        partings = ways_to_part(sides[0], hints)
    for rank, parting in enumerate(partings):
        inputs = [_input_column(texts, hints) for texts in parting]
        table = _without_odd_inputs(raws, inputs, hints, left) or _table(raws, inputs, outputs, left)
        yield table._replace(likelihood=OTHER_PARTING if rank else 1)
    if count == 1:
        yield _table(raws, [text_column(sides[0])], outputs, left)._replace(likelihood=ALL_TEXT)


def _with_one_input_each(raws: list[RawCase], hints: Hints) -> list[RawCase]:
    """Where the input is one number, `2, 3, 5 -> 1` is three cases."""
    if not hints.takes_one_number or any(len(raw.inputs) != 1 for raw in raws):
        return raws
    rows = [raw.inputs[0].split(", ") for raw in raws]
    are_numbers = all(re.fullmatch(r"-?(0|[1-9]\d*+)", text) for row in rows[1:] for text in row)
    if not are_numbers or len(set(map(len, rows))) < 2:
        return raws
    return [raw._replace(inputs=(text,)) for raw, row in zip(raws, rows, strict=True) for text in row]


def _without_odd_inputs(
    raws: Sequence[RawCase], inputs: list[Column], hints: Hints, left: dict[RawCase, Odd]
) -> CaseTable | None:
    """The output of a case with an odd input says nothing of the others' type. None if there is no such."""
    odd = {place: value for own in inputs for place, value in enumerate(own.values) if isinstance(value, Odd)}
    kept = [place for place in range(len(raws)) if place not in odd]
    if not odd or not kept:
        return None
    sound = [raws[place] for place in kept]
    inputs = [own._replace(values=[own.values[place] for place in kept]) for own in inputs]
    return _table(
        sound, inputs, _Outputs(sound, hints), left | {raws[place]: why for place, why in odd.items()}
    )


def _is_heading(first: RawCase, others: Sequence[RawCase]) -> bool:
    """Whether it is names above columns of values, such as `h, u -> day`."""

    def are_values(raw: RawCase) -> list[bool]:
        output = value_before(MARKED_REMARK, raw.output) or raw.output
        return [is_literal(" ".join(raw.inputs)), is_literal(output)]

    def are_words(raw: RawCase) -> list[bool]:
        return [bool(re.search("[A-Za-z]", side)) for side in (" ".join(raw.inputs), raw.output)]

    if others and re.fullmatch(rf"(?i)\W*{OUTPUT_WORD}\W*", first.output):
        return True
    if len(others) < 2 or any(are_values(first)) or not all(are_words(first)):
        return False
    if all(COLUMN_NAME.fullmatch(side) for side in (first.inputs[0], first.output)):
        return first.inputs[0] != first.output or "YY" in first.output
    if len(others) > 3 and not any(any(are_words(raw)) for raw in others):
        return True
    return any(sum(side) > 0.8 * len(others) for side in zip(*map(are_values, others), strict=True))


def _input_column(texts: list[str | None], hints: Hints) -> Column:
    column = column_of([text for text in texts if text is not None], hints, is_input=True)
    values = iter(column.values)
    return column._replace(values=[UNLIKE if text is None else next(values) for text in texts])


class _Outputs:
    """The column of outputs, without remarks, and with `a or b` as two."""

    def __init__(self, raws: Sequence[RawCase], hints: Hints) -> None:
        texts = [without_code_marks(raw.output) for raw in raws]
        if len(named := by_names(texts)) == 1 and all(is_literal(text or "") for text in named[0]):
            texts = [text or "" for text in named[0]]
        texts = _without_working(texts, raws, hints)
        choices = _choices_in(texts, raws, hints)
        written = _without_remarks(_as_decimals([text for own in choices for text in own]))
        if hints.gives_count:
            written = _without_unit(written)
        self.column = column_of(written, hints, is_input=False)
        pairs = zip(written, self.column.values, strict=True)
        self.by_case = [[next(pairs) for _ in own] for own in choices]


def _choices_in(texts: list[str], raws: Sequence[RawCase], hints: Hints) -> list[list[str]]:
    """Each output as those that it lists. Texts are parted only where the pieces look like whole outputs."""
    listed = [_listed(text, raw) for text, raw in zip(texts, raws, strict=True)]
    lengths = {len(pieces[0].split()) for pieces in listed if len(pieces) == 1}
    is_logic = any(re.search(r"(?i)\b(and|not)\b", text) for text in texts)
    choices = []
    for text, pieces in zip(texts, listed, strict=True):
        own = {len(piece.split()) for piece in pieces}
        are_whole = (hints.has_ties and own == {1}) or (len(own) == 1 and own <= lengths and not is_logic)
        if len(pieces) > 1 and (all(map(is_literal, pieces)) or are_whole):
            choices.append(pieces)
        else:
            choices.append([text])
    return choices


def _listed(text: str, raw: RawCase) -> list[str]:
    """The pieces of `a or b`, of `a (or b)`, and of `a / b / etc.`"""
    if "\n" in text or re.search(OR, " ".join(raw.inputs)):
        return [text]
    gap = OR
    if text.endswith(" / etc."):
        gap = " / "
    if (other := re.fullmatch(r"(.{1,200}?) ++\(or ([^()]++)\)", text)) and len(other[1].split()) == len(
        other[2].split()
    ):
        return [other[1], other[2]]
    listed = re.sub(r"^[Ee]ither |,? (?:or |/ )?(?:etc\.?|\.\.\.)$", "", without_aside(text, needs_gap=False))
    return [*map(without_code_marks, split(gap, listed))]


def _without_working(texts: list[str], raws: Sequence[RawCase], hints: Hints) -> list[str]:
    """Of `2 * 3 = 6`, the 6. Where the task is to write such a line, the whole of it."""
    sums = [re.fullmatch(r"[-+*/×^!().\d\s=]++", text) and "\n" not in text for text in texts]
    if not all(sums) or hints.gives_text or any("=" in text for raw in raws for text in raw.inputs):
        return texts
    results = [text.rpartition("=")[2].strip() for text in texts]
    if all(cell_of(text).shape == CellShape.NUMBER for text in results):
        return results
    return texts


def _without_remarks(texts: list[str]) -> list[str]:
    """Words after a value are a remark if they are marked as one, or if most values have none."""
    values = [value_before(MARKED_REMARK, text) or text for text in map(_without_remark_lines, texts)]
    truths = [re.match(r"(?i)(true|false|truthe?y|false?y)\b", text) for text in texts]
    if all(truths) and not any(
        re.fullmatch(r"(?i)(\W*+(true|false|truthe?y|false?y)){2,}\W*", text) for text in values
    ):
        return [truth[0] for truth in truths if truth]
    if sum(map(is_literal, values)) >= len(texts) / 2:
        values = [*map(_without_words, values)]
    are_plain = [
        is_literal(text) or cell_of(text).shape in (CellShape.EMPTY, CellShape.DIGITS) for text in values
    ]
    if sum(are_plain) >= SHARE * len(texts):
        pairs = zip(values, are_plain, strict=True)
        return [text if is_plain else without_aside(text, needs_gap=False) for text, is_plain in pairs]
    asides = [text for text in texts if text.endswith(")")]
    are_remarks = all(
        re.search(r"(?i)\([^()]*\b(the|is|are|an?|any|of|or|because|since|note)\b [^()]*+\)$", t)
        for t in asides
    )
    is_usual = len(asides) > len(texts) / 2 and not (are_remarks and len(set(asides)) > 1)
    if len(asides) < len(texts) / 2 and not any(re.search("[ (]", text) for text in set(texts) - set(asides)):
        return [re.sub(r"^([^\s(]++) ++\(.*\)$", r"\1", text) for text in texts]  # the others are one word
    return [without_aside(text, needs_gap=is_usual) for text in texts]


def _as_decimals(texts: list[str]) -> list[str]:
    """Of `3/4 = 0.75` or `3/4 (0.75)`, the form that an entry in any language can give."""
    twice = r"-?\d++ ?/ ?\d++ *+(?:[=≈~]++ *+(-?[\d.]++…?)|\([≈~= ]*+(-?[\d.]++…?)\))"
    matches = [re.fullmatch(twice, text) for text in texts]
    return [match[1] or match[2] if match else text for match, text in zip(matches, texts, strict=True)]


def _without_unit(texts: list[str]) -> list[str]:
    """Numbers without the words that follow every one of them, as in `12 lamps lit`."""
    parts = [text.partition(" ") for text in texts]
    units = {re.sub(r"s\b", "", unit) for _, _, unit in parts}
    if len(texts) > 1 and len(units) == 1 and re.fullmatch(r"[a-z][a-z ]++\.?", units.pop()):
        numbers = [number for number, _, _ in parts]
        if all(re.fullmatch(r"-?\d[\d,.]*+", number) for number in numbers):
            return numbers
    return texts


def _without_words(text: str) -> str:
    """`3 steps` is 3. Text may start with a quotation, so that stays whole."""
    if is_literal(text) or text.startswith('"'):
        return text
    return value_before(WORDED_REMARK, text) or text


def _without_remark_lines(text: str) -> str:
    """A value without the lines of words below it."""
    first, _, rest = text.partition("\n")
    if is_literal(first) and re.match(r"\s*+\(?[A-Za-z][a-z]*+ [a-z]+|\n[A-Za-z].*$", rest):
        return first
    return text


def _table(
    raws: Sequence[RawCase], inputs: list[Column], outputs: _Outputs, left: dict[RawCase, Odd]
) -> CaseTable:
    cases, left = [], dict(left)
    for place, raw in enumerate(raws):
        arguments = [column.values[place] for column in inputs]
        (written, output), *others = outputs.by_case[place]
        given = arguments[0] if len(arguments) == 1 else arguments or None
        if odd := next((value for value in (output, *arguments) if isinstance(value, Odd)), None):
            left[raw] = odd
        elif is_deep_value(given) or is_deep_value(output):
            left[raw] = Odd("it is nested too deeply")
        else:
            allowed = tuple(value for _, value in others if not isinstance(value, Odd))
            cases.append(PostCase(raw.lines, given, output, written, allowed))
    return CaseTable(cases, max(1, len(inputs)), left, [*inputs, outputs.column])


def key_of(value: Any) -> str:
    """Equal for equal values, and fit for a set."""
    return json_text(value)
