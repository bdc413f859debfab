"""Operators run backwards: if the result lies from `low` to `high`, where does the open operand `x` lie?

Each rule takes the bounds and the other operand: `a` on the left or `b` on the right. It may give bounds that
are too wide, but never too narrow. A low bound above the high one says that no `x` will do. The caller rounds
the bounds to whole numbers, where the language has no others.
"""

from typing import Any

import numpy as np

from golfbench.formula.operators import LARGEST, Bounds, Rule, absent

INFINITY = np.inf
ANYTHING = (-INFINITY, INFINITY)
_SLACK = 1e-9  # for the rounding of a logarithm or a root


def holds(low: Any, high: Any, value: Any) -> Any:
    return (low <= value) & (value <= high)


def only_if(is_possible: Any, bounds: Bounds = ANYTHING) -> Bounds:
    return np.where(is_possible, bounds[0], INFINITY), bounds[1]


def either(condition: Any, if_so: Bounds, if_not: Bounds) -> Bounds:
    return np.where(condition, if_so[0], if_not[0]), np.where(condition, if_so[1], if_not[1])


def hull(first: Bounds, second: Bounds) -> Bounds:
    """Bounds that hold both."""
    both = np.minimum(first[0], second[0]), np.maximum(first[1], second[1])
    return either(first[0] <= first[1], either(second[0] <= second[1], both, first), second)


def _between(one: Any, other: Any) -> Bounds:
    return np.minimum(one, other), np.maximum(one, other)


def _sizes(low: Any, high: Any) -> Bounds:
    """The bounds of the absolute value."""
    return np.maximum(np.maximum(low, -high), 0), np.maximum(-low, high)


def _real(values: Any) -> Any:
    return values.astype(np.float64, copy=False)


def _whole(values: Any) -> Any:
    return values.astype(np.int64, copy=False)


def _rounded(low: Any, high: Any) -> Bounds:
    return np.ceil(low - _SLACK), np.floor(high + _SLACK)


def possible(rule: Rule) -> Rule:
    """Only whether any `x` will do, for an operator that wraps `x` around before it uses it."""

    def without_bounds(low: Any, high: Any, other: Any) -> Bounds:
        low, high = rule(low, high, other)
        return only_if(low <= high)

    return without_bounds


# Sums and products


def same(low: Any, high: Any, _: Any) -> Bounds:
    return low, high


def negated(low: Any, high: Any, _: Any) -> Bounds:
    return -high, -low


def inverted(low: Any, high: Any, _: Any) -> Bounds:
    return -1 - high, -1 - low


def addend(low: Any, high: Any, b: Any) -> Bounds:
    b = _real(b)
    return low - b, high - b


def minuend(low: Any, high: Any, b: Any) -> Bounds:
    b = _real(b)
    return low + b, high + b


def subtrahend(low: Any, high: Any, a: Any) -> Bounds:
    a = _real(a)
    return a - high, a - low


def factor(low: Any, high: Any, b: Any) -> Bounds:
    b = _real(b)
    bounds = _between(low / b, high / b)
    if b.all():
        return bounds
    return either(b == 0, only_if(holds(low, high, 0)), bounds)


def floor_dividend(low: Any, high: Any, b: Any) -> Bounds:
    b = _real(b)
    return only_if(b != 0, _between(low * b, (high + 1) * b - np.sign(b)))


def floor_divisor(low: Any, high: Any, a: Any) -> Bounds:
    return real_divisor(low, high + 1, a)


def truncated_dividend(low: Any, high: Any, b: Any) -> Bounds:
    b = _real(b)
    spare = b - np.sign(b)
    return only_if(b != 0, _between(low * b - spare * (low <= 0), high * b + spare * (high >= 0)))


def truncated_divisor(low: Any, high: Any, a: Any) -> Bounds:
    return real_divisor(low - (low <= 0), high + (high >= 0), a)


def _widened(low: Any, high: Any) -> Bounds:
    """For the rounding of a product or a quotient of doubles."""
    return low - np.abs(low) * 1e-15, high + np.abs(high) * 1e-15


def real_factor(low: Any, high: Any, b: Any) -> Bounds:
    return factor(*_widened(low, high), b)


def real_dividend(low: Any, high: Any, b: Any) -> Bounds:
    low, high = _widened(low, high)
    return only_if(b != 0, _between(low * b, high * b))


def real_divisor(low: Any, high: Any, a: Any) -> Bounds:
    a = _real(a)
    return either(holds(low, high, 0), ANYTHING, only_if(a != 0, _widened(*_between(a / low, a / high))))


# Remainders


def floor_modulo_dividend(low: Any, high: Any, b: Any) -> Bounds:
    return only_if(((b > 0) & (high >= 0) & (low < b)) | ((b < 0) & (low <= 0) & (high > b)))


