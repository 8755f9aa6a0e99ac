"""What a Ready manoeuvre can do: stand up, reload, or take something in hand."""

from collections.abc import Container
from dataclasses import dataclass, replace

from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.cran.body import HANDS
from cran_desktop.rules.cran.character import arms, stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat.defence import situations
from cran_desktop.rules.cran.equipment import Item, Shield, Weapon
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign

_ANYTHING_ELSE = 3


@dataclass(frozen=True)
class Readying:
    label: str
    told: str
    after: Fighter[Character]


def readyings(campaign: Campaign, fighter: Fighter[Character]) -> dict[str, Readying]:
    """By key, the most pressing first."""
    character = fighter.sheet
    stance = fighter.stance
    found: dict[str, Readying] = {}
    for situation in situations(campaign, stance.situations):
        if situation.ended_by_ready:
            freed = fighter.with_stance(
                situations=tuple(one for one in stance.situations if one != situation.id)
            )
            found[f"end {situation.id}"] = Readying(
                f"End {situation.name}", f"is no longer {situation.name.lower()}", freed
            )
    for way in arms.wielded(campaign, character):
        if way.item and way.item.turns_to_load:
            left = way.item.turns_to_load - 1
            name = way.weapon.name.lower()
            loaded = Fighter(character.with_item(replace(way.item, turns_to_load=left)), stance)
            told = (
                f"is loading the {name}: {counted(left, 'turn')} to go" if left else f"has loaded the {name}"
            )
            found[f"load {way.item.id}"] = Readying(f"Load {way.weapon.name}", told, loaded)

    out = stats.out_of_action(campaign, character)
    taken: list[tuple[int, str, Readying]] = [
        (_ANYTHING_ELSE, "other", Readying("Something else", "gets ready", fighter))
    ]
    for item in character.items:
        thing = stats.thing_of(campaign, item)
        if (
            not isinstance(thing, Weapon | Shield)
            or item.shattered
            or item.place == "stored"
            or not item.quantity
        ):
            continue
        hands = sorted(HANDS, key=lambda hand: (hand == character.main_hand) != isinstance(thing, Weapon))
        both = isinstance(thing, Weapon) and thing.two_handed
        if isinstance(thing, Weapon) and (
            thing.natural or (both and (item.place in HANDS or out & {*HANDS}))
        ):
            continue
        for hand in hands[:1] if both else hands:
            if hand != item.place and hand not in out:
                held = Fighter(arms.placed(campaign, character, item, hand), replace(stance, aim=0))
                where = "both hands" if both else f"the {hand}"
                fallen = item.place == "dropped"
                told = (
                    f"{'picks up and readies' if fallen else 'readies'} the {thing.name.lower()} in {where}"
                )
                label = (
                    f"Pick up {thing.name}, {where.removeprefix('the ')}"
                    if fallen
                    else f"{thing.name} to {where}"
                )
                taken.append((_urgency(item, thing, out), f"{hand} {item.id}", Readying(label, told, held)))
    return found | {key: readying for _, key, readying in sorted(taken, key=lambda one: one[0])}


def _urgency(item: Item, thing: Weapon | Shield, out: Container[str]) -> int:
    """Lowest first. Changing a thing over from a sound hand comes after everything else."""
    if item.place in HANDS:
        return 0 if item.place in out and isinstance(thing, Weapon) else _ANYTHING_ELSE + 1
    return 1 if isinstance(thing, Weapon) and item.place != "dropped" else 2


def why_unarmed(campaign: Campaign, character: Character) -> str:
    """What became of the weapon of someone who is down to their fists. Nothing, for anyone else."""
    if any(way.item for way in arms.wielded(campaign, character)):
        return ""
    for item in sorted(character.items, key=lambda one: one.place not in HANDS):
        weapon = stats.thing_of(campaign, item)
        if isinstance(weapon, Weapon) and item.quantity and item.place in (*HANDS, "dropped"):
            if item.shattered:
                return f"The {weapon.name.lower()} is shattered."
            if item.place == "dropped":
                return f"The {weapon.name.lower()} is on the ground."
            if weapon.two_handed:
                return f"The {weapon.name.lower()} needs both hands, and one is out of action."
            return f"The hand that holds the {weapon.name.lower()} is out of action."
    return ""
