"""Where a post lets an entry choose the values that stand for its answers, such as yes and no."""

import re

from golfbench.importers.post.document import Document, Sentence
from golfbench.importers.post.indexing import FORBIDS
from golfbench.importers.post.understanding import Understanding
from golfbench.importers.post.values import key_of

SWAP = (
    r"swap|revers\w+ .{0,30}(truth|fals)|vice.versa|other way (a)?round|invert|either way (a)?round"
    r"|truthe?y( value)? for no[nt]\b.{0,40}false?y( value)? for (?!no)"
    r"|false?y( value)? for (?!no).{0,40}truthe?y( value)? for no[nt]?"
    r"|\b(may|can|free to|allowed to) (also )?(flip|switch|exchange|interchange|negate) "
    r".{0,30}(truth|true|output)"
    r"|(truth|fals|true).{0,40}\b(may|can) be (flipped|switched|exchanged|interchanged|reversed|negated)"
    r"|(truthe?y|true)\W.{0,12}fals.{0,40}\bin (either|any) order"
    r"|\b(may|can)\b.{0,40}\b(opposite|inverse|reversed|negated) (truth|boolean|values|outputs|result)"
)
TWO_VALUES = (
    r"\b(two|2) ([\w-]+,? (and )?){0,3}(values|outputs|results)"
    r"|(distinct|consistent|fixed|constant),? ([\w-]+ ){0,2}(values?|outputs?)"
)
ONE_VALUE = (
    r"\b(?:consistent|constant|fixed|specific|single|one)\b.{0,25}\b(?:value|output|result)(?P<side>.{0,120}?)"
    r"\b(?:any (?:other|different)(?! (?:consistent|constant|fixed|distinct))"
    r"|(?:any|every)thing (?:else|but|other)"
    r"|any value (?:other|except|but)|(?:non-?|in)consistent)"
    r"|\b(?:at least|only) one of (?:which|them|the).{0,40}\b(?:constant|consistent|fixed)\b"
)
EITHER_SIDE = r"vice.versa|other way|\bthe other\b|swap"
#: The last of these before some values tells whether they are taken or given.
TAKING = r"given|takes?|receives?|inputs? (?:is|are|will|lists?)"
GIVING = r"outputs?|outputting|returns?|prints?|determine|decide|answer|indicat\w+"
USUAL_DECISION = (
    r"(usual|standard|normal|default)\b.{0,20}decision.problem"
    r"|decision.problem.{0,20}(default|convention|rules|standard)"
)
OWN_VALUES = (
    r"\b(any|other|choose|pick|use|using) (\w+ )?(two|three|four|five|\d|other) (\w+,? (and )?)?"
    r"(distinct|consistent|different|unique)\b.{0,25}(values|outputs|integers|numbers)"
    r"|\b(may|can) (use|choose|pick) (any )?(other|different) (\w+ or )?values"
)
SEVERAL_VALUES = (
    r"\b(three|four|five|[345]) ([\w-]+,? (and )?)?(distinct|consistent)\b.{0,25}(values|outputs|results)"
)
COUNT_WORDS = {3: "three", 4: "four", 5: "five"}


def grant_truths(document: Document, found: Understanding) -> None:
    usual = document.says(USUAL_DECISION)
    swap = document.says(rf"^(?=.*({SWAP})).*(truth|fals|true|output|value|allowed|fine|\bok)", FORBIDS)
    two = _said_of_output(document, TWO_VALUES)
    if said := swap or usual:
        found.set("swap", True, f"truthy and falsy may be swapped, by line {said.line}")
    if said := two or usual:
        found.set("two_values", True, f"any two fixed values will do, by line {said.line}")
    if said := _said_of_output(document, ONE_VALUE):
        reason = f"one answer has a fixed value, and any other means the opposite, by line {said.line}"
        found.set("one_value", _fixed_side(said.text), reason)
    if len({case.output for case in found.cases}) < 2:
        found.doubts.append(
            "all the cases have the same answer, so a constant passes; add one with the other"
        )


def _said_of_output(document: Document, wording: str) -> Sentence | None:
    """One sentence may speak of both sides, as in `given a year, output one of two values`."""
    for sentence in document.saying(wording, FORBIDS):
        before = re.split(wording, sentence.text, maxsplit=1)[0]
        verbs = re.findall(rf"\b({TAKING}|{GIVING})\b", before)
        if not verbs or re.fullmatch(GIVING, verbs[-1]):
            return sentence
    return None


def _fixed_side(sentence: str) -> str:
    match = re.search(ONE_VALUE, sentence)
    if not match or match["side"] is None or re.search(EITHER_SIDE, sentence):
        return "either"
    if re.search(r"fals|\bno[nt]?\b|n't|invalid", match["side"]):
        return "no"
    return "yes"


def grant_own_values(document: Document, found: Understanding) -> None:
    """Where each output is one of a few answers, and the post counts as many free values."""
    said = document.says(OWN_VALUES, FORBIDS) or _said_of_output(document, SEVERAL_VALUES)
    if not said:
        return
    answers = {key_of(case.output) for case in found.cases}
    are_single = not any(case.others or isinstance(case.output, list) for case in found.cases)
    count = COUNT_WORDS.get(len(answers))
    is_choice = are_single and not found.kind and len(found.cases) > len(answers) + 1
    if count and is_choice and re.search(rf"\b({count}|{len(answers)})\b", said.text):
        found.set("own_values", True, f"any {count} fixed values will do, by line {said.line}")
    elif re.search(OWN_VALUES, said.text):
        found.doubts.append(
            f"line {said.line} lets an answer choose its own values, but only the cases' own pass"
        )
