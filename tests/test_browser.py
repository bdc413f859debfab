"""Both modes of `golf serve`, in Chromium."""

import random

import pytest
from playwright.sync_api import expect

from serving import CODE, SECRET_INPUT, add_hidden_double, moment, write_rules
from support import RIGHT, needs, until
from test_report import HOSTILE, fits
from test_workbench import POST

pytestmark = needs("chromium")
expect.set_options(timeout=60_000)


@pytest.fixture
def visit(browser):
    """Opens an address as a new person. The page may ask only its own server, and must raise no error."""
    problems = []

    def opened(address, width=1280):
        permissions = ["clipboard-read", "clipboard-write"]
        page = browser.new_context(
            viewport={"width": width, "height": 800}, permissions=permissions
        ).new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: problems.append(dialog))
        page.on(
            "request",
            lambda own: own.url.startswith(("http://127.0.0.1:", "data:")) or problems.append(own.url),
        )
        page.goto(address)
        return page

    yield opened
    assert not problems


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_from_a_pasted_question_to_a_copied_answer(bench, serve, visit):
    page = visit(serve().address)
    page.get_by_label("From Code Golf").fill(POST.replace("even number.", f"even number. {HOSTILE}"))
    expect(page.locator(".read tbody tr")).to_have_count(4)
    press(page, "Start golfing")
    source = page.get_by_label("Source")
    source.press_sequentially("lambda n:n-1")
    expect(page.locator("#verdict")).to_contain_text("expected, + actual")
    press(page, "Try this input")
    expect(page.locator("#tried")).to_contain_text("Wrong")
    source.fill(f"print({HOSTILE!r})")
    expect(page.locator("#verdict")).to_contain_text("<script>")
    source.fill("lambda half: half // 2 #é")
    expect(page.locator(".count")).to_contain_text("26 bytes 25 characters")
    expect(page.locator("#verdict .passed")).to_contain_text("a function of one integer")
    expect(page.locator(".versions tr")).to_have_count(1)

    press(page, "Find bytes")
    page.reload()  # neither the draft nor the search is lost
    expect(source).to_have_value("lambda half: half // 2 #é")
    expect(page.locator("#search del").first).to_be_visible(timeout=300_000)
    press(page, "Accept")
    expect(page.locator("#bytes")).to_have_text("13 bytes")
    source.press("Control+s")
    expect(page.locator("#beat")).to_have_text("To beat: 13")
    assert bench.read("solutions/halve-it/mine.py") == source.input_value()
    press(page, "Copy the answer")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "<s>26</s> 13 bytes" in page.evaluate("navigator.clipboard.readText()")
    page.locator(".versions tr", has_text="half").get_by_role("button").click()
    expect(page.locator("#bytes")).to_have_text("26 bytes")
    source.press("Control+z")
    expect(page.locator("#bytes")).to_have_text("13 bytes")
    page.set_viewport_size({"width": 390, "height": 700})
    assert fits(page)
    assert page.title().startswith("Halve it")


def test_the_editor_never_changes_a_byte(double, serve, visit):
    odd = (
        b"\n\xef\xbb\xbf\r\n\r\0\t\xff\xed\xa0\x80\xc0\x80"
        + "\uf70d\uf7ff é😀\u2028 ".encode()
        + bytes(range(256))
    )
    double.add_entries("double", {"odd.py": odd})
    page = visit(serve().address)
    page.get_by_role("link", name="double").click()
    expect(page.locator("#bytes")).to_have_text(f"{len(odd)} bytes")
    source = page.get_by_label("Source")
    for key in ("Control+a", "Control+x", "Control+v", "Tab", "x", "Enter", "Control+s"):
        source.press(key)
    expect(page.locator("#said")).to_contain_text("Saved")
    assert (double.root / "solutions/double/odd.py").read_bytes() == odd + b"\tx\n"
    assert page.locator("#marks").text_content() == source.input_value() + "\n"
    assert page.locator("#marks .raw[data-name='0d']").count() == 3
    source.press("Escape")
    source.press("Tab")
    expect(page.get_by_role("button", name="Save")).to_be_focused()

    chance = random.Random(1)
    likely = [*"é€😀\uf700\r\n".encode(), 0, 0xC0, 0xED, 0xF4, 0x90]
    samples = [chance.choices(likely, k=8) for _ in range(3000)]
    assert (
        page.evaluate("all => all.map(own => [...bytesFor(textFor(Uint8Array.from(own)))])", samples)
        == samples
    )


