"""The commands beyond `judge` and `run` follow a challenge's rules and its own score."""

import shutil
import zipfile
from contextlib import closing

from golfbench import Bench
from golfbench.cases.probing import Reach
from golfbench.judge.options import Options
from golfbench.judge.probing import ProbingCases
from golfbench.score.scoring import sort_keys
from golfbench.workspace.root import Workspace
from support import RIGHT, until
from test_contest import add_contest

CASES = [("3", "6"), ("21", "42"), ("0", "0")]
LOOSE = "print( int( input() ) * 2 )"


def add_highest_wins(bench):
    bench.add_cases("c", CASES, 'best = "highest"\nforbid = ["eval"]')
    code = "def score(source, size, bonuses):\n print('noise')\n return 100 - size / 2"
    bench.write({"reference/c/score.py": code, "golf.toml": 'layout = ["{challenge}/*"]', "C/a.py": LOOSE})


def test_a_sweep_reports_scores_and_applies_in_a_layout(bench):
    add_highest_wins(bench)
    bench.add_cases("c", [("", "6")], 'best = "highest"\ninput = "none"')
    bench.write({"C/a.py": "print( 6 )"})
    (account,) = bench.golf("sweep", "--seconds", "60", "--each", "1", "--apply", "--json").json["challenges"]
    assert bench.read("C/a.py") == "print(6)"
    assert (account["before"], account["after"], account["saved"]) == (95, 96, 1)


def test_watch_shows_the_change_in_the_score(bench):
    add_highest_wins(bench)
    with bench.running("watch", "C/a.py") as printed:
        until(lambda: "score 86.5" in printed())
        bench.write({"C/a.py": RIGHT})
        until(lambda: "score 89.5" in printed())
    assert "score 89.5 (+3)" in printed()


def test_try_names_a_broken_rule(bench):
    add_highest_wins(bench)
    bench.write({"C/a.py": "print(eval(input())*2)"})
    done = bench.golf("try", "C/a.py", "3")
    assert done.status == 1, done
    assert "not allowed: 'eval' at byte offset 6" in done.out


def add_bonus_for_negatives(bench):
    bench.add_double("c", '[bonus.minus]\ndeduct = 5\ncases = 3\ninputs = "m:make"\nvalidate = "m:valid"')
    code = "def make(rng): return str(-rng.randint(1, 99))\ndef valid(text): assert int(text) < 0"
    bench.write({"reference/c/m.py": code, "solutions/c/a.py": RIGHT})


def test_probing_takes_the_inputs_that_a_bonus_allows(bench, monkeypatch):
    add_bonus_for_negatives(bench)
    monkeypatch.setenv("GOLFBENCH_CACHE", str(bench.cache))
    workspace = Workspace(bench.root)
    entry = workspace.entry(workspace.challenge("c"), bench.root / "solutions/c/a.py", bonus=("minus",))

    def probed(judge):
        known = judge.suite(entry.challenge).generated(entry.config, 6, 0)
        with (
            judge.program(entry, None) as program,
            closing(ProbingCases(program, known, RIGHT, reach=Reach(2, 100, 10))) as probing,
        ):
            return [int(case.input) for case in probing.draw(150, 1, least=50)]

    with Bench(bench.root) as opened, closing(opened.new_judge(Options())) as judge:
        numbers = judge.workers.call(lambda: probed(judge))
    assert min(numbers) < 0
    assert max(numbers) <= 1000


def test_try_takes_the_inputs_that_a_bonus_allows(bench):
    add_bonus_for_negatives(bench)
    runs = bench.golf("try", "solutions/c/a.py", "-4", "4", "5000", "--bonus", "minus", "--json").json["runs"]
    assert [run["right"] for run in runs] == [True, True, None]
    assert bench.golf("try", "solutions/c/a.py", "-4").status == 2


def test_a_hook_knows_the_code_page_of_a_source_saved_as_utf8(bench):
    bench.add_cases("c", CASES)
    code = "def score(source, size, bonuses): return source.code_page.find(source.text)"
    bench.write({"reference/c/score.py": code})
    entries = bench.judge("c", {"a.jelly": "°", "b.jelly": b"\x80", "c.py": "°"})
    assert [entries[name]["score"] for name in ("a.jelly", "b.jelly", "c.py")] == [128, 128, -1]


def test_export_takes_the_best_score_in_a_layout_despite_a_broken_hook(bench):
    add_contest(bench, 2)
    shutil.rmtree(bench.root / "solutions")
    right = "p=lambda g:g[::-1]"
    bench.write(
        {
            "golf.toml": 'layout = ["mine/{challenge}/*"]',
            "reference/task001/score.py": "def score(source, size, bonuses): return 100 - size",
            "reference/task002/score.py": "def score(source, size, bonuses): exit()",
            "mine/task001/short.py": right,
            "mine/task001/long.py": right + "##",
            "mine/task002/a.py": right,
        }
    )
    done = bench.golf("export", "arc", "-o", "out.zip")
    assert "task002/score.py" in done.err, done
    assert "task001/long.py: 20 bytes → score.py = 80" in done.out, done
    with zipfile.ZipFile(bench.root / "out.zip") as archive:
        assert archive.read("task001.py").endswith(b"##")


def test_many_entries_are_sorted_with_one_start_of_the_challenge_code(bench, tmp_path, monkeypatch):
    monkeypatch.setenv("GOLFBENCH_CACHE", str(tmp_path / "cache"))
    score = "import os\ndef score(source, size, bonuses):\n    return os.getpid() + 1 // (size - 1) * 0\n"
    bench.add_cases("c", [("1", "1")])
    bench.write({"reference/c/score.py": score})
    bench.add_entries("c", {"a.py": "1", "b.py": "22", "c.py": "333", "d.py": "4444"})
    workspace = Workspace(bench.root)
    unscored, *process_ids = sort_keys(workspace.entries(workspace.challenge("c"))[0])
    assert (unscored.is_infinite(), len(process_ids), len(set(process_ids))) == (True, 3, 1)
    assert process_ids[0].is_finite()
