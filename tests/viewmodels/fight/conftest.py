from dataclasses import replace

import pytest

from cran_desktop.rules.combat import sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Scene
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.fight.screen import FightModel
from tests.fighting import make_swordsman


@pytest.fixture
def model_of(preferences):
    """Starts a fight between two lists of sheets, and gives a model that follows each step as the screen does."""

    def begin(workspace, party, foes):
        scene = Scene(workspace.system, workspace.campaign, Fight(id="test", name="Test"))
        for sheet in party:
            scene = sides.join(scene, sheet, PARTY)
        for sheet in foes:
            scene = sides.join(scene, replace(sheet, role="copy"), FOES)
        with workspace.step("the fight", ScreenLink("fight", "test")) as step:
            workspace.put_scene(step, turn_order.start(scene))
        model = FightModel(workspace, preferences)
        workspace.changed.connect(model.reload)
        model.open_fight("test")
        return model

    return begin


@pytest.fixture
def model(start, model_of):
    """Ansa, who acts first, against an orc and a troll."""
    foes = [make_swordsman("Orc", 12), make_swordsman("Troll", 11)]
    return model_of(start(bare=True), [make_swordsman("Ansa", 13, "party")], foes)
