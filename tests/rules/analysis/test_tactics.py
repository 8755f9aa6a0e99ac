from dataclasses import replace

from cran_desktop.rules.analysis.battlefield import anonymous
from cran_desktop.rules.analysis.state_cache import StateCache
from cran_desktop.rules.interface.turn import Fighter
from tests.rules.fighting import starter_fights


def test_an_archer_has_one_repertoire_for_a_full_quiver_and_another_for_an_empty_one():
    scene = starter_fights("cran")[0]
    states = StateCache(scene.system, scene.campaign)
    party = (anonymous(scene, who) for who, sheet in scene.sheets.items() if sheet.role == "party")
    archer = next(one for one in party if states.repertoire(states.of(one)).usual.max_range)
    arrows = max(archer.sheet.items, key=lambda item: item.quantity)

    def repertoire(left):
        return states.repertoire(states.of(Fighter(archer.sheet.with_item(replace(arrows, quantity=left)))))

    assert repertoire(20) is repertoire(19)
    assert repertoire(1).usual.max_range
    assert not repertoire(0).usual.max_range
