from pathlib import Path

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.execute.machine import XVFB
from golfbench.judge.judge import Judge
from golfbench.judge.language_status import status_of
from golfbench.report.as_json import document, item_of, spelled_safely
from golfbench.report.tables import table
from golfbench.report.terminal import tally
from golfbench.system.sandbox import Mode, Sandbox
from golfbench.text import one_line


@click.command("languages", cls=Command)
@click.argument("names", metavar="[LANGUAGE]...", nargs=-1, shell_complete=options.language_names)
@click.option("--test", is_flag=True, help="Also run each installed language's self-test.")
@click.option(
    "--site-examples",
    "checkout",
    metavar="CHECKOUT",
    type=click.Path(path_type=Path),
    help="Instead, judge code.golf's own example for each language, from a checkout of the site.",
)
@options.sandbox
@options.as_json
def command(
    session: Session, names: tuple[str, ...], test: bool, checkout: Path | None, sandbox: Mode, as_json: bool
) -> bool:
    """List the languages, and the protections that are active."""
    chosen = [*map(session.languages.named, names)] or [*session.languages.all.values()]
    judge = session.judge(sandbox=Sandbox(sandbox, filter(None, [session.root])))
    if checkout:
        return _judge_examples(session, judge, checkout, {language.id for language in chosen}, as_json)
    found = [*judge.workers.map(lambda language: status_of(judge, language, test=test), chosen)]
    box, has_xvfb = judge.machine.sandbox, not judge.machine.toolchain(XVFB).missing
    if as_json:
        guards = {"sandbox": box.active, "containment": box.way, "process_cap": True, "windows": has_xvfb}
        session.say(spelled_safely({"format": 1, "languages": found, **guards}))
    else:
        headers = ["Language", "Files", "Version"]
        if test:
            headers.append("Self-test")
        rows = [
            [row.id, " ".join(row.extensions), row.status, row.self_test][: len(headers)] for row in found
        ]
        guarded = f"Sandbox: {box.way}. An entry reads no files of yours, and has no network."
        windows = "Windows: skipped (apt install xvfb)."
        if has_xvfb:
            windows = "Windows: recorded on a private Xvfb."
        session.say(
            table(headers, [[*map(one_line, row)] for row in rows], "simple"),
            f"Limits: time, memory, output and file size.\n{one_line(box.warning) or guarded}\n{windows}",
        )
    return any(row.self_test not in ("", "pass") for row in found)


def _judge_examples(session: Session, judge: Judge, checkout: Path, ids: set[str], as_json: bool) -> bool:
    """Returns whether one failed."""
    from golfbench.importers.site_examples import site_examples

    with site_examples(checkout, session.languages) as examples:
        chosen = [entry for entry in examples if entry.language.id in ids]
        results = [*judge.workers.map(judge.judge, chosen)]
    if as_json:
        session.say(document(map(item_of, results)))
    else:
        rows = []
        for result in results:
            outcome = result.outcome
            remark = outcome.site_difference
            if outcome.failure:
                remark = outcome.failure.reason
            rows.append([one_line(result.entry.language.id), outcome.verdict, one_line(remark)])
        session.say(table(["Language", "Example", "Note"], rows, "simple"), tally(results))
    return any(result.surprise for result in results)
