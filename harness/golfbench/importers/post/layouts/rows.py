"""Cases whose sides an arrow, a colon, a pipe or a gap divides, on one line or over several."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfbench.importers.post.cells import cell_of, is_literal
from golfbench.importers.post.cutting import (
    ARROW,
    OUTPUT_WORD,
    between,
    dedented,
    openness,
    outside,
    split,
    uncommented,
)
from golfbench.importers.post.hints import Hints
from golfbench.importers.post.layouts.tables import TableRow, by_columns
from golfbench.importers.post.lines import PostLine, is_comment, names_columns, paragraphs, text_of
from golfbench.importers.post.proposal import MARKED, Proposal, RawCase, raw_case

Gap = tuple[int, int]


class Separator(NamedTuple):
    pattern: str
    trust: float
    layout: str = "columns"
    is_mark: bool = True  # False: it also stands between the values of one side


LEADS_TO = (
    r"(?:(?:should|would|will|must) (?:give|return|output|print|yield|become|be|result in)"
    r"|gives|returns|yields|becomes|outputs|prints|produces|maps to|results in)"
)
ARROWS = Separator(ARROW, 1, "arrows")
WIDE_GAP = Separator(r"(?<=[^,;\s])\s{2,}+(?=\S)|^\s{12,}+(?=\S++$)", 0.7)
SEPARATORS = (
    ARROWS,
    Separator(r"(?<=\S) *+\t\s*+", 0.9),
    Separator(r"(?<=\s)[|│]{1,2}(?=\s|$)", 0.85),
    Separator(r"(?<!\s:):(?=\s|$)", 0.8),
    Separator(r"(?<=\s)={1,3}(?=\s|$)", 0.8),
    Separator(r"(?<=\s)(?:[-–—]{1,2}|>{1,3}|::)(?=\s)", 0.8),
    Separator(r"^>(?=\s)", 0.86),
    Separator(rf"(?<=\s){LEADS_TO}:?(?=\s)", 0.85),
    Separator(rf"(?<=\S)[,;]?\s++(?:{ARROW} ++)?(?i:{OUTPUT_WORD}) ?[:=]", 0.95),
    WIDE_GAP,
    Separator(r"(?<=\s)/(?=\s)", 0.6),
    Separator(r"[:|]", 0.55),
    Separator(r"=", 0.55),
    Separator(r";", 0.5, is_mark=False),
    Separator(r",", 0.45, is_mark=False),
    Separator(r"(?<=\S)\s++(?=\S)", 0.56, is_mark=False),
)


def separated(lines: Sequence[PostLine], hints: Hints) -> Iterator[Proposal]:
    lines = [line for line in lines if not line.cells]
    groups = paragraphs(line for line in lines if not is_comment(line.text) and not names_columns(line.text))
    for separator in SEPARATORS:
        gaps = {line.number: _gaps_in(line.text, separator) for group in groups for line in group}
        if not any(gaps.values()):
            continue
        if separator == ARROWS:
            gaps = _with_usual_arrow(groups, gaps)
        if separator == WIDE_GAP:
            gaps = _with_filled_gaps(groups, gaps)
        rows = [row for group in groups for row in _running(group, gaps, separator)]
        yield from _from_rows(rows, lines, separator, hints)
        if separator == ARROWS:
            tall = [_tall(group, gaps) or _running(group, gaps, separator) for group in _tied(groups, gaps)]
            yield from _from_rows([row for own in tall for row in own], lines, separator, hints)


def _gaps_in(text: str, separator: Separator) -> list[Gap]:
    found = outside(separator.pattern, uncommented(text)) or outside(separator.pattern, text)
    if separator == ARROWS:
        if not found and not is_literal(text) and uncommented(text) == text:  # a stray quote may hide it
            has_stray = text.count('"') % 2 or re.search(rf"[\"'`].*\s{ARROW}\s.*[\"'`]", text[:400])
            found = [*re.finditer(rf"(?<=\s){ARROW}(?=\s)", text)][:1] if has_stray else []
        spaced = [match for match in found if _stands_alone(match)]
        found = spaced or found
    return [match.span() for match in found]


def _with_usual_arrow(groups: list[list[PostLine]], gaps: dict[int, list[Gap]]) -> dict[int, list[Gap]]:
    """Beside the arrow that most lines have, another kind is a part of the values."""
    kinds = {
        line.number: [line.text[a:b] for a, b in gaps[line.number]] for group in groups for line in group
    }
    counts = Counter(kind for own in kinds.values() for kind in set(own))
    found = {}
    for number, own in kinds.items():
        most = max((counts[kind] for kind in own), default=0)
        found[number] = [gap for gap, kind in zip(gaps[number], own, strict=True) if counts[kind] == most]
    return found


def _with_filled_gaps(groups: list[list[PostLine]], gaps: dict[int, list[Gap]]) -> dict[int, list[Gap]]:
    """Among rows of two columns, a wide value may leave only one space before the next."""
    found = dict(gaps)
    for group in groups:
        rows = [gaps[line.number] for line in group if gaps[line.number]]
        if len(rows) < max(2, len(group) / 2) or any(len(own) > 1 for own in rows):
            continue
        ends = {own[0][1] for own in rows}
        for line in group:
            spaces = [match.span() for match in outside(r"(?<=\S) (?=\S)", line.text)]
            if len(spaces) > 1:
                spaces = [(start, end) for start, end in spaces if ends == {end}]
            elif line is group[0] or line is group[-1]:  # two words there may be a heading or a remark
                spaces = [] if re.search("[a-z]{2}", line.text) else spaces
            found[line.number] = gaps[line.number] or spaces
    return found


def _stands_alone(match: re.Match[str]) -> bool:
    text, (start, end) = match.string, match.span()
    return not (text[max(0, start - 1) : start] + text[end : end + 1]).strip()


def _running(group: list[PostLine], gaps: dict[int, list[Gap]], separator: Separator) -> list[TableRow]:
    """Rows one after another. A side goes on over several lines while it is empty or a bracket is open."""
    rows: list[TableRow] = []
    waiting: list[PostLine] = []
    rest = group[::-1]
    while rest:
        line = rest.pop()
        if not gaps[line.number]:
            if not line.is_aside:
                waiting.append(line)
            continue
        if line.is_aside:
            continue
        cells = between(line.text, gaps[line.number])
        if not separator.is_mark:
            rows.append(TableRow([line], between(uncommented(line.text), gaps[line.number])))
            continue
        above = []
        if separator == ARROWS or (not cells[0] and len(waiting) == 1) or openness(cells[0]) < 0:
            above = _input_above(cells[0], waiting)
        if above:
            cells[0] = "\n".join([text_of(above), cells[0]]).rstrip("\n")
        start = gaps[line.number][-1][1]
        below = []
        if separator == ARROWS:
            below = _output_below(line.text, start, rest, gaps)
        if not line.text[: gaps[line.number][0][0]].strip() and not cells[-1]:
            _give_back_next_input(below, rest, len(above))
        if below and not any(own.text[:start].strip() for own in below):
            cells[-1] = dedented(own.text[start:] for own in [line, *below])
        elif below:
            cells[-1] = "\n".join([cells[-1], text_of(below)]).lstrip("\n")
        rows.append(TableRow([*above, line, *below], cells))
        waiting = []
    return rows


def _input_above(given: str, waiting: list[PostLine]) -> list[PostLine]:
    if not given:
        return waiting
    depth, quotes = openness(given), given.count('"')
    for count, line in enumerate(reversed(waiting), 1):
        if depth >= 0 and quotes % 2 == 0:
            break
        depth, quotes = depth + openness(line.text), quotes + line.text.count('"')
        if depth == 0 and quotes % 2 == 0:
            return waiting[-count:]
    return []


def _output_below(text: str, start: int, rest: list[PostLine], gaps: dict[int, list[Gap]]) -> list[PostLine]:
    """Takes them off the end of `rest`."""
    output = text[start:].strip()
    depth = openness(output) if output.startswith(("[", "(", "{")) else 0
    below = []
    while rest:
        line = rest[-1]
        hangs = (
            start > 3 and not line.text[:start].strip() and not re.match(r"\s*+(or|\(|#|//) ?\w", line.text)
        )
        has_own_input = any(line.text[: gap[0]].strip() for gap in gaps[line.number][:1]) and not hangs
        if has_own_input or (gaps[line.number] and not hangs) or not (hangs or depth > 0 or not output):
            break
        below.append(rest.pop())
        depth += openness(line.text)
    return below


def _give_back_next_input(below: list[PostLine], rest: list[PostLine], height: int) -> None:
    """Between two arrows that stand alone, the last lines are the next case's input."""
    if rest and re.fullmatch(ARROW, rest[-1].text.strip()) and len(below) > height:
        rest.extend(below.pop() for _ in range(height))


