"""An Attempt This Online page that runs a challenge's cases on an entry."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from golfbench.authoring import Case
from golfbench.execute.convention.convention import Convention
from golfbench.execute.run import Job
from golfbench.execute.toolchain import version_of
from golfbench.importers.answers.links import Page, ato_link
from golfbench.judge.judge import Judge
from golfbench.long_integers import json_text, text_of
from golfbench.text import decoded, encoded, escape_surrogates
from golfbench.workspace.entries import Entry
from golfbench.workspace.phrases import AnswerSource
from golfbench.workspace.settings import read_toml

MOST_CASES, MOST_CHARACTERS = 30, 6000  # of the inputs, so that the link fits into an answer
SITE = "Attempt This Online"
UNNAMED = "(unnamed)"


class Templates(msgspec.Struct, frozen=True):
    """`demos.toml` explains these."""

    unnamed: str = "(?!)"
    header: str = ""
    opening: str = ""
    evaluate: str = ""
    footer: str = ""
    callee: str = "{name}"
    group: str = "({})"
    returned: str = ""
    printed: str = ""
    changed: str = ""
    take: str = "{call}"
    each_input: str = ""
    list: str = "[{}]"
    string: str = "{}"
    integer: str = "{}"
    list_argument: str = ""
    string_argument: str = ""
    takes_nested: bool = True
    takes_mappings: bool = False
    words: tuple[str, str, str] = ("true", "false", "null")
    escaped: str = ""  # characters that mean something in a string

    def quoted(self, text: str) -> str:
        escapes = {ord(character): "\\" + character for character in self.escaped}
        return json.dumps(text, ensure_ascii=False).translate(escapes)

    def literal(self, value: Any) -> str:
        """The value as source code of the language."""
        if isinstance(value, Sequence) and not isinstance(value, str):
            return self.list.replace("{}", ",".join(map(self.literal, value)))
        if value is None or isinstance(value, bool):
            return self.words[(True, False, None).index(value)]
        if isinstance(value, str):
            return self.string.replace("{}", self.quoted(value))
        if isinstance(value, int):
            return self.integer.replace("{}", json_text(value))
        if isinstance(value, dict) and not self.takes_mappings:
            raise NoLink("its footer would have to spell a mapping")
        return json_text(value)

    def argument(self, value: Any) -> str:
        """Like `literal`, for a whole argument."""
        if isinstance(value, str) and self.string_argument:
            return _filled(self.string_argument, whole=self.literal(value), length=str(len(encoded(value))))
        if isinstance(value, str) or not isinstance(value, Sequence):
            return self.literal(value)
        if not self.takes_nested and not all(isinstance(item, int) for item in value):
            raise NoLink("its footer could only pass a list of integers")
        parts = {"whole": self.literal(value), "items": ",".join(map(self.literal, value))}
        return _filled(self.list_argument or "{whole}", length=str(len(value)), **parts)


class Demo(msgspec.Struct, frozen=True):
    title: str  # the language, with its version
    link: str = ""
    cases: int = 0  # that the link runs
    obstacle: str = ""  # why there is no link


class NoLink(Exception):
    """A link would not run the entry. The message says why."""


def demo_of(judge: Judge, entry: Entry) -> Demo:
    """The entry's title, and a link if the site can run it. Call it on a worker."""
    try:
        page, count = _page_for(judge, entry)
    except NoLink as obstacle:
        return Demo(_title(entry), obstacle=str(obstacle))
    return Demo(_title(entry), ato_link(page, has_code_page=bool(entry.language.code_page)), count)


def _page_for(judge: Judge, entry: Entry) -> tuple[Page, int]:
    """The page, and how many cases it runs."""
    language = entry.language
    if not (language.link_ids and language.link_ids[0]) or entry.output == "window":
        raise NoLink(f"{SITE} does not run this entry's {language.name}")
    if re.search(language.link.unfit, decoded(entry.source)):
        raise NoLink(f"{SITE} {language.link.unfit_reason or 'cannot run this source'}")
    convention = judge.convention(entry)
    templates = _templates_for(entry, convention)
    cases = _cases_that_fit(judge.suite(entry.challenge).shared(entry.config))
    if convention.is_endless and cases:
        cases = [max(cases, key=lambda case: case.input)]
    page = Page(language.link_ids[0], language.runnable(entry.source))
    if convention.is_function:
        page, count = _function_page(page, templates, convention, cases, entry)
    else:
        page, count = _program_page(page, templates, [*map(convention.job, cases)], entry.flags)
    if page.arguments and not language.link.has_arguments:
        raise NoLink(f"{SITE} cannot give arguments to a program in {language.name}")
    return page._replace(options=_options(entry, page)), count


def _templates_for(entry: Entry, convention: Convention) -> Templates:
    table = read_toml(Path(__file__).with_name("demos.toml")).get(entry.language.id, {})
    if variant := convention.spec.input.variant:
        # Without templates for the variant, a call would get its arguments in the wrong form.
        own = table.get("variants", {}).get(variant)
        if not own:
            return Templates()
        table = table | own
    return msgspec.convert(table, Templates)


