"""How posts are read where markup does not help, and what the import says of rules and doubts."""

import pytest

from golfbench.importers.post import import_post, preview_post
from golfbench.importers.post.document import read_document
from golfbench.importers.post.parse import understand


def read(cases, statement=""):
    """As a browser copies it, without markup."""
    return understand(read_document(f"{statement}\n\nTest cases\n{cases}\nThis is code-golf, so be brief.\n"))


def pairs(found):
    return [(case.input, case.output) for case in found.cases]


PAGE_TEXT = {
    "They are in the format a, b -> sum\n\n1, 2 -> 3\n4, 5 -> 9": [([1, 2], 3), ([4, 5], 9)],
    "n f(n)\n1 2\n2 4\n3 6": [(1, 2), (2, 4), (3, 6)],
    "Input -> Output (Explanation)\n1 -> 2   (twice 1)\n4 -> 8": [(1, 2), (4, 8)],
    "1-indexed:\n1 -> 5\n2 -> 6\n0-indexed:\n0 -> 5\n1 -> 6": [(1, 5), (2, 6)],
    "Even:\n2\n4\nNot even:\n1\n3": [(2, True), (4, True), (1, False), (3, False)],
    "n = 1\n\n#\nn = 2\n\n##\n\n##": [(1, "#"), (2, "##\n\n##")],
    "Examples:\n&:\n&&\n&&\n\n#:\n##\n##": [("&", "&&\n&&"), ("#", "##\n##")],
    "Input 0:\n\n\n/\n|\nInput 1:\n\n_\n/\n|": [(0, "\n/\n|"), (1, "_\n/\n|")],
    "+1 (22) AB -> 5\nCD -> 2": [("+1 (22) AB", 5), ("CD", 2)],
    ">>> f(1, 2)\n3\n>>> f(3, 4)\n7": [([1, 2], 3), ([3, 4], 7)],
    "ab -> ab\n       b\nc -> c": [("ab", "ab\n b"), ("c", "c")],
    "Input\n[1]\n[2]\n[3]\nOutput\n4\n5\n6": [([1], 4), ([2], 5), ([3], 6)],
    "#.    .#\n..    ..\n\n##    ##\n#.    .#": [("#.\n..", ".#\n.."), ("##\n#.", "##\n.#")],
    "3 -> –3\n−7 -> 7\n\u200b1 -> -1\u200e": [(3, -3), (-7, 7), (1, -1)],
    "5 -> 25\n32 -> 1,024\n10^3 -> 1,000,000": [(5, 25), (32, 1024), (1000, 10**6)],
    "100,200 -> 1\n47,23 -> 2": [([100, 200], 1), ([47, 23], 2)],
    "1 -> 1\n0 -> undefined\n6 -> 2": [(1, 1), (6, 2)],
    "a1 -> 1\nb -> nothing\nc23 -> 2, 3": [("a1", [1]), ("b", []), ("c23", [2, 3])],
}


@pytest.mark.parametrize("text", PAGE_TEXT)
def test_page_text(text):
    assert pairs(read(text, "Output a truthy value." if "Even" in text else "")) == PAGE_TEXT[text]


def test_an_odd_case_is_left_and_named():
    found = read("[1, 2] -> 3\n[k]*n -> k*n\n[4] -> 4\n[5, 1] -> 6\n[] -> 0")
    assert pairs(found) == [([1, 2], 3), ([4], 4), ([5, 1], 6), ([], 0)]
    assert found.doubts == ["line 5 may hold cases that were not taken"]


def test_a_very_long_integer_is_a_number(tmp_path):
    import_post(tmp_path, f"Test cases\n1 -> 1\n2 -> 1{'0' * 6000}\n")
    assert f'"output": 1{"0" * 6000},' in (tmp_path / "cases/post.jsonl").read_text()


def test_a_guessed_tolerance_fits_the_shortest_cut_and_no_wrong_whole_number():
    assert read("3 -> 0.333...\n7 -> 0.142857...").settings == {"tolerance": 0.001, "relative": False}
    assert read("1 -> 0.5\n2 -> 7000000000").settings == {"tolerance": 1e-9, "relative": False}


BONUS = "Bonus: -20% if it also takes words."


@pytest.mark.parametrize(
    ("rule", "settings", "unchecked"),
    [
        ("Your code must not contain the characters `+` or `e`.", {"forbid": [r"\+", "e"]}, 0),
        ("You may not use any digits in your source code.", {"forbid": ["[0-9]"]}, 0),
        ("Your code must not contain any digits, except in comments.", {}, 1),
        ("It must finish each test case in under 2 minutes.", {"time_limit": 120}, 0),
        ("It should get to n = 90 within a minute.", {}, 1),
        (BONUS, {"bonus": {"line-1": {"description": BONUS, "multiplier": 0.8}}}, 1),
        ("There is a bonus of 5 bytes for each vowel.", {}, 1),
        ("Built-ins that do this are forbidden.", {}, 1),
        ("If there is a tie, output any of them.", {}, 1),
    ],
)
def test_a_rule_is_a_setting_or_is_named(rule, settings, unchecked):
    found = read("1 -> 2\n2 -> 4", rule)
    assert (found.settings, len(found.unchecked)) == (settings, unchecked)


def imported(bench, cases, *options):
    bench.write({"post.txt": f"Test cases\n{cases}\n"})
    return bench.golf("import", "post", "c", "post.txt", *options).out


def test_an_answer_chooses_a_reading_and_says_so(bench):
    bench.write({"square.py": "lambda n:n*n"})
    said = imported(bench, "2 4 8\n3 9 27\n4 16 64\n5 25 125", "--answer", "square.py")
    assert "line 3: 3 -> 9\n" in said
    assert "Unsure: the answer fails the likeliest reading" in said


def test_a_typo_is_kept_and_quoted(bench):
    bench.write({"double.py": "lambda n:n*2"})
    said = imported(bench, "1 -> 2\n2 -> 4\n3 -> 7\n4 -> 8", "--answer", "double.py")
    assert "Took 4 cases" in said
    assert "passes no reading" in said
    verdict = bench.golf("judge", "c", "double.py").out
    assert "may have been misread, or be wrong in the post: line 4, `3 -> 7`" in verdict


def test_each_listed_output_passes(bench):
    imported(bench, "4 -> 2\n3 -> 1 or 2\n5 -> 2 or 3")
    entries = {"up.py": "lambda n:-~n//2", "far.py": "lambda n:2*(n<5)"}
    assert bench.verdicts("c", entries) == {"up.py": "pass", "far.py": "wrong"}


def test_a_function_may_take_words_as_one_string(bench):
    imported(bench, '["ab", "c"] -> 2\n["d"] -> 1\n["e", "f", "gh"] -> 3')
    assert bench.verdicts("c", {"a.py": "lambda s:s.count(',')+1"}) == {"a.py": "pass"}


def test_the_nearest_convention_has_the_functions_own_arity(bench):
    imported(bench, "[1, 2] -> 3\n[4, 5, 6] -> 9\n[7, 8, 9, 1] -> 2")
    bench.write({"a.py": "lambda a,b:a+b"})
    assert "the nearest is a function of one list" in bench.golf("judge", "c", "a.py").out


def test_an_output_that_may_count_from_0_does_not_free_the_argument():
    post = (
        "Given a number, say in which row of the triangle it stands. The output may be 0- or 1-indexed.\n\n"
        "Test cases\n\n1 -> 1\n2 -> 2\n3 -> 2\n4 -> 3\n7 -> 4\n"
    )
    assert preview_post(post)[1].settings["indices"] == ["output"]
