"""Servers that start an entry's processes inside one sandbox: afresh (cold), or by forking (warm).

A request is its words, each ending in NUL, after their length in eight digits, with the child's descriptors
attached. The server answers with the child's process id on a line, and when that has ended with its exit
status and whether it left a file or a process behind; a cold one adds the KiB used.
A sandbox in which anything was left is replaced.
"""

import array
import os
import socket
import time
from collections.abc import Sequence
from enum import IntEnum

from golfbench.errors import GolfError
from golfbench.execute.stage import Stage
from golfbench.execute.toolchain import own_python
from golfbench.system.box import Access, Box, Display
from golfbench.system.clock import Clock, Room
from golfbench.system.pipes import Pipes
from golfbench.system.process import kill_group
from golfbench.text import decoded, encoded

GRACE = 10.0  # seconds for the harness's own steps, which are not the entry's time

LONGEST_REPORT = 64  # bytes; a longer one means that the entry wrote to the server's socket


class ReportField(IntEnum):
    """The numbers that a server reports of a child, in their order."""

    PID = 0
    STATUS = 1
    LEFT_SOMETHING = 2
    PEAK_KIB = 3


class Unavailable(Exception):
    """The server did not start, or is gone."""


class Server:
    """A process in a sandbox that starts an entry's processes, one at a time."""

    is_shared = False

    def __init__(self, stage: Stage, display: Display | None = None) -> None:
        self.stage, self._display = stage, display
        self.box: Box | None = None  # while it runs

    def pipes(self) -> Pipes:
        return Pipes(public=self.stage.sandbox.changes_user)

    def _command(self, box: Box) -> tuple[list[str], dict[str, str]]:
        """What starts the server, and its environment."""
        raise NotImplementedError

    def start(self) -> Box:
        """Start it, unless it runs."""
        if self.box:
            return self.box
        stage = self.stage
        readable = (*stage.toolchain.visible, *own_python().visible)
        self.socket, theirs = socket.socketpair()
        self.box = box = stage.sandbox.box(
            Access(readable=readable, stage=stage.folder, display=self._display, is_shared=self.is_shared)
        )
        pipes = self.pipes()
        try:
            with theirs:
                # An interpreter sets up its standard streams now, so they must be like a case's.
                pipes.add_file(b"")
                pipes.add_output(tail_only=True)
                stderr = pipes.add_output(tail_only=True)
                process = box.start(*self._command(box), [*pipes.theirs, theirs.fileno()])
            pipes.handed_over()
            self._await_ready(pipes, process.pid, stderr)
        except BaseException:
            self.close()
            raise
        finally:
            pipes.close()
        return box

    def _await_ready(self, pipes: Pipes, pid: int, stderr: int) -> None:
        fd = pipes.listen(self.socket.fileno())
        clock = Clock(pid, GRACE, GRACE)
        while not pipes.received[fd] and fd not in pipes.ended and not clock.overrun():
            pipes.pump(clock.next_look)
        if pipes.received[fd] != b"ready\n":
            pipes.drain(stderr)
            raise Unavailable(decoded(bytes(pipes.received[stderr])).strip()[-300:])

    def _request(self, words: Sequence[str], pipes: Pipes, memory: int | None = None) -> "Child":
        body = b"".join([encoded(word) + b"\0" for word in words])
        try:
            rights = [(socket.SOL_SOCKET, socket.SCM_RIGHTS, array.array("i", pipes.theirs))]
            self.socket.sendmsg([b"%08d" % len(body)], rights)
            if body:
                self.socket.sendall(body)
        except OSError as error:
            self.close()
            raise Unavailable(str(error)) from None
        pipes.handed_over()
        return Child(self, pipes, memory)

    def close(self) -> None:
        if box := self.box:
            self.box = None
            box.close()
            self.socket.close()


