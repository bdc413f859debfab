"""The `--json` output."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from golfbench.judge.outcome import Judgement
from golfbench.long_integers import encode_json
from golfbench.score.ranking import boards_of
from golfbench.score.records import Scores, encode
from golfbench.score.result import result_of
from golfbench.text import escape_surrogates


def item_of(result: Judgement) -> dict[str, Any]:
    return msgspec.structs.asdict(result_of(result))


def ranked_items(results: Sequence[Judgement], scores: Scores) -> list[dict[str, Any]]:
    """With `ranks`: by the challenge's own unit, and on code.golf by characters too."""
    ranks: dict[tuple[str, str], dict[str, int | None]] = defaultdict(dict)
    for board in boards_of(scores):
        rankings = [board]
        if board.heading.ranks_chars:
            rankings.append(board.by_chars)
        for ranking in rankings:
            for row in ranking.rows:
                ranks[row.record.challenge, row.record.entry][ranking.heading.unit] = row.rank

    return [
        item_of(result) | {"ranks": ranks[result.entry.challenge.name, result.entry.name]}
        for result in results
    ]


def document(entries: Iterable[dict[str, Any]], **more: Any) -> str:
    return spelled_safely({"format": 1, "entries": [*entries], **more})


def with_error(text: str, message: str) -> str:
    """The document, or an empty one, with the key `error`."""
    parts = msgspec.json.decode(text or '{"format": 1}', type=dict[str, msgspec.Raw])
    return spelled_safely({**parts, "error": escape_surrogates(message)})


def spelled_safely(value: Any) -> str:
    """JSON in which nothing can act on a terminal: controls that JSON allows are escaped too."""
    text = msgspec.json.format(encode_json(value, encode), indent=1).decode()
    return text.translate({code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)})
