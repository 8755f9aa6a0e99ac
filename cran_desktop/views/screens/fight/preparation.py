"""The middle of the Fight screen for a fight that is not being played: prepared ahead, paused, or over."""

from functools import partial

from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.preparation import PreparationState, Switch
from cran_desktop.viewmodels.fight.screen import FightModel
from cran_desktop.views.kit import (
    CARD_GAP,
    STRETCH,
    BoundLine,
    Card,
    NoteField,
    Pane,
    allow,
    button,
    check,
    column,
    decimal_spin,
    flow,
    format_button,
    guarded,
    holder,
    label,
    row,
    scrolled,
    set_role,
    set_tip,
    show_value,
    stack,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.fight.add_panel import AddPanel
from cran_desktop.views.screens.fight.loot import LootCard, TreasureDialog
from cran_desktop.views.shared.key_positions import COMMANDING

# While a list shares the column: the least height of the notes, and their share of a higher one.
NOTES_HEIGHT = 78
NOTES_SHARE = 0.12
LOW = 440  # In a column lower than this, the notes have two lines.
LOW_NOTES_HEIGHT = 46
MOST_SWITCHES = 2
NARROW_WINDOW = 1100


def fight_notes(fights: Fights) -> NoteField:
    """A field for the open fight's notes."""
    return NoteField(
        "Notes on the fight", partial(fights.edit, "notes"), "Your notes: the ground, tactics, loot…"
    )


class PreparationPane(QWidget, Pane[PreparationState]):
    """The fight's name and notes, and beneath them who can be added, or the loot."""

    def __init__(self, model: FightModel) -> None:
        # A running fight needs no simulator.
        from cran_desktop.views.screens.playtest.party_chance import PartyChance

        super().__init__()
        fights = model.fights
        self._preparation = model.preparation
        self._lacks_a_side = False
        self._has_list = False
        self.name = BoundLine("Name of the fight", lambda text: fights.edit("name", text.strip()))
        set_role(self.name, "title")
        self.notes = fight_notes(fights)
        self.distance = decimal_spin("Opening distance", 0, 100_000, 3, unit="m")
        self.distance.valueChanged.connect(
            guarded(self, lambda: fights.edit("opening_distance", self.distance.value() or None))
        )
        self.go = button("", model.preparation.go_on, primary=True)
        self._treasure = button(
            "",
            lambda: TreasureDialog(self, model.preparation.loot.treasure()).open(),
            name="Treasure",
            tip="Things and money to add to the loot.",
        )
        self._progress = label(wrap=True)
        self._apart = holder(row(label("The sides start"), self.distance, label("apart")))
        self.chance = PartyChance(model.workspace)
        self._ticks = [check("", partial(self._toggle, index)) for index in range(MOST_SWITCHES)]
        self._switches = holder(flow(*self._ticks, spacing=12))
        self._last_line = row(row(self._apart, STRETCH), row(STRETCH, self._treasure, self.go))
        about = Card()
        about.body.addLayout(
            column(
                row((self.name, 1), format_button(lambda: self.notes)),
                (self.notes, 1),
                self._progress,
                self._switches,
                self.chance,
                self._last_line,
            )
        )
        self.adding = AddPanel(model.preparation.adding)
        self._adding_card = Card("Add to the fight")
        self._adding_card.body.addWidget(self.adding)
        self.loot = LootCard(model.preparation.loot)
        cards = column(about, (self._adding_card, 1), (self.loot, 1), spacing=CARD_GAP)
        self.setLayout(column(scrolled(cards)))

    def _size_notes(self) -> None:
        height = max(scaled(NOTES_HEIGHT), round(NOTES_SHARE * self.height()))
        if self._has_list and self.height() < scaled(LOW):
            height = scaled(LOW_NOTES_HEIGHT)
        self.notes.setMinimumHeight(height)
        self.notes.setMaximumHeight(height if self._has_list else self.maximumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_notes()
        stack(self._last_line, self.window().width() < scaled(NARROW_WINDOW))

    def redraw(self, state: PreparationState) -> None:
        self._lacks_a_side = state.lacks_a_side
        self.name.show_text(state.name)
        self.notes.show_text(state.notes, state.fight_id)
        self._has_list = state.adding is not None or state.loot is not None
        self._size_notes()
        self.distance.setSpecialValueText(state.no_distance)
        set_tip(self.distance, state.distance_tip)
        show_value(self.distance, state.opening_distance or 0)
        self._treasure.setText(state.treasure)
        self._treasure.setVisible(bool(state.treasure))
        self.go.setText(state.go_on)
        allow(self.go, state.why_not_go_on)
        set_tip(self.go, "" if state.loot else "Ctrl+Enter")
        self._show_switches(state.switches)
        self._progress.setText(state.progress)
        self._progress.setVisible(bool(state.progress))
        self.chance.show_scene(state.to_simulate)
        self.chance.setVisible(state.to_simulate is not None)
        for widget in (self._apart, self._adding_card):
            widget.setVisible(state.adding is not None)
        if state.adding:
            self.adding.show_state(state.adding)
        self.loot.setVisible(state.loot is not None)
        if state.loot:
            self.loot.show_state(state.loot)

    def _show_switches(self, switches: tuple[Switch, ...]) -> None:
        self._switches.setVisible(bool(switches))
        for index, tick in enumerate(self._ticks):
            tick.setVisible(index < len(switches))
        for tick, switch in zip(self._ticks, switches, strict=False):
            tick.setText(switch.text)
            tick.setChecked(switch.ticked)
            set_tip(tick, switch.tip)
            allow(tick, switch.why_not)

    def _toggle(self, index: int, ticked: bool) -> None:
        self._preparation.toggle_switch(index)

    def take_keyboard(self) -> None:
        """Puts the keyboard where the next thing is to be done. A focus proxy would make Tab skip the rest."""
        if self._lacks_a_side:
            self.adding.take_keyboard()
        else:
            self.go.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing "5 goblins" on a button goes to the search, before its space can press the button."""
        if event.text().isalnum() and not event.modifiers() & COMMANDING and self.adding.isVisible():
            self.adding.start_search(event.text())
        else:
            super().keyPressEvent(event)
