from dataclasses import replace
from itertools import permutations

import pytest

from cran_desktop.rules.analysis import tactics
from cran_desktop.rules.analysis.simulator import anonymous
from cran_desktop.rules.analysis.state_cache import StateCache
from cran_desktop.rules.ground.engagement import UNPLACED
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.systems import SYSTEMS
from tests.rules.fighting import fight, starter_fights


def pairs_of_enemies(scene):
    sides = {one.id: one.side for one in scene.fight.combatants if scene.can_act(one.id)}
    return [
        (anonymous(scene, one), anonymous(scene, other))
        for one, other in permutations(sides, 2)
        if sides[one] != sides[other]
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_giving_up_on_hopeless_moves_changes_no_decision(system, monkeypatch):
    scenes = [starter_fights(system)[0], *([fight("cran", {"level": 14}, {"level": 1})] * (system == "cran"))]

    def decisions():
        return [
            tactics.decide(scene.system, scene.campaign, "smart", *pair)
            for scene in scenes
            for pair in pairs_of_enemies(scene)
        ]

    quick, thorough = decisions(), tactics._worth
    monkeypatch.setattr(tactics, "_worth", lambda *arguments: thorough(*arguments[:4]))
    assert decisions() == quick
    assert len({one.command for one in quick}) > 2


def test_an_archer_decides_once_for_a_full_quiver_and_anew_for_an_empty_one():
    scene = starter_fights("cran")[0]
    archer, foe = next(
        (one, other)
        for one, other in pairs_of_enemies(scene)
        if one.sheet.role == "party" and scene.system.simulation.plain_command(scene.campaign, one).distance
    )
    arrows = max(archer.sheet.items, key=lambda item: item.quantity)
    states = StateCache(scene.system, scene.campaign, "smart")

    def decision(left):
        sheet = archer.sheet.with_item(replace(arrows, quantity=left))
        return states.decision(states.outline(Fighter(sheet)), states.of(foe), UNPLACED)

    assert decision(20) is decision(19)
    assert decision(1).command.distance
    assert not decision(0).command.distance
