"""Share the machine among players, so that one's slow entries do not hold up another's."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")
QUICK_SECONDS, LAST_SECONDS = 1.0, 5.0


class Turns:
    """A player has one turn at a time, and then goes to the back of the line.

    Each turn begins in one of a few quick places. If it is not over within a second, it moves to a slow
    place. Where all of those are taken, it gets a few seconds more. Then it is cancelled, and starts again
    when a slow place is free. So no number of slow turns can keep the quick places.
    """

    def __init__(
        self, quick: int, slow: int, seconds: tuple[float, float] = (QUICK_SECONDS, LAST_SECONDS)
    ) -> None:
        self._quick, self._slow, self._seconds = asyncio.Semaphore(quick), asyncio.Semaphore(slow), seconds
        self._own: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def take(self, player: int, work: Callable[[], Awaitable[T]]) -> T:
        async with self._own[player]:
            await self._quick.acquire()
            running = asyncio.ensure_future(work())
            try:
                await self._in_quick_place(running)
                if running.done():
                    return running.result()
                if not self._slow.locked():
                    async with self._slow:
                        return await running
            finally:
                running.cancel()
            async with self._slow:
                return await work()

    async def _in_quick_place(self, running: asyncio.Future[T]) -> None:
        try:
            for seconds in self._seconds:
                await asyncio.wait([running], timeout=seconds)
                if running.done() or not self._slow.locked():
                    return
        finally:
            self._quick.release()
