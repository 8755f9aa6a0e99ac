"""The GM's edit: of one skill's rating, or of the characteristics and the other numbers."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.viewmodels.d100.abilities import Rated
from cran_desktop.viewmodels.d100.sheet.gm_edit import GmEdit
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.kit import Dialog, ElidedLabel, RecordForm, column, divider, label, spin

COLUMNS = 5


class GmEditDialog(Dialog):
    """The fields of an edit of one `skill`, or with none of all the other numbers."""

    def __init__(self, parent: QWidget, model: D100Sheet, skill: Rated | None = None) -> None:
        self.part = GmEdit(model, skill)
        super().__init__(parent, self.part.title)
        self._boxes = {}
        grid = QGridLayout()
        for index, rating in enumerate(self.part.ratings()):
            box = spin(rating.name, rating.low, rating.high)
            box.setValue(rating.value)
            self._boxes[rating.key] = box
            grid.addLayout(column(ElidedLabel(rating.name, "small"), box, spacing=3), *divmod(index, COLUMNS))
        self.body.addLayout(grid)
        self._form: RecordForm | None = None
        if self.part.numbers:
            self._form = RecordForm(type(self.part.numbers), columns=3)
            self._form.show_record(self.part.numbers)
            if self._boxes:
                self.body.addWidget(divider())
            self.body.addWidget(self._form)
        self._reason = QLineEdit(placeholderText="It goes into the history and the log", maxLength=MAX_NAME)
        self._reason.setAccessibleName("Reason")
        if self.part.needs_reason:
            self.body.addLayout(column(label("Reason", "small"), self._reason, spacing=3))
        self.add_buttons("Change", self._apply)

    def open(self) -> None:
        """Opens with the first rating selected, so that typing replaces it."""
        super().open()
        if first := next(iter(self._boxes.values()), None):
            first.setFocus(Qt.FocusReason.TabFocusReason)

    def _apply(self) -> None:
        ratings = {key: box.value() for key, box in self._boxes.items()}
        self.part.apply(ratings, self._form.values() if self._form else {}, self._reason.text())
