"""How combatants choose when nobody plays them."""

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, Literal

from cran_desktop.rules.analysis.odds import endings
from cran_desktop.rules.ground.engagement import UNPLACED, Engagement
from cran_desktop.rules.interface.action import Context, Outcome, Start, Target
from cran_desktop.rules.interface.simulation_hooks import AttackOption
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.campaign import Campaign

Tactics = Literal["plain", "smart"]
TACTICS: tuple[Tactics, ...] = ("plain", "smart")
# What a blow is worth besides its damage, where taking a fresh enemy out of the fight is 1.
_WORTH = {"stunned": 0.1, "crippled": 0.15, "shattered": 0.1}
# Time has its price too: without it, nobody would ever lower their guard against a harmless enemy.
# It is far lower for the outnumbered, since a lowered guard lets in more than the one enemy's reply.
_PRICE_OF_TIME = 0.1
_WHEN_OUTNUMBERED = 0.01


@dataclass(frozen=True)
class Decision:
    """What tactics would do to one target, and what they would do if their side were outnumbered.

    `worth` is how much of the target one turn of it takes, on average.
    """

    command: Command
    when_outnumbered: Command
    worth: float = 0


def decide(
    system: RuleSystem[Any],
    campaign: Campaign,
    tactics: Tactics,
    actor: Fighter[Any],
    target: Fighter[Any],
    engagement: Engagement = UNPLACED,
) -> Decision:
    """What the actor does to the target.

    Give it fighters as `in_outline` draws them, so that the choice does not hang on every scratch.
    """
    hooks = system.simulation
    usual = replace(hooks.plain_command(campaign, actor), target=target.sheet.id)
    if tactics == "plain":
        return Decision(usual, usual)

    targets = (Target(target, engagement),)

    def worth(option: AttackOption[Any], to_beat: float = 0) -> float:
        """What an option is worth for each turn that it takes."""
        start = partial(system.act, Context(campaign, option.actor, option.command, targets))
        return _worth(system, campaign, target, start, to_beat * option.turns) / option.turns

    @cache
    def risk(manoeuvre: str) -> float:
        """What the target's reply would be worth, against the actor in that manoeuvre."""
        exposed = actor.with_stance(manoeuvre=manoeuvre)
        return _worth(system, campaign, exposed, counterattack(system, campaign, target, exposed))

    options = [option.at(target.sheet.id) for option in hooks.attack_options(campaign, actor)]
    if not options:
        return Decision(usual, usual)
    # First the best line of attack, then the manoeuvre for it: trying every pair would take far longer.
    best = options[0]
    most = worth(options[0])
    for option in options[1:]:
        found = worth(option, most)
        if found > most:
            best = option
            most = found
    variants = {one: most if one == best else worth(one) for one in hooks.variants(campaign, best)}

    def best_at(price: float) -> AttackOption[Any]:
        # A ratio, so that the weak press on for the little harm that they can do, and do not hide behind a guard.
        return max(
            variants, key=lambda one: variants[one] / (price + risk(one.command.manoeuvre)), default=best
        )

    def command_of(option: AttackOption[Any]) -> Command:
        return replace(option.first_step or option.command, target=target.sheet.id)

    bold = best_at(_PRICE_OF_TIME)
    wary = best_at(_WHEN_OUTNUMBERED)
    return Decision(command_of(bold), command_of(wary), variants.get(bold, most))


def counterattack(
    system: RuleSystem[Any],
    campaign: Campaign,
    enemy: Fighter[Any],
    victim: Fighter[Any],
    metres: float | None = None,
) -> Start:
    """The enemy's plain attack. If it is a shot, it is from `metres` where that is known."""
    command = system.simulation.plain_command(campaign, enemy)
    aimed = replace(command, target=victim.sheet.id)
    if command.distance and metres:
        aimed = replace(aimed, distance=metres)
    return partial(system.act, Context(campaign, enemy, aimed, (Target(victim),)))


def in_outline(system: RuleSystem[Any], campaign: Campaign, fighter: Fighter[Any]) -> Fighter[Any]:
    """The fighter with only the wounds that change how they fight."""
    return Fighter(system.simulation.outline(campaign, fighter.sheet), fighter.stance)


def share_left(system: RuleSystem[Any], campaign: Campaign, fighter: Fighter[Any]) -> float:
    """The share of their health that a fighter has left, which is 0 once they are down."""
    vitals = system.vitals(campaign, fighter)
    return 1 - vitals.damage / vitals.limit if vitals.state == "active" else 0


def _worth(
    system: RuleSystem[Any], campaign: Campaign, target: Fighter[Any], start: Start, to_beat: float = 0
) -> float:
    """The share of the target's health that an action takes on average, with a little for stuns and the like.

    It gives up, with some lower figure, once it is plain that `to_beat` is out of reach.
    """
    before = share_left(system, campaign, target)

    def gain(outcome: Outcome[Any]) -> float:
        struck = next((one for one in outcome.fighters if one.sheet.id == target.sheet.id), target)
        left = before if struck.sheet is target.sheet else share_left(system, campaign, struck)
        extras = sum(worth for mark, worth in _WORTH.items() if mark in outcome.result.marks)
        return before - left + min(extras, left)

    total = 0.0
    untried = 1.0
    for outcome, chance in endings(start):
        total += gain(outcome) * float(chance)
        untried -= float(chance)
        if to_beat and total + untried * before < to_beat:
            break
    return total
