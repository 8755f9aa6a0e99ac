"""The middle of the Fight screen while a turn is played, and the keys that play it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy, QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.viewmodels.fight.keys import COMPARE_KEY
from cran_desktop.viewmodels.fight.screen import FightModel
from cran_desktop.viewmodels.fight.turn_state import TurnState
from cran_desktop.viewmodels.shared.menu_items import MenuItem
from cran_desktop.viewmodels.shared.prompting import ChoiceState, PanelState, Prompting
from cran_desktop.views.kit import (
    CARD_GAP,
    STRETCH,
    Card,
    Pane,
    announce,
    button,
    column,
    holder,
    label,
    make_opaque,
    menu_button,
    row,
    toast,
)
from cran_desktop.views.kit.keys import held_keys
from cran_desktop.views.screens.fight.intention import IntentionCard
from cran_desktop.views.screens.fight.room import Room
from cran_desktop.views.screens.fight.victim_rows import VictimRows
from cran_desktop.views.shared.item_menus import add_items
from cran_desktop.views.shared.key_positions import digit_of, key_name, letters_of
from cran_desktop.views.shared.prompts.keys import show_keyed
from cran_desktop.views.shared.prompts.panel import PromptPanel
from cran_desktop.views.shared.steady import Steady, SteadyLabel
from cran_desktop.views.systems import views_of

Modifier = Qt.KeyboardModifier
INTENTION_HEIGHT = 250  # With four rows of buttons, as most turns on a laptop have at most.
SLIM_HEIGHT = 190
_NEXT_TARGET: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class _SteadyPrompts(PromptPanel):
    """A prompt panel whose field stays at its foot, with all that differs from step to step above it."""

    def __init__(self, prompting: Prompting) -> None:
        self.way_out = label(wrap=True)
        self.victims = VictimRows()
        self._is_slim = False
        self._choice: ChoiceState | None = None
        super().__init__(prompting)

    def _lay_out(self) -> QWidget:
        self._odds = row((self._bar, 1))
        self._listed = column(
            self.way_out, self.victims, self._past, self._choices, STRETCH, self._odds, self._forecast
        )
        self._entry.setAlignment(self.field, Qt.AlignmentFlag.AlignBottom)
        asking = Steady(holder(column(STRETCH, self.problem, self._heading, self._entry, self.buttons)))
        make_opaque(asking)
        self._steps = Steady(holder(self._listed), scrolls=True)
        self._steps.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self._taken = menu_button("", self._fill_choice)
        self._taken.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.buttons.insertWidget(0, self._taken)
        self.setLayout(column(self._steps, asking))
        return asking

    def take_back_victims(self) -> None:
        self._listed.insertWidget(1, self.victims)

    def set_room(self, room: Room) -> None:
        """Where height is scant, the choice before the roll is a menu. In a strip, its odds are left out too."""
        self._is_slim = room <= Room.SCANT
        self._steps.setVisible(room != Room.STRIP)
        self._steps.start_over(0)
        (self.buttons if room == Room.STRIP else self._odds).insertWidget(0, self._taken)
        self.forget_state()

    def redraw(self, state: PanelState | None) -> None:
        self._choice = state.choice if state and self._is_slim else None
        super().redraw(state.with_choice_folded() if state and self._is_slim else state)
        self._taken.setVisible(self._choice is not None)
        if self._choice:
            show_keyed(self._taken, next((one.label for one in self._choice.options if one.taken), ""))
            self._taken.setAccessibleName(self._choice.heading)

    def _fill_choice(self, menu: QMenu) -> None:
        items = (
            MenuItem(
                one.label,
                partial(self._choose, one.key),
                one.taken,
                one.why_not,
                one.note,
                one.letter.upper(),
            )
            for one in (self._choice.options if self._choice else ())
        )
        add_items(menu, items)

    def _choose(self, key: str) -> None:
        self._send(lambda prompting: prompting.choose(key))

    def press_letter(self, letter: str) -> bool:
        """Takes the option in the menu that has this letter, and says whether one has."""
        for option in self._choice.options if self._choice else ():
            if option.letter == letter:
                self._choose(option.key)
                return True
        return False


class TurnPane(QWidget, Pane[TurnState]):
    """The intention above the prompts. While nothing is asked, it holds the keyboard itself."""

    def __init__(self, model: FightModel) -> None:
        super().__init__()
        self._model = model
        self._location_keys = views_of(model.workspace.system.key).location_keys
        self._state: TurnState | None = None
        self._room = Room.ENOUGH
        self._news = label(role="strong", wrap=True)
        self._decided = Card()
        self._decided.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        end = button("End the fight", model.fights.finish, primary=True, tip="Ctrl+Enter")
        self._decided.body.addLayout(row((self._news, 1), end))
        self.intention = IntentionCard(model)
        self.intention.distance.lineEdit().returnPressed.connect(
            self.take_keyboard, Qt.ConnectionType.QueuedConnection
        )
        self._intention_holder = Steady(self.intention, first_height=INTENTION_HEIGHT)
        self.prompts = _SteadyPrompts(model.prompting)
        self.prompts.other_key = self._takes
        self._cancel = button("Cancel", model.turn.cancel, flat=True, tip="Forgets the answers so far (Esc).")
        self._cancel.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.prompts.buttons.insertWidget(self.prompts.buttons.count() - 1, self._cancel)
        asking = Card()
        self._latest = SteadyLabel("strong")
        asking.body.addWidget(self._latest)
        self._latest.hide()
        asking.body.addWidget(self.prompts)
        asking.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        # With a share, the intention's spare height is the first to go when room is short.
        self._cards = column(self._decided, (self._intention_holder, 1), asking, spacing=CARD_GAP)
        self.setLayout(self._cards)
        model.replanned.connect(self._replanned)

    def set_room(self, room: Room) -> None:
        """As a strip beneath the ground, its cards are side by side, and it has the log's latest line."""
        room = min(room, Room.ENOUGH)
        if room == self._room:
            return
        self._room = room
        is_strip = room == Room.STRIP
        self._cards.setDirection(
            QBoxLayout.Direction.LeftToRight if is_strip else QBoxLayout.Direction.TopToBottom
        )
        self._cards.setStretch(1, 3 if is_strip else 1)
        self._cards.setStretch(2, 2 if is_strip else 0)
        self._latest.setVisible(is_strip)
        self.intention.set_slim(room < Room.ENOUGH)
        self.prompts.set_room(room)
        self._intention_holder.start_over(SLIM_HEIGHT if room < Room.ENOUGH else INTENTION_HEIGHT)
        self.forget_state()

    def list_victims_in(self, place: QBoxLayout | None) -> None:
        """Has those whom an area catches listed somewhere else, or with None above the roll again."""
        if place is None:
            self.prompts.take_back_victims()
        else:
            place.insertWidget(0, self.prompts.victims)

    def show_latest(self, line: StoredLogLine | None) -> None:
        if not self._latest.isHidden():
            self._latest.setText(line.line.text if line else "")

    def redraw(self, state: TurnState) -> None:
        had_keyboard = self.has_keyboard()
        self._state = state
        self._news.setText(state.decided)
        self._decided.setVisible(bool(state.decided))
        self._intention_holder.setVisible(state.intention is not None)
        if state.intention:
            self.intention.show_state(state.intention)
        self.prompts.show_state(state.prompt)
        self.prompts.victims.show_state(state.victims)
        self.prompts.way_out.setText(state.way_out)
        self.prompts.way_out.setVisible(bool(state.way_out))
        self._cancel.setVisible(state.can_cancel)
        # For a screen reader, whose user stays in the roll field while the turn changes around it.
        if state.spoken != self.accessibleName():
            self.setAccessibleName(state.spoken)
            announce(self, state.spoken)
        if had_keyboard:
            self.take_keyboard()

    @property
    def _asks(self) -> bool:
        return self._state is not None and self._state.prompt is not None

    @property
    def keyboard_holder(self) -> QWidget:
        """The widget that the keys of a turn go to."""
        return self.prompts.field if self._asks else self

    def has_keyboard(self) -> bool:
        return self.hasFocus() or self.prompts.field.hasFocus()

    def take_keyboard(self) -> None:
        self.keyboard_holder.setFocus()

    def _replanned(self) -> None:
        if not self.intention.distance.hasFocus():
            self.take_keyboard()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._takes(event):
            super().keyPressEvent(event)

    def _takes(self, event: QKeyEvent) -> bool:
        """Acts on a key of the turn, and says whether it was one."""
        try:
            return self._acts_on(event)
        except Refusal as refusal:
            if self._asks:
                self.prompts.complain(str(refusal))
            else:
                toast(self, str(refusal), "harm")
            return True

    def _acts_on(self, event: QKeyEvent) -> bool:
        intention = self._model.intention
        card = self.intention
        modifiers = held_keys(event)
        # On a French keyboard a digit is typed with Shift, so Alt with a digit may have it too.
        but_shift = held_keys(event, but_shift=True)
        if event.key() == Qt.Key.Key_Escape:
            self._model.turn.cancel()
            self.take_keyboard()
        elif but_shift == Modifier.AltModifier and digit_of(event):
            intention.target_by_key(digit_of(event))
        elif move_area := intention.aiming.keys().get(key_name(event)):
            move_area()
        elif not modifiers and event.key() in _NEXT_TARGET:
            intention.target_next(_NEXT_TARGET[event.key()])
        elif event.text().isdecimal() and card.isVisible() and card.takes_distance and not self._asks:
            card.type_distance(event.text())
        elif event.text() == COMPARE_KEY:
            if card.compare.isVisible():
                card.compare.click()
        elif but_shift or not letters_of(event):
            return False
        elif modifiers:
            intention.aim_by_letter(letters_of(event)[-1], self._location_keys)
        elif card.isVisible():
            for letter in letters_of(event):
                if self.prompts.press_letter(letter) or card.press_letter(letter):
                    break
        return True
