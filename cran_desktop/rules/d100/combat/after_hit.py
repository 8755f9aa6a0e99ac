"""What a d100 hit does besides its damage: the effects of the weapon and of the manoeuvre."""

from collections.abc import Sequence

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.d100.manoeuvres import Manoeuvre
from cran_desktop.rules.interface import hit_effects
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import DESTROYED


def apply(
    campaign: Campaign,
    attacker: Character,
    weapon: Weapon,
    manoeuvre: Manoeuvre,
    reports: Sequence[Report[Character]],
) -> Action[None]:
    """Adds the effects to the reports of those whom the hit left alive."""
    if weapon.effects or manoeuvre.effects:
        alive = [one for one in reports if stats.state(campaign, one.subject.sheet) not in DESTROYED]
        yield from hit_effects.apply(EFFECT_HOOKS, campaign, attacker, weapon, manoeuvre, alive)
