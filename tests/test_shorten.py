import re
import shutil
import sys
import time
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golfbench import Bench
from golfbench.audit.mutation_test import fewest
from golfbench.shorten.general import makes_constant
from golfbench.shorten.search.budget import GRACE_SECONDS, MOST_CROWDING, Budget
from golfbench.shorten.search.shortener import Shortener
from golfbench.workspace.root import Workspace
from support import CHECKOUT, GOLF, RIGHT, needs, until

DRAFT = '''\
def double(number: int) -> int:
    """Twice the number."""
    if number < 0:
        raise ValueError("negative")
    return number * 2


print(double(int(input())))
'''


def shorten(bench, challenge, source, *flags, name="a.py", candidates=300):
    bench.write({name: source})
    done = bench.golf("shorten", challenge, name, "--candidates", candidates, "-o", f"out-{name}", *flags)
    assert done.status == 0, done
    assert bench.read(name) == source
    return done, (bench.root / f"out-{name}").read_bytes()


def test_a_draft_shrinks_and_is_checked_on_fresh_cases(double):
    done, result = shorten(double, "double", DRAFT)
    assert result.decode() in (RIGHT, "print(2*int(input()))")
    assert double.verdicts("double", {"b.py": result}, "--seed", "7") == {"b.py": "pass"}
    assert "fresh ones that the search never saw" in done.out


def test_safe_keeps_what_no_test_needs(double):
    result = shorten(double, "double", DRAFT, "--safe")[1]
    assert b"negative" in result
    assert len(result) < len(DRAFT) / 1.5
    runs = [double.run([sys.executable, "out-a.py"], given=given) for given in (b"5000", b"-1")]
    assert (runs[0].out, runs[1].err.splitlines()[-1]) == ("10000\n", "ValueError: negative")


def test_nothing_longer_is_returned(double):
    done, result = shorten(double, "double", RIGHT, "--pack")
    assert (result, "Nothing shorter" in done.out) == (RIGHT.encode(), True)
    assert double.golf("shorten", "double", "a.py", "-o", "./a.py").refuses("never changed")
    double.write({"a.py": "print(7)"})
    assert double.golf("shorten", "double", "a.py").status == 1


def test_a_case_that_refutes_a_result_joins_the_search(bench):
    bench.add_cases("c", [("5", "5"), ("6", "6"), ("7", "0")])
    done, result = shorten(bench, "c", "print(int(input())%7)  # why", "--json", "--fit")
    assert bench.verdicts("c", {"b.py": result}) == {"b.py": "pass"}
    assert (done.json["evidence"]["refutations"], done.json["evidence"]["is_weak"]) == (1, True)


@pytest.mark.parametrize(
    ("settings", "is_fitted"),
    [
        ('io = "function"\nfunction = "p"', False),
        ('io = "function"\nfunction = "p"\ncompare = "numbers"\npoints = 2500', True),
    ],
)
def test_a_result_is_fitted_only_where_the_cases_are_the_whole_task(bench, settings, is_fitted):
    bench.add_cases("c", [(n, n) for n in (1, 4, 7, 20)], settings)
    done, result = shorten(bench, "c", "p=lambda n: max(n, 0)", "--json", candidates=150)
    assert eval(result.removeprefix(b"p="))(-3) == (-3 if is_fitted else 0)
    assert (done.json["saved"] > 0, done.json["evidence"]["fresh_probing"] == 0) == (True, is_fitted)


def test_probes_go_past_a_narrow_generator_as_far_as_validate_allows(bench):
    files = {
        "challenge.toml": 'io = "function"\ncases = 5',
        "solve.py": "solve = lambda n: min(abs(n), 70)\nvalidate = lambda n: n >= 0",
        "inputs.py": "inputs = lambda random: random.randint(0, 9)",
    }
    bench.write({f"reference/c/{name}": text for name, text in files.items()})
    result = shorten(bench, "c", "lambda n:min(abs(n),70)", candidates=150)[1]
    assert (eval(result)(99), b"abs" in result) == (70, False)


@pytest.mark.parametrize(
    ("old", "new", "is_refused"),
    [("range(len(l)+2)", "range(9**9)", True), ("n%400", "n%16", False), ("c>'a'", "c>97", False)],
)
def test_code_that_holds_a_name_is_not_guessed_to_be_a_constant(old, new, is_refused):
    assert makes_constant(old, new) == is_refused


