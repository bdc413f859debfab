"""Entries are found where a `layout` says, and every command agrees on that."""

import json
import shutil
import sys

import pytest

from golfbench.errors import GolfError
from golfbench.history.versions import Versions, entries_with_versions
from golfbench.sweep.applying import authors_to_ask
from golfbench.workspace.outputs import check_output
from golfbench.workspace.root import Workspace
from golfbench.workspace.titles import Titles
from support import RIGHT, needs, until

TITLES = {
    **dict.fromkeys(["fizz-buzz", "sudoku", "recamán", "24-game", "game", "day-12", "day-7", "evil"], ""),
    **dict.fromkeys(["π", "λ", "√2", "\N{MATHEMATICAL ITALIC SMALL E}", "sudoku-fill-in"], ""),
    "sum": "A+B",
    "difference": "A-B",
    "q17": "Pascal's Triangle",
}


def lay_out(bench, patterns, files, challenges=("double",)):
    for name in challenges:
        bench.add_cases(name, [("3", "6"), ("4", "8")])
    if not isinstance(files, dict):
        files = dict.fromkeys(files, RIGHT)
    bench.write({"golf.toml": f"layout = {json.dumps(patterns)}", **files})
    return Workspace(bench.root)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *[(text, "fizz-buzz") for text in ("Fizz Buzz", "FIZZBUZZ", "Fizz%20Buzz", "03 - fizz_buzz")],
        ("Sudoku (Fill-in)", "sudoku-fill-in"),
        ("Recaman", "recamán"),
        ("recama\N{COMBINING ACUTE ACCENT}n", "recamán"),
        *[(text, "π") for text in ("pi", "Pi ( π )", "1. Pi (π)")],
        ("Lambda", "λ"),
        ("sqrt2", "√2"),
        ("Euler (e)", "\N{MATHEMATICAL ITALIC SMALL E}"),
        ("24 Game", "24-game"),
        ("Day 07", "day-7"),
        ("pascals-triangle", "q17"),
        ("a+b", "sum"),
        ("a b", "sum difference"),
        ("Lambda (π)", "λ π"),
        *[(text, "") for text in ("Evil (Long)", "Solver (Sudoku)", "day 1-2", "fizz", "---")],
    ],
)
def test_titles_match_as_people_write_them(written, meant):
    assert Titles([*TITLES], TITLES.get).matches(written) == set(meant.split())


@pytest.mark.parametrize(
    ("pattern", "file", "found"),
    [
        ("{challenge}/*", "Double/a.py", ("double", "", "python")),
        ("{challenge}/", "Double/a.clj", ("double", "", "clj")),
        ("{challenge}.*", "double.min.py", ("double", "", "python")),
        ("{challenge}-*", "double-up-2.py", ("double-up", "", "python")),
        ("{language}/{challenge}.*", "Ruby/double.txt", ("double", "", "ruby")),
        ("{challenge}/{language}.*", "double/js.min.txt", ("double", "", "javascript")),
        ("solutions/{challenge}/{author}.*", "solutions/double/ann.old.py", ("double", "ann", "python")),
        ("solutions/{author}/{challenge}.*", "solutions/ann/double.py", ("double", "ann", "python")),
        ("**/{author}-{challenge}.py", "a/b/mary-ann-double-up.py", ("double-up", "mary-ann", "python")),
        ("{challenge}/**", "double/old/a.py", ("double", "", "python")),
        ("{challenge}/{challenge}.*", "Double/double.py", ("double", "", "python")),
    ],
)
def test_a_path_gives_challenge_author_and_language(bench, pattern, file, found):
    contents = lay_out(bench, [pattern], [file], ["double", "double-up"]).load()
    assert [(entry.challenge.name, entry.author, entry.language.id) for entry in contents.entries] == [found]
    assert (contents.problems, contents.unmatched) == ([], [])


def test_only_code_is_an_entry(bench, tmp_path):
    others = ["README.md", "plot.png", ".hidden.py", "a.py~", "notes.pdf", "Makefile", "sub/a.py", "skip.py"]
    files = [*(f"double/{name}" for name in (*others, "a.py", "b.txt")), ".git/double.py", "tools/x.py"]
    patterns = ["{challenge}/*", "*/{challenge}/*.py", "*/{challenge}.*", "!tools", "!**/skip.*"]
    workspace = lay_out(bench, patterns[:1] + patterns[3:], files)
    bench.write({"double/entries.toml": '["b.txt"]\nlanguage = "python"'})
    (tmp_path / "private.py").write_text("")
    (bench.root / "double/link.py").symlink_to(tmp_path / "private.py")
    contents = workspace.load()
    assert [entry.place for entry in contents.entries] == ["double/a.py", "double/b.txt"]
    assert [stray.cause for stray in contents.unmatched] == ["it is a link that leaves the workspace"]
    wide = lay_out(bench, patterns, ["reference/double/solve.py"]).load()
    assert ([entry.place for entry in wide.entries], wide.problems) == (["double/a.py", "double/b.txt"], [])


def test_what_fits_no_challenge_or_two_is_listed_once(bench):
    files = ["Duble/a.py", "Duble/b.py", "A B/a.py", "tests/double.py", "pictures/a.png"]
    contents = lay_out(bench, ["{challenge}/*"], files, ["double", "a-b", "a_b"]).load()
    causes = {stray.path.name: stray.cause for stray in contents.unmatched}
    assert ([*causes], len(contents.unmatched), contents.entries) == (["A B", "Duble", "tests"], 3, [])
    assert "could mean a-b or a_b" in causes["A B"]
    assert "Did you mean 'double'?" in causes["Duble"]
    (stray,) = lay_out(bench, ["{language}/{challenge}.*"], []).load().unmatched[-1:]
    assert "unknown language 'tests'" in stray.cause


