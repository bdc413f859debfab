"""A submission to the NeurIPS 2025 Google Code Golf Championship."""

import io
import re
import zipfile
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from golfbench.judge.outcome import Judgement
from golfbench.score.scoring import sort_keys
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.entries import Entry
from golfbench.workspace.standard_library import without_packages


def is_task(challenge: Challenge) -> bool:
    return challenge.settings.site.takes_archive


def can_be_submitted(entry: Entry) -> bool:
    """The contest runs a plain Python file, and calls its `p`."""
    is_plain = entry.language.id == "python" and not entry.flags and not entry.bonus and not entry.near_miss
    return (
        is_task(entry.challenge)
        and is_plain
        and entry.io == "function"
        and entry.function_name == entry.challenge.settings.function
    )


def shortest_passing(
    entries: Sequence[Entry], judge: Callable[[list[Entry]], list[Judgement]]
) -> tuple[dict[str, Entry], list[Judgement]]:
    """Each task's shortest passing entry, and the shorter ones that failed.

    A longer entry is judged only if it is needed.
    """
    waiting: dict[str, list[Entry]] = {}
    keyed = zip(sort_keys(entries), entries, strict=True)
    for _, entry in sorted(keyed, key=lambda pair: -pair[0]):
        waiting.setdefault(entry.challenge.name, []).append(_as_submitted(entry))
    chosen: dict[str, Entry] = {}
    failed = []
    while True:
        # Each task's list has its shortest entry last.
        batch = [untried.pop() for name, untried in waiting.items() if untried and name not in chosen]
        if not batch:
            break
        for result in judge(batch):
            if result.passed:
                chosen[result.entry.challenge.name] = result.entry
            else:
                failed.append(result)
    return dict(sorted(chosen.items())), failed


def _as_submitted(entry: Entry) -> Entry:
    """The contest allows only the standard library. A packed entry hides its imports until it runs."""
    return replace(entry, language=without_packages(entry.language))


def why_passed_over(result: Judgement) -> str:
    failure = result.outcome.failure
    if failure and (missing := re.search(r"No module named '([\w.]+)'", failure.stderr)):
        return f"it imports {missing[1]}, and the contest allows only the standard library"
    return result.outcome.verdict


def archive_of(chosen: dict[str, Entry]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, entry in chosen.items():
            # A ZipInfo has a fixed date, so the same entries give the same file.
            archive.writestr(zipfile.ZipInfo(f"{name}.py"), entry.source)
    return content.getvalue()
