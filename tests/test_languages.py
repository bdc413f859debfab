import re
import shutil
import sys
from pathlib import Path

import pytest

from golfbench.workspace.languages import Languages
from support import needs, refusal_of

SHIPPED = Languages().all
SELF_BUILT = {"jelly", "05ab1e", "husk", "charcoal", "japt", "stax", "uiua"}
QUICK_TO_START = {"javascript", "ruby", "perl", "c"}
ARGV = {
    "python": "import sys;print(sys.argv[2])",
    "pypy": "import sys;print(sys.argv[2])",
    "javascript": "console.log(process.argv[3])",
    "ruby": "puts$*[1]",
    "perl": "print pop",
    "c": "main(c,v)char**v;{puts(v[2]);}",
    "java": "interface Q{static void main(String[]a){System.out.print(a[1]);}}",
    "scala": "object Any1 extends App{print(args(1))}",
    "octave": "disp(argv(){end})",
    "lua": "print(arg[2])",
    "php": "<?=$argv[2];",
    "bash": 'echo "$2"',
    "awk": "BEGIN{print ARGV[2]}",
    "vyxal": "??",
}


def installed(name):
    language = SHIPPED[name]
    programs = [*language.compile[:1], *language.run[:1], *language.needs]
    programs = [program for program in programs if "{" not in program]
    return pytest.param(name, marks=needs(*programs, quick=name in QUICK_TO_START))


@pytest.mark.parametrize(
    "name", [installed(name) for name in SHIPPED if SHIPPED[name].run and name not in SELF_BUILT]
)
def test_self_test(bench, name):
    (row,) = bench.golf("languages", name, "--test", "--json").json["languages"]
    assert row["self_test"] == "pass"
    assert any(character.isdigit() for character in row["status"])


@pytest.mark.parametrize("name", [installed(name) for name in ARGV])
def test_arguments(bench, name):
    bench.add_cases("c", [("a\nb $c", "b $c"), ("-h\n--version", "--version")], 'io = "argv"\ninput = "args"')
    assert bench.verdicts("c", {"a": ARGV[name]}, "--language", name) == {"a": "pass"}


@pytest.mark.parametrize(
    "entries",
    [
        pytest.param(
            {"a.js": "s=>s*2", "b.js": "f=s=>s*2", "c.js": "function g(s){return s*2}"},
            marks=needs("node", quick=True),
        ),
        pytest.param(
            {"a.rb": "->s{s.to_i*2}", "b.rb": "f=->s{s.to_i*2}", "c.rb": "def g(s)s.to_i*2 end"},
            marks=needs("ruby", quick=True),
        ),
    ],
)
def test_functions(double, entries):
    wrong = {f"wrong-{name}": source.replace("2", "3") for name, source in entries.items()}
    verdicts = double.verdicts("double", entries | wrong, "--io", "function", "--cases", "0")
    assert [*verdicts.values()] == ["pass"] * 3 + ["wrong"] * 3


@needs("gcc")
def test_a_compilers_error_is_shown(double):
    double.add_entries("double", {"a.c": "main(){oops;}"})
    done = double.golf("run")
    assert "did not compile" in done.out
    assert "oops" in done.out


def test_a_build_is_made_once(bench):
    bench.add_cases("c", [("1", "1")])
    log, shell = bench.root / "log", shutil.which("sh")
    steps = f'compile = ["{shell}", "-c", "echo >>\'{log}\'; cp $0 a", "{{source}}"]\n'
    steps += f'run = ["{shell}", "{{build}}/a"]'
    bench.write({"golf.toml": f'[languages.slow]\nextensions = [".slow"]\n{steps}'})
    for seed in "12":
        assert bench.verdicts("c", {"a.slow": "cat"}, "--sandbox", "off", "--seed", seed) == {
            "a.slow": "pass"
        }
    assert log.read_text() == "\n"


@needs("perl")
def test_flags_come_from_a_list_and_are_shown(double):
    double.add_entries("double", {"a.pl": "$_*=2", "entries.toml": '["a.pl"]\nflags = ["-p"]'})
    assert double.golf("run").status == 0
    assert "Perl -p" in double.read("scores.md")
    for flag in ("-e1", "-Mfeature;print(6)", "-F/a/", "-Mconstant=a,7072", "-MPOSIX=" + "70" * 40):
        assert double.golf("judge", "double", "solutions/double/a.pl", f"--flag={flag}").refuses(
            "not allowed"
        )


@pytest.mark.parametrize(
    ("name", "allowed", "refused"),
    [
        ("ruby", ["-Kn", "-rprime", "-nl", "-0777", "-W0"], ["-e", "-ne", "-r./x", "-ix"]),
        ("perl", ["-pal", "-MList::Util=sum", "-F", "-M5.010", "-p0"], ["-E", "-Ma;b", "-F/a/", "-ia"]),
        ("c", ["-lm", "-no-pie", "-O3", "-m32"], ["-Dx=y", "-include", "-Wl,-e,f", "-fplugin=a"]),
    ],
)
def test_only_flags_that_can_carry_code_are_refused(name, allowed, refused):
    assert [flag for flag in allowed + refused if re.fullmatch(SHIPPED[name].flag_pattern, flag)] == allowed


