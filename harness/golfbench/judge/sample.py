"""What a report shows beside the verdicts: some cases, and a picture that a passing entry draws."""

from contextlib import closing
from itertools import islice

import msgspec

from golfbench.authoring import Case, Frame
from golfbench.cases.code.calls import Code
from golfbench.cases.suite import Suite
from golfbench.cases.values import size_of
from golfbench.judge.judge import Judge
from golfbench.judge.outcome import Sample
from golfbench.judge.plan import Step
from golfbench.judge.runs import run_once
from golfbench.judge.verdict import generated_for
from golfbench.pictures.embedding import is_embedded
from golfbench.pictures.encoding import encode_frames
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.entries import Entry

EXAMPLES, EDITOR_EXAMPLES = 3, 8
LONGEST_EXAMPLE = 4000  # characters
MOST_TRIES = 4
LONGEST_SIDE = 320
MOST_FRAMES = 400
LAST_FRAME_MS = 1500  # the pause before it plays again


def examples_of(judge: Judge, challenge: Challenge, count: int = EXAMPLES) -> list[Case]:
    """The first shared cases that are not hidden, and small enough to show. Call it on a worker."""
    challenge = challenge.without_hidden_cases()
    with closing(Suite(challenge, judge.cache, judge.machine.sandbox)) as suite:

        def chosen() -> list[Case]:
            return [*islice(filter(_is_showable, suite.stored()), count)]

        return suite.reference.remember(("examples", challenge.digest, count), list[Case], chosen)


def _is_showable(case: Case) -> bool:
    texts = [case.input]
    if not is_embedded(case.expected):
        texts.append(case.expected)
    return all(len(repr(text)) < LONGEST_EXAMPLE for text in texts)


def sample_of(judge: Judge, entry: Entry) -> Sample:
    """Call it on a worker."""
    return judge.suite(entry.challenge).reference.remember(
        ("sample", entry.digest, entry.challenge.digest), Sample, lambda: _draw(judge, entry)
    )


def _draw(judge: Judge, entry: Entry) -> Sample:
    with judge.program(entry) as program:
        cases = [*program.suite.shared(entry.config), *generated_for(program, judge.options)]
        # Where the reference gives one output for many inputs, that is a refusal and has no picture.
        outputs = [case.expected for case in cases]
        cases.sort(key=lambda case: (outputs.count(case.expected) > 1, -size_of(case.input)))
        for case in cases[:MOST_TRIES]:
            graded = run_once(program, Step((case,)))
            if graded.fault or not graded.answer:
                continue
            if frames := program.suite.reference.ask(Code.frames, graded.answer):
                return msgspec.structs.replace(_encoded(frames), input=case.input)
    return Sample()


def _encoded(frames: list[Frame]) -> Sample:
    """Encode the frames afresh, so that none of an entry's own bytes reach a browser."""
    size = frames[len(frames) // 2].size  # a window can differ in size as it opens
    frames = [frame for frame in frames if frame.size == size][:MOST_FRAMES]
    thumbnails = []
    for frame in frames:
        duration = frame.duration
        if frame is frames[-1]:
            duration = LAST_FRAME_MS
        thumbnails.append(_small(frame, duration))
    if len(thumbnails) == 1:
        return Sample(encode_frames(thumbnails, ".png"), "png")
    still = encode_frames(thumbnails[:1], ".png")
    return Sample(encode_frames(thumbnails, ".gif"), "gif", still=still)


def _small(frame: Frame, duration: float) -> Frame:
    image = frame.image
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return Frame(image, max(duration, 20))
