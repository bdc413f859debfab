"""Start processes with chosen descriptors, and end them."""

import ctypes
import fcntl
import os
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from subprocess import CompletedProcess

FIRST_SPARE_FD = 10
# Linux's own numbers. Some builds of Python, such as conda's, have neither these nor `os.memfd_create`.
MFD_CLOEXEC, MFD_ALLOW_SEALING = 1, 2
F_ADD_SEALS, F_SEAL_SHRINK, F_SEAL_GROW, F_SEAL_WRITE = 1033, 2, 4, 8
_libc = ctypes.CDLL(None, use_errno=True)


class Process:
    """A process in a group of its own, which Ctrl-C spares. Its descriptors 0, 1, 2... are the given ones."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str], fds: Sequence[int]) -> None:
        self.status = 0
        # Copies above the targets, so that placing one cannot overwrite another.
        copies = [fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, FIRST_SPARE_FD) for fd in fds]
        actions: list[tuple[int, ...]] = [(os.POSIX_SPAWN_DUP2, fd, place) for place, fd in enumerate(copies)]
        actions += [(os.POSIX_SPAWN_CLOSE, fd) for fd in _inheritable_fds() if fd >= len(fds)]
        try:
            self.pid = os.posix_spawn(
                command[0],
                [*command],
                env,
                file_actions=actions,
                setpgroup=0,  # not every Python is built with `setsid`
                setsigdef=(signal.SIGPIPE, signal.SIGXFSZ, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT),
                setsigmask=(),
            )
        finally:
            close_all(copies)

    def die_with_pipe(self, reader: int) -> None:
        """Have the kernel kill its group once this pipe, which it holds, has no writer: when we are gone."""
        fcntl.fcntl(reader, fcntl.F_SETOWN, -self.pid)
        fcntl.fcntl(reader, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(reader, fcntl.F_SETFL, os.O_ASYNC)

    def kill(self) -> None:
        kill_group(self.pid)

    def end(self) -> None:
        """Kill it and all that it started, and wait until they are gone."""
        if self.pid:
            self.kill()
            code = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
            if code < 0:  # a signal's number, which a shell gives after 128
                code = 128 - code
            self.pid, self.status = 0, code


def _inheritable_fds() -> list[int]:
    """Such as those that the user's shell left open, which must not reach an entry."""
    found = []
    for fd in map(int, os.listdir("/dev/fd")):
        with suppress(OSError):
            if os.get_inheritable(fd):
                found.append(fd)
    return found


def empty_memory_file() -> int:
    fd: int = _libc.memfd_create(b"golf", MFD_CLOEXEC | MFD_ALLOW_SEALING)
    if fd < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return fd


def memory_file(content: bytes) -> int:
    """The descriptor of a file that holds the content, and that nobody can change."""
    fd = empty_memory_file()
    written = 0
    while written < len(content):
        written += os.pwrite(fd, memoryview(content)[written:], written)
    fcntl.fcntl(fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK)
    return fd


def describe(status: int) -> str:
    """How a process with this status, as a shell gives it, ended; nothing if it was normal."""
    if status > 128 and status - 128 in tuple(signal.Signals):
        return f"was killed by {signal.Signals(status - 128).name}"
    if status:
        return f"ended with exit status {status}"
    return ""


def run_trusted(
    command: Sequence[str],
    given: bytes = b"",
    env: Mapping[str, str] | None = None,
    seconds: float | None = None,
) -> "CompletedProcess[bytes]":
    """Run one of the user's own tools, such as git, to its end. Raises OSError if it has none."""
    import subprocess

    try:
        return subprocess.run(
            command, input=given, capture_output=True, env=env, timeout=seconds, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise TimeoutError(str(error)) from None


def interrupt_on_signals() -> None:
    """Make the ways to ask this process to end all raise KeyboardInterrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts out deaf to it
    for name in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(name) == signal.SIG_DFL:
            signal.signal(name, signal.default_int_handler)


def kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def close_all(fds: Sequence[int]) -> None:
    for fd in fds:
        os.close(fd)
