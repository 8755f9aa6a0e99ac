"""The middle of the Fight screen for a fight that is not being played: prepared ahead, paused, or over."""

from functools import partial

from PySide6.QtGui import QKeyEvent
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
    set_role,
    set_tip,
    show_value,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.fight.add_panel import AddPanel
from cran_desktop.views.screens.fight.loot import LootCard, TreasureDialog
from cran_desktop.views.shared.key_positions import COMMANDING

NOTES_HEIGHT = 78  # While a list shares the column.
MOST_SWITCHES = 2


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
        self._switches = holder(flow(*self._ticks, spacing=16))
        about = Card()
        about.body.addLayout(
            column(
                row((self.name, 1), format_button(lambda: self.notes)),
                (self.notes, 1),
                self._progress,
                self._switches,
                self.chance,
                row(self._apart, STRETCH, self._treasure, self.go),
            )
        )
        self.adding = AddPanel(model.preparation.adding)
        self._adding_card = Card("Add to the fight")
        self._adding_card.body.addWidget(self.adding)
        self.loot = LootCard(model.preparation.loot)
        self.setLayout(column(about, (self._adding_card, 1), (self.loot, 1), spacing=CARD_GAP))

    def redraw(self, state: PreparationState) -> None:
        self._lacks_a_side = state.lacks_a_side
        self.name.show_text(state.name)
        self.notes.show_text(state.notes, state.fight_id)
        has_list = state.adding is not None or state.loot is not None
        self.notes.setMaximumHeight(scaled(NOTES_HEIGHT) if has_list else self.maximumHeight())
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
