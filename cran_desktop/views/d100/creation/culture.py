"""The second step: where the character grew up, and in which language."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.d100.creation.culture import Cultures, CultureState
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.d100.creation.specialities import SpecialityFields
from cran_desktop.views.kit import (
    CARD_GAP,
    BoundLine,
    Card,
    ElidedLabel,
    SimpleTable,
    column,
    holder,
    label,
    row,
)
from cran_desktop.views.shared.sheet.pane import SheetPane


class CultureStep(QWidget, SheetPane[CultureState]):
    """The cultures beside what the chosen one teaches. `passed` asks for the next step."""

    passed = Signal()
    part: Cultures

    def __init__(self, model: D100Sheet) -> None:
        super().__init__()
        self.part = Cultures(model)
        empty = "This campaign has no culture yet. The GM adds them on the Campaign screen."
        self.table = SimpleTable(
            "Cultures", ["Culture", "Language", "What it is like"], stretch=2, empty_text=empty
        )
        self.table.chosen.connect(lambda key: self.submit(partial(self.part.choose, key)))
        self.table.opened.connect(self._entered)
        self._name = ElidedLabel(role="title")
        self._about = label(role="muted", wrap=True)
        self._language = BoundLine("Native language", self.part.set_language)
        self._specialities = SpecialityFields(self._language, self._make_field)
        self._choices = holder(
            column(row(label("Native language"), (self._language, 1)), self._specialities.layout)
        )
        self._gains = SimpleTable("Skills from the culture", ["Skill", "Culture", "Rating"], right=[1, 2])
        choose = Card("Choose where they grew up")
        choose.body.addWidget(self.table)
        chosen = Card()
        for widget in (self._name, self._about, self._choices):
            chosen.body.addWidget(widget)
        chosen.body.addWidget(self._gains, 1)
        self.setLayout(row((choose, 3), (chosen, 2), spacing=CARD_GAP))
        self.first_stop = self.table

    def redraw(self, state: CultureState) -> None:
        self.table.set_rows(state.cultures)
        self.table.choose(state.chosen)
        self._name.setText(state.name)
        self._about.setText(state.about)
        self._choices.setVisible(state.has_culture)
        self._language.setPlaceholderText(state.usual_language)
        self._language.show_text(state.language)
        self._specialities.ask(state.questions)
        for field, speciality in zip(self._specialities.fields, state.specialities, strict=True):
            field.show_text(speciality)
        self._gains.set_rows(state.gains)

    def _make_field(self, skill_id: str, question: str) -> BoundLine:
        field = BoundLine(question, partial(self.part.set_speciality, skill_id))
        field.returnPressed.connect(self._entered)
        return field

    def _entered(self) -> None:
        """Enter goes to a speciality that is still to be named, and after the last to the next step."""
        if not self._specialities.focus_unnamed():
            self.passed.emit()
