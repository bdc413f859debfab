"""Rewrites that no fixed pattern can express, and that every grammar shares."""

import re
import time
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from golfbench.shorten.tree.patterns import Bindings, Bound, matches, placed
from golfbench.shorten.tree.source import ParsedSource, Piece, Splice, Whole

Rewrites = Iterator[tuple[str, list[Splice]]]  # each with its label
MOST_PLACES = 6  # that one assignment is tried at
MOST_SEMICOLONS = 200  # each one that is tried costs a parse


def squeezed(source: ParsedSource, deadline: float) -> ParsedSource:
    """Without comments, and with the least that will do in each gap."""
    for start, end in reversed([*source.gaps()]):
        if time.monotonic() >= deadline:
            break
        gap, text = source.text[start:end], source.text
        for new in _tighter_gaps(source, gap):
            if new == gap:
                break
            if tighter := source.if_alike(text[:start] + new + text[end:], start + len(new)):
                source = tighter
                break
    semicolons = [match.start() for match in re.finditer(r";(?=[;})]|\Z)", source.text)]
    return source.tightened(semicolons[:MOST_SEMICOLONS])


def _tighter_gaps(source: ParsedSource, gap: str) -> list[str]:
    """What might stand in the gap, the shortest first."""
    hides_code = source.grammar.unparsed and not re.fullmatch(r"(?:\s|//.*|/\*(?s:.*?)\*/)*", gap)
    if hides_code:
        tight = re.sub(r"(?<=\W)[ \t]+|\s+(?=[^\w#])|(?<=[;}])\s+(?=\w)|\A\s+(?=\w)(?<!\A\n)", "", gap)
        return [re.sub(r"\n\s+", "\n", tight)]
    if "\n" in gap:
        return ["", ";", "\n", " "]
    return ["", " "]


def _own_names(source: ParsedSource, keep: str) -> dict[str, list[Node]]:
    hidden = {
        word
        for match in re.finditer(source.grammar.unparsed or "(?!)", source.text)
        for word in re.findall(r"\w+", match[0])
    }
    return {
        name: nodes
        for name, nodes in source.names.items()
        if name not in (keep, *source.grammar.fixed_names)
        and (name in hidden or any(map(source.is_binding, nodes)))
    }


def renamings(source: ParsedSource, keep: str) -> Iterator[dict[str, str]]:
    """A letter for every long name at once, and then for each alone."""
    own = _own_names(source, keep)
    long = sorted((name for name in own if len(name) > 1), key=lambda name: (1 - len(name)) * len(own[name]))
    free, letters = [*source.free_letters], {}
    for name in long:
        # In Ruby a capital makes a constant, and a method can see one.
        wishes = [
            letter for letter in (name[0], *free) if letter in free and letter.isupper() == name[0].isupper()
        ]
        if wishes or free:
            letters[name] = (wishes or free)[0]
            free.remove(letters[name])
    if letters:
        yield letters
    yield from ({name: letter} for name, letter in letters.items() if len(letters) > 1)


def renamed(source: ParsedSource, letters: dict[str, str]) -> str:
    places = {node.start_byte for name in letters for node in source.names[name]}
    for header in re.finditer(source.grammar.unparsed or "(?!)", source.text):
        places.update(range(*header.span()))
    pattern = "|".join(map(re.escape, sorted(letters, key=len, reverse=True)))
    return re.sub(
        rf"(?<![\w$])(?:{pattern})(?!\w)",
        lambda match: letters[match[0]] if match.start() in places else match[0],
        source.text,
    )


def _span(node: Node, *pieces: Piece) -> Splice:
    return node.start_byte, node.end_byte, pieces


def _removal(source: ParsedSource, node: Node) -> Splice | None:
    """Of an expression that stands alone, or as an item."""
    holder, text = node.parent, source.text
    if holder and holder.type == "expression_statement":
        return _span(holder)
    before, after = text[node.start_byte - 1 : node.start_byte], text[node.end_byte : node.end_byte + 1]
    separator = 1
    if holder and holder.type == "for_statement":  # a loop's header needs its semicolons
        separator = 0
    if before in ("", *";,({|\n") and after in (";", ",", "\n"):
        return node.start_byte, node.end_byte + separator, ()
    if before in (";", ",") and after in ("", ";", ")", "}"):
        return node.start_byte - separator, node.end_byte, ()
    return None


