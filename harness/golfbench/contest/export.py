"""A contest's entries as an ordinary workspace."""

import re
from pathlib import Path

from msgspec.structs import replace

from golfbench.contest.board import best_passes
from golfbench.contest.records import Records, Submission
from golfbench.contest.rules import Contest
from golfbench.errors import GolfError
from golfbench.files import LEFTOVER, display_path, files_under, listing
from golfbench.importers.toml_text import toml_text
from golfbench.score.records import heading_of
from golfbench.system.writing import write_all
from golfbench.workspace.code_files import NEVER_AN_ENTRY
from golfbench.workspace.entry_options import table_of
from golfbench.workspace.languages import Languages
from golfbench.workspace.scaffold import start_workspace
from golfbench.workspace.settings import read_toml


def export_contest(contest: Contest, records: Records, target: Path) -> int:
    """Write the challenges, and each player's best entry in each language. Return how many entries."""
    if listing(target) or target.is_file():
        raise GolfError(f"{display_path(target)} is not an empty folder; name a new one")
    workspace = contest.workspace
    challenges = [workspace.challenge(name) for name in contest.rules.challenges]
    files = {
        target / path.relative_to(contest.root): path.read_bytes()
        for challenge in challenges
        for path in files_under(challenge.folder)
    }
    # The layout is left behind, since it tells where the organiser's own entries lie.
    settings = {key: value for key, value in read_toml(contest.root / "golf.toml").items() if key != "layout"}
    if settings:
        files[target / "golf.toml"] = toml_text(settings).encode()
    headings = [*map(heading_of, challenges)]
    best = best_passes(
        records, contest.rules, headings, lambda own: (own.challenge, own.player, own.language)
    )
    tables: dict[Path, dict[str, object]] = {}
    for submission in filter(None, (records.submission(found.submission) for found in best)):
        folder = target / "solutions" / submission.challenge
        path = _free_path(folder, submission, workspace.languages, files)
        files[path] = submission.source
        options = replace(submission.options, author=submission.player.name)
        tables.setdefault(folder, {})[path.name] = table_of(options, path, workspace.languages)
    for folder, own in tables.items():
        files[folder / "entries.toml"] = toml_text(own).encode()
    write_all(files)
    start_workspace(target, examples=False)
    return sum(map(len, tables.values()))


def _free_path(folder: Path, submission: Submission, languages: Languages, taken: dict[Path, bytes]) -> Path:
    """A player's name may hold a slash or a dot, which a file's name must not."""
    stem = "-".join(re.findall(r"[^\W_]+", submission.player.name))
    extension = "".join(languages.named(submission.options.language or "").extensions[:1]) or ".code"
    path = folder / f"{stem}{extension}"
    if path in taken or not stem or NEVER_AN_ENTRY.fullmatch(path.name) or LEFTOVER.fullmatch(path.name):
        return folder / f"{stem}_{submission.id}{extension}"
    return path
