"""Morale: what shakes someone who checks it, their roll, and fleeing or yielding.

A cause is `due` from when it first holds until the start of a turn that its bearer is free to take. One roll then
answers for all that are due, and none of them shakes that combatant again.
"""

from collections import Counter
from collections.abc import Collection
from typing import Any, Literal

from cran_desktop.rules.combat import escape
from cran_desktop.rules.combat.fight import Combatant, MoraleCause, Pending, Scene
from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.action import Outcome, Result
from cran_desktop.rules.interface.health import Vitals
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Stance
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import Sheet

Way = Literal["fled", "yielded"]
REASONS = {
    "hurt": message("morale.hurt", "shaken by wounds"),
    "losses": message("morale.losses", "shaken by their side's losses"),
    "asked": message("morale.asked", "the GM calls for morale"),
}
GIVES_UP = {
    "fled": message("morale.flees", "{who} flees."),
    "yielded": message("morale.yields", "{who} yields."),
}
_HOUSE_MODIFIER = message("term.morale", "morale")


def causes(campaign: Campaign, vitals: Vitals, down: int, of: int) -> tuple[MoraleCause, ...]:
    """What would shake someone with those vitals, when so many of their side are `down`."""
    found: list[MoraleCause] = []
    if 100 * vitals.damage >= campaign.number("morale_hurt") * vitals.limit:
        found.append("hurt")
    if 100 * down >= campaign.number("morale_losses") * of:
        found.append("losses")
    return tuple(found)


def target_for(system: RuleSystem[Any], campaign: Campaign, sheet: Sheet) -> Sum | None:
    """What someone rolls against to stay. None for an object, and in a system that has no such roll."""
    resisting = system.effects.resisting
    if resisting is None or sheet.is_object:
        return None
    rating = resisting.rating(campaign, sheet, resisting.willpower)
    return rating.plus(_HOUSE_MODIFIER, campaign.number("morale_modifier"))


def check(scene: Scene, who: str, cause: MoraleCause) -> Action[Outcome[Any]]:
    """A morale roll. Its verdict is "stays", "fled" or "yielded"."""
    sheet = scene.sheets[who]
    resisting = scene.system.effects.resisting
    target = target_for(scene.system, scene.campaign, sheet)
    assert resisting
    assert target
    stays, rolled = yield from resisting.check(scene.campaign, sheet, f"{sheet.name}'s morale", target)
    verdict = "stays" if stays else way_out(scene, who)
    sentence = GIVES_UP.get(verdict) or message("morale.stays", "{who} stands firm.")
    line = say(sentence.filled(who=sheet.person), arithmetic=[REASONS[cause], rolled])
    return Outcome((), (line,), (Result(who, verdict),))


def way_out(scene: Scene, who: str) -> Way:
    """What becomes of someone who loses heart."""
    return "fled" if escape.can_flee(scene, who) else "yielded"


def after_check(scene: Scene, who: str, outcome: Outcome[Any]) -> Scene:
    """The scene once someone has rolled, for all that was due."""
    one = scene.combatant(who)
    rolled = (*one.morale_rolled, *(cause for cause in one.morale_due if cause != "asked"))
    scene = scene.after(outcome).with_combatant(who, morale_due=(), morale_rolled=rolled)
    verdict = outcome.result.verdict
    return scene if verdict == "stays" else given_up(scene, who, "fled" if verdict == "fled" else "yielded")


def given_up(scene: Scene, who: str, way: Way) -> Scene:
    """The scene with someone out of the fight, and no longer in the middle of anything."""
    stance = Stance(situations=scene.combatant(who).stance.situations)
    return scene.with_combatant(who, out=way, stance=stance, morale_due=())


def noted(scene: Scene) -> Scene:
    """The scene with a roll due for each who checks morale and has something new to shake them."""
    combatants = scene.fight.combatants
    checking = [one for one in combatants if one.checks_morale and scene.can_act(one.id)]
    if not checking or scene.system.effects.resisting is None:
        return scene
    come = [one for one in combatants if _counts_for_its_side(scene, one)]
    sizes = Counter(one.side for one in come)
    losses = Counter(one.side for one in come if one.id not in scene.standing)
    after = scene
    for one in checking:
        found = causes(scene.campaign, scene.vitals(one.id), losses[one.side], sizes[one.side])
        if new := [cause for cause in found if cause not in (*one.morale_due, *one.morale_rolled)]:
            after = after.with_combatant(one.id, morale_due=(*one.morale_due, *new))
    return after


def _counts_for_its_side(scene: Scene, one: Combatant) -> bool:
    return not scene.sheets[one.id].is_object and scene.absence(one.id) not in ("awaited", "benched")


def due_as_turn_begins(scene: Scene, who: str) -> Pending | None:
    """The roll that comes before someone's turn, if one does. It waits while they would lose the turn."""
    one = scene.combatant(who)
    if not one.morale_due or not scene.can_act(who):
        return None
    if one.stance.stunned or conditions.stops_acting(scene.sheets[who]):
        return None
    return Pending(who=who, opening=True, morale=one.morale_due[0])


def can_be_asked(scene: Scene, who: str) -> bool:
    return scene.can_act(who) and scene.system.effects.resisting is not None


def asked(scene: Scene, ids: Collection[str]) -> Scene:
    """The scene with some to roll at once, one after another, and no other roll asked for."""
    combatants = []
    for one in scene.fight.combatants:
        due = tuple(cause for cause in one.morale_due if cause != "asked")
        is_asked = one.id in ids and can_be_asked(scene, one.id)
        combatants.append(one.but(morale_due=(*due, "asked") if is_asked else due))
    return scene.with_fight(combatants=tuple(combatants))


def next_asked(scene: Scene) -> Pending | None:
    """The roll of the first whom the GM has asked for one. Whoever is acting is last, or the turn could move on."""
    waiting = [one.id for one in scene.fight.combatants if "asked" in one.morale_due]
    waiting.sort(key=lambda who: who == scene.fight.acting)
    return next((Pending(who=who, morale="asked") for who in waiting if scene.can_act(who)), None)


def with_checking(scene: Scene, ids: Collection[str], checking: bool) -> Scene:
    """The scene with some checking morale from now on, or not."""
    if checking:
        return scene.with_combatants(ids, checks_morale=True)
    pending = scene.fight.pending
    if pending and pending.morale and pending.who in ids:
        scene = scene.with_fight(pending=None)
    return scene.with_combatants(ids, checks_morale=False, morale_due=())
