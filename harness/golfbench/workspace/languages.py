"""Languages are data: the files in `stanzas/`, extended or overridden by a workspace's `golf.toml`."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, to_builtins
from msgspec.structs import replace

from golfbench.cache import Cache
from golfbench.errors import GolfError, unknown
from golfbench.files import display_path
from golfbench.workspace.settings import Amount, Count, Table, convert, read_toml
from golfbench.workspace.site_override import site_table

Command = tuple[str, ...]
SHIPPED = Path(__file__).with_name("stanzas")
NO_PROTOCOL = (
    "`protocol` is no longer a key; remove it. A function driver must answer the requests in"
    " docs/drivers.md, which were protocol 2"
)


class Warm(Table, frozen=True):
    """What turns the run command into a fork server."""

    flags: Command = ()
    env: dict[str, str] = {}
    rereads: bool = False  # each fork reads the source afresh, so one server can try many versions


class Link(Table, frozen=True):
    """How the sites that `link_ids` names run the language."""

    options: Command = ("{flags}",)  # with which Attempt This Online runs it as we do
    has_arguments: bool = True  # that site can give a program its arguments
    unfit: str = "(?!)"  # a source that it cannot run
    unfit_reason: str = ""
    flags_in_arguments: tuple[str, ...] = ()  # the ids for which Try It Online takes the flags from there

    def __post_init__(self) -> None:
        _check_patterns(self, "unfit")


class AnswerDialect(Table, frozen=True):
    """Another version or shell of a language. Without a command of its own, it is not run."""

    name: str
    header: str = "(?!)"  # finds it in an answer's header
    link: str = "(?!)"  # finds it in a link's site, id, options and arguments, such as "tio/charcoal -v"
    compile: Command = ()
    run: Command = ()
    is_counted: bool = True  # its text has the answer's size
    error: str = ""  # if given, it runs as the language does, and an error that matches proves nothing

    def __post_init__(self) -> None:
        _check_patterns(self, "header", "link", "error")


class Retry(Table, frozen=True):
    """Another way to run a published answer that has failed: as another language, or by another command."""

    header: str = ""  # this and `source` are regular expressions, and both must match
    source: str = ""
    language: str = ""
    name: str = ""
    run: Command = ()
    env: dict[str, str] = {}
    calls_functions: bool = False  # `run` also works with the function driver in place of the source
    flag_pattern: str = "(?!)"  # a header's flags that only ask for this way

    def __post_init__(self) -> None:
        _check_patterns(self, "header", "source", "flag_pattern")
        if bool(self.language) == bool(self.run):
            raise ValueError("give either `language` or `run`")


def _check_patterns(table: Table, *keys: str) -> None:
    for key in keys:
        _check_pattern(key, getattr(table, key))


def _check_pattern(key: str, pattern: str) -> None:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"`{key}` is not a regular expression: {error}") from None


class Language(Table, frozen=True):
    """One stanza, which is a `[languages.ID]` table. docs/languages.md describes its keys."""

    id: str = ""
    name: str = ""
    aliases: tuple[str, ...] = ()
    extensions: tuple[str, ...] = ()
    compile: Command = ()
    run: Command = ()
    window_run: Command = ()
    function: str = ""
    function_compile: Command = ()
    function_run: Command = ()
    function_echo: str = "(?!)"  # what a program prints whose last statement only names a function
    function_shape: str = "(?!)"  # a source that is only a function, where none can be called
    variants: tuple[str, ...] = ()
    falsy: tuple[str, ...] = ("", "0", "false", "False")
    print_marks: str = ""  # what it adds to a value that it prints by itself, such as R's `[1] `
    padding: tuple[str, ...] = ()
    warm: Warm | Literal[False] = False
    version: Command = ()
    needs: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    env: dict[str, str] = {}
    argv: bool = True
    startup: Annotated[float, Meta(ge=0, le=1e6)] = 0
    compile_limit: Amount = 60
    cases: Count | None = None
    flags: tuple[str, ...] = ()
    flag_pattern: str = ""
    code_page: str = ""
    also_one_byte: str = ""
    stray_bytes: tuple[tuple[int, int], ...] = ()
    packed_from: int = 0
    raw_flag: str = ""
    raw_as_text: bool = False  # the command reads only UTF-8, so it gets a file in the code page as that
    memory: Literal["address", "data"] = "address"
    spare_memory: Count = 0
    out_of_memory: str = r"(?i)out of memory|cannot allocate"
    syntax_error: str = "(?!)"  # in standard error, where the source does not parse
    noise: str = "(?!)"  # in standard error, which a failure leaves out
    edits: Literal["text", "python", "javascript", "ruby", "c"] = "text"
    sieve: Command = ()
    title: str = ""
    link_ids: tuple[str, ...] = ()
    link: Link = Link()
    dialects: tuple[AnswerDialect, ...] = ()
    retries: tuple[Retry, ...] = ()
    integer_bits: Count = 0  # where its usual integers are narrow
    install: str = ""
    self_test: str = ""
    self_test_line: str = "golf"
    code_golf: dict[str, Any] = {}  # the keys that differ on that site. Those below are for this table.
    site_version: str = ""
    site_differs: str = ""  # what no version would mend
    runs_alone: bool = False  # it can start no program but its interpreter and `site_programs`
    site_programs: tuple[str, ...] = ()
    source_input: str = ""  # standard input, for a command that reads the source there
    quine_run: Command = ()
    refused: dict[str, str] = {}  # why the site fails a source, and a regular expression that finds such
    quine_refused: dict[str, str] = {}
    quine_refuses_json: bool = False
    empty_input: str = ""

    def __post_init__(self) -> None:
        _check_patterns(self, "out_of_memory", "flag_pattern", "noise", "syntax_error", "function_echo")
        _check_patterns(self, "function_shape", "print_marks")
        for reason, pattern in (self.refused | self.quine_refused).items():
            _check_pattern(reason, pattern)

    @property
    def has_hash_seed(self) -> bool:
        return any("{seed}" in value for value in self.env.values())

    @property
    def has_functions(self) -> bool:
        return bool(self.function or self.function_run)

    @property
    def has_letter_flags(self) -> bool:
        """Whether its flags are letters, which are written together as one word."""
        return bool(self.flags) and not self.flags[0].startswith("-")

    def allows(self, flag: str) -> bool:
        return flag in self.flags or bool(re.fullmatch(self.flag_pattern or "(?!)", flag))

    def runnable(self, source: bytes) -> bytes:
        """The file that its command is given for this source."""
        if self.raw_as_text and self.code_page:
            try:
                source.decode()
            except UnicodeDecodeError:
                return source.decode("latin-1").translate(self.code_page).encode()
        return source

    def commands(self, is_function: bool, name: str) -> tuple[Command, Command]:
        """How to compile and run an entry. A function driver also gets the source and the function's name."""
        if not is_function:
            return self.compile, self.run
        if self.function_run:
            return self.function_compile, (*self.function_run, "{source}", name)
        run: list[str] = []
        for word in self.run:
            if word == "{source}":
                run += [self.function, "{source}", name]
            else:
                run.append(word)
        return self.compile, tuple(run)


