"""What `challenge.toml` and `entries.toml` may hold."""

import os
import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, field

from golfbench import limits
from golfbench.errors import GolfError, unknown
from golfbench.files import display_path, read_text
from golfbench.workspace.phrases import PHRASES
from golfbench.workspace.sites import Site, site_named

T = TypeVar("T", bound="Table")
MOST_CASES = 1_000_000
Io = Literal["stdin", "argv", "function"]
InputForm = Literal["text", "lines", "grid", "args", "none"]
OutputForm = Literal["stdout", "window"]
Best = Literal["lowest", "highest"]
Count = Annotated[int, Meta(ge=0, le=MOST_CASES)]
Amount = Annotated[float, Meta(gt=0, le=1e6)]
Hook = Annotated[str, Meta(pattern=r"^\w+:\w+$")]  # "module:name"


class Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A TOML table in which an unknown key is a mistake."""


class Testing(Table, frozen=True):
    """Settings that a challenge, a bonus and a window can each give. The most particular one holds."""

    inputs: Hook | None = None
    cases: Count | None = None
    shared: tuple[str, ...] | None = None
    time_limit: Amount | None = None
    settle: Amount | None = None


class Bonus(Testing, frozen=True):
    description: str = ""
    multiplier: Amount | None = None
    deduct: Amount | None = None
    add: Amount | None = None
    when: Hook | None = None  # a test of the source, which applies the bonus whether or not it is claimed
    validate: Hook | None = None
    check: Hook | None = None
    show: Hook | None = None
    window: Testing = Testing()

    def __post_init__(self) -> None:
        if len([*filter(None, (self.multiplier, self.deduct, self.add))]) > 1:
            raise ValueError("a bonus takes only one of `multiplier`, `deduct` and `add`")
        if not self.when:
            return
        for key in (*Testing.__struct_fields__, "validate", "check", "show", "window"):
            if getattr(self, key) not in (None, Testing()):
                raise ValueError(f"`{key}` has no effect with `when`, which looks only at the source")

    @property
    def has_amount(self) -> bool:
        return bool(self.multiplier or self.deduct or self.add)


class Settings(Testing, frozen=True):
    title: str = ""
    source: str = ""
    rules: Literal["", "stack-exchange", "code-golf"] = ""
    kind: Literal["", "decision", "sequence", "fixed", "quine", "random"] = ""
    tags: tuple[str, ...] = ()
    arguments: Annotated[int, Meta(ge=1, le=100)] = 1
    first_index: Literal[0, 1] | None = None
    indices: tuple[Literal["output"] | Annotated[int, Meta(ge=1, le=100)], ...] = ()
    swap: bool = False
    two_values: bool = False
    one_value: Literal["", "yes", "no", "either"] = ""
    own_values: bool = False
    reverse: tuple[Literal["input", "output"], ...] = ()
    leading_newline: bool = False
    own_character: bool = False
    either_case_input: bool = False
    digit_lists: bool = False
    free_input: bool = False
    free_output: bool = False
    banned_conventions: tuple[str, ...] = ()
    distribution: Literal["same", "any"] | None = None
    test_separator: Annotated[str, Meta(min_length=1)] = "\n"
    item_separator: str = ""
    case_fold: bool | Literal["ascii"] = False
    final_newline: bool = False
    halves: bool = False
    house_rules: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()
    memory_limit: Amount = 1024
    output_limit: Amount = 16
    source_limit: Amount = 1
    reference_limit: Amount | None = None
    compare: Literal[
        "default", "exact", "tokens", "floats", "unordered", "unordered-deep", "numbers", "picture"
    ] = "default"
    tolerance: Annotated[float, Meta(ge=0, le=1e6)] | None = None
    relative: bool = True
    relative_tolerance: Annotated[float, Meta(ge=0, le=1e6)] | None = None
    stated_io: Io | None = field(default=None, name="io")
    stated_input: InputForm | None = field(default=None, name="input")
    function: Annotated[str, Meta(pattern=r"^[\w$]*$")] = ""
    standard_library_only: bool = False
    score: Literal["bytes", "chars"] = "bytes"
    best: Best = "lowest"
    rounding: Literal["none", "floor", "ceiling", "nearest"] = "none"
    beat: Annotated[float, Meta(ge=-1e15, le=1e15)] | None = None
    points: Count | None = None
    stack: bool = False
    bonus: dict[str, Bonus] = {}
    window: Testing = Testing()

    def __post_init__(self) -> None:
        for key in ("tolerance", "relative_tolerance"):
            if self.compare == "exact" and getattr(self, key) is not None:
                raise ValueError(f'`{key}` has no effect with compare = "exact"; remove one of them')
        if self.relative_tolerance is not None and not self.relative:
            raise ValueError("`relative_tolerance` contradicts relative = false; remove one of them")
        if self.compare == "picture" and (self.case_fold or self.relative_tolerance is not None):
            raise ValueError('`case_fold` and `relative_tolerance` have no effect with compare = "picture"')
        if self.best == "highest" and self.points is not None:
            raise ValueError('`points` rewards a low score, so it contradicts best = "highest"')
        self._refuse_idle_keys()
        for pattern in self.forbid:
            _check_forbidden(pattern)
        for phrase in self.banned_conventions:
            if phrase not in PHRASES:
                raise ValueError(f"`banned_conventions`: {unknown('phrase', phrase, PHRASES)}")

    def _refuse_idle_keys(self) -> None:
        """Refuse a key that does nothing without another."""
        is_site = self.site.bundles_tests
        site = 'rules = "code-golf"'
        # For each key: whether it is set, whether it has an effect, and what it needs to have one.
        needs = {
            "swap": (self.swap, self.kind == "decision", 'kind = "decision"'),
            "two_values": (self.two_values, self.kind == "decision", 'kind = "decision"'),
            "one_value": (bool(self.one_value), self.kind == "decision", 'kind = "decision"'),
            "reverse": (bool(self.reverse), self.site.detects_conventions, 'rules = "stack-exchange"'),
            "either_case_input": (
                self.either_case_input,
                self.site.detects_conventions,
                'rules = "stack-exchange"',
            ),
            "own_values": (
                self.own_values,
                self.site.detects_conventions and not self.kind,
                'rules = "stack-exchange", and no `kind`',
            ),
            "leading_newline": (
                self.leading_newline,
                self.site.detects_conventions,
                'rules = "stack-exchange"',
            ),
            "own_character": (self.own_character, self.site.detects_conventions, 'rules = "stack-exchange"'),
            "digit_lists": (self.digit_lists, self.site.detects_conventions, 'rules = "stack-exchange"'),
            "free_input": (self.free_input, self.site.detects_conventions, 'rules = "stack-exchange"'),
            "free_output": (self.free_output, self.site.detects_conventions, 'rules = "stack-exchange"'),
            "banned_conventions": (
                self.banned_conventions,
                self.finds_conventions,
                'rules = "stack-exchange"',
            ),
            "distribution": (self.distribution, self.kind == "random", 'kind = "random"'),
            "relative": (not self.relative, self.allowed_error is not None, "a `tolerance`"),
            "test_separator": (self.test_separator != "\n", is_site, site),
            "item_separator": (self.item_separator, is_site, site),
            "final_newline": (
                self.final_newline,
                self.compare == "exact" and not self.finds_conventions,
                'compare = "exact" and a stated convention',
            ),
            "halves": (self.halves, is_site, site),
            "indices": (self.indices, self.first_index is not None, "`first_index`"),
            "first_index": (
                self.first_index is not None,
                self.indices or self.kind == "sequence",
                "`indices`",
            ),
        }
        for key, (is_set, is_used, need) in needs.items():
            if is_set and not is_used:
                raise ValueError(f"`{key}` has no effect without {need}")
        if self.indices and (not self.site.detects_conventions or self.kind == "sequence"):
            raise ValueError('`indices` needs rules = "stack-exchange", and no kind = "sequence"')

    @property
    def site(self) -> Site:
        return site_named(self.rules, self.stated_io, self.function, self.compare, self.points)

    @property
    def io(self) -> Io:
        if self.stated_io:
            return self.stated_io
        if self.site.bundles_tests:
            return "argv"
        return "stdin"

    @property
    def input(self) -> InputForm:
        if self.stated_input:
            return self.stated_input
        if self.kind in ("fixed", "quine"):
            return "none"
        return "text"

    @property
    def finds_conventions(self) -> bool:
        """Whether the judge detects each entry's convention, as opposed to taking a declared one."""
        if self.compare == "picture":
            return False
        has_freedoms = self.kind in ("decision", "sequence") and not self.site.bundles_tests
        return self.site.detects_conventions or has_freedoms

    @property
    def is_unordered(self) -> bool:
        return self.compare.startswith("unordered")

    @property
    def allowed_error(self) -> float | None:
        """How far a number may be off; None if it must be exact."""
        if self.relative_tolerance is not None:
            return self.tolerance or 0
        if self.tolerance is None and self.compare == "floats":
            return 1e-6
        return self.tolerance

    def allowed_error_at(self, expected: float) -> float:
        """The larger of the absolute and the relative tolerance."""
        absolute = self.allowed_error or 0
        if self.relative_tolerance is not None:
            return max(absolute, self.relative_tolerance * abs(expected))
        if self.relative:
            return absolute * max(1, abs(expected))
        return absolute

    @property
    def comparison_keys(self) -> list[str]:
        """The keys about comparing outputs that challenge.toml sets."""
        given = {"compare": self.compare != "default", "tolerance": self.tolerance is not None}
        given["relative_tolerance"] = self.relative_tolerance is not None
        given["final_newline"] = self.final_newline
        return [key for key in given if given[key]]


