"""Cancelling work that waits on other processes."""

import os
import select


class Stopped(BaseException):
    """Unwinds a thread whose work was cancelled."""


class Stop:
    """A flag that can be waited on together with pipes."""

    def __init__(self) -> None:
        self.fd, self._writer = os.pipe()
        self.is_set = False

    def set(self) -> None:
        if not self.is_set:
            self.is_set = True
            os.write(self._writer, b".")

    def check(self) -> None:
        if self.is_set:
            raise Stopped

    def wait_for(self, fd: int) -> None:
        poller = select.poll()
        poller.register(fd, select.POLLIN)
        poller.register(self.fd, select.POLLIN)
        poller.poll()
        self.check()

    def __del__(self) -> None:
        os.close(self.fd)
        os.close(self._writer)
