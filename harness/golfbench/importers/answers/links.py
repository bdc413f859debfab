"""Links to Attempt This Online and Try It Online. They hold their code, so nothing is fetched."""

import base64
import re
import zlib
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import msgspec

from golfbench import limits
from golfbench.errors import GolfError
from golfbench.importers.answers.allowances import excuses_of, retries_of
from golfbench.importers.answers.answer import ReadAnswer
from golfbench.importers.answers.dialects import dialect_of, entry_in
from golfbench.text import decoded, escape_surrogates
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.languages import AnswerDialect, Language, Languages

ATO_START = r"https?://(?:staging\.)?ato\.pxeger\.com/run\?"
TIO_START = r"https?://(?:tio\.run/|[\w-]{1,40}\.tryitonline\.net/)"
LINK = re.compile(rf"(?:{ATO_START}|{TIO_START})[^\s<>\"()\[\]]+")
ATO = "https://ato.pxeger.com/run?1="
LARGEST = 8 * limits.MIB


class Page(NamedTuple):
    """What a link opens."""

    language: str
    code: bytes
    options: tuple[str, ...] = ()
    header: str = ""
    footer: str = ""
    arguments: tuple[str, ...] = ()
    input: str = ""


def ato_link(page: Page, *, has_code_page: bool = False) -> str:
    def listed(words: tuple[str, ...]) -> str:
        return msgspec.json.encode(words).decode() if words else ""

    code, encoding = decoded(page.code), "sbcs" if has_code_page else "utf-8"
    if escape_surrogates(code) != code or "\r" in code:  # which a text area would change
        code, encoding = base64.b64encode(page.code).decode(), "base64"
    fields = [page.language, listed(page.options), page.header, "utf-8", code, encoding, page.footer, "utf-8"]
    packed = msgspec.msgpack.encode([*fields, listed(page.arguments), page.input, "utf-8"])
    return ATO + base64.urlsafe_b64encode(zlib.compress(packed, 9, -15)).decode().rstrip("=")


def _is_ato(link: str) -> bool:
    return bool(re.match(ATO_START, link))


def page_of(link: str) -> Page:
    if not LINK.fullmatch(link):
        raise GolfError("only a link to ato.pxeger.com or tio.run holds its code; save the code in a file")
    try:
        return _ato_page(link) if _is_ato(link) else _tio_page(link)
    except (ValueError, LookupError, TypeError, AttributeError, zlib.error, msgspec.DecodeError):
        raise GolfError("the link is damaged or cut short; copy the whole of it") from None


def _unpacked(text: str, extra: bytes) -> bytes:
    inflater = zlib.decompressobj(-15)
    content = inflater.decompress(base64.b64decode(unquote(text) + "==", extra), LARGEST + 1)
    limits.check_size(len(content), LARGEST, "what the link holds")
    if not inflater.eof:
        raise ValueError
    return content


def _ato_page(link: str) -> Page:
    query = dict(part.partition("=")[::2] for part in link.partition("?")[2].partition("#")[0].split("&"))
    packed = _unpacked(query.get("1") or query["0"], b"-_")
    try:
        fields = msgspec.msgpack.decode(packed, type=list)
    except RecursionError:  # this format has no brackets to count beforehand
        raise limits.too_deep("what the link holds") from None
    limits.check_value(fields, "what the link holds")
    if "1" not in query:
        fields.insert(1, "")
    language, options, _, _, code, encoding = fields[:6]
    if len(fields) > 11:  # the options are then a script that runs it
        options = ""
    source = base64.b64decode(code + "==") if encoding == "base64" else code.encode()
    arguments = fields[8] if "1" in query else ""
    return Page(language.lower(), source, _words(options), arguments=_words(arguments))


def _words(listed: str) -> tuple[str, ...]:
    return tuple(map(str, msgspec.json.decode(listed.strip() or "[]", type=tuple[str | int | float, ...])))