@needs("gcc")
def test_brainfuck_prints_any_byte(bench):
    bench.add_cases("c", [("é€", "é€")])
    assert bench.verdicts("c", {"a.bf": ",[.,]"}) == {"a.bf": "pass"}


def test_an_override_inherits_the_keys_that_it_does_not_give(bench):
    bench.write({"golf.toml": '[languages.haskell]\nextensions = [".hs"]\nrun = ["runghc", "{source}"]'})
    languages = Languages(bench.root)
    haskell = languages.named("haskell")
    assert haskell.run == ("runghc", "{source}") != SHIPPED["haskell"].run
    assert haskell.compile == SHIPPED["haskell"].compile != ()
    assert languages.of_file(Path("a.pl")).id == "perl"
    extensions = [extension for language in SHIPPED.values() for extension in language.extensions]
    assert len(extensions) == len({*extensions})


def test_a_workspace_adds_a_language_with_fewer_cases(double):
    stanza = '[languages.old]\nname = "Old"\nextensions = [".old"]\n'
    stanza += f'run = ["{sys.executable}", "{{source}}"]\ncases = 3'
    double.write({"golf.toml": stanza})
    double.add_entries("double", {"a.old": "print(int(input())*2)", "b.py": "print(int(input())*2)#"})
    assert [item["cases"] for item in double.golf("run", "--json").entries.values()] == [4, 21]
    assert "pass (3 generated cases)" in double.read("scores.md")
    assert "Best in each language" in double.read("scores.md")


SIZES = [
    ("a.py", b"", 0, 0, None),
    ("a b é.py", "é\0".encode(), 3, 2, None),
    ("a.py", b"\xe9\xff", 2, 2, None),
    ("a.py", b"a\r\nb\r\nc", 7, 7, "CRLF line ends cost 2 bytes"),
    ("a.py", b"a\n", 2, 2, "final newline costs 1 byte"),
    ("a.py", b"\xef\xbb\xbfa", 4, 2, "costs 3 bytes"),
    ("a.py", "ab".encode("utf-16"), 6, 6, "UTF-16"),
    ("a.vy", "λ₀ɾ".encode(), 3, 3, None),
    ("a.vy", "λ😀".encode(), 6, 2, "😀"),
    ("a.vy", b"\x00\x90", 2, 2, None),
    ("a.jelly", "Ḥ\n€".encode(), 3, 3, None),
    ("a.abe", "ǝ€".encode(), 2, 2, None),
    ("a.own", "αβ".encode(), 2, 2, None),
    ("a.husk", "Σḣ".encode(), 2, 2, None),
    ("a.apl", "+/⍳".encode(), 3, 3, None),
    ("a.japt", "õ€".encode(), 5, 2, "€"),
    ("a.stax", "ü☺".encode(), 2, 2, None),
    ("a.stax", "aü".encode(), 3, 2, "not packed"),
    ("a.cl", "Ｓé€😀".encode(), 9, 4, None),
    ("a.unknown", "é".encode(), 2, 1, "counted as UTF-8"),
]


@pytest.mark.parametrize(("name", "content", "size", "chars", "hint"), SIZES)
def test_size(bench, name, content, size, chars, hint):
    bench.write(
        {
            name: content,
            "golf.toml": '[languages.own]\nextensions=[".own"]\ncode_page="g"\n[code_pages]\ng="αβ"',
        }
    )
    item = bench.golf("size", name, "--json").entries[name]
    assert (item["bytes"], item["chars"]) == (size, chars)
    assert hint in item["hints"][0] if hint else not item["hints"]


@pytest.mark.parametrize("name", ["vyxal", "jelly", "05ab1e", "husk", "stax", "thunno2", "vyxal3", "japt"])
def test_a_code_page_has_256_characters(name):
    assert len({*SHIPPED[name].code_page}) == len(SHIPPED[name].code_page) == 256


@needs("mcs", "mono")
def test_csharp_takes_top_level_statements(bench):
    bench.add_cases("c", [("3", "6")])
    source = "using static System.Console;Write(int.Parse(ReadLine())*2);"
    assert bench.verdicts("c", {"a.cs": source}) == {"a.cs": "pass"}


@needs("pwsh")
def test_powershell_finds_its_own_modules_under_landlock(bench):
    if refusal := refusal_of("landlock"):
        pytest.skip(refusal)
    bench.write({"a.ps1": "Write-Host hi"})
    (run,) = bench.golf("try", "a.ps1", "1", "--sandbox", "landlock", "--json").json["runs"]
    assert run["output"] == "hi\n"