def _tied(groups: list[list[PostLine]], gaps: dict[int, list[Gap]]) -> list[list[PostLine]]:
    """An arrow with nothing on one side ties its paragraph to the next one on that side."""
    tied: list[list[PostLine]] = []
    has_arrow = is_open = False
    for group in groups:
        own_arrow = any(gaps[line.number] for line in group)
        first, last = group[0], group[-1]
        lacks_input = any(not first.text[:start].strip() for start, _ in gaps[first.number][:1])
        if tied and ((lacks_input and not has_arrow) or (is_open and not own_arrow)):
            tied[-1] += group
            has_arrow = True
        else:
            tied.append([*group])
            has_arrow = own_arrow
        is_open = any(not last.text[end:].strip() for _, end in gaps[last.number][-1:])
    return tied


def _tall(group: list[PostLine], gaps: dict[int, list[Gap]]) -> list[TableRow]:
    """A paragraph that is one case: two pictures side by side, or one above the other."""
    marked = [line for line in group if gaps[line.number]]
    if len(marked) != 1 or len(group) == 1 or len(gaps[marked[0].number]) > 1:
        return []
    (start, end), place = gaps[marked[0].number][0], group.index(marked[0])
    has_gutter = not any(line.text[start:end].strip() for line in group if line is not marked[0])
    left, right = dedented(line.text[:start] for line in group), dedented(line.text[end:] for line in group)
    if has_gutter and left and right:
        return [TableRow(group, [left, right])]
    above = [*(line.text for line in group[:place]), marked[0].text[:start].rstrip()]
    below = [marked[0].text[end:].lstrip(), *(line.text for line in group[place + 1 :])]
    return [TableRow(group, ["\n".join(above).strip("\n"), "\n".join(below).strip("\n")])]


