"""Two entries side by side."""

from collections.abc import Sequence

from golfbench.compare import Comparison, Disagreement
from golfbench.report.as_json import document
from golfbench.report.char_diff import char_diff
from golfbench.report.tables import table
from golfbench.report.terminal import diff_block, input_block, printed_block
from golfbench.score.scoring import behind, score_of
from golfbench.score.size import size_of_entry
from golfbench.text import counted, decoded, escape_surrogates, one_line
from golfbench.workspace.entries import Entry
from golfbench.workspace.settings import Settings

JUDGEMENTS = {True: "is right", False: "is wrong", None: ""}


def comparison_json(names: Sequence[str], entries: Sequence[Entry], found: Comparison) -> str:
    items = [
        {
            "entry": escape_surrogates(name),
            "language": entry.language.id,
            "bytes": size_of_entry(entry).bytes,
            "chars": size_of_entry(entry).chars,
            "score": score_of(entry),
            "seconds": seconds,
        }
        for name, entry, seconds in zip(names, entries, found.seconds, strict=True)
    ]
    return document(items, cases=found.cases, disagreement=found.disagreement)


def comparison_text(names: Sequence[str], entries: Sequence[Entry], found: Comparison) -> list[str]:
    rows = [
        [
            side,
            one_line(name),
            one_line(entry.language.name),
            size_of_entry(entry).bytes,
            score_of(entry),
            f"{1000 * seconds:.2f} ms",
        ]
        for side, name, entry, seconds in zip("AB", names, entries, found.seconds, strict=True)
    ]
    headers = ["", "Entry", "Language", "Bytes", "Score", "Time a case"]
    return [table(headers, rows, "simple"), _lead(*entries), _diff(*entries), _agreement(found)]


def _lead(first: Entry, second: Entry) -> str:
    gap = behind(score_of(first), score_of(second), first.challenge.settings.best)
    if gap > 0:
        return f"B scores {gap} better."
    if gap < 0:
        return f"A scores {-gap} better."
    return "They score the same."


def _diff(first: Entry, second: Entry) -> str:
    if first.source == second.source:
        return "Their bytes are the same."
    return f"From A (-) to B (+):\n{char_diff(decoded(first.source), decoded(second.source))}"


def _agreement(found: Comparison) -> str:
    if found.disagreement:
        return _disagreement(found.disagreement)
    text = f"They agree on {counted(found.cases, 'input')}."
    if found.both_wrong:
        text += f" Both are wrong on {found.both_wrong:,} of them."
    return text


def _disagreement(found: Disagreement) -> str:
    first, second = found.answers
    if found.neither_worked:
        lines = ["Neither worked."]
    elif found.is_reusable:
        lines = ["They disagree."]
    else:
        lines = ["They disagree, but not in every run: one depends on earlier calls, or on chance."]
    lines += input_block("smallest input found", found.input)
    if first.output or second.output:
        lines += diff_block(
            "- A, + B", first.output.removesuffix("\n"), second.output, Settings(compare="exact")
        )
    for side, answer in zip("AB", found.answers, strict=True):
        if remarks := [*filter(None, [JUDGEMENTS[answer.is_right], answer.trouble])]:
            lines.append(f"  {side} {one_line('; '.join(remarks).removeprefix('it '))}")
        lines += printed_block(f"standard error of {side}", answer.stderr)
    return "\n".join(lines)
