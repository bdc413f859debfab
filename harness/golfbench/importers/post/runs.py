"""Cases that are not pairs: the first terms of a sequence, and one fixed output."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from golfbench.importers.post.cells import CellShape, cell_of
from golfbench.importers.post.cutting import words_in
from golfbench.importers.post.document import Document
from golfbench.importers.post.lines import PostLine, Role, paragraphs, passages, text_of
from golfbench.importers.post.regions import UNDER_TESTS, regions_of
from golfbench.importers.post.values import PostCase

FEWEST_TERMS = 5
FEWEST_MEMBERS = 10


class Terms(NamedTuple):
    lines: tuple[int, ...]
    written: list[str]
    is_announced: bool  # as the sequence's start

    def cases(self, first_index: int) -> list[PostCase]:
        numbered = enumerate(self.written, first_index)
        return [PostCase(self.lines, n, cell_of(text).value, text) for n, text in numbered]


def tested_lines(document: Document) -> set[int]:
    """The numbers of those that stand under a heading such as "Test cases"."""
    regions = [region for region in regions_of(document.lines) if region.weight == UNDER_TESTS]
    return {number for region in regions for number in region.data}


def first_terms(document: Document) -> Terms | None:
    """The longest run of numbers, or a shorter one that the words before it announce."""
    tests = tested_lines(document)

    def weight(terms: Terms) -> tuple[bool, int]:
        is_for_testing = terms.is_announced and terms.lines[0] in tests
        return is_for_testing, len(terms.written) * (1 + 3 * terms.is_announced)

    return max(_runs(document), key=weight, default=None)


def memberships(document: Document) -> list[PostCase]:
    """Where a decision lists its first truthy numbers, those between them are falsy."""
    terms = first_terms(document)
    if terms is None or len(terms.written) < FEWEST_MEMBERS:
        return []
    words = _words_above(document)[terms.lines[0]]
    if not re.search(r"\bfirst (\d++|few)\b|\b(under|bell?ow|up to|less than) \d", words) or re.search(
        r"\bno[nt]\b|n't|fals|\b(odd|even)\b", words
    ):
        return []
    members = [cell_of(text).value for text in terms.written]
    if not all(type(n) is int for n in members) or members != sorted(set(members)):
        return []
    others = [n + 1 for n, following in pairwise(members) if n + 1 < following]
    if not others:
        return []
    truths = dict.fromkeys(members, True) | dict.fromkeys(others, False)
    return [PostCase(terms.lines, n, truths[n]) for n in sorted(truths)]


def _runs(document: Document) -> Iterator[Terms]:
    above = _words_above(document)
    wordless = [
        line._replace(role=Role.PROSE) if words_in(line.text.replace("etc", "")) else line
        for line in document.lines
    ]
    texts = [(group, text_of(group)) for group in paragraphs(wordless)]
    for line in document.lines:
        if line.role == Role.PROSE or (line.is_data and len(words_in(line.text)) > 2):
            texts += [([line], run) for run in re.findall(r"(?<![\d,])-?\d++(?:, ?-?\d++){5,}+", line.text)]
    for group, text in texts:
        written = re.split(r"[,;\s]++", re.sub(r"\.{3}|…|etc\.?", "", text).strip("[]{}()`,. \n"))
        widths = {len(re.split(r"[,;\s]++", line.text.strip())) for line in group}
        is_table = len(group) > 2 and widths in ({2}, {3})
        if len(written) < FEWEST_TERMS or is_table:
            continue
        if all(cell_of(term).shape == CellShape.NUMBER for term in written):
            words = above[group[0].number] + group[0].text.lower()
            is_announced = bool(re.search(r"first|start|begin|terms|initial|sequence", words))
            yield Terms(tuple(line.number for line in group), written, is_announced)


def _words_above(document: Document) -> dict[int, str]:
    found: dict[int, str] = {}
    words = ""
    for line in document.lines:
        found.setdefault(line.number, words)
        if line.role in (Role.PROSE, Role.TITLE):
            words = line.text.lower()[-400:]
    return found


def fixed_output(document: Document) -> PostCase | None:
    """The largest block, or a smaller one that the words before it announce."""
    above = _words_above(document)

    def weight(block: list[PostLine]) -> float:
        words, size = above[block[0].number], len(text_of(block))
        if re.search(r"reference|implementation|snippet|hint|program that|ungolfed", words):
            size //= 10
        if re.search(r"exact|following|this|output|print", words):
            size *= 3
        return size

    blocks = [block for block in passages(document.lines) if block[0].block or not document.has_markup]
    block = max((block for block in blocks if not block[0].cells), key=weight, default=None)
    if block is None:
        return None
    return PostCase(tuple(line.number for line in block), None, text_of(block), text_of(block))
