"""The player's end of a contest, for `golf submit`: joining, keeping the key, and waiting for a verdict."""

import time
from collections.abc import Callable
from http import HTTPStatus
from http.client import HTTPException
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import urlsplit, urlunsplit
from urllib.request import Request, urlopen

import msgspec
from platformdirs import user_config_path

from golfbench.contest.messages import Draft, Greeting, Joined, Joining, Problem, Receipt
from golfbench.contest.names import name_key
from golfbench.errors import GolfError
from golfbench.files import digest, read_json, read_stream
from golfbench.limits import MIB, check_json
from golfbench.system.locks import locked
from golfbench.system.writing import write_atomically

T = TypeVar("T")
LARGEST_REPLY = 64 * MIB
REPLY_SECONDS = 60
RECONNECTING_SECONDS = 120  # long enough for the organiser to restart the server
PAGES = ("board", "play")


class Unreachable(GolfError):
    """The server did not answer. It may later."""


class ContestClient:
    def __init__(self, address: str) -> None:
        self.address = _base_of(address)
        self._key = ""
        self.greeting = self._ask("api/contest", Greeting)
        # Not by port, which a restart may change. But by host, so that no other site is sent these keys.
        parts = urlsplit(self.address)
        file = digest(parts.scheme, parts.hostname or "", self.greeting.id)
        self.keys_path = user_config_path("golfbench") / "contests" / f"{file}.json"

    def sign_in(self, name: str | None, join_code: str | None, key: str | None) -> Joined | None:
        """Use the key that is given or kept, or else join. Return the player if they are new."""
        kept = self._kept_keys()
        if key:
            self._keep(self._ask("api/join", Joined, Joining(key=key)))
        elif name and name_key(name) in kept:
            self._key = kept[name_key(name)]
        elif name and join_code is not None:
            self.keys_path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # before the name is spent
            joined = self._ask("api/join", Joined, Joining(name=name, join_code=join_code))
            self._keep(joined)
            return joined
        elif kept and not name:
            self._key = [*kept.values()][-1]
        else:
            raise GolfError(
                "to join, give --name and --join-code; if you joined in a browser, give its --key"
            )
        return None

    def submit(self, draft: Draft) -> Receipt:
        return self._ask("api/submissions", Receipt, draft)

    def wait_for(self, receipt: Receipt, warn: Callable[[str], None]) -> Receipt:
        lost_at = None
        while not receipt.verdict:
            try:
                receipt = self._ask(f"api/submissions/{receipt.id}", Receipt)
                lost_at = None
            except Unreachable as error:
                if lost_at is None:
                    lost_at = time.monotonic()
                    warn(f"The server has submission {receipt.id}, but does not answer now. Waiting for it.")
                if time.monotonic() > lost_at + RECONNECTING_SECONDS:
                    raise GolfError(f"{error}. Your submission is judged when the server is back.") from None
                time.sleep(0.5)
        return receipt

    def _kept_keys(self) -> dict[str, str]:
        """By name, the newest last."""
        if not self.keys_path.exists():
            return {}
        return read_json(self.keys_path, dict[str, str], "a list of keys")

    def _keep(self, joined: Joined) -> None:
        self._key = joined.key
        self.keys_path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(self.keys_path.parent):
            kept = self._kept_keys()
            kept.pop(name_key(joined.name), None)
            write_atomically(self.keys_path, msgspec.json.encode(kept | {name_key(joined.name): joined.key}))
            self.keys_path.chmod(0o600)

    def _ask(self, route: str, kind: type[T], body: Any = None) -> T:
        request = Request(self.address + route)
        if body is not None:
            try:
                request.data = msgspec.json.encode(body)
            except UnicodeError:
                raise GolfError("a name, a code and a file's name must be valid Unicode") from None
            request.add_header("Content-Type", "application/json")
        if self._key:
            request.add_unredirected_header("Authorization", f"Bearer {self._key}")
        try:
            with urlopen(request, timeout=REPLY_SECONDS) as reply:
                return self._decoded(read_stream(reply, "the server's reply", LARGEST_REPLY), kind)
        except HTTPError as error:
            with error:
                if error.code in (
                    HTTPStatus.BAD_GATEWAY,
                    HTTPStatus.SERVICE_UNAVAILABLE,
                    HTTPStatus.GATEWAY_TIMEOUT,
                ):
                    raise Unreachable(f"cannot reach {self.address}: {error}") from None
                raise GolfError(self._decoded(error.read(MIB), Problem).error) from None
        except (OSError, HTTPException, ValueError) as error:
            raise Unreachable(f"cannot reach {self.address}: {getattr(error, 'reason', error)}") from None

    def _decoded(self, content: bytes, kind: type[T]) -> T:
        check_json(content, "the server's reply", wrappers=4)
        try:
            return msgspec.json.decode(content, type=kind)
        except (msgspec.DecodeError, UnicodeError):
            raise GolfError(f"{self.address} does not answer as a golfbench contest does") from None


def _base_of(address: str) -> str:
    """People paste the address of whichever page they have open, and may leave out the scheme."""
    if "://" not in address:
        address = f"http://{address}"
    try:
        parts = urlsplit(address.strip())
    except ValueError as error:
        raise GolfError(f"{address} is not a web address: {error}") from None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise GolfError(f"{address} is not a web address; give one such as http://127.0.0.1:8018/")
    folder, _, page = parts.path.rstrip("/").rpartition("/")
    if page and page not in PAGES:
        folder += f"/{page}"
    return urlunsplit((parts.scheme, parts.netloc, f"{folder}/", "", ""))
