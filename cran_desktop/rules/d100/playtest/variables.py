"""What can be varied about a d100 combatant in a playtest, and the standard fighters of its comparisons."""

from dataclasses import replace
from functools import partial

from cran_desktop.rules.d100.character import arms, gear, stats
from cran_desktop.rules.d100.character.quick import quick_character
from cran_desktop.rules.d100.character.sheet import Character, Item
from cran_desktop.rules.d100.entries import Armour, Characteristic, Weapon
from cran_desktop.rules.interface.simulation_hooks import Contender, Matchup, Variable
from cran_desktop.rules.model.campaign import Campaign

FIGHT_RULES = (
    "armour",
    "equal_roll",
    "degree_step",
    "degree_dice",
    "band_step",
    "wounded_at",
    "wounded",
    "unconscious_at",
    "dead_at",
)
_RATING = 60
_ARMOUR = 4
_RATINGS = range(-500, 500)
_SCORES = range(1, 500)


def _with_only(
    campaign: Campaign, kind: type[Weapon | Armour], character: Character, entry_id: str
) -> Character:
    """The character with that weapon or armour in place of all of its kind, or with no id with none."""
    others = (one for one in character.items if not isinstance(stats.thing_of(campaign, one), kind))
    tried = [Item(id="tried", entry=entry_id, ready=True)] if entry_id else []
    return replace(character, items=(*others, *tried))


def _with_score(campaign: Campaign, key: Characteristic, character: Character, score: int) -> Character:
    """The character with one characteristic brought to that score."""
    change = score - stats.characteristic(campaign, character, key).value
    return replace(character, edits={**character.edits, key: character.edits.get(key, 0) + change})


def variables_of(campaign: Campaign, character: Character) -> list[Variable[Character]]:
    """What a what-if can vary about a character: skills, characteristics, weapon and armour."""
    weapon = arms.usual_weapon(campaign, character)
    attack = arms.attack_rating(campaign, character, weapon).terms[0].value
    defence = arms.resistance(campaign, character).rating.terms[0].value
    found = [
        Variable[Character].around(
            "Attack skill", attack, lambda sheet, to: replace(sheet, attack=to), _RATINGS, 10
        ),
        Variable[Character].around(
            "Resisting skill", defence, lambda sheet, to: replace(sheet, defence=to), _RATINGS, 10
        ),
    ]
    keys: tuple[Characteristic, ...] = ("Endurance", "Reflexes", "Agility", "Dexterity", "Strength")
    for key in keys:
        score = stats.characteristic(campaign, character, key).value
        found.append(Variable.around(key, score, partial(_with_score, campaign, key), _SCORES, 10))
    weapons = {one.id: one.name for one in campaign.offered(Weapon)}
    suits = {one.id: one.name for one in campaign.offered(Armour)}
    worn = next((one.entry for one in character.items if one.ready and one.entry in suits), "")
    return [
        *found,
        Variable("Weapon", weapon.id, weapons, partial(_with_only, campaign, Weapon)),
        Variable("Armour", worn, {"": "No armour", **suits}, partial(_with_only, campaign, Armour)),
    ]


def _contender(weapon: Weapon) -> Contender[Character]:
    """The standard fighter with one weapon."""
    sheet = quick_character(weapon.id, weapon.name, {}, (_RATING, _RATING), weapon, _ARMOUR, Character.size)
    return Contender(sheet, gear.numbers_of(weapon))


def matchups(campaign: Campaign) -> list[Matchup[Character]]:
    """The one comparison on offer: of every weapon."""
    method = f"Everyone has skills of {_RATING}, characteristics of {stats.AVERAGE} and armour {_ARMOUR}."
    return [Matchup("Weapons", method, campaign.offered(Weapon), _contender, "pistol")]
