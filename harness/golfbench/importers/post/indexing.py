"""Whether an entry may count from 0 or from 1, and what it is that counts."""

import re
from typing import Any

from golfbench.execute.convention.forms import leaves
from golfbench.importers.post.document import Document, Sentence
from golfbench.importers.post.understanding import Understanding

BASE = r"(?:0|1|zero|one)"
EITHER_INDEX = (
    rf"\b{BASE}\b[- ]*(?:index\w*|based)?[- ]*(?:\(?\w+\)? ){{0,2}}?(?:,? ?\(?or|/|and) ?(?:\S+ ){{0,3}}?"
    rf"{BASE}\)?[- ]*(?:index|based)"
    rf"|(?:index|count|number|start)\w* .{{0,30}}(?:from|at) (?:either )?{BASE},? or (?:from |at )?{BASE}\b"
    r"|(?:either|any|whichever|which) (?:\w+ )?index(?:ing|ation)"
    rf"|(?:may|can|free to|allowed to|feel free|if you).{{0,40}}\b{BASE}[- ](?:index|based)"
    rf"|{BASE}[- ](?:index|based)\w* .{{0,30}}(?:fine|allowed|ok|accept|too\b)"
)
FORBIDS = (
    r"\b(may|must|can|should) ?not\b|n't (be )?(allowed|swap|accept)"
    r"|\bnot (be )?(allowed|accept|permit|swap)|\bno swap"
)
ABOUT_OUTPUT = r"output|return|print|result|list them|give them|answer"
OF_OUTPUT = r"\b(output|result|answer|return value)s? (\w+ )?(may|can|could) (\w+ )?(be|use|start|count)"
OF_INPUT = r"input|argument|\btake|\b[a-z][- '’]?th\b"
PLACE = r"(index|indices|indexes|positions?|coordinates?|locations?)\b"
OUTPUT = "output"


def stated_index(document: Document, cases_start: int = 0) -> int | None:
    """What the cases count from, where the post says so. The words just above them weigh most."""
    above = [sentence for sentence in document.sentences if cases_start - 6 <= sentence.line <= cases_start]
    for sentence in [*reversed(above), *reversed(document.sentences)]:
        clauses = [sentence.text]
        if re.search(EITHER_INDEX, sentence.text):
            clauses = re.split(r"[;,(]|\bbut\b", sentence.text)
        for clause in clauses:
            bases = _bases_in(clause)
            is_about_cases = re.search(r"test|example|below|here|above|these|following|\bi use|cases", clause)
            if len(bases) == 1 and (is_about_cases or len(sentence.text) < 30):
                return bases.pop()
    return None


def _bases_in(clause: str) -> set[int]:
    bases = re.findall(rf"\b({BASE})\b(?=[- ]*(?:index|based|or\b|/))", clause)
    if re.search("count|index|number", clause):
        bases += re.findall(rf"(?:from|start\w* at) ({BASE})\b(?! or)", clause)
    return {int(base in ("1", "one")) for base in bases}


def grant_indices(document: Document, found: Understanding) -> None:
    said = document.says(EITHER_INDEX, FORBIDS)
    if not said:
        return
    rows = [case.input if found.arguments > 1 else [case.input] for case in found.cases]
    sizes = [max(map(_extent, row)) for row in rows]
    columns: dict[Any, list[Any]] = {
        place + 1: [row[place] for row in rows] for place in range(found.arguments)
    }
    columns[OUTPUT] = [case.output for case in found.cases]
    possible = {key: values for key, values in columns.items() if _could_be_indices(values, sizes)}
    chosen = _which_are_indices(document, said, possible, has_sizes=any(sizes))
    first = stated_index(document, found.cases[0].line)
    seen = {leaf for key in chosen for leaf in leaves(columns[key])}
    if 0 in seen:
        first = 0 if first is None or OUTPUT not in chosen else first
    elif first is None and (1 in seen or not any(sizes) or seen.intersection(sizes)):
        first = 1
    if chosen and first is not None:
        found.set("indices", chosen, f"these may count from 0 or from 1, by line {said.line}")
        found.set("first_index", first, "what the cases count from")
    else:
        found.doubts.append(
            f"line {said.line} allows either indexing, but not plainly of what, so only the "
            "cases' own passes; "
            'set `first_index`, and `indices` to ["output"] or to the numbers of arguments'
        )


def _could_be_indices(values: list[Any], sizes: list[int]) -> bool:
    pairs = [(leaf, size) for value, size in zip(values, sizes, strict=True) for leaf in leaves(value)]
    pairs = [(leaf, size) for leaf, size in pairs if leaf is not None]  # which stands for nowhere
    has_sizes = any(sizes)
    return bool(pairs) and all(
        type(n) is int and n >= -1 and (n <= size or not has_sizes) for n, size in pairs
    )


def _which_are_indices(
    document: Document, said: Sentence, possible: dict[Any, list[Any]], *, has_sizes: bool
) -> list[Any]:
    """Of the columns that could be: `output`, or the numbers of arguments."""
    if re.search(OF_OUTPUT, said.text) and not re.search(OF_INPUT, said.text):
        # Shifting an argument as well would let an entry pass that is off by one.
        return [key for key in possible if key == OUTPUT]
    arguments = [key for key in possible if key != OUTPUT]
    scalars = [key for key in arguments if not isinstance(possible[key][0], list)]
    gives_index = document.says(
        rf"\b(output|return|print|find|give|report|tell)\w*\b(?:(?!\b(?:at|given|after)\b).){{0,40}}\b{PLACE}"
    )
    takes_index = document.says(
        rf"\b(given|takes?|input|receive)\b(?:(?!{ABOUT_OUTPUT}|find).){{0,90}}\b{PLACE}|\b[a-z][- '’]?th\b"
    )
    if not has_sizes and scalars == [1] and not (gives_index and not takes_index):  # it is n, of a sequence
        return [1]
    chosen = []
    if scalars and (takes_index or OUTPUT not in possible) and (len(scalars) == 1 or has_sizes):
        chosen = scalars
    elif not scalars and re.search(r"input|\btake", said.text):
        chosen = arguments
    is_about_output = gives_index or re.search(r"output|return|print|result", said.text)
    if OUTPUT in possible and (is_about_output or not (scalars or chosen)):
        chosen = [*chosen, OUTPUT]
    return chosen


def _extent(value: Any) -> int:
    """The length of the longest list or string in it."""
    if isinstance(value, list):
        return max([len(value), *map(_extent, value)])
    return len(value) if isinstance(value, str) else 0
