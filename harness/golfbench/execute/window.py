"""Run a program that draws in a window, and record the window in real time."""

import time
from collections.abc import Generator, Iterator

from golfbench.execute.launch import ColdChild
from golfbench.execute.pictures import Film, TooLarge
from golfbench.execute.process import Pipes
from golfbench.execute.program import ended, feed, flooded, timed_out, unpassable
from golfbench.execute.run import Job, Run
from golfbench.execute.screen import NoScreen, Screen
from golfbench.execute.stage import Stage
from golfbench.execute.toolchain import Toolchain

INTERVAL = 0.008  # seconds between looks
LONGEST_GAP = 0.045  # a frame of 50 ms could fall into a longer one


class WindowRunner:
    patience = 0.0
    is_warm = False

    def __init__(self, stage: Stage, xvfb: Toolchain) -> None:
        self.stage, self.xvfb = stage, xvfb

    def run(self, jobs: Iterator[Job]) -> Generator[Run]:
        return (self.run_one(job) for job in jobs)

    def run_one(self, job: Job) -> Run:
        stage = self.stage
        stdin, arguments = feed(stage, job.input)
        if refusal := unpassable(arguments):
            return refusal
        screen, pipes = Screen(stage, self.xvfb), stage.pipes()
        try:
            screen.start()
            pipes.add_input(stdin)
            # A program that prints and then waits in its event loop would never flush a pipe.
            stdout, stderr = pipes.add_terminal(), pipes.add_output(tail_only=True)
            command = stage.command(stage.entry.language.run) + arguments
            env = {"DISPLAY": screen.display}
            child = ColdChild(stage, command, pipes, seed=job.seed, env=env, mounts=screen.mounts)
            try:
                run = self._record(screen, child, pipes, stdout)
                pipes.drain(stdout, stderr)
            finally:
                child.end()
            run.stdout, run.stderr = bytes(pipes.received[stdout]), bytes(pipes.received[stderr])
            return run
        except NoScreen as error:
            return Run(cut="skipped", reason=f"Xvfb did not start: {error}")
        except TooLarge as error:
            return Run(cut="limit", reason=error.reason)
        finally:
            pipes.close()
            screen.close()

    def _record(self, screen: Screen, child: ColdChild, pipes: Pipes, stdout: int) -> Run:
        """Record until the program ends, or has drawn or printed something and then kept still."""
        film, printed, settle = Film(), pipes.received[stdout], self.stage.entry.terms.settle
        started = looked = active = time.monotonic()
        shown_since, length, dropped = None, 0, False
        while True:
            while (
                not child.has_ended and pipes.pump(looked + INTERVAL) and time.monotonic() < looked + INTERVAL
            ):
                pass
            before, looked = looked, time.monotonic()
            if shown_since is not None:
                film.frames[-1].duration = round(1000 * (looked - shown_since))
            if screen.has_changed():
                dropped = dropped or (bool(film.frames) and looked - before > LONGEST_GAP)
                active, shown_since = looked, None
                if image := screen.windows():
                    film.admit(image.size)
                    film.add(image, 0)
                    shown_since = looked
            if len(printed) > length:
                active, length = looked, len(printed)
            if length > self.stage.output_limit:
                return flooded(self.stage)
            if child.has_ended or ((film.frames or length) and looked - active > settle):
                run = ended(child) if child.has_ended else Run()
                run.frames, run.dropped_frames, run.seconds = film.frames, dropped, looked - started
                return run
            if (active if film.frames or length else looked) - started > self.stage.seconds:
                return timed_out(self.stage.seconds)

    def close(self) -> None:
        pass
