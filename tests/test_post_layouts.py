"""Layouts and remarks that real questions have, each in a model-written miniature without markup."""

import pytest

from golfbench.importers.post.document import read_document
from golfbench.importers.post.parse import understand

NUMBER = "Given a positive integer, output another."
STRING = "Given a string, output a string."
DECISION = "Given an integer, output a truthy or a falsy value."


def read(statement, cases, heading="Test cases"):
    return understand(read_document(f"{statement}\n\n{heading}\n{cases}\nThis is code-golf, so be brief.\n"))


def pairs(found):
    return [(case.input, case.output) for case in found.cases]


DOUBLES = [(1, 2), (2, 4), (3, 6), (4, 8)]
LAYOUTS = [
    (STRING, "ab -> AB\nMixed Case -> mIXED cASE", [("ab", "AB"), ("Mixed Case", "mIXED cASE")]),
    (NUMBER, "1 ----------> 2\n2 ----------> 4", DOUBLES[:2]),
    (NUMBER, "n -> steps\n1 -> 2\n2 -> 4\n3 -> 6\n4 -> 8", DOUBLES),
    (NUMBER, "Inputs:  1 2 3 4\nOutputs: 2 4 6 8", DOUBLES),
    (NUMBER, "n     1 2 3 4\nf(n)  2 4 6 8", DOUBLES),
    (NUMBER, "Here are the outputs for n from 1 to 4:\n\n2, 4, 6, 8", DOUBLES),
    (NUMBER, "1 -> 2, 2 -> 4\n3 -> 6, 4 -> 8", DOUBLES),
    (NUMBER, "1. f(1) = 2\n2. f(2) = 4\n3. f(3) = 6\n4. f(4) = 8", DOUBLES),
    (NUMBER, "Input - 1\nOutput - 2.\nInput - 2\nOutput - 4.", DOUBLES[:2]),
    (NUMBER, "Input: 1\nSquare: 1\nOutput: 2\n\nInput: 2\nSquare: 4\nOutput: 4", DOUBLES[:2]),
    (NUMBER, "1 -> 2, because 1 + 1 is 2\n2 -> 4\n3 -> Either 6 or 7", DOUBLES[:3]),
    (NUMBER, "2 -> 1/2 = 0.5\n4 -> 1/4 (0.25)", [(2, 0.5), (4, 0.25)]),
    (
        NUMBER,
        "The outputs for n = 1 to 3 are:\n\n#\n\n#\n##\n\n#\n#+#",
        [(1, "#"), (2, "#\n##"), (3, "#\n#+#")],
    ),
    (NUMBER, "=== 1 ===\n#\n=== 2 ===\n#\n##", [(1, "#"), (2, "#\n##")]),
    (NUMBER, "n = 1\n#\n\nn = 2\n#\n##\nEnjoy yourselves", [(1, "#"), (2, "#\n##")]),
    (
        DECISION,
        "Truthy:\n4 -> 2 * 2\n9 -> 3 * 3\nFalsy:\n5\n6",
        [(4, True), (9, True), (5, False), (6, False)],
    ),
    (DECISION, "4\nTrue\n\n5\nFalse\n\n9\nTrue", [(4, True), (5, False), (9, True)]),
    (
        "Given a string, determine whether it is a key.",
        "Valid keys\n\na-1\nb-2\n\nInvalid keys\n\nc3 (it has no dash)\nd4",
        [("a-1", True), ("b-2", True), ("c3", False), ("d4", False)],
    ),
    (
        STRING,
        "These return up\nab\nbc\ncd\n\nThese return down\nba\ncb\ndc",
        [("ab", "up"), ("bc", "up"), ("cd", "up"), ("ba", "down"), ("cb", "down"), ("dc", "down")],
    ),
    (STRING, "ab cd outputs ba dc\nxy z outputs yx z", [("ab cd", "ba dc"), ("xy z", "yx z")]),
    (
        STRING,
        "Input: a=1&b=2\nOutput: ab\nInput: c=3&d=4\nOutput: cd",
        [("a=1&b=2", "ab"), ("c=3&d=4", "cd")],
    ),
    (STRING, "p ⇒ q -> pq\np -> p\nq ⇒ r -> qr", [("p ⇒ q", "pq"), ("p", "p"), ("q ⇒ r", "qr")]),
    (
        "",
        "1 + 2 -> 3\n4 * 5 -> 20\n6 - 1 -> 5\n2 ^ 3 -> 8",
        [("1 + 2", 3), ("4 * 5", 20), ("6 - 1", 5), ("2 ^ 3", 8)],
    ),
    (
        "",
        "[old man, sea] -> [sea, old man]\n[a, b] -> [b, a]",
        [(["old man", "sea"], ["sea", "old man"]), (["a", "b"], ["b", "a"])],
    ),
    ("", "f [T,F] = 1\nf [T,T] = 2", [([True, False], 1), ([True, True], 2)]),
    ("", "[1,2]*[3] = [3,6]\n[2]*[2] = [4]", [([[1, 2], [3]], [3, 6]), ([[2], [2]], [4])]),
    ("", "[[1],\n [2]] : 3\n[[4],\n [5]] : 9", [([[1], [2]], 3), ([[4], [5]], 9)]),
    ("", "1 2\n---\n3\n4\n\n5 6\n---\n7\n8", [([1, 2], [3, 4]), ([5, 6], [7, 8])]),
]


