"""A failure shows the first difference, however late it comes."""

import pytest

from golfbench.cases.sides import kept_sides
from golfbench.cases.values import LONGEST_KEPT
from golfbench.report.diff import failure_diff
from golfbench.workspace.settings import Settings

NUMBERS = [*range(50_000)]
FAULTY = [*NUMBERS[:30_000], -7, *NUMBERS[30_001:]]


def lines(numbers, ending=""):
    return "\n".join(f"{number}{ending}" for number in numbers)


@pytest.mark.parametrize(
    ("expected", "actual", "compare"),
    [
        pytest.param(lines(NUMBERS), lines(FAULTY), "default", id="lines"),
        pytest.param(lines(NUMBERS), lines(FAULTY, " "), "default", id="forgiven spaces"),
        pytest.param(lines(NUMBERS[::-1]), lines(FAULTY), "unordered", id="another order"),
        pytest.param(str(NUMBERS), str(FAULTY), "exact", id="one line"),
        pytest.param(NUMBERS, FAULTY, "default", id="data"),
        pytest.param(NUMBERS, str(FAULTY), "default", id="printed data"),
    ],
)
def test_a_late_difference_is_kept(expected, actual, compare):
    settings = Settings(compare=compare)
    sides = kept_sides(expected, actual, settings)
    assert max(map(len, sides)) < LONGEST_KEPT + 100
    wanted, given = [text for mark, text in failure_diff(*sides, settings) if mark in "-+"][:2]
    assert ("30000" in wanted, "-7" in given) == (True, True)


def test_a_short_expected_value_stays_data():
    expected, actual = kept_sides([0], NUMBERS, Settings())
    assert (expected, actual[:8]) == ([0], "[0, 1, 2")


@pytest.mark.parametrize("has_checker", [False, True])
def test_a_verdict_shows_the_late_difference_and_its_place(bench, has_checker):
    bench.add_cases("c", [("", lines(NUMBERS))])
    if has_checker:
        checker = (
            "from golfbench import Wrong\ndef check(case, output):\n"
            "    if output.text.split() != case.expected.split(): raise Wrong('no', expected=case.expected)"
        )
        bench.write({"reference/c/check.py": checker})
    source = "for n in range(50000):print(-7if n==30000else n)"
    failure = bench.judge("c", {"a.py": source})["a.py"]["failure"]
    note, first, *_ = failure["actual"].split("\n")
    assert note.endswith(f"from line {int(first) + 1:,}:")
    assert "29999\n30000\n" in failure["expected"]
    assert "29999\n-7\n" in failure["actual"]
