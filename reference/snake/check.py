"""The start cell may show its arrow or keep its `o`."""

from golfbench import Case, Output, Wrong, tidy


def check(case: Case, output: Output) -> None:
    start = case.input.index("o")
    actual = tidy(output.text)
    nearest = case.expected
    if actual[start : start + 1] == "o":
        nearest = nearest[:start] + "o" + nearest[start + 1 :]
    if actual != nearest:
        raise Wrong("the maze differs from the expected one", expected=nearest)
