"""Forms of input and output beyond plain lists and strings, none of which lets a wrong entry through."""

import importlib.util

import pytest

from golfbench.execute.convention.forms import fields_of, have_fields
from golfbench.importers.post.document import read_document
from golfbench.importers.post.parse import understand
from test_conventions import check

TIMES = [("06:32", 392), ("00:05", 5), ("23:00", 1380)]
TRIVIAL = [("py", "lambda*a:0", None), ("py", "lambda*a:a[0]", None)]


def test_a_text_is_parted_only_where_the_format_is_free(bench):
    check(bench, TIMES, "", [("py", "lambda h,m:h*60+m", None)])


def test_fields_in(bench):
    entries = [
        ("py", "lambda h,m:h*60+m", ["function", "fields as arguments"]),
        ("py", "lambda t:t[0]*60+t[1]", ["function", "list of fields"]),
        ("py", "lambda h,m:h*60+m+1", None),
    ]
    check(bench, TIMES, "free_input = true", entries + TRIVIAL)


def test_fields_out(bench):
    entries = [
        ("py", "lambda n:divmod(n,60)", ["function", "gives fields"]),
        ("py", "lambda n:divmod(n+1,60)", None),
        ("py", "lambda n:divmod(n,60)[::-1]", None),
    ]
    check(bench, [case[::-1] for case in TIMES], "free_output = true", entries + TRIVIAL)


def test_words(bench):
    entries = [
        ("py", "lambda l:l[::-1]", ["function", "list of words", "gives words"]),
        ("py", "lambda l:l[1:]+l[:1]", None),
    ]
    cases = [("ab cd", "cd ab"), ("one", "one"), ("a bc d", "d bc a")]
    check(bench, cases, "free_input = true\nfree_output = true", entries + TRIVIAL)


def test_marks_that_tell_something_are_kept():
    assert fields_of("-3,04.5;2020-01-02") == [-3, 4.5, 2020, 1, 2]
    assert have_fields(["1/2", "30/4"]) and have_fields(["a, b", "c", "d, e, f"])
    assert not have_fields(["1+2", "1*2"])
    assert not have_fields(["<1 in 9", "1 in 9"])


def test_a_set_is_no_way_to_sort(bench):
    check(bench, [([2, 1], [1, 2]), ([3, 1, 2], [1, 2, 3])], "", [("py", "lambda s:[*s-{9}]", None)])


def test_the_ways_of_python(bench):
    entries = [
        ("py", "lambda s:sum(s-{0})", ["function", "sets"]),
        ("py", "lambda z:z.real+z.imag", ["function", "complex numbers"]),
        ("py", "lambda l:lambda:sum(l)", ["function", "empty last call"]),
        ("py", "f=lambda l,n=0:n<sum(l)and-~f(l,n+1)", ["function", "raised limits"]),
        ("py", "lambda z:z.real+z.imag+1", None),
    ]
    check(bench, [([1, 2], 3), ([5, 0], 5), ([3, 4], 7), ([1500, 2], 1502)], "", entries + TRIVIAL)


@pytest.mark.skipif(not importlib.util.find_spec("numpy"), reason="numpy is not installed")
def test_arrays(bench):
    cases = [([[1, 2], [3, 4]], [[1, 3], [2, 4]]), ([[5, 6, 7]], [[5], [6], [7]])]
    check(bench, cases, "", [("py", "lambda m:m.T", ["function", "numpy arrays"]), *TRIVIAL])


@pytest.mark.parametrize(
    ("rule", "keys"),
    [
        ("You may take the input in any reasonable format.", {"free_input"}),
        ("The input may be a list of characters.", set()),
        ("The input must be in exactly this format.", set()),
    ],
)
def test_a_post_frees_the_format(rule, keys):
    post = f"{rule}\n\nTest cases\n06:32 -> 392\n00:05 -> 5\n"
    assert understand(read_document(post)).settings.keys() == keys
