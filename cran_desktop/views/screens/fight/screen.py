"""The Fight screen: turn order, the turn, one combatant up close, and the log."""

from functools import partial

from PySide6.QtCore import QByteArray, QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QSplitter, QStackedWidget

from cran_desktop.rules.combat import sides, turn_order
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.fight.turn_order import progress_text, standings
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    CARD_GAP,
    Card,
    EmptyState,
    Popover,
    attempt,
    button,
    column,
    flush_typing,
    holder,
    literal,
    menu_button,
    pop_up_menu,
    row,
    set_tip,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.fight import keyboard
from cran_desktop.views.screens.fight.add_panel import AddPanel
from cran_desktop.views.screens.fight.combatant_card import CombatantCard
from cran_desktop.views.screens.fight.combatant_menu import fill_combatant_menu, fill_fight_menu
from cran_desktop.views.screens.fight.order_list import OrderList
from cran_desktop.views.screens.fight.preparation import Preparation, fight_notes
from cran_desktop.views.screens.fight.turn_pane import TurnPane
from cran_desktop.views.shared.log.view import LogView
from cran_desktop.views.shared.screen import Screen
from cran_desktop.views.systems import views_of

COLUMN_WIDTHS = (228, 520, 290, 280)


class FightScreen(Screen):
    """The Fight screen: the order of turns, the turn itself, and a combatant up close."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self.other_keys = keyboard.listed(views_of(workspace.system.key).location_keys)
        self.fights = Fights(workspace)
        self.turn = Turn(self.fights)
        self._looking_at = ""
        self._turn_shown = ("", 0, "")
        self.order = OrderList()
        self.switcher = menu_button("", self._fill_fight_menu, name="Fights")
        self._add = button("+ Add", self.add_combatants, flat=True, name="Add combatants")
        self._order_card = Card("Turn order", self._add)
        self._order_card.body.addWidget(self.order)
        self.pane = TurnPane(self.fights, self.turn)
        self._middle = QStackedWidget()
        self._middle.addWidget(self.pane)
        self._turn_buttons = holder(row(self.pane.hold, (self.pane.skipper, 1)))
        self._order_card.body.addWidget(self._turn_buttons)
        self._preparation: Preparation | None = None
        self.close_up = CombatantCard(self.fights, self.turn)
        self.log = LogView(workspace, "Combat log", self.fights.add_note)
        self._columns = self._make_columns()
        self._empty = EmptyState(
            "No fights yet",
            "Prepare one now or ahead of the game.",
            button("New fight", self.fights.new, primary=True),
        )
        self.setLayout(column((self._columns, 1), (self._empty, 1), margin=CARD_GAP))
        self._connect()

    def _make_columns(self) -> QSplitter:
        columns = QSplitter(childrenCollapsible=False)
        self._order_card.add_above_heading(self.switcher)
        self.switcher.setFocusPolicy(
            Qt.FocusPolicy.TabFocus
        )  # A click leaves the keyboard in the roll field.
        self.switcher.setMinimumWidth(scaled(120))
        for index, widget in enumerate((self._order_card, self._middle, self.close_up, self.log)):
            columns.addWidget(widget)
            columns.setStretchFactor(index, COLUMN_WIDTHS[index] // 100)
            widget.raise_()  # A splitter stacks each beneath the last, and a screen reader would read them backwards.
        if not columns.restoreState(self.preferences.get("fight_columns", QByteArray())):
            columns.setSizes(list(COLUMN_WIDTHS))
        columns.splitterMoved.connect(lambda: self.preferences.set("fight_columns", columns.saveState()))
        return columns

    def _connect(self) -> None:
        self.order.looked_at.connect(self._look_at)
        self.order.picked.connect(self._pick)
        self.order.moved.connect(self._move)
        self.order.dropped.connect(self._back_to_the_turn)
        self.order.removed.connect(self._remove)
        self.order.menu_wanted.connect(self._open_menu)
        self.pane.replanned.connect(self._replanned)
        self.close_up.intended.connect(self.pane.intend)
        self.add_command("New fight", "Ctrl+N", self.fights.new)
        self.add_command("Start, resume or end the fight", "Ctrl+Return", self._go_on)
        self.add_command("Add combatants", "Ctrl+Shift+A", self.add_combatants)
        self.add_command("Deal damage", "Ctrl+D", lambda: self._press(self.close_up.hurt))
        self.add_command("Heal", "Ctrl+Shift+H", lambda: self._press(self.close_up.heal))
        self.add_command("Add a condition", "Ctrl+Shift+C", lambda: self._press(self.close_up.condition))
        self.add_command("Hold the turn", "Ctrl+L", lambda: self._press(self.pane.hold))
        self.add_command("Skip the turn", "Ctrl+Shift+L", self.pane.skip)
        self.add_command("Go to the turn order", "Ctrl+T", self.order.setFocus)
        self.add_command("Go to the roll", "Ctrl+R", self._take_keyboard)
        self.add_command("Notes on the fight", "Ctrl+Shift+J", self._show_notes)
        self.add_command("Write a note in the log", "Ctrl+J", self.log.note.setFocus)

    @staticmethod
    def _press(control: QPushButton) -> None:
        if control.isVisible():
            control.click()

    def _go_on(self) -> None:
        if self._middle.currentWidget() is self.pane:
            self._press(self.pane.end)
        elif self.fights.scene and self.fights.scene.fight.status != "over":
            self._press(self.preparation.go)

    def reveal(self, subject: str) -> None:
        if subject != self.fights.open_id:
            flush_typing()
            self.fights.open_id = subject
            self.refresh()

    def refresh(self) -> None:
        self.fights.reload()
        self.workspace.fight_in_view = self.fights.open_id
        scene = self.fights.scene
        self._columns.setVisible(scene is not None)
        self._empty.setVisible(scene is None)
        if scene is None:
            return
        name = self.switcher.fontMetrics().elidedText(
            scene.fight.name, Qt.TextElideMode.ElideRight, scaled(165)
        )
        self.switcher.setText(literal(name))
        set_tip(self.switcher, f"{scene.fight.name}\n{scene.fight.notes}".strip())
        self._order_card.set_title(progress_text(scene.fight, scene.system.round_seconds))
        self._add.setVisible(scene.fight.status in ("running", "paused"))
        self._show_turn(scene)
        people = [(one.id, scene.sheets[one.id].name) for one in scene.fight.combatants]
        self.log.show_log(
            LogFilter(fight=scene.fight.id), scene.fight.name, sorted(people, key=lambda one: one[1])
        )

    def _show_turn(self, scene: Scene) -> None:
        self.turn.reload()
        another_fight = self.turn.key[0] != self._turn_shown[0]
        if self.turn.key != self._turn_shown:
            self._turn_shown = self.turn.key
            self._looking_at = ""
        before = self._middle.currentWidget()
        self._turn_buttons.setVisible(self.turn.plan is not None)
        if scene.fight.status == "running" or self.turn.asking:
            self._middle.setCurrentWidget(self.pane)
            self.pane.refresh(scene, self.preferences.shows_odds)
        else:
            self._middle.setCurrentWidget(self.preparation)
            self.preparation.refresh(scene, self.preferences.shows_odds)
        self._show_combatants(scene)
        if (
            self._middle.currentWidget() is not before
            or self.hasFocus()
            or (another_fight and self.isVisible())
        ):
            self._take_keyboard()

    @property
    def preparation(self) -> Preparation:
        if self._preparation is None:
            self._preparation = Preparation(self.fights)
            self._middle.addWidget(self._preparation)
        return self._preparation

    def _show_combatants(self, scene: Scene) -> None:
        plan = self.turn.plan
        fight = scene.fight
        target = plan.command.target if plan and plan.takes_target else ""
        wanted = (
            self._looking_at,
            target,
            fight.pending.who if fight.pending else "",
            fight.acting,
            *scene.sheets,
        )
        who = next((one for one in wanted if one in scene.sheets), "")
        self.order.show_cards(standings(scene, target, self.turn.target_keys()), who)
        self.close_up.setVisible(bool(who))
        if who:
            self.close_up.show_combatant(scene, who, self.preferences.shows_odds)

    def _replanned(self) -> None:
        self._looking_at = ""
        self._show_turn(self.turn.scene)

    def _look_at(self, who: str) -> None:
        self._looking_at = who
        self._show_combatants(self.turn.scene)

    def _pick(self, who: str) -> None:
        if self.turn.takes_as_target(who):
            self.pane.intend({"target": who})
        else:
            self._back_to_the_turn()

    def _back_to_the_turn(self) -> None:
        if self.turn.plan:
            self._take_keyboard()

    def _move(self, who: str, position: int) -> None:
        attempt(
            self,
            lambda: self.fights.change("the new order", partial(turn_order.move, who=who, position=position)),
        )

    def _remove(self, who: str) -> None:
        name = f"removing {self.turn.scene.sheets[who].name}"
        attempt(self, lambda: self.fights.change(name, partial(sides.leave, who=who)))

    def _open_menu(self, who: str, at: QPoint) -> None:
        def fill(menu: QMenu) -> None:
            fill_combatant_menu(menu, self.fights, who)
            menu.aboutToHide.connect(self._back_to_the_turn)

        pop_up_menu(self, fill, at)

    def _fill_fight_menu(self, menu: QMenu) -> None:
        fill_fight_menu(menu, self.fights, self.reveal, self._show_notes)

    def _show_notes(self) -> None:
        if scene := self.fights.scene:
            popover = Popover(self.switcher, f"Notes on {scene.fight.name}")
            notes = fight_notes(self.fights)
            notes.show_text(scene.fight.notes)
            notes.setMinimumSize(scaled(460), scaled(280))
            popover.body.addWidget(notes)
            popover.open()

    def add_combatants(self) -> None:
        if self._add.isVisible():
            popover = Popover(self._add, "Add to the fight")
            panel = AddPanel(self.fights, popover.close)
            panel.setMinimumSize(scaled(440), scaled(420))
            panel.refresh()
            popover.body.addWidget(panel)
            popover.closed.connect(self._take_keyboard, Qt.ConnectionType.QueuedConnection)
            popover.open()
            panel.setFocus()
        elif self._preparation:
            self._preparation.adding.setFocus()

    def _take_keyboard(self) -> None:
        if self._middle.currentWidget() is self.pane:
            self.pane.take_keyboard()
        else:
            self.preparation.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """What is typed after a click on the log, a card or a button still reaches the roll."""
        typed = event.text().isalnum() and not event.modifiers() & keyboard.COMMANDING
        if (
            typed
            and self.pane.isVisible()
            and not (self.pane.hasFocus() or self.pane.prompts.field.hasFocus())
        ):
            self.pane.take_keyboard()
            QApplication.sendEvent(self.pane.prompts.field if self.turn.asking else self.pane, event)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.fights.scene:
            self._take_keyboard()
