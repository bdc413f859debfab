"""Containment without namespaces: Landlock guards the files, seccomp the rest, and a warden watches.

The harness prepares the rules here. `warden.py` applies them to the command, answers the calls that a filter
cannot judge alone, and ends every process when the box closes.
"""

import marshal
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from golfbench.files import PACKAGE
from golfbench.system.box import MOST_PROCESSES, SCRATCH_BYTES, SYSTEM, Box, harness_copies, spare_uid
from golfbench.system.process import Process, close_all, memory_file
from golfbench.system.syscalls import filters
from golfbench.system.usage import DISK_BLOCK

WARDEN = Path(__file__).with_name("warden.py")
DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
#: Programs do without these where they are missing, but not where they are refused.
ALSO_READABLE = (
    "/etc/ssl/openssl.cnf",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
)
OWN_PROC = "/proc/self"  # in a language's `paths`; no rule can name it, so the warden opens it
SPARE_PROCESSES = 1024
MOST_FILES = 20_000


class LandlockBox(Box):
    @staticmethod
    def can_change_user() -> bool:
        return True

    def start(self, command: Sequence[str], env: Mapping[str, str], fds: Sequence[int]) -> Process:
        display = self.access.display
        is_x_server = display is not None and display.number is None
        try:
            rules = filters(
                is_x_server=is_x_server,
                is_x_client=display is not None and not is_x_server,
                asks_to_open=is_x_server or OWN_PROC in self.access.readable,
            )
        except RuntimeError:
            raise OSError("libseccomp is not installed") from None
        orders = {
            "command": [*command],
            "env": dict(env),
            "folders": self.folders,
            "display": display and display.number,
            "is_x_server": is_x_server,
            "uid": spare_uid() if self.changes_user else None,
            "most_processes": self._process_limit(),
            **rules._asdict(),
        }
        ruleset = self._ruleset()
        lifeline, held = os.pipe()
        own = [ruleset, memory_file(marshal.dumps(orders)), lifeline]
        try:
            warden = [os.path.realpath(sys.executable), "-I", "-S", str(WARDEN), str(len(fds))]
            self.process = _Warden(warden, [*fds, *own], held)
        finally:
            close_all(own)
        return self.process

    def _process_limit(self) -> int:
        """The kernel counts all of a user's threads. For the user's own id, this only stops a runaway."""
        if self.changes_user:
            return MOST_PROCESSES
        on_machine = Path("/proc/loadavg").read_text().split()[3].partition("/")[2]
        return int(on_machine) + SPARE_PROCESSES

    def _ruleset(self) -> int:
        import ctypes

        from landlock import FSAccess, Ruleset

        ctypes.set_errno(0)  # the library takes an earlier call's error for its own
        ruleset, access = Ruleset(), self.access
        read_file = FSAccess.EXECUTE | FSAccess.READ_FILE
        read_folder = read_file | FSAccess.READ_DIR
        write_folder = FSAccess.all() & ~(FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK)
        readable, listable = _readable(access.readable, tuple(self.hidden), access.runs_harness)
        grants = [(path, read_folder if os.path.isdir(path) else read_file) for path in readable]
        grants += [(path, FSAccess.READ_DIR) for path in listable]
        grants += [(device, FSAccess.all_file()) for device in DEVICES]
        grants += [(folder, write_folder) for folder in self.folders]
        if access.stage:
            grants.append((str(access.stage), read_folder))
        if access.display and access.display.number is None:
            grants.append((str(access.display.folder), write_folder))
        for path, rights in grants:
            with suppress(FileNotFoundError, PermissionError):
                ruleset.allow(path, rules=rights)
        return int(ruleset._fd)  # the library has no other way to hand it to another process

    def is_overfull(self) -> bool:
        return any(map(_is_overfull, self.folders))


class _Warden(Process):
    """It ends all that is in the box once its lifeline has no writer, as when the harness is gone."""

    def __init__(self, command: Sequence[str], fds: Sequence[int], lifeline: int) -> None:
        self._lifeline = open(lifeline, "wb")  # noqa: SIM115
        super().__init__(command, {}, fds)

    def kill(self) -> None:
        self._lifeline.close()


@lru_cache
def _readable(
    wanted: tuple[str, ...], hidden: tuple[Path, ...], runs_harness: bool
) -> tuple[list[str], list[str]]:
    """The paths that may be read, and the further folders that may be listed."""
    paths = [path for path in (*SYSTEM, *ALSO_READABLE, *wanted) if path != OWN_PROC]
    shown = {Path(path).resolve() for path in paths if os.path.exists(path)}
    copies: set[Path] = set()  # of golfbench, which are hidden too
    on_the_way = {PACKAGE.parent}
    if not runs_harness:
        copies = {copy.resolve() for copy in harness_copies(shown)}
        on_the_way = {copy.parent for copy in copies}
    readable = [str(part) for path in shown for part in _around(path, {*hidden, *copies})]
    # Python lists the folders on its path. That right reaches down, so it stops short of a private folder.
    listable = [str(folder) for folder in on_the_way if not any(folder in path.parents for path in hidden)]
    return readable, listable


def _around(path: Path, hidden: Iterable[Path]) -> Iterator[Path]:
    """The path, less what is hidden inside it. Landlock can only grant, so the rest is granted by parts."""
    inside = [place for place in hidden if path in place.parents and place.exists()]
    if not inside:
        yield path
        return
    with suppress(OSError):
        for child in path.iterdir():
            if child not in inside and not child.is_symlink():  # a rule on a link would grant its target
                yield from _around(child, inside)


def _is_overfull(folder: str) -> bool:
    size = count = 0
    waiting = [folder]
    while waiting:
        try:
            with os.scandir(waiting.pop()) as items:
                for item in items:
                    size += item.stat(follow_symlinks=False).st_blocks * DISK_BLOCK
                    count += 1
                    if size > SCRATCH_BYTES or count > MOST_FILES:
                        return True
                    if item.is_dir(follow_symlinks=False):
                        waiting.append(item.path)
        except (FileNotFoundError, NotADirectoryError):  # the entry is still at work
            continue
        except OSError:  # a folder that is locked, or too deep to name, could hide anything
            return True
    return False
