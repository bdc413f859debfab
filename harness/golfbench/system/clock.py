"""Limits on a whole family of processes. Those on time do not depend on how busy the machine is."""

import time
from typing import NamedTuple

from golfbench.limits import MIB
from golfbench.system.box import MOST_PROCESSES, Box
from golfbench.system.usage import Usage, nameless_files, own_memory, usage_of

LONGEST_INTERVAL, SHORTEST_INTERVAL = 0.05, 0.002  # seconds between looks; CPU time before the first is free
STALLED = 20  # times the waiting limit, after which it has overrun whatever it did
FASTEST_FILLING = 8 << 30  # bytes a second, so that a look comes before the memory limit can be far behind
OWN_THREADS = 8  # of the box and its server
OVERFULL = "wrote more than its folder holds"


class Overrun(NamedTuple):
    how: str  # such as "used more than 5 s of CPU time"
    is_time: bool = True


class Room(NamedTuple):
    """What the processes in a box may take together."""

    box: Box
    memory: int  # MiB
    stated_memory: float  # the same without what the language is given on top


class Clock:
    """The CPU time of a process and all under it, and the time for which none of them wanted a core."""

    def __init__(
        self, pid: int, seconds: float, waiting: float | None = None, room: Room | None = None
    ) -> None:
        self.pid, self.seconds, self.room = pid, seconds, room
        self.waiting = 3 * seconds + 1 if waiting is None else waiting
        self.used = self.waited = 0.0
        self._started = self._looked = time.monotonic()
        self._total: float | None = None
        self.next_look = self._started + self._interval(0)

    def restart(self) -> None:
        self.used = self.waited = 0.0
        self._started = time.monotonic()

    def overrun(self) -> Overrun | None:
        """Which limit was passed, if any. Ask at least at each `next_look`."""
        if (now := time.monotonic()) < self.next_look:
            return None
        usage = usage_of(self.pid, MOST_PROCESSES + OWN_THREADS)
        gain = 0.0
        if self._total is not None:
            gain = max(0, usage.seconds - self._total)
        self.used += gain
        if not usage.is_at_work:
            self.waited += max(0, now - self._looked - gain)
        self._total, self._looked = usage.seconds, now
        self.next_look = now + self._interval(usage.resident)
        if self.room and (how := _excess(self.room, usage)):
            return Overrun(how, is_time=False)
        if self.used > self.seconds:
            return Overrun(f"used more than {self.seconds:.3g} s of CPU time")
        if self.waited > self.waiting or now - self._started > STALLED * self.waiting:
            return Overrun(f"was still waiting after {self.waiting:.3g} s")
        return None

    def _interval(self, resident: int) -> float:
        interval = min(LONGEST_INTERVAL, self.seconds / 4)
        if self.room:
            until_full = (self.room.memory * MIB - resident) / FASTEST_FILLING
            interval = min(interval, max(SHORTEST_INTERVAL, until_full))
        return interval


def _excess(room: Room, usage: Usage) -> str:
    if usage.threads > MOST_PROCESSES + OWN_THREADS:
        return f"started more than {MOST_PROCESSES} processes and threads"
    free = room.memory * MIB - nameless_files(usage.pids)
    if usage.resident > free and own_memory(usage.pids) > free:  # the first is quick, and never too low
        return f"needed more than {room.stated_memory:g} MiB of memory"
    if room.box.is_overfull():
        return OVERFULL
    return ""
