"""A workspace that an earlier version saved still opens whole. stored/README.md says how they were made."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from golfbench.score.records import read_scores
from golfbench.sweep.ledger import read_ledger
from support import CHECKOUT, until

ENTRY = "solutions/sums/spaced.py"
SCORES = {"miss.py": (8, False), "spaced.py": (43, True), "program.py": (21, True), "first.py": (29, True)}
from_each_version = pytest.mark.parametrize("stored", ["5ba5b40", "8cc6075"], indirect=True)
from_the_later_version = pytest.mark.parametrize("stored", ["8cc6075"], indirect=True)


@pytest.fixture
def stored(request, bench):
    shutil.copytree(CHECKOUT / "tests/stored" / request.param, bench.root, dirs_exist_ok=True)
    for path in sorted(bench.root.rglob("dot-*"), reverse=True):  # a folder after what it holds
        path.rename(path.with_name(path.name.replace("dot-", ".")))
    return bench


def saved_scores(bench):
    saved = read_scores(bench.root / "scores.json", pytest.fail)
    return {row.entry: (row.score, row.passed) for row in saved.entries}


@from_each_version
def test_its_scores_are_read_and_a_run_keeps_them(stored):
    before = saved_scores(stored)
    assert before.items() >= SCORES.items()
    assert len(before) == len(json.loads(stored.read("scores.json"))["entries"])
    for chosen in (["words"], []):
        done = stored.golf("run", *chosen)
        assert done.status == 0, done
        assert saved_scores(stored) == before
    assert stored.golf("run", "--check", "--strict").status == 0


@from_each_version
def test_its_versions_are_listed_and_restored(stored):
    kept = {path.name.split("-")[1]: path.read_text() for path in stored.root.glob(".golf/versions/*/*/*")}
    assert len(kept) >= 3
    listing = stored.golf("versions").out
    for version, source in kept.items():
        assert version in listing
        assert stored.golf("versions", ENTRY, "--restore", version).status == 0
        assert stored.read(ENTRY) == source


@from_each_version
def test_its_challenges_refuse_a_wrong_entry(stored):
    for challenge in ("sums", "triple", "words"):
        assert stored.verdicts(challenge, {"a.py": "print(3)"}) == {"a.py": "wrong"}


@from_the_later_version
def test_its_trusted_entry_catches_what_the_posts_cases_miss(stored):
    failure = stored.judge("triple", {"a.py": "lambda n:n*3+(n==7)"})["a.py"]["failure"]
    assert (failure["origin"], failure["input"], failure["expected"]) == ("generated", 7, 21)


@from_the_later_version
def test_its_sweep_goes_on(stored):
    account = read_ledger(stored.root).accounts["sums"]
    assert (account.searches, account.before, account.after) == (1, 43, 36)
    done = stored.golf("sweep", "sums", "--seconds", "0", "--apply", "--author", "me")
    assert done.status == 0, done
    assert stored.read(ENTRY) == stored.read(f".golf/versions/sums/spaced.py/36-{account.version}")


@pytest.mark.parametrize("stored", ["contest-format-1"], indirect=True)
def test_a_contest_goes_on(stored, serve):
    records = stored.root / ".golf/contests/contest.sqlite"
    records.parent.mkdir(parents=True)
    with closing(sqlite3.connect(records)) as database:
        database.executescript(stored.read("records.sql"))
    server, key = serve("--contest", "contest.toml"), stored.read("red.key")
    assert [server.verdict(key, number)["verdict"] for number in (1, 2, 6)] == ["wrong", "pass", "pass"]
    assert until(lambda: server.ranking() == [("red", 12), ("blue", 13)])
    assert "removed" in stored.golf("contest", "players", "contest.toml").out
    server.stop()
    with closing(sqlite3.connect(records)) as database:
        database.execute("PRAGMA user_version = 99")
    assert stored.golf("contest", "players", "contest.toml").refuses("newer golfbench")
