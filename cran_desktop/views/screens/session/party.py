"""The party at a glance."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QToolTip

from cran_desktop.rules.core.formatting import plain
from cran_desktop.viewmodels.session.party import MemberState, PartyModel
from cran_desktop.viewmodels.shared.health import hurt_words
from cran_desktop.views.kit import (
    BY_KEYBOARD,
    STRETCH,
    Card,
    ElidedLabel,
    EmptyState,
    Meter,
    Pane,
    Pool,
    button,
    column,
    explanation,
    flow,
    label,
    row,
    scrolled,
    tab_through,
    tip_html,
)
from cran_desktop.views.shared.health import show_health

_ABREAST_IN_A_TAB = 3


class _MemberTile(QFrame, Pane[MemberState]):
    """One character. It is one tab stop for all its numbers, which then explain themselves together."""

    def __init__(self, model: PartyModel) -> None:
        super().__init__()
        self._model = model
        self._sheet_id = ""
        self.setProperty("role", "tile")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._name = ElidedLabel(role="strong")
        self._health = label(role="small")
        self._meter = Meter("Health")
        self.link = button("›", self._open, small=True, flat=True, tip="Open the sheet")
        self._number_row = flow(spacing=2)
        self._numbers = Pool(self._make_number)
        self._wounds = label(role="harm", wrap=True)
        self._conditions = label(role="accent", wrap=True)
        top = row((self._name, 1), self.link, spacing=4)
        health = row((self._meter, 1), self._health, spacing=6)
        health.setAlignment(self._meter, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(
            column(top, health, self._number_row, self._wounds, self._conditions, spacing=3, margin=7)
        )

    def redraw(self, state: MemberState) -> None:
        vitals = state.vitals
        self._sheet_id = state.id
        self._name.setText(state.name)
        self.link.setAccessibleName(f"Open {state.name}'s sheet")
        self._health.setText(vitals.health)
        self._health.setToolTip(explanation(state.health.total, state.health.label) if state.health else "")
        show_health(self._meter, vitals)
        for shown, number in self._numbers.show_for(state.numbers):
            shown.setText(f"{number.abbreviation or number.label} {plain(number.value)}")
            shown.setToolTip(explanation(number.total, number.label))
        self._wounds.setText(" · ".join(hurt_words(state.damage)))
        self._conditions.setText(" · ".join(state.conditions))
        for line in (self._wounds, self._conditions):
            line.setVisible(bool(line.text()))
        self.setAccessibleName(f"{state.name}, {vitals.health}")
        self.setAccessibleDescription(state.sums)

    def _make_number(self, index: int) -> QLabel:
        made = label(role="small")
        made.setContentsMargins(0, 0, 6, 0)
        self._number_row.addWidget(made)
        return made

    def _open(self) -> None:
        self._model.open_sheet(self._sheet_id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._open()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in BY_KEYBOARD:
            beside = self.mapToGlobal(QPoint(self.width(), 0))
            QToolTip.showText(beside, tip_html(self.accessibleDescription()), self)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        QToolTip.hideText()


class PartyCard(Card, Pane[tuple[MemberState, ...]]):
    """A tile for each of the party, and the button that sends their sheets home. `in_a_tab`, they stand abreast."""

    def __init__(self, model: PartyModel, *, in_a_tab: bool = False) -> None:
        super().__init__("" if in_a_tab else "The party")
        self._abreast = _ABREAST_IN_A_TAB if in_a_tab else 1
        if in_a_tab:
            self.setProperty("role", "")
            self._whole.setContentsMargins(0, 0, 0, 0)
        self._model = model
        self._tiles = Pool(self._make_tile)
        self._list = QGridLayout()
        self._list.setSpacing(6)
        for place in range(self._abreast):
            self._list.setColumnStretch(place, 1)
        self._scroll = scrolled(column(self._list, STRETCH, spacing=0))
        self._go = button("Go to Characters", model.open_sheet)
        self._empty = EmptyState("Nobody yet", "Make or import the players' characters first.", self._go)
        self._send = button("Send sheets home…", self._export, tip="Saves a file for each player to open.")
        for widget in (self._scroll, self._empty, self._send):
            self.body.addWidget(widget)

    def refresh(self) -> None:
        self.show_state(self._model.state())

    def redraw(self, state: tuple[MemberState, ...]) -> None:
        for tile, member in self._tiles.show_for(state):
            tile.show_state(member)
        self._scroll.setVisible(bool(state))
        self._send.setVisible(bool(state))
        self._empty.setVisible(not state)

    def _make_tile(self, index: int) -> _MemberTile:
        tile = _MemberTile(self._model)
        self._list.addWidget(tile, *divmod(index, self._abreast))
        tab_through(self._tiles.made[-1].link if index else self._go, tile)
        return tile

    def _export(self) -> None:
        from cran_desktop.views.dialogs.files.exporting import export_party

        export_party(self, self._model.workspace)
