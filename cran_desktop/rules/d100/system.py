"""The d100 system as the shared screens see it."""

from functools import partial

from cran_desktop.rules.d100 import overview
from cran_desktop.rules.d100.advice import advice
from cran_desktop.rules.d100.character import gear, legality, quick, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import actions, healing, planning, situations, wounds
from cran_desktop.rules.d100.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.d100.entries import STATS, Armour, Career, Culture, Gear, Skill, Structure, Weapon
from cran_desktop.rules.d100.making.hooks import MAKING_HOOKS
from cran_desktop.rules.d100.making.planning import PLANNING_HOOKS
from cran_desktop.rules.d100.making.templates import D100Template
from cran_desktop.rules.d100.manoeuvres import Manoeuvre, Situation
from cran_desktop.rules.d100.numbers import all_numbers
from cran_desktop.rules.d100.playtest.simulation_hooks import SIMULATION_HOOKS
from cran_desktop.rules.d100.use_hooks import USE_HOOKS
from cran_desktop.rules.interface import using_in_a_turn
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.condition_types import ConditionType

D100_SYSTEM = RuleSystem(
    key="d100",
    title="d100",
    author="David Johansen",
    sheet_type=Character,
    entry_types=(
        Skill,
        Culture,
        Career,
        Weapon,
        Armour,
        Gear,
        Structure,
        Manoeuvre,
        Situation,
        ConditionType,
        D100Template,
    ),
    stats=STATS,
    stat_names=stats.stat_names,
    advice=advice,
    round_seconds=3.6,
    problems=legality.problems,
    summary=overview.summary,
    key_numbers=overview.key_numbers,
    all_numbers=all_numbers,
    quick_foe=quick.QuickFoe,
    quick_object=quick.QuickObject,
    object_entry=Structure,
    from_quick=quick.from_quick,
    making=MAKING_HOOKS,
    planning=PLANNING_HOOKS,
    turn_rank=overview.turn_rank,
    vitals=overview.vitals,
    facts=overview.facts,
    usual_damage=overview.usual_damage,
    lasting_situations=situations.lasting,
    begin_turn=actions.begin_turn,
    plan=partial(using_in_a_turn.plan, USE_HOOKS, planning.plan),
    act=partial(using_in_a_turn.act, USE_HOOKS, actions.act),
    uses=USE_HOOKS,
    ground=planning.GROUND_HOOKS,
    effects=EFFECT_HOOKS,
    harm=wounds.harm,
    heal=healing.heal,
    hurts_of=wounds.hurts_of,
    with_hurts=wounds.with_hurts,
    set_state=healing.set_state,
    after_fight=healing.after_fight,
    unharmed=healing.unharmed,
    simulation=SIMULATION_HOOKS,
    rest=healing.rest,
    care_helps=True,
    gear=gear.GEAR_HOOKS,
    damage_totals=overview.damage_totals,
)
