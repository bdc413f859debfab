"""A proposed change to a source, and how to make several at once."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Indel

PAUSE = "a pause"
_PIECE = re.compile(r"\w+|\n[ \t]*|.", re.DOTALL)
_CONTEXT = 8  # characters either side that tell one place from another
_FEWEST_COMPARED = 24  # characters; a smaller change is one splice
_MOST_COMPARED = 10_000  # and so is a larger one, since comparing takes quadratic time
_LETTER = re.compile(r"(?<![^\W\d])[^\W\d](?!\w)")


class Edit(NamedTuple):
    text: str  # the whole new source
    label: str  # a few words for people
    constant: bool = False  # changes a literal in a way that may only fit the tested sizes
    fitted: bool = False  # puts in code that was chosen for the values seen on the cases


def pause(source: str) -> Edit:
    """An edit that changes nothing. A slow rule yields it so that the search can look at its clock."""
    return Edit(source, PAUSE)


class _Splice(NamedTuple):
    start: int
    end: int
    text: str

    def collides(self, other: "_Splice") -> bool:
        return self != other and (
            self.start == other.start or (self.start < other.end and other.start < self.end)
        )


def combined(source: str, edits: Iterable[Edit]) -> str:
    """The source with each of its edits made, except those that overlap an earlier one."""
    taken: set[_Splice] = set()
    known_names = set(_LETTER.findall(source))
    claimed_names: set[str] = set()
    for edit in edits:
        splices = _splices(source, edit.text)
        # Two edits that each bring in a variable have probably picked the same free letter.
        new_names = set(_LETTER.findall(edit.text)) - known_names
        if new_names & claimed_names or any(new.collides(old) for new in splices for old in taken):
            continue
        taken.update(splices)
        claimed_names |= new_names
    for start, end, text in sorted(taken, reverse=True):
        source = source[:start] + text + source[end:]
    return source


def changed_span(old: str, new: str) -> tuple[int, int]:
    """The lengths of the start and of the end that two texts share."""
    size = min(len(old), len(new))

    def shared(first: str, second: str) -> int:
        # The highest bit in which two numbers differ is found far faster than by a loop over characters.
        numbers = [int.from_bytes(text.encode("utf-32-be", "surrogatepass")) for text in (first, second)]
        return len(first) - ((numbers[0] ^ numbers[1]).bit_length() + 31) // 32

    start = shared(old[:size], new[:size])
    backwards = slice(None, start - size - 1, -1)  # it stops short of the shared start
    return start, shared(old[backwards], new[backwards])


def place_of(old: str, new: str) -> int:
    """The same for this change at this place, whatever changes elsewhere."""
    start, tail = changed_span(old, new)
    before, after = max(0, start - _CONTEXT), max(0, tail - _CONTEXT)
    return hash((old[before : len(old) - after], new[start : len(new) - tail], start - before))


def _splices(old: str, new: str) -> list[_Splice]:
    """Replacements of parts of `old` that turn it into `new`."""
    start, tail = changed_span(old, new)
    old, new = old[start : len(old) - tail], new[start : len(new) - tail]
    if not old and not new:
        return []
    if min(len(old), len(new)) < _FEWEST_COMPARED or max(len(old), len(new)) > _MOST_COMPARED:
        return [_Splice(start, start + len(old), new)]
    old_pieces, new_pieces = _PIECE.findall(old), _PIECE.findall(new)
    offsets = [*accumulate(map(len, old_pieces), initial=start)]
    splices, old_done, new_done = [], 0, 0
    for block in Indel.opcodes(old_pieces, new_pieces).as_matching_blocks():  # the last one is empty
        if (block.a, block.b) != (old_done, new_done):
            put_in = "".join(new_pieces[new_done : block.b])
            splices.append(_Splice(offsets[old_done], offsets[block.a], put_in))
        old_done, new_done = block.a + block.size, block.b + block.size
    return splices
