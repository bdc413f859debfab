"""The parts of a post in which its cases may stand."""

import re
from collections.abc import Sequence
from functools import cached_property

from golfbench.importers.post.lines import EXAMPLES, OTHER_SECTION, TESTS, PostLine, Role, names_columns

IMPLEMENTATION = re.compile(
    r"(reference|sample|example|ungolfed|following|this|my) (\w+ )?(implementation"
    r"|solution|program|script|code)\b"
    r"|code snippet|i could come up|^ungolfed"
)
WAIVER = re.compile(r"[A-Z][A-Za-z ]{0,30}\([a-z ]{0,12}(n't|not) (need|have) to [a-z ]{1,30}\):?")
CLOSING = re.compile(r"this is (an? |usual )?code.golf|(shortest|fewest|lowest) .{0,60}\bwins?\b")


class Region:
    def __init__(self, lines: list[PostLine], weight: float) -> None:
        self.lines = lines
        self.weight = weight  # how surely the post's words say that the cases are here

    @property
    def is_announced(self) -> bool:
        return self.weight > ANYWHERE

    @cached_property
    def data(self) -> dict[int, PostLine]:
        """The lines that a reading should account for, by number."""
        return {
            line.number: line
            for line in self.lines
            if line.is_data and not line.is_aside and not names_columns(line.text)
        }

    @cached_property
    def lead_ins(self) -> dict[int, PostLine]:
        """For each line's number, the nearest words above it. Cases with one lead-in belong together."""
        found = {}
        lead_in = PostLine(0, "", Role.PROSE)
        for line in self.lines:
            is_caption = line.is_data and re.fullmatch(r"\W{0,3}[\w -]{0,30}(index|based)\w*\W*", line.text)
            is_caption = is_caption or (line.is_data and WAIVER.fullmatch(line.text))
            if (line.role in (Role.TITLE, Role.PROSE) or is_caption) and not names_columns(line.text):
                lead_in = line
            found[line.number] = lead_in
        return found


UNDER_TESTS, UNDER_EXAMPLES, ANYWHERE = 1.0, 0.7, 0.45


def regions_of(lines: Sequence[PostLine]) -> list[Region]:
    """`For example:` in the statement may lead to more cases, or only to an illustration."""
    headed = _under(lines, EXAMPLES, (Role.TITLE,))
    found = [Region(_under(lines, TESTS), UNDER_TESTS), Region(headed, UNDER_EXAMPLES)]
    if (mentioned := _under(lines, EXAMPLES)) != headed:
        found.append(Region(mentioned, UNDER_EXAMPLES))
    found.append(Region([*lines], ANYWHERE))
    return [region for region in found if region.lines]


def _under(
    lines: Sequence[PostLine], introduction: str, roles: tuple[Role, ...] = (Role.TITLE, Role.PROSE)
) -> list[PostLine]:
    """What follows each line that has those words, up to the next section."""
    found: list[PostLine] = []
    is_inside = has_data = False
    for line in lines:
        if line.role in (Role.TITLE, Role.PROSE):
            if (is_inside or line.role in roles) and _opens(line, introduction):
                is_inside, has_data = True, False
            elif _closes(line, introduction, has_data=has_data):
                is_inside = False
        has_data = has_data or line.is_data
        if is_inside:
            found.append(line)
    return found


def _opens(line: PostLine, introduction: str) -> bool:
    words = line.text.strip().lower()[:400]
    if not re.search(introduction, words) or re.search(r"\b(bonus|extra|optional)\b.*\btest case:$", words):
        return False
    if line.role == Role.TITLE:
        return introduction == TESTS or not OTHER_SECTION.match(words)
    starts_with_it = re.match(rf"\W{{0,3}}(?:{introduction})( [\w/]+){{0,4}} ?[:(]", words)
    points_at_it = words.endswith(":") or re.search(rf"here (are|is) [\w ]{{0,20}}(?:{introduction})", words)
    return bool(starts_with_it or points_at_it) and not IMPLEMENTATION.search(words)


def _closes(line: PostLine, introduction: str, *, has_data: bool) -> bool:
    words = line.text.strip().lower()[:400]
    if line.role == Role.PROSE:
        is_side = re.match(r"(in|out)(put)?:", words)
        return has_data and not is_side and bool(IMPLEMENTATION.search(words) or CLOSING.search(words))
    if introduction == TESTS:
        return bool(OTHER_SECTION.match(words) or (has_data and re.fullmatch(r"(an? )?examples?\W*", words)))
    return bool(OTHER_SECTION.match(words) or re.search(TESTS, words))
