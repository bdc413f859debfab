"""Score each proposal by how much of the post it explains, and rank the readings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod, sqrt
from typing import NamedTuple

from golfbench.execute.convention.forms import leaves
from golfbench.importers.post.cells import CellShape, cell_of
from golfbench.importers.post.columns import Column, Odd
from golfbench.importers.post.cutting import ARROW, QUOTED
from golfbench.importers.post.hints import Hints
from golfbench.importers.post.layouts import proposals_for
from golfbench.importers.post.lines import PostLine
from golfbench.importers.post.proposal import MARKED, Proposal, RawCase
from golfbench.importers.post.regions import Region, regions_of
from golfbench.importers.post.trimming import tidied
from golfbench.importers.post.values import CaseTable, PostCase, key_of, tables_of

LEAST_SCORE = 0.1  # below it, a reading is taken for an accident
LEAST_SHARE = 0.35  # of the best score, for a reading to be kept as a rival
#: A lead-in that sets the cases below it apart.
NOT_BINDING = re.compile(
    r"(?i)\bbonus|\b(invalid|wrong|incorrect|bad) (outputs?|answers?|results?)"
    r"|(n't|not) (need|have) to (be )?(handle|support)|need not|\boptional\b"
)
AFTERWORD = re.compile(
    r"\(?(?:[A-Z][a-z]*+,?|[a-z]++) [A-Za-z][a-z]|[A-Z][a-z]{2,}+ ?[:!]|[A-Z][a-z]{4,}+$|OEIS|https?://"
)
WORD = "[A-Za-z][a-z]{2}|OEIS"
#: Words with which a post speaks of its cases. A case seldom holds them.
TALK = re.compile(r"(?i)\b(inputs?|outputs?|examples?|test ?cases?|following|above|below|truthe?y|false?y)\b")
INDEXING = re.compile(r"(?i)\b(0|1|zero|one)[- ](?:index|based)")


class Reading(NamedTuple):
    layout: str
    trust: float
    region: Region
    table: CaseTable
    explained: frozenset[int]  # the numbers of the lines that it accounts for
    score: float


def readings_of(lines: Sequence[PostLine], hints: Hints, *, may_differ: bool) -> list[Reading]:
    """Those that differ in their cases, the best first. `may_differ`: one input may have several outputs."""
    offers = [(region, proposal) for region in regions_of(lines) for proposal in _proposals(region, hints)]
    bounds = [_bound(region, proposal) for region, proposal in offers]
    readings: list[Reading] = []
    least = LEAST_SCORE
    for bound, (region, proposal) in sorted(zip(bounds, offers, strict=True), key=lambda pair: -pair[0]):
        if bound < least:
            break
        for reading in _readings(region, proposal, hints, may_differ=may_differ):
            readings.append(reading)
            least = max(least, LEAST_SHARE * reading.score)
    readings = _behind_labelled(readings)
    distinct: dict[str, Reading] = {}
    for reading in sorted(readings, key=lambda reading: -reading.score):
        if reading.score >= least:
            distinct.setdefault(key_of([(case.input, case.output) for case in reading.table.cases]), reading)
    return [*distinct.values()]


def _behind_labelled(readings: list[Reading]) -> list[Reading]:
    """Beside cases that the post marks as such, a long block without marks is most likely their working."""
    marked = [one for one in readings if one.trust >= 1 and one.region.is_announced]
    best = max(marked, key=lambda reading: reading.score, default=None)
    if best is None:
        return readings
    count = len(best.table.cases)
    found = []
    for reading in readings:
        is_apart = reading.explained.isdisjoint(best.explained)
        is_text = any(column.is_text for column in reading.table.columns)
        is_outweighed = (
            count > 2
            or (count > 1 and is_apart)
            or (is_text and best.trust > 1 and best.score > reading.score / 2)
        )
        is_inside = best.trust > 1 > reading.trust and count > 2 and reading.explained <= best.explained
        is_weaker = (reading.trust < MARKED and is_outweighed) or is_inside
        if is_weaker and reading.region.weight <= best.region.weight:
            found.append(reading._replace(score=min(reading.score, 0.95 * best.score)))
        else:
            found.append(reading)
    return found


def _proposals(region: Region, hints: Hints) -> Iterator[Proposal]:
    proposals = [_without_afterwords(tidied(proposal)) for proposal in proposals_for(region.lines, hints)]
    for proposal in proposals:
        yield proposal
        yield from _by_format(proposal, region)
    # A post may use one layout for its short cases, and another for its tall ones.
    marked = [proposal for proposal in proposals if proposal.trust > MARKED and region.is_announced]
    for one, other in combinations(marked, 2):
        if one.layout != other.layout and _lines_of(one.cases).isdisjoint(_lines_of(other.cases)):
            cases, trust = sorted(one.cases + other.cases), min(one.trust, other.trust)
            yield Proposal(f"{one.layout}, and as {other.layout}", cases, trust, one.labels | other.labels)


def _without_afterwords(proposal: Proposal) -> Proposal:
    """Words below an output that has none are the post's own, unless they come from the input or recur."""
    counts = Counter(row for case in proposal.cases for row in set(_outline(case.output).split("\n")))
    cases = []
    for case in proposal.cases:
        rows = case.output.split("\n")
        place = next((place for place, row in enumerate(rows) if re.search(WORD, row)), 0)
        is_words = place and AFTERWORD.match(rows[place]) and counts[_outline(rows[place])] == 1
        output = "\n".join(rows[:place]).rstrip("\n")
        if is_words and output.strip() and not re.search("[A-Za-z][a-z]{2}", " ".join(case.inputs)):
            cut = sum(bool(row.strip()) for row in rows[place:])
            cases.append(case._replace(lines=case.lines[:-cut] or case.lines, output=output))
        else:
            cases.append(case)
    return proposal._replace(cases=cases)


