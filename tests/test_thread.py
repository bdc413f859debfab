import html
import json
from pathlib import Path

import pytest

from golfbench.authoring import Case
from golfbench.cases.probing import Probe, Prober
from golfbench.thread import read_thread
from golfbench.thread.doubts import Doubts
from golfbench.workspace.challenge import bare_challenge
from golfbench.workspace.languages import Languages
from golfbench.workspace.settings import Settings

SITE = 'rules = "stack-exchange"\n'
LARGEST = [([3, 1, 2], 3), ([1], 1), ([2, 8, 8, 5], 8), ([9, 4], 9), ([5, 4, 7, 6, 1], 7)]
RIGHT = ["lambda l:max(l)", "lambda l:sorted(l)[-1]"]


def answer(code, name="Python 3", size=None, remark=""):
    return f"# {name}, {size or len(code)} bytes{remark}\n\n```\n{code}\n```\n\n"


def check(bench, cases, statement, answers, *options, settings=""):
    bench.add_cases("c", cases, SITE + settings)
    bench.write({"reference/c/README.md": statement, "thread.md": "".join(answers)})
    return bench.golf("thread", "c", "thread.md", "--probes", "40", *options)


def test_a_wrong_answer_is_outvoted_on_a_small_valid_input(bench):
    wrong = "lambda l:max(l,key=str)"
    answers = [
        answer(RIGHT[0], size=9),
        answer(wrong),
        answer(RIGHT[1], size="<s>30</s> 22"),
        answer("Ṁ", "APL"),
        answer("M", "Unheard-of"),
        answer("lambda l:max(l[:5])", remark=" (non-competing)"),
    ]
    done = check(bench, LARGEST, "Given a list of positive integers, output the largest.", answers, "--json")
    items = done.json["entries"]
    assert [item["verdict"] for item in items] == ["wrong", "pass", "pass", "skipped", "skipped", "pass"]
    assert [item["rank"] for item in items] == [1, None, 2, None, None, None]
    assert [item["number"] for item in items if item["outvoted"]] == [2]
    assert (items[0]["false_claim"], items[2]["struck"], items[4]["bytes"]) == (True, [30], None)
    found = items[1]["outvoted"]
    assert (len(found["input"]), min(found["input"]) > 0) == (2, True)
    assert (found["expected"], found["actual"]) == (max(found["input"]), eval(wrong)(found["input"]))
    assert (found["majority"], done.status) == ([1, 3], 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("codes", "said"),
    [
        ([*RIGHT, "lambda l:max(l+[0])"], "may be invalid"),
        ([RIGHT[0], "lambda l:max(l[:5])"], "No majority"),
        ([RIGHT[0], "lambda l:max(l[:5])", "lambda l:max(l[:5])"], "No majority"),
        ([*RIGHT, "f=lambda l:max(l)if len(l)<6else f(l)"], "0 outvoted"),
    ],
)
def test_what_proves_nothing_is_no_failure(bench, codes, said):
    statement = "Given a list of integers, output the largest."
    done = check(bench, LARGEST, statement, map(answer, codes), "--probes", "200")
    assert (done.status, said in done.out) == (0, True), done


@pytest.mark.slow
def test_a_convention_that_the_cases_leave_open_accuses_nobody(bench):
    cases = [([5, 5], 0), ([2, 2], 0), ([1, 9], 0), ([9, 1], 0), ([3, 4], 1), ([4, 3], 1)]
    codes = ["lambda a,b:(a+b)%2*(a<=b+1)", "lambda a,b:a-b<2and a+b&1", "lambda b,a:a-b<2and a+b&1"]
    done = check(bench, cases, "Given two positive integers.", map(answer, codes), settings="arguments = 2")
    assert (done.status, "another convention" in done.out) == (0, True), done


@pytest.mark.slow
def test_a_printed_list_agrees_with_a_returned_one(bench):
    cases = [(1, [0]), (3, [0, 1, 2]), (4, [0, 1, 2, 3])]
    codes = ["lambda n:range(n)", "print(*range(int(input())))", "lambda n:[i%10for i in range(n)]"]
    done = check(bench, cases, "Given a positive integer n, count up to it.", map(answer, codes), "--json")
    found = [item["outvoted"] for item in done.json["entries"]]
    assert (found[:2], found[2]["input"], found[2]["expected"]) == ([None, None], 11, [*range(11)])


