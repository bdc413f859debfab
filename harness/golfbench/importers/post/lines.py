"""A post's lines, and the part that each plays.

Markup says which lines are code. Text that was copied from the page does not, so there the words decide.
"""

import re
from collections.abc import Iterable
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from golfbench.importers.post.cutting import ARROW, OUTPUT_WORD, QUOTED, openness, words_in

TESTS = r"test[ -]?cases?|\btests\b|test (suite|data|vectors?|i/?o|inputs?|values|battery)|^testing$|^cases\b"
EXAMPLES = r"\b(examples?|samples?|in(put)?s?( ?[/-] ?| and )out(put)?s? (pairs|list)|expected outputs)\b"
OTHER_SECTION = re.compile(
    r"(?i)\W{0,6}((the|your|general|challenge|additional|other|final|specific|special|extra|some) )?"
    r"(scor(e|ing)|rules?|leaderboards?|winn(er|ing)|victory|references?|notes?|related|bonus(es)?"
    r"|clarifications?|hints?|tips?|worked|walk-?through|specs?|specifications?|challenge|task|credits?"
    r"|catalog(ue)?|attribution|restrictions?|remarks|sandbox|edit|update|background|introduction|details"
    r"|goal|objective|constraints|assumptions|requirements|allowances|read more|non.examples?"
    r"|fun facts?|trivia|bounty|misc\w*|see also|table$|acknowledge?ments?"
    r"|(invalid|wrong|incorrect) outputs"
    r"|(example|sample) (\w+ )?(implementations?|solutions?|programs?|code|script|algorithm))\b"
)
#: Words that a statement is full of, and test data seldom has.
STATEMENT_WORD = re.compile(
    r"(?i)\b(you|your|must|should|may|programs?|functions?|code-golf|golfing|inputs?|outputs?|bytes?|cases?"
    r"|examples?|note|answers?|challenge|oeis|sequence|loopholes?|wins|allowed|following|here|above|below"
    r"|given|format|shortest|luck|indexed|solutions?|trailing|snippet|inspired|description"
    r"|online)\b|https?://"
)
SMALL_WORD = re.compile(r"(?i)\b(the|an?|is|are|of|to|in|and|that|this|it|be|for|as|with|if|we|so|by|not)\b")
PICTURE = r"https?://i\.(stack\.imgur\.com|sstatic\.net)/\S++|enter image description here"
RULE = re.compile(r"\s*+(?:[-=_*+|:]{3}[-=_*+|: ]*+|(?:\. ?){3}|…|(?:\. ?){0,3}etc\.?)\s*+")


class Role(Enum):
    BLANK = auto()
    TITLE = auto()
    PROSE = auto()
    DATA = auto()  # it may be a part of a case


class PostLine(NamedTuple):
    number: int
    text: str  # without Markdown's marks, but for those of inline code
    role: Role
    block: int = 0  # the line at which its code block or table starts
    cells: tuple[str, ...] = ()  # of a table's row

    @property
    def is_data(self) -> bool:
        return self.role == Role.DATA

    @property
    def is_blank(self) -> bool:
        return self.role == Role.BLANK

    @property
    def is_aside(self) -> bool:
        """Whether it stands among the data only to divide it or to remark on it."""
        return bool(RULE.fullmatch(self.text)) or is_comment(self.text)


def role_of(text: str) -> Role:
    """Of a line that is in no code block."""
    hangs = text.startswith(" " * 16)  # further in than any list
    text = text.strip()
    if not text:
        return Role.BLANK
    if hangs:
        return Role.DATA
    if _is_title(text):
        return Role.TITLE
    if is_prose(text):
        return Role.PROSE
    return Role.DATA


def _is_title(text: str) -> bool:
    name = re.sub(r"\s?\(.*|\s#?\d*+:?$", "", text[:200])
    if not re.fullmatch(r"[A-Za-z][A-Za-z &/-]*+[:.]?", name) or len(name.split()) > 4 or "  " in name:
        return False
    if re.search(ARROW, text) and not re.search(TESTS, name.lower()):
        return False
    if re.search(TESTS, name.lower()) or re.match(
        r"(?i)([\w/]+ )?(examples|example:|samples)|example$", name
    ):
        return True
    return name[0].isupper() and bool(OTHER_SECTION.match(name) or re.match(r"Example|Sample", name))


