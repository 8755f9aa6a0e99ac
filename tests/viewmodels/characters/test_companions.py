"""Companions: sheets that belong to a party member."""

import pytest

from cran_desktop.rules.combat.fight import PARTY
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.characters import companions
from cran_desktop.viewmodels.characters.roster import Roster
from cran_desktop.viewmodels.fight.add_combatants import AddCombatants, Arrival
from cran_desktop.viewmodels.fight.fights import Fights


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_companion_fights_as_itself_changes_hands_and_goes_with_its_owner(start, system):
    workspace = start(system)
    first, second, *_ = workspace.sheets("party")
    foe = workspace.sheets("foe")[0].but(notes="It is a spy.")
    mule = companions.add_companion(workspace, first.id, foe)
    assert workspace.get(Sheet, first.id).companions == (mule,)
    assert workspace.get(Sheet, mule).notes == ""

    fights = Fights(workspace)
    fights.new()
    fights.reload()
    assert mule not in fights.open_scene.sheets
    AddCombatants(fights).add_listed(mule, Arrival())
    fights.reload()
    assert fights.open_scene.combatant(mule).side == PARTY

    companions.hand_over(workspace, mule, second.id)
    assert [one.companions for one in workspace.sheets("party")[:2]] == [(), (mule,)]
    roster = Roster(workspace)
    assert roster.summary(mule).startswith(f"With {second.name}")
    assert workspace.get(Sheet, roster.duplicate(second.id)).companions == ()
    roster.delete(second.id)
    assert workspace.find(Sheet, mule) is None
    workspace.undo()
    roster.move(mule, "foe")
    assert workspace.get(Sheet, second.id).companions == ()
