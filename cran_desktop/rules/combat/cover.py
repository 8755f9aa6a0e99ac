"""Cover that the GM has given by hand, which belongs to the place where its owner stood."""

from collections.abc import Iterable

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.model import condition_sentences
from cran_desktop.rules.model.log import say


def left_by(scene: Scene, movers: Iterable[str]) -> Scene:
    """The scene once some have moved on the ground. Their cover ends, and is no longer ticked for shots at them."""
    if not scene.on_ground or scene.fight.status == "prepared":
        return scene
    covers = scene.system.ground.covers(scene.campaign)

    def uncovered(situations: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(key for key in situations if key not in covers)

    for who in movers:
        fighter = scene.fighter(who)
        lasting = fighter.stance.situations
        if lost := [scene.campaign.named(key) for key in lasting if key in covers]:
            told = say(*(condition_sentences.ends(fighter.sheet.person, one) for one in lost))
            scene = scene.with_fighter(fighter.with_stance(situations=uncovered(lasting))).saying(told)
        for other in scene.fight.combatants:
            last = other.last_command
            if last and last.target == who and (ticked := uncovered(last.situations)) != last.situations:
                scene = scene.with_combatant(other.id, last_command=last.but(situations=ticked))
    return scene
