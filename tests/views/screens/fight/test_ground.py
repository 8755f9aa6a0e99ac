"""The Fight screen on the ground, by mouse and keyboard."""

import json

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSplitter

from cran_desktop.rules.combat import attendance, reinforcements, rulings, sides, turn_order
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.log import note
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.ground.overlays import Ring, Route
from cran_desktop.viewmodels.maps.importer import importer_of
from cran_desktop.views.kit import OddsBar
from tests import map_files
from tests.fighting import Table, make_swordsman
from tests.fighting_on_ground import store_fight
from tests.gestures import click, find, last_toast, open_windows, pick, texts, type_in
from tests.rules.ground.fields import wall
from tests.views.ground.pointing import LEFT, NO_KEYS, click_at, double_click_at, drag

SHIFT = Qt.KeyboardModifier.ShiftModifier
ANSA = (0.75, 0.75)
ORC = (5.25, 0.75)
TROLL = (0.75, 5.25)


class GroundTable(Table):
    @property
    def canvas(self):
        QApplication.processEvents()
        return self.screen.ground.canvas

    @property
    def command(self):
        return self.screen.turn.plan.command

    @property
    def hint(self):
        return self.screen.ground.hint.text()

    def at(self, name):
        return self.scene.position(self.sheet(name).id).at

    def drop(self, path, on=None):
        self.inputs += 1
        offered = QMimeData()
        offered.setUrls([QUrl.fromLocalFile(path)])
        for kind, place in ((QDragEnterEvent, QPoint(5, 5)), (QDropEvent, QPointF(5, 5))):
            event = kind(place, Qt.DropAction.CopyAction, offered, LEFT, NO_KEYS)
            QApplication.sendEvent(on or self.screen, event)
        importer_of(self.window.workspace).finish()


@pytest.fixture
def table(window, start):
    foes = [(make_swordsman("Orc", 12), ORC, 270), (make_swordsman("Troll", 11), TROLL, 0)]
    door = wall((-2, 0), (-2, 1.5), "door")
    store_fight(start(bare=True), [(make_swordsman("Ansa", 13, "party"), ANSA, 90)], foes, [door])
    return GroundTable(window)


def test_a_hit_on_a_new_target_takes_four_inputs_with_its_walk_and_again_or_undo_one(table):
    table.play("Alt+2", 18, 1)
    assert table.inputs <= 4
    assert "Ansa moves 2 m" in table.log
    assert table.sheet("Troll").wounds.general
    for _ in range(2):
        table.screen.turn.skip()
    before = table.scene.fight, table.log
    table.play("Shift+Return")
    assert "Troll" in table.log.removeprefix(before[1])
    assert table.acting != "Ansa"
    table.play("Ctrl+Z")
    assert (table.scene.fight, table.log) == before


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_from_a_map_file_to_a_fight_on_it_takes_at_most_three_inputs(window, start, tmp_path, system):
    start(system)
    table = GroundTable(window)
    table.drop(map_files.written(tmp_path, "cave.dd2vtt", map_files.universal_vtt(map_files.picture())))
    table.play("Ctrl+Return")
    assert (table.scene.fight.status, table.scene.map.doors, open_windows(window)) == ("running", 1, [])
    assert table.canvas.state.scenery.picture
    assert table.inputs <= 3


def test_a_picture_pasted_in_the_roll_field_is_the_map_and_text_is_still_text(table):
    clipboard = QGuiApplication.clipboard()
    clipboard.setImage(QImage.fromData(map_files.picture()))
    table.play("Ctrl+V")
    importer_of(table.window.workspace).finish()
    clipboard.setText("12")
    table.play("Ctrl+V")
    assert table.scene.map.picture
    assert table.screen.pane.prompts.field.text() == "12"
    clipboard.clear()
    pick(table.screen.ground.map, "Fit the grid")
    assert table.canvas.tool is table.screen.ground.grid.model.fit
    click(table.screen, "Done with the grid")
    pick(table.screen.ground.map, "Open ground")
    assert (table.scene.map.id, table.canvas.tool) == ("", table.screen.model.ground.tool)


