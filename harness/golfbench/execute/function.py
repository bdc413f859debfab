"""Call a function for case after case in one process.

The driver reads one JSON list of arguments a line from descriptor 3. After whatever the call printed, it
writes MARK and a JSON line `[kind, value]` to standard output. docs/architecture.md lists the kinds.
"""

import time
from collections import deque
from collections.abc import Generator, Iterator
from itertools import islice
from typing import Any

import msgspec

from golfbench.execute.launch import Child, ColdChild, Server, Unavailable
from golfbench.execute.process import Pipes
from golfbench.execute.program import ended, flooded, timed_out
from golfbench.execute.run import Job, Run
from golfbench.execute.stage import Stage
from golfbench.workspace.settings import InputForm

MARK = b"\0\1\2"
LOADED = b'["loaded",null]'
AHEAD_SECONDS = 0.02  # how much work the driver is given in advance
MOST_AHEAD = 256
decode_reply = msgspec.json.Decoder(tuple[str, Any]).decode


def arguments_for(given: Any, form: InputForm) -> list[Any]:
    if given is None or form == "none":
        return []
    if not isinstance(given, str):
        return given if form == "args" and isinstance(given, list) else [given]
    if form == "text":
        return [given]
    lines = given.split("\n")
    return lines if form == "args" else [lines if form == "lines" else [list(line) for line in lines]]


def interpret(job: Job, printed: bytes, reply: bytes) -> Run:
    try:
        kind, value = decode_reply(reply)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return Run(printed, cut="wrong", reason=f"its result is not plain data: {error}")
    if kind == "value" or (kind == "loose" and not job.strict):
        return Run(printed, returned=True, value=value)
    if kind == "none":
        if job.structured:
            return Run(printed, returned=True)
        is_changed = value is not None and not printed.strip()
        return Run(printed, returned=is_changed, value=value if is_changed else None)
    if kind == "crash":
        details = str(value).encode()
        if printed.strip() and not job.structured:  # like a program, it may crash after printing the answer
            return Run(printed, details, crash="raised an exception")
        return Run(
            printed, details, crash="raised an exception", cut="error", reason="it raised an exception"
        )
    if kind == "unusable":
        return Run(printed, str(value).encode(), cut="error", reason="it gives no function to call")
    cause = "an iterator or bytes, where lists are wanted" if kind == "loose" else value
    return Run(printed, cut="wrong", reason=f"its result is not plain data: {cause}")


class FunctionRunner:
    """`forked` takes each process from a fork server, for trying many versions of one entry."""

    patience = 0.3

    def __init__(self, stage: Stage, *, forked: bool = False) -> None:
        self.stage = stage
        language = stage.entry.language
        driver = [language.function, "{source}", stage.entry.challenge.settings.function]
        self.template = [part for word in language.run for part in (driver if word == "{source}" else [word])]
        self.server = Server(stage, self.template) if forked else None
        self.is_warm = forked

    def run(self, jobs: Iterator[Job]) -> Generator[Run]:
        waiting = deque(islice(jobs, 1))
        while waiting:  # a new process takes over from one that died
            pipes = self.stage.pipes()
            try:
                yield from self._session(pipes, waiting, jobs)
            finally:
                pipes.close()
            waiting.extend(islice(jobs, not waiting))

    def _launch(self, pipes: Pipes) -> Child:
        if self.server:
            try:
                return self.server.fork((), pipes)
            except Unavailable:
                self.server, self.is_warm = None, False
        return ColdChild(self.stage, self.stage.command(self.template), pipes)

    def _session(self, pipes: Pipes, waiting: deque[Job], jobs: Iterator[Job]) -> Iterator[Run]:
        stage, form = self.stage, self.stage.entry.input
        pipes.add_input(b"")
        stdout, stderr, requests = pipes.add_output(), pipes.add_output(tail_only=True), pipes.add_input()
        written = pipes.received[stdout]

        def ask(more: list[Job]) -> None:
            pipes.send(
                requests, msgspec.json.Encoder().encode_lines([arguments_for(j.input, form) for j in more])
            )

        ask([*waiting])
        child = self._launch(pipes)
        try:
            ahead, done, began, is_loaded = 1, 0, time.monotonic(), False
            while waiting:
                started, searched = time.monotonic(), 0
                while (mark := written.find(MARK, searched)) < 0 or (end := written.find(b"\n", mark)) < 0:
                    searched = mark if mark >= 0 else max(0, len(written) - len(MARK))
                    if failure := self._wait(child, pipes, stdout, started):
                        waiting.popleft()
                        failure.stdout, failure.stderr = bytes(written), bytes(pipes.received[stderr])
                        yield failure
                        return
                printed, reply = bytes(written[:mark]), bytes(written[mark + len(MARK) : end])
                del written[: end + 1]
                if reply == LOADED and not is_loaded:  # what it printed while loading is no case's output
                    is_loaded = True
                    continue
                job, now = waiting.popleft(), time.monotonic()
                run = flooded(stage) if end > stage.output_limit else interpret(job, printed, reply)
                run.stderr, run.seconds, done = (
                    bytes(pipes.received[stderr]) + run.stderr,
                    now - started,
                    done + 1,
                )
                yield run
                if len(waiting) <= ahead // 2:
                    ahead = min(2 * ahead, MOST_AHEAD, 2 + int(AHEAD_SECONDS * done / (now - began)))
                    waiting += (more := [*islice(jobs, max(0, ahead - len(waiting)))])
                    ask(more)
        finally:
            self._dismiss(child, pipes, requests, stdout)

    def _wait(self, child: Child, pipes: Pipes, stdout: int, started: float) -> Run | None:
        """Wait for more output, or say why none will come."""
        written, deadline = pipes.received[stdout], started + self.stage.seconds
        length = len(written)
        if length > self.stage.output_limit:
            return flooded(self.stage)
        if child.has_ended:
            pipes.drain(stdout)
            if len(written) > length:
                return None
            run = ended(child)
            if not run.cut:
                run.cut, run.reason = "error", f"its process {run.crash or 'ended'} before the call returned"
            return run
        if time.monotonic() > deadline:
            return timed_out(self.stage.seconds)
        pipes.pump(deadline)
        return None

    def _dismiss(self, child: Child, pipes: Pipes, requests: int, stdout: int) -> None:
        try:
            if self.server and not pipes.stop.is_set:  # a fork that ends by itself spares its server
                pipes.hang_up(requests)
                pipes.hang_up(stdout)
                deadline = time.monotonic() + AHEAD_SECONDS
                while not child.has_ended and time.monotonic() < deadline:
                    pipes.pump(deadline)
        finally:
            child.end()

    def close(self) -> None:
        if self.server:
            self.server.close()
