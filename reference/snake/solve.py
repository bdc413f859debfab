"""A snake follows the wall on its left until it is stuck."""

Cell = complex  # column + row * 1j, so that a quarter turn is a multiplication
Maze = dict[Cell, str]

EAST, SOUTH, WEST, NORTH = 1, 1j, -1, -1j
LEFT, STRAIGHT, RIGHT = -1j, 1, 1j
ARROWS = {EAST: ">", SOUTH: "v", WEST: "<", NORTH: "^"}
LONGEST_SIDE, MOST_CELLS = 40, 800


def solve(text: str) -> str:
    """The maze with the snake drawn in it."""
    maze = parse(text)
    head, heading = start(maze), complex(EAST)
    while ways := free_ways(maze, head, heading):
        heading = ways[0]
        maze[head] = ARROWS[heading]
        head += heading
    maze[head] = "o"
    return "\n".join(
        "".join(maze[x + y * 1j] for x in range(len(line))) for y, line in enumerate(text.split("\n"))
    )


def free_ways(maze: Maze, head: Cell, heading: complex) -> list[complex]:
    """The directions in which the snake can go on, best first."""
    return [heading * turn for turn in (LEFT, STRAIGHT, RIGHT) if maze[head + heading * turn] == " "]


def start(maze: Maze) -> Cell:
    """The cell marked `o`."""
    return next(cell for cell in maze if maze[cell] == "o")


def parse(text: str) -> Maze:
    """The character in each cell."""
    return {x + y * 1j: mark for y, line in enumerate(text.split("\n")) for x, mark in enumerate(line)}


def validate(text: str) -> None:
    """Raise ValueError unless the text is a maze as the statement describes it."""
    lines = text.split("\n")
    width, height = len(lines[0]), len(lines)
    if any(len(line) != width for line in lines):
        raise ValueError("the lines are not equally long")
    if max(width, height) > LONGEST_SIDE or width * height > MOST_CELLS:
        raise ValueError(f"a maze has at most {LONGEST_SIDE} cells a side and {MOST_CELLS} in all")
    if set(text) - set("# o\n") or text.count("o") != 1:
        raise ValueError("a maze holds only '#', spaces and exactly one 'o'")
    if set(lines[0] + lines[-1] + "".join(line[0] + line[-1] for line in lines)) != {"#"}:
        raise ValueError("the first and last row and column must be walls")
    maze = parse(text)
    if maze[start(maze) + NORTH] != "#":
        raise ValueError("the cell north of the start must be a wall")
    if " " not in (maze[start(maze) + EAST], maze[start(maze) + SOUTH]):
        raise ValueError("the cell east or south of the start must be free")