def _options(entry: Entry, page: Page) -> tuple[str, ...]:
    """The entry's flags as the site takes them, among what makes it run the language as we do."""
    template = entry.language.link.options
    if entry.flags and not {"{flags}", "{letters}"} & {*template}:
        raise NoLink(f"{SITE} has no flag {entry.flags[0]} for {entry.language.name}")
    options: list[str] = []
    for word in template:
        if word == "{flags}":
            options += entry.flags
        elif word != "{letters}":
            options.append(word)
        elif entry.flags or page.arguments:  # or else the first argument would be taken for the flags
            options.append("".join(entry.flags))
    return tuple(options)


def _title(entry: Entry) -> str:
    language = entry.language
    said = version_of(language)
    # The digits in a name, such as V8 or 05AB1E, are no version.
    found = re.search(r"\d+\.\d+", said) or re.search(r"(?<!\w)\d+(?!\w)", said)
    template = language.title or f"{language.name} {{version}}"
    return template.replace("{version}", found[0] if found else "").replace(" )", ")").strip()


def _cases_that_fit(cases: Sequence[Case]) -> list[Case]:
    chosen: list[Case] = []
    room = MOST_CHARACTERS
    for case in cases:
        if len(chosen) == MOST_CASES:
            break
        size = _written_length(case.input)
        if size <= room:
            chosen.append(case)
            room -= size
    return chosen


def _written_length(value: Any) -> int:
    try:
        return len(repr(value))
    except ValueError:  # it holds an integer that is too long for `repr`
        return len(text_of(value))


def _filled(template: str, **values: str) -> str:
    return re.sub(r"\{(\w+)\}", lambda match: values.get(match[1], match[0]), template)


def _program_page(
    page: Page, templates: Templates, jobs: Sequence[Job], flags: Sequence[str]
) -> tuple[Page, int]:
    """The page that runs a program, and how many cases it runs."""
    inputs = [(escape_surrogates(decoded(job.stdin)), job.arguments) for job in jobs]
    is_plain = not page.code.startswith((b"#", b"PK"))  # a first line of that kind must stay first
    if templates.each_input and len(inputs) > 1 and is_plain:
        header = _filled(
            templates.each_input, cases=templates.literal(inputs), flags=templates.literal(flags)
        )
        return page._replace(header=header), len(inputs)
    if not inputs:
        return page, 0
    stdin, arguments = inputs[0]
    return page._replace(input=stdin, arguments=arguments), 1


def _function_page(
    page: Page, templates: Templates, convention: Convention, cases: Sequence[Case], entry: Entry
) -> tuple[Page, int]:
    """The page that calls a function, and how many cases it runs."""
    source = escape_surrogates(decoded(page.code))
    name = convention.spec.input.function or entry.function_name
    is_bare_expression = bool(re.match(templates.unnamed, source))
    header = ""
    if not source.startswith("<?"):  # a PHP entry may bring its own opening tag
        header = templates.opening
    prelude = ""
    if not name and not is_bare_expression:
        name = _last_defined(source)
    if name in ("", UNNAMED):
        name = _unused_name(source)
        if is_bare_expression:
            header = templates.header.replace("f=", f"{name}=")
        else:
            evaluate = templates.evaluate.replace("f=", f"{name}=", 1)
            prelude = _filled(evaluate, source=templates.quoted(source))
    if not _call_template(templates, convention):
        raise NoLink(f"golfbench cannot write the code that calls this {entry.language.name} function")
    calls = [_call_code(templates, convention, name, case) for case in cases]
    footer = prelude + _filled(templates.footer, name=name, calls="\n".join(calls))
    return page._replace(header=header, footer=footer), len(calls)


def _last_defined(source: str) -> str:
    defined: list[str] = re.findall(r"(?m)^(?:def |function |sub )?(\w+)(?:=|\()", source)
    if not defined:
        return UNNAMED
    return defined[-1]


def _unused_name(source: str) -> str:
    for name in ("f", "F"):
        if not re.search(rf"\b{name}\b", source):
            return name
    return "answer_"


def _call_template(templates: Templates, convention: Convention) -> str:
    """The template that shows one call's answer; empty if the language has none for this convention."""
    answer_source = convention.spec.output.source or AnswerSource.RETURNED
    if answer_source == AnswerSource.RETURNED:
        return templates.returned
    if answer_source == AnswerSource.PRINTED:
        return templates.printed
    return templates.changed


def _call_code(templates: Templates, convention: Convention, name: str, case: Case) -> str:
    """The footer's code for one case."""
    output = convention.spec.output
    answer_source = output.source or AnswerSource.RETURNED
    request = convention.job(case).request
    arguments = [*map(templates.argument, request["arguments"])]
    changed_value = ""
    if answer_source == AnswerSource.IN_PLACE:  # the template keeps that argument in the variable `a`
        changed_value = arguments[output.argument]
        arguments[output.argument] = "a"
    groups = [",".join(arguments)]
    if request.get("curried"):
        groups = arguments
    call = _filled(templates.callee, name=name)
    for group in groups:
        call += templates.group.replace("{}", group)
    if "take" in request and answer_source == AnswerSource.RETURNED:
        call = _filled(templates.take, call=call, count=str(request["take"]))
    label = templates.quoted(json_text(request["arguments"], ensure_ascii=False)[1:-1])
    return _filled(_call_template(templates, convention), label=label, call=call, value=changed_value)
