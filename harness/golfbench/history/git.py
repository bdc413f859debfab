"""Read a repository. Nothing here touches the working tree or the index."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec

from golfbench.errors import GolfError
from golfbench.files import display_path
from golfbench.lfs import pointer_in
from golfbench.system.process import run_trusted

LINK, SUBMODULE = "120000", "160000"
DEEPEN = "fetch more with `git fetch --unshallow` (in GitHub Actions, set `fetch-depth: 0`)"
# A hook is given these for its own repository; the folder alone should decide.
INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
# The user's own settings must not change what is read.
SETTINGS = (
    *("log.diffMerges=separate", "log.follow=false", "log.showSignature=false", "color.ui=never"),
    *("i18n.logOutputEncoding=UTF-8", "diff.orderFile=/dev/null", "diff.renameLimit=0", "notes.displayRef="),
)


class NoHistory(GolfError):
    """There is no repository, or no git."""


class FileChange(msgspec.Struct, frozen=True):
    path: str
    blob: str | None  # None: deleted
    was: str  # its path before


class TreeItem(NamedTuple):
    mode: str
    id: str  # of a blob, or of a submodule's commit
    path: str


class Commit(msgspec.Struct, frozen=True):
    id: str
    time: int
    changes: list[FileChange]


class Repository:
    """The repository that holds a folder. Paths are relative to that folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        #: Whether an entry may lie outside `solutions/`. Then no file's content can be done without.
        self.has_layout = False
        try:
            self.is_shallow = self._git("rev-parse", "--is-shallow-repository").strip() == b"true"
        except FileNotFoundError:
            raise NoHistory("git is not installed; on Debian, apt install git") from None
        except GolfError as error:
            if "not a git repository" not in str(error):
                raise NoHistory(str(error)) from None
            raise NoHistory(f"{folder} is not in a git repository; run `git init` and commit") from None

    def _git(self, *arguments: str, given: bytes = b"", index: str | None = None) -> bytes:
        env = {key: value for key, value in os.environ.items() if key not in INHERITED} | {"LC_ALL": "C"}
        if index:
            env["GIT_INDEX_FILE"] = index
        settings = [word for setting in SETTINGS for word in ("-c", setting)]
        command = ["git", *settings, "--literal-pathspecs", "-C", str(self.folder), *arguments]
        done = run_trusted(command, given, env)
        if done.returncode:
            raise GolfError(f"git {arguments[0]}: {os.fsdecode(done.stderr).strip()}")
        return done.stdout

    @property
    def has_commits(self) -> bool:
        try:
            return bool(self.resolve("HEAD"))
        except GolfError:
            return False

    def resolve(self, revision: str) -> str:
        try:
            found = self._git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        except GolfError:
            advice = "`git log --oneline` lists them"
            if self.is_shallow:
                advice = f"This is a shallow clone: {DEEPEN}"
            raise GolfError(f"unknown revision '{revision}'. {advice}.") from None
        return found.decode().strip()

    def blobs(self, ids: Sequence[str]) -> Iterator[bytes]:
        output, start = self._git("cat-file", "--batch", given="".join(f"{id_}\n" for id_ in ids).encode()), 0
        for _ in ids:
            end = output.index(b"\n", start)
            header = output[start:end].split()
            if len(header) != 3:
                raise GolfError(f"git lacks the object {header[0].decode()}; {DEEPEN}")
            start = end + int(header[2]) + 2
            yield output[end + 1 : start - 1]

    def _tree(self, commit: str, paths: Sequence[str]) -> list[TreeItem]:
        listed = self._git("ls-tree", "-rz", commit, "--", *paths)
        return [TreeItem(mode, id_, path) for (mode, _, id_), path in _rows(listed)]

    def file(self, commit: str, name: str) -> bytes | None:
        for item in self._tree(commit, [name]):
            if item.path == name and item.mode != SUBMODULE:
                return next(self.blobs([item.id]))
        return None

    def extract(self, commit: str, paths: Sequence[str], target: Path) -> None:
        """Write the committed bytes. Unlike `git archive`, this obeys no attribute, but for Git LFS."""
        self._write(self._tree(commit, paths), target)

    def extract_staged(self, target: Path) -> None:
        # `git commit -a` and `git commit FILE` stage in an index of their own, and name it to the hook.
        index = os.environ.get("GIT_INDEX_FILE")
        if index:
            top = os.fsdecode(self._git("rev-parse", "--show-toplevel")).removesuffix("\n")
            index = os.path.join(top, index)
        listed = self._git("ls-files", "--stage", "-z", index=index)
        items = [TreeItem(mode, id_, path) for (mode, id_, _), path in _rows(listed)]
        # What `git add --intent-to-add` listed is not a part of the commit.
        changed = self._git("diff-files", "--name-only", "--relative", "--diff-filter=A", "-z", index=index)
        unstaged = {*os.fsdecode(changed).split("\0")}
        self._write([item for item in items if item.path not in unstaged], target)

    def _is_needed(self, name: str) -> bool:
        return self.has_layout or PurePosixPath(name).parts[0] in ("reference", "solutions")

    def _extract_submodule(self, name: str, commit: str, target: Path) -> None:
        try:
            if not (self.folder / name / ".git").exists():
                raise GolfError
            inner = Repository(self.folder / name)
            inner.has_layout = self._is_needed(name)
            inner.extract(inner.resolve(commit), ["."], target / name)
        except GolfError:
            if self._is_needed(name):
                advice = "run `git submodule update --init`, and fetch its history"
                raise GolfError(f"the submodule {name} lacks its commit {commit[:8]}; {advice}") from None

    def _write(self, items: list[TreeItem], target: Path) -> None:
        items = [item for item in items if ".." not in PurePosixPath(item.path).parts]
        files = [item for item in items if item.mode != SUBMODULE]
        for item in items:
            if item.mode == SUBMODULE:
                self._extract_submodule(item.path, item.id, target)
        contents = self.blobs([file.id for file in files])
        for (mode, blob, name), content in zip(files, contents, strict=True):
            path = target / name
            if not path.resolve().is_relative_to(target.resolve()):
                raise GolfError(
                    f"the committed {name} lies behind a link that leaves {display_path(self.folder)}"
                )
            path.parent.mkdir(parents=True, exist_ok=True)
            if mode == LINK:
                path.symlink_to(os.fsdecode(content))
            else:
                path.write_bytes(self._without_pointer(name, blob, content))
                path.chmod(int(mode, 8) & 0o755)

    def _without_pointer(self, name: str, blob: str, content: bytes) -> bytes:
        """The content that Git LFS holds for a file of the rules or an entry."""
        pointer = pointer_in(content)
        if pointer is None:
            return content
        checked_out = self.folder / name
        is_as_large = checked_out.is_file() and checked_out.stat().st_size == pointer.size
        if is_as_large and pointer.points_to(present := checked_out.read_bytes()):
            return present
        if not self._is_needed(name):
            return content
        with suppress(GolfError):
            prefix = os.fsdecode(self._git("rev-parse", "--show-prefix")).removesuffix("\n")
            content = self._git("cat-file", "--filters", f"--path={prefix}{name}", blob)
            if pointer.points_to(content):
                return content
        advice = "install git-lfs and run `git lfs fetch --all`; in GitHub Actions, set `lfs: true`"
        raise GolfError(f"{name} is kept in Git LFS, and its committed content is not here; {advice}")

    def tracked(self) -> list[str]:
        return [name for name in os.fsdecode(self._git("ls-files", "-z")).split("\0") if name]

    def log(self, *paths: str) -> list[Commit]:
        """The commits of this branch that changed the paths, oldest first."""
        if not self.has_commits:
            return []
        shape = ["--first-parent", "-m", "--reverse", "--root"]  # which commits
        shape += ["--raw", "--no-abbrev", "-z", "-M", "--relative"]  # how their changes are listed
        words = iter(os.fsdecode(self._git("log", *shape, "--format=%H %ct", "--", *paths)).split("\0"))
        commits: list[Commit] = []
        for word in filter(None, (word.strip("\n") for word in words)):
            if not word.startswith(":"):
                commits.append(Commit(word.split()[0], int(word.split()[1]), []))
                continue
            _, mode, _, blob, status = word.split()
            was = path = next(words)
            if status[0] in "RC":  # a rename or a copy has two paths
                path = next(words)
            commits[-1].changes.append(FileChange(path, blob if mode.startswith("100") else None, was))
        return commits


def _rows(listed: bytes) -> Iterator[tuple[list[str], str]]:
    """The fields and the path of each row that `ls-tree -z` or `ls-files --stage -z` gives."""
    for row in os.fsdecode(listed).split("\0"):
        if row:
            fields, _, path = row.partition("\t")
            yield fields.split(), path