def test_a_draft_outlasts_a_lost_connection_and_a_restart(double, serve, visit):
    double.add_entries("double", {"old.py": RIGHT + " "})
    server = serve()
    page = visit(server.address)
    page.get_by_role("link", name="double").click()
    expect(page.locator("#verdict .passed")).to_be_visible()
    page.context.set_offline(True)
    page.get_by_label("Source").fill("print(7)")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    page.context.set_offline(False)
    expect(page.locator("#verdict .failed")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()

    server.kill()
    double.add_entries("double", {"old.py": "from another editor"})
    server.start()
    page.get_by_label("Source").fill(RIGHT)
    expect(page.get_by_role("alert")).to_contain_text("new at each start")
    page.goto(server.address)
    page.get_by_role("link", name="double").click()
    expect(page.get_by_label("Source")).to_have_value(RIGHT)
    press(page, "Save")
    press(page, "Save anyway")
    until(lambda: double.read("solutions/double/old.py") == RIGHT)
    expect(page.locator(".versions")).to_contain_text("from another editor")


def test_tabs_names_and_searches_keep_to_their_own_entry(double, serve, visit):
    double.add_entries("double", {"other.py": RIGHT, "old.py": RIGHT + " "})
    server = serve()
    address = server.address.replace("?", "play?challenge=double&file=old.py&")
    page = visit(address)
    second = page.context.new_page()
    second.goto(address)
    page.get_by_label("Source").fill("my draft")
    for text in ("x", RIGHT + " "):
        second.get_by_label("Source").fill(text)
    page.reload()
    expect(page.get_by_label("Source")).to_have_value("my draft")
    press(page, "Discard changes")
    expect(page.get_by_label("Source")).to_have_value(RIGHT + " ")

    page.get_by_label("Source").fill(RIGHT + "  ")
    page.get_by_text("Options and keys").click()
    page.get_by_label("Save as").fill("variant.py")
    page.get_by_label("Save as").press("Control+s")
    expect(page.locator("#said")).to_contain_text("variant.py")
    assert double.read("solutions/double/old.py") == RIGHT + " "

    page.get_by_role("button", name="Find bytes").press("Enter")
    expect(page.locator("#search .panel")).to_be_visible()
    expect(page.get_by_role("button", name="Find bytes")).to_be_focused()
    page.locator("#files").select_option("other.py")
    expect(page.get_by_label("Source")).to_have_value(RIGHT)
    expect(page.locator("#verdict .passed")).to_be_visible()
    expect(page.locator("#search")).to_be_empty()
    page.goto(server.address)
    page.get_by_role("link", name="double").click()
    expect(page.locator("#files")).to_have_value("other.py")


def test_two_players_and_a_projector(bench, serve, visit):
    add_hidden_double(bench)
    write_rules(bench, f"starts = {moment(9000)}")
    server = serve("--contest", "contest.toml")
    projector, ann, bo = visit(server.address + "board"), visit(server.address), visit(server.address, 390)

    def restart(rules):
        server.kill()
        expect(projector.get_by_role("alert")).to_contain_text("does not answer")
        write_rules(bench, rules)
        server.start()

    def join(page, name):
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Join code").fill(CODE)
        press(page, "Join")

    def submit(page, source, verdict):
        page.get_by_label("Source").fill(source)
        press(page, "Submit")
        expect(page.locator("#submitted")).to_contain_text(verdict)

    join(ann, "<i>Ann</i>")
    expect(ann.get_by_role("timer")).to_contain_text("Starts in 2:")
    join(bo, "<i>ann</i>")
    expect(bo.locator("#refusal")).to_contain_text("is taken")
    join(bo, "Bo")
    expect(bo.locator(".waiting")).to_be_visible()

    restart(f"ends = {moment(9000)}")
    for page in (ann, bo):  # their pages open by themselves
        page.get_by_role("link", name="double").click()
    ann.get_by_label("Source").fill("lambda n:n*2%99")
    expect(ann.locator("#verdict .passed")).to_contain_text("hidden cases are run too")
    submit(ann, "lambda n:n*2%99", "fails a hidden case")
    submit(ann, "lambda n:n+n#ann", "pass")
    submit(bo, "lambda n:n*2#bob", "pass")
    names = projector.locator(".standings td.name")
    expect(names).to_have_text(["<i>Ann</i>", "Bo"])
    assert "n+n" not in bo.content() + projector.content()
    assert SECRET_INPUT not in ann.content()

    bo.context.set_offline(True)
    bo.get_by_label("Source").fill("lambda n:n*2")
    press(bo, "Submit")
    expect(bo.locator("#said")).to_contain_text("Submit it again")
    bo.context.set_offline(False)
    bo.reload()
    expect(bo.get_by_label("Source")).to_have_value("lambda n:n*2")
    press(bo, "Submit")
    expect(names).to_have_text(["Bo", "<i>Ann</i>"])
    expect(ann.locator("#beat")).to_have_text("To beat: 12")

    restart(f"ends = {moment(0)}")
    expect(bo.get_by_role("button", name="Submit")).to_be_disabled()
    bo.locator("#entries summary", has_text="Ann").click()
    expect(bo.locator("#entries .source:visible")).to_have_text("lambda n:n+n#ann")
    expect(projector.get_by_role("timer")).to_have_text("The contest is over")
    assert fits(bo)
    assert fits(projector)
