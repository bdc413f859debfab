"""What the workbench does with a golfer's workspace. Each method blocks, and any thread may call it."""

import re
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from golfbench.authoring import Case
from golfbench.bench import Bench, Cancel
from golfbench.contest.messages import Draft
from golfbench.demo import demo_of
from golfbench.errors import GolfError
from golfbench.files import LEFTOVER, digest, display_path
from golfbench.history.git import NoHistory, Repository
from golfbench.history.past import earlier_scores
from golfbench.history.versions import Versions
from golfbench.judge.judge import Judge
from golfbench.judge.options import Options, Shrinking
from golfbench.judge.outcome import Judgement, Tried
from golfbench.judge.sample import EDITOR_EXAMPLES, examples_of
from golfbench.judge.tryout import try_inputs
from golfbench.judge.warming import warm_up
from golfbench.report.answer import write_answer
from golfbench.score.ranking import Board, boards_of
from golfbench.score.records import (
    Record,
    Scores,
    heading_of,
    merged,
    read_scores,
    record_of,
    scores_of,
    with_saved_verdicts,
)
from golfbench.score.scoring import rank_key
from golfbench.serve.pages import Version
from golfbench.system.locks import locked
from golfbench.system.stop import ignore
from golfbench.system.writing import content_of, write_if_unchanged
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.code_files import NEVER_AN_ENTRY
from golfbench.workspace.entries import Entry, make_entry
from golfbench.workspace.entry_options import change_options, table_of
from golfbench.workspace.languages import Language
from golfbench.workspace.outputs import check_link
from golfbench.workspace.root import Workspace

T = TypeVar("T")
QUICK = Options(shrinking=Shrinking.QUICK, forks_repeats=True)
THOROUGH = Options(forks_repeats=True)
EDITED_OPTIONS = ("language", "io", "input", "output", "bonus", "flags", "function")
FILE_NAME = re.compile(r"[^/\0]{1,100}")
MOST_VERSIONS = 30


class Conflict(GolfError):
    """The file is not as it was when the editor read it."""


class Listing(NamedTuple):
    """A challenge's saved entries."""

    board: Board
    entries: dict[str, Entry]  # by name
    unjudged: list[Entry]  # the best first


class Answer(NamedTuple):
    markdown: str
    remark: str


def file_of(place: str, challenge: Challenge) -> str:
    """What the editor calls an entry: its name if it is in solutions/, or else its path from the root."""
    return place.removeprefix(f"solutions/{challenge.folder.name}/")


def _key_of(entry: Entry) -> tuple[str, str]:
    return entry.digest, entry.challenge.key


