"""Edits inside regular expressions. They work on the text, so a pattern may be a part of a format."""

import re
from collections.abc import Iterator

from golfbench.shorten.edit import Edit
from golfbench.shorten.text import STRING

_USES_RE = re.compile(r"\bimport (?:\w+,)*re\b|\bfrom re import|__import__\(.re.\)")
_PIECE = re.compile(r"\\{1,2}.|\[\^?[^\]]+\]|\{+[\d,%]+d?\}+|\(\?<?[=!:]|.")
_SKIP = re.compile(r"\.\{(\d{1,4})\}")
_OTHERS = ("", *".?*+ ,", "..", ".*", ".+", ".?", "*?", "+?", "...", r"\d", r"\w", r"\D", r"\S", r"\b")
_LONGEST_RUN, _LONGEST_PATTERN = 4, 400
_DIGITS = "0123456789"

Change = tuple[int, int, str]  # a span, and its new text


def regex_edits(source: str) -> Iterator[Edit]:
    """Those that are no longer. One that saves nothing may let another save."""
    if not _USES_RE.search(source):
        return
    for literal in re.finditer(STRING, source):
        if len(literal[0]) > _LONGEST_PATTERN:
            continue
        pieces = [*_PIECE.finditer(source, literal.start() + 1, literal.end() - 1)]
        texts = [*_regrouped(source, pieces)]
        for propose in (_classes, _skips, _runs):
            for start, end, new in propose(pieces):
                if len(new) <= end - start:
                    texts.append(source[:start] + new + source[end:])
        for text in texts:
            yield Edit(text, "edit a regular expression", fitted=True)


def _runs(pieces: list[re.Match[str]]) -> Iterator[Change]:
    """A few pieces give way to a common one, or to one from elsewhere in the pattern."""
    own = [piece[0] for piece in pieces if piece[0][0] in "\\[" + _DIGITS]
    for length in range(1, _LONGEST_RUN + 1):
        for at in range(len(pieces) - length + 1):
            run = pieces[at : at + length]
            if sum(piece[0][0] == "(" for piece in run) == sum(piece[0] == ")" for piece in run):
                start, end = run[0].start(), run[-1].end()
                for new in dict.fromkeys((*_OTHERS, *own)):
                    if len(new) < end - start or length == 1:
                        yield start, end, new


def _classes(pieces: list[re.Match[str]]) -> Iterator[Change]:
    """A class as the complement of what it lacks, as a range, or as one character."""
    for piece in pieces:
        if piece[0][0] != "[" or len(piece[0]) < 3:
            continue
        listed = re.sub(r"(\w)-(\w)", _spread, piece[0][1:-1])
        is_negated = listed.startswith("^")
        digits = "".join(digit for digit in _DIGITS if (digit in listed) != is_negated)
        lacking = "".join(digit for digit in _DIGITS if digit not in digits)
        others = [f"[^{lacking}]", f"[{digits}]", f"[{digits[:1]}-{digits[-1:]}]", *digits]
        others += (f"[^{digit}]" for digit in lacking)
        yield from ((*piece.span(), other) for other in others)


def _spread(span: re.Match[str]) -> str:
    return "".join(digit for digit in _DIGITS if span[1] <= digit <= span[2])


def _skips(pieces: list[re.Match[str]]) -> Iterator[Change]:
    """`.{25}` takes in the pieces beside it."""
    for at, piece in enumerate(pieces):
        if skip := _SKIP.match(piece.string, piece.start()):
            for before in range(min(at, _LONGEST_RUN) + 1):
                for after in range(min(len(pieces) - at - 2, _LONGEST_RUN) + 1):
                    start, end = pieces[at - before].start(), pieces[at + 1 + after].end()
                    yield start, end, f".{{{int(skip[1]) + before + after}}}"


def _regrouped(source: str, pieces: list[re.Match[str]]) -> Iterator[str]:
    """A group loses its brackets or its `?`, and the references to later groups are numbered again."""
    opened, number = [], 0
    for piece in pieces:
        if piece[0][0] == "(":
            number += piece[0] == "("
            opened.append((piece, number))
        elif piece[0] == ")" and opened:
            first, own = opened.pop()
            before, after = source[: first.start()], source[piece.end() :]
            inside = source[first.end() : piece.start()]
            if first[0] == "(":
                yield _renumbered(before + inside + after, own, -1)
                yield _renumbered(before + after, own, -1)
            else:
                yield before + inside + after
                yield _renumbered(f"{before}({inside}){after}", own, 1)


def _renumbered(text: str, last_kept: int, step: int) -> str:
    def reference(match: re.Match[str]) -> str:
        number = int(match[0])
        if number > last_kept:
            number += step
        return str(number)

    return re.sub(r"(?<=\\)[1-9]", reference, text)
