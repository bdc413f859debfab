"""The fork server for Python. Each child returns from this import, and CPython runs the entry as usual."""

import _signal  # type: ignore[import-not-found]
import _socket
import _weakref
import atexit
import gc
import os
import sys

SMALL_SCRIPT = 1 << 15  # bytes
ZIP_END = b"PK\5\6"
# Slow to import, and the same after a fork as after a fresh import.
PRELOADABLE = [
    "_ast",
    "re",
    "math",
    "cmath",
    "itertools",
    "functools",
    "collections",
    "string",
    "operator",
    "heapq",
    "bisect",
    "copy",
    "json",
    "textwrap",
    "fractions",
    "decimal",
    "datetime",
    "calendar",
    "typing",
    "dataclasses",
    "enum",
    "zlib",
    "base64",
    "random",
    "statistics",
]


def preload() -> None:
    """Import the modules that the entry seems to import, so that each fork has them already."""
    with open(os.environ.pop("GOLF_SOURCE", sys.argv[0]), "rb") as file:
        lines = [part for part in file.read().replace(b";", b"\n").splitlines() if b"import" in part]
    words = b" ".join(lines).replace(b",", b" ").split()
    for name in PRELOADABLE:
        if name.encode() in words:
            try:
                __import__(name)
            except ImportError:  # a site lacks it, which is for the entry to find
                continue
    if sys.argv[0].endswith("/drivers/call.py"):
        sys.path.insert(0, os.path.dirname(sys.argv[0]))
        __import__("function")
        del sys.path[0]


def has_finalizer(made: "list[object]") -> bool:
    """Whether freeing these objects could run code: a `__del__`, or a weak reference's callback."""
    kinds = {*map(type, made)}
    if any(issubclass(kind, type) for kind in kinds):  # an instance of a new class may be hidden from gc
        kinds.update(item for item in made if isinstance(item, type))
    if any(
        hasattr(kind, "__del__") or kind in (_weakref.ProxyType, _weakref.CallableProxyType) for kind in kinds
    ):
        return True
    references = tuple(kind for kind in kinds if issubclass(kind, _weakref.ref))
    return bool(references) and any(item.__callback__ for item in made if isinstance(item, references))


def end_quickly() -> None:
    """Skip the interpreter's shutdown, unless something that the entry made could still write in it."""
    if "ctypes" in sys.modules or has_finalizer(gc.get_objects()):
        gc.unfreeze()
        return
    try:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            if stream is not None:
                stream.flush()
    except Exception:
        gc.unfreeze()
        return
    # The argument of exit() is out of reach here. No pass depends on it, and a failure is replayed cold.
    os._exit(hasattr(sys, "last_value"))


def receive(channel: _socket.socket) -> "tuple[list[str], list[int]]":
    length, attached, _, _ = channel.recvmsg(8, _socket.CMSG_SPACE(16))
    if not length:
        os._exit(0)
    body = b""
    if int(length):
        body = channel.recv(int(length), _socket.MSG_WAITALL)
    arguments = [os.fsdecode(word) for word in body.split(b"\0")[:-1]]
    return arguments, [*memoryview(attached[0][2]).cast("i")]


def is_anything_left(listings: "dict[str, list[str]]", alone: bool, child: int) -> bool:
    try:
        if alone:
            os.kill(-1, 0)  # signal 0 only asks whether there is any other process
        else:
            os.killpg(child, _signal.SIGKILL)
    except ProcessLookupError:
        return any(os.listdir(folder) != names for folder, names in listings.items())
    return True


def spare_search_for_archive(script: str) -> None:
    """CPython next asks whether the script is a zip file, which takes longer than most entries do."""
    fd = os.open(script, os.O_RDONLY)
    content = os.read(fd, SMALL_SCRIPT)
    os.close(fd)
    if len(content) < SMALL_SCRIPT and ZIP_END not in content:
        sys.path_importer_cache[script] = None


def serve() -> None:
    """Fork for each request. Only a child returns from here."""
    folders = os.environ.pop("GOLF_FOLDERS").split("\n")
    alone = bool(os.environ.pop("GOLF_ALONE"))
    sys.path.remove(os.environ.pop("PYTHONPATH"))
    os.environ.pop("LD_BIND_NOW", None)  # with it, no child has to look up the C functions that it calls
    listings = {folder: os.listdir(folder) for folder in folders}
    channel = _socket.socket(fileno=3)
    preload()
    atexit.register(end_quickly)  # registered first, so it runs last
    has_finalizer([*memoryview(b"")])  # what is set up on first use is then set up once
    gc.collect()
    gc.freeze()
    channel.send(b"ready\n")
    while True:
        arguments, fds = receive(channel)
        child = os.fork()
        if not child:
            break
        for fd in fds:
            os.close(fd)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status < 0:  # a signal, which a shell reports as 128 and its number
            status = 128 - status
        left = is_anything_left(listings, alone, child)
        channel.send(b"%d %d\n" % (status, left))
    os.setsid()
    channel.send(b"%d\n" % os.getpid())
    channel.close()
    for target, fd in enumerate(fds):
        os.dup2(fd, target)
        os.close(fd)
    sys.argv += arguments
    getattr(sys, "orig_argv", []).extend(arguments)
    if sys.argv[0] != "-":
        spare_search_for_archive(sys.argv[0])


serve()
