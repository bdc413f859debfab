"""Frames as an image file."""

import io
from collections.abc import Sequence

from PIL import Image

from golfbench.authoring import Frame
from golfbench.errors import GolfError


def encode_frames(frames: Sequence[Frame], extension: str) -> bytes:
    kind = Image.registered_extensions().get(extension.lower(), "")
    first, *rest = (frame.image for frame in frames)
    what, usable, timing = "a picture", Image.SAVE, {}
    if rest:
        what, usable = "an animation", Image.SAVE_ALL
        durations = [frame.duration for frame in frames]
        timing = {"save_all": True, "append_images": rest, "loop": 0, "duration": durations}
    content = io.BytesIO()
    try:
        if kind not in usable:
            raise ValueError
        first.save(content, kind, lossless=True, quality=95, **timing)
    except (ValueError, OSError):
        raise GolfError(f"{what} cannot be saved as '{extension}'; use .gif, .png or .webp") from None
    return content.getvalue()
