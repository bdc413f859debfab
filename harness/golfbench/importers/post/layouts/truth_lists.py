"""Inputs in lists, under labels such as `Truthy:` and `Falsy:`, or `Prime` and `Not prime`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from golfbench.importers.post.cells import CellShape, cell_of, is_literal
from golfbench.importers.post.cutting import ARROW, split, uncommented, words_in
from golfbench.importers.post.hints import Hints
from golfbench.importers.post.lines import (
    PostLine,
    is_comment,
    names_columns,
    paragraphs,
    text_of,
    whole_values,
)
from golfbench.importers.post.proposal import Proposal, raw_case

TRUTHY, FALSY = r"truthe?y|\btrue", r"false?y|\bfalse"
DENIAL = r"invalid|\bnon\b|\bnot\b|n't\b|\bno\b|reject|negative|\bfail|impossible|\b(un|dis|non)[a-z]{4}"
APPROVAL = r"\bvalid|\byes\b|accept|positive|\bpass|possible"
PLAIN_LABEL = re.compile(
    rf"(?i)\W{{0,6}}({TRUTHY}|{FALSY})( (test ?)?(cases?|inputs?|examples?|instances?|values?))?"
    r"(?: ?\([^()]*+\))?(?::\s*+(?P<rest>.*)| - [a-z ]++|\W*+)"
)
BESIDE = rf"\s{ARROW}\s|(?<=[^,\s])(?:\s{{2,}}+|\t|:\s|\s=\s|\s-\s)"
Item = tuple[list[PostLine], str]


class Listed(NamedTuple):
    label: PostLine
    truth: bool | None  # None if the label only names its inputs
    lines: list[PostLine]


def truth_of(label: str) -> bool | None:
    """What a label says of the cases under it, if it says one thing."""
    label = re.split(r"(?<=[a-z]{2}[.!?]) (?=[a-z].*:$)", label.lower()[-400:])[-1]
    says_true, says_false = bool(re.search(TRUTHY, label)), bool(re.search(FALSY, label))
    if len(label.split()) > 20 or (says_true and says_false):
        return None
    if says_true or says_false:
        return says_true
    if re.search(DENIAL, label):
        return False
    return True if re.search(APPROVAL, label) else None


def truth_lists(lines: Sequence[PostLine], hints: Hints) -> Iterator[Proposal]:
    may_be_decision = hints.is_decision or hints.asks_whether
    lists = _with_unmarked_truthy([listed for listed in _lists(lines) if _is_label(listed.label)])
    lists = [listed for listed in lists if listed.truth is not None]
    is_plain = any(re.search(FALSY, listed.label.text.lower()) for listed in lists)
    # A `True` below each input is its output.
    are_outputs = sum(cell_of(line.text).shape == CellShape.TRUTH for line in lines if line.is_data) > 2
    if len({listed.truth for listed in lists}) < 2 or are_outputs:
        return
    data = [line for listed in lists for line in listed.lines if line.is_data]
    sides = [split(rf"\s{ARROW}\s", line.text) for line in data]
    outputs = [own[-1] for own in sides if len(own) > 1]
    if len(outputs) > len(data) / 2 and (len(set(outputs)) <= 2 or not (is_plain and hints.is_decision)):
        return
    trust = 0.4
    if is_plain or hints.is_decision:
        trust = 1.1
    elif may_be_decision or all(len(listed.label.text.split()) <= 3 for listed in lists):
        trust = 0.8
    labels = frozenset(listed.label.number for listed in lists)
    for items_in in _ways_to_list(lists, hints):
        cases = [
            raw_case(own, text, str(listed.truth)) for listed in lists for own, text in items_in(listed.lines)
        ]
        yield Proposal("truthy and falsy lists", cases, trust, labels)
        trust *= 0.5


def _is_label(line: PostLine) -> bool:
    """Any sentence may hold a `not`. A label is short, or leads to what follows."""
    if re.search(r"[;{}]|==|\w\(", line.text) and not PLAIN_LABEL.fullmatch(line.text[:2000]):  # a program
        return False
    is_plain = re.search(f"{TRUTHY}|{FALSY}", line.text.lower())
    return bool(is_plain) or len(line.text.split()) <= 6 or line.text.rstrip().endswith(":")


def _with_unmarked_truthy(lists: list[Listed]) -> list[Listed]:
    """`Prime` is what stands before `Not prime`, and so are `Small prime` and `Large prime`."""
    truths = [listed.truth for listed in lists]
    if True in truths or False not in truths:
        return lists
    place = truths.index(False)
    words = set(words_in(lists[place].label.text.lower()))
    marked = []
    for number, listed in enumerate(lists[:place], 1):
        if number == place or len(words.intersection(words_in(listed.label.text.lower()))) > 1:
            marked.append(listed._replace(truth=True))
    return marked + lists[place:]


def _lists(lines: Sequence[PostLine]) -> list[Listed]:
    data = [line for line in lines if line.is_data]
    are_values = sum(is_literal(uncommented(line.text)) for line in data) > len(data) / 2
    lists: list[Listed] = []
    firsts = {group[0].number for group in paragraphs(lines)}
    for line in lines:
        plain = PLAIN_LABEL.fullmatch(line.text[:2000])
        is_name = re.fullmatch(r"\s*+[A-Za-z][\w ()/'-]*+(:?)", line.text)
        is_words = not line.is_data and not line.is_blank
        is_heading = line.number in firsts and re.match(rf"(?i)(?:{APPROVAL}|invalid|non\b|not\b)", line.text)
        if plain:
            rest = [line._replace(text=plain["rest"], role=data[0].role)] if plain["rest"] and data else []
            lists.append(Listed(line, truth_of(plain[1]), rest))
        elif is_words or (is_name and (is_name[1] or are_values or is_heading)):
            lists.append(Listed(line, truth_of(line.text), []))
        elif is_comment(line.text):
            if truth_of(line.text) is not None:
                lists.append(Listed(line, truth_of(line.text), []))
        elif lists and not line.cells and not names_columns(line.text):
            lists[-1].lines.append(line)
    return [listed for listed in lists if any(line.is_data for line in listed.lines)]


def _ways_to_list(lists: list[Listed], hints: Hints) -> list[Callable[[list[PostLine]], list[Item]]]:
    """The likeliest first."""
    groups = [group for listed in lists for group in paragraphs(listed.lines)]
    data = [line for group in groups for line in group]
    if _are_explained(data, hints):
        return [_first_column, _line_each]
    are_whole = all(is_literal(line.text) and line.text.lstrip()[0] in '[("{' for line in data)
    are_values = all(is_literal(line.text) for line in groups[0])
    is_list = any(len({len(line.text.split()) for line in group}) > 2 for group in groups)
    are_tall = sum(len(group) > 1 for group in groups) >= len(groups) / 2 and not (is_list and are_values)
    if len(groups) > len(lists) + 1 and are_tall and not are_whole:
        return [_paragraph_each, _line_each]
    pieces = [text for _, text in _several_on_a_line(data)]
    are_simple = all(is_literal(text) or re.fullmatch(r"`.*`|[\w-]+", text) for text in pieces)
    are_alike = len({len(_several_on_a_line([line])) for line in data}) == 1 and len(data) > len(lists)
    has_commas_or_values = all("," in line.text or is_literal(line.text) for line in data)
    is_one_value = not hints.takes_list and hints.inputs in (None, 1) and not are_alike
    are_several = len(pieces) >= 3 * len(data) and are_simple and has_commas_or_values
    is_wrapped = len(data) - len(lists) == sum(line.text.rstrip().endswith(",") for line in data)
    words = [word for line in data for word in line.text.split()]
    if (
        len(words) > 10 * len(data)
        and len(set(map(len, words))) == 1 < len(words[0])
        and not hints.takes_list
    ):
        return [_several_on_a_line, _line_each]
    if are_several and (is_wrapped or len(data) == len(lists) or is_one_value):
        return [_several_on_a_line, _line_each]
    return [_line_each, _several_on_a_line, _paragraph_each]


def _are_explained(data: list[PostLine], hints: Hints) -> bool:
    """Whether the inputs have their reasons beside them, after an arrow or a wide gap."""
    rows = [split(BESIDE, uncommented(line.text).strip()) for line in data]
    explained = [row for row in rows if len(row) > 1]
    if sum(bool(re.search(rf"\s{ARROW}\s", line.text)) for line in data) > len(data) / 3:
        return hints.is_decision
    are_values = all(is_literal(row[0]) for row in rows)
    # Beside single words or formulas, a reason shows by its gap, or by standing only under one label.
    are_single = all(" " not in row[0] and len(row) < 3 for row in rows)
    if are_single and not hints.is_art and hints.inputs in (None, 1) and len(explained) > 1:
        is_in_some = len(explained) < len(rows) and all(re.search(r"\w", row[1]) for row in explained)
        are_values = are_values or is_in_some or all(re.search(r"\w \w", row[1]) for row in explained)
    has_words = not all(is_literal(" ".join(row[1:])) for row in explained)
    return are_values and has_words and (hints.inputs in (None, 1) or len(explained) < len(rows))


def _first_column(lines: list[PostLine]) -> list[Item]:
    return [(own, split(BESIDE, text)[0]) for own, text in _line_each(lines)]


def _paragraph_each(lines: list[PostLine]) -> list[Item]:
    return [(group, text_of(group)) for group in paragraphs(lines)]


def _line_each(lines: list[PostLine]) -> list[Item]:
    return [(own, text_of(own).strip()) for own in whole_values(lines)]


def _several_on_a_line(lines: list[PostLine]) -> list[Item]:
    found = []
    for line in lines:
        pieces = split(r"[,\s]++", uncommented(line.text))
        found += [([line], piece) for piece in pieces if piece.strip(".…")]
    return found
