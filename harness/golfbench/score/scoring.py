"""From a size to a score, in exact decimal arithmetic."""

import decimal
from decimal import Decimal

from golfbench.score.size import Size, size_of_entry
from golfbench.workspace.entries import Entry

ROUNDINGS = {"floor": decimal.ROUND_FLOOR, "ceiling": decimal.ROUND_CEILING, "nearest": decimal.ROUND_HALF_UP}


def exact(number: float | Decimal) -> Decimal:
    """The number as it was written, without trailing zeros."""
    return Decimal(format(Decimal(str(number)).normalize() + 0, "f"))


def length_of(entry: Entry, size: Size | None = None) -> int:
    """In the unit that its challenge scores by."""
    size = size or size_of_entry(entry)
    return size.chars if entry.challenge.settings.score == "chars" else size.bytes


def score_of(entry: Entry, size: Size | None = None) -> Decimal:
    """Multipliers come first, then deductions, then rounding."""
    bonuses = entry.challenge.bonuses(entry.bonus)
    score = Decimal(length_of(entry, size))
    for bonus in bonuses:
        score *= exact(bonus.multiplier or 1)
    score -= sum(exact(bonus.deduct or 0) for bonus in bonuses)
    if rounding := ROUNDINGS.get(entry.challenge.settings.rounding):
        score = score.to_integral_value(rounding)
    return exact(score)


def arithmetic(entry: Entry, size: Size) -> str:
    """How the score comes about, such as `500 bytes × 0.12 = 60`."""
    settings, bonuses = entry.challenge.settings, entry.challenge.bonuses(entry.bonus)
    steps = [f"{length_of(entry, size)} {settings.score}"]
    steps += [f"× {exact(bonus.multiplier)}" for bonus in bonuses if bonus.multiplier]
    steps += [f"− {exact(bonus.deduct)}" for bonus in bonuses if bonus.deduct]
    rounded = {"floor": ", rounded down,", "ceiling": ", rounded up,", "nearest": ", rounded,"}
    return f"{' '.join(steps)}{rounded.get(settings.rounding, '')} = {score_of(entry, size)}"
