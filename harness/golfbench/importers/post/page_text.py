"""The lines of a post that was copied from its page. Without markup, a line's neighbours tell its part."""

import re
from itertools import pairwise

from golfbench.importers.post.cutting import ARROW, INPUT_WORD, OUTPUT_WORD
from golfbench.importers.post.lines import STATEMENT_WORD, PostLine, Role, paragraphs, role_of

SOURCE_LINE = re.compile(
    r"\s*+(?:(?:def|class|function|fn|func|proc|public|private|static|void|int|var|let|const|my)"
    r" [\w$ *]++[(=:{<]"
    r"|import \w|from [\w.]++ import|#include|#define|#!/|using \w|return\b"
    r"|(?:print\w*+|console\.log) ?[(\"']|(?:for|while|if|elif|else|try|with)\b.*[:{]\s*+$"
    r"|[\w.\[\]$]++ ?[-+*/|]?= ?[^=;]++;\s*+$|\w++\.\w++\(.*\);?$|</?(?:script|div|input|button|br)\b)"
)
SIDE = re.compile(r"(?i)\W*+(in|out)(put)?\b.{0,4}(:|$)")
RESULT = re.compile(rf"\s{ARROW}\s++[\w\"]++$")
DIVIDERS = (rf"\s{ARROW}\s", r"\S\t\S", r"\S {3,}+\S")
HEADING = re.compile(r"[A-Z][A-Za-z]*+(?:[ /&-]++[A-Za-z]++){0,4} ?[:?!]?")
LABEL = re.compile(rf"(?i).*(?::|{ARROW})|(?:\w+ )?(?:{INPUT_WORD}|{OUTPUT_WORD})\b.{{0,12}}")


def page_lines(text: str) -> list[PostLine]:
    lines = [PostLine(number, row, role_of(row)) for number, row in enumerate(text.split("\n"), 1)]
    return _without_margin(_with_headings(_with_programs(_with_wordy_cases(lines))))


def _lines_above(lines: list[PostLine]) -> dict[int, PostLine]:
    """For each line's number, the nearest above it that is not blank."""
    found = {}
    above = PostLine(0, "", Role.PROSE)
    for line in lines:
        found[line.number] = above
        if not line.is_blank:
            above = line
    return found


def _with_wordy_cases(lines: list[PostLine]) -> list[PostLine]:
    """A sentence is a case too, if it is divided as the case just above it is."""
    found = lines[:1]
    for line in lines[1:]:
        above = found[-1]
        is_alike = any(re.search(mark, above.text) and re.search(mark, line.text) for mark in DIVIDERS)
        if line.role == Role.PROSE and above.is_data and is_alike:
            found.append(line._replace(role=Role.DATA))
        else:
            found.append(line)
    return found


def _with_programs(lines: list[PostLine]) -> list[PostLine]:
    """A program is a part of the statement, unless a label makes it a case."""
    above = _lines_above(lines)
    source: set[int] = set()
    matching = {line.number for line in lines if SOURCE_LINE.match(line.text[:200])}
    # A line such as `if not done:` reads like prose.
    unbroken = [line._replace(role=Role.DATA) if line.number in matching else line for line in lines]
    for group in paragraphs(unbroken):
        before = above[group[0].number]
        count = sum(line.number in matching for line in group)
        goes_on = before.number in source and (count or group[0].text.startswith((" ", "\t", "}")))
        is_case = SIDE.match(before.text) or any(
            SIDE.match(own.text) or RESULT.search(own.text) for own in group
        )
        if (goes_on or count >= max(2, len(group) / 3)) and not is_case:
            source.update(line.number for line in group)
    return [line._replace(role=Role.PROSE) if line.number in source else line for line in lines]


def _with_headings(lines: list[PostLine]) -> list[PostLine]:
    """A few words between a blank line and prose are a heading, unless they go on with a list of such."""
    above = _lines_above(lines)
    below = {above[line.number].number: line for line in lines if not line.is_blank}
    found = lines[:1]
    for before, line in pairwise(lines):
        earlier, later = above[line.number], below.get(line.number)
        is_apart = before.is_blank and later is not None and later.role == Role.PROSE
        is_value = LABEL.fullmatch(earlier.text.strip()[-200:]) or (
            earlier.is_data and not re.search(r"[^A-Za-z ]", earlier.text)
        )
        is_truth = re.fullmatch(r"(?i)true|false|truthe?y|false?y|yes|no", line.text)
        is_section = re.fullmatch(r"(In|Out)puts?:?", line.text) and later and _speaks_of_the_task(later)
        is_heading = is_apart and HEADING.fullmatch(line.text) and not is_value and not is_truth
        if line.is_data and (is_heading or is_section):
            found.append(line._replace(role=Role.TITLE))
        else:
            found.append(line)
    return found


def _speaks_of_the_task(line: PostLine) -> bool:
    return line.role == Role.PROSE and bool(STATEMENT_WORD.search(line.text))


def _without_margin(lines: list[PostLine]) -> list[PostLine]:
    """For Markdown whose only marks are indented blocks, and for a page's cases inside a list."""
    margins = {line.text.startswith(("    ", "\t")) for line in lines if _is_plainly_data(line)}
    if margins == {True}:
        return [line._replace(text=re.sub(r"^( {4}|\t)", "", line.text)) for line in lines]
    return lines


def _is_plainly_data(line: PostLine) -> bool:
    return line.is_data and not re.match(r"[A-Z][a-z]+\b", line.text)
