"""Part the text of each input into its arguments."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from golfbench.importers.post.cells import MARKED_REMARK, CellShape, cell_of, is_literal, value_before
from golfbench.importers.post.cutting import outside, split, uncommented
from golfbench.importers.post.hints import Hints

NAME = r"(?:^|(?<=[\s,;]))[A-Za-z_]\w{0,24}(?: \d)? ?(?:=(?!=)|:(?= )|(?<=[a-z]{2}):(?=\d++$))\s*+"
PARAGRAPHS, LINES, SPACES = r"\n\n", r"\n", r"\s++"
SLASH = "/"  # only where the statement counts as many inputs
GAPS = (
    PARAGRAPHS,
    LINES,
    r";|\s\|\s",
    r",(?: and )?|\sand\s",
    r"\s[-+x*/×]\s|(?<=\])[-+x*×](?=\[)",
    r"\s{2,}+",
    SPACES,
    SLASH,
)
MOST_TEXTS = 5  # arguments that are not plainly values
Columns = list[list[str | None]]  # for each argument, its text in each case; None if the case lacks it


def ways_to_part(texts: Sequence[str], hints: Hints) -> list[Columns]:
    """The likeliest first."""
    texts = [_without_remark(text) for text in _without_calls(texts)]
    if named := by_names(texts):
        return [named]
    whole: Columns = [[*texts]]
    likely, possible = [], []
    for gap, named in _even_partings(texts):
        if gap == SLASH and not hints.inputs == len(named) > 2:
            continue
        columns = [*map(without_name, named)]
        if gap == LINES and hints.inputs == 1 and columns[0] == named[0] and columns[1] != named[1]:
            likely.append(columns[:1])  # the named lines show the working
        if _are_arguments(columns, gap, hints):
            likely.append(columns)
        elif not _is_formula(columns):
            possible.append(columns)
    apart = _with_number_apart(texts, hints) or _with_list_above(texts)
    return [*likely[:1], *apart, whole, *likely[1:2], *possible[:1]]


def _without_calls(texts: Sequence[str]) -> Sequence[str]:
    """`f(3, 2)` is `3, 2`, if nearly all call one function."""
    calls = [re.fullmatch(r"([A-Za-z_]\w*+)(?: ?\((.*)\);?| ([\[\"].*))", text, re.DOTALL) for text in texts]
    names = [call[1] for call in calls if call]
    if len(names) < 0.8 * len(texts) or len(set(names)) > 1:
        return texts
    pairs = zip(calls, texts, strict=True)
    return [call[3] or call[2].replace(")(", ", ") if call else text for call, text in pairs]


def _without_remark(text: str) -> str:
    if "\n" in text or cell_of(text).is_literal:
        return text
    if is_literal(bare := uncommented(text)):
        return bare
    if text.endswith(")") and (value := value_before(MARKED_REMARK, text)):
        return value
    if word := re.fullmatch(r"([^\s()]++) ++\([A-Za-z][A-Za-z'-]*+,? [^()]*[a-z]{3}[^()]*+\)", text[:400]):
        return word[1]
    return re.sub(r"(?<=\S)(\s{2,}+(#|//|<-+) \w| \([Nn]ote\b).*", "", text)


def by_names(texts: Sequence[str]) -> Columns:
    """The values in `n = 3, k = 2`, if most cases have the same names."""
    names = [tuple(match[0].strip("=: \n").lower() for match in outside(NAME, text)) for text in texts]
    usual, count = Counter(names).most_common(1)[0]
    named = [own == usual and bool(re.match(NAME, text)) for text, own in zip(texts, names, strict=True)]
    if not usual or sum(named) < max(0.7 * len(texts), count):
        return []
    is_tight = len(usual) == 1 and all(re.match(r"\w++=\S", text) for text in texts)
    if is_tight and all(text.count("=") > 1 for text in texts):  # the signs belong to the text
        return []
    columns: Columns = [[] for _ in usual]
    for text, is_named in zip(texts, named, strict=True):
        pieces: Sequence[str | None] = [None] * len(usual)
        if is_named:
            pieces = [piece.rstrip(",; \n").removesuffix(" and") for piece in split(NAME, text)[1:]]
        elif len(usual) == 1:
            pieces = [text]
        for column, piece in zip(columns, pieces, strict=True):
            column.append(piece)
    return columns


def without_name(column: Sequence[str | None]) -> list[str | None]:
    """The values alone, if each has the same name in front."""
    named = by_names([text or "" for text in column])
    if len(named) == 1 and None not in column:
        return named[0]
    return [*column]


def _even_partings(texts: Sequence[str]) -> Iterator[tuple[str, Columns]]:
    """Each gap that cuts the cases into as many pieces. Among many, one case may differ."""
    is_tall = sum(bool(outside(LINES, text)) for text in texts) > len(texts) / 2
    for gap in GAPS[:2] if is_tall else GAPS[2:]:
        rows = [[piece.rstrip(",") for piece in _pieces(gap, text)] for text in texts]
        count, agreeing = Counter(map(len, rows)).most_common(1)[0]
        others = [text for text, row in zip(texts, rows, strict=True) if len(row) != count]
        is_even = not others or (len(others) == 1 and agreeing > 4 and not is_literal(others[0]))
        cuts_pairs = gap.startswith(",") and re.fullmatch(r"-?\d++,-?\d++( -?\d++,-?\d++)++", texts[0])
        if 1 < count <= 100 and is_even and not cuts_pairs:
            yield gap, [[row[place] if len(row) == count else None for row in rows] for place in range(count)]


def _pieces(gap: str, text: str) -> list[str]:
    if gap in (PARAGRAPHS, LINES) and not re.search(r"[\[\"]", text):
        return re.split(gap, text)  # a picture keeps its margin
    return split(gap, text.strip().rstrip(","))


def _are_arguments(columns: Columns, gap: str, hints: Hints) -> bool:
    texts = [[text for text in column if text is not None] for column in columns]
    literal = [all(map(is_literal, column)) for column in texts]
    is_stated = hints.inputs == len(columns)
    if gap == LINES:
        rows = [*zip(*texts, strict=True)]
        is_matrix = all(len({len(text.split()) for text in row}) == 1 for row in rows)
        is_pair = (
            len(columns) == 2 and len(rows) > 2 and not (hints.inputs or hints.takes_lines or hints.is_art)
        )
        if is_pair and not any(literal):  # a picture would not always have two rows
            return True
        return is_stated or (any(literal) and not all(literal)) or (all(literal) and not is_matrix)
    if all(literal):
        are_numbers = all(cell_of(text).shape == CellShape.NUMBER for column in texts for text in column)
        are_alike = len({cell_of(column[0]).shape for column in texts}) == 1
        is_one_list = hints.takes_list and len(columns) > 2 and (are_numbers or are_alike)
        return is_stated or not is_one_list
    if (
        (_is_formula(columns) and not is_stated)
        or len(columns) > MOST_TEXTS
        or (hints.inputs == 1 and hints.takes_string and not any(literal))
    ):
        return False
    if is_stated or gap == PARAGRAPHS:
        return True
    return len(texts[0]) > 1 and (any(literal) or (len(texts[0]) > 3 and hints.inputs != 1))


def _is_formula(columns: Columns) -> bool:
    """Whether signs such as `+` stand between its values."""
    return any(
        all(re.fullmatch(r"[-+*/^%<>=!]++", text or "+") for text in column) for column in columns[1:-1]
    )


def _with_number_apart(texts: Sequence[str], hints: Hints) -> list[Columns]:
    """A number on a line of its own, above or below a grid; or one at an end of a line of words."""
    if len(texts) < 2:
        return []
    for joint in ("\n", ", ", "; ", " "):
        if joint != "\n" and (hints.inputs == 1 or any("\n" in text for text in texts)):
            break
        firsts = [text.partition(joint)[::2] for text in texts]
        lasts = [text.rpartition(joint)[::2] for text in texts]
        for pairs, place in ((firsts, 0), (lasts, 1)):
            numbers, rests = [pair[place] for pair in pairs], [pair[1 - place] for pair in pairs]
            is_apart = all(rests) and all(cell_of(text).shape == CellShape.NUMBER for text in numbers)
            if joint == " " and not hints.inputs and any(re.search(r"\d", text) for text in rests):
                continue  # it may well be a part of them
            is_other = not any(map(is_literal, rests)) or (
                joint != " " and any(" " in text for text in rests)
            )
            if is_apart and is_other and (joint == "\n" or not all(map(is_literal, texts))):
                return [[[pair[0] for pair in pairs], [pair[1] for pair in pairs]]]
    return []


def _with_list_above(texts: Sequence[str]) -> list[Columns]:
    """A list on a line of its own, above a picture."""
    parts = [text.partition("\n") for text in texts]
    lists = [first.rstrip(", ") for first, _, _ in parts]
    pictures = [rest for _, _, rest in parts]
    are_lists = all(cell_of(text).shape == CellShape.BRACKETED for text in lists)
    if len(texts) > 1 and are_lists and all(text and "[" not in text for text in pictures):
        return [[[*lists], [*pictures]]]
    return []
