"""What contest.toml holds."""

import time
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from golfbench.errors import GolfError, unknown
from golfbench.files import display_path
from golfbench.workspace.root import Workspace, nearest_root
from golfbench.workspace.settings import Amount, Table, convert, read_toml

SomeNames = Annotated[tuple[str, ...], Meta(min_length=1)]


class Phase(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    OVER = "over"


class Rules(Table, frozen=True, kw_only=True):
    """docs/serving.md describes the keys."""

    title: str = "Golf contest"
    join_code: str | int
    challenges: SomeNames
    starts: datetime | None = None
    ends: datetime | None = None
    languages: SomeNames | None = None
    choose_io: bool = False
    judging_limit: Amount = 300
    behind_proxy: bool = False

    def __post_init__(self) -> None:
        if not self.code:
            raise ValueError("`join_code` is empty, so anyone could join")
        if self.starts and self.ends and self.starts.timestamp() >= self.ends.timestamp():
            raise ValueError("`ends` must come after `starts`")

    @property
    def code(self) -> str:
        return str(self.join_code).strip()

    def check_challenge(self, name: str) -> None:
        if name not in self.challenges:
            raise GolfError(unknown("challenge", name[:100], self.challenges))

    def phase_at(self, moment: float) -> Phase:
        """A time without an offset is in this machine's zone."""
        if self.starts and moment < self.starts.timestamp():
            return Phase.WAITING
        if self.ends and moment >= self.ends.timestamp():
            return Phase.OVER
        return Phase.RUNNING

    @property
    def phase(self) -> Phase:
        return self.phase_at(time.time())

    @property
    def seconds_left(self) -> float | None:
        """Until the next phase, if there is one."""
        now = time.time()
        upcoming = [moment.timestamp() - now for moment in (self.starts, self.ends) if moment]
        return next((seconds for seconds in upcoming if seconds > 0), None)


class Contest(NamedTuple):
    file: Path
    root: Path  # of the workspace that holds its challenges
    rules: Rules

    @property
    def workspace(self) -> Workspace:
        """Afresh each time, since the organiser may mend a challenge."""
        return Workspace(self.root)


def read_contest(file: Path, start: Path) -> Contest:
    """Its workspace is the one that holds the file, or else the one at `start`."""
    file.stat()  # so that a missing file is reported as that
    where = display_path(file)
    table = read_toml(file)
    for key in ("starts", "ends"):
        try:
            msgspec.convert(table.get(key), datetime | None)
        except msgspec.ValidationError:
            example = f"{key} = 2030-03-14T18:00:00"
            raise GolfError(f"{where}: `{key}` must be a date with a time, as in {example}") from None
    rules = convert(table, Rules, where)
    file = file.resolve()
    workspace = Workspace.find(nearest_root(file.parent) or start)
    names = workspace.names()
    for name in rules.challenges:
        if name not in names:
            raise GolfError(f"{where}: `challenges`: {unknown('challenge', name, names)}")
    rules = replace(rules, challenges=tuple(dict.fromkeys(rules.challenges)))
    if rules.languages:
        try:
            ids = [workspace.languages.named(name).id for name in rules.languages]
        except GolfError as error:
            raise GolfError(f"{where}: `languages`: {error}") from None
        rules = replace(rules, languages=tuple(dict.fromkeys(ids)))
    return Contest(file, workspace.root, rules)
