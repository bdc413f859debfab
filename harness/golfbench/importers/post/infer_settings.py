"""The freedoms that a post's words grant, as settings."""

import re

from golfbench.execute.convention.forms import (
    have_fields,
    have_one_case,
    have_words,
    leaves,
    nesting_of,
    only_character,
)
from golfbench.importers.post.answer_values import grant_own_values, grant_truths
from golfbench.importers.post.document import Document, Sentence
from golfbench.importers.post.indexing import ABOUT_OUTPUT, FORBIDS, grant_indices
from golfbench.importers.post.tolerance import grant_tolerance
from golfbench.importers.post.understanding import Understanding
from golfbench.importers.post.values import PostCase, key_of
from golfbench.long_integers import text_of

ANY_ORDER = (
    r"\b(any|arbitrary|whatever|whichever|no particular) order"
    r"|order\w* .{0,60}(not matter|n't matter|irrelevant|unimportant|not important"
    r"|up to you|is free|immaterial)"
    r"|(need not|not need to|n't need to|n't have to|not have to) be (sorted|ordered|in order)"
    r"|n't necessarily (have|need) to be (sorted|in order)|\bany (reasonable|convenient) order"
)
INNER_ORDER = r"within|inside|inner|each (pair|group|\w*set|\w*list)|and (so may|their)|\bnor\b|are the same"
ANY_CASE = (
    r"(output|result|letter).{0,60}(in (any|either) case|(upper"
    r"|lower)\W?(case)? or (in )?(upper|lower)\W?case"
    r"|case.insensitive)|case (of the output )?(does not|doesn't) matter"
)
#: It leaves the choice to the answer, and does not only say what an input may hold.
CHOICE_OF_CASE = (
    r"^(?=.*\b(you (may|can)|your (choice|preference)|up to you|whichever|you (like|want|prefer|wish))\b).*"
    r"\b(upper|lower)\W{0,2}(case)? (letters )?(or|instead of) (\w+ ){0,2}(upper|lower)\W?case"
)
FREE_FORM = (
    r"\b(any|other|different|another|whichever|whatever) ([\w-]+,? ){0,4}(characters?|symbols?|chars?)\b"
    r".{0,60}(instead|in place|of your choice|you (like|want|wish|choose)|can be used|may be used)"
    r"|(may|can|free to) (use|choose|pick|replace|substitute) .{0,30}\b(any|other|different) .{0,30}"
    r"(characters?|symbols?)|(rotat|reflect|mirror|transpos)\w+ .{0,40}(allowed|acceptable|equivalent|fine)"
)
OWN_CHARACTER = (
    r"\b(may|can|free to) (use|choose|pick|replace|substitute) .{0,20}"
    r"\bany ([\w-]+,? ){0,3}(character|symbol)\b"
    r"|\bany ([\w-]+,? ){0,3}(character|symbol) (of your choice|(can|may) be used)"
)
FREE_FORMAT = (
    r"\b(any|whatever|whichever) ([\w-]+,? ){0,4}(formats?|forms?|representations?)\b"
    r"|(reasonable|convenient|flexible|sensible|suitable) ([\w/]+ )?format"
    r"|(format|i/o|input|output)s? (is|are) (\w+ )?(flexible|up to you|free)"
    r"|\b(may|can|free to)\b.{0,160}"
    r"\b(separate(ly)?|(list|array|tuple|pair)s?(?! of (char|code|lines|bytes)))\b"
)
TAKES_LIST = r"\b(given|takes?|input (is|consists of|will be)) an? (\S+ )?(list|array) of (?!char)"
GIVES_LIST = r"\b(output|return)s? (is |will be )?(an?|the) (\S+ )?(list|array)\b(?! of char)"
LEADING_NEWLINE = r"\bleading\b.{0,40}(new.?lines?|line.?breaks?).{0,30}\b(allowed|acceptable|fine|permitted)"
DIGIT_LISTS = r"\b(list|array)s? of (\w+ )?(digits|bits)|\bdigit (lists?|arrays?)"
TAKES_NUMBERS = r"\b(given|takes?|receives?|input)\b.{0,20}\b(two|three|four|[2-6]) (\S+ )?(integers|numbers)"
AS_PAIRS = r"numerators? and (\w+ )?denominator|pairs? of (\w+ )?(integers|numbers)"
BACKWARDS = (
    r"\b(may|can|free to)\b.{0,80}\bin (the )?reversed?( order|\W*$)"
    r"|\b(ascending|increasing) or (in )?(descending|decreasing)"
    r"|\b(descending|decreasing) or (in )?(ascending|increasing)"
    r"|little.{0,8} or big.endian"
)
BOTH_SIDES = r"\bi/?o\b|\binputs?( and | or | and/or |/)(\w+ )?outputs?"


