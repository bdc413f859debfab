"""A golfed file, with its options settled."""

import os
import re
from decimal import Decimal
from pathlib import Path

import msgspec

from golfbench.errors import GolfError, unknown
from golfbench.files import check_plain, digest, display_path
from golfbench.limits import MIB
from golfbench.text import decoded, escape_surrogates
from golfbench.workspace.challenge import Challenge, TestConfig
from golfbench.workspace.languages import Language, Languages, on_code_golf
from golfbench.workspace.phrases import BY_INPUT, BY_IO, Phrase, check_phrases
from golfbench.workspace.settings import EntryOptions, InputForm, Io, OutputForm
from golfbench.workspace.standard_library import without_packages

LONGEST_FLAGS = 80  # characters; an entry can read its own command line, so more could hold its code


class SourceReview(msgspec.Struct, frozen=True):
    """What a challenge's rules and hooks make of one source."""

    breach: str = ""  # how it breaks a rule
    earned: tuple[str, ...] = ()  # bonuses and penalties, claimed or not
    score: Decimal | None = None  # from score.py

    def __post_init__(self) -> None:
        if self.score is not None and not (self.score.is_finite() and abs(self.score.adjusted()) < 400):
            raise ValueError("a score is a finite number")


class Entry(msgspec.Struct, frozen=True):
    challenge: Challenge
    path: Path
    source: bytes
    language: Language
    io: Io = "stdin"
    input: InputForm = "text"
    output: OutputForm = "stdout"
    bonus: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    near_miss: bool = False
    author: str = ""
    explanation: str = ""
    function: str = ""  # its name, where that is pinned
    pins: tuple[str, ...] = ()  # phrases that its convention must have
    is_stated: bool = False  # `io` or `input` was given
    unread: int = 0  # bytes past the source limit, which are counted but not loaded
    label: str = ""  # what to call it where its name would not tell it from another
    place: str = ""  # its path from the workspace's root, if it is one of the workspace's entries
    has_namesake: bool = False  # another entry of its challenge has the same file name
    review: SourceReview | None = None  # the judge adds it, where the challenge has rules or hooks

    @property
    def breach(self) -> str:
        if self.review is None:
            return ""
        return self.review.breach

    @property
    def name(self) -> str:
        """No two entries of a workspace's challenge share one."""
        if self.has_namesake:
            return escape_surrogates(self.place)
        return escape_surrogates(self.path.name)

    @property
    def function_name(self) -> str:
        """The name that the user or the challenge gives its function, if either does."""
        return self.function or self.challenge.settings.function

    @property
    def config(self) -> TestConfig:
        return self.challenge.config(self.bonus, window=self.output == "window")

    @property
    def digest(self) -> str:
        """Of the bytes, and of the options that bear on a verdict."""
        options = (self.language.id, self.io, self.input, self.output, *self.bonus, "", *self.flags)
        pinned = []
        if self.function or self.pins:
            pinned.append(repr((self.function, self.pins)))
        return digest(self.source, *options, *pinned)

    def with_source(self, source: bytes) -> "Entry":
        return msgspec.structs.replace(self, source=source, unread=0, review=None)


def read_entry(
    challenge: Challenge,
    path: Path,
    options: EntryOptions,
    languages: Languages,
    *,
    counts_any_language: bool = False,
) -> Entry:
    check_plain(path)
    with path.open("rb") as file:
        source = file.read(int(challenge.settings.source_limit * MIB) + 1)
        unread = max(0, os.fstat(file.fileno()).st_size - len(source))
    entry = make_entry(challenge, path, source, options, languages, counts_any_language=counts_any_language)
    return msgspec.structs.replace(entry, unread=unread)


