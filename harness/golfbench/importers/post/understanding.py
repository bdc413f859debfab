"""All that was made of a post under one reading."""

from collections.abc import Iterable
from typing import Any

import msgspec

from golfbench.importers.post.values import PostCase


class Understanding(msgspec.Struct):
    layout: str = ""
    cases: list[PostCase] = []
    settings: dict[str, Any] = {}
    reasons: dict[str, str] = {}  # for each setting
    left: dict[int, str] = {}  # why each of these lines gave no case
    guesses: list[str] = []  # doubts about the layout, which a known answer can settle
    doubts: list[str] = []
    unchecked: list[str] = []  # rules that the judge does not enforce

    @property
    def kind(self) -> str:
        return str(self.settings.get("kind", ""))

    @property
    def is_usable(self) -> bool:
        return bool(self.cases) or self.kind == "quine"

    @property
    def arguments(self) -> int:
        return int(self.settings.get("arguments", 1))

    def set(self, key: str, value: Any, reason: str) -> None:
        self.settings[key], self.reasons[key] = value, reason


def lines_named(numbers: Iterable[int], most: int = 6) -> str:
    """Such as `lines 3, 4 and 9`."""
    names = [*map(str, sorted(set(numbers)))]
    if len(names) == 1:
        return f"line {names[0]}"
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return f"lines {', '.join(names[:-1])} and {names[-1]}"
