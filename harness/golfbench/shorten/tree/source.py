"""A parsed text, and how to change it without changing how the rest is read.

A text here has one character for each byte, so that its offsets are the parser's.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from golfbench.shorten.tree.grammar import Grammar, parser_of

_IDLE = re.compile(r" \((?:comment|empty_statement|expression_statement)\)")
_FAULT = re.compile(r"\((?:ERROR|MISSING)")
MOST_NODES = 6000


class Whole(NamedTuple):
    """Pieces that must be read as one expression, in brackets if need be."""

    pieces: Sequence["Piece"]


Piece = str | Whole
Splice = tuple[int, int, Sequence[Piece]]


class ParsedSource:
    def __init__(self, grammar: Grammar, text: str) -> None:
        self.grammar, self.text = grammar, text
        seen = text
        if grammar.unparsed:
            seen = re.sub(grammar.unparsed, lambda match: " " * len(match[0]), text)
        self.root = parser_of(grammar.parser).parse(seen.encode("latin-1")).root_node

    @cached_property
    def shape(self) -> str:
        return _IDLE.sub("", str(self.root))

    @property
    def faults(self) -> int:
        if not self.root.has_error:
            return 0
        return len(_FAULT.findall(self.shape))

    @cached_property
    def nodes(self) -> list[Node]:
        """All of them, parents first."""
        found, pending = [], self.root.children[::-1]
        while pending:
            node = pending.pop()
            found.append(node)
            pending += node.children[::-1]
        return found

    @cached_property
    def starting(self) -> dict[int, list[Node]]:
        found = defaultdict(list)
        for node in self.nodes:
            if node.is_named and node.end_byte > node.start_byte:
                found[node.start_byte].append(node)
        return found

    @cached_property
    def values(self) -> list[Node]:
        return [node for node in self.nodes if self.is_value(node)]

    @cached_property
    def names(self) -> dict[str, list[Node]]:
        found = defaultdict(list)
        for node in self.nodes:
            if node.is_named and self.grammar.is_a("name", node.type):
                found[self.of(node)].append(node)
        return found

    @cached_property
    def free_letters(self) -> list[str]:
        return [
            letter
            for letter in "abcdefghijklmnoqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"  # Ruby's `p` prints
            if not re.search(rf"(?<![\w%\\]){letter}\b", self.text)
        ]

    def of(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def is_statement(self, node: Node) -> bool:
        return self.grammar.is_a("statement", node.type)

    def is_value(self, node: Node) -> bool:
        return node.is_named and not self.is_statement(node) and not self.grammar.is_a("no_value", node.type)

    def is_binding(self, node: Node) -> bool:
        if (parent := node.parent) is None:
            return False
        field = parent.field_name_for_child(parent.children.index(node)) or ""
        return self.grammar.is_a("binding", f"{parent.type}.{field}")

    def bare(self, node: Node) -> Node:
        """Without the brackets around it."""
        while self.grammar.is_a("brackets", node.type) and node.named_child_count == 1:
            node = node.named_children[0]
        return node

    def node_at(self, start: int, end: int) -> Node | None:
        node = self.root.named_descendant_for_byte_range(start, end)
        if node and node.byte_range == (start, end):
            return node
        return None

    def is_run(self, start: int, end: int) -> bool:
        """Whether the span is whole nodes side by side, give or take a final semicolon."""
        core = start + len(self.text[start:end].rstrip("; \n"))
        ends = {end, core}
        if self.text[end : end + 1] == ";":
            ends.add(end + 1)
        for last in ends:
            if node := self.root.descendant_for_byte_range(start, last):
                parts = [node, *node.children]
                starts_one = any(part.start_byte == start for part in parts)
                if starts_one and any(part.end_byte == last for part in parts):
                    return True
        return False

    def spliced(self, splices: Sequence[Splice]) -> list[str]:
        """The changed text, if it parses: without its spare spaces, and then with them."""
        ordered, bracketed = sorted(splices, key=lambda splice: splice[:2]), set[int]()
        after, loose, joints = self._attempt(ordered, bracketed)
        for _ in range(3):
            if loose - bracketed:
                bracketed |= loose
                after, loose, joints = self._attempt(ordered, bracketed)
        if loose or after.faults > self.faults:
            return []
        if len(bracketed) > 1:  # one pair may have mended several
            for key in sorted(bracketed):
                barer, loose, own_joints = self._attempt(ordered, bracketed - {key})
                if not loose and barer.faults <= self.faults:
                    after, joints, bracketed = barer, own_joints, bracketed - {key}
        return [*dict.fromkeys([after.tightened(joints).text, after.text])]

    def _attempt(
        self, splices: list[Splice], bracketed: set[int]
    ) -> tuple["ParsedSource", set[int], list[int]]:
        """The result, the wholes that may have come apart in it, and where its pieces meet."""
        text, wholes, joints = self._joined(splices, bracketed)
        after = ParsedSource(self.grammar, text)
        is_broken = after.faults > self.faults
        loose = {
            key
            for key, (start, end) in wholes.items()
            if not text[start:end].isalnum() and (is_broken or not after.node_at(start, end))
        }
        return after, loose - bracketed, joints

    def _joined(
        self, splices: list[Splice], bracketed: set[int]
    ) -> tuple[str, dict[int, tuple[int, int]], list[int]]:
        text, wholes, joints, done = "", dict[int, tuple[int, int]](), list[int](), 0

        def add(piece: Piece) -> None:
            nonlocal text
            if isinstance(piece, Whole):
                key, start = len(wholes), len(text)
                wholes[key] = start, start
                parts = piece.pieces
                if key in bracketed:
                    parts = ["(", *parts, ")"]
                for part in parts:
                    add(part)
                wholes[key] = len(text) - len(text[start:].lstrip()), len(text)
            elif piece:
                joints.extend((len(text) - 1, len(text), len(text) + 1))
                if re.fullmatch(self.grammar.apart, text[-1:] + piece[0]):
                    text += " "
                text += piece
                if len(piece) < 12:  # a short piece, as from an idiom, may have spare spaces inside
                    joints.extend(range(len(text) - len(piece), len(text)))

        for start, end, pieces in splices:
            for piece in (self.text[done:start], *pieces):
                add(piece)
            done = end
        add(self.text[done:])
        return text, wholes, [*joints, len(text) - 1]

    def gaps(self) -> Iterator[tuple[int, int]]:
        """The spaces and comments between tokens."""
        done = 0
        for node in self.nodes:
            if (
                not node.child_count
                and node.type != "comment"
                and node.start_byte >= done
                and self.of(node).strip()
            ):
                if node.start_byte > done:
                    yield done, node.start_byte
                done = node.end_byte
        yield done, len(self.text)

    def tightened(self, places: Sequence[int]) -> "ParsedSource":
        """Without those of the spaces and semicolons at these places that make no difference."""
        best = self
        for place in sorted({*places}, reverse=True):
            if 0 <= place < len(best.text) and best.text[place] in "; \n" and not best._is_quoted(place):
                best = best.if_alike(best.text[:place] + best.text[place + 1 :], place) or best
        return best

    def _is_quoted(self, place: int) -> bool:
        node = self.root.descendant_for_byte_range(place, place + 1)
        return bool(node and node.is_named and not node.child_count)

    def if_alike(self, text: str, joint: int) -> "ParsedSource | None":
        """The other text, if it is read in the same way."""
        if re.fullmatch(r"[^\W\d]\w", text[max(0, joint - 1) : joint + 1]):
            return None
        if re.search(self.grammar.glued, f"{text[max(0, joint - 20) : joint]}§{text[joint : joint + 3]}"):
            return None
        other = ParsedSource(self.grammar, text)
        if other.shape != self.shape:
            return None
        return other
