"""Headers and links that look like one of our languages, but mean another version or shell of it."""

import re
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from golfbench.errors import GolfError
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.entries import Entry, make_entry
from golfbench.workspace.languages import AnswerDialect, Language, Languages
from golfbench.workspace.settings import EntryOptions, convert


def dialect_of(language: Language, *, header: str = "", link: str = "") -> AnswerDialect | None:
    for dialect in language.dialects:
        if re.search(dialect.header, header, re.IGNORECASE) or re.search(dialect.link, link):
            return dialect
    return None


def entry_in(
    challenge: Challenge,
    path: Path,
    code: bytes,
    language: Language,
    dialect: AnswerDialect | None,
    stated: dict[str, Any],
    languages: Languages,
) -> Entry:
    """Raises GolfError for a dialect that cannot be run, unless the user has named the language."""
    can_run = dialect and (dialect.run or dialect.compile)
    if dialect and not can_run and not dialect.error and "language" not in stated:
        advice = "add it to golf.toml, or name a language with --language"
        raise GolfError(f"{dialect.name} is not set up; {advice}")
    if flags := stated.get("flags"):
        stated = stated | {"flags": [flag for flag in flags if not _asks_for_retry(flag, language)]}
    options = convert({"language": language.id} | stated, EntryOptions, "its options")
    entry = make_entry(challenge, path, code, options, languages)
    if not dialect or not can_run or challenge.settings.site.overrides_languages:
        return entry
    own = entry.language
    commands = {"run": dialect.run or own.run, "compile": dialect.compile or own.compile}
    return replace(entry, language=replace(own, name=dialect.name, **commands))


def _asks_for_retry(flag: str, language: Language) -> bool:
    return any(re.fullmatch(retry.flag_pattern, flag) for retry in language.retries)
