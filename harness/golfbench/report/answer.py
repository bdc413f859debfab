"""An entry as a Code Golf Stack Exchange answer.

The site's leaderboard scripts take what comes before the header's first comma as the language, and its last
integer outside `<s>` as the score.
"""

import math
import re
from collections.abc import Callable, Sequence
from decimal import Decimal

from golfbench.demo import Demo
from golfbench.importers.answers.hexdump import hexdump
from golfbench.importers.markup import markdown_blocks
from golfbench.judge.outcome import Judgement
from golfbench.report.tables import fenced, literal
from golfbench.score.rules import rules_of
from golfbench.score.scoring import rank_key, scored
from golfbench.score.size import size_of_entry
from golfbench.text import decoded, printable
from golfbench.workspace.entries import Entry

TAKES = {
    "text": "the input",
    "lines": "a list of lines",
    "grid": "a grid of characters",
    "args": "its input as several arguments",
}


def write_answer(result: Judgement, demo: Demo, earlier: Sequence[Decimal]) -> str:
    """`earlier` holds the entry's past scores, oldest first."""
    entry, usage = result.entry, result.outcome.usage
    explanation = printable(entry.explanation.expandtabs())
    parts = [
        _header(entry, demo.title, earlier),
        *_code(entry),
        _about(entry, usage),
        "\n".join(f"- {literal(rule)}" for rule in rules_of(entry.challenge)),
        _closed(explanation),
        _settings(entry),
    ]
    if demo.link:
        parts.append(f"[Attempt This Online!]({demo.link})")
    return "\n\n".join(filter(None, parts))


def _code(entry: Entry) -> list[str]:
    text = decoded(entry.source)
    # A Markdown editor turns tabs into spaces, and would lose anything else that is not printable.
    if not text or (text.replace("\n", "").isprintable() and text.strip()):
        return [fenced(text, entry.language.id)]
    return [
        fenced(printable(text), entry.language.id),
        "The exact bytes, for `xxd -r`:",
        fenced(hexdump(entry.source), "hexdump"),
    ]


def _about(entry: Entry, usage: str) -> str:
    """How it is run, and how it is scored."""
    sentences = [_declared_usage(entry)]
    if usage:
        sentences = [literal(f"{usage[0].upper()}{usage[1:]}.")]
    size = size_of_entry(entry)
    score = scored(entry, size)
    bonuses = literal(" and ".join(score.bonuses))
    if any(entry.challenge.settings.bonus[name].add for name in score.bonuses):
        sentences.append(f"It is scored with {bonuses}: {score.arithmetic}.")
    elif score.bonuses:
        sentences.append(f"It earns the {bonuses} bonus: {score.arithmetic}.")
    elif score.steps:
        sentences.append(f"Its score: {score.arithmetic}.")
    if size.code_page:
        sentences.append(f"Bytes are counted in the {literal(entry.language.name)} code page.")
    return " ".join(filter(None, sentences))


def _closed(markdown: str) -> str:
    """With an end for a code fence, <pre> or comment that is left open, and would swallow the link."""
    last = markdown_blocks(f"{markdown}\n\nend")[-1]
    if last.type == "fence":
        return f"{markdown}\n{last.markup}"
    if last.type == "html_block" and (opened := re.match(r"\s*<(\w+|!--)", last.content)):
        if opened[1] == "!--":
            return f"{markdown}\n-->"
        return f"{markdown}\n</{opened[1]}>"
    return markdown


def _header(entry: Entry, title: str, earlier: Sequence[Decimal]) -> str:
    own, best = scored(entry), entry.challenge.settings.best
    score = own.value
    way = "up"
    whole: Callable[[Decimal], int] = math.ceil  # never in the answer's favour
    if best == "highest":
        whole, way = math.floor, "down"
    name = literal(title.replace(",", ""))
    if entry.flags:
        joint = " " if entry.flags[0].startswith("-") else ""  # some languages' flags are bare letters
        name += f" `{joint.join(entry.flags)}`"
    records: list[Decimal] = []
    for past in (Decimal(whole(past)) for past in earlier):
        is_beaten = rank_key(past, best) > rank_key(Decimal(whole(score)), best)
        if is_beaten and (not records or rank_key(past, best) < rank_key(records[-1], best)):
            records.append(past)
    struck = "".join(f"<s>{past}</s> " for past in records)
    if not own.steps:
        return f"# {name}, {struck}{own.size}"
    # A fraction would be read as its last digits, so it is rounded, and given exactly below.
    remark = ""
    if score != whole(score):
        remark = f" (rounded {way})"
    return f"# {name}, {own.length} {own.unit}, score {struck}{whole(score)}{remark}"


def _declared_usage(entry: Entry) -> str:
    if entry.input == "none":
        return ""
    if entry.io == "function":
        return f"A function that takes {TAKES[entry.input]}."
    where = "standard input" if entry.io == "stdin" else "its arguments"
    if entry.output == "window":
        return f"A program that reads {where} and draws in a window."
    return f"A program that reads {where}."


def _settings(entry: Entry) -> str:
    """What `golf judge` needs to run the answer, where a reader does not see it."""
    defaults = entry.challenge.settings
    stated = {"io": defaults.io, "input": defaults.input, "output": "stdout"}
    words = [f"{key}={getattr(entry, key)}" for key, usual in stated.items() if getattr(entry, key) != usual]
    words += [f"bonus={bonus}" for bonus in entry.bonus if re.fullmatch(r"[\w-]+", bonus)]
    if entry.function:
        words.append(f"function={entry.function}")
    if not words:
        return ""
    return f"<!-- golfbench: {' '.join(words)} -->"
