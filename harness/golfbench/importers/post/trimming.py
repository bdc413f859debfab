"""What a layout leaves around the sides of its cases, and is no part of them."""

import re

from golfbench.importers.post.proposal import Proposal

#: A line that divides the cases, or that stands for further ones.
DIVIDER = r"(?:-{3,}+|\.{3}|…|<=++>)"
MARGIN = 4


def tidied(proposal: Proposal) -> Proposal:
    if not proposal.cases or len({len(case.inputs) for case in proposal.cases}) > 1:
        return proposal
    inputs = [
        _without_margin([*column]) for column in zip(*(case.inputs for case in proposal.cases), strict=True)
    ]
    outputs = _without_dividers([case.output for case in proposal.cases])
    outputs = _without_footnote_marks(_without_margin(outputs))
    cases = [
        case._replace(inputs=tuple(column[place] for column in inputs), output=outputs[place])
        for place, case in enumerate(proposal.cases)
    ]
    return proposal._replace(cases=cases)


def _without_footnote_marks(texts: list[str]) -> list[str]:
    """A star after the last digit of a few, where no other star stands."""
    bare = [re.sub(r"(?<=\d)\*$", "", text) for text in texts]
    marked = sum(text != own for text, own in zip(texts, bare, strict=True))
    if marked < len(texts) / 2 and all(re.fullmatch(r"[-\d:.,/ ]*+", text) for text in bare):
        return bare
    return texts


def _without_dividers(texts: list[str]) -> list[str]:
    """A last line such as `...`, where nothing else is drawn with its character."""
    bare = [re.sub(rf"(?<=\S) *+\n++{DIVIDER}\Z", "", text) for text in texts]
    marks = {text[-1] for text, own in zip(texts, bare, strict=True) if text != own}
    is_in_all = all(text != own for text, own in zip(texts, bare, strict=True))
    if is_in_all or any(mark in text for mark in marks for text in bare):
        return texts
    return bare


def _without_margin(texts: list[str]) -> list[str]:
    """The indentation of a code block, which every case has and none lacks."""
    margins = {
        min((len(row) - len(row.lstrip(" ")) for row in text.split("\n") if row.strip()), default=0)
        for text in texts
    }
    if margins != {MARGIN}:
        return texts
    return ["\n".join(row[MARGIN:] for row in text.split("\n")) for text in texts]