def _from_rows(
    rows: list[TableRow], lines: Sequence[PostLine], separator: Separator, hints: Hints
) -> Iterator[Proposal]:
    if sum(not row.cells[0] for row in rows) > 2:  # they go on from the row above, and show its working
        rows = [row for row in rows if row.cells[0]]
    rows = [_without_remark_cell(row) for row in rows]
    if (
        all(row.cells[0].endswith(",") or row.cells[1].startswith("| ") for row in rows)
        and separator.trust < MARKED
    ):
        return  # it cut beside the real separator
    if not rows:
        return
    if separator.is_mark and (several := _several_in_a_row(rows)):
        yield Proposal(separator.layout, several, separator.trust * 1.05)
    count = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    heading = _heading(lines, rows, separator, count)
    trust, names = separator.trust, []
    if heading:
        trust, names = max(trust, MARKED + trust / 10), split(separator.pattern, heading.text.strip(" |"))
    if separator == WIDE_GAP:
        rows = [_with_tight_gaps(row, count) for row in rows]
    even = [row for row in rows if len(row.cells) == count]
    if separator.is_mark and separator != ARROWS:  # further cells are remarks
        even = [TableRow(row.lines, row.cells[:count]) for row in rows if len(row.cells) >= count]
    is_plain = trust >= MARKED and all(is_literal(row.cells[-1]) for row in even)
    if len(even) > 1 or is_plain or heading or separator.trust > MARKED:
        yield from by_columns(separator.layout, even, names, trust, hints, are_steps=separator == ARROWS)
    if len(even) < len(rows) and separator == ARROWS:
        steps = [raw_case(row.lines, row.cells[0], row.cells[-1]) for row in rows]
        yield Proposal(separator.layout, steps, trust * 0.8)
    if len(even) < len(rows) and not separator.is_mark:
        lists_first = [raw_case(row.lines, " ".join(row.cells[:-1]), row.cells[-1]) for row in rows]
        lists_last = [raw_case(row.lines, row.cells[0], " ".join(row.cells[1:])) for row in rows]
        yield Proposal(separator.layout, lists_first, trust * (0.7 if hints.takes_list else 0.5))
        yield Proposal(separator.layout, lists_last, trust * 0.6)


def _several_in_a_row(rows: list[TableRow]) -> list[RawCase]:
    """In `1 -> 2, 3 -> 4`, the middle cell ends one case and starts the next."""
    if sum(len(row.cells) > 2 for row in rows) < len(rows) / 2:
        return []
    for gap in (r"\s{2,}+|\t", r"[,;]\s"):
        cases = []
        for row in rows:
            first, *middle, last = row.cells
            cuts = [split(gap, cell) for cell in middle]
            if any(len(cut) != 2 for cut in cuts):
                break
            sides = [first, *(side.rstrip(",;") for cut in cuts for side in cut), last]
            cases += [raw_case(row.lines, *pair) for pair in zip(sides[::2], sides[1::2], strict=True)]
        else:
            if len({cell_of(case.inputs[0]).shape for case in cases}) == 1:
                return cases
    return []


def _with_tight_gaps(row: TableRow, count: int) -> TableRow:
    """A wide value may leave only one space before the next column."""
    if len(row.cells) < count and len(cells := split(r"\s++", row.lines[0].text.strip())) == count:
        return TableRow(row.lines, cells)
    return row


def _without_remark_cell(row: TableRow) -> TableRow:
    """Also without the pipes that frame a table."""
    cells = [*row.cells]
    if re.match(r"\s*+[|│]( .* [|│]\s*+$|\S.*\s[|│]\s.*\s[|│](\s|$))", row.lines[0].text):
        cells = [cell for cell in (cell.lstrip("|│").strip() for cell in cells) if cell] or cells
    if len(cells) > 2 and re.fullmatch(r"\(.*\)|(#|//).*", cells[-1]) and not is_literal(cells[-1]):
        cells.pop()
    return TableRow(row.lines, cells + [""] * (2 - len(cells)))


def _heading(
    lines: Sequence[PostLine], rows: list[TableRow], separator: Separator, count: int
) -> PostLine | None:
    """The line of names at the top, if it has one for each column."""
    top, middle = rows[0].lines[0].number, rows[len(rows) // 2]
    for line in reversed([line for line in lines if top - 4 <= line.number <= top]):
        names = split(separator.pattern, line.text.strip(" |"))
        are_names = len(names) == count and all(re.search("[A-Za-z]", name) for name in names)
        is_short = all(len(name) < 8 for name in names) and not any(map(is_literal, names))
        is_above_values = is_short and line.is_data and all(map(is_literal, middle.cells))
        if are_names and (names_columns(line.text) or is_above_values):
            return line
    return None
