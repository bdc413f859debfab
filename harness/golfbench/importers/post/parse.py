"""From readings to whole challenges: the kind, the cases, the settings and the doubts."""

import re
from collections.abc import Iterator
from typing import Any

from golfbench.cases.literals import TRUTH_WORDS
from golfbench.importers.post.cells import cell_of
from golfbench.importers.post.document import Document
from golfbench.importers.post.doubts import note_doubts, note_what_is_left
from golfbench.importers.post.evidence import Reading, readings_of
from golfbench.importers.post.hints import Hints, hints_of
from golfbench.importers.post.indexing import FORBIDS, stated_index
from golfbench.importers.post.infer_settings import grant_freedoms
from golfbench.importers.post.proposal import MARKED
from golfbench.importers.post.regions import UNDER_TESTS
from golfbench.importers.post.rules import note_rules
from golfbench.importers.post.runs import Terms, first_terms, fixed_output, memberships, tested_lines
from golfbench.importers.post.understanding import Understanding
from golfbench.importers.post.values import PostCase, key_of
from golfbench.long_integers import text_of

NO_INPUT = r"\b(no|without( any)?|not take( any)?|n't take( any)?) input|^input: (none|nothing)"
NTH = r"\b[a-z][- '’^{]*(\\text\{)?th\b|\bterm [a-z]\b"
WHOLE_SEQUENCE = (
    r"first [a-z] (terms|elements|numbers|values|items|entries)|first [a-z]\b[,.]"
    r"|indefinite|for ?ever|infinitely"
    r"|infinite (list|sequence|stream)|without end|(terms|sequence) up to"
)
SEQUENCE_RULES = r"sequence.{0,20}\b(rules|default|i/?o)|(usual|standard|default).{0,20}sequence"
SEQUENCE_CHOICE = (
    rf"({NTH}).{{0,40}}\bor (\w+ ){{0,2}}first [a-z]\b|\bsequence (infinitely|indefinitely|for ?ever)"
)
INSTEAD_OF_A_TERM = (
    r"\b(output|print|generate)\b.{0,60}\b(infinitely(?! many)|indefinitely|for ?ever)"
    r"|\b(may|can) (also|instead) (choose to )?(output|print|return) the first [a-z]\b"
)
FIRST_VALUES = r"first (\w+ ){1,2}(terms|values|entries|elements|numbers|outputs|results)"
TAKES_INPUT = r"\b(given|inputs?|takes?|receives?|accepts?|parameters?|arguments?|reads?|stdin)\b"
SHOWS = r"\b(output|print|display|generate|draw|produce)"
OWN_VALUES = (
    r"(output|return|print|\bany\b).{0,40}\b(two|2) (distinct|consistent|different)\b.{0,25}(values|outputs)"
    r"|(output|return|print).{0,20}\bone of (two|2) values"
    r"|(output|return|print).{0,20}\bconsistent value.{0,120}\b(distinct|different|another) (\w+ )?value"
)
FIRM = 0.45  # the score of a reading that no run of numbers or lone block displaces
REASONS = {
    "decision": "an answer is truthy or falsy",
    "sequence": "the nth term from 0 or 1, the first n, or all for ever",
    "fixed": "there is no input",
    "quine": "an entry prints its own source",
    "random": "an input's cases are its possible outputs",
}


def understand(document: Document) -> Understanding:
    return next(understandings(document))


def understandings(document: Document) -> Iterator[Understanding]:
    """At least one, and the likeliest first."""
    for found in _Post(document).candidates():
        if found.cases:
            grant_freedoms(document, found)
        note_rules(document, found)
        yield found