def _outline(text: str) -> str:
    return re.sub(r"\d++", "0", text)


def _lines_of(cases: Sequence[RawCase | PostCase]) -> frozenset[int]:
    return frozenset(number for case in cases for number in case.lines)


def _by_lead_in(cases: Sequence[RawCase], region: Region) -> dict[PostLine, list[RawCase]]:
    groups: dict[PostLine, list[RawCase]] = {}
    for case in cases:
        groups.setdefault(region.lead_ins[case.line], []).append(case)
    return groups


def _by_format(proposal: Proposal, region: Region) -> Iterator[Proposal]:
    """A post may give its cases twice, in two formats. Then each is a proposal of its own."""
    formats: dict[tuple[bool, bool], list[RawCase]] = {}
    for cases in _by_lead_in(proposal.cases, region).values():
        kinds = Counter((_is_text(" ".join(case.inputs)), _is_text(case.output)) for case in cases)
        formats.setdefault(kinds.most_common(1)[0][0], []).extend(cases)
    if len(formats) > 1:
        yield from (proposal._replace(cases=cases) for cases in formats.values())
    # Their working may stand between them, and be laid out like them.
    plain = [case for case in proposal.cases if not re.search("[a-z]{2} [a-z]{2}", case.output)]
    if len(proposal.cases) > len(plain) > 1 and not any(_is_text(case.output) for case in plain):
        yield proposal._replace(cases=plain)


def _is_text(text: str) -> bool:
    return cell_of(text).shape == CellShape.TEXT


def _bound(region: Region, proposal: Proposal) -> float:
    """The most that it can score, known before its values are read."""
    explained = _lines_of(proposal.cases) | proposal.labels
    return region.weight * proposal.trust * _coverage(region, explained) * _support(len(proposal.cases))


def _coverage(region: Region, explained: frozenset[int]) -> float:
    """The root keeps a plain layout ahead of a doubtful one that happens to fit more lines."""
    return sqrt(len(explained) / len(explained | region.data.keys()))


def _support(count: int) -> float:
    """One case may be an accident, and ten are not."""
    return count / (count + 0.6)


def _readings(region: Region, proposal: Proposal, hints: Hints, *, may_differ: bool) -> Iterator[Reading]:
    binding, set_apart = _binding(proposal.cases, region, may_differ=may_differ)
    if not binding:
        return
    for typed in tables_of(binding, hints):
        table = _distinct(typed._replace(left=typed.left | set_apart), may_differ=may_differ)
        if not table.cases:
            continue
        excused = [raw for raw, odd in table.left.items() if not odd.is_doubtful]
        explained = _lines_of([*table.cases, *excused]) | proposal.labels
        factors = (
            region.weight,
            proposal.trust,
            table.likelihood,
            _coverage(region, explained),
            _support(len(table.cases)),
            _soundness(table, proposal.trust),
            _fit(table, proposal.trust, region, hints),
        )
        yield Reading(proposal.layout, proposal.trust, region, table, explained, prod(factors))


def _binding(
    cases: list[RawCase], region: Region, *, may_differ: bool
) -> tuple[list[RawCase], dict[RawCase, Odd]]:
    """The cases that an answer must pass, and those that the post gives for another purpose."""
    binding: list[RawCase] = []
    set_apart: dict[RawCase, Odd] = {}
    outputs: dict[tuple[str, ...], str] = {}
    first_base = None
    for lead_in, own in _by_lead_in(cases, region).items():
        bases = {base.lower() in ("1", "one") for base in INDEXING.findall(lead_in.text)}
        first_base = first_base or bases
        clashes = sum(outputs.get(case.inputs, case.output) != case.output for case in own)
        if binding and NOT_BINDING.search(lead_in.text[:200]):
            reason = f"line {lead_in.number} sets it apart"
        elif binding and bases and bases != first_base:
            reason = "it counts from another index"
        elif clashes >= min(2, len(own) / 3) and len(own) > 1 and not may_differ:
            reason = "it gives the cases above in another way"
        else:
            binding += own
            outputs |= {case.inputs: case.output for case in own}
            continue
        set_apart |= dict.fromkeys(own, Odd(reason, is_doubtful=False))
    return sorted(binding), set_apart


