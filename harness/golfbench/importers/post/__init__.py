"""Import a Code Golf Stack Exchange question, from its Markdown, its saved page or the text of its page.

A post has no fixed format, so nothing here decides early. The steps are:

1. `document` turns the post into numbered `lines`, each a title, prose or data. `site_markup` reads the
   site's Markdown, and `page_text` tells the parts of a post that has none.
2. `regions` finds where cases may stand: under "Test cases", under "Examples", or anywhere.
3. Each of the `layouts` proposes how a region's lines make cases, which are still text.
4. `values` types a proposal: `arguments` parts each input, and `columns` reads `cells` as one type.
5. `evidence` scores each reading by the lines that it explains, by how well its types agree, and by the
   `hints` in the statement's words.
6. `parse` makes an `understanding` of each reading: its kind, the settings that `infer_settings` and `rules`
   find, and its `doubts`. Beside them, `runs` offers a sequence's first terms, or one fixed output.
7. The best is taken, unless a `known_answer` passes only another. `challenge_files` and `summary` write it.

To teach it a new layout, add a function to `layouts`. If a layout is proposed but loses, mend the evidence.
"""

from pathlib import Path

from golfbench import limits
from golfbench.errors import GolfError
from golfbench.files import display_path, read_text
from golfbench.importers.post.challenge_files import contents_of, settings_text
from golfbench.importers.post.document import Document, read_document
from golfbench.importers.post.known_answer import Trial, chosen_by_answer
from golfbench.importers.post.parse import understand, understandings
from golfbench.importers.post.summary import summary_lines
from golfbench.importers.post.understanding import Understanding
from golfbench.workspace.adding import Additions

LARGEST = 4 * limits.MIB  # bytes of a page


def import_post(folder: Path, text: str, trial: Trial | None = None) -> Additions:
    """`trial` judges an answer that is known to be right."""
    document = read_document(text)
    if trial:
        found = chosen_by_answer(document, understandings(document), trial)
    else:
        found = understand(document)
    _refuse_deep_cases(document, found)
    files = {folder / name: content for name, content in contents_of(document, found).items()}
    _refuse_another_post(folder, files)
    additions = Additions()
    additions.add(
        {path: content.encode() for path, content in files.items() if content and not path.exists()}
    )
    settings_path = folder / "challenge.toml"
    is_kept = settings_path.exists()
    additions.add_if_absent(settings_path, settings_text(folder.name, document, found).encode())
    additions.notes += summary_lines(found, display_path(settings_path))
    if is_kept:
        additions.notes.append(
            f"{display_path(settings_path)} was there already, and is kept; "
            "remove it to have it written anew."
        )
    if not found.is_usable:
        advice = "add lines such as `[1, 2] -> 3` in a code block under `Test cases`"
        additions.problems.append(
            f"no test cases were found; remove {display_path(folder)}, {advice}, and import it again"
        )
    return additions


def preview_post(text: str) -> tuple[str, Understanding]:
    """Its title, and what an import would make of it. Nothing is written."""
    limits.check_size(len(text.encode()), LARGEST, "the post")
    document = read_document(text)
    found = understand(document)
    _refuse_deep_cases(document, found)
    return document.title, found


def _refuse_deep_cases(document: Document, found: Understanding) -> None:
    """A list that is too deep to be read would pass for text."""
    taken = {case.line for case in found.cases}
    for line in document.lines:
        is_odd = found.left.get(line.number, "").startswith("unlike")
        if line.number in taken or is_odd:
            limits.check_json(line.text.encode(), f"line {line.number} of the post")


def _refuse_another_post(folder: Path, files: dict[Path, str]) -> None:
    for path, content in files.items():
        if path.is_file() and read_text(path) != content:
            raise GolfError(
                f"{display_path(path)} is from another post, or an earlier reading of it. To "
                "import this one, "
                f"remove {display_path(folder)} or choose another name; entries are kept."
            )
