"""A challenge's folder, and what it asks of an entry once bonuses are applied."""

import codecs
import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from golfbench.cache import Cache
from golfbench.errors import GolfError, unknown
from golfbench.files import digest, display_path, files_under, read_text
from golfbench.lfs import pointer_in
from golfbench.limits import MIB
from golfbench.text import decoded, escape_surrogates
from golfbench.workspace.settings import Bonus, Settings, Testing, read_settings

DEFAULTS = Testing(cases=300, shared=("*",), time_limit=5, settle=3.5)
HIDDEN_FOLDERS = {"hidden", "secret"}  # under cases/; the second is a Kattis package's word


class TestConfig(msgspec.Struct, frozen=True):
    """The cases, checks and time that hold for an entry."""

    inputs: tuple[str, ...]  # none: the challenge's `inputs.py`
    checks: tuple[str, ...]  # of the claimed bonuses
    shows: tuple[str, ...]  # each gives the expected output, for a claimed bonus that has no check
    cases: int
    capped: bool  # a bonus or a window lowered the count
    shared: tuple[str, ...]
    time_limit: float
    settle: float

    @property
    def replaces_output(self) -> bool:
        return bool(self.checks or self.shows)


class Challenge(msgspec.Struct, frozen=True):
    name: str
    folder: Path
    settings: Settings
    digest: str  # of every file that bears on a verdict
    code_digest: str  # the same without the shared cases
    has_code: bool = False
    is_trusted: bool = True  # otherwise its code is contained, and sees only the workspace that holds it
    has_score_module: bool = False
    has_hidden_cases: bool = False
    skips_hidden_cases: bool = False

    def without_hidden_cases(self) -> "Challenge":
        """The challenge as a contest's players may see it."""
        if not self.has_hidden_cases:
            return self
        return msgspec.structs.replace(
            self, has_hidden_cases=False, skips_hidden_cases=True, digest=digest(self.digest, "not hidden")
        )

    @property
    def scores_by_code(self) -> bool:
        return self.has_score_module or any(bonus.when for bonus in self.settings.bonus.values())

    @property
    def has_own_score(self) -> bool:
        """Whether a shorter source may score worse."""
        return self.scores_by_code or self.settings.best == "highest"

    @property
    def has_own_scale(self) -> bool:
        """Whether its scores cannot be added to lengths."""
        return self.has_score_module or self.settings.best == "highest"

    def validators(self, input_hooks: Sequence[str]) -> tuple[str, ...]:
        """The bonuses' `validate` hooks for these inputs; "" stands for the challenge's own."""
        own = self.settings.inputs or "inputs:inputs"
        found = [
            bonus.validate or ""
            for bonus in self.settings.bonus.values()
            if {bonus.inputs, bonus.window.inputs} & set(input_hooks) - {own}
        ]
        if own in input_hooks or not found:
            found.append("")
        return tuple(dict.fromkeys(found))

    @property
    def key(self) -> str:
        return f"{self.folder} {self.digest}"

    @property
    def reference_limit(self) -> float:
        """The seconds that one call of the challenge's own code may take."""
        limits = [table.time_limit or 0 for table in self.settings.bonus.values()]
        return self.settings.reference_limit or max(10, 6 * max([self.config().time_limit, *limits]))

    @property
    def has_inputs_module(self) -> bool:
        return (self.folder / "inputs.py").exists() or (self.folder / "inputs/__init__.py").exists()

    def statement(self) -> str:
        """Its README.md; nothing if it has none."""
        path = self.folder / "README.md"
        if not path.exists():
            return ""
        return read_text(path)

    def bonuses(self, names: tuple[str, ...]) -> list[Bonus]:
        offered = self.settings.bonus
        for name in names:
            if name not in offered:
                raise GolfError(unknown(f"{self.name} bonus", name, offered))
            if names.count(name) > 1:
                raise GolfError(f"the bonus '{name}' is claimed twice")
        # Penalties, and what follows from the source, are no matter of choice.
        chosen = [name for name in names if not offered[name].when and not offered[name].add]
        if len(chosen) > 1 and not self.settings.stack:
            raise GolfError(f"{self.name} allows only one bonus an entry, not {' and '.join(chosen)}")
        return [offered[name] for name in names]

    def demands(self, bonus_names: tuple[str, ...] = (), *, window: bool = False) -> list[TestConfig]:
        """Each `TestConfig` that an entry must pass: one for each claimed bonus, and the challenge's.

        So no claim can lower another's count, narrow its cases or lengthen its time. Only a bonus that
        replaces the output stands in for the challenge's own.
        """
        bonuses = self.bonuses(tuple(sorted(bonus_names)))
        bonuses = [bonus for bonus in bonuses if not bonus.when]
        replacing = [bonus for bonus in bonuses if bonus.check or bonus.show]
        found = []
        if not replacing:
            found.append(self._config_from([], replacing, window=window))
        for bonus in bonuses:
            levels = [[bonus]]
            if bonus not in replacing:
                # The other output may take longer to make, so its settings fill in what this one leaves open.
                levels.append(replacing)
            found.append(self._config_from(levels, replacing, window=window))
        return [*dict.fromkeys(found)]

    def config(self, bonus_names: tuple[str, ...] = (), *, window: bool = False) -> TestConfig:
        """The demands as one, with the inputs of them all, for work that gives no verdict."""
        demands = self.demands(bonus_names, window=window)
        if len(demands) == 1:
            return demands[0]
        return msgspec.structs.replace(
            demands[0],
            inputs=self._all_inputs(demands),
            cases=max(config.cases for config in demands),
            capped=all(config.capped for config in demands),
            shared=tuple(dict.fromkeys(pattern for config in demands for pattern in config.shared)),
            time_limit=max(config.time_limit for config in demands),
            settle=max(config.settle for config in demands),
        )

    def _all_inputs(self, demands: list[TestConfig]) -> tuple[str, ...]:
        hooks = [hook for config in demands for hook in config.inputs]
        first = demands[0]
        # Naming no hook means inputs.py. Beside other hooks, it has to be named.
        if hooks and not first.inputs and self.has_inputs_module and not first.replaces_output:
            hooks.insert(0, "inputs:inputs")
        return tuple(dict.fromkeys(hooks))

    def _config_from(
        self, bonus_levels: list[list[Bonus]], replacing: list[Bonus], *, window: bool
    ) -> TestConfig:
        levels: list[Sequence[Testing]] = [*bonus_levels, [self.settings], [DEFAULTS]]
        if window:
            of_bonuses = [[bonus.window for bonus in level] for level in bonus_levels]
            levels = [*of_bonuses, [self.settings.window], *levels]

        def given(key: str, among: list[Sequence[Testing]] = levels) -> list[Any]:
            """The values from the most particular level that has any."""
            for level in among:
                values = [getattr(table, key) for table in level if getattr(table, key) is not None]
                if values:
                    return values
            return []

        return TestConfig(
            inputs=tuple(dict.fromkeys(given("inputs"))),
            checks=tuple(bonus.check for bonus in replacing if bonus.check),
            shows=tuple(bonus.show for bonus in replacing if bonus.show and not bonus.check),
            cases=max(given("cases")),
            capped=bool(given("cases", levels[:-2])),  # above the challenge's level and the defaults
            shared=tuple(pattern for patterns in given("shared") for pattern in patterns),
            time_limit=max(given("time_limit")),
            settle=max(given("settle")),
        )


