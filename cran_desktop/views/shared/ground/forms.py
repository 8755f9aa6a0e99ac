"""The two small forms of the drawing bar: a zone's, and the map's own."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from cran_desktop.rules.ground.maps import Grid, Surface
from cran_desktop.rules.model.fields import field_specs
from cran_desktop.viewmodels.ground.drawing.model import Drawing, DrawingState
from cran_desktop.views.kit import (
    STRETCH,
    BoundLine,
    Item,
    Pane,
    allow,
    attempt,
    check,
    combo,
    decimal_spin,
    fill_combo,
    label,
    row,
    show_value,
)

_SURFACES = [(one, one.capitalize()) for one in get_args(Surface)]
_GRIDS = [
    ("square", "Squares"),
    ("hex rows", "Hexes in rows"),
    ("hex columns", "Hexes in columns"),
    ("none", "None"),
]


def choice(name: str, on_choice: Callable[[Any], object]) -> QComboBox:
    """A drop-down list that hands the key of the user's choice on."""
    box = combo(name)
    box.activated.connect(lambda: attempt(box, lambda: on_choice(box.currentData())))
    return box


class _Form(QWidget, Pane[DrawingState]):
    """Fields beside their names. Each change is saved at once."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = QGridLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setColumnStretch(1, 1)

    def lay_out(self, fields: Sequence[QWidget], *below: Item) -> None:
        for line, field in enumerate(fields):
            self.rows.addWidget(label(field.accessibleName(), "muted"), line, 0)
            self.rows.addWidget(field, line, 1)
        self.rows.addLayout(row(*below, STRETCH), len(fields), 0, 1, 2)


class ZoneForm(_Form):
    """The selected zone's name, look and rules."""

    def __init__(self, drawing: Drawing) -> None:
        super().__init__()
        change = drawing.change_zone
        self._name = BoundLine("Name", lambda text: change(name=text.strip()), at_pauses=False)
        self._surface = choice("Looks like", lambda key: change(surface=key))
        self._situation = choice("Those in it have", lambda key: change(situation=key))
        self._harm = BoundLine("Harm each turn", drawing.set_zone_harm, "Dice, such as 1d6", at_pauses=False)
        self._slow = check("Slow going", lambda on: change(slow=on), tip="Crossing it takes more of a move.")
        self._higher = check(
            "Higher ground", lambda on: change(higher=on), tip="For attacks on anyone outside it."
        )
        self._secret = check(
            "Secret", lambda on: change(secret=on), tip="Not drawn or named for the players."
        )
        fields = (self._name, self._surface, self._situation, self._harm)
        self.lay_out(fields, self._slow, self._higher, self._secret)

    def redraw(self, state: DrawingState) -> None:
        zone = state.zone
        self.setEnabled(zone is not None)
        if zone is None:
            return
        self._name.show_text(zone.name)
        fill_combo(self._surface, _SURFACES, zone.surface)
        fill_combo(self._situation, [("", "Nothing special"), *state.rules.situations], zone.situation)
        self._harm.show_text(zone.each_turn[0].dice if zone.each_turn else "")
        self._slow.setChecked(zone.slow)
        self._higher.setChecked(zone.higher)
        self._higher.setVisible(state.rules.higher)
        self._secret.setChecked(zone.secret)


class MapForm(_Form):
    """The map's surface and grid."""

    def __init__(self, drawing: Drawing) -> None:
        super().__init__()
        self._surface = choice("Surface", drawing.set_surface)
        self._shape = choice("Grid", lambda key: drawing.change_grid(shape=key))
        limits = field_specs(Grid)["cell"]
        self._cell = decimal_spin("Cell", limits.low, limits.high, 3, unit=limits.unit)
        self._cell.valueChanged.connect(lambda cell: attempt(self, lambda: drawing.change_grid(cell=cell)))
        self.lay_out(
            (self._surface, self._shape, self._cell), label("Type metres, or feet as in “5 ft”.", "small")
        )

    def redraw(self, state: DrawingState) -> None:
        fill_combo(self._surface, _SURFACES, state.surface)
        allow(self._surface, "The picture covers it." if state.has_picture else "")
        fill_combo(self._shape, _GRIDS, state.grid.shape)
        show_value(self._cell, state.grid.cell)
        allow(self._cell, "There is no grid." if state.grid.shape == "none" else "")
