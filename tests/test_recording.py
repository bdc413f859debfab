"""A formula is fitted to as many cases as there is time for, however slow the machine seemed at first."""

from types import SimpleNamespace

import pytest

from golfbench.authoring import Case
from golfbench.judge.prefilter import Screening
from golfbench.shorten.search.case_order import CaseOrder


class ScriptedPrefilter:
    """Every run takes `start` seconds, and a recording `each` more for a case. It prints the inputs."""

    entry = SimpleNamespace(source=b"", config=SimpleNamespace(time_limit=10))

    def __init__(self, start, each):
        self.start, self.each = start, each

    def tried(self, sources, cases, seconds):
        return [Screening(len(cases), seconds=self.start) for _ in sources]

    def printed(self, source, cases, seconds):
        taken = self.start + self.each * len(cases)
        return (bytes(case.input for case in cases), taken) if taken < seconds else (b"", 0)


@pytest.mark.parametrize(
    ("start", "each", "count"),
    [(0.0001, 0.0001, 48), (0.004, 0.0001, 48), (0.015, 0.0001, 48), (0.004, 0.07, 4), (0.004, 2, 0)],
)
def test_the_time_that_a_recording_takes_decides_its_cases(start, each, count):
    cases = [Case(number) for number in range(60)]
    assert CaseOrder(ScriptedPrefilter(start, each), cases, 1).printed(b"", 0.3) == bytes(range(count))
