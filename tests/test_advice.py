"""A command that `golf` suggests works as typed, also outside the workspace."""

import re
import shlex

import pytest


@pytest.mark.parametrize(
    ("arguments", "suggestion"),
    [(["new", "fresh"], r"Try it: golf (.*)"), (["judge", "halve", "a.py"], r"`golf ([^`]*trust[^`]*)`")],
)
def test_a_suggestion_keeps_the_workspace_that_was_named(bench, arguments, suggestion):
    bench.add_cases("halve", [(2, 1), (6, 3), (40, 20)], 'rules = "stack-exchange"\ncases = 5')
    bench.write({"a.py": "lambda n:n//2"})
    outside = bench.root.parent
    said = bench.golf("-C", bench.root, *arguments, cwd=outside).out
    done = bench.golf(*shlex.split(re.search(suggestion, said)[1]), cwd=outside)
    assert done.status == 0, done
