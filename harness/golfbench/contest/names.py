"""What a player may be called."""

import re
import unicodedata

from golfbench.errors import GolfError

LONGEST_NAME = 32
#: Fillers, joiners and variation selectors, which count as letters or marks but show nothing.
BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
#: Cyrillic and Greek letters that can pass for Latin ones, as they are or as capitals.
LOOKALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")


def tidy_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed[: 10 * LONGEST_NAME]).split())
    if len(name) > LONGEST_NAME or not name.isprintable() or not any(map(str.isalnum, name_key(name))):
        raise GolfError(
            f"a name has 1 to {LONGEST_NAME} visible characters, with a letter or a digit among them"
        )
    return name


def name_key(name: str) -> str:
    """Names with the same key are too alike to tell apart on a board, as "Ann Lee" and "ann-lee" are."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    # A mark can be a vowel, as in Devanagari.
    shown = [sign for sign in folded if unicodedata.category(sign)[0] in "LMN" and not BLANK.match(sign)]
    return "".join(shown).translate(LOOKALIKES)
