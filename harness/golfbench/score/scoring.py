"""An entry's score, in exact decimal arithmetic, and which of two scores is better.

`scored` is the only source of a score, and `rank_key` the only judge of which is better.
"""

import decimal
from collections.abc import Sequence
from contextlib import closing, suppress
from decimal import Decimal
from typing import NamedTuple

from golfbench.cache import Cache
from golfbench.cases.reference import CodeLost, Reference
from golfbench.cases.reviewing import reviewed
from golfbench.errors import GolfError
from golfbench.score.size import Size, size_of_entry
from golfbench.workspace.entries import Entry, SourceReview
from golfbench.workspace.settings import Best, Bonus

ROUNDINGS = {"floor": decimal.ROUND_FLOOR, "ceiling": decimal.ROUND_CEILING, "nearest": decimal.ROUND_HALF_UP}
ROUNDING_WORDS = {"floor": ", rounded down,", "ceiling": ", rounded up,", "nearest": ", rounded,"}
WIDE = decimal.Context(prec=200)


class ScoreStep(NamedTuple):
    operator: str  # times, minus or plus; or an arrow, which leads to what score.py gave
    amount: Decimal

    def __str__(self) -> str:
        if self.operator == "→":
            return "→ score.py"
        return f"{self.operator} {self.amount}"


class Score(NamedTuple):
    """A score, and how it comes about."""

    value: Decimal
    length: int
    unit: str
    bonuses: tuple[str, ...]  # those that were earned
    steps: tuple[ScoreStep, ...]
    rounding: str

    @property
    def size(self) -> str:
        return sized(self.length, self.unit)

    @property
    def arithmetic(self) -> str:
        """Such as `500 bytes × 0.12 = 60`; nothing where the score is simply the length."""
        if not self.steps:
            return ""
        steps = " ".join(map(str, self.steps))
        return f"{self.size} {steps}{ROUNDING_WORDS.get(self.rounding, '')} = {self.value}"


def sized(length: int, unit: str) -> str:
    """Such as `1 byte` or `1200 chars`, with no comma for a leaderboard's script to trip over."""
    if length == 1:
        unit = unit.removesuffix("s")
    return f"{length} {unit}"


def exact(number: float | Decimal) -> Decimal:
    """The number as it was written, without trailing zeros."""
    return Decimal(format(WIDE.add(Decimal(str(number)).normalize(WIDE), 0), "f"))


def rank_key(score: Decimal, best: Best) -> Decimal:
    """The better score has the lower key."""
    if best == "highest":
        return score.copy_negate()
    return score


def behind(score: Decimal, other: Decimal, best: Best) -> Decimal:
    """By how much the score is worse than the other; negative if it is better."""
    return exact(WIDE.subtract(rank_key(score, best), rank_key(other, best)))


def entry_key(entry: Entry) -> Decimal:
    return rank_key(score_of(entry), entry.challenge.settings.best)


def length_of(entry: Entry, size: Size | None = None) -> int:
    """In the unit that its challenge scores by."""
    size = size or size_of_entry(entry)
    return size.chars if entry.challenge.settings.score == "chars" else size.bytes


def step_of(bonus: Bonus) -> ScoreStep | None:
    for operator, amount in (("×", bonus.multiplier), ("−", bonus.deduct), ("+", bonus.add)):
        if amount:
            return ScoreStep(operator, exact(amount))
    return None


def scored(entry: Entry, size: Size | None = None) -> Score:
    """What score.py gives; or else multipliers first, then deductions and penalties. Rounding comes last.

    A judged entry brings its review along. For any other, the challenge's hooks are asked now.
    """
    settings = entry.challenge.settings
    review = entry.review
    if review is None and entry.challenge.scores_by_code:
        with closing(Reference(entry.challenge, Cache())) as reference:
            review = reviewed(entry, reference).review
    review = review or SourceReview(earned=entry.bonus)
    if review.score is not None:
        steps = [ScoreStep("→", review.score)]
    else:
        steps = [*filter(None, (step_of(settings.bonus[name]) for name in review.earned))]
        steps.sort(key=lambda step: "×−+".index(step.operator))
    length = length_of(entry, size)
    value = Decimal(length)
    for operator, amount in steps:
        value = {"×": value * amount, "−": value - amount, "+": value + amount, "→": amount}[operator]
    if rounding := ROUNDINGS.get(settings.rounding):
        value = value.to_integral_value(rounding)
    return Score(exact(value), length, settings.score, review.earned, tuple(steps), settings.rounding)


def score_of(entry: Entry, size: Size | None = None) -> Decimal:
    return scored(entry, size).value


def arithmetic(entry: Entry, size: Size | None = None) -> str:
    score = scored(entry, size)
    return score.arithmetic or score.size


def version_scores(entry: Entry, sources: Sequence[bytes]) -> list[Decimal | None]:
    """Of other versions of the entry; None for one that breaks a rule, or that a hook fails on."""
    scores: list[Decimal | None] = [None] * len(sources)
    # One wait for a hook that hangs is enough.
    with closing(Reference(entry.challenge, Cache())) as reference, suppress(CodeLost):
        for index, source in enumerate(sources):
            scores[index] = _score_if_allowed(entry.with_source(source), reference)
    return scores


def entry_scores(entries: Sequence[Entry]) -> list[Decimal | None]:
    """Like `version_scores`, for any entries. Each challenge's code is started at most once."""
    places: dict[str, list[int]] = {}
    for place, entry in enumerate(entries):
        places.setdefault(entry.challenge.key, []).append(place)
    scores: list[Decimal | None] = [None] * len(entries)
    for own in places.values():
        with closing(Reference(entries[own[0]].challenge, Cache())) as reference:
            for place in own:
                with suppress(CodeLost):
                    scores[place] = _score_if_allowed(entries[place], reference)
    return scores


def sort_keys(entries: Sequence[Entry]) -> list[Decimal]:
    """The best has the lowest. An entry that cannot be scored comes last, and the judge then says why."""
    keys = []
    for entry, score in zip(entries, entry_scores(entries), strict=True):
        if score is None:
            keys.append(Decimal("Infinity"))
        else:
            keys.append(rank_key(score, entry.challenge.settings.best))
    return keys


def _score_if_allowed(entry: Entry, reference: Reference) -> Decimal | None:
    try:
        entry = reviewed(entry, reference)
    except CodeLost:
        raise
    except GolfError:
        return None
    if entry.breach:
        return None
    return score_of(entry)
