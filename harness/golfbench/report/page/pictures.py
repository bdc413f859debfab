"""Entries' pictures, encoded afresh so that none of an entry's own bytes reach a browser."""

import base64

import msgspec

from golfbench.authoring import Frame
from golfbench.judge.exhibit import exhibit
from golfbench.judge.judge import Judge
from golfbench.report.diff import spelled
from golfbench.report.film import encode_frames
from golfbench.workspace.entries import Entry

LONGEST_SIDE = 320
MOST_FRAMES = 400
LAST_FRAME_MS = 1500  # the pause before it plays again


class Picture(msgspec.Struct, frozen=True):
    url: str = ""  # empty: the entry draws none
    input: str = ""


def data_url(content: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def picture_of(judge: Judge, entry: Entry) -> Picture:
    def draw() -> Picture:
        if not (found := exhibit(judge, entry)):
            return Picture()
        case, frames = found
        size = frames[len(frames) // 2].size  # a window can differ in size as it opens
        frames = [frame for frame in frames if frame.size == size][:MOST_FRAMES]
        frames = [_small(frame, LAST_FRAME_MS if frame is frames[-1] else frame.duration) for frame in frames]
        kind = "gif" if len(frames) > 1 else "png"
        return Picture(data_url(encode_frames(frames, f".{kind}"), kind), spelled(case.input)[:200])

    return judge.cache.remember(("picture", entry.digest, entry.challenge.digest), Picture, draw)


def _small(frame: Frame, duration: float) -> Frame:
    image = frame.image
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return Frame(image, max(duration, 20))
