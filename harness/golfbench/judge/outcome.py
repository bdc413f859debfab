"""The results of judging: a verdict, its failure if any, and the records that hold them."""

from enum import StrEnum
from pathlib import Path
from typing import Any

import msgspec

from golfbench.execute.convention.spec import ConventionSpec
from golfbench.workspace.entries import Entry

PICTURES_NOTE = "; the expected and actual pictures are in "  # ends a reason, before `Failure.picture`


class Verdict(StrEnum):
    PASS = "pass"
    WRONG = "wrong"
    ERROR = "error"
    TIMEOUT = "timeout"
    LIMIT = "limit"
    SKIPPED = "skipped"


class Failure(msgspec.Struct, frozen=True, kw_only=True):
    origin: str = "shared"
    input: Any = None
    expected: Any = None
    actual: Any = None
    reason: str
    case: str = ""  # a shared case's name
    stderr: str = ""
    printed: str = ""  # by a function, beside its result
    picture: str = ""  # the file that holds the expected and the actual picture
    shrunk: bool = False


class CaseResult(msgspec.Struct, frozen=True):
    """How an entry did on one shared case."""

    case: str
    verdict: Verdict
    seconds: float
    failure: Failure | None


class Tried(msgspec.Struct, frozen=True, kw_only=True):
    """What an entry did with one of the user's inputs. docs/trying.md describes the attributes."""

    input: Any
    invalid: str | None = None
    output: str = ""
    returned: bool = False
    value: Any = None
    stderr: str = ""
    status: int | None = None
    seconds: float | None = None  # None: it did not compile, or the input could not be given to it
    memory: int | None = None
    expected: Any = None
    right: bool | None = None
    reason: str = ""
    note: str = ""
    convention: tuple[str, ...] = ()


class Outcome(msgspec.Struct, frozen=True):
    verdict: Verdict
    cases: int = 0  # how many ran, up to the first failure
    failure: Failure | None = None
    passed_some: bool = False
    convention: tuple[str, ...] = ()  # how it was called and read, in plain words
    usage: str = ""  # the same as a clause, where it was found
    caveat: str = ""  # what a pass leaves open
    spec: ConventionSpec | None = None  # the same as data
    failed_cases: int = 0  # how many of `cases` it got wrong
    shared_cases: tuple[CaseResult, ...] | None = None  # only where each was asked for
    site_difference: str = ""  # how the language here is not the site's


class Judgement(msgspec.Struct, frozen=True):
    entry: Entry
    outcome: Outcome

    @property
    def passed(self) -> bool:
        return self.outcome.verdict == Verdict.PASS

    @property
    def skipped(self) -> bool:
        return self.outcome.verdict == Verdict.SKIPPED

    @property
    def surprise(self) -> str:
        """How the entry did not do as expected; nothing if it did, or was skipped."""
        if self.skipped:
            return ""
        if not self.entry.near_miss:
            if self.outcome.failure:
                return self.outcome.failure.reason
            return ""
        if self.passed:
            return 'it is marked expect = "fail", but no case catches it'
        if not self.outcome.passed_some and not self.entry.breach:
            return "a near miss must pass some case, and this one passes none"
        return ""


class Judged(msgspec.Struct, frozen=True):
    results: list[Judgement]
    faults: dict[str, str]  # by the key of each challenge that is broken; its entries have no results
    files_read: dict[str, list[Path]] = {}  # by each challenge's name: what its code read besides itself


class Sample(msgspec.Struct, frozen=True):
    """A picture that an entry drew."""

    content: bytes = b""  # empty: it draws none
    kind: str = ""
    input: Any = None
    still: bytes = b""  # of an animation: its first frame, as a PNG
