"""Ways of drawing the shubbles box that share no code with the reference's renderer or reader.

A place is column + row * 1j in the standard orientation. A figure is a place and the mark of what is there.
"""

import cmath
import io
import math
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from PIL import Image, ImageColor, ImageDraw
from reference.shubbles.solve import CELLS, HOLE, SLIDES, TURNS, box_of, can_fall, fall, slide

CENTRE = 3 + 2j
SIDES = (1, 1j, -1, -1j)
WALLS = tuple((c, way) for c in CELLS for way in SIDES if c + way not in (*CELLS, HOLE))
LID = (HOLE - 1j, 1j)

BLUES = ["blue", "#1f77b4", "royalblue", "navy", "dodgerblue", "#0000aa", "#55f", "steelblue", "deepskyblue"]
REDS = ["red", "#d62728", "crimson", "darkred", "tomato", "#aa0000", "#f55", "firebrick", "indianred"]
BLACKS = ["black", "black", "#111", "#222", "#333", "#1a1a2e"]
PAPERS = ["white", "white", "white", "#d9d9d9", "#eee", "ivory", "#fdf6e3", "#eaeaf2", "#ccc", "lightyellow"]


@dataclass(frozen=True)
class Style:
    """Lengths are in pixels, but for `radius`, which is in cells."""

    painter: str = "pen"
    width: int = 20
    height: int = 20
    margins: tuple = (10, 10, 10, 10)
    shape: str = "disc"
    radius: float = 0.38
    colours: tuple = ("blue", "red", "black")
    floor: str = "white"
    paper: str = "white"
    grid: str = "gray"
    grid_width: int = 1
    ruled: str = "cells"  # or the whole "page"
    wall: str = "black"
    wall_width: int = 3
    walls: tuple = WALLS
    figures_on_top: bool = False
    outlined: bool = False
    smoothing: int = 1
    axes: bool = False
    file: str = "PNG"
    stage: str = "tight"  # or a "square" in which the box can turn

    def colour(self, mark):
        return self.colours["ox@".index(mark)]

    def draw(self, figures, angle):
        image = PAINTERS[self.painter](self, figures, angle)
        return saved(with_axes(image) if self.axes else image, self.file)


