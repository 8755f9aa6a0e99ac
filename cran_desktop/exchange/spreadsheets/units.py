"""The units and coins that headings and cells name."""

import re
import unicodedata

from cran_desktop.exchange.spreadsheets.vocabulary import by_spelling
from cran_desktop.rules.core.quantities import UNITS

_COINS = by_spelling(
    {
        "gp": "gp, g, gold, gold piece, gold coin",
        "sp": "sp, silver, silver piece, silver coin",
        "cp": "cp, copper, copper piece, copper coin",
        "pp": "pp, platinum, platinum piece",
        "ep": "ep, electrum",
        "cr": "cr, credit",
        "$": "$, usd, dollar",
        "€": "€, eur, euro",
        "£": "£, gbp, pound",
        "¥": "¥, yen",
        "¢": "¢, ct, cent",
        "p": "p, pence, penny, pennies",
        **{coin: coin for coin in ("c", "s", "d", "gc", "kr", "kcr", "mcr", "crown", "shilling", "mark")},
    }
)
_EACH = re.compile(r"(?:\bper |/ ?)(?:item|unit|piece|ea|each)\b|\b(?:each|ea|apiece)\b")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_PLURAL = re.compile(r"(?<=\w)\(s\)")
_SPELLINGS = "|".join(
    re.escape(one) for one in {*UNITS, *_COINS, "coin"} - {"c", "s", "d", "p"} if one[0].isalpha()
)
_ONE_ENDING = rf"[\s,/_]+(?:(?:{_SPELLINGS})(?:(?<!s)s)?|each|ea)\b\.?|[\s,/_]*+[$€£¥¢#%'’\"]"
# Atomic groups, since Python before 3.11.5 gets "++" after a group wrong.
_ENDING = re.compile(rf"(.+?)((?>(?>{_ONE_ENDING})+)|\s+in \w+)")


def coin_named(text: str) -> str:
    """The usual short name of a known coin or a currency's sign, or "" for any other text."""
    if known := _COINS.get(text) or _COINS.get(text.removesuffix("s")):
        return known
    is_sign = 0 < len(text) <= 3 and unicodedata.category(text[-1]) == "Sc"
    return text if is_sign else ""


def bare_unit(text: str) -> str:
    """A unit without the words that add nothing: "in lbs. each" is "lbs"."""
    words = [word.strip(".") for word in re.split(r"[\s,_]+", _EACH.sub(" ", text.lower().replace("’", "'")))]
    words = list(dict.fromkeys(filter(None, words)))
    return " ".join([word for word in words if word != "in"] or words).lstrip("/")


def split_unit(heading: str) -> tuple[str, str]:
    """A heading in lower case, and its unit: "Weight (lb)", "Weight in lb" and "lb" all have "lb".

    Whatever else stands in brackets comes as a unit too, so that the caller cannot overlook it.
    """
    # An East Asian keyboard types full-width brackets.
    heading = unicodedata.normalize("NFKC", heading[:100])
    heading = _PLURAL.sub("s", " ".join(heading.lower().split()).rstrip(":*?"))
    said = _BRACKETS.findall(heading)
    name = _BRACKETS.sub(" ", heading).strip() or " ".join(said)
    if ending := _ENDING.fullmatch(name):
        name = ending[1]
        said.insert(0, ending[2])
    if is_unit(name.rstrip(".")):
        said.insert(0, name)
    return name, bare_unit(" ".join(said))


def is_unit(text: str) -> bool:
    """Whether it is a known unit or coin."""
    return text in UNITS or bool(coin_named(text))
