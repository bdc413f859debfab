"""What `golf audit` found."""

from collections.abc import Sequence

from golfbench.audit.mutation_test import Audit, Mutant
from golfbench.report.char_diff import char_diff
from golfbench.report.tables import table
from golfbench.text import counted, one_line


def audit_text(found: Audit) -> list[str]:
    mutants = found.mutants

    def row(name: str, cases: int, caught: int) -> list[object]:
        return [name, cases, f"{caught} of {len(mutants)}", f"{100 * caught // max(1, len(mutants))}%"]

    only_generated = [mutant for mutant in mutants if mutant.generated and not mutant.shared]
    only_shared = [mutant for mutant in mutants if mutant.shared and not mutant.generated]
    survivors = [mutant for mutant in mutants if not mutant.shared and not mutant.generated]
    rows = [
        row("Shared", found.shared_cases, sum(mutant.shared for mutant in mutants)),
        row("Generated", found.generated_cases, sum(mutant.generated for mutant in mutants)),
        row("Both", found.shared_cases + found.generated_cases, len(mutants) - len(survivors)),
    ]
    parts = [
        table(["", "Cases", "Mutants caught", "Share"], rows, "simple"),
        _listed("Only the generated cases catch", only_generated),
    ]
    if found.generated_cases:
        parts.append(_listed("Only the shared cases catch, so the generator misses", only_shared))
    parts.append(
        _listed("Survivors, each a gap in the cases or a change that makes no difference", survivors)
    )
    if not found.unreached:
        return [*parts, "The cases reach every line."]
    lines = [one_line(f"  {line.file}:{line.line}: {line.text}") for line in found.unreached]
    return [*parts, "\n".join([f"No case reaches {counted(len(lines), 'line')}:", *lines])]


def _listed(label: str, mutants: Sequence[Mutant]) -> str:
    if not mutants:
        return ""
    lines = [
        f"  {one_line(mutant.file)}:{mutant.line}: {char_diff(mutant.text, mutant.mutated)}"
        for mutant in mutants
    ]
    return "\n".join([f"{label} ({len(lines)}):", *lines])
