"""Reinforcements: combatants who are prepared with a fight, and are `awaited` until the round in which they arrive."""

from collections.abc import Collection

from cran_desktop.rules.combat import carriers, fog, formation
from cran_desktop.rules.combat.fight import Combatant, Scene
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.model.log import say


def awaited(scene: Scene) -> list[Combatant]:
    """Those who have yet to arrive, the earliest first."""
    return sorted(
        (one for one in scene.fight.combatants if one.out == "awaited"), key=lambda one: one.arrives
    )


def is_later(scene: Scene, round_number: int) -> bool:
    """Whether someone who arrives in that round has to be waited for."""
    return round_number > max(1, scene.fight.round)


def scheduled(scene: Scene, ids: Collection[str], round_number: int) -> Scene:
    """The scene with some arriving as that round begins. If it has begun, they are there at once."""
    ids = carriers.together(scene, ids)
    if is_later(scene, round_number):
        return formation.placed(scene.with_combatants(ids, out="awaited", arrives=round_number))
    if scene.fight.status == "prepared":
        return formation.placed(scene.with_combatants(ids, out="", arrives=0))
    return arrived(scene, ids)


def with_due_arrived(scene: Scene) -> Scene:
    """The scene with those in it whose round has come."""
    return arrived(scene, [one.id for one in awaited(scene) if not is_later(scene, one.arrives)])


def arrived(scene: Scene, ids: Collection[str]) -> Scene:
    """The scene once some who were awaited have come in, where they were put or as near as there is room."""
    ids = carriers.together(scene, ids)
    coming = [one.id for one in awaited(scene) if one.id in ids]
    if not coming:
        return scene
    for who in coming:
        scene = formation.in_free_place(scene.with_combatant(who, out="", turn="to come"), who)
    scene = fog.with_newcomers_unseen(scene, coming)
    arrivals = (message("fight.arrives", "{who} arrives.", who=scene.sheets[who].person) for who in coming)
    return scene.saying(*map(say, arrivals))
