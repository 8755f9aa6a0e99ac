"""The party at a glance."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame, QLabel, QToolTip

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    BY_KEYBOARD,
    STRETCH,
    Card,
    ElidedLabel,
    EmptyState,
    Meter,
    Pool,
    button,
    column,
    explanation,
    flow,
    label,
    row,
    scrolled,
    tip_html,
)
from cran_desktop.views.shared.health import health_fill, hurt_words


class _Member(QFrame):
    """One tab stop for all its numbers, which then explain themselves together."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: tuple[Campaign, Sheet] | None = None
        self._sums = ""
        self.setProperty("role", "tile")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._name = ElidedLabel(role="strong")
        self._left = label(role="small")
        self._meter = Meter("Health")
        self._link = button("›", self._open, small=True, flat=True, tip="Open the sheet")
        self._numbers = flow(spacing=2)
        self._labels: dict[str, QLabel] = {}
        self._wounds = label(role="harm", wrap=True)
        self._conditions = label(role="accent", wrap=True)
        top = row((self._name, 1), self._left, self._link, spacing=4)
        self.setLayout(
            column(top, self._meter, self._numbers, self._wounds, self._conditions, spacing=3, margin=7)
        )

    def _open(self) -> None:
        if self._shown:
            self._workspace.revealed.emit(ScreenLink("characters", self._shown[1].id))

    def show_sheet(self, sheet: Sheet) -> None:
        system = self._workspace.system
        campaign = self._workspace.campaign
        if self._shown == (campaign, sheet):
            return
        self._shown = (campaign, sheet)
        vitals = system.vitals(campaign, Fighter(sheet))
        numbers = system.key_numbers(campaign, sheet)
        self._name.setText(sheet.name)
        self._link.setAccessibleName(f"Open {sheet.name}'s sheet")
        self._left.setText(vitals.health)
        self._meter.set_value(
            max(0, vitals.limit - vitals.damage), vitals.limit, (), health_fill(vitals.share_left)
        )
        for key, number in numbers.items():
            if number.is_health:
                self._left.setToolTip(explanation(number.total, number.label))
                continue
            if key not in self._labels:
                self._labels[key] = label(role="small")
                self._labels[key].setContentsMargins(0, 0, 6, 0)
                self._numbers.addWidget(self._labels[key])
            shown = self._labels[key]
            shown.setText(f"{number.abbreviation or number.label} {plain(number.value)}")
            shown.setToolTip(explanation(number.total, number.label))
        conditions = [f"{one.name} ({one.time_left})" for one in sheet.conditions]
        for line, words in (
            (self._wounds, hurt_words(system.damage_totals(campaign, sheet))),
            (self._conditions, conditions),
        ):
            line.setText(" · ".join(words))
            line.setVisible(bool(words))
        self._sums = "\n".join(f"{name} {plain(total.value)}: {total}" for name, total in numbers.items())
        self.setAccessibleName(f"{sheet.name}, {vitals.health}")
        self.setAccessibleDescription(self._sums)

    def mouseDoubleClickEvent(self, event: object) -> None:
        self._open()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in BY_KEYBOARD:
            QToolTip.showText(self.mapToGlobal(QPoint(self.width(), 0)), tip_html(self._sums), self)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        QToolTip.hideText()


class PartyCard(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("The party")
        self._workspace = workspace
        self._members = Pool(self._make_member)
        self._list = column(spacing=6)
        self._scroll = scrolled(column(self._list, STRETCH, spacing=0))
        make = button("Go to Characters", partial(workspace.revealed.emit, ScreenLink("characters")))
        self._empty = EmptyState("Nobody yet", "Make or import the players' characters first.", make)
        self._send = button("Send sheets home…", self._export, tip="Saves a file for each player to open.")
        for widget in (self._scroll, self._empty, self._send):
            self.body.addWidget(widget)

    def _make_member(self, index: int) -> _Member:
        member = _Member(self._workspace)
        self._list.addWidget(member)
        return member

    def _export(self) -> None:
        from cran_desktop.views.dialogs.files.exporting import export_party

        export_party(self, self._workspace)

    def refresh(self) -> None:
        party = self._workspace.sheets("party")
        for member, sheet in self._members.show_for(party):
            member.show_sheet(sheet)
        self._scroll.setVisible(bool(party))
        self._send.setVisible(bool(party))
        self._empty.setVisible(not party)
