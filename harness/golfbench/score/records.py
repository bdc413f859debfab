"""The record that `scores.json` holds."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from pathlib import Path

import msgspec

from golfbench.errors import GolfError
from golfbench.files import display_path, json_of, read_text
from golfbench.judge.outcome import Judgement
from golfbench.limits import PastLimit
from golfbench.score.result import entry_fields
from golfbench.score.rules import rules_of
from golfbench.score.scoring import exact
from golfbench.text import escape_surrogates
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.entries import Entry, SourceReview
from golfbench.workspace.root import Workspace
from golfbench.workspace.settings import Best

FORMAT = 1
UNSCORED = "not scored yet"
encode = msgspec.json.Encoder(decimal_format="number").encode


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    challenge: str
    entry: str
    language: str
    language_name: str
    flags: tuple[str, ...]
    bytes: int
    chars: int
    bonus: tuple[str, ...]
    score: Decimal
    passed: bool | None  # None: unverified
    near_miss: bool
    case_cap: int | None  # the generated cases of a slow language, where they are fewer than usual
    author: str
    entry_hash: str
    challenge_hash: str
    arithmetic: str = ""  # where the score is not simply the length
    path: str = ""  # from the workspace's root; left out where it is solutions/CHALLENGE/ENTRY

    def __post_init__(self) -> None:
        if not math.isfinite(self.score):
            raise ValueError("a score is a finite number")

    @property
    def place(self) -> str:
        """The entry's path from the workspace's root."""
        return self.path or f"solutions/{self.challenge}/{self.entry}"

    @property
    def ranks(self) -> bool:
        return bool(self.passed) and not self.near_miss

    @property
    def language_label(self) -> str:
        return " ".join([self.language_name, *self.flags])


class Heading(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    title: str
    source: str
    unit: str
    beat: Decimal | None
    points: int | None
    ranks_chars: bool = False  # as well as bytes
    best: Best = "lowest"
    has_own_scale: bool = False  # its scores cannot be added to lengths
    rules: tuple[str, ...] = ()


class Scores(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    challenges: list[Heading] = []
    entries: list[Record] = []

    def as_json(self) -> bytes:
        """A line an item, so that a diff shows which entries changed."""
        challenges, entries = [b",\n".join(map(encode, items)) for items in (self.challenges, self.entries)]
        return b'{"format": %d,\n"challenges": [\n%b\n],\n"entries": [\n%b\n]}\n' % (
            self.format,
            challenges,
            entries,
        )


def heading_of(challenge: Challenge) -> Heading:
    settings = challenge.settings
    return Heading(
        name=challenge.name,
        title=settings.title,
        source=settings.source,
        unit=settings.score,
        beat=exact(settings.beat) if settings.beat is not None else None,
        points=settings.points,
        best=settings.best,
        has_own_scale=challenge.has_own_scale,
        rules=rules_of(challenge),
        ranks_chars=settings.site.ranks_chars and settings.score == "bytes",
    )


def record_of(entry: Entry, passed: bool | None) -> Record:
    cap = entry.language.cases
    has_generator = bool(entry.config.inputs) or entry.challenge.has_inputs_module if cap else False
    is_unscored = entry.review is None and entry.challenge.scores_by_code
    if is_unscored:  # no code runs for a challenge that was not judged
        entry = msgspec.structs.replace(entry, review=SourceReview())
    fields = entry_fields(entry)
    if is_unscored:
        fields["arithmetic"] = UNSCORED
    return Record(
        **fields,
        language_name=entry.language.name,
        passed=passed,
        near_miss=entry.near_miss,
        case_cap=cap if has_generator and cap is not None and cap < entry.config.cases else None,
        author=entry.author,
        entry_hash=entry.digest,
        challenge_hash=entry.challenge.digest,
        path=_unusual_path(entry),
    )


def _unusual_path(entry: Entry) -> str:
    place = escape_surrogates(entry.place)
    if place == f"solutions/{entry.challenge.name}/{entry.name}":
        return ""
    return place


def scores_of(challenges: Iterable[Challenge], results: Iterable[Judgement]) -> Scores:
    """Only what was judged just now."""
    records = [record_of(result.entry, None if result.skipped else result.passed) for result in results]
    return Scores(challenges=[heading_of(challenge) for challenge in challenges], entries=records)


def read_scores(path: Path, warn: Callable[[str], None]) -> Scores:
    """The saved record. A damaged one, as after a merge conflict, vouches for nothing."""

    class Version(msgspec.Struct):
        format: int

    try:
        text = read_text(path)
        version = json_of(text, Version, display_path(path), "a record of scores").format
        if version <= FORMAT:
            return json_of(text, Scores, display_path(path), "a record of scores")
    except PastLimit as error:
        warn(f"{error}. Its verdicts are not used.")
        return Scores()
    except (FileNotFoundError, GolfError):
        return Scores()
    raise GolfError(
        f"{display_path(path)} has format {version}, from a newer golfbench; upgrade, or delete the file"
    )


def merged(workspace: Workspace, judged: Scores, warn: Callable[[str], None]) -> Scores:
    """The whole workspace. What was not run keeps its saved result for as long as its hashes match."""
    saved = read_scores(workspace.root / "scores.json", warn)
    headings, records = {heading.name: heading for heading in judged.challenges}, [*judged.entries]
    for name in workspace.names():
        if escape_surrogates(name) in headings:
            continue
        try:
            challenge = workspace.challenge(name)
            records += [record_of(entry, None) for entry in workspace.entries(challenge)[0]]
            headings[challenge.name] = heading_of(challenge)
        except (GolfError, OSError):  # its rows stay until it is mended
            headings |= {heading.name: heading for heading in saved.challenges if heading.name == name}
            stale = [record for record in saved.entries if record.challenge == name]
            records += [msgspec.structs.replace(record, passed=None, challenge_hash="") for record in stale]
    entries = _in_order(with_saved_verdicts(records, saved))
    return Scores(challenges=[headings[name] for name in sorted(headings)], entries=entries)


def with_saved_verdicts(records: Sequence[Record], saved: Scores) -> list[Record]:
    """Fill in the verdict and the score of each record that lacks them, if its hashes still match."""

    def key(record: Record) -> tuple[str, str, str]:
        return record.challenge, record.entry_hash, record.challenge_hash

    earlier = {key(record): record for record in saved.entries}
    vouched = {key(record): record.passed for record in saved.entries if record.passed is not None}
    filled = []
    for record in records:
        same = earlier.get(key(record))
        if same and record.arithmetic == UNSCORED:
            record = msgspec.structs.replace(
                record, score=same.score, bonus=same.bonus, arithmetic=same.arithmetic
            )
        if record.passed is None:
            record = msgspec.structs.replace(record, passed=vouched.get(key(record)))
        filled.append(record)
    return filled


def _in_order(records: Sequence[Record]) -> list[Record]:
    return sorted(records, key=lambda record: (record.challenge, record.entry))
