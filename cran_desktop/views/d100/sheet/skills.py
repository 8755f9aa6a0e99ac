"""Every skill, the trained first, with the chosen one explained beneath."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.viewmodels.d100.sheet.skills import Skills, SkillsState, SkillState
from cran_desktop.views.d100.lists import campaign_list
from cran_desktop.views.d100.sheet.gm_edit import GmEditDialog
from cran_desktop.views.d100.sheet.rolls import open_roll
from cran_desktop.views.d100.speciality import ask_for_speciality
from cran_desktop.views.kit import (
    ElidedLabel,
    Pane,
    allow,
    button,
    check,
    column,
    guarded,
    row,
    set_role,
)
from cran_desktop.views.shared.sheet.pane import (
    SheetPane,
)


class _SkillStrip(QFrame, Pane[SkillState]):
    """The chosen skill's sum, beside its buttons."""

    def __init__(
        self, add_speciality: Callable[[], object], edit: Callable[[], object], roll: Callable[[], object]
    ) -> None:
        super().__init__()
        set_role(self, "tile")
        self._title = ElidedLabel(role="strong")
        self._terms = ElidedLabel()
        self._about = ElidedLabel(role="small")
        self._speciality = button("Speciality…", add_speciality, name="Add a speciality")
        self.edit = button("Edit…", edit, name="Edit this rating", tip="The GM sets this rating.")
        self._roll = button(
            "Roll", roll, primary=True, name="Roll this skill", tip="Or press Enter in the list."
        )
        texts = column(self._title, self._terms, self._about, spacing=1)
        self.setLayout(row((texts, 1), self._speciality, self.edit, self._roll, spacing=6, margin=8))

    def redraw(self, state: SkillState) -> None:
        self._title.setText(state.title)
        self._terms.setText(state.terms)
        self._about.setText(state.about)
        self._speciality.setVisible(state.has_specialities)
        allow(self.edit, state.why_not)
        allow(self._roll, state.why_not)


class SkillsPage(QWidget, SheetPane[SkillsState]):
    """A searchable list of skills. Enter rolls the chosen one, or asks for its speciality."""

    part: Skills

    def __init__(self, model: D100Sheet) -> None:
        super().__init__()
        self.part = Skills(model)
        self._model = model
        self._sheet_id = ""
        self.list = campaign_list("Skills", ["Skill", "Category", "Aptitude", "", "Rating"], right=[4])
        self._trained_only = check("Trained only", self._narrow)
        self.list.tools.addWidget(self._trained_only)
        self.list.chosen.connect(self._show_chosen)
        self.list.opened.connect(guarded(self, self._open))
        self._strip = _SkillStrip(self._ask_speciality, self._edit, self._roll)
        self.setLayout(column((self.list, 1), self._strip))

    def refresh(self) -> None:
        super().refresh()
        self._show_chosen()

    def redraw(self, state: SkillsState) -> None:
        if state.sheet_id != self._sheet_id:
            self._sheet_id = state.sheet_id
            self.list.table.choose("")
        self._trained_only.setChecked(state.trained_only)
        self.list.nothing = state.empty_text
        self.list.set_rows(state.rows)
        self._strip.edit.setVisible(state.can_edit)

    def _show_chosen(self) -> None:
        detail = self.part.detail(self.list.key)
        self._strip.show_state(detail)
        self.list.table.setAccessibleDescription(detail.terms)

    def _narrow(self, trained_only: bool) -> None:
        self.part.trained_only = trained_only
        self.refresh()

    def _open(self) -> None:
        if self.part.rated(self.list.key).wants_speciality:
            self._ask_speciality()
        else:
            self._roll()

    def _roll(self) -> None:
        open_roll(self, self._model, self.part.rated(self.list.key).ability)

    def _edit(self) -> None:
        GmEditDialog(self, self._model, self.part.rated(self.list.key)).open()

    def _ask_speciality(self) -> None:
        skill = self.part.entry(self.list.key)
        ask_for_speciality(self, skill.name, skill.description, partial(self._add_speciality, skill.id))

    def _add_speciality(self, skill_id: str, speciality: str) -> None:
        key = self.part.add_speciality(skill_id, speciality)
        self.refresh()
        self.list.table.choose(key)
        self._show_chosen()
