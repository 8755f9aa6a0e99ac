"""A tab's own card, with the details of a fight around it: the rounds, the risks, and where the party falls."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.playtest.details import DetailsState, possible_fates
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.views.kit import (
    CARD_GAP,
    Card,
    ElidedLabel,
    Pane,
    SimpleTable,
    column,
    holder,
    label,
    row,
    stack,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.playtest.charts import RoundsChart
from cran_desktop.views.screens.playtest.falls import FallsCard
from cran_desktop.views.shared.selection_box import SelectionBox

_NARROW = 760
_STACKED_HEIGHT = 270
_WIDEST_RISKS = 540
# The least room in which a tab that can do without the details has them.
_ROOMY_WIDTH = 1300
_ROOMY_HEIGHT = 800


def has_room_for_details(page: QWidget) -> bool:
    return page.width() >= scaled(_ROOMY_WIDTH) and page.height() >= scaled(_ROOMY_HEIGHT)


class Details(QWidget, Pane[DetailsState | None]):
    """The `lead` card beside a chart of the rounds, over the risks and the map. With no state, only the lead.

    `lead_height` is the least that the upper cards get, for a lead that scrolls and so asks for little.
    """

    def __init__(self, model: PlaytestModel, lead: Card, lead_height: int = 0) -> None:
        super().__init__()
        self._lead_height = lead_height
        self._length = ElidedLabel(role="strong")
        self._rounds_of = ElidedLabel(role="muted")
        self.rounds = RoundsChart()
        self._rounds_card = Card("Rounds")
        self._rounds_card.body.addLayout(column(self._rounds_of, self._length, (self.rounds, 1)))

        self._version = SelectionBox("Details of", lambda name: model.choose(version=name))
        self._version_row = holder(row(label("Details of"), (self._version.box, 1)))
        headers = ["Name", "Side", *(fate.capitalize() for fate in possible_fates(model))]
        self.risks = SimpleTable("Each combatant's risks", headers, right=range(2, len(headers)))
        self.risks_card = Card("Risks")
        self.risks_card.body.addLayout(column(self._version_row, (self.risks, 1)), 1)
        self.falls = FallsCard(model.workspace)

        self._above = row((lead, 5), (self._rounds_card, 3), spacing=CARD_GAP)
        self._below = row((self.risks_card, 1), (self.falls, 1), spacing=CARD_GAP)
        self._lower_cards = holder(self._below)
        self.setLayout(column(self._above, (self._lower_cards, 1), spacing=CARD_GAP))
        self.show_state(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where it is narrow, as with large text, the cards stand one above another."""
        is_narrow = self.width() < scaled(_NARROW)
        stack(self._above, is_narrow)
        stack(self._below, is_narrow)
        self._rounds_card.setMinimumHeight(scaled(_STACKED_HEIGHT if is_narrow else self._lead_height))
        for card in (self.risks_card, self.falls):
            card.setMinimumHeight(scaled(_STACKED_HEIGHT) if is_narrow else 0)
        self._size_risks()

    def _size_risks(self) -> None:
        """The map makes better use of a wide screen than the gap after the names does."""
        is_beside_map = not self.falls.isHidden() and self.width() >= scaled(_NARROW)
        self.risks_card.setMaximumWidth(scaled(_WIDEST_RISKS) if is_beside_map else self.maximumWidth())

    def redraw(self, state: DetailsState | None) -> None:
        self._rounds_card.setVisible(state is not None)
        self._lower_cards.setVisible(state is not None)
        if state is None:
            return
        self._version.show_state(state.versions)
        self._rounds_of.setText(state.versions.chosen)
        for widget in (self._version_row, self._rounds_of):
            widget.setVisible(bool(state.versions.options))
        self._length.setText(state.length)
        self.rounds.show_state(state.rounds)
        self.risks.set_rows(state.risks)
        self.falls.setVisible(state.falls is not None)
        self._size_risks()
        if state.falls:
            self.falls.show_state(state.falls)
