"""Turns the rules' rewrites into edits, working each group out only when it is reached."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from golfbench.shorten.edit import Edit, changed_span, pause
from golfbench.shorten.editor import Recorder
from golfbench.shorten.python.measuring import trials
from golfbench.shorten.python.minifier import minify
from golfbench.shorten.python.program import LAST_FUNCTION, PythonProgram, Rewrite
from golfbench.shorten.python.rules import groups
from golfbench.shorten.python.rules.chains import chains
from golfbench.shorten.python.rules.regexes import regex_edits
from golfbench.shorten.python.rules.replacements import operators, stand_ins
from golfbench.shorten.python.rules.wrappers import moved_wrappers
from golfbench.shorten.python.syntax import compiles
from golfbench.shorten.text import TextEditor, constant_edits, string_edits, text_edits

if TYPE_CHECKING:
    from golfbench.shorten.python.rules.fitting import Recording

SIDEWAYS, FOR_PACKING = 8, 80  # how much longer an edit may make the source
NEAR = 6  # characters either side of a change, in which it may allow another
_WORD = re.compile(r"[^\W\d]\w+")
_OPERAND = re.compile(r"(?<![\w\\])(?:[A-Za-z](?![\w'\"(]|:?=[^=])|\d+)")
_STRETCH = 40  # characters, in which tokens are changed at one go


def kept(function: str | None) -> frozenset[str]:
    """The `keep` for an entry's function: its name, empty if any will do, or None for a program."""
    if function is None:
        return frozenset()
    return frozenset([function or LAST_FUNCTION])


class PythonEditor(TextEditor):
    def __init__(self, keep: frozenset[str], *, safe: bool = False, is_loose: bool = False) -> None:
        """A loose one proposes longer texts too, which may pack better."""
        self.keep, self.safe, self.is_loose = keep, safe, is_loose
        # Stages that wait must not each hold a program.
        self.parsed = lru_cache(8)(lambda text: PythonProgram.of(text, keep))

    def minified(self, text: str, deadline: float) -> list[str]:
        return minify(text.removeprefix("\ufeff"), self.keep, deadline)

    def repairs(self, text: str, start: int, end: int) -> Iterator[Edit]:
        if not self.safe:
            yield from super().repairs(text, start, end)
            yield from _other_operands(text, start - NEAR, end + NEAR)

    def stages(self, text: str, record: Recorder) -> Sequence[Iterable[Edit]]:
        return _Stages(self, text, record, None).all()

    def follow_ups(self, text: str, record: Recorder, start: int, end: int) -> Sequence[Iterable[Edit]]:
        return _Stages(self, text, record, range(max(0, start - NEAR), min(len(text), end + NEAR))).all()


