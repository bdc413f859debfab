"""A submission's verdict, for the editor and for `golf submit`."""

from contextlib import suppress

import msgspec
from click import unstyle
from msgspec.structs import replace

from golfbench.contest.messages import Receipt
from golfbench.contest.records import Submission
from golfbench.contest.referee import Referee
from golfbench.errors import GolfError
from golfbench.judge.outcome import PICTURES_NOTE
from golfbench.long_integers import encode_json
from golfbench.report.terminal import failure_lines
from golfbench.score.records import encode
from golfbench.score.result import Result
from golfbench.serve.pages import panel
from golfbench.text import counted
from golfbench.workspace.settings import Settings


def receipt_of(submission: Submission, referee: Referee) -> Receipt:
    result = submission.result
    if result is None:
        return Receipt(submission.id)
    settings = Settings()
    if result.failure:
        with suppress(GolfError):  # a diff can do without them
            settings = referee.challenge(submission.challenge).settings
    html = panel("verdict", result, settings, is_submitted=True)
    if result.failure and result.failure.picture:
        # Only a page can show the pictures, and their path on the server is of no use to a player.
        reason = result.failure.reason.partition(PICTURES_NOTE)[0]
        failure = replace(result.failure, picture="", reason=reason, expected=None, actual=None)
        result = replace(result, failure=failure)
    data = msgspec.Raw(encode_json(result, encode))
    return Receipt(submission.id, result.verdict, data, _as_text(result, settings), html)


def _as_text(result: Result, settings: Settings) -> str:
    if result.failure:
        lines = [
            f"{result.challenge}: {result.verdict}: {result.failure.reason}",
            *failure_lines(settings, result.failure),
        ]
        return unstyle("\n".join(lines))
    score = result.arithmetic or f"score {result.score}"
    facts = ", ".join([counted(result.bytes, "byte"), score, counted(result.cases, "case")])
    return "\n".join([*(f"Hint: {hint}" for hint in result.hints), f"{result.challenge}: pass ({facts})"])