def test_a_hole_whose_tests_are_drawn_is_probed(bench):
    bench.add_cases("c", [(["1", "4"], "1\n4"), (["7", "3"], "7\n3")], 'rules = "code-golf"')
    source = "import sys\nfor a in sys.argv[1:]: print(int(a) % 50)"
    done, result = shorten(bench, "c", source, "--json", candidates=100)
    assert (b"%50" in result, done.json["saved"] > 0) == (True, True)


def test_a_changed_constant_is_marked(bench):
    bench.add_cases("c", [(text, text) for text in ("abc", "defg", "hi")])
    source = "import os;os.write(1,os.read(0,54321))"
    printed = shorten(bench, "c", source, "--fit")[0].out
    assert "⚠ changed constant: 54321" in printed
    assert "may be wrong on other valid inputs" in printed


@pytest.mark.parametrize(("unit", "start"), [("bytes", b"#coding:L1"), ("chars", b"exec(bytes(")])
def test_packing_serves_the_unit_of_the_score(bench, unit, start):
    text = " ".join(
        f"the {a} {b} hole" for a in ("long", "short", "last", "first") for b in ("green", "sandy", "wet") * 2
    )
    bench.add_cases("c", [(None, text)], f'score = "{unit}"\ninput = "none"')
    result = shorten(bench, "c", f"print({text!r})", "--pack", "--safe")[1]
    assert result.startswith(start)
    assert bench.verdicts("c", {"b.py": result}) == {"b.py": "pass"}


