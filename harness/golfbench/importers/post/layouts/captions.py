"""Cases whose input is a caption above the output, or stands in a sentence."""

import re
from collections.abc import Callable, Iterator, Sequence

from golfbench.importers.post.cells import is_literal
from golfbench.importers.post.cutting import QUOTED, uncommented
from golfbench.importers.post.hints import Hints
from golfbench.importers.post.layouts.labels import segments, value_below
from golfbench.importers.post.lines import PostLine, Role, text_of, whole_values
from golfbench.importers.post.proposal import Proposal, raw_case

VALUE = rf"(?:{QUOTED}|\[[^=]*\]|(?<![\w#.^-])-?\d++(?:\.\d++)?(?![\w^-]))"
NAMED = rf"\b[A-Za-z_]\w{{0,14}} ?= ?(?:{VALUE}|[-\w]++)"
LONGEST_CAPTION = 400
BEFORE_NAMES = r"(?:#++|//|>++|[Ff]or|[Ww]ith|[Ii]nput:?)? *+"
LEADS_ON = r"(?:(?:should |would )?(?:give|print|output|return|yield|produce|become)s?)? ?:?"
LABEL = re.compile(r"(?i)\W{0,3}(?:in|out|input|output|result)(?: ?#?\d)? ?(?::|$)")
#: Each has the input as its group, and comes with its trust.
CAPTIONS = (
    (
        rf"{BEFORE_NAMES}((?:{NAMED}(?:[,; ]++(?:and )?)?)++)(?:\(.*\))?{LEADS_ON}",
        0.9,
    ),
    (r"(?:>{2,3}|[>$] ) *+(\S.*)", 0.85),
    (r"(\w++\(.*\)) *+[:=]?", 0.8),
    (r"(?i)(?:.*\. )?(?:in(?:put)? ?[:=] *+|input (?!is\b|[/&] ))(\S.*?)(?:,? output)?:?", 0.85),
    (rf"(?:[Ff]or |[Gg]iven )?((?:{VALUE}[, ]*+)++)(?=[a-z]){LEADS_ON}", 0.85),
    (r"[-=#*]{2,}+ ?((?:\w ?= ?)?-?\d++):? ?[-=#*]{2,}+", 0.85),
    (r"([^\sA-Za-z]+|[-\d\[\"'(].*|\w++):", 0.8),
    (r"(-?\d++(?:,? \d++){0,2})", 0.6),
)


def captioned(lines: Sequence[PostLine], _: Hints) -> Iterator[Proposal]:
    for pattern, trust in CAPTIONS:
        yield _proposal(lines, _matcher(pattern), trust)
    yield _proposal(lines, _values_in_words, 0.75)


def under_outputs(lines: Sequence[PostLine], hints: Hints) -> Iterator[Proposal]:
    """Inputs in lists, each under the output that they share."""
    outputs = {line: _output_named(line, hints) for line in lines}
    cases, used = [], set()
    for label, after in segments(lines, [bool(outputs[line]) for line in lines]):
        below = whole_values(value_below(label, after))
        if len(below) > 1:
            cases += [raw_case(own, text_of(own).strip(), outputs[label]) for own in below]
            used.add(label.number)
    if 1 < len(used) < len(cases) / 2 and not hints.is_art:
        yield Proposal("inputs under their output", cases, 0.95, frozenset(used))


def _output_named(line: PostLine, hints: Hints) -> str:
    """In a line such as `These return 2:`, or in one that is only a word which the statement names."""
    text = line.text.replace("`", "").strip()[:LONGEST_CAPTION]
    verb = r"(?:evaluates? to|outputs?|returns?|gives?|results? in)"
    if said := re.fullmatch(rf"(?i)(?:[a-z]++ ){{0,5}}{verb}:? ([^\s:]{{1,20}})(?<!\.):?", text):
        is_numbered = re.match(r"(?i)(?!should|must)(\w+ )?output #?\d|output:", text)
        return "" if is_numbered else said[1]
    if text.endswith(":") and text[:-1].lower() in hints.output_words and not hints.is_decision:
        return text[:-1]
    return ""


def _matcher(pattern: str) -> Callable[[PostLine], str]:
    caption = re.compile(pattern)

    def input_in(line: PostLine) -> str:
        if line.role == Role.TITLE and line.text.strip(" :").isalpha():
            return ""
        match = caption.fullmatch(uncommented(line.text[:LONGEST_CAPTION]).rstrip().replace("`", ""))
        return match[1] if match and len(line.text) < LONGEST_CAPTION else ""

    return input_in


def _values_in_words(line: PostLine) -> str:
    """Those in a line such as `For a size of 3, you get:`."""
    is_words = line.role in (Role.PROSE, Role.TITLE) or re.match(r"[A-Z][a-z]+ ", line.text)
    if not is_words or len(line.text) > LONGEST_CAPTION:
        return ""
    words = re.split(r"(?<=[a-z][.!?]) ", line.text.strip())[-1]
    words = re.sub(r"(?i)(example|case|test|step) #?\d++|\([^()]*+\)|(first|top) \d++|https?:\S++", "", words)
    if len(words.split()) > 18 or words.endswith("."):
        return ""
    return ", ".join(_values_in(words))


def _values_in(words: str) -> list[str]:
    named = re.findall(NAMED, words.replace("`", ""))
    return named or [value.strip("`") for value in re.findall(r"`[^`]++`", words) or re.findall(VALUE, words)]


def _proposal(lines: Sequence[PostLine], input_in: Callable[[PostLine], str], trust: float) -> Proposal:
    inputs = {line: input_in(line) for line in lines if not line.is_blank and not line.cells}
    cases = []
    for caption, after in segments(lines, [bool(inputs.get(line)) for line in lines]):
        below = value_below(caption, after)
        if below and not any(LABEL.match(line.text) for line in below):
            cases.append(raw_case([caption, *below], inputs[caption], text_of(below)))
    return Proposal("a caption above each output", cases, trust)


def in_sentences(lines: Sequence[PostLine], _: Hints) -> Iterator[Proposal]:
    """Such as `For 12, the output should be 3.`"""
    result = (
        r"\b(?:(?:output|result|answer) (?:is|(?:should|would|will|must) be)"
        r"|(?:should|would|must|will) (?:output|return|give|print|become)"
        r"|gives|yields|returns|outputs|becomes|produces(?: output)?)\b:?"
    )
    cases = []
    for line in lines:
        if line.block or len(line.text) > LONGEST_CAPTION:
            continue
        named: list[str] = []  # an earlier sentence may set up the example
        for sentence in re.split(r"(?<=[.!?]) (?=[A-Z])", line.text):
            sides = re.split(result, sentence)
            named = re.findall(NAMED, sides[0].replace("`", "")) or named
            if len(sides) != 2:
                continue
            inputs, outputs = named or _values_in(sides[0]), re.findall(VALUE, sides[1])[:1]
            named = []
            if inputs and outputs and (is_literal(outputs[0]) or outputs[0].startswith("`")):
                cases.append(raw_case([line], ", ".join(inputs), outputs[0]))
    yield Proposal("examples in sentences", cases, 0.55)
