"""An entry's private folder, and the commands that run it there."""

import os
import re
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from golfbench.execute.alone import startable_folders, startable_programs
from golfbench.execute.toolchain import Toolchain, own_python
from golfbench.files import PACKAGE
from golfbench.limits import MIB
from golfbench.system.box import Box, remove_tree
from golfbench.system.sandbox import Sandbox
from golfbench.text import decoded
from golfbench.workspace.entries import Entry

DRIVERS = PACKAGE / "execute" / "drivers"
ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "TZ": "UTC",
    # Threads reserve address space by the number of cores, which must not decide a verdict.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",
}
PLACEHOLDER = re.compile(r"\{(\w+)\}")


@cache
def _driver_files(name: str) -> dict[str, bytes]:
    """A driver's files, by their paths on a stage. A driver is a folder, or a file with what it imports."""
    driver = DRIVERS / name
    files = [driver]
    if not driver.is_file():
        files = [*driver.glob("*.*")]
    found = {f"drivers/{file.relative_to(DRIVERS)}": file.read_bytes() for file in files}
    if driver.suffix == ".py" and driver.is_file():
        for module in re.findall(r"(?m)^import (\w+)", driver.read_text("utf-8")):
            found |= _driver_files(f"{module}.py")  # nothing, unless it is a driver too
    return found


class Stage:
    """Holds the source under a fixed name, the drivers and any build. The entry can only read it."""

    def __init__(self, entry: Entry, toolchain: Toolchain, sandbox: Sandbox) -> None:
        self.entry, self.toolchain, self.sandbox = entry, toolchain, sandbox
        language, settings = entry.language, entry.challenge.settings
        self.output_limit = int(min(settings.output_limit * MIB, settings.site.most_output))
        self.memory = int(settings.memory_limit) + language.spare_memory
        self.private = Path(tempfile.mkdtemp(prefix="golf-"))
        self.folder = self.private / "entry"
        self.inside = sandbox.stage_path(self.folder)
        self.source_name = "entry" + next(iter(language.extensions), "")
        self.put(self.source_name, language.runnable(entry.source))
        self.add_drivers("{drivers}/spawn.py " + repr(replace(language, sieve=(), dialects=(), retries=())))
        if language.runs_alone:
            self.add_drivers("{drivers}/alone.py")
            self._link_programs()

    def _link_programs(self) -> None:
        links = self.folder / "bin"
        links.mkdir()
        links.chmod(0o755)
        for name, program in startable_programs(self.entry.language, self.toolchain).items():
            (links / name).symlink_to(program)

    def add_drivers(self, mentions: str) -> None:
        """Copy in each driver that the text names as `{drivers}/NAME`."""
        for name in {*re.findall(r"\{drivers\}/([\w.-]+)", mentions)}:
            for path, content in _driver_files(name).items():
                self.put(path, content)

    def swap(self, entry: Entry) -> None:
        """Hold another entry with the same language, flags and limits."""
        if entry.source != self.entry.source:
            self.put(self.source_name, entry.language.runnable(entry.source))
        self.entry = entry

    def put(self, name: str, content: bytes) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        for part in (path, *path.parents[: name.count("/") + 1]):
            part.chmod(0o755)

    def fill(self, text: str, seed: int = 0) -> str:
        """Replace placeholders such as `{source}`. Unknown ones stay as they are."""
        if "{" not in text:
            return text
        values = {
            "source": f"{self.inside}/{self.source_name}",
            "build": f"{self.inside}/build",
            "drivers": f"{self.inside}/drivers",
            "python": self.toolchain.programs.get("{python}", "{python}"),
            "helper": own_python().programs["python"],
            "code": decoded(self.entry.source),
            "home": os.path.expanduser("~"),
            "letters": "".join(self.entry.flags),
            "memory": str(int(self.entry.challenge.settings.memory_limit)),
            "seed": str(seed),
        }
        return PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), text)

    def command(self, template: Sequence[str], more_flags: Sequence[str] = ()) -> list[str]:
        words = [self.fill(self.toolchain.programs.get(template[0], template[0]))]
        for word in template[1:]:
            if word == "{flags}":
                words += [*map(self.fill, more_flags), *self.entry.flags]
            else:
                words.append(self.fill(word))
        return words

    def run_command(self, template: Sequence[str], more_flags: Sequence[str] = ()) -> list[str]:
        """The command that runs the entry itself, which may be allowed less than its compiler."""
        if not self.entry.language.runs_alone:
            return self.command(template, more_flags)
        in_full = [self.toolchain.programs.get(word, word) for word in template]
        launcher = self.command(["{helper}", "-IS", "{drivers}/alone.py", f"{self.inside}/bin", self.inside])
        return [*launcher, *startable_folders(self.toolchain), "--", *self.command(in_full, more_flags)]

    def limited(self, command: Sequence[str], box: Box, memory: int | None = None) -> list[str]:
        """The command under the entry's limits, or a compiler's."""
        option = "-v"  # ulimit's option for the address space; -d limits only the data
        if memory or self.entry.language.memory == "data":
            option = "-d"
        return box.limited(command, option, memory or self.memory)

    def environment(self, home: str, seed: int, more: dict[str, str]) -> dict[str, str]:
        own = {
            key: self.fill(value, seed)
            for key, value in (self.toolchain.env | self.entry.language.env | more).items()
        }
        return ENVIRONMENT | {"PATH": self.toolchain.search_path, "HOME": home, "TMPDIR": home} | own

    def close(self) -> None:
        remove_tree(self.private)
