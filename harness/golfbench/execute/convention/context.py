"""What all the conventions of one challenge and language have in common."""

from collections.abc import Sequence
from functools import cached_property

from golfbench.authoring import Case
from golfbench.execute.convention.conversion import Converter, free_separators
from golfbench.execute.convention.forms import only_character
from golfbench.long_integers import json_text
from golfbench.workspace.languages import Language
from golfbench.workspace.phrases import FIXED_SIDE, Truth
from golfbench.workspace.settings import Settings


class ConventionContext:
    """`cases` show a detected convention what the values look like. A declared one needs none."""

    def __init__(
        self, settings: Settings, language: Language, cases: Sequence[Case] = (), solver_takes: int = 1
    ) -> None:
        self.settings, self.language, self.cases = settings, language, cases
        self.argument_count = max(solver_takes, settings.arguments)
        self.is_sequence = settings.kind == "sequence"
        self.first_index = 1
        if settings.first_index is not None:
            self.first_index = settings.first_index

    @cached_property
    def known_terms(self) -> dict[int, object]:
        """The terms of a sequence that the cases give, by their n."""
        return {case.input: case.expected for case in self.cases}

    @cached_property
    def answers(self) -> list[object]:
        """The different outputs, where there are only a few."""
        if self.settings.kind == "decision":
            return [False, True]
        by_text = {json_text(case.expected): case.expected for case in self.cases}
        return [by_text[text] for text in sorted(by_text)]

    def answer_of(self, case: Case) -> object:
        if self.settings.kind == "decision":
            return bool(case.expected)
        return case.expected

    def answers_under(self, truth: Truth) -> list[object]:
        """Those for which an entry chooses a value."""
        if truth in FIXED_SIDE:
            return [FIXED_SIDE[truth]]
        return self.answers

    @cached_property
    def free_character(self) -> str:
        """The character of the cases' pictures, if an entry may draw with another."""
        if not self.settings.own_character:
            return ""
        return only_character([case.expected for case in self.cases])

    @cached_property
    def converter(self) -> Converter:
        return Converter(
            is_exact=self.settings.compare == "exact",
            is_unordered=self.settings.is_unordered,
            allows_leading_newline=self.settings.leading_newline,
            separators=free_separators(case.expected for case in self.cases),
        )