@pytest.mark.slow
@pytest.mark.parametrize(("table", "formula"), [((2, 3, 0, 1), "(b^2)"), ((3, 1, 4, 0), "(3-b*7)%5")])
def test_an_expression_is_fitted_to_its_values_with_a_warning(bench, table, formula):
    cases = [([a, b], a // 4 * 4 + table[b]) for a in range(0, 60, 7) for b in range(4)]
    bench.add_cases("c", cases, 'io = "function"\ninput = "args"')
    source = "lambda a,b:a//4*4+[{},{},{},{}][b]".format(*table)
    done, result = shorten(bench, "c", source, "--fit", candidates=3000)
    assert len(result) <= len(f"lambda a,b:a-a%4+{formula}")
    assert bench.verdicts("c", {"b.py": result}) == {"b.py": "pass"}
    assert "⚠ fitted to the cases" in done.out


def test_a_found_convention_is_kept(bench):
    bench.add_cases("c", [(n, n % 3 > 0) for n in range(12)], 'rules = "stack-exchange"\nkind = "decision"')
    assert shorten(bench, "c", "lambda n:n%3!=0")[1] == b"lambda n:n%3"


SUMS = {
    "a.js": (
        "function total(limit) {\n  let sum = 0;\n  for (let i = 1; i <= limit; i++) {\n"
        "    if (i % 3 === 0) {\n      sum += Math.floor(i / 2);\n    }\n  }\n  return sum;\n}\n"
    ),
    "a.rb": (
        "def total(limit)\n  sum = 0\n  (1..limit).each do |i|\n    if i % 3 == 0\n      sum += i / 2\n"
        "    end\n  end\n  return sum\nend\n"
    ),
    "a.c": (
        "int total(int limit) {\n  int sum = 0;\n  for (int i = 1; i <= limit; i++) {\n"
        "    if (i % 3 == 0) {\n      sum += i / 2;\n    }\n  }\n  return sum;\n}\n"
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "most"),
    [
        pytest.param(name, most, marks=needs(program))
        for name, most, program in [("a.js", 62, "node"), ("a.rb", 52, "ruby"), ("a.c", 68, "gcc")]
    ],
)
def test_other_languages_get_real_rewrites(bench, name, most):
    cases = [(n, sum(i // 2 for i in range(0, n + 1, 3))) for n in range(120)]
    bench.add_cases("c", cases, 'io = "function"')
    result = shorten(bench, "c", SUMS[name], name=name, candidates=1000)[1]
    assert len(result) <= most
    assert bench.verdicts("c", {name: result}) == {name: "pass"}


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.py", "print({!r})"),
        pytest.param("a.js", "print({!r})", marks=[needs("node"), pytest.mark.slow]),
        pytest.param("a.rb", "puts {!r}", marks=[needs("ruby"), pytest.mark.slow]),
    ],
)
def test_code_golf_packs_characters_and_never_deflates(bench, name, template):
    text = "".join(chr(97 + n * n % 1009 % 26) for n in range(400))
    bench.add_cases("c", [(None, text)], 'rules = "code-golf"\nkind = "fixed"')
    result = shorten(bench, "c", template.format(text), "--pack", "--by", "chars", name=name)[1]
    assert len(result.decode()) < 240
    assert bench.verdicts("c", {name: result}) == {name: "pass"}
    assert bench.golf("shorten", "c", name, "--pack").refuses("--by chars")


@pytest.mark.slow
@needs("perl")
def test_another_language_gets_token_edits(double):
    assert shorten(double, "double", "print ( 2 * <> ) ;\n", name="a.pl")[1] == b"print 2*<>"


def test_a_large_entry_is_searched_within_bounded_memory(bench):
    bench.add_cases("c", [("hi", "hi")])
    source = "print(input())\n" + "".join(f"x{n}={n}+len('ab')\n" for n in range(4500))
    bench.write({"a.py": source})
    command = [*GOLF, "shorten", "c", "a.py", "--seconds", "2", "--json"]
    done = bench.run(["sh", "-c", 'ulimit -S -d 500000; "$@"', "sh", *command])
    assert (done.status, done.err.count("Traceback")) == (0, 0), done
    assert done.entries["a.py"]["bytes"] <= len(source)


def test_a_budget_of_candidates_is_kept(double):
    assert 40 <= shorten(double, "double", RIGHT, "--json", candidates=40)[0].json["candidates"] <= 45


def test_a_final_check_that_cannot_fit_the_time_is_cut_short(bench):
    bench.add_cases("c", [(1, 1), (2, 2)], 'io = "function"')
    source = "import time\ntime.sleep(.01)\nf = lambda n: n"
    with Bench(bench.root) as core, closing(core.new_judge()) as judge:
        bench.write({"a.py": source})
        workspace = Workspace(bench.root)
        shortener = Shortener(judge, workspace.entry(workspace.challenge("c"), bench.root / "a.py"))
        budget = Budget(1, began=time.monotonic() - 1 - GRACE_SECONDS * MOST_CROWDING)
        shortener.run(budget, print)
    assert (budget.was_overrun, shortener.best.source) == (True, source.encode())


@pytest.mark.slow
def test_an_interrupt_keeps_the_proven_result(bench):
    shutil.copytree(CHECKOUT / "reference/doors/cases", bench.root / "reference/doors/cases")
    golfed = (CHECKOUT / "solutions/doors/flat-slices.py").read_text()
    bench.write({"a.py": f"{golfed}\n# {'padding ' * 100}"})
    with bench.running("shorten", "doors", "a.py", "--seconds", "600", "-o", "out.py") as printed:
        until(lambda: re.search(r" \d{3} proven", printed()))
    assert len(bench.read("out.py")) <= len(golfed)
    assert bench.golf("judge", "doors", "out.py").status == 0


GRADE = """\
def solve(text):
    n = int(text)
    if n > 100:
        return "never"
    return "high" if n >= 50 else "low"


def validate(text):
    if int(text) < -5:
        raise ValueError("too small")
"""


def test_audit_finds_gaps_and_closes_them(bench):
    inputs = "from hypothesis import strategies as st\ninputs = st.sampled_from(range(45, 55)).map(str)"
    bench.write(
        {"reference/c/solve.py": GRADE, "reference/c/inputs.py": inputs, "reference/c/cases/a.in": "1"}
    )
    done = bench.golf("audit", "c", "--save")
    assert "solve.py:3: if n >{+=+} 100:" in done.out
    assert 'No case reaches 1 line:\n  reference/c/solve.py:4: return "never"' in done.out
    assert "solve.py:9" not in done.out
    below, edge, above = sorted(int(path.read_text()) for path in bench.root.glob("*/c/cases/audit-*.in"))
    assert (below, edge) == (49, 50)
    assert above > 50
    after = bench.golf("audit", "c", "--json").json
    assert all(mutant["shared"] >= mutant["generated"] for mutant in after["mutants"])
    assert after["missing"] == []


@given(st.lists(st.sets(st.integers(0, 5), min_size=1), max_size=8))
def test_the_fewest_cases_are_chosen(needs):
    subsets = [{index for index in range(6) if bits >> index & 1} for bits in range(64)]
    chosen = {*fewest(needs)}
    assert all(chosen & need for need in needs)
    assert len(chosen) == min(len(subset) for subset in subsets if all(subset & need for need in needs))
