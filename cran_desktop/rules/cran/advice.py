"""What is allowed in a CRAN entry, but will not do what its GM probably means."""

from cran_desktop.rules.cran.body import HUMAN, Body
from cran_desktop.rules.cran.entries import Spell, Style
from cran_desktop.rules.cran.equipment import Armour, Weapon
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Entry


def advice(campaign: Campaign, entry: Entry) -> str:
    """A sentence for the GM who is editing the entry, or nothing if all is well."""
    match entry:
        case Style(weapons=(), unarmed=False):
            return "It covers nothing yet. Add its weapons, or tick Unarmed."
        case Style(two_handed=False):
            weapons = (campaign.find(Weapon, one) for one in entry.weapons)
            two_handed = [one.name for one in weapons if one and one.two_handed]
            if two_handed:
                return f"{two_handed[0]} needs both hands. Tick Two-handed, or the style does not cover it."
        case Weapon(thrown=True, max_range=0):
            return "Give it a max range, or it cannot be thrown."
        case Weapon(natural=False) if entry.belongs_to:
            return "Only a natural weapon is lost with a location. Tick Natural."
        case Weapon() if entry.area and entry.routine:
            return "An area takes a turn of its own, so it is no part of a routine."
        case Body(id=HUMAN.id):
            return "Every sheet that names no other body has this one. For one creature, duplicate it."
        case Weapon(natural=False) if not any(entry.id in one.weapons for one in campaign.offered(Style)):
            return "No fighting style covers it yet, so everyone uses it at level 0."
        case Spell(duration=0) if entry.effects:
            return "Give it a duration, or its effects never take hold."
        case Armour(covers=()):
            return "It covers no location, so it stops nothing."
    return ""
