"""Feed a process and read from it, without ever blocking on one pipe."""

import os
import select
import time

from golfbench.system.process import close_all, memory_file
from golfbench.system.stop import NEVER, this_thread

KEPT_STDERR = 8192
CHUNK = 1 << 16


class Pipes:
    """The harness's ends of a process's pipes, and what came through them."""

    def __init__(self, *, public: bool = False) -> None:
        self.stop, self.public = this_thread.stop, public
        self.theirs: list[int] = []
        self.received: dict[int, bytearray] = {}
        self.ended: set[int] = set()
        self._unsent: dict[int, memoryview] = {}
        self._tails: set[int] = set()
        self._ours: list[int] = []
        self._poller = select.poll()
        self._poller.register(self.stop.fd, select.POLLIN)

    def _pipe(self, *, inward: bool) -> int:
        reader, writer = os.pipe()
        if self.public:  # so that /dev/stdin opens for another user
            os.fchmod(reader, 0o666)
        ours, theirs = writer, reader
        if inward:
            ours, theirs = reader, writer
        self._ours.append(ours)
        self.theirs.append(theirs)
        return ours

    def add_file(self, content: bytes) -> None:
        """The process's next descriptor: a file, as in `entry < input`, so that it can seek or read again."""
        self.theirs.append(memory_file(content))

    def add_input(self) -> int:
        """The process's next descriptor: a pipe for `send`."""
        fd = self._pipe(inward=False)
        os.set_blocking(fd, False)
        return fd

    def add_output(self, *, tail_only: bool = False) -> int:
        fd = self.listen(self._pipe(inward=True))
        if tail_only:
            self._tails.add(fd)
        return fd

    def add_terminal(self) -> int:
        """An output that the process takes for a terminal, and so does not buffer."""
        import tty

        ours, theirs = os.openpty()
        tty.setraw(theirs)
        self._ours.append(ours)
        self.theirs.append(theirs)
        return self.listen(ours)

    def listen(self, fd: int) -> int:
        self.received[fd] = bytearray()
        self._poller.register(fd, select.POLLIN)
        return fd

    def handed_over(self) -> None:
        close_all(self.theirs)
        self.theirs = []

    def send(self, fd: int, content: bytes) -> None:
        if fd in self._unsent:
            self._poller.unregister(fd)
            content = bytes(self._unsent.pop(fd)) + content
        self._write(fd, memoryview(content))

    def _write(self, fd: int, content: memoryview) -> None:
        try:
            content = content[os.write(fd, content) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            content = content[:0]
        if content:
            self._unsent[fd] = content
            self._poller.register(fd, select.POLLOUT)

    def hang_up(self, fd: int) -> None:
        if self._unsent.pop(fd, None) is not None or (fd in self.received and fd not in self.ended):
            self._poller.unregister(fd)
        # The next pipe may get this number, so nothing may be remembered of it.
        self.ended.discard(fd)
        self._ours.remove(fd)
        os.close(fd)

    def pump(self, deadline: float, *, can_stop: bool = True) -> bool:
        """Move what can be moved, waiting until the deadline at most. False if nothing happened."""
        stop = this_thread.stop if can_stop else NEVER
        if stop is not self.stop:  # pipes can outlive the work that opened them
            self._poller.unregister(self.stop.fd)
            self._poller.register(stop.fd, select.POLLIN)
            self.stop = stop
        events = self._poller.poll(max(0.0, min(deadline - time.monotonic(), 3600) * 1000))
        self.stop.check()
        for fd, _ in events:
            if fd in self._unsent:
                self._poller.unregister(fd)
                self._write(fd, self._unsent.pop(fd))
                continue
            try:
                chunk = os.read(fd, CHUNK)
            except OSError:  # a terminal or a socket whose other end is gone
                chunk = b""
            if not chunk:
                self._poller.unregister(fd)
                self.ended.add(fd)
            self.received[fd] += chunk
            if fd in self._tails:
                del self.received[fd][:-KEPT_STDERR]
        return bool(events)

    def drain(self, *fds: int) -> None:
        """Read what is still in these pipes, without waiting for a stray process that holds them open."""
        for _ in range(32):  # more than a pipe can hold
            if self.ended.issuperset(fds) or not self.pump(0):
                return

    def close(self) -> None:
        close_all(self._ours + self.theirs)
        self._ours, self.theirs = [], []
