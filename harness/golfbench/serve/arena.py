"""A contest's routes. None reads or writes the workspace for a player: all goes through the referee."""

import asyncio
import re
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from golfbench.bench import Cancel
from golfbench.contest.board import as_data
from golfbench.contest.messages import LARGEST_SOURCE, Draft, Greeting, Joined, Joining, Receipt
from golfbench.contest.records import NameTaken, Player, Records
from golfbench.contest.referee import Referee, Unavailable, is_checked
from golfbench.contest.rules import Phase
from golfbench.limits import KIB
from golfbench.score.records import heading_of
from golfbench.serve.editing import Checking, Trying, verdict_reply
from golfbench.serve.live_board import LiveBoard
from golfbench.serve.pages import editor_data, panel, render
from golfbench.serve.queue import MOST_QUICK, MOST_SLOW, JudgingQueue
from golfbench.serve.rates import Rate
from golfbench.serve.receipts import receipt_of
from golfbench.serve.turns import Turns
from golfbench.serve.web import (
    Refused,
    Warn,
    application,
    as_json,
    bearer_token,
    body_of,
    cancellable,
    in_thread,
    while_wanted,
)
from golfbench.system.workers import cores
from golfbench.workspace.entries import Entry
from golfbench.workspace.settings import EntryOptions

LARGEST_REQUEST = 256 * KIB
MOST_WAITING = 20  # of one player's submissions
POLL_SECONDS = 20  # for which a request for a verdict is held
COOKIE_SECONDS = 365 * 24 * 3600


