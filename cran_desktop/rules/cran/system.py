"""CRAN Fantasy as the shared screens see it."""

from functools import partial

from cran_desktop.rules.cran import overview
from cran_desktop.rules.cran.advice import advice
from cran_desktop.rules.cran.bodies import BODIES, SWARM
from cran_desktop.rules.cran.body import Body
from cran_desktop.rules.cran.character import gear, legality, quick
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import actions, attack, flight, healing, planning, wounds
from cran_desktop.rules.cran.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.cran.combat.ground import GROUND_HOOKS
from cran_desktop.rules.cran.combat.hurts import hurts_of, with_hurts
from cran_desktop.rules.cran.combat.openings import openings
from cran_desktop.rules.cran.entries import (
    ATTRIBUTE_NAMES,
    STATS,
    Ability,
    College,
    Skill,
    Spell,
    Style,
    Task,
)
from cran_desktop.rules.cran.equipment import Armour, Gear, Shield, Weapon
from cran_desktop.rules.cran.making.hooks import MAKING_HOOKS
from cran_desktop.rules.cran.making.planning import PLANNING_HOOKS
from cran_desktop.rules.cran.making.templates import CranTemplate
from cran_desktop.rules.cran.manoeuvres import Manoeuvre, Situation
from cran_desktop.rules.cran.numbers import all_numbers
from cran_desktop.rules.cran.playtest.simulation_hooks import SIMULATION_HOOKS
from cran_desktop.rules.cran.use_hooks import USE_HOOKS
from cran_desktop.rules.interface import using_in_a_turn
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.condition_types import ConditionType

CRAN_SYSTEM = RuleSystem(
    key="cran",
    title="CRAN Fantasy",
    author="Chris Harwood-Jones",
    sheet_type=Character,
    entry_types=(
        Ability,
        Skill,
        Style,
        College,
        Spell,
        Task,
        Weapon,
        Shield,
        Armour,
        Gear,
        Manoeuvre,
        Situation,
        ConditionType,
        Body,
        CranTemplate,
    ),
    built_in=(*BODIES.values(), SWARM),
    stats=STATS,
    stat_names=lambda _: {stat: ATTRIBUTE_NAMES.get(stat, stat) for stat in STATS},
    advice=advice,
    results=attack.RESULTS,
    round_seconds=None,
    problems=legality.problems,
    summary=overview.summary,
    key_numbers=overview.key_numbers,
    all_numbers=all_numbers,
    quick_foe=quick.QuickFoe,
    quick_object=quick.QuickObject,
    from_quick=quick.from_quick,
    making=MAKING_HOOKS,
    planning=PLANNING_HOOKS,
    turn_rank=overview.turn_rank,
    vitals=overview.vitals,
    facts=overview.facts,
    hit_locations=overview.hit_locations,
    usual_damage=overview.usual_damage,
    wings=flight.wings,
    lasting_situations=planning.lasting_situations,
    begin_turn=actions.begin_turn,
    openings=openings,
    declares_defences=True,
    plan=partial(using_in_a_turn.plan, USE_HOOKS, planning.plan),
    act=partial(using_in_a_turn.act, USE_HOOKS, actions.act),
    uses=USE_HOOKS,
    ground=GROUND_HOOKS,
    effects=EFFECT_HOOKS,
    harm=wounds.harm,
    heal=healing.heal,
    hurts_of=hurts_of,
    with_hurts=with_hurts,
    set_state=healing.set_state,
    after_fight=healing.after_fight,
    unharmed=healing.unharmed,
    simulation=SIMULATION_HOOKS,
    rest=healing.rest,
    gear=gear.GEAR_HOOKS,
    damage_totals=overview.damage_totals,
)