class Config(Table, frozen=True):
    layout: Any = ()  # `patterns` checks it, so that a mistake there does not stop the languages
    languages: dict[str, dict[str, Any]] = {}
    code_pages: dict[str, Annotated[str, Meta(min_length=1, max_length=256)]] = {}


@cache
def _shipped() -> Config:
    def read() -> Config:
        tables = [convert(read_toml(path), Config, path.name) for path in sorted(SHIPPED.glob("*.toml"))]
        languages = {key: stanza for table in tables for key, stanza in table.languages.items()}
        pages = {name: page for table in tables for name, page in table.code_pages.items()}
        return Config(languages=languages, code_pages=pages)

    return Cache().remember("languages", Config, read)  # TOML is slow to parse


def on_code_golf(language: Language, *, is_quine: bool = False) -> Language:
    """As that site runs it, and counts it: in UTF-8."""
    table = to_builtins(language) | {"code_page": "", "raw_flag": ""}
    if language.code_golf:
        table |= {"runs_alone": True, "flags": (), "flag_pattern": ""}
    table |= language.code_golf | {"code_golf": {}}
    on_site = convert(table, Language, f"[languages.{language.id}.code_golf]")
    on_site = replace(on_site, env=language.env | on_site.env)
    if is_quine and on_site.quine_run:
        return replace(on_site, run=on_site.quine_run)
    return on_site


