"""Judge both sides of a change, and the challenges that it touches."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from pathlib import Path

from msgspec.structs import replace

from golfbench.errors import GolfError, explained
from golfbench.gate.review import Best, EntryChange, Review
from golfbench.gate.sides import Sides
from golfbench.judge.judge import Judge
from golfbench.judge.outcome import Judged, Judgement
from golfbench.score.scoring import rank_key, score_of
from golfbench.text import escape_surrogates
from golfbench.workspace import settings
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.entries import Entry
from golfbench.workspace.languages import Languages
from golfbench.workspace.root import Contents, Workspace

JudgeAll = Callable[[Sequence[Entry], Sequence[Challenge]], Judged]
Judgements = dict[tuple[str, str], Judgement]  # by the challenge's name and the entry's place


class Gate:
    """With `trusted`, the present rules judge the present entries, and their code runs as the user."""

    def __init__(self, sides: Sides, judge: Judge, judge_all: JudgeAll, *, trusted: bool) -> None:
        self.sides = sides
        self.judge = judge
        self.judge_all = judge_all
        self.trusted = trusted
        self._faults: list[str] = []

    def review(self, names: Sequence[str]) -> Review:
        sides = self.sides
        chosen = self._chosen(names)
        current = sides.present
        if not self.trusted:  # the base's rules, so that a change cannot weaken its own judge
            current = sides.under_base_rules()
        old, new = _load(sides.base, chosen), _load(current, chosen)
        if not names:
            sides.base.add_strays(old)
            sides.present.add_strays(new)
        # An entry that is the same on both sides is judged once.
        distinct = {_identity(entry): entry for entry in (*old.entries, *new.entries)}
        judged = self.judge_all([*distinct.values()], [*old.challenges, *new.challenges])
        before, after = self._judgements(old, judged), self._judgements(new, judged)
        unread = {escape_surrogates(name) for name in current.names() if name in chosen}
        unread -= {challenge.name for challenge in new.challenges}
        old_faults = self._record_new_problems(old, new, has_lost_challenge=bool(unread))
        # A challenge that cannot judge lets everything through, whoever broke it.
        for challenge in new.challenges:
            if fault := judged.faults.get(challenge.key):
                self._faults.append(sides.worded(fault, f"{sides.revision}:"))

        rule_changes = sides.rule_changes()
        by_new_rules = self._try_new_rules(chosen, rule_changes, judged)
        for key, judgement in by_new_rules.items():
            # A near miss may come with the case that catches it, and it holds no record.
            is_new_miss = judgement.entry.near_miss and key not in before
            challenge_name, _ = key
            if is_new_miss or challenge_name not in sides.base.names():
                after[key] = judgement
        unjudged = self._unjudged(chosen, after)
        changes, bests = _compared(before, after, by_new_rules, unjudged, unread)
        return Review(
            revision=sides.revision,
            trusted=self.trusted,
            changes=changes,
            bests=bests,
            rule_changes=rule_changes,
            unjudged=[
                *(place.removeprefix("solutions/") for _, place in unjudged),
                *self._new_strays(old, new),
            ],
            faults=[*dict.fromkeys(self._faults)],
            old_faults=old_faults,
        )

    def _new_strays(self, old: Contents, new: Contents) -> list[str]:
        """What the change adds that fits the layout, but no challenge, each with the cause."""
        known = {stray.path.relative_to(self.sides.base.root) for stray in old.unmatched}
        found = {stray.path.relative_to(self.sides.present.root): stray.cause for stray in new.unmatched}
        return [escape_surrogates(f"{path} ({cause})") for path, cause in found.items() if path not in known]

    def _unjudged(self, chosen: list[str], judgements: Judgements) -> list[tuple[str, str]]:
        """The challenge's name and the file's place, for each present entry that has no judgement."""
        found = []
        for name in chosen:
            for placement in self.sides.present.layout.placements(name):
                key = (escape_surrogates(name), escape_surrogates(placement.place))
                if key not in judgements:
                    found.append(key)
        return found

    def _chosen(self, names: Sequence[str]) -> list[str]:
        known = {*self.sides.base.names(), *self.sides.present.names()}
        chosen = {Path(name).name for name in names} & known
        chosen |= {self.sides.present.folder_name(name) for name in names if Path(name).name not in known}
        return sorted(chosen or known)

    def _judgements(self, side: Contents, judged: Judged) -> Judgements:
        reviews = {_identity(judgement.entry): judgement.entry.review for judgement in judged.results}
        outcomes = {_identity(judgement.entry): judgement.outcome for judgement in judged.results}
        return {
            (entry.challenge.name, escape_surrogates(entry.place)): Judgement(
                replace(self.sides.at_home(entry), review=reviews[_identity(entry)]),
                outcomes[_identity(entry)],
            )
            for entry in side.entries
            if _identity(entry) in outcomes
        }

    def _record_new_problems(self, old: Contents, new: Contents, *, has_lost_challenge: bool) -> list[str]:
        """Record each file that cannot be read as a fault. Those that the base had too are only returned."""
        worded = self.sides.worded
        excused = set()
        if not has_lost_challenge:
            excused = {worded(problem) for problem in old.problems}
        for problem in new.problems:
            if worded(problem) not in excused:
                self._faults.append(worded(problem, f"{self.sides.revision}:"))
        return [worded(problem) for problem in new.problems if worded(problem) in excused]

    def _try_new_rules(self, chosen: list[str], rule_changes: dict[str, str], judged: Judged) -> Judgements:
        """Run each changed or new challenge's own code, and its entries under it."""
        sides = self.sides
        if "golf.toml" in rule_changes:
            try:
                Languages(sides.present.root)
            except (GolfError, OSError) as error:
                self._faults.append(sides.worded(explained(error)))
            self._faults += map(sides.worded, sides.present.patterns.problems)
        touched = self._touched_challenges(rule_changes, judged)
        present_names = sides.present.names()
        names = [name for name in chosen if escape_surrogates(name) in touched and name in present_names]
        if not names:
            return {}
        workspace = sides.present
        if not self.trusted:
            workspace = sides.submitted()
        contents = _load(workspace, names)
        faults = [*self.judge.workers.map(self._fault_of, contents.challenges)]
        self._faults += [sides.worded(fault) for fault in faults if fault]
        if self.trusted:  # its entries and its files were taken already
            return {}
        contents = contents._replace(entries=sides.without_private(contents.entries))
        sound = {
            challenge.key for challenge, fault in zip(contents.challenges, faults, strict=True) if not fault
        }
        found = self.judge_all([entry for entry in contents.entries if entry.challenge.key in sound], [])
        had = {sides.worded(problem) for problem in _load(sides.base, names).problems}
        problems = map(sides.worded, (*contents.problems, *found.faults.values()))
        self._faults += [problem for problem in problems if problem not in had]
        return self._judgements(contents, found)

    def _touched_challenges(self, rule_changes: dict[str, str], judged: Judged) -> set[str]:
        """Those that are new, or whose rules changed, or whose code reads a file that changed."""
        sides = self.sides
        touched = set(sides.present.names()) - set(sides.base.names())
        for path in rule_changes:
            if path.startswith("reference/"):
                _, name, *inside = path.split("/")
                if inside != ["README.md"]:  # the statement decides no verdict
                    touched.add(name)
        touched |= {name for name, files in judged.files_read.items() if any(map(sides.is_changed, files))}
        return touched

    def _fault_of(self, challenge: Challenge) -> str:
        try:
            self.judge.suite(challenge).exercise()
        except GolfError as error:
            return str(error)
        return ""


