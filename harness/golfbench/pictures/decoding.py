"""Decode the picture that an entry printed or left as a file, within limits."""

import io

from PIL import Image, UnidentifiedImageError

from golfbench.authoring import Frame, Wrong
from golfbench.system.archive import unpack

MOST_PIXELS = 4_200_000  # a frame; 2048 by 2048 fits
MOST_FRAMES = 5_000
MOST_PIXELS_IN_ALL = 1_000_000_000
MOST_PACKED_BYTES = 128 << 20
NOT_RASTER = ("EPS", "WMF")  # Pillow would hand these to other programs


class NoPicture(Wrong):
    """There is nothing that could be a picture."""


class TooLarge(Wrong):
    """A picture is past a limit."""

    is_limit = True


class Film:
    """Frames, added one by one within the limits."""

    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self._pixels = self._packed = 0

    def admit(self, size: tuple[int, int]) -> None:
        self._pixels += size[0] * size[1]
        if size[0] * size[1] > MOST_PIXELS:
            raise TooLarge(f"the picture is {size[0]} by {size[1]}; the limit is {MOST_PIXELS:,} pixels")
        if len(self.frames) >= MOST_FRAMES:
            raise TooLarge(f"the picture has more than {MOST_FRAMES:,} frames")
        if self._pixels > MOST_PIXELS_IN_ALL:
            raise TooLarge(f"the frames have more than {MOST_PIXELS_IN_ALL:,} pixels in all")
        if self._packed > MOST_PACKED_BYTES:
            raise TooLarge(f"the frames take more than {MOST_PACKED_BYTES >> 20} MiB when compressed")

    def add(self, image: Image.Image, duration: float) -> None:
        self.frames.append(Frame(image, duration))
        self._packed += len(self.frames[-1].packed)


def frames_of(stdout: bytes, archive: bytes) -> list[Frame]:
    files = unpack(archive)
    if stdout.strip():
        try:
            return decode(stdout, "standard output")
        except NoPicture:
            if not files:
                raise
    if not files:
        raise Wrong("no picture: standard output is empty, and no file was left in the folder")
    if len(files) > 1:
        raise Wrong(
            f"it left {len(files)} files ({', '.join(sorted(files)[:5])}); the picture must be the only one"
        )
    ((name, content),) = files.items()
    if content is None:
        raise Wrong(f"{name} is a link or a special file; the picture must be a plain file")
    return decode(content, name)


def decode(content: bytes, origin: str) -> list[Frame]:
    Image.init()
    film = Film()
    try:
        with Image.open(
            io.BytesIO(content), formats=[kind for kind in Image.ID if kind not in NOT_RASTER]
        ) as image:
            film.admit(image.size)
            count = getattr(image, "n_frames", 1)
            if count > MOST_FRAMES:
                raise TooLarge(f"the picture has {count:,} frames; the limit is {MOST_FRAMES:,}")
            if count * image.width * image.height > MOST_PIXELS_IN_ALL:
                raise TooLarge(f"the frames have more than {MOST_PIXELS_IN_ALL:,} pixels in all")
            for index in range(count):
                if index:
                    image.seek(index)
                    film.admit(image.size)
                film.add(on_white(image), float(image.info.get("duration") or 0))
    except Wrong:
        raise
    except UnidentifiedImageError:
        raise NoPicture(f"{origin} is not an image in a known format, or its header is cut short") from None
    except Image.DecompressionBombError:
        raise TooLarge(f"the picture has more than {MOST_PIXELS:,} pixels") from None
    except Exception as error:  # each of Pillow's decoders has errors of its own
        raise Wrong(f"{origin} is a truncated or damaged image: {error}") from None
    return film.frames


def on_white(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image.convert("RGB")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
