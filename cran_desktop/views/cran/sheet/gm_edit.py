"""The GM's edit: any number of free changes to one sheet, with one reason."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QLayout, QLineEdit, QMenu, QSpinBox, QWidget

from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import MAX_LEVEL
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.cran.sheet.gm_edit import FormName, GmEdit, GmEditState, SkillLevel
from cran_desktop.views.kit import (
    STRETCH,
    Dialog,
    ElidedLabel,
    RecordForm,
    add_action,
    column,
    holder,
    label,
    menu_button,
    row,
    scrolled,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.pane import (
    SheetPane,
)

SKILLS_ACROSS = 3


def _section(title: str, *items: QWidget | QLayout) -> QWidget:
    return holder(column(label(title, "heading"), *items, spacing=4))


class GmEditDialog(Dialog, SheetPane[GmEditState]):
    """A form for each part of the sheet, over a summary of what has been changed."""

    part: GmEdit

    def __init__(self, parent: QWidget, model: SheetModel[Character]) -> None:
        edit = GmEdit(model)
        super().__init__(parent, edit.title)
        self.part = edit
        self._levels: dict[str, QSpinBox] = {}
        self._make_sections()
        self._summary = label(role="accent", wrap=True)
        reason = QLineEdit(maxLength=MAX_NAME, placeholderText=edit.reason_hint)
        reason.setAccessibleName("Reason")
        self.body.addWidget(self._summary)
        self.body.addWidget(reason)
        self.add_buttons("Make the change", lambda: edit.apply(reason.text()))
        self.refresh()
        wanted = QSize(scaled(860), scaled(340 if edit.is_object else 580))
        self.resize(wanted.boundedTo(parent.window().size()))

    def _make_sections(self) -> None:
        overrides = self._form("overrides", columns=5)
        for box in overrides.findChildren(QSpinBox):
            box.setSpecialValueText("by the rules")
        self._skills = QGridLayout()
        for place in range(SKILLS_ACROSS):
            self._skills.setColumnStretch(place, 1)
        self._add_skill = menu_button("Add a skill", self._fill_skills)
        innate = _section(
            "Attributes and abilities", self._form("attributes", columns=8), self._form("abilities")
        )
        learned = _section("Skill levels", row(self._add_skill, (self._skills, 1), spacing=12))
        by_hand = _section("Numbers set by hand", overrides)
        shape = self._form("shape", columns=1)
        body = _section("Body", row((shape, 1), (self._form("body", columns=4), 4), spacing=12))
        gifts = _section("Points", self._form("gifts"))
        others = row((body, 3), (gifts, 1), spacing=12)
        self.body.addWidget(scrolled(column(innate, learned, by_hand, others, STRETCH, spacing=14)), 1)
        shape.setVisible(not self.part.is_object)
        innate.setVisible(not self.part.is_object)
        learned.setVisible(not self.part.is_object)
        gifts.setVisible(self.part.has_points)

    def _form(self, name: FormName, columns: int = 2) -> RecordForm:
        state = self.part.forms[name]
        form = RecordForm(type(state.record), lambda _: state.choices, only=state.fields, columns=columns)
        form.show_record(state.record)

        def edited() -> None:
            self.part.enter(name, form.values())
            self.refresh()

        form.edited.connect(edited)
        return form

    def redraw(self, state: GmEditState) -> None:
        for skill in state.skills[len(self._levels) :]:
            self._make_level_box(skill)
        self._summary.setText(state.summary)

    def _make_level_box(self, skill: SkillLevel) -> None:
        box = spin(skill.name, 0, MAX_LEVEL)
        box.setValue(skill.level)
        box.valueChanged.connect(partial(self._set_level, skill.id))
        self._skills.addLayout(
            row(box, (ElidedLabel(skill.name), 1)), *divmod(len(self._levels), SKILLS_ACROSS)
        )
        stops = [self._add_skill, *self._levels.values()]
        QWidget.setTabOrder(stops[-1], box)
        self._levels[skill.id] = box

    def _fill_skills(self, menu: QMenu) -> None:
        for skill_id, name in self.part.other_skills():
            add_action(menu, name, partial(self._set_level, skill_id, 1))

    def _set_level(self, skill_id: str, level: int) -> None:
        self.part.set_level(skill_id, level)
        self.refresh()