class _Stages:
    """The edits of one text. With a focus, the many blind ones are made only there."""

    def __init__(self, editor: PythonEditor, text: str, record: Recorder, focus: range | None) -> None:
        self.editor, self.text, self.record, self.focus = editor, text, record, focus
        self.span = range(len(text)) if focus is None else focus

    def all(self) -> Sequence[Iterable[Edit]]:
        text = self.text
        if self.editor.safe:
            return [chain(self._respelled(), self._by(groups.MOSTLY_SAFE))]
        rules = chain(self._respelled(), self._by(groups.MOSTLY_SAFE), self._by(groups.GUESSES))
        if self.focus is not None:
            return [
                chain(rules, self._spliced()),
                chain(self._tokens(), self._wrappers(), self._in_focus(regex_edits(text))),
                chain(self._in_focus(constant_edits(text)), self._tweaks()),
                chain(self._enumerated(), self._formulas()),
            ]
        return [
            rules,
            chain(self._tokens(), self._spliced(), regex_edits(text), self._enumerated(), self._formulas()),
            chain(self._wrappers(), self._tweaks(), constant_edits(text), string_edits(text)),
        ]

    def _sites(self, program: PythonProgram) -> list[ast.AST]:
        near = self._near(program)
        return [node for node in program.nodes if node in program.values and node in near]

    def _near(self, program: PythonProgram) -> set[ast.AST]:
        if self.focus is None:
            return {*program.nodes}
        return program.touching(self.focus.start, self.focus.stop)

    def _in_focus(self, edits: Iterable[Edit]) -> Iterator[Edit]:
        for edit in edits:
            if self.focus is None or changed_span(self.text, edit.text)[0] in self.focus:
                yield edit
            else:
                yield pause(self.text)

    def _respelled(self) -> Iterator[Edit]:
        if program := self.editor.parsed(self.text):
            for shorten in (True, False):
                plain = program.finished(program.text, shorten=shorten)
                if plain and plain != self.text and compiles(plain):
                    yield Edit(plain, "shortest spelling")

    def _by(self, chosen: Iterable[Sequence[groups.Rule]]) -> Iterator[Edit]:
        if program := self.editor.parsed(self.text):
            near = self._near(program)
            for group in chosen:
                rewrites = (rewrite for rule in group for rewrite in rule(program))
                yield from self._edits(program, _relevant(rewrites, near), SIDEWAYS)

    def _spliced(self) -> Iterator[Edit]:
        if program := self.editor.parsed(self.text):
            sites = self._sites(program)
            for rule in (operators, chains, stand_ins):
                yield from rule(program, sites)

    def _wrappers(self) -> Iterator[Edit]:
        if program := self.editor.parsed(self.text):
            for site in self._sites(program):
                yield from self._edits(program, moved_wrappers(program, [site]), 0)
                yield pause(self.text)

    def _enumerated(self) -> Iterator[Edit]:
        if self._recording:
            yield from self._recording.enumerated()

    def _formulas(self) -> Iterator[Edit]:
        if self._recording:
            yield from self._recording.formulas()

    @cached_property
    def _recording(self) -> "Recording | None":
        from golfbench.shorten.python.rules.fitting import Recording  # it loads numpy

        if program := self.editor.parsed(self.text):
            return Recording(program, self._sites(program), self.record)
        return None

    def _tokens(self) -> Iterator[Edit]:
        """Those that make up no word: a misspelled name compiles, but never passes."""
        words = set(_WORD.findall(self.text))
        start, end = self.span.start, self.span.stop
        before, after = self.text[:start], self.text[end:]
        for edit in text_edits(self.text[start:end]):
            text = before + edit.text + after
            if edit.constant or words.issuperset(_WORD.findall(text)):
                yield edit._replace(text=text)

    def _tweaks(self) -> Iterator[Edit]:
        """One token for another. That saves nothing, but a version that passes may allow a save."""
        span = self.span
        for start in span[::_STRETCH]:
            for edit in self.editor.repairs(self.text, start, min(start + _STRETCH, span.stop)):
                if len(edit.text) <= len(self.text):
                    yield edit

    def _edits(self, program: PythonProgram, rewrites: Iterable[Rewrite], most_loss: int) -> Iterator[Edit]:
        editor = self.editor
        wanted = (rewrite for rewrite in rewrites if not editor.safe or program.trusts(rewrite))
        for gain, working_text, rewrite in trials(program, wanted):
            least = -most_loss
            if editor.is_loose:
                least = -FOR_PACKING
            elif rewrite.must_gain:
                least = 1
            if gain >= least and working_text != program.text:
                text = program.finished(working_text, moved=rewrite.moves)
                if text is not None and (not editor.safe or compiles(text)):
                    yield Edit(text, rewrite.label, rewrite.constant, rewrite.fitted)


def _relevant(rewrites: Iterable[Rewrite], near: set[ast.AST]) -> Iterator[Rewrite]:
    """Those near the focus. Elsewhere, only a moved variable can have come to pay."""
    for rewrite in rewrites:
        if not near.isdisjoint(rewrite.changes):
            yield rewrite
        elif rewrite.moves or rewrite.safe:
            yield replace(rewrite, must_gain=True)


def _other_operands(text: str, start: int, end: int) -> Iterator[Edit]:
    """A digit for a letter or a letter for a number in that span, and many more rounds anywhere."""
    operands = [*_OPERAND.finditer(text)]
    letters = sorted({operand[0] for operand in operands if operand[0].isalpha()})
    for operand in operands:
        others: Iterable[str] = ()
        if start <= operand.start() < end:
            others = "0123456789" if operand[0].isalpha() else letters
        elif operand[0].isdecimal():
            others = ["9" * len(operand[0])]
        for other in others:
            changed = text[: operand.start()] + other + text[operand.end() :]
            yield Edit(changed, "another operand", fitted=True)
