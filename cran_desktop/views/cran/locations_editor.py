"""The editor for a body's locations: its figure and a table of them all, over a form for the chosen one."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from cran_desktop.exchange.cran.figures import figure_named
from cran_desktop.rules.cran.body import BodyLocation, Figure
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.viewmodels.cran.locations import HEADERS, Locations
from cran_desktop.views.cran.figure import FigureView
from cran_desktop.views.cran.figure_parts import Part
from cran_desktop.views.kit import (
    STRETCH,
    Changed,
    Editor,
    RecordForm,
    SimpleTable,
    allow,
    button,
    column,
    divider,
    flush_typing,
    row,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.entry_editors.parts import choice_editor


class LocationsEditor(QWidget):
    """A body's locations, as one field of its form."""

    def __init__(self, campaign: Callable[[], Campaign]) -> None:
        super().__init__()
        self._campaign = campaign
        self._changed: Changed = lambda: None
        self._locations = Locations()
        self._drawn_as = "human"
        self.figure = FigureView("none")
        self.figure.setFixedWidth(scaled(104))
        self.figure.picked.connect(self._pick)
        self.table = SimpleTable("All locations", HEADERS, right=(1, 2, 3))
        self.table.chosen.connect(self._choose)
        self.form = RecordForm(
            BodyLocation,
            editors={"parent": self._parent_editor},
            commit=lambda field, value: self._commit(self._locations.edited(field, value)),
            columns=3,
        )
        self.form.widget("name").setAccessibleName("Name of the location")
        self.table.opened.connect(lambda: self.form.select_name())
        for name in ("share", "aim"):
            box = self.form.widget(name)
            assert isinstance(box, QSpinBox)
            box.setSpecialValueText("usual")
        add = button("+ Add a location", self._add, tip="A copy of the chosen one, to rename and change.")
        self._remover = button("Remove", self._remove, name="Remove the location")
        self.setLayout(
            column(row(self.figure, (self.table, 1)), row(add, STRETCH, self._remover), self.form, divider())
        )

    def showEvent(self, event: QShowEvent) -> None:
        """A tall window lists more, as long as the form below stays in sight."""
        height = scaled(366 if self.window().height() > scaled(950) else 186)
        self.figure.setFixedHeight(height)
        self.table.setFixedHeight(height)
        super().showEvent(event)

    def editor(self, changed: Changed) -> Editor:
        """The list as a field of a RecordForm."""
        self._changed = changed
        return Editor(self, lambda: self._locations.all, self._write, wide=True)

    def figure_editor(self, changed: Changed) -> Editor:
        """The editor for the body's drawing, which the figure beside the list follows."""
        choice = choice_editor("Drawn as", lambda: [(one, one) for one in get_args(Figure)], changed)

        def write(figure: str) -> None:
            choice.write(figure)
            self._drawn_as = figure
            self._draw_figure()

        return replace(choice, write=write, wide=False)

    def _draw_figure(self) -> None:
        if self._locations.all:
            parts = {one.name: Part() for one in self._locations.all}
            self.figure.set_parts(figure_named(self._drawn_as), parts)
            self.figure.set_chosen(self._locations.chosen.name)

    def _parent_editor(self, changed: Changed) -> Editor:
        parents = choice_editor("Part of", lambda: self._locations.parents(), changed)
        return replace(parents, wide=False)

    def _write(self, locations: tuple[BodyLocation, ...]) -> None:
        self._locations = self._locations.showing(locations)
        self._redraw()

    def _redraw(self) -> None:
        locations = self._locations
        self.table.set_rows(locations.rows(self._campaign()))
        if self.table.chosen_key() != str(locations.index):
            self.table.choose(str(locations.index))
        self._draw_figure()
        self.form.show_record(locations.chosen)
        allow(self._remover, locations.why_not_remove)
        general = "All of its damage is general damage." if locations.chosen.is_general else ""
        allow(self.form.widget("share"), general)

    def _choose(self, key: str) -> None:
        flush_typing()
        self._locations = replace(self._locations, index=int(key))
        self._redraw()

    def _pick(self, location: str) -> None:
        self._choose(str(self._locations.place_of(location)))

    def _commit(self, locations: Locations) -> None:
        self._locations = locations
        self._changed()
        self._redraw()

    def _add(self) -> None:
        flush_typing()
        self._commit(self._locations.added())
        self.form.select_name()

    def _remove(self) -> None:
        flush_typing()
        self.table.setFocus()
        self._commit(self._locations.removed())
