"""What `golf sweep` saved."""

from collections.abc import Callable
from typing import Any

from golfbench.report.tables import table
from golfbench.sweep.applying import Applied
from golfbench.sweep.ledger import Account
from golfbench.sweep.rounds import Sweep
from golfbench.text import counted, one_line


def saving_line(name: str, account: Account) -> str:
    return one_line(f"{name}/{account.entry}: {account.before} → {account.after}")


def sweep_text(
    sweep: Sweep,
    applied: Applied,
    protected_authors: set[str],
    apply_command: Callable[[str | None], str],
    *,
    is_whole: bool,
) -> list[str]:
    accounts, left_out = sweep.accounts, sweep.left_out
    improved = {name: account for name, account in accounts.items() if account.version}
    tried = [account for account in accounts.values() if account.searches or account.saved]
    searched = counted(len(tried), "challenge")
    lines = [one_line(f"Left out {name}: {reason}") for name, reason in left_out.items()]
    if any(sweep.entry_of(name).challenge.has_own_scale for name in improved):
        lines.append(f"Found a better score on {len(improved)} of {searched} searched.")
    else:
        lines.append(f"Saved {sweep.saved:,} in all, on {len(improved)} of {searched} searched.")
    if any(account.doubts for account in improved.values()):
        lines.append("⚠ marks a result that may only fit the tested cases; --json says where.")
    for name, command in applied.undo_commands.items():
        lines.append(one_line(f"Replaced {name}/{accounts[name].entry}. To get back what it held: {command}"))
    for name, reason in applied.left_alone.items():
        lines.append(one_line(f"Left {name}/{accounts[name].entry} alone, as {reason}."))
    if improved and not applied.undo_commands:
        lines.append("No entry was changed.")
    # A result whose entry was saved meanwhile is out of date, and gets no advice.
    settled = {*applied.undo_commands, *applied.left_alone}
    waiting = [
        name for name in improved if name not in settled or sweep.entry_of(name).author in protected_authors
    ]
    if waiting:
        lines += map(one_line, _advice(sweep, waiting, protected_authors, apply_command))
    if not is_whole:
        lines.append("Interrupted; the same command goes on from here.")
    return [_savings_table(improved), "\n".join(lines)]


def _savings_table(accounts: dict[str, Account]) -> str:
    if not accounts:
        return ""
    rows = []
    for name, account in accounts.items():
        warning = "⚠" if account.doubts else ""
        entry = one_line(f"{name}/{account.entry}")
        rows.append([entry, account.before, account.after, account.saved, account.version, warning])
    return table(["Entry", "Before", "After", "Saved", "Version", ""], rows, "simple")


def _advice(
    sweep: Sweep, waiting: list[str], protected_authors: set[str], apply_command: Callable[[str | None], str]
) -> list[str]:
    """How to take the results of these challenges."""
    one = sweep.versions(sweep.entry_of(waiting[0])).restore_command(sweep.accounts[waiting[0]].version)
    lines = [f"To take one result: {one}"]
    authors = {sweep.entry_of(name).author for name in waiting}
    if authors - protected_authors:
        lines.append(f"To take the results, run `{apply_command(sweep.author)}`")
    for author in sorted(authors & protected_authors):
        lines.append(f"To take those of {author}, run `{apply_command(author)}`")
    return lines


def sweep_json(sweep: Sweep, applied: Applied) -> dict[str, Any]:
    keys = ("entry", "before", "after", "saved", "version", "searches", "doubts")
    items = [
        {"challenge": name, **{key: getattr(account, key) for key in keys}}
        for name, account in sweep.accounts.items()
    ]
    return {
        "format": 1,
        "saved": sweep.saved,
        "challenges": items,
        "left_out": sweep.left_out,
        "applied": [*applied.undo_commands],
        "left_alone": applied.left_alone,
    }
