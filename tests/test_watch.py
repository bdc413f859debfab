import shutil
from contextlib import ExitStack

import pytest

from support import RIGHT, SOLVE, until

FILE = "solutions/double/a.py"


@pytest.fixture
def watching(double):
    """Starts a watch, and gives a function that saves a file by rename and waits for some text."""
    double.add_entries("double", {"a.py": RIGHT + "#####", "rival.py": RIGHT + "#"})
    watches = ExitStack()

    def watch(*arguments):
        printed = watches.enter_context(double.running("watch", *arguments))
        until(lambda: "this file's best" in printed())

        def save(source, awaited, name=FILE):
            start = len(printed())
            double.write({"draft": source})
            (double.root / "draft").replace(double.root / name)
            until(lambda: awaited in printed()[start:])
            return printed()[start:]

        return save

    with watches:
        yield watch
    assert not [*double.temporary.iterdir()]


def test_it_survives_mistakes_and_keeps_each_record(double, watching):
    save = watching(FILE)
    assert "21 bytes (-5), 1 ahead of the best (rival.py" in save(RIGHT, "kept: 21 bytes")
    assert "error" in save("print(", "SyntaxError")
    save("while 1:0", "9 bytes")
    assert "timeout" not in save("import sys;sys.exit('n is 3')", "n is 3")
    assert "kept" not in save(RIGHT + "##", "pass: 21 cases").split("pass:")[1]
    save("def solve(:", "SyntaxError", "reference/double/solve.py")
    save(SOLVE + "\n", "pass: 21 cases", "reference/double/solve.py")
    rows = double.golf("versions", FILE).out.splitlines()[3:]
    # The endless loop may still be waiting for its verdict.
    assert [row.split()[0] for row in rows if "(unjudged)  while 1:0" not in row] == ["21", "26"]


def test_restoring_loses_nothing(double, watching):
    save = watching(FILE)
    save("print(7)", "wrong")
    assert double.golf("versions", FILE, "--restore").status == 0
    assert double.read(FILE) == RIGHT + "#####"
    assert double.golf("versions", FILE, "--restore", "8").status == 0
    assert double.read(FILE) == "print(7)"
    assert double.golf("versions", FILE, "--restore", "99").refuses("99")


def test_a_record_is_kept_even_if_the_next_save_overtakes_it(double, watching):
    double.write({"reference/double/challenge.toml": "cases = 300"})
    save = watching(FILE)
    save(RIGHT, "21 bytes")
    save("print(7)", "kept: 21 bytes")
    assert RIGHT in double.golf("versions").out


def test_the_case_that_failed_last_gives_an_early_word_and_not_the_verdict(double, watching):
    double.add_cases("double", [("4", "8"), ("5", "10")], "cases = 0")
    save = watching(FILE)
    assert "pass so far" in save("print(min(int(input())*2,8))", "- 10")
    # This one crashes on the case that failed last, and is wrong on an earlier one.
    said = save("print(1//(int(input())-5))", "wrong")
    assert said.index("error") < said.index("wrong")


def test_a_challenge_is_watched_with_its_new_files(watching):
    assert "pass: 21 cases" in watching("double")(RIGHT, "kept: 21 bytes", "solutions/double/new.py")


def test_it_still_hears_after_the_folder_was_replaced(double, watching):
    save = watching("double")
    (double.root / "solutions").rename(double.root / "old")
    shutil.copytree(double.root / "old", double.root / "solutions")
    assert "pass: 21 cases" in save(RIGHT, "kept: 21 bytes")


def test_the_record_in_characters_is_kept_where_they_rank(bench):
    bench.write({"reference/c/challenge.toml": 'rules = "code-golf"\nkind = "fixed"'})
    bench.write({"reference/c/cases/a.out": "7", "solutions/c/a.py": "print(7)#abcd"})
    with bench.running("watch") as printed:
        until(lambda: "kept: 13 bytes" in printed())
        bench.write({"solutions/c/a.py": "print(7)#€€"})
        until(lambda: "kept: 11 chars" in printed())
    for words, source in (([], "print(7)#abcd"), (["--by", "chars"], "print(7)#€€")):
        assert bench.golf("versions", "solutions/c/a.py", "--restore", *words).status == 0
        assert bench.read("solutions/c/a.py") == source


def test_a_record_that_a_kill_overtakes_is_judged_by_the_next_watch(double):
    double.write({FILE: RIGHT, "reference/double/solve.py": "import time\ntime.sleep(600)"})
    process, before_kill = double.start("watch", FILE)
    try:
        until(lambda: "21 bytes" in before_kill())
    finally:
        process.kill()
        process.wait()
    double.write({FILE: "print(7)", "reference/double/solve.py": SOLVE})
    with double.running("watch", FILE) as printed:
        until(lambda: "kept: 21 bytes" in printed())
    (row,) = double.golf("versions").out.splitlines()[3:]
    assert (RIGHT in row, "unjudged" in row) == (True, False)
