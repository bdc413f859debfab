"""The Jinja environment that the report and `golf serve` share. It escapes all that goes into a page."""

import base64
import hashlib
import io
import re
from contextlib import suppress
from pathlib import Path

import jinja2

from golfbench.cases.sides import format_value
from golfbench.errors import GolfError
from golfbench.importers.code_golf.holes import LICENCE_FOLLOWS
from golfbench.importers.post.document import MARKUP
from golfbench.judge.outcome import PICTURES_NOTE
from golfbench.pictures.embedding import is_embedded
from golfbench.report import grids
from golfbench.report.cases import pixels_of
from golfbench.report.page import failures, text
from golfbench.report.page.figures import anchor, figure
from golfbench.score.scoring import step_of
from golfbench.text import counted, decoded, encoded, one_line, printable
from golfbench.workspace.challenge import Challenge

FOLDER = Path(__file__).parent


def new_environment(*more_folders: Path) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*more_folders, FOLDER]),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: "" if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    under_own_names = (
        *(printable, counted, decoded, encoded, figure, format_value, data_url, grids.shape_of),
        *(text.marked, text.prose, text.hex_dump, failures.around_cause),
    )
    environment.filters |= {function.__name__: function for function in under_own_names}
    environment.filters |= {
        "line": one_line,
        "script_hash": _script_hash,
        "picture_url": _picture_url,
        "grid_url": _grid_url,
        "statement": _statement,
    }
    environment.tests |= {
        "text": text.is_text,
        "grid": grids.is_grid,
        "page_text": _is_page_text,
        "picture": is_embedded,
        "web_address": text.is_web_address,
    }

    def files(*names: str) -> str:
        """Style sheets or scripts, as they are."""
        assert environment.loader
        return "\n".join(environment.loader.get_source(environment, name)[0] for name in names)

    environment.globals |= {
        "anchor": anchor,
        "diff_of": failures.diff_of,
        "files": files,
        "grids": grids,
        "licence_marker": LICENCE_FOLLOWS,
        "longest": text.LONGEST_SHOWN,
        "pictures_note": PICTURES_NOTE,
        "step_of": step_of,
    }
    return environment


def data_url(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _script_hash(script: str) -> str:
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def _picture_url(path: str) -> str:
    """Nothing if the cache has dropped the file."""
    with suppress(OSError):
        return data_url(Path(path).read_bytes(), "image/png")
    return ""


def _grid_url(grid: grids.Grid) -> str:
    pixels_of(grid).save(content := io.BytesIO(), "PNG", bits=4)
    return data_url(content.getvalue(), "image/png")


def _is_page_text(statement: str) -> bool:
    """As Markdown, the copied text of a page would lose its line breaks and its asterisks."""
    return not MARKUP.search(statement)


def _statement(challenge: Challenge) -> str:
    """Without its title, which the page has already."""
    with suppress(OSError, GolfError):
        return re.sub(r"\A\s*# .*\n", "", challenge.statement()).strip()
    return ""
