import base64
import zlib
from pathlib import Path

import pytest

from golfbench.errors import GolfError
from golfbench.importers.answers.blocks import markdown_parts
from golfbench.importers.answers.links import Page, ato_link, read_link
from golfbench.importers.answers.reading import readings_of
from golfbench.workspace.challenge import bare_challenge
from golfbench.workspace.languages import Languages

LANGUAGES = Languages()


def read(text):
    return readings_of(markdown_parts(text), bare_challenge(), Path("a.md"), LANGUAGES, {})


def tio(language, code, *arguments):
    state = "\0".join([language, "", code, "", "", *arguments]).encode().replace(b"\0", b"\xff")
    return "https://tio.run/##" + base64.b64encode(zlib.compress(state, 9, -15), b"@/").decode().rstrip("=")


def opened(link):
    return read_link(bare_challenge(), link, Path("link"), LANGUAGES, {}).entry


@pytest.mark.parametrize(
    ("header", "language", "flags", "length"),
    [
        ("Perl 5.36 `-MList::Util=sum,max -p`, 9 bytes", "Perl", ("-MList::Util=sum,max", "-p"), 9),
        ("Perl `-aF:`, 5 + 4 = 9 bytes", "Perl", ("-aF:",), 9),
        ("Perl -p: 9 bytes", "Perl", ("-p",), 9),
        ("Ruby using '-n', 8+1 bytes", "Ruby", ("-n",), 9),
        ("GNU sed, 8 + 1(r flag) = 9 bytes", "sed", ("-r",), 9),
        ("Python, 7 (12 - 5)", "Python", (), 12),
        ("Python, 12 bytes * 0.5 = 6", "Python", (), 12),
        ("Python 2.7 9 bytes, by hand", "Python 2", (), 9),
        ("Python 2; 9 Bytes", "Python 2", (), 9),
        ("MATLAB / Octave, 9", "Octave", (), 9),
        ("C, 9 bytes (string version), 7 bytes (print version)", "C", (), 9),
        ("Thunno 2 `S`, <sup>12</sup> 9 bytes<sup>SBCS</sup>", "Thunno 2", ("S",), 9),
        ("Vyxal 3.4, 9 bytes", "Vyxal 3", (), 9),
        ("JavaScript (V8), 9 bytes", "JavaScript (V8)", (), 9),
        ("05AB1E (legacy), 9 bytes", "05AB1E (legacy)", (), 9),
    ],
)
def test_headers(header, language, flags, length):
    (found,) = read(f"# {header}\n\n    code\n")
    assert (found.entry.language.name, found.entry.flags, found.claim.length) == (language, flags, length)


@pytest.mark.parametrize(
    ("size", "body", "code"),
    [
        (8, "```\nif 1:\n    x\n```", "if 1:\n\tx"),
        (3, f"    ab\n\n[Try it]({tio('python3', 'a' + chr(1) + 'b')})", "a\1b"),
        (3, f"    ab\n\n[Another language]({tio('ruby', 'abc')})", "ab"),
        (3, "    abc # so\n\nGolfed:\n\n    abc", "abc"),
        (3, "    f=\n\n    abc\n\n    f(1)", "abc"),
        (3, "`abc`", "abc"),
        (3, "    abcd\n\n## Ungolfed, 5 bytes\n\n    abcde", "abcd"),
    ],
)
def test_the_claimed_size_picks_the_code(size, body, code):
    (found,) = read(f"# Python, {size} bytes\n\n{body}\n")
    assert found.entry.source.decode() == code


def test_a_link_tells_which_python_is_meant():
    (found,) = read(f"# Python, 7 bytes\n\n    print 1\n\n[Try it][1]\n\n[1]: {tio('python2', 'print 1')}")
    assert (found.entry.language.id, found.is_linked) == ("python2", True)


def test_a_post_is_cut_into_its_answers():
    headers = ["# A title", "# Ruby, 1 byte", "**Edit: 2 bytes less**", "## 1 byte", "# <s>C, 1 byte</s>"]
    found = read("".join(f"{header}\n\n    x\n\n" for header in headers))
    assert [(one.entry.language.id, one.standing) for one in found] == [
        ("ruby", "competing"),
        ("ruby", "competing"),
        ("c", "withdrawn"),
    ]


@pytest.mark.parametrize(
    ("link", "language", "flags"),
    [
        (tio("perl", "1", "-p"), "Perl", ("-p",)),
        (tio("perl5", "1", "-p"), "Perl", ()),
        (tio("osabie", "1"), "05AB1E", ()),
        (tio("rust", "1"), "Rust (2015 edition)", ()),
        (ato_link(Page("rust", b"1", ("--edition=2021", "-O"))), "Rust", ()),
        (ato_link(Page("05ab1e", b"1")), "05AB1E", ()),
        (ato_link(Page("c_gcc", b"1", ("-w", "-O2", "-lm"))), "C", ("-O2",)),
        (ato_link(Page("vyxal", b"1", ("ms",))), "Vyxal", ("m", "s")),
        (ato_link(Page("thunno2", b"1", arguments=("S",))), "Thunno 2", ("S",)),
    ],
    ids=range(9),
)
def test_a_link_means_what_its_site_means(link, language, flags):
    entry = opened(link)
    assert (entry.language.name, entry.flags) == (language, flags)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (tio("05ab1e", "1"), "legacy"),
        (tio("julia", "1"), "Julia 0"),
        (tio("charcoal", "1", "-vl"), "verbose"),
    ],
    ids=range(3),
)
def test_another_dialect_is_not_run(link, cause):
    with pytest.raises(GolfError, match=cause):
        opened(link)


def test_a_file_in_a_code_page_runs_as_its_text():
    jelly = LANGUAGES.named("jelly")
    assert jelly.runnable(b"\xfehi") == jelly.runnable("“hi".encode()) == "“hi".encode()
    assert LANGUAGES.named("vyxal").runnable(b"\xfehi") == b"\xfehi"


def test_the_first_block_belongs_to_the_first_of_two_headers():
    (found,) = read("# Ruby, 3 bytes (program)\n# Ruby, 2 bytes (function)\n\n    abc\n")
    assert found.claim.length == 3
