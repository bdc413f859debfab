"""From a save to the first verdict."""

import signal
import subprocess
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.common import CHECKOUT, GOLF, Bench

SAVES = 20


def measure(bench: Bench) -> Iterator[str]:
    bench.cost(GOLF, "init", ".", "--examples")
    source = (CHECKOUT / "solutions/snake/flat-walk.py").read_text()
    path, waits = bench.write("solutions/snake/draft.py", source), []
    command = [GOLF, "watch", str(path), "--sandbox", "require"]
    with subprocess.Popen(command, cwd=bench.root, env=bench.env, stdout=subprocess.PIPE, text=True) as watch:
        assert watch.stdout
        next(line for line in watch.stdout if "kept" in line)
        for padding in range(1, SAVES + 1):
            time.sleep(0.3)  # so that each save cancels generated cases that are running
            started = time.perf_counter()
            path.write_text(source + " " * padding)
            next(line for line in watch.stdout if f"{len(source) + padding} bytes" in line)
            next(line for line in watch.stdout if "pass" in line)
            waits.append(1000 * (time.perf_counter() - started))
        watch.send_signal(signal.SIGINT)
    yield f"Save to first verdict: {median(waits):.0f} ms, at worst {max(waits):.0f} ms (reach 200)"
