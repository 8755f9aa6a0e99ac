"""The d100 lists in spreadsheets: the words that GMs use for them, and the phrase for a culture's skills."""

from cran_desktop.exchange.spreadsheets.list_format import Dialect
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.exchange.spreadsheets.phrases import AMOUNT, Phrase, guarded, match_phrase, read_amount
from cran_desktop.exchange.spreadsheets.template_phrases import WITH_TEXT, row_phrases
from cran_desktop.exchange.spreadsheets.vocabulary import Vocabulary
from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.d100.entries import Grant
from cran_desktop.rules.d100.making.templates import Service, Share
from cran_desktop.rules.model.templates import KitItem

_VOCABULARY = Vocabulary(
    lists={
        "weapon": "arms",
        "armour": "armor, armors",
        "gear": "equipment, kit",
        "career": "profession, professions, occupation, occupations",
        "object": "vehicle, vehicles",
        "manoeuvre": "maneuver, maneuvers, manoeuver",
    },
    headings={
        "speed": "max speed",
        "magazine": "mag, clip, capacity, shots, rounds, magazine size",
        "burst": "burst size, rounds per burst",
        "to_hit": "hit, accuracy, acc, hit bonus, to hit bonus, attack bonus",
        "armour": "protection, points, armour points, armour value, rating, ap, dr",
        "aptitude": "characteristic, stat, attribute",
        "category": "group, type",
        "defence": "defence bonus",
        "structure": "structure points, hp, hit points",
        "endurance": "end, hp, hit points, hitpoints",
        "reflexes": "ref",
    },
)
_SKILL = ("skill",)


def _write_grant(grant: Grant, names: Names) -> str:
    speciality = f" ({guarded(grant.speciality)})" if grant.speciality else ""
    return f"{names.name_of(grant.skill)}{speciality} {signed(grant.points)}"


def _read_grant(text: str, names: Names) -> Grant:
    found = match_phrase(text, "“Punch +30” or “Language (French) +20”", rf"(.+?):? ?({AMOUNT})")
    skill = found[1]
    speciality = ""
    if not names.knows(skill, _SKILL) and (parts := WITH_TEXT.fullmatch(skill)):
        skill = parts[1]
        speciality = parts[2].strip('"')
    return Grant(skill=names.id_of(skill, _SKILL), speciality=speciality, points=read_amount(found[2]))


DIALECT = Dialect(
    _VOCABULARY, phrases={Grant: Phrase(_write_grant, _read_grant), **row_phrases(KitItem, Share, Service)}
)
