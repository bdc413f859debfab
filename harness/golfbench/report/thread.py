"""A checked thread: its leaderboard, and what was found against each answer."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from click import style

from golfbench.cases.values import brief
from golfbench.judge.outcome import Verdict
from golfbench.report.as_json import document, item_of
from golfbench.report.tables import table
from golfbench.report.terminal import coloured, diff_block, input_block
from golfbench.score.scoring import length_of, score_of
from golfbench.text import counted, escape_surrogates, one_line
from golfbench.thread import CheckedAnswer, CheckedThread, Dissent, Split

WIDEST_CELL, WIDEST_REASON = 32, 160
MOST_NUMBERS = 12


def thread_json(thread: CheckedThread) -> str:
    vote = thread.vote
    summary = {"voters": vote.voters, "inputs": vote.inputs, "sure_inputs": vote.sure_inputs}
    return document(
        map(_item, thread.answers), vote=summary | {"split": vote.split, "obstacle": vote.obstacle}
    )


def _item(answer: CheckedAnswer) -> dict[str, Any]:
    posted, reading = answer.posted, answer.posted.reading
    item = item_of(answer.result)
    if not reading.is_counted:
        item |= {"bytes": None, "chars": None, "score": None, "hints": ()}
    return item | {
        "language": escape_surrogates(item["language"]),
        "number": posted.number,
        "post": escape_surrogates(posted.post),
        "author": escape_surrogates(posted.author),
        "standing": reading.standing,
        "rank": answer.rank,
        "claimed": reading.claim and reading.claim.length,
        "struck": reading.struck,
        "false_claim": answer.has_false_claim,
        "outvoted": answer.outvoted,
        "disputed": answer.disputed,
    }


def thread_text(thread: CheckedThread) -> list[str]:
    answers = thread.answers
    failed = [one for one in answers if one.was_run and not one.passes_cases]
    return [
        _leaderboard(answers),
        _section("Not judged", _skips(answers)),
        _section("Did not pass the post's cases here", [*map(_failure, failed)]),
        _section("Sizes", [*filter(None, map(_size_remark, answers))]),
        _section("Disagreements that prove nothing", _doubts(thread)),
        *(_accusation(one, one.outvoted) for one in answers if one.outvoted),
        _tally(thread),
    ]


def _cut(text: str, width: int) -> str:
    text = one_line(text[: width + 1])
    return text if len(text) <= width else text[: width - 1] + "…"


def _language(answer: CheckedAnswer) -> str:
    entry = answer.result.entry
    return _cut(" ".join([entry.language.name or "?", *entry.flags]), WIDEST_CELL)


def _name(answer: CheckedAnswer) -> str:
    return f"#{answer.posted.number} {_language(answer)}"


def _numbers(numbers: Sequence[int]) -> str:
    listed = ", ".join(f"#{number}" for number in numbers[:MOST_NUMBERS])
    if len(numbers) > MOST_NUMBERS:
        return f"{listed} and {len(numbers) - MOST_NUMBERS} more"
    return listed


def _section(title: str, lines: list[str]) -> str:
    if not lines:
        return ""
    return "\n".join([style(f"{title}:", bold=True), *(f"  {line}" for line in lines)])


def _length(answer: CheckedAnswer) -> int | None:
    return length_of(answer.result.entry) if answer.posted.reading.is_counted else None


def _leaderboard(answers: list[CheckedAnswer]) -> str:
    """The ranked answers first, and then the others by size."""

    def order(answer: CheckedAnswer) -> tuple[float, Decimal | float]:
        claim = answer.posted.reading.claim
        return answer.rank or float("inf"), _length(answer) or (claim and claim.length) or float("inf")

    unit = answers[0].result.entry.challenge.settings.score.title()
    headers = ["Rank", "Answer", "Language", "Post", unit, "Claimed", "Verdict"]
    scores = {answer.posted.number: score_of(answer.result.entry) for answer in answers if answer.rank}
    shows_scores = any(scores[one.posted.number] != _length(one) for one in answers if one.rank)
    if shows_scores:
        headers.append("Score")
    rows = []
    for answer in sorted(answers, key=order):
        posted, claim = answer.posted, answer.posted.reading.claim
        names = [f"#{posted.number}", _language(answer), _cut(posted.author or posted.post, WIDEST_CELL)]
        rows.append([answer.rank, *names, _length(answer), claim and claim.length, _verdict(answer)])
        if shows_scores:
            rows[-1].append(scores.get(posted.number))
    return table(headers, rows, "simple", [5])


def _verdict(answer: CheckedAnswer) -> str:
    words = []
    if answer.outvoted:
        words.append(style("outvoted", fg="red"))
    if answer.has_false_claim:
        words.append(style("false claim", fg="red"))
    if not words:
        words.append(coloured(answer.result.outcome.verdict))
    if (standing := answer.posted.reading.standing) != "competing":
        words.append(standing)
    return ", ".join(words)


def _skips(answers: list[CheckedAnswer]) -> list[str]:
    by_reason: dict[str, list[int]] = {}
    for answer in answers:
        if answer.result.skipped and (failure := answer.result.outcome.failure):
            reason = re.sub(r"; (to run it|add it to).*", "", failure.reason)
            by_reason.setdefault(reason, []).append(answer.posted.number)
    return [f"{_numbers(numbers)}: {_cut(reason, WIDEST_REASON)}" for reason, numbers in by_reason.items()]


def _failure(answer: CheckedAnswer) -> str:
    failure, language = answer.result.outcome.failure, answer.result.entry.language
    assert failure
    said = failure.reason
    if failure.input is not None:
        said = f"on {brief(failure.input)}, {said}"
    line = f"{_name(answer)}: {_cut(said, WIDEST_REASON)}"
    outcome = answer.result.outcome
    if not language.has_functions and outcome.verdict == Verdict.ERROR and not outcome.passed_some:
        line += f" (only whole programs are run in {one_line(language.name)})"
    return line


def _size_remark(answer: CheckedAnswer) -> str:
    claim = answer.posted.reading.claim
    if not claim:
        return ""
    name, length = _name(answer), _length(answer)
    claimed = f"{claim.length} {claim.unit}" if claim.length is not None else f"a score of {claim.score}"
    if answer.has_false_claim:
        return f"{name} claims {claimed}, but its code has {length}"
    if answer.has_unsure_size:
        return f"{name} claims {claimed}; what was read has {length}, but may not be what its author counted"
    if claim.names_bonus and not answer.result.entry.bonus:
        return f"{name} claims a bonus, which was not checked"
    return ""


def _doubts(thread: CheckedThread) -> list[str]:
    lines = []
    for answer in thread.answers:
        if found := answer.disputed:
            others = f"{counted(len(found.majority), 'other')} give {brief(found.expected)}"
            own = (
                f"it gives {brief(found.actual)}" if found.actual != "" else _cut(found.reason, WIDEST_REASON)
            )
            given = f"on {brief(found.input)} {own}, and {others}"
            lines.append(f"{_name(answer)}: {one_line(given)}; {_cut(found.doubt, WIDEST_REASON)}")
    if thread.vote.split:
        lines.append(_split(thread.vote.split))
    return lines


def _split(split: Split) -> str:
    camps = [
        f"{'something else' if camp.output is None else brief(camp.output)} from {_numbers(camp.answers)}"
        for camp in split.camps
    ]
    return one_line(
        "; ".join(filter(None, [f"No majority on {brief(split.input)}: {camps[0]}", *camps[1:], split.doubt]))
    )


def _accusation(answer: CheckedAnswer, found: Dissent) -> str:
    share = f"{len(found.majority)} of {found.voters} answers ({_numbers(found.majority)})"
    lines = [f"{style(_name(answer), bold=True)} is {style('outvoted', fg='red')} by {share}"]
    lines += input_block("smallest input found", found.input)
    settings = answer.result.entry.challenge.settings
    lines += diff_block("- the majority, + this answer", found.expected, found.actual, settings)
    return "\n".join([*lines, f"  {_cut(found.reason, WIDEST_REASON)}"])


def _tally(thread: CheckedThread) -> str:
    answers, vote = thread.answers, thread.vote
    judged = sum(one.was_run for one in answers)
    passed = sum(one.passes_cases for one in answers)
    claims = counted(sum(one.has_false_claim for one in answers), "false claim")
    first = (
        f"{counted(len(answers), 'answer')}: {judged} judged, {passed} passed the post's"
        f" cases, {claims}, {len(vote.outvoted)} outvoted."
    )
    if vote.obstacle:
        return f"{first}\nThe answers were not run against each other, since {vote.obstacle}."
    inputs = f"{counted(vote.inputs, 'probing input')}, of which {vote.sure_inputs:,} are surely valid"
    return f"{first}\n{vote.voters} answers were run against each other on up to {inputs}."