def grant_freedoms(document: Document, found: Understanding) -> None:
    has_numbers = any(
        leaf.isdecimal() if isinstance(leaf, str) else type(leaf) is int
        for case in found.cases
        for leaf in leaves(case.input)
    )
    for said in document.saying(DIGIT_LISTS, r"\bnot?\b|n't|cannot"):
        sides = _sides_in(said, DIGIT_LISTS)
        if has_numbers and "input" in sides:
            found.set("digit_lists", True, f"a number may be taken as its digits, by line {said.line}")
        if "output" in sides and not found.kind and all(map(_is_natural, found.cases)):
            found.cases = [case._replace(output=text_of(case.output)) for case in found.cases]  # of digits
    _grant_reversal(document, found)
    _grant_case(document, found)
    _grant_formats(document, found)
    if found.kind in ("", "decision", "random"):
        grant_indices(document, found)
    if found.kind == "decision":
        grant_truths(document, found)
        return
    grant_own_values(document, found)
    _grant_order(document, found)
    grant_tolerance(document, found)
    _settle_text(document, found)


def _sides_in(sentence: Sentence, wording: str) -> set[str]:
    """Those of `input` and `output` that the words before the wording speak of last."""
    match = re.search(wording, sentence.text)
    before = sentence.text[: match.end() if match else 0]
    if re.search(BOTH_SIDES, before):
        return {"input", "output"}
    verbs = re.findall(r"\b(?:(take|input|accept|receive|given)|output|return|print)", before)
    return {"input" if verb else "output" for verb in verbs[-1:]}


def _is_natural(case: PostCase) -> bool:
    return type(case.output) is int and case.output >= 0 and not case.others


def _grant_reversal(document: Document, found: Understanding) -> None:
    sides: set[str] = set()
    said = document.says(BACKWARDS, rf"{FORBIDS}|\b(whether|if (it|the)|assume|sorted in)\b")
    if said:
        sides = _sides_in(said, BACKWARDS)
    # A polynomial's formats may be listed one by one, and hold for both sides.
    if document.says(r"coefficients,? in descending") and (
        listed := document.says(r"coefficients,? in ascending")
    ):
        said, sides = listed, {"input", "output"}
    rows = [case.input if found.arguments > 1 else [case.input] for case in found.cases]
    depths = {
        "input": max(nesting_of(argument) for row in rows for argument in row),
        "output": max(nesting_of(case.output) for case in found.cases),
    }
    flat = [side for side in depths if side in sides and depths[side] == 1]
    if said and flat and found.kind != "sequence":
        found.set("reverse", flat, f"these lists may be in reverse order, by line {said.line}")


def _grant_case(document: Document, found: Understanding) -> None:
    """A sentence that names neither side holds for both."""
    for said in document.saying(CHOICE_OF_CASE, rf"{FORBIDS}|\bcode\b|\bcontain|\bmix"):
        is_for_input = re.search(r"input|\btake|given|i/o", said.text)
        is_for_output = re.search(ABOUT_OUTPUT + "|i/o", said.text)
        reason = f"letters may be in either case, by line {said.line}"
        if (is_for_input or not is_for_output) and have_one_case(
            leaves([case.input for case in found.cases])
        ):
            found.set("either_case_input", True, reason)
        if (is_for_output or not is_for_input) and have_one_case(
            leaves([case.output for case in found.cases])
        ):
            found.set("case_fold", True, reason)


