"""A contest's leaderboard as its pages show it. Every open page asks each few seconds, so it is shared."""

import threading
import time
from contextlib import suppress

from golfbench.contest.board import Leaderboard, leaderboard_of
from golfbench.contest.records import Player, Records
from golfbench.contest.referee import Referee, Unavailable
from golfbench.contest.rules import Phase
from golfbench.score.records import Heading, heading_of
from golfbench.serve.pages import Version, panel

MOST_LISTED = 20  # of a player's own submissions
MOST_RANKED = 20  # rows beside the editor, apart from the player's own; after the end there is no limit
CHEAP_SECONDS = 0.01
HEADING_SECONDS = 2  # after which a challenge is read again
Panels = dict[str, str]  # HTML, by the id of the element that it fills


class LiveBoard:
    def __init__(self, referee: Referee, records: Records) -> None:
        self._referee, self._records, self._rules = referee, records, referee.contest.rules
        self._headings = {name: heading_of(referee.challenge(name)) for name in self._rules.challenges}
        self._headings_read = time.monotonic()
        self._kept_until = 0.0
        self._lock = threading.Lock()
        self._made_from: tuple[int, list[Heading]] | None = None
        self._leaderboard = Leaderboard([], [], {}, 0)

    def current(self) -> Leaderboard:
        """It is empty until the contest starts."""
        if self._rules.phase == Phase.WAITING:
            return Leaderboard([], [], {}, 0)
        with self._lock:
            if time.monotonic() < self._kept_until:
                return self._leaderboard
            began = time.thread_time()
            version = self._records.version
            headings = self._current_headings()
            if (version, headings) != self._made_from:
                self._leaderboard = leaderboard_of(self._records, self._rules, headings)
                self._made_from = version, headings
            # A large contest changes all the time. Ranking it may take only a tenth of a core.
            if (spent := time.thread_time() - began) > CHEAP_SECONDS:
                self._kept_until = time.monotonic() + 10 * spent
            return self._leaderboard

    def for_projector(self) -> Panels:
        return {"boards": panel("projector", self.current())}

    def for_lobby(self, player: Player) -> Panels:
        return {"boards": panel("lobby", self.current(), player.name)}

    def for_editor(self, player: Player, challenge: str) -> Panels:
        self._rules.check_challenge(challenge)
        leaderboard = self.current()
        board = leaderboard.board_of(challenge)
        sources = {}
        rows = [
            row
            for place, row in enumerate(board.rows)
            if place < MOST_RANKED or row.record.author == player.name
        ]
        if self._rules.phase == Phase.OVER:
            rows = board.rows
            for row in rows:
                if shown := self._records.submission(leaderboard.submissions[challenge, row.record.author]):
                    sources[row.record.author] = shown.source
        versions = []
        for own in self._records.latest(player, challenge, MOST_LISTED):
            if own.result is None:
                versions.append(Version(None, "waiting", own.time, own.source, own.options))
            else:
                versions.append(
                    Version(own.result.score, own.result.verdict, own.time, own.source, own.options)
                )
        return {
            "entries": panel("ranking", board, rows, player.name, sources),
            "beat": panel("beat", board),
            "versions": panel("versions", versions),
        }

    def _current_headings(self) -> list[Heading]:
        """A challenge that is being mended keeps its last heading."""
        if time.monotonic() > self._headings_read + HEADING_SECONDS:
            self._headings_read = time.monotonic()
            for name in self._headings:
                with suppress(Unavailable):
                    self._headings[name] = heading_of(self._referee.challenge(name))
        return [*self._headings.values()]
