"""A contest of `golf serve`, through its routes, `golf submit` and `golf contest`."""

import json
import sqlite3
import tomllib
from contextlib import closing

import pytest

from serving import CODE, SECRET_INPUT, SECRET_OUTPUT, add_hidden_double, draft, moment, write_rules
from support import until

RIGHT = "lambda n:n*2"
SLOW = "lambda n:__import__('time').sleep(40)"
SECRETS = (SECRET_INPUT, SECRET_OUTPUT, "secret name", "hidden/", "THE REFERENCE")
CONTEST = ("--contest", "contest.toml")


@pytest.fixture
def hold(bench, serve):
    def start(rules="", settings='io = "function"\n', files=()):
        add_hidden_double(bench, settings)
        bench.write(dict(files))
        write_rules(bench, rules)
        return serve(*CONTEST)

    return start


def all_pages(server, key):
    paths = ["/", "/board", "/play?challenge=double", "/api/board", "/api/live?challenge=double"]
    paths += ["/api/live?page=board", "/api/live?page=lobby", *(f"/api/submissions/{n}" for n in range(1, 4))]
    return "".join(server.ask(path, key=key).text for path in paths)


def test_golf_submit_joins_and_exits_as_judge_does(bench, hold):
    server = hold()
    bench.write({"right.py": RIGHT, "wrong.py": "lambda n:n+1", "a.rb": "", "huge.py": "#" * 70_000})

    def submit(file, *words, challenge="double"):
        return bench.golf("submit", server.address + "board", challenge, file, *words)

    assert submit("right.py").refuses("--name and --join-code")
    assert submit("right.py", "--name", "Ann", "--join-code", "guess").refuses("not the join code")
    wrong = submit("wrong.py", "--name", "Ann", "--join-code", CODE)
    assert (wrong.status, "- 4" in wrong.out) == (1, True)
    right = submit("right.py", "--json")
    assert (right.status, right.verdicts) == (0, {"right.py": "pass"})
    assert submit("right.py", "--name", "Ann", "--join-code", CODE).status == 0
    assert submit("a.rb").refuses("it takes Python")
    assert submit("huge.py").refuses("64 KiB")
    assert submit("right.py", "--io", "stdin").refuses("the challenge decides")
    assert submit("right.py", challenge="../double").refuses("unknown challenge")
    assert bench.golf("submit", "file:///etc", "double", "right.py").refuses("not a web address")
    (keys,) = bench.temporary.with_name("config").rglob("*.json")
    assert keys.stat().st_mode & 0o077 == 0

    keys.unlink()  # as for someone else
    for name in ("Ann", " ann ", "A\u200bnn", "Ａｎｎ", "A.n.n"):
        assert submit("right.py", "--name", name, "--join-code", CODE).status == 2
    assert submit("right.py", "--key", server.join("Bo")).status == 0
    assert server.ranking() == [("Ann", 12), ("Bo", 12)]
    assert server.ask("/api/board")["format"] == 1
    server.stop()
    assert submit("right.py").refuses("cannot reach")


def test_no_route_shows_a_hidden_case_or_the_reference(bench, hold):
    solve = "def solve(n):  # THE REFERENCE\n    return 2 * n\n"
    solve += "def validate(n):\n    assert n != 13, 'THE REFERENCE'"
    inputs = (
        f"from hypothesis import strategies as st\ninputs = st.sampled_from([3, 4, 6, 7, {SECRET_INPUT}])"
    )
    server = hold(
        settings='io = "function"\ncases = 5',
        files={"reference/double/solve.py": solve, "reference/double/inputs.py": inputs},
    )
    key, root = server.join("Ann"), bench.root
    entries = [
        "lambda n:n*2%999",
        "lambda n:n*2if n<99else print(n)or str(n)",
        "lambda n:n*2if n<99else exec(f'raise ValueError({n})')",
        # It keeps each input, and tells them all on an open case that comes after the hidden one.
        "def f(n,seen=[]):\n seen+=[n]\n return str(seen)if n<max(seen)>99else n*2",
        # It leaves a note in a folder's time, for a later submission to read.
        "import os\ndef f(n):\n if n>99:\n  try:os.utime('/tmp',(n,n))\n  except:0\n return n*2",
        "import os\nlambda n:str(os.stat('/tmp'))",
        f"lambda n:open({str(root / 'reference/double/solve.py')!r}).read()",
    ]
    said = ""
    for source in entries:
        said += server.submit(key, source).text + server.ask("/api/check", draft(source), key=key).text
    assert server.verdict(key, 1)["result"]["failure"]["reason"] == "it fails a hidden case"
    assert "open(" in server.verdict(key, len(entries))["text"]  # an open case's failure is shown in full
    tried = [
        server.ask("/api/try", draft("lambda n:-n") | {"input": given}, key=key)
        for given in ("13", "493827160")
    ]
    assert "-13" in tried[0].text
    said += tried[0].text + tried[1].text.replace("987654320", "THE REFERENCE") + all_pages(server, key)
    assert [secret for secret in SECRETS if secret in said] == []
    for route in ("import", "preview", "save", "search", "versions", "answer", "entries"):
        assert server.ask(f"/api/{route}", draft(RIGHT), key=key).status == 404


