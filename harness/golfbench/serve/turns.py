"""Share the machine among players, so that one's slow entries do not hold up another's."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

PATIENCE_SECONDS = 1.0


class Turns:
    """A player has one turn at a time, and then goes to the back of the line.

    Only `quick` turns start at once, since more would only slow each other down. A turn that outlasts the
    patience goes on, but gives up its place among those. `most` holds for all turns together.
    """

    def __init__(self, quick: int, most: int, patience: float = PATIENCE_SECONDS) -> None:
        self._quick, self._all, self._patience = asyncio.Semaphore(quick), asyncio.Semaphore(most), patience
        self._own: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def take(self, player: int) -> AsyncIterator[None]:
        is_quick = True

        def give_up_place() -> None:
            nonlocal is_quick
            if is_quick:
                is_quick = False
                self._quick.release()

        async with self._own[player], self._all:
            await self._quick.acquire()
            timer = asyncio.get_running_loop().call_later(self._patience, give_up_place)
            try:
                yield
            finally:
                timer.cancel()
                give_up_place()
