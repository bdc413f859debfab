"""Hand searches to the workers of a dask.distributed scheduler."""

import logging
from asyncio import CancelledError
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from golfbench.errors import GolfError
from golfbench.sweep.job import Found, RemoteJob, search_remote_job

CONNECTING_SECONDS, POLL_SECONDS = 10, 0.5
GONE = "the scheduler is gone; the results so far are kept, so run the sweep again to go on"


class Cluster:
    """The scheduler gives a dead worker's search to another."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise GolfError(
                "--cluster needs dask.distributed; in golfbench's folder, run pip install '.[cluster]'"
            ) from None
        # They log a traceback when a connection is lost, and dask gives some of its modules their own level.
        for name in [*logging.root.manager.loggerDict]:
            if name.partition(".")[0] in ("distributed", "tornado", "asyncio"):
                logging.getLogger(name).setLevel(logging.CRITICAL)
        self._dask: Any = distributed
        try:
            self._dask.comm.get_address_host(address)  # a client that fails on this would hang as it ends
            self._client = self._dask.Client(address, timeout=CONNECTING_SECONDS)
        except (OSError, ValueError, RuntimeError) as error:
            raise GolfError(f"no scheduler answers at {address}: {error}") from None
        self.running: dict[Any, str] = {}  # the challenge of each future

    @property
    def places(self) -> int:
        with self._connected():
            return sum(self._client.nthreads().values())

    def start(self, job: RemoteJob) -> None:
        # Scattered files would be lost with the worker that holds them.
        with self._connected():
            self.running[self._client.submit(_opened, _Sealed(job), pure=False)] = job.challenge

    def finished(self) -> Iterator[tuple[str, Found | str]]:
        """What ended within a moment: each search's result, or why it has none."""
        with self._connected(), suppress(TimeoutError):
            self._dask.wait([*self.running], POLL_SECONDS, "FIRST_COMPLETED")
        for future in [future for future in self.running if future.done()]:
            if future.cancelled():
                raise GolfError(GONE)
            name = self.running.pop(future)
            try:
                yield name, future.result()
            except Exception as error:  # whatever went wrong on the worker
                yield name, str(error) or type(error).__name__

    @contextmanager
    def _connected(self) -> Iterator[None]:
        """Dask tells of a lost scheduler by many kinds of error, depending on what it was doing."""
        if self._client.status != "running":
            raise GolfError(GONE)
        try:
            yield
        except (Exception, CancelledError) as error:
            raise GolfError(GONE) from error

    def close(self) -> None:
        with suppress(Exception):  # the scheduler may be gone
            self._client.close()


class _Sealed:
    """Dask looks inside tuples and dictionaries for tasks of its own."""

    def __init__(self, job: RemoteJob) -> None:
        self.job = job


def _opened(sealed: _Sealed) -> Found:
    return search_remote_job(sealed.job)
