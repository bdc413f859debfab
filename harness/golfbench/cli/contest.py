from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.errors import GolfError
from golfbench.files import display_path
from golfbench.report.tables import table
from golfbench.system.sandbox import Mode
from golfbench.text import counted, one_line

if TYPE_CHECKING:
    from golfbench.contest.records import Records
    from golfbench.contest.rules import Contest
    from golfbench.score.result import Result

contest_file = click.argument("file", metavar="CONTEST.toml", type=options.FILE)


@click.group("contest")
def command() -> None:
    """Look after a contest of `golf serve`.

    These work whether or not the server runs, and its board follows at once.
    """


@command.command(cls=Command)
@contest_file
def players(session: Session, file: Path) -> None:
    """List the players."""
    _, records = _opened(session, file)
    counts = records.counts()
    rows = []
    for player in records.players():
        rows.append([one_line(player.name), counts.get(player.id, 0), "removed" if player.is_removed else ""])
    if rows:
        session.say(table(["Player", "Submissions", ""], rows, "simple", numeric=[1]))
    else:
        session.say("Nobody has joined yet.")


@command.command(cls=Command)
@contest_file
@click.argument("name")
def remove(session: Session, file: Path, name: str) -> None:
    """Take a player off the board, and shut them out."""
    _, records = _opened(session, file)
    player = records.player_named(name)
    records.remove(player)
    session.say(f"Removed {one_line(player.name)}. `golf contest admit` undoes that.")


@command.command(cls=Command)
@contest_file
@click.argument("name")
def admit(session: Session, file: Path, name: str) -> None:
    """Give a new key to a player who lost theirs, or who was removed."""
    _, records = _opened(session, file)
    player = records.player_named(name)
    session.say(f"The new key of {one_line(player.name)} is {records.admit(player)}")


@command.command(cls=Command)
@contest_file
@options.challenges
@options.sandbox
def rejudge(session: Session, file: Path, names: tuple[str, ...], sandbox: Mode) -> None:
    """Judge every submission again, after you mend a challenge."""
    from golfbench.contest import organiser
    from golfbench.contest.referee import Referee
    from golfbench.judge.outcome import Verdict
    from golfbench.report.progress import Progress

    contest, records = _opened(session, file)
    for name in names:
        contest.rules.check_challenge(name)
    numbers = [number for name in names or contest.rules.challenges for number in records.numbers(name)]
    changes = []
    with closing(Referee(contest, sandbox, session.warn)) as referee, Progress(len(numbers)) as progress:
        for done, found in enumerate(organiser.rejudge(referee, records, numbers), 1):
            progress.update(done, counted(done, "submission"))
            own = found.submission
            about = one_line(f"{own.challenge}, submission {own.id} by {own.player.name}")
            if found.result.verdict == Verdict.SKIPPED:
                session.problems.append(f"{about} could not be judged, and keeps its verdict")
            elif found.has_changed:
                changes.append(f"{about}: {_brief(own.result)} → {_brief(found.result)}")
    session.say(
        "\n".join(
            [*changes, f"Judged {counted(len(numbers), 'submission')} again; {len(changes):,} changed."]
        )
    )


@command.command(cls=Command)
@contest_file
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def export(session: Session, file: Path, folder: Path) -> None:
    """Write the challenges and the best entries as a new workspace."""
    from golfbench.contest.export import export_contest

    contest, records = _opened(session, file)
    if waiting := len(records.without_verdict() + records.skipped()):
        session.warn(
            f"Left out {counted(waiting, 'submission')} with no verdict; run `golf contest rejudge`."
        )
    count = export_contest(contest, records, folder)
    session.say(f"Wrote {counted(count, 'entry', 'entries')} to {one_line(display_path(folder))}.")


def _opened(session: Session, file: Path) -> tuple["Contest", "Records"]:
    from golfbench.contest.records import Records, records_path
    from golfbench.contest.rules import read_contest

    contest = read_contest(session.located(file), session.start)
    if not records_path(contest.file).exists():
        raise GolfError(f"{file} has not been held yet; start it with `golf serve --contest`")
    return contest, click.get_current_context().with_resource(closing(Records(contest.file)))


def _brief(result: "Result | None") -> str:
    if result is None:
        return "not judged"
    if result.passed:
        return f"pass ({result.score})"
    return result.verdict
