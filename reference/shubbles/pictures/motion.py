"""Follow one turn, fall or slide through the frames of a smooth film."""

import math
from collections.abc import Iterator

from ..solve import EMPTY, HOLE, Cell
from .geometry import turn_between
from .measuring import Sighting, sightings
from .reading import WORDS, View
from .story import Scene, Shift, Turn, name_of

MOST_DEGREES, MOST_CELLS = 15, 0.5  # from one frame to the next
DEGREES_OFF = 2  # how exactly an angle is measured
ASKEW = 4  # degrees past which the box is turning
ASTRAY = 0.3  # cells past which a creature is off its way
THROUGH_THE_HOLE, OUTSIDE = 0.3, 0.93  # cells past the middle of cell 28


class Mismatch(Exception):
    """The frame does not go on with the story."""


def cells_off(view: View) -> float:
    """How exactly a distance is measured."""
    return 0.06 + 0.9 / view.pose.shortest


def require_scene(view: View, scene: Scene, moving: set[Cell]) -> None:
    """The box is upright, and what does not move is in its cell."""
    if abs(turn_between(scene.angle, view.pose.angle)) > ASKEW:
        raise Mismatch(f"the box is turned by {view.pose.angle % 360:.0f}°, expected {scene.angle}°")
    require_cells(view, scene, moving)


def require_cells(view: View, scene: Scene, moving: set[Cell]) -> None:
    if difference := view.difference(scene.box, moving | set(view.cut_off)):
        raise Mismatch(difference)
    if (view.leaver and HOLE not in moving) or view.stray:
        raise Mismatch("a shubble is still shown outside the box")


class Turning:
    """Progress is in degrees, the way that the turn should go."""

    noticeable = 1.5

    def __init__(self, turn: Turn, before: View) -> None:
        self.motion = turn
        self.turned = turn_between(turn.start.angle, before.pose.angle)
        self.furthest = 0.0

    def after(self, view: View) -> float:
        return self.turned + turn_between(self.motion.start.angle + self.turned, view.pose.angle)

    def progress(self, view: View) -> float:
        turned = self.after(view)
        return abs(turned) if self.motion.degrees == 180 else turned * math.copysign(1, self.motion.degrees)

    def leap(self, view: View) -> tuple[float, str]:
        """The step to this frame as a multiple of the largest allowed, and in words."""
        step = abs(self.after(view) - self.turned)
        return (step - DEGREES_OFF) / MOST_DEGREES, f"the box jumps by {step:.0f}°, more than {MOST_DEGREES}°"

    def arrives(self, view: View) -> bool:
        return self.progress(view) >= abs(self.motion.degrees) - DEGREES_OFF

    def nearly_arrived(self) -> bool:
        return False

    @property
    def started(self) -> bool:
        return self.furthest > self.noticeable

    def check_way(self, view: View) -> None:
        if self.progress(view) < self.furthest - ASKEW:
            raise Mismatch("the box turns back" if self.furthest > ASKEW else "the box turns the wrong way")

    def check_rest(self, view: View) -> None:
        require_cells(view, self.motion.start, set())

    def accept(self, view: View) -> None:
        self.furthest = max(self.furthest, self.progress(view))
        self.turned = self.after(view)


