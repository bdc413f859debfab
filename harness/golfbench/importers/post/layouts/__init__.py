"""The ways in which posts lay out their cases.

A layout is a function from a region's lines to proposals. It proposes freely, and never asks whether another
layout fits better: `evidence` decides that.
"""

import re
from collections.abc import Iterator, Sequence

from golfbench.importers.post.hints import Hints
from golfbench.importers.post.layouts.captions import captioned, in_sentences, under_outputs
from golfbench.importers.post.layouts.labels import labelled
from golfbench.importers.post.layouts.places import by_place
from golfbench.importers.post.layouts.rows import separated
from golfbench.importers.post.layouts.series import for_a_range, sideways
from golfbench.importers.post.layouts.tables import tabulated
from golfbench.importers.post.layouts.truth_lists import truth_lists
from golfbench.importers.post.lines import PostLine, Role
from golfbench.importers.post.proposal import Proposal

LAYOUTS = (
    *(labelled, truth_lists, tabulated, separated, captioned, under_outputs),
    *(sideways, for_a_range, by_place, in_sentences),
)
NUMBERING = re.compile(r"\s*+(?:(\d{1,2})[.)]|(?i:example|test|test case|case)(?: #?\d{1,2})?:) ++(?=\S)")
NUMBER_ALONE = re.compile(r"(?i)\W{0,3}(?:example|test|test case|case) #?\d{1,2}:?|\d{1,2}[.)]")


def proposals_for(lines: Sequence[PostLine], hints: Hints) -> Iterator[Proposal]:
    lines = _unnumbered(lines)
    for layout in LAYOUTS:
        yield from (proposal for proposal in layout(lines, hints) if proposal.cases)


def _unnumbered(lines: Sequence[PostLine]) -> list[PostLine]:
    """Without `Example 2:` in front of a case, and without `2.` where such numbers count up from 1."""
    marks = [NUMBERING.match(line.text) if line.is_data else None for line in lines]
    numbers = [int(mark[1]) for mark in marks if mark and mark[1]]
    counts_up = len(numbers) > 1 and numbers == [*range(1, len(numbers) + 1)]
    found = []
    for line, mark in zip(lines, marks, strict=True):
        if mark and (not mark[1] or (counts_up and " " in line.text[mark.end() :].strip())):
            found.append(line._replace(text=line.text[mark.end() :]))
        elif line.is_data and NUMBER_ALONE.fullmatch(line.text):
            found.append(line._replace(role=Role.TITLE))
        else:
            found.append(line)
    return found