def _largest_modulus(low: Any, high: Any, a: Any) -> Any:
    """It divides the difference between `a` and the remainder, unless that is 0."""
    return np.where(holds(low, high, a), INFINITY, np.maximum(a - low, high - a))


def floor_modulus(low: Any, high: Any, a: Any) -> Bounds:
    largest = _largest_modulus(low, high, _real(a))
    return np.where(low > 0, low + 1, -largest), np.where(high < 0, high - 1, largest)


def remainder_dividend(low: Any, high: Any, b: Any) -> Bounds:
    bounds = np.where(low > 0, low, -INFINITY), np.where(high < 0, high, INFINITY)
    return only_if(np.abs(_real(b)) > _sizes(low, high)[0], bounds)


def remainder_modulus(low: Any, high: Any, a: Any) -> Bounds:
    a = _real(a)
    largest = _largest_modulus(low, high, a)
    is_in_reach = (low <= np.maximum(a, 0)) & (high >= np.minimum(a, 0))
    return only_if(is_in_reach & (largest > _sizes(low, high)[0]), (-largest, largest))


# Shifts and powers


def _scale(count: Any) -> Any:
    return _real(1 << _whole(np.clip(count, 0, 60)))


def shifted_left(low: Any, high: Any, b: Any) -> Bounds:
    scale = _scale(b)
    return only_if(b >= 0, (low / scale, high / scale))


def shifted_right(low: Any, high: Any, b: Any) -> Bounds:
    scale = _scale(b)
    return only_if(b >= 0, (low * scale, (high + 1) * scale - 1))


def word_shifted_right(low: Any, high: Any, b: Any) -> Bounds:
    return shifted_right(low, high, b & 31)


def left_count(low: Any, high: Any, a: Any) -> Bounds:
    least, most = factor(low, high, a)
    counts = _rounded(np.log2(np.maximum(least, 1)), np.log2(np.maximum(most, 1)))
    return only_if((least <= most) & (most >= 1), counts)


def right_count(low: Any, high: Any, a: Any) -> Bounds:
    # A negative number shifts as its complement does.
    low, high = either(a < 0, inverted(low, high, a), (low, high))
    a = _real(np.where(a < 0, ~a, a))
    fewest = np.log2(np.maximum(a / np.maximum(high + 1, 1), 1))
    most = np.where(low > 0, np.log2(np.maximum(a / np.maximum(low, 1), 0.5)), INFINITY)
    return only_if(high >= 0, _rounded(fewest, most))


def two_way_shifted(forwards: Rule, backwards: Rule) -> Rule:
    """In Ruby, a negative count shifts the other way."""
    return lambda low, high, b: either(b < 0, backwards(low, high, -b), forwards(low, high, b))


def two_way_count(forwards: Rule, backwards: Rule) -> Rule:
    return lambda low, high, a: hull(forwards(low, high, a), negated(*backwards(low, high, a), a))


def base(low: Any, high: Any, b: Any) -> Bounds:
    smallest, largest = _sizes(low, high)
    root = 1 / np.maximum(_real(b), 1)
    least, most = _rounded(smallest**root * (1 - _SLACK), largest**root * (1 + _SLACK))
    return either(b == 0, only_if(holds(low, high, 1)), only_if((b > 0) & (least <= most), (-most, most)))


def exponent(low: Any, high: Any, a: Any) -> Bounds:
    smallest, largest = _sizes(low, high)
    size = np.abs(_real(a))
    step = np.log2(np.maximum(size, 2))
    counts = _rounded(np.log2(np.maximum(smallest, 1)) / step, np.log2(np.maximum(largest, 0.5)) / step)
    return either(size < 2, only_if(smallest <= 1, (0, INFINITY)), counts)


# Bits


def _common_bits(low: Any, high: Any) -> tuple[Any, Any]:
    """The high bits that all whole numbers within the bounds share, and a mask of the other bits."""
    if (low == high).all():
        return _whole(low), np.int64(0)
    low, high = _whole(np.maximum(low, -LARGEST)), _whole(np.minimum(high, LARGEST))
    differing = low ^ high
    unknown = np.where(differing < 0, -1, (1 << _whole(np.frexp(_real(differing))[1])) - 1)
    return low & ~unknown, unknown


def xor_operand(low: Any, high: Any, b: Any) -> Bounds:
    known, unknown = _common_bits(low, high)
    if not unknown.any():
        value = _real(known ^ b)
        return value, value
    least = (known ^ b) & ~unknown
    return either(unknown < 0, ANYTHING, (least, least | unknown))


def and_operand(low: Any, high: Any, b: Any) -> Bounds:
    known, _ = _common_bits(low, high)
    return only_if(known & ~b == 0, either(b < 0, (low, high + ~b), ANYTHING))


