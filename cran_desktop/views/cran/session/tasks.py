"""CRAN's Tasks tool: a task from the campaign's list, or one made up on the spot."""

from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.cran.entries import MAX_LEVEL
from cran_desktop.viewmodels.cran.session.tasks import TaskFormState, TaskModel
from cran_desktop.views.cran.session.checks import CheckList, CheckPanel
from cran_desktop.views.kit import STRETCH, Pane, allow, button, column, label, show_value, spin, toast
from cran_desktop.views.shared.selection_box import SelectionBox


class _TaskForm(QWidget, Pane[TaskFormState]):
    """The fields of a made-up task, above the button to `keep` it."""

    def __init__(self, model: TaskModel, keep: QWidget) -> None:
        super().__init__()
        self.name = QLineEdit(placeholderText="What is being tried?", maxLength=MAX_NAME)
        self.name.setAccessibleName("Name of the task")
        self.name.textEdited.connect(model.set_name)
        self._skill = SelectionBox("Skill", model.choose_skill)
        self._difficulty = SelectionBox("Difficulty", model.choose_difficulty)
        self._nature = SelectionBox("Nature", model.choose_nature)
        self._minimum = spin("Minimum level", 0, MAX_LEVEL)
        self._minimum.setKeyboardTracking(True)
        self._minimum.valueChanged.connect(model.set_minimum)
        self._training = label(role="small", wrap=True)
        controls = (self._skill.box, self._difficulty.box, self._nature.box, self._minimum)
        fields = [column(label(one.accessibleName(), "small"), one, spacing=3) for one in controls]
        self.setLayout(column(self.name, *fields, self._training, keep, STRETCH))

    def redraw(self, state: TaskFormState) -> None:
        if self.name.text() != state.name:  # Setting it again would move the cursor.
            self.name.setText(state.name)
        self._skill.show_state(state.skill)
        self._difficulty.show_state(state.difficulty)
        self._nature.show_state(state.nature)
        show_value(self._minimum, state.minimum)
        allow(self._minimum, state.why_no_minimum)
        self._training.setText(state.training)


class TaskPanel(CheckPanel):
    """The campaign's tasks, or in their place the form of a made-up one, beside the roll."""

    def __init__(self, model: TaskModel) -> None:
        super().__init__(model)
        self._model = model
        self._list = CheckList("tasks", model, self)
        keep = button("Keep in the campaign", self._keep, tip="Add it to the list of tasks.")
        self._form = _TaskForm(model, keep)
        self._form.name.returnPressed.connect(self.go_to_dice)
        self._switch = button("", self._switch_over)
        self.lay_out(column(self._switch, (self._list, 1), (self._form, 1)), corner=self.party_button())

    def refresh(self) -> None:
        making_up = self._model.making_up
        self._switch.setText("‹ Back to the list" if making_up else "Make one up")
        self._list.setVisible(not making_up)
        self._form.setVisible(making_up)
        if making_up:
            self._form.show_state(self._model.form_state())
            self.first_stop = self._form.name
        else:
            self._list.show_state(self._model.list_state())
            self.first_stop = self._list.search
        super().refresh()

    def _switch_over(self) -> None:
        if self._model.making_up:
            self._model.close_form()
        else:
            self._model.open_form(self._list.search.text())
        self.setFocus()

    def _keep(self) -> None:
        self._form.name.setFocus()  # Where the keyboard is wanted if the task is refused for lack of a name.
        task = self._model.keep_made_up()
        self.setFocus()
        toast(self, f"“{task.name}” is now among the campaign's tasks.", "good")
