from typing import Any

import click

from golfbench.cli import options
from golfbench.cli.scoring import RunFlags, run_workspace
from golfbench.cli.session import Command, Session
from golfbench.errors import GolfError


@click.command("run", cls=Command)
@options.challenges
@click.option("--check", is_flag=True, help="Write nothing, and fail if the score files are stale.")
@click.option("--strict", is_flag=True, help="Fail if an entry is skipped.")
@click.option("--since", metavar="REV", help="Compare with a git revision, and fail on a regression.")
@click.option("--trust-changes", is_flag=True, help="With --since, use the present reference/ and golf.toml.")
@click.option("--staged", is_flag=True, help="With --since, judge what is staged for the next commit.")
@click.option("--markdown", is_flag=True, help="With --since, print a pull-request comment.")
@options.judging
@options.as_json
def command(
    session: Session,
    names: tuple[str, ...],
    *,
    check: bool,
    strict: bool,
    since: str | None,
    trust_changes: bool,
    staged: bool,
    markdown: bool,
    as_json: bool,
    **judging: Any,
) -> bool:
    """Judge the workspace and write scores.md.

    A run with --cases, --seed or --since writes nothing.
    """
    is_standard = judging["cases"] is None and judging["seed"] is None
    if check and (since is not None or not is_standard):
        raise GolfError("--check holds the score files against a plain run; drop --cases, --seed and --since")
    if since is None:
        if trust_changes or markdown or staged:
            raise GolfError("--trust-changes, --staged and --markdown need --since REV")
        flags = RunFlags(check=check, writes=is_standard and not check, strict=strict, as_json=as_json)
        return run_workspace(session, names, flags, judging)

    from golfbench.cli.gate import GateFlags, run_gate

    if as_json and markdown:
        raise GolfError("choose --json or --markdown, not both")
    gate_flags = GateFlags(since, "text", trusted=trust_changes, strict=strict, staged=staged)
    if as_json:
        gate_flags = gate_flags._replace(form="json")
    elif markdown:
        gate_flags = gate_flags._replace(form="markdown")
    return run_gate(session, names, gate_flags, judging)
