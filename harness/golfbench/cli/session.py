"""What every command shares: the workspace, the judge and standard output."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from golfbench.errors import GolfError
from golfbench.files import display_path, read_stream
from golfbench.text import one_line, printable

if TYPE_CHECKING:
    from golfbench.bench import Bench
    from golfbench.judge.judge import Judge
    from golfbench.judge.options import Options
    from golfbench.judge.outcome import Judged, Judgement
    from golfbench.system.sandbox import Mode, Sandbox
    from golfbench.workspace.challenge import Challenge
    from golfbench.workspace.entries import Entry
    from golfbench.workspace.languages import Languages
    from golfbench.workspace.layout import Stray
    from golfbench.workspace.root import Workspace


class Session:
    def __init__(self, folder: Path | None) -> None:
        self.start = folder or Path.cwd()
        self.problems: list[str] = []  # each stopped only a part of the work
        self.unmatched: list[Stray] = []
        self.as_json = False
        self._document = ""  # with --json, it waits for the command's end, which may add an error
        self._refusal = ""

    @cached_property
    def workspace(self) -> Workspace:
        from golfbench.workspace.root import Workspace

        return Workspace.find(self.start)

    @cached_property
    def root(self) -> Path | None:
        """For commands that also work outside a workspace."""
        from golfbench.workspace.root import nearest_root

        return nearest_root(self.start.resolve())

    @cached_property
    def languages(self) -> Languages:
        from golfbench.workspace.languages import Languages

        return Languages(self.root)

    def located(self, path: Path) -> Path:
        """A path as typed, or else from the folder that -C names."""
        if not path.exists() and (self.start / path).exists():
            return self.start / path
        return path

    def challenge_for(self, path: Path, name: str | None) -> Challenge:
        """The one that is named, or else the one that the file's path names."""
        if name:
            return self.workspace.challenge(name)
        return self.workspace.challenge_of(path)

    def entry(self, file: Path, challenge: str | None, overrides: dict[str, Any]) -> Entry:
        """A file as an entry that should pass."""
        path = self.located(file)
        path.stat()  # so that a missing file is reported as that
        return self.workspace.entry(self.challenge_for(path, challenge), path, expect="pass", **overrides)

    def bench(
        self, *hidden: Path, sandbox: Mode | Sandbox = "auto", jobs: int | None = None, no_cache: bool = False
    ) -> Bench:
        """Entries see neither the workspace nor the `hidden` folders. It is closed when the command ends."""
        from golfbench.bench import Bench
        from golfbench.system.sandbox import Sandbox

        if not isinstance(sandbox, Sandbox):
            sandbox = Sandbox(sandbox, [*filter(None, [self.root]), *hidden])
            if sandbox.warning:
                self.warn(sandbox.warning)
        bench = Bench(self.start, sandbox=sandbox, jobs=jobs, cache=not no_cache)
        return click.get_current_context().with_resource(bench)

    def bench_and_options(self, *hidden: Path, **flags: Any) -> tuple[Bench, Options]:
        """From a command's flags for judging."""
        from golfbench.judge.options import Options

        own = {name: flags.pop(name) for name in ("sandbox", "jobs", "no_cache") if name in flags}
        return self.bench(*hidden, **own), Options(**flags)

    def judge(self, *hidden: Path, **flags: Any) -> Judge:
        """For a command that is one call."""
        bench, options = self.bench_and_options(*hidden, **flags)
        return click.get_current_context().with_resource(closing(bench.new_judge(options, self.warn)))

    def judged(self, judge: Judge, entries: Sequence[Entry], challenges: Sequence[Challenge] = ()) -> Judged:
        """A broken challenge is told of at the end, and makes the exit status 2."""
        from golfbench.report.progress import Progress
        from golfbench.workspace.unused import unused_settings

        for line in unused_settings(challenges, entries):
            self.warn(line)
        with Progress(len(entries)) as progress:
            found = judge.judge_all(entries, progress.judged, challenges)
        self.problems += found.faults.values()
        return found

    def results(self, judge: Judge, entries: Sequence[Entry]) -> list[Judgement]:
        """Of one challenge's entries."""
        found = self.judged(judge, entries, [entries[0].challenge])
        if found.faults:
            raise GolfError(self.problems.pop())
        return found.results

    def load(self, names: Sequence[str]) -> tuple[list[Challenge], list[Entry]]:
        contents = self.workspace.load(names)
        self.problems += contents.problems
        self.unmatched = contents.unmatched
        for stray in contents.unmatched:
            self.warn(f"Left out {stray.message}")
        if not names:
            for pattern in self.workspace.layout.idle_patterns():
                self.warn(
                    f"{display_path(self.workspace.root / 'golf.toml')}: `layout`: no file fits '{pattern}'"
                )
        return contents.challenges, contents.entries

    def say(self, *paragraphs: str) -> None:
        """Print text that is already safe for a terminal."""
        if text := "\n\n".join(filter(None, paragraphs)):
            if self.as_json:
                self._document = text
            else:
                click.echo(text)

    def finish(self, error: str = "") -> None:
        """With --json, print the one object: the command's own, with whatever went wrong as `error`."""
        if not self.as_json:
            return
        document = self._document
        if message := "\n".join(filter(None, [*self.problems, self._refusal, error])):
            from golfbench.report.as_json import with_error

            document = with_error(document, message)
        if document:
            click.echo(document)

    @cached_property
    def typed_text(self) -> str:
        """An input that is typed or piped in."""
        if sys.stdin is not None and sys.stdin.isatty():
            self.warn("Type the input, then Ctrl-D.")
        return io.TextIOWrapper(io.BytesIO(read_standard_input("the input")), "utf-8-sig", "replace").read()

    def refuse(self, result: Judgement, judge: Judge, rule: str) -> int:
        """Say why an entry that had to pass did not, and return the exit status."""
        from golfbench.report import terminal

        if result.skipped:
            why, status = terminal.notes([result])[0], 2
        else:
            why, status = terminal.describe(result, judge.options), 1
        click.echo(f"{why}\n\n{rule}", err=True)
        self._refusal = click.unstyle(f"{why}\n\n{rule}")
        return status

    def warn(self, line: str) -> None:
        click.echo(one_line(line), err=True)


class Command(click.Command):
    """Its function takes the session first, and returns the exit status."""

    def invoke(self, ctx: click.Context) -> None:
        assert self.callback
        session: Session = ctx.obj
        session.as_json = bool(ctx.params.get("as_json"))
        try:
            status = ctx.invoke(self.callback, session, **ctx.params)
        finally:
            for problem in session.problems:
                click.echo(f"golf: {printable(problem)}", err=True)
        session.finish()
        if session.problems:
            status = 2
        ctx.exit(int(status or 0))


def read_standard_input(what: str) -> bytes:
    if sys.stdin is None:  # it is closed
        return b""
    return read_stream(sys.stdin.buffer, what)
