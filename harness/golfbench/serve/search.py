"""The workbench's search for bytes. It outlives a request, so that a reload does not lose it."""

import asyncio
import time

from golfbench.bench import Cancel, Shortening
from golfbench.contest.messages import Draft
from golfbench.errors import Cancelled, GolfError, explained
from golfbench.serve.desk import Desk
from golfbench.serve.web import in_thread
from golfbench.shorten.saving import keep_result
from golfbench.shorten.search.budget import Budget

USUAL_SECONDS, LONG_SECONDS = 30, 300


class Searching(Draft, frozen=True):
    is_long: bool = False


class ByteSearch:
    def __init__(self, desk: Desk, draft: Searching) -> None:
        self.draft = draft
        self._seconds = LONG_SECONDS if draft.is_long else USUAL_SECONDS
        self.progress = "Judging it first"
        self._began = time.monotonic()
        self._cancel = Cancel()
        self.found: Shortening | None = None
        self.problem = ""
        self._task = asyncio.ensure_future(in_thread(self._run, desk))

    @property
    def is_done(self) -> bool:
        return self._task.done()

    @property
    def share_done(self) -> float:
        return min(1, (time.monotonic() - self._began) / self._seconds)

    async def stop(self) -> None:
        """The best result that is proven so far stands."""
        self._cancel.set()
        await asyncio.shield(self._task)

    def _run(self, desk: Desk) -> None:
        def hear(line: str) -> None:
            self.progress = line

        try:
            entry = desk.entry(self.draft)
            found = desk.bench.shorten_entry(entry, Budget(self._seconds), self._cancel, hear)
            # As a version, the result is safe even if nobody is there to accept it.
            keep_result(desk.root, entry, found.source, entry.challenge.settings.score)
            self.found = found
        except Cancelled:
            self.problem = "it was stopped before the search began"
        except (GolfError, OSError) as error:
            self.problem = explained(error)
