"""Generated cases, drawn in a process of their own."""

import os
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

import msgspec

from golfbench.authoring import Case
from golfbench.cases.reference import Reference
from golfbench.errors import GolfError
from golfbench.files import PACKAGE, shown
from golfbench.stop import Stop

LONGEST_START = 10  # seconds
START = f"""
import sys
sys.path.append({str(PACKAGE.parent)!r})
from golfbench.cases.drawing import serve
serve()
"""


class Request(msgspec.Struct):
    folder: str
    hooks: tuple[str, ...]
    count: int = 0
    seed: int = 0
    target: Case | None = None  # shrink this, instead of drawing a batch


class Reply(msgspec.Struct):
    cases: list[Case] = []
    error: str = ""


def input_hooks(reference: Reference, named: tuple[str, ...]) -> tuple[str, ...]:
    """Where inputs come from; nowhere, if the challenge has no generator."""
    if named or not reference.code.has("inputs") or not reference.has_input:
        return named
    return ("inputs:inputs",)


def generate(reference: Reference, hooks: tuple[str, ...], count: int, seed: int, stop: Stop) -> list[Case]:
    folder = reference.challenge.folder
    with _drawing(Request(str(folder), hooks, count, seed)) as (_, replies):
        stop.wait_for(replies.fileno())
        if not (line := replies.readline()):
            stop.check()
            raise GolfError(f"{shown(folder)}: the process that generates inputs ended without an answer")
    reply = msgspec.json.decode(line, type=Reply)
    if reply.error:
        raise GolfError(reply.error)
    return reply.cases


def replay(
    reference: Reference,
    hooks: tuple[str, ...],
    target: Case,
    still_fails: Callable[[Any], bool],
    seconds: float,
) -> None:
    """Put the inputs that Hypothesis tries while shrinking the target to `still_fails`.

    The seconds count from the first of them, since starting and replaying take a while on a busy machine.
    """
    with _drawing(Request(str(reference.challenge.folder), hooks, target=target)) as (answers, replies):
        select.select([replies], [], [], LONGEST_START)
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0 and select.select([replies], [], [], left)[0]:
            cases = msgspec.json.decode(replies.readline() or b"{}", type=Reply).cases
            if not cases:
                return
            with suppress(BrokenPipeError):
                os.write(answers.fileno(), b"true\n" if still_fails(cases[0].input) else b"false\n")


@contextmanager
def _drawing(request: Request) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    import subprocess
    import tempfile

    with tempfile.TemporaryDirectory(prefix="golf-") as storage:
        child = subprocess.Popen(
            [sys.executable, "-P", "-c", START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": "0", "HYPOTHESIS_STORAGE_DIRECTORY": storage},
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        with child:
            try:
                assert child.stdin and child.stdout
                child.stdin.write(msgspec.json.encode(request) + b"\n")
                child.stdin.flush()
                yield child.stdin, child.stdout
            finally:
                child.kill()
