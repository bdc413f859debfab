"""`golf run` on this checkout."""

import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent

if sys.version_info < (3, 11):  # noqa: UP036
    print("golfbench needs Python 3.11 or later.", file=sys.stderr)
    sys.exit(2)
try:
    from golfbench.cli import main

    main(["-C", str(CHECKOUT), "run", *sys.argv[1:]])
except ModuleNotFoundError as missing:
    advice = f"Run `make` in {CHECKOUT}, and from then on `.venv/bin/python harness/run.py`."
    print(f"golfbench needs the package {missing.name}. {advice}", file=sys.stderr)
    sys.exit(2)
