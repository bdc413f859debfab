"""Search for the text that packs best, which is seldom the shortest one."""

from collections.abc import Callable
from itertools import chain

from golfbench.shorten.editor import Packer
from golfbench.shorten.search.search import Draft, Search
from golfbench.shorten.search.steering import Steering
from golfbench.system.workers import Workers, cores
from golfbench.text import encoded

HOPE = 1.15  # searching for what packs well gains less than this
# Shares of the time that is left: first for the plain text, then in turn for its spelling and its names.
# Names settle quickly, so about half of the time remains for the packer's own search.
PLAIN_SHARE, FIRST_NAMING_SHARE, ROUNDS = 0.2, 0.02, ((0.22, 0.04), (0.15, 0.04))


class PackingSearch:
    def __init__(self, packer: Packer, steering: Steering, workers: Workers) -> None:
        self._packer, self._steering, self._workers = packer, steering, workers
        self._budget = steering.budget

    def is_promising(self, plain: Search, *, was_packed: bool) -> bool:
        """Unless that is clear already, the plain text is shortened for a while first."""

        def ratio() -> float:
            return self._packer.estimate(plain.best.text) / plain.best.length

        if ratio() < HOPE and not (was_packed and ratio() < 1):
            self._steering.run(plain, PLAIN_SHARE)
        return ratio() < HOPE

    def run(
        self, plain: Draft, search_from: Callable[[Draft], Search], length: Callable[[bytes], float]
    ) -> None:
        steering = self._steering
        original = steering.prover.best.before
        start, renamed = self._best_start(original, plain)
        search, texts = search_from(start), [original]
        search.offer(renamed)
        for spelling_share, naming_share in ROUNDS:
            steering.run(search, spelling_share, proving=False)
            steering.report(search, "; packing")
            texts = [*self._rearranged(search.best.text, naming_share), *texts]
            search.offer(texts[:1])
        files = [*self._packed([search.best.text, *texts]), (encoded(plain.text), plain.text)]
        for source, text in sorted(files, key=lambda file: length(file[0])):
            draft = plain if text == plain.text else search.best._replace(text=text)
            if search.passes(source) and steering.check(search, draft, source):
                return

    def _best_start(self, original: str, plain: Draft) -> tuple[Draft, list[str]]:
        """The original repeats itself more than the shortened text, and may pack better once renamed."""
        starts = []
        for draft in {original: Draft(original, 0), plain.text: plain}.values():
            renamed = self._rearranged(draft.text, FIRST_NAMING_SHARE)
            starts.append((min(map(self._packer.estimate, [draft.text, *renamed])), draft, renamed))
        _, draft, renamed = min(starts, key=lambda start: start[0])
        return draft, renamed

    def _rearranged(self, text: str, share: float) -> list[str]:
        """The best arrangement, if the packer has any."""
        deadline = self._budget.after_share(share)
        return self._workers.call(lambda: self._packer.rearranged(text, deadline))[:1]

    def _packed(self, texts: list[str]) -> list[tuple[bytes, str]]:
        """One random search on each core."""
        deadline = self._budget.after_share(0.92)
        searches = range(min(cores(), self._workers.count))
        found = self._workers.map(lambda _: self._packer.packed(texts, deadline), searches)
        return [*dict.fromkeys(chain.from_iterable(found))]
