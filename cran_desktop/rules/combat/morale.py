"""Morale: what shakes someone who checks it, their roll, and fleeing or yielding.

A cause is `due` from when it first holds until the start of a turn that its bearer is free to take. One roll then
answers for all that are due, and none of them shakes that combatant again.
"""

from collections import Counter
from collections.abc import Collection
from typing import Any, Literal

from cran_desktop.rules.combat import escape
from cran_desktop.rules.combat.fight import Absence, Combatant, MoraleCause, Pending, Scene
from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.interface.action import Outcome, Result
from cran_desktop.rules.interface.health import Vitals
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Fighter, Stance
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


def roll(system: RuleSystem[Any], campaign: Campaign, sheet: Sheet) -> Action[tuple[bool, Message]]:
    """Whether someone stays, and the arithmetic."""
    resisting = system.effects.resisting
    target = target_for(system, campaign, sheet)
    assert resisting
    assert target
    return resisting.check(campaign, sheet, f"{sheet.name}'s morale", target)


def check(scene: Scene, who: str, cause: MoraleCause) -> Action[Outcome[Any]]:
    """A morale roll. Its verdict is "stays", "fled" or "yielded"."""
    sheet = scene.sheets[who]
    stays, rolled = yield from roll(scene.system, scene.campaign, sheet)
    verdict = "stays" if stays else way_out(scene, who)
    sentence = GIVES_UP.get(verdict) or message("morale.stays", "{who} stands firm.")
    line = say(sentence.filled(who=sheet.person), arithmetic=[REASONS[cause], rolled])
    return Outcome((), (line,), (Result(who, verdict),))


def way_out(scene: Scene, who: str) -> Way:
    """What becomes of someone who loses heart."""
    return "fled" if escape.can_flee(scene, who) else "yielded"


def after_check(scene: Scene, who: str, outcome: Outcome[Any]) -> Scene:
    """The scene once someone has rolled, for all that was due."""
    scene = _with(scene.after(outcome), having_rolled(scene.combatant(who)))
    verdict = outcome.result.verdict
    return scene if verdict == "stays" else given_up(scene, who, "fled" if verdict == "fled" else "yielded")


def having_rolled(one: Combatant) -> Combatant:
    """Someone whom nothing that was due will shake again."""
    rolled = (*one.morale_rolled, *(cause for cause in one.morale_due if cause != "asked"))
    return one.but(morale_due=(), morale_rolled=rolled)


def given_up(scene: Scene, who: str, way: Way) -> Scene:
    """The scene with someone who has fled or yielded."""
    return _with(scene, having_given_up(scene.combatant(who), way))


def having_given_up(one: Combatant, way: Way) -> Combatant:
    """Someone out of the fight, and no longer in the middle of anything."""
    return one.but(out=way, stance=Stance(situations=one.stance.situations), morale_due=())


def _with(scene: Scene, changed: Combatant) -> Scene:
    combatants = (changed if one.id == changed.id else one for one in scene.fight.combatants)
    return scene.with_fight(combatants=tuple(combatants))


def noted(scene: Scene) -> Scene:
    """The scene with a roll due for each who checks morale and has something new to shake them."""
    combatants = scene.fight.combatants
    checking = [one for one in combatants if one.checks_morale and scene.can_act(one.id)]
    if not checking or scene.system.effects.resisting is None:
        return scene
    come = [one for one in combatants if counts_for_its_side(scene.sheets[one.id], scene.absence(one.id))]
    sizes = Counter(one.side for one in come)
    losses = Counter(one.side for one in come if one.id not in scene.standing)
    after = scene
    for one in checking:
        changed = shaken(scene.campaign, one, scene.vitals(one.id), losses[one.side], sizes[one.side])
        if changed is not one:
            after = _with(after, changed)
    return after


def shaken(campaign: Campaign, one: Combatant, vitals: Vitals, down: int, of: int) -> Combatant:
    """Someone with a roll due for each new cause. With none, it is the same object."""
    known = (*one.morale_due, *one.morale_rolled)
    new = [cause for cause in causes(campaign, vitals, down, of) if cause not in known]
    return one.but(morale_due=(*one.morale_due, *new)) if new else one


def counts_for_its_side(sheet: Sheet, absence: Absence) -> bool:
    """Whether someone is among those of whom a side's losses are a share."""
    return not sheet.is_object and absence not in ("awaited", "benched")


def is_free_to_roll(fighter: Fighter[Any]) -> bool:
    """Whether someone can roll for morale now, which they cannot while they would lose their turn."""
    return not (fighter.stance.stunned or conditions.stops_acting(fighter.sheet))


def due_as_turn_begins(scene: Scene, who: str) -> Pending | None:
    """The roll that comes before someone's turn, if one does."""
    one = scene.combatant(who)
    if not (one.morale_due and scene.can_act(who) and is_free_to_roll(scene.fighter(who))):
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