def test_a_drag_shows_the_path_and_allowances_takes_a_waypoint_and_gives_the_keyboard_back(table):
    canvas = table.canvas
    QTest.mousePress(canvas, LEFT, NO_KEYS, canvas.pixel_of(ANSA))
    QTest.mouseMove(canvas, canvas.pixel_of((0.75, -0.75)))
    QTest.keyClick(canvas, Qt.Key.Key_Space)
    QTest.mouseMove(canvas, canvas.pixel_of((3.75, -0.75)))
    labels = [one.label for one in canvas.tool.overlays() if isinstance(one, Route | Ring)]
    assert {"Charge 4.5 m of 6", "Attack 3 m", "Run 12 m"} <= set(labels)
    QTest.mouseRelease(canvas, LEFT, NO_KEYS, canvas.pixel_of((3.75, -0.75)))
    table.play(3)
    assert table.at("Ansa") == (3.75, -0.75)
    assert "4.5 m" in table.log


def test_a_token_is_clicked_as_its_card_is_and_pointing_changes_nothing(table):
    QTest.mouseMove(table.canvas, table.canvas.pixel_of(TROLL))
    assert table.hint == "Troll, 4.5 m, on your flank; to the south, facing north"
    assert table.command.target == "Orc"
    click_at(table.canvas, TROLL)
    assert (table.command.target, table.screen.close_up.who) == ("Orc", "Troll")
    double_click_at(table.canvas, TROLL)
    assert table.command.target == "Troll"
    table.play("B")
    click_at(table.canvas, ORC)
    assert (table.command.target, table.screen.close_up.who) == ("Troll", "Orc")


def test_a_shots_range_is_unticked_by_a_click_or_replaced_by_typing(window, start):
    archer = make_swordsman("Ansa", 13, "party", max_range=100)
    store_fight(start(bare=True), [(archer, (0, 0), 90)], [(make_swordsman("Orc", 12), (40, 0), 270)])
    table = GroundTable(window)
    measured = table.screen.turn.plan.rating.value
    click(table.screen, "Range 40 m")
    assert table.screen.turn.plan.rating.value > measured
    table.play("Q", 95)
    assert table.screen.turn.plan.rating.value < measured
    table.play(3)
    assert "Ansa shoots at Orc, but misses" in table.log


def test_a_band_selects_and_a_drag_places_them_all_as_one_step(table):
    canvas = table.canvas
    QTest.mousePress(canvas, LEFT, SHIFT, canvas.pixel_of((-0.5, -0.7)))
    QTest.mouseMove(canvas, canvas.pixel_of((2, 6)))
    QTest.mouseRelease(canvas, LEFT, SHIFT, canvas.pixel_of((2, 6)))
    drag(canvas, ANSA, (2.25, 0.75))
    assert (table.at("Ansa"), table.at("Troll"), table.at("Orc")) == ((2.25, 0.75), (2.25, 5.25), ORC)
    table.play("Ctrl+Z")
    assert (table.at("Ansa"), table.at("Troll")) == (ANSA, TROLL)


def test_a_selected_token_is_turned_by_its_handle(table):
    click_at(table.canvas, ORC, keys=SHIFT)
    [handle] = table.canvas.tool.overlays()[-1].points
    drag(table.canvas, handle, (5.25, 4))
    assert table.scene.position("Orc").facing == 180


def test_the_keyboard_moves_turns_places_and_opens_doors_in_words(table):
    table.play("Ctrl+G", "Del", "Up", "Space", "Left", "Ctrl+Left")
    assert table.hint.startswith("Wait: 2 m of 6, to 1.4 m north-west, facing south-west.")
    assert "Troll, 4.5 m, on your flank" in table.canvas.words.text()
    table.play("Ctrl+Shift+D")
    assert last_toast(table.window) == "The door 2 m south-west is open."
    table.play("PgDown")
    assert table.canvas.accessibleDescription().startswith("Orc, 4.5 m, in front; to the east")
    table.play("Right", "Right", "Return", "Esc", "Esc", "Return")
    assert (table.at("Orc"), table.at("Ansa"), table.acting) == ((7.25, 0.75), (-0.25, -0.25), "Orc")


def test_whoever_the_arrows_carry_is_let_go_when_the_keyboard_leaves_the_ground(table):
    table.play("Ctrl+G", "PgDown", "Right")
    assert "Enter puts down" in table.hint
    table.play("Ctrl+R")
    assert "Enter puts down" not in table.hint
    assert table.screen.model.ground.placing.carried == {}


