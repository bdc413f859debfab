"""What `golf try` prints, and the table of `golf judge --all`."""

import math
from collections.abc import Sequence
from typing import Any

from click import style

from golfbench.cases.sides import format_value
from golfbench.judge.outcome import Judgement, Tried, Verdict
from golfbench.limits import MIB
from golfbench.long_integers import json_text
from golfbench.report import terminal
from golfbench.report.cases import brief
from golfbench.report.tables import table
from golfbench.text import counted, one_line, printable
from golfbench.workspace.entries import Entry

#: Linux counts the memory of the small process that starts an entry too, so a peak below this may be that.
LEAST_EXACT_MEMORY = 12 * MIB
MOST_LINES, MOST_CHARACTERS = 1000, 1 << 16  # of one output


def tried_text(entry: Entry, runs: Sequence[Tried]) -> list[str]:
    """A heading, and a paragraph for each input."""
    heading = (
        f"{style(one_line(entry.name), bold=True)}: {one_line(entry.language.name)}, {terminal.sized(entry)}"
    )
    if entry.challenge.name:
        heading += f", for {one_line(entry.challenge.name)}"
    heading += f" ({one_line(', '.join(runs[0].convention))})"
    if entry.breach:
        heading += f"\n{style('not allowed', fg='red')}: {one_line(entry.breach)}"
    return [heading, *("\n".join(_lines(run)) for run in runs)]


def _lines(run: Tried) -> list[str]:
    lines = ["no input"]
    if run.input is not None:
        lines = _labelled("input", format_value(run.input))
    if run.invalid:
        lines.append(f"{style('invalid', fg='yellow')}: {one_line(run.invalid)}")
    if run.output:
        lines += _labelled("output", run.output.removesuffix("\n"))
    if run.returned:
        lines += _labelled("returned", as_result(run.value))
    if run.seconds is not None and not run.output and not run.returned:
        lines.append("no output")
    if run.stderr:
        lines += _labelled("standard error", run.stderr.removesuffix("\n"))
    if run.expected is not None:
        lines += _labelled("reference", format_value(run.expected))
    if run.note:
        lines.append(one_line(run.note))
    if run.right:
        lines.append(style("right", fg="green"))
    elif run.right is not None:
        lines.append(f"{style('wrong', fg='red')}: {one_line(run.reason)}")
    elif run.reason:
        lines.append(style(one_line(run.reason), fg="red"))
    if run.seconds is None:
        return [*lines, "It was not run."]
    return [*lines, measures(run, run.seconds)]


def as_result(value: Any) -> str:
    """A line of text keeps its quotes, which tell "4" from 4."""
    if isinstance(value, str) and "\n" not in value:
        return json_text(value, ensure_ascii=False)
    return format_value(value)


def _labelled(label: str, text: str) -> list[str]:
    shown = "\n".join(text[:MOST_CHARACTERS].split("\n")[:MOST_LINES])
    lines = printable(shown).split("\n")
    if len(text) > len(shown):
        lines.append(f"... and {counted(len(text) - len(shown), 'more character')}")
    if len(lines) == 1:
        return [f"{label}: {lines[0]}"]
    return [f"{label}:", *(f"  {line}" for line in lines)]


def measures(run: Tried, seconds: float) -> str:
    parts = []
    if run.status is not None:
        parts.append(f"exit status {run.status}")
    parts.append(f"time {_duration(seconds)}")
    if run.memory is None:
        parts.append("memory not measured")
    elif run.memory < LEAST_EXACT_MEMORY:
        parts.append(f"memory at most {math.ceil(run.memory / MIB)} MiB")
    else:
        parts.append(f"memory {run.memory / MIB:,.0f} MiB")
    return ", ".join(parts)


def _duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.1f} ms"
    return f"{seconds:.2f} s"


def every_case_text(judgement: Judgement) -> str:
    """Nothing for an entry that was not run, or whose challenge has no shared case."""
    results = judgement.outcome.shared_cases
    if not results:
        return ""
    rows = []
    for result in results:
        details = ["", "", ""]
        if failure := result.failure:
            details = [brief(failure.expected), brief(failure.actual), one_line(failure.reason)[:100]]
        row = [one_line(result.case), terminal.coloured(result.verdict), _duration(result.seconds), *details]
        rows.append(row)
    headers = ["Case", "Result", "Time", "Expected", "Actual", "Why"]
    passed = sum(result.verdict == Verdict.PASS for result in results)
    if passed == len(results):
        del headers[3:]
    name = style(terminal.title(judgement.entry), bold=True)
    lines = [
        f"{name}: {passed:,} of {counted(len(results), 'shared case')} passed",
        table(headers, [row[: len(headers)] for row in rows], "simple", numeric=[2]),
    ]
    if judgement.passed and passed < len(results):
        lines.append("It passed these cases when it was judged, so its result varies from run to run.")
    return "\n".join(lines)
