"""The top of the import's preview: the list, the worksheet, the row of headings, and each column's field."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.campaign.import_preview import MatchedColumn, MatchingState
from cran_desktop.viewmodels.campaign.importer import Importer
from cran_desktop.views.kit import (
    STRETCH,
    ElidedLabel,
    Pane,
    Pool,
    column,
    combo,
    fill_combo,
    flow,
    holder,
    label,
    row,
    scrolled,
    set_tip,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled

_COLUMN_WIDTH = 122
_MOST_HEIGHT = 116  # Two lines of columns. Any more are scrolled to.


class _ColumnPicker(QWidget):
    """One column's heading, above the choice of its field."""

    def __init__(self, importer: Importer) -> None:
        super().__init__()
        self._number = 0
        self._caption = ElidedLabel(role="small")
        self.box = combo("")
        self.box.activated.connect(lambda: importer.choose_field(self._number, self.box.currentData()))
        self.setLayout(column(self._caption, self.box, spacing=2))

    def show_column(self, matched: MatchedColumn, fields: tuple[tuple[str, str], ...]) -> None:
        self._number = matched.number
        self._caption.setText(f"{matched.letter}  {matched.heading}")
        self.box.setAccessibleName(f"Column {matched.letter}")
        set_tip(self.box, matched.heading)
        fill_combo(self.box, [("", "– leave out –"), *fields], matched.field)
        self.setFixedWidth(scaled(_COLUMN_WIDTH))


class MatchingPane(QWidget, Pane[MatchingState]):
    """Lets the GM say what goes where."""

    def __init__(self, importer: Importer) -> None:
        super().__init__()
        self._importer = importer
        self._lists = combo("Into")
        self._lists.activated.connect(lambda: importer.choose_list(self._lists.currentData()))
        self._worksheets = combo("Worksheet")
        self._worksheets.activated.connect(importer.choose_worksheet)
        self._worksheet_part = holder(row(label("Worksheet"), self._worksheets))
        self._header = spin("Headings in row", 0, importer.matching.last_row)
        self._header.setSpecialValueText("none")
        self._header.valueChanged.connect(importer.choose_header_row)
        top = row(
            label("Into"),
            self._lists,
            self._worksheet_part,
            label("Headings in row"),
            self._header,
            STRETCH,
            spacing=10,
        )
        self._flow = flow(spacing=8)
        self._area = scrolled(self._flow)
        self._pickers = Pool(self._make_picker)
        self.setLayout(column(top, self._area))

    def _make_picker(self, index: int) -> _ColumnPicker:
        picker = _ColumnPicker(self._importer)
        self._flow.addWidget(picker)
        QWidget.setTabOrder(self._pickers.made[-1].box if index else self._header, picker.box)
        return picker

    def redraw(self, state: MatchingState) -> None:
        fill_combo(self._lists, state.lists, state.kind)
        fill_combo(self._worksheets, enumerate(state.worksheets), state.worksheet)
        self._worksheet_part.setVisible(len(state.worksheets) > 1)
        with QSignalBlocker(self._header):
            self._header.setMaximum(state.last_row)
        show_value(self._header, state.header_row)
        for picker, matched in self._pickers.show_for(state.columns):
            picker.show_column(matched, state.fields)
        self._fit_columns()

    def _fit_columns(self) -> None:
        needed = self._flow.heightForWidth(self.width() - scaled(24))
        self._area.setFixedHeight(min(needed + 4, scaled(_MOST_HEIGHT)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()
