"""The JSON that passes between the server and its pages, or `golf submit`. Bytes go as base64."""

from typing import Annotated

import msgspec

from golfbench.limits import KIB
from golfbench.workspace.settings import EntryOptions, Table

LARGEST_SOURCE = 64 * KIB  # in a contest


class Draft(Table, frozen=True, kw_only=True):
    """An entry that may have no file yet."""

    challenge: str
    source: bytes
    options: EntryOptions = EntryOptions()
    file: str = ""  # its name, whose extension gives the language if the options do not


class Joining(Table, frozen=True):
    """A new player gives a name and the join code. One who has joined before gives their key."""

    name: str = ""
    join_code: str = ""
    key: str = ""


class Joined(msgspec.Struct, frozen=True):
    name: str
    key: Annotated[str, msgspec.Meta(pattern=r"^\w+$")]


class Greeting(msgspec.Struct, frozen=True):
    format: int
    id: str
    title: str


class Receipt(msgspec.Struct, frozen=True):
    """A submission is on the disk by the time that it has one."""

    id: int
    verdict: str = ""  # nothing, until it is judged
    result: msgspec.Raw = msgspec.Raw(b"null")  # an entry of --json
    text: str = ""  # the same for a terminal
    html: str = ""


class Problem(msgspec.Struct, frozen=True):
    error: str
