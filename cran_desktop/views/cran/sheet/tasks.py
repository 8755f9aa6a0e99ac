"""The campaign's tasks, with the character's chance at each."""

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.cran.sheet.tasks import NO_TASK, Tasks, TasksState
from cran_desktop.views.cran.sheet.rolls import ask_rolls
from cran_desktop.views.kit import SearchBox, SearchList, SimpleTable, allow, button, column, guarded, label
from cran_desktop.views.shared.sheet.pane import SheetPane


class TasksPage(QWidget, SheetPane[TasksState]):
    """A searchable list of tasks. Enter rolls the chosen one."""

    part: Tasks

    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self.part = Tasks(model)
        self.table = SimpleTable(
            "Tasks", ["Task", "Best skill", "Roll", "Chance"], right=[2, 3], sortable=True
        )
        self._list = SearchList(SearchBox("Search tasks"), self.table, ranks=False, tools_below=True)
        self._explanation = label(role="small", wrap=True)
        self._roll = button("Roll", self._ask_roll, name="Roll the task")
        self._list.tools.addWidget(self._explanation, 2)
        self._list.tools.addWidget(self._roll)
        self._list.search.returnPressed.connect(self._roll.click)
        self._list.chosen.connect(self._show_chosen)
        self.table.opened.connect(guarded(self, self._ask_roll))
        self.setLayout(column(self._list))

    def redraw(self, state: TasksState) -> None:
        self._details = state.tasks.details
        self._list.nothing = state.empty_text
        self._list.no_match = state.empty_text
        self._list.set_rows(state.tasks.rows)
        self._show_chosen()

    def _show_chosen(self) -> None:
        task = self._details.get(self.table.chosen_key(), NO_TASK)
        self._explanation.setText(task.explanation)
        allow(self._roll, task.why_not_roll)

    def _ask_roll(self) -> None:
        ask_rolls(self._roll, self.part.model, self.part.roll(self.table.chosen_key()))
