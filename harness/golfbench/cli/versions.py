import time
from contextlib import suppress
from pathlib import Path

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.errors import GolfError
from golfbench.files import display_path
from golfbench.history.versions import Unit, Versions, entries_with_versions, length_in, ranked_units
from golfbench.report.tables import table
from golfbench.text import counted, decoded, one_line
from golfbench.workspace.entries import make_entry
from golfbench.workspace.root import Workspace


@click.command("versions", cls=Command)
@click.argument("file", required=False, type=options.FILE)
@options.owner
@click.option(
    "--restore",
    is_flag=False,
    flag_value="best",
    metavar="[SIZE|ID]",
    help="Put a version back; by default the best. What it replaces is kept too.",
)
@click.option(
    "--by", type=click.Choice(["bytes", "chars"]), help="What to count. Default: what the challenge scores."
)
def command(
    session: Session, file: Path | None, challenge: str | None, restore: str | None, by: Unit | None
) -> None:
    """List or restore the versions that were kept of an entry."""
    workspace = session.workspace
    if file:
        path = session.located(file.parent) / file.name
        owner = session.challenge_for(path, challenge)
        stores = [_versions(workspace, owner.folder.name, path)]
    elif restore:
        raise GolfError("name the file to restore: golf versions FILE --restore")
    else:
        stores = [_versions(workspace, name, path) for name, path in entries_with_versions(workspace.root)]
    if restore:
        session.say(_restore(stores[0], restore, by))
    elif tables := [text for store in stores if (text := _listed(store, by))]:
        session.say(*tables)
    else:
        session.say("Nothing is kept yet. `golf watch` keeps each passing version that is a file's shortest.")


def _versions(workspace: Workspace, name: str, path: Path) -> Versions:
    """They stay within reach when the entry, its options or its challenge is gone or broken."""
    versions = Versions(workspace.root, name, path)
    with suppress(GolfError, OSError):
        challenge = workspace.challenge(name)
        versions.units = ranked_units(challenge)
        entry_options = workspace.options_of(path)
        return Versions.of(
            workspace.root, make_entry(challenge, path, b"", entry_options, workspace.languages)
        )
    return versions


def _restore(versions: Versions, choice: str, by: Unit | None) -> str:
    unit = by or versions.units[0]
    chosen = versions.choose(choice, unit)
    replaced = versions.restore(chosen)
    size = counted(length_in(unit, chosen.size), unit.removesuffix("s"))
    lines = [f"Restored {display_path(versions.entry)} to the version of {size} ({chosen.id})."]
    if replaced:
        lines.append(f"To get back what it held: {versions.restore_command(replaced)}")
    return "\n".join(map(one_line, lines))


def _listed(versions: Versions, by: Unit | None) -> str:
    kept = versions.all(by)
    if not kept:
        return ""
    units = [by or versions.units[0], *versions.units]
    if any(version.size.bytes != version.size.chars for version in kept):
        units += ["bytes", "chars"]
    units = [*dict.fromkeys(units)]
    has_own_score = versions.scored_as is not None and versions.scored_as.challenge.has_own_score
    rows: list[list[object]] = []
    for version in kept:
        with suppress(FileNotFoundError):  # a watch has just judged it
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(version.path.stat().st_mtime))
            if not version.is_record:
                when += " (unjudged)"
            start = one_line(decoded(version.source[:200]))[:50]
            rows.append([*(length_in(unit, version.size) for unit in units), version.id, when, start])
            if has_own_score:
                rows[-1].insert(0, version.score)
    headers = [*(unit.capitalize() for unit in units), "Id", "Kept", "Begins"]
    if has_own_score:
        headers.insert(0, "Score")
    return f"{one_line(display_path(versions.entry))}\n{table(headers, rows, 'simple')}"
