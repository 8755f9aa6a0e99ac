"""The rounds in a weapon, and changing its magazine."""

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import Character, Item
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.model.campaign import Campaign


def rounds_left(character: Character, item_id: str, weapon: Weapon) -> int | None:
    """The rounds in one of the character's weapons, or None if it is not one whose rounds are counted."""
    if not (weapon.magazine and weapon.is_shot):
        return None
    fired = next((item.fired for item in character.items if item.id == item_id), 0)
    return max(0, weapon.magazine - fired)


def rounds_in_words(character: Character, item_id: str, weapon: Weapon) -> str:
    """Such as "27/30 rounds", or nothing for a weapon whose rounds are not counted."""
    left = rounds_left(character, item_id, weapon)
    return "" if left is None else f"{left}/{weapon.magazine} rounds"


def having_fired(character: Character, item_id: str, rounds: int) -> Character:
    """The character with so many fewer rounds in a weapon."""
    items = (item.but(fired=item.fired + rounds) if item.id == item_id else item for item in character.items)
    return character.but(items=tuple(items))


def not_full(campaign: Campaign, character: Character) -> list[tuple[Item, Weapon]]:
    """The weapons that have been fired since they were loaded, the one in hand first."""
    found = []
    for item in sorted(character.items, key=lambda item: not item.ready):
        weapon = stats.thing_of(campaign, item)
        if isinstance(weapon, Weapon) and weapon.magazine and item.fired and item.quantity:
            found.append((item, weapon))
    return found


def _spare(character: Character, weapon: Weapon) -> Item | None:
    return next((one for one in character.items if one.entry == weapon.ammunition and one.quantity), None)


def why_not_reload(campaign: Campaign, character: Character, weapon: Weapon) -> str:
    """Why the character cannot change the weapon's magazine, or nothing if they can."""
    if not weapon.ammunition or _spare(character, weapon):
        return ""
    return f"{character.name} has no {campaign.name_of(weapon.ammunition).lower()} left."


def reloaded(campaign: Campaign, character: Character, item: Item, weapon: Weapon) -> Character:
    """The character with a full weapon, and one less of its ammunition. Raises Refusal if they have none."""
    if why_not := why_not_reload(campaign, character, weapon):
        raise Refusal(why_not)
    if weapon.ammunition and (spare := _spare(character, weapon)):
        character = character.with_item(spare.but(quantity=spare.quantity - 1))
    return character.with_item(item.but(fired=0))
