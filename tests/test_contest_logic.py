"""A contest's ranking, its rates and its turns, without a server."""

import asyncio
import tempfile
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from golfbench.contest.board import leaderboard_of
from golfbench.contest.names import name_key
from golfbench.contest.records import Records
from golfbench.contest.rules import Rules
from golfbench.judge.outcome import Judgement, Outcome, Verdict
from golfbench.score.records import heading_of, record_of
from golfbench.score.result import result_of
from golfbench.serve.rates import Rate
from golfbench.serve.turns import Turns
from golfbench.serve.web import Refused
from golfbench.workspace.challenge import bare_challenge
from golfbench.workspace.entries import loose_entry
from golfbench.workspace.languages import Languages
from golfbench.workspace.settings import EntryOptions

PYTHON = EntryOptions(language="python")
CHALLENGES = {name: replace(bare_challenge(), name=name) for name in "xy"}
submissions = st.tuples(
    st.sampled_from("abc"), st.sampled_from("xy"), st.sampled_from([8, 9, 10]), st.booleans()
)


def ranked(sent):
    with tempfile.TemporaryDirectory() as folder, closing(Records(Path(folder, "c.toml"))) as records:
        players, languages = {name: records.join(name)[0] for name in "abc"}, Languages()
        numbers = [records.add(players[name], challenge, 0, b"", PYTHON) for name, challenge, *_ in sent]
        # The order in which verdicts come in must not matter.
        for number, (name, challenge, size, passes) in reversed([*zip(numbers, sent, strict=True)]):
            entry = loose_entry(CHALLENGES[challenge], b"0" * size, PYTHON, languages)
            result = result_of(Judgement(entry, Outcome(Verdict.PASS if passes else Verdict.WRONG)))
            records.settle(number, result, replace(record_of(entry, True), author=name) if passes else None)
        return leaderboard_of(
            records, Rules(join_code=1, challenges=("x", "y")), [*map(heading_of, CHALLENGES.values())]
        )


@settings(max_examples=25)
@given(st.lists(submissions, min_size=5, max_size=12))
def test_ties_go_to_the_earlier_submission(sent):
    best = {}
    for time, (name, challenge, size, passes) in enumerate(sent):
        if passes:
            best[name, challenge] = min(best.get((name, challenge), (99, 0)), (size, time))

    def total(name):
        own = [found for (player, _), found in best.items() if player == name]
        return -len(own), sum(size for size, _ in own), max(time for _, time in own)

    leaderboard = ranked(sent)
    for board in leaderboard.boards:
        expected = sorted((found, name) for (name, own), found in best.items() if own == board.heading.name)
        rows = [(row.rank, row.record.author, row.record.score) for row in board.rows]
        assert rows == [(rank, name, Decimal(size)) for rank, ((size, _), name) in enumerate(expected, 1)]
    in_order = sorted({name for name, _ in best}, key=total)
    assert [(own.rank, own.author) for own in leaderboard.standings] == [*enumerate(in_order, 1)]


def test_a_rate_allows_a_burst_and_then_a_trickle():
    now = 0
    rate = Rate(3, 60, "tries", lambda: now)
    for key in "aaab":
        rate.spend(key)
    with pytest.raises(Refused, match="try again in 20 s"):
        rate.spend("a")
    now = 20
    rate.spend("a")
    with pytest.raises(Refused):
        rate.check("a")
    now = 10_000  # being idle earns no more than one burst
    for _ in range(3):
        rate.spend("a")
    with pytest.raises(Refused):
        rate.spend("a")


def test_players_take_turns_however_many_are_slow():
    async def play():
        turns, began, release = Turns(quick=1, slow=1, seconds=(0.05, 0.05)), [], asyncio.Event()

        async def work(player):
            began.append(player)
            if player.isupper():
                await release.wait()
            return player

        def take(player):
            return asyncio.ensure_future(turns.take(player, lambda: work(player)))

        slow = [*map(take, "XXYZ")]
        assert await asyncio.gather(*map(take, "aaab")) == [*"aaab"]
        before = "".join(began)
        release.set()
        assert await asyncio.gather(*slow) == [*"XXYZ"]
        return before, sorted(began[len(before) :])

    # The first X has the one slow place, so Y and Z have to start again.
    assert asyncio.run(play()) == ("XYZabaa", [*"XYZ"])


def test_names_that_look_alike_are_one_name():
    assert len({*map(name_key, ["Ann", "a-n n", "\u0410nn", "Ann\u3164", "An\ufe0fn"])}) == 1
    assert len({*map(name_key, ["क", "कि", "की", "Zoe", "Zoë", "Ann", "Anna"])}) == 7