def _tio_page(link: str) -> Page:
    named, _, state = link.rpartition("#")
    language = re.split("[/#]", named)[-1]
    if host := re.search(r"//([\w-]+)\.tryitonline", named):
        language = host[1]
    state = state.replace("-", "@").replace("_", "/")  # the site takes either alphabet
    if "code=" in state:  # the oldest form
        fields = dict(part.partition("=")[::2] for part in state.split("&"))
        code, *words = (
            base64.b64decode(unquote(text) + "==", b"@/")
            for text in [fields["code"], *filter(None, fields.get("args", "").split("+"))]
        )
        return Page(language, code, arguments=tuple(map(decoded, words)))
    content = (language.encode() + b"\xff" if language else b"") + _unpacked(state, b"@/")
    main, *extras = (part.split(b"\xff") for part in content.partition(b"\xf5")[0].split(b"\xfe"))
    options = [
        word.decode() for name, *words in extras if name in (b"options", b"cflags") for word in words if word
    ]
    return Page(main[0].decode().lower(), main[2], tuple(options), arguments=tuple(map(decoded, main[5:])))


class Linked(NamedTuple):
    """A link in the terms of our own languages."""

    id: str  # the site's name for the language
    language: Language | None
    code: bytes
    flags: tuple[str, ...]
    description: str  # such as "tio/charcoal -v", which a dialect's `link` is matched against

    @property
    def dialect(self) -> AnswerDialect | None:
        if not self.language:
            return None
        return dialect_of(self.language, link=self.description)

    @property
    def is_countable(self) -> bool:
        return not self.dialect or self.dialect.is_counted


def open_link(link: str, languages: Languages) -> Linked:
    page, is_ato = page_of(link), _is_ato(link)
    description = " ".join([f"{'ato' if is_ato else 'tio'}/{page.language}", *page.options, *page.arguments])
    language = _language_of(page.language, languages, is_ato=is_ato)
    flags = _flags_of(page, language, is_ato=is_ato) if language else page.options
    return Linked(page.language, language, page.code, flags, description[:1000])


def _language_of(site_id: str, languages: Languages, *, is_ato: bool) -> Language | None:
    """The same id may mean one thing on each site. A workspace's own languages come first."""
    for ids in (slice(0, 1) if is_ato else slice(1, None), slice(None)):
        for language in reversed(languages.all.values()):
            if site_id and site_id in language.link_ids[ids]:
                return language
    return languages.called(site_id)


def _flags_of(page: Page, language: Language, *, is_ato: bool) -> tuple[str, ...]:
    """What the site gives the interpreter, less what our own command gives it anyway."""
    words = page.options
    if "{letters}" in language.link.options:  # the first word after the file, wherever it was typed
        return tuple("".join([*words, *page.arguments][:1]).lstrip("-"))
    if not is_ato and page.language in language.link.flags_in_arguments:
        words += tuple(word for word in page.arguments if word.startswith("-"))
    return tuple(dict.fromkeys(word for word in words if word not in language.link.options))


def read_link(
    challenge: Challenge, link: str, path: Path, languages: Languages, overrides: dict[str, Any]
) -> ReadAnswer:
    """Only the code counts, as on the site: the header and the footer are there to call it."""
    linked = open_link(link, languages)
    language = linked.language
    if "language" in overrides:
        language = languages.named(overrides["language"])
    if not language:
        raise GolfError(f"the link's language, {linked.id}, is not set up; name one with --language")
    dialect = dialect_of(language, link=linked.description)
    if dialect and not dialect.is_counted:
        raise GolfError(f"the link holds {dialect.name}, not the golfed program; save that in a file")
    stated = {"flags": linked.flags} | overrides
    entry = entry_in(challenge, path, linked.code, language, dialect, stated, languages)
    excuses = excuses_of(entry, dialect, is_surely_code=True)
    return ReadAnswer(entry=entry, can_run=True, retries=retries_of(entry, languages), excuses=excuses)
