"""Put in front of an entry, and never imported. It prints some of the values that expressions take."""

import json
import os
import sys
from contextlib import suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _typeshed import Incomplete as Any

MOST_ROWS = 120  # of one site
DATA_EVERY = 3  # one row in so many also has the values that are no numbers
LONGEST_DATA = 3000  # characters
PLAIN = (int, bool, str, list, tuple, set, range)


def recorder(sites: "list[tuple[list[str], int]]") -> "Any":
    """Each site has the terms to evaluate beside it, and how many of the first may be any data."""
    # The entry may be run afresh for each case in one process, so the counts are kept outside it.
    state = vars(sys).setdefault(f"recorded {hash(str(sites))}", ({}, {}, {}, {}, set()))
    counts, numeric, rows, codes, printed = state

    def record(site: int, value: "Any", peek: "Any") -> "Any":
        number = value if type(value) in (int, bool) else None
        count, due, taken = counts.get((site, number), (0, 0, 0))
        if count < due or rows.get(site, 0) >= MOST_ROWS:
            counts[site, number] = count + 1, due, taken
            return value
        counts[site, number] = count + 1, int(count * 1.3) + 1, taken + 1
        rows[site] = rows.get(site, 0) + 1
        with suppress(Exception):
            names = visible(peek)
            data = {}
            if taken % DATA_EVERY == 0:
                data = data_of(site, value, names)
            say([site, number, bool(value), numbers_of(site, names), data])
        return value

    def say(message: "list[Any]") -> None:
        os.write(1, b"\n\0\3%b\n" % json.dumps(message).encode())

    def visible(peek: "Any") -> "dict[str, Any]":
        names = {**peek.__globals__}
        for name, cell in zip(peek.__code__.co_freevars, peek.__closure__ or (), strict=True):
            with suppress(ValueError):
                names[name] = cell.cell_contents
        return {name: item for name, item in names.items() if not hasattr(item, "__next__")}

    def evaluated(site: int, place: int, names: "dict[str, Any]") -> "Any":
        text = sites[site][0][place]
        try:
            if text not in codes:
                codes[text] = compile(text, "", "eval")
            return eval(codes[text], names)
        except Exception:
            return None

    def numbers_of(site: int, names: "dict[str, Any]") -> "dict[int, int]":
        """A term that was once no whole number is not evaluated again."""
        places = numeric.get(site, range(len(sites[site][0])))
        values = {place: evaluated(site, place, names) for place in places}
        numeric[site] = found = {place: item for place, item in values.items() if type(item) in (int, bool)}
        return found

    def data_of(site: int, value: "Any", names: "dict[str, Any]") -> "dict[int, int]":
        """The key of each term's value, and at -1 that of the site's. A value is printed only once."""
        values = {place: evaluated(site, place, names) for place in range(sites[site][1])} | {-1: value}
        keys = {}
        for place, item in values.items():
            if type(item) in PLAIN and (isinstance(item, int) or len(item) < LONGEST_DATA):
                text = repr([*item] if isinstance(item, range) else item)
                if len(text) <= LONGEST_DATA:
                    keys[place] = key = hash(text)
                    if key not in printed:
                        printed.add(key)
                        say([key, text])
        return keys

    return record
