import sys
from pathlib import Path
from typing import Any

import click

from golfbench.authoring import Case, Frame
from golfbench.cache import Cache
from golfbench.cases.code.shared_cases import shared_cases
from golfbench.cases.reference import Reference
from golfbench.cases.showing import given_by, shown_for
from golfbench.cases.sides import format_value
from golfbench.cli import options
from golfbench.cli.session import Command, Session
from golfbench.errors import GolfError
from golfbench.report.cases import listed, picture_of, side_by_side
from golfbench.report.grids import is_grid
from golfbench.text import counted, one_line
from golfbench.workspace.outputs import write_output

PICTURES = (".gif", ".png", ".webp", ".jpg", ".jpeg")


@click.command("show", cls=Command)
@options.challenge
@click.argument("case", required=False)
@click.option("--list", "lists", is_flag=True, help="List the shared cases.")
@click.option("--beside", is_flag=True, help="Show the input too, even in a pipe.")
@click.option("--bonus", metavar="NAME", shell_complete=options.bonus_names, help="Show this bonus's form.")
@click.option(
    "-o", "target", type=options.FILE, metavar="FILE", help="Write to a file; grids can go to a .png."
)
@options.as_json
def command(
    session: Session,
    challenge: str,
    case: str | None,
    *,
    lists: bool,
    beside: bool,
    bonus: str | None,
    target: Path | None,
    as_json: bool,
) -> None:
    """List a challenge's cases, or show an input beside its output.

    CASE is a shared case's name or number, a file that holds an input, or - to type one. An input can also
    be piped in. A pipe gets the output alone.
    """
    reference = Reference(session.workspace.challenge(challenge), Cache())
    click.get_current_context().call_on_close(reference.close)

    if as_json and target:
        raise GolfError("choose --json or -o, not both")
    is_open = case is None and reference.facts.has_input and not (bonus or target)
    # An empty pipe is an input only where the challenge takes an empty one.
    try:
        if not lists and not (is_open and sys.stdin.isatty()):
            chosen = given_by(reference, case, lambda: session.typed_text, bonus)
            output = shown_for(reference, chosen, bonus)
            if as_json:
                return session.say(_document(reference, **_item(chosen, output)))
            return _show(session, chosen.input, output, target, beside or sys.stdout.isatty())
    except GolfError:
        if not is_open or session.typed_text:
            raise
    cases = reference.ask(shared_cases)
    if as_json:
        return session.say(_document(reference, cases=[_item(case, case.expected) for case in cases]))
    if not cases:
        return session.say("There are no shared cases.")
    return session.say(listed(cases))


def _document(reference: Reference, **keys: Any) -> str:
    from golfbench.report.as_json import spelled_safely

    return spelled_safely({"format": 1, "challenge": reference.challenge.name, **keys})


def _item(case: Case, output: Any) -> dict[str, Any]:
    if _is_film(output):
        raise GolfError("that is a picture, which JSON cannot show; write it to a file with -o")
    return {"name": case.name or None, "input": case.input, "output": output}


def _is_film(output: Any) -> bool:
    return isinstance(output, list) and any(isinstance(frame, Frame) for frame in output)


def _show(session: Session, given: Any, output: Any, target: Path | None, is_beside: bool) -> None:
    if _is_film(output):
        if not target:
            extension = "gif" if len(output) > 1 else "png"
            raise GolfError(f"that is a picture; name a file for it, as in -o picture.{extension}")
        _write_picture(session, target, output, counted(len(output), "frame"))
        return
    if target and target.suffix.lower() not in PICTURES:
        note = write_output(session.workspace.root, target, f"{format_value(output)}\n".encode())
        session.say(one_line(note))
        return
    grids = [*filter(is_grid, (given, output))]
    if target and grids:
        _write_picture(session, target, [Frame(picture_of(grids))], counted(len(grids), "grid"))
        return
    if is_beside:
        click.echo(side_by_side(given, output))
    else:
        click.echo(format_value(output), color=True)  # or click would take escape codes out of the output
    if target:
        session.warn(f"That output is text, so {target} was not written.")


def _write_picture(session: Session, target: Path, frames: list[Frame], what: str) -> None:
    from golfbench.pictures.encoding import encode_frames

    note = write_output(session.workspace.root, target, encode_frames(frames, target.suffix))
    session.say(f"Wrote {one_line(str(target))}: {what}.", one_line(note))
