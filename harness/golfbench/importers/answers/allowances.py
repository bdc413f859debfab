"""What an answer's post leaves open: other ways to run its code, and why a failure may prove nothing."""

import re

from msgspec.structs import replace

from golfbench.importers.answers.answer import Excuse
from golfbench.text import decoded
from golfbench.workspace.entries import Entry
from golfbench.workspace.languages import AnswerDialect, Language, Languages, Retry
from golfbench.workspace.phrases import Truth

BY_CRASHING = re.compile(
    r"(?i)\b(exit|return|error)[ -](code|status)|\b(presence|absence) of an? (error|exception)"
    r"|\b(errors|crashes|throws|raises)\b[^.]{0,30}\b(for|if|when|otherwise)\b"
)
BY_EXIT_CODE = re.compile(r"(?i)\b(via|by|as|through|with) (the |its |an? )?exit (code|status)")
NO_LIBRARY = (
    r"No module named|Cannot find module|cannot load such file|there is no package called"
    r"|Can't locate \S+ in @INC|Could not find module"
)


def retries_of(entry: Entry, languages: Languages, *, header: str = "", prose: str = "") -> tuple[Entry, ...]:
    """`header` is the language's name as written; leave it out where a link or the user has settled that."""
    settings = entry.challenge.settings
    if settings.site.overrides_languages:
        return ()
    source = decoded(entry.source)
    retries = []
    for retry in entry.language.retries:
        if re.search(retry.header, header, re.IGNORECASE) and re.search(retry.source, source):
            language = _language_for(retry, entry.language, languages)
            can_call = language.has_functions or entry.io != "function"
            if can_call and all(map(language.allows, entry.flags)):
                retries.append(replace(entry, language=language))
    is_open = settings.kind == "decision" and settings.site.detects_conventions and not entry.pins
    if is_open and BY_CRASHING.search(prose):
        retries.append(replace(entry, pins=(str(Truth.CRASH_IS_FALSY),)))
        if settings.swap or settings.two_values:
            retries.append(replace(entry, pins=(str(Truth.CRASH_IS_TRUTHY),)))
    return tuple(retries)


def _language_for(retry: Retry, own: Language, languages: Languages) -> Language:
    if retry.language:
        return languages.named(retry.language)
    if not retry.calls_functions:
        own = replace(own, function="", function_run=())
    return replace(own, name=retry.name or own.name, run=retry.run, env=own.env | retry.env, warm=False)


def excuses_of(
    entry: Entry, dialect: AnswerDialect | None, *, is_surely_code: bool, prose: str = ""
) -> tuple[Excuse, ...]:
    language, settings = entry.language, entry.challenge.settings
    excuses = []
    if not language.has_functions and re.match(language.function_shape, decoded(entry.source)):
        excuses.append(Excuse(f"it is a function, and only whole programs are run in {language.name}"))
    if dialect and dialect.error:
        excuses.append(Excuse(f"it may need {dialect.name}, which is not set up", dialect.error))
    if settings.site.detects_conventions and not settings.standard_library_only:
        excuses.append(Excuse("it needs a library that is not installed", NO_LIBRARY))
    if settings.site.detects_conventions and settings.kind != "decision" and BY_EXIT_CODE.search(prose):
        reason = "its output is its exit code, which is read only for a decision problem"
        excuses.append(Excuse(reason, is_void_after_pass=True))
    if not is_surely_code:
        reason = "what was read does not run, and may not be its code, since its header gives no such size"
        excuses.append(Excuse(reason, error="", is_void_after_pass=True))
    return tuple(excuses)
