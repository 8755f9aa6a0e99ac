"""Small fights for tests, set up as an encounter file would and played as the table does."""

from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

from cran_desktop.exchange.files.encounter import encounter_from
from cran_desktop.exchange.files.starters import starter_campaign, starter_records
from cran_desktop.rules.combat import planning, play, turn_order
from cran_desktop.rules.combat.fight import Fight, Pending, Scene
from cran_desktop.rules.core.engine import run
from cran_desktop.rules.interface.turn import Command, Harm
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS

EXAMPLES = Path(__file__).parents[1] / "examples"
SWORD = {"name": "Sword", "damage": "1d6", "min_st": 9, "max_damage": 9, "hp": 12}
BOW = {"name": "Bow", "damage": "1d6", "min_st": 9, "max_damage": 8, "hp": 5, "speed": 2, "max_range": 150}
BLADE = {"name": "Sword", "to_hit": 5, "damage": "3d10+1d6"}
RIFLE = {"name": "Rifle", "to_hit": 10, "damage": "4d10+1d8", "max_range": 800}
USUAL = {"cran": {"level": 4, "weapon": SWORD}, "d100": {"attack": 50, "defence": 50, "weapon": BLADE}}


def written(system, *people, **keys):
    """Ansa, Bram, Cai and Dov, on alternate sides and in that order, with what `people` say of each."""
    combatants = [
        {"name": name, "side": side, **USUAL[system], **person}
        for name, side, person in zip(
            ("Ansa", "Bram", "Cai", "Dov"), "ABAB", people or ({}, {}), strict=False
        )
    ]
    return {"system": system, "combatants": combatants, **keys}


def prepared(system, *people, **options):
    return encounter_from(written(system, *people, options=options)).scene


def fight(system, *people, **options):
    return turn_order.start(prepared(system, *people, **options))


@cache
def _starter(system):
    ids = count()
    return starter_records(SYSTEMS[system], lambda: f"copy {next(ids)}")


def starter_sheets(system):
    return {one.id: one for one in _starter(system) if isinstance(one, Sheet)}


def starter_fights(system):
    """The starter campaign's prepared fights, the sample first."""
    sheets, campaign = starter_sheets(system), starter_campaign(SYSTEMS[system])
    fights = (one for one in _starter(system) if isinstance(one, Fight))
    return [
        Scene(SYSTEMS[system], campaign, one, {who.id: sheets[who.id] for who in one.combatants})
        for one in fights
    ]


def edited(scene, who, **changes):
    return scene.with_sheet(replace(scene.sheets[who], **changes))


def with_entries(scene, *entries):
    return replace(scene, campaign=scene.campaign.with_entries(entries))


def intention(scene, **command):
    """By whoever is acting, at Bram unless told otherwise."""
    target = "Ansa" if scene.fight.acting == "Bram" else "Bram"
    return Pending(who=scene.fight.acting, command=Command(**{"target": target, **command}))


def carried_out(scene, pending, answers):
    left = list(answers)
    progress = run(play.action_of(scene, pending), (), lambda _: left.pop(0) if left else None)
    assert progress.prompt is None, f"still asked: {progress.prompt}"
    assert not left, f"never asked for: {left}"
    return play.concluded(scene, pending, progress.result), progress.result


def turn(scene, *answers, **command):
    """The scene afterwards, and the outcome. The answers must be exactly those that are asked for."""
    return carried_out(scene, intention(scene, **command), answers)


def wait(scene, turns=1):
    for _ in range(turns):
        scene, _ = turn(scene, manoeuvre="wait")
    return scene


def hurt(scene, who, amount, location="body", *rolls):
    return carried_out(scene, Pending(who=who, harm=Harm(amount=amount, location=location)), rolls)[0]


def rating(scene, **command):
    plan = planning.plan(scene, intention(scene, **command).command)
    assert not plan.refusal
    return plan.rating.value


def prompt_after(scene, *answers, **command):
    left = list(answers)
    action = play.action_of(scene, intention(scene, **command))
    return run(action, (), lambda _: left.pop(0) if left else None).prompt
