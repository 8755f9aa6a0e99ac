"""How effects work on a d100 character: what resists them, and how a weapon is dropped."""

from typing import cast

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.explained import Sum, Term
from cran_desktop.rules.core.messages import Message, Named, message
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import ratings, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import healing, wounds
from cran_desktop.rules.d100.entries import Characteristic, Weapon
from cran_desktop.rules.interface.apply_effects import EffectHooks, Resisting
from cran_desktop.rules.model.campaign import Campaign

GRAPPLE = "grapple"
_SKILLS = ("dodge", GRAPPLE)  # Part of the rules, so that no campaign is without them.
_HOLDERS_GRAPPLE = message("d100.term.holders_grapple", "resisted by Grapple")


def _stats(campaign: Campaign) -> dict[str, str]:
    """The characteristics, and the two skills that anyone can resist with."""
    skills = ((skill, campaign.name_of(skill)) for skill in _SKILLS)
    return dict([*stats.characteristic_names(campaign).items(), *skills])


def _rating(campaign: Campaign, character: Character, stat: str) -> Sum:
    if stat not in _SKILLS:
        return ratings.as_rolled(campaign, character, cast(Characteristic, stat))
    # A quick foe has no skills, but one number for all its attacks and one for all its defences.
    quick = character.attack if stat == GRAPPLE else character.defence
    if quick is None:
        return ratings.as_rolled(campaign, character, (stat, ""))
    return stats.hindered(campaign, character, Sum.of(campaign.name_of(stat), quick))


def _check(campaign: Campaign, character: Character, title: str, target: Sum) -> Action[tuple[bool, Message]]:
    roll = yield from percentile.check(campaign, "resistance", character.id, title, target)
    return bool(roll.degrees), roll.arithmetic


def _grip(campaign: Campaign, character: Character) -> Term:
    return Term(_HOLDERS_GRAPPLE, stats.AVERAGE - _rating(campaign, character, GRAPPLE).value)


def _disarm(campaign: Campaign, character: Character) -> tuple[Character, Named] | None:
    """The character with the weapon that they have ready on the ground."""
    for item in character.items:
        weapon = stats.thing_of(campaign, item)
        if item.ready and item.quantity and isinstance(weapon, Weapon) and not weapon.natural:
            return character.with_item(item.but(ready=False, dropped=True)), weapon.named("weapon")
    return None


EFFECT_HOOKS = EffectHooks(
    damage=wounds.take_damage,
    heal=healing.mend,
    resisting=Resisting(_stats, _rating, _check, _grip, "Willpower"),
    disarm=_disarm,
)
