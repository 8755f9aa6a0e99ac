"""Those whom an area catches, a line for each, with their odds."""

from PySide6.QtWidgets import QGridLayout, QWidget

from cran_desktop.viewmodels.fight.victims import VictimRow
from cran_desktop.views.kit import Badge, OddsBar, Pane, Pool, holder, row
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.steady import SteadyLabel


class _Line(Pane[VictimRow]):
    """A name with its mark, a bar of odds, and what to expect."""

    def __init__(self) -> None:
        self._name = SteadyLabel("strong", keeps_end=True)
        self._mark = Badge("", "harm")
        self._bar = OddsBar()
        self._note = SteadyLabel("small")
        self.cells = (holder(row((self._name, 1), self._mark, spacing=4)), self._bar, self._note)

    def setVisible(self, visible: bool) -> None:
        for cell in self.cells:
            cell.setVisible(visible)

    def redraw(self, state: VictimRow) -> None:
        self._name.setText(state.name)
        self._mark.setText(state.mark)
        self._mark.setVisible(bool(state.mark))
        self._bar.set_parts(state.parts)
        self._bar.setAccessibleDescription(f"{state.name} {state.mark}".strip())
        self._note.setText(state.note)


class VictimRows(QWidget, Pane[tuple[VictimRow, ...]]):
    """The lines. It is out of sight while there are none."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Who is caught")
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(scaled(8))
        self._grid.setVerticalSpacing(3)
        for at, share in enumerate((3, 4, 4)):
            self._grid.setColumnStretch(at, share)
        self._lines = Pool(self._make_line)
        self.hide()

    def _make_line(self, index: int) -> _Line:
        line = _Line()
        for at, cell in enumerate(line.cells):
            self._grid.addWidget(cell, index, at)
        return line

    def redraw(self, state: tuple[VictimRow, ...]) -> None:
        for line, victim in self._lines.show_for(state):
            line.show_state(victim)
        self.setVisible(bool(state))