class Shifting:
    """Progress is in cells. Each creature may keep a pace of its own."""

    noticeable = 0.07

    def __init__(self, shift: Shift, before: View) -> None:
        self.motion = shift
        self.seen: tuple[View, dict[Cell, Sighting]] = before, sightings(before, shift)
        self.first = self.seen[1]
        self.last = {cell: self.first.get(cell, Sighting(0, 0)) for cell in shift.distances}
        self.furthest = dict.fromkeys(shift.distances, 0.0)
        self.steps: dict[Cell, float] = {}  # to the last frame
        self.leavers = {cell for cell, far in shift.distances.items() if cell + shift.way * far == HOLE}

    def sightings(self, view: View) -> dict[Cell, Sighting]:
        if self.seen[0] is not view:
            self.seen = view, sightings(view, self.motion)
        return self.seen[1]

    def who(self, cell: Cell) -> str:
        return f"the {WORDS[self.motion.start.box[cell]].split()[1]} from {name_of(cell)}"

    def past_the_last_cell(self, cell: Cell, sighting: Sighting) -> float:
        return sighting.distance - self.motion.distances[cell] + 1

    def progress(self, view: View) -> float:
        seen = self.sightings(view)
        return max(
            seen[cell].distance if cell in seen else far for cell, far in self.motion.distances.items()
        )

    def steps_to(self, view: View) -> dict[Cell, float]:
        seen = self.sightings(view)
        return {
            cell: abs(seen[cell].distance - self.last[cell].distance) for cell in seen if cell in self.last
        }

    def doubt(self, view: View, cell: Cell) -> float:
        """What a line over the figure may add to its step; no two steps in a row can both gain it."""
        hidden = max(self.sightings(view)[cell].hidden, self.last[cell].hidden)
        return max(hidden - max(self.steps.get(cell, 0) - MOST_CELLS, 0), 0)

    def leap(self, view: View) -> tuple[float, str]:
        steps = self.steps_to(view)
        if not steps:
            return 0, ""
        least = {cell: step - self.doubt(view, cell) for cell, step in steps.items()}
        cell = max(least, key=lambda cell: least[cell])
        words = f"{self.who(cell)} jumps by {steps[cell]:.2f} of a cell, more than half a cell"
        return (least[cell] - cells_off(view)) / MOST_CELLS, words

    def landed(self, seen: dict[Cell, Sighting], slack: float) -> bool:
        return all(
            cell not in seen if cell in self.leavers else cell in seen and seen[cell].distance >= far - slack
            for cell, far in self.motion.distances.items()
        )

    def arrives(self, view: View) -> bool:
        return self.landed(self.sightings(view), 0.08)

    def nearly_arrived(self) -> bool:
        """A lopsided figure, or one half under the wall, never quite seems to get there."""
        return self.landed(self.last, ASTRAY)

    @property
    def started(self) -> bool:
        return max(self.furthest.values()) > 2 * self.noticeable

    def passed_the_hole(self, cell: Cell) -> bool:
        past = self.past_the_last_cell(cell, self.last[cell])
        # Cut off by the edge of the picture, a shubble seems to lag behind.
        clipped = cell in self.first and self.last[cell].area < 0.8 * self.first[cell].area
        return cell in self.leavers and past >= (0.1 if clipped else THROUGH_THE_HOLE)

    def check_way(self, view: View) -> None:
        seen = self.sightings(view)
        for cell, far in self.motion.distances.items():
            if cell not in seen:
                if cell in self.last and not self.passed_the_hole(cell):
                    raise Mismatch(f"{self.who(cell)} vanishes inside the box")
            elif cell not in self.last:
                if self.past_the_last_cell(cell, seen[cell]) < THROUGH_THE_HOLE:
                    raise Mismatch(f"{self.who(cell)} comes back")
            elif not self.furthest[cell] - ASTRAY <= seen[cell].distance <= far + ASTRAY:
                raise Mismatch(f"{self.who(cell)} goes the wrong way")

    def touched(self, view: View) -> Iterator[Cell]:
        for cell, sighting in self.sightings(view).items():
            ends = math.floor(sighting.distance - 0.15), math.ceil(sighting.distance + 0.15)
            steps = range(max(ends[0], 0), min(ends[1], self.motion.distances[cell]) + 1)
            yield from (cell + self.motion.way * step for step in steps)

    def check_rest(self, view: View) -> None:
        start = self.motion.start
        left_behind = start.box | dict.fromkeys(self.motion.distances, EMPTY)
        remnant = {HOLE, HOLE - self.motion.way} if self.leavers - set(self.sightings(view)) else set()
        require_scene(view, Scene(left_behind, start.angle), {*self.touched(view), *remnant})

    def lingers(self) -> bool:
        """Whether the last frame shows a shubble that is wholly outside."""
        return any(self.past_the_last_cell(c, self.last[c]) > OUTSIDE for c in self.leavers & set(self.last))

    def accept(self, view: View) -> None:
        self.steps, self.last = self.steps_to(view), self.sightings(view)
        for cell, sighting in self.last.items():
            self.furthest[cell] = max(self.furthest[cell], sighting.distance)
