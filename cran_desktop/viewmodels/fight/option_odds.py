"""The exact odds of what whoever is acting could do instead, one choice at a time."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from cran_desktop.rules.analysis import tactics
from cran_desktop.rules.analysis.odds import Odds, odds_of
from cran_desktop.rules.combat import approach, planning, positions
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import metres, percent
from cran_desktop.rules.interface.turn import Command, Plan
from cran_desktop.viewmodels.fight.known_odds import at_last_turn, main_victim, odds_on_target
from cran_desktop.viewmodels.fight.turn import Turn

FIELDS = {
    "manoeuvre": "Manoeuvres",
    "spell": "Spells",
    "target": "Targets",
    "location": "Locations",
    "weapon": "Weapons",
    "style": "Styles",
}
HEAT_MAPS = {
    "hit": "Chance to hit",
    "damage": "Average damage",
    "stunned": "Chance to stun",
    "crippled": "Chance to cripple",
    "shattered": "Chance to shatter",
    "dropped": "Chance to drop",
}


@dataclass(frozen=True)
class OptionOdds:
    """The odds of taking one option.

    `odds` is None for a manoeuvre that only protects. `hit_back` is the chance that the target's reply hits.
    """

    option: Option
    odds: Odds | None
    hit_back: Fraction | None
    turns: int


def fields(turn: Turn) -> list[str]:
    """The fields of the command that have something to choose between."""
    attacks = bool(turn.plan and turn.plan.attacks)
    return [field for field in FIELDS if (attacks or field != "manoeuvre") and len(_options(turn, field)) > 1]


def _options(turn: Turn, field: str) -> list[Option]:
    if field == "target":
        hostile = turn.plan and turn.plan.meant_for == "enemy"
        return [Option(who, turn.scene.sheets[who].name) for who in turn.enemies if hostile]
    return [one for one in turn.options(field) if not (one.unavailable or one.hidden)]


def compared(turn: Turn, field: str) -> list[OptionOdds]:
    """The odds of each option for a field, against the best defence. On the ground each includes its own walk."""
    found = []
    for option in _options(turn, field):
        change: dict[str, Any] = {field: option.key}
        plan = planning.plan(turn.scene, turn.amended(**change))
        if plan.refusal or _falls_short(turn, field, plan):
            continue
        if field == "weapon" and any(one.field == "then" for one in plan.pickers):
            option = replace(option, label=f"{option.label}: the first attack")
        acts = plan.attacks or (field != "manoeuvre" and plan.command.spell)
        hit_back = _hit_back(turn, plan) if field == "manoeuvre" else None
        if plan.area and field != "target":
            option = replace(option, label=f"{option.label}: {_whose_odds(turn.scene, plan)}")
        with suppress(Refusal):
            odds = _odds(turn, plan.command) if acts else None
            found.append(OptionOdds(_with_walk(field, option, plan), odds, hit_back, plan.turns))
    safest = min((one.hit_back or 0 for one in found if one.odds), default=0)
    return [one for one in found if one.odds or (one.hit_back or 0) < safest]


def _whose_odds(scene: Scene, plan: Plan) -> str:
    """Which of an area's victims its row is about: "Orc, of 3 caught"."""
    victim = main_victim(scene, plan.command)
    count = len(planning.victims_of(scene, plan.command))
    return f"{victim.fighter.sheet.name}, of {count} caught" if victim else "nobody caught"


def _falls_short(turn: Turn, field: str, plan: Plan) -> bool:
    """Whether an option breaks the rules of the ground, and is not what the GM intends all the same."""
    intended = getattr(plan.command, field) == getattr(turn.amended(), field)
    return bool(plan.faults) and field not in ("location", "style") and not intended


def _with_walk(field: str, option: Option, plan: Plan) -> Option:
    """The option, with the manoeuvre and the metres that a target or a weapon needs in its label."""
    if field not in ("target", "weapon") or not plan.metres_moved:
        return option
    manoeuvre = next((one.label for one in plan.manoeuvres if one.key == plan.command.manoeuvre), "")
    return replace(option, label=f"{option.label} · {manoeuvre} {metres(plan.metres_moved)}")


def _odds(turn: Turn, command: Command) -> Odds:
    """A command's odds. A spell's are those of its last turn of casting."""
    return odds_on_target(at_last_turn(turn.scene, command), command)


def _hit_back(turn: Turn, plan: Plan) -> Fraction | None:
    scene = turn.scene
    who = turn.scene.fight.acting
    enemy = turn.amended().target
    if enemy not in scene.sheets or not scene.can_act(enemy):
        return None
    exposed = scene.fighter(who).with_stance(manoeuvre=plan.command.manoeuvre)
    try:
        if scene.on_ground:
            moved = scene.with_combatant(who, stance=exposed.stance, position=positions.after(scene, plan))
            return _reply_on_ground(moved.with_fight(acting=enemy, pending=None), who)
        apart = scene.fight.distance(who, enemy)
        odds = odds_of(
            tactics.counterattack(scene.system, scene.campaign, scene.fighter(enemy), exposed, apart)
        )
    except Refusal:  # Out of range.
        return None
    return odds.results.get("hit", Fraction(0))


def _reply_on_ground(scene: Scene, victim: str) -> Fraction:
    """The chance that whoever is acting gets to the victim in one turn, and hits."""
    reply = planning.plan(scene, approach.suited(scene, Command(target=victim)))
    if not reply.attacks or reply.faults:
        return Fraction(0)
    return odds_on_target(scene, reply.command).results.get("hit", Fraction(0))


def heat_map(turn: Turn, measure: str) -> dict[str, tuple[float, str]]:
    """For each location, its heat from 0 to 1 and its label. `measure` is a key of HEAT_MAPS."""
    odds = {one.option.key: one.odds for one in compared(turn, "location") if one.odds}
    if measure == "damage":
        most = max((one.expected_damage for one in odds.values()), default=0) or 1
        return {at: (float(one.expected_damage / most), one.average_damage) for at, one in odds.items()}
    chances = {
        at: dict[str, Fraction]([*one.results.items(), *one.marks.items()]).get(measure, 0)
        for at, one in odds.items()
    }
    return {at: (float(chance), percent(chance)) for at, chance in chances.items()}