def test_a_broken_challenge_tells_only_the_organiser_and_loses_nothing(bench, hold):
    check = "def check(case, output):\n    assert 1 / (output.value - 3), 'THE REFERENCE'"
    server = hold(files={"reference/double/check.py": check})
    key = server.join("Ann")
    crashed = server.submit(key, "lambda n:3")
    assert crashed["result"]["failure"]["reason"] == "the checker failed on its output"
    bench.write({"reference/double/check.py": "raise ValueError('THE REFERENCE')"})
    assert server.submit(key, RIGHT)["verdict"] == "skipped"
    said = server.ask("/api/check", draft(RIGHT), key=key).text
    bench.write({"reference/double/challenge.toml": "THE REFERENCE = 1"})
    assert server.submit(key, RIGHT + " ")["verdict"] == "skipped"
    assert "THE REFERENCE" not in said + crashed.text + all_pages(server, key)
    assert "THE REFERENCE" in server.log
    assert bench.golf("contest", "rejudge", "contest.toml").refuses("challenge.toml")
    (bench.root / "reference/double/check.py").unlink()
    add_hidden_double(bench)
    assert "skipped → pass (12)" in bench.golf("contest", "rejudge", "contest.toml").out
    assert until(server.ranking) == [("Ann", 12)]


def test_nothing_shows_before_the_start_or_counts_after_the_end(bench, hold):
    server = hold(f"starts = {moment(9000)}")
    ann, bo = server.join("Ann"), server.join("Bo")
    assert server.send(ann, RIGHT).status == server.ask("/api/check", draft(RIGHT), key=ann).status == 403
    assert "double" not in all_pages(server, ann).lower()

    def restart(rules):
        server.stop()
        write_rules(bench, rules)
        server.start()

    restart(f"starts = {moment(-9000)}")
    assert server.submit(ann, RIGHT + "#anns-own")["verdict"] == "pass"
    assert "statement." in all_pages(server, bo)
    assert "statement." not in all_pages(server, "")
    assert server.ask("/api/submissions/1", key=bo).status == 404
    for key in (bo, ""):
        assert "anns-own" not in all_pages(server, key)
        assert draft(RIGHT + "#anns-own")["source"] not in all_pages(server, key)

    ends = moment(0)
    assert server.submit(bo, RIGHT)["verdict"] == "pass"
    restart(f"ends = {ends}")
    assert server.send(bo, RIGHT).status == 403
    assert server.ranking() == [("Ann", 21)]
    assert "anns-own" in all_pages(server, bo)
    assert "anns-own" not in all_pages(server, "")


