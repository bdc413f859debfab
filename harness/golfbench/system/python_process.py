"""A Python process that trades pickled messages with this one, and cannot outlive it."""

import io
import os
import pickle
import site
import struct
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from golfbench.files import PACKAGE
from golfbench.system.box import Access, Box
from golfbench.system.clock import Clock, Room
from golfbench.system.installation import own_python_paths, user_library
from golfbench.system.pipes import Pipes
from golfbench.system.process import close_all, describe
from golfbench.system.sandbox import VARIABLE, Sandbox

REQUESTS, REPLIES, NOTE = 3, 4, 5  # its descriptors
NOTE_BYTES = 1024
LENGTH = struct.Struct("Q")  # before each message
PATIENCE = 0.02  # seconds for which a reply is awaited even if cancelled, since a restart costs more
START = "import sys; sys.path.append({library!r}); from {module} import {name}; {name}()"
CONTAINED_MEMORY, LONGEST_CONTAINED_REPLY = 2048, 512 << 20  # MiB, bytes
#: Unpickling calls whatever a message names, so a contained process may name only plain data.
PLAIN_CLASSES = {
    ("golfbench.authoring", "Case"),
    ("golfbench.authoring", "_unpickled_frame"),
    ("golfbench.cases.code.calls", "Facts"),
    ("golfbench.cases.output", "Mismatch"),
}


class Lost(Exception):
    """The process ended, or passed a limit. `note` is what it last said that it was doing."""

    def __init__(self, note: str, how: str, *, timed_out: bool = False) -> None:
        super().__init__(f"{note} {how}")
        self.note, self.how, self.timed_out = note, how, timed_out


class PythonProcess:
    """The harness's end of a process that calls `module.name()`. It has no standard input.

    With a `sandbox`, it is contained as an entry is, and may read only Python's files and `readable`.
    Without one it runs as the user, and what it prints goes to standard error.
    """

    def __init__(
        self,
        module: str,
        name: str,
        env: Mapping[str, str],
        sandbox: Sandbox | None = None,
        readable: tuple[Path, ...] = (),
    ) -> None:
        self._is_contained = sandbox is not None
        start = START.format(library=str(PACKAGE.parent), module=module, name=name)
        command = [sys.executable, "-u", "-P", "-c", start]
        if sandbox:
            paths = (*own_python_paths(), str(PACKAGE), *map(str, readable))
            self._box = sandbox.box(Access(readable=paths, runs_harness=True))
            command = self._box.limited(command, "-d", CONTAINED_MEMORY)
            env = {**env, **_contained_environment(self._box.folders[1])}
        else:
            self._box = Box(Access(), ())
            env = {**os.environ, **env, "TMPDIR": self._box.folders[1]}
        self._pipes, self._note = Pipes(), tempfile.TemporaryFile()  # noqa: SIM115
        self._requests, self._replies = self._pipes.add_input(), self._pipes.add_output()
        nothing, (lifeline, self._lifeline) = os.open(os.devnull, os.O_RDWR), os.pipe()
        printed = nothing if sandbox else 2
        try:
            fds = [nothing, printed, printed, *self._pipes.theirs, self._note.fileno(), lifeline]
            self.process = self._box.start(command, env, fds)
            if not (sandbox and sandbox.active):
                self.process.die_with_pipe(lifeline)
        finally:
            self._pipes.handed_over()
            close_all([nothing, lifeline])

    @property
    def note(self) -> str:
        return self._raw_note().partition(b"\0")[0].decode(errors="replace")

    def _raw_note(self) -> bytes:
        return os.pread(self._note.fileno(), NOTE_BYTES, 0)

    def send(self, message: Any) -> None:
        self._pipes.send(self._requests, _framed(message))

    def receive(self, seconds: float, on_wait: Callable[[float, float], None] = lambda *_: None) -> Any:
        """The next message. The limit restarts at each note; `on_wait` hears the time since, and in all."""
        pipes, received, began = self._pipes, self._pipes.received[self._replies], time.monotonic()
        room = None
        if self._is_contained:
            room = Room(self._box, CONTAINED_MEMORY, CONTAINED_MEMORY)
        clock, noted = Clock(self.process.pid, seconds, seconds, room), b""
        while (end := _end_of_message(received)) is None:
            if self._replies in pipes.ended:
                self.process.end()
                raise Lost(self.note, f"ended its process, which {describe(self.process.status) or 'exited'}")
            if self._is_contained and len(received) > LONGEST_CONTAINED_REPLY:
                raise Lost(self.note, f"gave more than {LONGEST_CONTAINED_REPLY >> 20} MiB")
            if time.monotonic() < began + PATIENCE:
                pipes.pump(began + PATIENCE, can_stop=False)
                continue
            if overrun := clock.overrun():
                raise Lost(self.note, overrun.how, timed_out=overrun.is_time)
            on_wait(clock.used + clock.waited, time.monotonic() - began)
            note = self._raw_note()
            if note != noted:
                noted = note
                clock.restart()
            pipes.pump(clock.next_look)
        body = bytes(received[LENGTH.size : end])
        del received[:end]
        if not self._is_contained:
            return pickle.loads(body)
        try:
            return _PlainUnpickler(io.BytesIO(body)).load()
        except Exception:  # a damaged pickle can raise anything
            raise Lost(self.note, "gave something that is not plain data") from None

    def close(self) -> None:
        self._box.close()
        self._pipes.close()
        self._note.close()
        os.close(self._lifeline)


def _contained_environment(home: str) -> dict[str, str]:
    env = {"HOME": home, "TMPDIR": home, "LANG": "C.UTF-8", "PATH": "/usr/local/bin:/usr/bin:/bin"}
    env |= {"GOLFBENCH_CACHE": f"{home}/cache", "HYPOTHESIS_STORAGE_DIRECTORY": f"{home}/hypothesis"}
    env[VARIABLE] = "off"  # what it starts is in its box already
    if user_library():
        env["PYTHONUSERBASE"] = site.getuserbase()
    return env


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in PLAIN_CLASSES:
            raise pickle.UnpicklingError(f"{module}.{name}")
        found = super().find_class(module, name)
        # A wrapper, since a pickle can also set the attributes of what it names.
        return lambda *arguments: found(*arguments)


def _framed(message: Any) -> bytes:
    body = pickle.dumps(message)
    return LENGTH.pack(len(body)) + body


def _end_of_message(received: bytearray) -> int | None:
    if len(received) < LENGTH.size:
        return None
    end: int = LENGTH.size + LENGTH.unpack_from(received)[0]
    if len(received) < end:
        return None
    return end


class Parent:
    """The other end, as that process sees it."""

    def __init__(self) -> None:
        self._requests, self._replies = open(REQUESTS, "rb"), open(REPLIES, "wb")  # noqa: SIM115
        self._count = 0
        for fd in (REQUESTS, REPLIES, NOTE):
            os.set_inheritable(fd, False)

    def note(self, doing: str) -> None:
        self._count += 1
        os.pwrite(NOTE, b"%b\0%d\0" % (doing.encode(errors="replace")[: NOTE_BYTES - 32], self._count), 0)

    def send(self, message: Any) -> None:
        self._replies.write(_framed(message))
        self._replies.flush()

    def receive(self) -> Any:
        if not (header := self._requests.read(LENGTH.size)):
            os._exit(0)
        return pickle.loads(self._requests.read(LENGTH.unpack(header)[0]))
