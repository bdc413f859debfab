"""Read and write the files in a challenge's `cases/` folder. None of the challenge's code runs here."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from golfbench import limits
from golfbench.authoring import Case
from golfbench.cases.bundles import inputs_in
from golfbench.errors import GolfError
from golfbench.files import digest, display_path, files_under, read_text
from golfbench.long_integers import decode_json, encode_json, text_of
from golfbench.system.writing import write_all
from golfbench.text import escape_surrogates
from golfbench.workspace.challenge import Challenge, is_hidden

OUTPUTS = (".out", ".ans")


class StoredCase(msgspec.Struct, forbid_unknown_fields=True):
    """A line of a `.jsonl` file."""

    input: Any = None
    output: Any = UNSET
    name: str = ""


def unanswered(challenge: Challenge) -> str | None:
    """The first case whose file gives no output."""
    return next(
        (where for where, line in stored_cases(challenge, has_input=False) if line.output is UNSET), None
    )


def case_text(path: Path) -> str:
    return read_text(path).removesuffix("\n")


def stored_outputs(challenge: Challenge, *, has_input: bool = True) -> list[tuple[Any, Any]]:
    """Each input with its output, as the files have them."""
    lines = [line for _, line in stored_cases(challenge, has_input=has_input) if line.output is not UNSET]
    if not has_input:
        return [(None, line.output) for line in lines]
    return [(line.input, line.output) for line in lines]


def stored_cases(challenge: Challenge, *, has_input: bool) -> Iterator[tuple[str, StoredCase]]:
    """Each case as its file has it, with the place to name in a message."""
    folder = challenge.folder / "cases"
    files = files_under(folder)
    present = set(files)
    prefix = display_path(folder)
    has_inputs = any(path.suffix == ".in" for path in files)
    for path in files:
        relative = escape_surrogates(str(path.relative_to(folder)))
        if challenge.skips_hidden_cases and is_hidden(relative):
            continue
        name = relative.removesuffix(path.suffix)
        where = f"{prefix}/{relative}"
        if path.suffix == ".jsonl":
            yield from _lines(path, name, where)
        elif path.suffix == ".in":
            output_files = [path.with_suffix(suffix) for suffix in OUTPUTS]
            outputs = {case_text(file) for file in output_files if file in present}
            if len(outputs) > 1:
                raise GolfError(f"{where} has a .out and a .ans file that differ; remove one")
            yield where, StoredCase(case_text(path), next(iter(outputs), UNSET), name)
        elif path.suffix in OUTPUTS and path.with_suffix(".in") not in present:
            if has_inputs and has_input:
                raise GolfError(f"{where} has no {path.stem}.in beside it")
            yield where, StoredCase(None, case_text(path), name)
        elif path.suffix not in OUTPUTS and {".in", ".jsonl", *OUTPUTS} & {s.lower() for s in path.suffixes}:
            # A name such as 1.in.txt or 1.IN was meant as a case, and must not be skipped silently.
            raise GolfError(f"{where}: a case's name must end in .in, .out, .ans or .jsonl; rename it")


def input_texts(case: Case, challenge: Challenge) -> list[str]:
    """Alike for inputs that a reader would take for the same, such as 7, "7" and "7" with a newline."""
    return [text_of(given).strip() for given in inputs_in(case, challenge.settings)]


def hidden_inputs(challenge: Challenge) -> set[str]:
    """The `input_texts` that only hidden cases have."""

    def inputs(*, skips_hidden_cases: bool) -> set[str]:
        stored = stored_cases(replace(challenge, skips_hidden_cases=skips_hidden_cases), has_input=False)
        return {text for _, line in stored for text in input_texts(Case(line.input), challenge)}

    return inputs(skips_hidden_cases=False) - inputs(skips_hidden_cases=True)


def _lines(path: Path, name: str, where: str) -> Iterator[tuple[str, StoredCase]]:
    for row, text in enumerate(read_text(path).split("\n"), 1):
        if not text or text.isspace():
            continue
        limits.check_json(text.encode(), f"{where}:{row}", wrappers=1)
        try:
            line = decode_json(text, StoredCase)
            if line.input is None and line.output is UNSET:
                raise msgspec.DecodeError("it has neither")
        except msgspec.DecodeError as error:
            raise GolfError(f'{where}:{row} is not {{"input": ..., "output": ...}}: {error}') from None
        line.name = line.name or f"{name}:{row}"
        yield f"{where}:{row}", line


def loose_inputs(paths: Iterable[Path]) -> list[Case]:
    """The inputs in these files and folders: one a file, or one a line of a `.jsonl` file."""
    cases = []
    for path in paths:
        files = [path]
        if path.is_dir():
            files = [file for file in files_under(path) if file.suffix not in OUTPUTS]
        for file in files:
            name = display_path(file)
            if file.suffix == ".jsonl":
                cases += [Case(line.input, name=where) for where, line in _lines(file, name, name)]
            else:
                cases.append(Case(case_text(file), name=name))
    return cases


def case_files(given: Any, expected: Any, name: str) -> dict[str, bytes]:
    """File names and contents that read back as this case."""
    # Reading a text file drops carriage returns and byte order marks, so those need JSON.
    if isinstance(given, str) and isinstance(expected, str) and not {"\r", "\ufeff"} & {*given, *expected}:
        return {f"{name}.in": f"{given}\n".encode(), f"{name}.out": f"{expected}\n".encode()}
    line = {"input": given}
    if expected is not None:
        line["output"] = expected
    return {f"{name}.jsonl": encode_json(line) + b"\n"}


def save_case(challenge: Challenge, case: Case, prefix: str) -> Path:
    """Add a shared case, under a name that its input decides."""
    folder = challenge.folder / "cases"
    files = case_files(case.input, case.expected, f"{prefix}-{digest(repr(case.input))[:8]}")
    write_all({folder / name: content for name, content in files.items()})
    return folder / next(iter(files))
