"""What a statement's own words say about its inputs and outputs."""

import re
from typing import NamedTuple

from golfbench.importers.post.document import Document

TAKES = r"\b(given|takes?|taking|inputs?|receives?|accepts?)\b"
GIVES = r"\b(outputs?|returns?|prints?)\b"
THINGS = (
    r"(strings?|words?|lists?|arrays?|inputs?|arguments?|numbers?|integers?|values?|char\w*|parameters?"
    r"|coordinates|points|dates|times|letters?|matri(?:x|ces)|polynomials?|fractions|vectors|floats?|names?)"
)
LISTS = r"\b(lists?|arrays?|vectors?|matrix|matrices|sets?|series)\b"
TALL_THINGS = (
    r"lines\b|multi.?line|newline|grid|matrix|ascii.art|picture|board|\bmap\b|maze|2.?d|rectang|block"
)
COMMAND = r"(find|calculate|compute|determine|convert|decide|count|produce|give|generate|check|tell)s?\b"
COUNTS = {"two": 2, "2": 2, "a pair of": 2, "three": 3, "3": 3, "four": 4, "4": 4, "five": 5}


class Hints(NamedTuple):
    is_art: bool
    takes_string: bool
    takes_list: bool
    takes_lines: bool  # an input may be several lines of text
    gives_list: bool
    gives_count: bool
    gives_text: bool
    is_nested: bool  # lists may be of any depth
    is_complex: bool  # `1+2i` is a number, and no text to be parsed or written
    is_decision: bool
    asks_whether: bool  # it may be a decision
    takes_numbers: bool  # and nothing else
    takes_one_number: bool
    has_ties: bool  # an input may have several outputs
    inputs: int | None  # how many there are
    output_words: frozenset[str]  # as in "output car or van"


def hints_of(document: Document) -> Hints:
    tags = set(document.tags)

    def says(pattern: str, *own_tags: str) -> bool:
        return bool(tags.intersection(own_tags) or document.says(pattern))

    return Hints(
        is_art=says(r"\b(draw|ascii.art)\b", "ascii-art"),
        takes_string=says(rf"{TAKES}.{{0,60}}\b(string|word|text)|\bstrings? as (an )?input", "string"),
        takes_list=says(rf"{TAKES}((?!{GIVES}).){{0,60}}{LISTS}", "array", "array-manipulation", "matrix"),
        takes_lines=says(rf"{TAKES}((?!{GIVES}).){{0,80}}{TALL_THINGS}"),
        gives_list=says(rf"{GIVES}.{{0,60}}({LISTS}|\ball\b)"),
        gives_count=says(rf"\bhow many\b|{GIVES}.{{0,30}}\b(the number of|an? (number|integer))\b")
        and not says(r"followed by|\bunits?\b|exact(ly)? (this|the|as|format)"),
        gives_text=says(
            rf"{GIVES}.{{0,60}}\b(string|text|line|format|form|like)\b|equation|expression|steps"
        ),
        is_nested=says(r"nest|ragged|jagged|depth|dimension|\btrees?\b|recursi|flatten", "ragged-list"),
        is_complex=says(r"complex (number|integer|plane)|gaussian", "complex-numbers")
        and not says(r"\bstrings?\b|\bparse|in the form"),
        is_decision=says(
            r"truth[ey]|fals[ey]y|decision.problem|true (or|/|and) false|true/false"
            r"|(two|2) (distinct|consistent|different)\b.{0,25}(values|outputs)",
            "decision-problem",
        ),
        asks_whether=says(r"\bwhether\b|\b(determin|decid|check|tell|test|detect|verif)\w* if\b|\bboolean"),
        takes_numbers=says(rf"{TAKES}\W((?!{GIVES}).){{0,40}}\b(integers?|numbers?)\b")
        and not says(r"\b(strings?|words?|text|char\w*|letters?|names?)\b"),
        takes_one_number=_input_count(document) == 1
        and says(rf"{TAKES} (an?|one) ([\w-]+ ){{0,2}}(integer|number)\b(?! (list|array|sequence))")
        and not says(rf"{TAKES}((?!{GIVES}).){{0,60}}({LISTS}|integers|numbers|sequence)"),
        has_ties=says(r"\btie|\bany (one )?of\b|\beither\b|(multiple|several|more than one) "),
        inputs=_input_count(document),
        output_words=_output_words(document),
    )


def _output_words(document: Document) -> frozenset[str]:
    choice = rf"{GIVES}.{{0,30}}?\b((?:\w++\W?, \W?){{0,6}}\w++\W{{0,2}} or \W?\w++)"
    matches = [match for sentence in document.saying(GIVES) for match in re.finditer(choice, sentence.text)]
    return frozenset(word for match in matches for word in re.findall(r"\w++", match[2]))


def _input_count(document: Document) -> int | None:
    count = None
    for sentence in document.saying(TAKES):
        taken = re.split(GIVES, re.split(TAKES, sentence.text, maxsplit=1)[-1])[0][:150]
        counted = re.match(rf"(\W+\w+){{0,4}}?\W+({'|'.join(COUNTS)}) ([\w-]+ ){{0,3}}{THINGS}\b", taken)
        if counted and not re.search(rf"{LISTS}|least|length", taken[: counted.start(2)]):
            return COUNTS[counted[2]]
        if re.search(rf"{THINGS}\b.{{0,50}}\band an? ([\w-]+ ){{0,3}}{THINGS}\b", taken):
            return 2 + len(re.findall(r", an? ", taken))
        if re.match(
            rf"(\W+\w+){{0,2}}?\W+(an?|one|some) ([\w-]+ ){{0,3}}{THINGS}\b"
            rf"(?!.{{0,30}}\band\b(?! {COMMAND}))",
            taken,
        ):
            count = 1
    return count
