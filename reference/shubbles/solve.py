"""Turn a box of creatures and move the stot among them."""

Cell = complex  # column + row * 1j in the standard orientation, so that a turn is a multiplication
Box = dict[Cell, str]

SHAPE = (
    "######",
    " ######",
    " #####",
    "######",
    " ######",
)
CELLS = [x + y * 1j for y, row in enumerate(SHAPE) for x, mark in enumerate(row) if mark == "#"]
DOWN = 1j
HOLE = CELLS[28 - 1] + DOWN  # the place just outside the opening

EMPTY, SHUBBLE, SMOLE, STOT = ".", "o", "x", "@"
CREATURES = (SHUBBLE, SMOLE)
# Turning the box clockwise turns gravity anticlockwise, as seen from inside.
TURNS = {"+": -1j, "-": 1j, "|": -1}
SLIDES = {"<": -1, ">": 1, "^": -1j, "v": 1j}
MOST_MOVES = 20


class Illegal(Exception):
    """A move that is not allowed, or that loses a smole."""


def solve(text: str) -> str:
    """The final state, or `!`."""
    try:
        box, _ = play(text)
    except Illegal:
        return "!"
    return state_of(box)


def play(text: str) -> tuple[Box, complex]:
    """The box after all the moves, and the direction of gravity in it."""
    state, moves = text.split("\n")
    box, gravity = box_of(state), DOWN
    for move in moves:
        box, gravity = apply(box, gravity, move)
    return box, gravity


def apply(box: Box, gravity: complex, move: str) -> tuple[Box, complex]:
    """The box at rest after one move, and the direction of gravity in it."""
    if move in SLIDES:
        return slide(box, gravity, SLIDES[move]), gravity
    gravity *= TURNS[move]
    while (fallen := fall(box, gravity)) != box:
        box = fallen
    return box, gravity


def slide(box: Box, gravity: complex, way: complex) -> Box:
    """The box with the stot moved one cell."""
    stot = next(cell for cell in box if box[cell] == STOT)
    if box.get(stot + way) != EMPTY:
        raise Illegal("the stot's way is blocked")
    if box.get(stot - gravity) in CREATURES:
        raise Illegal("a creature rests on the stot")
    return box | {stot: EMPTY, stot + way: STOT}


def fall(box: Box, gravity: complex) -> Box:
    """The box after each creature that can fall has fallen one cell."""
    falling = [cell for cell in box if can_fall(box, gravity, cell)]
    moved = {cell + gravity: box[cell] for cell in falling}
    if moved.pop(HOLE, None) == SMOLE:
        raise Illegal("a smole leaves")
    return box | dict.fromkeys(falling, EMPTY) | moved


def can_fall(box: Box, gravity: complex, cell: Cell) -> bool:
    """Whether the cell holds a creature above the hole, an empty cell or a creature that falls."""
    below = cell + gravity
    if box.get(cell) not in CREATURES:
        return False
    return below == HOLE or box.get(below) == EMPTY or can_fall(box, gravity, below)


def box_of(state: str) -> Box:
    return dict(zip(CELLS, state, strict=True))


def state_of(box: Box) -> str:
    return "".join(box[cell] for cell in CELLS)


def validate(text: str) -> None:
    """Raise ValueError unless the text is a state at rest and a line of moves."""
    if text.count("\n") != 1:
        raise ValueError("an input is two lines, a state and the moves; the second may be empty")
    state, moves = text.split("\n")
    if len(state) != len(CELLS) or set(state) - {EMPTY, SHUBBLE, SMOLE, STOT}:
        raise ValueError(f"a state is {len(CELLS)} of the characters . o x @")
    if state.count(SMOLE) != 2 or state.count(STOT) != 1:
        raise ValueError("a state has exactly two smoles and one stot")
    box = box_of(state)
    if any(can_fall(box, DOWN, cell) for cell in box):
        raise ValueError("the state is not at rest")
    if len(moves) > MOST_MOVES or set(moves) - {*TURNS, *SLIDES}:
        raise ValueError(f"the moves are at most {MOST_MOVES} of the characters + - | < > ^ v")
