"""The files that an installed program needs, so that a sandbox can show it those and no others."""

import os
import shutil
import site
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

PREFIX_PARTS = ("bin", "lib", "lib64", "libexec", "include", "share", "conf", "release", "pyvenv.cfg")


def chain_of(program: Path) -> list[Path]:
    """The program, each link on the way to its file, and the same for the interpreter of a script."""
    chain = [program]
    while chain[-1].is_symlink():
        chain.append(Path(os.path.normpath(chain[-1].parent.resolve() / chain[-1].readlink())))
    words = _first_line(chain[-1])
    if words and (interpreter := Path(words[0])).is_file() and interpreter not in chain:
        chain += chain_of(interpreter)
    # A virtual environment made with copies has no link to the Python that it came from.
    with suppress(OSError):
        for setting in (program.parent.parent / "pyvenv.cfg").read_text().splitlines():
            if setting.startswith("home = "):
                chain.append(Path(setting.removeprefix("home = "), "python3"))
    return chain


def interpreter_on_path(program: Path) -> str | None:
    """The name that a script's `#!/usr/bin/env NAME` gives, if it is on the PATH."""
    words = _first_line(program)
    if not words or Path(words[0]).name != "env":
        return None
    names = [word for word in words[1:] if not word.startswith("-") and "=" not in word]
    if names and shutil.which(names[0]):
        return names[0]
    return None


def _first_line(script: Path) -> list[str]:
    """The words after `#!`."""
    with suppress(OSError), script.open("rb") as file:
        if (line := file.readline(512)).startswith(b"#!"):
            return os.fsdecode(line[2:]).split()
    return []


def installation_of(file: Path) -> list[str]:
    """The parts of the installation that holds the file; only the file, where that is someone's home."""
    prefix = file.parent.parent
    if (file.is_relative_to("/usr") and not (prefix / "pyvenv.cfg").exists()) or file.is_relative_to("/etc"):
        return []
    if file.parent.name != "bin" or prefix in (Path("/"), Path.home(), Path.home() / ".local"):
        if file.exists() and prefix != Path("/"):
            return [str(file)]
        return []
    return [str(prefix / part) for part in PREFIX_PARTS if (prefix / part).exists()]


def python_libraries(files: list[Path]) -> list[Path]:
    """The folders of installed packages beside these programs."""
    found = [path for file in files for path in sorted(file.parent.parent.glob("lib/python3*/*-packages"))]
    return [*dict.fromkeys(found)]


def user_library() -> Path | None:
    """Where `pip install --user` puts the packages of golfbench's own Python."""
    folder = Path(site.getusersitepackages())
    if site.ENABLE_USER_SITE and folder.is_dir():
        return folder
    return None


def linked_packages(library: Path) -> list[str]:
    """Where the packages are that an installer such as uv only linked to. Ours holds example references."""
    names = [name for name in os.listdir(library) if name.endswith(".dist-info") and "golfbench" not in name]
    links = [link for name in names if os.path.islink(link := f"{library}/{name}/METADATA")]
    return [str(Path(link).resolve().parents[1]) for link in links]


def own_libraries() -> list[Path]:
    """The folders of installed packages that golfbench itself imports from."""
    return [Path(path) for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]


@cache
def own_python_paths() -> tuple[str, ...]:
    """What golfbench's own Python needs, with its libraries."""
    paths = [part for file in chain_of(Path(sys.executable)) for part in installation_of(file)]
    for library in own_libraries():
        paths += [str(library), *linked_packages(library)]
    return tuple(dict.fromkeys(paths))


def libraries_stamp() -> tuple[str, list[int]]:
    """Changes with golfbench's own Python, and when a package is installed in it or removed."""
    return sys.version, [library.stat().st_mtime_ns for library in own_libraries()]
