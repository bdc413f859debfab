"""Cases whose sides are labelled: `Input:` and `Output:`, or words such as `becomes:` between them."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from golfbench.importers.post.cells import is_literal
from golfbench.importers.post.cutting import ARROW, INPUT_WORD, OUTPUT_WORD, dedented, openness, words_in
from golfbench.importers.post.hints import Hints
from golfbench.importers.post.lines import (
    PostLine,
    Role,
    is_comment,
    is_prose,
    paragraphs,
    text_of,
    trimmed,
    whole_values,
)
from golfbench.importers.post.proposal import Proposal, RawCase, raw_case

LAYOUT = "`Input:` and `Output:`"
LONGEST_LABEL = 30
END = (
    r"\]?(?: ?#?\d{1,2}(?!\d)|(?: [A-Za-z]{1,8}){1,4}(?= ?:)| (?:string|list|array|text)$)?"
    rf"(?: ?\([^()]*+\))?\s*+(?::|=(?!>)|{ARROW}|- |$)"
)
#: Without a colon, only a plain value may follow.
BEFORE_VALUE = r" (?=[-\d\[\"'`]|(?:true|false|truthy|false?y)$)"
NUMBERING = r"\s*+(?:# |\d{1,2}[.)] *+|(?:test |example |case ){1,2}#?\d{1,2}\W{1,3})?\[?"
INPUT = re.compile(
    rf"(?i){NUMBERING}(?:(?:sample |example |test )?{INPUT_WORD}{END}|(?:i|given):|(?:given"
    rf"|input|in *(?= [-\d\[\"])){BEFORE_VALUE}) ?"
    r"|.{0,150}\b(?:input|given|for (?:example|instance))(?: of| is)?[:,]?$"
)
OUTPUT = re.compile(
    rf"(?i)\s*+(?:{ARROW} *+|# )?\[?(?:(?:{OUTPUT_WORD}|solution){END}|o:"
    rf"|(?:this |which |it |should ){{0,2}}(?:output|out *(?= )|return|yield|give|print)s?{BEFORE_VALUE}) ?"
    r"|.{0,150}\b(?:becomes?|gives?|yields?|maps? to|produces?|results? in|turns? into"
    r"|outputs?|returns?|prints?"
    r"|get|(?:output|result|answer) (?:is|(?:should|would|will|must) be))(?: this| the following)?:$"
    r"|(?:becomes|gives|yields|maps to|(?:should|would) (?:give|become|output|return))$"
)
INLINE_OUTPUT = re.compile(
    rf"(?i)(?:[,;|]|{ARROW}|\s-|(?<=\S)\s)\s*+(?:{OUTPUT_WORD}|o) ?(?:[:=]|{ARROW}) ?"
    r"|(?:[.,;]|\s) output (?=[-\d\[(\"])"
)
ENDS_VALUE = re.compile(
    r"(?i)\W{0,4}((test ?)?(case|example|test)\W{0,3}\d+\W*$|(explanation|reason|because"
    r"|note|why|alt\w*|or(?= ))\b|(calcul|comput|steps?|working|process|visual)\w* ?:)"
)


class LabelSide(NamedTuple):
    text: str
    lines: list[PostLine]


def segments(lines: Sequence[PostLine], labels: Sequence[bool]) -> Iterator[tuple[PostLine, list[PostLine]]]:
    """Each label, with the lines up to the next."""
    places = [place for place, is_label in enumerate(labels) if is_label]
    for start, end in zip(places, [*places[1:], len(lines)], strict=False):
        yield lines[start], [*lines[start + 1 : end]]


def labelled(lines: Sequence[PostLine], _: Hints) -> Iterator[Proposal]:
    lines = [line for line in lines if not line.cells]
    cases = _cases(lines)
    yield Proposal(LAYOUT, cases, 1.05)
    for case in cases[:3]:
        yield from _paired(case, lines, is_alone=len(cases) == 1)


def _paired(case: RawCase, lines: list[PostLine], *, is_alone: bool) -> Iterator[Proposal]:
    """One label may stand above all the inputs, and one above all the outputs."""
    own = [line for line in lines if case.lines[0] <= line.number <= case.lines[-1]]
    sides = [*segments(own, [bool(INPUT.match(line.text) or OUTPUT.match(line.text)) for line in own])]
    if len(sides) != 2:
        return
    (label, above), (_, below) = sides
    is_plural = bool(re.search(r"(?i)inputs", label.text))
    for items_in in (paragraphs, whole_values):
        inputs, outputs = items_in(above), items_in(below)
        if len(inputs) == len(outputs) > 2 - is_plural:
            pairs = zip(inputs, outputs, strict=True)
            paired = [raw_case([*given, *output], text_of(given), text_of(output)) for given, output in pairs]
            are_values = any(all(is_literal(text_of(item)) for item in side) for side in (inputs, outputs))
            is_picture = len({len(line.text) for line in trimmed(above)}) == 1 or " " in text_of(
                trimmed(above)
            )
            is_likely = is_alone and (are_values or is_plural or (len(inputs) > 7 and not is_picture))
            yield Proposal(LAYOUT, paired, 1.05 if is_likely else 0.5, frozenset(case.lines))
            return


def _cases(lines: list[PostLine]) -> list[RawCase]:
    labels = [bool(INPUT.match(line.text) or OUTPUT.match(line.text)) for line in lines]
    cases: list[RawCase] = []
    inputs: list[LabelSide] = []
    unclaimed = [*takewhile(lambda pair: not pair[1], zip(lines, labels, strict=True))]
    before = [line for line, _ in unclaimed]  # since the last value
    for label, after in segments(lines, labels):
        as_output = OUTPUT.match(label.text)
        match = INPUT.match(label.text)
        if not match or (as_output and not INLINE_OUTPUT.search(label.text[match.end() :])):
            match = as_output
        assert match
        is_output, start = match is as_output, match.end()
        if not is_output and (inner := INLINE_OUTPUT.search(label.text, start)):
            inputs = [LabelSide(label.text[start : inner.start()].strip(), [label])]
            is_output, start = True, inner.end()
        side = _side(label, start, after, is_output=is_output, has_next_input=not inputs)
        if _describes(side):
            inputs = []
        elif not is_output and not side.text and start > LONGEST_LABEL:  # a remark that ends in `input`
            continue
        elif not is_output:
            is_further = inputs and inputs[-1].text and re.match(r"\D{0,12}[2-9]\W*$", match[0])
            inputs = [*inputs, side] if is_further or _is_just_below(inputs, label) else [side]
        else:
            inputs = inputs or [LabelSide(text_of(group), group) for group in paragraphs(before)[-1:]]
            is_filled = side.text or label.text[start:].strip() or label.text.rstrip().endswith(":")
            has_input = any(given.text or (side.text and ":" in given.lines[0].text) for given in inputs)
            if has_input and is_filled:
                own = [line for given in (*inputs, side) for line in given.lines]
                cases.append(raw_case(own, [given.text for given in inputs], side.text))
            inputs = []
        before = [line for line in after if line.number > side.lines[-1].number]
    return cases


def _describes(side: LabelSide) -> bool:
    """Whether it is the statement's own section on the input or the output."""
    opening = r"(?i)\W*(an?|the|two|three|any|one|you|your)\b[\w ,-]{0,40}\b"
    things = r"(integers?|numbers?|strings?|lists?|arrays?|inputs?|outputs?|program|function|values?)\b"
    return bool(re.match(opening + things, side.text))