@pytest.mark.parametrize(("statement", "cases", "expected"), LAYOUTS)
def test_a_layout(statement, cases, expected):
    assert pairs(read(statement, cases)) == expected


def test_a_program_below_the_cases_is_no_case_and_no_doubt():
    program = "def f(n):\n    if not n:\n        return 0\n    for i in range(n):\n        print(i)"
    found = read(NUMBER, f"1 -> 2\n2 -> 4\n3 -> 6\n4 -> 8\n\n{program}")
    assert (pairs(found), found.doubts, found.guesses) == (DOUBLES, [], [])


def test_a_sentence_with_a_denial_is_no_label():
    after = "Your answer does not have to be fast, so any of the usual ways will do.\n\na\nb\nc\nd\ne"
    assert pairs(read(NUMBER, f"Input: 1\nOutput: 2\n\n{after}", "Example")) == DOUBLES[:1]


def test_words_that_are_cut_off_an_output_are_named():
    assert read(NUMBER, "n = 1\n#\n\nn = 2\n#\n##\nEnjoy yourselves").left.keys() == {10}


def test_the_sections_on_input_and_output_are_no_case():
    post = "Input\nAn integer above zero\nOutput\nThe number of its divisors\n"
    assert understand(read_document(post)).cases == []


def test_a_post_that_never_speaks_of_input_has_one_fixed_output():
    found = understand(read_document("Your task is to print the flag below:\n\n+--+\n|  |\n+--+\n"))
    assert (found.kind, pairs(found)) == ("fixed", [(None, "+--+\n|  |\n+--+")])
    assert "does not speak of an input" in found.guesses[0]


def test_two_words_are_a_decision_only_if_an_answer_may_choose_its_own():
    cases = "1 -> left\n2 -> right\n3 -> left\n4 -> right"
    assert read(NUMBER, cases).kind == ""
    found = read(f"{NUMBER} You may output any two distinct values.", cases)
    assert pairs(found) == [(1, True), (2, False), (3, True), (4, False)]
    assert found.settings == {"kind": "decision", "swap": True, "two_values": True}


def test_cases_of_the_first_n_terms_join_those_of_the_nth():
    statement = "Given n, output the nth term of this sequence, or the first n terms."
    found = read(statement, "1 -> 5\n2 -> 7\n5 -> 30\nOr, if you give the first n:\n2 -> 5, 7\n3 -> 5, 7, 11")
    assert (sorted(pairs(found)), found.left) == ([(1, 5), (2, 7), (3, 11), (5, 30)], {})


def test_lists_of_n_items_that_do_not_go_on_from_each_other_are_no_first_terms():
    statement = "Given n, output the nth row of this sequence, or the first n."
    assert pairs(read(statement, "1 -> [1]\n2 -> [2, 1]\n3 -> [3, 2, 1]"))[-1] == (3, [3, 2, 1])


def test_cases_below_a_further_heading_are_named():
    found = read(NUMBER, "1 -> 2\n2 -> 4\n3 -> 6\n4 -> 8\n\nNotes\n5 -> 10")
    assert found.doubts == ["line 10 may hold cases that were not taken"]


def test_a_sentence_between_cases_is_named():
    found = read(STRING, "ab = ba\ncd = dc\nYou may use the input = tupni\nef = fe\ngh = hg")
    assert found.doubts == ["line 6 may hold cases that were not taken"]


def test_a_template_for_answers_is_no_markup():
    assert not read_document("Start with this line:\n\n## Language Name, N bytes\n").has_markup


def test_the_output_of_an_odd_input_does_not_change_the_others():
    found = read("", "[1, 2] -> 3\n[4] -> 4\n[5, 1] -> 6\nall three -> 3, 4, 6")
    assert pairs(found) == [([1, 2], 3), ([4], 4), ([5, 1], 6)]


def test_a_case_with_a_further_value_in_front_is_left_and_named():
    found = read("", "[1, [2]] -> 3\n[4, [1], [1]] -> 6\n[5, [1, 1]] -> 7\n[0.5, 2, [2]] -> 2")
    assert (len(found.cases), found.doubts[0]) == (3, "line 7 may hold cases that were not taken")
