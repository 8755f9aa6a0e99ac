"""Who takes part in a fight, by the GM's word: morale, fleeing and yielding, arriving later, and the bench."""

from collections.abc import Collection
from dataclasses import replace

from cran_desktop.rules.combat import fog, formation, morale, reinforcements, sides, turn_order
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.model.log import say


def _ruled(scene: Scene, who: str, sentence: Message) -> Scene:
    if scene.fight.status == "prepared":
        return scene
    return scene.saying(say(sentence.filled(who=scene.sheets[who].person), tone="gm"))


def call_for_morale(scene: Scene, ids: Collection[str]) -> Scene:
    """The scene with the first of some about to roll for morale. Raises Refusal in the middle of an action."""
    pending = scene.fight.pending
    if pending and (pending.given or not pending.opening):
        raise Refusal("Finish or cancel the action that is under way first.")
    scene = morale.asked(scene, ids)
    return turn_order.settled(scene.with_fight(pending=morale.next_asked(scene)))


def give_up(scene: Scene, ids: Collection[str], way: morale.Way) -> Scene:
    """Has some flee or yield, with no roll."""
    scene = sides.without_action_on(scene, ids)
    for who in ids:
        scene = _ruled(morale.given_up(scene, who, way), who, morale.GIVES_UP[way])
    return turn_order.settled(scene)


def bring_back(scene: Scene, ids: Collection[str]) -> Scene:
    """Has some who fled or yielded fight on."""
    for who in ids:
        scene = formation.in_free_place(scene.with_combatant(who, out=""), who)
        scene = _ruled(scene, who, message("morale.back", "{who} is back in the fight."))
    return turn_order.settled(scene)


def schedule(scene: Scene, ids: Collection[str], round_number: int) -> Scene:
    """Has some arrive as that round begins, or at once if it has begun."""
    return turn_order.settled(reinforcements.scheduled(scene, ids, round_number))


def set_benched(scene: Scene, who: str, benched: bool) -> Scene:
    """Benches a party member with their companions, or brings them back. It is the campaign that keeps the bench."""
    info = scene.campaign.info
    ids = (who, *scene.sheets[who].companions)
    others = tuple(one for one in info.benched if one not in ids)
    campaign = replace(scene.campaign, info=replace(info, benched=(*others, *ids) if benched else others))
    scene = replace(scene, campaign=campaign)
    if benched:
        scene = _ruled(
            sides.without_action_on(scene, ids), who, message("bench.on", "{who} sits this one out.")
        )
        return turn_order.settled(scene)
    here = [one for one in ids if one in scene.sheets]
    for one in here:
        scene = formation.in_free_place(scene, one)
    scene = _ruled(scene, who, message("bench.off", "{who} is back from the bench."))
    return turn_order.settled(fog.looked_round(scene, here))
