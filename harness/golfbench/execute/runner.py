"""Run one entry, in whichever way its language and its options ask for."""

import threading
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial

from msgspec.structs import replace

from golfbench.execute.build import build
from golfbench.execute.function import call_function
from golfbench.execute.launch import ColdServer, Unavailable, WarmServer
from golfbench.execute.machine import XVFB, Machine
from golfbench.execute.program import run_program, unpassable
from golfbench.execute.run import Job, Run, Start
from golfbench.execute.stage import Stage
from golfbench.system.pool import Pool
from golfbench.workspace.entries import Entry


class Runner:
    """Any thread may use it. Nothing is staged or compiled before a run needs that."""

    def __init__(self, entry: Entry, machine: Machine, *, is_function: bool) -> None:
        self.entry = entry
        self.machine = machine
        self.is_function = is_function
        self.sandbox = machine.sandbox
        self.toolchain = machine.toolchain(entry.language)
        self.compile, self.template = entry.language.commands(
            is_function, entry.function or entry.challenge.settings.function
        )
        warm = entry.language.warm
        # Only a server that reads the source anew in each fork can serve a function, or several entries.
        rereads = bool(warm and warm.rereads)
        self.can_fork = bool(warm) and entry.output != "window" and (rereads or not is_function)
        self._shared: Pool[WarmServer] | None = None
        if rereads and not self.compile and self.sandbox.can_be_shared:
            self._shared = machine.servers
        self._cold: Pool[ColdServer] = Pool(ColdServer.close)
        self._warm: Pool[WarmServer] = Pool(WarmServer.close)
        self._lock = threading.Lock()
        self._stage: Stage | None = None
        self._broken: Run | None = None

    @property
    def has_shared_servers(self) -> bool:
        return self.can_fork and self._shared is not None

    @property
    def stage(self) -> Stage:
        with self._lock:
            if self._stage is None:
                self._stage = Stage(self.entry, self.toolchain, self.sandbox)
                if self.compile:
                    self._broken = build(self._stage, self.compile, self.machine.cache)
            return self._stage

    @property
    def broken(self) -> Run | None:
        """The compiler's run, if it failed."""
        if self.compile and self.stage:  # asking for the stage compiles the entry
            return self._broken
        return None

    def runs(
        self, jobs: Iterator[Job], start: Start, seed: int, seconds: float, *, send_files: bool = False
    ) -> Generator[Run]:
        """One run a job, in order. A function's all come from one process, while that lives."""
        if broken := self.broken:
            yield from (broken for _ in jobs)
        elif self.entry.output == "window":
            from golfbench.execute.window import record

            xvfb = self.machine.toolchain(XVFB)
            yield from (unpassable(job) or record(self.stage, xvfb, job, seed, seconds) for job in jobs)
        elif self.is_function:
            yield from self._calls(jobs, start, seed, seconds)
        else:
            yield from (unpassable(job) or self._run(job, start, seed, seconds, send_files) for job in jobs)

    def _calls(self, jobs: Iterator[Job], start: Start, seed: int, seconds: float) -> Generator[Run]:
        if start != "cold" and self.can_fork:
            with self._warm_server(start, seed) as server:
                if self._is_up(server):
                    with closing(call_function(server, partial(server.fork, ()), jobs, seconds)) as runs:
                        try:
                            for run in runs:
                                run.is_warm = True
                                yield run
                        except Unavailable:
                            yield Run(cut="error", reason="its fork server is gone", is_warm=True)
                    return
        with self._cold_server() as cold:
            launch = partial(cold.spawn, self.stage.command(self.template), seed=seed)
            yield from call_function(cold, launch, jobs, seconds)

    def _run(self, job: Job, start: Start, seed: int, seconds: float, send_files: bool) -> Run:
        if template := self.entry.language.source_input:
            job = replace(job, stdin=template.encode().replace(b"{code}", self.entry.source))
        # A fork keeps its server's buffering, which would hold back what is printed for ever.
        if start != "cold" and self.can_fork and not job.is_enough:
            with self._warm_server(start, seed) as server:
                try:
                    run = run_program(server, partial(server.fork, job.arguments), job, seconds)
                except Unavailable:
                    self.can_fork = False
                else:
                    left_something = not run.cut and server.box is None
                    if left_something:  # each such run would cost a new server
                        self.can_fork = False
                    # Only a cold server can send files, so a run that left some is done again below.
                    if not (left_something and send_files):
                        run.is_warm = True
                        return run
        with self._cold_server() as cold:
            launch = partial(cold.spawn, [*self.stage.run_command(self.template), *job.arguments], seed=seed)
            return run_program(cold, launch, job, seconds, send_files=send_files)

    def _is_up(self, server: WarmServer) -> bool:
        try:
            server.start()
        except Unavailable:
            self.can_fork = False
        return self.can_fork

    def _cold_server(self) -> AbstractContextManager[ColdServer]:
        return self._cold.lend(None, lambda: ColdServer(self.stage))

    @contextmanager
    def _warm_server(self, start: Start, seed: int) -> Iterator[WarmServer]:
        entry, settings = self.entry, self.entry.challenge.settings
        if start == "warm" or self._shared is None:
            with self._warm.lend(seed, lambda: WarmServer(self.stage, self.template, seed)) as own:
                yield own
            return

        def new() -> WarmServer:
            return WarmServer(Stage(entry, self.toolchain, self.sandbox), self.template, seed, is_shared=True)

        # Entries may share a server only if they agree in all that it was started with.
        key = (
            repr(entry.language),
            self.toolchain.stamp,
            self.template,
            entry.flags,
            settings.memory_limit,
            settings.output_limit,
            seed,
        )
        with self._shared.lend(key, new) as server:
            server.stage.swap(entry)
            yield server

    def close(self) -> None:
        self._cold.close()
        self._warm.close()
        if self._stage:
            self._stage.close()
