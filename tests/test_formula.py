import re
from contextlib import closing, suppress
from itertools import product
from random import Random

import numpy as np
import pytest

from golfbench.formula.bank import Bank, Term
from golfbench.formula.branches import conditionals
from golfbench.formula.checking import values_of
from golfbench.formula.dialects import DIALECTS, PYTHON
from golfbench.formula.finder import Finder
from golfbench.formula.goals import Exact, SameTruth
from golfbench.formula.operators import PARTIAL, VARIES, failed
from golfbench.formula.question import Question, question
from golfbench.formula.search import FormulaSearch, OutOfReach
from golfbench.formula.sequences import sequence_lookups
from support import needs, until

pytestmark = pytest.mark.filterwarnings("ignore")
LANGUAGES = [
    pytest.param(name, marks=needs(program))
    for name, program in (("python", "sh"), ("javascript", "node"), ("ruby", "ruby"), ("c", "gcc"))
]
INPUTS = [-7, 0, 2, 3, 11, 40]


def bank_of(dialect, longest, inputs=INPUTS, numbers_below=10):
    bank = Bank(dialect, [Term("n", inputs, 1)], numbers_below, 50 << 20)
    while bank.longest < longest:
        [*bank.grow()]
    return bank


def shortest(bank, goal, most):
    search = FormulaSearch(bank, goal, 1 << 28)
    return next(
        (text for length in range(1, most + 1) for task in search.tasks(length) for text in task()), None
    )


def values(text, inputs=INPUTS, **more):
    return [eval(text, {"n": n, **more}) for n in inputs]


@pytest.mark.slow
def test_nothing_that_python_accepts_is_shorter():
    """Every text of up to five characters, against a search that keeps only two."""
    best, bank = {}, bank_of(PYTHON, 2, numbers_below=100)
    for length in range(1, 6):
        for text in map("".join, product("n37-~+*%&^<>/", repeat=length)):
            if "n" in text and not re.search(r"\d\d|(?<!/)/(?!/)|\*\*.*\*\*|[<>].+[<>]", text):
                with suppress(Exception):
                    if all(isinstance(value, int) and abs(value) < 2**53 for value in values(text)):
                        best.setdefault(tuple(values(text)), text)
    assert len(best) > 300
    for wanted, text in Random(0).sample([*best.items()], 150):
        found = shortest(bank, Exact(np.array(wanted, np.int64)), len(text))
        assert found and values(found) == [*wanted], text


@pytest.mark.parametrize("kind", ["exact", "truth"])
@pytest.mark.slow
def test_the_search_reaches_past_its_bank(kind):
    inputs = [*range(-3, 25, 2)]
    large, small = bank_of(PYTHON, 7, inputs), bank_of(PYTHON, 4, inputs)
    for id_ in Random(1).sample([*large.chosen(7, 0, VARIES, PARTIAL)], 25):
        wanted = large.values[:, id_]
        found = shortest(small, Exact(wanted) if kind == "exact" else SameTruth(wanted != 0), 7)
        assert found, large.text(id_)
        assert [*map(int if kind == "exact" else bool, values(found, inputs))] == [
            *(wanted if kind == "exact" else wanted != 0)
        ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.slow
def test_kept_values_are_the_interpreters_own(language):
    dialect = DIALECTS[language]
    bank, rng = bank_of(dialect, 7), Random(0)
    signs = {operator.form.format("", "").strip()[:3] for operator in dialect.operators} - {"()", "[]"} | {
        "("
    }
    texts = {bank.text(id_): id_ for id_ in rng.sample([*bank.chosen(7, 0, lacks=PARTIAL)], 4000)}
    chosen = [text for sign in signs for text in [text for text in texts if sign in text and "n" in text][:4]]
    # One run for all: each formula with a weight of its own
    whole = "+".join(f"({text})%101*{weight}" for weight, text in enumerate(chosen, 1))
    remainder = np.mod if language in ("python", "ruby") else np.fmod
    expected = sum(
        remainder(bank.values[:, texts[text]], 101) * weight for weight, text in enumerate(chosen, 1)
    )
    assert len(chosen) > 30
    assert values_of(Question(dialect, bank.terms, None), whole) == pytest.approx([*expected])


@pytest.mark.parametrize(
    ("typed", "codes"),
    [
        ("1, -2,0x10,", [1, -2, 16]),
        ("[1,2,3]", [1, 2, 3]),
        ("abc", [97, 98, 99]),
        ("a,'1',','", [97, 49, 44]),
        ("'1 2'", [49, 32, 50]),
    ],
)
def test_values_as_people_type_them(typed, codes):
    assert question(PYTHON, [f"n={typed}"], "3,2,1", "exact", None).terms[0].values == codes


def formulas(bench, *arguments):
    done = bench.golf("formula", *arguments, "--json", "--seconds", 60, cwd=bench.temporary)
    assert (done.status, done.json["format"]) == (0, 1), done
    found = done.json["formulas"]
    assert [item["bytes"] for item in found] == sorted(len(item["text"]) for item in found)
    assert done.json["complete"][0]["bytes"] >= found[0]["bytes"] - 1
    return found[0]["text"]


@pytest.mark.slow
def test_each_kind_of_target(bench):
    assert values(text := formulas(bench, "n=1,2,3", "--want=4,0,7"), [1, 2, 3]) == [4, 0, 7]
    assert len(text) <= 7
    assert formulas(bench, "n=1,2,3,4,5,6", "--want=1,1,0,1,1,0", "--match", "truth") == "n%3"
    assert formulas(bench, "n=5,6,7,9", "--want=1|2,?,3|9,5") in ("n-4", "n^4")
    indexes = values(formulas(bench, "n=NESW", "--match", "distinct", "--below", 4), b"NESW")
    assert sorted(indexes) == [0, 1, 2, 3]
    assert formulas(bench, "x=-1,2,3,9", "yy=5,-6,70,1", "--want=-6,8,-67,8") == "x-yy"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.slow
def test_each_language_divides_in_its_own_way(bench, language):
    text = formulas(bench, "n=-7,-1,5,9,20,31", "--want=-2,0,1,3,6,10", "--language", language)
    assert (text == "n/3") == (language == "c")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["n=1,2,3", "--want=1,2"], "--want has 2 values, but n has 3"),
        (["n=1,2", "m=1", "--want=1,2"], "m has 1 value"),
        (["n=1,2,1", "--want=5,6,7"], "n=1 comes twice"),
        (["n=" + ",".join(map(str, range(999))), "--want=" + "1," * 999], "too many"),
        (["n=1.5", "--want=1"], "neither a whole number"),
        (["1,2", "--want=1,2"], "no variable"),
        (["if=1,2", "--want=1,2"], "cannot be a variable"),
        (["n=1,2"], "--want"),
        (["n=99999999999", "--want=1", "--language", "c"], "too large"),
        (["n=1", "--want=1", "--language", "perl"], "not for perl"),
    ],
)
def test_a_bad_table_is_refused(bench, arguments, words):
    assert bench.golf("formula", *arguments).refuses(words)


