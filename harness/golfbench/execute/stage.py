"""An entry's private folder, and the commands that run it there."""

import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from golfbench.execute.process import Pipes, Process
from golfbench.execute.sandbox import MOST_PROCESSES, SCRATCH_BYTES, WRITABLE, Sandbox
from golfbench.execute.toolchain import Toolchain
from golfbench.files import PACKAGE
from golfbench.stop import Stop
from golfbench.workspace.challenge import MIB
from golfbench.workspace.entries import Entry

DRIVERS = PACKAGE / "execute" / "drivers"
ENVIRONMENT = {
    "LANG": "C.UTF-8",
    # Threads reserve address space by the number of cores, which must not decide a verdict.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",
}


def remove_tree(folder: Path) -> None:
    """Remove a folder, whatever permissions an entry left in it."""
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        for parent, names, _ in os.walk(folder):
            for name in names:
                with suppress(OSError):
                    if not os.path.islink(path := os.path.join(parent, name)):
                        os.chmod(path, 0o700)
        shutil.rmtree(folder, ignore_errors=True)


class Stage:
    """Holds the source under a fixed name, the drivers and any build. The entry can only read it."""

    def __init__(self, entry: Entry, toolchain: Toolchain, sandbox: Sandbox, stop: Stop) -> None:
        self.entry, self.toolchain, self.sandbox, self.stop = entry, toolchain, sandbox, stop
        language, settings, terms = entry.language, entry.challenge.settings, entry.terms
        self.seconds = terms.time_limit + language.startup
        self.output_limit = int(settings.output_limit * MIB)
        self.memory = int(settings.memory_limit) + language.spare_memory
        self.private = Path(tempfile.mkdtemp(prefix="golf-"))
        self.folder = self.private / "entry"
        self.inside = "/entry" if sandbox.active else str(self.folder)
        self.source_name = "entry" + (*language.extensions, "")[0]
        self._mounts = sandbox.mounts(toolchain.visible) if sandbox.active else []
        # A toolchain under /tmp is mounted inside the sandbox's own /tmp, in folders that can be written to.
        parents = {parent for path in toolchain.visible for parent in Path(path).parents if sandbox.active}
        self._mount_parents = [str(path) for path in parents if {*map(str, path.parents)} & {*WRITABLE}]
        self.put(self.source_name, entry.source)
        for name in set(re.findall(r"\{drivers\}/([\w.]+)", repr(language))):
            for file in [DRIVERS / name] if (DRIVERS / name).is_file() else (DRIVERS / name).glob("*.*"):
                self.put(f"drivers/{file.relative_to(DRIVERS)}", file.read_bytes())

    def put(self, name: str, content: bytes) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        for part in (path, *path.parents[: len(Path(name).parts)]):
            part.chmod(0o755)

    def fill(self, text: str, seed: int = 0) -> str:
        values = {
            "source": f"{self.inside}/{self.source_name}",
            "build": f"{self.inside}/build",
            "drivers": f"{self.inside}/drivers",
            "letters": "".join(self.entry.flags),
            "memory": str(int(self.entry.challenge.settings.memory_limit)),
            "seed": str(seed),
        }
        return re.sub(r"\{(\w+)\}", lambda match: values.get(match[1], match[0]), text)

    def command(self, template: Sequence[str], more_flags: Sequence[str] = ()) -> list[str]:
        words = [self.toolchain.programs.get(template[0], template[0])]
        for word in template[1:]:
            words += [*more_flags, *self.entry.flags] if word == "{flags}" else [word]
        return [self.fill(word) for word in words]

    def pipes(self) -> Pipes:
        return Pipes(self.stop, public=self.sandbox.changes_user)

    def start(
        self,
        script: str,
        command: Sequence[str],
        fds: Sequence[int],
        *,
        seed: int = 0,
        env: dict[str, str] | None = None,
        mounts: Sequence[str] = (),
        memory: int | None = None,
    ) -> "Started":
        """Run a shell script under the limits, in an empty folder, with the command as its arguments."""
        language, boxed = self.entry.language, self.sandbox.active
        home = None if boxed else Path(tempfile.mkdtemp(dir=self.private))
        folders = [f"{home}{folder}" for folder in WRITABLE[:2]] if home else WRITABLE
        for folder in folders if home else ():
            os.mkdir(folder)
        variables = {key: self.fill(value, seed) for key, value in (language.env | (env or {})).items()}
        variables = (
            ENVIRONMENT
            | {"PATH": self.toolchain.search_path, "HOME": folders[1], "TMPDIR": folders[1]}
            | variables
        )
        if "GOLF_FOLDERS" in variables:
            variables |= {
                "GOLF_FOLDERS": "\n".join([*folders, *self._mount_parents]),
                "GOLF_ALONE": "1" if boxed else "",
            }
        kind = "-d" if memory or language.memory == "data" else "-v"
        limits = (
            f"ulimit -c 0; ulimit -f {SCRATCH_BYTES // 512}; ulimit {kind} {(memory or self.memory) * 1024};"
        )
        if boxed:  # bash calls this limit -u, and dash -p
            limits += f" ulimit -u {MOST_PROCESSES} || ulimit -p {MOST_PROCESSES};"
        shell = [
            "/bin/sh",
            "-c",
            f'{{ {limits} }} 2>/dev/null; cd "$0" || exit; {script}',
            folders[0],
            *command,
        ]
        if boxed:
            shell = self.sandbox.wrap(
                shell, [*self._mounts, "--ro-bind", str(self.folder), self.inside, *mounts]
            )
        return Started(shell, variables, fds, home)

    def close(self) -> None:
        remove_tree(self.private)


class Started(Process):
    """A process whose folders, if no sandbox provides them, are removed with it."""

    def __init__(
        self, command: Sequence[str], env: dict[str, str], fds: Sequence[int], home: Path | None
    ) -> None:
        super().__init__(command, env, fds, boxed=home is None)
        self.home = home

    def end(self) -> None:
        super().end()
        if self.home:
            remove_tree(self.home)
