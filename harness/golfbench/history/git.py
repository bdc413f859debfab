"""Read a repository. Nothing here touches the working tree or the index."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

import msgspec

from golfbench.errors import GolfError
from golfbench.files import shown

LINK = "120000"
DEEPEN = "fetch more with `git fetch --unshallow` (in GitHub Actions, set `fetch-depth: 0`)"
# A hook is given these for its own repository; the folder alone should decide.
INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")


class NoHistory(GolfError):
    """There is no repository, or no git."""


class Change(msgspec.Struct, frozen=True):
    path: str
    blob: str | None  # None: deleted
    was: str  # its path before


class Commit(msgspec.Struct, frozen=True):
    id: str
    time: int
    changes: list[Change]


class Repository:
    """The repository that holds a folder. Paths are relative to that folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.is_shallow = self._git("rev-parse", "--is-shallow-repository").strip() == b"true"
        except FileNotFoundError:
            raise NoHistory("git is not installed; on Debian, apt install git") from None
        except GolfError as error:
            if "not a git repository" not in str(error):
                raise NoHistory(str(error)) from None
            raise NoHistory(f"{folder} is not in a git repository; run `git init` and commit") from None

    def _git(self, *arguments: str, given: bytes = b"") -> bytes:
        env = {key: value for key, value in os.environ.items() if key not in INHERITED} | {"LC_ALL": "C"}
        command = ["git", "--literal-pathspecs", "-C", str(self.folder), *arguments]
        done = subprocess.run(command, input=given, capture_output=True, env=env, check=False)
        if done.returncode:
            raise GolfError(f"git {arguments[0]}: {os.fsdecode(done.stderr).strip()}")
        return done.stdout

    def resolve(self, revision: str) -> str:
        try:
            return (
                self._git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
                .decode()
                .strip()
            )
        except GolfError:
            advice = (
                f"This is a shallow clone: {DEEPEN}" if self.is_shallow else "`git log --oneline` lists them"
            )
            raise GolfError(f"unknown revision '{revision}'. {advice}.") from None

    def blobs(self, ids: Sequence[str]) -> Iterator[bytes]:
        output, start = self._git("cat-file", "--batch", given="".join(f"{id_}\n" for id_ in ids).encode()), 0
        for _ in ids:
            end = output.index(b"\n", start)
            header = output[start:end].split()
            if len(header) != 3:
                raise GolfError(f"git lacks the object {header[0].decode()}; {DEEPEN}")
            start = end + int(header[2]) + 2
            yield output[end + 1 : start - 1]

    def _tree(self, commit: str, paths: Sequence[str]) -> list[tuple[str, str, str]]:
        """The mode, id and path of each file."""
        rows = [
            os.fsdecode(row).split("\t", 1)
            for row in self._git("ls-tree", "-rz", commit, "--", *paths).split(b"\0")
        ]
        return [(row[0].split()[0], row[0].split()[2], row[1]) for row in rows if " blob " in row[0]]

    def file(self, commit: str, name: str) -> bytes | None:
        return next(self.blobs([blob for _, blob, path in self._tree(commit, [name]) if path == name]), None)

    def extract(self, commit: str, paths: Sequence[str], target: Path) -> None:
        """Write the committed bytes. Unlike `git archive`, this obeys no attribute or filter."""
        files = [file for file in self._tree(commit, paths) if ".." not in PurePosixPath(file[2]).parts]
        for (mode, _, name), content in zip(files, self.blobs([blob for _, blob, _ in files]), strict=True):
            path = target / name
            if not path.resolve().is_relative_to(target.resolve()):
                raise GolfError(f"{name} in {commit[:8]} lies behind a link that leaves {shown(self.folder)}")
            path.parent.mkdir(parents=True, exist_ok=True)
            if mode == LINK:
                path.symlink_to(os.fsdecode(content))
            else:
                path.write_bytes(content)
                path.chmod(int(mode, 8) & 0o755)

    def log(self, *paths: str) -> list[Commit]:
        """The commits of this branch that changed the paths, oldest first."""
        try:
            self.resolve("HEAD")
        except GolfError:
            return []
        shape = (
            "--first-parent",
            "-m",
            "--reverse",
            "--raw",
            "--no-abbrev",
            "-z",
            "-M",
            "--relative",
            "--root",
        )
        words = iter(
            os.fsdecode(
                self._git("log", *shape, "--no-show-signature", "--format=%H %ct", "--", *paths)
            ).split("\0")
        )
        commits: list[Commit] = []
        for word in filter(None, (word.strip("\n") for word in words)):
            if not word.startswith(":"):
                commits.append(Commit(word.split()[0], int(word.split()[1]), []))
                continue
            _, mode, _, blob, status = word.split()
            was = next(words)
            path = next(words) if status[0] in "RC" else was
            commits[-1].changes.append(Change(path, blob if mode.startswith("100") else None, was))
        return commits
