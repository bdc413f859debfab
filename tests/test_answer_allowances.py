"""A right published answer is not called wrong for what its header leaves unsaid."""

import re

import pytest

from golfbench.cases.literals import parse
from golfbench.judge.outcome import Outcome, Verdict
from golfbench.thread.doubts import is_only_past_limit
from golfbench.workspace.languages import Languages
from golfbench.workspace.settings import Settings
from support import needs
from test_thread import SITE, answer, check

HALVES = [(9, 4), (4, 2), (15, 7), (1, 0)]
LANGUAGES = Languages()


def judged(bench, cases, answers, settings=""):
    done = check(bench, cases, "", answers, "--probes", "0", "--json", settings=settings)
    return done.json["entries"]


def verdicts(*arguments):
    return [item["verdict"] for item in judged(*arguments)]


@needs("python2", quick=True)
def test_a_header_that_says_only_python_may_mean_python_2(bench):
    answers = [
        answer("print input()/2", "Python"),
        answer("lambda n:n/2", "Python"),
        answer("lambda n:n//2", "Python"),
        answer("lambda n:n/2", "Python 3"),
        answer("print input()/3", "Python"),
    ]
    assert [(item["language"], item["verdict"]) for item in judged(bench, HALVES, answers)] == [
        ("python2", "pass"),
        ("python2", "pass"),
        ("python", "pass"),
        ("python", "wrong"),
        ("python2", "wrong"),
    ]
    bench.write({"one.md": answers[0]})
    assert bench.golf("judge", "c", "one.md").status == 0
    assert bench.golf("judge", "c", "one.md", "--language", "python").status == 1


@needs("php")
def test_php_needs_no_opening_tag(bench):
    answers = [
        answer("echo$argv[1]>>1;", "PHP"),
        answer("echo$argn>>1;", "PHP `-nR`"),
        answer("<?=$argn>>1;", "PHP `-F`"),
        answer("echo$argv[1]>>2;", "PHP"),
        answer("echo$x[y],$argv[1]>>1;", "PHP"),
        answer("echo$x[y],$argv[1]>>1;", "PHP 8"),
    ]
    items = judged(bench, HALVES, answers)
    assert [item["verdict"] for item in items] == ["pass", "pass", "pass", "wrong", "skipped", "error"]
    assert all(item["bytes"] == item["claimed"] for item in items)


@needs("php")
def test_untagged_php_without_input_is_shown_as_it_ran(bench):
    (item,) = judged(bench, [(None, "abab")], [answer('echo"ab";', "PHP")], 'kind = "fixed"')
    assert (item["verdict"], item["failure"]["actual"]) == ("wrong", "ab")


@needs("node", quick=True)
def test_javascript_may_use_a_browser_for_input_and_output(bench):
    codes = ["alert(prompt()>>1)", "n=>alert(n>>1)", "alert(prompt()>>2)"]
    answers = [answer(code, "JavaScript") for code in codes]
    assert verdicts(bench, HALVES, answers) == [
        "pass",
        "pass",
        "wrong",
    ]


@needs("Rscript")
def test_scan_reads_the_input_in_r(bench):
    assert verdicts(bench, HALVES, [answer("median(scan())%/%2", "R")]) == ["pass"]


@needs("Rscript")
def test_a_vector_is_read_as_r_prints_it(bench):
    bench.add_cases("c", [(40, [*range(1, 41)]), (1, [1])], SITE)
    assert bench.verdicts("c", {"a.r": '1:scan("stdin")'}) == {"a.r": "pass"}


def test_a_crash_is_an_answer_only_where_the_post_says_so(bench):
    cases = [([1, 1], True), ([1, 2], False), ([3], True), ([4, 4, 5], False)]
    said = "Outputs by exit code.\n\n"
    answers = [answer("def f(a):b,={*a}") + said, answer("def f(a):b,={*a}"), answer("def f(a):b,=a") + said]
    assert verdicts(bench, cases, answers, 'kind = "decision"') == ["pass", "wrong", "error"]


@needs("perl")
def test_what_is_no_program_is_not_judged_as_one(bench):
    answers = [
        answer("perl -pe '$_>>=1'", "Perl", size=7),
        answer("$ ./half.pl <<< 9 )", "Perl", size=6),
        answer("$_>>=1)", "Perl"),
        answer("f(){ echo $[$1/2];}", "Bash"),
        answer("f(){ echo $[$1/3];};f $1", "Bash"),
    ]
    assert verdicts(bench, HALVES, answers) == ["pass", "skipped", "error", "skipped", "wrong"]


