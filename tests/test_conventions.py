"""Right answers pass in any form that the site allows, and no form lets a wrong one through."""

import pytest

from support import AMPLE, needs

RULES = 'rules = "stack-exchange"\n'


def check(bench, cases, settings, entries):
    """`entries` gives each source's extension, and the phrases that it passes under or None."""
    bench.add_cases("c", cases, RULES + settings)
    files = {f"{place}.{kind}": source for place, (kind, source, _) in enumerate(entries)}
    for (_, source, phrases), item in zip(entries, bench.judge("c", files).values(), strict=True):
        found = item["convention"] if item["verdict"] == "pass" else None
        assert found == phrases, (source, item["convention"], item["failure"])


REPEATS = [(["ab", 2], "abab"), (["c", 3], "ccc"), (["xy z", 1], "xy z")]
SORTS = [([3, 1, 2], [1, 2, 3]), ([5], [5]), ([23, 4], [4, 23]), ([2, 2, 1], [1, 2, 2])]


def test_ways_in(bench):
    entries = [
        ("py", "lambda s:lambda n:s*n", ["function", "curried"]),
        ("py", "lambda n,s:s[:99]*n", ["function", "argument order 2, 1"]),
        ("py", "lambda a:a[0]*a[1]", ["function", "arguments as one list"]),
        ("py", "def d(f):return lambda*a:f(*a)\n@d\ndef f(s,n):return s*n\nN=1", ["function"]),
        ("py", "print(input()*int(input()))", ["program", "standard input"]),
        ("py", "s,n=eval(input());print(s*n)", ["program", "standard input", "arguments as one list"]),
        ("py", "import sys;_,s,n=sys.argv;print(s*int(n))", ["program", "command line"]),
        ("py", "g=lambda s,n:s*n\nf=lambda s,n:g(s,n+1)", None),
        ("py", "f=lambda s,n:s*n\nprint(7)", None),
    ]
    check(bench, REPEATS, "arguments = 2", entries)


def test_ways_out(bench):
    entries = [
        ("py", "list.sort", ["function", "in place"]),
        ("py", "lambda l:print(sorted(l))", ["function", "printed"]),
        ("py", "lambda l:[print(x)for x in sorted(l)]", ["function", "printed"]),
        ("py", "lambda l:(x*1.for x in sorted(l))", ["function"]),
        ("py", "lambda l:''.join(map(str,sorted(l)))", None),
        ("py", "lambda l:[sorted(l)]", None),
        ("py", "lambda l:{*l}", None),
        ("py", "lambda l:l", None),
        ("py", "lambda l:[1,2,3]", None),
        ("py", "lambda l:sorted(l)if l[1:]else l[0]", None),
        ("py", "lambda l:sorted(l)if l[2:]else print(sorted(l))", None),
    ]
    check(bench, SORTS, "", entries)


def test_a_convention_may_not_do_the_challenges_work(bench):
    cases = [("a b", ["a", "b"]), ("cd e fg", ["cd", "e", "fg"]), ("hi", ["hi"])]
    check(
        bench,
        cases,
        "",
        [("py", "print(input())", None), ("py", "lambda s:s", None), ("py", "str.split", ["function"])],
    )


def test_order_and_index_are_free_only_where_granted(bench):
    cases = [([5, 7, 7], [2, 3]), ([9, 1], [1]), ([4, 2, 4], [1, 3])]
    template = "lambda l:{{i for i,x in enumerate(l,{})if x==max(l)}}".format
    entries = [
        ("py", template(1), ["function"]),
        ("py", template(0), ["function", "0-indexed"]),
        ("py", template(2), None),
    ]
    check(bench, cases, 'compare = "unordered"\nindices = ["output"]\nfirst_index = 1', entries)
    check(bench, cases, 'compare = "unordered"', [("py", template(0), None)])


ODD = [(n, n % 2 == 1) for n in range(1, 7)]


@needs("node", "ruby")
def test_the_entrys_own_language_says_what_is_truthy(bench):
    truthy = ["function", "truthy or falsy"]
    entries = [
        ("py", "lambda n:[n]*(n%2)", truthy),
        ("js", "n=>n%2?[]:0", truthy),
        ("rb", "->n{n%2}", None),
        ("py", "lambda n:1/(n%2)", None),
        ("py", "print(1/(int(input())%2))", None),
        ("py", "lambda n:~n%2", None),
    ]
    check(bench, ODD, 'kind = "decision"', entries)


