"""Save the expected and the actual picture as one file, outside the workspace."""

import io

from PIL import Image, ImageDraw

from golfbench.atomic import replace_file
from golfbench.authoring import Frame
from golfbench.cache import cache_folder
from golfbench.files import digest

SIDE, MARGIN, CAPTION = 400, 12, 28


def save_side_by_side(expected: Frame | None, actual: Frame | None) -> str:
    """The file's path; nothing if it cannot be written."""
    sheet = Image.new("RGB", (2 * SIDE + 3 * MARGIN, SIDE + CAPTION + 2 * MARGIN), "#ddd")
    for column, (caption, frame) in enumerate({"expected": expected, "actual": actual}.items()):
        left = MARGIN + column * (SIDE + MARGIN)
        if frame:
            sheet.paste(_fitted(frame.image), (left, MARGIN + CAPTION))
        else:
            caption += ": none"
        ImageDraw.Draw(sheet).text((left, MARGIN), caption, "black", font_size=16)
    content = io.BytesIO()
    sheet.save(content, "PNG")
    path = cache_folder() / "pictures" / f"{digest(content.getvalue())[:12]}.png"
    try:
        replace_file(path, content.getvalue())
    except OSError:
        return ""
    return str(path)


def _fitted(picture: Image.Image) -> Image.Image:
    """A small one grows by a whole factor, so that its pixels stay sharp."""
    scale, style = SIDE / max(picture.size), Image.Resampling.BOX
    if scale >= 1:
        scale, style = int(scale), Image.Resampling.NEAREST
    return picture.resize((max(1, int(picture.width * scale)), max(1, int(picture.height * scale))), style)
