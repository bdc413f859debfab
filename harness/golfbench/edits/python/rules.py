"""Every rule that proposes rewrites, in the groups that they are tried in."""

from collections.abc import Callable, Iterable

from golfbench.edits.python import (
    aliases,
    branches,
    classes,
    deletions,
    functions,
    idioms,
    imports,
    inlining,
    loops,
    members,
    strings,
    substitutions,
    variables,
)
from golfbench.edits.python.program import Program, Rewrite

Rule = Callable[[Program], Iterable[Rewrite]]

# Each of these marks the rewrites that it can prove safe, and offers the rest as guesses.
# Their safe rewrites rely on nothing outside the code they replace, so those apart can be made together.
LOCAL: tuple[Rule, ...] = (
    branches.branches,
    loops.loops,
    functions.lambdas,
    idioms.idioms,
    strings.strings,
    substitutions.folded_constants,
    variables.augmented_assignments,
)
STRUCTURAL: tuple[Rule, ...] = (
    members.renamed_members,
    inlining.inlined_functions,
    variables.inlined_variables,
    functions.parameters,
    variables.joined_assignments,
)
# These hide a program's shape from the other rules, so they come after them.
FINISHING: tuple[Rule, ...] = (imports.import_forms, aliases.aliases)

LIKELY_GUESSES: tuple[Rule, ...] = (
    classes.dissolved_classes,
    deletions.formalities,
    aliases.shared_expressions,
)
LONG_SHOTS: tuple[tuple[Rule, ...], ...] = (
    (deletions.statements, deletions.conditions, variables.merged_variables, substitutions.moved_statements),
    (substitutions.operators, deletions.operands),
    (substitutions.constants, substitutions.nearby_names),
)