class Arena:
    def __init__(self, referee: Referee, records: Records, address: str, warn: Warn) -> None:
        self._address = address
        self._referee, self._records, self._warn = referee, records, warn
        self._rules = referee.contest.rules
        self._cookie = f"golf-{records.id}"
        self._board = LiveBoard(referee, records)
        self._queue = JudgingQueue(records, referee, warn)
        # Checks and tries have fewer turns, and their own, so that typing never delays a submission much.
        self._check_turns = Turns(min(cores(), MOST_QUICK // 2), MOST_SLOW // 2)
        self._submissions = Rate(30, 60, "submissions")
        self._checks = Rate(120, 60, "checks and tries")
        self._wrong_codes = Rate(10, 60, "wrong join codes from your address")
        self._all_wrong_codes = Rate(60, 60, "wrong join codes")

    def app(self) -> Starlette:
        routes = [
            Route("/", self._home),
            Route("/play", self._editor),
            Route("/board", self._projector),
            Route("/api/contest", self._greeting),
            Route("/api/board", self._board_data),
            Route("/api/live", self._live),
            Route("/api/join", self._join, methods=["POST"]),
            Route("/api/check", self._check, methods=["POST"]),
            Route("/api/try", self._try, methods=["POST"]),
            Route("/api/submissions", self._submit, methods=["POST"]),
            Route("/api/submissions/{number}", self._verdict),
        ]
        return application(routes, lambda _: None, self._warn, lifespan=self._lifespan)

    @asynccontextmanager
    async def _lifespan(self, _: Starlette) -> AsyncIterator[None]:
        self._queue.resume()
        chores = asyncio.gather(
            in_thread(self._referee.warm_up), self._queue.keep_looking(), return_exceptions=True
        )
        yield
        chores.cancel()
        with suppress(asyncio.CancelledError):
            await chores

    # Who asks, and when

    def _key(self, request: Request) -> str:
        return bearer_token(request) or request.cookies.get(self._cookie, "")

    def _visitor(self, request: Request) -> Player | None:
        player = self._records.player_with_key(self._key(request))
        if player is None or player.is_removed:
            return None
        return player

    def _player_with(self, key: str) -> Player:
        player = self._records.player_with_key(key)
        if player is None:
            raise Refused(
                HTTPStatus.UNAUTHORIZED, "no player has that key; join, or ask the organiser for a new one"
            )
        if player.is_removed:
            raise Refused(HTTPStatus.FORBIDDEN, "the organiser has removed you from this contest")
        return player

    def _player(self, request: Request) -> Player:
        """For all that shows a challenge."""
        player = self._player_with(self._key(request))
        if self._rules.phase == Phase.WAITING:
            raise Refused(HTTPStatus.FORBIDDEN, f"the contest starts at {self._rules.starts}")
        return player

    # Pages

    def _page(self, template: str, data: dict[str, Any], **values: Any) -> Response:
        data |= self._clock()
        return HTMLResponse(render(template, data=data, site=self._rules.title, link=_link, **values))

    def _clock(self) -> dict[str, Any]:
        return {"phase": self._rules.phase, "secondsLeft": self._rules.seconds_left}

    def _home(self, request: Request) -> Response:
        player = self._visitor(request)
        if player is None:
            return self._page("join.html", {})
        panels = self._board.for_lobby(player)
        return self._page(
            "lobby.html", {"live": "page=lobby"}, player=player, key=self._key(request), panels=panels
        )

    def _projector(self, _: Request) -> Response:
        data = {"live": "page=board"}
        if not self._rules.behind_proxy:
            data["address"] = self._address  # the projector's own may be one that only its machine knows
        return self._page("projector.html", data, panels=self._board.for_projector())

    def _editor(self, request: Request) -> Response:
        player = self._visitor(request)
        if player is None or self._rules.phase == Phase.WAITING:
            return RedirectResponse("./", HTTPStatus.SEE_OTHER)
        challenge = self._referee.challenge(request.query_params.get("challenge", ""))
        source, options = b"", EntryOptions()
        for latest in self._records.latest(player, challenge.name, 1):
            source, options = latest.source, latest.options
        examples = self._referee.examples(challenge)
        data = editor_data(challenge.name, self._referee.languages, examples, source, options, LARGEST_SOURCE)
        data |= {"owner": f"{self._records.id} {player.id}", "live": urlencode({"challenge": challenge.name})}
        return self._page(
            "playing.html",
            data,
            player=player,
            challenge=challenge,
            heading=heading_of(challenge),
            examples=examples,
            languages=self._referee.languages,
            bonuses=[name for name, bonus in challenge.settings.bonus.items() if is_checked(bonus)],
            choose_io=self._rules.choose_io,
            panels=self._board.for_editor(player, challenge.name),
        )

    def _live(self, request: Request) -> Response:
        """The parts of a page that change by themselves."""
        query = request.query_params
        if query.get("page") == "board":
            panels = self._board.for_projector()
        elif query.get("page") == "lobby":
            panels = self._board.for_lobby(self._player_with(self._key(request)))
        else:
            panels = self._board.for_editor(self._player(request), query.get("challenge", ""))
        return as_json(self._clock() | {"panels": panels})

    def _greeting(self, _: Request) -> Response:
        return as_json(Greeting(1, self._records.id, self._rules.title))

    def _board_data(self, _: Request) -> Response:
        about = {"format": 1, "title": self._rules.title, "phase": self._rules.phase}
        return as_json(about | as_data(self._board.current()))

    # Playing

    async def _join(self, request: Request) -> Response:
        joining = await body_of(request, Joining, 4 * KIB)
        if key := joining.key.strip():
            player = self._player_with(key)
        else:
            self._check_join_code(request, joining.join_code)
            try:
                player, key = await in_thread(self._records.join, joining.name)
            except NameTaken as error:
                raise Refused(HTTPStatus.CONFLICT, str(error)) from None
        response = as_json(Joined(player.name, key))
        is_secure = request.scope["scheme"] == "https"
        response.set_cookie(
            self._cookie, key, COOKIE_SECONDS, secure=is_secure, httponly=True, samesite="lax"
        )
        return response

    def _check_join_code(self, request: Request, typed: str) -> None:
        """Past the limit even the right code is refused, or guessing could simply go on."""
        address = request.client and request.client.host
        self._wrong_codes.check(address)
        self._all_wrong_codes.check(None)
        if not secrets.compare_digest(typed.strip().encode(), self._rules.code.encode()):
            self._wrong_codes.spend(address)
            self._all_wrong_codes.spend(None)
            raise Refused(HTTPStatus.FORBIDDEN, "that is not the join code")

    def _entry(self, draft: Draft) -> Entry:
        return self._referee.entry(draft.challenge, draft.source, self._referee.options_for(draft))

    async def _in_turn(
        self, request: Request, player: Player, work: Callable[[Cancel], Response]
    ) -> Response:
        self._checks.spend(player.id)
        return await while_wanted(request, self._check_turns.take(player.id, partial(cancellable, work)))

    async def _check(self, request: Request) -> Response:
        player = self._player(request)
        draft = await body_of(request, Checking, LARGEST_REQUEST)

        def check(cancel: Cancel) -> Response:
            entry = self._entry(draft)
            result, challenge = self._referee.check(entry, cancel), entry.challenge
            note = ""
            if result.passed and self._rules.phase == Phase.RUNNING:
                note = "This is only a check. Submit it to make it count."
                if challenge.has_hidden_cases:
                    note += " Then the hidden cases are run too."
            return verdict_reply(result, challenge.settings, note=note)

        return await self._in_turn(request, player, check)

    async def _try(self, request: Request) -> Response:
        player = self._player(request)
        draft = await body_of(request, Trying, LARGEST_REQUEST)

        def run(cancel: Cancel) -> Response:
            tried = self._referee.try_input(self._entry(draft), draft.input, cancel)
            return as_json({"html": panel("tried", tried)})

        return await self._in_turn(request, player, run)

    async def _submit(self, request: Request) -> Response:
        player = self._player(request)
        draft = await body_of(request, Draft, LARGEST_REQUEST)
        now = time.time()  # once it is all here, so that a slow sender gains nothing
        if self._rules.phase_at(now) != Phase.RUNNING:
            raise Refused(HTTPStatus.FORBIDDEN, f"the contest ended at {self._rules.ends}")
        if self._queue.waiting[player.id] >= MOST_WAITING:
            raise Refused(
                HTTPStatus.TOO_MANY_REQUESTS, f"{MOST_WAITING} of your submissions are still waiting"
            )
        self._submissions.spend(player.id)

        def store() -> int:
            options = self._referee.options_for(draft)
            with suppress(Unavailable):  # it keeps its time, for when the challenge is mended
                self._referee.entry(draft.challenge, draft.source, options)
            return self._records.add(player, draft.challenge, now, draft.source, options)

        number = await in_thread(store)
        self._queue.add(number, player.id)
        return as_json(Receipt(number), HTTPStatus.ACCEPTED)

    async def _verdict(self, request: Request) -> Response:
        player = self._player(request)
        typed = request.path_params["number"]
        submission = None
        if re.fullmatch("[0-9]{1,15}", typed):
            submission = self._records.submission(int(typed))
        if submission is None or submission.player.id != player.id:
            raise Refused(HTTPStatus.NOT_FOUND, "you have no such submission")
        await self._queue.wait_for(submission, POLL_SECONDS)
        judged = self._records.submission(submission.id) or submission
        return as_json(await in_thread(receipt_of, judged, self._referee))


def _link(page: str = "./", **query: str) -> str:
    return f"{page}?{urlencode(query)}".removesuffix("?")
