"""Put a stop where each door would hit its wall."""

from typing import NamedTuple

Cell = complex  # column + row * 1j, so that a quarter turn is a multiplication
Room = dict[Cell, str]

WALLS = ("+", "-", "|")
DIRECTIONS = (1, 1j, -1, -1j)
SLANTS = {1 + 1j: "\\", -1 - 1j: "\\", 1 - 1j: "/", -1 + 1j: "/"}
CLOCKWISE, ANTICLOCKWISE = 1j, -1j
WIDEST, TALLEST, LONGEST_DOOR = 60, 30, 8


class Door(NamedTuple):
    hinge: Cell
    diagonal: complex
    length: int


def solve(text: str) -> str:
    """The room with its stops."""
    room = parse(text)
    room |= {stop(room, door): "." for door in doors(room)}
    return "\n".join(
        "".join(room[x + y * 1j] for x in range(len(line))) for y, line in enumerate(text.split("\n"))
    )


def doors(room: Room) -> list[Door]:
    """The door of each hinge."""
    return [door_of(room, hinge) for hinge in room if room[hinge] == "X"]


def door_of(room: Room, hinge: Cell) -> Door:
    """The one diagonal of matching slant that starts next to the hinge."""
    found = [Door(hinge, way, n) for way, slant in SLANTS.items() if (n := run(room, hinge, way, slant))]
    require(len(found) == 1, hinge, "must have exactly one door")
    return found[0]


def doorway(room: Room, door: Door) -> complex:
    """The one direction with as many spaces as the door is long, and then a wall."""
    hinge, _, n = door
    found = [
        way
        for way in DIRECTIONS
        if run(room, hinge, way, " ") == n and room.get(hinge + (n + 1) * way) in WALLS
    ]
    require(len(found) == 1, hinge, "must have exactly one doorway")
    return found[0]


def stop(room: Room, door: Door) -> Cell:
    """The cell beside the first wall that the door meets as it swings on."""
    hinge, diagonal, n = door
    closed = doorway(room, door)
    turn = CLOCKWISE if (diagonal / closed).imag > 0 else ANTICLOCKWISE
    walls = [closed * turn**quarters for quarters in (1, 2, 3)]
    walls = [way for way in walls if room.get(hinge + way) in WALLS]
    require(bool(walls), hinge, "has no wall for its door to hit")
    wall = walls[0]
    is_wide_open = (diagonal / closed).real < 0
    require(not (is_wide_open and wall == closed * turn), hinge, "has a wall between doorway and door")
    require(run(room, hinge, wall, *WALLS) >= n, hinge, "has a stopping wall shorter than its door")
    return hinge + n * wall + wall / turn


def run(room: Room, start: Cell, way: complex, *marks: str) -> int:
    """How many cells in a row, going this way from the start, hold one of the marks."""
    count = 0
    while room.get(start + (count + 1) * way) in marks:
        count += 1
    return count


def parse(text: str) -> Room:
    """The character in each cell."""
    return {x + y * 1j: mark for y, line in enumerate(text.split("\n")) for x, mark in enumerate(line)}


def require(holds: bool, hinge: Cell, complaint: str) -> None:
    if not holds:
        raise ValueError(f"the hinge in line {hinge.imag + 1:.0f}, column {hinge.real + 1:.0f} {complaint}")


def validate(text: str) -> None:
    """Raise ValueError unless the text is an unambiguous room."""
    lines = text.split("\n")
    if any(len(line) != len(lines[0]) for line in lines):
        raise ValueError("the lines are not equally long; trailing spaces count")
    if len(lines[0]) > WIDEST or len(lines) > TALLEST:
        raise ValueError(f"a room is at most {WIDEST} by {TALLEST}")
    if set(text) - set("+-|X/\\ \n") or "X" not in text:
        raise ValueError("a room holds only walls, spaces, hinges and doors, and at least one hinge")
    room = parse(text)
    hung = doors(room)
    leaves = [hinge + step * diagonal for hinge, diagonal, n in hung for step in range(1, n + 1)]
    if not len(leaves) == len(set(leaves)) == text.count("/") + text.count("\\"):
        raise ValueError("each door cell must belong to exactly one hinge")
    taken: set[Cell] = set()
    for door in hung:
        require(2 <= door.length <= LONGEST_DOOR, door.hinge, f"needs a door of 2 to {LONGEST_DOOR} cells")
        closed = doorway(room, door)
        taken |= {door.hinge + step * closed for step in range(1, door.length + 1)}
    for door in hung:
        cell = stop(room, door)
        require(room.get(cell) == " " and cell not in taken, door.hinge, "has no free space for its stop")
        taken.add(cell)
