"""The entries in a post, each with the size that is claimed for it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from golfbench.errors import GolfError, unknown
from golfbench.files import display_path, read_text
from golfbench.importers.answers.allowances import excuses_of, retries_of
from golfbench.importers.answers.answer import ReadAnswer
from golfbench.importers.answers.blocks import Part, markdown_parts
from golfbench.importers.answers.code import find_code
from golfbench.importers.answers.dialects import dialect_of, entry_in
from golfbench.importers.answers.header import claim_in, flags_in, language_in, numbers_in, plain_name
from golfbench.importers.answers.links import LINK, Linked, open_link, read_link
from golfbench.importers.answers.sections import Section, sections_of
from golfbench.limits import MIB, PastLimit
from golfbench.score.size import measure, unneeded_name
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.entries import Entry
from golfbench.workspace.languages import Language, Languages

SETTINGS = re.compile(r"<!-- golfbench: (.{0,1000}?) -->")
LARGEST_ANSWER = 8 * MIB
MOST_LINKS = 8  # of one answer


def read_answers(
    challenge: Challenge, path: Path, languages: Languages, overrides: dict[str, Any]
) -> list[ReadAnswer]:
    """The answers in a Markdown file. Raises GolfError unless each can be judged."""
    where = display_path(path)
    text = read_text(path, LARGEST_ANSWER)
    try:
        parts = markdown_parts(text)
    except PastLimit as error:
        raise PastLimit(f"{where}: {error}") from None
    if LINK.fullmatch(text.strip()):
        return [read_link(challenge, text.strip(), path, languages, overrides)]
    readings = readings_of(parts, challenge, path, languages, overrides)
    # An old version that a post keeps beside its answer is not what is offered.
    readings = [one for one in readings if one.standing not in ("superseded", "withdrawn")] or readings
    found = []
    for number, reading in enumerate(readings, 1):
        entry, claim, problem = reading.entry, reading.claim, reading.problem
        if len(readings) > 1:
            entry = replace(entry, label=f"{where}, answer {number}")
        if claim and claim.names_bonus and not entry.bonus and not challenge.scores_by_code:
            problem = problem or "its header claims a bonus; name it with --bonus"
        if problem:
            advice = "; `golf thread` judges the others" if len(readings) > 1 else ""
            raise GolfError(f"{entry.label or where}: {problem}{advice}")
        found.append(replace(reading, entry=entry))
    return found


def readings_of(
    parts: Sequence[Part], challenge: Challenge, path: Path, languages: Languages, overrides: dict[str, Any]
) -> list[ReadAnswer]:
    reader = _Reader(challenge, path, languages, overrides)
    return [*map(reader.read, sections_of(parts, languages))]


class _Reader:
    def __init__(
        self, challenge: Challenge, path: Path, languages: Languages, overrides: dict[str, Any]
    ) -> None:
        self.challenge, self.path, self.languages, self.overrides = challenge, path, languages, overrides

    def read(self, section: Section) -> ReadAnswer:
        prose = "\n".join(section.prose)
        stated = _settings_in(prose) | self.overrides
        unit = self.challenge.settings.score
        claim = claim_in(
            section.claimed, unit, has_bonus=bool(stated.get("bonus")) or self.challenge.scores_by_code
        )
        name = plain_name(section.named)
        reading = ReadAnswer(
            entry=Entry(self.challenge, self.path, b"", Language(id=name, name=name)),
            claim=claim,
            struck=tuple(numbers_in(section.heading.struck)) if section.heading.text else (),
            standing=section.standing,
            is_counted=False,
        )
        links = self._links_in(prose)
        language = language_in(section.named, self.languages)
        if "language" in stated:
            language = self.languages.named(stated["language"])
        if not section.named and not section.claimed:
            if section.blocks or not links:
                return replace(reading, problem="it has no header, such as `# Python, 42 bytes`")
            language = language or links[0].language
        if not language:
            cause = f"{unknown('language', name, self.languages.all)} (--language overrides the header)"
            return replace(reading, problem=cause, has_language=False)
        # A header that says only Python may link to Python 2.
        links = [link for link in links if link.language and _is_kin(link.language, language)]
        return self._with_code(reading, section, language, links, stated)

    def _links_in(self, prose: str) -> list[Linked]:
        links = []
        for link in [*dict.fromkeys(LINK.findall(prose))][:MOST_LINKS]:
            with suppress(GolfError):  # a damaged link is only no evidence
                links.append(open_link(link, self.languages))
        return links

    def _with_code(
        self,
        reading: ReadAnswer,
        section: Section,
        language: Language,
        links: list[Linked],
        stated: dict[str, Any],
    ) -> ReadAnswer:
        claim = reading.claim
        sizes = {claim.length} if claim else set()
        if "+" in section.claimed:  # the code, and what an old post pays for its flags
            sizes.update(numbers_in(section.claimed)[:1])

        def fits(code: bytes) -> bool:
            size = measure(code, language)
            length = size.chars if claim and claim.unit == "chars" else size.bytes
            name = unneeded_name(Entry(self.challenge, self.path, code, language))
            return bool(sizes & {length, length - len(name)})

        code = find_code(section.blocks, [link.code for link in links if link.is_countable], fits)
        if code is None:
            entry = replace(reading.entry, language=language)
            return replace(reading, entry=entry, problem="it has no code block after its header")
        flags = flags_in(section.named, section.claimed, language)
        rest, first_line_flags = _without_command(code, language)
        if claim and claim.length is not None and len(rest) <= claim.length < len(code):
            code, flags = rest, [*dict.fromkeys([*flags, *first_line_flags])]

        link = next((link for link in links if link.code.rstrip() == code.rstrip()), None)
        if link and link.language and "language" not in stated:
            language = link.language
            if not flags and all(map(language.allows, link.flags)):
                flags = [*link.flags]
        dialect = dialect_of(language, header=section.named, link=link.description if link else "")
        reading = replace(reading, is_counted=True, is_linked=bool(link))
        try:
            stated = {"flags": flags} | stated
            entry = entry_in(self.challenge, self.path, code, language, dialect, stated, self.languages)
        except GolfError as error:
            listed = replace(language, name=dialect.name) if dialect else language
            return replace(reading, entry=Entry(self.challenge, self.path, code, listed), problem=str(error))
        header, prose = plain_name(section.named), " ".join(section.prose)
        if link or "language" in stated:
            header = ""
        reading = replace(
            reading,
            entry=entry,
            can_run=True,
            retries=retries_of(entry, self.languages, header=header, prose=prose),
            excuses=excuses_of(entry, dialect, is_surely_code=bool(link) or fits(code), prose=prose),
        )
        if section.named and not claim:
            return replace(reading, problem="its header claims no size; write it like `# Python, 42 bytes`")
        return reading


def _is_kin(linked: Language, named: Language) -> bool:
    return linked.id == named.id or linked.name.startswith(f"{named.name} ")


def _settings_in(prose: str) -> dict[str, Any]:
    """From the comment that `golf post` leaves."""
    comment = SETTINGS.search(prose)
    if not comment:
        return {}
    pairs = [pair.partition("=")[::2] for pair in comment[1].split()]
    stated: dict[str, Any] = {
        key: value for key, value in pairs if key in ("io", "input", "output", "function")
    }
    return stated | {"bonus": [value for key, value in pairs if key == "bonus"]}


def _without_command(code: bytes, language: Language) -> tuple[bytes, list[str]]:
    """Old posts show their flags as `#!perl -p` or `perl -pe '...'`, and count only the code."""
    if line := re.match(rb"#!\S*((?: -[!-~]+)+)\n", code):
        rest, flags = code[line.end() :], line[1].decode().split()
    elif line := re.fullmatch(rb"%b (-\w*)e ?'([^']*)'" % re.escape(language.id.encode()), code):
        rest, flags = line[2], line[1].decode().rstrip("-").split()
    else:
        return code, []
    if not all(map(language.allows, flags)):
        return code, []
    return rest, flags
