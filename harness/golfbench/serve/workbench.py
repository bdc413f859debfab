"""The workbench's routes. They run code and write files, so only the holder of the token gets in."""

import re
import secrets
from functools import partial
from http import HTTPStatus
from itertools import chain, count
from typing import Any
from urllib.parse import urlencode

from msgspec.structs import replace
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from golfbench.bench import Cancel
from golfbench.contest.messages import Draft
from golfbench.errors import GolfError
from golfbench.files import digest, display_path
from golfbench.importers.post import import_post, preview_post
from golfbench.judge.outcome import Judgement, Verdict
from golfbench.limits import MIB
from golfbench.report.terminal import STRONG_CASES
from golfbench.score.result import result_of
from golfbench.serve.desk import QUICK, THOROUGH, Conflict, Desk, Listing, file_of
from golfbench.serve.editing import Checking, Trying, verdict_reply
from golfbench.serve.pages import editor_data, panel, render
from golfbench.serve.search import ByteSearch, Searching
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
from golfbench.text import escape_surrogates
from golfbench.workspace.adding import challenge_folder
from golfbench.workspace.settings import EntryOptions, Table

LARGEST_REQUEST = 8 * MIB
OWN_NAMES = ("127.0.0.1", "localhost", "[::1]")


class Saving(Draft, frozen=True):
    base: str | None = ""


class Pasting(Table, frozen=True):
    text: str
    name: str = ""


