from random import Random

import pytest

from cran_desktop.rules.combat import movement, play, turn_order
from cran_desktop.rules.combat.fight import Pending, Position
from cran_desktop.rules.interface.turn import Command, Stance
from tests.rules.analysis.grounds import played_as_at_the_table, told
from tests.rules.fighting import BOW
from tests.rules.ground.fields import laid_out


@pytest.mark.parametrize(("system", "cover"), [("cran", "heavy-cover"), ("d100", "heavy_cover")])
def test_cover_by_hand_ends_when_its_owner_moves_in_the_fight_and_other_situations_stay(system, cover):
    both = (cover, "prone")
    scene = laid_out((0, 0), (20, 0), system=system).with_combatant("Ansa", stance=Stance(situations=both))
    scene = scene.with_combatant("Bram", last_command=Command(target="Ansa", situations=both))
    scene = movement.place(scene, {"Ansa": Position(at=(0, 1))})
    scene = turn_order.start(turn_order.move(scene, "Ansa", 0))

    def waiting(**how):
        command = Command(manoeuvre=scene.system.ground.gaits(scene.campaign).wait, steered=True, **how)
        return play.advance(scene, Pending(who="Ansa", command=command), Random(1))

    def left(after):
        return after.combatant("Ansa").stance.situations, after.combatant("Bram").last_command.situations

    assert left(waiting(face=90)) == (both, both)
    for moved in (waiting(path=((0, 2),)), movement.place(scene, {"Ansa": Position(at=(5, 5))})):
        assert left(moved) == (("prone",), ("prone",))
        assert moved.log[-1].line.text == "Ansa is no longer in heavy cover."


def test_the_simulator_ends_it_as_the_table_does():
    scene = laid_out((0, 0), {"at": (30, 0), "weapon": BOW})
    scene = scene.with_combatant("Ansa", stance=Stance(situations=("heavy-cover",)))
    for sample in played_as_at_the_table(scene, "plain", 3):
        assert "Ansa is no longer in heavy cover." in told(sample)