def test_why_a_roll_was_refused_stays_beside_it_when_the_panel_is_laid_out_again(table):
    prompts = table.screen.pane.prompts
    type_in(prompts.field, "1,5", enter=True)
    table.play("F11")
    assert prompts.field.text() == "1,5"
    assert "is not a roll" in texts(prompts)


def test_a_click_on_a_shaded_place_goes_there(qtbot, table, preferences):
    click(table.screen, "Where to stand")
    qtbot.waitUntil(lambda: bool(table.canvas.state.overlays))
    place = table.screen.model.ground.places.best[-1]
    click_at(table.canvas, place.at)
    assert table.command.path[-1] == place.at
    assert preferences.get("where_to_stand", False)


def test_a_turn_is_played_with_the_ground_over_the_whole_window(table):
    QApplication.processEvents()
    size = table.screen.size()
    table.play("F11", "C", "Alt+2", "D", 3)
    assert table.canvas.width() > 1300
    assert "misses Troll with the sword." in texts(table.screen)
    assert (table.stance("Ansa").manoeuvre, "dodge" in table.log) == ("charge", True)
    table.play("F11")
    assert table.screen.log.isVisible()
    assert (table.screen.size(), table.screen.pane.has_keyboard()) == (size, True)


def test_drawing_and_measuring_leave_the_tokens_alone(table):
    click(table.screen, "Measure")
    drag(table.canvas, ANSA, ORC)
    assert table.hint.startswith("4.5 m")
    click(table.screen, "Draw")
    click(table.screen, "Low wall")
    drag(table.canvas, (3, -1.5), (3, 3))
    click(table.screen, "Move")
    assert ([one.kind for one in table.scene.map.walls], table.at("Ansa")) == (["door", "low"], ANSA)
    assert table.screen.pane.has_keyboard()


def test_the_ground_fits_a_laptop_takes_any_more_room_and_leaves_four_columns_when_off(table):
    small = table.canvas.width()
    assert table.screen.geometry().size().boundedTo(table.window.size()) == table.screen.size()
    table.window.resize(1920, 1050)
    for _ in range(3):
        QApplication.processEvents()
    assert table.canvas.width() > small + 400
    table.window.resize(1366, 740)
    for _ in range(3):
        QApplication.processEvents()
    pick(table.screen.switcher, "Use the ground in this fight")
    [columns] = [one for one in table.screen.findChildren(QSplitter) if one.isVisible()]
    assert (columns.count(), table.canvas.isVisible(), table.screen.log.who.isVisible()) == (4, False, True)


def test_from_a_dropped_map_under_arrow_fire_through_a_door_to_a_flank_attack(
    window, start, open_window, tmp_path
):
    party = [(make_swordsman("Ansa", 13, "party"), (0, 0), 90)]
    foes = [
        (make_swordsman("Archer", 12, max_range=100), (9, 0), 270),
        (make_swordsman("Guard", 11), (9, 3), 270),
    ]
    store_fight(start(bare=True), party, foes)
    table = GroundTable(window)
    tower = json.loads(map_files.universal_vtt(map_files.picture(), squares=(20, 12)))
    corners = [(12, 6), (12, 4), (16, 4), (16, 9), (12, 9), (12, 7)]
    tower["line_of_sight"] = [[{"x": x, "y": y} for x, y in corners]]
    tower["portals"] = [{"bounds": [{"x": 12, "y": 6}, {"x": 12, "y": 7}], "closed": True}]
    table.drop(
        map_files.written(tmp_path, "tower.dd2vtt", json.dumps(tower).encode()),
        table.screen.pane.prompts.field,
    )

    click_at(table.canvas, table.at("Ansa"), keys=SHIFT)
    for name, place in (("Guard", (20.25, 9.75)), ("Archer", (15.75, 2.25)), ("Ansa", (6.75, 9.75))):
        drag(table.canvas, table.at(name), place)
    table.play("Esc", "Esc")
    table.screen.model.ground.placing.face(["Guard"], 0)
    drag(table.canvas, table.at("Ansa"), (15.75, 9.75))
    table.play("Return")
    assert "Ansa runs 9 m" in table.log
    assert find(table.screen, "Range 7.5 m").isChecked()
    table.play(3, "W", "Return")
    assert "Archer shoots at Ansa, but misses" in table.log

    click_at(table.canvas, (18, 9.75))
    double_click_at(table.canvas, table.at("Guard"))
    assert [term.key for term in table.screen.turn.plan.ground_terms] == ["flank"]
    before = table.scene.fight
    table.play(18, 1)
    after = table.scene.fight
    assert table.sheet("Guard").wounds.general
    assert table.at("Ansa") == pytest.approx((17.75, 9.75))
    table.play("Ctrl+Z", "Ctrl+Z")
    assert table.scene.fight == before

    window.close()
    window = open_window()
    window.reveal(ScreenLink("fight", "test"))
    table = GroundTable(window)
    assert (table.scene.fight, [one.look for one in table.canvas.state.scenery.walls if one.door]) == (
        before,
        ["open door"],
    )
    table.play("Ctrl+Y", "Ctrl+Y")
    assert table.scene.fight == after


