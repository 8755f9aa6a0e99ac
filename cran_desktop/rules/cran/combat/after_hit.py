"""What a CRAN hit does besides its damage: the effects of the weapon and of the manoeuvre."""

from collections.abc import Sequence

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat.effect_hooks import EFFECT_HOOKS, grip
from cran_desktop.rules.cran.equipment import Weapon
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.interface.hit_effects import afflict
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.model.campaign import Campaign


def apply(
    campaign: Campaign,
    attacker: Character,
    weapon: Weapon,
    manoeuvre: Manoeuvre,
    reports: Sequence[Report[Character]],
) -> Action[None]:
    """Adds the effects to the reports of those whom the hit left alive.

    A manoeuvre that does no damage is a contest of strength, in which the weapon plays no part.
    """
    if not (weapon.effects or manoeuvre.effects):
        return
    alive = [one for one in reports if stats.state(campaign, one.subject.sheet) not in ("dead", "broken")]
    if not manoeuvre.no_damage:
        affected = [one for one in alive if one.damage or not weapon.effects_need_wound]
        yield from afflict(EFFECT_HOOKS, campaign, attacker, affected, weapon.effects, weapon.named())
    opposed = (grip(campaign, attacker),) if manoeuvre.no_damage else ()
    yield from afflict(EFFECT_HOOKS, campaign, attacker, alive, manoeuvre.effects, manoeuvre.named(), opposed)
