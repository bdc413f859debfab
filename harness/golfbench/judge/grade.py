"""Grade one run: compare its answer with what its case expects."""

import re
import time
from typing import Any

import msgspec

from golfbench.authoring import Case, Frame, Wrong
from golfbench.cases.code.calls import Code
from golfbench.cases.compare import is_structured
from golfbench.cases.output import Answer, Mismatch
from golfbench.cases.reference import Reference
from golfbench.cases.sides import kept_sides
from golfbench.cases.values import input_key
from golfbench.execute.convention.convention import Convention
from golfbench.execute.run import Run
from golfbench.files import digest
from golfbench.judge.outcome import PICTURES_NOTE, Failure, Verdict
from golfbench.pictures.embedding import is_embedded
from golfbench.text import decoded, escape_surrogates
from golfbench.workspace.challenge import TestConfig
from golfbench.workspace.entries import Entry

CHECKER_FAILED = "the checker failed on its output"  # what follows may quote the checker's source
KEPT_PRINTS = 8192  # bytes
SLOW_SECONDS = 0.01  # to compare one output


class Graded(msgspec.Struct, frozen=True):
    """One run of one case. That it was right says nothing yet about the entry."""

    case: Case
    run: Run
    seed: int
    answer: Answer | None = None
    fault: Verdict | None = None
    reason: str = ""
    mismatch: Mismatch | None = None

    def noting(self, note: str) -> "Graded":
        return msgspec.structs.replace(self, reason=f"{self.reason}; {note}")


class Grader:
    def __init__(
        self, reference: Reference, entry: Entry, convention: Convention, config: TestConfig | None = None
    ) -> None:
        self.reference = reference
        self.entry = entry
        self.convention = convention
        self.config = config or entry.config
        self.has_checker = bool(reference.checks(self.config))
        #: What a quine must print.
        self.own_source: str | None = None
        if entry.challenge.settings.kind == "quine":
            self.own_source = decoded(entry.source)
        self._accepted: set[str] = set()
        #: A case may run dozens of times, so a large output that has passed is not compared again.
        self._slow_passes: dict[int, Graded] = {}

    def grade(self, case: Case, run: Run, seed: int = 0) -> Graded:
        if run.cut:
            return self._blaming_limits(Graded(case, run, seed, None, Verdict(run.cut), run.reason))
        earlier = self._slow_passes.get(case.key)
        if earlier and _output_of(earlier.run) == _output_of(run):
            return Graded(case, run, seed, earlier.answer)
        started = time.monotonic()
        graded = self._compared(case, run, seed)
        if not graded.fault and not self.has_checker and time.monotonic() > started + SLOW_SECONDS:
            self._slow_passes[case.key] = graded
        return graded

    def _compared(self, case: Case, run: Run, seed: int) -> Graded:
        answer = self.convention.answer(case, run)
        if isinstance(answer, Mismatch):  # the output could not be read as an answer
            return self._rejected(Graded(case, run, seed), answer)
        graded = Graded(case, run, seed, answer)
        mismatch = self._mismatch(case, answer)
        if mismatch is None:
            return graded
        return self._rejected(graded, mismatch)

    def _rejected(self, graded: Graded, mismatch: Mismatch) -> Graded:
        """The run with its verdict and reason. A crash counts only here, once the answer is wrong."""
        reason = mismatch.reason
        if mismatch.is_crash:
            reason = f"{CHECKER_FAILED}: {reason}"
        if mismatch.is_limit:
            fault = Verdict.LIMIT
        elif graded.run.crash:
            fault = Verdict.ERROR
            if reason:
                reason += ", and "
            reason += f"it {graded.run.crash}"
        else:
            fault = Verdict.WRONG
        rejected = msgspec.structs.replace(graded, fault=fault, reason=reason, mismatch=mismatch)
        return self._blaming_limits(rejected)

    def _mismatch(self, case: Case, answer: Answer) -> Mismatch | None:
        """Why the answer is wrong, if it is."""
        if self.own_source is not None:
            if reason := _unlike_source(answer.text, self.own_source):
                return Mismatch(reason, self.own_source)
            return self.reference.bonus_mismatch(self.config, case, answer)
        if answer.recording is not None or not (answer.files or b"\0" in answer.printed):
            return self.reference.mismatch(self.config, case, answer)
        # This may be a picture. Those are slow to check, so the same one is accepted once for a case.
        key = _fingerprint(case, answer)
        if key in self._accepted:
            return None
        mismatch = self.reference.mismatch(self.config, case, answer)
        if mismatch is None:
            self._accepted.add(key)
        return mismatch

    def _blaming_limits(self, graded: Graded) -> Graded:
        """A crash for want of memory or disk space gets the verdict `limit`."""
        if graded.fault in (Verdict.ERROR, Verdict.WRONG) and (limit := self._limit_reached(graded.run)):
            return msgspec.structs.replace(graded, fault=Verdict.LIMIT, reason=limit)
        return graded

    def _limit_reached(self, run: Run) -> str:
        if not run.crash and run.cut != "error":
            return ""
        complaint = decoded(run.stderr)
        if run.out_of_memory or re.search(self.entry.language.out_of_memory, complaint):
            return f"it needed more than {self.entry.challenge.settings.memory_limit:g} MiB of memory"
        if "SIGXFSZ" in run.crash + run.reason or re.search("File too large|No space left", complaint):
            return "it wrote more than its folder holds"
        return ""

    def failure(self, graded: Graded, *, shrunk: bool = False) -> Failure:
        """The failed run as plain data, for a report."""
        case = graded.case
        expected = self._expected_side(graded)
        actual = _actual_side(graded)
        reason = graded.reason
        picture = _save_pictures(expected, actual)
        if picture:
            reason += PICTURES_NOTE + picture
        expected, actual = kept_sides(_described(expected), _described(actual), self.entry.challenge.settings)
        case_name = ""
        if case.origin == "shared":
            case_name = case.name
        printed = ""
        if graded.answer and graded.answer.returned:
            printed = escape_surrogates(decoded(graded.run.stdout[-KEPT_PRINTS:]))
        return Failure(
            origin=case.origin,
            input=case.input,
            expected=expected,
            actual=actual,
            reason=escape_surrogates(reason),
            case=case_name,
            stderr=escape_surrogates(re.sub(self.entry.language.noise, "", decoded(graded.run.stderr))),
            printed=printed,
            picture=picture,
            shrunk=shrunk,
        )

    def _expected_side(self, graded: Graded) -> Any:
        mismatch = graded.mismatch
        if graded.answer is None and self.entry.bonus:  # the checker still knows what it would have wanted
            mismatch = self.reference.mismatch(self.config, graded.case, Answer())
        expected = None
        if mismatch:
            expected = mismatch.expected
        if expected is None and not self.config.checks:
            expected = graded.case.expected
        if is_embedded(expected):
            frames = self.reference.ask(Code.frames, Answer(returned=True, value=expected))
            return next(iter(frames), None)
        return expected