def test_the_best_place_to_stand_is_never_worse_than_the_offered_walk(qtbot, window, start):
    foes = [(make_swordsman("Orc", 12), (4.6, 3.2), 270)]
    store_fight(start(bare=True), [(make_swordsman("Ansa", 13, "party"), (0.1, 0.1), 90)], foes)
    table = GroundTable(window)
    assert table.command.manoeuvre == "attack"
    click(table.screen, "Where to stand")
    qtbot.waitUntil(lambda: bool(table.canvas.state.overlays))
    assert table.screen.model.ground.places.best[0].at == table.command.path[-1]


def test_the_list_of_targets_for_an_attack_begins_with_the_enemies(table):
    table.screen.turn.skip()
    table.screen.fights.change("a step", lambda scene: turn_order.move(scene, "Ansa", 2))
    assert table.acting == "Orc"
    listed = table.screen.model.intention.picker_menu("target", {})
    assert [one.text for one in listed] == ["Ansa", "Troll"]


def test_the_list_of_targets_has_the_nearest_first_and_nobody_who_is_still_to_come(window, start):
    foes = [(make_swordsman(name, 10), (x, 0), 270) for name, x in (("Far", 9), ("Late", 6), ("Near", 3))]
    store_fight(start(bare=True), [(make_swordsman("Ansa", 13, "party"), (0, 0), 90)], foes)
    screen = GroundTable(window).screen
    screen.fights.change("a step", lambda scene: reinforcements.scheduled(scene, ["Late"], 3))
    assert [one.text for one in screen.model.intention.picker_menu("target", {})] == ["Near", "Far"]


def test_a_chosen_target_who_flees_is_no_longer_the_target(table):
    table.screen.model.intention.change(target="Troll")
    table.screen.fights.change("a step", lambda scene: attendance.give_up(scene, ["Troll"], "fled"))
    assert table.command.target == "Orc"


def test_in_a_scattered_fight_the_view_closes_in_on_the_turn(window, start):
    foes = [(make_swordsman("Orc", 12), (1.5, 0), 270), (make_swordsman("Troll", 11), (90, 0), 270)]
    store_fight(start(bare=True), [(make_swordsman("Ansa", 13, "party"), (0, 0), 90)], foes)
    table = GroundTable(window)
    assert table.canvas.camera.box.contains((0, 0))
    assert not table.canvas.camera.box.contains((45, 0))
    table.screen.turn.skip()
    table.screen.turn.skip()
    assert all(map(table.canvas.camera.box.contains, [(0, 0), (90, 0)]))


def test_the_drawing_tools_have_their_names_on_a_laptop(table):
    click(table.screen, "Draw")
    QApplication.processEvents()
    assert find(table.screen, "Parapet").text() == "Parapet"


def test_a_scale_typed_in_feet_is_read_back_and_measured_in_feet(table):
    pick(table.screen.ground.map, "Set the scale")
    type_in(table.screen.ground.grid.scale, "5 ft", enter=True)
    assert "= 5 ft" in texts(table.screen)
    click(table.screen, "Measure")
    drag(table.canvas, table.at("Ansa"), table.at("Orc"))
    assert table.hint.startswith("15 ft = 4.6 m")


