"""Judge a contest's submissions, and decide what their players may see.

An entry can remember a hidden input, and print it in a later case or a later submission. So no filter on its
output could be trusted. Two Benches are kept apart instead:

- The *secret* one runs every case. Of its outcome, only the verdict is ever used.
- The *open* one never gets a hidden case, nor a generated one with the same input. All
  that a player reads comes from there.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from golfbench import limits
from golfbench.authoring import Case
from golfbench.bench import Bench, Cancel
from golfbench.cases.showing import BadInput
from golfbench.contest.messages import LARGEST_SOURCE, Draft
from golfbench.contest.records import Submission
from golfbench.contest.rules import Contest
from golfbench.errors import Cancelled, GolfError, explained
from golfbench.judge.grade import CHECKER_FAILED
from golfbench.judge.judge import Judge
from golfbench.judge.options import Options, Shrinking
from golfbench.judge.outcome import Failure, Judgement, Outcome, Tried, Verdict
from golfbench.judge.sample import EDITOR_EXAMPLES, examples_of
from golfbench.judge.tryout import try_inputs
from golfbench.judge.warming import warm_up
from golfbench.score.records import Record, record_of
from golfbench.score.result import Result, result_of
from golfbench.system.sandbox import Mode, Sandbox
from golfbench.workspace.challenge import Challenge, bare_challenge
from golfbench.workspace.entries import Entry, loose_entry
from golfbench.workspace.languages import Language, Languages
from golfbench.workspace.settings import Bonus, EntryOptions

T = TypeVar("T")
MOST_CALLS = 48  # at once, on each Bench
MOST_WARMED = 12  # challenges
OPEN = Options(shrinking=Shrinking.QUICK, forks_repeats=True)
SECRET = Options(shrinking=Shrinking.NONE, forks_repeats=True)
UNAVAILABLE = "the challenge or the judge went wrong on this, and the organiser has been told why"


class Unavailable(GolfError):
    """A challenge is broken. The cause may quote the reference or a hidden case, so it is left out."""


class OutOfTime(GolfError):
    """A whole call took longer than `judging_limit`."""


class Ruling(NamedTuple):
    result: Result  # fit for its player to see
    record: Record | None = None  # of a pass


def is_checked(bonus: Bonus) -> bool:
    """Whether an entry must do something to earn it. Otherwise any player could simply claim it."""
    return bool(bonus.check or bonus.show or bonus.inputs or bonus.shared or bonus.add)


class Referee:
    """Any thread may use it. `warn` tells the organiser what players may not be told."""

    def __init__(self, contest: Contest, mode: Mode, warn: Callable[[str], None]) -> None:
        """Raises GolfError, with the full cause, if a challenge is broken or a language is missing."""
        sandbox = Sandbox(mode, [contest.root, contest.file.parent])
        if not sandbox.active:
            raise GolfError("a contest runs other people's code, so it cannot start with the sandbox off")
        self.contest, self._warn = contest, warn
        self._known = contest.workspace.languages
        with ExitStack() as cleanup:
            self._open, self._secret = (
                cleanup.enter_context(Bench(contest.root, sandbox=sandbox, jobs=MOST_CALLS)) for _ in range(2)
            )
            # These two keep each challenge's suite borrowed, so that its cases stay in memory.
            open_judge = cleanup.enter_context(closing(self._open.new_judge(OPEN, warn, is_serial=True)))
            secret_judge = cleanup.enter_context(
                closing(self._secret.new_judge(SECRET, warn, is_serial=True))
            )
            self.languages = _languages_of(contest, self._known, open_judge)
            challenges = [*map(contest.workspace.challenge, contest.rules.challenges)]
            _refuse_mixed_points(challenges)
            for challenge in challenges:
                _prepare(challenge, open_judge, secret_judge)
            self._cleanup = cleanup.pop_all()

    def close(self) -> None:
        self._cleanup.close()

    def warm_up(self) -> None:
        """Start the fork servers, so that the first submissions need not wait for them."""
        with suppress(GolfError, Cancelled):  # a submission meets the same fault, and reports it
            for challenge in map(self.challenge, self.contest.rules.challenges[:MOST_WARMED]):
                bench = self._open
                if challenge.has_hidden_cases:
                    bench = self._secret
                for language in self.languages:
                    if language.warm and language.warm.rereads:
                        entry = self.entry(challenge.name, b"", EntryOptions(language=language.id))
                        self._call(bench, OPEN, None, partial(warm_up, like=entry))

    def challenge(self, name: str) -> Challenge:
        self.contest.rules.check_challenge(name)
        with self._hiding_faults():
            return self.contest.workspace.challenge(name)

    def examples(self, challenge: Challenge) -> list[Case]:
        with self._hiding_faults():
            return self._call(
                self._open, OPEN, None, lambda judge: examples_of(judge, challenge, EDITOR_EXAMPLES)
            )

    def options_for(self, draft: Draft) -> EntryOptions:
        """With the language settled. Raises GolfError, in words for the player, if they are not allowed."""
        limits.check_size(len(draft.source), LARGEST_SOURCE, "the source")
        options = draft.options
        language = self._known.of_file(Path(draft.file))
        if options.language:
            language = self._known.all.get(options.language) or self._known.called(options.language)
        if language not in self.languages or language is None:
            names = ", ".join(allowed.name for allowed in self.languages)
            raise GolfError(f"this contest does not take that file's language; it takes {names}")
        allowed = EntryOptions(language=language.id, bonus=options.bonus, flags=options.flags)
        if self.contest.rules.choose_io:
            allowed = replace(allowed, io=options.io, input=options.input, output=options.output)
        if allowed != replace(options, language=language.id):
            raise GolfError("in this contest the challenge decides how an entry is called")
        return allowed

    def entry(self, challenge: str, source: bytes, options: EntryOptions) -> Entry:
        """Raises GolfError, in words for the player, if the challenge does not allow those options."""
        chosen = self.challenge(challenge)
        entry = loose_entry(chosen, source, options, self._known)
        for name in entry.bonus:
            bonus = chosen.settings.bonus[name]
            if not bonus.when and not is_checked(bonus):
                raise GolfError(f"nothing checks the bonus '{name}', so it cannot be claimed in a contest")
        return entry

    def rule(self, submission: Submission, cancel: Cancel | None = None) -> Ruling:
        """The verdict that counts. It is `skipped` where the fault is not the player's."""
        try:
            entry = self.entry(submission.challenge, submission.source, submission.options)
            judgement = self._on_every_case(entry, cancel)
        except Unavailable:
            return unjudged(submission)
        except OutOfTime as error:
            return Ruling(_without_verdict(submission, Verdict.TIMEOUT, str(error)))
        except GolfError as error:  # the challenge has changed since it was taken
            return Ruling(_without_verdict(submission, Verdict.ERROR, str(error)))
        if not judgement.passed:
            return Ruling(result_of(judgement))
        name = submission.player.name
        return Ruling(
            result_of(judgement), replace(record_of(judgement.entry, True), entry=name, author=name)
        )

    def check(self, entry: Entry, cancel: Cancel | None = None) -> Result:
        """A verdict on the cases that are not hidden. It does not count."""
        judgement = self._on_open_cases(entry, cancel)
        if judgement is None:
            raise GolfError("all the cases of this challenge are hidden, so only a submission is judged")
        return result_of(judgement)

    def try_input(self, entry: Entry, given: str | None, cancel: Cancel | None = None) -> Tried:
        """The reference is not asked: it runs without a sandbox, and it knows the hidden cases' outputs."""
        entry = replace(entry, challenge=entry.challenge.without_hidden_cases())

        def run(judge: Judge) -> Tried:
            return try_inputs(judge, entry, [given], asks_reference=False)[0]

        with self._hiding_faults():
            return self._call(self._open, OPEN, cancel, run)

    def _on_every_case(self, entry: Entry, cancel: Cancel | None) -> Judgement:
        if not entry.challenge.has_hidden_cases and (shown := self._on_open_cases(entry, cancel)):
            return shown
        with self._hiding_faults():
            secret = self._call(self._secret, SECRET, cancel, lambda judge: _judged(judge, entry))
        if secret.passed:
            return Judgement(secret.entry, Outcome(Verdict.PASS, secret.outcome.cases))
        shown = self._on_open_cases(entry, cancel)
        if shown and not shown.passed:
            return shown
        return Judgement(secret.entry, _hidden_failure(secret.outcome.verdict))

    def _on_open_cases(self, entry: Entry, cancel: Cancel | None) -> Judgement | None:
        """None if there are no such cases."""
        open_entry = replace(entry, challenge=entry.challenge.without_hidden_cases())

        def judge_if_possible(judge: Judge) -> Judgement | None:
            suite = judge.suite(open_entry.challenge)
            if suite.shared(entry.config) or suite.generated(entry.config, OPEN.count_for(entry), 0):
                return _judged(judge, open_entry)
            return None

        with self._hiding_faults():
            judgement = self._call(self._open, OPEN, cancel, judge_if_possible)
        if judgement is None or judgement.outcome.failure is None:
            return judgement
        failure = judgement.outcome.failure
        if CHECKER_FAILED in failure.reason:
            self._warn(f"{entry.challenge.name}: {failure.reason}")
            outcome = replace(judgement.outcome, failure=replace(failure, reason=CHECKER_FAILED))
            return Judgement(judgement.entry, outcome)
        return judgement

    def _call(self, bench: Bench, options: Options, cancel: Cancel | None, work: Callable[[Judge], T]) -> T:
        seconds = self.contest.rules.judging_limit
        with bench.calling(options, cancel, is_serial=True) as judge:
            task = judge.workers.start(lambda: work(judge))
            if not task.wait(seconds):
                raise OutOfTime(f"it took longer than {seconds:g} s on all its cases together")
            return task.result()

    @contextmanager
    def _hiding_faults(self) -> Iterator[None]:
        try:
            yield
        except (Unavailable, OutOfTime, BadInput):
            raise
        except (GolfError, OSError) as error:
            self._warn(explained(error))
            raise Unavailable(UNAVAILABLE) from None