class _Post:
    def __init__(self, document: Document) -> None:
        self.document, self.tags = document, set(document.tags)
        self.hints = hints_of(document)
        self.is_random = bool(document.says("random")) and (
            "random" in self.tags
            or (not self.tags and bool(document.says(r"uniform|equal\w* (prob|chance|likel)")))
        )
        self.readings = readings_of(document.lines, self.hints, may_differ=self.is_random)
        asks_for_term = bool(document.says(NTH))
        offers_more = bool(document.says(WHOLE_SEQUENCE))
        is_about_one = "sequence" in self.tags or bool(document.says(r"\bsequence\b"))
        self.is_sequence = is_about_one and offers_more and (asks_for_term or "sequence" in self.tags)
        self.is_sequence |= asks_for_term and "sequence" in self.tags
        self.is_sequence |= bool(document.says(SEQUENCE_RULES) or document.says(SEQUENCE_CHOICE))
        self.is_sequence |= asks_for_term and bool(document.says(INSTEAD_OF_A_TERM))
        self.terms = None
        is_about_one |= bool(document.says(r"\boeis\b"))
        if (is_about_one or asks_for_term or document.says(FIRST_VALUES)) and not self.hints.is_decision:
            self.terms = first_terms(document)

    def candidates(self) -> Iterator[Understanding]:
        is_marked = any(reading.trust >= MARKED for reading in self.readings[:1])
        if "quine" in self.tags and not is_marked:
            yield self._quine()
            return
        special = self._fixed() or self._from_terms() or self._from_members()
        goes_first = special is not None and self._displaces_readings(special)
        if special and goes_first:
            yield special
        yield from map(self._from_reading, self.readings)
        if special and not goes_first:
            yield special
        if not special and not self.readings:
            yield Understanding()

    def _displaces_readings(self, special: Understanding) -> bool:
        if not self.readings:
            return True
        best = self.readings[0]
        if special.kind == "fixed":
            if best.region.is_announced and best.trust >= MARKED and len(best.table.cases) > 1:
                return False
            is_firm = best.region.weight == UNDER_TESTS or (best.trust >= 1 and len(best.table.cases) > 2)
            if is_firm and not self.document.says(NO_INPUT) and "kolmogorov-complexity" not in self.tags:
                return False
            return best.score < FIRM or ("kolmogorov-complexity" in self.tags and best.trust < MARKED)
        if special.kind == "decision":
            return not all(_truth(case.output) is not None for case in best.table.cases)
        if not (self.terms and self.terms.is_announced):
            return False
        if not best.region.is_announced:
            return True
        is_for_testing = self.terms.lines[0] in tested_lines(self.document)
        if is_for_testing and best.region.weight < UNDER_TESTS:
            return True
        if len(best.table.cases) < 2:
            return best.trust < 1 or self.is_sequence or self.terms.lines[0] not in best.region.data
        if not self.is_sequence and not is_for_testing and _contradicts(best.table.cases, self.terms):
            return False
        if self.is_sequence and (best.table.columns[-1].is_text or not _are_terms(best.table.cases)):
            return best.region.weight < UNDER_TESTS or best.trust < MARKED
        shares_lines = not best.explained.isdisjoint(self.terms.lines)
        return best.trust < MARKED and (shares_lines or best.score < FIRM)

    def _quine(self) -> Understanding:
        found = Understanding()
        found.set("kind", "quine", REASONS["quine"])
        found.doubts.append(
            "it is judged as a plain quine; if the post asks for more than that, write a check.py"
        )
        return found

    def _fixed(self) -> Understanding | None:
        document = self.document
        has_input = document.says(r"\bgiven (an?|the|two)\b|\bas (an )?input|\btakes? (in )?(an?|two)\b")
        asks_for_text = "kolmogorov-complexity" in self.tags or document.says(
            r"(output|print)\w* (exactly )?(this|the following|the exact)"
        )
        has_no_input = document.says(NO_INPUT, r"\bif\b|\bwhen\b") or (asks_for_text and not has_input)
        is_implied = document.says(SHOWS) and not re.search(TAKES_INPUT, document.markdown.lower())
        if not (has_no_input or is_implied) or self.is_sequence or self.is_random:
            return None
        case = self._labelled_output() or fixed_output(document)
        if case is None or (
            not has_no_input and (self.hints.is_decision or case.line == document.lines[0].number)
        ):
            return None
        found = Understanding("one fixed output", [case])
        found.set("kind", "fixed", REASONS["fixed"])
        if not has_no_input:
            found.guesses.append("the post does not speak of an input, so it was taken to have none")
        if not document.has_markup:
            found.guesses.append(
                f"plain text does not show where the output ends; lines {case.line} to "
                f"{case.lines[-1]} were taken"
            )
        note_what_is_left(document, found, frozenset(case.lines))
        return found

    def _labelled_output(self) -> PostCase | None:
        """The output after `Input: none`."""
        for reading in self.readings:
            case = reading.table.cases[0]
            if (
                (
                    case.input is None
                    or re.fullmatch(r"(?i)\W*(none|nothing|no input|n/a)?\W*", text_of(case.input)[:20])
                )
                and reading.trust >= 1
                and len(reading.table.cases) == 1
            ):
                return case._replace(input=None, output=case.written)
        return None

    def _from_terms(self) -> Understanding | None:
        if self.terms is None:
            return None
        found = Understanding("first terms", self.terms.cases(self._first_index_of_terms()))
        if self.is_sequence or "sequence" in self.tags:
            self._make_sequence(found)
        else:
            found.guesses.append(
                f"the numbers on line {self.terms.lines[0]} were taken for the outputs, in order"
            )
        note_what_is_left(self.document, found, frozenset(self.terms.lines))
        return found

    def _from_members(self) -> Understanding | None:
        asks_whether = self.hints.is_decision or self.document.says(r"\b(determine|decide) (if|whether)\b")
        if not asks_whether or not (cases := memberships(self.document)):
            return None
        found = Understanding("the first truthy numbers", cases)
        found.set("kind", "decision", REASONS["decision"])
        found.guesses.append(
            f"the numbers on line {cases[0].line} were taken for truthy, and some between them for falsy"
        )
        note_what_is_left(self.document, found, frozenset(cases[0].lines))
        return found

    def _first_index_of_terms(self) -> int:
        if self.is_sequence or "sequence" in self.tags:  # an entry may count either way
            return 1
        stated = stated_index(self.document)
        if stated is not None:
            return stated
        return 0 if self.document.says(r"(given|takes?) a non-?negative") else 1

    def _from_reading(self, reading: Reading) -> Understanding:
        found = Understanding(reading.layout, [*reading.table.cases])
        explained = reading.explained
        if self.terms and (joined := _with_terms(found.cases, self.terms, reading)):
            found.cases, explained = joined, explained | set(self.terms.lines)
        if _is_decision(found.cases, self.hints, self.document):
            found.set("kind", "decision", REASONS["decision"])
            found.cases = [case._replace(output=_truth(case.output)) for case in found.cases]
        elif answers := _two_answers(found.cases, self.document):
            found.set(
                "kind",
                "decision",
                f"{key_of(answers[0])} stands for true, and {key_of(answers[1])} for false",
            )
            found.set("swap", True, "the post lets an answer choose its two values")
            found.cases = [case._replace(output=case.output == answers[0]) for case in found.cases]
        elif self.is_random:
            found.set("kind", "random", REASONS["random"])
        elif self.is_sequence and _are_terms(found.cases):
            self._make_sequence(found)
            reading = _with_first_terms(found, reading)
            explained |= reading.explained
        if reading.table.arguments > 1:
            found.set("arguments", reading.table.arguments, "an input is a list of that many")
        note_what_is_left(self.document, found, explained, reading)
        note_doubts(found, reading._replace(explained=explained), self.readings)
        return found

    def _make_sequence(self, found: Understanding) -> None:
        found.set("kind", "sequence", REASONS["sequence"])
        stated = stated_index(self.document, found.cases[0].line)
        if all(isinstance(case.output, list) for case in found.cases):  # each gives the first n
            found.cases = _terms_in(found.cases, 1)
            stated = 1
        least = min(case.input for case in found.cases)
        first = min(least, 1 if stated is None or found.layout == "first terms" else stated)
        found.set("first_index", first, "the n of the first term")
        if least > 1 and stated is None:
            found.doubts.append("the cases do not show whether n starts at 0 or 1; check `first_index`")


