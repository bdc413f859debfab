"""Describe a convention for a posted answer, as in "a function of two integers"."""

from collections.abc import Sequence
from typing import Any

from golfbench.execute.convention.spec import ConventionSpec
from golfbench.workspace.phrases import FIXED_SIDE, AnswerSource, Form, Phrase, TextForm, Truth

COUNTS = ("no", "one", "two", "three", "four", "five", "six")
NOUNS = {bool: "boolean", int: "integer", float: "number", str: "string", dict: "mapping"}
OUTPUTS: dict[str, str] = {
    TextForm.CHARACTERS: "a list of characters",
    TextForm.LINES: "a list of lines",
    TextForm.CODES: "character codes",
    TextForm.WORDS: "a list of words",
    TextForm.FIELDS: "a list of fields",
    Phrase.NTH_TERM: "the nth term",
    Phrase.FIRST_TERMS: "the first n terms",
    Phrase.FOR_EVER: "all the terms, for ever",
    Truth.TRUTHY: "a truthy or a falsy value",
    Truth.SWAPPED: "falsy for yes and truthy for no",
}
#: The clause says these in its own words. Any other phrase follows it in brackets.
IN_THE_CLAUSE = {
    *(Phrase.FUNCTION, Phrase.PROGRAM, Phrase.CURRIED, Phrase.STANDARD_INPUT, Phrase.COMMAND_LINE),
    *(Phrase.NO_INPUT, AnswerSource.PRINTED, AnswerSource.IN_PLACE, Form.CHARACTERS, Form.LINES, Form.GRID),
    *(Truth.TWO_VALUES, *FIXED_SIDE, *OUTPUTS),
}


def usage_of(spec: ConventionSpec, samples: Sequence[Sequence[Any]], phrases: Sequence[str]) -> str:
    """`samples` holds each case's arguments, as the entry gets them."""
    if len(set(map(len, samples))) > 1:
        takes = "the list's items"
    else:
        takes = _listed([_noun(column, phrases) for column in zip(*samples, strict=True)])
    gives = next((OUTPUTS[phrase] for phrase in phrases if phrase in OUTPUTS), "")
    if spec.output.truth == Truth.TWO_VALUES:
        no, yes = (value or "nothing" for value in spec.output.values)
        gives = f"{yes} for yes and {no} for no"
    if spec.output.truth in FIXED_SIDE:
        fixed, other = ("yes", "no") if FIXED_SIDE[spec.output.truth] else ("no", "yes")
        gives = f"{spec.output.values[0] or 'nothing'} for {fixed} and anything else for {other}"
    if spec.is_function:
        clause = _function_clause(spec, takes, gives, len(samples[0]))
    else:
        clause = _program_clause(spec, takes, gives)
    rest = [phrase for phrase in phrases if phrase not in IN_THE_CLAUSE]
    if rest:
        return f"{clause} ({'; '.join(rest)})"
    return clause


def _function_clause(spec: ConventionSpec, takes: str, gives: str, count: int) -> str:
    kind = "a function"
    if spec.input.is_curried:
        kind = "a curried function"
    clause = f"{kind} of {takes or 'no arguments'}"
    source = spec.output.source
    if source == AnswerSource.IN_PLACE and count == 1:
        return f"{clause}, which changes it in place"
    if source == AnswerSource.IN_PLACE:
        return f"{clause}, which changes argument {spec.output.argument + 1} in place"
    if source == AnswerSource.PRINTED:
        return f"{clause}, which prints {gives or 'its answer'}"
    if gives:
        return f"{clause}, which returns {gives}"
    return clause


def _program_clause(spec: ConventionSpec, takes: str, gives: str) -> str:
    actions = []
    if takes:
        channel = {"stdin": "standard input", "argv": "its arguments"}[spec.input.io]
        actions.append(f"reads {takes} from {channel}")
    if gives:
        actions.append(f"prints {gives}")
    return f"a program that {' and '.join(actions) or 'takes no input'}"


def _noun(values: Sequence[Any], phrases: Sequence[str]) -> str:
    """What these values of one argument are called."""
    kinds = {type(value) for value in values}
    if kinds == {int, float}:
        return "number"
    if len(kinds) != 1:
        return "value"
    if kinds != {list}:
        return NOUNS.get(kinds.pop(), "value")
    items = [item for value in values for item in value]
    inner = _noun(items, ())
    if inner == "string" and Form.LINES in phrases:
        return "list of lines"
    if inner == "string" and all(len(item) == 1 for item in items):
        return "list of characters"
    if inner == "list of characters" and Form.GRID in phrases:
        return "grid of characters"
    return f"list of {_plural(inner)}"


def _plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    return f"{head}s{of}{rest}"


def _listed(nouns: Sequence[str]) -> str:
    if len(nouns) == 1:
        return f"one {nouns[0]}"
    if len(set(nouns)) == 1 and len(nouns) < len(COUNTS):
        return f"{COUNTS[len(nouns)]} {_plural(nouns[0])}"
    if not nouns:
        return ""
    *others, last = map(_with_article, nouns)
    return f"{', '.join(others)} and {last}"


def _with_article(noun: str) -> str:
    if noun == "integer":
        return "an integer"
    return f"a {noun}"
