"""`golf serve` over loopback: a contest of 100 players, and the workbench's verdicts as a golfer types."""

import base64
import json
import random
import re
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from statistics import median, quantiles
from typing import Any

from benchmarks.common import FUNCTION, GOLF, PROGRAM, Bench, sums

PLAYERS, EVERY_SECONDS, ROUNDS = 100, 10, 4
POLL_SECONDS = 3  # as the editor's page asks for the board
WRONG_SHARE = 0.2
EDITOR_PAUSE = 0.08  # CHECK_AFTER in editor.js
SOLVE = "def solve(text):\n    return str(sum(map(int, text.split())))\n"
INPUTS = """from hypothesis import strategies as st
inputs = st.lists(st.integers(0, 999), min_size=1, max_size=9).map(lambda own: " ".join(map(str, own)))
"""
#: For each challenge: its entry, its settings, and whether it generates cases.
CHALLENGES = {
    "functions": (FUNCTION, 'io = "function"', False),
    "functions-generated": (FUNCTION, 'io = "function"', True),
    "functions-detected": (FUNCTION, 'rules = "stack-exchange"', False),
    "programs": (PROGRAM, "", False),
    "programs-50-generated": (PROGRAM, "cases = 50", True),
    "programs-generated": (PROGRAM, "", True),
}


class Caller:
    def __init__(self, port: int, key: str = "") -> None:
        self.connection, self.key = HTTPConnection("127.0.0.1", port, timeout=600), key

    def ask(self, route: str, body: Any = None) -> Any:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {self.key}"}
        if body is None:
            self.connection.request("GET", f"/api/{route}", headers=headers)
        else:
            self.connection.request("POST", f"/api/{route}", json.dumps(body), headers)
        reply = json.load(self.connection.getresponse())
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply


def draft(challenge: str, source: str) -> dict[str, Any]:
    return {"challenge": challenge, "source": base64.b64encode(source.encode()).decode(), "file": "a.py"}


@contextmanager
def serving(bench: Bench, *words: str) -> Iterator[tuple[int, str]]:
    """Its port, and its token if it has one."""
    command = [GOLF, "serve", "--port", "0", *words]
    with subprocess.Popen(
        command, cwd=bench.root, env=bench.env, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            found = re.search(r":(\d+)/(?:\?token=(\S+))?", server.stdout.readline())
            yield int(found[1]), found[2]
        finally:
            server.send_signal(signal.SIGINT)


def add_challenges(bench: Bench) -> None:
    for name, (_, settings, generates) in CHALLENGES.items():
        lines = [json.dumps({"input": given, "output": output}) + "\n" for given, output in sums(20)]
        bench.write(f"reference/{name}/cases/open.jsonl", "".join(lines[:10]))
        bench.write(f"reference/{name}/cases/hidden/more.jsonl", "".join(lines[10:]))
        bench.write(f"reference/{name}/challenge.toml", settings)
        if generates:
            bench.write(f"reference/{name}/solve.py", SOLVE)
            bench.write(f"reference/{name}/inputs.py", INPUTS)


def contest(bench: Bench, challenge: str, players: int = PLAYERS) -> str:
    """Every source is new, so no verdict comes from the cache. A wait counts from when it was due."""
    rules = f"{challenge}-{players}.toml"
    bench.write(rules, f'join_code = "x"\nchallenges = ["{challenge}"]\nlanguages = ["python"]')
    waits: list[float] = []

    def play(number: int) -> None:
        chance, caller = random.Random(number), Caller(port, keys[number])
        offset = chance.uniform(0, EVERY_SECONDS)
        for round_ in range(ROUNDS):
            due = began + offset + round_ * EVERY_SECONDS
            time.sleep(max(0, due - time.monotonic()))
            source, expected = f"{CHALLENGES[challenge][0]}#{players} {number} {round_}", "pass"
            if chance.random() < WRONG_SHARE:
                source, expected = source.replace("sum", "max"), "wrong"
            receipt = caller.ask("submissions", draft(challenge, source))
            while not receipt["verdict"]:
                receipt = caller.ask(f"submissions/{receipt['id']}")
            if receipt["verdict"] == expected:
                waits.append(time.monotonic() - due)

    def watch(number: int) -> None:
        caller = Caller(port, keys[number])
        time.sleep(POLL_SECONDS * number / players)
        while time.monotonic() < began + ROUNDS * EVERY_SECONDS:
            caller.ask(f"live?challenge={challenge}")
            time.sleep(POLL_SECONDS)

    with (
        serving(bench, "--contest", rules) as (port, _),
        ThreadPoolExecutor(2 * players) as pool,
    ):
        keys = [Caller(port).ask("join", {"name": f"p{n}", "join_code": "x"})["key"] for n in range(players)]
        began = time.monotonic() + 3
        roles: list[Callable[[int], None]] = [play, watch]
        for task in [pool.submit(role, number) for role in roles for number in range(players)]:
            task.result()
    return (
        f"Contest of {players}, {challenge}: median {median(waits):.2f} s, "
        f"95% within {quantiles(waits, n=20)[-1]:.2f} s; "
        f"{len(waits)} of {players * ROUNDS} got the right verdict"
    )


def typing(bench: Bench) -> Iterator[str]:
    edits = {
        "passes": ("", ""),
        "is wrong": ("sum", "max"),
        "fails late": ("()))", "()[:4]))"),
        "is cut": (")))", ""),
    }
    with serving(bench) as (port, token):
        caller = Caller(port, token)
        for challenge in list(CHALLENGES)[:3]:
            caller.ask("warm", draft(challenge, ""))
            for what, edit in edits.items():
                if what == "fails late" and not CHALLENGES[challenge][2]:
                    continue
                times = []
                for number in range(20):
                    began = time.perf_counter()
                    caller.ask("check", draft(challenge, f"{FUNCTION.replace(*edit)}#{number}"))
                    times.append(1000 * (time.perf_counter() - began + EDITOR_PAUSE))
                figures = f"median {median(times):.0f} ms, worst {max(times):.0f} ms"
                yield f"Workbench, {challenge}, one that {what}: {figures}"


def measure(bench: Bench) -> Iterator[str]:
    add_challenges(bench)
    yield from typing(bench)
    for challenge in CHALLENGES:
        yield contest(bench, challenge)
    yield contest(bench, "programs-generated", players=30)
