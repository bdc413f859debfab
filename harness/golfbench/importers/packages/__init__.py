"""Problem packages: cases that come with their own comparison and limits.

A package is imported with rules that give the same verdicts here, or else not at all. `kattis` reads
one into `Rules`, with the help of `yaml_file` and `default_validator`, and `rules` puts those in a challenge.
"""

from pathlib import Path

from golfbench.errors import GolfError
from golfbench.files import display_path
from golfbench.importers.packages.kattis import GROUP_FILES, PACKAGE_FILES, read_kattis
from golfbench.importers.packages.rules import Rules

#: Their checkers are programs, and even the standard ones differ from each comparison that golfbench has.
OTHER_JUDGES = {"init.yml": "DMOJ", "problem.xml": "Polygon"}
MARKERS = (*PACKAGE_FILES, *OTHER_JUDGES)
DATA_FOLDERS = ("data", "test", "tests", "testdata")


def package_around(source: Path) -> Path | None:
    """The package that this folder is, or whose cases it holds."""
    absolute = source.absolute()
    holders = [folder.parent for folder in (absolute, *absolute.parents) if folder.name in DATA_FOLDERS]
    for folder in (absolute, *holders):
        if any((folder / name).exists() for name in MARKERS):
            return folder
    return None


def refuse_other_judges(folder: Path) -> None:
    for name, judge in OTHER_JUDGES.items():
        if (folder / name).exists():
            raise GolfError(
                f"{display_path(folder / name)} makes this a {judge} problem, and golfbench cannot apply its "
                "checker, interactor or limits. Copy the cases to a folder of their own as .in and .out "
                "files, import that, and state the comparison in challenge.toml or check.py."
            )


def rules_for(source: Path, files: list[Path]) -> Rules | None:
    """The rules for the cases among these files; None if they come with none."""
    package = package_around(source)
    for path in files:
        if path.name in MARKERS and path.parent != package:
            refuse_other_judges(path.parent)
            raise GolfError(
                f"{display_path(path)} belongs to a package; import {display_path(path.parent)} by itself"
            )
        if package is None and path.name in GROUP_FILES:
            raise GolfError(
                f"{display_path(path)} belongs to a package; import the folder that has its problem.yaml"
            )
    if package is None:
        return None
    refuse_other_judges(package)
    return read_kattis(package, files)