class Desk:
    def __init__(self, root: Path, bench: Bench) -> None:
        self.root, self.bench = root, bench
        self._judged: dict[tuple[str, str], Record] = {}

    @property
    def workspace(self) -> Workspace:
        """Afresh each time, since its files may have changed."""
        return Workspace(self.root)

    def overview(self) -> tuple[list[Board], list[str]]:
        """Each challenge with the verdicts that are known, and what could not be read."""
        problems: list[str] = []
        scores = merged(self.workspace, Scores(), problems.append)
        unlisted = set(self.workspace.names()) - {heading.name for heading in scores.challenges}
        if unlisted:
            problems += self.workspace.load(sorted(unlisted)).problems
        records = with_saved_verdicts(scores.entries, Scores(entries=[*self._judged.values()]))
        return boards_of(replace(scores, entries=records)), problems

    def examples(self, challenge: Challenge) -> list[Case]:
        return self._call(lambda judge: examples_of(judge, challenge, EDITOR_EXAMPLES))

    def languages(self, also: str | None) -> list[Language]:
        """Those that are installed, and one more."""
        with closing(self.bench.new_judge()) as judge:
            return [
                language
                for language in self.workspace.languages.all.values()
                if language.id == also or not judge.machine.missing_language(language)
            ]

    def entry(self, draft: Draft) -> Entry:
        """The draft as it would be, were it saved."""
        workspace = self.workspace
        challenge = workspace.challenge(draft.challenge)
        options = replace(draft.options, expect="pass")
        return make_entry(
            challenge,
            self._path(workspace, challenge, draft.file),
            draft.source,
            options,
            workspace.languages,
        )

    def judge(self, draft: Draft, options: Options, cancel: Cancel) -> Judgement:
        entry = self.entry(draft)
        return self._call(lambda judge: judge.judge(entry), cancel, options)

    def warm_up(self, draft: Draft, cancel: Cancel) -> None:
        entry = self.entry(draft)

        def prepare(judge: Judge) -> None:
            judge.suite(entry.challenge).generated(entry.config, QUICK.count_for(entry), 0)
            warm_up(judge, entry)

        self._call(prepare, cancel)

    def try_input(self, draft: Draft, given: str | None, cancel: Cancel) -> Tried:
        entry = self.entry(draft)
        return self._call(lambda judge: try_inputs(judge, entry, [given])[0], cancel)

    def listing(self, name: str) -> Listing:
        """With the verdicts of the last `golf run`, and those that were found here since."""
        workspace = self.workspace
        challenge = workspace.challenge(name)
        entries = {own.name: own for own in workspace.entries(challenge)[0] if not own.near_miss}
        records = [record_of(entry, None) for entry in entries.values()]
        for known in (
            read_scores(self.root / "scores.json", ignore),
            Scores(entries=[*self._judged.values()]),
        ):
            records = with_saved_verdicts(records, known)
        (board,) = boards_of(Scores(challenges=[heading_of(challenge)], entries=records))
        unknown = [entries[row.record.entry] for row in board.rows if row.record.passed is None]
        return Listing(board, entries, [entry for entry in unknown if _key_of(entry) not in self._judged])

    def judge_next_entry(self, name: str, cancel: Cancel) -> Listing:
        """Judge the best entry that has no verdict, since that may be the score to beat."""
        listing = self.listing(name)
        if not listing.unjudged:
            return listing
        entry = listing.unjudged[0]
        # One thread, which leaves the others to the verdicts that the golfer is waiting for.
        with self.bench.calling(QUICK, cancel, is_serial=True) as judge:
            found = judge.workers.call(partial(judge.judge, entry))
        (self._judged[_key_of(entry)],) = scores_of([], [found]).entries
        return self.listing(name)

    def versions(self, draft: Draft, cancel: Cancel) -> list[Version]:
        """Keep the draft if it passes and is the best so far, as `golf watch` does. List what is kept."""
        entry = self.entry(draft)
        versions = Versions.of(self.root, entry)

        def passes(source: bytes) -> bool:
            return self._call(lambda judge: judge.judge(entry.with_source(source)), cancel).passed

        if entry.source and passes(entry.source):
            versions.settle(entry.source, passes)
        listed = []
        for kept in versions.all()[:MOST_VERSIONS]:
            note = "pass"
            if not kept.is_record:
                note = "unjudged"
            with suppress(FileNotFoundError):  # a watch has just judged it
                listed.append(Version(kept.score, note, kept.path.stat().st_mtime, kept.source))
        return listed

    def save(self, draft: Draft, base: str | None) -> Entry:
        """`base` is the digest of the file as the editor read it: "" if there was none, None to write anyway.

        What the file held is kept as a version.
        """
        entry = self.entry(draft)
        path, workspace = entry.path, self.workspace
        changes = dict.fromkeys(EDITED_OPTIONS) | table_of(draft.options, path, workspace.languages)
        with locked(path.parent):
            check_link(self.root, path.with_name("entries.toml"))
            stated = table_of(workspace.options_of(path), path, workspace.languages)
            before = content_of(path)
            if base is not None and before not in (None, entry.source) and digest(before or b"") != base:
                raise Conflict(f"{display_path(path)} holds something that this editor has not seen")
            if before is None:
                is_written = write_if_unchanged(path, entry.source, None)
            else:
                is_written = before == entry.source or bool(
                    Versions.of(self.root, entry).replace(before, entry.source)
                )
            if not is_written:
                raise Conflict(f"{display_path(path)} was saved by another program just now")
            changed = {key: changes[key] for key in EDITED_OPTIONS if changes[key] != stated.get(key)}
            if changed:
                change_options(path, changed)
        return entry

    def answer(self, draft: Draft, cancel: Cancel) -> Answer:
        """For Code Golf Stack Exchange, with the earlier scores that git and the kept versions have."""
        judgement = self.judge(draft, QUICK, cancel)
        if not judgement.passed:
            raise GolfError("only an entry that passes can be posted")
        entry = judgement.entry
        earlier = [kept.score for kept in Versions.of(self.root, entry).records() if kept.score is not None]
        if entry.path.exists():
            with suppress(NoHistory):
                earlier += earlier_scores(Repository(entry.path.parent), entry)
        earlier.sort(key=lambda score: rank_key(score, entry.challenge.settings.best), reverse=True)
        demo = self._call(lambda judge: demo_of(judge, entry), cancel)
        remark = ""
        if not demo.link:
            remark = f"There is no link, since {demo.obstacle}."
        return Answer(write_answer(judgement, demo, earlier), remark)

    def _path(self, workspace: Workspace, challenge: Challenge, file: str) -> Path:
        """One of the challenge's entries wherever it lies, or else a new file in solutions/."""
        for placement in workspace.layout.placements(challenge.folder.name):
            if file == file_of(placement.place, challenge):
                return placement.path
        if not FILE_NAME.fullmatch(file) or LEFTOVER.fullmatch(file) or NEVER_AN_ENTRY.fullmatch(file):
            raise GolfError(f"'{file[:100]}' cannot name an entry; use a name such as mine.py")
        path = workspace.solutions / challenge.folder.name / file
        if not path.resolve().is_relative_to(workspace.solutions.resolve()):
            raise GolfError(f"{display_path(path)} is a link that leaves solutions/; choose another name")
        return path

    def _call(self, work: Callable[[Judge], T], cancel: Cancel | None = None, options: Options = QUICK) -> T:
        with self.bench.calling(options, cancel) as judge:
            return judge.workers.call(lambda: work(judge))
