"""What a film of a game has to show: its turns, falls and slides, and the states between them."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..solve import (
    CELLS,
    DOWN,
    HOLE,
    SHUBBLE,
    SLIDES,
    STOT,
    TURNS,
    Box,
    Cell,
    box_of,
    can_fall,
    fall,
    slide,
)

OVER_THE_HOLE = HOLE - DOWN
DEGREES = {"+": 90, "-": -90, "|": 180}


@dataclass(frozen=True)
class Scene:
    """The box at one moment, turned clockwise by `angle` degrees."""

    box: Box
    angle: int = 0
    #: A shubble has just left, so it may be shown in the place outside the hole.
    leaver: bool = False


@dataclass(frozen=True)
class Turn:
    start: Scene
    degrees: int

    @property
    def end(self) -> Scene:
        return Scene(self.start.box, (self.start.angle + self.degrees) % 360)


@dataclass(frozen=True)
class Shift:
    """A fall of creatures or a slide of the stot: what starts in each cell goes so many cells one way."""

    start: Scene
    steps: list[Scene]
    way: complex
    distances: dict[Cell, int]

    @property
    def is_slide(self) -> bool:
        return any(self.start.box[cell] == STOT for cell in self.distances)

    @property
    def end(self) -> Scene:
        return Scene(self.steps[-1].box, self.start.angle)


Motion = Turn | Shift


@dataclass(frozen=True)
class Story:
    start: Scene
    #: The motions of each move: a slide, or a turn and then a fall if anything can fall.
    moves: list[list[Motion]]

    @property
    def end(self) -> Scene:
        return self.moves[-1][-1].end if self.moves else self.start


def story_of(text: str) -> Story:
    """The story of a legal game. Raises `Illegal` for any other."""
    state, moves = text.split("\n")
    start = scene = Scene(box_of(state))
    told = []
    for move in moves:
        told.append(list(turn_and_fall(scene, move)) if move in TURNS else [stot_slide(scene, move)])
        scene = told[-1][-1].end
    return Story(start, told)


def gravity_at(angle: int) -> complex:
    return DOWN * (-1j) ** (angle // 90)


def stot_slide(scene: Scene, move: str) -> Motion:
    after = slide(scene.box, gravity_at(scene.angle), SLIDES[move])
    stot = next(cell for cell in CELLS if scene.box[cell] == STOT)
    return Shift(scene, [Scene(after, scene.angle)], SLIDES[move], {stot: 1})


def turn_and_fall(scene: Scene, move: str) -> Iterator[Motion]:
    turn = Turn(scene, DEGREES[move])
    yield turn
    box, angle = turn.end.box, turn.end.angle
    gravity = gravity_at(angle)
    places = {cell: cell for cell in CELLS if can_fall(box, gravity, cell)}
    steps = []
    while (fallen := fall(box, gravity)) != box:
        places = {first: now + gravity * can_fall(box, gravity, now) for first, now in places.items()}
        steps.append(Scene(fallen, angle, leaver=gravity == DOWN and box[OVER_THE_HOLE] == SHUBBLE))
        box = fallen
    if steps:
        yield Shift(
            turn.end, steps, gravity, {first: round(abs(now - first)) for first, now in places.items()}
        )


@dataclass(frozen=True)
class Slot:
    """One state of the `animation` bonus, in words, and the scenes that may show it."""

    title: str
    scenes: list[Scene]


def slots_of(story: Story) -> Iterator[Slot]:
    yield Slot("the initial state", [story.start])
    for number, (first, *rest) in enumerate(story.moves, 1):
        if isinstance(first, Shift):
            yield Slot(f"the box after move {number}", first.steps)
            continue
        if first.degrees == 180:
            either_way = [Turn(first.start, degrees).end for degrees in (90, -90)]
            yield Slot(f"the 90° position of move {number}", either_way)
        yield Slot(f"the box turned by move {number}, before anything falls", [first.end])
        steps = [step for motion in rest if isinstance(motion, Shift) for step in motion.steps]
        for count, step in enumerate(steps, 1):
            yield Slot(f"step {count} of the fall after move {number}", [step])


def name_of(cell: Cell) -> str:
    return f"cell {CELLS.index(cell) + 1}"
