"""What a reading leaves out, and where it may be wrong."""

import re
from collections.abc import Sequence

from golfbench.execute.convention.forms import leaves
from golfbench.importers.post.document import Document
from golfbench.importers.post.evidence import Reading
from golfbench.importers.post.lines import Role, passages
from golfbench.importers.post.proposal import MARKED
from golfbench.importers.post.understanding import Understanding, lines_named
from golfbench.importers.post.values import key_of
from golfbench.long_integers import text_of
from golfbench.text import counted

FEWEST_CASES = 4
REMARK = re.compile(r"\(?[A-Z][a-z]++(,? [A-Za-z][\w'-]*+)*+[.!?:]?\)?")  # which is no case among values
CLOSE = 0.9  # of the best score, for a rival to be named


def note_what_is_left(
    document: Document, found: Understanding, explained: frozenset[int], reading: Reading | None = None
) -> None:
    expected = reading.region.data if reading and reading.region.is_announced else {}
    for passage in passages(document.lines):
        data = [line for line in passage if line.is_data]
        if explained.isdisjoint(line.number for line in data):
            if data[0].block or data[0].number in expected:
                size = counted(len(data), "line")
                found.left[data[0].number] = f"a block of {size} that is not among the test cases"
            continue
        for line in data:
            if line.number not in explained and reading and line.number in reading.region.data:
                found.left[line.number] = f"no case: {line.text.strip()[:60]}"
    if reading:
        written = document.markdown.split("\n")
        for raw, odd in reading.table.left.items():
            for number in raw.lines:
                found.left.pop(number, None)
            found.left[raw.line] = f"{odd.reason}: {''.join(written[raw.line - 1 : raw.line]).strip()[:60]}"


def note_doubts(found: Understanding, reading: Reading, readings: Sequence[Reading]) -> None:
    _note_lost_lines(found, reading, readings)
    if reading.trust < MARKED:
        found.guesses.append(
            "nothing marks the inputs and outputs, so they were told apart by place; if that is wrong, "
            "mark them with `->` or with `Input:` and `Output:`, and import it again"
        )
    elif not reading.region.is_announced:
        found.guesses.append("no heading says where the test cases are, so these may be only illustrations")
    elif rival := _rival(reading, readings):
        found.guesses.append(f"line {rival} can be read in another way that fits nearly as well")
    _note_types(found, reading)
    if len(found.cases) < FEWEST_CASES:
        found.doubts.append("so few cases let wrong entries pass; add more to cases/post.jsonl")
    if found.kind == "random":
        found.doubts.append(
            "only the listed outputs pass, with equal chances; for others, write a solve.py that draws one"
        )


def _note_lost_lines(found: Understanding, reading: Reading, readings: Sequence[Reading]) -> None:
    odd = [raw for raw, why in reading.table.left.items() if why.is_doubtful]
    lost = {raw.line for raw in odd}
    if reading.region.is_announced:
        within_odd = {number for raw in odd for number in raw.lines}
        unexplained = reading.region.data.keys() - reading.explained - within_odd
        has_phrases = any(
            " " in text_of(leaf) for case in found.cases for leaf in leaves([case.input, case.output])
        )
        has_texts = any(column.is_text for column in reading.table.columns)
        for number in unexplained:
            text = reading.region.data[number].text
            if has_phrases or not REMARK.fullmatch(text) or (has_texts and " " not in text):
                lost.add(number)
    taken = {number for case in found.cases for number in case.lines}
    for line in reading.region.lines:  # a case that reads like prose
        is_among = {line.number - 1, line.number + 1} <= taken and line.number not in reading.explained
        if is_among and line.role == Role.PROSE and not line.text.rstrip().endswith(":"):
            lost.add(line.number)
    for other in readings:  # a heading may have ended the region too early
        if other.layout == reading.layout and other.explained > reading.explained:
            last = max(reading.explained)
            lost |= {case.line for case in other.table.cases if case.line > last}
    if lost:
        found.doubts.append(f"{lines_named(lost)} may hold cases that were not taken")


def _rival(reading: Reading, readings: Sequence[Reading]) -> int | None:
    """The first line that another reading of nearly the same score takes for a different case."""
    if reading.trust >= 1:  # arrows and labels leave no choice
        return None
    own = {case.lines: key_of([case.input, case.output]) for case in reading.table.cases}
    for other in readings:
        if other is not reading and other.score >= CLOSE * reading.score:
            for case in other.table.cases:
                if case.lines in own and own[case.lines] != key_of([case.input, case.output]):
                    return case.line
    return None


def _has_parts(text: str) -> bool:
    """Whether it looks like a list, or like numbers with something between them."""
    return bool(re.search(r"\w, \w.*\w, \w|^[\[({].*\w, ?\S|\d[^\w.]++\w|\w[^\w.]++\d", text[:400]))


def _note_types(found: Understanding, reading: Reading) -> None:
    *inputs, outputs = reading.table.columns
    if any(column.agreement < 1 for column in reading.table.columns):
        found.guesses.append("some cases look like lists and others do not, so all were taken as text")
    if len(inputs) > 1 and any(column.is_text for column in inputs):
        found.guesses.append(f"each input has no quotes, and was cut into {len(inputs)} arguments")
    for side, column in [*(("input", own) for own in inputs), ("output", outputs)]:
        texts = [value for value in column.values if isinstance(value, str) and "\n" not in value]
        if column.is_text and not column.is_quoted and sum(map(_has_parts, texts)) > len(column.values) / 2:
            found.guesses.append(f"each {side} seems to have several parts, and was taken as one string")
    if cut := [case.line for case in found.cases if re.search(r"\d,? ?(\.{3}|…)\]?$", text_of(case.output))]:
        found.doubts.append(f"dots end the output on {lines_named(cut)}, and an entry must give them too")
    words = [
        case for case in found.cases if isinstance(case.output, str) and case.output == case.written != ""
    ]
    if words and not outputs.is_text:
        found.guesses.append(
            f"the output on {lines_named(case.line for case in words)} is a word among values, "
            "and an entry must give exactly that word"
        )
