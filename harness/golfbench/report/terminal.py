"""Results as a terminal shows them. Whatever came from a user or an entry goes through `printable`."""

from collections import defaultdict
from collections.abc import Sequence

from click import style

from golfbench.cache import Cache
from golfbench.judge.options import Options
from golfbench.judge.outcome import Failure, Judgement, Verdict
from golfbench.report import grids, standings
from golfbench.report.repeats import summed_up
from golfbench.report.tables import table
from golfbench.score.ranking import Board, authors_of, boards_of
from golfbench.score.records import Scores
from golfbench.score.scoring import scored
from golfbench.score.size import size_of_entry
from golfbench.score.standings import MANY, lines_of
from golfbench.text import counted, one_line, printable
from golfbench.workspace.advice import golf_command
from golfbench.workspace.entries import Entry
from golfbench.workspace.settings import Settings

STRONG_CASES = 100
MOST_GAPS = 10
MOST_IN_FULL = 20  # failures
MOST_LINES, WIDTH = 45, 200
COLOURS = {"-": "green", "+": "red", "^": "yellow"}


def coloured(verdict: Verdict) -> str:
    return style(verdict, fg={Verdict.PASS: "green", Verdict.SKIPPED: "yellow"}.get(verdict, "red"))


def title(entry: Entry) -> str:
    return one_line(entry.label or f"{entry.challenge.name}/{entry.name}")


def block(label: str, text: str, *, tail: bool = False) -> list[str]:
    """Indented text of a bounded size, from its start or its end."""
    lines = [_clipped(line) for line in text.split("\n")]
    if (more := len(lines) - MOST_LINES) > 0:
        note = f"... {counted(more, 'more line')}"
        lines = [note, *lines[more:]] if tail else [*lines[:MOST_LINES], note]
    return [f"  {label}:", *(f"    {line}" for line in lines)]


def _clipped(line: str) -> str:
    if len(line) > WIDTH:
        return line[:WIDTH] + "…"
    return line


def printed_block(label: str, text: str) -> list[str]:
    """The end of what an entry wrote besides its answer. Nothing if that is blank."""
    if not text.strip():
        return []
    return block(label, printable(text.rstrip().expandtabs()), tail=True)


def input_block(label: str, given: object) -> list[str]:
    from golfbench.report.diff import legible

    if grids.is_grid(given):
        return [f"  {label}, {grids.shape_of(given)}:", *(f"    {line}" for line in grids.drawn(given))]
    return block(label, legible(given))


def diff_block(label: str, expected: object, actual: object, settings: Settings) -> list[str]:
    from golfbench.report.diff import failure_diff

    if grids.are_comparable(expected, actual, settings):
        return [f"  {line}" for line in grids.compared(expected, actual)]
    lines = [f"  {label}:"]
    for mark, text in failure_diff(expected, actual, settings):
        sign = mark if mark in "-+" else " "
        lines.append("    " + style(f"{sign} {text}", fg=COLOURS.get(mark)))
    return lines


def failure_lines(settings: Settings, failure: Failure | None) -> list[str]:
    if failure is None:
        return []
    lines = []
    if failure.input is not None:
        source: str = failure.origin
        if failure.case:
            source = f"shared case {one_line(failure.case)}"
        if failure.shrunk:
            source += ", shrunk"
        lines += input_block(f"input ({source})", failure.input)
    if failure.expected is not None and not failure.picture:
        label = "- expected, + actual"
        if failure.actual == "":
            label += " (nothing)"
        lines += diff_block(label, failure.expected, failure.actual, settings)
    elif failure.actual and not failure.picture:
        lines += block("output", printable(str(failure.actual)[:WIDTH]))
    lines += printed_block("it printed", failure.printed)
    return lines + printed_block("standard error", failure.stderr)


def repeat_command(entry: Entry, options: Options) -> str:
    settings = entry.challenge.settings
    words: list[str] = []
    chosen = {
        "--language": entry.path.suffix.lower() not in entry.language.extensions and entry.language.id,
        "--io": entry.io != settings.io and entry.io,
        "--function": entry.function,
        "--input": entry.input != settings.input and entry.input,
        "--output": entry.output == "window" and entry.output,
        "--cases": options.cases is not None and str(options.count_for(entry)),
        "--seed": options.seed is not None and str(options.seed),
    }
    words += [word for flag, value in chosen.items() if value for word in (flag, value)]
    words += [word for bonus in entry.bonus for word in ("--bonus", bonus)]
    if not settings.finds_conventions:
        words += [word for phrase in entry.pins for word in ("--convention", phrase)]
    words += [f"--flag={flag}" for flag in entry.flags]
    if options.cold:
        words.append("--cold")
    return one_line(_command_on(entry, "judge", *words))


def _command_on(entry: Entry, command: str, *options: str) -> str:
    root = entry.challenge.folder.parents[1]
    return golf_command(root, command, entry.challenge.name, entry.path.absolute(), *options)


def headline(result: Judgement) -> str:
    name = style(title(result.entry), bold=True)
    return f"{name}: {coloured(result.outcome.verdict)}: {one_line(result.surprise)}"


def sized(entry: Entry) -> str:
    """The entry's size, and its score if a bonus changes that."""
    score = scored(entry)
    parts = [counted(score.length, score.unit.removesuffix("s")), one_line(" + ".join(score.bonuses))]
    if score.steps:
        parts.append(f"score {score.value}")
    return ", ".join(filter(None, parts))


def summary(result: Judgement) -> str:
    outcome, entry = result.outcome, result.entry
    text = f"{title(entry)}: {coloured(outcome.verdict)}"
    details = [one_line(" ".join([entry.language.name, *entry.flags])), sized(entry)]
    if result.passed:
        details.append(counted(outcome.cases, "case"))
        if outcome.usage:
            text += f": {one_line(outcome.usage)}"
    return f"{text} ({', '.join(details)})"


