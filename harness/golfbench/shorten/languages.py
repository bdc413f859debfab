"""Which editor and packer an entry gets, by the `edits` of its language. Each is imported when needed."""

from golfbench.errors import GolfError
from golfbench.shorten.characters import FORMS, CharacterPacker
from golfbench.shorten.editor import Editor, Packer
from golfbench.shorten.text import TextEditor
from golfbench.text import decoded
from golfbench.workspace.entries import Entry


def editor_for(entry: Entry, function: str | None, *, safe: bool, for_packing: bool = False) -> Editor:
    """`function` is the name that must survive: empty if any will do, and None for a program."""
    edits = entry.language.edits
    if edits == "python":
        from golfbench.shorten.python.editor import PythonEditor, kept

        return PythonEditor(kept(function), safe=safe, is_loose=for_packing and _unit(entry) == "bytes")
    if safe:
        raise GolfError(f"--safe knows only Python, and {entry.name} is {entry.language.name}")
    if edits == "text":
        return TextEditor()
    from golfbench.shorten.tree.editor import TreeEditor

    return TreeEditor(edits, function or "")


def _unit(entry: Entry) -> str:
    return entry.challenge.settings.score


def packing_refusal(entry: Entry) -> str:
    edits, language = entry.language.edits, entry.language.name
    if edits not in FORMS:
        return f"--pack knows Python, JavaScript and Ruby, and {entry.name} is {language}"
    if _unit(entry) == "bytes" and edits != "python":
        return f"--pack saves no bytes in {language}; for characters, add --by chars"
    if _unit(entry) == "bytes" and not entry.challenge.settings.site.has_zlib:
        return "--pack saves no bytes on code.golf, whose Python has no zlib; for characters, add --by chars"
    return ""


def packer_for(entry: Entry, function: str | None) -> Packer:
    if entry.language.edits != "python":
        return CharacterPacker(entry.language.edits)
    from golfbench.shorten.python.editor import kept
    from golfbench.shorten.python.packing.packer import DeflatePacker, with_named_entry

    if _unit(entry) == "bytes":
        return DeflatePacker(kept(function))
    return CharacterPacker("python", lambda text: with_named_entry(text, kept(function)))


def has_long_integers(entry: Entry) -> bool:
    """Whether its language's integers are known to have no limit."""
    return entry.language.edits in ("python", "ruby")


def has_safe_edits(entry: Entry) -> bool:
    return entry.language.edits == "python"


def text_of(entry: Entry) -> str:
    """Its source; for a self-extracting one, the text inside."""
    return packed_text(entry) or decoded(entry.source)


def packed_text(entry: Entry) -> str | None:
    """The text inside a self-extracting entry, if it could be packed again."""
    if packing_refusal(entry):
        return None
    return unpacked(entry)


def unpacked(entry: Entry) -> str | None:
    """The text inside a self-extracting entry."""
    if entry.language.edits != "python":
        return CharacterPacker(entry.language.edits).unpacked(entry.source)
    from golfbench.shorten.python.packing import unpacking

    return unpacking.unpacked(entry.source)
