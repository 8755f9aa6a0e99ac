"""The small records inside an entry, each as a phrase such as "Armour +2 against fire"."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from cran_desktop.exchange.spreadsheets.grids import quoted
from cran_desktop.exchange.spreadsheets.names import Names, choose
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.model.effects import Modifier

AMOUNT = r"[-+−–]? ?[0-9]{1,9}"
_ALL_DAMAGE = "all damage"
_MAX_PHRASE = 500
_AGAINST = r"(?: (?:against|vs\.?) (?P<type>[^,]+|\".+\"))?"


class Phrase(NamedTuple):
    """How one type of record is written in a cell, and read from one. `read` raises Refusal."""

    write: Callable[[Any, Names], str]
    read: Callable[[str, Names], Any]


def match_phrase(text: str, example: str, *forms: str) -> re.Match[str]:
    """The first of some patterns that the whole text fits. Raises Refusal, with the example, if none does."""
    text = " ".join(text.split())
    if len(text) <= _MAX_PHRASE:
        for form in forms:
            if found := re.fullmatch(form, text, re.IGNORECASE):
                return found
    raise Refusal(f"{quoted(text)} cannot be read. Write it like {example}.")


def read_amount(text: str) -> int:
    """The number that fitted `AMOUNT`."""
    return int(re.sub("[−–]", "-", text).replace(" ", ""))


def guarded(text: str) -> str:
    """A text for inside a phrase: in quotation marks if it holds a mark that would part it."""
    return f'"{text}"' if re.search("[;,()]", text) else text


def _write_modifier(modifier: Modifier, names: Names) -> str:
    damage_type = guarded(modifier.damage_type)
    if modifier.stat == "immunity":
        return f"immune to {damage_type or _ALL_DAMAGE}"
    against = f" against {damage_type}" if damage_type else ""
    return f"{names.stats.get(modifier.stat, modifier.stat)} {signed(modifier.amount)}{against}"


def _read_modifier(text: str, names: Names) -> Modifier:
    stat = next(iter(names.stats.values()), "")
    found = match_phrase(
        text,
        f"“{stat} +1” or “immune to fire”",
        r"immun(?:e|ity) (?:to|against) (?P<type>[^,]+|\".+\")",
        rf"(?P<stat>[^,]+?):? ?(?P<amount>{AMOUNT}){_AGAINST}",
        rf"(?P<amount>{AMOUNT}) (?:to )?(?P<stat>[^,]+?){_AGAINST}",
    ).groupdict()
    damage_type = (found["type"] or "").strip('"')
    return Modifier(
        stat=choose(found.get("stat", "immunity"), names.stats),
        amount=read_amount(found.get("amount", "0")),
        damage_type="" if damage_type.lower() == _ALL_DAMAGE else damage_type,
    )


COMMON_PHRASES: dict[type, Phrase] = {Modifier: Phrase(_write_modifier, _read_modifier)}