def describe(result: Judgement, options: Options) -> str:
    """Why an entry did not do as expected, and how to see it again."""
    failure = result.outcome.failure
    details = failure_lines(result.entry.challenge.settings, failure)
    if result.outcome.usage and failure:
        usage = one_line(result.outcome.usage)
        if failure.origin == "generated" and result.outcome.passed_some:  # it fits the shared cases
            details.insert(0, f"  it was run as {usage}")
        else:
            details.insert(0, f"  no convention fits; the nearest is {usage}")
    return "\n".join([headline(result), *details, f"  repeat: {repeat_command(result.entry, options)}"])


def surprises(results: Sequence[Judgement], options: Options) -> list[str]:
    found = [result for result in results if result.surprise]
    parts = [describe(result, options) for result in found[:MOST_IN_FULL]]
    if len(found) > MOST_IN_FULL:
        parts.append("\n".join(map(headline, found[MOST_IN_FULL:])))
    return parts


def notes(results: Sequence[Judgement]) -> list[str]:
    """What was skipped, and bytes that could be saved at no cost."""
    lines = _skips(results)
    caveats = [(title(result.entry), result.outcome.caveat) for result in results if result.outcome.caveat]
    lines += summed_up("Note", caveats)
    hints = [
        (title(result.entry), one_line(hint))
        for result in results
        for hint in size_of_entry(result.entry).hints
    ]
    lines += summed_up("Hint", hints)
    if not lines:
        return []
    return ["\n".join(lines)]


def _skips(results: Sequence[Judgement]) -> list[str]:
    """A line for each reason. Reasons that differ only in the challenge's name are one."""
    by_kind = defaultdict(list)
    for result in results:
        if result.skipped and (failure := result.outcome.failure):
            name = result.entry.challenge.name
            by_kind[failure.reason.replace(f" {name} ", " CHALLENGE ")].append((name, failure.reason))
    lines = []
    for kind, skips in by_kind.items():
        reason = skips[0][1]
        if len({reason for _, reason in skips}) > 1:
            names = [*dict.fromkeys(name for name, _ in skips)]
            reason = f"{kind}, for {', '.join(names)}"
        lines.append(f"Skipped {counted(len(skips), 'entry', 'entries')}: {one_line(reason)}")
    return lines


def weakness(results: Sequence[Judgement]) -> str:
    """For a pass that rests on a post's few cases."""
    for result in results:
        if not result.passed or result.outcome.cases >= STRONG_CASES:
            continue
        entry, challenge = result.entry, result.entry.challenge
        settings = challenge.settings
        is_open = settings.site.detects_conventions and settings.kind in ("", "decision", "sequence")
        if is_open and not challenge.has_inputs_module and not entry.config.inputs:
            command = _command_on(entry, "trust")
            offer = f"If you trust this entry, `{command}` tests the others against it on generated inputs."
            return one_line(f"A pass on {counted(result.outcome.cases, 'case')} is weak evidence. {offer}")
    return ""


def tally(results: Sequence[Judgement]) -> str:
    as_expected = [result for result in results if not result.surprise]
    parts = [f"{sum(result.passed for result in as_expected):,} passed"]
    if misses := sum(result.entry.near_miss and not result.skipped for result in as_expected):
        parts.append(f"{counted(misses, 'near miss', 'near misses')} caught")
    if skipped := sum(result.skipped for result in results):
        parts.append(f"{skipped:,} skipped")
    if failed := len(results) - len(as_expected):
        parts.append(style(f"{failed:,} failed", fg="red"))
    return f"{counted(len(results), 'entry', 'entries')}: {', '.join(parts)}."


def tables(scores: Scores, results: Sequence[Judgement], cache: Cache) -> list[str]:
    """A table a challenge, or only the standings if there are many."""
    ran = {}
    for result in results:
        entry, outcome = result.entry, result.outcome
        ran[entry.challenge.name, entry.name, entry.digest] = outcome.verdict, outcome.cases

    def render() -> list[str]:
        boards = boards_of(scores)
        if len(boards) <= MANY:
            return [_table(board, ran) for board in boards]
        parts = [standings.headline(boards), standings.standings_table(boards)]
        if len(authors_of(boards)) > 1:
            widest = standings.challenges_table(boards, lines_of(boards, order="gap")[:MOST_GAPS])
            parts.append(f"The widest gaps; `golf standings` lists them all:\n{widest}")
        return parts

    return cache.remember(("tables", scores, ran), list[str], render)


def _table(board: Board, ran: dict[tuple[str, str, str], tuple[Verdict, int]]) -> str:
    heading, rows = board.heading, []
    for row in board.rows:
        record = row.record
        verdict, cases = ran[record.challenge, record.entry, record.entry_hash]
        length = record.chars if heading.unit == "chars" else record.bytes
        name, language, bonus = map(one_line, (record.entry, record.language_label, ", ".join(record.bonus)))
        gap = board.signed(row.gap)
        rows.append([row.rank, name, language, length, bonus, record.score, gap, coloured(verdict), cases])
    headers = ["Rank", "Entry", "Language", heading.unit.title(), "Bonus", "Score", "Gap", "Verdict", "Cases"]
    if any(row.record.arithmetic for row in board.rows):
        headers.append("Arithmetic")
        for cells, row in zip(rows, board.rows, strict=True):
            cells.append(row.record.arithmetic)
    top = style(one_line(heading.name), bold=True)
    if heading.beat is not None:
        top += f" (to beat: {heading.beat})"
    if heading.best == "highest":
        top += " (the highest score wins)"
    if not rows:
        return f"{top}\nNo entries yet."
    return f"{top}\n{table(headers, rows, 'simple')}"