@pytest.mark.parametrize(
    "wrong",
    ["../{challenge}/*", "/{challenge}/*", "*.py", "{hole}/*", "{challenge/*", "a**/{challenge}", "", 5],
)
def test_a_wrong_pattern_is_named_and_stops_nothing_else(bench, wrong):
    contents = lay_out(bench, [wrong], ["solutions/double/a.py"]).load()
    (problem,) = contents.problems
    assert "golf.toml: `layout`" in problem
    assert len(contents.entries) == 1


def test_a_run_keeps_namesakes_apart_and_links_to_them(bench):
    peeking = f"print(open({str(bench.root / 'ann/Double.py')!r}).read()and int(input())*2)"
    files = {"ann/Double.py": RIGHT, "bob b/Double.py": peeking, "ann/tripple.py": ""}
    lay_out(bench, ["{author}/{challenge}.*"], files)
    bench.write({"scores.md": "My own notes"})
    before = bench.snapshot()
    done = bench.golf("run", "--json")
    assert done.verdicts == {"ann/Double.py": "pass", "bob b/Double.py": "error"}
    assert [item["path"] for item in done.json["unmatched"]] == ["ann/tripple.py"]
    page = bench.read("scores.md")
    (copy,) = (bench.root / ".golf/replaced").iterdir()
    assert copy.read_text() == "My own notes"
    shutil.rmtree(bench.root / ".golf")
    assert "(bob%20b/Double.py) | bob b" in " ".join(page.split())
    assert {path.name for path, _ in bench.snapshot().items() - before.items()} == {
        "scores.md",
        "scores.json",
    }
    lay_out(bench, ["{autor}/{challenge}.*"], {})
    assert bench.golf("run").refuses("Did you mean '{author}'")
    assert bench.read("scores.md") == page


def test_a_layouts_files_are_protected_and_keep_their_versions(bench):
    workspace = lay_out(bench, ["{author}/{challenge}.*"], ["ann/double.py", "bob/double.py"])
    assert authors_to_ask(workspace) == {"ann", "bob"}
    with pytest.raises(GolfError, match="an entry of double"):
        check_output(bench.root, bench.root / "ann/double.py")
    for entry in workspace.load().entries:
        Versions.of(bench.root, entry).keep(entry.author.encode())
    (bench.root / "ann/double.py").unlink()
    moved = bench.root.rename(bench.root.with_name("moved"))
    assert entries_with_versions(moved) == [
        ("double", moved / f"{name}/double.py") for name in ("ann", "bob")
    ]
    assert bench.golf("versions", "ann/double.py", "--restore", cwd=moved).status == 0
    assert (moved / "ann/double.py").read_text() == "ann"


@needs("git")
def test_the_gate_holds_both_sides_to_the_bases_layout(bench):
    lay_out(bench, ["{challenge}/*"], ["Double/a.py"])
    bench.commit()
    bench.write({"golf.toml": "", "Double/a.py": "print(6)", "double/a.py": RIGHT + " "})
    done = bench.golf("run", "--since", "HEAD", "--json")
    changes = {item["path"]: item["change"] for item in done.json["entries"]}
    assert (done.status, changes) == (1, {"Double/a.py": "broken", "double/a.py": "new"})
    (bench.root / "double/b.py").symlink_to("a.py")
    assert bench.golf("run", "--since", "HEAD").refuses("double/b.py is a link")


@needs("git")
def test_a_new_challenge_cannot_make_the_gate_show_a_private_file(bench):
    lay_out(bench, ["{challenge}/*"], [])
    bench.commit()
    lay_out(bench, ["{challenge}/*"], {"deploy/keys.py": "print('secret')", "Duble/a.py": ""}, ["deploy"])
    done = bench.golf("run", "--since", "HEAD", "--json")
    assert "secret" not in done.out + done.err
    assert [name.split()[0] for name in done.json["unjudged"]] == ["deploy/keys.py", "Duble"]


def test_watch_sees_a_new_folder_and_shows_standard_error(bench):
    lay_out(bench, ["{challenge}/*"], [])
    with bench.running("watch", "--stderr") as printed:
        until(lambda: "Watching" in printed())
        bench.write({"01 Double/a.py": "import sys;n=int(input());print(n*2);sys.exit(f'n is {n}')"})
        until(lambda: "n is 4" in printed())
    assert "pass: 2 cases" in printed()
    assert "standard error, on 3:\n    n is 3\n" in printed()
    assert not (bench.root / "solutions").exists()


def test_pytest_collects_a_layouts_entries(bench):
    files = ["double.py", "build/deep/Double.py", "build/double.py"]
    lay_out(bench, ["**/{challenge}.*"], files)
    bench.write({"tests/test_own.py": "def test_own(): assert True"})
    done = bench.run([sys.executable, "-m", "pytest", "--golf", "-q", "--collect-only"])
    assert sorted(line.split("::")[1] for line in done.out.splitlines() if "::" in line) == [
        "Double.py",
        "double.py",
        "double.py",
        "test_own",
    ], done


def test_a_folders_sizes_are_summed_by_language_with_each_hint_once(bench):
    bench.write({f"code/{number}/a.py": "1\n" for number in range(8)})
    bench.write({"code/a.rb": "p 1", "code/a.png": "x", "code/README.md": "x", "code/.git/a.py": "x"})
    rows = [line.split() for line in bench.golf("size", "code").out.splitlines()]
    assert rows[2:5] == [["Python", "8", "16", "16"], ["Ruby", "1", "3", "3"], ["Total", "9", "19", "19"]]
    assert [" ".join(row) for row in rows[6:]] == [
        "Hint: code/0/a.py: its final newline costs 1 byte; likewise for 7 more files"
    ]
