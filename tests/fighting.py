"""Running a fight through the window, for tests."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.combat import play, sides
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Scene
from cran_desktop.rules.core.engine import GivenAnswer
from cran_desktop.rules.cran.character.quick import quick_character
from cran_desktop.rules.cran.character.sheet import Attributes
from cran_desktop.rules.cran.equipment import Shield, Weapon
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.fight.order_rows import Fold, shown_in
from cran_desktop.views.screens.fight.fold_painter import pips_of
from tests.gestures import click, press


def make_swordsman(name, perception, role="copy", **weapon):
    """Level 4, HP 10, a sword of 1d6+2 and a flimsy shield. The higher PER acts first."""
    sword = Weapon(id="sword", name="Sword", damage="1d6", hp=12, **weapon)
    shield = Shield(id="shield", name="Shield", pr=1, hp=6)
    return replace(quick_character(name, name, Attributes(PER=perception), 4, 0, sword, shield), role=role)


def menu_item(items, *path):
    """One of a view-model's MenuItems, by its text after those of its submenus."""
    [item] = [one for one in items if one.text == path[0]]
    return menu_item(item.items, *path[1:]) if path[1:] else item


class Table:
    """The Fight screen of a window. `inputs` counts keys, clicks, and numbers typed with Enter."""

    def __init__(self, window):
        window.reveal(ScreenLink("fight"))
        self.window, self.screen, self.inputs = window, window.current_screen, 0

    @property
    def scene(self):
        return self.screen.fights.scene

    @property
    def acting(self):
        return self.scene.sheets[self.scene.fight.acting].name

    @property
    def log(self):
        return self.screen.log.text.toPlainText()

    @property
    def problem(self):
        return self.screen.pane.prompts.problem.text()

    def sheet(self, name):
        return next(sheet for sheet in self.scene.sheets.values() if sheet.name == name)

    def stance(self, name):
        return self.scene.combatant(self.sheet(name).id).stance

    def names(self):
        return [row.name for row in self.screen.order.rows]

    def play(self, *inputs):
        """A number is typed with Enter; anything else is a key, such as "B" or "Shift+Return"."""
        for one in inputs:
            self.inputs += 1
            if isinstance(one, int):
                self.enter(str(one))
            elif len(one) == 1 or (one.startswith("Shift+") and len(one) == 7):
                shift = Qt.KeyboardModifier.ShiftModifier if len(one) > 1 else Qt.KeyboardModifier.NoModifier
                QTest.keyClick(QApplication.focusWidget(), one[-1] if len(one) > 1 else one.lower(), shift)
            else:
                press(one)

    def enter(self, text):
        QApplication.processEvents()
        QTest.keyClicks(QApplication.focusWidget(), text)
        press("Return")

    def click_card(self, name, keys=Qt.KeyboardModifier.NoModifier, twice=False):
        order = self.screen.order
        at, row = next(
            (at, row)
            for at, row in enumerate(order.rows)
            if name in [one.name for one in (row, *shown_in(row))]
        )
        room = order.visualRect(order.model().index(at))
        pips = pips_of(row, room) if isinstance(row, Fold) else []
        place = next((pip.center().toPoint() for pip, one in pips if one.name == name), None)
        place = place or QPoint(room.center().x(), room.top() + 10)
        QTest.mouseClick(order.viewport(), Qt.MouseButton.LeftButton, keys, place)
        if twice:
            QTest.mouseDClick(order.viewport(), Qt.MouseButton.LeftButton, keys, place)


def fight_of(window, party, foes):
    """Starts a fight between two lists of sheets."""
    workspace = window.workspace
    scene = Scene(workspace.system, workspace.campaign, Fight(id="test", name="Test"))
    for side, sheets in ((PARTY, party), (FOES, foes)):
        for sheet in sheets:
            scene = sides.join(scene, sheet, side)
    with workspace.step("the fight", ScreenLink("fight", "test")) as step:
        workspace.put_scene(step, scene)
    window.reveal(ScreenLink("fight", "test"))
    click(window, "Start the fight")
    return Table(window)


def answered(scene, pending, answer):
    """The pending action with one more answer. Raises Refusal if that does not fit what is asked."""
    progress = play.progress_of(scene, pending)
    progress.prompt.check(answer)
    return replace(pending, given=(*progress.given, GivenAnswer(progress.prompt.key, answer)))
