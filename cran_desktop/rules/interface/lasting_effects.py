"""What conditions and zones do to someone as their turn begins."""

from collections.abc import Callable, Sequence

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.messages import Message, Named, message
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.apply_effects import EffectHooks, apply_effects
from cran_desktop.rules.interface.shaking_off import shake_off
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model import condition_sentences, conditions
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import (
    DamageEffect,
    Effect,
    EndConditionEffect,
    as_lasting,
)
from cran_desktop.rules.model.log import LogLine
from cran_desktop.rules.model.sheet import S

# Such a zone is often named after what made it, and nobody stands "in Petrol bomb".
_IN_THE_AIR = ("fire", "smoke", "shadow")


def at_start_of_turn(
    hooks: EffectHooks[S],
    campaign: Campaign,
    fighter: Fighter[S],
    zones: Sequence[Zone],
    is_finished: Callable[[Fighter[S]], bool],
) -> Action[Outcome[S]]:
    """Zones end conditions, conditions do their harm and may be shaken off, and then zones do theirs.

    So water puts out flames before they burn, and what a zone causes first does harm in the next turn.
    What overlapping zones have in common happens once.
    Nothing more happens to someone who `is_finished`.
    """
    lines: list[LogLine] = []
    who = fighter.sheet.person

    def apply(
        by: EffectHooks[S], effects: Sequence[Effect], opening: Message, cause: str = ""
    ) -> Action[None]:
        nonlocal fighter
        if effects and not is_finished(fighter):
            lasting = [as_lasting(effect) for effect in effects]
            [report] = yield from apply_effects(by, campaign, fighter.sheet, lasting, [fighter])
            fighter = report.subject
            report.cause = cause
            if report.sentences:
                lines.append(report.line(opening))

    def is_in(zone: Zone) -> Message:
        if zone.surface in _IN_THE_AIR and not zone.secret:
            return message(
                "zone.begins_in_look", "{who} begins the turn in the {look}.", who=who, look=zone.surface
            )
        name = Named(zone.id, zone.name, zone.secret)
        return message("zone.begins_in", "{who} begins the turn in {zone}.", who=who, zone=name)

    if zones and conditions.is_flying(fighter.sheet):
        zones = [zone for zone in zones if not zone.slow]  # Slow going is underfoot.
    for zone in zones:
        if zone.ends:
            yield from apply(hooks, [EndConditionEffect(ends=zone.ends)], is_in(zone))
    for condition in conditions.harmful(fighter.sheet):
        harms = any(isinstance(effect, DamageEffect) for effect in condition.each_turn)
        tell = condition_sentences.harms if harms else condition_sentences.heals
        yield from apply(hooks, condition.each_turn, tell(who, condition.named()), condition.name)
    for condition in fighter.sheet.conditions:
        if condition.shaken_off == "as a turn begins" and not is_finished(fighter):
            tried = yield from shake_off(hooks, campaign, fighter, condition)
            [fighter] = tried.fighters
            lines += tried.lines
    suffered: list[Effect] = []
    for zone in sorted(zones, key=lambda one: -len(one.harms)):
        harms_left = [effect for effect in zone.harms if effect not in suffered]
        suffered += harms_left
        yield from apply(hooks.over_an_area, harms_left, is_in(zone))
    return Outcome((fighter,), tuple(lines))