@pytest.mark.parametrize(
    ("language", "function", "program"),
    [
        ("java", "n->n/2", "interface A{static void main(String[]a){}}"),
        ("java", "int f(int n){return n;}", "enum A{A;static{f(n->n);}}"),
        ("csharp", "using System.Linq;a=>a.Sum()", "Console.Write(args.Sum(a=>1));"),
        ("csharp", "List<int> M(int[]a){return null;}", "class P{static void Main(){}}"),
        ("go", 'import."math"\nfunc f(n int){}', "package main\nfunc main(){}"),
        ("rust", "|n|n/2", "fn main(){|n|n}"),
        ("cpp", "[](int n){return n;}", "int main(){}"),
        ("scala", "_.size", "def f(n:Int)=n\nprint(f(io.StdIn.readInt))"),
        ("octave", "@(a)a'", "f=@(a)a';f(input(''))"),
        ("parigp", "f(n)=n\\2", "f(n)=n\\2;print(f(input()))"),
        ("prolog", "f(A,B):-B is A.", "f(A):-write(A).\n:-f(1)."),
        ("lisp", "(lambda(n)n)", "(defun f(n)n)(print(f(read)))"),
    ],
)
def test_a_function_is_told_from_a_program(language, function, program):
    shape = LANGUAGES.named(language).function_shape
    assert (bool(re.match(shape, function)), bool(re.match(shape, program))) == (True, False)


def test_a_limit_that_the_post_does_not_set_fails_nobody(bench):
    cases = [(1, 1), (2, 3), (3, 6), (5000, 12502500)]
    done = check(bench, cases, "", [answer("lambda n:len([0]*n**3)*0+n*-~n//2")], "--json")
    (item,) = done.json["entries"]
    assert (done.status, item["verdict"], item["failure"]["input"]) == (0, "skipped", 5000)


@pytest.mark.parametrize(("time_limit", "is_excused"), [(None, True), (10, False)])
def test_slowness_counts_only_against_a_stated_limit(time_limit, is_excused):
    assert is_only_past_limit(Outcome(Verdict.TIMEOUT), Settings(time_limit=time_limit)) == is_excused


def test_a_list_is_read_as_vyxal_prints_it():
    assert parse("⟨ 1 | ⟨ `a | b` | ⟨  ⟩ ⟩ ⟩\n", is_output=True).values == [[1, ["a | b", []]]]


def test_a_program_may_read_digits_where_the_post_allows_that(bench):
    source = {"a.py": "print(sum(map(int,open(0))))"}
    bench.add_cases("free", [(12, 3), (7, 7), (905, 14)], SITE + "digit_lists = true")
    bench.add_cases("strict", [(12, 3), (7, 7), (905, 14)], SITE)
    assert [bench.verdicts(name, source)["a.py"] for name in ("free", "strict")] == ["pass", "wrong"]


@needs("tclsh", quick=True)
@pytest.mark.parametrize(
    ("cases", "source"),
    [
        ([([[1, [2]], [3]], [[3], [1, [2]]]), ([[], [4]], [[4], []])], "proc f L {lreverse $L}"),
        ([('a"\\ {$é', 'é${ \\"a'), ("0\n[", "[\n0")], "proc f s {string rev $s}"),
        ([("a b", "b a"), ("c d e", "e d c")], "proc f s {lreverse $s}"),
        ([(1, [[1, 2], [3]]), (5, [[5, 2], [3]])], 'proc f n {set x "{$n 2} 3"}'),
        ([(1, 0.5), (3, 1.5)], "proc f n {expr $n/2.}"),
    ],
)
def test_a_tcl_proc_takes_and_gives_data(bench, cases, source):
    bench.add_cases("c", cases, SITE)
    entries = {"right.tcl": source, "echo.tcl": "proc f x {set x}"}
    assert bench.verdicts("c", entries) == {"right.tcl": "pass", "echo.tcl": "wrong"}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("a.jl", "A->sum(A.*A)", marks=needs("julia")),
        pytest.param("a.raku", "{sum .flat.map(*²)}", marks=needs("raku")),
    ],
)
def test_a_matrix_is_given_in_the_form_that_its_language_has(bench, name, source):
    bench.add_cases("c", [([[1, 2], [3, 4]], 30), ([[0, 1], [1, 0]], 2)], SITE)
    assert bench.verdicts("c", {name: source}, "--convention", "function") == {name: "pass"}


@needs("raku")
def test_a_junction_is_as_true_as_raku_finds_it(bench):
    bench.add_cases("c", [([0, 0], True), ([0, 2], False), ([0], True)], SITE + 'kind = "decision"')
    entries = {"none.raku": "{none @$_}", "all.raku": "{all(@$_)==0}", "any.raku": "{any(@$_)==0}"}
    assert [*bench.verdicts("c", entries, "--convention", "function").values()] == ["pass", "pass", "wrong"]


def test_a_missing_library_or_an_exit_code_is_no_failure(bench):
    answers = [
        answer("from halving import*\nlambda n:half(n)"),
        answer("exit(int(input())//2)") + "Outputs via exit code.\n\n",
        answer("exit(int(input())//2)"),
    ]
    assert verdicts(bench, HALVES, answers) == ["skipped", "skipped", "error"]
