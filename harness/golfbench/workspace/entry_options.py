"""Write an entry's options into the entries.toml beside it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from golfbench.errors import GolfError
from golfbench.files import display_path, text_of
from golfbench.system.writing import content_of, write_if_unchanged
from golfbench.workspace.languages import Languages
from golfbench.workspace.settings import EntryOptions


def table_of(options: EntryOptions, path: Path, languages: Languages) -> dict[str, Any]:
    """The options that a file at this path would not have anyway."""
    usual = EntryOptions()
    if by_extension := languages.of_file(path):
        usual = EntryOptions(language=by_extension.id)
    return {
        key: value
        for key in EntryOptions.__struct_fields__
        if (value := getattr(options, key)) and value != getattr(usual, key)
    }


def change_options(entry: Path, changes: Mapping[str, Any]) -> None:
    """Set these keys, and remove those that are None. The user's comments and layout stay."""
    import tomlkit

    path = entry.with_name("entries.toml")
    before = content_of(path)
    tables = tomlkit.parse(text_of(before or b"", path))
    table: Any = tables.get(entry.name, tomlkit.table())
    for key, value in changes.items():
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value
    if entry.name not in tables:
        tables[entry.name] = table
    if not write_if_unchanged(path, tomlkit.dumps(tables).encode(), before):
        raise GolfError(f"{display_path(path)} was saved just now, so it was left alone; try again")
