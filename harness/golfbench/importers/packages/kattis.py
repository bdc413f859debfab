"""The problem package format of Kattis and the ICPC, in its legacy and 2025-09 versions, and DOMjudge's."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from golfbench import limits
from golfbench.errors import GolfError, unknown
from golfbench.files import display_path, files_under, listing, read_bytes, read_text
from golfbench.importers.packages.default_validator import comparison_for
from golfbench.importers.packages.rules import Rules
from golfbench.importers.packages.yaml_file import read_yaml
from golfbench.text import escape_surrogates
from golfbench.workspace.challenge import DEFAULTS
from golfbench.workspace.settings import Settings, convert

VALIDATOR_FOLDERS = ("output_validator", "output_validators")
PACKAGE_FILES = ("problem.yaml", "domjudge-problem.ini", ".timelimit", *VALIDATOR_FOLDERS)
GROUP_FILES = ("testdata.yaml", "test_group.yaml")
VERSIONS = ("legacy", "legacy-icpc", "2023-07", "2023-07-draft", "2025-09", "2025-09-draft")
KEYS = (
    *("problem_format_version", "type", "name", "limits", "validation", "validator_flags", "languages"),
    # These bear on no verdict.
    *("uuid", "version", "author", "credits", "source", "source_url", "license", "rights_owner"),
    *("embargo_until", "keywords", "constants", "allow_file_writing", "grading", "scoring"),
)
LIMIT_KEYS = (
    *("time_limit", "memory", "output", "code"),
    # These tell a judge how to choose a time limit, or what it must grant to compilers and validators.
    *("time_multiplier", "time_multipliers", "time_safety_margin", "time_resolution", "validation_passes"),
    *("compilation_time", "compilation_memory", "validation_time", "validation_memory", "validation_output"),
)
REFUSED_TYPES = {
    "interactive": "an interactive problem, whose entries talk to a program of the judge's",
    "multi-pass": "a multi-pass problem, whose entries run again on input made from their own output",
    "submit-answer": "a submit-answer problem, which takes answers in place of a program",
    "scoring": "a scoring problem, which gives points in place of a pass",
    "score": "a scoring problem, whose custom validator gives points in place of a pass",
}
REFUSED_FOLDERS = {
    "include": "a problem that adds its own files to each entry",
    "static_validator": "a problem with a static validator, which judges an entry's source",
}


def read_kattis(package: Path, files: list[Path]) -> Rules:
    """`package` is a resolved path, and `files` are those in its folder of cases."""
    path = package / "problem.yaml"
    problem, domjudge = read_yaml(path), _read_ini(package / "domjudge-problem.ini")
    _check_format(problem, path)
    _check_parts(package, files, domjudge)
    rules = Rules(_title(problem.get("name") or domjudge.get("name")))
    rules.own_validator = _own_validator(package, problem, domjudge)
    configs = _configs_of_cases(package, files)
    if rules.own_validator:
        rules.unchecked.append("that check.py decides as the package's output validator does")
    else:
        rules.settings = _comparison(problem, path, configs)
    if rules.settings.get("final_newline"):
        _check_line_ends(files)
    rules.settings |= _limits(package, problem, domjudge)
    convert(rules.settings, Settings, f"{display_path(package)} needs a setting that golfbench cannot have")

    if "time_limit" not in rules.settings:
        rules.unchecked.append(
            f"the judge's own time limit; none is stated, so it is {DEFAULTS.time_limit} s"
        )
    if (languages := _words(problem.get("languages", "all"))) != ["all"]:
        rules.unchecked.append(f"that an entry's language is one of {', '.join(languages)}")
    rules.unchecked.append("that an entry whose output is right also exits with 0")
    return rules


def _refusal(where: Path, what: str) -> GolfError:
    return GolfError(f"{display_path(where)}: golfbench cannot judge {what}. Nothing was imported.")


def _words(value: Any) -> list[str]:
    """The format has both lists, and words with spaces between them."""
    items = value if isinstance(value, list) else [value]
    return [word for item in items for word in str(item).split()]


def _title(name: Any) -> str:
    if isinstance(name, dict):  # by language
        name = name.get("en") or next(iter(name.values()), "")
    return escape_surrogates(str(name or ""))


def _read_ini(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    pairs = (line.partition("=") for line in read_text(path, limits.LARGEST_YAML).splitlines())
    return {key.strip(): value.partition(";")[0].strip().strip("\"'") for key, _, value in pairs}


def _check_format(problem: dict[str, Any], path: Path) -> None:
    """What is unknown might change a verdict, so it is refused."""
    types, validation = _words(problem.get("type", "")), _words(problem.get("validation", ""))
    for word, what in REFUSED_TYPES.items():
        if word in types or word in validation:
            raise _refusal(path, what)
    stated_limits = problem.get("limits", {})
    if not isinstance(stated_limits, dict):
        raise GolfError(f"{display_path(path)}: `limits` should hold lines such as `memory: 512`")
    expected = [
        ("format version", _words(problem.get("problem_format_version", "")), VERSIONS),
        ("key", [*problem], KEYS),
        ("limit", [*map(str, stated_limits)], LIMIT_KEYS),
        ("type", types, ("pass-fail",)),
        ("validation", validation, ("default", "custom")),
    ]
    for kind, names, known in expected:
        for name in names:
            if name not in known:
                raise GolfError(f"{display_path(path)}: {unknown(kind, name[:100], known)}")


def _check_parts(package: Path, files: list[Path], domjudge: dict[str, str]) -> None:
    if domjudge.get("special_run"):
        what = "a problem with a `special_run` script, such as an interactive one"
        raise _refusal(package / "domjudge-problem.ini", what)
    for name, what in REFUSED_FOLDERS.items():
        if files_under(package / name):
            raise _refusal(package / name, what)
    for path in files:
        if not path.exists() or not path.resolve().is_relative_to(package):
            raise GolfError(
                f"{display_path(path)} is a link to no file of the package. Nothing was imported."
            )
        if path.suffix == ".interaction":
            raise _refusal(path, REFUSED_TYPES["interactive"])
        if path.suffix == ".in" and path.with_suffix(".files").is_dir():
            raise _refusal(path.with_suffix(".files"), "a case that gives an entry files to read")


def _own_validator(package: Path, problem: dict[str, Any], domjudge: dict[str, str]) -> str:
    for name in VALIDATOR_FOLDERS:
        if listing(package / name):
            return display_path(package / name)
    if "custom" in _words(problem.get("validation", "")):
        return f"{display_path(package / 'problem.yaml')}, `validation`"
    if domjudge.get("special_compare"):
        return f"{display_path(package / 'domjudge-problem.ini')}, `special_compare`"
    return ""


Config = dict[str, tuple[Any, Path]]  # each key's value, and the file that gives it


def _configs_of_cases(package: Path, files: list[Path]) -> dict[Path, Config]:
    """A key in a case's own file holds over one in its group's, and that over one in an outer group's."""

    def config_in(path: Path) -> Config:
        return {key: (value, path) for key, value in read_yaml(path).items()}

    @cache
    def config_of_group(folder: Path) -> Config:
        if folder == package:
            return {}
        config = dict(config_of_group(folder.parent))
        for name in GROUP_FILES:
            config |= config_in(folder / name)
        return config

    configs = {}
    for path in files:
        if path.suffix.lower() != ".in":
            continue
        config = config_of_group(path.parent) | config_in(path.with_suffix(".yaml"))
        for key, (value, origin) in config.items():
            if key == "args" and value:
                raise _refusal(origin, "a case that gives an entry `args` as well as input")
            if key == "grading" and value == "custom":
                raise _refusal(origin, "a problem with a custom grader")
            if key == "grader_flags" and {"accept_if_any_accepted", "always_accept"} & {*_words(value)}:
                raise _refusal(origin, "a problem whose `grader_flags` accept an entry that fails a case")
        configs[path] = config
    return configs


