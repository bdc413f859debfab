"""Where the cause of a failure lies in its diff or its standard error, so that a page can open on it."""

import re
from typing import NamedTuple

from golfbench.judge.outcome import Failure
from golfbench.report.diff import failure_diff
from golfbench.workspace.settings import Settings

MOST_AROUND = 2000  # characters on each side of the cause
ERROR_LINE = re.compile(r"(?i)error|exception|fault|panic|overflow")
PYTHON_TRACEBACK = "Traceback (most recent call last)"


class DiffLine(NamedTuple):
    mark: str
    text: str  # with real spaces, which the page marks in its own way
    cause_at: int | None = None  # the column of the first difference, on its line


def diff_of(failure: Failure, settings: Settings) -> list[DiffLine]:
    found = failure_diff(failure.expected, failure.actual, settings)
    lines = [DiffLine(mark, text.replace("·", " ")) for mark, text in found]
    first = next((place for place, line in enumerate(lines) if line.mark in "-+"), None)
    if first is not None:
        carets = [line.text.find("^") for line in lines[first : first + 3] if line.mark == "^"]
        lines[first] = lines[first]._replace(cause_at=max([0, *carets]))
    return lines


def around_cause(written: str) -> tuple[str, str, str]:
    """The text before the line that names the error, that line, and the text after it."""
    lines = written.rstrip().expandtabs().split("\n")
    place = len(lines) - 1
    if PYTHON_TRACEBACK not in written:  # most languages name the error first, and Python last
        place = next((place for place, line in enumerate(lines) if ERROR_LINE.search(line)), place)
    before = "".join(f"{line}\n" for line in lines[:place])
    after = "".join(f"\n{line}" for line in lines[place + 1 :])
    if len(before) > MOST_AROUND:
        before = "…" + before[-MOST_AROUND:]
    return before, _start_of(lines[place]), _start_of(after)


def _start_of(text: str) -> str:
    if len(text) > MOST_AROUND:
        return text[:MOST_AROUND] + "…"
    return text
