"""What an answer's header says: its language, its flags and the size that it claims."""

import re
from decimal import Decimal

from golfbench.importers.answers.claim import Claim
from golfbench.workspace.languages import Language, Languages

NUMBER = r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+|\d{1,12})(?:\.\d{1,9})?(?!\d)"
LENGTH = re.compile(rf"({NUMBER})\s*(?:UTF-8\s+|SBCS\s+)?(?:(bytes?|B)|chars?|characters?)\b", re.IGNORECASE)
ASIDE = r"\([^()]*\)|\[[^\[\]]*\]"
PAST_SIZE = (
    r"(?i)\b(was|were|from|previously|formerly|originally|before|saved|saving|thanks|or)\b[^()\[\],;]*"
)
# Commas and colons may be inside one, as in -MList::Util=sum,max.
FLAG = re.compile(r"""(?<![^\s(\[,'"+])--?(?:[^\W\d]|[0!¡])(?:[^\s,()\[\]'"]|,(?=[A-Za-z:]))*""")
NO_FLAG = re.compile(r"-(?!0[0-7]{0,3}$)[\d.]+%?|-bytes?")
UNIT = r"\s*(?:bytes?\s*|chars?\s*)?"
BONUS = r"(?:[*×x]\s*[\d.]+|[-−]\s*[\d.]+)"
# Each way to write a length, a bonus and a score.
BONUS_ARITHMETIC = (
    rf"(?P<length>{NUMBER}){UNIT}{BONUS}[^=]*=(?:.*=)?\s*(?P<score>{NUMBER})?",
    rf"(?P<score>{NUMBER}){UNIT}\(\s*(?P<length>{NUMBER}){UNIT}{BONUS}",
    rf"(?P<length>{NUMBER})(?P<score>)(?:\s*{BONUS}|{UNIT}{BONUS}\s*(?:%|(?:bytes? )?bonus))",
)


def halves(heading: str, languages: Languages) -> tuple[str, str]:
    """What names the language, and what gives the size."""
    if languages.called(heading):
        return heading, ""
    masked = FLAG.sub(lambda flag: "_" * len(flag[0]), heading)
    size = LENGTH.search(masked) or re.search(rf"{NUMBER}\W*$", masked)
    for comma in re.finditer(r"(?<!\d),|,(?!\d{3})|[:;]|\s[-–—]\s", masked):
        is_outside = masked.count("(", 0, comma.start()) == masked.count(")", 0, comma.start())
        if is_outside and not (size and size.re is LENGTH and size.end() <= comma.start()):
            return heading[: comma.start()].strip(), heading[comma.end() :]
    if size:
        return heading[: size.start()].strip(), heading[size.start() :]
    return heading, ""


def has_size(heading: str) -> bool:
    rest = re.sub(PAST_SIZE, " ", heading)
    return bool(LENGTH.search(rest) or re.search(rf"(?:[,:]|\s[-–—])\s*(?:score:? )?{NUMBER}[\d\W]*$", rest))


def plain_name(named: str) -> str:
    """Without its flags."""
    return " ".join(re.sub(r"(?<!\S)[-+]\S*|(?<=\w)(?=\()", " ", named).split()).strip(" (")


def language_in(named: str, languages: Languages) -> Language | None:
    """The language that the longest start of the name means. `Python 2` is not Python."""
    name = plain_name(named)
    for choice in (name, *name.split("/")):
        spaced = re.sub(r"(?i)^([a-z]{3,}) ?v?(\d)[.\dx]*\b", r"\1 \2", choice.strip())
        for words in (choice.split(), spaced.split()):
            if language := languages.called(" ".join(words)):
                return language
        for count in range(len(words), 0, -1):
            start = " ".join(words[:count])
            if language := languages.called(start) or languages.called(start.replace(" ", "")):
                return language
    return None


def flags_in(named: str, claimed: str, language: Language) -> list[str]:
    """They may follow the name, a comma or the size."""
    later = [word for word in FLAG.findall(claimed) if not NO_FLAG.fullmatch(word)]
    if language.has_letter_flags:
        words = [*re.sub(r"\((?!-).*?\)|\[.*?\]|[()]", " ", named).split()[1:], *later]
        letters = [word for word in words if not re.fullmatch(r"v?\d[\d.]*|\+|flags?|with", word)]
        return [*"".join(word.lstrip("-") for word in letters)]
    # Old posts pay for a flag, as in `48 + 1 (r flag)`.
    later += [f"-{letters}" for letters in re.findall(r"\(([A-Za-z]{1,3}) flags?\)", claimed)]
    flags = [*FLAG.findall(named), *re.findall(r"(?<!\S)-[1-9]\b", named), *later]
    return [*dict.fromkeys(flag if language.allows(flag) else flag.rstrip(":") for flag in flags)]


def numbers_in(text: str) -> list[Decimal]:
    return [*map(_number, re.findall(NUMBER, text))]


def claim_in(claimed: str, unit: str, *, has_bonus: bool) -> Claim | None:
    """`unit` is the one that the challenge scores by."""
    claimed = re.sub(PAST_SIZE, " ", FLAG.sub(_without_flag, claimed))
    for pattern in BONUS_ARITHMETIC:
        if found := re.search(pattern, claimed, re.IGNORECASE):
            score = _number(found["score"]) if found["score"] and has_bonus else None
            return Claim(_number(found["length"]), unit, score, names_bonus=True)
    score = None
    if has_bonus and (scored := re.search(rf"(?i)(?:=|\bscore:?)\s*({NUMBER})(?!.*=)", claimed)):
        score = _number(scored[1])
    outer = re.sub(ASIDE, " ", claimed)
    if "=" not in outer and (terms := re.search(rf"{NUMBER}(?:{UNIT}\+\s*{NUMBER})+", outer)):
        return Claim(sum(numbers_in(terms[0]), Decimal()), unit, score)
    if length := _length_in(claimed, unit):
        is_in_bits = bool(re.search(r"\d bits\b", claimed))
        return Claim(_number(length[1]), "bytes" if length[2] else "chars", score, is_in_bits=is_in_bits)
    numbers = numbers_in(outer) or numbers_in(claimed)
    if not numbers:
        return None
    if has_bonus:
        return Claim(score=numbers[-1])
    return Claim(numbers[-1], unit)


def _without_flag(flag: re.Match[str]) -> str:
    return flag[0] if NO_FLAG.fullmatch(flag[0]) else " "


def _length_in(claimed: str, unit: str) -> re.Match[str] | None:
    # Of `22/23 bytes`, the first belongs to the first code block.
    claimed = re.sub(rf"({NUMBER})/{NUMBER}", r"\1", claimed)
    # An aside counts only for a unit that the rest does not give, as in `5 chars (10 bytes)`.
    for wants_bytes in (unit == "bytes", unit != "bytes"):
        for text in (re.sub(ASIDE, " ", claimed), claimed):
            lengths = [match for match in LENGTH.finditer(text) if bool(match[2]) == wants_bytes]
            if not lengths:
                continue
            between = text[lengths[0].end() : lengths[-1].start()]
            are_versions = "=" not in between and re.search(r"/|version|\bfor\b", between + claimed)
            return lengths[0] if are_versions else lengths[-1]
    return None


def _number(text: str) -> Decimal:
    return Decimal(text.replace(",", ""))
