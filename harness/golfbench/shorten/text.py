"""Token and character edits that need no knowledge of the language."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from string import ascii_letters
from typing import NamedTuple

from golfbench.shorten.edit import Edit
from golfbench.shorten.editor import Recorder

STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_OPERATOR = r"===|!==|\*\*|//|<<|>>|&&|\|\||\+\+|--|=>|->|[-+*/%&|^<>=!:~]="
_TOKEN = re.compile(rf"{STRING}|\d+(?:\.\d+)?|\w+|{_OPERATOR}|\n|[^\S\n]+|.", re.DOTALL)
_COMMENTS = (
    r"/\*[\s\S]*?\*/",
    r"//.*",
    r"#(?!include|define|import|!).*",
    r"--.*",
    r"\{-[\s\S]*?-\}",
    r"\(\*[\s\S]*?\*\)",
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_NUMBER = re.compile(r"(?:(?<![\w)\]])[-~]|(?<![\w.]))[0-9]{1,9}(?![\d.])")
_SMALL_TOKEN = re.compile(r"(?<![A-Za-z_])[A-Za-z](?!\w)|[0-9]{1,9}|[=!<>]=|<<|>>|//|\*\*|[-+*%&|^<>]")
_SIGNS = (*"+-*%&|^<>", "==", "//", ">>")
_NEAR, _MOST_REPAIRED = 10, 60  # characters; tokens
_LONGEST_RUN = 8

_SHORTER_TOKENS = {
    "===": ["==", "<", ">"],
    "!==": ["!=", "-", "^", "<", ">"],
    "==": ["<", ">"],
    "!=": ["-", "^", "<", ">"],
    "~=": ["<", ">"],
    "<=": ["<"],
    ">=": [">"],
    "&&": ["&", "*"],
    "||": ["|", "+"],
    "and": ["&", "*", "&&"],
    "or": ["|", "+"],
    "not": ["!"],
    "//": ["/"],
    "**": ["*"],
    "<<": ["*"],
    ">>": ["/", ">"],
    "true": ["1"],
    "false": ["0"],
    "True": ["1"],
    "False": ["0"],
    "NULL": ["0"],
    "null": ["0"],
    "nil": ["0"],
    "const": ["let"],
    "long": ["int"],
    "unsigned": ["int"],
}
_SHORTER_PHRASES = (
    (r"\b(\w+) ?= ?\1 ?([-+*/%&|^])", r"\1\2=", "assign in place"),
    (r"\b(\w+) ?([-+])= ?1\b", r"\1\2\2", "step by one"),
    (r"([\w$]+) ?===? ?0\b", r"!\1", "== 0 to !"),
    (r" ?(?:!==?|>) ?0\b", "", "drop a comparison with 0"),
    (r"\(([\w$]+) ?\+ ?1\)", r"-~\1", "(n+1) to -~n"),
    (r"\(([\w$]+) ?- ?1\)", r"~-\1", "(n-1) to ~-n"),
    (r"\bwhile ?\((?:1|true)\)", "for(;;)", "endless loop"),
    (r"\b0(\.\d)", r"\1", "drop a leading zero"),
    (r"\{([^{};]*;)\s*\}", r"\1", "drop braces"),
    (r"\{([^{};]*);([^{};]*;)\s*\}", r"\1,\2", "braces to a comma"),
)


class _Change(NamedTuple):
    start: int
    end: int
    text: str
    label: str
    constant: bool = False


def shorter_numbers(number: int) -> list[int]:
    """Numbers with fewer digits that might do the same job, likeliest first."""
    digits = len(str(number))
    guesses = [10 ** (digits - 1) - 1, number // 10, 99, 9, number % 10, 1, 0]
    return [guess for guess in dict.fromkeys(guesses) if len(str(guess)) < digits]


class TextEditor:
    def minified(self, text: str, deadline: float) -> list[str]:
        return []

    def stages(self, text: str, record: Recorder) -> Sequence[Iterable[Edit]]:
        return text_edits(text), constant_edits(text), string_edits(text)

    def follow_ups(self, text: str, record: Recorder, start: int, end: int) -> Sequence[Iterable[Edit]]:
        return self.stages(text, record)

    def repairs(self, text: str, start: int, end: int) -> Iterator[Edit]:
        """Another digit, sign or letter close by; a number that is one off anywhere."""
        tokens = [*_SMALL_TOKEN.finditer(text)]
        letters = {token[0] for token in tokens if token[0] in ascii_letters}
        tokens.sort(key=lambda token: max(start - token.end(), token.start() - end))
        for token in tokens[:_MOST_REPAIRED]:
            old, is_near = token[0], start - _NEAR < token.start() < end + _NEAR
            for new in map(str, _other_tokens(old, letters, is_near=is_near)):
                if new != old:
                    changed = text[: token.start()] + new + text[token.end() :]
                    yield Edit(changed, "mend a near miss", old.isdecimal(), fitted=not old.isdecimal())


def _other_tokens(old: str, letters: set[str], *, is_near: bool) -> Iterable[int | str]:
    if old.isdecimal():
        numbers = {int(old) + 1, abs(int(old) - 1)}
        if is_near:
            numbers.update(range(10))
        return numbers
    if not is_near:
        return ()
    if old in letters:
        return [*sorted(letters), f"~{old}", f"-{old}"]
    return _SIGNS


def text_edits(source: str) -> Iterator[Edit]:
    """Edits that make the source shorter, most promising first."""
    tokens = list(_TOKEN.finditer(source))
    yield from (
        edit for edit in chain(_sweeps(source), _renames(source, tokens)) if len(edit.text) < len(source)
    )
    for propose in (_blanks, _lines, _replacements, _brackets, _runs, _characters):
        for start, end, text, label, constant in propose(source, tokens):
            if len(text) < end - start:
                yield Edit(source[:start] + text + source[end:], label, constant)


def constant_edits(source: str) -> Iterator[Edit]:
    """Every shorter number in place of one; then the same with a neighbour changed too."""
    numbers = [*_NUMBER.finditer(source)]
    # For each number of several characters, those with fewer, up to 99.
    shorter = [
        (at, range(min(100, 10 ** (len(number[0]) - 1))))
        for at, number in enumerate(numbers)
        if len(number[0]) > 1
    ]

    def changed(*changes: tuple[int, int]) -> Edit:
        text = source
        for at, value in sorted(changes, reverse=True):
            text = f"{text[: numbers[at].start()]}{value}{text[numbers[at].end() :]}"
        return Edit(text, "change constants", constant=True)

    for at, values in shorter:
        yield from (changed((at, value)) for value in values)
        twins = [other for other, number in enumerate(numbers) if number[0] == numbers[at][0]]
        if twins[0] == at and len(twins) > 1:
            yield from (changed(*((twin, value) for twin in twins)) for value in values)
    for at, values in shorter:
        for other in (at - 1, at + 1):
            if 0 <= other < len(numbers) and abs(numbers[other].start() - numbers[at].start()) < _NEAR:
                guesses = product(values[:10], range(10 if len(numbers[other][0]) == 1 else 20))
                yield from (changed((at, first), (other, second)) for first, second in guesses)


def string_edits(source: str) -> Iterator[Edit]:
    """A piece of a string gives way to one character or none: strings hold patterns and code."""
    for string in re.finditer(STRING, source):
        for length, start in product(range(2, 9), range(string.start() + 1, string.end() - 2)):
            if start + length < string.end() and _is_balanced(source[start : start + length]):
                characters = ".;*+?" if length < 6 else "."
                for new in ("", *characters):
                    text = source[:start] + new + source[start + length :]
                    yield Edit(text, "edit a string", constant=True)


def _is_balanced(run: Sequence[str]) -> bool:
    return all(run.count(opener) == run.count(closer) for opener, closer in _CLOSERS.items())


def _sweeps(source: str) -> Iterator[Edit]:
    """One kind of deletion made everywhere outside strings."""
    sweeps = [(comment, "delete comments") for comment in _COMMENTS] + [
        (r"(?<![\w$])\s+|\s+(?![\w$])(?<=\s)(?!\s)", "delete all spacing"),
        (r"(?<![\w$])[ \t]+|[ \t]+(?![\w$ \t])", "delete spaces"),
        (r"(?<=[^\w\s])[ \t]+|(?<=\w)[ \t]+(?![\w$ \t])", "delete spaces inside lines"),
        (r"(?m:^[ \t]+)", "delete indents"),
        (r"(?m:^\s*\n|[ \t]+$)|\s+\Z", "delete blank lines"),
    ]
    for pattern, label in sweeps:
        text = re.sub(f"({STRING})|{pattern}", lambda match: match[1] or "", source)
        yield Edit(text, label)
    indent = min(map(len, re.findall(r"(?m)^ +(?=\S)", source)), default=1)
    text = re.sub(r"(?m)^ +", lambda match: " " * (len(match[0]) // indent), source)
    yield Edit(text, "one-space indents")


def _renames(source: str, tokens: list[re.Match[str]]) -> Iterator[Edit]:
    """Each long name to a letter of its own, so that the renames combine."""
    counts = Counter(token[0] for token in tokens if token[0].isidentifier())
    free = [letter for letter in ascii_letters if letter not in counts]
    if not free:
        return
    words = Counter(re.findall(r"\w+", source))
    names = [name for name in counts if len(name) > 1 and words[name] > 1]
    names.sort(key=lambda name: (len(name) - 1) * counts[name], reverse=True)  # by what each saves
    for index, name in enumerate(names):
        letter = free[index % len(free)]
        outside_strings = "".join(letter if token[0] == name else token[0] for token in tokens)
        yield Edit(outside_strings, f"rename {name}")
        yield Edit(re.sub(rf"\b{name}\b", letter, source), f"rename {name}")


def _blanks(source: str, tokens: list[re.Match[str]]) -> Iterator[_Change]:
    for comment in _COMMENTS:
        for match in re.finditer(comment, source):
            yield _Change(*match.span(), "", "delete a comment")
    for token in tokens:
        if token[0].isspace():
            yield _Change(*token.span(), "", "delete whitespace")
    for match in re.finditer(r"\n\s+", source):
        for joint in ("", ";", " "):
            yield _Change(*match.span(), joint, "join lines")


def _lines(source: str, tokens: list[re.Match[str]]) -> Iterator[_Change]:
    for match in re.finditer(r".+\n?", source):
        yield _Change(*match.span(), "", "delete a line")
    for match in re.finditer(r"[^;{}\n]+;", source):
        yield _Change(*match.span(), "", "delete a statement")


def _replacements(source: str, tokens: list[re.Match[str]]) -> Iterator[_Change]:
    for pattern, template, label in _SHORTER_PHRASES:
        for match in re.finditer(pattern, source):
            yield _Change(*match.span(), match.expand(template), label)
    for token in tokens:
        old = token[0]
        for new in _SHORTER_TOKENS.get(old, ()):
            yield _Change(*token.span(), new, f"{old} to {new}")
        if re.fullmatch(r"'[ -~]'", old):
            yield _Change(*token.span(), str(ord(old[1])), "character to its code")
        if old.isdecimal() and len(old) < 30:
            if len(digits := old.rstrip("0")) < len(old) - 2:
                yield _Change(*token.span(), f"{digits}e{len(old) - len(digits)}", "use an exponent")
            for number in shorter_numbers(int(old)):
                yield _Change(*token.span(), str(number), f"{old} to {number}", constant=True)


def _brackets(source: str, tokens: list[re.Match[str]]) -> Iterator[_Change]:
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if token[0] in _CLOSERS:
            opened.append(index)
        elif opened and token[0] == _CLOSERS[tokens[opened[-1]][0]]:
            first = opened.pop()
            start, end = tokens[first].start(), token.end()
            inside = source[start + 1 : end - 1]
            yield _Change(start, end, inside, "delete brackets")
            yield _Change(start, end, " " + inside, "brackets to a space")
            yield _Change(start, end, "", "delete a bracketed part")
            if first and tokens[first - 1][0].isidentifier():
                yield _Change(tokens[first - 1].start(), end, inside, "unwrap a call")
                yield _Change(tokens[first - 1].start(), end, "", "delete a call")


def _runs(source: str, tokens: list[re.Match[str]]) -> Iterator[_Change]:
    for length in range(1, _LONGEST_RUN + 1):
        for first in range(len(tokens) - length + 1):
            run = [token[0] for token in tokens[first : first + length]]
            if _is_balanced(run):
                label = "delete a token" if length == 1 else "delete tokens"
                constant = any(piece[0].isdigit() for piece in run)
                yield _Change(tokens[first].start(), tokens[first + length - 1].end(), "", label, constant)


def _characters(source: str, tokens: list[re.Match[str]]) -> Iterator[_Change]:
    for token in tokens:
        in_literal = token[0][0] in "\"'0123456789"
        for index in range(*token.span()):
            yield _Change(index, index + 1, "", "delete a character", in_literal)