def assignments(source: ParsedSource, keep: str) -> Rewrites:
    """A variable's value where it is read, or its assignment where that costs less."""
    own = _own_names(source, keep)
    for node in source.values:
        if node.child_count < 2:
            continue
        name = source.of(node.children[0])
        if not (mentions := own.get(name)):
            continue
        sign, whole = source.of(node.children[1]), Whole([source.of(node)])
        is_step = sign in ("++", "--")
        if not is_step and not re.fullmatch(r"[-+*/%&|^]?=", sign):
            continue
        others = [other for other in mentions if not node.start_byte <= other.start_byte < node.end_byte]
        reads = [other for other in others if not source.is_binding(other)]
        later = [read for read in reads if read.start_byte > node.start_byte]
        earlier = [read for read in reads if read.start_byte < node.start_byte]
        value, removal = source.of(source.bare(node.children[-1])), _removal(source, node)
        if sign == "=" and later:
            inlined = [_span(read, Whole([value])) for read in later]
            yield "inline a variable", [removal or _span(node, Whole([value])), *inlined]
        if not removal:
            continue
        for read in (*later[:2], *earlier[::-1][:MOST_PLACES], *later[2:MOST_PLACES]):
            yield "move an assignment", [removal, _span(read, whole)]
            if is_step:
                yield "move an assignment", [removal, _span(read, Whole([sign + name]))]
        if sign != "=":
            continue
        own_value = source.bare(node.children[-1])
        twins = [other for other in source.values if source.of(other) == value and other != own_value]
        for twin in twins[:MOST_PLACES]:
            if not removal[0] <= twin.start_byte < removal[1]:
                yield "move an assignment", [removal, _span(twin, whole)]
        for letter, uses in own.items():
            if (
                letter != name
                and len(letter) == 1
                and all(use.start_byte < node.end_byte for use in uses[:1])
            ):
                yield "use a spent name", [removal, *(_span(mention, letter) for mention in others)]


def inlined_functions(source: ParsedSource, keep: str) -> Rewrites:
    for pattern in source.grammar.functions:
        for start, end, function in matches(source, pattern):
            name = function["X"].text
            if name == keep:
                continue
            splices: list[Splice] = []
            for form in source.grammar.calls:
                for first, last, call in matches(source, form):
                    is_apart = not start <= first < end and all(first >= done for _, done, _ in splices)
                    if call["X"].text == name and is_apart:
                        splices.append((first, last, [_applied(source, function, call["ARGS"].text)]))
            if splices:
                if source.text[end : end + 1] in (";", "\n"):
                    end += 1
                yield "inline a function", [(start, end, ()), *splices]


def _applied(source: ParsedSource, function: Bindings, arguments: str) -> Whole:
    """The function's body, with the arguments in place of its parameters."""
    body = function.get("A") or function["BODY"]
    parameters = re.findall(r"(\w+)(?:\[\])?(?:,|$)", function.get("ARGS", Bound("")).text)
    call = ParsedSource(source.grammar, f"f({arguments});")
    listed = next(node for node in call.nodes if node.start_byte == 1 and node.child_count)
    values = [Whole([call.of(argument)]) for argument in listed.named_children]
    given = dict(zip(parameters, values, strict=False))
    return Whole([given.get(word, word) for word in re.split(r"(?<![\w$.\\])(\w+)", body.text)])


def aliases(source: ParsedSource, keep: str) -> Rewrites:
    """A letter for an expression that comes again and again."""
    counts = Counter(map(source.of, source.values))
    for text, count in counts.items():
        if source.free_letters and (len(text) - 1) * (count - 1) > 2 and text not in source.names:
            places = {node.start_byte: node for node in source.values if source.of(node) == text}
            first, *rest = places.values()
            letter = source.free_letters[0]
            naming = _span(first, Whole([f"{letter}={text}"]))
            yield "name a repeated value", [naming, *(_span(node, letter) for node in rest)]


def parts(source: ParsedSource, keep: str) -> Rewrites:
    """A part in place of the whole, or nothing in place of a part."""
    for node in source.nodes:
        if source.is_statement(node):
            is_alike = source.is_statement
            yield "delete a statement", [_span(node)]
        elif source.is_value(node):
            is_alike = source.is_value
            if removal := _removal(source, node):
                yield "delete a part", [removal]
        else:
            continue
        level = [node]
        for _ in range(3):
            level = [child for outer in level for child in outer.named_children]
            for part in level:
                if is_alike(part) and (part.child_count or part.parent == node):
                    yield "keep only a part", [placed(source, *node.byte_range, [source.of(part)])]


def operators(source: ParsedSource, keep: str) -> Rewrites:
    """Another operator, or the operands the other way round."""
    for node in source.values:
        if node.child_count == 3 and (old := source.of(node.children[1])) in source.grammar.operators:
            left, right = (Whole([source.of(source.bare(side))]) for side in node.children[::2])
            has_brackets = "(" in (
                source.text[node.start_byte - 1 : node.start_byte],
                *(source.of(side)[:1] for side in node.children[::2]),
            )
            mirror = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}.get(old, old)
            for sign in source.grammar.operators:
                if len(sign) < len(old) or (has_brackets and len(sign) == len(old) and sign != old):
                    yield "another operator", [placed(source, *node.byte_range, [left, sign, right])]
            if old not in ("-", "/", "%", "<<", ">>", "**"):
                yield "swap sides", [placed(source, *node.byte_range, [right, mirror, left])]


def stand_ins(source: ParsedSource, keep: str) -> Rewrites:
    letters = [name for name in _own_names(source, keep) if len(name) == 1]
    for node in source.values:
        if 1 < node.end_byte - node.start_byte < 12:
            yield from (("another expression", [_span(node, new)]) for new in (*letters, *"0129"))
