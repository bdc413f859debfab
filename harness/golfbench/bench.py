"""The one way into the core: for the command line, `watch`, pytest and other programs alike.

A Bench owns what is costly to make and safe to share: the sandbox, the cache, the threads, the fork servers
and each challenge's suite. Each call gets a `Judge` of its own, with its options, its cancel flag and its
callback. docs/python.md is the manual.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import msgspec

from golfbench.authoring import Case
from golfbench.cache import Cache
from golfbench.cases.suites import Suites
from golfbench.cases.values import NotPlain, plain
from golfbench.errors import Cancelled, GolfError, explained
from golfbench.execute.machine import Machine
from golfbench.judge.judge import Judge
from golfbench.judge.options import Options
from golfbench.judge.outcome import Tried
from golfbench.score.result import Result, result_of
from golfbench.score.size import Size, measure, size_of_entry
from golfbench.system.sandbox import Mode, Sandbox
from golfbench.system.stop import NEVER, Stop, Stopped, ignore
from golfbench.system.workers import Threads, Workers
from golfbench.text import encoded
from golfbench.workspace.challenge import bare_challenge
from golfbench.workspace.entries import Entry, loose_entry
from golfbench.workspace.languages import Languages
from golfbench.workspace.root import Workspace, nearest_root
from golfbench.workspace.settings import EntryOptions, convert

if TYPE_CHECKING:
    from golfbench.shorten.search.budget import Budget

OnEvent = Callable[[str], None]
Source = bytes | str


class Cancel(Stop):
    """Give it to any number of calls. `set()`, from any thread, ends them."""


class Shortening(msgspec.Struct, frozen=True):
    """What `Bench.shorten` found."""

    source: bytes  # the original, if nothing shorter was proven
    saved: int  # in the challenge's unit
    result: Result  # of that source
    doubts: list[str]  # each change that may only fit the tested cases


class _Shared(NamedTuple):
    machine: Machine
    suites: Suites


class Bench:
    """Judges entries for the workspace at or above `root`. Any number of threads may share one."""

    def __init__(
        self,
        root: str | os.PathLike[str] = ".",
        *,
        sandbox: Mode | Sandbox = "auto",
        jobs: int | None = None,
        cache: bool = True,
    ) -> None:
        if jobs is not None and jobs < 1:
            raise GolfError(f"jobs must be 1 or more, not {jobs}")
        self._start = Path(root).resolve()
        self._sandbox, self._cache = sandbox, Cache(enabled=cache)
        self._threads, self._closed = Threads(jobs), Stop()
        self._shared: _Shared | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Cancel the calls that still run, and end every process that it started."""
        self._closed.set()
        self._threads.close()
        with self._lock:
            if self._shared:
                self._shared.machine.close()
                self._shared.suites.close()

    def challenges(self) -> list[str]:
        """The names of the workspace's challenges."""
        return self._workspace().names()

    def statement(self, challenge: str) -> str:
        """Its README.md; nothing if it has none."""
        with _one_kind_of_error():
            return self._workspace().challenge(challenge).statement()

    def cases(
        self, challenge: str, *, generated: int = 0, seed: int = 0, cancel: Cancel | None = None
    ) -> list[Case]:
        """Its shared cases, and then up to so many generated ones."""
        options = _options(generated, seed, cold=False)
        with self.calling(options, cancel, None) as judge:
            chosen = self._workspace().challenge(challenge)
            suite = judge.suite(chosen)

            def gather() -> list[Case]:
                return [*suite.shared(), *suite.generated(chosen.config(), generated, seed)]

            return deepcopy(judge.workers.call(gather))  # the caller may change its lists

    def size(self, source: Source, *, language: str = "python", challenge: str | None = None) -> Size:
        """Its bytes and characters, as its language counts them, or the site of the challenge."""
        with _one_kind_of_error():
            if challenge is not None:
                return size_of_entry(self._entry(challenge, source, {"language": language}))
            return measure(_as_bytes(source), self._workspace().languages.named(language))

    def judge(
        self,
        challenge: str,
        source: Source,
        *,
        language: str = "python",
        cases: int | None = None,
        seed: int | None = None,
        cold: bool = False,
        all_cases: bool = False,
        cancel: Cancel | None = None,
        on_event: OnEvent | None = None,
        **entry_options: Any,
    ) -> Result:
        """The verdict of `golf judge`. `entry_options` are the keys of entries.toml."""
        with self.calling(_options(cases, seed, cold=cold), cancel, on_event) as judge:
            entry = self._entry(challenge, source, {"language": language, **entry_options})
            judgement = judge.workers.call(lambda: judge.judge(entry))
            if all_cases:
                from golfbench.judge.every_case import with_every_case

                return result_of(judge.workers.call(lambda: with_every_case(judge, judgement)))
            return result_of(judgement)

    def try_inputs(
        self,
        source: Source,
        inputs: Sequence[Any],
        *,
        challenge: str | None = None,
        language: str = "python",
        time_limit: float | None = None,
        cancel: Cancel | None = None,
        on_event: OnEvent | None = None,
        **entry_options: Any,
    ) -> list[Tried]:
        """What `golf try` shows for each input. Without a challenge, it needs no workspace."""
        from golfbench.judge.tryout import try_inputs

        if not isinstance(inputs, list | tuple):
            raise GolfError(f"the inputs must be a list, not {type(inputs).__name__}")
        if time_limit is not None and not time_limit > 0:
            raise GolfError(f"time_limit must be more than 0, not {time_limit}")
        try:
            given = [plain(item) for item in inputs]
        except NotPlain as error:
            raise GolfError(f"an input must be text or JSON data, and one holds {error}") from None
        if challenge is None and entry_options.get("function"):
            entry_options.setdefault("io", "function")
        with self.calling(Options(), cancel, on_event) as judge:
            entry = self._entry(challenge, source, {"language": language, **entry_options})
            return judge.workers.call(lambda: try_inputs(judge, entry, given, time_limit))

    def shorten(
        self,
        challenge: str,
        source: Source,
        *,
        language: str = "python",
        seconds: float | None = None,
        candidates: int | None = None,
        safe: bool = False,
        pack: bool = False,
        fit: bool = False,
        cancel: Cancel | None = None,
        on_event: OnEvent | None = None,
        **entry_options: Any,
    ) -> Shortening:
        """The search of `golf shorten`. Once it has begun, cancelling gives the best that is proven."""
        from golfbench.shorten.search.budget import Budget

        budget = Budget(seconds, candidates)
        with _one_kind_of_error():
            entry = self._entry(challenge, source, {"language": language, **entry_options})
        return self.shorten_entry(entry, budget, cancel, on_event, safe=safe, pack=pack, fit=fit)

    # What golfbench's own commands build on. It is not a part of the public interface.

    def shorten_entry(
        self, entry: Entry, budget: "Budget", cancel: Cancel | None, on_event: OnEvent | None, **how: bool
    ) -> Shortening:
        from golfbench.score.scoring import length_of
        from golfbench.shorten.search.constants import warnings_of
        from golfbench.shorten.search.shortener import Shortener

        with self.calling(Options(), cancel, on_event) as judge:
            shortener = Shortener(judge, entry, **how)
            judgement = judge.workers.call(lambda: judge.judge(entry))
            if failure := judgement.outcome.failure:
                raise GolfError(f"only an entry that passes can be shortened, and here {failure.reason}")
            with suppress(Stopped):
                shortener.run(budget, judge.workers.notify)
        best = entry.with_source(shortener.best.source)
        return Shortening(
            source=best.source,
            saved=length_of(entry) - length_of(best),
            result=result_of(msgspec.structs.replace(judgement, entry=best)),
            doubts=warnings_of(shortener.best.draft),
        )

    @property
    def sandbox(self) -> Sandbox:
        return self._resources().machine.sandbox

    def new_judge(
        self, options: Options | None = None, on_event: OnEvent | None = None, *, is_serial: bool = False
    ) -> Judge:
        """For one call. Close it to cancel what it is doing, and to give back what it borrowed."""
        machine, suites = self._resources()
        workers = Workers(self._threads, on_event or ignore, is_serial=is_serial)
        return Judge(machine, suites, workers, options or Options(), until=self._closed)

    @contextmanager
    def calling(
        self,
        options: Options,
        cancel: Cancel | None,
        on_event: OnEvent | None = None,
        *,
        is_serial: bool = False,
    ) -> Iterator[Judge]:
        """A judge for the length of the block, which ends in GolfError or Cancelled if it goes wrong."""
        with (
            _one_kind_of_error(),
            closing(self.new_judge(options, on_event, is_serial=is_serial)) as judge,
            judge.workers.stop.following(cancel or NEVER),
        ):
            try:
                yield judge
            except Stopped:
                raise Cancelled("the call was cancelled") from None

    def _resources(self) -> _Shared:
        """Made when first needed, so that a size or a statement needs no sandbox."""
        with self._lock:
            if self._closed.is_set:
                raise GolfError("this Bench is closed")
            if self._shared is None:
                sandbox = self._sandbox
                if not isinstance(sandbox, Sandbox):
                    sandbox = Sandbox(sandbox, filter(None, [nearest_root(self._start)]))
                self._shared = _Shared(Machine(sandbox, self._cache), Suites(self._cache, sandbox))
            return self._shared

    def _workspace(self) -> Workspace:
        """Afresh for each call, since its files may have changed."""
        return Workspace.find(self._start)

    def _entry(self, challenge: str | None, source: Source, given: dict[str, Any]) -> Entry:
        chosen = bare_challenge()
        if challenge is not None:
            chosen = self._workspace().challenge(challenge)
        languages = Languages(nearest_root(self._start))
        options = convert(given, EntryOptions, "the entry's options")
        return loose_entry(chosen, _as_bytes(source), options, languages)


def _options(cases: int | None, seed: int | None, *, cold: bool) -> Options:
    given = {"cases": cases, "seed": seed, "cold": cold, "exact_count": True}
    return convert(given, Options, "the call's options")


def _as_bytes(source: Source) -> bytes:
    if isinstance(source, bytes | bytearray):
        return bytes(source)
    if not isinstance(source, str):
        raise GolfError(f"the source must be bytes or text, not {type(source).__name__}")
    try:
        return encoded(source)
    except UnicodeError:
        raise GolfError("the source is not valid Unicode; give its bytes") from None


@contextmanager
def _one_kind_of_error() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GolfError(explained(error)) from error