class Languages:
    def __init__(self, root: Path | None = None) -> None:
        path = SHIPPED
        shipped = own = _shipped()
        if root:
            path = root / "golf.toml"
            own = convert(read_toml(path), Config, display_path(path))
        pages = shipped.code_pages | own.code_pages
        self.all: dict[str, Language] = {}
        self._by_extension: dict[str, Language] = {}
        file = display_path(path)
        for key, table in (shipped.languages | _anchored(own.languages, root)).items():
            where = f"{file}: [languages.{key}]"
            if "protocol" in table:
                raise GolfError(f"{where}: {NO_PROTOCOL}")
            language = convert(_overridden(shipped.languages.get(key, {}), table), Language, where)
            if language.code_page and language.code_page not in pages:
                raise GolfError(f"{where}: {unknown('code page', language.code_page, pages)}")
            language = self.all[key] = replace(
                language,
                id=key,
                name=language.name or key,
                extensions=tuple("." + extension.lstrip(".").lower() for extension in language.extensions),
                code_page=pages.get(language.code_page, ""),
            )
            self._by_extension |= dict.fromkeys(language.extensions, language)
        # Where two languages claim an extension, the workspace's own claim wins.
        for key, table in own.languages.items():
            if "extensions" in table:
                self._by_extension |= dict.fromkeys(self.all[key].extensions, self.all[key])

    def named(self, name: str) -> Language:
        if language := self.all.get(name) or self.called(name):
            return language
        raise GolfError(unknown("language", name, self.all))

    def called(self, name: str) -> Language | None:
        """The language that people mean by this name; the workspace's own come first."""
        for language in reversed(self.all.values()):
            if name.casefold() in (
                known.casefold() for known in (language.id, language.name, *language.aliases)
            ):
                return language
        return None

    def of_file(self, path: Path) -> Language | None:
        return self._by_extension.get(path.suffix.lower())


def _overridden(shipped: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A workspace's keys, with those of the shipped language that still fit them."""
    if own is not shipped and isinstance(own.get("code_golf", {}), dict):
        own = own | {"code_golf": site_table(shipped, own)}
    if {"run", "compile"} & own.keys():  # a dialect's commands are changed copies of the shipped ones
        kept_dialects = [one for one in shipped.get("dialects", ()) if not {"run", "compile"} & one.keys()]
        shipped = shipped | {"dialects": kept_dialects}
    stale = set()  # shipped keys that depend on one that the workspace has changed
    if "flags" in own:
        stale |= {"flag_pattern"}
    if "run" in own:
        stale |= {"window_run", "raw_as_text", "retries"}
    if "compile" in own or "function" in own:
        stale |= {"function_compile", "function_run"}
    if own.get("function", shipped.get("function")) != shipped.get("function"):
        stale |= {"variants"}
    return {name: value for name, value in shipped.items() if name not in stale} | own


def _anchored(value: Any, root: Path | None) -> Any:
    """The value with `{workspace}` filled in."""
    if isinstance(value, dict):
        return {key: _anchored(item, root) for key, item in value.items()}
    if isinstance(value, list):
        return [_anchored(item, root) for item in value]
    if isinstance(value, str):
        return value.replace("{workspace}", str(root))
    return value
