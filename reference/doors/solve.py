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
    """Each diagonal of matching slant that starts next to a hinge."""
    hinges = [cell for cell in room if room[cell] == "X"]
    diagonals = [Door(hinge, way, run(room, hinge, way, SLANTS[way])) for hinge in hinges for way in SLANTS]
    return [door for door in diagonals if door.length]


def doorways(room: Room, door: Door) -> list[complex]:
    """The directions with as many spaces as the door is long, and then a wall."""
    hinge, _, n = door
    return [
        way
        for way in DIRECTIONS
        if run(room, hinge, way, " ") == n and room.get(hinge + (n + 1) * way) in WALLS
    ]


def swing(door: Door, doorway: complex) -> complex:
    """The quarter turn that leads the short way from the doorway to the door."""
    return CLOCKWISE if (door.diagonal / doorway).imag > 0 else ANTICLOCKWISE


def walls_met(room: Room, door: Door, doorway: complex) -> list[complex]:
    """The directions with a wall next to the hinge, in the order in which the door swings to them."""
    ways = [doorway * swing(door, doorway) ** quarters for quarters in (1, 2, 3)]
    return [way for way in ways if room.get(door.hinge + way) in WALLS]


def stop(room: Room, door: Door) -> Cell:
    """The cell beside the first wall that the door meets, on the side from which it comes."""
    [doorway] = doorways(room, door)
    wall = walls_met(room, door, doorway)[0]
    return door.hinge + door.length * wall + wall / swing(door, doorway)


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
    for hinge in (cell for cell in room if room[cell] == "X"):
        require(sum(door.hinge == hinge for door in hung) == 1, hinge, "must have exactly one door")
    leaves = [hinge + step * diagonal for hinge, diagonal, n in hung for step in range(1, n + 1)]
    if not len(leaves) == len(set(leaves)) == text.count("/") + text.count("\\"):
        raise ValueError("each door cell must belong to exactly one hinge")
    taken: set[Cell] = set()
    for door in hung:
        validate_door(room, door)
        taken |= {door.hinge + step * doorways(room, door)[0] for step in range(1, door.length + 1)}
    for door in hung:
        cell = stop(room, door)
        require(room.get(cell) == " " and cell not in taken, door.hinge, "has no free space for its stop")
        taken.add(cell)


def validate_door(room: Room, door: Door) -> None:
    hinge, diagonal, n = door
    require(2 <= n <= LONGEST_DOOR, hinge, f"needs a door of 2 to {LONGEST_DOOR} cells")
    require(len(doorways(room, door)) == 1, hinge, "must have exactly one doorway")
    [doorway] = doorways(room, door)
    require(bool(walls := walls_met(room, door, doorway)), hinge, "has no wall for its door to hit")
    is_past_the_wall = (diagonal / doorway).real < 0 and walls[0] == doorway * swing(door, doorway)
    require(not is_past_the_wall, hinge, "has a wall between doorway and door")
    require(run(room, hinge, walls[0], *WALLS) >= n, hinge, "has a stopping wall shorter than its door")
