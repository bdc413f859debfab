"""Say so when an entry fails only a few of an imported post's cases, since those may have been misread."""

import re
from collections.abc import Sequence
from contextlib import closing

from golfbench.authoring import Case
from golfbench.judge.outcome import Verdict
from golfbench.judge.plan import Plan, Step
from golfbench.judge.program import Program
from golfbench.judge.runs import graded_runs
from golfbench.text import counted

NAME = re.compile(r"post lines? (\d{1,9})(?:-(\d{1,9}))?")
MOST_SUSPECTS = 3
PASSES_FOR_EACH = 3  # cases that an entry must pass, for each one that it casts doubt on
MOST_QUOTED = 80  # characters of a case


def name_for(lines: Sequence[int]) -> str:
    """The name of a case that came from those lines of the challenge's README.md."""
    if len(lines) == 1:
        return f"post line {lines[0]}"
    return f"post lines {lines[0]}-{lines[-1]}"


def misreading_note(program: Program, failed: Case) -> str:
    """Nothing, unless the entry passes nearly all of the post's other cases."""
    if not NAME.fullmatch(failed.name) or not (statement := program.entry.challenge.statement()):
        return ""
    cases = program.suite.shared(program.grader.config)
    suspects = _few_failures(program, cases)
    if not suspects or not all(NAME.fullmatch(case.name) for case in suspects):
        return ""
    post = statement.split("\n")
    quotes = "; ".join(dict.fromkeys(_quoted(case, post) for case in suspects))
    passed = counted(len(cases) - len(suspects), "case")
    which = "this one" if len(suspects) == 1 else "these"
    return (
        f"it passes the other {passed}, so {which} may have been misread, or be wrong in the post: {quotes}"
    )


def _few_failures(program: Program, cases: Sequence[Case]) -> list[Case]:
    """The cases that it fails; none if they are many, or if it runs out of time."""
    most = min(MOST_SUSPECTS, len(cases) // (PASSES_FOR_EACH + 1))
    if not most:
        return []
    failures, count = [], 0
    plan = Plan((lambda: [Step(cases, "warm")],), checks_warm=False, goes_on=True)
    with closing(graded_runs(program, plan)) as runs:
        for graded in runs:
            count += 1
            if graded.fault:
                failures.append(graded.case)
            if len(failures) > most or graded.fault in (Verdict.TIMEOUT, Verdict.LIMIT):
                return []
    return failures if count == len(cases) else []


def _quoted(case: Case, post: list[str]) -> str:
    match = NAME.fullmatch(case.name)
    assert match
    first, last = int(match[1]), int(match[2] or match[1])
    text = " / ".join(line.strip() for line in post[first - 1 : last] if line.strip())
    if len(text) > MOST_QUOTED:
        text = text[: MOST_QUOTED - 1] + "…"
    return f"{case.name.removeprefix('post ')}, `{text}`"
