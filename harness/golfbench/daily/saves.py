"""Hear of saved files. An editor may save by replacing a file, so it is folders that are watched."""

import queue
import threading
from collections.abc import Generator, Iterable
from pathlib import Path

import watchfiles

from golfbench.errors import GolfError

QUIET_MS = 10  # a save is over when nothing has happened for this long


def saves(deep: Iterable[Path], flat: Iterable[Path]) -> Generator[set[Path]]:
    """Nothing once watching has begun, then the paths of each change. `deep` includes subfolders."""
    news: queue.SimpleQueue[set[Path] | Exception] = queue.SimpleQueue()
    stop, begun = threading.Event(), threading.Barrier(2, lambda: news.put(set()))

    def listen(folders: Iterable[Path], recursive: bool) -> None:
        try:
            batches = watchfiles.watch(
                *folders,
                watch_filter=None,
                recursive=recursive,
                debounce=200,
                step=QUIET_MS,
                stop_event=stop,
                rust_timeout=50,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            )
            for index, batch in enumerate(batches):
                if not index:
                    begun.wait()
                if batch:
                    news.put({Path(path) for _, path in batch})
        except Exception as error:
            news.put(error)

    threads = [
        threading.Thread(target=listen, args=args, daemon=True) for args in ((deep, True), (flat, False))
    ]
    try:
        for thread in threads:
            thread.start()
        while not isinstance(paths := news.get(), Exception):
            yield paths
        raise GolfError(f"cannot watch for saves: {paths}")
    finally:
        stop.set()
        begun.abort()
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()