def _grant_formats(document: Document, found: Understanding) -> None:
    """Only where a text has parts that an entry could take or give one by one."""
    rows = [case.input if found.arguments > 1 else [case.input] for case in found.cases]
    inputs = [leaves([*column]) for column in zip(*rows, strict=False)]
    outputs = [leaves([case.output for case in found.cases])]
    takes_parts = TAKES_LIST
    if not document.says(r"\bin (the|this) (following )?form(at)?\b|\bstring\b"):
        takes_parts += f"|{TAKES_NUMBERS}"
    sides = {
        "free_input": (r"\binputs?\b|\btak(e|en|ing)\b|i/o", takes_parts, inputs),
        "free_output": (r"\boutputs?\b|\breturn|i/o", GIVES_LIST, outputs),
    }
    for key, (side, is_a_list, columns) in sides.items():
        wording = rf"^(?=.*({side})).*({FREE_FORMAT}|{AS_PAIRS})|{is_a_list}"
        said = document.says(
            wording, rf"{FORBIDS}|\bexact(ly|\s(?!frac|ratio))|\bstrict|^\W*(you (may|can) )?(\w+ )?assume"
        )
        if said and any(have_words(column) or have_fields(column) for column in columns):
            found.set(key, True, f"a text may be a list of its parts, by line {said.line}")


def _grant_order(document: Document, found: Understanding) -> None:
    outputs = [case.output for case in found.cases]
    has_items = any(
        isinstance(value, list) or (isinstance(value, str) and "\n" in value) for value in outputs
    )
    grants = [
        sentence
        for sentence in document.saying(ANY_ORDER)
        if re.search(ABOUT_OUTPUT, sentence.text)
        or not re.search(r"input|\btake|argument|given|receive", sentence.text)
    ]
    if not grants or not has_items:
        return
    if all(map(_only_rearranges, found.cases)):  # then the order is the task, and only a part of it is free
        return
    reason = f"any order will do, by line {grants[0].line}"
    is_nested = any(isinstance(item, list) for value in outputs if isinstance(value, list) for item in value)
    if is_nested and any(re.search(INNER_ORDER, sentence.text) for sentence in grants):
        found.set("compare", "unordered-deep", reason)
        return
    found.set("compare", "unordered", reason)
    if is_nested:
        found.doubts.append(
            "only the outer list may be in any order; "
            'if the inner ones may too, set compare = "unordered-deep"'
        )


def _only_rearranges(case: PostCase) -> bool:
    if not isinstance(case.input, list) or not isinstance(case.output, list):
        return False
    return sorted(map(key_of, case.input)) == sorted(map(key_of, case.output))


def _settle_text(document: Document, found: Understanding) -> None:
    outputs = [leaf for case in found.cases for leaf in leaves(case.output) if isinstance(leaf, str)]
    if not outputs:
        return
    if said := document.says(ANY_CASE, rf"{FORBIDS}|\binput|\bconvert|\bfrom (upper|lower)|\bcode\b|\bswap"):
        found.set("case_fold", True, f"the output may be in either case, by line {said.line}")
    if said := document.says(LEADING_NEWLINE, r"\bnot?\b|n't|cannot|\binput (may|can|will)"):
        found.set("leading_newline", True, f"the output may start with an empty line, by line {said.line}")
    has_one_character = only_character([case.output for case in found.cases])
    if has_one_character and (said := document.says(OWN_CHARACTER, rf"{FORBIDS}|\bexcept|\binput (is|will)")):
        found.set("own_character", True, f"any one visible character will do, by line {said.line}")
    elif said := document.says(FREE_FORM, rf"{FORBIDS}|\binput"):
        found.doubts.append(
            f"line {said.line} lets an answer choose how its output looks, but only the "
            "cases' own look passes"
        )
    quoted = [
        leaf for case in found.cases for leaf in leaves([case.input, case.output]) if isinstance(leaf, str)
    ]
    has_final_space = any("\n" not in text and text.endswith(" ") for text in quoted)
    is_loose = found.settings.keys() & {"compare", "tolerance"} or any("\n" in text for text in outputs)
    if has_final_space and not is_loose and not document.says(r"trailing (white ?)?space", FORBIDS):
        found.set("compare", "exact", "spaces at the end of a string count, since some cases have them")
