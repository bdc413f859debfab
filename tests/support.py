"""Drive the `golf` command in a workspace made for one test.

`golf`, `judge` and `verdicts` fork a warm process (warm_golf.py). A test of the process itself, such as
of its signals or its terminal, starts the real command with `start(...)` or `run([*GOLF, ...])`.
"""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import pytest

from golfbench.execute.toolchain import find_toolchain
from golfbench.system.sandbox import NoSandbox, Sandbox
from golfbench.workspace.languages import Language
from warm_golf import run_forked

CHECKOUT = Path(__file__).resolve().parent.parent
GOLF = [sys.executable, "-m", "golfbench"]
RIGHT = "print(int(input())*2)"
AMPLE = "180"  # seconds, on any machine: a small search ends when it runs out of edits
LONGEST_COMMAND = 600  # seconds
COMMON_TOOLS = {"bash", "dash", "git", "taskset"}
SOLVE = """
def solve(text):
    return str(2 * int(text))

def validate(text):
    if not (text.isdigit() and int(text) <= 1000):
        raise ValueError("not a number up to 1000")
"""
INPUTS = "from hypothesis import strategies as st\ninputs = st.integers(0, 1000).map(str)\n"


def needs(*programs, quick=False):
    """Skips a test where one does not start. It is slow too, unless `quick` or all are common tools."""
    return pytest.mark.needs(programs=programs, quick=quick or COMMON_TOOLS.issuperset(programs))


@cache
def starts(program):
    """Being on the PATH is not enough: it may be a version manager's shim, with nothing behind it."""
    if find_toolchain(Language(run=(program,))).missing:
        return False
    try:
        done = subprocess.run([program, "--version"], input=b"", capture_output=True, check=False)
    except OSError:
        return False
    return done.returncode not in (126, 127)  # a shell's codes for what it cannot run or find


@cache
def refusal_of(sandbox):
    """Why that way of containment does not work here, if it does not."""
    try:
        Sandbox(sandbox)
    except NoSandbox as error:
        return str(error)
    return ""


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def processes_with(marker):
    commands = []
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):  # it has ended since
            commands.append(os.fsdecode(Path("/proc", pid, "cmdline").read_bytes()).replace("\0", " "))
    return [command for command in commands if marker in command]


class Done:
    def __init__(self, process):
        self.status = process.returncode
        self.out, self.err = process.stdout.decode(), process.stderr.decode()

    def __repr__(self):
        return f"exit {self.status}\n{self.out}\n{self.err}"

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def entries(self):
        return {item["entry"]: item for item in self.json["entries"]}

    @property
    def verdicts(self):
        return {name: item["verdict"] for name, item in self.entries.items()}

    def refuses(self, *words):
        """Whether it ended as a wrong call does, with a message that holds the words."""
        return self.status == 2 and "Traceback" not in self.err and all(word in self.err for word in words)


class Playground:
    def __init__(self, folder, cache, *, all_repeats=False):
        self.all_repeats = all_repeats
        self.root, self.cache, self.temporary = folder / "work space", cache, folder / "tmp"
        (self.root / "reference").mkdir(parents=True)
        self.temporary.mkdir()
        self.env = {
            key: value
            for key, value in os.environ.items()
            if not key.startswith(("GIT_", "PYTEST_", "PYTHON"))
        }
        self.env |= {"GOLFBENCH_CACHE": str(self.cache), "TMPDIR": str(self.temporary)}
        self.env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CEILING_DIRECTORIES": str(folder)}
        self.env |= {
            f"GIT_{who}_{key}": "test" for who in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")
        }

    def write(self, files):
        for name, content in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.root / name).read_text()

    def snapshot(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def add_double(self, name="double", settings="cases = 20\n"):
        files = {"solve.py": SOLVE, "inputs.py": INPUTS, "challenge.toml": settings}
        files |= {"cases/three.in": "3\n", "cases/three.out": "6\n"}
        self.write({f"reference/{name}/{file}": content for file, content in files.items()})

    def add_cases(self, name, cases, settings=""):
        lines = "".join(json.dumps({"input": given, "output": output}) + "\n" for given, output in cases)
        self.write({f"reference/{name}/cases/all.jsonl": lines, f"reference/{name}/challenge.toml": settings})

    def add_entries(self, name, entries):
        self.write({f"solutions/{name}/{file}": source for file, source in entries.items()})

    def run(self, command, *, given=b"", cwd=None, env=None):
        options = {"input": given, "cwd": cwd or self.root, "env": self.env | (env or {})}
        return Done(
            subprocess.run([*map(str, command)], capture_output=True, timeout=LONGEST_COMMAND, **options)
        )

    def golf(self, *arguments, given=b"", cwd=None, env=None):
        """Forked from a warm process. With `env` it starts afresh, as Python reads some of that early."""
        if env is not None:
            return self.run([*GOLF, *arguments], given=given, cwd=cwd, env=env)
        options = {"given": given, "cwd": cwd or self.root, "env": self.env, "seconds": LONGEST_COMMAND}
        return Done(run_forked([*map(str, arguments)], all_repeats=self.all_repeats, **options))

    def start(self, *arguments):
        """A running command, and a function that gives all that it has printed."""
        log = self.temporary.with_name("log")
        with log.open("wb") as file:
            streams = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
            process = subprocess.Popen([*GOLF, *arguments], cwd=self.root, env=self.env, **streams)
        return process, log.read_text

    @contextmanager
    def running(self, *arguments):
        """Gives the function of `start`. At the end the command gets Ctrl-C, and must take that well."""
        process, printed = self.start(*arguments)
        try:
            yield printed
            assert process.poll() is None, printed()
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0, printed()
        finally:
            process.kill()
            process.wait()
        assert "Traceback" not in printed(), printed()

    def judge(self, challenge, entries, *flags, **options):
        """The JSON items of these sources, judged as loose files."""
        self.write({f"loose/{name}": source for name, source in entries.items()})
        done = self.golf(
            "judge", challenge, *(f"loose/{name}" for name in entries), "--json", *flags, **options
        )
        assert done.out, done
        return done.entries

    def verdicts(self, *arguments, **options):
        return {name: item["verdict"] for name, item in self.judge(*arguments, **options).items()}

    def git(self, *arguments):
        done = self.run(["git", *arguments])
        assert done.status == 0, done
        return done.out

    def commit(self):
        if not (self.root / ".git").exists():
            self.git("init", "-q")
        self.git("add", "-A")
        self.git("commit", "-qm", "Change")
