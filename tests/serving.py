"""A real `golf serve` for one test, and requests to it."""

import base64
import json
import re
import signal
import subprocess
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection

from support import GOLF, until

CODE = "fore"
SECRET_INPUT, SECRET_OUTPUT = "987654321", "1975308642"


class Reply:
    def __init__(self, response):
        self.status, self.headers, self.text = response.status, response.headers, response.read().decode()

    def __repr__(self):
        return f"{self.status} {self.text}"

    def __getitem__(self, key):
        return json.loads(self.text)[key]


class Server:
    def __init__(self, bench, *words):
        self.bench, self.words, self.port = bench, words, 0
        self.log_path = bench.temporary.with_name("server log")
        self.start()

    def start(self):
        """Again on the same port, after the first time."""
        command = [*GOLF, "serve", "--port", str(self.port), *self.words]
        with self.log_path.open("wb") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(command, cwd=self.bench.root, env=self.bench.env, **streams)
        until(lambda: "Ctrl-C" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.address, port, self.token = re.search(
            r"(http://[\d.]+:(\d+)/(?:\?token=(\S+))?)", self.log
        ).groups()
        self.port = int(port)

    @property
    def log(self):
        return self.log_path.read_text()

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        assert self.process.wait(60) == 0, self.log
        assert "harness/golfbench" not in self.log, self.log  # as in a traceback of its own

    def kill(self):
        self.process.kill()
        self.process.wait()

    def ask(self, path, body=None, *, key=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if key is None:
            key = self.token
        if key:
            headers["Authorization"] = f"Bearer {key}"
        connection = HTTPConnection("127.0.0.1", self.port, timeout=300)
        try:
            if body is None:
                connection.request("GET", path, headers=headers)
            else:
                content = json.dumps(body).encode() if isinstance(body, dict) else body
                connection.request("POST", path, content, {"Content-Type": "application/json"} | headers)
            return Reply(connection.getresponse())
        finally:
            connection.close()

    # A contest

    def join(self, name):
        return self.ask("/api/join", {"name": name, "join_code": CODE})["key"]

    def send(self, key, source, challenge="double", **options):
        return self.ask("/api/submissions", draft(source, challenge, **options), key=key)

    def verdict(self, key, number):
        while not (reply := self.ask(f"/api/submissions/{number}", key=key))["verdict"]:
            pass
        return reply

    def submit(self, key, *arguments, **options):
        return self.verdict(key, self.send(key, *arguments, **options)["id"])

    def ranking(self):
        return [(player["name"], player["score"]) for player in self.ask("/api/board")["players"]]


def draft(source, challenge="double", file="mine.py", **options):
    content = source if isinstance(source, bytes) else source.encode()
    return {
        "challenge": challenge,
        "source": base64.b64encode(content).decode(),
        "file": file,
        "options": options,
    }


def moment(seconds):
    """So many seconds from now, as TOML."""
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def write_rules(bench, more="", challenges=("double",)):
    rules = f'title = "Golf <night>"\njoin_code = "{CODE}"\nchallenges = {json.dumps(challenges)}\n'
    bench.write({"contest.toml": f'{rules}languages = ["Python"]\n{more}'})


def add_hidden_double(bench, settings='io = "function"\n'):
    """Numbers are doubled, in three open cases and one hidden one."""
    bench.add_cases("double", [(1, 2), (2, 4), (5, 10)], settings)
    hidden = {"input": int(SECRET_INPUT), "output": int(SECRET_OUTPUT), "name": "secret name"}
    bench.write({"reference/double/cases/hidden/big.jsonl": json.dumps(hidden)})
    bench.write({"reference/double/README.md": "Double the number, statement."})
