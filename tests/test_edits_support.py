"""Runs small, trusted programs in this process, for the tests of the edits."""

import builtins
import contextlib
import io
import runpy
import sys
import warnings
from pathlib import Path
from unittest import mock

from golfbench.shorten.edit import PAUSE
from golfbench.shorten.python.editor import PythonEditor

ROOT = Path(__file__).parent.parent
DRAFTS = ROOT / "tests" / "drafts"
GENERATORS = runpy.run_path(str(DRAFTS / "generators.py"))["GENERATORS"]
WHOLE = frozenset()
LAST = frozenset({"<last>"})


def safe_edits(source, keep):
    return PythonEditor(keep, safe=True).stages(source, lambda _: b"")[0]


def all_edits(source, keep):
    return (
        edit
        for stage in PythonEditor(keep).stages(source, lambda _: b"")
        for edit in stage
        if edit.label != PAUSE
    )


def draft(name):
    return (DRAFTS / f"{name}.py").read_text()


def outcome(source, stdin=""):
    """What the program prints, and the name of the exception that ends it, if one does."""
    stream, output, error = io.StringIO(stdin), io.StringIO(), None
    names = {
        "__name__": "__main__",
        "__builtins__": {**vars(builtins), "exit": sys.exit, "open": lambda _: stream},
    }
    with (
        mock.patch.object(sys, "stdin", stream),
        contextlib.redirect_stdout(output),
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            exec(source, names)
        except SystemExit as stop:
            error = "SystemExit" if stop.code else None
        except Exception as exception:
            error = type(exception).__name__
    return output.getvalue(), error
