"""Two ways to get a running interpreter: start one (cold), or have a server fork one (warm)."""

import array
import os
import signal
import socket
import time
from collections.abc import Sequence
from typing import Any, Protocol

from golfbench.execute.process import Pipes, kill_group
from golfbench.execute.stage import Stage, Started
from golfbench.text import encoded

# The shell reports the exit status on descriptor 5, and sends the files left behind on 4.
REPORT = '{detach}"$@" 4>&- 5>&-{close}; echo $? >&5; '
SEND_FILES = (
    'for f in * .[!.]* ..?*; do if [ -e "$f" ] || [ -L "$f" ]; then exec tar cf - . >&4 2>&-; fi; done'
)
GRACE = 10.0  # seconds for the harness's own steps, which are not the entry's time


class Unavailable(Exception):
    """A warm run cannot stand in for a cold one."""


class Child(Protocol):
    """A launched entry, which holds the descriptors that `Pipes` had ready for it."""

    @property
    def has_ended(self) -> bool: ...

    @property
    def status(self) -> int | None:
        """The exit status, as a shell gives it; None if the entry killed or confused what started it."""

    def end(self) -> None: ...


def describe(status: int) -> str:
    """How a process ended, or nothing if it was normal."""
    if status - 128 in tuple(signal.Signals):
        return f"was killed by {signal.Signals(status - 128).name}"
    return f"ended with exit status {status}" if status else ""


class ColdChild:
    def __init__(
        self, stage: Stage, command: Sequence[str], pipes: Pipes, *, send_files: bool = False, **options: Any
    ) -> None:
        self.pipes = pipes
        has_requests = len(pipes.theirs) > 3
        if not has_requests:
            pipes.add_input(b"")
        self.files, self._report = pipes.add_output(), pipes.add_output(tail_only=True)
        # In a session of its own, an entry that ends itself with kill(0) spares the shell.
        detach = "setsid " if stage.sandbox.active and os.path.exists("/usr/bin/setsid") else ""
        script = REPORT.format(detach=detach, close="" if has_requests else " 3<&-") + SEND_FILES * send_files
        self.process = stage.start(script, command, pipes.theirs, **options)
        pipes.handed_over()

    @property
    def has_ended(self) -> bool:
        return bool(self.pipes.received[self._report]) or self._report in self.pipes.ended

    @property
    def has_sent_all(self) -> bool:
        return self._report in self.pipes.ended

    @property
    def status(self) -> int | None:
        report = self.pipes.received[self._report].strip()
        return int(report) if report.isdigit() and len(report) <= 3 else None

    def end(self) -> None:
        self.process.end()


class Server:
    """An interpreter that stops just before it would read the entry, and forks there for each request.

    A request is its arguments, each ending in NUL, after their length in eight digits, with the child's
    descriptors attached. The server answers with the child's process id on a line, and when it has ended
    with its exit status and whether it left a file or a process behind.
    """

    def __init__(self, stage: Stage, template: Sequence[str], seed: int = 0) -> None:
        self.stage, self.template, self.seed = stage, template, seed
        self._process: Started | None = None

    def _start(self) -> None:
        warm = self.stage.entry.language.warm
        assert warm
        self.socket, theirs = socket.socketpair()
        self.socket.settimeout(GRACE)
        pipes = self.stage.pipes()
        try:
            with theirs:
                # The interpreter sets up its standard streams now, so they must be like a case's.
                pipes.add_input(b"")
                pipes.add_output(tail_only=True)
                pipes.add_output(tail_only=True)
                command, fds = self.stage.command(self.template, warm.flags), [*pipes.theirs, theirs.fileno()]
                env = warm.env | {"GOLF_FOLDERS": ""}
                self._process = self.stage.start('exec "$@"', command, fds, seed=self.seed, env=env)
            pipes.handed_over()
            fd, deadline = pipes.listen(self.socket.fileno()), time.monotonic() + GRACE
            while not pipes.received[fd] and fd not in pipes.ended and time.monotonic() < deadline:
                pipes.pump(deadline)
            if pipes.received[fd] != b"ready\n":
                self.close()
                raise Unavailable
        finally:
            pipes.close()

    def fork(self, arguments: Sequence[str], pipes: Pipes) -> "WarmChild":
        if self._process is None:
            self._start()
        body = b"".join([encoded(argument) + b"\0" for argument in arguments])
        try:
            rights = [(socket.SOL_SOCKET, socket.SCM_RIGHTS, array.array("i", pipes.theirs))]
            self.socket.sendmsg([b"%08d" % len(body)], rights)
            if body:
                self.socket.sendall(body)
        except OSError:
            self.close()
            raise Unavailable from None
        pipes.handed_over()
        return WarmChild(self, pipes)

    def close(self) -> None:
        if self._process:
            self._process.end()
            self.socket.close()
            self._process = None


class WarmChild:
    def __init__(self, server: Server, pipes: Pipes) -> None:
        self.server, self.pipes = server, pipes
        self._fd = pipes.listen(server.socket.fileno())
        self._report = pipes.received[self._fd]

    @property
    def has_ended(self) -> bool:
        return self._report.count(b"\n") > 1 or self._fd in self.pipes.ended or len(self._report) > 64

    @property
    def status(self) -> int | None:
        words = self._report.split()
        return int(words[1]) if len(words) == 3 and all(map(bytearray.isdigit, words)) else None

    @property
    def left_something(self) -> bool:
        return self._report.split()[-1:] != [b"0"]

    def end(self) -> None:
        if self.status is None or self.left_something:
            pid = self._report.partition(b"\n")[0]
            if (
                self.status is None
                and not self.server.stage.sandbox.active
                and pid.isdigit()
                and int(pid) > 1
            ):
                kill_group(int(pid))
            self.server.close()
