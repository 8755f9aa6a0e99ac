"""What a CRAN hit does besides its damage: the effects of the weapon and of the manoeuvre."""

from collections.abc import Sequence

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.cran.equipment import Weapon
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.interface import hit_effects
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.model import conditions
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
    if not (weapon.effects or manoeuvre.effects):
        return
    alive = [one for one in reports if stats.state(campaign, one.subject.sheet) not in DESTROYED]
    if manoeuvre.no_damage and all(_is_helpless(campaign, one.subject.sheet) for one in alive):
        manoeuvre = manoeuvre.but(effects=tuple(one.but(resistance=None) for one in manoeuvre.effects))
    yield from hit_effects.apply(EFFECT_HOOKS, campaign, attacker, weapon, manoeuvre, alive)


def _is_helpless(campaign: Campaign, character: Character) -> bool:
    """Whether they can put up no struggle against a trip or a grab."""
    return stats.state(campaign, character) != "active" or bool(conditions.stops_defending(character))
