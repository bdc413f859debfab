"""The changes that a search made which may only fit the tested cases."""

import re
from collections import Counter

from golfbench.shorten.edit import changed_span
from golfbench.shorten.search.search import Draft
from golfbench.shorten.text import STRING

LITERAL = re.compile(rf"(?<![\w.])\.?\d[\d.]*(?:e\d+)?|(?<=[a-z])\d+|{STRING}")
CONTEXT, LONGEST = 4, 60


def changed_constants(draft: Draft) -> list[tuple[str, str]]:
    """Each literal that a guess took out, and what came in its place."""
    changes = []
    for source, edit in draft.doubts:
        before, after = (Counter(LITERAL.findall(text)) for text in (source, edit.text))
        if edit.constant and before != after:
            changes.append((", ".join(before - after), ", ".join(after - before)))
    return changes


def fitted_code(draft: Draft) -> list[tuple[str, str]]:
    """Each piece that was swapped for one that merely does the same on the cases, with a little context."""
    changes = []
    for source, edit in draft.doubts:
        start, tail = (max(0, shared - CONTEXT) for shared in changed_span(source, edit.text))
        if edit.fitted:
            old, new = source[start : len(source) - tail], edit.text[start : len(edit.text) - tail]
            changes.append((old[:LONGEST], new[:LONGEST]))
    return changes


def warnings_of(draft: Draft) -> list[str]:
    return [
        *(
            f"changed constant: {old or 'none'} → {new or 'none'}. It may only fit the tested sizes."
            for old, new in changed_constants(draft)
        ),
        *(
            f"fitted to the cases: {old} → {new}. It may differ on other inputs."
            for old, new in fitted_code(draft)
        ),
    ]
