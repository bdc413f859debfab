import html
import json
import os
import re

import pytest

from support import RIGHT, needs

HOSTILE = "</code></pre><script>document.title='run'</script><img src=x onerror=alert(1)>"
DRAW = "from PIL.Image import*;a,b=[new('RGB',(9,9),c)for c in('red','blue')];"
DRAW += "a.save('a.gif',save_all=1,append_images=[b],duration=500)"
# The page's own policy allows no other script, so the probe looks in from a frame around it.
PROBE = """
<iframe src="report.html" style="width: 375px; border: 0"></iframe><pre id="found"></pre>
<script>
onload = () => {
  const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
  const names = () => all("tr[data-language]:not([hidden]) a").map(link => link.textContent);
  const seen = { title: page.title, scripts: page.scripts.length, ranked: names() };
  seen.overflow = page.documentElement.scrollWidth - page.documentElement.clientWidth;
  seen.pictures = all("figure img").map(image => image.naturalWidth);
  seen.sources = all(".source").map(block => block.textContent);
  const header = all(".challenge th button").find(button => button.textContent == "Bytes");
  header.click();
  header.click();
  seen.sorted = names();
  page.getElementById("language").value = "other";
  page.getElementById("language").dispatchEvent(new Event("change"));
  seen.filtered = names();
  found.textContent = JSON.stringify(seen);
};
</script>
"""


@pytest.fixture
def contest(bench):
    bench.add_cases("c", [("3", "6")], '[bonus.draw]\nmultiplier = 0.1\ncheck = "art:check"')
    bench.write({"reference/c/art.py": "def check(case, output): output.frames"})
    bench.write({"golf.toml": '[languages.other]\nextensions = [".o"]\nrun = ["{python}", "{source}"]'})
    entries = {
        "a.py": RIGHT + "#\x07",
        "<b>.o": RIGHT + " " * 99,
        "bad.py": f'print("{HOSTILE}")',
        "draw.py": DRAW,
    }
    bench.add_entries("c", entries | {"entries.toml": '["draw.py"]\nbonus = "draw"\nauthor = "<script>"'})
    return bench


@needs("chromium")
def test_the_page_in_a_browser(contest):
    done = contest.golf("report", "-o", "report.html")
    assert (done.status, "not in a git repository" in done.err) == (0, True)
    contest.write({"probe.html": PROBE})
    flags = (
        "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update"
    )
    flags += " --allow-file-access-from-files --dump-dom" + " --no-sandbox" * (os.getuid() == 0)
    dom = contest.run(
        ["chromium", *flags.split(), f"--user-data-dir={contest.cache}", contest.root / "probe.html"],
        env={"TMPDIR": "/tmp"},
    )
    seen = json.loads(html.unescape(re.search('<pre id="found">(.*?)</pre>', dom.out)[1]))
    assert (seen["title"], seen["scripts"], seen["overflow"]) == ("work space: golf scores", 1, 0)
    assert seen["ranked"] == ["draw.py", "a.py", "<b>.o", "bad.py"]
    assert seen["sorted"] == ["draw.py", "<b>.o", "bad.py", "a.py"]
    assert seen["filtered"] == ["<b>.o"]
    assert seen["pictures"] == [9]
    assert {RIGHT + "#\\x07", f'print("{HOSTILE}")'} <= {*seen["sources"]}


@needs("git")
def test_the_chart_follows_the_committed_best_scores(bench):
    bench.add_cases("c", [("3", "6")])
    for padding in (9, 4, 0):
        bench.add_entries("c", {"a.py": RIGHT + " " * padding, "wrong.py": "0"})
        bench.golf("run")
        bench.commit()
    bench.golf("report")
    page = bench.read("report.html")
    assert re.findall(r"<title>(\d+): a.py", page) == ["30", "25", "21", "21"]
    assert "- 6" in page
    assert not re.search(r'(src|href)="(?!data:|#)', page)
