"""Turn a case's input into what an entry is given."""

from typing import Any

from golfbench.authoring import Case
from golfbench.execute.convention import sequence
from golfbench.execute.convention.context import ConventionContext
from golfbench.execute.convention.forms import FORMS, backwards, leaves, nesting_of, shifted
from golfbench.execute.convention.spec import ConventionSpec, InputSpec, Origin
from golfbench.execute.run import Job
from golfbench.long_integers import json_text, text_of
from golfbench.text import encoded
from golfbench.workspace.phrases import AnswerSource, Form, Grouping, Joint, Spelling

SEPARATORS = {Spelling.SPACES: " ", Spelling.COMMAS: ",", Spelling.LINES: "\n"}
PARTED = {Grouping.WORDS: Form.WORDS, Grouping.FIELDS: Form.FIELDS, Grouping.FRACTIONS: Form.FRACTIONS}
JOINTS = {Joint.NEWLINE: "\n", Joint.SPACE: " ", Joint.COMMA: ","}


def split(given: Any, *, into_several: bool) -> list[Any]:
    """A case's input as the challenge's arguments: itself, or else its lines or its items."""
    if given is None:
        return []
    if into_several and isinstance(given, str):
        return given.split("\n")
    if into_several and isinstance(given, list):
        return [*given]
    return [given]


def arguments_for(spec: ConventionSpec, context: ConventionContext, case: Case) -> list[Any]:
    """The values that the entry gets, in its own order and forms."""
    wanted = spec.input
    if not wanted.has_input:
        return []
    if spec.origin == Origin.BUNDLE:
        return split(case.input, into_several=isinstance(case.input, list))
    is_several = wanted.splits
    if is_several is None:
        is_several = context.argument_count > 1
    arguments = split(case.input, into_several=is_several)
    if not arguments:
        return []
    if spec.origin == Origin.DECLARED:
        # `input` gives the form of a function's text. A program reads the text, and data stays as it is.
        if spec.is_function and isinstance(case.input, str):
            return _arranged(wanted, arguments)
        return arguments
    if wanted.is_reversed:
        arguments = [*map(backwards, arguments)]
    if wanted.counts_terms:
        arguments = [sequence.place_of(case, context)]
    elif wanted.first_index is not None:
        step = wanted.first_index - context.first_index
        for place, argument in enumerate(arguments):
            if _is_index(place + 1, context):
                arguments[place] = shifted(argument, step)
    return _arranged(wanted, arguments)


def _is_index(argument_number: int, context: ConventionContext) -> bool:
    if context.is_sequence:
        return argument_number == 1
    return argument_number in context.settings.indices


def job_for(spec: ConventionSpec, context: ConventionContext, case: Case) -> Job:
    """A request for a function's driver, or else a program's arguments or standard input."""
    wanted = spec.input
    arguments = arguments_for(spec, context, case)
    is_endless = sequence.is_endless(spec, context)
    is_enough = None
    if is_endless and spec.output.source == AnswerSource.PRINTED:
        is_enough = sequence.printed_enough(case, context)
    if spec.is_function:
        request: dict[str, Any] = {"function": wanted.function, "arguments": arguments}
        if spec.origin == Origin.DECLARED:
            request["brief"] = True
        if wanted.is_curried:
            request["curried"] = True
        if wanted.variant:
            request["variant"] = wanted.variant
        if is_endless:
            request["take"] = sequence.terms_to_take(case, context)
        return Job(request=request, is_enough=is_enough)
    words = [_as_text(argument, wanted.spelling, spec.origin) for argument in arguments]
    if wanted.io == "argv":
        return Job(arguments=tuple(words), is_enough=is_enough)
    if spec.origin == Origin.BUNDLE:
        text = "".join(f"{word}\0" for word in words) or context.language.empty_input
    else:
        text = JOINTS[wanted.joint].join(words)
        if words and wanted.ends_line:
            text += "\n"
    return Job(encoded(text), is_enough=is_enough)


def _arranged(wanted: InputSpec, arguments: list[Any]) -> list[Any]:
    if wanted.grouping == Grouping.ITEMS and isinstance(arguments[0], list):
        arguments = arguments[0]
    if wanted.grouping in (Grouping.LEAVES, Grouping.FLAT_LIST):
        arguments = leaves(arguments)
    if wanted.grouping in PARTED:
        arguments = leaves(FORMS[PARTED[wanted.grouping]](arguments))
    if forms := wanted.forms:
        arguments = [FORMS[forms[place % len(forms)]](value) for place, value in enumerate(arguments)]
    if wanted.io == "function" and wanted.spelling in SEPARATORS:
        joint = SEPARATORS[wanted.spelling]
        arguments = [
            joint.join(map(text_of, value)) if isinstance(value, list) else value for value in arguments
        ]
    if len(wanted.order) == len(arguments):
        arguments = [arguments[place] for place in wanted.order]
    if wanted.grouping in (Grouping.ONE_LIST, Grouping.FLAT_LIST):
        return [arguments]
    if wanted.io == "function" and wanted.joint:
        return [JOINTS[wanted.joint].join(map(text_of, arguments))]
    return arguments


def _as_text(value: Any, spelling: Spelling, origin: Origin) -> str:
    """One argument as a program reads it."""
    if isinstance(value, str) and spelling != Spelling.LITERALS:
        return value
    if isinstance(value, list) and spelling in SEPARATORS:
        depth = nesting_of(value)
        separator = SEPARATORS[spelling]
        if depth > 1:  # a line for each row, and a blank line between grids
            separator = "\n" * (depth - 1)
        if spelling == Spelling.LINES:  # the items of a row share its line
            spelling = Spelling.SPACES
        return separator.join(_as_text(item, spelling, origin) for item in value)
    if origin == Origin.DETECTED:  # as a golfer would write it
        return json_text(value, ensure_ascii=False, separators=(",", ":"))
    return json_text(value)
