"""What `golf watch` prints."""

import time
from collections.abc import Callable
from decimal import Decimal

from click import style

from golfbench.history.versions import Unit
from golfbench.judge.outcome import Judgement, Outcome, Tried
from golfbench.report import terminal
from golfbench.report.cases import brief
from golfbench.score.scoring import behind, score_of
from golfbench.score.size import size_of_entry
from golfbench.text import counted, one_line
from golfbench.watch.watcher import Leader
from golfbench.workspace.entries import Entry


class WatchDisplay:
    def __init__(self, say: Callable[[str], None]) -> None:
        self.say = say
        self._early: Outcome | None = None

    def saved(self, entry: Entry, change: Decimal | None, leader: Leader | None) -> None:
        self._early = None
        size = terminal.sized(entry)
        if change is not None:
            size += f" ({change:+f})"
        if leader:
            size += f", {_standing(entry, leader)}"
        hints = "".join(f"\n  hint: {one_line(hint)}" for hint in size_of_entry(entry).hints)
        name = style(terminal.title(entry), bold=True)
        self.say(f"\n{time.strftime('%H:%M:%S')} {name}: {size}{hints}")

    def interim(self, cases: int, failed: Outcome | None) -> None:
        self._early = failed
        if failed:
            self.say(_verdict(failed))
        else:
            self.say(f"  pass so far: {counted(cases, 'case')}")

    def judged(self, result: Judgement) -> None:
        outcome = result.outcome
        lines = terminal.failure_lines(result.entry.challenge.settings, outcome.failure)
        is_said = self._early is not None and _verdict(self._early) == _verdict(outcome)
        if not is_said:
            lines.insert(0, _verdict(outcome))
        self.say("\n".join(lines))

    def tried(self, runs: list[Tried]) -> None:
        lines = []
        for run in runs:
            label = "standard error"
            if run.input is not None:
                label += f", on {brief(run.input)}"
            lines += terminal.printed_block(label, run.stderr)
        self.say("\n".join(lines) or f"  no standard error on the first {counted(len(runs), 'case')}")

    def kept(self, entry: Entry, units: list[Unit]) -> None:
        if entry.challenge.settings.score in units:
            self.say(f"  kept: {terminal.sized(entry)}, this file's best so far")
        else:
            self.say(f"  kept: {counted(size_of_entry(entry).chars, 'char')}, this file's fewest so far")

    def note(self, line: str) -> None:
        self.say(f"  {style('problem', fg='yellow')}: {one_line(line)}")


def _standing(entry: Entry, leader: Leader) -> str:
    holder = one_line(leader.name)
    if not leader.is_verified:
        holder += ", unverified"
    gap = behind(score_of(entry), leader.score, entry.challenge.settings.best)
    if gap > 0:
        return f"{gap} behind the best ({holder})"
    if gap < 0:
        return f"{-gap} ahead of the best ({holder})"
    return f"level with the best ({holder})"


def _verdict(outcome: Outcome) -> str:
    detail = counted(outcome.cases, "case")
    if outcome.failure:
        detail = one_line(outcome.failure.reason)
    if outcome.usage:
        detail += f", as {one_line(outcome.usage)}"
    return f"  {terminal.coloured(outcome.verdict)}: {detail}"