def test_limits_and_a_slow_player(hold):
    server = hold(settings='io = "function"\ntime_limit = 100')
    slow, quick, busy = map(server.join, ("Slow", "Quick", "Busy"))
    statuses = [server.send(slow, f"{SLOW}#{number}").status for number in range(21)]
    assert statuses == [202] * 20 + [429]
    assert server.submit(quick, RIGHT)["verdict"] == "pass"
    assert server.ask("/api/live?challenge=double", key=slow).text.count(">waiting<") == 20

    assert server.send(busy, "#" * 70_000).status == 400
    assert server.ask("/api/submissions", b"", key=busy, Content_Length=str(1 << 20)).status == 413
    assert server.ask("/api/submissions", draft(RIGHT), key=busy, Origin="http://other.example").status == 403
    assert 429 in (server.send(busy, RIGHT, "unknown").status for _ in range(500))

    def guess(code, number=0):
        return server.ask("/api/join", {"name": "Eve", "join_code": code}, X_Forwarded_For=f"10.0.0.{number}")

    assert [guess("wrong", number).status for number in range(10)] == [403] * 10
    assert until(lambda: guess("wrong", 99).status == 429)
    assert "too many wrong join codes" in guess("wrong")["error"] + guess("wrong")["error"]


def test_an_acknowledged_submission_survives_a_kill(bench, hold):
    server = hold()
    key = server.join("Ann")
    sources = [f"lambda n:n*2+(__import__('time').sleep(.02)or 0){' ' * spare}" for spare in (2, 0, 1)]
    numbers = [server.send(key, source)["id"] for source in sources]
    server.kill()
    with closing(sqlite3.connect(bench.root / ".golf/contests/contest.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM submissions WHERE verdict IS NULL").fetchone()[0]
    server.start()
    assert [server.verdict(key, number)["verdict"] for number in numbers] == ["pass"] * 3
    assert until(lambda: server.ranking() == [("Ann", len(sources[1]))])
    assert bench.golf("serve", *CONTEST, "--port", "0").refuses("another `golf serve`")


def test_the_organiser_removes_rejudges_and_exports(bench, hold, tmp_path):
    server = hold()
    names = ["../Ann <b>", "readme", "Cheat"]
    ann, reader, cheat = map(server.join, names)
    odd = b"#coding:L1\r\nlambda n:n+n#\xff"
    for key, source in ((ann, odd), (ann, "lambda n:abs(n)*2"), (reader, RIGHT + " " * 7), (cheat, RIGHT)):
        assert server.submit(key, source)["verdict"] == "pass"
    assert "<b></" not in server.ask("/board").text.replace("&lt;b&gt;", "")

    def organise(command, *words):
        return bench.golf("contest", command, "contest.toml", *words)

    assert organise("remove", "nobody").refuses("unknown player")
    assert organise("remove", "cheat").status == 0
    assert until(lambda: server.ranking() == [(names[0], 17), ("readme", 19)])
    assert server.send(cheat, RIGHT).status == 403
    assert server.ask("/api/join", {"name": "Cheat", "join_code": CODE}).status == 409
    assert "removed" in organise("players").out

    bench.write({"reference/double/cases/hidden/more.jsonl": '{"input": -1, "output": -2}'})
    assert "pass (17) → wrong" in organise("rejudge").out
    assert until(lambda: server.ranking() == [("readme", 19), (names[0], len(odd))])

    target = tmp_path / "exported"
    assert organise("export", target).status == 0
    assert organise("export", target).refuses("not an empty folder")
    authors = tomllib.loads((target / "solutions/double/entries.toml").read_text())
    sources = {
        own["author"]: (target / "solutions/double" / file).read_bytes() for file, own in authors.items()
    }
    assert sources == {names[0]: odd, "readme": RIGHT.encode() + b" " * 7}
    assert bench.golf("run", cwd=target).status == 0
    standings = bench.golf("standings", "--json", cwd=target).json
    assert [own["author"] for own in standings["authors"]] == ["readme", names[0]]

    new_key = organise("admit", "Cheat").out.split()[-1]
    assert (server.send(cheat, RIGHT).status, server.send(new_key, RIGHT).status) == (401, 202)
    assert until(lambda: server.ranking()[0] == ("Cheat", 12))


def test_a_player_who_is_admitted_again_gets_their_verdict(bench, hold):
    server = hold()
    server.send(server.join("Ann"), "lambda n:n*2+(__import__('time').sleep(.02)or 0)")
    server.kill()
    assert bench.golf("contest", "remove", "contest.toml", "Ann").status == 0
    server.start()
    assert bench.golf("contest", "admit", "contest.toml", "Ann").status == 0
    assert until(server.ranking) == [("Ann", 48)]


def test_a_generated_input_that_ends_in_a_newline_stays_hidden(bench, serve):
    bench.add_double()
    inputs = "from hypothesis import strategies as st\ninputs = st.sampled_from(['0\\n', '5\\n'])"
    bench.write({"reference/double/inputs.py": inputs, "reference/double/cases/hidden/zero.in": "0\n"})
    bench.write({"reference/double/solve.py": "def solve(text):\n    return str(2 * int(text))"})
    write_rules(bench)
    server = serve(*CONTEST)
    assert (
        server.submit(server.join("Ann"), "print(int(input())*2or 1)")["result"]["failure"]["origin"]
        == "hidden"
    )


def test_a_bonus_that_nothing_checks_cannot_be_claimed(hold):
    server = hold(settings='io = "function"\n[bonus.pretty]\nmultiplier = 0.5')
    assert "nothing checks" in server.send(server.join("Ann"), RIGHT, bonus="pretty")["error"]
    assert "nothing checks the bonus 'pretty'" in server.log


def test_a_program_and_a_wholly_hidden_output(bench, serve):
    bench.write({"reference/double/cases/Hidden/only.out": SECRET_OUTPUT})
    bench.write({"reference/double/solve.py": f"def solve():\n    return '{SECRET_OUTPUT}'"})
    write_rules(bench)
    server = serve(*CONTEST)
    key = server.join("Ann")
    wrong = server.submit(key, "print(1)")
    assert wrong["verdict"] == "wrong"
    assert SECRET_OUTPUT not in wrong.text + server.ask("/api/check", draft("0"), key=key).text + all_pages(
        server, key
    )
    assert server.submit(key, f"print({SECRET_OUTPUT})")["verdict"] == "pass"
    # A fork of a shared server still has a hash seed of its own.
    assert server.submit(key, f"print({SECRET_OUTPUT}+(hash('a')%3<1))")["verdict"] == "wrong"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('challenges = ["double"]', "join_code"),
        ('join_code = " "\nchallenges = ["double"]', "anyone could join"),
        ('join_code = 1\nchallenges = ["doubel"]', "Did you mean 'double'"),
        ('join_code = 1\nchallenges = ["double"]\nlanguages = ["pyton"]', "Did you mean 'python'"),
        ('join_code = 1\nchallenges = ["double"]\nlanguages = ["husk"]', "Husk"),
        ('join_code = 1\nchallenges = ["double"]\nstart = 1', "Did you mean 'starts'"),
        (
            'join_code = 1\nchallenges = ["double"]\nstarts=2030-01-02T10:00:00\nends=2030-01-01T10:00:00Z',
            "after",
        ),
        ('join_code = 1\nchallenges = ["empty"]', "no cases"),
        ('join_code = 1\nchallenges = ["double", "empty"]', "double does not"),
        ('join_code = 1\nchallenges = ["double"]\nends = 2030-01-01', "a date with a time"),
    ],
)
def test_mistaken_rules_are_refused(bench, rules, message):
    add_hidden_double(bench)
    bench.write({"contest.toml": rules, "reference/empty/challenge.toml": "points = 99"})
    assert bench.golf("serve", *CONTEST, "--port", "0").refuses(message)


def test_it_does_not_start_without_containment(bench):
    add_hidden_double(bench)
    write_rules(bench)
    assert bench.golf("serve", *CONTEST, "--sandbox", "off").refuses("sandbox off")
    assert bench.golf("serve", *CONTEST, env={"GOLFBENCH_SANDBOX": "off"}).refuses("sandbox off")
    assert bench.golf("contest", "players", "contest.toml").refuses("not been held")


def test_the_report_leaves_hidden_cases_out_of_its_examples(bench):
    bench.add_cases("double", [(1, 2)])
    bench.write({"reference/double/cases/secret/a.jsonl": json.dumps({"input": SECRET_INPUT, "output": 1})})
    assert bench.golf("report").status == 0
    assert "1 example" in bench.read("report.html")
    assert SECRET_INPUT not in bench.read("report.html")
