"""A diff by characters, for programs that are mostly one line."""

import re
from collections.abc import Callable

from click import style

from golfbench.report.diff import aligned
from golfbench.text import printable

MOST_COMPARED = 400_000_000  # the product of two lengths; matching takes quadratic time
LEAST_IN_COMMON = 0.35  # with less, marks in place hide more than they show, so whole lines are given
PIECE = re.compile(r"\d[\d.]*|\w+|\n[ \t]*|.", re.DOTALL)
Piece = tuple[str, str]  # old and new; equal where nothing changed


def pieces(old: str, new: str) -> list[Piece]:
    """Tokens are matched first, so that a change is not scattered over stray equal letters."""
    found: list[Piece] = []
    for was, now in _matched(PIECE.findall(old), PIECE.findall(new)):
        is_word = was != now and was.isalpha() and now.isalpha() and min(len(was), len(now)) > 3
        if is_word and (was in now or now in was):
            found += _matched([*was], [*now])
        else:
            found.append((was, now))
    return found


def _matched(old: list[str], new: list[str]) -> list[Piece]:
    if len(old) * len(new) > MOST_COMPARED:
        return [("".join(old), "".join(new))]
    return [("".join(was), "".join(now)) for was, now in aligned(old, new)]


def char_diff(old: str, new: str, is_doubtful: Callable[[str], bool] = lambda _: False) -> str:
    """The text once, with `[-removed-]` and `{+added+}` in place, and `⚠` after a doubtful change."""
    found = pieces(old, new)
    if "\n" in old and sum(len(was) for was, now in found if was == now) < LEAST_IN_COMMON * len(old):
        return _whole_lines(old, new, is_doubtful)
    text = ""
    for was, now in found:
        if was == now:
            text += printable(was)
            continue
        if was:
            text += style(f"[-{_visible(was, '↵')}-]", fg="red")
        if now:  # only an added newline also breaks the line, so that the text has the new layout
            text += style("{+" + _visible(now, "↵\n") + "+}", fg="green")
        if is_doubtful(f"{was} {now}"):
            text += style("⚠", fg="yellow")
    return text


def _visible(text: str, newline: str) -> str:
    shown = printable(text).replace("\n", newline)
    if text.strip():
        return shown
    return shown.replace(" ", "·")


def _whole_lines(old: str, new: str, is_doubtful: Callable[[str], bool]) -> str:
    lines = [style(f"- {printable(line)}", fg="red") for line in old.split("\n")]
    for line in new.split("\n"):
        lines.append(style(f"+ {printable(line)}", fg="green"))
        if is_doubtful(line):
            lines[-1] += " ⚠"
    return "\n".join(lines)
