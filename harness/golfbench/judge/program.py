"""An entry that is ready to be given cases."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from golfbench.cases.suite import Suite
from golfbench.execute.convention.convention import Convention
from golfbench.execute.runner import Runner
from golfbench.judge.grade import Graded, Grader
from golfbench.system.workers import Workers
from golfbench.workspace.challenge import TestConfig


class Program:
    """A staged entry, whether function or whole program, with its convention and its grader."""

    def __init__(
        self,
        runner: Runner,
        suite: Suite,
        convention: Convention,
        workers: Workers,
        config: TestConfig | None = None,
    ) -> None:
        self.runner = runner
        self.suite = suite
        self.convention = convention
        self.workers = workers
        self.entry = entry = runner.entry
        self.grader = Grader(suite.reference, entry, convention, config)
        self.is_function = runner.is_function
        self.needs_cold = convention.reads_exit_status
        self.can_fork = runner.can_fork and not self.needs_cold
        self.time_limit = self.grader.config.time_limit + entry.language.startup
        self.slowest = 0.0  # of its runs so far, in seconds

    def under(self, convention: Convention) -> "Program":
        return Program(self.runner, self.suite, convention, self.workers)

    def limit_for_smaller(self, failed: Graded) -> float:
        """Seconds for an input that is smaller than the failed one. One that hangs would stall shrinking."""
        return 0.5 + self.entry.language.startup + 5 * failed.run.seconds

    def for_each_demand(self) -> list["Program"]:
        """The entry under each `TestConfig` that its challenge and its claimed bonuses set."""
        entry = self.entry
        demands = entry.challenge.demands(entry.bonus, window=entry.output == "window")
        if demands == [self.grader.config]:
            return [self]
        return [Program(self.runner, self.suite, self.convention, self.workers, config) for config in demands]

    @contextmanager
    def with_source(self, source: bytes) -> Iterator["Program"]:
        entry = self.entry.with_source(source)
        machine = self.runner.machine
        with closing(Runner(entry, machine, is_function=self.is_function)) as runner:
            yield Program(runner, self.suite, self.convention, self.workers)
