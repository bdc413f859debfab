"""What was found in a thread. An answer is known by its number: its place in the thread, from 1."""

from typing import Any

import msgspec

from golfbench.importers.answers.answer import ReadAnswer
from golfbench.judge.outcome import Judgement


class Posted(msgspec.Struct, frozen=True):
    number: int
    reading: ReadAnswer
    post: str = ""  # the site's id, where the file gives it
    author: str = ""


class Dissent(msgspec.Struct, frozen=True):
    """An input on which one answer differs from a majority."""

    input: Any
    expected: Any  # what the majority gives
    actual: Any
    reason: str
    majority: tuple[int, ...]
    voters: int
    doubt: str = ""  # why this proves nothing; empty if it is confirmed


class Camp(msgspec.Struct, frozen=True):
    output: Any
    answers: tuple[int, ...]


class Split(msgspec.Struct, frozen=True):
    """An input on which the answers differ, and no output has a majority."""

    input: Any
    camps: tuple[Camp, ...]
    doubt: str = ""  # why the input may be invalid


class Vote(msgspec.Struct, frozen=True):
    voters: int = 0
    inputs: int = 0
    sure_inputs: int = 0
    outvoted: dict[int, Dissent] = {}
    disputed: dict[int, Dissent] = {}
    split: Split | None = None  # the smallest
    obstacle: str = ""  # why no vote was held


class CheckedAnswer(msgspec.Struct, frozen=True, kw_only=True):
    posted: Posted
    result: Judgement  # on the post's cases, and held to its claim
    was_run: bool
    passes_cases: bool
    has_false_claim: bool
    has_unsure_size: bool  # what was read is larger than the claim, but may not be the code
    outvoted: Dissent | None
    disputed: Dissent | None
    rank: int | None = None

    @property
    def is_at_fault(self) -> bool:
        has_failed = not self.result.passed and not self.result.skipped
        return self.posted.reading.standing == "competing" and (has_failed or self.outvoted is not None)


class CheckedThread(msgspec.Struct, frozen=True):
    answers: list[CheckedAnswer]
    vote: Vote
