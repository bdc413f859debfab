"""Containment by bubblewrap: namespaces in which the rest of the machine does not exist."""

import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from signal import SIGKILL

from golfbench.files import PACKAGE
from golfbench.system.box import MOST_PROCESSES, SCRATCH_BYTES, SYSTEM, Box, harness_copies, spare_uid
from golfbench.system.process import Process, close_all, memory_file
from golfbench.system.syscalls import sharing_filter
from golfbench.system.usage import children_of

WRITABLE = ("/scratch", "/tmp", "/dev/shm")
ISOLATION = ("--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try")
X_SOCKETS = "/tmp/.X11-unix"


class BubblewrapBox(Box):
    has_own_root = True

    @classmethod
    def stage_path(cls, stage: Path) -> str:
        return "/entry"

    @staticmethod
    def can_change_user() -> bool:
        is_readable = all(
            os.stat(f"{prefix}/lib").st_mode & 0o001 for prefix in (sys.prefix, sys.base_prefix)
        )
        return is_readable and bool(_setpriv())

    @staticmethod
    def can_be_shared() -> bool:
        return bool(sharing_filter())

    def _make_folders(self) -> list[str]:
        # A toolchain under /tmp is mounted inside the box's own, in folders that can be written to as well.
        parents = {parent for path in self.access.readable for parent in Path(path).parents}
        inner = [parent for parent in parents if any(str(outer) in WRITABLE for outer in parent.parents)]
        return [*WRITABLE, *map(str, inner)]

    def _further_limits(self) -> list[str]:
        return [f"ulimit -u {MOST_PROCESSES} || ulimit -p {MOST_PROCESSES}"]  # bash's name, and dash's

    def start(self, command: Sequence[str], env: Mapping[str, str], fds: Sequence[int]) -> Process:
        if not (bwrap := shutil.which("bwrap")):
            raise OSError("it is not installed")
        identity, demotion = ["--unshare-user"], []
        if self.changes_user:
            uid = spare_uid()
            identity = ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
            demotion = [_setpriv(), f"--reuid={uid}", f"--regid={uid}", "--clear-groups", "--inh-caps=-all"]
        guards, own_fds = [], []
        if self.access.is_shared:
            # A writable /proc would let an entry change its server's memory.
            guards = ["--remount-ro", "/proc", "--seccomp", str(len(fds))]
            own_fds = [memory_file(sharing_filter())]
        wrapped = [
            *(bwrap, *ISOLATION, "--cap-drop", "ALL", *identity),
            *("--die-with-parent", "--new-session", "--as-pid-1"),
            *(*self._mounts(), *guards, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", WRITABLE[0]),
            # The first process only waits. It cannot be signalled from inside, and all end when it does.
            *("/bin/sh", "-c", '"$@"; exit', "sh", *demotion, *command),
        ]
        try:
            self.process = _Bubblewrap(wrapped, env, [*fds, *own_fds])
        finally:
            close_all(own_fds)
        return self.process

    def _mounts(self) -> list[str]:
        access = self.access
        mounts = [*_common_mounts(access.readable, tuple(self.hidden), access.runs_harness)]
        if access.stage:
            mounts += ["--ro-bind", str(access.stage), self.stage_path(access.stage)]
        if display := access.display:
            mounts += ["--bind", str(display.folder / "sockets"), X_SOCKETS]
            if display.number is None:
                pixels = display.folder / "pixels"
                mounts += ["--dir", str(display.folder), "--bind", str(pixels), str(pixels)]
        return mounts


class _Bubblewrap(Process):
    def kill(self) -> None:
        """The namespace dies with its first process. Bubblewrap itself is spared, to reap that one."""
        if children := children_of(self.pid):
            with suppress(ProcessLookupError):
                os.kill(children[0], SIGKILL)
        else:
            super().kill()


def _setpriv() -> str:
    return shutil.which("setpriv", path="/usr/bin:/bin") or ""


@lru_cache
def _common_mounts(readable: tuple[str, ...], hidden: tuple[Path, ...], runs_harness: bool) -> list[str]:
    """Arguments that show the system and these paths, read-only, with empty folders to write in."""
    arguments = ["--proc", "/proc", "--dev", "/dev"]
    for folder in WRITABLE:
        arguments += ["--perms", "1777", "--size", str(SCRATCH_BYTES), "--tmpfs", folder]
    links = [path for path in SYSTEM if os.path.islink(path) and os.path.isdir(path)]
    for link in links:
        arguments += ["--symlink", os.readlink(link), link]
    wanted = [path for path in (*SYSTEM, *readable) if not path.startswith("/proc/")]
    shown = {Path(path) for path in wanted if os.path.exists(path) and path not in links}
    masked = [path for path in hidden if path.is_dir() and shown.intersection(path.parents)]
    bound: list[Path] = []
    for path in sorted({*shown, *masked}):
        enclosing = next((outer for outer in reversed(bound) if outer in path.parents), None)
        if path in masked:
            arguments += ["--tmpfs", str(path)]
        elif enclosing is None or enclosing in masked:
            arguments += ["--dir", str(path.parent), "--ro-bind", str(path), str(path)]
        bound.append(path)
    if not runs_harness:
        for copy in sorted(harness_copies(shown)):
            arguments += ["--ro-bind", str(PACKAGE / "system/absent"), str(copy)]
    for path in masked:
        arguments += ["--remount-ro", str(path)]
    return arguments
