"""The files that a process left in its folder, read from the archive that carried them out."""

import io
import tarfile
from pathlib import PurePosixPath

from golfbench.authoring import Wrong
from golfbench.system.box import SCRATCH_BYTES


def unpack(archive: bytes) -> dict[str, bytes | None]:
    """Each file's content by name; None for a link or anything else that is not a plain file."""
    files: dict[str, bytes | None] = {}
    if not archive:
        return files
    room = SCRATCH_BYTES
    try:
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r:") as tar:
            for member in tar:
                name = PurePosixPath(member.name)
                room -= member.size
                if room < 0 or name.is_absolute() or ".." in name.parts:
                    raise tarfile.TarError
                if member.isreg() and (file := tar.extractfile(member)):
                    files[str(name)] = file.read()
                elif not member.isdir():
                    files[str(name)] = None
    except tarfile.TarError:
        raise Wrong(
            f"the files that it left are unreadable, or larger than {SCRATCH_BYTES >> 20} MiB"
        ) from None
    return files