class ColdServer(Server):
    """Starts a new process for each request, through drivers/spawn.py."""

    def _command(self, box: Box) -> tuple[list[str], dict[str, str]]:
        script = f"{self.stage.inside}/drivers/spawn.py"
        mode = "-"
        if self.stage.sandbox.active:  # then any other process that it sees was left by an entry
            mode = "alone"
        return [own_python().programs["python"], "-I", "-S", script, mode, *box.folders], {}

    def spawn(
        self,
        command: Sequence[str],
        pipes: Pipes,
        seed: int = 0,
        env: dict[str, str] | None = None,
        memory: int | None = None,
    ) -> "Child":
        for is_last_try in (False, True):  # an earlier run may have ended the server
            try:
                box = self.start()
                variables = self.stage.environment(box.folders[1], seed, env or {})
                words = [*map("=".join, variables.items()), "", *self.stage.limited(command, box, memory)]
                return self._request(words, pipes, memory)
            except Unavailable as error:
                if is_last_try:
                    raise GolfError(f"cannot start a process for {self.stage.entry.name}: {error}") from None
        raise AssertionError


class WarmServer(Server):
    """An interpreter that stops just before it would read the entry, and forks there for each request."""

    def __init__(self, stage: Stage, template: Sequence[str], seed: int, *, is_shared: bool = False) -> None:
        super().__init__(stage)
        self.template, self.seed, self.is_shared = template, seed, is_shared

    def _command(self, box: Box) -> tuple[list[str], dict[str, str]]:
        stage, warm = self.stage, self.stage.entry.language.warm
        assert warm
        env = stage.environment(box.folders[1], self.seed, warm.env)
        env |= {"GOLF_FOLDERS": "\n".join(box.folders), "GOLF_ALONE": ""}
        if stage.sandbox.active:
            env["GOLF_ALONE"] = "1"
        if self.is_shared:  # what it read of one entry would stay in the memory of every later fork
            env["GOLF_SOURCE"] = os.devnull
        return stage.limited(stage.run_command(self.template, warm.flags), box), env

    def fork(self, arguments: Sequence[str], pipes: Pipes) -> "Child":
        self.start()
        return self._request(arguments, pipes)


class Child:
    """A launched entry, which holds the descriptors that `pipes` had ready for it."""

    def __init__(self, server: Server, pipes: Pipes, memory: int | None) -> None:
        assert server.box and server.box.process
        self.server = server
        self.pipes = pipes
        self.box = server.box
        self._root = server.box.process.pid
        stated = server.stage.entry.challenge.settings.memory_limit
        self._room = Room(self.box, memory or server.stage.memory, memory or stated)
        self._fd = pipes.listen(server.socket.fileno())
        self._report = pipes.received[self._fd]

    def clock(self, seconds: float, waiting: float | None = None) -> Clock:
        return Clock(self._root, seconds, waiting, self._room)

    @property
    def has_ended(self) -> bool:
        has_both_lines = self._report.count(b"\n") > 1
        return has_both_lines or self._fd in self.pipes.ended or len(self._report) > LONGEST_REPORT

    def _reported(self, field: ReportField) -> int | None:
        words = self._report.split()
        is_whole = len(words) in (3, 4) and all(map(bytearray.isdigit, words))
        if is_whole and field < len(words):
            return int(words[field])
        return None

    @property
    def status(self) -> int | None:
        """As a shell gives it; None if the entry killed or confused the server."""
        return self._reported(ReportField.STATUS)

    @property
    def left_something(self) -> bool:
        """Whether a file or a process may remain. Without a report, one may."""
        return self._reported(ReportField.LEFT_SOMETHING) != 0

    @property
    def peak_memory(self) -> int:
        return 1024 * (self._reported(ReportField.PEAK_KIB) or 0)

    def wait(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self.has_ended and time.monotonic() < deadline:
            self.pipes.pump(deadline)

    def end(self) -> None:
        """Close the server unless the child left it clean, so that the next run meets nothing of this one."""
        if self.left_something:
            pid = self._report.partition(b"\n")[0]
            is_boxed = self.server.stage.sandbox.active
            if self.status is None and not is_boxed and pid.isdigit() and int(pid) > 1:
                kill_group(int(pid))
            self.server.close()
