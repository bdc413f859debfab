"""`golf thread`: judge every answer of a thread, and then hold the passing ones against each other.

This module reads the answers and judges them on the post's cases. The rest needs no reference. `polling` runs
the passing answers on probing inputs, and counts which agree. `doubts` knows why a disagreement may prove
nothing. `outvoting` shrinks and confirms each one that is left. `findings` holds the records for a report.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from golfbench.cases.values import brief
from golfbench.errors import GolfError
from golfbench.files import display_path
from golfbench.importers.answers.answer import JudgeAll, ReadAnswer, judge_answers
from golfbench.importers.answers.claim import held_to_claim
from golfbench.importers.answers.posts import read_posts
from golfbench.importers.answers.reading import readings_of
from golfbench.judge.judge import Judge
from golfbench.judge.outcome import Failure, Judgement, Outcome, Verdict
from golfbench.score.result import result_of
from golfbench.score.scoring import rank_key
from golfbench.score.size import size_of_entry
from golfbench.text import decoded
from golfbench.thread.doubts import is_only_past_limit
from golfbench.thread.findings import CheckedAnswer, CheckedThread, Dissent, Posted, Split, Vote
from golfbench.thread.outvoting import hold_vote
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.languages import Languages

__all__ = ["CheckedAnswer", "CheckedThread", "Dissent", "Split", "check_thread", "read_thread"]

MOST_ANSWERS = 2000
MOST_MISCOUNTED = 40  # characters past three times the claim; a longer block holds tests or comments too


def read_thread(challenge: Challenge, paths: Sequence[Path], languages: Languages) -> list[Posted]:
    """In the thread's order. A post that two files hold is read once."""
    answers: list[Posted] = []
    ids: set[str] = set()
    questions: set[int | None] = set()
    for path in paths:
        has_answers = False
        for post in read_posts(path):
            readings = readings_of(post.parts, challenge, path, languages, {})
            if not post.id and not any(one.claim or one.is_counted for one in readings):
                continue
            has_answers = True
            if post.id and post.id in ids:
                continue
            ids.add(post.id)
            questions.add(post.question)
            for reading in readings:
                number = len(answers) + 1
                reading = replace(reading, entry=replace(reading.entry, label=f"answer {number}"))
                if post.is_deleted:
                    reading = replace(reading, standing="deleted")
                answers.append(Posted(number, reading, post.id, post.author))
            if len(answers) > MOST_ANSWERS:
                raise GolfError(f"there are too many answers; the limit is {MOST_ANSWERS:,}")
        if not has_answers:
            raise GolfError(
                f"{display_path(path)} holds no answer; give a saved page, the API's JSON, or Markdown with"
                " headers such as `# Python, 42 bytes`"
            )
    if len(questions - {None}) > 1:
        raise GolfError(f"these are answers to {len(questions - {None})} questions; give those of one")
    return answers


def check_thread(
    judge: Judge,
    answers: Sequence[Posted],
    judge_all: JudgeAll,
    *,
    probes: int,
) -> CheckedThread:
    """`judge_all` gives the entries' verdicts in order, and may show its progress."""
    runnable = [answer for answer in answers if not _obstacle(answer.reading)]
    results = {}
    if runnable:
        judged = judge_answers([answer.reading for answer in runnable], judge_all)
        results = dict(zip([answer.number for answer in runnable], judged, strict=True))
    # An answer that does not compete may well solve another task.
    voters = [
        replace(answer, reading=replace(answer.reading, entry=results[answer.number].entry))
        for answer in runnable
        if results[answer.number].passed and answer.reading.standing == "competing"
    ]
    challenge = answers[0].reading.entry.challenge
    vote = judge.workers.call(lambda: hold_vote(judge, challenge, voters, probes))
    checked = [_checked(answer, results.get(answer.number), vote) for answer in answers]
    return CheckedThread(_ranked(checked, challenge), vote)


def _obstacle(reading: ReadAnswer) -> str:
    """Why the answer is not run, if it is not."""
    if reading.standing in ("deleted", "withdrawn"):
        return f"it was {reading.standing}"
    if not reading.has_language:
        return "its language is not set up"
    if reading.can_run:  # though its header may give no size
        return ""
    return reading.problem


def _checked(answer: Posted, result: Judgement | None, vote: Vote) -> CheckedAnswer:
    reading = answer.reading
    if result is None:
        result = Judgement(
            reading.entry, Outcome(Verdict.SKIPPED, failure=Failure(reason=_obstacle(reading)))
        )
    elif is_only_past_limit(result.outcome, reading.entry.challenge.settings):
        result = _left_open(result)
    held = held_to_claim(result, reading.claim) if reading.is_counted else result
    is_larger = held is not result
    is_false = is_larger and _is_surely_counted(reading, has_passed=result.passed)
    return CheckedAnswer(
        posted=answer,
        result=held if is_false else result,
        was_run=not result.skipped,
        passes_cases=result.passed,
        has_false_claim=is_false,
        has_unsure_size=is_larger and not is_false,
        outvoted=vote.outvoted.get(answer.number),
        disputed=vote.disputed.get(answer.number),
    )


def _left_open(result: Judgement) -> Judgement:
    failure = result.outcome.failure
    assert failure
    said = failure.reason
    if result.outcome.verdict == Verdict.ERROR:
        said = "it went past a limit of its language"
    if failure.input is not None:
        said += f" on {brief(failure.input)}"
    reason = f"{said}, which the post allows"
    return Judgement(result.entry, Outcome(Verdict.SKIPPED, failure=replace(failure, reason=reason)))


def _is_surely_counted(reading: ReadAnswer, *, has_passed: bool) -> bool:
    """Whether what was read is what its author counted, so that a smaller claim is false."""
    entry = reading.entry
    claimed = reading.claim.length if reading.claim else None
    chars = size_of_entry(entry).chars
    if not has_passed and not reading.is_linked:  # it may be an explanation
        return False
    if claimed is None:
        return True
    if entry.language.code_page and claimed == chars:  # its code page may have changed since
        return False
    name = re.match(r"\w+[=←]", decoded(entry.source))
    if name and not has_passed and claimed == chars - len(name[0]):  # a function's name may be free
        return False
    return bool(chars < 3 * claimed + MOST_MISCOUNTED)


def _ranked(answers: list[CheckedAnswer], challenge: Challenge) -> list[CheckedAnswer]:
    """By their true scores. Equal scores share a rank."""
    scores = {
        answer.posted.number: rank_key(result_of(answer.result).score, challenge.settings.best)
        for answer in answers
        if answer.passes_cases and not answer.outvoted and answer.posted.reading.standing == "competing"
    }
    order = sorted(scores.values())
    ranks = {number: order.index(score) + 1 for number, score in scores.items()}
    return [replace(answer, rank=ranks.get(answer.posted.number)) for answer in answers]
