"""Giving a character another body, and what on a sheet does not fit the body that it has."""

from dataclasses import replace

from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.cran.body import HANDS, HUMAN, Injury
from cran_desktop.rules.cran.character import arms, stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.equipment import Item
from cran_desktop.rules.interface.grounding import grounded
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import is_flying


def with_body(campaign: Campaign, character: Character, body_id: str) -> Character:
    """The character in another body. Every wound is kept, and what no hand can hold is put away."""
    if body_id == (character.body or HUMAN.id):
        return character
    reshaped = replace(character, body="" if body_id == HUMAN.id else body_id)
    for item in _in_no_hand(campaign, reshaped):
        reshaped = reshaped.with_item(replace(item, place="pack"))
    loses_wings = stats.can_fly(campaign, character) and not stats.can_fly(campaign, reshaped)
    return grounded(reshaped) if loses_wings else reshaped


def _in_no_hand(campaign: Campaign, character: Character) -> list[Item]:
    """The items that are in a hand that the body lacks. A natural weapon needs none."""
    hands = stats.body_of(campaign, character).hands
    unheld = (one for one in character.items if one.place in HANDS and one.place not in hands)
    return [
        one for one in unheld if not ((weapon := arms.weapon_of(campaign, character, one)) and weapon.natural)
    ]


def _set_aside(campaign: Campaign, character: Character) -> list[Injury]:
    counting = stats.injuries(campaign, character)
    return [one for one in character.wounds.injuries if one not in counting]


def consequences(campaign: Campaign, before: Character, after: Character) -> list[Message]:
    """What else a change of body does, each in a few words."""
    was_aside = _set_aside(campaign, before)
    is_aside = _set_aside(campaign, after)
    told = []
    for injury in after.wounds.injuries:
        if injury in is_aside and injury not in was_aside:
            aside = message("cran.body.wound_aside", "the wound to the {location} is kept but does not count")
            told.append(aside.filled(location=injury.location))
        elif injury in was_aside and injury not in is_aside:
            again = message("cran.body.wound_again", "the wound to the {location} counts again")
            told.append(again.filled(location=injury.location))
    for item in before.items:
        thing = stats.thing_of(campaign, item)
        if thing and item not in after.items:
            told.append(
                message("cran.body.packed", "the {thing:lower} is put away", thing=thing.named("thing"))
            )
    if is_flying(before) and not is_flying(after):
        told.append(message("cran.body.grounded", "the flight ends"))
    return told


def misfits(campaign: Campaign, character: Character) -> list[str]:
    """A sentence on each wound, thing and natural weapon for which the character's body has no place."""
    found = [
        f"The wound to the {one.location} ({one.damage}) is kept, but does not count in this body."
        for one in _set_aside(campaign, character)
    ]
    for item in _in_no_hand(campaign, character):
        if thing := stats.thing_of(campaign, item):
            found.append(f"This body has no {item.place}, so the {thing.name.lower()} is of no use.")
    locations = {one.name.casefold() for one in stats.body_of(campaign, character).locations}
    for weapon in (arms.weapon_of(campaign, character, item) for item in character.items):
        if weapon and weapon.natural and weapon.belongs_to.casefold() not in {"", *locations}:
            found.append(f"This body has no {weapon.belongs_to}, so the {weapon.name.lower()} is never lost.")
    return found
