"""Cutting a line into pieces, without cutting inside quotes or brackets.

A line may be long and strange, so no pattern here scans the same run of characters twice.
"""

import re
import textwrap
from collections.abc import Iterable

ARROW = r"(?:(?<![-=])<?(?:-{1,80}+|={1,5}|[—–])>>?|~>|[→⇒⟶⟹↦⟼➔➞➜➝➡⇨⇾↔⟷⇔])"
QUOTED = (
    r"""(?<!\\)"(?:[^"\\]|\\.)*+"|(?<![\w\\])'(?:[^'\\]|\\.)*+'(?!\w)"""
    r"|``[^`]++(?:`[^`]++)?``|`[^`]*+`|“[^“”]*+”|«[^«»]*+»"
)
COMMENT = r"(?:(?<=\s\s)(?:#|//)|(?<=\s)(?:#|//|<--?|←)(?=\s))"
INPUT_WORD = r"(?:in(?:put)?s?|arg(?:ument)?s?|stdin)"
OUTPUT_WORD = (
    r"(?:(?:expected |sample |example |possible |desired |correct )?"
    r"(?:out(?:put)?s?|ouput|results?|answers?)|ans|expected|returns?|stdout)"
)


def openness(text: str) -> int:
    """How many more brackets it opens than it closes."""
    bare = re.sub(QUOTED, "", text)
    return sum(map(bare.count, "[({")) - sum(map(bare.count, "])}"))


def outside(pattern: str, text: str) -> list[re.Match[str]]:
    """The pattern's matches outside quotes and brackets. Brackets that do not pair up are plain text."""
    if not re.search(pattern, text):
        return []
    has_pairs = openness(text) == 0
    found, depth = [], 0
    for match in re.finditer(rf"(?P<quoted>{QUOTED})|(?P<hit>{pattern})|(?P<open>[\[({{])|[\])}}]", text):
        if match["hit"] is not None:
            if depth <= 0 or not has_pairs:
                found.append(match)
        elif match["open"]:
            depth += 1
        elif not match["quoted"]:
            depth -= 1
    return found


def between(text: str, gaps: Iterable[tuple[int, int]]) -> list[str]:
    """The pieces that the gaps leave."""
    edges = [0, *(edge for gap in gaps for edge in gap), len(text)]
    return [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]


def split(pattern: str, text: str) -> list[str]:
    return between(text, (match.span() for match in outside(pattern, text)))


def uncommented(text: str) -> str:
    """A line without the comment at its end."""
    for match in outside(COMMENT, text)[:3]:
        if text[: match.start()].strip() and re.search(r"\w", text[match.end() :]):
            return text[: match.start()].rstrip()
    return text


def dedented(texts: Iterable[str]) -> str:
    """The lines as one text, without the margin that they share."""
    return textwrap.dedent("\n".join(text.rstrip() for text in texts)).strip("\n")


def words_in(text: str) -> list[str]:
    return re.findall(r"[A-Za-z][A-Za-z']*", text)
