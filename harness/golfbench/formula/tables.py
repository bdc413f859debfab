"""Formulas that look their values up in the bits of one number, which is worked out and not searched for."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from golfbench.formula.bank import Bank
from golfbench.formula.operators import Values

LONGEST_NUMBER = 4000  # bits, where numbers have no limit
TRIED = 3  # indexes of each length


def lookups(bank: Bank, wanted: Values, length: int) -> Iterator[str]:
    """Such as `1234>>n*3&7`, with an index of this length. Fields may overlap where they agree."""
    shift = next(operator for operator in bank.dialect.operators if operator.form == "{}>>{}")
    assert shift.right
    limit = LONGEST_NUMBER if bank.dialect.number is np.int64 else 31
    for offset in {min(0, int(wanted.min())), int(wanted.min())}:
        fields = [int(value) - offset for value in wanted]
        width, ids = max(fields).bit_length(), bank.chosen(length, shift.right)
        if not 0 < width < 31:
            continue
        for values in bank.values:
            places = values.take(ids)
            ids = ids[(places >= 0) & (places <= limit - width) & (places == np.trunc(places))]
        if not len(ids):
            continue
        table = bank.values[:, ids].astype(np.int16)
        for first, second in combinations(range(len(fields)), 2):
            clashes = [
                gap for gap in range(1 - width, width) if _clash(fields[first], fields[second], gap, width)
            ]
            if not len(ids):
                break
            allowed = np.ones(2 * width + 1, bool)
            allowed[[gap + width for gap in clashes]] = False
            agrees = allowed[np.clip(table[second] - table[first], -width, width) + width]
            ids, table = ids[agrees], table[:, agrees]
        tops = (table + np.log2(np.array(fields) + 1e-99)[:, None]).max(axis=0, initial=0)
        for at in np.argsort(tops)[:TRIED]:
            number = 0
            for field, place in zip(fields, table[:, at].tolist(), strict=True):
                number |= field << place
            text = f"{min(str(number), hex(number), key=len)}>>{bank.text(ids[at])}&{2**width - 1}"
            if offset:
                text = f"({text}){offset:+}"
            yield text


def _clash(first: int, second: int, gap: int, width: int) -> bool:
    """Whether two fields differ where they overlap, if the second starts `gap` bits higher."""
    if gap < 0:
        return _clash(second, first, -gap, width)
    return first >> gap != second % (1 << (width - gap))
