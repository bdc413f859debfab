"""Run a program once for each input."""

import json
import time
from collections.abc import Generator, Iterator
from typing import Any

from golfbench.execute.launch import GRACE, Child, ColdChild, Server, Unavailable, describe
from golfbench.execute.process import Pipes
from golfbench.execute.run import Job, Run
from golfbench.execute.sandbox import SCRATCH_BYTES
from golfbench.execute.stage import Stage
from golfbench.text import encoded
from golfbench.workspace.challenge import MIB

LONGEST_ARGUMENT = 128 * 1024 - 1  # Linux's limit


def feed(stage: Stage, given: Any) -> tuple[bytes, list[str]]:
    """The standard input and the arguments that carry an input."""
    entry = stage.entry
    if given is None or entry.input == "none":
        return b"", []
    if entry.io == "stdin":
        return encoded(_spelled(given)) + b"\n", []
    if entry.input in ("args", "lines") and isinstance(given, str | list):
        return b"", [_spelled(part) for part in (given.split("\n") if isinstance(given, str) else given)]
    return b"", [_spelled(given)]


def _spelled(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def unpassable(arguments: list[str]) -> Run | None:
    sizes = [len(encoded(argument)) + 8 for argument in arguments]
    if arguments and (any("\0" in a for a in arguments) or max(sizes) > LONGEST_ARGUMENT or sum(sizes) > MIB):
        return Run(cut="error", reason="this input cannot be an argument: it holds a NUL or is too long")
    return None


def timed_out(seconds: float) -> Run:
    return Run(cut="timeout", reason=f"it ran for more than {seconds:g} s", seconds=seconds)


def flooded(stage: Stage) -> Run:
    return Run(cut="limit", reason=f"it wrote more than {stage.output_limit / MIB:g} MiB")


def ended(child: Child) -> Run:
    if (status := child.status) is None:
        return Run(cut="error", reason="it killed or confused the process that started it", broke_server=True)
    return Run(crash=describe(status))


def watch(stage: Stage, child: Child, pipes: Pipes, stdout: int, stderr: int, seconds: float) -> Run:
    """Collect a program's output until it ends or passes a limit."""
    started, written = time.monotonic(), pipes.received[stdout]
    deadline = started + seconds
    while not child.has_ended and len(written) <= stage.output_limit:
        pipes.pump(deadline)
        if time.monotonic() > deadline and not child.has_ended:
            break
    took, has_ended = time.monotonic() - started, child.has_ended
    if has_ended:
        pipes.drain(stdout, stderr)
    run = (
        flooded(stage)
        if len(written) > stage.output_limit
        else ended(child)
        if has_ended
        else timed_out(seconds)
    )
    run.stdout, run.stderr, run.seconds = bytes(written), bytes(pipes.received[stderr]), took
    return run


def run_cold(stage: Stage, command: list[str], stdin: bytes, seconds: float, **options: Any) -> Run:
    pipes = stage.pipes()
    try:
        pipes.add_input(stdin)
        stdout, stderr = pipes.add_output(), pipes.add_output(tail_only=True)
        child = ColdChild(stage, command, pipes, **options)
        try:
            run = watch(stage, child, pipes, stdout, stderr, seconds)
            files, deadline = pipes.received[child.files], time.monotonic() + GRACE
            while not run.cut and not child.has_sent_all and len(files) <= SCRATCH_BYTES + MIB:
                if not pipes.pump(deadline) or time.monotonic() > deadline:
                    break
                del pipes.received[stdout][:]
            pipes.drain(child.files)
        finally:
            child.end()
        run.files = bytes(files)
        run.out_of_memory = child.process.peak_memory > 0.9 * stage.memory * MIB
        return run
    finally:
        pipes.close()


class ColdProgram:
    """A new interpreter, in a new sandbox, for each input."""

    patience = 0.0
    is_warm = False

    def __init__(self, stage: Stage, *, send_files: bool) -> None:
        self.stage, self.send_files = stage, send_files
        self.command = stage.command(stage.entry.language.run)

    def run(self, jobs: Iterator[Job]) -> Generator[Run]:
        return (self.run_one(job) for job in jobs)

    def run_one(self, job: Job) -> Run:
        stdin, arguments = feed(self.stage, job.input)
        return unpassable(arguments) or run_cold(
            self.stage,
            self.command + arguments,
            stdin,
            self.stage.seconds,
            send_files=self.send_files,
            seed=job.seed,
        )

    def close(self) -> None:
        pass


class WarmProgram(ColdProgram):
    """A fork for each input. From the first case that a fork cannot stand in for, it runs cold."""

    patience = 0.1

    def __init__(self, stage: Stage, *, send_files: bool) -> None:
        super().__init__(stage, send_files=send_files)
        self.server = Server(stage, stage.entry.language.run)
        self.is_warm = True

    def run_one(self, job: Job) -> Run:
        if self.is_warm and job.seed == self.server.seed:
            try:
                return self._fork(job)
            except Unavailable:
                self.is_warm = False
        return super().run_one(job)

    def _fork(self, job: Job) -> Run:
        stdin, arguments = feed(self.stage, job.input)
        if refusal := unpassable(arguments):
            return refusal
        pipes = self.stage.pipes()
        try:
            pipes.add_input(stdin)
            stdout, stderr = pipes.add_output(), pipes.add_output(tail_only=True)
            child = self.server.fork(arguments, pipes)
            try:
                run = watch(self.stage, child, pipes, stdout, stderr, self.stage.seconds)
            finally:
                child.end()
        finally:
            pipes.close()
        if not run.cut and child.left_something:
            if self.send_files:
                raise Unavailable
            self.is_warm = False
        return run

    def close(self) -> None:
        self.server.close()
