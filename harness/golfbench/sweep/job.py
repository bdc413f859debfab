"""One search, as a value that can travel to another machine."""

import os
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from golfbench.bench import Bench
from golfbench.errors import GolfError
from golfbench.files import files_under
from golfbench.judge.judge import Judge
from golfbench.judge.options import Options
from golfbench.shorten.languages import packing_refusal
from golfbench.shorten.search.budget import Budget
from golfbench.shorten.search.constants import warnings_of
from golfbench.shorten.search.shortener import Shortener
from golfbench.system.sandbox import Mode
from golfbench.system.writing import write_all
from golfbench.workspace.entries import Entry
from golfbench.workspace.root import Workspace

LARGEST_TOOLS = 64 << 20  # bytes


class SweepJob(NamedTuple):
    entry: Entry
    seconds: float
    pack: bool


class Found(NamedTuple):
    source: bytes
    doubts: list[str]
    is_exhausted: bool
    was_interrupted: bool = False


def search(judge: Judge, job: SweepJob, progress: Callable[[str], None] = lambda _: None) -> Found:
    """Ctrl-C ends it with the best so far."""
    shortener = Shortener(judge, job.entry, pack=job.pack and not packing_refusal(job.entry))
    was_interrupted = False
    try:
        shortener.run(Budget(job.seconds), progress)
    except KeyboardInterrupt:
        was_interrupted = True
    best = shortener.best
    return Found(best.source, warnings_of(best.draft), shortener.is_exhausted, was_interrupted)


class RemoteJob(NamedTuple):
    """A job with all the files that it needs, by their paths in a workspace."""

    files: dict[str, bytes]
    challenge: str
    entry: str
    seconds: float
    pack: bool
    options: Options
    sandbox: Mode
    language: str  # the layout may have named it
    executables: tuple[str, ...] = ()  # among the files


def remote_job_of(root: Path, job: SweepJob, options: Options, sandbox: Mode) -> RemoteJob:
    entry, folder = job.entry, job.entry.challenge.folder
    files = {
        f"reference/{folder.name}/{path.relative_to(folder)}": path.read_bytes()
        for path in files_under(folder)
    }
    for name, path in (
        ("golf.toml", root / "golf.toml"),
        ("loose/entries.toml", entry.path.with_name("entries.toml")),
    ):
        if path.exists():
            files[name] = path.read_bytes()
    files[f"loose/{entry.path.name}"] = entry.source
    tools = {str(path.relative_to(root)): path for path in _own_tools(root, entry)}
    files |= {name: path.read_bytes() for name, path in tools.items()}
    executables = tuple(name for name, path in tools.items() if os.access(path, os.X_OK))
    return RemoteJob(
        files,
        folder.name,
        entry.path.name,
        job.seconds,
        job.pack,
        options,
        sandbox,
        entry.language.id,
        executables=executables,
    )


def _own_tools(root: Path, entry: Entry) -> list[Path]:
    """The files in the workspace that the entry's language is run with."""
    language = entry.language
    words = [*language.paths, *language.version, *language.sieve]
    for is_function in (False, True):
        words += [word for command in language.commands(is_function, "") for word in command]
    found: set[Path] = set()
    for path in (Path(os.path.normpath(word)) for word in words):
        if path.is_relative_to(root) and path.exists():
            found.update(files_under(path) if path.is_dir() else [path])
    if sum(path.stat().st_size for path in found) > LARGEST_TOOLS:
        raise GolfError(f"{language.name}'s files in the workspace are too large to send to a worker")
    return sorted(found)


def search_remote_job(job: RemoteJob) -> Found:
    """What a worker does."""
    with tempfile.TemporaryDirectory(prefix="golf-") as folder:
        root = Path(folder)
        workspace = Workspace(root)
        (root / "reference" / job.challenge).mkdir(parents=True)
        write_all({root / name: content for name, content in job.files.items()})
        challenge = workspace.challenge(job.challenge)
        for name in job.executables:
            (root / name).chmod(0o755)
        entry = workspace.entry(challenge, root / "loose" / job.entry, language=job.language)
        with Bench(root, sandbox=job.sandbox) as bench, closing(bench.new_judge(job.options)) as judge:
            result = judge.workers.call(lambda: judge.judge(entry))
            if result.outcome.failure:
                raise GolfError(f"on a worker it does not pass: {result.outcome.failure.reason}")
            return search(judge, SweepJob(entry, job.seconds, job.pack))
