"""A fight that is not being played: prepared ahead, paused, or over."""

from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.views.kit import (
    CARD_GAP,
    STRETCH,
    BoundLine,
    BoundText,
    Card,
    allow,
    button,
    column,
    decimal_spin,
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
from cran_desktop.views.screens.fight.keyboard import COMMANDING
from cran_desktop.views.screens.fight.loot import LootCard


def fight_notes(fights: Fights) -> BoundText:
    return BoundText(
        "Notes on the fight", partial(fights.edit, "notes"), "Your notes: the ground, tactics, loot…"
    )


class Preparation(QWidget):
    def __init__(self, fights: Fights) -> None:
        # A running fight needs no simulator.
        from cran_desktop.views.screens.playtest.party_chance import PartyChance

        super().__init__()
        self._fights = fights
        self.name = BoundLine("Name of the fight", lambda text: fights.edit("name", text.strip()))
        set_role(self.name, "title")
        self.notes = fight_notes(fights)
        self.distance = decimal_spin("Opening distance", 0, 100_000, 1, unit="m")
        self.distance.setSpecialValueText("not set")
        set_tip(self.distance, "Shots use it until you give two combatants a distance of their own.")
        self.distance.valueChanged.connect(
            guarded(self, lambda: fights.edit("opening_distance", self.distance.value() or None))
        )
        self.go = button("", self._go, primary=True)
        self._state = label(wrap=True)
        self._apart = holder(row(label("The sides start"), self.distance, label("apart")))
        self.chance = PartyChance(fights.workspace)
        self.about = Card()
        self.about.body.addLayout(
            column(self.name, (self.notes, 1), self._state, self.chance, row(self._apart, STRETCH, self.go))
        )
        self.adding = AddPanel(fights)
        self._adding_card = Card("Add to the fight")
        self._adding_card.body.addWidget(self.adding)
        self.loot = LootCard(fights.workspace)
        self.setLayout(column(self.about, (self._adding_card, 1), (self.loot, 1), spacing=CARD_GAP))
        self.setFocusProxy(self.go)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing "5 goblins" on a button goes to the search, before its space can press the button."""
        if event.text().isalnum() and not event.modifiers() & COMMANDING and self.adding.isVisible():
            self.adding.start_search(event.text())
        else:
            super().keyPressEvent(event)

    def refresh(self, scene: Scene, shows_odds: bool) -> None:
        fight = scene.fight
        prepared = scene.fight.status == "prepared"
        self.name.show_text(fight.name)
        self.notes.show_text(fight.notes)
        show_value(self.distance, fight.opening_distance or 0)
        self.go.setText(
            {"prepared": "Start the fight", "paused": "Resume the fight"}.get(
                fight.status, "Prepare it again"
            )
        )
        allow(self.go, "Add someone who can act first." if prepared and not scene.sides_standing() else "")
        set_tip(self.go, "" if fight.status == "over" else "Ctrl+Enter")
        self._state.setText(
            f"Paused in round {fight.round}."
            if fight.status == "paused"
            else f"Ended in round {fight.round}. The log tells it all."
        )
        for widget in (self._apart, self._adding_card):
            widget.setVisible(prepared)
        self._state.setVisible(not prepared)
        self.notes.setMaximumHeight(self.maximumHeight() if fight.status == "paused" else scaled(104))
        self.loot.setVisible(fight.status == "over")
        if fight.status == "over":
            self.loot.refresh(scene)
        self.chance.show_scene(scene if prepared else None)
        self.chance.setVisible(prepared and shows_odds)
        self.setFocusProxy(self.adding if prepared and len(scene.sides_standing()) < 2 else self.go)
        if prepared:
            self.adding.refresh()

    def _go(self) -> None:
        fights = self._fights
        assert fights.scene
        {"prepared": fights.start, "paused": fights.resume}.get(
            fights.scene.fight.status, fights.prepare_again
        )()
