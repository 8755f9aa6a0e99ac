"""The exact odds of actions in a fight, remembered so that an undo, or the next of a mob, works none out again."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from cran_desktop.rules.analysis.odds import Odds, odds_alone, odds_of
from cran_desktop.rules.combat import areas, planning
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.engine import GivenAnswer
from cran_desktop.rules.interface.action import Context, Target
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.viewmodels.shared.prompting import OddsAfter

REMEMBERED = 256
_LONG_ENOUGH = 10**6  # Turns of casting.


def odds_after(scene: Scene, command: Command) -> OddsAfter:
    """What gives the odds of a command of whoever is acting, after any answers. It has no area."""
    context = planning.context_of(scene, scene.fight.acting, command)
    start = partial(scene.system.act, context)
    alike = (
        _placeless(context, planning.plan(scene, command).reach is not None) if scene.on_ground else context
    )
    known = _known_in(_nameless(alike))

    def after(given: tuple[GivenAnswer, ...]) -> Odds:
        if given not in known:
            known[given] = odds_of(start, given)
        return known[given]

    return after


def odds_on_target(scene: Scene, command: Command) -> Odds:
    """A command's odds before any roll. An area's are for its `main_victim`."""
    if planning.plan(scene, command).area is None:
        return odds_after(scene, command)(())
    context = planning.context_of(scene, scene.fight.acting, command)
    victim = main_victim(scene, command)
    return odds_alone(scene.system, context.narrowed_to(victim) if victim else context)


def main_victim(scene: Scene, command: Command) -> Target[Any] | None:
    """Of those whom an area catches, the command's target, or else the first for whom it is meant."""
    plan = planning.plan(scene, command)
    caught = planning.context_of(scene, scene.fight.acting, command).targets

    def rank(one: Target[Any]) -> tuple[str, bool]:
        who = one.fighter.sheet.id
        return areas.unintended(scene, plan, who), who != command.target

    return min(caught, key=rank, default=None)


def at_last_turn(scene: Scene, command: Command) -> Scene:
    """The scene as if whoever is acting had spent all but one of the turns that the command's spell takes."""
    if not command.spell:
        return scene
    who = scene.fight.acting
    stance = replace(scene.combatant(who).stance, spell=command.spell, casting_turns=_LONG_ENOUGH)
    return scene.with_combatant(who, stance=stance)


@lru_cache(maxsize=REMEMBERED)
def _known_in(context: Context[Any]) -> dict[tuple[GivenAnswer, ...], Odds]:
    """The odds worked out so far in a context, which holds all that an action may know."""
    return {}


def _placeless(context: Context[Any], is_blow: bool) -> Context[Any]:
    """The context without the walk, which bears on the odds only through the engagement that it leads to."""
    targets = context.targets
    if is_blow:
        targets = tuple(replace(one, engagement=one.engagement._replace(metres=0)) for one in targets)
    command = context.command.but(path=(), steered=False, face=None)
    return replace(context, command=command, targets=targets, walked=0)


def _nameless(context: Context[Any]) -> Context[Any]:
    """The context with everyone numbered in place of their id and name, which bear on no odds."""
    everyone = dict.fromkeys([context.actor.sheet.id, *context.command.targets])
    numbers = {who: str(number) for number, who in enumerate(everyone)}

    def numbered(fighter: Fighter[Any]) -> Fighter[Any]:
        number = numbers[fighter.sheet.id]
        return Fighter(fighter.sheet.but(id=number, name=number), fighter.stance)

    command = context.command
    return replace(
        context,
        actor=numbered(context.actor),
        command=command.but(
            target=numbers.get(command.target, ""),
            more_targets=tuple(numbers.get(who, "") for who in command.more_targets),
        ),
        targets=tuple(replace(target, fighter=numbered(target.fighter)) for target in context.targets),
    )
