"""What a player may be called."""

import unicodedata

from golfbench.errors import GolfError

LONGEST_NAME = 32
BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"  # Hangul's fillers, which count as letters but show nothing


def tidy_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed[: 10 * LONGEST_NAME]).split())
    if len(name) > LONGEST_NAME or not name.isprintable() or not name_key(name):
        raise GolfError(
            f"a name has 1 to {LONGEST_NAME} visible characters, with a letter or a digit among them"
        )
    return name


def name_key(name: str) -> str:
    """Names with the same key are too alike to tell apart on a board, as "Ann Lee" and "ann-lee" are."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in folded if letter.isalnum() and letter not in BLANK_LETTERS)
