import importlib
import sys
import tempfile
from pathlib import Path

from benchmarks.common import Bench

NAMES = (
    "judging",
    "library",
    "containment",
    "growth",
    "commands",
    "unordered",
    "collection",
    "watching",
    "serving",
    "shipped",
    "screening",
    "shortening",
    "overfitting",
    "formulas",
)

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"Choose from: {', '.join(NAMES)}")
    with tempfile.TemporaryDirectory() as folder:
        for line in importlib.import_module(f"benchmarks.{name}").measure(Bench(Path(folder))):
            print(line, flush=True)
