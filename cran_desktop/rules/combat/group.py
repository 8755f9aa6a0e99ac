"""What the GM does to several combatants at once: healing or a condition, and the end of damage or a roll."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from cran_desktop.rules.combat import rulings, turn_order
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.combat.several import alive
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.model.effects import Condition


def concluded(scene: Scene, outcome: Outcome[Any]) -> Scene:
    """The scene after the outcome of an action of `several`."""
    return turn_order.settled(scene.after(outcome))


def heal(scene: Scene, ids: Sequence[str], amount: int) -> Scene:
    """Heals each who is hurt by an amount, everywhere."""
    hurt = [who for who in alive(scene, ids) if is_hurt(scene, who)]
    return reduce(lambda scene, who: rulings.heal(scene, who, amount, ""), hurt, scene)


def is_hurt(scene: Scene, who: str) -> bool:
    locations = scene.system.hit_locations(scene.campaign, scene.sheets[who])
    return bool(scene.vitals(who).damage or any(one.damage for one in locations))


def add_condition(scene: Scene, ids: Sequence[str], condition: Condition) -> Scene:
    """Puts each under a condition. Whoever is acting comes last, so that a turn that they lose passes over the rest."""
    ordered = sorted(alive(scene, ids), key=lambda who: who == scene.fight.acting)
    return reduce(lambda scene, who: rulings.add_condition(scene, who, condition), ordered, scene)
