"""Those whom an area catches, a line for each, with their odds."""

import re

from PySide6.QtWidgets import QGridLayout, QWidget

from cran_desktop.viewmodels.fight.victims import VictimRow
from cran_desktop.views.kit import Badge, Legend, OddsBar, Pane, Pool, column, holder, label, row
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.steady import SteadyLabel

_SHARES = (6, 4, 11)  # Of the width, for the name, the bar and what to expect.
_INSIDE_A_FIGURE = re.compile(r"(?<!·) ")  # A long note wraps only after a dot.


class _Line(Pane[VictimRow]):
    """A name with its mark, a bar of odds, and what to expect."""

    def __init__(self) -> None:
        self._name = SteadyLabel("strong", keeps_end=True)
        self._mark = Badge("", "harm")
        self._bar = OddsBar()
        self._note = label(role="small", wrap=True)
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
        self._note.setText(_INSIDE_A_FIGURE.sub("\xa0", state.note))


class _Lines(QWidget, Pane[tuple[VictimRow, ...]]):
    """Lines under a heading. It is out of sight while there are none."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(scaled(8))
        self._grid.setVerticalSpacing(3)
        for at, share in enumerate(_SHARES):
            self._grid.setColumnStretch(at, share)
        heading = SteadyLabel("heading")
        heading.setText(title)
        self._damage = SteadyLabel("heading")
        self._grid.addWidget(heading, 0, 0, 1, 2)
        self._grid.addWidget(self._damage, 0, 2)
        self._lines = Pool(self._make_line)
        self.hide()

    def _make_line(self, index: int) -> _Line:
        line = _Line()
        for at, cell in enumerate(line.cells):
            self._grid.addWidget(cell, index + 1, at)
        return line

    def redraw(self, state: tuple[VictimRow, ...]) -> None:
        for line, victim in self._lines.show_for(state):
            line.show_state(victim)
        self._damage.setText("Damage" if any(one.is_harmed for one in state) else "")
        self.setVisible(bool(state))


class VictimRows(QWidget, Pane[tuple[VictimRow, ...]]):
    """Those who are caught, and beneath them those whom only a miss could catch."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Who is caught")
        self._caught = _Lines("Caught")
        self._at_risk = _Lines("If it scatters")
        self._legend = Legend()
        self.setLayout(column(self._caught, self._at_risk, self._legend, spacing=5))
        self.hide()

    def redraw(self, state: tuple[VictimRow, ...]) -> None:
        self._caught.show_state(tuple(one for one in state if one.is_caught))
        self._at_risk.show_state(tuple(one for one in state if not one.is_caught))
        self._legend.set_entries({name: colour for one in state for name, _, colour in one.parts}.items())
        self.setVisible(bool(state))
