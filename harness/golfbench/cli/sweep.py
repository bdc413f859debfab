import time
from contextlib import closing, suppress
from typing import Any

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.errors import GolfError, unknown
from golfbench.report.as_json import spelled_safely
from golfbench.report.progress import Progress
from golfbench.text import one_line
from golfbench.workspace.advice import golf_command


@click.command("sweep", cls=Command)
@options.challenges
@click.option(
    "--seconds",
    type=options.Seconds(0, options.LONGEST_WAIT),
    metavar="N",
    help="How long to take in all. Default: until it stops paying.",
)
@click.option(
    "--each",
    type=options.Seconds(1, options.LONGEST_WAIT),
    default=10,
    show_default=True,
    metavar="N",
    help="Seconds for a first search.",
)
@click.option("--pack", is_flag=True, help="Also try self-extracting forms.")
@click.option("--apply", is_flag=True, help="At the end, put each result in its entry's place.")
@click.option("--author", metavar="NAME", help="Search and replace only this author's entries.")
@click.option(
    "--cluster", metavar="ADDRESS", help="Search on the workers of this dask.distributed scheduler."
)
@options.judging
@options.as_json
def command(
    session: Session,
    names: tuple[str, ...],
    *,
    seconds: float | None,
    each: float,
    pack: bool,
    apply: bool,
    author: str | None,
    cluster: str | None,
    as_json: bool,
    **judging: Any,
) -> None:
    """Shorten the best entry of each challenge.

    Each proven result is kept for `golf versions`. After Ctrl-C, the same command goes on.
    """
    from golfbench.report.sweeping import saving_line, sweep_json, sweep_text
    from golfbench.sweep.applying import Applied, apply_results, authors_to_ask
    from golfbench.sweep.cluster import Cluster
    from golfbench.sweep.rounds import Sweep

    if seconds is None:
        seconds = options.LONGEST_WAIT
    deadline = time.monotonic() + seconds
    bench, call_options = session.bench_and_options(**judging)
    root, entries = session.workspace.root, session.load(names)[1]
    authors = {entry.author for entry in entries}
    if author is not None and author not in authors:
        raise GolfError(unknown("author", author, authors - {""}))
    protected_authors = set()
    if author is None:
        protected_authors = authors_to_ask(session.workspace)
    if apply and protected_authors & authors:
        session.warn("The entries have several authors. An author's are replaced only with --author NAME.")
    sweep = Sweep(
        root, entries, lambda: bench.new_judge(call_options, session.warn), pack=pack, author=author
    )
    is_whole = False
    with suppress(KeyboardInterrupt), Progress(len(sweep.accounts), "Sweeping") as progress:

        def show(detail: str) -> None:
            done = sum(bool(account.searches) for account in sweep.accounts.values())
            progress.update(
                done, one_line(f"{done}/{len(sweep.accounts)} searched, {sweep.saved:,} saved; {detail}")
            )

        sweep.on_progress = show
        if not as_json:
            sweep.on_saving = lambda name, account: progress.say(saving_line(name, account))
        if cluster:
            with closing(Cluster(cluster)) as workers:
                sweep.run_on(workers, deadline, each, judging["sandbox"])
        else:
            sweep.run_here(deadline, each)
        is_whole = True
    applied = Applied({}, {}, [])
    if apply and is_whole:
        applied = apply_results(sweep, protected_authors)
        session.problems += applied.problems

    def apply_command(owner: str | None) -> str:
        words = ["sweep", *names, "--seconds", "0", "--apply"]
        if owner is not None:
            words += ["--author", owner]
        if judging["sandbox"] == "off":
            words += ["--sandbox", "off"]
        return golf_command(root, *words)

    if as_json:
        session.say(spelled_safely(sweep_json(sweep, applied)))
    else:
        session.say(*sweep_text(sweep, applied, protected_authors, apply_command, is_whole=is_whole))
