"""The `ascii` bonus: the final box as text, in its final orientation."""

from textwrap import dedent

from golfbench import Case, Output, Wrong, tidy

from .solve import DOWN, HOLE, Illegal, play


def show(text: str) -> str:
    """The picture, or `!`."""
    try:
        box, gravity = play(text)
    except Illegal:
        return "!"
    marks = {cell * DOWN / gravity: mark for cell, mark in (box | {HOLE: "*"}).items()}
    xs, ys = sorted({place.real for place in marks}), sorted({place.imag for place in marks})
    return tidy("\n".join("".join(marks.get(complex(x, y), " ") for x in xs) for y in ys))


def check(case: Case, output: Output) -> None:
    expected = show(case.input)
    actual = dedent(tidy(output.text)).strip("\n")
    if actual != expected:
        raise Wrong("the drawing differs from the expected one", expected=expected, actual=actual)