def test_text_from_answers_cannot_act_on_the_terminal(bench):
    body = "<h1>Odd&#27;[2J, 3 bytes</h1><pre><code>abc</code></pre>"
    item = {"answer_id": 1, "body": body, "owner": {"display_name": "A\x1b]0;x\x07"}}
    bench.add_cases("c", LARGEST, SITE)
    bench.write({"t.json": json.dumps({"items": [item]}), "none.md": "Only words."})
    done = bench.golf("thread", "c", "t.json")
    assert (done.status, "\x1b" in done.out, "\x07" in done.out, "Odd\\x1b" in done.out) == (
        0,
        False,
        False,
        True,
    )
    assert bench.golf("thread", "c", "none.md").refuses("holds no answer")


def read(tmp_path, **files):
    paths = [Path(tmp_path, name.replace("_", ".")) for name in files]
    for path, text in zip(paths, files.values(), strict=True):
        path.write_text(text)
    return read_thread(bare_challenge(), paths, Languages())


def test_a_page_and_the_api_give_each_post_once(tmp_path):
    def post(number, body, more=""):
        card = '<div class="user-details"><a>editor</a></div><div class="user-details"><a>author</a></div>'
        content = f'<div class="s-prose">{body}</div>{card}'
        return f'<div class="answer {more}" data-answerid="{number}">{content}</div>'

    two = "<h1>Ruby, <s>9</s> 6 bytes</h1><pre>a&lt;b\n\nc\n</pre><h2>Old version, 1 byte</h2><pre>x</pre>"
    page = '<html><div class="question"><div class="s-prose"><h1>C, 1 byte</h1><pre>q</pre></div></div>'
    page += post(7, two) + post(8, "<p><b>Perl: 1 byte</b></p><pre>y</pre>", "deleted-answer")
    items = [{"answer_id": 7, "body": two}, {"answer_id": 9, "body_markdown": html.escape(answer("a>\tb"))}]
    found = read(tmp_path, page_html=page, api_json=json.dumps({"items": items}))
    assert [(one.post, one.reading.entry.source, one.reading.standing, one.author) for one in found] == [
        ("7", b"a<b\n\nc", "competing", "author"),
        ("7", b"x", "superseded", "author"),
        ("8", b"y", "deleted", "author"),
        ("9", b"a>\tb", "competing", ""),
    ]


@pytest.mark.parametrize(
    ("statement", "expected", "actual", "language", "doubt"),
    [
        ("", 7, 8, "python", ""),
        ("", 2**40, 0, "javascript", "past the range"),
        ("", 100_000, 5, "c", "past the range"),
        ("", 100_000, 5, "python", ""),
        ("", 0.3, 0.30000001, "python", "precision"),
        ("Output any one of them.", 7, 8, "python", "several outputs"),
        ("Output an arbitrary divisor.", 7, 8, "python", "several outputs"),
        ("You may assume that each digit occurs twice.", 7, 8, "python", "promises"),
        ("With no repeat, the behaviour is undefined.", 7, 8, "python", "undefined"),
        ("You may assume that the list is non-empty.", 7, 8, "python", ""),
        ("They may be in any order.", [1, 2], [2, 1], "python", "any order"),
        ("They may be in any order.", [1, 2], [2, 2], "python", ""),
    ],
)
def test_doubts(statement, expected, actual, language, doubt):
    said = Doubts(statement, [Case(5, 6)]).about(Probe(4), expected, actual, Languages().named(language))
    assert doubt in said
    assert bool(said) == bool(doubt)


def test_a_shrunk_input_keeps_the_rules_of_the_cases():
    cases = [Case(given, 0) for given in ([1, 4, 6], [2, 3, 9, 12], [5, 7, 8])]
    prober = Prober(cases, "Given a sorted list of positive integers.", Settings())
    cuts = [probe.input for probe in prober.smaller([3, 5, 8, 11], 30)]
    assert [3, 5, 8] in cuts
    assert all(cut == sorted(cut) and cut[0] > 0 and len(cut) >= 3 for cut in cuts)


def test_items_that_the_length_may_bound_stay_within_it():
    cases = [Case(given, 0) for given in ([2, 2], [3, 1, 3], [2, 4, 4, 5, 1])]
    prober = Prober(cases, "Given a list of integers from 1 to its length.", Settings())
    probes = prober.probes(60, only_sure=True)
    assert len(probes) > 20
    assert all(max(probe.input) <= len(probe.input) for probe in probes)


@pytest.mark.slow
def test_a_validator_that_hangs_on_a_probing_input_only_refuses_it(bench):
    bench.write({"reference/c/validate.py": "def validate(numbers):\n    while not numbers:\n        pass\n"})
    answers = map(answer, [*RIGHT, "lambda l:max(l,key=str)"])
    done = check(bench, LARGEST, "Output the largest.", answers, "--json", settings="reference_limit = 5\n")
    assert [bool(item["outvoted"]) for item in done.json["entries"]] == [False, False, True]
