"""Why a disagreement may prove nothing. Each reason is a clause for the report; an empty one is no doubt."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from golfbench.authoring import Case
from golfbench.cases.compare import NUMBER
from golfbench.cases.output import as_text
from golfbench.cases.probing import Probe
from golfbench.judge.grade import Graded
from golfbench.judge.outcome import Outcome, Verdict
from golfbench.long_integers import text_of
from golfbench.text import decoded
from golfbench.workspace.languages import Language
from golfbench.workspace.settings import Settings

SAFE_EVERYWHERE = 2**31  # below it, a language's bit operators and floats are exact
FIRST_LARGE_FACTORIAL = 13  # the first that 32 bits do not hold
ROUNDING = 1e-5  # six digits are what many languages print
LIMIT_WORDS = re.compile(
    r"(?i)recursion|call stack|stack (level|usage|space)|overflow|too large|nested too deeply"
    r"|exceeds the limit|invalid (string|array) length"
)
FREE_CHOICE = re.compile(
    r"(?i)\b(?:output|return|print|choose|pick|give)\w* (?:either|whichever|any(?: one)? of"
    r"|any (?:one|such|valid|possible|correct|other|non))\b"
    r"|\b(?:multiple|several|more than one|many) (?:\w+ )?(?:solutions|answers|outputs|results)\b"
    r"|\b(?:one|a) (?:possible|valid) (?:output|solution)|\bpossible outputs\b"
    r"|\bties? .{0,40}(?:arbitrar|any)|\b(?:output|return|print|choose|pick|give)\w* (?:an )?arbitrar"
)
FREE_ORDER = re.compile(
    r"(?i)\b(?:any|whatever|arbitrary) order|\border\b.{0,40}(?:matter|important|relevant)"
)
PROMISE = re.compile(
    r"(?i)\b(?:guaranteed?s?|(?:may|can) (?:\w+ )?assume|(?:not|n't) (?:need|have) to handle)\b([^.;]{0,200})"
)
EXEMPTION = re.compile(r"(?i)\bundefined behaviou?r|\bbehaviou?r is undefined")
# A promise in only these words is about type, sign, size or order, and probing inputs keep those.
PLAIN_WORD = re.compile(
    r"(?i)an?|the|that|to|of|and|or|in|is|are|be|will|it|its|all|only|always|never|not|no|non|at|than|has|have"
    r"|least|most|more|less|greater|smaller|larger|between|from|one|two|zero|valid|empty|nonempty|positive"
    r"|negative|nonnegative|sorted|distinct|unique|lower|upper|case|lowercase|uppercase|printable|ascii|length"
    r"|(input|list|array|string|integer|number|element|item|value|letter|digit|character|contain|consist|fit)s?"
    r"|given|your|language|type|range|within|[a-z]"
)


def has_hit_limit(graded: Graded) -> bool:
    """Time, memory, depth of recursion or size of a number: the site holds none against an answer."""
    run = graded.run
    if graded.fault in (Verdict.TIMEOUT, Verdict.LIMIT, Verdict.SKIPPED):
        return True
    complaint = f"{decoded(run.stderr)} {run.crash} {run.reason}"
    return bool(graded.fault and (run.crash or run.cut) and LIMIT_WORDS.search(complaint))


def is_only_past_limit(outcome: Outcome, settings: Settings) -> bool:
    """Whether it failed one of the post's cases by a limit that the post does not set."""
    if outcome.verdict == Verdict.TIMEOUT:
        return settings.time_limit is None
    if outcome.verdict == Verdict.ERROR and outcome.failure and outcome.passed_some:
        return bool(LIMIT_WORDS.search(outcome.failure.stderr))
    return outcome.verdict == Verdict.LIMIT


def doubt_of_input(probe: Probe) -> str:
    if probe.is_sure:
        return ""
    return f'the input may be invalid, since it breaks a rule that all the cases keep: "{probe.doubts[0]}"'


class Doubts:
    def __init__(self, statement: str, cases: Sequence[Case], *, has_validator: bool = False) -> None:
        prose = " ".join(statement.split())
        self._has_free_choice = bool(FREE_CHOICE.search(prose))
        self._has_free_order = bool(FREE_ORDER.search(prose))
        self._promise = "" if has_validator else _unread_promise(prose)
        self._has_exemption = bool(EXEMPTION.search(prose)) and not has_validator
        self._largest_input = _largest([case.input for case in cases])
        self._largest_output = _largest([case.expected for case in cases])

    def about(self, probe: Probe, expected: Any, actual: Any, language: Language) -> str:
        if doubt := doubt_of_input(probe):
            return doubt
        if self._promise:
            return f'the input may be invalid, since the post promises "{self._promise}"'
        if self._has_exemption:
            return "the input may be one for which the post leaves the behaviour undefined"
        if self._has_free_choice:
            return "the post seems to allow several outputs"
        if self._has_free_order and _pieces(expected) == _pieces(actual):
            return "the post seems to allow any order"
        if self._may_overflow(probe.input, expected, language):
            return f"the numbers may be past the range of {language.name}"
        has_fraction = any(number % 1 for number in _numbers(probe.input))
        if has_fraction or _differ_by_rounding(expected, actual):
            return "it may only be a matter of floating-point precision"
        return ""

    def _may_overflow(self, given: Any, expected: Any, language: Language) -> bool:
        largest_input, largest_output = _largest(given), _largest(expected)
        if max(largest_input, largest_output) >= SAFE_EVERYWHERE:
            return True
        if not language.integer_bits:
            return False
        # What it works out on the way can be far larger than its input and its output.
        if largest_input > self._largest_input and largest_input >= FIRST_LARGE_FACTORIAL:
            return True
        return bool(largest_output > max(self._largest_output, 2 ** (language.integer_bits // 2)))


def _unread_promise(prose: str) -> str:
    """Something that the statement guarantees of an input, and that no probing input is known to keep."""
    for promise in PROMISE.findall(prose):
        if not all(map(PLAIN_WORD.fullmatch, re.findall("[A-Za-z]+", promise))):
            return str(promise).strip()
    return ""


def _numbers(value: Any) -> Iterator[float]:
    """Those in a value, and in a text that holds nothing else."""
    if isinstance(value, dict):
        value = [*value.values()]
    if isinstance(value, list):
        for item in value:
            yield from _numbers(item)
    elif isinstance(value, int | float):
        yield float(max(-1e300, min(value, 1e300)))
    elif isinstance(value, str):
        words = re.findall(r"[^\s,\[\]]+", value)
        if all(map(NUMBER.fullmatch, words)):
            yield from (max(-1e300, min(float(word), 1e300)) for word in words)


def _largest(value: Any) -> float:
    return max(map(abs, _numbers(value)), default=0)


def _differ_by_rounding(expected: Any, actual: Any) -> bool:
    wanted, given = [*_numbers(expected)], [*_numbers(actual)]
    if len(wanted) != len(given) or not any(number % 1 for number in wanted + given):
        return False
    return all(
        math.isclose(one, other, rel_tol=ROUNDING, abs_tol=ROUNDING)
        for one, other in zip(wanted, given, strict=True)
    )


def _pieces(value: Any) -> list[str]:
    """Its characters in no order, whatever separates its items."""
    text = text_of(value) if isinstance(value, dict) else as_text(value)
    return sorted(re.sub(r"""[\s,\[\]()'"]""", "", text))
