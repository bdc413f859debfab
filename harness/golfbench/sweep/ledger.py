"""What a sweep has done for each challenge, kept in `.golf/sweep.json` so that it can go on."""

from decimal import Decimal
from pathlib import Path

import msgspec

from golfbench.errors import GolfError
from golfbench.files import read_json
from golfbench.score.scoring import behind
from golfbench.system.locks import locked
from golfbench.system.writing import write_atomically
from golfbench.workspace.outputs import STORE, check_link, open_store
from golfbench.workspace.settings import Best


class Account(msgspec.Struct):
    digest: str  # of the challenge and its entries: any change starts it afresh
    searches: int = 0
    misses: int = 0  # searches in a row that saved nothing
    is_exhausted: bool = False
    entry: str = ""
    before: Decimal = Decimal()  # the entry's score
    after: Decimal = Decimal()
    best: Best = "lowest"
    version: str = ""  # the id of the shortest kept one
    doubts: list[str] = []
    checked: str = ""  # names the challenge, entry and version for which a final check has passed

    @property
    def saved(self) -> Decimal:
        return behind(self.before, self.after, self.best)


class Ledger(msgspec.Struct):
    format: int = 1
    accounts: dict[str, Account] = {}
    fitted: set[str] = set()  # the ids of versions that a search fitted to the cases, with no probing


def read_ledger(root: Path) -> Ledger:
    """Losing it costs only time: the results themselves are kept as versions."""
    try:
        ledger = read_json(root / STORE / "sweep.json", Ledger, "a record of sweeps")
    except (FileNotFoundError, GolfError):
        return Ledger()
    # A sweep that did not probe left its results with doubts, and with no final check.
    for account in ledger.accounts.values():
        if account.doubts and not account.checked:
            ledger.fitted.add(account.version)
    return ledger


def write_account(root: Path, key: str, account: Account) -> None:
    """The other accounts stay as they are on disk, where another sweep may have changed them."""
    path = open_store(root) / "sweep.json"
    with locked(path.parent):
        check_link(root, path)
        ledger = read_ledger(root)
        ledger.accounts[key] = account
        write_atomically(path, msgspec.json.Encoder(decimal_format="number").encode(ledger))
