import json
import shlex
import subprocess
import sys

import pytest

from support import AMPLE, until

LOOSE = "def p( number ):\n    return number * {}\n"


@pytest.fixture
def tasks(bench):
    for name, factor in (("a", 2), ("b", 3), ("c", 5)):
        bench.add_cases(name, [(n, n * factor) for n in range(9)], 'io = "function"\nfunction = "p"')
        bench.add_entries(name, {"loose.py": LOOSE.format(factor), "wrong.py": "p=id"})
    bench.add_cases("unsolved", [(1, 2)], 'io = "function"')
    bench.add_entries("unsolved", {"wrong.py": "lambda n:n"})
    return bench


def entries(bench):
    return [bench.read(f"solutions/{name}/loose.py") for name in "abc"]


def test_a_sweep_resumes_and_changes_entries_only_when_asked(tasks):
    before = entries(tasks)
    with tasks.running("sweep", "--each", AMPLE) as printed:
        until(lambda: "a/loose.py: 39 → 14" in printed())
    assert "the same command goes on" in printed()
    done = tasks.golf("sweep", "--each", AMPLE)
    assert "Saved 75 in all" in done.out
    assert "a/loose.py: 39 → 14" not in done.out
    assert entries(tasks) == before
    assert "14" in tasks.golf("versions", "solutions/b/loose.py").out
    assert tasks.golf("sweep", "unsolved", "--json").json["left_out"] == {"unsolved": "no entry passes"}
    assert tasks.golf("sweep", "--seconds", 0, "--apply").status == 0
    assert [*map(len, entries(tasks))] == [14] * 3
    assert tasks.golf("run", "a", "--json").verdicts["loose.py"] == "pass"


@pytest.mark.slow
def test_a_cluster_outlives_a_killed_worker(tasks):
    address, started = tasks.temporary / "scheduler.json", []

    def dask(*words):
        folder = tasks.temporary / str(len(started))
        folder.mkdir()
        command = [
            sys.executable,
            "-m",
            "dask",
            *words,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--scheduler-file",
            address,
        ]
        env = tasks.env | {"TMPDIR": str(folder), "GOLFBENCH_CACHE": str(folder)}
        started.append(subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL))
        return started[-1], folder

    try:
        dask("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0")
        until(lambda: address.exists() and address.read_text().endswith("}"))
        worker = ("worker", "--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0")
        doomed, folder = dask(*worker)
        process, printed = tasks.start(
            "sweep", "a", "b", "--each", AMPLE, "--cluster", json.loads(address.read_text())["address"]
        )
        started.append(process)
        until(lambda: [*folder.glob("golf-*/loose/loose.py")], 120)
        doomed.kill()
        dask(*worker)
        assert (process.wait(300), "Saved 50 in all" in printed()) == (0, True)
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_result_from_elsewhere_is_proven_again(tasks):
    check = """
from pathlib import Path
from golfbench import Bench
from golfbench.shorten.search.final_check import is_proven
from golfbench.workspace.root import Workspace
judge, entry = Bench().new_judge(), Workspace(Path.cwd()).load(["a"]).entries[0]
print(is_proven(judge, entry, b"p=lambda n:n+n"), is_proven(judge, entry, b"p=lambda n:n*n"))
judge.close()
"""
    assert tasks.run([sys.executable, "-c", check]).out == "True False\n"


@pytest.mark.slow
def test_a_wrong_address_is_refused(tasks):
    assert tasks.golf("sweep", "--cluster", "nonsense://").refuses("no scheduler answers")


def test_an_authors_entries_are_replaced_only_by_name(tasks):
    for name, author in (("a", "red"), ("b", "Blue Team"), ("c", "red")):
        tasks.add_entries(name, {"entries.toml": f'["loose.py"]\nauthor = "{author}"'})
    before = entries(tasks)
    elsewhere = {"cwd": tasks.temporary}
    said = tasks.golf("-C", tasks.root, "sweep", "a", "b", "--each", AMPLE, "--apply", **elsewhere).out

    def follow(text, start):
        (line,) = [line for line in text.splitlines() if line.startswith(start)]
        return tasks.golf(*shlex.split(line.partition("golf ")[2].removesuffix("`")), **elsewhere).out

    assert entries(tasks) == before
    applied = follow(said, "To take those of Blue Team")
    assert [*map(len, entries(tasks))] == [39, 14, 39]
    follow(applied, "Replaced b/loose.py")
    follow(said, "To take one result")
    assert [*map(len, entries(tasks))] == [14, 39, 39]
    assert tasks.golf("sweep", "--author", "rde").refuses("Did you mean 'red'")


def test_apply_takes_only_what_passes_and_leaves_a_newer_save(tasks):
    kept = {"a": "p=lambda n:n*2", "b": "p=lambda n:n*3", "c": "p=lambda n:n*4"}
    tasks.write({f".golf/versions/{name}/loose.py/14-abcdef01": source for name, source in kept.items()})
    script = """
from pathlib import Path
from golfbench import Bench
from golfbench.sweep.applying import apply_results
from golfbench.sweep.rounds import Sweep
from golfbench.workspace.root import Workspace
sweep = Sweep(Path.cwd(), Workspace(Path.cwd()).load().entries, Bench().new_judge, pack=False)
Path("solutions/a/loose.py").write_text("a new idea")
print(apply_results(sweep, set()).left_alone)
"""
    assert tasks.run([sys.executable, "-c", script]).out == "{'a': 'it changed during the sweep'}\n"
    assert entries(tasks) == ["a new idea", kept["b"], LOOSE.format(5)]


def test_a_kept_version_that_only_fits_the_cases_is_not_applied(bench):
    for name, version in (("fitted", "lambda n:n%9"), ("right", "lambda n:n%99")):
        bench.add_cases(name, [(n, n) for n in range(5)], 'io = "function"')
        bench.add_entries(name, {"a.py": "lambda n: n % 99"})
        bench.write({f".golf/versions/{name}/a.py/{len(version)}-abcdef01": version})
    bench.add_cases("old", [(n, n) for n in range(6)], 'io = "function"')
    bench.add_entries("old", {"a.py": "lambda n: n % 99"})
    ledger = {"accounts": {"old": {"digest": "", "version": "0123abcd", "doubts": ["changed constant"]}}}
    bench.write(
        {".golf/versions/old/a.py/13-0123abcd": "lambda n:n%99", ".golf/sweep.json": json.dumps(ledger)}
    )
    assert bench.golf("sweep", "--seconds", 0, "--apply", "--json").json["applied"] == ["right"]
    assert bench.read("solutions/fitted/a.py") == "lambda n: n % 99"
