"""Import the tasks of the NeurIPS 2025 Google Code Golf Championship, and teams' entries for them."""

import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

import msgspec

from golfbench.errors import GolfError
from golfbench.files import display_path, files_under, listing, read_bytes, read_json
from golfbench.system.locks import locked
from golfbench.system.writing import holds
from golfbench.text import counted, escape_surrogates
from golfbench.workspace.adding import Additions, challenge_folder
from golfbench.workspace.entry_options import change_options
from golfbench.workspace.outputs import check_link
from golfbench.workspace.root import read_options

SETTINGS = b"""\
io = "function"
function = "p"
compare = "numbers"
time_limit = 60
points = 2500
standard_library_only = true
"""
PLAIN_FOLDERS = {"solutions", "solution", "submission", "submissions", "sols", "code", "src", "tasks", "best"}


class Example(msgspec.Struct):
    input: list[list[int]]
    output: list[list[int]]


class ArcTask(msgspec.Struct):
    train: list[Example]
    test: list[Example]
    generated: list[Example] = msgspec.field(default=[], name="arc-gen")


def import_arc(
    root: Path, tasks: Path, solutions: Path | None, team: str | None, progress: Callable[[int], None]
) -> Additions:
    additions = Additions()
    files = [path for path in listing(tasks) if path.suffix.lower() == ".json"]
    if not files:
        raise GolfError(f"{display_path(tasks)} holds no task files, such as task001.json")
    for done, path in enumerate(files):
        progress(done)
        with additions.going_on():
            _add_task(challenge_folder(root, path.stem), path, additions)
    additions.notes.append(f"Read {counted(len(files) - len(additions.problems), 'task')}.")
    if solutions:
        _add_team(root, solutions, team or _team_of(solutions), additions)
    return additions


def _add_task(folder: Path, path: Path, additions: Additions) -> None:
    task = read_json(path, ArcTask, "an ARC task")
    # Numbered, so that the published examples run first.
    parts = {"1-train": task.train, "2-test": task.test, "3-arc-gen": task.generated}
    if not any(parts.values()):
        raise GolfError(f"{display_path(path)} has no cases")
    encode = msgspec.json.Encoder().encode_lines
    additions.add(
        {folder / "cases" / f"{name}.jsonl": encode(pairs) for name, pairs in parts.items() if pairs}
    )
    additions.add_if_absent(folder / "challenge.toml", SETTINGS)


def _team_of(solutions: Path) -> str:
    names = [escape_surrogates(name) for name in reversed(solutions.resolve().parts[1:])][:2]
    return next((name for name in names if name.lower() not in PLAIN_FOLDERS), "team")


def _add_team(root: Path, solutions: Path, team: str, additions: Additions) -> None:
    entries = [path for path in listing(solutions) if path.suffix == ".py"]
    entries = entries or [path for path in files_under(solutions) if path.suffix == ".py"]
    known = [path for path in entries if (root / "reference" / path.stem).is_dir()]
    additions.notes += [
        f"Left {display_path(path)}: it is named after no task" for path in entries if path not in known
    ]
    if not known:
        additions.problems.append(
            f"{display_path(solutions)} holds no entry for these tasks, such as task001.py"
        )
    stem = re.sub(r"[^\w-]+", "-", team).strip("-")[:60] or "team"
    for path in known:
        with additions.going_on():
            _add_entry(root, root / "solutions" / path.stem, stem, read_bytes(path), team, additions)
    additions.notes.append(f"Read {counted(len(known), 'entry', 'entries')} by {team}.")


def _add_entry(root: Path, folder: Path, stem: str, source: bytes, team: str, additions: Additions) -> None:
    with locked(folder):
        # A team's later version, or another team of the same name, goes beside the first.
        target, numbers = folder / f"{stem}.py", count(2)
        while os.path.lexists(target) and not holds(target, source):
            target = folder / f"{stem}-{next(numbers)}.py"
        check_link(root, folder / "entries.toml")
        has_table = target.name in read_options(folder)
        additions.add({target: source})  # first, since a table without its file is an error
        if not has_table:
            change_options(target, {"author": team})