def _check_forbidden(pattern: str) -> None:
    if not pattern:
        raise ValueError("`forbid` holds an empty pattern, which would refuse every entry")
    if "\b" in pattern:  # it would match nothing, and so let every entry through
        raise ValueError("`forbid` holds a backspace; write a pattern with \\b in 'single quotes'")
    try:
        re.compile(pattern)
    except (re.error, RecursionError, OverflowError) as error:
        raise ValueError(f"`forbid`: '{pattern[:80]}' is not a regular expression: {error}") from None


class EntryOptions(Table, frozen=True):
    language: str | None = None
    io: Io | None = None
    input: InputForm | None = None
    output: OutputForm = "stdout"
    bonus: str | tuple[str, ...] = ()
    flags: str | tuple[str, ...] = ()
    convention: str | tuple[str, ...] = ()
    function: Annotated[str, Meta(pattern=r"^[\w$]*$")] = ""
    expect: Literal["pass", "fail"] = "pass"
    author: str = ""
    explanation: str = ""

    @property
    def flag_list(self) -> tuple[str, ...]:
        if isinstance(self.flags, str):
            return tuple(self.flags.split())
        return self.flags


def read_toml(path: Path) -> dict[str, Any]:
    """The file's tables; none if there is no such file."""
    if not os.path.lexists(path):
        return {}
    return _parsed(read_text(path, limits.LARGEST_TOML), display_path(path))


@lru_cache
def _parsed(text: str, where: str) -> dict[str, Any]:
    """Shared between callers, which must not change it. `golf watch` reads the same files at each save."""
    limits.check_toml(text.encode(), where)
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise GolfError(f"{where}: not valid TOML: {error}") from None
    limits.check_value(tables, where)
    return tables


def convert(table: Any, kind: type[T], where: str) -> T:
    """The table as a typed value, or an error that starts with `where`."""
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`")
        if stray := re.fullmatch(r"Object contains unknown field `(.*)`", cause):
            cause = unknown("key", stray[1], kind.__struct_encode_fields__)
        raise GolfError(f"{where}: {cause}") from None


def read_settings(path: Path) -> Settings:
    table = read_toml(path)
    # Each bonus is converted alone first, so that a mistake is reported under its name.
    if isinstance(bonuses := table.get("bonus"), dict):
        for name, bonus in bonuses.items():
            convert(bonus, Bonus, f"{display_path(path)}: [bonus.{name}]")
    return convert(table, Settings, display_path(path))
