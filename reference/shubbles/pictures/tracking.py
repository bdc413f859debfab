"""Follow the box from frame to frame while it turns, wherever its pivot is."""

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from ..solve import CELLS
from .geometry import MIDDLE, Floats, Points, Pose, within
from .lines import OUTLINE_INDEX
from .reading import View

BLURRED_CELL = 6  # pixels a cell, roughly, in the pictures that are aligned
TURNS_TRIED = np.exp(1j * np.radians(np.arange(-36, 37, 3)))
ROUNDS = 10
BORDER = 3


def places_near_the_box() -> Points:
    steps = np.arange(-2, 3) / 4
    places: Points = np.unique(
        np.array(CELLS)[:, None, None] + np.r_[steps, -0.75, 0.75] + 1j * steps[:, None]
    )
    return np.union1d(
        places, (np.array(CELLS)[:, None, None] + steps + np.array([[-0.75j], [0.75j]])).ravel()
    )


PLACES = places_near_the_box()
OFFSETS = PLACES - MIDDLE


class Blur:
    """A small, soft copy of a picture in which a thin wall counts for about as much as a creature."""

    def __init__(self, image: Image.Image, factor: int, paper: float, wall: float) -> None:
        self.factor, self.size = factor, image.size
        small = image.reduce(factor)
        darkness = np.maximum(paper - np.arange(256), 0)
        tones = small.convert("L").point((255 * darkness / (darkness + wall)).astype(int).tolist())
        # With paper all round, a wall on the picture's border blurs like any other.
        tones = ImageOps.expand(tones, BORDER).filter(ImageFilter.GaussianBlur(1))
        self.tones = np.asarray(tones, np.float32)
        red, _, blue = np.asarray(small, np.float32).transpose(2, 0, 1)
        colour = np.maximum(np.abs(red - blue) - 60, 0) + 1e-9
        ys, xs = (colour.sum(axis) @ (np.arange(colour.shape[1 - axis]) + 0.5) for axis in (1, 0))
        #: The creatures' centre of mass, which a turn carries along with the box.
        self.creatures = complex(xs, ys) / float(colour.sum()) * factor

    def at(self, pixels: Points) -> Floats:
        height, width = self.tones.shape
        x = np.clip(pixels.real / self.factor + BORDER - 0.5, 0, width - 1.001)
        y = np.clip(pixels.imag / self.factor + BORDER - 0.5, 0, height - 1.001)
        left, top = x.astype(np.intp), y.astype(np.intp)
        x, y, index, tones = x - left, y - top, top * width + left, self.tones.ravel()
        upper = tones.take(index) * (1 - x) + tones.take(index + 1) * x
        lower = tones.take(index + width) * (1 - x) + tones.take(index + width + 1) * x
        values: Floats = upper * (1 - y) + lower * y
        return values


class Template:
    """The box as it looked before it began to turn, to be aligned with later frames (Lucas-Kanade)."""

    def __init__(self, view: View) -> None:
        factor = max(1, round(view.pose.shortest / BLURRED_CELL))
        wall_ink = view.wall.usual_ink[0] / view.wall.pixel.mean() / factor
        self.look = factor, float(view.wall.paper[0]) - 2, float(np.clip(wall_ink, 15, 120))
        blur, pose = self.blur(view.image), view.pose
        self.creatures = complex(pose.places(np.array(blur.creatures)))
        self.tones = blur.at(pose.pixels(PLACES))
        self.known = within(pose.pixels(PLACES), blur.size)
        slopes = [
            (blur.at(pose.pixels(PLACES + way / 10)) - blur.at(pose.pixels(PLACES - way / 10))) * 5
            for way in (1, 1j)
        ]
        terms = np.stack([slope * term for term in (1, OFFSETS.real, OFFSETS.imag) for slope in slopes], 1)
        self.solver = np.linalg.pinv(terms * self.known[:, None])

    def blur(self, image: Image.Image) -> Blur:
        return Blur(image, *self.look)

    def find(self, image: Image.Image, last: Pose) -> Pose:
        blur = self.blur(image)
        pose = self.best_turn(blur, last)
        for _ in range(ROUNDS):
            pixels = pose.pixels(PLACES)
            errors = (self.tones - blur.at(pixels)) * within(pixels, blur.size)
            change = np.clip(self.solver @ errors, -0.2, 0.2)
            shift, across, down = change.view(complex).tolist()
            pose = pose.adjusted(shift, 1 + across, 1j + down)
            if abs(shift) + 3 * abs(across) + 2 * abs(down) < 0.015:
                break
        return pose

    def best_turn(self, blur: Blur, last: Pose) -> Pose:
        """A first guess. Oblong cells either turn with the box, or stay as wide and high as they were."""
        turns = TURNS_TRIED.tolist()
        axes = [(last.across * turn, last.down * turn) for turn in turns]
        if last.longest > 1.05 * last.shortest or abs((last.across / last.down).real) > 0.05:
            axes += [(last.step(turn), last.step(1j * turn)) for turn in turns]
        poses = [Pose(last.middle, *pair) for pair in axes]
        poses += [Pose(p.middle + blur.creatures - p.pixel(self.creatures), p.across, p.down) for p in poses]
        middle, across, down = np.array([(p.middle, p.across, p.down) for p in poses]).T[..., None]
        few = np.flatnonzero(self.known)[::5]
        pixels = middle + OFFSETS[few].real * across + OFFSETS[few].imag * down
        return poses[int(((blur.at(pixels) - self.tones[few]) ** 2).sum(1).argmin())]


def stands_still(before: View, after: View) -> bool:
    """Whether two views in the same pose have the same outline, but for where creatures pass."""
    first, second = (
        view.patch.take(OUTLINE_INDEX[::2, :, :, 6:], 0).astype(np.int16) for view in (before, after)
    )
    changed = np.abs((first - second).sum((0, 2, 4))).max(1) > 27 * max(4, before.wall.shade[0] / 10)
    bare = before.wall.bare & after.wall.bare
    return bool(changed[bare].mean() < 0.2 if bare.sum() > 8 else changed.mean() < 0.2)


class Tracker:
    def __init__(self, first: View) -> None:
        self.last = self.resting = first
        self.turning = False
        self.template: Template | None = None

    def view(self, image: Image.Image) -> View:
        """The next frame, in the pose nearest to the last one."""
        if not self.turning and image.size == self.last.image.size:
            view = View(image, self.last.pose)
            if stands_still(self.last, view):
                return view
        self.template = self.template or Template(self.resting)
        pose = self.template.find(image, self.last.pose)
        if not 0.5 < pose.area / self.last.pose.area < 2 or pose.longest > 2 * self.last.pose.longest:
            pose = self.last.pose
        return View(image, pose).fitted(upright=False)

    def accept(self, view: View, *, turning: bool) -> None:
        self.last, self.turning = view, turning
        if not turning:
            self.resting, self.template = view, None
