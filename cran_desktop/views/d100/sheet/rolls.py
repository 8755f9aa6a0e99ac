"""Rolls, contests and experience, opened from the sheet in the Session screen's panels."""

from typing import Any

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.viewmodels.d100.session.checks import CheckModel
from cran_desktop.viewmodels.d100.session.contests import ContestModel
from cran_desktop.viewmodels.d100.session.experience import ExperienceModel
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.d100.session.checks import CheckPanel
from cran_desktop.views.d100.session.contests import ContestPanel
from cran_desktop.views.d100.session.experience import ExperiencePanel
from cran_desktop.views.kit import Dialog, button
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.tool_panel import ToolPanel


def _open_dialog(parent: QWidget, title: str, model: D100Sheet, panel: ToolPanel[Any], height: int) -> None:
    dialog = Dialog(parent, title)
    model.workspace.changed.connect(panel.refresh)
    dialog.body.addWidget(panel)
    dialog.header.addWidget(button("Close", dialog.reject))
    dialog.resize(scaled(540), min(scaled(height), parent.screen().availableGeometry().height() - 40))
    dialog.open()
    panel.setFocus()


def open_roll(parent: QWidget, model: D100Sheet, ability: Ability) -> None:
    check = CheckModel(model.workspace, model.preferences, model.place)
    check.roll_only_for(model.id, ability)
    _open_dialog(parent, "Roll", model, CheckPanel(check), 560)


def open_contest(parent: QWidget, model: D100Sheet, ability: Ability) -> None:
    contest = ContestModel(model.workspace, model.preferences, model.place)
    contest.begin_with(model.id, ability)
    _open_dialog(parent, "Contest, best of three", model, ContestPanel(contest), 620)


def open_experience(parent: QWidget, model: D100Sheet) -> None:
    experience = ExperienceModel(model.workspace, model.preferences, model.place)
    experience.choose_who(model.id)
    _open_dialog(parent, "Experience and age", model, ExperiencePanel(experience), 540)
