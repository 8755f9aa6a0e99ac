"""A d100 gunfight that opens far off, from its preparation on."""

import pytest
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.fight.rulings import Rulings
from cran_desktop.views.screens.fight.victim_rows import VictimRows
from tests.area_fights import make_grenadier
from tests.fighting import Table
from tests.fighting_on_ground import store_fight
from tests.gestures import find, press, texts
from tests.rules.ground.fields import wall


@pytest.fixture
def facing(window, start):
    """Ines, whose pistol carries 50 m, 150 m from a foe of the starter's who acts before her."""
    workspace = start("d100")

    def begin(foe, metres=150, walls=()):
        [ines, other] = workspace.find_all(Sheet, ["ines-carvalho", foe])
        foes = [(other.but(id="foe", role="copy"), (metres, 0), 270)]
        store_fight(workspace, [(ines, (0, 0), 90)], foes, walls)
        window.reveal(ScreenLink("fight", "test"))
        return Table(window)

    return begin


def test_a_run_tells_the_distance_that_is_left_and_the_range_and_b_is_for_a_burst(facing):
    table = facing("mercenary")
    shown = texts(table.screen)
    assert "Ines Carvalho is 150 m away, and 128 m after this move. The weapon's range is 100 m." in shown
    assert find(table.screen, "Weapon").text() == "Submachine gun 4d10+1d6, 30 left"
    table.play("B")
    assert table.screen.turn.plan.command.manoeuvre == "burst"


def test_a_step_behind_a_wall_blames_the_wall_and_not_the_range(facing):
    table = facing("mercenary", 10, [wall((8, 1), (8, 9))])
    table.screen.model.ground.steering.go_to((10, 3))
    assert "after this move. There is no shot: a wall hides Ines Carvalho." in texts(table.screen)


def test_a_dog_has_no_fist_and_gives_no_first_aid(facing):
    table = facing("guard-dog")
    card = table.screen.model.state().middle.intention
    assert [one.option.label for one in card.manoeuvres] == ["Attack", "Run", "Wait", "Ready"]
    facts = dict(table.scene.system.facts(table.scene.campaign, table.scene.fighter("foe")))
    assert "Bite" in facts
    assert "Punch" not in facts


def test_no_menu_offers_to_choose_a_defence_where_there_is_none(facing):
    table = facing("mercenary")
    items = {one.text: one for one in Rulings(table.screen.fights, "foe").menu()}
    assert "The app defends" not in items
    items["The app plays them"].run()
    assert table.scene.combatant("foe").is_automatic


def test_a_foe_is_found_by_their_weapon_and_a_new_fight_forgets_how_the_last_ones_joined(window, start):
    start("d100")
    table = Table(window)
    press("Ctrl+N")
    adding = table.screen.preparation.adding
    adding.search.setText("rifle")
    QApplication.processEvents()
    assert [row.cells[:2] for row in adding.table.rows] == [
        ("Contract killer", "Marksman's rifle 100, End 55")
    ]
    adding.arrival.setValue(3)
    adding.hidden.setChecked(True)
    press("Ctrl+N")
    assert (adding.arrival.text(), adding.hidden.isChecked()) == ("At once", False)


def test_the_view_fits_again_after_a_moment_with_no_room(facing):
    canvas = facing("mercenary").screen.ground.canvas
    QApplication.processEvents()
    size, scale = canvas.size(), canvas.camera.scale
    canvas.setMinimumSize(0, 0)
    canvas.resize(1, 1)
    canvas.follow([(0, 0), (150, 0)])
    canvas.resize(size)
    assert canvas.camera.scale == pytest.approx(scale)


def test_looking_at_someone_takes_the_place_of_the_victims_until_the_grenade_is_aimed_anew(window, start):
    foes = [(make_grenadier("Bram"), (15, 0), 270), (make_grenadier("Dov"), (15, 9), 270)]
    store_fight(start("d100", bare=True), [(make_grenadier("Ansa", "party"), (0, 0), 90)], foes)
    table = Table(window)
    victims = table.screen.findChild(VictimRows)
    table.click_card("Dov")
    assert (table.screen.close_up.isVisible(), victims.isVisible()) == (True, False)
    press("Alt+Left")
    assert (table.screen.close_up.isVisible(), victims.isVisible()) == (False, True)