def _distinct(table: CaseTable, *, may_differ: bool) -> CaseTable:
    """Without repeated cases, and without those that contradict each other."""
    by_input: dict[str, list[PostCase]] = {}
    for case in table.cases:
        by_input.setdefault(key_of([case.input, may_differ and case.output]), []).append(case)
    kept, left = [], dict(table.left)
    for first, *others in by_input.values():
        if rival := next((other for other in others if other.output != first.output), None):
            dropped = [first, *others]
            odd = Odd(f"lines {first.line} and {rival.line} give different outputs for one input")
        else:
            kept.append(first)
            dropped, odd = others, Odd(f"the same as line {first.line}", is_doubtful=False)
        left |= {RawCase(case.lines, (), case.written): odd for case in dropped}
    return table._replace(cases=kept, left=left)


def _soundness(table: CaseTable, trust: float) -> float:
    """Any cut gives two texts, but a wrong one seldom gives values of one type."""
    *inputs, outputs = table.columns
    is_picture = sum("\n" in case.written for case in table.cases) > len(table.cases) / 2
    text_factor = 0.95 if trust >= MARKED else 0.8
    soundness = prod(column.agreement**2 for column in table.columns)
    if all(column.is_text for column in inputs):
        soundness *= text_factor
    if outputs.is_text:
        soundness *= 0.95 if is_picture else text_factor
    if len(table.cases) > 2 and trust <= 1 and any(map(_is_one_word, inputs)):  # a mark or a name
        soundness *= 0.4
    if trust < 0.6 and all(column.is_text for column in table.columns):  # any two words would do
        soundness *= 0.5
    sides = [f" {_text_in(case)} {case.written}" for case in table.cases]
    if sum(bool(re.search(rf"\s{ARROW}\s", text)) for text in sides) > len(sides) / 3:  # it overlooks them
        soundness *= 0.4
    if trust < MARKED and sum("\t" in text.strip() for text in sides) > len(sides) / 2:  # and so with tabs
        soundness *= 0.5
    if (
        len(table.cases) == 1 and trust < 1 and table.cases[0].written.count("\n\n") > 2
    ):  # it holds the others
        soundness *= 0.5
    talk = sum(bool(TALK.search(re.sub(QUOTED, "", _texts_in(case)))) for case in table.cases)
    soundness *= 1 - 0.7 * talk / len(sides)
    is_constant = len({key_of(case.output) for case in table.cases}) == 1
    is_identity = all(case.input == case.output for case in table.cases)
    if (is_constant and len(table.cases) > 2) or is_identity:
        soundness *= 0.5
    doubtful = sum(odd.is_doubtful for odd in table.left.values())
    return soundness * len(table.cases) / (len(table.cases) + doubtful / 2)


def _is_one_word(column: Column) -> bool:
    return column.is_text and len(set(map(str, column.values))) == 1


def _text_in(case: PostCase) -> str:
    return " ".join(leaf for leaf in leaves(case.input) if isinstance(leaf, str))


def _texts_in(case: PostCase) -> str:
    return " ".join(leaf for leaf in leaves([case.input, case.output]) if isinstance(leaf, str))


def _fit(table: CaseTable, trust: float, region: Region, hints: Hints) -> float:
    """How well the cases go with the statement's own words."""
    fit = 1.0
    counts = {table.arguments}
    if table.arguments == 1 and all(isinstance(case.input, list) for case in table.cases):
        counts |= {len(table.cases[0].input)}
    if hints.inputs and hints.inputs not in counts:
        fit *= 0.78
    if hints.inputs == table.arguments > 1 and any(isinstance(value, list) for value in table.cases[0].input):
        fit *= 1 if hints.takes_list else 0.78
    *inputs, outputs = table.columns
    if hints.takes_numbers and any(column.is_text for column in inputs):
        fit *= 0.7
    ragged = sum(len({len(row) for row in _text_in(case).split("\n")}) > 1 for case in table.cases)
    if ragged > len(table.cases) / 2 and trust < MARKED and not hints.takes_lines:
        fit *= 0.7
    if hints.is_decision and len({key_of(case.output) for case in table.cases}) > 2:
        fit *= 0.8
    if hints.gives_count and outputs.is_text:
        fit *= 0.85
    if hints.is_art and not hints.is_decision and not any("\n" in case.written for case in table.cases):
        fit *= 0.8 if region.is_announced else 0.4
    return fit
