"""An entry's frames with their times, less what only comes of recording a window."""

from dataclasses import dataclass

from PIL import Image

from golfbench.authoring import Frame, Output, Wrong


@dataclass(frozen=True)
class Shot:
    """A frame, its number from 1, and the millisecond at which it appears."""

    frame: Frame
    number: int
    time: float

    def wrong(self, reason: str, expected: Image.Image) -> Wrong:
        return Wrong(f"frame {self.number}: {reason}", expected, actual=self.frame.image)


def shots_of(output: Output) -> list[Shot]:
    """The frames, without the blank ones that a closing window leaves."""
    shots, time = [], 0.0
    for number, frame in enumerate(output.frames, 1):
        shots.append(Shot(frame, number, time))
        time += frame.duration
    if not shots:
        raise Wrong("there is no picture")
    while output.tolerance and len(shots) > 1 and is_blank(shots[-1].frame.image):
        shots.pop()
    return shots


def is_blank(image: Image.Image) -> bool:
    """One colour, but for a border; or nothing but black and one other colour, as a window is taken down."""
    if min(image.size) > 8:
        image = image.crop((4, 4, image.width - 4, image.height - 4))
    return image.getcolors(2) is not None
