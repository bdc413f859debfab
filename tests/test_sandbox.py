"""Each guard, tried by a small misbehaving entry on things that the test itself made."""

import os
import socket

import pytest

from support import RIGHT, needs, needs_sandbox, processes_with

SAFE = "def safe():\n try:\n  {}\n except (OSError,ImportError,KeyError):return 1\n"
SAFE += "print('safe'if safe()else'open')"


@pytest.fixture
def guard(bench):
    """Whether the statement is refused: with the sandbox, and without."""
    bench.add_cases("c", [("1", "safe")])

    def is_refused(statement, **options):
        entries = {"a.py": SAFE.format(statement)}
        return [
            bench.verdicts("c", entries, "--sandbox", mode, **options)["a.py"] == "pass"
            for mode in ("require", "off")
        ]

    return is_refused


@needs_sandbox()
class TestContained:
    def test_the_workspace_is_out_of_sight(self, bench, guard):
        assert guard(f"open({str(bench.root / 'reference/c/cases/all.jsonl')!r})") == [True, False]

    def test_the_home_folder_is_out_of_sight(self, guard, tmp_path):
        (secret := tmp_path / "home/secret").parent.mkdir()
        secret.touch()
        assert guard(f"open({str(secret)!r})", env={"HOME": str(secret.parent)}) == [True, False]

    def test_nothing_is_written_outside(self, bench, guard):
        assert guard(f"open({str(bench.root / 'left')!r},'w')") == [True, False]
        assert guard("open(__file__,'a')") == [True, False]

    def test_there_is_no_network(self, guard):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            assert guard(f"__import__('socket').create_connection({listener.getsockname()},5)") == [
                True,
                False,
            ]

    def test_the_scratch_folder_is_limited(self, guard):
        assert guard("for n in range(9):f=open(str(n),'wb');f.write(bytes(10**7));f.close()") == [True, False]

    def test_processes_are_capped(self, guard):
        spawn = "import os\n  for _ in range(200):os.posix_spawnp('sleep',['sleep','2'],{})"
        assert guard(spawn) == [True, False]

    def test_libraries_import_but_golfbench_does_not(self, guard):
        assert guard("import PIL.Image") == [False, False]
        assert guard("import golfbench")[0]

    @pytest.mark.parametrize("flags", [[], ["--cold"], ["--io", "function"]])
    def test_nothing_outlives_an_entry(self, double, flags):
        marker = f"20.{os.getpid()}"
        stray = f"import subprocess as s;s.Popen(['sleep','{marker}'],start_new_session=True)\n"
        source = stray + ("f=lambda s:int(s)*2" if "function" in flags else RIGHT)
        assert double.verdicts("double", {"a.py": source}, "--cases", "2", *flags) == {"a.py": "pass"}
        assert not processes_with(f"sleep {marker}")

    def test_no_case_sees_what_an_earlier_one_left(self, double):
        source = "for p in'a','/tmp/a','/dev/shm/a':open(p,'x')\n" + RIGHT
        assert double.verdicts("double", {"a.py": source}, "--cases", "4") == {"a.py": "pass"}

    @pytest.mark.parametrize("number", [9, 19])
    def test_an_entry_that_ends_or_stops_its_server_fails_alone(self, bench, number):
        bench.add_cases("c", [("3", "6")], "time_limit = 2")
        source = f"import os;print(6,flush=1);os.kill(os.getppid(),{number})"
        found = bench.verdicts("c", {"a.py": source, "b.py": RIGHT}, "--sandbox", "require")
        assert found == {"a.py": "error" if number == 9 else "timeout", "b.py": "pass"}

    @needs("gcc")
    def test_a_compiler_is_contained_too(self, bench):
        bench.add_cases("c", [("3", "6")])
        bench.write({"answer.h": 'main(){puts("6");}'})
        entries = {"a.c": f'#include "{bench.root}/answer.h"'}
        assert [bench.verdicts("c", entries, "--sandbox", m)["a.c"] for m in ("require", "off")] == [
            "error",
            "pass",
        ]


def test_the_users_variables_never_reach_an_entry(bench):
    bench.add_cases("c", [("1", "safe")])
    entries = {"a.py": SAFE.format("__import__('os').environ['GOLF_TEST_SECRET']")}
    assert bench.verdicts("c", entries, "--sandbox", "off", env={"GOLF_TEST_SECRET": "1"}) == {"a.py": "pass"}


@pytest.mark.parametrize(
    ("bwrap", "cause"), [(None, "not installed"), ("echo no namespaces >&2", "no namespaces")]
)
def test_without_bubblewrap_one_line_says_so(double, tmp_path, bwrap, cause):
    double.add_entries("double", {"a.py": RIGHT})
    if bwrap:
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{bwrap}")
        (tmp_path / "bwrap").chmod(0o755)
    done = double.golf("run", env={"PATH": str(tmp_path)})
    assert done.status == 0
    assert [cause in line for line in done.err.splitlines() if "No sandbox" in line] == [True]
    assert double.golf("run", "--sandbox", "require", env={"PATH": str(tmp_path)}).refuses(cause)
