"""A box holds one process and all that it starts. This plain one contains nothing; subclasses do."""

import os
import resource
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from golfbench.files import CHECKOUT, PACKAGE
from golfbench.system.process import Process, run_trusted

#: What every contained process may read.
SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/fonts"),
)
SCRATCH_BYTES = 64 << 20  # in each folder that can be written to
MOST_PROCESSES = 128  # with their threads
STACK_KIB, OPEN_FILES = 8192, 1024  # fixed, so that the user's shell does not decide a verdict
SPARE_UIDS = range(61184, 65520)  # what systemd keeps for short-lived services


class Display(msgspec.Struct, frozen=True):
    """A private X server."""

    folder: Path  # shared with the harness: it holds the pixels, and under bubblewrap the socket
    number: int | None = None  # None in the box of the server itself


class Access(msgspec.Struct, frozen=True, kw_only=True):
    """What a box may reach besides the system's programs and its own empty folders."""

    readable: tuple[str, ...] = ()
    stage: Path | None = None  # an entry's files, read-only, at `Box.stage_path`
    display: Display | None = None
    runs_harness: bool = False  # otherwise golfbench is hidden, as it holds the example references
    is_shared: bool = False  # one entry after another runs in it, and none may reach the next


class Box:
    has_own_root = False

    def __init__(self, access: Access, hidden: Sequence[Path], *, changes_user: bool = False) -> None:
        self.access, self.hidden, self.changes_user = access, hidden, changes_user
        self.process: Process | None = None
        self._home: Path | None = None
        #: Where its processes may write, as they see it: the scratch folder, then that for temporary files.
        self.folders = self._make_folders()

    @classmethod
    def stage_path(cls, stage: Path) -> str:
        """Where a process in such a box finds the stage."""
        return str(stage)

    @staticmethod
    def can_be_shared() -> bool:
        return True

    def _make_folders(self) -> list[str]:
        self._home = Path(tempfile.mkdtemp(prefix="golf-")).resolve()
        folders = [self._home / "scratch", self._home / "tmp"]
        for folder in folders:
            folder.mkdir()
        return [str(folder) for folder in folders]

    def start(self, command: Sequence[str], env: Mapping[str, str], fds: Sequence[int]) -> Process:
        self.process = Process(command, env, fds)
        return self.process

    def limited(self, command: Sequence[str], memory_option: str, mebibytes: int) -> list[str]:
        """The command under the limits of each process, in the scratch folder."""
        limits = [
            "umask 022",
            "ulimit -c 0",
            f"ulimit -S -s {STACK_KIB}",
            f"ulimit -S -n {OPEN_FILES}",
            f"ulimit -f {SCRATCH_BYTES // 512}",
            f"ulimit {memory_option} {mebibytes * 1024}",
            *self._further_limits(),
        ]
        script = f'{{ {"; ".join(limits)}; }} 2>/dev/null; cd "$0" || exit; exec "$@"'
        return ["/bin/sh", "-c", script, self.folders[0], *command]

    def _further_limits(self) -> list[str]:
        return []

    def is_overfull(self) -> bool:
        """Whether a folder holds more than it may. Where the kernel enforces that, it never does."""
        return False

    def close(self) -> None:
        """End its processes, and remove its folders."""
        if self.process:
            self.process.end()
        if self._home:
            remove_tree(self._home)


def inherited_limits() -> list[tuple[int, int]]:
    """This process's own limits, which a box can only lower."""
    names = ("STACK", "AS", "DATA", "NOFILE", "FSIZE", "CPU", "NPROC")
    return [resource.getrlimit(getattr(resource, f"RLIMIT_{name}")) for name in names]


def spare_uid() -> int:
    """Root's entries run as another user, since the limit on processes does not hold for root."""
    return SPARE_UIDS[int.from_bytes(os.urandom(4)) % len(SPARE_UIDS)]


def harness_copies(shown: set[Path]) -> set[Path]:
    """Each installed golfbench that these paths would show."""
    libraries = [path for path in shown if path.name.startswith("lib")]
    copies = {copy for path in libraries for copy in path.glob("python3*/*-packages/golfbench")}
    copies |= {path / "golfbench" for path in shown if (path / "golfbench/__init__.py").exists()}
    if not CHECKOUT and shown.intersection(PACKAGE.parents):
        copies.add(PACKAGE)
    return copies


def remove_tree(folder: Path) -> None:
    """Remove a folder, whatever permissions an entry left in it."""
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        # Unlike Python's own, these two go to any depth.
        for command in (["/bin/chmod", "-R", "u+rwX", str(folder)], ["/bin/rm", "-rf", str(folder)]):
            with suppress(OSError):
                run_trusted(command)