def _with_terms(cases: list[PostCase], terms: Terms, reading: Reading) -> list[PostCase]:
    """The cases and the first terms together, if both stand under the same heading and agree."""
    are_numbers = all(type(case.input) is int and type(case.output) is int for case in cases)
    is_beside = terms.lines[0] in reading.region.data and terms.lines[0] not in reading.explained
    if not (are_numbers and is_beside and terms.is_announced and reading.region.is_announced):
        return []
    known = {case.input: case.output for case in cases}
    for first_index in (1, 0):
        listed = terms.cases(first_index)
        if all(known.get(case.input, case.output) == case.output for case in listed):
            return [case for case in listed if case.input not in known] + cases
    return []


def _contradicts(cases: list[PostCase], terms: Terms) -> bool:
    """Whether they are sound cases of one number, and the run of numbers is something else."""
    are_sound = all(type(case.input) is int and not isinstance(case.output, str) for case in cases)
    listed = [case.output for case in terms.cases(1)]
    return are_sound and len(cases) > 3 and sum(case.output in listed for case in cases) < len(cases) / 4


def _terms_in(cases: list[PostCase], first_index: int) -> list[PostCase]:
    """Of cases that each give the first n terms."""
    longest = max(cases, key=lambda case: len(case.output))
    return [longest._replace(input=n, output=term) for n, term in enumerate(longest.output, first_index)]


