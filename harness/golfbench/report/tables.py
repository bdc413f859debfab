"""Tables and Markdown text in which nothing from a user can act."""

import re
from collections.abc import Container, Sequence

from golfbench.text import one_line

ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "|": "&#124;", "@": "@&#8203;"}
MARKUP = re.compile(
    r"""[\\`*\[\]~$]
    | (?<![^\W_])_ | _(?![^\W_])  # inside a word, an underscore does nothing
    | ^[-+=]                      # a list, a rule, or the underline of a heading
    | (?<![^ ])\#                 # the start or the end of a heading
    | :(?=//) | (?<=www)\.        # an address, which GitHub would turn into a link
    """,
    re.VERBOSE | re.IGNORECASE,
)
NUMERIC = {
    "Rank",
    "Bytes",
    "Chars",
    "Score",
    "Gap",
    "Best",
    "Solved",
    "Points",
    "Places",
    "Before",
    "After",
    "Cases",
    "Wins",
    "Saved",
}


def literal(text: str) -> str:
    """Text that Markdown shows as it is: at the start of a line, in a heading, a list or a table."""
    text = MARKUP.sub(r"\\\g<0>", one_line(text))
    text = re.sub(r"^( *\d+)([.)])(?= |$)", r"\1\\\2", text)  # the number of a list's item
    text = re.sub("[&<>|]|(?<!\\w)@", lambda match: ENTITIES[match[0]], text)
    return re.sub("^ | $", "&#32;", text)  # an indent can make code, and spaces at the end a line break


def fenced(code: str, label: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{re.sub(r'[^a-z0-9-]', '', label)}\n{code}\n{fence}"


def table(
    headers: Sequence[str],
    rows: Sequence[Sequence[object]],
    style: str = "pipe",
    numeric: Container[int] = (),
) -> str:
    from tabulate import tabulate

    aligned = ["left"] * len(headers)
    for place, header in enumerate(headers):
        if header in NUMERIC or place in numeric:
            aligned[place] = "right"
    if not rows:  # tabulate would look for the columns that it is to align
        return tabulate([], headers, style, disable_numparse=True)
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    return tabulate(cells, headers, style, disable_numparse=True, colalign=aligned)
