"""What all the entries of a Bench share: the sandbox, the installed programs and idle fork servers."""

from typing import TYPE_CHECKING

from golfbench.cache import Cache
from golfbench.execute.toolchain import Toolchain, find_toolchain
from golfbench.system.pool import Pool
from golfbench.system.sandbox import Sandbox
from golfbench.workspace.entries import Entry
from golfbench.workspace.languages import Language

if TYPE_CHECKING:
    from golfbench.execute.launch import WarmServer

XVFB = Language(id="<xvfb>", run=("Xvfb",), install="apt install xvfb")
MOST_IDLE_SERVERS = 64


class Machine:
    def __init__(self, sandbox: Sandbox, cache: Cache) -> None:
        self.sandbox, self.cache = sandbox, cache
        #: Each has a stage of its own, into which one entry after another is put.
        self.servers: Pool[WarmServer] = Pool(_close_with_stage, MOST_IDLE_SERVERS)
        self._toolchains: dict[str, Toolchain] = {}

    def toolchain(self, language: Language) -> Toolchain:
        key = repr(language)
        if known := self._toolchains.get(key):
            return known
        # If two threads search at once, both get the first result.
        return self._toolchains.setdefault(key, find_toolchain(language))

    def forget_changed_toolchains(self) -> None:
        """A Bench may outlive an upgrade, or be told to install a language."""
        for key, toolchain in self._toolchains.copy().items():
            if toolchain.missing or toolchain.has_changed:
                self._toolchains.pop(key, None)

    def toolchains(self, entry: Entry) -> dict[str, Toolchain]:
        """All that the entry needs, each by the way to install it."""
        needed = [entry.language]
        if entry.output == "window":
            needed.append(XVFB)
        return {language.install: self.toolchain(language) for language in needed}

    def missing_tool(self, entry: Entry) -> str:
        """Why the entry cannot run here, if it cannot."""
        missing = self.missing_language(entry.language)
        if not missing and entry.output == "window":
            return self.missing_language(XVFB)
        return missing

    def missing_language(self, language: Language) -> str:
        if not language.run:
            return f"{language.name} is only counted; to run it, give it a `run` command in golf.toml"
        missing = self.toolchain(language).missing
        if not missing:
            return ""
        if language.install:
            return f"{missing[0]} is not installed ({language.install})"
        return f"{missing[0]} is not installed"

    def close(self) -> None:
        self.servers.close()


def _close_with_stage(server: "WarmServer") -> None:
    server.close()
    server.stage.close()
