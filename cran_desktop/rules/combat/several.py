"""Actions that befall several combatants at once: the same damage, or the same roll."""

from collections.abc import Sequence
from typing import Any

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.engine import FAILURE, SUCCESS, Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import GM
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.action import Outcome, Result
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import DESTROYED


def alive(scene: Scene, ids: Sequence[str]) -> list[str]:
    """Those of them who are not dead or broken, in turn order. Raises Refusal if that is nobody."""
    among = (one.id for one in scene.fight.combatants if one.id in ids)
    found = [who for who in among if scene.vitals(who).state not in DESTROYED]
    if not found:
        raise Refusal("None of them is alive.")
    return found


def people(scene: Scene, ids: Sequence[str]) -> list[str]:
    """Those of them who are alive and not objects. Raises Refusal if that is nobody."""
    found = [who for who in alive(scene, ids) if not scene.sheets[who].is_object]
    if not found:
        raise Refusal("None of them is a living creature.")
    return found


def harm(scene: Scene, ids: Sequence[str], blow: Harm) -> Action[Outcome[Any]]:
    """The same damage to each, against their own armour and with their own rolls."""
    outcomes = []
    for who in alive(scene, ids):
        outcomes.append((yield from scene.system.harm(scene.campaign, scene.fighter(who), blow)))
    return Outcome(
        tuple(fighter for one in outcomes for fighter in one.fighters),
        tuple(line for one in outcomes for line in one.lines),
        tuple(result for one in outcomes for result in one.results),
    )


def roll(scene: Scene, ids: Sequence[str], stat: str, modifier: int) -> Action[Outcome[Any]]:
    """A roll by each on one of the numbers that the system resists with."""
    resisting = scene.system.effects.resisting
    assert resisting
    name = resisting.stats(scene.campaign)[stat]
    lines = []
    results = []
    for who in people(scene, ids):
        sheet = scene.sheets[who]
        target = resisting.rating(scene.campaign, sheet, stat).plus(GM, modifier)
        succeeded, arithmetic = yield from resisting.check(
            scene.campaign, sheet, f"{sheet.name}: {name}", target
        )
        if succeeded:
            sentence = message("group.passes", "{who} rolls {stat} and succeeds.")
        else:
            sentence = message("group.fails", "{who} rolls {stat} and fails.")
        lines.append(say(sentence.filled(who=sheet.person, stat=name), arithmetic=[arithmetic]))
        results.append(Result(who, (SUCCESS if succeeded else FAILURE).key))
    return Outcome((), tuple(lines), tuple(results))
