"""The small records inside an entry, each as a phrase: "AT +1", "Burglar (easy, minimum 2)", "Punch +30"."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from cran_desktop.exchange.spreadsheets.names import Names, choose
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.cran.entries import SKILL_KINDS, Approach, Difficulty
from cran_desktop.rules.d100.entries import Grant
from cran_desktop.rules.model.effects import Modifier

ANYONE = "anyone"
ALL_DAMAGE = "all damage"
_MAX_PHRASE = 500
_AMOUNT = r"[-+−–]? ?[0-9]{1,9}"
_AGAINST = r"(?: (?:against|vs\.?) (?P<type>[^,]+|\".+\"))?"
_DIFFICULTIES = "|".join(get_args(get_args(Difficulty)[0]))


def _match(text: str, example: str, *forms: str) -> re.Match[str]:
    text = " ".join(text.split())
    for form in forms if len(text) <= _MAX_PHRASE else ():
        if found := re.fullmatch(form, text, re.IGNORECASE):
            return found
    raise Refusal(f"“{text[:60]}” cannot be read. Write it like {example}.")


def _amount(text: str) -> int:
    return int(re.sub("[−–]", "-", text).replace(" ", ""))


def _quoted(text: str) -> str:
    return f'"{text}"' if re.search("[;,()]", text) else text


def _write_effect(effect: Modifier, names: Names) -> str:
    damage_type = _quoted(effect.damage_type)
    if effect.stat == "immunity":
        return f"immune to {damage_type or ALL_DAMAGE}"
    against = f" against {damage_type}" if damage_type else ""
    return f"{names.stats.get(effect.stat, effect.stat)} {signed(effect.amount)}{against}"


def _read_effect(text: str, names: Names) -> Modifier:
    found = _match(
        text,
        "“AT +1”, “DR +2 against fire” or “immune to fire”",
        r"immun(?:e|ity) (?:to|against) (?P<type>[^,]+|\".+\")",
        rf"(?P<stat>[^,]+?):? ?(?P<amount>{_AMOUNT}){_AGAINST}",
        rf"(?P<amount>{_AMOUNT}) (?:to )?(?P<stat>[^,]+?){_AGAINST}",
    ).groupdict()
    damage_type = (found["type"] or "").strip('"')
    return Modifier(
        stat=choose(found.get("stat", "immunity"), names.stats),
        amount=_amount(found.get("amount", "0")),
        damage_type="" if damage_type.lower() == ALL_DAMAGE else damage_type,
    )


def _write_approach(approach: Approach, names: Names) -> str:
    minimum = f", minimum {approach.minimum}" if approach.minimum else ""
    return f"{names.name_of(approach.skill) or ANYONE} ({approach.difficulty}{minimum})"


def _read_approach(text: str, names: Names) -> Approach:
    level = r"(?:[,/ ]+(?:min(?:imum|\.)?(?: level)? ?)?(?P<minimum>[0-9]{1,9}))?"
    found = _match(
        text,
        "“Burglar (easy, minimum 2)” or “anyone (hard)”",
        rf"(?P<skill>.+?)(?: ?\(|:? )(?P<difficulty>{_DIFFICULTIES}){level}\)?",
        r"(?P<skill>.+?) \((?P<difficulty>[^(),]+), minimum (?P<minimum>[^()]+)\)",
        r"(?P<skill>.+)",
    ).groupdict()
    skill = found["skill"]
    is_anyone = skill.lower() == ANYONE and not names.knows(skill, SKILL_KINDS)
    minimum = found.get("minimum") or "0"
    if not re.fullmatch("[0-9]{1,9}", minimum):
        raise Refusal(f"The minimum “{minimum[:40]}” is not a whole number.")
    return Approach(
        skill="" if is_anyone else names.id_of(skill, SKILL_KINDS),
        difficulty=choose(found.get("difficulty", "average"), {one: one for one in _DIFFICULTIES.split("|")}),
        minimum=int(minimum),
    )


def _write_grant(grant: Grant, names: Names) -> str:
    speciality = f" ({_quoted(grant.speciality)})" if grant.speciality else ""
    return f"{names.name_of(grant.skill)}{speciality} {signed(grant.points)}"


def _read_grant(text: str, names: Names) -> Grant:
    found = _match(text, "“Punch +30” or “Language (French) +20”", rf"(.+?):? ?({_AMOUNT})")
    skill = found[1]
    speciality = ""
    if not names.knows(skill, ("skill",)) and (split := re.fullmatch(r'(.+?) ?\((".*"|[^()]*)\)', skill)):
        skill = split[1]
        speciality = split[2].strip('"')
    return Grant(skill=names.id_of(skill, ("skill",)), speciality=speciality, points=_amount(found[2]))


class Phrase(NamedTuple):
    write: Callable[[Any, Names], str]
    read: Callable[[str, Names], Any]


PHRASES: dict[type, Phrase] = {
    Modifier: Phrase(_write_effect, _read_effect),
    Approach: Phrase(_write_approach, _read_approach),
    Grant: Phrase(_write_grant, _read_grant),
}
