"""A table of inputs and wanted values, as it is typed."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from golfbench.cases.literals import BOOLEANS
from golfbench.errors import GolfError
from golfbench.formula.bank import Term
from golfbench.formula.dialects import Dialect
from golfbench.formula.goals import Distinct, Exact, Goal, OneOfEach, SameTruth
from golfbench.text import counted

Match = Literal["exact", "truth", "distinct"]
MOST_VALUES, MOST_VARIABLES = 128, 8
_NUMBER = re.compile(r"[-+]?(0x[0-9a-f]{1,30}|[0-9]{1,30})", re.IGNORECASE)


class Question(NamedTuple):
    dialect: Dialect
    terms: list[Term]
    goal: Goal


def question(
    dialect: Dialect, variables: Sequence[str], want: str | None, match: Match, below: int | None
) -> Question:
    columns = _variables(variables)
    count = len(next(iter(columns.values())))
    if want is None and match != "distinct":
        raise GolfError("say which values are wanted, as in --want=4,0,7")
    if below is not None and match != "distinct":
        raise GolfError("--below has no effect without --match distinct")
    wanted: list[tuple[int, ...]] = [(row,) for row in range(count)]  # each row a value of its own
    if want is not None:
        wanted = _options(want, "--want")
    sizes = {name: len(values) for name, values in columns.items()} | {"--want": len(wanted)}
    for name, size in sizes.items():
        if size != count:
            raise GolfError(f"{name} has {counted(size, 'value')}, but {next(iter(columns))} has {count}")
    if count > MOST_VALUES:
        raise GolfError(f"{count} values are too many; the most is {MOST_VALUES}")
    for value in (value for values in (*columns.values(), *wanted) for value in values):
        if not dialect.smallest <= value < dialect.largest:
            raise GolfError(f"{value} is too large; in {dialect.name}, values stay below {dialect.largest:,}")
    if match == "truth":
        wanted = [tuple({int(bool(option)) for option in options}) for options in wanted]
    table = _merged(columns, wanted)
    # A large value is the hardest to hit by chance, so it is tried first.
    rows = sorted(table, key=lambda row: -min(map(abs, table[row]), default=-1))
    if match == "truth":  # and only a false value is hard to hit
        rows.reverse()
    terms = [Term(name, [row[place] for row in rows], len(name)) for place, name in enumerate(columns)]
    return Question(dialect, terms, _goal(dialect, [table[row] for row in rows], match, below))


def _goal(dialect: Dialect, wanted: list[tuple[int, ...]], match: Match, below: int | None) -> Goal:
    if all(len(options) == 1 for options in wanted):
        values = [options[0] for options in wanted]
        if match == "truth":
            return SameTruth([*map(bool, values)])
        if match == "exact":
            return Exact(np.array(values, dialect.number))
        if below is not None and below < len({*values}):
            raise GolfError(f"{len({*values})} different values do not fit below {below}")
        return Distinct(values, below or 2 * len({*values}))
    if match != "exact":
        raise GolfError(f"--match {match} takes no alternatives; leave out the inputs that do not matter")
    return OneOfEach(wanted)


def _merged(
    columns: dict[str, list[int]], wanted: list[tuple[int, ...]]
) -> dict[tuple[int, ...], tuple[int, ...]]:
    table: dict[tuple[int, ...], tuple[int, ...]] = {}
    for row, options in zip(zip(*columns.values(), strict=True), wanted, strict=True):
        before = table.get(row) or options
        table[row] = tuple(option for option in before if option in (options or before))
        if before and not table[row]:
            given = ", ".join(f"{name}={value}" for name, value in zip(columns, row, strict=True))
            raise GolfError(f"{given} comes twice, with different targets: {before[0]} and {options[0]}")
    return table


def _variables(variables: Sequence[str]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    if len(variables) > MOST_VARIABLES:
        raise GolfError(f"{len(variables)} variables are too many; the most is {MOST_VARIABLES}")
    for variable in variables:
        name, sign, listed = variable.partition("=")
        if not sign or not re.fullmatch(r"[A-Za-z_][A-Za-z_0-9]{0,19}", name := name.strip()):
            raise GolfError(f"{variable[:40]!r} is no variable with its values, such as n=1,2,3")
        if name in columns:
            raise GolfError(f"the variable {name} is given twice")
        options = _options(listed, name)
        if any(len(values) != 1 for values in options):
            raise GolfError(f"{name}: only --want takes alternatives; write the characters as '|' and '?'")
        columns[name] = [values[0] for values in options]
    return columns


def _options(listed: str, name: str) -> list[tuple[int, ...]]:
    """The values that each place may have. Without a comma, a word stands for its characters."""
    listed = listed.strip()
    if listed[:1] + listed[-1:] in ("[]", "()") and "," in listed:
        listed = listed[1:-1]
    if re.fullmatch(r"""(["'])((?!\1).)+\1""", listed):
        return [(ord(character),) for character in listed[1:-1]]
    if re.fullmatch(r"[^\W\d]\w+", listed) and listed.lower() not in BOOLEANS:
        return [(ord(character),) for character in listed]
    items = [match[0].strip() for match in re.finditer(r"""(?:'.'|"."|[^,])+|(?<=,)(?=,)|^(?=,)""", listed)]
    if not items:
        raise GolfError(f"{name} has no values")
    return [_alternatives(item, name) for item in items]


def _alternatives(item: str, name: str) -> tuple[int, ...]:
    """None at all for `?`, which allows anything."""
    if item == "?":
        return ()
    parts = re.findall(r"""(?:'.'|"."|[^|])+""", item) or [""]
    return tuple(_value(part.strip(), name) for part in parts)


def _value(item: str, name: str) -> int:
    if _NUMBER.fullmatch(number := item.replace("−", "-")):
        return int(number, 16 if "x" in number.lower() else 10)
    if len(item) == 1 or re.fullmatch(r"""(['"]).\1""", item):
        return ord(item[len(item) // 2])
    if item.lower() in BOOLEANS:
        return int(BOOLEANS[item.lower()])
    raise GolfError(f"{name}: {item[:40]!r} is neither a whole number nor one character")
