"""A helper is never taken for the answer, and a right function is found among its helpers."""

from contextlib import closing
from random import Random

import pytest

from golfbench import Bench
from golfbench.execute.listing import Defined
from golfbench.judge.answer_function import unreferenced
from golfbench.shorten.search.final_check import is_proven
from golfbench.workspace.root import Workspace
from support import AMPLE, needs

RULES = 'rules = "stack-exchange"\n'
TRIPLES = [(n, 3 * n) for n in (1, 2, 5, 8, 11)]
BOM = "\ufeff"

# For each language: wrong entries that hold a right helper, right entries, and one that does not parse.
PYTHON_WRONG = [
    "g=lambda n:n*3\nf=lambda n,h=g:h(n)+1",
    "f=lambda n:g(n)+1\ng=lambda n:n*3\ng",
    "g=lambda n:n*3\nT=[g(i)for i in range(20)]\nf=lambda n:T[n]+1",
    "g=lambda n:n*3\nf=(lambda h:lambda n:h(n)+1)(g)",
    "g=lambda n:n*3\nf=lambda n:eval('g(n)+1')",
    "h=g=lambda n:n*3\nf=lambda n:g(n)+1",
    "f=lambda n:n and g(n)+1\ng=lambda n:n*3+f(0)",
    "import sys\ng=lambda n:n*3\nfor l in sys.stdin:print(g(int(l))+1)",
    "import sys\ng=lambda n:n*3\nfor a in sys.argv[1:]:print(7)",
    "g=lambda n:n*3\nif __name__=='__main__':print(int(input())*4)",
    "exec('g=lambda n:n*3;T=[g(i)for i in range(20)];f=lambda n:T[n]+1')",
]
PYTHON_RIGHT = [
    BOM + "# triple\nimport os\n\ng=lambda n:n*2\nlambda n:g(n)+n # done",
    "f=lambda n:g(n)+n\ng=lambda f:f*2+0*len('f') # f\nf.memo={}\nf",
    "g=lambda n:n and f(n-1)\nf=lambda n:n and g(n)+3",
    "g=lambda n:n*2\nn=int(input())\nprint(g(n)+n)",
    "exec('f=lambda n:n and g(3)+f(n-1);g=lambda n:n')",
]
ENTRIES = {
    "py": (
        [
            *PYTHON_WRONG,
            "g=lambda n:n*3\nf=lambda n:f'{g(n)}0'",
            "s='g(n)+1';e=eval;g=lambda n:n*3;f=lambda n:e(s)",
        ],
        [
            *PYTHON_RIGHT,
            "from functools import*\nf=lambda n:n and f(n-1)+3\nf=cache(f)",
            "f,g=lambda n:n and f(n-1)+g(),lambda:3",
            "(f:=lambda n:n and f(n-1)+3)",
        ],
        "lambda n:(n*3",
    ),
    "pypy": (PYTHON_WRONG[:2], PYTHON_RIGHT[-1:], "lambda n:(n*3"),
    "py2": (PYTHON_WRONG, PYTHON_RIGHT, "lambda n:(n*3"),
    "js": (
        [
            "g=n=>n*3;f=(n,h=g)=>h(n)+1",
            "f=n=>`${g(n)}0`;g=n=>n*3",
            "g=n=>n*3;T=[...Array(20).keys()].map(g);f=n=>T[n]+1",
            "f=n=>eval('g(n)+1');g=n=>n*3",
            "eval([...'3*n>=n=g;1+)n(g>=n=f'].reverse().join``)",
            "g=n=>n*3;process.stdin.on('data',d=>console.log(d*4))",
        ],
        [
            BOM
            + "#!/usr/bin/env node\n// x=>x\nfunction g(n){return n*2}\nfunction(n){return g(n)+n} // end",
            "eval('f=n=>n&&g(f(n-1));g=n=>n+3')",
            "with(Math)f=n=>n&&f(n-1)+abs(3)",
            "k=2;\nn=>g(n)+n\ng=n=>n*k",
            "function f(n){return g(n)+n}const g=f=>f*2+0*'f'.length;f.memo={};module.exports=f // f",
        ],
        "function(n){return n*}",
    ),
    "rb": (
        [
            "g=->n{n*3};f=->n,h=g{h[n]+1}",
            'def f(n)="#{g n}0"\ndef g(n)=n*3',
            "g=->n{n*3};t=(0..20).map(&g);f=->n{t[n]+1}",
            "g=->n{n*3};f=->n{eval'g[n]+1'}",
            "eval'3*n=)n(g fed;1+)n(g=)n(f fed'.reverse",
            "g=->n{n*3};$<.map{p _1.to_i*4}",
        ],
        [
            BOM + "# triple\nrequire'set'\n->n{g(n)+n}\ndef g(n)=n*2 # end",
            "def f(n)=g(n)+n\ndef g(f)=f*2+0*'f'.size",
            "f=->n{n<1?0:f[n-1]+3};f",
        ],
        "->n{n*",
    ),
    "pl": (
        [
            "sub f{1+g(@_)}sub g{3*pop}",
            "$g=sub{3*pop};$f=sub{1+&$g}",
            "sub g{3*pop}@t=map g($_),0..20;sub f{$t[pop]+1}",
            "sub f{eval'1+g(@_)'}sub g{3*pop}",
            "sub f{$_=pop;s/.+/g($&)+1/er}sub g{3*pop}",
            "sub g{3*pop}print$_*4for<>",
        ],
        [
            BOM + "#!perl\nuse List::Util;\nsub{g(@_)+pop};$k=2;sub g{$k*pop} # end",
            "sub f{g(@_)+pop}sub g{$f=pop;'f';$f*2} # f",
            "$f=sub{my$n=pop;$n&&3+$f->($n-1)};$f",
        ],
        "sub{3*}}",
    ),
    "lua": (
        [
            "function f(n)return g(n)+1 end function g(n)return n*3 end",
            "function g(n)return n*3 end t={}for i=1,20 do t[i]=g(i)end f=function(n)return t[n]+1 end",
            "function g(n)return n*3 end function f(n)return load('return g(...)+1')(n)end",
            "load'function f(n)return g(n)+1 end function g(n)return n*3 end'()",
            "function g(n)return n*3 end for l in io.lines()do print(l*4)end",
        ],
        [
            BOM + "#!lua\n--[[ f ]]\nfunction g(n)return n*2 end\nfunction(n)return g(n)+n end -- end",
            "function f(n)return g(n)+n end function g(f)return f*2+0*#'f'end return f",
        ],
        "function(n)return n* end",
    ),
    "php": (
        [
            "function f($n){return g($n)+1;}function g($n){return$n*3;}",
            "$g=fn($n)=>$n*3;$f=function($n)use($g){return$g($n)+1;};",
            "function g($n){return$n*3;}$t=array_map('g',range(0,20));$f=fn($n)=>$t[$n]+1;",
            "<?php function g($n){return$n*3;}if($argc>1)echo$argv[1]*4;",
        ],
        [
            BOM + "<?php // triple\nfunction g($n){return$n*2;}\nfunction($n){return g($n)+$n;} // end",
            "function f($n){return g($n)+$n;}function g($f){return$f*2+0*strlen('an f');} # f",
            "<?php $f=fn($n)=>$n*3",
        ],
        "fn($n)=>$n*",
    ),
    "tcl": (
        [
            "proc f n {expr [g $n]+1}\nproc g n {expr $n*3}",
            "proc f n {expr $n?\\[g $n]+1:0};proc g n {expr $n*3}",
            "proc g n {expr $n*3};set t [lmap i {0 1} {g $i}];proc f n {lindex $::t 1}",
            "proc g n {expr $n*3}\nputs [expr [gets stdin]*4]",
        ],
        [
            BOM + "# [f]; f\nproc f n {expr [g $n]+$n}\nproc g f {set f [expr $f*2]} ;# end",
            "proc + n {puts [expr $n*3]}",
            "rename proc p;rename set s;p T n {expr $n?\\[T [s n [expr $n-1]]]+3:0}",
        ],
        "proc f n {expr $n*3",
    ),
    "c": (
        [
            "f(n){return g(n)+1;}g(n){return n*3;}",
            "g(n){return n*3;}int(*t[])()={g};f(n){return(*t)(n)+1;}",
            "#define G g\ng(n){return n*3;}f(n){return G(n)+1;}",
        ],
        ['f(n){return g(n)+n;}g(f){return f*2+!"f";}// f'],
        None,
    ),
    "r": (
        ['g=\\(n)n*3;t=sapply(1:20,"g");f=\\(n)t[n]+1', "f=\\(n,h=g)h(n)+1;g=\\(n)n*3"],
        [BOM + "# triple\ng=\\(n)n*2\n\\(n)g(n)+n # end", 'f=\\(n)g(n)+n;g=\\(f)f*2+0*nchar("f");f'],
        "\\(n)n*)",
    ),
    "jl": (
        ["f(n,h=g)=h(n)+1;g(n)=3n", "g(n)=3n;t=g.(1:20);f(n)=t[n]+1"],
        [BOM + "# triple\ng(n)=2n\nn->g(n)+n # end", 'f(n)=g(n)+n;g(f)=2*f+0length("f");f'],
        "n->3n)",
    ),
    "raku": (
        ["sub g($n){$n*3}\n{.&g+1}", "sub g($n){$n*3};my@t=map &g,^20;sub f($n){@t[$n]+1}"],
        [
            BOM + "# sub h(\nmy&g=* *2;\n{g($_)+$_} # end",
            "{0*<a# b>+$_*3}",
            "sub f($n){g($n)+$n}\nsub g($f){$f*2+0*'f'.chars}",
        ],
        "{$_*}",
    ),
    "hs": (
        ["f n=g n+1\ng n=n*3", "(t,_)=(map g[0..],0);f n=t!!n+1;g=(*3)"],
        [
            BOM + "{- triple\nit -}\nimport Data.List\ng::Int->Int\ng f=f*2\n\\n->g n+n -- end",
            "f n=n#n+n\nf#b=f+b",
        ],
        "f n=(n*3",
    ),
}
SLOW_TO_START = {"jl", "raku"}
PROGRAMS = {
    "py": (),
    "pypy": ("pypy3",),
    "py2": ("python2",),
    "js": ("node",),
    "rb": ("ruby",),
    "pl": ("perl",),
    "lua": ("lua5.4",),
    "php": ("php",),
    "tcl": ("tclsh",),
    "c": ("gcc",),
    "r": ("Rscript",),
    "jl": ("julia",),
    "raku": ("raku",),
    "hs": ("ghc", "ghci"),
}


