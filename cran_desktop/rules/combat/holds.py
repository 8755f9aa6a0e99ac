"""Holds between combatants: letting go, and ending those that can no longer last."""

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.ground.geometry import TOLERANCE
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.log import say


def held_by(scene: Scene, holder: str) -> str:
    """The id of the one whom a combatant holds, if any."""
    return next((one.holding for one in scene.sheets[holder].conditions if one.holding in scene.sheets), "")


def let_go(scene: Scene, holder: str) -> Scene:
    """Ends a hold, which costs its holder nothing."""
    held = held_by(scene, holder)
    if not held:
        raise Refusal(f"{scene.sheets[holder].name} holds nobody.")
    people = {"who": scene.sheets[holder].person, "other": scene.sheets[held].person}
    lets_go = message("hold.let_go", "{who} lets go of {other}.").filled(**people)
    for who in (holder, held):
        sheet = scene.sheets[who]
        own = [one for one in sheet.conditions if (one.holding if who == holder else one.held_by == holder)]
        scene = scene.with_sheet(conditions.ended(sheet, own)[0])
    return scene.saying(say(lets_go))


def loosened(scene: Scene) -> Scene:
    """The scene without the holds whose other half has ended, or that someone is no longer there or fit for."""
    for who, sheet in scene.sheets.items():
        for condition in sheet.conditions:
            holder, held = (who, condition.holding) if condition.holding else (condition.held_by, who)
            if holder and not _lasts(scene, holder, held):
                freed, sentences = conditions.ended(scene.sheets[who], [condition])
                scene = scene.with_sheet(freed)
                if condition.held_by and who in scene.standing:
                    scene = scene.saying(say(*sentences))
    return scene


def _lasts(scene: Scene, holder: str, held: str) -> bool:
    if holder not in scene.standing or held not in scene.standing or _is_carried_off(scene, holder, held):
        return False
    is_held = any(one.held_by == holder for one in scene.sheets[held].conditions)
    return is_held and held_by(scene, holder) == held and not conditions.stops_acting(scene.sheets[holder])


def _is_carried_off(scene: Scene, one: str, other: str) -> bool:
    """Whether a mount or a vehicle has taken one of the two in a hold out of the other's reach."""
    if not (scene.on_ground and (scene.carrier_of(one) or scene.carrier_of(other))):
        return False
    return scene.circles[one].gap_to(scene.circles[other]) > USUAL_REACH + TOLERANCE