def bare_challenge() -> Challenge:
    """The default settings, with no reference and no cases."""
    return Challenge("", Path(os.devnull, "reference", "none"), Settings(), "", "")


def load_challenge(folder: Path) -> Challenge:
    # Every command comes here, perhaps for thousands of cases, so names are cut from paths as plain text.
    start = len(str(folder / "_")) - 1
    files = {str(path)[start:]: path for path in files_under(folder)}
    files.pop("README.md", None)
    cases = {name: path for name, path in files.items() if name.startswith("cases/")}
    code = _content_digest({name: path for name, path in files.items() if name not in cases})
    whole = digest(code, _content_digest(cases))
    name = escape_surrogates(decoded(bytes(Path(folder.name))))
    scripts = [script for script in files if script.endswith(".py")]
    settings = read_settings(folder / "challenge.toml")
    modules = frozenset(script.partition("/")[0].removesuffix(".py") for script in scripts)
    for bonus_name, bonus in settings.bonus.items():
        if not bonus.has_amount and "score" not in modules:
            where = f"{display_path(folder / 'challenge.toml')}: [bonus.{bonus_name}]"
            raise GolfError(f"{where}: a bonus needs either `multiplier` or `deduct` or `add`, or a score.py")
    return Challenge(
        name,
        folder,
        settings,
        whole,
        code,
        bool(scripts),
        has_score_module="score" in modules,
        has_hidden_cases=any(map(is_hidden, cases)),
    )


def is_hidden(case_file: str) -> bool:
    """For a path from the challenge's folder, or from its cases/."""
    return not HIDDEN_FOLDERS.isdisjoint(case_file.lower().split("/")[:-1])


def _content_digest(files: dict[str, Path]) -> str:
    """A digest that is the same on every machine. Large or many files are read again only if touched."""

    def compute() -> str:
        return digest(*(digest(name, comparable(path)) for name, path in files.items()))

    stats = [path.stat() for path in files.values()]
    is_little = len(stats) < 50 and sum(stat.st_size for stat in stats) < MIB // 16
    # A file written just now could change again within one tick of the file system's clock.
    if is_little or max(stat.st_ctime for stat in stats) > time.time() - 2:
        return compute()
    stamps = [(stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in stats]
    return Cache().remember(("digest", [*map(str, files.values())], stamps), str, compute)


def comparable(path: Path) -> bytes:
    """A file's bytes, less what depends only on how an editor saved it."""
    content = path.read_bytes()
    if pointer_in(content):
        raise GolfError(f"{display_path(path)} is only a pointer to a file in Git LFS; run `git lfs pull`")
    if path.suffix not in (".py", ".toml", ".in", ".out", ".ans", ".jsonl"):
        return content
    return content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").removesuffix(b"\n")
