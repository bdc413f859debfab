"""What a post's words grant, and what stands beside its cases, each in a model-written miniature."""

import pytest

from test_post_layouts import DECISION, NUMBER, STRING, pairs, read

EVENS = "2 -> true\n4 -> true\n3 -> false\n5 -> false"
RANGES = "2 -> [1, 2]\n3 -> [1, 2, 3]"
SIGNS = "-2 -> low\n-1 -> low\n0 -> mid\n1 -> high\n2 -> high"
VOWELS = "AB -> 1\nEE -> 2"
GRANTS = [
    ("You may take the input in uppercase or lowercase.", VOWELS, "either_case_input", True),
    ("The input may be in uppercase or lowercase.", VOWELS, "either_case_input", None),
    ("Given a number, output two distinct values that tell if it is even.", EVENS, "two_values", True),
    ("Given two distinct values, output whether they add up.", EVENS, "two_values", None),
    (f"{DECISION} You may flip the truthy and falsy outputs.", EVENS, "swap", True),
    (f"{DECISION} You may not flip the truthy and falsy outputs.", EVENS, "swap", None),
    ("Output one fixed value if it is even, and anything else if not.", EVENS, "one_value", "yes"),
    ("Output one fixed value if it is not even, and anything else if it is.", EVENS, "one_value", "no"),
    ("Output a constant value if even and any other if odd, or vice versa.", EVENS, "one_value", "either"),
    ("Output one fixed value if it is even, and any other fixed value if not.", EVENS, "one_value", None),
    (f"{NUMBER} You may use any three distinct values for the outputs.", SIGNS, "own_values", True),
    (f"{NUMBER} You may use any four distinct values for the outputs.", SIGNS, "own_values", None),
    (f"{NUMBER} You may output the list in reverse order.", RANGES, "reverse", ["output"]),
    (f"{NUMBER} You may not output the list in reverse order.", RANGES, "reverse", None),
    ("Output the nth or the first n squares.", "1 -> 1\n2 -> 4\n3 -> 9", "kind", "sequence"),
    ("Given two integers, output the area.", "2x3 -> 6\n4x5 -> 20", "free_input", True),
    ("Given two integers in the form AxB, output the area.", "2x3 -> 6\n4x5 -> 20", "free_input", None),
]
READINGS = [
    (NUMBER, "2, 3, 5 -> 1\n4, 9 -> 2\n8 -> 3", [(2, 1), (3, 1), (5, 1), (4, 2), (9, 2), (8, 3)]),
    ("Given a list of integers, count them.", "2, 3 -> 2\n8 -> 1", [([2, 3], 2), ([8], 1)]),
    ("Count the edges.", "1,2 2,3 => 2\n4,5 => 1", [([[1, 2], [2, 3]], 2), ([[4, 5]], 1)]),
    ("Count the edges.", "1->2,2->3 => 2\n4->5 => 1", [([[1, 2], [2, 3]], 2), ([[4, 5]], 1)]),
    ("Given three strings, pick one.", "a/b/c -> a\nd/e/f -> d", [([*"abc"], "a"), ([*"def"], "d")]),
    (NUMBER, "1 -> 2*\n2 -> 4\n3 -> 6", [(1, 2), (2, 4), (3, 6)]),
    (NUMBER, "Input 1    Output 2\nInput 20   Output 40", [(1, 2), (20, 40)]),
    (NUMBER, "Input:\n5\n5 -> 101 in bits\nOutput: 2\n\nInput:\n7\nOutput: 3", [(5, 2), (7, 3)]),
    (
        "Tell whether the words rhyme.",
        "cat\nflat\nTrue\n\ndog\nbird\nFalse\n\nbee\ntree\nTrue",
        [(["cat", "flat"], True), (["dog", "bird"], False), (["bee", "tree"], True)],
    ),
    (NUMBER, "1   2\n20  40\n300 600\n4   8", [(1, 2), (20, 40), (300, 600), (4, 8)]),
    (NUMBER, "2 -> 2 * 2 = 4\n3 -> 3 * 3 = 9", [(2, 4), (3, 9)]),
    ("Given n, output a line of text.", "2 -> 2*2=4\n3 -> 3*3=9", [(2, "2*2=4"), (3, "3*3=9")]),
    (NUMBER, "2 -> 1 because it is even\n3 -> 0 because it is odd", [(2, 1), (3, 0)]),
    (NUMBER, "[1]\n->\n2\n[3]\n->\n4", [([1], 2), ([3], 4)]),
    (NUMBER, "n = 1\n#\n\nn = 2\n#\n##\n...\n\nn = 9\n###", [(1, "#"), (2, "#\n##"), (9, "###")]),
    (f"{NUMBER} The output may be a list of bits.", "2 -> 10\n3 -> 11", [(2, "10"), (3, "11")]),
    (STRING, "Before -> After\na+b -> b+a\nc*d -> d*c", [("a+b", "b+a"), ("c*d", "d*c")]),
    (STRING, 'ab -> ba\na"b -> b"a', [("ab", "ba"), ('a"b', 'b"a')]),
    (STRING, "ab\n> ba\n\ncd\n> dc\n\nef\n> fe", [("ab", "ba"), ("cd", "dc"), ("ef", "fe")]),
    (STRING, "ab -> B\ncd -> D (d=4)\nef -> F", [("ab", "B"), ("cd", "D"), ("ef", "F")]),
    ("Given a complex number, negate it.", "1+2i -> -1-2i\n3 -> -3", [([1, 2], [-1, -2]), ([3, 0], [-3, 0])]),
    (
        "Given a word, output truthy if it is short.",
        "True - short\nab\nc\nFalse - long\nabcde",
        [("ab", True), ("c", True), ("abcde", False)],
    ),
]


@pytest.mark.parametrize(("statement", "cases", "key", "value"), GRANTS)
def test_a_freedom_is_set_only_where_it_is_granted(statement, cases, key, value):
    assert read(statement, cases).settings.get(key) == value


@pytest.mark.parametrize(("statement", "cases", "expected"), READINGS)
def test_cases_are_read_as_a_person_would(statement, cases, expected):
    assert pairs(read(statement, cases)) == expected


def test_texts_are_alternatives_only_if_each_looks_like_an_output():
    found = read(STRING, "ab -> a\ncd -> c or d\nef -> e")
    assert [case.others for case in found.cases] == [(), ("d",), ()]
    found = read(STRING, "a -> a\nc|d -> c or d\ne&f -> e and f")
    assert pairs(found)[1] == ("c|d", "c or d")
