"""The GM's edit: any number of free changes to one sheet, with one reason."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QLayout, QLineEdit, QMenu, QSpinBox, QWidget

from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.cran.character import creation, points
from cran_desktop.rules.cran.character.edits import OVERRIDE_NAMES, Edit
from cran_desktop.rules.cran.character.purchase import with_levels
from cran_desktop.rules.cran.character.sheet import Attributes, Character
from cran_desktop.rules.cran.entries import MAX_LEVEL, Ability, Learnable
from cran_desktop.rules.model.fields import Checked, FieldSpec
from cran_desktop.viewmodels.cran.sheet import CranSheet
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

SKILLS_ACROSS = 3


def _override(name: str, low: int = 0, high: int = 1000) -> FieldSpec:
    return FieldSpec(name, "Empty to leave it to the rules.", low, high)


@dataclass(frozen=True, kw_only=True)
class _Overrides(Checked):
    HP: Annotated[int | None, _override(OVERRIDE_NAMES["HP"], 1, 1_000_000)] = None
    Move: Annotated[int | None, _override(OVERRIDE_NAMES["Move"])] = None
    initiative: Annotated[int | None, _override(OVERRIDE_NAMES["initiative"], -1000)] = None
    defences: Annotated[int | None, _override(OVERRIDE_NAMES["defences"])] = None
    recovery: Annotated[int | None, _override(OVERRIDE_NAMES["recovery"])] = None


@dataclass(frozen=True, kw_only=True)
class _Gifts(Checked):
    exp: Annotated[int, FieldSpec("Give exp", "Negative to take some away.", -(10**9), 10**9)] = 0
    chp: Annotated[int, FieldSpec("Give chp", "Negative to take some away.")] = 0


def _section(title: str, *items: QWidget | QLayout) -> QWidget:
    return holder(column(label(title, "heading"), *items, spacing=4))


class GmEditDialog(Dialog):
    def __init__(self, parent: QWidget, model: CranSheet) -> None:
        super().__init__(parent, f"GM edit of {model.sheet.name}")
        self._model = model
        self._levels = dict[str, QSpinBox]()
        self._make_forms(model.sheet)
        self._summary = label(role="accent", wrap=True)
        hint = "The reason, for the history and the log"
        if not points.is_fixed(model.sheet):
            hint += " (optional)"
        self._reason = QLineEdit(maxLength=MAX_NAME, placeholderText=hint)
        self._reason.setAccessibleName("Reason")
        self.body.addWidget(self._summary)
        self.body.addWidget(self._reason)
        self.add_buttons("Make the change", lambda: model.gm_edit(self._edit(), self._reason.text()))
        for skill, level in model.sheet.skills.items():
            self._add_skill(skill, level)
        for form in self.findChildren(RecordForm):
            form.edited.connect(self._summarise)
        self._summarise()
        wanted = QSize(scaled(860), scaled(340 if model.sheet.is_object else 580))
        self.resize(wanted.boundedTo(parent.window().size()))

    def _make_forms(self, sheet: Character) -> None:
        abilities = [(one.id, one.name) for one in self._model.campaign.offered(Ability)]
        self._attributes = RecordForm(Attributes, columns=8)
        self._abilities = RecordForm(Character, lambda _: abilities, only=["abilities"])
        self._overrides = RecordForm(_Overrides, only=["HP"] if sheet.is_object else None, columns=5)
        self._body = RecordForm(
            Character,
            only=["dr", "size"] if sheet.is_object else ["dr", "size", "main_hand", "level"],
            columns=4,
        )
        self._gifts = RecordForm(_Gifts)
        self._attributes.show_record(sheet.attributes)
        self._abilities.show_record(sheet)
        self._overrides.show_record(_Overrides(**{str(key): value for key, value in sheet.overrides.items()}))
        self._body.show_record(sheet)
        for box in self._overrides.findChildren(QSpinBox):
            box.setSpecialValueText("by the rules")
        self._skills = QGridLayout()
        self._add_button = menu_button("Add a skill", self._fill_skills)
        for place in range(SKILLS_ACROSS):
            self._skills.setColumnStretch(place, 1)
        personal = [
            _section("Attributes and abilities", self._attributes, self._abilities),
            _section("Skill levels", row(self._add_button, (self._skills, 1), spacing=12)),
        ]
        gifts = _section("Points", self._gifts)
        others = row((_section("Body", self._body), 2), (gifts, 1), spacing=12)
        self.body.addWidget(
            scrolled(
                column(
                    *personal, _section("Numbers set by hand", self._overrides), others, STRETCH, spacing=14
                )
            ),
            1,
        )
        for section in personal:
            section.setVisible(not sheet.is_object)
        gifts.setVisible(points.has_budgets(sheet))

    def _fill_skills(self, menu: QMenu) -> None:
        for skill in self._model.campaign.offered(Learnable):
            if skill.id not in self._levels:
                add_action(menu, skill.name, partial(self._add_skill, skill.id, 1))

    def _add_skill(self, skill: str, level: int) -> None:
        name = self._model.campaign.name_of(skill)
        box = spin(name, 0, MAX_LEVEL)
        box.setValue(level)
        box.valueChanged.connect(self._summarise)
        self._skills.addLayout(row(box, (ElidedLabel(name), 1)), *divmod(len(self._levels), SKILLS_ACROSS))
        QWidget.setTabOrder([self._add_button, *self._levels.values()][-1], box)
        self._levels[skill] = box
        self._summarise()

    def _edit(self) -> Edit:
        sheet = self._model.sheet
        overrides = self._overrides.values()
        wanted = replace(
            with_levels(sheet, {skill: box.value() for skill, box in self._levels.items()}),
            attributes=Attributes(**self._attributes.values()),
            overrides={key: overrides[key] for key in OVERRIDE_NAMES if overrides.get(key) is not None},
            **self._abilities.values(),
            **self._body.values(),
        )
        return Edit(self._model.campaign, sheet, wanted, **self._gifts.values())

    def _summarise(self) -> None:
        sheet = self._model.sheet
        paid = (
            "During creation attributes, abilities and skills still cost points."
            if creation.being_created(sheet)
            else "What you change here costs no points."
        )
        self._summary.setText(", ".join(map(str, self._edit().changes)) or f"Nothing is changed yet. {paid}")
