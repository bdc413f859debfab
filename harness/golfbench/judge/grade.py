"""Hold one run against its case."""

import re
from typing import Any

import msgspec

from golfbench.authoring import Case, Frame, Output, Wrong
from golfbench.cases.compare import as_text, is_structured
from golfbench.cases.reference import Reference, brief, plain
from golfbench.execute.run import Run
from golfbench.judge.outcome import Failure, Verdict
from golfbench.text import decoded, encoded, valid
from golfbench.workspace.entries import Entry

WINDOW_TOLERANCE = 250  # milliseconds
LONGEST_KEPT = 1 << 16  # characters of an output


class Miss(msgspec.Struct, frozen=True):
    """A failed case, before it is put into words."""

    case: Case
    run: Run
    verdict: Verdict
    reason: str
    wrong: Wrong | None = None
    seed: int = 0

    def noting(self, note: str) -> "Miss":
        return msgspec.structs.replace(self, reason=f"{self.reason}; {note}")


def text_of(run: Run) -> str:
    return as_text(run.value) if run.returned else decoded(run.stdout)


class Grader:
    def __init__(self, reference: Reference, entry: Entry) -> None:
        self.reference, self.entry, self.terms = reference, entry, entry.terms
        self.has_checker = bool(reference.checks(self.terms))
        self.tolerance = WINDOW_TOLERANCE if entry.output == "window" else 0

    def grade(self, case: Case, run: Run, seed: int = 0) -> Miss | None:
        wrong = None
        if run.cut:
            verdict, reason = Verdict(run.cut), run.reason
        elif wrong := self.objection(case, run):
            verdict, reason = (Verdict.LIMIT if wrong.is_limit else Verdict.WRONG), wrong.reason
            if run.crash and not wrong.is_limit:
                verdict, reason = Verdict.ERROR, f"{reason}, and it {run.crash}"
        else:
            return None
        if verdict in (Verdict.ERROR, Verdict.WRONG) and (limit := self._limit_reached(run)):
            verdict, reason = Verdict.LIMIT, limit
        return Miss(case, run, verdict, reason, wrong, seed)

    def objection(self, case: Case, run: Run) -> Wrong | None:
        needs_text = self.has_checker or self.terms.show or not (run.returned and is_structured(case))
        text = text_of(run) if needs_text else ""
        output = Output(text, value=run.value, frames=lambda: frames_of(run), tolerance=self.tolerance)
        try:
            self.reference.check(self.terms, case, output, returned=run.returned)
        except Wrong as wrong:
            return wrong
        return None

    def _limit_reached(self, run: Run) -> str:
        if not run.crash and run.cut != "error":
            return ""
        complaint = decoded(run.stderr)
        if run.out_of_memory or re.search(self.entry.language.out_of_memory, complaint):
            return f"it needed more than {self.entry.challenge.settings.memory_limit:g} MiB of memory"
        if "SIGXFSZ" in run.crash + run.reason or re.search("File too large|No space left", complaint):
            return "it wrote more than its folder holds"
        return ""

    def failure(self, miss: Miss, *, shrunk: bool = False) -> Failure:
        case, run, reason, picture = miss.case, miss.run, miss.reason, ""
        # Where there was no output to check, the checker still knows what it would have wanted.
        wrong = miss.wrong or (self.objection(case, Run()) if self.entry.bonus else None)
        expected = wrong.expected if wrong else None
        if expected is None and not self.terms.checks:
            expected = case.expected
        actual = miss.wrong.actual if miss.wrong else None
        if _is_picture(expected) or _is_picture(actual):
            from golfbench.judge.side_by_side import save_side_by_side

            picture = save_side_by_side(*(side if _is_picture(side) else None for side in (expected, actual)))
            reason += f"; the expected and actual pictures are in {picture}" if picture else ""
        if actual is None:
            actual = run.value if run.returned and is_structured(case) else text_of(run)
        return Failure(
            origin=case.origin,
            input=case.input,
            expected=_kept(expected),
            actual=_kept(actual),
            reason=valid(reason),
            case=case.name if case.origin == "shared" else "",
            stderr=valid(decoded(run.stderr)),
            picture=picture,
            shrunk=shrunk,
        )


def frames_of(run: Run) -> list[Frame]:
    from golfbench.execute import pictures

    return pictures.frames_of(Run(encoded(run.value)) if run.returned and isinstance(run.value, str) else run)


def _is_picture(value: Any) -> bool:
    return hasattr(value, "getpixel")


def _kept(value: Any) -> Any:
    """The value as JSON data of a bounded size."""
    if _is_picture(value):
        return f"(a picture of {value.width} by {value.height} pixels)"
    if isinstance(value, str):
        cut = len(value) - LONGEST_KEPT
        return valid(value[:LONGEST_KEPT]) + (f"\n... and {cut:,} more characters" if cut > 0 else "")
    try:
        spelled = msgspec.json.encode(plain(value))
    except (TypeError, AttributeError, UnicodeError, RecursionError):
        return valid(brief(value))
    return _kept(spelled.decode()) if len(spelled) > LONGEST_KEPT else plain(value)
