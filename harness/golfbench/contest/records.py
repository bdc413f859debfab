"""A contest's players and submissions, in one SQLite file.

A write has reached the disk by the time that its method returns. The server and the organiser's commands may
have the file open at once.
"""

import hashlib
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from golfbench.contest.names import name_key, tidy_name
from golfbench.errors import GolfError, unknown
from golfbench.files import display_path
from golfbench.long_integers import decode_json, encode_json
from golfbench.score.records import Record
from golfbench.score.result import Result
from golfbench.workspace.outputs import STORE, open_store
from golfbench.workspace.settings import EntryOptions

FORMAT = 1
MOST_PLAYERS = 1000
PATIENCE_SECONDS = 30  # for another writer
SCHEMA = (
    "CREATE TABLE contest (id TEXT NOT NULL)",
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, name_key TEXT NOT NULL UNIQUE,
        key_hash TEXT NOT NULL UNIQUE, is_removed INTEGER NOT NULL DEFAULT 0)""",
    # `record` is a row of scores.json, and `result` an entry of --json. They are null until it is judged.
    """CREATE TABLE submissions (
        id INTEGER PRIMARY KEY, player INTEGER NOT NULL REFERENCES players, challenge TEXT NOT NULL,
        language TEXT NOT NULL, time REAL NOT NULL, verdict TEXT, score TEXT,
        options BLOB NOT NULL, record BLOB, source BLOB NOT NULL, result BLOB)""",
    "CREATE INDEX by_score ON submissions (verdict, player, challenge, language, score, time)",
    "CREATE INDEX by_player ON submissions (player, challenge)",
)
WITH_PLAYERS = "submissions AS s JOIN players AS p ON p.id = s.player AND NOT p.is_removed"


class NameTaken(GolfError):
    """Someone has joined under this name, or under one that is too like it."""


class Player(NamedTuple):
    id: int
    name: str
    is_removed: bool = False


class Submission(NamedTuple):
    id: int  # an earlier submission has a lower one
    player: Player
    challenge: str
    time: float
    source: bytes
    options: EntryOptions
    result: Result | None  # as its player may see it; None until it is judged


class Pass(NamedTuple):
    """The first submission with which a player reached a score, in one language."""

    submission: int
    player: int
    challenge: str
    language: str
    score: Decimal


def records_path(contest_file: Path) -> Path:
    return contest_file.parent / STORE / "contests" / f"{contest_file.stem}.sqlite"


class Records:
    """Any thread may use it."""

    def __init__(self, contest_file: Path) -> None:
        self.path = records_path(contest_file)
        open_store(contest_file.parent)
        self.path.parent.mkdir(mode=0o700, exist_ok=True)
        self._writing_lock, self._reading_lock = threading.Lock(), threading.Lock()
        with self._explaining():
            # A reader of its own, so that no page waits while a write waits for the disk.
            self._writer, self._reader = self._connect(), self._connect()
            self._writer.execute("PRAGMA journal_mode = WAL")
        self._prepare()
        #: Tells this contest from another at the same address.
        self.id: str = self._read("SELECT id FROM contest")[0][0]

    def close(self) -> None:
        with self._writing_lock, self._reading_lock:
            self._reader.close()
            self._writer.close()

    @property
    def version(self) -> int:
        """Changes with every write, by any process."""
        return int(self._read("PRAGMA data_version")[0][0])

    # Players

    def join(self, typed_name: str) -> tuple[Player, str]:
        """A new player, and their key. Only its hash is kept."""
        name = tidy_name(typed_name)
        key = _new_key()
        with self._writing() as database:
            if database.execute("SELECT 1 FROM players WHERE name_key = ?", [name_key(name)]).fetchone():
                raise NameTaken(f"the name '{name}' is taken; choose another, or use its key if it is yours")
            if database.execute("SELECT count(*) FROM players").fetchone()[0] >= MOST_PLAYERS:
                raise GolfError(f"the contest is full; the limit is {MOST_PLAYERS:,} players")
            row = (name, name_key(name), _hashed(key))
            added = database.execute("INSERT INTO players (name, name_key, key_hash) VALUES (?, ?, ?)", row)
        return Player(added.lastrowid or 0, name), key

    def player_with_key(self, key: str) -> Player | None:
        rows = self._read("SELECT id, name, is_removed FROM players WHERE key_hash = ?", _hashed(key))
        return next((Player(*row) for row in rows), None)

    def players(self) -> list[Player]:
        return [Player(*row) for row in self._read("SELECT id, name, is_removed FROM players ORDER BY id")]

    def player_named(self, name: str) -> Player:
        players = self.players()
        for player in players:
            if name_key(player.name) == name_key(name):
                return player
        raise GolfError(unknown("player", name, [player.name for player in players]))

    def remove(self, player: Player) -> None:
        """Their submissions stay in the file, and their name stays taken."""
        with self._writing() as database:
            database.execute("UPDATE players SET is_removed = 1 WHERE id = ?", [player.id])

    def admit(self, player: Player) -> str:
        """Give them a new key in place of the old one, and take them back if they were removed."""
        key = _new_key()
        with self._writing() as database:
            database.execute(
                "UPDATE players SET is_removed = 0, key_hash = ? WHERE id = ?", [_hashed(key), player.id]
            )
        return key

    # Submissions. A removed player's are left out of all that is read.

    def add(self, player: Player, challenge: str, time: float, source: bytes, options: EntryOptions) -> int:
        row = (player.id, challenge, options.language, time, msgspec.json.encode(options), source)
        with self._writing() as database:
            added = database.execute(
                "INSERT INTO submissions (player, challenge, language, time, options, source)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                row,
            )
        return added.lastrowid or 0

    def settle(self, submission: int, result: Result, record: Record | None) -> None:
        """Store a verdict. A pass comes with its record."""
        row = (result.verdict, str(result.score), encode_json(record), encode_json(result), submission)
        with self._writing() as database:
            database.execute(
                "UPDATE submissions SET verdict = ?, score = ?, record = ?, result = ? WHERE id = ?", row
            )

    def submission(self, number: int) -> Submission | None:
        return next(iter(self._submissions("s.id = ?", number)), None)

    def latest(self, player: Player, challenge: str, count: int) -> list[Submission]:
        condition = "s.player = ? AND s.challenge = ? ORDER BY s.id DESC LIMIT ?"
        return self._submissions(condition, player.id, challenge, count)

    def numbers(self, challenge: str) -> list[int]:
        rows = self._read(f"SELECT s.id FROM {WITH_PLAYERS} WHERE s.challenge = ? ORDER BY s.id", challenge)
        return [number for (number,) in rows]

    def without_verdict(self) -> list[tuple[int, int]]:
        """Each such submission, with its player's id."""
        return self._read(f"SELECT s.id, s.player FROM {WITH_PLAYERS} WHERE s.verdict IS NULL ORDER BY s.id")

    def skipped(self) -> list[tuple[int, int]]:
        return self._read(
            f"SELECT s.id, s.player FROM {WITH_PLAYERS} WHERE s.verdict = 'skipped' ORDER BY s.id"
        )

    def counts(self) -> dict[int, int]:
        """How many submissions each player has made, by their id."""
        return dict(self._read("SELECT player, count(*) FROM submissions GROUP BY player"))

    def passes(self, start: float, end: float) -> list[Pass]:
        rows = self._read(
            f"SELECT min(s.id), s.player, s.challenge, s.language, s.score FROM {WITH_PLAYERS}"
            " WHERE s.verdict = 'pass' AND s.time >= ? AND s.time < ?"
            " GROUP BY s.player, s.challenge, s.language, s.score",
            start,
            end,
        )
        return [Pass._make([*row, Decimal(score)]) for *row, score in rows]

    def records_of(self, numbers: list[int]) -> dict[int, Record]:
        rows = self._read(
            "SELECT id, record FROM submissions WHERE verdict = 'pass'"
            " AND id IN (SELECT value FROM json_each(?))",
            msgspec.json.encode(numbers).decode(),
        )
        return {number: decode_json(record, Record) for number, record in rows}

    def _submissions(self, condition: str, *values: Any) -> list[Submission]:
        columns = "s.id, p.id, p.name, s.challenge, s.time, s.source, s.options, s.result"
        found = []
        for row in self._read(f"SELECT {columns} FROM {WITH_PLAYERS} WHERE {condition}", *values):
            number, player, name, challenge, time, source, options, stored = row
            result = None
            if stored:
                result = decode_json(stored, Result)
            options = decode_json(options, EntryOptions)
            found.append(Submission(number, Player(player, name), challenge, time, source, options, result))
        return found

    # The file

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA synchronous = FULL")
        return connection

    def _prepare(self) -> None:
        with self._writing() as database:
            (stored_format,) = database.execute("PRAGMA user_version").fetchone()
            if stored_format > FORMAT:
                raise GolfError(
                    f"{display_path(self.path)} has format {stored_format}, from a newer golfbench; upgrade"
                )
            if not stored_format:
                for statement in (*SCHEMA, f"PRAGMA user_version = {FORMAT}"):
                    database.execute(statement)
                database.execute("INSERT INTO contest VALUES (?)", [secrets.token_hex(8)])

    def _read(self, query: str, *values: Any) -> list[Any]:
        with self._reading_lock, self._explaining():
            return self._reader.execute(query, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        with self._writing_lock, self._explaining(), self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            yield self._writer

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise OSError(f"{display_path(self.path)}: {error}") from None


def _new_key() -> str:
    return secrets.token_hex(16)


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
