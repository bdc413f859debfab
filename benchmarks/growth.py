"""Ten times the cases, and ten times the entries."""

from collections.abc import Iterator

from benchmarks.common import FUNCTION, PROGRAM, Bench, medians, sums


def measure(bench: Bench) -> Iterator[str]:
    for name, sources, small, large in (
        ("function cases", [FUNCTION], (10_000, 1), (100_000, 1)),
        ("program cases", [PROGRAM], (200, 1), (2000, 1)),
        ("entries", [PROGRAM + " " * index for index in range(40)], (20, 4), (20, 40)),
    ):
        for size, (cases, entries) in (("small", small), ("large", large)):
            bench.add(f"{size} {name}", sums(cases), *sources[:entries])
        timers = (lambda which=f"{size} {name}": bench.run(which).seconds for size in ("small", "large"))
        few, many = medians(*timers, rounds=3)
        yield f"Ten times the {name}: {many / few:.1f} times the time (reach 11)"
    yield f"100,000 cases: {bench.run('large function cases').megabytes:.0f} MB (reach 300)"