def _is_just_below(inputs: list[LabelSide], label: PostLine) -> bool:
    return bool(inputs) and bool(inputs[-1].text) and inputs[-1].lines[-1].number + 1 == label.number


def _side(
    label: PostLine, start: int, after: list[PostLine], *, is_output: bool, has_next_input: bool
) -> LabelSide:
    """What a label introduces: the rest of its line, the lines below it, or the next code block."""
    rest = label.text[start:].strip()
    below = value_below(label, after, may_be_prose=not is_output and not rest)
    is_caption = is_comment(rest) or (
        not is_output
        and len(words_in(rest)) > 1
        and " " in rest
        and below
        and after[0].is_blank
        and not is_literal(rest)
    )
    if not rest or (is_caption and below):
        if is_output and has_next_input and below and len(groups := paragraphs(below)) > 1:
            below = groups[0]  # inputs have no label, so the next paragraph is one
        if not is_output and below and is_literal(below[0].text):
            below = trimmed([*takewhile(_is_no_working, below)]) or below
        return LabelSide(text_of(below), [label, *below])
    own = [*takewhile(lambda line: line.is_data and line.block == label.block, after)]
    own = [*takewhile(lambda line: not ENDS_VALUE.match(line.text) and not is_comment(line.text), own)]
    if own and not any(line.text[:start].strip() for line in own):
        return LabelSide(dedented(line.text[start:] for line in (label, *own)), [label, *own])
    own = [*takewhile(lambda line: not line.is_aside, own)]
    if openness(rest) <= 0 and is_output and (is_literal(rest) or has_next_input):
        own = [*takewhile(lambda line: is_literal(line.text) and not has_next_input, own)]
    if not is_output and is_literal(rest):  # what follows may be its working
        own = [*takewhile(_is_no_working, own)]
    if own and own[0].text.startswith("(") and openness(rest) <= 0:
        own = []
    return LabelSide("\n".join([rest, *(line.text for line in own)]), [label, *own])


def _is_no_working(line: PostLine) -> bool:
    return not re.search(rf"\d.* (=|{ARROW}) ", line.text)


def value_below(label: PostLine, after: list[PostLine], *, may_be_prose: bool = False) -> list[PostLine]:
    """The lines that a label stands above, up to the end of their block or the next words."""
    first = next((line for line in after if not line.is_blank), None)
    if first is None or (label.block and first.block != label.block):
        return []
    if first.block and not label.block:  # a whole block, even its empty first rows
        whole = [line for line in after if line.block == first.block]
        return whole[: whole.index(trimmed(whole)[-1]) + 1]
    if first.role == Role.PROSE and may_be_prose and trimmed(after) == [first]:
        return [first]

    def goes_on(line: PostLine) -> bool:
        is_words = line.role in (Role.PROSE, Role.TITLE) or ENDS_VALUE.match(line.text)
        is_words = is_words or re.fullmatch(r"(\(\d++\) [A-Z]|Example\b).*:", line.text)
        return line.block == first.block and not is_words

    start = after.index(first)
    own = trimmed([*takewhile(goes_on, after[start:])])
    if start == 2 and len(own) > 1 and not first.block and own[0].number == label.number + 3:
        own.insert(0, after[1])  # a page puts one blank line before a block, so the other is its first row
    while len(own) > 1 and _is_afterword(own[-1], own[-2]):
        own = trimmed(own[:-1])
    return own


def _is_afterword(line: PostLine, above: PostLine) -> bool:
    text = line.text.strip()
    if re.fullmatch(r"(\. ?){0,3}etc\.?|\(?\d{1,2}[:)]|[A-Z][a-z]+( \w+)*:", text):
        return True
    is_remark = re.fullmatch(r"\(.*[a-z]{3} .*\)", text[:400]) or is_prose(text)
    return above.is_blank and bool(line.is_aside or is_remark)