def is_prose(text: str) -> bool:
    """Whether it reads as the post's own words."""
    if re.fullmatch(r'"[^"]*+"', text.strip()):
        return False
    text = text.strip()[:400]
    if re.fullmatch(PICTURE, text):
        return True
    if re.search(r"\S[,;] (?i:output) ?[:=] ?[^\s:]++$", text) and not SMALL_WORD.search(
        re.sub(r"\ba ?=", "", text)
    ):
        return False
    if arrow := re.search(ARROW, text):  # a case may be a sentence, but it does not explain the format
        before = _unquoted(text[: arrow.start()])
        if len(STATEMENT_WORD.findall(before)) > 2 and len(SMALL_WORD.findall(before)) > 1:
            return True
        return bool(
            re.search(r"(?i)\b(format|form|cases?|note|given as)\b.", before)
            and len(words_in(text[: arrow.start()])) > 1
            and not re.match(r"(?i)(test )?(case|example) ?#?\d", text)
        )
    bare = _unquoted(text)
    if not text.startswith("("):
        bare = re.sub(r"\([^()]*\)?|\s(#|//).*", "", bare)
    if re.match(r"[>$]|\S+(\s\s|\t)", text) and not text.endswith((".", ":")):
        return False
    count = len(words_in(bare))
    if text.endswith(":") and re.search(r"[A-Za-z]{3}", bare) and (count > 1 or re.search(r"\d.[a-z]", bare)):
        return True
    marks, small = len(STATEMENT_WORD.findall(bare)), len(SMALL_WORD.findall(bare))
    if marks:
        return count >= 3 and (marks + small > 1 or text.endswith(("!", ".")))
    return count >= 7 and small >= 2 and (text[-1] in ".!?)" or count >= 12)


def _unquoted(text: str) -> str:
    return re.sub(QUOTED, "", text)


def is_comment(text: str) -> bool:
    is_marked = re.fullmatch(r"\s*+(#++|//|--) ?\(?(?:[A-Za-z]{2}|(?<= )\w)[^#]*", text)
    return bool(is_marked) and not re.search(ARROW, text)


def names_columns(text: str) -> bool:
    """Whether it is a line such as `Input -> Output`."""
    if len(text) > 200 or len(words_in(text)) > 10 or re.search(r'"|\d\d|[:=] ?[-\d\[]', text):
        return False
    is_verb = r"(?<=s) (?!expl|comm|note|reason)\w"  # as in `ab outputs ba`
    ends_in_output = re.search(rf"(?i)(?:[\s>|#,:]|{ARROW}){OUTPUT_WORD}\b(?!{is_verb})", text)
    return bool(ends_in_output or re.match(rf"(?i)\W*inputs?\W*({ARROW}|\||\s\s)", text))


def paragraphs(lines: Iterable[PostLine]) -> list[list[PostLine]]:
    """Each run of data that no other line interrupts."""
    runs = groupby(lines, lambda line: (line.is_data, line.block))
    return [[*run] for (is_data, _), run in runs if is_data]


def passages(lines: Iterable[PostLine]) -> list[list[PostLine]]:
    """Each run of data with the blank lines inside it: a code block, or what stands between prose."""
    runs = groupby(lines, lambda line: (line.is_data or line.is_blank, line.block))
    found = [trimmed([*run]) for (is_passage, _), run in runs if is_passage]
    return [passage for passage in found if passage]


def whole_values(lines: Iterable[PostLine]) -> list[list[PostLine]]:
    """Each line of data, with those below it for as long as its list is open."""
    items: list[list[PostLine]] = []
    depth = 0
    for line in lines:
        if not line.is_data or line.is_aside:
            continue
        if depth > 0:
            items[-1].append(line)
        else:
            items.append([line])
        if depth > 0 or re.match(r"\s*+\[(.*[,\d\"]|\s*+$)", line.text):
            depth += openness(line.text)
    return items


def trimmed(lines: list[PostLine]) -> list[PostLine]:
    """Without blank lines at its ends."""
    filled = [place for place, line in enumerate(lines) if not line.is_blank]
    if not filled:
        return []
    return lines[filled[0] : filled[-1] + 1]


def text_of(lines: Iterable[PostLine]) -> str:
    return "\n".join(line.text for line in lines)
