"""The drawing bar's form for a zone, and its drop-down lists."""

from collections.abc import Callable
from typing import Any, get_args

from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from cran_desktop.rules.ground.maps import Surface
from cran_desktop.viewmodels.ground.drawing.model import Drawing, DrawingState
from cran_desktop.views.kit import (
    STRETCH,
    BoundLine,
    Pane,
    allow,
    attempt,
    check,
    combo,
    fill_combo,
    guarded,
    holder,
    label,
    row,
    set_tip,
    show_value,
    spin,
)

SURFACES = [(one, one.capitalize()) for one in get_args(Surface)]


def choice(name: str, on_choice: Callable[[Any], object]) -> QComboBox:
    """A drop-down list that hands the key of the user's choice on."""
    box = combo(name)
    box.activated.connect(lambda: attempt(box, lambda: on_choice(box.currentData())))
    return box


class ZoneForm(QWidget, Pane[DrawingState]):
    """The selected zone's name, look and rules. Each change is saved at once."""

    def __init__(self, drawing: Drawing) -> None:
        super().__init__()
        change = drawing.change_zone
        self._name = BoundLine("Name", lambda text: change(name=text.strip()), at_pauses=False)
        self._surface = choice("Looks like", lambda key: change(surface=key))
        self._situation = choice("Those in it have", lambda key: change(situation=key))
        self._harm = BoundLine("Harm each turn", drawing.set_zone_harm, "Dice, such as 1d6", at_pauses=False)
        self._causes = choice("Causes", lambda key: change(causes=key))
        self._ends = choice("Ends", lambda key: change(ends=key))
        for box in (self._causes, self._ends):
            set_tip(box, "A condition, for whoever begins a turn in it.")

        def resist(_: object = None) -> None:
            drawing.set_zone_resistance(self._stat.currentData(), self._modifier.value())

        self._stat = choice("Resisted by", resist)
        self._modifier = spin("Resisted by: modifier", -1000, 1000)
        set_tip(self._modifier, "Added to the number that is rolled against. Below 0 it is harder.")
        self._modifier.valueChanged.connect(guarded(self._modifier, resist))
        resistance = holder(row((self._stat, 1), self._modifier, spacing=4))
        resistance.setAccessibleName("Resisted by")
        self._slow = check("Slow going", lambda on: change(slow=on), tip="Crossing it takes more of a move.")
        self._higher = check(
            "Higher ground", lambda on: change(higher=on), tip="For attacks on anyone outside it."
        )
        self._secret = check(
            "Secret", lambda on: change(secret=on), tip="Not drawn or named for the players."
        )
        fields = (
            self._name,
            self._surface,
            self._situation,
            self._harm,
            self._causes,
            resistance,
            self._ends,
        )
        rows = QGridLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setColumnStretch(1, 1)
        for line, field in enumerate(fields):
            rows.addWidget(label(field.accessibleName(), "muted"), line, 0)
            rows.addWidget(field, line, 1)
        rows.addLayout(row(self._slow, self._higher, self._secret, STRETCH), len(fields), 0, 1, 2)

    def redraw(self, state: DrawingState) -> None:
        zone = state.zone
        self.setEnabled(zone is not None)
        if zone is None:
            return
        self._name.show_text(zone.name)
        fill_combo(self._surface, SURFACES, zone.surface)
        fill_combo(self._situation, [("", "Nothing special"), *state.rules.situations], zone.situation)
        self._harm.show_text(zone.each_turn[0].dice if zone.each_turn else "")
        conditions = [("", "No condition"), *state.rules.conditions]
        fill_combo(self._causes, conditions, zone.causes)
        roll = zone.resistance
        fill_combo(self._stat, [("", "No roll"), *state.rules.stats], roll.stat if roll else "")
        allow(self._stat, "" if zone.causes else "It causes no condition to resist.")
        show_value(self._modifier, roll.modifier if roll else 0)
        self._modifier.setVisible(bool(roll and zone.causes))
        fill_combo(self._ends, conditions, zone.ends)
        self._slow.setChecked(zone.slow)
        self._higher.setChecked(zone.higher)
        self._higher.setVisible(state.rules.higher)
        self._secret.setChecked(zone.secret)
