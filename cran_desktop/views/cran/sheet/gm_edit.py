"""The GM's edit: any number of free changes to one sheet, with one reason."""

from dataclasses import dataclass, replace
from functools import partial
from types import SimpleNamespace
from typing import Annotated

from PySide6.QtWidgets import QGridLayout, QLineEdit, QMenu, QSpinBox, QWidget

from cran_desktop.rules.columns import MAX_NAME, Checked, Column
from cran_desktop.rules.cran import points
from cran_desktop.rules.cran.body import Hand
from cran_desktop.rules.cran.character import Attributes, Character
from cran_desktop.rules.cran.entries import MAX_LEVEL, Ability, Learnable
from cran_desktop.rules.cran.gm_edit import OVERRIDE_NAMES, Edit
from cran_desktop.rules.cran.purchase import with_levels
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
from cran_desktop.views.theme import scaled

SKILLS_ACROSS = 3


def _override(name: str, low: int = 0, high: int = 1000) -> Column:
    return Column(name, "Empty to leave it to the rules.", low, high)


@dataclass(frozen=True, kw_only=True)
class _Numbers(Checked):
    """The fields that a sheet holds in no form of their own. The first five are its overrides."""

    HP: Annotated[int | None, _override(OVERRIDE_NAMES["HP"], 1, 1_000_000)] = None
    Move: Annotated[int | None, _override(OVERRIDE_NAMES["Move"])] = None
    initiative: Annotated[int | None, _override(OVERRIDE_NAMES["initiative"], -1000)] = None
    defences: Annotated[int | None, _override(OVERRIDE_NAMES["defences"])] = None
    recovery: Annotated[int | None, _override(OVERRIDE_NAMES["recovery"])] = None
    main_hand: Annotated[Hand, Column("Main hand")] = "right hand"
    exp: Annotated[int, Column("Give exp", "Negative to take some away.", -(10**9), 10**9)] = 0
    chp: Annotated[int, Column("Give chp", "Negative to take some away.")] = 0


class GmEditDialog(Dialog):
    def __init__(self, parent: QWidget, model: CranSheet) -> None:
        sheet = model.sheet
        super().__init__(parent, f"GM edit of {sheet.name}")
        self._model, self._levels = model, dict[str, QSpinBox]()
        abilities = [(one.id, one.name) for one in model.campaign.offered(Ability)]
        self._attributes = RecordForm(Attributes, columns=8)
        self._abilities = RecordForm(Character, lambda _: abilities, only=["abilities"])
        self._body = RecordForm(Character, only=["dr", "size", *["level"] * (not sheet.is_object)], columns=4)
        gifts = () if points.has_budgets(sheet) else ("exp", "chp")
        self._numbers = RecordForm(_Numbers, only=["HP"] if sheet.is_object else None, skip=gifts, columns=4)
        self._attributes.show_record(sheet.attributes)
        self._numbers.show_record(
            SimpleNamespace(**{**vars(_Numbers()), **sheet.overrides, "main_hand": sheet.main_hand})
        )
        for form in (self._abilities, self._body):
            form.show_record(sheet)
        self._skills = QGridLayout()
        self._add_button = menu_button("Add a skill", self._fill_skills)
        person = holder(
            column(
                self._attributes,
                self._abilities,
                row(label("Skills", "small"), STRETCH, self._add_button),
                self._skills,
            )
        )
        self.body.addWidget(scrolled(column(person, self._numbers, self._body, STRETCH)), 1)
        person.setVisible(not sheet.is_object)
        self._summary = label(role="accent", wrap=True)
        self._reason = QLineEdit(
            maxLength=MAX_NAME,
            placeholderText="The reason, for the history and the log"
            + " (optional)" * (not points.is_fixed(sheet)),
        )
        self._reason.setAccessibleName("Reason")
        self.body.addWidget(self._summary)
        self.body.addWidget(self._reason)
        self.add_buttons("Make the change", lambda: model.gm_edit(self._edit(), self._reason.text()))
        for skill, level in sheet.skills.items():
            self._add_skill(skill, level)
        for form in (self._attributes, self._abilities, self._body, self._numbers):
            form.edited.connect(self._summarise)
        self._summarise()
        self.resize(scaled(820), min(scaled(360 if sheet.is_object else 640), parent.window().height()))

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
        sheet, numbers = self._model.sheet, _Numbers(**self._numbers.values())
        wanted = replace(
            with_levels(sheet, {skill: box.value() for skill, box in self._levels.items()}),
            attributes=Attributes(**self._attributes.values()),
            overrides={key: value for key in OVERRIDE_NAMES if (value := getattr(numbers, key)) is not None},
            main_hand=numbers.main_hand,
            **self._abilities.values(),
            **self._body.values(),
        )
        return Edit(self._model.campaign, sheet, wanted, numbers.exp, numbers.chp)

    def _summarise(self) -> None:
        sheet = self._model.sheet
        paid = (
            "During creation attributes, abilities and skills still cost points."
            if points.has_budgets(sheet) and not sheet.finished
            else "These changes cost no points."
        )
        self._summary.setText(", ".join(self._edit().changes) or f"Nothing is changed yet. {paid}")
