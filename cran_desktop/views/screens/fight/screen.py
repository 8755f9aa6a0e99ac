"""The Fight screen: turn order, the turn, the ground, one combatant up close, and the log."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.viewmodels.fight.add_combatants import AddCombatants
from cran_desktop.viewmodels.fight.correcting import Correcting
from cran_desktop.viewmodels.fight.ground import move_keys
from cran_desktop.viewmodels.fight.screen import FightModel, FightState
from cran_desktop.viewmodels.fight.turn_state import TurnState
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    CARD_GAP,
    ENTER,
    EmptyState,
    NoteField,
    Popover,
    button,
    column,
    flush_typing,
    tab_through,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.fight import keyboard
from cran_desktop.views.screens.fight.add_panel import AddPanel
from cran_desktop.views.screens.fight.columns import (
    CLOSE_UP_BENEATH,
    WITHOUT_GROUND,
    Arrangement,
    Columns,
    Middle,
    arrangement_for,
)
from cran_desktop.views.screens.fight.combatant_card import CombatantCard
from cran_desktop.views.screens.fight.correction import CorrectionPopover
from cran_desktop.views.screens.fight.foe_progress import FoeProgress
from cran_desktop.views.screens.fight.ground_card import GroundCard
from cran_desktop.views.screens.fight.map_drops import MapDrops
from cran_desktop.views.screens.fight.order_card import OrderCard
from cran_desktop.views.screens.fight.preparation import PreparationPane, fight_notes
from cran_desktop.views.screens.fight.room import Room, room_for
from cran_desktop.views.screens.fight.turn_pane import TurnPane
from cran_desktop.views.shared.key_positions import COMMANDING, digit_of
from cran_desktop.views.shared.log.view import LogView
from cran_desktop.views.shared.screen import Screen
from cran_desktop.views.systems import views_of

_NARROW_WINDOW = 1100  # Below this width, the close-up and the log would be too narrow side by side.


class FightScreen(Screen):
    """Cards that each show their part of the FightModel's state. It also keeps the keyboard in the turn."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self._turn_keys = keyboard.listed(views_of(workspace.system.key).location_keys)
        self.other_keys = self._turn_keys
        self.model = FightModel(workspace, preferences)
        self.fights = self.model.fights
        self.turn = self.model.turn
        self._shown: FightState | None = None
        self.order_card = OrderCard(self.model, self.add_combatants, self._show_notes)
        self.order = self.order_card.list
        self.switcher = self.order_card.switcher
        self.pane = TurnPane(self.model)
        self._middle = Middle()
        self._middle.addWidget(self.pane)
        self.close_up = CombatantCard(self.model)
        self.log = LogView(self.model.log, "Combat log", self.fights.add_note, self._correct)
        self._to_close_up = button("‹ Close-up", self.model.look_closer, small=True, name="Show the close-up")
        self._to_close_up.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.log.header.insertWidget(1, self._to_close_up)
        self._columns = Columns(preferences, self.order_card, self._middle, self.close_up, self.log)
        self._arrangement: Arrangement = "plain"
        self._turn_height = views_of(workspace.system.key).turn_height
        self._room = Room.ENOUGH
        self._is_narrow = False
        self._wants_whole_ground = False
        self.drops = MapDrops(self, self.model)
        self.drops.watch(self.pane.prompts.field, self.log.note)
        new_fight = button("New fight", self.fights.new, primary=True)
        self._empty = EmptyState("No fights yet", "Prepare one now or ahead of the game.", new_fight)
        self.setLayout(column((self._columns, 1), (self._empty, 1), margin=CARD_GAP))
        self.model.changed.connect(self._show)
        self.order_card.done.connect(self._back_to_the_turn)
        self.order_card.foe.unshown_notes.connect(self.pane.intention.tactics.show_text)
        self.turn.foe_run.began.connect(self._show_foes_progress)
        self._add_commands()

    def _add_commands(self) -> None:
        self.add_command("New fight", "Ctrl+N", self.fights.new)
        go_on = self.add_command(
            "Start, resume or end the fight, or play the foes", "Ctrl+Return", self._go_on
        )
        # To Qt, the number pad's Enter is another key.
        go_on.setShortcuts([QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")])
        self.add_command("Add combatants", "Ctrl+Shift+A", self.add_combatants)
        self.add_command("Deal damage", "Ctrl+D", partial(self._press, self.close_up.hurt))
        self.add_command("Heal", "Ctrl+Shift+H", partial(self._press, self.close_up.heal))
        self.add_command("Add a condition", "Ctrl+Shift+C", partial(self._press, self.close_up.condition))
        self.add_command(
            "Roll for all who are selected", "Ctrl+Shift+Y", partial(self._press, self.close_up.roll)
        )
        self.add_command("Hold the turn", "Ctrl+L", partial(self._press, self.order_card.hold))
        self.add_command("Skip the turn", "Ctrl+Shift+L", self.turn.skip)
        self.add_command("Go to the turn order", "Ctrl+T", partial(self._focus, self.order))
        self.add_command("Go to the roll", "Ctrl+R", self._take_keyboard)
        self.add_command("Notes on the fight", "Ctrl+Shift+J", self._show_notes)
        self.add_command("Write a note in the log", "Ctrl+J", self._write_a_note)
        self.add_command("Correct an earlier result", "Ctrl+Shift+K", self._pick_a_result)

    @cached_property
    def preparation(self) -> PreparationPane:
        """Made when it is first needed, since the app often opens on a running fight."""
        pane = PreparationPane(self.model)
        self._middle.addWidget(pane)
        self.drops.watch(pane.adding.search, pane.name, pane.notes, pane.notes.viewport())
        return pane

    @cached_property
    def ground(self) -> GroundCard:
        """Made when a fight first has one."""
        card = GroundCard(self.model, self.drops)
        card.done.connect(self._take_keyboard)
        card.whole_toggled.connect(self._toggle_whole_ground)
        tab_through(self.pane, card)
        return card

    def _toggle_whole_ground(self) -> None:
        self._wants_whole_ground = not self._wants_whole_ground
        self._show()
        self._take_keyboard()

    def _arrange(self, state: FightState) -> None:
        plays = isinstance(state.middle, TurnState)
        self._middle.setCurrentWidget(self.pane if plays else self.preparation)
        room = self._room_now()
        self._is_narrow = self._is_narrow_now()
        wanted = self._arrangement_for(state)
        self.pane.set_room(Room.STRIP if wanted == "whole" else room)
        self._middle.is_slim = wanted not in ("plain", "ground") or (plays and room < Room.ENOUGH)
        if (wanted, room) != (self._arrangement, self._room):
            self._room = room
            self._fit_close_up(wanted)
        if wanted != self._arrangement:
            self._rearrange(wanted)
        self._middle.setVisible(wanted != "whole" or plays)

    def _arrangement_for(self, state: FightState) -> Arrangement:
        if state.ground and self._wants_whole_ground:
            return "whole"
        plays = isinstance(state.middle, TurnState)
        return arrangement_for(state.ground is not None, plays, self._room_now(), self.window().width())

    def _fit_close_up(self, wanted: Arrangement) -> None:
        room = Room.SPARE if wanted in CLOSE_UP_BENEATH else min(self._room, Room.ENOUGH)
        if wanted == "wide":
            room = Room.AMPLE
        self.close_up.set_compact(wanted != "plain", room)

    def _room_now(self) -> Room:
        return room_for(self._turn_height, self.window().height())

    def _is_narrow_now(self) -> bool:
        return self.window().width() < scaled(_NARROW_WINDOW)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._shown:
            return
        wanted = (self._arrangement_for(self._shown), self._room_now(), self._is_narrow_now())
        if wanted != (self._arrangement, self._room, self._is_narrow):
            QTimer.singleShot(0, self, self._outdated)

    def _rearrange(self, wanted: Arrangement) -> None:
        had_ground = self._has_ground
        self._arrangement = wanted
        self.other_keys = (*self._turn_keys, *move_keys.LISTED) if self._has_ground else self._turn_keys
        self.log.set_compact(self._has_ground)
        self.pane.list_victims_in(self._columns.victims_place if wanted in CLOSE_UP_BENEATH else None)
        if self._has_ground or had_ground:
            self.ground.whole.setChecked(wanted == "whole")
        if had_ground and not self._has_ground:
            self.ground.take_tool("move")
        turn_height = scaled(self._turn_height)
        match wanted:
            case "plain":
                self._columns.without_ground()
            case "wide":
                self._columns.with_log_beneath(turn_height)
            case "ground":
                self._columns.with_ground(self.ground)
            case "tall":
                self._columns.with_tall_turn(self.ground, turn_height)
            case "stacked":
                self._columns.with_tall_ground(self.ground, turn_height)
            case "whole":
                self._columns.with_whole_ground(self.ground)

    @property
    def _has_ground(self) -> bool:
        return self._arrangement not in WITHOUT_GROUND

    def _show_close_up(self, state: FightState) -> None:
        """Beneath the turn, the card of someone who aims an area gives its place to the list of the victims."""
        is_beneath = self._arrangement in CLOSE_UP_BENEATH
        lists_victims = is_beneath and isinstance(state.middle, TurnState) and bool(state.middle.victims)
        gives_way = lists_victims and state.close_up is not None and state.close_up.aims_area
        has_room_for_both = self._arrangement == "stacked"
        self._columns.victims_card.setVisible(gives_way or (lists_victims and has_room_for_both))
        self.close_up.setVisible(state.close_up is not None and not gives_way)
        takes_turns = self._shares_place and state.close_up is not None
        covers_log = self._shares_place and state.close_up is not None and state.close_up.is_asked_for
        has_content = state.close_up is not None or lists_victims
        self._columns.close_up_place.setVisible(covers_log if takes_turns else has_content)
        self.log.setVisible(not covers_log)
        self._to_close_up.setVisible(takes_turns)
        self.close_up.to_log.setVisible(takes_turns)
        if state.close_up:
            self.close_up.show_state(state.close_up)

    @property
    def _shares_place(self) -> bool:
        """Whether only one of the close-up and the log fits beneath the ground. It is the log until the GM looks."""
        return self._arrangement == "ground" and (self._room == Room.SCANT or self._is_narrow)

    def reveal(self, subject: str) -> None:
        flush_typing()
        self.model.open_fight(subject)

    def show_part(self, part: str) -> None:
        if not any(field.isVisible() for field in self.findChildren(NoteField)):
            self._show_notes()

    def map_receiver(self) -> Callable[[GroundMap], None] | None:
        return self.model.ground.map.receiver() if self.workspace.campaign.info.uses_ground else None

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

        arranged = self._arrangement
        self._arrange(state)
        self.order_card.show_state(state.order)
        if isinstance(state.middle, TurnState):
            self.pane.show_state(state.middle)
        else:
            self.preparation.show_state(state.middle)
        self._show_close_up(state)
        self.log.show_state(state.log)
        self.pane.show_latest(state.log.latest)
        if state.ground:
            self.ground.show_state(state.ground)

        moved = (
            before is None
            or before.fight_id != state.fight_id
            or arranged != self._arrangement
            or type(before.middle) is not type(state.middle)
        )
        if self.hasFocus() or (moved and self.isVisible()):
            self._take_keyboard()

    def _leave_whole_ground(self) -> None:
        if self._arrangement == "whole":
            self._toggle_whole_ground()

    def _press(self, control: QPushButton) -> None:
        """Presses a button for its key. One that the ground or an area's victims have covered is brought back first."""
        self._leave_whole_ground()
        if self._shown and self._shown.close_up and self.close_up.isAncestorOf(control):
            if self._shares_place:
                self.model.look_closer()
            self._columns.victims_card.hide()
            self.close_up.show()
        if control.isVisible():
            control.click()

    def _focus(self, widget: QWidget) -> None:
        self._leave_whole_ground()
        widget.setFocus()

    def _uncover_log(self) -> None:
        self._leave_whole_ground()
        if self.log.isHidden():
            self.model.look_away()

    def _write_a_note(self) -> None:
        self._uncover_log()
        self.log.note.setFocus()

    def _pick_a_result(self) -> None:
        self._uncover_log()
        self.log.pick_a_result()

    def _correct(self, number: int, anchor: QWidget) -> None:
        popover = CorrectionPopover(anchor, Correcting(self.fights, number), self.preferences.shows_odds)
        popover.closed.connect(self._take_keyboard, Qt.ConnectionType.QueuedConnection)
        popover.open()

    def _go_on(self) -> None:
        flush_typing()
        self.model.go_on()

    def _show_foes_progress(self, foes: int) -> None:
        popover = FoeProgress(
            self.switcher if self.switcher.isVisible() else self.pane, self.turn.foe_run, foes
        )
        popover.closed.connect(self._take_keyboard, Qt.ConnectionType.QueuedConnection)
        popover.open()

    def _show_notes(self) -> None:
        if self._shown is None:
            return
        self._leave_whole_ground()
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
        self._leave_whole_ground()
        if not self._shown.order.under_way:
            self.preparation.adding.take_keyboard()
            return
        adding = AddCombatants(self.fights)
        popover = Popover(self.order_card.add, "Add to the fight")
        panel = AddPanel(adding, popover.close)
        panel.setMinimumSize(scaled(440), max(scaled(420), self.height() * 3 // 5))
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
        elif self._arrangement == "whole":
            self.ground.canvas.setFocus()
        elif self._shown:
            self.preparation.take_keyboard()

    def _back_to_the_turn(self) -> None:
        if self._plays:
            self.pane.take_keyboard()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """What is typed after a click on the log, a card or a button still reaches the roll."""
        typed = event.text().isalnum() and not event.modifiers() & COMMANDING
        with_modifier = (event.modifiers() == Qt.KeyboardModifier.AltModifier and bool(digit_of(event))) or (
            event.modifiers() == Qt.KeyboardModifier.ShiftModifier and event.key() in ENTER
        )
        from_the_ground = self._has_ground and self.ground.canvas.hasFocus()
        if (typed or (with_modifier and from_the_ground)) and self._plays and not self.pane.has_keyboard():
            self.pane.take_keyboard()
            QApplication.sendEvent(self.pane.keyboard_holder, event)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._take_keyboard()
