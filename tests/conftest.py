import os
import shutil

import pytest
from hypothesis import settings

from serving import Server
from support import Playground, starts

IDIOM_TESTS = "test_edits_examples.py"  # a broken idiom must fail `make test`, whatever its language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def cache(tmp_path_factory):
    """Tests share one, which spares generating the same cases again and again."""
    folder = tmp_path_factory.getbasetemp()
    return (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "cache"


@pytest.fixture
def bench(request, tmp_path, cache):
    """An empty workspace."""
    if request.node.get_closest_marker("all_repeats"):  # it must not reuse a pass that had fewer
        return Playground(tmp_path, cache / "all repeats", all_repeats=True)
    return Playground(tmp_path, cache)


@pytest.fixture
def double(bench):
    """A workspace whose challenge `double` doubles a number from 0 to 1000."""
    bench.add_double()
    return bench


@pytest.fixture
def serve(bench):
    """Starts `golf serve` in the workspace. It must stop cleanly at the end."""
    bench.env["XDG_CONFIG_HOME"] = str(bench.temporary.with_name("config"))
    started = []

    def start(*words):
        started.append(Server(bench, *words))
        return started[-1]

    yield start
    for server in started:
        try:
            if server.process.poll() is None:
                server.stop()
        finally:
            server.kill()


@pytest.fixture
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium
        chromium.close()


def pytest_itemcollected(item):
    is_quick = all(mark.kwargs["quick"] for mark in item.iter_markers("needs"))
    if not is_quick and item.path.name != IDIOM_TESTS:
        item.add_marker(pytest.mark.slow)


def pytest_runtest_setup(item):
    programs = {program for mark in item.iter_markers("needs") for program in mark.kwargs["programs"]}
    if missing := sorted(program for program in programs if not starts(program)):
        pytest.skip(f"not installed: {', '.join(missing)}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"no test may skip in CI: {report.longrepr}"
    return report
