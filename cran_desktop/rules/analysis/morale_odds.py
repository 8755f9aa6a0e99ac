"""The odds of a morale roll."""

from fractions import Fraction
from functools import partial

from cran_desktop.rules.analysis.odds import endings
from cran_desktop.rules.combat import morale
from cran_desktop.rules.combat.fight import Scene


def chance_to_stay(scene: Scene, who: str) -> Fraction:
    """The exact chance that someone stands firm, if they roll now."""
    found = endings(partial(morale.roll, scene.system, scene.campaign, scene.sheets[who]))
    return sum((chance for (stays, _), chance in found if stays), Fraction(0))
