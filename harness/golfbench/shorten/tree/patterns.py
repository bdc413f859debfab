"""Match an idiom's code against a source, and fill in what replaces it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tree_sitter import Node

from golfbench.shorten.tree.grammar import TreeIdiom
from golfbench.shorten.tree.source import ParsedSource, Piece, Splice, Whole

_RUNS = ("BODY", "REST", "ARGS")
_WORDS = {"OP": re.compile(r"\s*(\*\*|<<|>>|[-+*/%&|^])"), "NAME": re.compile(r"\s*([\w$]+[?!]?)")}
_KINDS = {
    **dict.fromkeys("IJXYZ", "name"),
    **dict.fromkeys("KMN", "number"),
    "S": "string",
    "T": "string",
    "P": "statement",
    "Q": "statement",
}
_PLACEHOLDER = re.compile(r"(?<![\w$%\\])(BODY|REST|ARGS|OP|NAME|[A-Z])\b|(@\([^)]*\))")
_FILLER = re.compile(
    r"(?<![\w$%\\])(?:(NOT|NEXT|PREVIOUS|CODE|INSIDE|LIST|AS_IS)\((\w+)\)|(BODY|REST|ARGS|OP|NAME|[A-Z])\b)"
)
_STEPS = {"NEXT": 1, "PREVIOUS": -1}
MOST_RUN = 40  # nodes


class Bound(NamedTuple):
    text: str
    node: Node | None = None


Bindings = dict[str, Bound]
Part = str | re.Pattern[str]


@cache
def parts_of(pattern: str, terminator: str) -> tuple[tuple[Part, ...], frozenset[str]]:
    """Its placeholders and the code between them; and the tokens that a source needs in order to match."""
    parts: list[Part] = []
    needed: set[str] = set()
    literal = ""  # a regular expression for the code since the last placeholder
    loose = {";": f"(?:{terminator})", '"': "[\"'`]"}
    # With its two groups, the split gives code, a placeholder and an @(choice) in turn.
    for place, piece in enumerate(_PLACEHOLDER.split(pattern)):
        if place % 3 == 0:
            for token in re.findall(r"\w+|\S", piece):
                literal += r"\s*?" + (loose.get(token) or _token_regex(token))
                needed |= {token} - loose.keys()
        elif place % 3 == 2 and piece:
            literal += r"\s*(?:{})".format("|".join(map(re.escape, piece[2:-1].split())))
        elif piece:
            if literal:
                parts.append(re.compile(literal))
            parts.append(piece)
            literal = ""
    if literal:
        parts.append(re.compile(literal))
    return tuple(parts), frozenset(needed)


def _token_regex(token: str) -> str:
    if token.isidentifier():
        return rf"(?<![A-Za-z_]){token}\b"  # it may follow a digit
    if token.isdecimal():
        return rf"{token}(?!\w)"
    return re.escape(token)


def matches(source: ParsedSource, pattern: str) -> Iterator[tuple[int, int, Bindings]]:
    parts, needed = parts_of(pattern, source.grammar.terminator)
    if all(token in source.text for token in needed):
        for start in [*source.starting]:
            for end, bound in _extended(source, parts, start, {}):
                if source.is_run(start, end):
                    yield start, end, bound


def _extended(
    source: ParsedSource, parts: tuple[Part, ...], place: int, bound: Bindings
) -> Iterator[tuple[int, Bindings]]:
    if not parts:
        yield place, bound
    elif not isinstance(part := parts[0], str):
        if match := part.match(source.text, place):
            yield from _extended(source, parts[1:], match.end(), bound)
    else:
        for end, found in _readings(source, part, place):
            if bound.get(part, found).text == found.text:
                yield from _extended(source, parts[1:], end, {**bound, part: found})


def _readings(source: ParsedSource, placeholder: str, place: int) -> Iterator[tuple[int, Bound]]:
    text = source.text
    if placeholder in _WORDS:
        if match := _WORDS[placeholder].match(text, place):
            yield match.end(), Bound(match[1])
        return
    start = place
    while text[start : start + 1].isspace():
        start += 1
    nodes = source.starting.get(start, [])
    if placeholder in _RUNS:
        ends = {place}
        for first in nodes:
            siblings = first.parent.children if first.parent else [first]
            run = siblings[siblings.index(first) :][:MOST_RUN]
            ends.update(node.end_byte for node in run if node.is_named)
        ends |= {end - 1 for end in ends if end > place and text[end - 1] in ";\n"}
        yield from ((end, Bound(text[start:end].strip("; \n"))) for end in sorted(ends))
        return
    for node in nodes:
        if placeholder in _KINDS:
            if source.grammar.is_a(_KINDS[placeholder], node.type):
                yield node.end_byte, Bound(source.of(node), node)
        elif source.is_value(node):
            inner = source.bare(node)
            yield node.end_byte, Bound(source.of(inner), inner)


class CannotFill(Exception):
    """What was matched cannot be put into the template."""


def filled(source: ParsedSource, template: str, bound: Bindings) -> list[Piece]:
    pieces: list[Piece] = []
    done = 0
    for match in _FILLER.finditer(template):
        function, word = match[1], match[2] or match[3]
        if word not in bound:
            if word not in "VW" or len(source.free_letters) < 2:
                raise CannotFill
            bound[word] = Bound(source.free_letters["VW".index(word)])
        found = bound[word]
        new: Piece = found.text
        if function:
            new = _applied(source, function, found)
        elif found.node is not None and word not in _KINDS:
            new = Whole([found.text])
        pieces += template[done : match.start()], new
        done = match.end()
    return [*pieces, template[done:]]


def _applied(source: ParsedSource, function: str, found: Bound) -> Piece:
    text, node = found
    if function == "NOT" and node:
        if node.child_count == 3 and (sign := source.grammar.opposites.get(source.of(node.children[1]))):
            return Whole([source.of(node.children[0]), sign, source.of(node.children[2])])
        if node.child_count == 2 and text[0] == "!":
            return Whole([source.of(source.bare(node.children[1]))])
        return Whole(["!", Whole([text])])
    if function in _STEPS and re.fullmatch(r"\d{1,30}", text):
        return str(int(text) + _STEPS[function])
    if function == "CODE" and re.fullmatch(r"""(['"])([ -~]|\\[nt0\\'"])\1|\?[!-~]""", text):
        character = text[1] if text[0] == "?" else text[1:-1]
        return str({"\\n": 10, "\\t": 9, "\\0": 0}.get(character, ord(character[-1])))
    if function == "INSIDE" and text[0] == text[-1] and len(text) > 1:
        return text[1:-1]
    if function == "LIST":
        items = ParsedSource(source.grammar, text + ";").root.named_children
        if items and all(item.type == "expression_statement" and item.named_child_count for item in items):
            values = [text[item.start_byte : item.named_children[-1].end_byte] for item in items]
            return Whole([",".join(values)])
    if function == "AS_IS":
        return text
    raise CannotFill


def _flat(piece: Piece) -> str:
    if isinstance(piece, str):
        return piece
    return "".join(map(_flat, piece.pieces))


def rewritten(source: ParsedSource, idiom: TreeIdiom) -> Iterator[list[str]]:
    """For each place where the idiom applies, the spellings of the result."""
    if idiom.regex:
        for match in re.finditer(idiom.regex, source.text):
            yield [source.text[: match.start()] + match.expand(idiom.new) + source.text[match.end() :]]
        return
    for start, end, bound in matches(source, idiom.old):
        try:
            for old, new in idiom.swap:
                bound = _swapped(source, bound, old, new)
            splices = [placed(source, start, end, filled(source, idiom.new, bound))]
            if idiom.top:
                preamble = re.match(source.grammar.preamble, source.text)
                top = preamble.end() if preamble else 0
                splices.append((top, top, filled(source, idiom.top, bound)))
        except CannotFill:
            continue
        if texts := source.spliced(splices):
            yield texts


def placed(source: ParsedSource, start: int, end: int, pieces: list[Piece]) -> Splice:
    """In place of an expression they are one too, and the old brackets go if they can."""
    node = source.node_at(start, end)
    if not node or not source.is_value(node) or not _flat(Whole(pieces)):
        return start, end, pieces
    holder = node.parent
    if holder and source.grammar.is_a("brackets", holder.type) and holder.named_child_count == 1:
        owner = holder.parent
        if not owner or owner.child_by_field_name("condition") != holder or source.is_value(owner):
            return holder.start_byte, holder.end_byte, [Whole(pieces)]
    if holder and holder.start_byte == start and holder.named_child_count == 1:
        is_statement = source.is_statement(holder) or not holder.parent
        if is_statement:
            return start, end, pieces
    return start, end, [Whole(pieces)]


def _swapped(source: ParsedSource, bound: Bindings, old: str, new: str) -> Bindings:
    before, after = (_flat(Whole(filled(source, side, bound))) for side in (old, new))
    pattern = r"(?<![\w$.\\%])" + re.escape(before)
    if before[-1].isalnum():
        pattern += r"(?![\w$])"
    finder = re.compile(pattern)
    own = {*_PLACEHOLDER.findall(old + " " + new)}
    changed = {
        word: found._replace(text=finder.sub(lambda _: after, found.text))
        for word, found in bound.items()
        if (word, "") not in own and word not in _KINDS.keys() - {"P", "Q"}
    }
    if all(bound[word].text == found.text for word, found in changed.items()):
        raise CannotFill
    return bound | changed
