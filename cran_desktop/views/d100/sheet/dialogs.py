"""What the sheet opens: rolls, contests, experience and the GM's edits."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.d100.character import edits
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.viewmodels.d100 import abilities
from cran_desktop.viewmodels.d100.session.checks import CheckModel
from cran_desktop.viewmodels.d100.session.contests import ContestModel
from cran_desktop.viewmodels.d100.session.experience import ExperienceModel
from cran_desktop.viewmodels.d100.sheet import D100Sheet
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.views.d100.session.checks import CheckPanel
from cran_desktop.views.d100.session.contests import ContestPanel
from cran_desktop.views.d100.session.experience import ExperiencePanel
from cran_desktop.views.kit import Dialog, ElidedLabel, RecordForm, button, column, divider, label, spin
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.tool_panel import ToolPanel

COLUMNS = 5


def _show(parent: QWidget, title: str, model: D100Sheet, panel: ToolPanel[Any], height: int) -> None:
    dialog = Dialog(parent, title)
    model.workspace.changed.connect(panel.refresh)
    dialog.body.addWidget(panel)
    dialog.header.addWidget(button("Close", dialog.reject))
    dialog.resize(scaled(540), min(scaled(height), parent.screen().availableGeometry().height() - 40))
    dialog.open()
    panel.setFocus()


def open_roll(parent: QWidget, model: D100Sheet, preferences: Preferences, ability: Ability) -> None:
    check = CheckModel(model.workspace, preferences, model.place)
    check.roll_only_for(model.id, ability)
    _show(parent, "Roll", model, CheckPanel(check), 560)


def open_contest(parent: QWidget, model: D100Sheet, preferences: Preferences, ability: Ability) -> None:
    contest = ContestModel(model.workspace, preferences, model.place)
    contest.begin_with(model.id, ability)
    _show(parent, "Contest, best of three", model, ContestPanel(contest), 620)


def open_experience(parent: QWidget, model: D100Sheet, preferences: Preferences) -> None:
    experience = ExperienceModel(model.workspace, preferences, model.place)
    experience.choose_who(model.id)
    _show(parent, "Experience and age", model, ExperiencePanel(experience), 540)


def _edit(
    parent: QWidget, model: D100Sheet, title: str, rated: list[abilities.Rated], form: RecordForm | None
) -> None:
    dialog = Dialog(parent, title)
    grid = QGridLayout()
    boxes = {one: spin(one.name, min(-1000, one.rating.value), max(1000, one.rating.value)) for one in rated}
    for index, (one, box) in enumerate(boxes.items()):
        box.setValue(one.rating.value)
        grid.addLayout(column(ElidedLabel(one.name, "small"), box, spacing=3), *divmod(index, COLUMNS))
    dialog.body.addLayout(grid)
    if form:
        if rated:
            dialog.body.addWidget(divider())
        dialog.body.addWidget(form)
    reason = QLineEdit(placeholderText="It goes into the history and the log", maxLength=MAX_NAME)
    reason.setAccessibleName("Reason")
    if edits.needs_reason(model.sheet):
        dialog.body.addLayout(column(label("Reason", "small"), reason, spacing=3))
    numbers_type = type(edits.numbers_of(model.sheet))

    def confirm() -> None:
        changed = {one.ability: box.value() for one, box in boxes.items() if box.value() != one.rating.value}
        model.overrule(changed, reason.text(), numbers_type(**form.values()) if form else None)

    dialog.add_buttons("Change", confirm)
    dialog.open()
    if rated:
        boxes[rated[0]].setFocus(Qt.FocusReason.TabFocusReason)


def edit_rating(parent: QWidget, model: D100Sheet, skill: abilities.Rated) -> None:
    _edit(parent, model, f"Edit {skill.name}", [skill], None)


def edit_numbers(parent: QWidget, model: D100Sheet) -> None:
    sheet = model.sheet
    numbers = edits.numbers_of(model.sheet)
    form = RecordForm(type(numbers), columns=3)
    form.show_record(numbers)
    rated = [] if sheet.is_object else abilities.characteristics(model.campaign, sheet)
    _edit(parent, model, f"Edit {sheet.name}", rated, form)
