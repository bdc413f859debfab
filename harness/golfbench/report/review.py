"""The regression gate's findings as text, Markdown or JSON."""

from collections.abc import Callable

from click import style, unstyle

from golfbench.gate.review import EntryChange, Review
from golfbench.judge.options import Options
from golfbench.report import terminal
from golfbench.report.as_json import document, item_of
from golfbench.report.tables import fenced, literal, table
from golfbench.score.scoring import score_of
from golfbench.text import counted, one_line

MOST_LISTED = 200  # a pull-request comment holds 65,536 characters
NOT_TRUSTED = "were not used to find regressions; to use them, read them and add --trust-changes"


def review_json(review: Review, problems: list[str]) -> str:
    items = []
    for change in review.changes:
        item = item_of(change.latest)
        item.update(change=change.status, record=change.is_record, rescoring=change.rescoring, before=None)
        if change.before:
            item["before"] = {
                "score": score_of(change.before.entry),
                "verdict": change.before.outcome.verdict,
            }
        items.append(item)
    return document(
        items,
        since=review.revision,
        passed=not problems,
        problems=problems,
        best=review.bests,
        trusted=review.trusted,
        rule_changes=review.rule_changes,
        unjudged=review.unjudged,
    )


def review_text(review: Review, problems: list[str], options: Options) -> list[str]:
    present = [change.after for change in review.changes if change.after]
    verdict = style("The gate passes.", fg="green")
    if problems:
        verdict = style("The gate fails:", fg="red")
    return [
        *_findings(review, one_line, "simple"),
        *terminal.surprises(review.failures, options),
        *terminal.notes(present),
        "\n".join([verdict, *(f"- {one_line(problem)}" for problem in problems)]),
    ]


def review_markdown(review: Review, problems: list[str]) -> list[str]:
    parts = [f"### golfbench: the gate {'fails' if problems else 'passes'}", _bullets(problems, literal)]
    parts += _findings(review, literal, "pipe")
    for result in review.failures[:5]:
        lines = [
            terminal.headline(result),
            *terminal.failure_lines(result.entry.challenge.settings, result.outcome.failure),
        ]
        parts.append(fenced(unstyle("\n".join(lines))[:6000], "text"))
    return parts


def _findings(review: Review, escape: Callable[[str], str], table_style: str) -> list[str]:
    listed = [
        change
        for change in review.changes
        if change.status != "unchanged" or change.latest.surprise or change.fault
    ]
    rows = [_row(change, escape) for change in listed]
    if table_style == "pipe":
        rows = rows[:MOST_LISTED]
    parts = []
    if rows:
        parts.append(table(["Entry", "Change", "Before", "After", "Verdict", "Note"], rows, table_style))
    same = sum(change.status == "unchanged" for change in review.changes)
    since = f"Since {escape(review.revision)}: {len(review.changes) - same:,} changed, {same:,} unchanged."
    if len(rows) < len(listed):
        since += f" The first {MOST_LISTED} are listed."
    parts.append(since)
    if review.rule_changes:
        use = "were used" if review.trusted else NOT_TRUSTED
        changes = [f"{name} ({how})" for name, how in review.rule_changes.items()]
        parts += [f"These changes to the judge {use}:", _bullets(changes, escape)]
    if review.unjudged:
        count = counted(len(review.unjudged), "entry", "entries")
        parts += [f"Not judged: {count}.", _bullets(review.unjudged, escape)]
    return parts


def _row(change: EntryChange, escape: Callable[[str], str]) -> list[object]:
    entry, sides = change.latest.entry, (change.before, change.after)
    notes = []
    if change.is_record:
        notes.append("new record")
    if change.rescoring:
        notes.append(change.rescoring)
    if entry.near_miss:
        notes.append('expect = "fail"')
    return [
        escape(f"{entry.challenge.name}/{entry.name}"),
        change.status,
        *(side and score_of(side.entry) for side in sides),
        change.after and change.after.outcome.verdict,
        escape("; ".join(notes)),
    ]


def _bullets(lines: list[str], escape: Callable[[str], str]) -> str:
    if len(lines) > MOST_LISTED:
        lines = [*lines[:MOST_LISTED], f"... and {len(lines) - MOST_LISTED:,} more"]
    return "\n".join(f"- {escape(line)}" for line in lines)
