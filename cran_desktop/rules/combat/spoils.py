"""Who can be searched once a fight is over."""

from cran_desktop.rules.combat.fight import PARTY, Scene
from cran_desktop.rules.model.sheet import Sheet


def within_reach(scene: Scene) -> list[Sheet]:
    """The foes and allies who are still there, standing or not."""
    return [one for one in scene.sheets.values() if one.role == "copy" and scene.is_present(one.id)]


def fallen_foes(scene: Scene) -> list[Sheet]:
    return [
        sheet
        for sheet in within_reach(scene)
        if scene.combatant(sheet.id).side != PARTY and scene.vitals(sheet.id).state != "active"
    ]
