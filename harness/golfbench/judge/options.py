"""What one call asks of the judge."""

from enum import Enum

from golfbench.workspace.challenge import TestConfig
from golfbench.workspace.entries import Entry
from golfbench.workspace.settings import Count, Table


class Shrinking(Enum):
    """How hard to look for a smaller input that fails too."""

    FULL = "full"
    QUICK = "quick"  # only among the generated cases
    NONE = "none"  # for a failure that nobody will read


class Options(Table, frozen=True, kw_only=True):
    cases: Count | None = None
    seed: int | None = None
    cold: bool = False
    exact_count: bool = False  # `cases` also holds where a bonus or a slow language asks for fewer
    shrinking: Shrinking = Shrinking.FULL
    #: For a Bench that lives long: a program's repeats are forked from shared servers, as a function's are.
    forks_repeats: bool = False

    def count_for(self, entry: Entry, config: TestConfig | None = None) -> int:
        """How many cases to generate for the entry."""
        config = config or entry.config
        if self.cases is not None and self.exact_count:
            return self.cases
        count = config.cases
        if self.cases is not None:
            count = self.cases
        if entry.language.cases is not None:
            count = min(count, entry.language.cases)
        if config.capped:
            count = min(count, config.cases)
        return count