def _with_first_terms(found: Understanding, reading: Reading) -> Reading:
    """Beside cases of the nth term, a post may have some of the first n. Adds the terms that are new."""
    left = reading.table.left
    listed = {
        raw: PostCase(raw.lines, cell_of(raw.inputs[0]).value, cell_of(raw.output).value)
        for raw in left
        if raw.inputs
    }
    listed = {raw: case for raw, case in listed.items() if isinstance(case.output, list)}
    if not listed or not _are_terms([*listed.values()]):
        return reading
    known = {case.input: case.output for case in found.cases}
    terms = _terms_in([*listed.values()], found.settings["first_index"])
    if any(known.get(term.input, term.output) != term.output for term in terms):
        return reading
    found.cases += [term for term in terms if term.input not in known]
    table = reading.table._replace(left={raw: odd for raw, odd in left.items() if raw not in listed})
    return reading._replace(table=table, explained=reading.explained | {raw.line for raw in listed})


def _two_answers(cases: list[PostCase], document: Document) -> list[Any]:
    """Outputs such as `left` and `right`, where the post lets an answer use any two values for them."""
    answers = [*{key_of(case.output): case.output for case in cases}.values()]
    are_words = all(isinstance(answer, str | int) for answer in answers)
    has_one_each = not any(case.others for case in cases)
    if (
        len(answers) == 2
        and len(cases) > 3
        and are_words
        and has_one_each
        and document.says(OWN_VALUES, FORBIDS)
    ):
        return answers
    return []


def _truth(value: Any) -> bool | None:
    if isinstance(value, bool | str) or value in (0, 1):
        return TRUTH_WORDS.get(str(value).lower())
    return None


def _is_decision(cases: list[PostCase], hints: Hints, document: Document) -> bool:
    if any(_truth(case.output) is None for case in cases):
        return False
    is_worded = all(isinstance(case.output, bool) for case in cases)
    return (hints.is_decision or is_worded) and not document.says(
        r"(must|should) (output|print|return) exactly"
    )


def _are_terms(cases: list[PostCase]) -> bool:
    """Whether each case is n with the nth term, or n with the first n."""
    if not all(type(case.input) is int and case.input >= 0 for case in cases):
        return False
    are_prefixes = all(isinstance(case.output, list) and len(case.output) == case.input for case in cases)
    if not are_prefixes:
        return not any(isinstance(case.output, list) for case in cases)
    longest = max((case.output for case in cases), key=len)
    return bool(longest) and all(case.output == longest[: case.input] for case in cases)