class Workbench:
    def __init__(self, desk: Desk, host: str) -> None:
        self.desk = desk
        self.token = secrets.token_urlsafe(24)
        self._hosts = {*OWN_NAMES, host}
        self._search: ByteSearch | None = None  # one at a time, since it takes every core

    def app(self, warn: Warn) -> Starlette:
        posts = {
            "check": self._check,
            "try": self._try,
            "warm": self._warm_up,
            "entries": self._entries,
            "versions": self._versions,
            "save": self._save,
            "answer": self._answer,
            "search": self._start_search,
            "search/stop": self._stop_search,
            "preview": self._preview,
            "import": self._import,
        }
        routes = [
            Route("/", self._home),
            Route("/play", self._editor),
            Route("/api/search", self._search_state),
        ]
        routes += [Route(f"/api/{name}", handle, methods=["POST"]) for name, handle in posts.items()]
        return application(routes, self._admit, warn, is_for_owner=True)

    def _admit(self, request: Request) -> None:
        # Another site can point its own name at this machine, and would then be its own origin.
        host = re.sub(r":\d+$", "", request.headers.get("host", "").lower())
        if host not in self._hosts:
            raise Refused(HTTPStatus.FORBIDDEN, "the workbench answers only under this machine's own name")
        # No cookie holds it, since a browser sends those to every port of a host.
        token = bearer_token(request) or request.query_params.get("token", "")
        if not secrets.compare_digest(token.encode(errors="replace"), self.token.encode()):
            advice = "open the address that `golf serve` printed, which is new at each start"
            raise Refused(HTTPStatus.FORBIDDEN, f"{advice}. This browser has kept your drafts")

    def _link(self, page: str = "./", **query: str) -> str:
        return f"{page}?{urlencode(query | {'token': self.token})}"

    def _page(self, template: str, data: dict[str, Any], **values: Any) -> Response:
        root = self.desk.root
        data |= {"token": self.token, "owner": digest(str(root))}
        return HTMLResponse(render(template, data=data, site=root.name, link=self._link, **values))

    # Pages

    def _home(self, _: Request) -> Response:
        boards, problems = self.desk.overview()
        return self._page("home.html", {}, boards=boards, problems=problems)

    def _editor(self, request: Request) -> Response:
        desk, query = self.desk, request.query_params
        challenge = desk.workspace.challenge(query.get("challenge", ""))
        listing = desk.listing(challenge.folder.name)
        files = {file_of(entry.place, challenge): entry for entry in listing.entries.values()}
        file = query.get("file")
        if file is None:
            file = max(files, key=lambda own: files[own].path.stat().st_mtime, default="")
        source, options, base = b"", EntryOptions(), ""
        if opened := files.get(file):
            if opened.unread:
                raise GolfError(f"{file} is larger than {challenge.settings.source_limit:g} MiB")
            source, base = opened.source, digest(opened.source)
            options = replace(desk.workspace.options_of(opened.path), language=opened.language.id)
        languages = desk.languages(also=options.language)
        examples = desk.examples(challenge)
        largest = int(challenge.settings.source_limit * MIB)
        data = editor_data(challenge.folder.name, languages, examples, source, options, largest)
        data |= {"file": file, "base": base, "files": [*files]}
        return self._page(
            "workbench.html",
            data,
            challenge=challenge,
            heading=listing.board.heading,
            examples=examples,
            languages=languages,
            panels=_panels_of(listing) | {"versions": ""},
        )

    # The editor

    async def _check(self, request: Request) -> Response:
        draft = await body_of(request, Checking, LARGEST_REQUEST)
        options = QUICK
        if draft.shrinks_fully:
            options = THOROUGH

        def check(cancel: Cancel) -> Response:
            judgement = self.desk.judge(draft, options, cancel)
            note = _advice_on(judgement)
            return verdict_reply(
                result_of(judgement),
                judgement.entry.challenge.settings,
                note=note,
                can_shrink=options is QUICK,
            )

        return await while_wanted(request, cancellable(check))

    async def _try(self, request: Request) -> Response:
        draft = await body_of(request, Trying, LARGEST_REQUEST)
        tried = await while_wanted(request, cancellable(partial(self.desk.try_input, draft, draft.input)))
        return as_json({"html": await in_thread(panel, "tried", tried)})

    async def _warm_up(self, request: Request) -> Response:
        draft = await body_of(request, Draft, LARGEST_REQUEST)
        await while_wanted(request, cancellable(partial(self.desk.warm_up, draft)))
        return as_json({})

    async def _entries(self, request: Request) -> Response:
        draft = await body_of(request, Draft, LARGEST_REQUEST)
        judging = cancellable(partial(self.desk.judge_next_entry, draft.challenge))
        listing = await while_wanted(request, judging)
        return as_json({"panels": await in_thread(_panels_of, listing), "isComplete": not listing.unjudged})

    async def _versions(self, request: Request) -> Response:
        draft = await body_of(request, Draft, LARGEST_REQUEST)
        # The next key press must not cancel this, or a record could be lost.
        versions = await cancellable(partial(self.desk.versions, draft))
        return as_json({"html": panel("versions", versions)})

    async def _save(self, request: Request) -> Response:
        draft = await body_of(request, Saving, LARGEST_REQUEST)
        try:
            entry = await in_thread(self.desk.save, draft, draft.base)
        except Conflict as error:
            return as_json({"error": escape_surrogates(str(error)), "isConflict": True}, HTTPStatus.CONFLICT)
        return as_json({"base": digest(entry.source), "path": escape_surrogates(display_path(entry.path))})

    async def _answer(self, request: Request) -> Response:
        draft = await body_of(request, Draft, LARGEST_REQUEST)
        answer = await while_wanted(request, cancellable(partial(self.desk.answer, draft)))
        return as_json({"html": panel("answer", answer)})

    # Finding bytes

    async def _start_search(self, request: Request) -> Response:
        draft = await body_of(request, Searching, LARGEST_REQUEST)
        if self._search:
            await self._search.stop()
        self._search = ByteSearch(self.desk, draft)
        return self._state_of(self._search)

    async def _stop_search(self, request: Request) -> Response:
        await body_of(request, Table, LARGEST_REQUEST)
        if self._search:
            await self._search.stop()
        return self._state_of(self._search)

    async def _search_state(self, _: Request) -> Response:
        return self._state_of(self._search)

    def _state_of(self, search: ByteSearch | None) -> Response:
        if search is None:
            return as_json({})
        draft = search.draft
        state = {
            "challenge": draft.challenge,
            "file": draft.file,
            "source": draft.source,
            "isDone": search.is_done,
        }
        return as_json(state | {"html": panel("search", search)})

    # Pasting a question

    async def _preview(self, request: Request) -> Response:
        pasted = await body_of(request, Pasting, LARGEST_REQUEST)
        title, found = await in_thread(preview_post, pasted.text)
        stem = "-".join(re.findall(r"[^\W_]+", title.lower())[:5])[:60] or "question"
        names = chain([stem], (f"{stem}-{number}" for number in count(2)))
        name = next(own for own in names if not challenge_folder(self.desk.root, own).exists())
        return as_json(
            {"html": await in_thread(panel, "preview", found), "name": name, "isUsable": found.is_usable}
        )

    async def _import(self, request: Request) -> Response:
        pasted = await body_of(request, Pasting, LARGEST_REQUEST)
        folder = challenge_folder(self.desk.root, pasted.name)
        if not (await in_thread(preview_post, pasted.text))[1].is_usable:
            raise GolfError("no test cases were found in it")
        await in_thread(import_post, folder, pasted.text)
        return as_json({"link": self._link("play", challenge=pasted.name)})


def _advice_on(judgement: Judgement) -> str:
    entry, outcome = judgement.entry, judgement.outcome
    if (
        judgement.passed
        and outcome.cases < STRONG_CASES
        and entry.challenge.settings.site.detects_conventions
    ):
        return "A pass on a post's few cases is weak evidence. Try some inputs of your own."
    is_silent = outcome.verdict == Verdict.WRONG and outcome.failure and outcome.failure.actual == ""
    if is_silent and entry.io != "function" and not outcome.usage and entry.language.has_functions:
        return "It ran as a program, and printed nothing. If it is a function, say so under Options."
    return outcome.caveat


def _panels_of(listing: Listing) -> dict[str, str]:
    return {"entries": panel("own_entries", listing), "beat": panel("beat", listing.board)}
