"""Taking off and landing, which cost no turn. Being in flight is a condition."""

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface import apply_conditions
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.log import say

FLYING = "flying"  # The id of the built-in condition.


def offer(scene: Scene, who: str) -> Option | None:
    """Flight as something to tick, for whoever has wings or is in the air. None for anyone else."""
    sheet = scene.sheets[who]
    if conditions.is_flying(sheet):
        return Option(FLYING, "Fly", "In the air. Untick it to land, which costs no turn.")
    wings = scene.system.wings(scene.campaign, sheet)
    if wings == "none":
        return None
    why_not = ""
    if wings == "out of action":
        why_not = f"{sheet.name} cannot fly with a wing out of action."
    elif not scene.can_act(who):
        why_not = f"{sheet.name} is in no state to fly."
    elif rooted := next((one for one in sheet.conditions if one.cannot_move), None):
        why_not = f"{sheet.name} cannot take off while under “{rooted.name}”."
    return Option(
        FLYING, "Fly", "Over low walls and whatever is underfoot. Taking off costs no turn.", why_not
    )


def toggle(scene: Scene, who: str) -> Scene:
    """Lands someone who is in flight, or else has them take off. Raises Refusal if they cannot."""
    report = Report(scene.fighter(who))
    sheet = report.subject.sheet
    option = offer(scene, who)
    if option is None or option.unavailable:
        raise Refusal(option.unavailable if option else f"{sheet.name} has no wings.")
    if conditions.is_flying(sheet):
        apply_conditions.remove(report, [one for one in sheet.conditions if one.flying])
        sentence = message("flight.lands", "{who} lands.", who=sheet.person)
    else:
        apply_conditions.begin(scene.campaign, report, FLYING)
        sentence = message("flight.takes_off", "{who} takes to the air.", who=sheet.person)
    return scene.with_fighter(report.subject).saying(say(sentence))
