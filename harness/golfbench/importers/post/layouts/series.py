"""Cases whose inputs all come first, in a row or as a range, and whose outputs follow in the same order."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from golfbench.importers.post.cells import is_literal
from golfbench.importers.post.cutting import split
from golfbench.importers.post.hints import Hints
from golfbench.importers.post.layouts.labels import segments, value_below
from golfbench.importers.post.lines import PostLine, paragraphs, text_of
from golfbench.importers.post.proposal import Proposal, raw_case

FEWEST = 3
RANGE = re.compile(
    r"(?<![\w.])(\d{1,3})(?:, ?\d{1,3}){0,3},? ?"
    r"(?:\.{2,3}|…|to|through|thru|up to|[-–]|(?:<=|≤) ?\w ?(?:<=|≤))"
    r",? ?(?:\w ?= ?)?(\d{1,4})\b"
)
ROW_NAME = re.compile(r"\s*+([A-Za-z][\w() ]{0,20}?)(?: *+[:|=]\s|\s\s|\t| (?=-?\d))")


def sideways(lines: Sequence[PostLine], hints: Hints) -> Iterator[Proposal]:
    """A row of inputs above a row of outputs, each with a name in front."""
    rows = [(line, _named_row(line)) for line in lines if line.is_data and not line.is_aside]
    cases = []
    trust = 0.9
    for (upper, (name, inputs)), (lower, (other, outputs)) in pairwise(rows):
        is_plural = name.lower() == "inputs"
        counts_up = inputs in ([*map(str, range(start, start + len(inputs)))] for start in (0, 1))
        is_one_each = not hints.takes_list and hints.inputs in (None, 1)
        if (
            len(inputs) == len(outputs) > FEWEST
            and name != other
            and (is_plural or (counts_up and is_one_each))
        ):
            cases += [raw_case([upper, lower], *pair) for pair in zip(inputs, outputs, strict=True)]
            if is_plural:
                trust = 1.1
    yield Proposal("a row of inputs above a row of outputs", cases, trust)


def _named_row(line: PostLine) -> tuple[str, list[str]]:
    name = ROW_NAME.match(line.text)
    if not name:
        return "", []
    return name[1], _values_in(line.text[name.end() :])


def _values_in(text: str) -> list[str]:
    """Nothing, unless it is only values side by side."""
    values = [value for value in split(r"[,;|\s]++", text) if value.strip(".…")]
    if len(values) == 1 and values[0].startswith("["):
        values = split(r"[,;\s]++", values[0][1:-1])
    if all(map(is_literal, values)):
        return values
    return []


def for_a_range(lines: Sequence[PostLine], hints: Hints) -> Iterator[Proposal]:
    """Words such as `for n from 1 to 4`, above exactly that many values, pictures or lines."""
    if hints.takes_list or hints.inputs not in (None, 1):
        return
    cases = []
    for caption, after in segments(lines, [not line.is_data and not line.is_blank for line in lines]):
        ranges = RANGE.findall(caption.text[-400:])
        if not ranges or not re.search(
            r"(?i)\b(for|from|through|inputs?|outputs|values|results)\b", caption.text
        ):
            continue
        inputs = range(int(ranges[-1][0]), int(ranges[-1][1]) + 1)
        below = value_below(caption, after)
        values = [(below, value) for value in _values_in(text_of(below))]
        pictures = [(group, text_of(group)) for group in paragraphs(below)]
        for outputs in (values, pictures):
            is_labelled = all(
                re.search(rf"\b{n}\b", text) for n, (_, text) in zip(inputs, outputs, strict=False)
            )
            if len(outputs) == len(inputs) >= FEWEST and not is_labelled:
                cases += [raw_case(own, str(n), text) for n, (own, text) in zip(inputs, outputs, strict=True)]
                break
    yield Proposal("outputs for a range of inputs", cases, 0.95)
