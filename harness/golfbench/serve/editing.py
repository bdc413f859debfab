"""The requests and the answer that the editor has in both modes."""

from starlette.responses import Response

from golfbench.contest.messages import Draft
from golfbench.judge.outcome import Verdict
from golfbench.score.result import Result
from golfbench.serve.pages import panel
from golfbench.serve.web import as_json
from golfbench.workspace.settings import Settings


class Checking(Draft, frozen=True):
    shrinks_fully: bool = False


class Trying(Draft, frozen=True):
    input: str | None = None


def verdict_reply(
    result: Result, settings: Settings, *, can_shrink: bool = False, note: str = ""
) -> Response:
    """`canShrink` tells the editor to ask again, for a smaller input that takes longer to find."""
    is_generated = result.failure is not None and result.failure.origin == "generated"
    reply = {
        "html": panel("verdict", result, settings, note),
        "verdict": result.verdict,
        "bytes": result.bytes,
        "chars": result.chars,
        "canShrink": can_shrink and is_generated and result.verdict != Verdict.TIMEOUT,
    }
    return as_json(reply)