def _load(workspace: Workspace, names: Sequence[str]) -> Contents:
    own = sorted(set(names) & set(workspace.names()))
    if not own:
        return Contents([], [], [], [])
    return workspace.load(own)


def _identity(entry: Entry) -> tuple[object, ...]:
    """A key that two entries share only if one judgement serves for both."""
    challenge = entry.challenge
    rules: object = (challenge.name, challenge.digest)
    if challenge.has_code:  # two copies of the same code may read different files beside their folders
        rules = challenge.key
    return rules, entry.digest, entry.near_miss, entry.is_stated, repr(entry.language)


def _compared(
    before: Judgements,
    after: Judgements,
    by_new_rules: Judgements,
    unjudged: list[tuple[str, str]],
    unread: set[str],
) -> tuple[list[EntryChange], list[Best]]:
    """An entry that is there but `unjudged` was not removed, and an `unread` challenge has no best score."""
    # What cannot run here may well have passed, so losing it counts, and keeping it is no loss.
    untested = {_content_key(judgement) for judgement in before.values() if judgement.skipped}
    directions = {
        name: one.entry.challenge.settings.best for (name, _), one in (*before.items(), *after.items())
    }
    was = _best_scores([*before.values()], untested, directions)
    now = _best_scores([*after.values()], untested, directions)
    changes = []
    for key in sorted({*before, *after} - {*unjudged}):
        challenge, _ = key
        judgement = after.get(key)
        is_record = False
        if judgement and judgement.passed and not judgement.entry.near_miss:
            best = directions[challenge]
            score = score_of(judgement.entry)
            has_improved = challenge not in was or rank_key(score, best) < rank_key(was[challenge], best)
            is_record = has_improved and score == now[challenge]
        changes.append(EntryChange(before.get(key), judgement, is_record, by_new_rules.get(key)))
    return changes, [
        Best(name, was.get(name), now.get(name), directions[name]) for name in sorted({*was, *now} - unread)
    ]


def _content_key(judgement: Judgement) -> tuple[object, ...]:
    return judgement.entry.challenge.name, judgement.entry.challenge.digest, judgement.entry.digest


def _best_scores(
    results: Sequence[Judgement], untested: set[tuple[object, ...]], directions: dict[str, settings.Best]
) -> dict[str, Decimal]:
    scores = defaultdict(list)
    for judgement in results:
        if not judgement.entry.near_miss and (judgement.passed or _content_key(judgement) in untested):
            scores[judgement.entry.challenge.name].append(score_of(judgement.entry))
    return {
        name: min(found, key=lambda score: rank_key(score, directions[name]))
        for name, found in scores.items()
    }
