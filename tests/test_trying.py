"""`golf try`, `golf judge --all`, and what scripts need."""

import json

import pytest

import golfbench
from golfbench.cases.sides import format_value
from golfbench.report.as_json import spelled_safely
from golfbench.report.cases import brief
from support import RIGHT

MIB = 1 << 20


@pytest.fixture
def core(bench, monkeypatch):
    monkeypatch.setenv("GOLFBENCH_CACHE", str(bench.cache))
    with golfbench.Bench(bench.root) as opened:
        yield opened


def test_each_input_has_its_own_status_time_and_memory(bench, core):
    (bench.root / "reference").rmdir()
    source = (
        "import sys,time;n=int(input());b=b'x'*(n<<20);time.sleep(n/500);print(n,file=sys.stderr);exit(n)"
    )
    large, small = core.try_inputs(source, ["60", "0"])
    assert [(run.status, run.stderr, run.right) for run in (large, small)] == [
        (60, "60\n", None),
        (0, "0\n", None),
    ]
    assert large.memory > 60 * MIB > small.memory
    assert large.seconds >= 0.12


def test_a_function_is_called_with_data_in_a_process_for_each_input(core):
    source = "import sys\ndef f(a,b):x=b'x'*(b<<20);print(a,file=sys.stderr);return a*b"
    runs = core.try_inputs(source, ['"a",40', "[2,3]", [None, 1]])
    assert [(run.value, run.stderr[:2]) for run in runs] == [("a" * 40, "a\n"), (6, "2\n"), (None, "No")]
    assert runs[0].memory > 40 * MIB > runs[1].memory
    assert (runs[2].returned, runs[2].reason) == (False, "it raised an exception")


def test_a_run_that_is_stopped_claims_no_status_or_memory(core):
    (run,) = core.try_inputs("import time;time.sleep(999)", [None], time_limit=0.05)
    assert (run.status, run.memory, bool(run.reason)) == (None, None, True)


def test_inputs_are_typed_piped_or_in_files_and_output_stays_text(bench):
    bench.write({"a.py": r"print('\x1b[2J',input())", "in.txt": "filed\r\n"})
    done = bench.golf("try", "a.py", "-5", "in.txt", "-", given=b"piped\n")
    outputs = [line for line in done.out.splitlines() if line.startswith("output")]
    assert outputs == [rf"output: \x1b[2J {text}" for text in ("-5", "filed", "piped")], done


def test_a_challenge_gives_its_answer_and_refuses_invalid_inputs(double):
    double.add_entries("double", {"a.py": "print(int(input())%500*2)"})
    done = double.golf("try", "solutions/double/a.py", "7", "600", "2000", "--case", "three", "--json")
    assert [(run["output"], run["expected"], run["right"], run["invalid"]) for run in done.json["runs"]] == [
        ("14\n", "14", True, None),
        ("200\n", "1200", False, None),
        ("0\n", None, None, "not a number up to 1000"),
        ("6\n", "6", True, None),
    ]
    assert done.status == 2


def test_a_wrong_entry_runs_under_its_nearest_convention(bench, core):
    cases = [([a, b], a - b) for a, b in [(5, 1), (7, 2), (9, 6), (8, 1), (10, 40)]]
    bench.add_cases("minus", cases, 'rules = "stack-exchange"\narguments = 2')
    known, new = core.try_inputs("lambda b,a:max(a-b,0)", ["[10,40]", "[30,4]"], challenge="minus")
    assert [(run.value, run.expected, run.right) for run in (known, new)] == [
        (0, -30, False),
        (26, None, None),
    ]
    with pytest.raises(golfbench.GolfError, match="takes its input as JSON"):
        core.try_inputs("lambda b,a:0", ["ten"], challenge="minus")


def test_on_code_golf_an_input_is_an_argument(bench, core):
    bench.add_cases("hole", [("a", "A"), ("b", "B")], 'rules = "code-golf"')
    source = "import sys\nfor a in sys.argv[1:]:print(a.upper())"
    runs = core.try_inputs(source, ["a", '["x","y"]'], challenge="hole")
    assert [(run.output, run.right) for run in runs] == [("A\n", True), ("X\nY\n", None)]


def test_all_goes_on_past_a_failure_and_keeps_each_verdict(bench):
    bench.add_double(settings="cases = 5\n")
    bench.add_cases("double", [("1", "2"), ("2", "4")], "cases = 20\n")
    entries = {"right.py": RIGHT, "square.py": "print(int(input())**2)", "late.py": "print(int(input())%4*2)"}
    plain, every = bench.judge("double", entries), bench.judge("double", entries, "--all")
    rows = {name: [row["verdict"] for row in item["shared_cases"]] for name, item in every.items()}
    assert rows == {
        "right.py": ["pass"] * 3,
        "square.py": ["wrong", "pass", "wrong"],
        "late.py": ["pass"] * 3,
    }
    for items in (plain, every):
        assert [item["verdict"] for item in items.values()] == ["pass", "wrong", "wrong"]
        assert items["right.py"]["cases_passed"] == items["right.py"]["cases"]
    assert [items["square.py"]["cases_passed"] for items in (plain, every)] == [0, 1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("judge c - --json", "--language"),
        ("judge c --json", "Missing argument"),
        ("judge c gone.py --json", "gone.py"),
        ("jugde --json", "Did you mean 'judge'"),
        ("-C gone run --json", "does not exist"),
        ("show c 9 --json", "unknown c case"),
        ("run --json", "entry belongs in"),
    ],
)
def test_an_error_is_one_json_object(bench, words, cause):
    bench.add_cases("c", [("3", "6")])
    bench.write({"solutions/stray.py": ""})
    done = bench.golf(*words.split())
    assert cause in done.json["error"]
    assert done.refuses(cause)


def test_an_error_stands_beside_the_results(bench):
    bench.add_cases("c", [("3", "6")])
    done = bench.golf("judge", "c", "-", "gone.py", "--language", "python", "--json", given=RIGHT.encode())
    assert [(item["path"], item["verdict"], item["score"]) for item in done.json["entries"]] == [
        ("-", "pass", 21)
    ]
    assert (done.status, "gone.py" in done.json["error"]) == (2, True)


def test_reports_spell_long_integers_under_pythons_limit():
    number, digits = 10**5000, "1" + "0" * 5000
    assert json.loads(spelled_safely({"n": [number]}), parse_int=str) == {"n": [digits]}
    assert (format_value([[number]]), brief(number)) == (f"[[{digits}]]", digits[:40] + "…")
