"""Choose how to contain processes on this machine: by bubblewrap, or else by Landlock with seccomp."""

import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Literal, cast, get_args

from golfbench.cache import cache_folder
from golfbench.errors import GolfError, unknown
from golfbench.files import CHECKOUT
from golfbench.system.box import Access, Box
from golfbench.system.bubblewrap import BubblewrapBox
from golfbench.system.landlock_box import LandlockBox

#: `auto` takes what $GOLFBENCH_SANDBOX names, if anything. Otherwise it is `require`: either way will do.
Mode = Literal["auto", "require", "bubblewrap", "landlock", "off"]
VARIABLE = "GOLFBENCH_SANDBOX"
WAYS: dict[Mode, type[BubblewrapBox | LandlockBox]] = {"bubblewrap": BubblewrapBox, "landlock": LandlockBox}
ADVICE = (
    "Install bubblewrap (apt install bubblewrap), or use Linux 5.13 or later with Landlock switched on and "
    "libseccomp installed. To run code that you trust without a sandbox, give --sandbox off or set "
    f"{VARIABLE}=off."
)
UNPROTECTED = "an entry can read and write your files, reach the network and leave processes behind"


class NoSandbox(GolfError):
    """No way of containment works here, so nothing may run."""


class Sandbox:
    """Makes boxes. `hidden` folders stay out of their sight, even inside a folder that they may read."""

    def __init__(self, mode: Mode = "auto", hidden: Iterable[Path] = ()) -> None:
        private = [*hidden, Path.home(), cache_folder()]
        if CHECKOUT:
            private.append(CHECKOUT)
        self.hidden = [path.resolve() for path in private]
        self.way: Mode = "off"
        self.changes_user = False
        self._box_type: type[Box] = Box
        mode = settled(mode)
        if mode in WAYS:
            self._choose([mode])
        elif mode != "off":
            self._choose([*WAYS])
        #: For the sandboxes that a challenge's process makes: of a trusted entry, and of pictures.
        self.passed_on: Mode = self.way

    @classmethod
    def for_own_code(cls) -> "Sandbox":
        """No sandbox, for a reference's mutants. An entry that such code runs still gets one."""
        sandbox = cls("off")
        sandbox.passed_on = settled("auto")
        return sandbox

    @property
    def active(self) -> bool:
        return self.way != "off"

    @property
    def has_own_root(self) -> bool:
        return self._box_type.has_own_root

    @property
    def can_be_shared(self) -> bool:
        """Whether one box can serve several entries, and keep each from the next."""
        return self._box_type.can_be_shared()

    @property
    def warning(self) -> str:
        if self.active:
            return ""
        return f"The sandbox is off: limits apply, but {UNPROTECTED}."

    def box(self, access: Access) -> Box:
        return self._box_type(access, self.hidden, changes_user=self.changes_user)

    def stage_path(self, stage: Path) -> str:
        return self._box_type.stage_path(stage)

    def _choose(self, ways: list[Mode]) -> None:
        """Settle on the first way that works, as another user if root can become one."""
        complaints = {}
        for way in ways:
            self.way, self._box_type = way, WAYS[way]
            attempts = [False]
            if os.getuid() == 0 and WAYS[way].can_change_user():
                attempts = [True, False]
            for changes_user in attempts:
                self.changes_user = changes_user
                complaints[way] = self._complaint()
                if not complaints[way]:
                    return
        causes = "; ".join(f"{way}: {complaint}" for way, complaint in complaints.items())
        raise NoSandbox(f"nothing was run, since entries cannot be contained here ({causes}). {ADVICE}")

    def _complaint(self) -> str:
        """Why a box does not work, if it does not."""
        reader, writer = os.pipe()
        with (
            open(reader, "rb") as output,
            open(os.devnull, "rb") as nothing,
            closing(self.box(Access())) as box,
        ):
            try:
                box.start(["/bin/sh", "-c", "echo works"], {}, [nothing.fileno(), writer, writer])
            except OSError as error:
                return getattr(error, "reason", None) or error.strerror or str(error)
            finally:
                os.close(writer)
            said = output.read().decode(errors="replace").strip()
        if said == "works":
            return ""
        return said.rpartition("\n")[2] or "it gave no reason"


def settled(mode: Mode) -> Mode:
    """The mode, with the environment's choice in place of `auto`."""
    chosen: str = mode
    if mode == "auto":
        chosen = os.environ.get(VARIABLE) or mode
    if chosen not in get_args(Mode):
        raise GolfError(unknown("sandbox", chosen, get_args(Mode)))
    return cast("Mode", chosen)
