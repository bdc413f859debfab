"""A picture that a passing entry draws, to show beside it."""

from contextlib import suppress
from itertools import islice

from golfbench.authoring import Case, Frame, Wrong
from golfbench.cases.shrink import size_of
from golfbench.judge.grade import frames_of
from golfbench.judge.judge import Judge
from golfbench.workspace.entries import Entry

MOST_TRIES = 4


def exhibit(judge: Judge, entry: Entry) -> tuple[Case, list[Frame]] | None:
    """Call it on a worker. Larger inputs come first, since they tend to show more."""
    suite, terms = judge.suite(entry.challenge), entry.terms
    generated = suite.generated(terms, judge.options.count_for(entry), judge.options.seed or 0)
    cases = sorted([*suite.shared(terms), *generated], key=lambda case: -size_of(case.input))
    # Where the reference gives one output for many inputs, that is a refusal and has no picture.
    outputs = [case.expected for case in cases]
    cases.sort(key=lambda case: outputs.count(case.expected) > 1)
    with judge.contestant(entry) as contestant:
        for case in islice(cases, MOST_TRIES):
            run = contestant.run(case, cold=True)
            with suppress(Wrong):
                if not contestant.grader.grade(case, run):
                    return case, frames_of(run)
    return None