def _comparison(problem: dict[str, Any], path: Path, configs: dict[Path, Config]) -> dict[str, Any]:
    """A challenge has one comparison, so all cases must agree on it."""
    first: tuple[Path, dict[str, Any]] | None = None
    for case, config in configs.items():
        arguments, where = _words(problem.get("validator_flags", "")), path
        for key in ("output_validator_flags", "output_validator_args"):
            if key in config:
                value, where = config[key]
                arguments += _words(value)
        comparison = comparison_for(arguments, display_path(where))
        if first is None:
            first = case, comparison
        elif comparison != first[1]:
            raise _refusal(
                case, f"cases with different validator flags, as this and {display_path(first[0])} have"
            )
    if first is None:
        return {}
    return first[1]


def _check_line_ends(files: list[Path]) -> None:
    """A case is stored as lines, so where spaces count, its answer must be that already."""
    for path in files:
        if path.suffix.lower() == ".ans":
            answer = read_bytes(path)
            if b"\r" in answer or not answer.endswith(b"\n"):
                what = "with space_change_sensitive an answer that has a carriage return or no final newline"
                raise _refusal(path, what)


def _limits(package: Path, problem: dict[str, Any], domjudge: dict[str, str]) -> dict[str, float]:
    path = package / "problem.yaml"
    stated = {key: value for key, value in problem.get("limits", {}).items() if value is not None}
    seconds = {}
    if "time_limit" in stated:
        seconds[path] = stated["time_limit"]
    if domjudge.get("timelimit"):
        seconds[package / "domjudge-problem.ini"] = domjudge["timelimit"]
    if (package / ".timelimit").exists():
        seconds[package / ".timelimit"] = read_text(package / ".timelimit", limits.LARGEST_YAML)
    time_limits = {_amount(value, origin, "the time limit") for origin, value in seconds.items()}
    if len(time_limits) > 1:
        raise GolfError(
            f"{' and '.join(map(display_path, seconds))} state different time limits; make them agree"
        )

    settings = {}
    if time_limits:
        settings["time_limit"] = time_limits.pop()
    if "memory" in stated:
        settings["memory_limit"] = _amount(stated["memory"], path, "`memory`")
    if "output" in stated:
        settings["output_limit"] = _amount(stated["output"], path, "`output`")
    if "code" in stated:  # in KiB, where the others are in MiB
        settings["source_limit"] = _amount(stated["code"], path, "`code`") / 1024
    return settings


def _amount(value: Any, origin: Path, what: str) -> float:
    text = str(value).strip()
    if not re.fullmatch(r"\d{1,9}(\.\d*)?|\.\d+", text, re.ASCII) or not float(text):
        raise GolfError(f"{display_path(origin)}: {what} should be a number above 0, not '{text[:40]}'")
    return int(text) if text.isdigit() else float(text)
