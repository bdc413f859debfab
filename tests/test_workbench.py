"""The workbench of `golf serve`, through its routes. test_browser.py has its pages."""

import html
import re

import pytest

from serving import draft
from support import RIGHT, until

POST = "# Halve it\n\nHalve an even number.\n\n## Test cases\n\n```\n2 -> 1\n8 -> 4\n0 -> 0\n30 -> 15\n```\n"


def text_of(reply):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", reply["html"])).split())


def test_only_the_holder_of_the_token_gets_in(double, serve):
    server = serve()
    saving, before = draft(RIGHT), double.snapshot()
    assert server.ask(f"/?token={server.token}", key="").status == 200
    assert server.ask("/", Host=f"localhost:{server.port}").status == 200
    refused = [
        *(
            server.ask(path, key="")
            for path in ("/", "/play?challenge=double", "/api/search", "/?token=%ff", "/no")
        ),
        server.ask("/api/save", saving, key="wrong"),
        server.ask("/api/save", saving, Host="other.example"),
        server.ask("/api/save", saving, Host="127.0.0.1.other.example"),
        server.ask("/api/save", saving, Origin="http://other.example"),
        server.ask("/api/save", saving, Origin=f"http://127.0.0.1:{server.port + 1}"),
        server.ask("/api/save", saving, Origin="null"),
    ]
    assert {reply.status for reply in refused} == {403}
    assert not any(server.token in reply.text or "double" in reply.text for reply in refused)
    assert server.ask("/api/save", saving, Content_Type="text/plain").status == 415
    assert server.ask("/api/save", b"", Content_Length=str(1 << 30)).status == 413
    for body in (b"{", b"[" * 500, b"\xff", b'{"challenge": 1}', b'{"challenge": "double", "source": "?"}'):
        assert server.ask("/api/check", body).status == 400
    for name in ("../escape.py", "/tmp/escape.py", "entries.toml", ".hidden.py", "", "a\0.py"):
        assert server.ask("/api/save", draft(RIGHT, file=name, language="python")).status == 400
    assert server.ask("/api/import", {"name": "../escape", "text": POST}).status == 400
    assert double.snapshot() == before
    assert double.golf("serve", "--host", "0.0.0.0").refuses("only on this machine")
    assert double.golf("serve", "--port", server.port).refuses("cannot listen", "in use")


def test_a_verdict_a_try_and_the_versions(double, serve):
    server = serve()
    wrong = draft("n=int(input());print(n*2+(n>499))")
    quick = server.ask("/api/check", wrong)
    assert (quick["verdict"], quick["canShrink"]) == ("wrong", True)
    assert "500 − expected, + actual - 100 0 + 1001" in text_of(
        server.ask("/api/check", wrong | {"shrinks_fully": True})
    )
    assert "Output 1401 Reference 1400 Wrong" in text_of(server.ask("/api/try", wrong | {"input": "700"}))
    assert "not valid" in text_of(server.ask("/api/try", wrong | {"input": "-1"}))
    assert "say so under Options" in text_of(server.ask("/api/check", draft("lambda s:s")))
    counted = server.ask("/api/check", draft(RIGHT + "#é"))
    assert (counted["verdict"], counted["bytes"], counted["chars"]) == (
        "pass",
        len(RIGHT) + 3,
        len(RIGHT) + 2,
    )

    for source in (
        RIGHT + "  ",
        RIGHT,
        RIGHT + " ",
        "print(2)",
    ):  # only a pass that is the best so far is kept
        listed = server.ask("/api/versions", draft(source))
    assert re.findall(r"<b>(\d+)</b>", listed["html"]) == ["21", "23"]
    assert "<s>23</s> 21 bytes" in text_of(server.ask("/api/answer", draft(RIGHT)))
    assert server.ask("/api/answer", wrong).status == 400
    assert not (double.root / "solutions").exists()


def test_saving_loses_nothing(double, serve):
    options = '# mine\n["old.py"]\nauthor = "me"  # stays\nflags = "-u"\n'
    double.add_entries("double", {"old.py": RIGHT + " ", "entries.toml": options})
    server = serve()
    odd = b"#coding:L1\r\nlambda s:str(2*int(s))#\xff\r"
    saving = draft(odd, file="old.py", io="function", language="python")
    assert server.ask("/api/save", saving).status == 409  # this editor never read the file
    assert double.read("solutions/double/old.py") == RIGHT + " "
    base = server.ask("/api/save", saving | {"base": None})["base"]
    assert (double.root / "solutions/double/old.py").read_bytes() == odd
    assert double.read("solutions/double/entries.toml") == options.replace('flags = "-u"', 'io = "function"')
    assert [path.read_text() for path in double.root.glob(".golf/versions/double/old.py/*")] == [RIGHT + " "]
    assert double.golf("run").status == 0
    double.add_entries("double", {"old.py": "changed in another editor"})
    assert server.ask("/api/save", draft(RIGHT, file="old.py") | {"base": base}).status == 409
    assert server.ask("/api/save", draft(RIGHT, file="new.py")).status == 200
    assert "new.py" not in double.read("solutions/double/entries.toml")
    while not (listed := server.ask("/api/entries", draft("")))["isComplete"]:
        pass
    assert "<b>21</b>" in listed["panels"]["beat"]


def test_an_entry_is_saved_where_the_layout_has_it(double, serve):
    double.write({"golf.toml": 'layout = ["{author}/{challenge}.*"]', "ann/double.py": RIGHT + " "})
    server = serve()
    base = re.search(r'"base": "(\w+)"', server.ask("/play?challenge=double").text)[1]
    assert (
        server.ask("/api/save", draft(RIGHT, file="ann/double.py", author="ann") | {"base": base}).status
        == 200
    )
    assert [(path.name, path.read_text()) for path in (double.root / "ann").iterdir()] == [
        ("double.py", RIGHT)
    ]


@pytest.mark.slow
def test_a_pasted_question_in_an_empty_folder_is_golfed(bench, serve):
    (bench.root / "reference").rmdir()
    server = serve()
    assert not server.ask("/api/preview", {"text": "No cases here."})["isUsable"]
    assert server.ask("/api/import", {"name": "none", "text": "No cases here."}).status == 400
    preview = server.ask("/api/preview", {"text": POST})
    assert (preview["name"], text_of(preview)[:7], bench.snapshot()) == ("halve-it", "4 cases", {})
    assert server.ask("/" + server.ask("/api/import", {"name": "halve", "text": POST})["link"]).status == 200
    server.ask("/api/search", draft("lambda number: number // 2", "halve"))
    until(lambda: server.ask("/api/search")["isDone"], 300)
    assert "<del>" in server.ask("/api/search")["html"]
    assert [len(path.read_text()) for path in bench.root.glob(".golf/versions/halve/*/*")] == [
        len("lambda n:n//2")
    ]