def test_swapped_and_fixed_values_need_leave(bench):
    entries = [
        ("py", "lambda n:'no'[n%2]", ["function", "two values"]),
        ("py", "lambda n:~n%2*n", None),
        ("py", "lambda n:n", None),
        ("py", "lambda n:7", None),
    ]
    check(bench, ODD, 'kind = "decision"\ntwo_values = true', entries)
    check(bench, ODD, 'kind = "decision"\nswap = true', [("py", "lambda n:~n%2*n", ["function", "swapped"])])


@pytest.mark.slow
def test_sequences(bench):
    entries = [
        ("py", "lambda n:(n+1)**2", ["function", "nth term", "0-indexed"]),
        ("py", "lambda n:[k*k for k in range(1,n+1)]", ["function", "first n terms"]),
        ("py", "def f(k=0):\n while 1:k+=1;yield k*k", ["function", "no input", "for ever"]),
        ("py", "k=0\nwhile 1:k+=1;print(k*k)", ["program", "no input", "for ever"]),
        ("py", "print(1,4,9,16,25,36,sep='\\n')", None),
        ("py", "lambda n:(n-1)**2", None),
        ("py", "lambda n:n*n+1", None),
        ("py", "lambda n:[n*n]*n", None),
        ("py", "lambda n:[k*k for k in range(1,n+2)]", None),
    ]
    check(bench, [(n, n * n) for n in range(1, 6)], 'kind = "sequence"', entries)


@pytest.mark.parametrize(
    "entries",
    [
        pytest.param(
            [
                ("js", 'f=(s,n)=>g(s,n,"let in");g=(s,n)=>s.repeat(n)', ["function"]),
                ("js", "(s,n)=>g(s)(n);g=s=>n=>s.repeat(n)", ["function"]),
                ("js", "h=s=>s;function f(s,n){return h(s).repeat(n)}", ["function"]),
                ("js", "f=(s,n)=>g(s,n+1);g=(s,n)=>s.repeat(n)", None),
            ],
            marks=needs("node"),
        ),
        pytest.param(
            [
                ("rb", "->s,n{s*n*N};N=1", ["function"]),
                ("rb", "def f(s,n)=n.times{$><<s}", ["function", "printed"]),
                ("rb", "g=->s,n{s*n};f=->s,n{g[s,n+1]}", None),
            ],
            marks=needs("ruby"),
        ),
        pytest.param(
            [
                ("c", "f(s,n){for(int i=n;i--;)printf(s);}", ["function", "printed"]),
                ("c", "char b[99];char*f(char*s,int n){for(*b=0;n--;)strcat(b,s);return b;}", ["function"]),
                ("c", "f(s,n){printf(s);}", None),
            ],
            marks=needs("gcc"),
        ),
        pytest.param(
            [
                ("pl", "sub{$_[0]x pop}", ["function"]),
                ("pl", "sub f{print$_[0]x pop}", ["function", "printed"]),
                ("pl", "sub{shift}", None),
            ],
            marks=needs("perl"),
        ),
        pytest.param(
            [
                ("php", "fn($s,$n)=>str_repeat($s,$n)", ["function"]),
                ("php", "<?php function f($s,$n){while($n--)echo$s;}", ["function", "printed"]),
                ("php", "fn($s,$n)=>$s", None),
            ],
            marks=needs("php"),
        ),
        pytest.param(
            [
                ("lua", "function f(s,n)return s:rep(n)end", ["function"]),
                ("lua", "string.rep", ["function"]),
                ("lua", "function(s,n)return s end", None),
            ],
            marks=needs("lua5.4"),
        ),
    ],
    ids=lambda entries: entries[0][0],
)
def test_functions_in_other_languages(bench, entries):
    check(bench, REPEATS, "arguments = 2", entries)


@needs("gcc")
def test_c_returns_by_assignment_and_takes_lists(bench):
    entries = [("c", "f(a,n,s)int*a;{for(s=0;n--;)s+=a[n];n=s;}", ["function", "with lengths"])]
    check(bench, [([1, 0, -4], -3), ([7], 7), ([2, 2], 4)], "", entries)