def or_operand(low: Any, high: Any, b: Any) -> Bounds:
    known, unknown = _common_bits(low, high)
    return only_if(b & ~(known | unknown) == 0, either(b < 0, ANYTHING, (low - b, high)))


def on_words(rule: Rule) -> Rule:
    """JavaScript's operators on bits drop an operand's fraction, and all but 32 of its bits."""
    return possible(lambda low, high, b: rule(np.ceil(low), np.floor(high), _whole(b).astype(np.int32)))


# Tests


def _split(is_below_allowed: Any, is_above_allowed: Any, last_below: Any, first_above: Any) -> Bounds:
    low = np.where(is_below_allowed, -INFINITY, first_above)
    high = np.where(is_above_allowed, INFINITY, last_below)
    return low, high


def less(low: Any, high: Any, b: Any) -> Bounds:
    b = _real(b)
    return _split(holds(low, high, 1), holds(low, high, 0), np.nextafter(b, -INFINITY), b)


def at_most(low: Any, high: Any, b: Any) -> Bounds:
    b = _real(b)
    return _split(holds(low, high, 1), holds(low, high, 0), b, np.nextafter(b, INFINITY))


def more(low: Any, high: Any, b: Any) -> Bounds:
    return at_most(1 - high, 1 - low, b)


def at_least(low: Any, high: Any, b: Any) -> Bounds:
    return less(1 - high, 1 - low, b)


def equal(low: Any, high: Any, b: Any) -> Bounds:
    return either(holds(low, high, 0), ANYTHING, only_if(holds(low, high, 1), (b, b)))


def unequal(low: Any, high: Any, b: Any) -> Bounds:
    return equal(1 - high, 1 - low, b)


def zero(low: Any, high: Any, _: Any) -> Bounds:
    return equal(low, high, 0)


def order(low: Any, high: Any, _: Any) -> Bounds:
    return only_if((low <= 1) & (high >= -1))


# Short circuits and fragments


def before_or(low: Any, high: Any, b: Any) -> Bounds:
    return hull((low, high), only_if(holds(low, high, b), (0, 0)))


def after_or(low: Any, high: Any, a: Any) -> Bounds:
    return either(a != 0, only_if(holds(low, high, a)), (low, high))


def before_and(low: Any, high: Any, b: Any) -> Bounds:
    return either(holds(low, high, b), ANYTHING, only_if(holds(low, high, 0), (0, 0)))


def after_and(low: Any, high: Any, a: Any) -> Bounds:
    return either(a == 0, only_if(holds(low, high, 0)), (low, high))


def condition(low: Any, high: Any, b: Any) -> Bounds:
    return either(holds(low, high, b), ANYTHING, only_if(low <= absent(b), (0, 0)))


def after_condition(low: Any, high: Any, a: Any) -> Bounds:
    return either(a == 0, only_if(low <= absent(a)), (low, high))


def item_index(low: Any, high: Any, b: Any) -> Bounds:
    return only_if(holds(low, high, b) | (low <= absent(b)), (-2, 1))


def item(low: Any, high: Any, a: Any) -> Bounds:
    return only_if(holds(-2, 1, a), after_condition(low, high, a & 1))


def before_else(low: Any, high: Any, b: Any) -> Bounds:
    return np.where(holds(low, high, b), absent(b), low), high


def after_else(low: Any, high: Any, a: Any) -> Bounds:
    return either(a == absent(a), (low, high), only_if(holds(low, high, a)))


def before_last_link(comparison: Rule) -> Rule:
    """`x` is the chain so far, and `comparison` is the rule for the left operand of the last test."""
    return lambda low, high, b: either(holds(low, high, 0), ANYTHING, _present(comparison(low, high, b), b))


def after_last_link(comparison: Rule) -> Rule:
    return lambda low, high, a: either(a == absent(a), only_if(holds(low, high, 0)), comparison(low, high, a))


def before_link(comparison: Rule) -> Rule:
    def rule(low: Any, high: Any, b: Any) -> Bounds:
        is_true = _present(comparison(1, 1, b), b)
        return either(low <= absent(b), ANYTHING, only_if(holds(low, high, b), is_true))

    return rule


def after_link(comparison: Rule) -> Rule:
    def rule(low: Any, high: Any, a: Any) -> Bounds:
        least, most = comparison(1, 1, a)
        is_true = np.maximum(low, least), np.minimum(high, most)
        return either(low <= absent(a), ANYTHING, only_if(a != absent(a), is_true))

    return rule


def _present(bounds: Bounds, like: Any) -> Bounds:
    return np.maximum(bounds[0], max(absent(like) + 1, -LARGEST)), bounds[1]
