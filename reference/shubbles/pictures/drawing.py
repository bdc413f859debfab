"""Draw the box at any angle, with its creatures anywhere."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageDraw

from golfbench import Frame

from ..solve import CELLS, EMPTY, HOLE, SHUBBLE, SMOLE, STOT
from .geometry import GAP, GRID, MIDDLE, OUTLINE, Edge
from .story import Motion, Scene, Story, Turn, slots_of

SIDE, CELL = 320, 34  # pixels; the box's diagonal fits, so it can turn in place
OVERSAMPLING = 3
BACKGROUND, FLOOR, GRID_LINE, WALL = "#f6f3ec", "#ffffff", "#d5d9e0", "#39424f"
BODY = {SHUBBLE: "#2f7de1", SMOLE: "#e0413a", STOT: "#16181d"}

SECOND, TICK = 1000, 50
TICKS_TO_TURN = {90: 14, 180: 22}
TICKS_TO_SLIDE = 8
GRAVITY, TOP_SPEED = 0.06, 0.36  # cells and ticks

Figure = tuple[complex, str]  # a place, which may be between cells, and the mark of what is there


class Canvas:
    """Takes places in the box's own cells, and draws them turned by an angle."""

    def __init__(self, image: Image.Image, angle: float) -> None:
        self.image = image
        self.pen = ImageDraw.Draw(self.image)
        self.turn = cmath.rect(1, math.radians(angle))

    def pixel(self, place: complex) -> tuple[int, int]:
        point = ((place - MIDDLE) * self.turn * CELL + SIDE / 2 * (1 + 1j)) * OVERSAMPLING
        return round(point.real), round(point.imag)

    def disc(self, place: complex, radius: float, colour: str) -> None:
        self.pen.circle(self.pixel(place), round(radius * CELL * OVERSAMPLING), colour)

    def square(self, place: complex, radius: float, colour: str) -> None:
        self.pen.polygon([self.pixel(place + radius * (1 + 1j) * 1j**corner) for corner in range(4)], colour)

    def stroke(self, start: complex, end: complex, radius: float, colour: str) -> None:
        side = (end - start) / abs(end - start) * 1j * radius
        self.pen.polygon(
            [self.pixel(p) for p in (start + side, end + side, end - side, start - side)], colour
        )
        self.disc(start, radius, colour)
        self.disc(end, radius, colour)

    def edge(self, edge: Edge, radius: float, colour: str) -> None:
        cell, way = edge
        self.stroke(cell + way * (1 + 1j) / 2, cell + way * (1 - 1j) / 2, radius, colour)

    def creature(self, place: complex, mark: str) -> None:
        self.disc(place, 0.38, BODY[mark])
        for side in (-1, 1):
            # The face stays upright while the box turns.
            self.disc(place + complex(0.135 * side, -0.07) / self.turn, 0.095, FLOOR)
            self.disc(place + complex(0.125 * side, -0.05) / self.turn, 0.048, BODY[STOT])

    def stot(self, place: complex) -> None:
        self.square(place, 0.26, BODY[STOT])
        for corner in (0.26 * (1 + 1j) * 1j**quarter for quarter in range(4)):
            self.stroke(place + corner, place + corner * 1j, 0.1, BODY[STOT])


@lru_cache(2)
def empty_box(angle: float) -> Image.Image:
    canvas = Canvas(Image.new("RGB", (SIDE * OVERSAMPLING,) * 2, BACKGROUND), angle)
    for cell in CELLS:
        canvas.square(cell, 0.5, FLOOR)
    for edge in GRID:
        canvas.edge(edge, 0.02, GRID_LINE)
    for edge in OUTLINE:
        if edge != GAP:
            canvas.edge(edge, 0.065, WALL)
    return canvas.image


def draw(figures: list[Figure], angle: float) -> Image.Image:
    canvas = Canvas(empty_box(angle).copy(), angle)
    for place, mark in figures:
        if mark == STOT:
            canvas.stot(place)
        else:
            canvas.creature(place, mark)
    return canvas.image.reduce(OVERSAMPLING)


def figures_of(scene: Scene) -> list[Figure]:
    figures = [(cell, mark) for cell, mark in scene.box.items() if mark != EMPTY]
    return figures + [(HOLE, SHUBBLE)] * scene.leaver


def still(scene: Scene) -> Image.Image:
    return draw(figures_of(scene), scene.angle)


def partway(motion: Motion, progress: float) -> Image.Image:
    """The motion after so many degrees or cells."""
    if isinstance(motion, Turn):
        return draw(figures_of(motion.start), motion.start.angle + math.copysign(progress, motion.degrees))
    figures = [
        (cell + motion.way * min(progress, motion.distances.get(cell, 0)), mark)
        for cell, mark in figures_of(motion.start)
    ]
    return draw([(place, mark) for place, mark in figures if place != HOLE], motion.start.angle)


def animation(story: Story) -> list[Frame]:
    scenes = [slot.scenes[0] for slot in slots_of(story)]
    if scenes[-1].leaver:
        scenes.append(story.end)
    return [Frame(still(scene), SECOND) for scene in scenes[:-1]] + [Frame(still(scenes[-1]), 3 * SECOND)]


def smooth(story: Story) -> list[Frame]:
    frames = [Frame(still(story.start), SECOND)]
    for move in story.moves:
        moving = [Frame(partway(motion, progress), TICK) for motion in move for progress in pace(motion)]
        moving[-1].duration += max(6 * TICK, SECOND - len(moving) * TICK)
        frames += moving
    frames[-1].duration += SECOND
    return frames


def pace(motion: Motion) -> Iterator[float]:
    """The progress at each tick."""
    if isinstance(motion, Turn):
        return eased(abs(motion.degrees), TICKS_TO_TURN[abs(motion.degrees)])
    return eased(1, TICKS_TO_SLIDE) if motion.is_slide else accelerated(len(motion.steps))


def eased(distance: float, ticks: int) -> Iterator[float]:
    return (distance * (1 - math.cos(math.pi * tick / ticks)) / 2 for tick in range(1, ticks + 1))


def accelerated(distance: float) -> Iterator[float]:
    fallen = speed = 0.0
    while fallen < distance:
        speed = min(speed + GRAVITY, TOP_SPEED)
        fallen = min(fallen + speed, distance)
        yield fallen