def test_a_convention_can_be_pinned(bench):
    bench.add_cases("c", ODD, RULES + 'kind = "decision"')
    pins = '["crash.py"]\nconvention = ["program", "crash is falsy"]\n["helper.py"]\nfunction = "g"\n'
    pins += '["held.py"]\nconvention = "printed"\n["typo.py"]\nconvention = "curied"'
    entries = {"crash.py": "exit(~int(input())%2)", "helper.py": "g=lambda n:n%2\nf=lambda n:g(n+1)"}
    bench.add_entries("c", entries | {"held.py": "lambda n:n%2", "typo.py": "", "entries.toml": pins})
    done = bench.golf("run", "--json")
    assert done.verdicts == {"crash.py": "pass", "held.py": "wrong", "helper.py": "pass"}
    assert done.refuses("Did you mean 'curried'")


def test_a_failure_is_shown_under_the_nearest_convention(bench):
    bench.add_cases("c", REPEATS, RULES + "arguments = 2")
    bench.write({"a.py": "lambda n:lambda s:s[:2]*n", "b.py": "lambda s,n:s*n"})
    assert (
        "the nearest is a curried function of an integer and a string" in bench.golf("judge", "c", "a.py").out
    )
    bench.write({"a.py": "lambda n:lambda s:s[:9]*n"})
    assert bench.golf("compare", "a.py", "b.py", "--challenge", "c").status == 0


def test_shorten_keeps_to_the_convention(bench):
    bench.add_cases("c", REPEATS, RULES + "arguments = 2")
    bench.write({"a.py": "def repeat(text, count):\n    print(text * count)"})
    item = bench.golf("shorten", "c", "a.py", "--seconds", AMPLE, "--json").entries["a.py"]
    assert (item["convention"], "print(" in item["source"], item["bytes"] < 25) == (
        ["function", "printed"],
        True,
        True,
    )


def test_a_trusted_entry_catches_what_the_posts_cases_miss(bench):
    bench.add_cases(
        "c",
        [([[1, 9, 4], 1], 9), ([[3], 0], 3), ([[2, 5], 1], 5), ([[8, 6, 7], 0], 8)],
        RULES + "arguments = 2\ncases = 40",
    )
    bench.write({"right.py": "lambda i:lambda l:l[i]", "lucky.py": "lambda l,i:max(l)"})
    assert bench.golf("judge", "c", "lucky.py").status == 0
    assert bench.golf("trust", "c", "right.py").status == 0
    assert "b < len(a)" in bench.read("reference/c/inputs.py")
    failure = bench.golf("judge", "c", "lucky.py", "--json").entries["lucky.py"]["failure"]
    assert (failure["origin"], len(failure["input"][0])) == ("generated", 2)
    assert bench.golf("trust", "c", "right.py").refuses("solve.py exists")
    assert not [*bench.temporary.iterdir()]


def test_a_quine_may_not_read_its_file(bench):
    bench.write({"reference/c/challenge.toml": RULES + 'kind = "quine"'})
    quine = "s='s=%r;print(end=s%%s)';print(end=s%s)"
    entries = {
        "a.py": quine,
        "b.py": "print(end=open(__file__).read(34))",
        "c.py": quine.replace("end=", ""),
        "d.py": "",
    }
    found = bench.judge("c", entries)
    assert [item["verdict"] for item in found.values()] == ["pass", "wrong", "wrong", "wrong"]
    assert "reads its own file" in found["b.py"]["failure"]["reason"]


@pytest.mark.parametrize("has_solver", [True, False])
@pytest.mark.slow
def test_random_outputs(bench, has_solver):
    bench.add_cases("c", [(6, face) for face in range(1, 2 if has_solver else 7)], RULES + 'kind = "random"')
    if has_solver:
        bench.write({"reference/c/solve.py": "import random\ndef solve(n): return random.randint(1, n)"})
    bodies = {
        "fair": "randint(1,n)",
        "short": "randrange(1,n)",
        "over": "randint(0,n)",
        "fixed": "4",
        "loaded": "randint(0,n)or 1",
    }
    found = bench.verdicts(
        "c", {f"{name}.py": f"from random import*\nlambda n:{body}" for name, body in bodies.items()}
    )
    assert [*found.values()] == ["pass", "wrong", "wrong", "wrong", "wrong"]


