"""Threads that share the machine's cores. Each only waits on an entry's process and checks its output."""

import os
import queue
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import TypeVar

from golfbench.stop import Stop, Stopped

T = TypeVar("T")
R = TypeVar("R")
PARTING_SECONDS = 3.0  # a reference that loops cannot be stopped, so Ctrl-C waits no longer


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    def __init__(self, count: int | None = None) -> None:
        self.count = count or cores()
        self.stop = Stop()
        self._idle = threading.Semaphore(self.count)
        sys.setswitchinterval(0.001)  # a busy checker must not make a window's recorder miss a frame

    def each(
        self, work: Callable[[T], R], items: Iterable[T], done: Callable[[R], object] = lambda _: None
    ) -> list[R]:
        """The results in order. This thread only waits and calls `done`, so that Ctrl-C can land here."""
        waiting = deque(enumerate(items))
        finished: queue.SimpleQueue[tuple[int, R] | BaseException] = queue.SimpleQueue()
        results: dict[int, R] = {}

        def take() -> None:
            with self._idle:
                try:
                    while (task := _pop(waiting)) is not None:
                        self.stop.check()
                        finished.put((task[0], work(task[1])))
                except BaseException as error:
                    finished.put(error)

        total = len(waiting)
        threads = [threading.Thread(target=take, daemon=True) for _ in range(min(self.count, total))]
        try:
            for thread in threads:
                thread.start()
            while len(results) < total:
                if isinstance(news := finished.get(), BaseException):
                    raise news
                results[news[0]] = news[1]
                done(news[1])
        except BaseException:
            self.stop.set()
            raise
        finally:
            deadline = time.monotonic() + PARTING_SECONDS
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join(max(0, deadline - time.monotonic()))
        return [results[index] for index in range(total)]

    def call(self, work: Callable[[], R]) -> R:
        return self.each(lambda _: work(), [None])[0]

    def recruit(self, work: Callable[[], None], errors: list[BaseException]) -> threading.Thread | None:
        """Start the work on a core that has nothing to do, if there is one."""
        if not self._idle.acquire(blocking=False):
            return None

        def help_out() -> None:
            try:
                work()
            except (Exception, Stopped) as error:
                errors.append(error)
            finally:
                self._idle.release()

        thread = threading.Thread(target=help_out, daemon=True)
        thread.start()
        return thread


def _pop(waiting: deque[T]) -> T | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None
