"""Make a trusted entry a challenge's reference, with a generator in the shape of its cases."""

from pathlib import Path
from pprint import pformat
from typing import NamedTuple

import msgspec

from golfbench.errors import GolfError
from golfbench.files import display_path
from golfbench.judge.judge import Judge
from golfbench.system.writing import holds, write_all
from golfbench.trust.inputs import input_files
from golfbench.workspace.challenge import Challenge, load_challenge
from golfbench.workspace.entries import Entry

SOLVE = '''"""What is correct: the answer of the entry beside this file. A `solve` may replace this."""

from pathlib import Path

from golfbench.trusted import solver

solve = solver(
    Path(__file__).with_name({name!r}),
    {convention},
{options})
'''


class Trusted(NamedTuple):
    written: list[Path]
    generated: int  # cases that an entry now meets


def check_trustable(challenge: Challenge) -> None:
    if challenge.settings.kind in ("fixed", "quine", "random") or challenge.settings.input == "none":
        raise GolfError(
            f"{challenge.name} has no input or no one right output, so there is nothing to generate"
        )
    if (path := challenge.folder / "solve.py").exists():
        raise GolfError(
            f"{display_path(path)} exists; to trust another entry, remove it and the trusted file beside it"
        )


def trust(judge: Judge, entry: Entry) -> Trusted:
    """Write the files, or none if they do not work. Call it on a worker, with an entry that passed."""
    challenge, convention = entry.challenge, judge.convention(entry)
    extension = next(iter(entry.language.extensions), "")
    copy = challenge.folder / f"trusted{extension}"
    if copy.exists() and copy.read_bytes() != entry.source:
        raise GolfError(f"{display_path(copy)} exists and differs; remove it first")
    data = msgspec.to_builtins(convention.spec)
    options = {"language": entry.language.id, "flags": entry.flags, "function": entry.function}
    solve = SOLVE.format(
        name=copy.name,
        convention=pformat(data, width=100, sort_dicts=False).replace("\n", "\n    "),
        options="".join(f"    {key}={value!r},\n" for key, value in options.items() if value),
    )
    files = {copy: entry.source}
    if not challenge.has_inputs_module:
        files |= {challenge.folder / name: content for name, content in input_files(judge, entry).items()}
    files[challenge.folder / "solve.py"] = solve.encode()  # last, so that a killed call can be repeated
    added = [path for path in files if not path.exists()]
    write_all(files)
    try:
        return Trusted([*files], _generated_count(judge, entry))
    except BaseException as error:
        for path in reversed(added):
            if holds(path, files[path]):
                path.unlink()
        if isinstance(error, GolfError):
            raise GolfError(f"{error}. Nothing was changed") from None
        raise


def _generated_count(judge: Judge, entry: Entry) -> int:
    """Generate the usual batch with the new files. Raises GolfError if the entry fails on an input."""
    challenge = load_challenge(entry.challenge.folder)
    suite, config = judge.suite(challenge), challenge.config()
    suite.verify()
    return len(suite.generated(config, config.cases, 0))
