"""The exact odds of actions in a fight, remembered so that an undo or a change of mind works none out again."""

from functools import lru_cache, partial
from typing import Any

from cran_desktop.rules.analysis.odds import Odds, odds_of
from cran_desktop.rules.combat import planning
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.engine import GivenAnswer
from cran_desktop.rules.interface.action import Context
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Command
from cran_desktop.viewmodels.shared.prompting import OddsAfter

REMEMBERED = 256


def odds_after(scene: Scene, command: Command) -> OddsAfter:
    """What gives the odds of a command of whoever is acting, after any answers."""
    return _forecaster(scene.system, planning.context_of(scene, scene.fight.acting, command))


@lru_cache(maxsize=REMEMBERED)
def _forecaster(system: RuleSystem[Any], context: Context[Any]) -> OddsAfter:
    """One for each context, which holds all that an action may know."""
    start = partial(system.act, context)
    known: dict[tuple[GivenAnswer, ...], Odds] = {}

    def after(given: tuple[GivenAnswer, ...]) -> Odds:
        if given not in known:
            known[given] = odds_of(start, given)
        return known[given]

    return after
