"""Search for a shorter entry: set up the parts, and run the plain search or the one for packing."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import cached_property

from golfbench.errors import GolfError
from golfbench.judge.judge import Judge
from golfbench.score.scoring import length_of
from golfbench.shorten.deadline import editing_until
from golfbench.shorten.editor import Editor
from golfbench.shorten.general import GeneralEditor
from golfbench.shorten.languages import (
    editor_for,
    has_safe_edits,
    packed_text,
    packer_for,
    packing_refusal,
)
from golfbench.shorten.search.budget import Budget
from golfbench.shorten.search.case_order import CaseOrder, middling_first
from golfbench.shorten.search.final_check import FinalCheck, convention_of
from golfbench.shorten.search.objective import Objective
from golfbench.shorten.search.packing import PackingSearch
from golfbench.shorten.search.prover import Prover, Shortened
from golfbench.shorten.search.search import Draft, Search
from golfbench.shorten.search.steering import Steering
from golfbench.text import decoded, encoded
from golfbench.workspace.entries import Entry

LARGEST = 100_000  # bytes of source
CASE_ORDER_SHARE = 0.02  # of the time, for the original on the cases that every candidate runs on
PROBING_SHARE = 0.08  # for making probing cases, and again for the fresh ones of each final check
MINIFYING_SHARE = 0.4
LEAST_MINIFYING = 1.0  # seconds, even where setting up took all the time: it saves the most for the least


class Shortener:
    """`best` is always a proven result, so that the search can be stopped at any moment."""

    def __init__(
        self, judge: Judge, entry: Entry, *, safe: bool = False, pack: bool = False, fit: bool = False
    ) -> None:
        self.judge, self.entry, self.safe, self.fit = judge, entry, safe, fit
        self._is_general = False
        _check_shortenable(entry, safe=safe, pack=pack)
        inner = packed_text(entry)
        self.was_packed = inner is not None
        self.pack, text = pack or self.was_packed, inner or decoded(entry.source)
        self._original = Shortened(entry.source, text, Draft(text, self._length(encoded(text))))
        self._steering: Steering | None = None
        self.candidates = 0
        self.is_exhausted = False

    @property
    def best(self) -> Shortened:
        if self._steering is None:
            return self._original
        return self._steering.prover.best

    @property
    def seconds(self) -> float:
        """Of the search itself."""
        return self._steering.seconds if self._steering else 0

    def run(self, budget: Budget, progress: Callable[[str], None]) -> None:
        """Search within the budget, final check included. If that is overrun, the judge is left cancelled."""
        with budget.enforced(self.judge.workers), editing_until(lambda: budget.search_end):
            self._run(budget, progress)

    def _run(self, budget: Budget, progress: Callable[[str], None]) -> None:
        judge, entry, call = self.judge, self.entry, self.judge.workers.call
        convention, name = call(lambda: convention_of(judge, entry))
        with closing(call(lambda: FinalCheck(judge, entry, convention, fit=self.fit))) as final_check:
            call(lambda: final_check.make_probes(PROBING_SHARE * budget.seconds))
            guides = []
            if final_check.probes:
                self._is_general, guides = True, final_check.probes.guides()
                if final_check.probes.are_too_few and not self.safe:
                    self._keep_to_safe_edits()
            cases = middling_first([*final_check.open, *guides])
            case_seconds = max(0.1, min(1.0, CASE_ORDER_SHARE * budget.seconds))
            case_order = call(lambda: CaseOrder(final_check.prefilter, cases, case_seconds))

            def report(search: Search, doing: str) -> None:
                self.candidates, proven = case_order.count, self._length(self.best.source)
                found = search.best.length
                if entry.challenge.has_own_score and not self.pack:  # the search then measures a score
                    found = self._length(encoded(search.best.text))
                progress(f"{proven} proven, {found:.0f} found, {case_order.count:,} tried{doing}")

            self._steering = Steering(Prover(self._original, final_check, case_order, budget), budget, report)
            self._search(self._steering, case_order, name)

    def _keep_to_safe_edits(self) -> None:
        """Without evidence that an edit keeps the meaning, it is not made."""
        cause = f"{self.entry.name} answers too few inputs beyond the cases, in the time, to check an edit by"
        advice = "Give it more --seconds, add an inputs.py, or use --fit if only the cases matter"
        if not has_safe_edits(self.entry):
            raise GolfError(f"{cause}. {advice}")
        self.judge.workers.notify(f"{cause}, so only safe rewrites are made. {advice}.")
        self.safe = True

    def _editor(self, name: str | None, *, for_packing: bool = False) -> Editor:
        editor = editor_for(self.entry, name, safe=self.safe, for_packing=for_packing)
        if self._is_general:
            return GeneralEditor(editor)
        return editor

    def _search(self, steering: Steering, case_order: CaseOrder, name: str | None) -> None:
        entry, workers = self.entry, self.judge.workers
        editor = self._editor(name)
        steering.budget.start_search()
        plain = Search(self._original.draft, case_order, workers, editor, self._plain_length)
        if not self.was_packed:  # what packs best is seldom the shortest text
            until = max(steering.budget.turn(MINIFYING_SHARE, 0).until, time.monotonic() + LEAST_MINIFYING)
            with editing_until(lambda: until):
                minified = editor.minified(self._original.before, until)
            plain.offer(minified)
        if self.pack:
            packer = packer_for(entry, name)
            packing = PackingSearch(packer, steering, workers)
            if packing.is_promising(plain, was_packed=self.was_packed):
                editor = self._editor(name, for_packing=True)
                packing.run(
                    plain.best,
                    lambda start: Search(start, case_order, workers, editor, packer.estimate),
                    self._objective.cost,
                )
                return
        steering.run_to_the_end(plain)
        # Rules that gave up for lack of time leave a search with nothing to try, too.
        self.is_exhausted = plain.is_exhausted and not steering.budget.is_spent(case_order.count)

    @cached_property
    def _objective(self) -> Objective:
        return Objective(self.judge, self.entry)

    def _length(self, source: bytes) -> int:
        return length_of(self.entry.with_source(source))

    def _plain_length(self, text: str) -> float:
        if not self._objective.is_length:
            return self._objective.cost(encoded(text))
        if text.isascii() and not self.entry.language.code_page:  # the usual case, and much quicker
            return len(text)
        return self._length(encoded(text))


def _check_shortenable(entry: Entry, *, safe: bool, pack: bool) -> None:
    if len(entry.source) > LARGEST:
        raise GolfError(
            f"{entry.name} has more than {LARGEST:,} bytes, which is the most that can be shortened"
        )
    if entry.output == "window":
        raise GolfError("a window runs in real time, which is too slow for a search")
    editor_for(entry, None, safe=safe)  # it refuses `safe` where the language has no such edits
    if pack and (refusal := packing_refusal(entry)):
        raise GolfError(refusal)
