"""Tasks: from the campaign's list, or made up on the spot."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import MAX_NAME, sort_key
from cran_desktop.rules.cran.character.tasks import guideline
from cran_desktop.rules.cran.entries import MAX_LEVEL, Approach, Learnable, Task
from cran_desktop.rules.cran.session.checks import TaskCheck
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.viewmodels.cran.checks import keep_task
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.cran.session.check import CheckPanel
from cran_desktop.views.kit import (
    STRETCH,
    Row,
    allow,
    button,
    column,
    combo,
    fill_combo,
    label,
    show_value,
    spin,
    toast,
)


def _way(campaign: Campaign, approach: Approach) -> str:
    level = f" {approach.minimum}+" if approach.minimum else ""
    return f"{campaign.name_of(approach.skill) or 'anyone'}{level} ({approach.difficulty})"


class _TaskForm(QWidget):
    edited = Signal()

    def __init__(self, keep: QWidget) -> None:
        super().__init__()
        self.name = QLineEdit(placeholderText="What is being tried?", maxLength=MAX_NAME)
        self.name.setAccessibleName("Name of the task")
        self._skill = combo("Skill")
        self._difficulty = combo("Difficulty")
        self._nature = combo("Nature")
        self._minimum = spin("Minimum level", 0, MAX_LEVEL)
        self._training = label(role="small", wrap=True)
        self._minimum.setKeyboardTracking(True)
        fill_combo(self._nature, [("physical", "Physical (AG)"), ("mental", "Mental (IQ)")])
        boxes = (self._skill, self._difficulty, self._nature)
        for signal in (self.name.textEdited, self._minimum.valueChanged, *(box.activated for box in boxes)):
            signal.connect(lambda _: self.edited.emit())
        fields = (
            column(label(one.accessibleName(), "small"), one, spacing=3) for one in (*boxes, self._minimum)
        )
        self.setLayout(column(self.name, *fields, self._training, keep, STRETCH))

    def task(self, campaign: Campaign) -> Task:
        """As the form now stands. It also brings the form's own lists and hints up to date."""
        skills = sorted(campaign.offered(Learnable), key=lambda one: sort_key(one.name))
        fill_combo(self._skill, [("", "None needed"), *((one.id, one.name) for one in skills)])
        bases = [
            (key, f"{key.capitalize()} ({campaign.number(f'task_{key}')})")
            for key in ("easy", "average", "hard")
        ]
        fill_combo(self._difficulty, bases, self._difficulty.currentData() or "average")
        skill = self._skill.currentData()
        allow(self._minimum, "" if skill else "Choose the skill that the level is in.")
        show_value(self._minimum, self._minimum.value() if skill else 0)
        self._training.setText(guideline(self._minimum.value()))
        approach = Approach(
            skill=skill, difficulty=self._difficulty.currentData(), minimum=self._minimum.value()
        )
        name = self.name.text().strip() or "A made-up task"
        return Task(id="made up", name=name, nature=self._nature.currentData(), approaches=(approach,))


class TaskPanel(CheckPanel):
    key = "tasks"
    nothing_chosen = "Pick a task from the list, or make one up."

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self._task: Task | None = None
        self.chooser = self.list_of("tasks")
        self._form = _TaskForm(button("Keep in the campaign", self._keep, tip="Add it to the list of tasks."))
        self._form.edited.connect(self.start_afresh)
        self._form.name.returnPressed.connect(self.prompt.setFocus)
        self._switch = button("Make one up", self._switch_over)
        self.lay_out(column(self._switch, (self.chooser, 1), (self._form, 1)), corner=(self.everyone,))
        self._form.hide()
        self.setFocusProxy(self.chooser)

    def chosen(self) -> TaskCheck | None:
        campaign = self.workspace.campaign
        self.chooser.set_rows(
            Row(
                one.id,
                (one.name,),
                words=(one.name, one.description, *(campaign.name_of(way.skill) for way in one.approaches)),
            )
            for one in campaign.offered(Task)
        )
        self._task = (
            campaign.find(Task, self.chooser.key) if self._form.isHidden() else self._form.task(campaign)
        )
        return TaskCheck(self._task, self.modifier.value()) if self._task else None

    def describe(self) -> str:
        assert self._task
        ways = (_way(self.workspace.campaign, one) for one in self._task.approaches or [Approach()])
        return f"{self._task.nature.capitalize()}: {', '.join(ways)}\n{self._task.description}".strip()

    def is_secret(self) -> bool:
        return bool(self._task and self._task.secret)

    def _switch_over(self) -> None:
        making = self._form.isHidden()
        self.chooser.setVisible(not making)
        self._form.setVisible(making)
        self._switch.setText("‹ Back to the list" if making else "Make one up")
        if making and not self.chooser.key:
            self._form.name.setText(self.chooser.search.text())
        self.setFocusProxy(self._form.name if making else self.chooser)
        self.setFocus()
        self.start_afresh()

    def _keep(self) -> None:
        if not self._form.name.text().strip():
            self._form.name.setFocus()
            raise Refusal("Give the task a name, so that it can be found again.")
        task = replace(self._form.task(self.workspace.campaign), id=new_id())
        keep_task(self.workspace, task, self.key)
        self._form.name.clear()
        self.chooser.turn_to(task.id)
        self._switch_over()
        toast(self, f"“{task.name}” is now among the campaign's tasks.", "good")
