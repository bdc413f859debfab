from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from golfbench.cli import options
from golfbench.cli.session import Command, Session, read_standard_input
from golfbench.errors import GolfError, explained
from golfbench.importers.answers import is_link, read_submissions
from golfbench.importers.answers.answer import ReadAnswer, judge_answers
from golfbench.importers.answers.claim import held_to_claim
from golfbench.report import terminal
from golfbench.report.as_json import document, item_of
from golfbench.text import escape_surrogates
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.entries import Entry, make_entry
from golfbench.workspace.root import Workspace
from golfbench.workspace.settings import EntryOptions


@click.command("judge", cls=Command)
@options.challenge
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False, allow_dash=True)
)
@click.option("--all", "all_cases", is_flag=True, help="Go on past a failure, and list each shared case.")
@options.entry
@options.judging
@options.as_json
def command(
    session: Session, challenge: str, files: tuple[str, ...], *, all_cases: bool, as_json: bool, **given: Any
) -> int:
    """Judge files from anywhere, changing nothing.

    An entries.toml beside a file gives its defaults. A .md file is a pasted Stack Exchange answer, which
    fails if it claims fewer bytes than it has. A FILE can also be a link to ato.pxeger.com or tio.run, or -
    for standard input.
    """
    workspace, overrides = session.workspace, options.take_entry_options(given)
    chosen = workspace.challenge(challenge)
    if files.count("-") > 1:
        raise GolfError("standard input holds one entry, so give - once")
    answers: list[ReadAnswer] = []
    paths: list[str] = []
    for name in files:
        try:
            if name == "-":
                found = [ReadAnswer(entry=_piped_entry(workspace, chosen, overrides), can_run=True)]
            else:
                found = read_submissions(workspace, chosen, name, session.located, overrides)
        except (GolfError, OSError) as error:
            session.problems.append(explained(error))
            continue
        answers += found
        paths += [escape_surrogates(name)] * len(found)
    if not answers:
        return 2
    judge = session.judge(exact_count=True, **given)
    entries = _told_apart([answer.entry for answer in answers], paths)
    answers = [replace(answer, entry=entry) for answer, entry in zip(answers, entries, strict=True)]
    results = judge_answers(answers, partial(session.results, judge))
    claims = [answer.claim for answer in answers]
    tables = []
    if all_cases:
        from golfbench.judge.every_case import with_every_case
        from golfbench.report.trying import every_case_text

        results = [*judge.workers.map(partial(with_every_case, judge), results)]
        tables = [*map(every_case_text, results)]
    results = [*map(held_to_claim, results, claims)]
    if as_json:
        items = []
        for result, path, claim in zip(results, paths, claims, strict=True):
            items.append(item_of(result) | {"path": path})
            if claim:
                items[-1]["claimed"] = claim.length
        session.say(document(items))
    else:
        lines = "\n".join(map(terminal.summary, results))
        session.say(
            *terminal.surprises(results, judge.options),
            *tables,
            *terminal.notes(results),
            lines,
            terminal.weakness(results),
        )
    if any(result.skipped for result in results):
        return 2
    return any(result.surprise for result in results)


def _piped_entry(workspace: Workspace, challenge: Challenge, overrides: dict[str, Any]) -> Entry:
    if "language" not in overrides:
        raise GolfError("standard input has no extension; name the entry's language with --language")
    source = read_standard_input("the entry")
    return make_entry(challenge, Path("/dev/stdin"), source, EntryOptions(**overrides), workspace.languages)


def _told_apart(entries: list[Entry], paths: list[str]) -> list[Entry]:
    """Entries that share a name are called by their paths as typed, and links by their order."""
    uses = Counter(entry.name for entry in entries)
    labelled, links = [], 0
    for entry, path in zip(entries, paths, strict=True):
        label = entry.label or path
        if is_link(path):
            links += 1
            label = f"link {links}"
        if uses[entry.name] > 1:
            entry = replace(entry, label=label)
        labelled.append(entry)
    return labelled