@pytest.mark.parametrize(
    ("kind", "right", "wrong"),
    [
        pytest.param("hs", "s#n=[1..n]>>s", "const", marks=needs("ghc", "ghci")),
        pytest.param("r", "\\(s,n)strrep(s,n)", "f=function(s,n)s", marks=needs("Rscript")),
        pytest.param("jl", "f(s,n)=s^n", "(s,n)->s", marks=needs("julia")),
        pytest.param("raku", "* x*", "sub f($s,$n){$s}", marks=needs("raku")),
        pytest.param("py2", "lambda s,n:s*n", "def f(s,n):print s", marks=needs("python2")),
    ],
)
def test_functions_in_the_newer_languages(bench, kind, right, wrong):
    bench.add_cases("c", REPEATS, RULES + "arguments = 2")
    assert (
        bench.judge("c", {f"a.{kind}": right})[f"a.{kind}"]["usage"]
        == "a function of a string and an integer"
    )
    bench.add_cases("plain", REPEATS, 'io = "function"\narguments = 2')
    assert bench.verdicts("plain", {f"b.{kind}": wrong}) == {f"b.{kind}": "wrong"}


def test_printed_lists_may_be_in_any_order(bench):
    entries = [("py", "print([*range(int(input()),0,-1)])", ["program", "standard input"])]
    check(bench, [(2, [1, 2]), (3, [1, 2, 3])], 'compare = "unordered"', entries)


def test_a_picture_may_be_drawn_with_one_other_character(bench):
    cases = [(1, "#"), (2, "#\n #"), (3, "#\n #\n  #")]
    slope = "lambda n:'\\n'.join(' '*i+{} for i in range(n))".format
    entries = [
        ("py", slope("'#'"), ["function"]),
        ("py", slope("'8 '"), ["function", "own character"]),
        ("py", slope("str(n)"), None),
        ("py", slope("'8#'[i>1]"), None),
    ]
    check(bench, cases, "own_character = true", entries)
    check(bench, cases, "", [("py", slope("'8'"), None)])


def test_a_leading_newline_needs_leave(bench):
    cases = [(1, "#"), (2, "#\n#"), (3, "#\n#\n#")]
    check(bench, cases, "leading_newline = true", [("py", "lambda n:'\\n#'*n", ["function"])])
    check(bench, cases, "", [("py", "lambda n:'\\n#'*n", None)])


def test_a_rare_answer_helps_to_find_the_convention(bench):
    rows = [[a, b, c, d] for a in (0, 1) for b in (0, 1) for c in (0, 1) for d in range(4)]
    cases = [(row, row in ([0, 0, 1, 3], [0, 1, 1, 1])) for row in rows]
    phrases = ["function", "argument order 4, 3, 2, 1", "truthy or falsy"]
    entry = "lambda d,c,b,a:(a,b,c,d)in[(0,0,1,3),(0,1,1,1)]"
    check(bench, cases, 'kind = "decision"\narguments = 4', [("py", entry, phrases)])


def test_a_challenge_may_ban_a_convention(bench):
    entries = [("py", "lambda n:n%2>0", ["function", "two values"]), ("py", "lambda n:n%2*n", None)]
    settings = 'kind = "decision"\ntwo_values = true\nbanned_conventions = ["truthy or falsy"]'
    check(bench, ODD, settings, entries)


def test_a_number_is_its_digits_only_with_leave(bench):
    cases = [(12, 3), (405, 9), (7, 7), (88, 16)]
    check(bench, cases, "", [("py", "lambda d:sum(d)", None)])
    check(bench, cases, "digit_lists = true", [("py", "lambda d:sum(d)", ["function", "list of digits"])])


def test_points_may_be_taken_as_their_numbers(bench):
    cases = [([[0, 1], [4, 3]], 6), ([[2, 2], [3, 9]], 8), ([[5, 0], [5, 1]], 1)]
    entries = [
        ("py", "lambda a,b,c,d:c-a+d-b", ["function", "inner items as arguments"]),
        ("py", "lambda p:p[2]-p[0]+p[3]-p[1]", ["function", "inner items as one list"]),
        ("py", "lambda a,b,c,d:c-a+d-b+1", None),
    ]
    check(bench, cases, "arguments = 2", entries)