def test_in_a_low_window_the_turn_folds_into_menus_and_keeps_its_keys_and_odds(qtbot, table):
    table.window.resize(1366, 540)
    qtbot.waitUntil(lambda: not table.screen.pane.intention.manoeuvres.isVisible())
    assert len([one for one in table.screen.findChildren(OddsBar) if one.isVisible()]) == 1
    table.play("C", "D", 3)
    assert (table.stance("Ansa").manoeuvre, "dodge" in table.log) == ("charge", True)
    table.window.resize(1366, 768)
    qtbot.waitUntil(table.screen.pane.intention.manoeuvres.isVisible)


def test_a_short_turn_has_the_close_up_beneath_it_and_every_arrangement_shows_all_its_cards(window, start):
    start("d100")
    table = GroundTable(window)
    screen = table.screen

    def left_of(card):
        QApplication.processEvents()
        assert card.isVisible()
        return card.mapTo(screen, QPoint()).x()

    table.play("Ctrl+Return")
    assert left_of(screen.close_up) == left_of(screen.pane) < left_of(screen.log) == left_of(screen.ground)
    table.play("F11", "F11")
    assert left_of(screen.order_card) < left_of(screen.close_up) == left_of(screen.pane) < left_of(screen.log)
    pick(screen.switcher, "Use the ground in this fight")
    assert left_of(screen.pane) < left_of(screen.close_up) < left_of(screen.log)
    table.play("Ctrl+Z", "Ctrl+Z")
    assert (
        left_of(screen.preparation) < left_of(screen.close_up) == left_of(screen.ground) < left_of(screen.log)
    )


def test_the_fight_that_was_being_prepared_is_the_one_that_opens_next_time(start):
    fights = Fights(start())
    fights.reload()
    first = fights.open_id
    fights.new()
    again = Fights(fights.workspace)
    again.reload()
    assert again.open_id == fights.open_id != first


def test_showing_a_ground_opens_the_players_window_and_starting_a_fight_fits_the_view(window, start):
    start()
    table = GroundTable(window)
    click(table.screen, "Add the whole party")
    pick(find(table.screen, "Players"), "Show this ground to the players")
    assert table.screen.model.ground.presenter.window
    table.canvas.zoom(0.1)
    far_off = table.canvas.camera.scale
    click(table.screen, "Start the fight")
    assert table.canvas.camera.scale > 5 * far_off


def test_a_low_log_offers_its_earlier_lines_only_at_its_top(qtbot, table):
    with table.window.workspace.step("notes", ScreenLink()) as step:
        scene = table.scene
        for number in range(150):
            scene = scene.saying(note(f"Note {number}"))
        table.window.workspace.put_scene(step, scene)
    log = table.screen.log
    qtbot.waitUntil(log.earlier.isHidden)
    log.text.verticalScrollBar().setValue(0)
    assert log.earlier.isVisible()


def test_a_card_tells_what_ails_the_fallen_and_marks_automatic_foes_only_when_some_are_not(table):
    def card(name):
        return next(one for one in table.screen.model.order.state("", ()).cards if one.name == name)

    change = table.screen.fights.change
    change("a step", lambda scene: scene.with_combatants(["Orc"], auto_roll=True, auto_defend=True))
    assert "auto" in card("Orc").notes
    change("a step", lambda scene: sides.with_automatic_foes(scene, automatic=True))
    assert "auto" not in card("Orc").notes
    change("a step", lambda scene: rulings.add_condition(scene, "Ansa", Condition(name="Burning")))
    change("a step", lambda scene: rulings.set_state(scene, "Ansa", "unconscious"))
    assert card("Ansa").out_in_words == "down · Burning"


def test_a_map_that_is_opened_on_the_fight_screen_becomes_the_fights(window, start, tmp_path, qtbot):
    party = [(make_swordsman("Ansa", 13, "party"), (0, 0), 90)]
    store_fight(start(bare=True), party, [(make_swordsman("Guard", 11), (9, 3), 270)])
    table = GroundTable(window)
    window.open_files(
        [map_files.written(tmp_path, "tower.dd2vtt", map_files.universal_vtt(map_files.picture()))]
    )
    qtbot.waitUntil(lambda: bool(table.screen.model.turn.scene.map.picture))
    assert window.screen_key == "fight"
