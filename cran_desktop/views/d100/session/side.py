"""The controls of one side of a d100 roll or contest: who rolls, on what, and in which circumstances."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.session.checks import NEEDS
from cran_desktop.viewmodels.d100.session.side import SideModel, SideState
from cran_desktop.views.d100.lists import ask_for_ability
from cran_desktop.views.kit import (
    Chips,
    Pane,
    attempt,
    button,
    check,
    column,
    explanation,
    label,
    literal,
    row,
    set_tip,
    show_value,
    spin,
)
from cran_desktop.views.shared.selection_box import SelectionBox


class RatingPicker(QWidget, Pane[SideState]):
    """A character and one of their ratings, or a typed number. `picked` is sent when a rating is taken."""

    picked = Signal()

    def __init__(self, model: SideModel, title: str) -> None:
        super().__init__()
        self._model = model
        self._who = SelectionBox(title, model.choose_who)
        self._ability = button("", self._ask_for_ability, name=f"{title}: skill or characteristic")
        self._typed = spin(f"{title}: rating", -1000, 1000)
        self._typed.setPrefix("rating ")
        self._typed.valueChanged.connect(model.set_typed_rating)
        controls = (self._who.box, self._ability, self._typed)
        for control in controls:
            control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row(*((control, 1) for control in controls)))

    def redraw(self, state: SideState) -> None:
        self._who.show_state(state.who)
        show_value(self._typed, state.typed_rating)
        self._typed.setVisible(state.is_typed)
        self._ability.setVisible(not state.is_typed)
        if state.rating:
            self._ability.setText(literal(f"{state.ability_name} {plain(state.rating.value)} ▾"))
            self._ability.setToolTip(explanation(state.rating, state.ability_name))
            self._ability.setAccessibleDescription(f"{state.ability_name}: {state.rating}")

    def search_by_letter(self, event: QKeyEvent) -> bool:
        """Starts the search for a rating if the key is a letter, and says whether it was."""
        is_letter = event.text().isalpha()
        if is_letter:
            attempt(self, lambda: self._ask_for_ability(event.text()))
        return is_letter

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self._ability.hasFocus() and self.search_by_letter(event)):
            super().keyPressEvent(event)

    def _ask_for_ability(self, typed: str = "") -> None:
        found = ask_for_ability(self._ability, self._model.offered_abilities(), self._take_ability)
        found.search.setText(typed)

    def _take_ability(self, ability: Ability) -> None:
        self._model.choose_ability(ability)
        self.picked.emit()


class CircumstancesForm(QWidget, Pane[SideState]):
    """A modifier, and a tick that stands for all four needs. `in_full` also shows each need by itself."""

    def __init__(self, model: SideModel, title: str = "", in_full: bool = True) -> None:
        super().__init__()
        self._normal = check("Normal circumstances", model.set_normal)
        self._normal.setAccessibleName(f"{title}: normal circumstances" if title else "Normal circumstances")
        set_tip(self._normal, "References, equipment, materials and time are all at hand. Never in a fight.")
        self._modifier = spin(f"{title}: modifier" if title else "Modifier", -1000, 1000)
        self._modifier.valueChanged.connect(model.set_modifier)
        self._needs = Chips("At hand", multiple=True)
        self._needs.set_options((need, need.capitalize()) for need in NEEDS)
        self._needs.chosen.connect(model.toggle_need)
        top = row((self._normal, 1), label("Modifier", "muted"), self._modifier)
        self.setLayout(column(top, self._needs, spacing=4))
        self._needs.setVisible(in_full)

    def redraw(self, state: SideState) -> None:
        self._normal.setChecked(state.is_normal)
        self._normal.setText(f"Normal circumstances {signed(state.normal_bonus)}")
        self._needs.set_chosen(state.at_hand)
        show_value(self._modifier, state.modifier)
