import functools
import ipaddress
import resource
from contextlib import closing, suppress
from pathlib import Path

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.errors import GolfError
from golfbench.system.sandbox import Mode
from golfbench.system.workers import cores
from golfbench.text import one_line, printable

USUAL_PORT = 8018
SPARE_THREADS = 3  # beyond the cores, so that a verdict need not wait for a slow entry or a search
WANTED_FILES = 1 << 14  # open at once, for a contest's connections and fork servers


@click.command("serve", cls=Command)
@click.option("--host", default="127.0.0.1", show_default=True, metavar="H", help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help=f"Default: {USUAL_PORT}. 0 takes any free one."
)
@click.option(
    "--contest", "contest_file", type=options.FILE, metavar="FILE", help="Hold the contest in this file."
)
@options.sandbox
def command(session: Session, host: str, port: int | None, contest_file: Path | None, sandbox: Mode) -> None:
    """Open the workbench in a browser, or hold a contest.

    The workbench is for you alone: open the address that it prints. Ctrl-C stops it.
    """
    with suppress(KeyboardInterrupt):
        if contest_file:
            _hold_contest(session, session.located(contest_file), host, port, sandbox)
        else:
            _open_workbench(session, host, port, sandbox)


def _open_workbench(session: Session, host: str, port: int | None, sandbox: Mode) -> None:
    from golfbench.serve import web
    from golfbench.serve.desk import Desk
    from golfbench.serve.workbench import Workbench

    if not _is_loopback(host):
        raise GolfError(
            "the workbench runs code and writes files, so it listens only on this machine; "
            f"to reach it from another, forward its port with `ssh -L {USUAL_PORT}:127.0.0.1:{USUAL_PORT}`"
        )
    root = session.root or session.start.resolve()  # an import makes it a workspace
    bench = session.bench(root, sandbox=sandbox, jobs=cores() + SPARE_THREADS)
    try:
        listener = web.listen(host, USUAL_PORT if port is None else port)
    except GolfError:
        if port is not None:
            raise
        listener = web.listen(host, 0)  # another workspace may have the usual one
    with listener:
        workbench = Workbench(Desk(root, bench), host)
        session.say(
            f"The workbench is at {web.address_of(listener)}?token={workbench.token}\nCtrl-C stops it."
        )
        web.run(workbench.app(_warn), listener)


def _warn(text: str) -> None:
    click.echo(f"golf: {printable(text)}", err=True)


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _hold_contest(session: Session, file: Path, host: str, port: int | None, sandbox: Mode) -> None:
    from golfbench.contest.organiser import advice_for, sole_server
    from golfbench.contest.records import Records
    from golfbench.contest.referee import Referee
    from golfbench.contest.rules import read_contest
    from golfbench.serve import web
    from golfbench.serve.arena import Arena

    _allow_more_files()
    contest = read_contest(file, session.start)
    warn = functools.lru_cache(100)(_warn)  # many players may meet one fault
    with (
        closing(Referee(contest, sandbox, warn)) as referee,
        closing(Records(contest.file)) as records,
        sole_server(records),
        web.listen(host, USUAL_PORT if port is None else port) as listener,
    ):
        address = web.address_of(listener)
        app = Arena(referee, records, address, warn).app()
        lines = [f"{one_line(contest.rules.title)} is at {address}", f"The board is at {address}board"]
        if _is_loopback(host) and not contest.rules.behind_proxy:
            lines.append("Only this machine can reach it. For players on others, add --host 0.0.0.0.")
        session.say("\n".join([*lines, "Ctrl-C stops it. Submissions are kept."]))
        for line in advice_for(contest, records):
            session.warn(line)
        web.run(app, listener, behind_proxy=contest.rules.behind_proxy)


def _allow_more_files() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, WANTED_FILES)), hard))