@pytest.mark.slow
def test_an_interrupt_keeps_what_was_found(bench):
    table = ["n=3,9,14,22,31,40,57,66", "--want=5,1,13,0,9,12,3,7"]
    with bench.running("formula", *table, "--seconds", "600") as printed:
        until(lambda: re.search(r"\d  \S", printed()))
    text = re.search(r"The shortest has \d+ bytes: (.*)", printed())[1]
    assert values(text, [3, 9, 14, 22, 31, 40, 57, 66]) == [5, 1, 13, 0, 9, 12, 3, 7]


@pytest.mark.parametrize("language", DIALECTS)
def test_no_inverse_rules_out_an_operand_that_works(language):
    dialect, rng = DIALECTS[language], np.random.default_rng(0)
    bank = bank_of(dialect, 1)
    for operator in dialect.operators:
        left, right = rng.integers(-9, 10, (2, 1, 2000)) ** rng.integers(1, 3, (2, 1, 2000))
        operands = left.astype(dialect.number), right.astype(dialect.number)
        results, is_sound = bank.computed(operator, *operands)
        is_sound &= results[0] != failed(results)
        below, above = rng.choice([0, 0, 1, 5], (2, 1, 2000))
        for side in operator.sides:
            if inverse := operator.meaning.inverses[side]:
                low, high = inverse.rule(results - 1.0 * below, results + 1.0 * above, operands[1 - side])
                is_within = (low <= operands[side]) & (operands[side] <= high)
                assert is_within[0][is_sound].all(), (operator.form, side)


@pytest.mark.parametrize("language", DIALECTS)
def test_holes_find_what_a_larger_bank_keeps(language):
    large, small = bank_of(DIALECTS[language], 6), bank_of(DIALECTS[language], 3)
    for id_ in Random(2).sample([*large.chosen(6, 0, VARIES, PARTIAL)], 12):
        wanted = large.values[:, id_]
        if (wanted == np.trunc(wanted)).all():
            assert shortest(small, Exact(wanted), 6), large.text(id_)


@needs("node")
@needs("ruby")
@needs("gcc")
@pytest.mark.parametrize(
    ("language", "planted"),
    [
        ("python", "2<n<9"),
        ("python", "n and 60//n"),
        ("python", "n%3or 47"),
        ("python", "[n//2,3*n+1][n%2]"),
        ("python", "n*n if n%3else-n"),
        ("javascript", "n%3?n*n:77"),
        ("javascript", "n&&60%n"),
        ("c", "n?60/n:77"),
        ("ruby", "n>4?n*n:77"),
    ],
)
def test_chains_conditionals_and_short_circuits(language, planted):
    dialect, terms = DIALECTS[language], [Term("n", [*range(-2, 14)], 1)]
    wanted = values_of(Question(dialect, terms, None), planted)
    goal, bank = Exact(np.array(wanted, dialect.number)), bank_of(dialect, 5, terms[0].values, 100)
    found = [*conditionals(bank, goal, 0), shortest(bank, goal, min(len(planted), 9))]
    text = min(filter(None, found), key=len)
    assert len(text) <= len(planted)
    assert values_of(Question(dialect, terms, None), text) == wanted


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_lookup_in_a_string_or_list_gives_its_values(language):
    dialect, wanted = DIALECTS[language], [35, 123, 34, 39, 92, 7, 49, 10, 0]
    bank = bank_of(dialect, 1, [*range(9)])
    texts = [*sequence_lookups(bank, np.array(wanted), 1)]
    total = values_of(Question(dialect, bank.terms, None), "+".join(f"({text})" for text in texts))
    assert texts and total == [value * len(texts) for value in wanted]


def test_a_lane_that_runs_out_of_reach_leaves_the_workers_to_the_others():
    def tasks():
        yield 1
        raise OutOfReach

    finder = Finder(question(PYTHON, ["n=1,2"], "2,4", "exact", None), 600, 1)
    with closing(finder.workers):
        with pytest.raises(OutOfReach):
            list(finder.map(abs, tasks()))
        assert list(finder.map(abs, [-1])) == [1]
