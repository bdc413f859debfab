"""A convention as plain data."""

from enum import StrEnum

import msgspec

from golfbench.workspace.phrases import (
    BY_IO,
    AnswerSource,
    Form,
    Grouping,
    Joint,
    Phrase,
    Spelling,
    TextForm,
    Truth,
    indexed_from,
)
from golfbench.workspace.settings import InputForm, Io


class Origin(StrEnum):
    """Where a convention comes from."""

    DETECTED = "detected"  # so values may change their form on the way in, and their type on the way out
    DECLARED = "declared"  # by `io` and `input`, so values are passed and compared as they are
    BUNDLE = "bundle"  # declared by a site whose runs take many tests


class Results(StrEnum):
    """What a function may return."""

    JSON = "json"
    ITERABLES = "iterables"  # also an iterator, an array or bytes
    ANY_DATA = "any data"  # also a type that only converts to JSON's, and a set where the order is free


class InputSpec(msgspec.Struct, frozen=True, omit_defaults=True):
    """How a case's input reaches the entry."""

    io: Io
    function: str = ""  # empty for the driver's own choice
    has_input: bool = True
    splits: bool | None = None  # into its items or lines, one an argument; None: if the challenge has several
    first_index: int | None = None  # where it differs from the cases'
    counts_terms: bool = False  # n is how many terms are wanted
    is_reversed: bool = False  # each argument that is a list
    grouping: Grouping = Grouping.PLAIN
    order: tuple[int, ...] = ()
    forms: tuple[Form, ...] = ()  # one an argument
    is_curried: bool = False
    variant: str = ""  # one that the language offers
    spelling: Spelling = Spelling.PLAIN
    joint: Joint = Joint.NEWLINE
    ends_line: bool = True


class OutputSpec(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where the entry's answer is found, and how it is read."""

    source: AnswerSource | None = (
        None  # None: what it returned, or else printed, or else made of its argument
    )
    argument: int = 0  # the one that is changed in place
    results: Results = Results.ANY_DATA
    text: TextForm = TextForm.PLAIN
    is_reversed: bool = False  # if it is a list
    needs_brackets: bool = False  # a list may not be separated values
    truth: Truth = Truth.NONE
    character: str | None = None  # that it draws with, in place of the cases' own; empty until it is known
    values: tuple[str, ...] = ()  # those that it has chosen, one for each of `answers_under` its truth
    first_index: int | None = None  # of an output that is an index, where it differs from the cases'


class ConventionSpec(msgspec.Struct, frozen=True, omit_defaults=True):
    input: InputSpec
    output: OutputSpec
    origin: Origin = Origin.DETECTED

    @property
    def is_function(self) -> bool:
        return self.input.io == "function"

    def calling(self, function: str) -> "ConventionSpec":
        return msgspec.structs.replace(self, input=msgspec.structs.replace(self.input, function=function))

    def phrases(self, *, is_sequence: bool = False) -> tuple[str, ...]:
        """Its parts in plain words, leaving out that a function returns and that a program prints."""
        given, output = self.input, self.output
        parts = [*BY_IO[given.io]]
        if not given.has_input and self.origin == Origin.DETECTED:
            del parts[1:]
        if given.is_curried:
            parts.append(Phrase.CURRIED)
        parts.append(given.grouping)
        if given.order:
            parts.append(f"argument order {', '.join(str(place + 1) for place in given.order)}")
        parts += [*given.forms, given.variant, given.spelling, given.joint]
        if not given.ends_line:
            parts.append(Phrase.NO_FINAL_NEWLINE)
        if not given.has_input:
            parts.append(Phrase.NO_INPUT)
        if is_sequence:
            parts.append(self._sequence_phrase)
        parts += [
            indexed_from(first) for first in (given.first_index, output.first_index) if first is not None
        ]
        if self.is_function and output.source not in (None, AnswerSource.RETURNED):
            parts.append(str(output.source))
        if given.is_reversed:
            parts.append(Phrase.TAKES_REVERSED)
        if output.is_reversed:
            parts.append(Phrase.GIVES_REVERSED)
        if output.character is not None:
            parts.append(Phrase.OWN_CHARACTER)
        parts += [output.text, output.truth]
        return tuple(dict.fromkeys(str(part) for part in parts if part))

    @property
    def _sequence_phrase(self) -> Phrase:
        if not self.input.has_input:
            return Phrase.FOR_EVER
        if self.input.counts_terms:
            return Phrase.FIRST_TERMS
        return Phrase.NTH_TERM


def declared(
    io: Io,
    form: InputForm = "text",
    *,
    has_arguments: bool = False,
    is_strict: bool = False,
    ends_line: bool = True,
) -> ConventionSpec:
    """The convention that the keys `io` and `input` state.

    `has_arguments` says that the challenge's input is several arguments.
    """
    splits = {
        "stdin": has_arguments,
        "argv": form in ("args", "lines") or (has_arguments and form == "text"),
        "function": form == "args" or (has_arguments and form == "text"),
    }[io]
    forms = {"lines": (Form.LINES,), "grid": (Form.GRID,)}.get(form, ())
    given = InputSpec(io, has_input=form != "none", splits=splits, forms=forms, ends_line=ends_line)
    output = OutputSpec(results=Results.ITERABLES)
    if is_strict:
        output = OutputSpec(results=Results.JSON)
    return ConventionSpec(given, output, Origin.DECLARED)


def bundle(*, takes_arguments: bool) -> ConventionSpec:
    """A run gets its tests as arguments; in a language that takes none, on standard input."""
    given = InputSpec("stdin")
    if takes_arguments:
        given = InputSpec("argv")
    return ConventionSpec(given, OutputSpec(), Origin.BUNDLE)
