"""The frames of an entry, less what only comes of recording a window, and refusals that name one."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from golfbench import Frame, Output, Wrong

from ..solve import EMPTY
from .drawing import still
from .reading import View, read
from .story import Scene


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
    inner = image.crop((4, 4, image.width - 4, image.height - 4)) if min(image.size) > 8 else image
    return inner.getcolors(2) is not None


def half_painted(view: View, scenes: Sequence[Scene]) -> bool:
    """Whether the picture may be one of these scenes with something still to be drawn."""
    return bool(view.flaw) or any(
        view.angle == scene.angle
        and view.box != scene.box
        and all(mark in (EMPTY, scene.box[cell]) for cell, mark in view.box.items())
        for scene in scenes
    )


def objection(view: View, scene: Scene) -> str | None:
    """Why the picture is not one of this scene."""
    if view.flaw:
        return view.flaw
    if view.angle != scene.angle:
        return f"the box is turned by {view.angle}° clockwise, expected {scene.angle}°"
    if (view.leaver and not scene.leaver) or view.stray:
        return view.difference(scene.box) or "a shubble is still shown outside the box"
    return view.difference(scene.box)


def opening(shots: list[Shot], start: Scene, tolerance: float) -> tuple[int, View]:
    """Where the film starts, and its first picture. A window may take a while to paint that."""
    refusal, longest = None, -1.0
    for index, shot in enumerate(shots):
        image = shot.frame.image
        if tolerance and is_blank(image) and shot is not shots[-1]:
            continue
        view = read(image, [start])
        if not (reason := objection(view, start)):
            return index, view
        wrong = f"{reason}; the film starts with the initial state"
        if not tolerance or not half_painted(view, [start]):
            raise (refusal if refusal and longest > 2 * tolerance else shot.wrong(wrong, still(start)))
        if shot.frame.duration > longest:
            refusal, longest = shot.wrong(wrong, still(start)), shot.frame.duration
    assert refusal
    raise refusal