def make_entry(
    challenge: Challenge,
    path: Path,
    source: bytes,
    options: EntryOptions,
    languages: Languages,
    *,
    counts_any_language: bool = False,
) -> Entry:
    """Settle the options against the challenge and the language. Raises GolfError where they conflict.

    With `counts_any_language`, an unknown extension is taken for a language that is only counted.
    """
    language = _language_for(challenge, path, options, languages, counts_any_language)
    bonus = _as_tuple(options.bonus)
    flags = options.flag_list
    if language.raw_flag and language.raw_flag not in flags and not _is_utf8(source):
        flags += (language.raw_flag,)
    challenge.bonuses(bonus)  # raises if a claim is not allowed
    _check_flags(language, flags)
    io = options.io or challenge.settings.io
    pins = _as_tuple(options.convention)
    check_phrases(pins, language.variants)
    settings = challenge.settings
    if pins and not settings.finds_conventions:
        if set(pins) != {Phrase.NO_FINAL_NEWLINE} or settings.site.bundles_tests:
            raise GolfError('`convention` has no effect without rules = "stack-exchange" in the challenge')
        if io != "stdin":
            raise GolfError(f"the convention '{Phrase.NO_FINAL_NEWLINE}' has no effect without io = 'stdin'")
    stated_io = options.io or settings.stated_io
    stated_input = options.input or settings.stated_input
    if settings.finds_conventions:
        pins += BY_IO.get(stated_io or "", ()) + BY_INPUT.get(stated_input or "", ())
        if options.function or "function" in pins:
            io = "function"
    elif options.function and io != "function":
        raise GolfError("`function` has no effect without io = 'function'")
    if language.run and not _supports_io(language, io, challenge):
        raise GolfError(f"a {language.name} entry cannot have io = '{io}'; give it io = 'stdin'")
    if io == "function" and options.output == "window":
        raise GolfError("an entry that draws in a window must be a program, not a function")
    return Entry(
        challenge=challenge,
        path=path,
        source=source,
        language=language,
        io=io,
        input=options.input or challenge.settings.input,
        output=options.output,
        bonus=bonus,
        flags=flags,
        near_miss=options.expect == "fail",
        function=options.function,
        pins=tuple(dict.fromkeys(pins)),
        is_stated=bool(stated_io or stated_input),
        author=options.author,
        explanation=options.explanation.strip(),
    )


def loose_entry(challenge: Challenge, source: bytes, options: EntryOptions, languages: Languages) -> Entry:
    """An entry that has no file. The options must name its language."""
    extensions = languages.named(options.language or "").extensions
    return make_entry(challenge, Path("entry" + "".join(extensions[:1])), source, options, languages)


def _language_for(
    challenge: Challenge, path: Path, options: EntryOptions, languages: Languages, counts_any: bool
) -> Language:
    """The entry's language, as the challenge's site and rules change it."""
    settings = challenge.settings
    language = languages.of_file(path)
    if options.language:
        language = languages.named(options.language)
    if language is None and path.suffix and (counts_any or settings.site.overrides_languages):
        # A site or a golfer may use languages that are not set up here. Those are counted, and skipped.
        name = escape_surrogates(path.suffix[1:])
        language = Language(id=name, name=name)
    if language is None:
        advice = "Name one with --language or in entries.toml; `golf languages` lists them"
        raise GolfError(f"{display_path(path)}: no language has the extension '{path.suffix}'. {advice}")
    if settings.site.overrides_languages:
        # Its Python has no packages already.
        return on_code_golf(language, is_quine=settings.kind == "quine")
    if settings.standard_library_only:
        return without_packages(language)
    return language


def _as_tuple(one_or_many: str | tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(one_or_many, str):
        return (one_or_many,)
    return one_or_many


def _is_utf8(source: bytes) -> bool:
    text = decoded(source)
    return escape_surrogates(text) == text


def _supports_io(language: Language, io: Io, challenge: Challenge) -> bool:
    if io == "function":
        return language.has_functions
    if io == "argv":
        return language.argv or challenge.settings.site.bundles_tests
    return True


def _check_flags(language: Language, flags: tuple[str, ...]) -> None:
    """Flags cost nothing, so they must not be able to carry a program."""
    if sum(len(flag) for flag in flags if flag not in language.flags) > LONGEST_FLAGS:
        raise GolfError(
            f"more than {LONGEST_FLAGS} characters of flags are not allowed, since none is counted"
        )
    for flag in flags:
        if not language.allows(flag):
            cause = f"{flag} could carry code or data, and flags are not counted"
            if not language.flag_pattern:
                cause = unknown(f"{language.name} flag", flag, language.flags)
            raise GolfError(f"flag not allowed: {cause}")
        if flags.count(flag) > 1:
            raise GolfError(f"the flag {flag} is given twice")
    if flags and language.run and not {"{flags}", "{letters}"} & {*re.findall(r"{\w+}", repr(language))}:
        raise GolfError(f"`flags` has no effect: no command of {language.name} in golf.toml has {{flags}}")
