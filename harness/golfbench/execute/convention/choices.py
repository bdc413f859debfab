"""Every convention that a challenge allows an entry, the plainest first."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Any

from msgspec.structs import replace

from golfbench.execute.convention.context import ConventionContext
from golfbench.execute.convention.encoder import PARTED, split
from golfbench.execute.convention.forms import (
    FORMS,
    are_fractions,
    forms_for,
    have_fields,
    have_one_case,
    have_words,
    leaves,
    nesting_of,
    outline_of,
)
from golfbench.execute.convention.spec import InputSpec, OutputSpec
from golfbench.execute.convention.variants import suits
from golfbench.execute.listing import Defined
from golfbench.workspace.phrases import (
    BY_CRASH,
    FIXED_SIDE,
    AnswerSource,
    Form,
    Grouping,
    Joint,
    Phrase,
    Spelling,
    TextForm,
    Truth,
)
from golfbench.workspace.settings import Io

MOST_PERMUTED = 4  # arguments; more are only tried forwards and backwards
MOST_FLATTENED = 9  # values, as in a matrix of three by three
Columns = list[list[Any]]  # for each argument, the values that it takes in the cases


def input_specs(
    context: ConventionContext, functions: Sequence[Defined], only: Io | None, pins: Sequence[str]
) -> list[InputSpec]:
    """Every way to pass the input, the likeliest first.

    `only` is for a challenge with a kind but no site, which leaves an entry's input as it is.
    """
    specs = [spec for function in functions for spec in _calls(context, function)]
    specs += _programs(context)
    if only:
        ends_line = Phrase.NO_FINAL_NEWLINE not in pins
        specs = [spec for spec in specs if spec.io == only and spec.ends_line == ends_line]
        specs = [spec for spec in specs if not _distance_from_plain(replace(spec, ends_line=True))]
    if "input" in context.settings.reverse:
        specs += [replace(spec, is_reversed=True) for spec in specs if spec.has_input]
    counted = (variant for spec in specs for variant in _counting_variants(context, spec))
    return sorted(counted, key=lambda spec: _unlikeliness(spec, functions))


def output_specs(context: ConventionContext, given: InputSpec, pins: Sequence[str]) -> list[OutputSpec]:
    """Every way to read the output. Where the entry chooses its values, the caller fills them in."""
    settings = context.settings
    expected = [case.expected for case in context.cases]
    specs = [OutputSpec(AnswerSource.PRINTED)]
    if given.io == "function":
        specs.insert(0, OutputSpec(AnswerSource.RETURNED))
        if settings.kind in ("", "random") and any(isinstance(value, list | str) for value in expected):
            specs += [OutputSpec(AnswerSource.IN_PLACE, place) for place in range(context.argument_count)]
    if settings.kind == "decision":
        return [replace(spec, truth=truth) for truth in _truths(context, pins) for spec in specs]
    specs = [replace(spec, text=form) for form in _text_forms(context) for spec in specs]
    if settings.own_values and len(context.cases) > len(context.answers) + 1:  # or else any outputs would do
        specs += [replace(spec, truth=Truth.OWN_VALUES) for spec in specs if _is_given_plainly(spec)]
    if "output" in settings.reverse and given.is_reversed:  # an entry orders both sides alike
        specs = [replace(spec, is_reversed=True) for spec in specs]
    elif settings.reverse == ("output",):
        specs += [replace(spec, is_reversed=True) for spec in specs]
    if context.free_character:
        specs += [replace(spec, character="") for spec in specs]
    if "output" not in settings.indices:
        return specs
    from_other_index = [replace(spec, first_index=1 - context.first_index) for spec in specs]
    if len(settings.indices) == 1:
        return specs + from_other_index
    # Where an argument is an index too, the entry counts both alike.
    if given.first_index is None:
        return specs
    return from_other_index


def _is_given_plainly(spec: OutputSpec) -> bool:
    return not spec.text and spec.source != AnswerSource.IN_PLACE


def _truths(context: ConventionContext, pins: Sequence[str]) -> list[Truth]:
    if pinned := [truth for truth in BY_CRASH if truth in pins]:
        return [*pinned]
    truths = [Truth.TRUTHY]
    # With one answer alone among the cases, a constant would pass under either of these.
    has_both = len({bool(case.expected) for case in context.cases}) == 2
    if has_both and context.settings.swap:
        truths.append(Truth.SWAPPED)
    if has_both and context.settings.two_values:
        truths.append(Truth.TWO_VALUES)
    for truth, word in ((Truth.FIXED_YES, "yes"), (Truth.FIXED_NO, "no")):
        # With a single case on the fixed side, the identity would pass.
        count = sum(bool(case.expected) == FIXED_SIDE[truth] for case in context.cases)
        if has_both and count > 1 and context.settings.one_value in (word, "either"):
            truths.append(truth)
    return truths


def _text_forms(context: ConventionContext) -> list[TextForm]:
    settings = context.settings
    texts = [leaf for case in context.cases for leaf in leaves(case.expected) if isinstance(leaf, str)]
    if not texts or not settings.site.detects_conventions or settings.kind == "quine":
        return [TextForm.PLAIN]
    applies = {
        TextForm.LINES: any("\n" in text for text in texts),
        TextForm.WORDS: settings.free_output and have_words(texts),
        TextForm.FIELDS: settings.free_output and have_fields(texts),
        TextForm.FRACTIONS: settings.free_output and are_fractions(texts),
    }
    return [form for form in TextForm if applies.get(form, True)]


def _counting_variants(context: ConventionContext, spec: InputSpec) -> Iterator[InputSpec]:
    """The spec itself where it fits the challenge, and its variants for indices and sequences."""
    if not spec.has_input:
        if context.is_sequence or all(case.input is None for case in context.cases):
            yield spec
        return
    yield spec
    if context.is_sequence or any(place != "output" for place in context.settings.indices):
        yield replace(spec, first_index=1 - context.first_index)
    if context.is_sequence:
        yield replace(spec, counts_terms=True)


def _arrangements(context: ConventionContext, base: InputSpec) -> Iterator[tuple[InputSpec, Columns]]:
    """Each order and grouping of the arguments."""
    is_several = context.argument_count > 1
    rows = [split(case.input, into_several=is_several) for case in context.cases]
    if not any(rows):
        return
    yield from _orders(context, base, rows)
    if not is_several and all(isinstance(row[0], list) for row in rows):
        yield from _orders(context, replace(base, grouping=Grouping.ITEMS), [row[0] for row in rows])
    if context.settings.free_input:
        yield from _parted(context, base, rows)
    if _can_be_flattened(context):
        flat_rows = [*map(leaves, rows)]
        columns = [[*column] for column in zip(*flat_rows, strict=True)]
        yield replace(base, grouping=Grouping.LEAVES), columns
        yield replace(base, grouping=Grouping.FLAT_LIST), columns


def _parted(
    context: ConventionContext, base: InputSpec, rows: list[list[Any]]
) -> Iterator[tuple[InputSpec, Columns]]:
    """A text such as `06:32` as several arguments, if every case has as many."""
    texts = [column for column in zip(*rows, strict=False) if any(isinstance(value, str) for value in column)]
    if not texts or any(isinstance(value, list) for row in rows for value in row):
        return
    for grouping, form in PARTED.items():
        if all(form in forms_for(column, is_free=True) for column in texts):
            parted = [leaves(FORMS[form](row)) for row in rows]
            if len(set(map(len, parted))) == 1 and len(parted[0]) <= MOST_FLATTENED:
                yield from _orders(context, replace(base, grouping=grouping), parted)


def _can_be_flattened(context: ConventionContext) -> bool:
    """Two points may be four numbers. That loses nothing if every input has the same outline.

    Where the output has as many values, flattening may be a part of the task.
    """
    first = context.cases[0].input
    if nesting_of(first) < 2 or not 1 < len(leaves(first)) <= MOST_FLATTENED:
        return False
    if any(len(leaves(case.expected)) == len(leaves(first)) for case in context.cases):
        return False
    return len({outline_of(case.input) for case in context.cases}) == 1


def _orders(
    context: ConventionContext, spec: InputSpec, rows: list[list[Any]]
) -> Iterator[tuple[InputSpec, Columns]]:
    if len(set(map(len, rows))) > 1:  # no argument has a place of its own
        yield spec, [[item for row in rows for item in row]]
        return
    columns = [[*column] for column in zip(*rows, strict=True)]
    places = tuple(range(len(columns)))
    is_few = len(places) <= MOST_PERMUTED
    orders = [places, places[::-1]]
    if is_few:
        orders = [*permutations(places)]
    # A list's items are not arguments in a free order where reversing the list may be the task.
    gives_lists = any(isinstance(case.expected, list) for case in context.cases)
    if spec.grouping in (Grouping.ITEMS, *PARTED) and (gives_lists or not is_few):
        orders = [places]
    for order in orders:
        ordered = spec
        if order != places:
            ordered = replace(spec, order=order)
        yield ordered, columns
        if len(columns) > 1 and spec.grouping == Grouping.PLAIN:
            yield replace(ordered, grouping=Grouping.ONE_LIST), columns


def _calls(context: ConventionContext, function: Defined) -> Iterator[InputSpec]:
    """Each way to call the function."""
    base = InputSpec("function", function.name)
    needs_several = (function.takes or 0) > 1
    yield replace(base, has_input=False)
    for spec, columns in _arrangements(context, base):
        is_one_list = spec.grouping in (Grouping.ONE_LIST, Grouping.FLAT_LIST)
        if is_one_list and needs_several:
            continue
        can_curry = len(columns) > 1 and not is_one_list and function.takes in (None, 1)
        curryings = [False]
        if can_curry:
            curryings.append(True)
        variants = ("", *context.language.variants)
        for forms, is_curried, variant in product(_form_choices(context, columns), curryings, variants):
            if not any(forms):  # all are plain
                forms = ()
            varied = replace(spec, forms=forms, is_curried=is_curried, variant=variant)
            if suits(varied, columns, context):
                yield varied
        if spec.grouping == Grouping.PLAIN:
            yield from (replace(spec, spelling=spelling) for spelling in _delimiters_for(columns))
            if can_curry and not spec.order:
                yield from (replace(spec, joint=joint) for joint in _joints_for(columns))


def _joints_for(columns: Columns) -> list[Joint]:
    """A function may take words and numbers as one string, as a program reads them from one line."""
    if any(isinstance(value, list) for column in columns for value in column):
        return []
    joints = {Spelling.SPACES: Joint.SPACE, Spelling.COMMAS: Joint.COMMA}
    return [joints[spelling] for spelling in _delimiters_for([columns])]


def _delimiters_for(columns: Columns) -> list[Spelling]:
    """A function may take a list of words or numbers as one string, with a delimiter that none holds."""
    lists = [value for column in columns for value in column if isinstance(value, list)]
    items = [item for value in lists for item in value]
    if not items or not all(type(item) in (str, int, float) and item != "" for item in items):
        return []
    words = [item for item in items if isinstance(item, str)]
    delimiters = {Spelling.SPACES: " ", Spelling.COMMAS: ","}
    return [spelling for spelling, mark in delimiters.items() if not any(mark in word for word in words)]


def _form_choices(context: ConventionContext, columns: Columns) -> list[tuple[Form, ...]]:
    """Every mix of forms for a few arguments. Many all take the same form, as far as they can."""
    settings = context.settings
    options = [
        forms_for(column, with_digits=settings.digit_lists, is_free=settings.free_input) for column in columns
    ]
    for column, allowed in zip(columns, options, strict=True):
        if settings.either_case_input and have_one_case(leaves(column)):
            allowed.append(Form.OTHER_CASE)
    if len(columns) <= MOST_PERMUTED:
        return [*product(*options)]
    every_form = dict.fromkeys(form for allowed in options for form in allowed)
    return [tuple(_form_or_plain(form, allowed) for allowed in options) for form in every_form]


def _form_or_plain(form: Form, allowed: list[Form]) -> Form:
    if form in allowed:
        return form
    return Form.PLAIN


def _programs(context: ConventionContext) -> Iterator[InputSpec]:
    """Each way to give a program its input."""
    yield InputSpec("stdin", has_input=False)
    channels: list[Io] = ["stdin"]
    if context.language.argv:
        channels.append("argv")
    with_digits = context.settings.digit_lists
    for io in channels:
        for spec, columns in _arrangements(context, InputSpec(io)):
            for spelling in Spelling:
                if io == "argv":
                    yield replace(spec, spelling=spelling)
                    continue
                for joint, ends_line in product(Joint, (True, False)):
                    yield replace(spec, spelling=spelling, joint=joint, ends_line=ends_line)
            if context.settings.either_case_input and have_one_case(leaves(columns)):
                yield replace(spec, forms=(Form.OTHER_CASE,))
            as_lines = tuple(map(_lines_or_plain, columns))
            if any(as_lines):
                yield replace(spec, forms=as_lines, spelling=Spelling.LITERALS)
            if len(columns) == 1 and Form.JOINED_CHARACTERS in forms_for(columns[0]):
                yield replace(spec, forms=(Form.JOINED_CHARACTERS,))
            if len(columns) == 1 and Form.DIGITS in forms_for(columns[0], with_digits=with_digits):
                yield from (replace(spec, forms=(Form.DIGITS,), spelling=spelling) for spelling in Spelling)


def _lines_or_plain(column: list[Any]) -> Form:
    if any(isinstance(value, str) and "\n" in value for value in column):
        return Form.LINES
    return Form.PLAIN


def _distance_from_plain(spec: InputSpec) -> float:
    """How far it is from passing the input as it is. Each choice counts 1, and a rare one a little more."""
    choices = (spec.grouping, spec.order, spec.is_curried, spec.variant, spec.spelling, spec.joint)
    forms = [form for form in spec.forms if form]
    distance: float = len([choice for choice in choices if choice]) + len(set(forms))
    if spec.is_reversed:
        distance += 0.9
    if not spec.ends_line:
        distance += 1
    distance += len(forms) / 10
    rare_choices = [choice for choice in (Form.CODES in forms, spec.variant) if choice]
    return distance + len(rare_choices) / 2


def _unlikeliness(spec: InputSpec, functions: Sequence[Defined]) -> float:
    """The fractions only break ties, in the order in which golfers choose."""
    cost = _distance_from_plain(spec)
    names = [function.name for function in functions]
    if spec.io == "function":
        cost += names.index(spec.function) / 2
    elif names:  # an entry that defines a function is likelier to be one than a program
        cost += 1.5
    if spec.io == "argv":
        cost += 1 / 2
    if not spec.has_input:
        cost += 1 / 3
    if spec.counts_terms:
        cost += 1 / 4
    if spec.first_index is not None:
        cost += 1 / 5
    return cost