@pytest.mark.parametrize("kind", [pytest.param(kind, marks=needs(*PROGRAMS[kind])) for kind in ENTRIES])
def test_only_the_answer_can_pass(bench, kind):
    wrong, right, unparsed = ENTRIES[kind]
    bench.add_cases("c", TRIPLES, RULES)
    sources = [*wrong, *right, *filter(None, [unparsed])]
    flags = []
    if kind in SLOW_TO_START:  # none of their entries is a program, so spare trying each as one
        flags = ["--convention", "function"]
    items = bench.judge("c", {f"{place}.{kind}": source for place, source in enumerate(sources)}, *flags)
    found = dict(zip(sources, items.values(), strict=True))
    # Each wrong one runs, so that its failure is no accident.
    for source in wrong:
        assert found[source]["verdict"] == "wrong" and found[source]["failure"]["actual"], source
    for source in right:
        assert found[source]["verdict"] == "pass", (source, found[source]["failure"])
    if unparsed:
        failure = found[unparsed]["failure"]
        assert (failure["reason"], found[unparsed]["usage"]) == ("it does not parse", ""), failure
        assert failure["stderr"]


def test_the_choice_agrees_with_its_definition():
    random = Random(1)
    for _ in range(500):
        names = random.sample("fghij", random.randint(1, 5))
        above = {name: {other for other in [*names, ""] if random.random() < 0.2} for name in names}
        functions = [Defined(name, None, tuple(sorted(above[name]))) for name in names]
        above[""] = set()
        for _ in names:
            above = {name: own.union(*(above[other] for other in own)) for name, own in above.items()}
        expected = []
        for name in names:
            cycle = [other for other in names if other == name or other in above[name]]
            if all(name in above[other] for other in above[name]):
                expected += [name] if name == ("f" if "f" in cycle else cycle[0]) else []
        assert [function.name for function in unreferenced(functions)] == expected, functions


