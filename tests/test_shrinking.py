"""Only an entry's own slowness cuts the shrinking of its failure short."""

from types import SimpleNamespace

import pytest

from golfbench.authoring import Case
from golfbench.cases import shrink


@pytest.mark.parametrize(
    ("seconds", "batch", "smallest"),
    [
        pytest.param([0.01, 0.01, 0.01], ["a", "aa", "aaa"], "x", id="quick"),
        pytest.param([9, 0.01, 0.01], ["a", "aa", "aaa"], "x", id="the machine stalls at first"),
        pytest.param([0.01, 0.01, 9], ["a", "aa", "aaa"], "x", id="the machine stalls at last"),
        pytest.param([2, 2, 2], ["a", "aa", "aaa"], "aaaaxaaa", id="slow"),
        pytest.param([0.01, 0.01, 9], ["a", "aa", "aax"], "aax", id="slow to fail"),
    ],
)
def test_a_stall_is_not_taken_for_a_slow_entry(monkeypatch, seconds, batch, smallest):
    spent, script = [], iter(seconds)
    monkeypatch.setattr(shrink, "time", SimpleNamespace(monotonic=lambda: sum(spent)))
    reference = SimpleNamespace(
        facts=SimpleNamespace(has_validator=True),
        challenge=SimpleNamespace(validators=lambda _: ()),
        ask=lambda _, given, validators: Case(given),
    )

    def still_fails(case):
        spent.append(next(script, 0.01))
        return "x" in case.input

    assert shrink.shrink(reference, (), Case("aaaaxaaa"), [*map(Case, batch)], still_fails).input == smallest


LONG_INPUTS = """
def inputs(rng):
    return "a" * rng.randint(20, 30) + "x"
"""
BONUS = 'cases = 6\n[bonus.long]\nmultiplier = 0.5\ninputs = "long:inputs"\n'


@pytest.mark.parametrize(
    ("shrinker", "is_used"),
    [("[given[1:]] if given[1:] else []", True), ("[int(given)]", False)],
    ids=["it fits", "it raises"],
)
def test_a_bonus_generator_may_have_its_own_shrinker(bench, shrinker, is_used):
    bench.add_cases("c", [("aa", "aa")], BONUS)
    long_inputs = f"{LONG_INPUTS}\ndef shrink_input(given):\n    return {shrinker}\n"
    bench.write({"reference/c/solve.py": "solve = lambda text: text", "reference/c/long.py": long_inputs})
    item = bench.judge("c", {"a.py": "print(input().strip('x'))"}, "--bonus", "long")["a.py"]
    assert (item["verdict"], item["failure"]["input"] == "x") == ("wrong", is_used)
