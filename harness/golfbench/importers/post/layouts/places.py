"""Cases whose sides only their places tell apart."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from golfbench.importers.post.cells import CellShape, cell_of, is_literal, without_aside
from golfbench.importers.post.cutting import dedented
from golfbench.importers.post.hints import Hints
from golfbench.importers.post.lines import (
    PostLine,
    is_comment,
    names_columns,
    paragraphs,
    passages,
    text_of,
    whole_values,
)
from golfbench.importers.post.proposal import Proposal, RawCase, raw_case

LAYOUT = "unlabelled blocks"
DIVIDER = re.compile(r"-{2,}+|={2,}+")
Group = list[PostLine]


def by_place(lines: Sequence[PostLine], hints: Hints) -> Iterator[Proposal]:
    lines = [line for line in lines if not line.cells and not names_columns(line.text)]
    if any(line.block for line in lines):
        lines = [line for line in lines if line.block or not line.is_data]
    groups = [group for group in paragraphs(lines) if not _is_no_case(group)]
    tall = [group for group in groups if len(group) > 1]
    if len(tall) > 1:
        first_widths, last_widths = ({len(group[end].text.split()) for group in tall} for end in (0, -1))
        has_lone_first = first_widths == {1} != last_widths
        # Pictures grow, but each case has as many arguments.
        is_even = len(tall) > 2 and {len(group) for group in tall} in ({3}, {4}) and not hints.is_art
        is_even = is_even and any(len(group[0].text) != len(group[-1].text) for group in tall)
        decided = [group for group in tall if cell_of(group[-1].text).shape == CellShape.TRUTH]
        if len(decided) > 2:
            yield Proposal(LAYOUT, [_cut(group, len(group) - 1) for group in decided], 0.79)
        yield Proposal(LAYOUT, [_cut(group, len(group) - 1) for group in tall], 0.72 if is_even else 0.66)
        yield Proposal(LAYOUT, [_cut(group, 1) for group in tall], 0.7 if has_lone_first else 0.65)
        yield from _after_whole_values(tall, hints)
    yield from _ruled(lines)
    worked = [group for group in tall if len(group) > 2 and _shows_working(group)]
    if len(worked) > 1:
        ends = [
            raw_case(group, without_aside(group[0].text, needs_gap=False), group[-1].text) for group in worked
        ]
        yield Proposal("worked examples", ends, 0.78)
    if tall:
        yield Proposal("pictures side by side", [case for group in groups for case in _beside(group)], 0.72)
    yield _in_turn(groups, 0.6)
    yield _in_turn(passages(lines), 0.61)
    yield _in_turn([item for group in groups for item in whole_values(group)], 0.35)
    data = [line for line in lines if line.is_data]
    pairs = [re.fullmatch(r"\((.*),([^,()]*+)\),?", line.text) for line in data]
    cases = [raw_case([line], pair[1], pair[2]) for line, pair in zip(data, pairs, strict=True) if pair]
    yield Proposal("pairs in brackets", cases, 0.42)


def _after_whole_values(groups: list[Group], hints: Hints) -> Iterator[Proposal]:
    """The input is as many values as the statement says, each of which may take several lines."""
    cases = []
    for group in groups:
        items = whole_values(group)
        if len(items) > (count := hints.inputs or 1):
            cases.append(_cut(group, group.index(items[count][0])))
    yield Proposal(LAYOUT, cases, 0.67 if hints.inputs else 0.64)


def _ruled(lines: Sequence[PostLine]) -> Iterator[Proposal]:
    """A line such as `---` stands between the sides of each case, or between the cases."""
    marks = Counter(line.text.strip()[0] for line in lines if DIVIDER.fullmatch(line.text))
    for mark in [mark for mark, count in marks.items() if count > 1]:
        dividers = {line for line in lines if DIVIDER.fullmatch(line.text) and mark in line.text}
        runs = groupby(lines, dividers.__contains__)
        chunks = [passages(run) for is_divider, run in runs if not is_divider]
        sides = [paragraphs(chunk[-1]) for chunk in chunks if chunk]
        pairs = [own for own in sides if len(own) == 2]
        if len(pairs) > max(1, len(sides) / 2):
            yield Proposal(LAYOUT, [_cut(given + output, len(given)) for given, output in pairs], 0.75)
    cases = []
    for group in paragraphs(lines):
        places = [place for place, line in enumerate(group) if DIVIDER.fullmatch(line.text)]
        if len(places) == 1 and 0 < places[0] < len(group) - 1:
            cases.append(raw_case(group, text_of(group[: places[0]]), text_of(group[places[0] + 1 :])))
    if len(cases) > 1:
        yield Proposal(LAYOUT, cases, 0.75)


def _is_no_case(group: Group) -> bool:
    words = " ".join(line.text.strip() for line in group[:3])
    return (len(group) == 1 and group[0].is_aside) or (len(group) == 2 and names_columns(words))


def _shows_working(group: Group) -> bool:
    """Whether it leads from one value to another, through steps of which some are words."""
    first, *steps, last = (line.text.strip() for line in group)
    has_words = any(re.search(r"[a-z]{4}", step) and not is_literal(step) for step in steps)
    return has_words and is_literal(without_aside(first, needs_gap=False)) and is_literal(last)


def _cut(group: Group, place: int) -> RawCase:
    return raw_case(group, text_of(group[:place]), text_of(group[place:]))


def _in_turn(groups: list[Group], trust: float) -> Proposal:
    """An input, then its output, and so on."""
    pairs = [*zip(groups[::2], groups[1::2], strict=False)]
    cases = [raw_case([*given, *output], text_of(given), text_of(output)) for given, output in pairs]
    # Sides that differ in height, the same way each time, are no accident.
    heights = {(len(given) == 1, len(output) == 1) for given, output in pairs}
    if len(pairs) > 1 and heights in ({(True, False)}, {(False, True)}):
        trust += 0.15
    if len(groups) % 2 or {len(group) for group in groups} == {2}:  # then each is likelier to be a case
        trust *= 0.7
    return Proposal(LAYOUT, cases, trust)


def _beside(group: Group) -> Iterator[RawCase]:
    """Cut at the widest gutter that runs through all its lines."""
    filled = {place for line in group for place, character in enumerate(line.text) if character != " "}
    profile = "".join("#" if place in filled else " " for place in range(max(filled) + 1))
    gutters = [match.span() for match in re.finditer(r"(?<=#) {2,}+", profile)]
    if gutters:
        start, end = max(gutters, key=lambda span: span[1] - span[0])
        given = dedented(line.text[:start] for line in group)
        output = dedented(line.text[end:] for line in group)
        if not is_comment(output.partition("\n")[0]):
            yield raw_case(group, given, output)
