"""How effects work on a CRAN character: what resists them, and how a weapon is dropped."""

from dataclasses import replace
from functools import partial

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.explained import Sum, Term
from cran_desktop.rules.core.messages import Message, Named, message
from cran_desktop.rules.cran.body import HANDS
from cran_desktop.rules.cran.character import arms, stats, tasks
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import healing, wounds
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES
from cran_desktop.rules.interface.apply_effects import EffectHooks, Resisting
from cran_desktop.rules.model.campaign import Campaign

_ATTACKERS_ST = message("cran.term.attackers_st", "attacker's ST")


def _check(campaign: Campaign, character: Character, title: str, target: Sum) -> Action[tuple[bool, Message]]:
    roll = yield from tasks.check("resistance", character, title, target)
    return roll.succeeded, roll.with_terms(target)


def grip(campaign: Campaign, character: Character) -> Term:
    """What someone's ST takes from a roll to keep one's feet or weapon, or to get out of their hold."""
    return Term(_ATTACKERS_ST, 10 - stats.score(campaign, character, "ST"))


def disarm(campaign: Campaign, character: Character) -> tuple[Character, Named] | None:
    """The character with the weapon of their main hand, or else their other, on the ground."""
    for way in arms.wielded(campaign, character):
        item = way.item
        if item and item.place in HANDS and not way.weapon.natural:
            # Of several alike only one is in the hand, and drawing the next takes a Ready as picking it up would.
            dropped = replace(item, place="dropped" if item.quantity == 1 else "pack")
            return character.with_item(dropped), way.weapon.named("weapon")
    return None


EFFECT_HOOKS = EffectHooks(
    damage=wounds.take_damage,
    area_damage=partial(wounds.take_damage, in_full=True),
    heal=healing.mend,
    resisting=Resisting(lambda campaign: ATTRIBUTE_NAMES, stats.attribute, _check, grip, "WIL"),
    disarm=disarm,
)