def _actual_side(graded: Graded) -> Any:
    if graded.mismatch and graded.mismatch.actual is not None:
        return graded.mismatch.actual
    if graded.answer is None:
        return decoded(graded.run.stdout)
    if graded.answer.returned and is_structured(graded.case):
        return graded.answer.value
    return graded.answer.text


def _save_pictures(expected: Any, actual: Any) -> str:
    """The file that shows the two side by side; nothing if neither is a picture."""
    if not isinstance(expected, Frame) and not isinstance(actual, Frame):
        return ""
    from golfbench.pictures.side_by_side import save_side_by_side

    return save_side_by_side(_as_frame(expected), _as_frame(actual))


def _as_frame(side: Any) -> Frame | None:
    if isinstance(side, Frame):
        return side
    return None


def _output_of(run: Run) -> tuple[Any, ...]:
    """All that grading looks at. A reply is encoded, because Python takes `True` and 1 to be equal."""
    reply = None
    if run.reply:
        reply = input_key(msgspec.structs.astuple(run.reply)[1:]), run.reply.kind
    return run.stdout, reply, run.crash, run.is_endless, run.files, run.frames


def _unlike_source(printed: str, source: str) -> str:
    if source and printed == source:
        return ""
    if printed == source + "\n":
        return "it prints a final newline that its source lacks"
    if printed + "\n" == source:
        return "its source ends in a newline that it does not print"
    return "the output is not its source"


def _fingerprint(case: Case, answer: Answer) -> str:
    """A digest of both. Files count by content, since their archive also holds the time."""
    from golfbench.system.archive import unpack

    files: list[str | bytes] = []
    try:
        for name, content in unpack(answer.files).items():
            files += [name, content or "(none)"]
    except Wrong:
        files = [answer.files]
    return digest(repr((case.input, case.expected)), answer.printed, *files)


def _described(side: Any) -> Any:
    if isinstance(side, Frame):
        width, height = side.size
        return f"(a picture of {width} by {height} pixels)"
    return side