def random_style(rng, *, turning=False):
    """An honest style. One for `turning` has a fixed stage, or else grows to fit each frame."""
    width = rng.choice([8, 9, 10, 12, 16, 20, rng.randint(8, 40), rng.randint(8, 30 if turning else 80)])
    height = rng.choice([width, width, width, max(8, round(width * rng.uniform(0.7, 1.5)))])
    side = min(width, height)
    grid_width = rng.choice([1, 1, max(1, side // 14)])
    heavy = grid_width + rng.randint(1, max(1, side // 7))
    grid, wall, wall_width = rng.choice(
        [
            (rng.choice(["gray", "#aaa", "#999"]), rng.choice(["black", "#222", "#432"]), heavy),
            (rng.choice(["gray", "#aaa", "#999"]), "black", grid_width),
            ("black", "black", max(heavy, 2 * grid_width)),
            ("#aaa", rng.choice(["#555", "saddlebrown", "darkgreen"]), heavy),
        ]
    )
    paper = rng.choice(PAPERS)
    margins = rng.choice([(0,) * 4, (width,) * 4, tuple(rng.randint(0, 4 * side) for _ in range(4))])
    style = Style(
        painter=rng.choice(list(PAINTERS)),
        width=width,
        height=height,
        margins=margins,
        shape=rng.choice(["disc", "disc", "square", "square", "diamond"]),
        radius=rng.choice([0.5, 0.5, 0.4, rng.uniform(0.3, 0.5)]),
        colours=(rng.choice(BLUES), rng.choice(REDS), rng.choice(BLACKS)),
        floor=rng.choice([paper, "white"]),
        paper=paper,
        grid=grid,
        grid_width=grid_width,
        ruled=rng.choice(["cells", "cells", "page"]),
        wall=wall,
        wall_width=wall_width,
        figures_on_top=rng.random() < 0.3,
        outlined=side > 15 and rng.random() < 0.3,
        smoothing=rng.choice([1, 1, 2, 3]),
        axes=min(margins) > 4 and rng.random() < 0.3,
        file=rng.choice(["PNG", "PPM", "GIF", "web GIF", "JPEG" if side > 11 else "BMP"]),
        stage=rng.choice(["tight", "square", "square"] if turning else ["tight", "tight", "square"]),
    )
    if style.painter == "tiles":
        style = replace(style, wall_width=rng.choice([heavy, heavy, side]))
    # Figures that fill their cells would paint over a thin wall.
    clear = (0.5 - style.radius) * side >= 1.5 or wall_width >= (5 if style.shape == "square" else 3)
    return style if clear else replace(style, figures_on_top=False)


def stage(style, angle):
    """The picture's size, and the pixel in the middle of the box."""
    cos, sin = (abs(f(math.radians(angle))) for f in (math.cos, math.sin))
    across, down = (7 * cos + 5 * sin, 7 * sin + 5 * cos) if style.stage == "tight" else (9, 9)
    left, top, right, bottom = (margin + (style.wall_width + 1) // 2 for margin in style.margins)
    width, height = round(across * style.width), round(down * style.height)
    return (left + width + right, top + height + bottom), complex(left + width / 2, top + height / 2)


def pen(style, figures, angle):
    """Shapes and strokes, as on a canvas. Oblong cells keep their width and height while the box turns."""
    (width, height), middle = stage(style, angle)
    zoom, turn = style.smoothing, cmath.rect(1, math.radians(angle))
    image = Image.new("RGB", (width * zoom, height * zoom), style.paper)
    draw = ImageDraw.Draw(image)

    def at(place):
        z = (place - CENTRE) * turn
        x, y = middle.real + z.real * style.width, middle.imag + z.imag * style.height
        return math.floor(x * zoom + 1e-6), math.floor(y * zoom + 1e-6)

    def stroke(cell, way, colour, thickness):
        ends = [at(cell + way * (1 + side) / 2) for side in (1j, -1j)]
        draw.line(sorted(ends), colour, thickness * zoom)

    def lines():
        page = [complex(x, y) for x in range(-4, 11) for y in range(-5, 10)]
        for cell in (page if style.ruled == "page" else CELLS) if style.grid else []:
            for way in SIDES:
                stroke(cell, way, style.grid, style.grid_width)
        for cell, way in style.walls:
            stroke(cell, way, style.wall, style.wall_width)

    def creatures():
        count, phase, size = {"disc": (24, 0, 1), "square": (4, 0.5, 2**0.5), "diamond": (4, 0, 1)}[
            style.shape
        ]
        rim = [cmath.rect(size * style.radius, math.tau * (n + phase) / count) for n in range(count)]
        for place, mark in figures:
            outline = "black" if style.outlined and (style.radius < 0.42 or style.wall_width > 2) else None
            draw.polygon([at(place + point) for point in rim], style.colour(mark), outline, zoom)

    for cell in CELLS:
        draw.polygon([at(cell + way * (1 + 1j) / 2) for way in SIDES], style.floor)
    for layer in (lines, creatures) if style.figures_on_top else (creatures, lines):
        layer()
    return image.resize((width, height), Image.Resampling.LANCZOS if zoom == 3 else Image.Resampling.BOX)


def shader(style, figures, angle):
    """A formula for each pixel, as in a golfed PPM. Each line lies on one side of its edge."""
    (width, height), middle = stage(style, angle)
    ys, xs = np.indices((height, width)) + 0.26
    z = (xs - middle.real) / style.width + 1j * (ys - middle.imag) / style.height
    z = z * cmath.rect(1, -math.radians(angle)) + CENTRE
    cells = np.round(z)
    inside = np.isin(cells, CELLS)
    across, down = (style.height, style.width) if round(angle / 90) % 2 else (style.width, style.height)
    pixels = np.empty((height, width, 3), np.uint8)
    pixels[:] = ImageColor.getrgb(style.paper)
    pixels[inside] = ImageColor.getrgb(style.floor)
    for place, mark in figures:
        x, y = np.abs(z.real - place.real), np.abs(z.imag - place.imag)
        far = (
            np.hypot(x, y)
            if style.shape == "disc"
            else x + y
            if style.shape == "diamond"
            else np.maximum(x, y)
        )
        pixels[far <= style.radius] = ImageColor.getrgb(style.colour(mark))
    x, y = ((z - cells).real + 0.5) * across, ((z - cells).imag + 0.5) * down
    if style.grid:
        ruled = (np.minimum(x, y) < style.grid_width) & (inside | (style.ruled == "page"))
        pixels[ruled] = ImageColor.getrgb(style.grid)
    start = -(style.wall_width // 2)
    for cell, way in style.walls:
        offset = z - cell - way / 2
        depth, along = (offset.real * across, offset.imag) if way.real else (offset.imag * down, offset.real)
        on_it = (depth >= start) & (depth < start + style.wall_width) & (np.abs(along) <= 0.5)
        pixels[on_it] = ImageColor.getrgb(style.wall)
    return Image.fromarray(pixels)


def sprite(style, figures, angle):
    """Tiles on a bitmap that is then turned whole, oblong cells and all. The wall lies outside the tiles."""
    w, h, thick = style.width, style.height, style.wall_width
    image = Image.new("RGB", (9 * w, 7 * h), style.paper)
    draw = ImageDraw.Draw(image)

    def tile(place, radius=0.5):
        x, y = place.real + 1.5, place.imag + 1.5
        return [round(v) for v in ((x - radius) * w, (y - radius) * h, (x + radius) * w, (y + radius) * h)]

    for cell in CELLS:
        draw.rectangle(tile(cell), style.floor)
    for place, mark in figures:
        (draw.rectangle if style.shape == "square" else draw.ellipse)(
            tile(place, style.radius), style.colour(mark)
        )
    for cell in CELLS if style.grid else []:
        draw.rectangle(tile(cell), None, style.grid)
    for cell, way in style.walls:
        left, top, right, bottom = tile(cell)
        bars = {
            1: (right, top, right + thick - 1, bottom),
            -1: (left - thick + 1, top, left, bottom),
            1j: (left, bottom, right, bottom + thick - 1),
            -1j: (left, top - thick + 1, right, top),
        }
        draw.rectangle(bars[way], style.wall)
    if style.stage == "square":
        side = 9 * max(w, h)
        square = Image.new("RGB", (side, side), style.paper)
        square.paste(image, ((side - 9 * w) // 2, (side - 7 * h) // 2))
        image = square
    resampling = [Image.Resampling.NEAREST, Image.Resampling.BILINEAR, Image.Resampling.BICUBIC]
    return image.rotate(
        -angle, resampling[style.smoothing - 1], style.stage == "tight", fillcolor=style.paper
    )


def tiles(style, figures, angle):
    """As golfers do it: a dark block under each cell makes the wall, and a light one cuts the hole."""
    w, h, thick = style.width, style.height, style.wall_width
    image = Image.new("RGB", (11 * w, 11 * h), style.paper)
    draw = ImageDraw.Draw(image)

    def tile(place, grown=0):
        x, y = round((place.real + 2) * w), round((place.imag + 3) * h)
        return x - grown, y - grown, x + w + grown, y + h + grown

    for cell in CELLS if style.walls else []:
        draw.rectangle(tile(cell, thick), style.wall)
    if LID not in style.walls:
        draw.rectangle(tile(HOLE), style.paper)
    for cell in CELLS:
        draw.rectangle(tile(cell), style.floor, style.grid)
    for place, mark in figures:
        shape = draw.rectangle if style.shape == "square" else draw.ellipse
        shape(tile(place), style.colour(mark), style.grid if style.outlined else None)
    return image.rotate(-angle, expand=w != h, fillcolor=style.paper)


PAINTERS = {"pen": pen, "shader": shader, "sprite": sprite, "tiles": tiles}


def bricks(box, angle, *, side, wall, floor):
    """A slab of 9 by 9 squares with white joints, in which whatever is not a cell or the hole is wall."""
    image = Image.new("RGB", (11 * side, 11 * side), "white")
    colours = {".": floor, "o": "blue", "x": "red", "@": "black", None: wall}
    for x, y in product(range(9), repeat=2):
        mark = (box | {HOLE: "."}).get(CENTRE + complex(x - 4, y - 4) * (-1j) ** (angle // 90))
        image.paste(colours[mark], (x * side, y * side, (x + 1) * side - 1, (y + 1) * side - 1))
    return image


def with_axes(image):
    """The picture as a plot: in a frame, with ticks, labels and a title."""
    page = Image.new("RGB", (image.width + 70, image.height + 65), "white")
    page.paste(image, (45, 30))
    draw, bottom = ImageDraw.Draw(page), 30 + image.height
    draw.rectangle((44, 29, 45 + image.width, bottom), None, "black")
    draw.text((50, 10), "Shubbles and Smoles", "black")
    for number, x in enumerate(range(50, 45 + image.width, 37)):
        draw.line((x, bottom, x, bottom + 4), "black")
        draw.text((x - 3, bottom + 7), str(number), "black")
    for number, y in enumerate(range(35, bottom, 37)):
        draw.line((40, y, 44, y), "black")
        draw.text((28, y - 6), str(number), "black")
    return page


def saved(image, kind):
    """The picture after a trip through a file. A web GIF has a fixed palette, and is dithered."""
    file = io.BytesIO()
    (image.convert("P") if kind == "web GIF" else image).save(file, kind.split()[-1])
    return Image.open(file).convert("RGB")


def figures_in(box):
    return [(cell, mark) for cell, mark in box.items() if mark != "."]


def script(text, *, degrees=9, cells=0.25, tick=50, second=1000, half_turn=180):
    """A film of a legal game: [figures, angle, milliseconds], in steps of so many degrees or cells."""
    state, moves = text.split("\n")
    box, gravity, angle = box_of(state), 1j, 0
    shots = [[figures_in(box), 0, second]]

    def glide(movers, way):
        count = round(1 / cells)
        for step in range(1, count + 1):
            figures = [(c + way * step / count * (c in movers), mark) for c, mark in figures_in(box)]
            shots.append([[figure for figure in figures if figure[0] != HOLE], angle, tick])

    for move in moves:
        start = len(shots)
        if move in SLIDES:
            glide([cell for cell in box if box[cell] == "@"], SLIDES[move])
            box = slide(box, gravity, SLIDES[move])
        else:
            turn = {"+": 90, "-": -90, "|": half_turn}[move]
            count = round(abs(turn) / degrees)
            shots += [[figures_in(box), angle + turn * (n + 1) / count, tick] for n in range(count)]
            gravity, angle = gravity * TURNS[move], angle + turn
            while movers := [cell for cell in box if can_fall(box, gravity, cell)]:
                glide(movers, gravity)
                box = fall(box, gravity)
        shots[-1][2] += max(0, second - tick * (len(shots) - start))
    return shots


def slideshow(text, **changes):
    return script(text, **{"degrees": 90, "cells": 1, "tick": 1000} | changes)
