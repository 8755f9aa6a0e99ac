"""Scuffle, a whole rule system in one page. Copy it to begin a real one.

A blow lands if 1d6 + Brawn reaches the number to hit. It deals the knocks of a prop, or one with bare hands.
Whoever has as many knocks as Grit is out. A day of rest mends one knock.
"""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.rules.core.engine import HIT, MISS, Option, Roll
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import GM, Sum
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.action import Outcome, misses
from cran_desktop.rules.interface.apply_effects import EffectHooks
from cran_desktop.rules.interface.health import DamageTotal, Vitals, health_word
from cran_desktop.rules.interface.key_numbers import KeyNumber
from cran_desktop.rules.interface.report import Report, falls, is_healed, rests, takes_damage
from cran_desktop.rules.interface.simulation_hooks import SimulationHooks
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Fighter, Plan
from cran_desktop.rules.model.conditions import pass_time
from cran_desktop.rules.model.effects import MINUTES
from cran_desktop.rules.model.fields import Checked, FieldSpec, Name
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import Sheet

# What is stored. A FieldSpec gives a field its place in forms, files and spreadsheets.

Brawn = Annotated[int, FieldSpec("Brawn", low=0, high=6)]
Grit = Annotated[int, FieldSpec("Grit", low=1, high=99)]


@dataclass(frozen=True, kw_only=True)
class Prop(Entry):
    """Something to hit people with."""

    noun = "prop"
    plural = "Props"

    kind: Literal["prop"] = "prop"
    knocks: Annotated[int, FieldSpec("Knocks", low=1, high=9)] = 2


@dataclass(frozen=True, kw_only=True)
class Brawler(Sheet):
    """The sheet of a character or a foe."""

    brawn: Brawn = 2
    grit: Grit = 4
    prop: Annotated[str, FieldSpec("Prop", refers=("prop",))] = ""
    knocks: Annotated[int, FieldSpec("Knocks", low=0, high=10**9)] = 0
    dead: bool = False  # Only by the GM's word.

    @property
    def state(self):
        if self.dead:
            return "dead"
        return "unconscious" if self.knocks >= self.grit else "active"


@dataclass(frozen=True, kw_only=True)
class QuickFoe(Checked):
    """The form for a foe that is needed at once."""

    name: Name = "Rowdy"
    brawn: Brawn = 2
    grit: Grit = 2


# How someone is doing.


def key_numbers(campaign, sheet):
    return {
        "brawn": KeyNumber("Brawn", Sum.of("Brawn", sheet.brawn)),
        "grit": KeyNumber("Grit", Sum.of("Grit", sheet.grit), is_health=True),
    }


def vitals(campaign, fighter):
    sheet = fighter.sheet
    word = health_word(sheet.state, sheet.knocks, sheet.grit, is_object=False)
    return Vitals(sheet.state, sheet.knocks, sheet.grit, dead_at=None, unit="Grit", word=word)


def knocked(victim, knocks):
    report = Report(victim.with_sheet(knocks=victim.sheet.knocks + knocks), damage=knocks)
    if report.subject.sheet.state != victim.sheet.state:
        report.sentences.append(falls(victim.sheet, "unconscious"))
        report.marks.add("dropped")
    return report


def mended(campaign, patient, knocks):
    return Report(patient.with_sheet(knocks=max(0, patient.sheet.knocks - knocks)))


def take_damage(campaign, victim, amount, effect):
    yield from ()  # An action is a generator, even if it asks for no dice.
    return knocked(victim, amount.value)


def harm(campaign, victim, blow):
    yield from ()
    return knocked(victim, blow.amount).outcome(takes_damage(victim.sheet, blow.amount))


def heal(campaign, patient, knocks, location):
    return mended(campaign, patient, knocks).outcome(is_healed(patient.sheet, knocks), tone="good")


def rest(campaign, sheet, days, under_care):
    later, endings = pass_time(sheet, days * MINUTES["days"])
    return Outcome((mended(campaign, Fighter(later), days).subject,), (say(rests(sheet, days)), *endings))


def set_state(campaign, sheet, state):
    knocks = min(sheet.knocks, sheet.grit - 1) if state == "active" else max(sheet.knocks, sheet.grit)
    return replace(sheet, knocks=knocks, dead=state == "dead")


# A turn. `plan` says what is on offer, and `act` carries it out: the table, the odds and the simulator all run it.

MANOEUVRES = (Option("strike", "Strike"), Option("wait", "Wait"))


def bonus_of(context):
    return Sum.of("Brawn", context.actor.sheet.brawn).plus(GM, context.command.modifier)


def plan(context):
    name = context.actor.sheet.name
    waiting = Plan(
        command=context.command, title=f"{name} waits", manoeuvres=MANOEUVRES, movement=Sum.of("Stride", 3)
    )
    if context.command.manoeuvre == "wait":
        return waiting
    command = replace(context.command, manoeuvre="strike")
    striking = replace(
        waiting, command=command, title=f"{name} strikes", attacks=True, takes_target=True, reach=1
    )
    try:
        target = context.only_target().fighter.sheet
    except Refusal as refusal:
        return replace(striking, refusal=str(refusal))
    return replace(
        striking, title=f"{name} strikes {target.name}", rating_name="Bonus", rating=bonus_of(context)
    )


def act(context):
    striker = context.actor.sheet
    if context.command.manoeuvre == "wait":
        return Outcome((context.actor,), (say(message("toy.waits", "{who} waits.", who=striker.person)),))

    victim = context.only_target().fighter
    needed = context.campaign.number("to_hit") - bonus_of(context).value
    roll = Roll(
        "attack",
        striker.id,
        "The blow",
        parse_dice("1d6"),
        hint=f"Lands on {needed} or more.",
        read=lambda total: HIT if total >= needed else MISS,
        verdicts=(MISS, HIT),
    )
    verdict = roll.verdict((yield roll))

    report = Report(victim)
    told = misses(striker, victim.sheet, "a swing", is_shot=False)
    if verdict is HIT:
        prop = context.campaign.find(Prop, striker.prop)
        report = knocked(victim, prop.knocks if prop else 1)
        told = message(
            "toy.hits",
            "{who} gives {victim} {knocks:knock|knocks}.",
            public="{who} hits {victim}.",  # What players read of a foe, whose numbers are not theirs to know.
            who=striker.person,
            victim=victim.sheet.person,
            knocks=victim.sheet.amount(report.damage),
        )
    return Outcome((context.actor, report.subject), (report.line(told),), (report.result(verdict.key),))


TOY_SYSTEM = RuleSystem(
    key="toy",
    title="Scuffle",
    author="the tests",
    sheet_type=Brawler,
    entry_types=(Prop,),
    summary=lambda campaign, sheet: f"Brawn {sheet.brawn} · Grit {sheet.grit}",
    key_numbers=key_numbers,
    quick_foe=QuickFoe,
    from_quick=lambda form, sheet_id: Brawler(
        id=sheet_id, name=form.name, role="foe", brawn=form.brawn, grit=form.grit
    ),
    turn_rank=lambda campaign, sheet: (sheet.brawn, 0),
    vitals=vitals,
    damage_totals=lambda campaign, sheet: [DamageTotal("", sheet.knocks, sheet.grit)],
    plan=plan,
    act=act,
    effects=EffectHooks(damage=take_damage, heal=mended),
    harm=harm,
    heal=heal,
    rest=rest,
    set_state=set_state,
    unharmed=lambda sheet: replace(sheet, knocks=0, dead=False, conditions=()),
    simulation=SimulationHooks(fight_rules=("to_hit",)),
)
