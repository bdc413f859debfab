"""Formulas that look their values up in a string or a list, which is worked out and not searched for."""

from collections.abc import Iterator

import numpy as np

from golfbench.formula.bank import Bank
from golfbench.formula.dialects import Lookups
from golfbench.formula.operators import NUMBER, Values

TRIED = 3  # indexes of each length
MOST_ITEMS = 256
_PRINTABLE = range(32, 127)
Items = list[int | None]  # None where no row looks


def sequence_lookups(bank: Bank, wanted: Values, length: int) -> Iterator[str]:
    """Such as `b'M8]-'[n%5]`, with an index of this length."""
    forms, ids = bank.dialect.lookups, bank.chosen(length, NUMBER)
    lowest = -MOST_ITEMS if forms.counts_from_end else 0
    for row, values in enumerate(bank.values):
        places = values.take(ids)
        ids = ids[(places >= lowest) & (places < MOST_ITEMS) & (places == np.trunc(places))]
        for earlier in np.flatnonzero(wanted[:row] != wanted[row])[-8:]:  # `_items` checks the others
            ids = ids[bank.values[earlier].take(ids) != values.take(ids)]
    table = bank.values[:, ids].astype(np.int64)
    sizes = np.maximum(table.max(axis=0, initial=0) + 1, -table.min(axis=0, initial=0))
    tried = 0
    for at in np.argsort(sizes, kind="stable")[:1000]:
        if items := _items(table[:, at].tolist(), [*map(int, wanted)], int(sizes[at])):
            yield from _spellings(forms, items, bank.text(ids[at]))
            tried += 1
            if tried == TRIED:
                return


def _items(places: list[int], wanted: list[int], size: int) -> Items | None:
    """None if two rows want different values in one place."""
    items: Items = [None] * size
    for place, value in zip(places, wanted, strict=True):
        if items[place] not in (None, value):
            return None
        items[place] = value
    return items


def _spellings(forms: Lookups, items: Items, index: str) -> Iterator[str]:
    values = [item for item in items if item is not None]
    least, most = min(values), max(values)
    if forms.number:
        yield forms.number.format(items=",".join(str(item or 0) for item in items), index=index)
    if forms.digit and least >= 0 and most <= 9:
        yield forms.digit.format(items="'" + "".join(str(item or 0) for item in items) + "'", index=index)
    # Each way to store the values as codes: what is added to each, and the text that takes it off again.
    offsets = {0: ""}
    for offset in (32 - least, 35 - least, 40 - least, 126 - most):
        offsets.setdefault(offset, f"{-offset:+}")
    if least >= 0 and most < 9:
        offsets[45] = "%9"
    for offset, ending in offsets.items():
        if least + offset >= 0 and most + offset < 128:
            codes = [ord("x") if item is None else item + offset for item in items]
            yield forms.code.format(items=_string(forms, codes), index=index) + ending


def _string(forms: Lookups, codes: list[int]) -> str:
    """A literal of printable characters, so that it survives being copied from a terminal."""
    if forms.is_c_string and codes[-1] == 0:
        codes = codes[:-1]
    quote = '"'
    if not forms.is_c_string and not forms.special and codes.count(ord("'")) <= codes.count(ord('"')):
        quote = "'"
    text = ""
    for code in reversed(codes):
        if code not in _PRINTABLE:
            width = 3 if text[:1].isdigit() else 1  # or the next digit would join the escape
            text = f"\\{code:0{width}o}{text}"
        elif chr(code) in (quote, "\\") or chr(code) + text[:1] in forms.special:
            text = f"\\{chr(code)}{text}"
        else:
            text = chr(code) + text
    return quote + text + quote
