"""What the workbench and a contest both need of HTTP."""

import asyncio
import socket
import traceback
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus
from typing import Any, TypeVar

import anyio.to_thread
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Lifespan, Message, Receive, Scope, Send

from golfbench import limits
from golfbench.bench import Cancel
from golfbench.errors import Cancelled, GolfError, explained
from golfbench.files import json_of, text_of
from golfbench.long_integers import encode_json
from golfbench.score.records import encode
from golfbench.serve.pages import render
from golfbench.text import escape_surrogates

T = TypeVar("T")
Warn = Callable[[str], None]
BODY_SECONDS = 30
MOST_THREADS = 100
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # each page adds the rest of its policy
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the workbench's token is in its address
    "X-Content-Type-Options": "nosniff",
}


class Refused(GolfError):
    """A request that is answered with this status and message."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def application(
    routes: Sequence[Route],
    admit: Callable[[Request], None],
    warn: Warn,
    *,
    lifespan: Lifespan[Starlette] | None = None,
    is_for_owner: bool = False,
) -> Starlette:
    """`admit` sees every request first, and raises Refused to keep it out.

    An error of the system may name files, so it is told only if whoever is admitted owns them.
    """

    def unrouted(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        return _problem(request, HTTPStatus(error.status_code), "there is no such page")

    return Starlette(
        routes=routes,
        middleware=[Middleware(_Guard, admit=admit, warn=warn, is_for_owner=is_for_owner)],
        exception_handlers={HTTPException: unrouted},
        lifespan=lifespan,
    )


class _Guard:
    """Keeps other sites' requests out, adds the headers, and turns each error into an answer."""

    def __init__(
        self, app: ASGIApp, admit: Callable[[Request], None], warn: Warn, *, is_for_owner: bool
    ) -> None:
        self._app, self._admit, self._warn, self._is_for_owner = app, admit, warn, is_for_owner

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        request = Request(scope)
        try:
            _refuse_other_origins(request)
            self._admit(request)
            await self._app(scope, receive, send_with_headers)
        except Exception as error:
            await _problem(request, *self._explained(error))(scope, receive, send_with_headers)

    def _explained(self, error: Exception) -> tuple[HTTPStatus, str]:
        if isinstance(error, Refused):
            return error.status, str(error)
        if isinstance(error, GolfError):
            return HTTPStatus.BAD_REQUEST, str(error)
        if isinstance(error, Cancelled | ClientDisconnect):
            return HTTPStatus.CONFLICT, "it was cancelled"
        if isinstance(error, OSError) and self._is_for_owner:
            return HTTPStatus.INTERNAL_SERVER_ERROR, explained(error)
        report_fault(error, self._warn)
        return HTTPStatus.INTERNAL_SERVER_ERROR, "the server could not do that; its terminal says why"


def report_fault(error: Exception, warn: Warn) -> None:
    if isinstance(error, GolfError | OSError):
        warn(explained(error))
    else:  # a fault of golfbench's own
        warn("".join(traceback.format_exception(error)))


def _refuse_other_origins(request: Request) -> None:
    origin = request.headers.get("origin")
    if origin is not None and origin.partition("://")[2] != request.headers.get("host"):
        raise Refused(HTTPStatus.FORBIDDEN, "requests from other sites are refused")


def _problem(request: Request, status: HTTPStatus, message: str) -> Response:
    message = escape_surrogates(message)
    if request.scope["path"].startswith("/api/"):
        return as_json({"error": message}, status)
    return HTMLResponse(render("problem.html", message=message), status)


def as_json(value: Any, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(encode_json(value, encode), status, media_type="application/json")


def bearer_token(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


async def body_of(request: Request, kind: type[T], largest: int) -> T:
    """Its JSON. No other site's form can send that type, whatever its browser says of the origin."""
    content = bytearray()
    try:
        limits.check_size(int(request.headers.get("content-length", 0)), largest, "the request")
        if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
            raise Refused(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "the request must be application/json")
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                content += chunk
                limits.check_size(len(content), largest, "the request")
    except limits.PastLimit as error:
        raise Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, str(error)) from None
    except TimeoutError:
        raise Refused(HTTPStatus.REQUEST_TIMEOUT, "the request came too slowly") from None
    return json_of(text_of(bytes(content), "the request"), kind, "the request", "what this address takes")


async def in_thread(work: Callable[..., T], *arguments: Any) -> T:
    anyio.to_thread.current_default_thread_limiter().total_tokens = MOST_THREADS
    return await anyio.to_thread.run_sync(work, *arguments, abandon_on_cancel=True)


async def cancellable(work: Callable[[Cancel], T]) -> T:
    """Do it in a thread, which stops if this task is cancelled."""
    cancel = Cancel()
    try:
        return await in_thread(work, cancel)
    finally:
        cancel.set()


async def while_wanted(request: Request, work: Awaitable[T]) -> T:
    """Cancel the work if the browser gives up, as it does at the next key press. Read the body first."""

    async def until_gone() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(until_gone())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise Cancelled
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, socket.AF_UNSPEC, socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise GolfError(
            f"cannot listen on {host}, port {port}: {cause}; try another --host or --port"
        ) from None
    # Connections inherit this. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname()
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}/"


def run(app: Starlette, listener: socket.socket, *, behind_proxy: bool = False) -> None:
    """Serve until Ctrl-C."""
    config = uvicorn.Config(
        app,
        loop="asyncio",
        http="h11",
        ws="none",
        log_level="critical",
        access_log=False,
        server_header=False,
        proxy_headers=behind_proxy,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=0,
    )
    uvicorn.Server(config).run([listener])
