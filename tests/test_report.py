"""The HTML report, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from support import RIGHT, needs, until
from test_contest import add_contest

HOSTILE = "</code></pre><script>document.title='run'</script><img src=x onerror=alert(1)>"
DRAW = "from PIL.Image import*;a,b=[new('RGB',(9,9),c)for c in('red','blue')];"
DRAW += "a.save('a.gif',save_all=1,append_images=[b],duration=500)"
ODD = {
    "a.py": RIGHT + "#\x07\t é\r\n",
    "latin.py": b"#coding:L1\n" + RIGHT.encode() + b"#\xff",
    "<b> 1.o": "\n" + RIGHT + " " * 99,
}
pytestmark = needs("chromium")


@pytest.fixture
def visit(browser):
    """Opens a workspace's report on a phone's screen. It may fetch nothing, and must raise no error."""
    problems = []

    def opened(bench, place="", **options):
        assert bench.golf("report").status == 0
        permissions = ["clipboard-read", "clipboard-write"]
        context = browser.new_context(
            viewport={"width": 390, "height": 700}, permissions=permissions, **options
        )
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda own: own.url.startswith(("file:", "data:")) or problems.append(own.url))
        page.goto((bench.root / "report.html").as_uri() + place)
        return page

    yield opened
    assert not problems


@pytest.fixture
def mixed(bench):
    settings = 'source = "https://example.org/q/1"\n[bonus.draw]\nmultiplier = 0.1\ncheck = "art:check"'
    bench.add_cases("c", [(" 3  ", "6")], settings)
    statement = f"# C\n\nDouble `n`. {HOSTILE} [x](javascript:alert(1)) ![far](https://example.org/a.png)"
    bench.write(
        {"reference/c/art.py": "def check(case, output): output.frames", "reference/c/README.md": statement}
    )
    bench.write({"golf.toml": '[languages.other]\nextensions = [".o"]\nrun = ["{python}", "{source}"]'})
    options = '["draw.py"]\nbonus = "draw"\nauthor = "<script>"\nexplanation = "Uses `new`."'
    bench.add_entries("c", ODD | {"bad.py": f'print("{HOSTILE}")', "draw.py": DRAW, "entries.toml": options})
    return bench


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_text_stays_text_and_bytes_stay_bytes(mixed, visit):
    page = visit(mixed, "#c/%3Cb%3E%201.o")
    expect(page.locator("[id='c/%3Cb%3E%201.o'] .source")).to_be_in_viewport()
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert (page.title(), fits(page)) == ("work space: golf scores", True)
    assert page.locator(".prose code").all_text_contents() == ["n", "new"]
    assert page.locator("a[href^=java], .prose img, .prose script").count() == 0
    assert f"{len(DRAW)} bytes × 0.1 = {len(DRAW) / 10:g}" in page.inner_text("main")
    for name, source in ODD.items():
        entry = page.locator(".entry", has=page.get_by_text(name, exact=True))
        with page.expect_download() as download:
            entry.get_by_text("Download").click()
        assert download.value.path().read_bytes() == (
            source if isinstance(source, bytes) else source.encode()
        )
        entry.get_by_role("button").click()
        expect(entry.get_by_role("button")).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == (
            source.hex() if isinstance(source, bytes) else source
        )
        assert isinstance(source, bytes) or entry.locator(".source").text_content() == source
    assert page.locator("[id='c/bad.py'] figure .code pre").text_content() == " 3  "


def test_a_language_hides_entries_and_films_can_rest(mixed, visit):
    page = visit(mixed, reduced_motion="reduce")
    film = page.get_by_alt_text("What draw.py draws")
    expect(film).to_have_attribute("src", re.compile("^data:image/png"))
    page.get_by_role("button", name="Play").press("Enter")
    expect(film).to_have_attribute("src", re.compile("^data:image/gif"))
    assert page.locator("[id='c/%3Cb%3E%201.o'] .rank").inner_text() == "4"
    page.get_by_label("Language").select_option("other")
    assert page.locator(".entry:visible .rank").all_inner_texts() == ["4"]
    assert "1 of 1 entry pass" in page.inner_text(".tally")
    expect(page.locator(".failures")).to_be_hidden()


def test_a_contest_keeps_its_place(bench, visit):
    page = visit(add_contest(bench))
    tasks = page.locator(".tasks tbody tr td:first-child")
    assert page.inner_text(".lead") == "red leads by 2,484 points"
    assert (tasks.first.inner_text(), tasks.all_inner_texts()[-2:], fits(page)) == (
        "task003",
        ["task004", "task014"],
        True,
    )
    page.get_by_label("Find").fill("blue Task 3")
    assert page.locator(".tasks tbody tr").all_inner_texts()[0].split() == ["task003", "19", "28", "-9"]
    assert page.inner_text(".lead") == "red leads by 2,484 points"
    page.get_by_role("link", name="28").click()
    page.reload()
    expect(page.locator("[id='task003/red.py'] .source")).to_be_in_viewport()
    page.go_back()
    expect(tasks).to_have_text(["task003"])
    page.get_by_label("Find").fill("")
    page.get_by_role("button", name="Challenge").press("Enter")
    assert tasks.all_inner_texts()[:2] == ["task001", "task002"]
    page.get_by_role("link", name="task004/blue.py").click()
    expect(page.locator("mark:visible")).to_have_text(["2", "0", "0"])
    assert fits(page)


def test_no_filter_changes_the_standings(bench, visit):
    """team1 is shorter wherever team2 has an entry, but team2 and team 10 each solve one challenge more."""
    sizes = {"team1": [0, 0, None], "team2": [5, 1, 3], "team 10": [3, 3, 3]}
    bench.write({"golf.toml": '[languages.other]\nextensions = [".o"]\nrun = ["{python}", "{source}"]'})
    for place in range(3):
        name = f"task{place + 1}"
        bench.add_cases(name, [("3", "6")])
        files = {author: f"{author}.{'o' if author == 'team1' else 'py'}" for author in sizes}
        files = {author: file for author, file in files.items() if sizes[author][place] is not None}
        entries = {file: RIGHT + " " * sizes[author][place] for author, file in files.items()}
        tables = "".join(f'["{file}"]\nauthor = "{author}"\n' for author, file in files.items())
        bench.add_entries(name, entries | {"entries.toml": tables})
    page = visit(bench)

    def figures():
        return (
            page.inner_text(".lead"),
            page.inner_text(".standings"),
            page.locator(".rank").all_text_contents(),
        )

    def table():
        heads = page.locator(".tasks th").all_text_contents()
        return heads[1], sorted(page.locator(".tasks td:first-child").all_inner_texts())

    before, every = figures(), ["task1", "task2", "task3"]
    assert before[0] == "team 10 and team2 are level"
    assert page.locator(".standings td.rank").all_inner_texts() == ["1", "1", "3", ""]
    assert page.locator("#task3 .entry .rank").all_inner_texts() == ["1", "1"]
    expected = {
        "team1": ("team1", every),
        "team2": ("team2", every),
        "Team 2": ("team2", every),
        "team": ("team 10", every),
        "team1 2": ("team1", ["task2"]),
        "task 1 team2": ("team2", ["task1"]),
        "team 10 task003": ("team 10", ["task3"]),
        "team3": ("team 10", []),
    }
    for words, listed in expected.items():
        page.get_by_label("Find").fill(words)
        assert (table(), figures()) == (listed, before), words
    page.get_by_label("Find").fill("")
    page.get_by_label("Gaps of").select_option("team2")
    assert page.locator(".tasks td:last-child").all_inner_texts() == ["+5", "+1", "0"]
    page.get_by_label("Language").select_option("other")
    assert page.locator(".tasks td:last-child").all_inner_texts() == ["+5", "+1"]
    assert (table(), figures(), fits(page)) == (("In other", ["task1", "task2"]), before, True)


@needs("git")
def test_the_chart_follows_the_committed_best_scores(bench, visit):
    for name in "cd":
        bench.add_cases(name, [("3", "6")])
    bench.add_entries("d", {"a.py": RIGHT})
    for padding in (9, 4, 0):
        bench.add_entries("c", {"a.py": RIGHT + " " * padding, "wrong.py": "0"})
        bench.golf("run")
        bench.commit()
    page = visit(bench)
    assert page.locator(".steps b").all_text_contents() == ["30", "25", "21"]
    assert page.locator("#d .chart").count() == 0


def add_authored(bench, name, paddings, settings=""):
    """An entry for each author, with so many spare bytes; None makes a wrong one."""
    bench.add_cases(name, [("3", "6")], settings)
    entries = {
        f"by-{place}.py": "0" if own is None else RIGHT + " " * own
        for place, own in enumerate(paddings.values())
    }
    tables = "".join(
        f'["{file}"]\nauthor = "{author}"\n' for file, author in zip(entries, paddings, strict=True)
    )
    bench.add_entries(name, entries | {"entries.toml": tables})


def test_a_phone_shows_each_leader_and_names_each_gap(bench, visit):
    add_authored(bench, "hole2", {"Ann": 1, "Bo": 2, "Zoë": 0})
    add_authored(bench, "hole10", {"Ann": None, "Bo": 0}, 'title = "Ann goes Bo-peeping"')
    add_authored(bench, "hole003", {"Ann": 0})
    bench.add_cases("hole11", [("3", "")])
    bench.add_entries("hole11", {"flat-walk.py": "0"})
    page = visit(bench)
    page.get_by_role("button", name="Challenge").click()
    rows = page.locator(".tasks tbody tr")
    assert [text.split() for text in rows.all_inner_texts()] == [
        ["hole2", "22", "21", "Zoë", "1"],
        ["hole003", "21", "21", "Ann", "only", "Ann"],
        ["hole10", "Ann", "goes", "Bo-peeping", "failed", "21", "Bo", "only", "Bo"],
        ["hole11", "–", "1", "only", "one"],
    ]
    expect(page.get_by_role("columnheader", name="Wins")).to_be_visible()
    assert fits(page)
    assert "1 byte ·" in page.locator("[id='hole11/flat-walk.py']").inner_text()

    every = ["hole2", "hole003", "hole10", "hole11"]
    found = {
        "flat-walk": ["hole11"],
        "PYTHON": every,
        "hole00": ["hole003"],
        "ann goes": ["hole10"],
        "ruby": [],
    }
    for words, names in (found | {"Bo-peeping": ["hole10"], "zoe": every}).items():
        page.get_by_label("Find").fill(words)
        assert rows.locator("td:first-child a").all_inner_texts() == names, words
    assert page.locator(".tasks th").all_text_contents()[1] == "Zoë"


def is_in_its_box(cause):
    script = """cause => {
        const own = cause.getClientRects()[0], box = cause.closest("pre").getBoundingClientRect();
        return own.top >= box.top && own.bottom <= box.bottom && own.left >= box.left && own.left < box.right;
    }"""
    return until(lambda: cause.evaluate(script), 20)


def test_a_failure_opens_on_its_cause(bench, visit):
    plan = "\n".join(["+" + "- " * 40 + "+"] * 45)
    bench.add_cases("c", [(plan, plan)])
    deep = "".join(f"def f{level}():f{level + 1}()\n" for level in range(40)) + "f0()"
    bench.add_entries(
        "c", {"a.py": "print(open(0).read())", "late.py": "print(open(0).read()[:-4]+'?')", "deep.py": deep}
    )
    page = visit(bench, "#c/late.py")
    late, crashed = (page.locator(f"[id='c/{name}.py']") for name in ("late", "deep"))
    assert late.locator(".cause").inner_text() == "- +"
    assert is_in_its_box(late.locator(".cause"))
    assert late.locator("figure .code pre").evaluate("box => box.scrollWidth > box.clientWidth")
    crashed.locator("summary").first.click()
    assert crashed.locator(".cause").last.inner_text().startswith("NameError")
    assert is_in_its_box(crashed.locator(".cause").last)
    assert fits(page)


def test_a_link_keeps_its_entry_when_the_ranks_change(bench, visit):
    add_authored(bench, "c", {f"team {number}": number for number in range(20)})
    page = visit(bench, "#c/by-17.py")
    add_authored(bench, "c", {f"team {number}": 20 - number for number in range(20)})
    assert bench.golf("report").status == 0
    page.reload()
    expect(page.locator("[id='c/by-17.py'] .source")).to_be_in_viewport()
    assert page.locator("[id='c/by-17.py'] .rank").inner_text() == "3"
    expect(page.locator("[id='c/by-2.py'] .source")).to_be_hidden()  # it took the other's place


def test_the_keyboard_keeps_its_row(bench, visit):
    for number in range(40):
        bench.add_cases(f"hole{number}", [("3", "6")])
    page = visit(bench)
    row = page.locator(".tasks").get_by_role("link", name="hole35")
    row.press("Enter")
    expect(page.locator("#hole35 h2")).to_be_focused()
    page.go_back()
    expect(row).to_be_focused()
    expect(row).to_be_in_viewport()
    for _ in range(30):
        page.keyboard.press("Shift+Tab")
        header, focused = (
            page.locator(".tasks th").first.bounding_box(),
            page.locator(":focus").bounding_box(),
        )
        assert focused["y"] >= header["y"] + header["height"] - 1