def test_a_file_that_reads_is_a_program_unless_the_user_says_otherwise(bench):
    bench.add_cases("c", TRIPLES, RULES)
    entries = {
        f"{place}.py": f"g=lambda n:n*3\nopen({file}).read()"
        for place, file in enumerate((0, "'/dev/stdin'"))
    }
    assert set(bench.verdicts("c", entries).values()) == {"wrong"}
    assert set(bench.verdicts("c", entries, "--io", "function").values()) == {"pass"}


def test_a_failure_says_what_was_passed_over(bench):
    bench.add_cases("c", TRIPLES, RULES)
    entries = {"cycle.py": PYTHON_WRONG[6], "used.py": "g=lambda n:n*3\nassert g(1)==3"}
    found = bench.judge("c", entries)
    assert "f was taken; --function" in found["cycle.py"]["failure"]["reason"]
    assert "uses g" in found["used.py"]["failure"]["reason"]
    assert set(bench.verdicts("c", entries, "--function", "g").values()) == {"pass"}


@pytest.mark.parametrize("rules", ["", RULES])
def test_a_stated_function_is_no_helper_either(bench, rules):
    bench.add_cases("c", TRIPLES, rules + 'io = "function"')
    entries = {
        "after.py": "f=lambda n:g(n)+1\ng=lambda n:n*3",
        "table.py": "f=lambda n:T[n]+1\ng=lambda n:n*3\nT=[*map(g,range(20))]",
        "right.py": "f=lambda n:g(n)+n\ng=lambda n:n*2",
        "tested.py": "f=lambda n:g(n)+n\ng=lambda n:n*2\nprint(f(4))",
    }
    assert [*bench.verdicts("c", entries).values()] == ["wrong", "wrong", "pass", "pass"]


