"""The holes in a checkout of code.golf, as the files of challenges."""

import json
import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from golfbench.errors import GolfError
from golfbench.files import display_path, read_text
from golfbench.importers.code_golf.references import HoleReference, listed_tests, reference_for
from golfbench.importers.code_golf.statement import statement
from golfbench.importers.toml_text import toml_text
from golfbench.limits import PastLimit
from golfbench.workspace.settings import read_toml

#: A branch of the site's judge that only hands out a hole's fixed tests.
FIXED_TESTS = re.compile(
    r'case ((?:"[^"]+",?\s*)+):\s*answers = (output\w+)\((?:("[^"]*"),)?.*fixedTests\(hole\.ID\)'
)
LICENCE_FOLLOWS = "under the MIT licence:\n\n"  # in a statement


class Hole(msgspec.Struct, frozen=True, rename="kebab"):
    name: str = ""
    preamble: str = ""
    data: str = ""
    links: list[dict[str, str]] = []
    case_fold: bool = False
    multiset_item_delimiter: str = ""
    aliases: list[str] = []
    redirects: list[str] = []
    variants: list["Hole"] = []


def id_of(name: str) -> str:
    name = re.sub(" -|[ ;–]", "-", re.sub("[!(),’?]", "", name))
    return name.replace("><>", "fish").replace("#", "-sharp").replace("+", "p").lower()


class Checkout:
    def __init__(self, folder: Path) -> None:
        self.folder, path = folder, folder / "config/data/holes.toml"
        if (
            not path.is_file()
            or not (folder / "config/hole-answers").is_dir()
            or not (folder / "hole/play.go").is_file()
        ):
            raise GolfError(
                f"{display_path(folder)} is no checkout of code.golf; "
                "`git clone` github.com/code-golf/code-golf"
            )
        try:
            listed = msgspec.convert(read_toml(path), dict[str, Hole])
        except msgspec.ValidationError as error:
            raise GolfError(f"{display_path(path)}: {error}") from None
        self.holes: dict[str, Hole] = {}
        for name, hole in listed.items():
            self.holes[id_of(name)] = replace(hole, name=name)
            for variant in hole.variants:
                inherited = {
                    key: getattr(variant, key) or getattr(hole, key) for key in ("preamble", "data", "links")
                }
                self.holes[id_of(variant.name)] = replace(variant, **inherited)
        self.ids = {
            other: key for key, hole in self.holes.items() for other in (*hole.aliases, *hole.redirects, key)
        }
        self._licence = ""
        if (folder / "LICENSE").is_file():
            self._licence = read_text(folder / "LICENSE")
        self._fixed = {
            key: {"test_separator": json.loads(separator or '"\\n"'), "halves": "Multirun" in how}
            for keys, how, separator in FIXED_TESTS.findall(read_text(folder / "hole/play.go"))
            for key in re.findall('"([^"]+)"', keys)
        }

    def is_generated(self, key: str) -> bool:
        return key != "quine" and key not in self._fixed and not self._answer_file(key).is_file()

    def reference(self, key: str) -> HoleReference | None:
        """Raises MissingTable."""
        return reference_for(key, self.folder, {name: hole.data for name, hole in self.holes.items()})

    def _answer_file(self, key: str) -> Path:
        return self.folder / f"config/hole-answers/{key.replace('√2', 'root-2')}.txt"

    def files(self, key: str, reference: HoleReference | None = None) -> dict[str, str]:
        hole, link = self.holes[key], f"https://code.golf/{key}"
        settings: dict[str, Any] = {"title": hole.name, "source": link, "rules": "code-golf"}
        settings |= {"case_fold": hole.case_fold, "item_separator": hole.multiset_item_delimiter}
        files, answer = {}, ""
        if (path := self._answer_file(key)).is_file():
            files["cases/answer.out"] = answer = read_text(path)
            settings["kind"] = "fixed"
        elif key in self._fixed:
            tests = listed_tests(read_text(self.folder / f"hole/fixed-tests/{key}.txt"))
            files["cases/tests.jsonl"] = "".join(
                json.dumps(test, ensure_ascii=False) + "\n" for test in tests
            )
            settings |= self._fixed[key]
        elif key == "quine":
            settings["kind"] = "quine"
        elif reference:
            files |= reference.files
            settings["cases"] = reference.cases
        # Defaults go without saying: anything empty, and a newline between tests.
        stated = {
            name: value
            for name, value in settings.items()
            if (value and value != "\n") or (name == "item_separator" and value)
        }
        files["challenge.toml"] = toml_text(stated)
        try:
            text = statement(hole.preamble, hole.name, answer.removesuffix("\n"), hole.data)
        except (ValueError, LookupError, PastLimit):
            text = "The statement could not be converted; read it on the site."
        links = "".join(
            f"- [{own.get('name')}]({re.sub('^//', 'https://', own.get('url', ''))})\n" for own in hole.links
        )
        credit = (
            f"The statement and cases are from [code.golf]({link}), {LICENCE_FOLLOWS}{self._licence.strip()}"
        )
        return files | {
            "README.md": "\n\n".join(filter(None, [f"# {hole.name}", text, links.strip(), credit])) + "\n"
        }
