"""What came of running an entry on one input."""

from collections.abc import Generator, Iterator
from typing import Any, Literal, Protocol

import msgspec

from golfbench.authoring import Frame

Cut = Literal["timeout", "limit", "error", "wrong", "skipped"]


class Run(msgspec.Struct):
    stdout: bytes = b""
    stderr: bytes = b""
    crash: str = ""  # how it ended, if not normally
    cut: Cut | None = None  # set where there is no output to judge
    reason: str = ""
    seconds: float = 0
    out_of_memory: bool = False
    broke_server: bool = False
    returned: bool = False  # `value` is what a function gave
    value: Any = None
    files: bytes = b""  # a tar archive of what it left in its folder
    frames: list[Frame] | None = None  # recorded from a window
    dropped_frames: bool = False


class Job(msgspec.Struct, frozen=True):
    input: Any
    seed: int = 0  # of the interpreter's hashes
    strict: bool = False  # a function must return JSON data, not merely something that iterates
    structured: bool = False  # a function's result is its return value alone


class Runner(Protocol):
    #: The seconds after which a batch is worth sharing with another worker.
    patience: float
    #: Whether its processes come from a fork server.
    is_warm: bool

    def run(self, jobs: Iterator[Job]) -> Generator[Run]:
        """One run a job, in order. Jobs may be taken before earlier runs are handed out."""

    def close(self) -> None: ...