@needs("node")
def test_a_crash_under_an_odd_convention_is_not_nearer_than_a_result_of_the_wrong_type(bench):
    bench.add_cases("c", [([1], 1), ([1, 1, 2], 2), ([5, 4], 1)], 'rules = "stack-exchange"')
    (item,) = bench.judge("c", {"a.js": "a=>a.map(x=>Math.max(x,0)&&0)"}).values()
    assert (item["verdict"], "BigInts" in item["convention"]) == ("wrong", False)


def test_numbers_in_one_string_and_in_another_base(bench):
    entries = [
        ("py", "lambda s:sum(map(int,s.split()))", ["function", "space-separated"]),
        ("py", "lambda s:sum(map(int,s.split()))+1", None),
    ]
    check(bench, [([1, 2], 3), ([5], 5), ([10, 4, 4], 18)], "", entries)
    entries = [("py", "lambda n:n*2+0", ["function", "strings as numbers"]), ("py", "lambda n:n+0", None)]
    check(bench, [("0b11", 6), ("0x10", 32)], "", entries)


def test_one_fixed_value_and_any_other(bench):
    thirds = [(n, n % 3 == 0) for n in range(1, 10)]
    entries = [
        ("py", "lambda n:n%3+5", ["function", "one value for yes"]),
        ("py", "lambda n:n%3and 7or-n", None),  # it is the other answer that is fixed
        ("py", "lambda n:n%4+5", None),
        ("py", "lambda n:n", None),
        ("py", "lambda n:7", None),
    ]
    check(bench, thirds, 'kind = "decision"\none_value = "yes"', entries)
    entries = [("py", "lambda n:n%3and 7or-n", ["function", "one value for no"])]
    check(bench, thirds, 'kind = "decision"\none_value = "either"', entries)
    check(bench, thirds[:4], 'kind = "decision"\none_value = "yes"', [("py", "lambda n:n", None)])


def test_own_values_for_a_few_answers(bench):
    signs = [(n, "-0+"[(n > 0) + (n >= 0)]) for n in range(-3, 4)]
    entries = [
        ("py", "lambda n:(n>0)-(n<0)", ["function", "own values"]),
        ("py", "lambda n:(n>1)-(n<1)", None),
        ("py", "lambda n:n>0", None),
        ("py", "lambda n:n", None),
        ("py", "lambda n:7", None),
    ]
    check(bench, signs, "own_values = true", entries)
    check(bench, signs, "", [("py", "lambda n:(n>0)-(n<0)", None)])


def test_reversed_lists_need_leave(bench):
    downwards = "lambda l:sorted(l)[::-1]"
    entries = [("py", downwards, ["function", "gives a reversed list"]), ("py", "lambda l:l", None)]
    check(bench, SORTS, 'reverse = ["output"]', entries)
    check(bench, SORTS, "", [("py", downwards, None)])
    times_x = [([1, 2], [1, 2, 0]), ([3, 0, 4], [3, 0, 4, 0]), ([5], [5, 0])]
    entries = [
        ("py", "lambda p:[0]+p", ["function", "takes reversed lists", "gives a reversed list"]),
        ("py", "lambda p:p[::-1]+[0]", None),
    ]
    check(bench, times_x, 'reverse = ["input", "output"]', entries)


def test_arguments_as_one_string_and_fractions_as_numbers(bench):
    sums = [([1, "+", 2], 3), ([7, "-", 3], 4), ([2, "*", 5], 10)]
    check(bench, sums, "arguments = 3", [("py", "lambda s:eval(s)", ["function", "arguments on one line"])])
    inverses = [("2/3", "3/2"), ("5", "1/5"), ("1/4", "4")]
    entries = [
        ("py", "lambda a,b:(b,a)", ["function", "fractions as two arguments", "gives a pair for a fraction"]),
        ("py", "lambda a,b:(a,b)", None),
    ]
    check(bench, inverses, "free_input = true\nfree_output = true", entries)


def test_input_in_the_other_case_needs_leave(bench):
    counts = [("AB", 1), ("AAC", 2), ("D", 0)]
    source = "lambda s:s.count('a')"
    check(
        bench, counts, "either_case_input = true", [("py", source, ["function", "letters in the other case"])]
    )
    check(bench, counts, "", [("py", source, None)])
