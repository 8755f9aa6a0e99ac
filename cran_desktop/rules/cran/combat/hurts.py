"""A character's wounds in the form that corrections keep."""

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.cran.body import Injury, Wounds
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.model.impact import WHOLE, Hurts

_RUINED = "ruined "


@cached_by_identity
def hurts_of(character: Character) -> Hurts:
    wounds = character.wounds
    marks = [_RUINED + one.location for one in wounds.injuries if one.permanent]
    if wounds.fainted:
        marks.append("fainted")
    if wounds.dead:
        marks.append("dead")
    damage = ((WHOLE, wounds.general), *((one.location, one.damage) for one in wounds.injuries))
    return Hurts(damage, tuple(marks))


def with_hurts(character: Character, hurts: Hurts) -> Character:
    damage = dict(hurts.damage)
    wounds = Wounds(
        general=damage.pop(WHOLE, 0), fainted="fainted" in hurts.marks, dead="dead" in hurts.marks
    )
    for location, amount in damage.items():
        injury = Injury(location=location, damage=amount, permanent=_RUINED + location in hurts.marks)
        wounds = wounds.with_injury(injury)
    return character.but(wounds=wounds)
