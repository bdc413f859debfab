"""Import holes from a checkout of code.golf, a player's export, and saved runs.

`holes` reads the checkout, with `statement` and `site_html` for each hole's text. `references` adds our own
reference for a hole whose tests the site generates. `updating` writes the files, so that a later import can
replace them without losing the user's changes.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec

from golfbench.errors import GolfError, unknown
from golfbench.files import digest, display_path, read_json
from golfbench.importers.code_golf.holes import Checkout, id_of
from golfbench.importers.code_golf.references import HoleReference, MissingTable, statement_digest
from golfbench.importers.code_golf.updating import BARE_SETTINGS, has_own_code, update_hole, update_solutions
from golfbench.text import counted
from golfbench.workspace.adding import Additions, challenge_folder
from golfbench.workspace.languages import Languages

SITE_NAMES = {"vyxal": "vyxal3"}  # where the site means another language than we do


class Solution(msgspec.Struct):
    hole: str
    lang: str
    code: str
    scoring: str = "bytes"
    failing: bool = False


class Export(msgspec.Struct):
    solutions: list[Solution] | None
    name: str = ""


class SavedRun(msgspec.Struct):
    answer: str
    args: list[str] | None = None


class SavedRuns(msgspec.Struct):
    runs: list[SavedRun]


def import_code_golf(root: Path, folder: Path, names: Sequence[str], exported: Path | None) -> Additions:
    """All is read before anything is written."""
    checkout, additions = Checkout(folder), Additions()
    export = Export([])
    if exported:
        export = read_json(exported, Export, "a code.golf export")
    for name in names:
        if id_of(name) not in checkout.ids:
            raise GolfError(unknown("hole", name, checkout.holes))
    chosen = [*dict.fromkeys(checkout.ids[id_of(name)] for name in names)] or [*checkout.holes]
    holes = {}
    for key in chosen:
        place = challenge_folder(root, key)
        holes[place] = checkout.files(key, _reference(checkout, key, place, additions))
    player = re.sub(r"[^\w-]+", "-", export.name).strip("-")[:60] or "player"
    entries = _entries(export.solutions or [], player, checkout, Languages(root), additions)
    for place, files in holes.items():
        update_hole(root, place, {name: text.encode() for name, text in files.items()}, additions)
        update_solutions(root, place.name, entries[place.name], additions)
    lacking = [
        place.name
        for place in holes
        if checkout.is_generated(place.name)
        and not ((place / "inputs.py").is_file() or (place / "cases").is_dir())
    ]
    additions.notes.append(
        f"Read {counted(len(holes), 'hole')}, of which {len(holes) - len(lacking)} can be judged."
    )
    if lacking:
        advice = "save the JSON of a run on the site, then `golf import cases HOLE FILE.json`"
        additions.notes.append(
            f"There is no reference for these, so each needs cases; {advice}: {', '.join(lacking)}"
        )
    if exported:
        taken = sum(len(entries[key]) for key in chosen)
        additions.notes.append(f"Read {counted(taken, 'entry', 'entries')} by {player}.")
    return additions


def _reference(checkout: Checkout, key: str, place: Path, additions: Additions) -> HoleReference | None:
    """Ours, unless the hole needs none, the user has written one, or the checkout lacks its data."""
    if not checkout.is_generated(key):
        return None
    try:
        reference = checkout.reference(key)
    except MissingTable as missing:
        additions.notes.append(f"Left out the reference for {key}: this checkout lacks {missing}.")
        return None
    if reference is None:
        return None
    if has_own_code(place, reference.files):
        additions.notes.append(f"Kept your own code in {display_path(place)}, and added no reference.")
        return None
    if reference.statement != statement_digest(checkout.holes[key].preamble):
        additions.notes.append(
            f"The statement of {key} has changed since its reference was written; "
            f"check {display_path(place / 'solve.py')} against it."
        )
    return reference


def _entries(
    solutions: Sequence[Solution], player: str, checkout: Checkout, languages: Languages, additions: Additions
) -> dict[str, dict[str, bytes]]:
    """By hole. Code that is a player's best in bytes and in characters is one entry."""
    found: dict[str, dict[str, bytes]] = defaultdict(dict)
    for solution in sorted(solutions, key=lambda solution: solution.scoring != "bytes"):
        if not (hole := checkout.ids.get(solution.hole)):
            additions.notes.append(
                f"Left the {solution.lang} solution to {solution.hole}: the checkout has no such hole."
            )
            continue
        lang, scoring = (
            re.sub(r"[^\w-]+", "-", id_of(word))[:40] or "unknown"
            for word in (solution.lang, solution.scoring)
        )
        stem, extension, source = f"{player}.{lang}", _extension(lang, languages), solution.code.encode()
        if found[hole].get(stem + extension) == source:
            continue
        if scoring != "bytes":
            stem += f"-{scoring}"
        found[hole][stem + extension] = source
    if failing := sum(solution.failing for solution in solutions):
        additions.notes.append(f"The site marks {counted(failing, 'solution')} as failing.")
    return found


def _extension(lang: str, languages: Languages) -> str:
    """For the site's id of a language."""
    language = languages.called(SITE_NAMES.get(lang, lang))
    if language and language.extensions:
        return language.extensions[0]
    if languages.of_file(Path(f"a.{lang}")):  # that extension means another language
        return f".site-{lang}"
    return f".{lang}"


def import_runs(folder: Path, source: Path) -> Additions:
    """The site's answer to a submitted solution, as a hole's cases."""
    runs, additions = read_json(source, SavedRuns, "the JSON of a run on code.golf").runs, Additions()
    if not runs:
        raise GolfError(f"{display_path(source)} holds no runs")
    lines = msgspec.json.Encoder().encode_lines(
        [{"input": run.args or [], "output": run.answer} for run in runs]
    )
    additions.add({folder / "cases" / f"run-{digest(lines)[:8]}.jsonl": lines})
    additions.add_if_absent(folder / "challenge.toml", BARE_SETTINGS)
    additions.notes.append(f"Took {counted(len(runs), 'run')}.")
    return additions