def unjudged(submission: Submission) -> Ruling:
    return Ruling(_without_verdict(submission, Verdict.SKIPPED, f"{UNAVAILABLE}. The submission is kept"))


def _judged(judge: Judge, entry: Entry) -> Judgement:
    judgement = judge.judge(entry)
    if judgement.skipped and judgement.outcome.failure:
        raise GolfError(judgement.outcome.failure.reason)
    return judgement


def _hidden_failure(verdict: Verdict) -> Outcome:
    """An entry chooses how it fails, so each kind of verdict that is told apart would tell it more."""
    if verdict == Verdict.TIMEOUT:
        return Outcome(verdict, failure=Failure(origin="hidden", reason="it is too slow on a hidden case"))
    return Outcome(Verdict.WRONG, failure=Failure(origin="hidden", reason="it fails a hidden case"))


def _without_verdict(submission: Submission, verdict: Verdict, reason: str) -> Result:
    """For where the challenge cannot be asked, even for a score."""
    language = Language(id=submission.options.language or "")
    entry = Entry(
        replace(bare_challenge(), name=submission.challenge), Path("entry"), submission.source, language
    )
    return result_of(Judgement(entry, Outcome(verdict, failure=Failure(reason=reason))))


def _languages_of(contest: Contest, languages: Languages, judge: Judge) -> list[Language]:
    """Those that the rules name, or else all that are installed."""
    found = []
    for language in map(languages.named, contest.rules.languages or languages.all):
        missing = judge.machine.missing_language(language)
        if not missing:
            found.append(language)
        elif contest.rules.languages:
            raise GolfError(f"{contest.file.name} names {language.name}, but {missing}")
    return found


def _refuse_mixed_points(challenges: list[Challenge]) -> None:
    without = [challenge.name for challenge in challenges if challenge.settings.points is None]
    if 0 < len(without) < len(challenges):
        cause = f"some challenges give points and {without[0]} does not, so it would count for nothing"
        raise GolfError(f"{cause}; set `points` in every challenge.toml, or in none")


def _prepare(challenge: Challenge, open_judge: Judge, secret_judge: Judge) -> None:
    """Load and generate its cases. Raises GolfError if it is broken."""

    def load() -> None:
        suite = secret_judge.suite(challenge)
        suite.exercise()
        suite.require_outputs(challenge.config(), challenge.config().cases)
        open_judge.suite(challenge.without_hidden_cases()).verify()

    secret_judge.workers.call(load)
