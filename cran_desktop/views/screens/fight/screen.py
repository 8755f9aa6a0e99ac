"""The Fight screen: turn order, the turn, one combatant up close, and the log."""

from functools import cached_property, partial

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QPushButton, QSplitter, QStackedWidget

from cran_desktop.viewmodels.fight.add_combatants import AddCombatants
from cran_desktop.viewmodels.fight.screen import FightModel, FightState
from cran_desktop.viewmodels.fight.turn_state import TurnState
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import CARD_GAP, EmptyState, Popover, button, column, flush_typing
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.fight import keyboard
from cran_desktop.views.screens.fight.add_panel import AddPanel
from cran_desktop.views.screens.fight.combatant_card import CombatantCard
from cran_desktop.views.screens.fight.order_card import OrderCard
from cran_desktop.views.screens.fight.preparation import PreparationPane, fight_notes
from cran_desktop.views.screens.fight.turn_pane import TurnPane
from cran_desktop.views.shared.key_positions import COMMANDING
from cran_desktop.views.shared.log.view import LogView
from cran_desktop.views.shared.screen import Screen
from cran_desktop.views.systems import views_of

COLUMN_WIDTHS = (228, 520, 290, 280)


class FightScreen(Screen):
    """Four columns, each of which shows its part of the FightModel's state. It also keeps the keyboard in the turn."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self.other_keys = keyboard.listed(views_of(workspace.system.key).location_keys)
        self.model = FightModel(workspace, preferences)
        self.fights = self.model.fights
        self.turn = self.model.turn
        self._shown: FightState | None = None
        self.order_card = OrderCard(self.model, self.add_combatants, self._show_notes)
        self.order = self.order_card.list
        self.switcher = self.order_card.switcher
        self.pane = TurnPane(self.model)
        self._middle = QStackedWidget()
        self._middle.addWidget(self.pane)
        self.close_up = CombatantCard(self.model)
        self.log = LogView(self.model.log, "Combat log", self.fights.add_note)
        self._columns = self._make_columns()
        new_fight = button("New fight", self.fights.new, primary=True)
        self._empty = EmptyState("No fights yet", "Prepare one now or ahead of the game.", new_fight)
        self.setLayout(column((self._columns, 1), (self._empty, 1), margin=CARD_GAP))
        self.model.changed.connect(self._show)
        self.order_card.done.connect(self._back_to_the_turn)
        self._add_commands()

    def _make_columns(self) -> QSplitter:
        columns = QSplitter(childrenCollapsible=False)
        for index, widget in enumerate((self.order_card, self._middle, self.close_up, self.log)):
            columns.addWidget(widget)
            columns.setStretchFactor(index, COLUMN_WIDTHS[index] // 100)
            widget.raise_()  # A splitter stacks each beneath the last, and a screen reader would read them backwards.
        if not columns.restoreState(self.preferences.get("fight_columns", QByteArray())):
            columns.setSizes(list(COLUMN_WIDTHS))
        columns.splitterMoved.connect(lambda: self.preferences.set("fight_columns", columns.saveState()))
        return columns

    def _add_commands(self) -> None:
        self.add_command("New fight", "Ctrl+N", self.fights.new)
        go_on = self.add_command("Start, resume or end the fight", "Ctrl+Return", self._go_on)
        # To Qt, the number pad's Enter is another key.
        go_on.setShortcuts([QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")])
        self.add_command("Add combatants", "Ctrl+Shift+A", self.add_combatants)
        self.add_command("Deal damage", "Ctrl+D", partial(_press, self.close_up.hurt))
        self.add_command("Heal", "Ctrl+Shift+H", partial(_press, self.close_up.heal))
        self.add_command("Add a condition", "Ctrl+Shift+C", partial(_press, self.close_up.condition))
        self.add_command("Hold the turn", "Ctrl+L", partial(_press, self.order_card.hold))
        self.add_command("Skip the turn", "Ctrl+Shift+L", self.turn.skip)
        self.add_command("Go to the turn order", "Ctrl+T", self.order.setFocus)
        self.add_command("Go to the roll", "Ctrl+R", self._take_keyboard)
        self.add_command("Notes on the fight", "Ctrl+Shift+J", self._show_notes)
        self.add_command("Write a note in the log", "Ctrl+J", self.log.note.setFocus)

    @cached_property
    def preparation(self) -> PreparationPane:
        """Made when it is first needed, since the app often opens on a running fight."""
        pane = PreparationPane(self.model)
        self._middle.addWidget(pane)
        return pane

    def reveal(self, subject: str) -> None:
        flush_typing()
        self.model.open_fight(subject)

    def refresh(self) -> None:
        self.model.reload()
        self._show()

    def _show(self) -> None:
        before = self._shown
        state = self.model.state()
        self._shown = state
        self._columns.setVisible(state is not None)
        self._empty.setVisible(state is None)
        if state is None:
            return

        self.order_card.show_state(state.order)
        if isinstance(state.middle, TurnState):
            self._middle.setCurrentWidget(self.pane)
            self.pane.show_state(state.middle)
        else:
            self._middle.setCurrentWidget(self.preparation)
            self.preparation.show_state(state.middle)
        self.close_up.setVisible(state.close_up is not None)
        if state.close_up:
            self.close_up.show_state(state.close_up)
        self.log.show_state(state.log)

        moved = (
            before is None
            or before.fight_id != state.fight_id
            or type(before.middle) is not type(state.middle)
        )
        if self.hasFocus() or (moved and self.isVisible()):
            self._take_keyboard()

    def _go_on(self) -> None:
        flush_typing()
        self.model.go_on()

    def _show_notes(self) -> None:
        if self._shown is None:
            return
        popover = Popover(self.switcher, f"Notes on {self._shown.order.fight_name}")
        notes = fight_notes(self.fights)
        notes.show_text(self._shown.order.fight_notes, self._shown.fight_id)
        notes.setMinimumSize(scaled(460), scaled(280))
        popover.body.addWidget(notes)
        popover.open()

    def add_combatants(self) -> None:
        """Opens the panel that adds them. A prepared fight already has one."""
        if self._shown is None:
            return
        if not self._shown.order.under_way:
            self.preparation.adding.take_keyboard()
            return
        adding = AddCombatants(self.fights)
        popover = Popover(self.order_card.add, "Add to the fight")
        panel = AddPanel(adding, popover.close)
        panel.setMinimumSize(scaled(440), scaled(420))
        panel.show_state(adding.state())
        popover.body.addWidget(panel)
        popover.closed.connect(self._take_keyboard, Qt.ConnectionType.QueuedConnection)
        popover.open()
        panel.take_keyboard()

    @property
    def _plays(self) -> bool:
        return self._shown is not None and isinstance(self._shown.middle, TurnState)

    def _take_keyboard(self) -> None:
        if self._plays:
            self.pane.take_keyboard()
        elif self._shown:
            self.preparation.take_keyboard()

    def _back_to_the_turn(self) -> None:
        if self._plays:
            self.pane.take_keyboard()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """What is typed after a click on the log, a card or a button still reaches the roll."""
        typed = event.text().isalnum() and not event.modifiers() & COMMANDING
        if typed and self._plays and not self.pane.has_keyboard():
            self.pane.take_keyboard()
            QApplication.sendEvent(self.pane.keyboard_holder, event)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._take_keyboard()


def _press(control: QPushButton) -> None:
    if control.isVisible():
        control.click()
