"""The one way to work in parallel: threads that mostly wait on other processes.

`Threads` are long-lived, and shared by many calls. `Workers` are one call's hold on them: its tasks carry its
`Stop`, so cancelling one call leaves the threads to the others.
"""

import os
import queue
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

from golfbench.system.stop import Stop, Stopped, ignore, this_thread

T = TypeVar("T")
R = TypeVar("R")
PARTING_SECONDS = 3.0  # how long cancelled work is waited for
# Ctrl-C can be handed to any thread, and the main one hears of that only when it next wakes.
WAKE_SECONDS = 0.1


def cores() -> int:
    return len(os.sched_getaffinity(0))


class Threads:
    """They live until `close`, since a sandbox ends with the thread that started it."""

    def __init__(self, count: int | None = None) -> None:
        self.count = count or cores() + 1  # one more, since some are always waiting
        self._queue: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._lock = threading.Lock()

    def put(self, work: Callable[[], None]) -> None:
        self._queue.put(work)
        if len(self._threads) < self.count:
            with self._lock:
                if len(self._threads) < self.count:
                    self._threads.append(threading.Thread(target=self._serve, daemon=True))
                    self._threads[-1].start()

    def close(self, seconds: float = PARTING_SECONDS) -> None:
        for _ in self._threads:
            self._queue.put(None)
        deadline = time.monotonic() + seconds
        for thread in self._threads:
            if thread.is_alive():  # Ctrl-C can come before its start
                thread.join(max(0, deadline - time.monotonic()))

    def _serve(self) -> None:
        while work := self._queue.get():
            work()
            del work  # or an idle thread would keep its last task's values alive


class Task(Generic[R]):
    """Work that the first thread to claim it does."""

    def __init__(self, work: Callable[[], R], owner: "Workers") -> None:
        self._work, self._owner = [work], owner
        self._result: list[R] = []
        self._error: BaseException | None = None
        self._unfinished = threading.Lock()
        self._unfinished.acquire()
        self.is_done = False

    def _claim(self) -> Callable[[], R] | None:
        try:
            return self._work.pop()
        except IndexError:
            return None

    def run(self) -> None:
        if not (work := self._claim()):
            return
        owner, outer = self._owner, (this_thread.stop, this_thread.notify)
        owner.running.add(self)
        this_thread.stop, this_thread.notify = owner.stop, owner.notify
        try:
            owner.stop.check()
            self._result.append(work())
        except BaseException as error:  # whatever it is, it belongs to the call and must not end the thread
            self._error = error
        finally:
            this_thread.stop, this_thread.notify = outer
            owner.running.discard(self)
            self.is_done = True
            self._unfinished.release()

    def result(self) -> R:
        """Wait for it. Only one call gets the value, which is then let go of."""
        while not self.wait(WAKE_SECONDS):
            # Other calls may keep every thread busy, and a cancelled call must not wait for them.
            if self._owner.stop.is_set and self._claim():
                raise Stopped
        if self._error:
            raise self._error
        return self._result.pop()

    def cancel(self) -> None:
        """Drop it, or wait for it if it has begun."""
        if not self._claim():
            while not self.wait(WAKE_SECONDS):
                pass
            self._result.clear()
        self.is_done = True

    def wait(self, seconds: float) -> bool:
        """Whether it is done within that time."""
        if not self.is_done and self._unfinished.acquire(timeout=seconds):
            self._unfinished.release()
        return self.is_done


class Workers:
    """One call's tasks. After Ctrl-C, an error or `close`, it takes no more."""

    def __init__(
        self,
        threads: Threads | int | None = None,
        notify: Callable[[str], None] = ignore,
        *,
        is_serial: bool = False,
    ) -> None:
        """Given a count in place of threads, it has threads of its own.

        With `is_serial`, a task gets no help from other threads, so it cannot keep them from other calls.
        """
        self._owns_threads = not isinstance(threads, Threads)
        self._threads = threads if isinstance(threads, Threads) else Threads(threads)
        self.count, self.stop, self.notify = self._threads.count, Stop(), notify
        if is_serial:
            self.count = 1
        self.running: set[Task[Any]] = set()

    def start(self, work: Callable[[], R]) -> Task[R]:
        """Have the next free thread do it."""
        self.stop.check()
        task = Task(work, self)
        self._threads.put(task.run)
        return task

    def map(self, work: Callable[[T], R], items: Iterable[T], ahead: int | None = None) -> Generator[R]:
        """The results in order, with at most `ahead` items taken early.

        A task that calls this does the items too, and idle threads help it. Any other caller only waits,
        so that Ctrl-C can land there.
        """
        is_in_task = this_thread.stop is self.stop
        if is_in_task and self.count == 1:
            yield from map(work, items)
            return
        waiting = iter(items)
        tasks: deque[Task[R]] = deque()
        try:
            while True:
                room = None if ahead is None else ahead - len(tasks)
                for item in islice(waiting, room):
                    tasks.append(self.start(partial(work, item)))
                if not tasks:
                    return
                if is_in_task:
                    _help_until_first_is_done(tasks)
                result = tasks[0].result()
                tasks.popleft()
                yield result
        except KeyboardInterrupt:
            self.stop.set()
            raise
        except Exception:
            if not is_in_task:
                self.stop.set()
            raise
        finally:
            # A second Ctrl-C can come before the first has stopped the work.
            is_abandoned = self.stop.is_set or isinstance(sys.exception(), KeyboardInterrupt)
            if is_in_task or not is_abandoned:
                for task in reversed(tasks):
                    task.cancel()

    def call(self, work: Callable[[], R]) -> R:
        (result,) = self.map(lambda _: work(), [None])
        return result

    def close(self) -> None:
        """Cancel all of its work, and wait for that to unwind."""
        self.stop.set()
        deadline = time.monotonic() + PARTING_SECONDS
        for task in self.running.copy():
            task.wait(max(0, deadline - time.monotonic()))
        if self._owns_threads:
            self._threads.close(max(0, deadline - time.monotonic()))


def _help_until_first_is_done(tasks: deque[Task[R]]) -> None:
    for task in tasks:
        if tasks[0].is_done:
            return
        task.run()
