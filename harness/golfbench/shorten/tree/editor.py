"""Turns a grammar's idioms and the shared rules into edits."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise

from golfbench.shorten.deadline import in_time
from golfbench.shorten.edit import Edit, pause
from golfbench.shorten.editor import Recorder
from golfbench.shorten.text import TextEditor, constant_edits, string_edits, text_edits
from golfbench.shorten.tree import rules
from golfbench.shorten.tree.grammar import grammar_of
from golfbench.shorten.tree.patterns import rewritten
from golfbench.shorten.tree.source import MOST_NODES, ParsedSource
from golfbench.text import decoded, encoded

Rule = Callable[[ParsedSource, str], rules.Rewrites]
MOST_SURE_STEPS = 300
MOST_SORTED = 300_000  # characters parsed before the first edit of a group is offered


def _plain(text: str) -> str:
    """From the form of a `ParsedSource`, with one character for each byte."""
    return decoded(text.encode("latin-1"))


class TreeEditor(TextEditor):
    def __init__(self, language: str, keep: str) -> None:
        self.grammar, self.keep = grammar_of(language), keep
        self._parsed = lru_cache(4)(self._parse)

    def _parse(self, text: str) -> ParsedSource:
        return ParsedSource(self.grammar, encoded(text).decode("latin-1"))

    def minified(self, text: str, deadline: float) -> list[str]:
        if (source := self._parsed(text)).root.descendant_count > MOST_NODES:
            return []
        source = rules.squeezed(rules.squeezed(source, deadline), deadline)  # one gap can free the next
        steps = [source.text]
        for letters in islice(rules.renamings(source, self.keep), 1):
            steps.append(rules.renamed(source, letters))
        while len(steps) < MOST_SURE_STEPS and time.monotonic() < deadline:
            after = self._sure_step(steps)
            if after is None:
                break
            steps.append(after)
        # Ever further back, so that one bad step costs few tries.
        chosen = {len(steps) - back for back in (1, 2, 3, 5, 8, 12, 18, 27, 40) if back <= len(steps)}
        chosen |= {0, 1}
        return [_plain(steps[at]) for at in sorted(chosen, reverse=True) if at < len(steps)]

    def _sure_step(self, steps: list[str]) -> str | None:
        """The last text after one more sure idiom, if that leads to a new text."""
        source = ParsedSource(self.grammar, steps[-1])
        helpers = self._helpers(source)
        for idiom in self.grammar.idioms:
            if not idiom.sure:
                continue
            for text, *_ in rewritten(source, idiom):
                if text in steps:
                    continue
                if not helpers or self._helpers(ParsedSource(self.grammar, text)) >= helpers:
                    return text
        return None

    def _helpers(self, source: ParsedSource) -> int:
        """How many functions could be inlined: no sure step may hide one."""
        return len({splices[0][0] for _, splices in rules.inlined_functions(source, self.keep)})

    def stages(self, text: str, record: Recorder) -> Sequence[Iterable[Edit]]:
        def by(*chosen: Rule, with_idioms: bool = False) -> Iterator[Edit]:
            source = self._parsed(text)
            if source.root.descendant_count > MOST_NODES:
                return
            edits = self._edits(source, chosen)
            if with_idioms:
                edits = chain(self._idioms(source), edits)
            while some := [*islice(edits, MOST_SORTED // (len(text) + 1) + 1)]:
                yield from sorted(some, key=lambda edit: len(edit.text))

        def parsing(edits: Iterable[Edit]) -> Iterator[Edit]:
            faults = self._parsed(text).faults
            for edit in in_time(edits):
                if self._parse(edit.text).faults <= faults:
                    yield edit
                else:
                    yield pause(text)

        return [
            by(rules.assignments, rules.inlined_functions, rules.aliases, with_idioms=True),
            chain(by(rules.operators, rules.parts), parsing(text_edits(text))),
            chain(by(rules.stand_ins), constant_edits(text), string_edits(text)),
        ]

    def _idioms(self, source: ParsedSource) -> Iterator[Edit]:
        for letters in rules.renamings(source, self.keep):
            yield Edit(_plain(rules.renamed(source, letters)), "rename")
        for idiom in in_time(self.grammar.idioms):
            for texts in in_time(rewritten(source, idiom)):
                yield from (
                    Edit(_plain(text), f"{idiom.old or idiom.regex} to {idiom.new}", idiom.constant)
                    for text in texts
                )

    def _edits(self, source: ParsedSource, chosen: Sequence[Rule]) -> Iterator[Edit]:
        for rule in chosen:
            for label, splices in in_time(rule(source, self.keep)):
                spans = sorted(splice[:2] for splice in splices)
                if all(first[1] <= second[0] for first, second in pairwise(spans)):
                    yield from (
                        Edit(_plain(text), label, fitted=rule is rules.stand_ins)
                        for text in source.spliced(splices)
                    )