def test_a_stated_function_returns_plain_data_or_works_in_place(bench):
    bench.add_cases("c", [("b\na", "a\nb"), ("c", "c")], 'io = "function"\ninput = "lines"')
    entries = {
        "place.py": "list.sort",
        "prints.py": "lambda l:print(*sorted(l),sep='\\n')",
        "lazy.py": "lambda l:iter(sorted(l))",
        "deque.py": "from collections import*\nlambda l:deque(sorted(l))",
    }
    assert [*bench.verdicts("c", entries).values()] == ["pass", "pass", "pass", "wrong"]


@pytest.mark.parametrize("settings", ['io = "function"', RULES, RULES + 'io = "function"'])
@pytest.mark.parametrize("values", [["ab", "c d", "e"], [3, 14, 15], [[1, 2], [3], [5, 4]]])
def test_a_function_that_does_nothing_does_not_give_its_input_back(bench, settings, values):
    bench.add_cases("c", [(value, value) for value in values], settings)
    found = bench.verdicts("c", {"idle.py": "def f(x):0", "echo.py": "lambda x:x"})
    assert found == {"idle.py": "wrong", "echo.py": "pass"}


def test_trust_and_shorten_keep_to_the_answer(bench):
    bench.add_cases("c", TRIPLES, 'io = "function"\ncases = 10')
    bench.write({"a.py": "def triple(n):\n return twice(n) + n\ndef twice(n):\n return n + n"})
    item = bench.golf("shorten", "c", "a.py", "--seconds", AMPLE, "--json").entries["a.py"]
    assert item["bytes"] < 40
    assert bench.verdicts("c", {"short.py": item["source"]}) == {"short.py": "pass"}
    assert bench.golf("trust", "c", "a.py").status == 0
    assert bench.judge("c", {"b.py": "lambda n:3*n"})["b.py"]["cases"] > len(TRIPLES)


def test_the_last_proof_refuses_a_version_that_passes_through_a_helper(bench):
    bench.add_cases("c", TRIPLES, RULES)
    bench.write({"a.py": "lambda number: number + number + number"})
    workspace = Workspace(bench.root)
    entry = workspace.entry(workspace.challenge("c"), bench.root / "a.py")
    sources = (b"h=lambda n:3*n", b"f=lambda n:g(n)+1;g=lambda n:3*n", b"g=lambda n:3*n;print(0)")
    with Bench(bench.root, cache=False) as core, closing(core.new_judge()) as judge:
        assert [is_proven(judge, entry, source) for source in sources] == [True, False, False]


@pytest.mark.parametrize(
    "convention",
    [
        {"type": "Stated", "io": "function", "form": "text", "is_strict": False, "has_arguments": False},
        {
            "type": "Manner",
            "way": {"io": "function", "function": "(unnamed)"},
            "reading": {"source": "returned"},
        },
    ],
)
def test_a_solver_that_an_earlier_release_wrote_still_works(bench, convention):
    bench.add_cases("c", TRIPLES, RULES)
    solve = "from pathlib import Path\nfrom golfbench.trusted import solver\n"
    solve += f"solve = solver(Path(__file__).with_name('trusted.py'), {convention}, language='python')"
    bench.write({"reference/c/solve.py": solve, "reference/c/trusted.py": "f=lambda n:n*3\nf"})
    assert bench.verdicts("c", {"a.py": "lambda n:3*n"}) == {"a.py": "pass"}


def test_the_protocol_key_is_refused_with_its_upgrade_step(double):
    double.write({"golf.toml": "[languages.python]\nprotocol = 2"})
    assert double.golf("languages").refuses("`protocol` is no longer a key; remove it")


@needs("bash")
def test_only_a_source_that_does_not_parse_is_called_so(bench):
    bench.add_cases("c", TRIPLES, RULES)
    found = bench.judge("c", {"a.sh": "echo (", "b.py": "eval(input()+'(')", "c.sh": "echo $((1+))"})
    reasons = [item["failure"]["reason"] for item in found.values()]
    assert [reason == "it does not parse" for reason in reasons] == [True, False, False]


def test_a_list_of_lines_that_is_left_alone_is_right_only_where_nothing_was_to_change(bench):
    settings = 'io = "function"\ninput = "lines"'
    bench.add_cases("copy", [("b\na", "b\na"), ("c", "c")], settings)
    bench.add_cases("sort", [("a\nb", "a\nb"), ("b\na", "a\nb")], settings)
    entries = {"idle.py": "def f(l):0", "place.py": "list.sort"}
    assert bench.verdicts("copy", entries) == {"idle.py": "pass", "place.py": "wrong"}
    assert bench.verdicts("sort", entries) == {"idle.py": "wrong", "place.py": "pass"}
