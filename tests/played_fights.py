"""Fights that the app plays by itself, for tests and benchmarks that need what they leave behind."""

from dataclasses import replace

from cran_desktop.rules.combat import planning, play, rulings, sides, suggestions
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Pending, Scene
from cran_desktop.viewmodels.draft import new_id


def prepared(system, campaign, party, foes, name="Ambush"):
    scene = Scene(system, campaign, Fight(id=new_id(), name=name, opening_distance=2))
    for member in party:
        scene = sides.join(scene, member, PARTY)
    for foe in foes:
        scene = sides.join_copies(scene, foe, 1, FOES, new_id)
    for who in scene.sheets:
        scene = scene.with_combatant(who, auto_roll=True, auto_defend=True)
    return scene


def is_decided(scene):
    return len(scene.sides_standing()) < 2


def after_a_turn(scene, random, command=None):
    """The scene with only that turn's lines. With no command, the usual one is given."""
    scene = replace(scene, log=())
    assert scene.fight.pending is None, f"The app does not answer {scene.fight.pending}."
    plan = planning.plan(scene, command or suggestions.usual_command(scene))
    if plan.refusal:
        return rulings.skip_turn(scene)
    return play.advance(scene, Pending(who=scene.fight.acting, command=plan.command), random, roll_all=True)
