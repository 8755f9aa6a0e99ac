"""The hits of a burst, each with its own damage roll."""

from functools import partial

from cran_desktop.rules.core.dice import Dice, parse_dice
from cran_desktop.rules.core.engine import Action, Answer, Roll
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import wounds
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.interface.apply_effects import added_hint, rolled_amount
from cran_desktop.rules.model.campaign import Campaign


def roll_damage(
    campaign: Campaign, shooter: Character, victim: Character, weapon: Weapon, hits: int
) -> Action[list[Sum]]:
    """The damage of each hit, before armour."""
    dice = parse_dice(weapon.damage)
    armour = stats.armour(campaign, victim).value
    damage = 0
    amounts = []
    for hit in range(1, hits + 1):
        title = f"Damage, hit {hit} of {hits}" if hits > 1 else "Damage"
        hint = f"{added_hint(dice.constant)}Armour {armour}."
        leads_to = partial(_standing_after, campaign, dice, hits - hit, damage, armour)
        answer = yield Roll("damage", shooter.id, title, dice, hint, leads_to=leads_to)
        amounts.append(rolled_amount(dice, answer))
        _, damage, armour = leads_to(answer)
    return amounts


def _standing_after(
    campaign: Campaign, dice: Dice, hits_to_come: int, damage: int, armour: int, answer: Answer
) -> tuple[int, int, int]:
    """All that the rest of a burst hangs on after one more hit: the hits to come, the damage and the armour."""
    amount = rolled_amount(dice, answer).value
    return hits_to_come, damage + max(0, amount - armour), wounds.armour_after(campaign, armour, amount)


def means(weapon: Weapon, hits: int, rounds: int) -> Message:
    """What the victim is hit with: "2 of 3 rounds from the carbine"."""
    return message(
        "d100.attack.burst",
        "{hits} of {rounds} rounds from the {weapon:lower}",
        hits=hits,
        rounds=rounds,
        weapon=weapon.named("weapon"),
    )
