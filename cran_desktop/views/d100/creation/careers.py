"""The third step: career terms, each with its gains and its price shown before it is taken."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.viewmodels.d100.creation.careers import Careers, CareersState, TermState
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.d100.creation.specialities import SpecialityFields
from cran_desktop.views.d100.life import LifeStory
from cran_desktop.views.d100.lists import campaign_list
from cran_desktop.views.kit import (
    CARD_GAP,
    STRETCH,
    Card,
    ElidedLabel,
    Pane,
    SimpleTable,
    allow,
    button,
    column,
    label,
    row,
    scrolled,
    set_role,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.pane import (
    SheetPane,
)


class _TermCard(Card, Pane[TermState]):
    """What the next term would give and cost, with the button that serves it."""

    def __init__(self, careers: Careers, after: QWidget, serve: Callable[[], object]) -> None:
        super().__init__()
        self._careers = careers
        self._name = ElidedLabel(role="title")
        self._about = label(role="muted", wrap=True)
        self._specialities = SpecialityFields(after, self._make_field)
        self._gains = SimpleTable(
            "Skills gained", ["Skill", "Gain", "Rating"], right=[1, 2], fit_to_rows=True
        )
        self._capped = label(role="warn", wrap=True)
        self._age = label(role="subtitle")
        self._losses = label(wrap=True)
        self._serve = button("Serve this term", serve, primary=True, tip="Or press Enter in the list.")
        gains = column(self._name, self._about, self._specialities.layout, self._gains, self._capped, STRETCH)
        self.body.addWidget(scrolled(gains), 1)
        self.body.addLayout(column(label("The price", "heading"), self._age, self._losses, spacing=3))
        self.body.addWidget(self._serve)

    def redraw(self, state: TermState) -> None:
        self._name.setText(state.name)
        self._about.setText(state.about)
        self._specialities.ask(state.questions)
        self._gains.set_rows(state.gains)
        self._capped.setText(state.capped)
        self._age.setText(state.age)
        self._losses.setText(state.losses)
        set_role(self._losses, "warn" if state.has_losses else "muted")
        allow(self._serve, state.why_not_serve)

    def enter(self) -> None:
        """Enter goes to a speciality that is still to be named, and after the last serves the term."""
        if not self._specialities.focus_unnamed():
            self._serve.click()

    def _make_field(self, skill_id: str, question: str) -> QLineEdit:
        field = QLineEdit(
            self._careers.specialities[skill_id], maxLength=MAX_NAME, placeholderText="Type its name"
        )
        field.setAccessibleName(question)
        field.textEdited.connect(partial(self._typed, skill_id))
        field.returnPressed.connect(self.enter)
        return field

    def _typed(self, skill_id: str, speciality: str) -> None:
        self._careers.set_speciality(skill_id, speciality)
        self.show_state(self._careers.term())


class CareersStep(QWidget, SheetPane[CareersState]):
    """The careers, the next term and the life so far, side by side."""

    part: Careers

    def __init__(self, model: D100Sheet) -> None:
        super().__init__()
        self.part = Careers(model)
        self._sheet_id = ""
        self.list = campaign_list("Careers", ["Career", "Teaches most"], stretch=1)
        self._term = _TermCard(self.part, self.list.table, self._serve)
        self.list.chosen.connect(self._show_chosen)
        self.list.opened.connect(self._term.enter)
        self._story = LifeStory(model, editable=True)
        choose = Card("Choose a career")
        choose.body.addWidget(self.list)
        self._life = Card()
        self._life.body.addWidget(self._story)
        for card in (choose, self._term, self._life):
            card.setMinimumWidth(scaled(220))
        self.setLayout(row((choose, 1), (self._term, 1), (self._life, 1), spacing=CARD_GAP))
        self.first_stop = self.list.search

    def refresh(self) -> None:
        super().refresh()
        self._story.refresh()
        self._show_chosen()

    def redraw(self, state: CareersState) -> None:
        if state.sheet_id != self._sheet_id:
            self._sheet_id = state.sheet_id
            self.list.search.clear()
        self.list.set_rows(state.careers)
        self._life.set_title(state.life_title)

    def _show_chosen(self) -> None:
        self.part.choose(self.list.key)
        self._term.show_state(self.part.term())

    def _serve(self) -> None:
        """Serves the term. Enter then serves the same again, and typing looks for another."""
        self.part.serve()
        self.list.search.setFocus()
        self.list.search.selectAll()
        self._story.scroll_to_latest()
