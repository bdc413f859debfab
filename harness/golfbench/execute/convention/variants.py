"""Which inputs a language's own way of calling can take without losing anything."""

from collections.abc import Sequence
from typing import Any

from golfbench.execute.convention.context import ConventionContext
from golfbench.execute.convention.forms import leaves, nesting_of, outline_of
from golfbench.execute.convention.spec import InputSpec
from golfbench.long_integers import json_text
from golfbench.workspace.phrases import Grouping

LARGEST_EXACT = 2**53  # of the integers that floating point holds


def suits(spec: InputSpec, columns: Sequence[Sequence[Any]], context: ConventionContext) -> bool:
    """`columns` has each argument's values. A variant that is not named here suits any input."""
    values = [value for column in columns for value in column]
    if spec.grouping in (Grouping.ONE_LIST, Grouping.FLAT_LIST):
        values = [[*row] for row in zip(*columns, strict=False)]
    lists = [value for value in values if isinstance(value, list)]
    is_plain = not spec.forms
    match spec.variant:
        case "sets":
            # A set of small numbers comes out sorted, and that may be the task.
            has_order = any(isinstance(case.expected, list) for case in context.cases)
            is_free = context.settings.is_unordered or not has_order
            return is_plain and is_free and bool(lists) and all(map(_is_distinct, lists))
        case "complex numbers":
            return is_plain and _are_numbers(lists) and all(map(_holds_pairs, lists))
        case "numpy arrays":
            return is_plain and _are_numbers(lists) and all(map(_is_rectangular, lists))
        case "empty last call" | "raised limits":
            return is_plain
    return True


def _is_distinct(items: list[Any]) -> bool:
    return len(set(map(json_text, items))) == len(items)


def _are_numbers(lists: list[Any]) -> bool:
    parts = leaves(lists)
    return bool(parts) and all(type(part) in (int, float) and abs(part) < LARGEST_EXACT for part in parts)


def _holds_pairs(items: list[Any]) -> bool:
    if nesting_of(items) == 1:
        return len(items) in (0, 2)
    return all(isinstance(item, list) and _holds_pairs(item) for item in items)


def _is_rectangular(items: list[Any]) -> bool:
    rows = [item for item in items if isinstance(item, list)]
    return len(set(map(outline_of, items))) <= 1 and all(map(_is_rectangular, rows[:1]))
