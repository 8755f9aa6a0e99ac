"""The campaign's foes, with the numbers that matter in a fight."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QWidget

from cran_desktop.rules.model.fields import Checked
from cran_desktop.viewmodels.campaign.contents import FOES
from cran_desktop.viewmodels.campaign.foes import FoeFacts, Foes
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    STRETCH,
    EmptyState,
    ExplainedNumber,
    Pane,
    add_action,
    button,
    column,
    divider,
    flush_typing,
    label,
    menu_button,
    row,
    scrolled,
    toast,
)
from cran_desktop.views.screens.campaign.page import FormPane, ListPage
from cran_desktop.views.screens.campaign.spreadsheets import SpreadsheetCommands
from cran_desktop.views.shared.quick_form import ask_for_numbers

_TILES_ACROSS = 3


class FoesPage(ListPage[Foes]):
    """The list of foes, with the chosen one's name, numbers and entries."""

    def __init__(self, workspace: Workspace) -> None:
        model = Foes(workspace)
        headers = ["Name", "", "Threat", *model.captions]
        super().__init__(
            model, "Foes", headers, right=range(len(headers) - len(model.captions), len(headers))
        )
        self._system = workspace.system
        self._spreadsheets = SpreadsheetCommands(self, workspace, FOES)
        self.tools.addWidget(menu_button("Spreadsheet", self._spreadsheets.fill_menu))
        self.tools.addWidget(menu_button("+ Add", self._fill_add_menu, primary=True, name="Add"))
        self.set_empty_state(
            EmptyState(
                "No foes yet",
                "A quick foe is just the few numbers that a fight needs. A blank one has a whole sheet.",
                button("New quick foe…", self.add, primary=True),
                button("New blank foe", self._add_blank),
            )
        )
        self.form = FormPane(self._system.sheet_type, only=model.form_fields, commit=model.edit)
        tip = "A retired foe is not offered for fights."
        retire = button("Retire", lambda: self.run(model.retire_or_bring_back), tip=tip)
        self._facts = _FactsPane(model.captions, retire)
        sheet = row(button("Open the sheet", model.open_sheet, primary=True), STRETCH)
        duplicate = button("Duplicate", self.duplicate, tip="Ctrl+D")
        self.detail.set_title("Foe")
        self.detail.body.addWidget(scrolled(column(self.form, self._facts, sheet, STRETCH)), 1)
        self.detail.body.addWidget(divider())
        self.detail.body.addLayout(row(duplicate, STRETCH, retire, button("Delete", self.delete)))
        self.table.opened.connect(lambda: model.open_sheet())

    def show_chosen(self) -> None:
        self.form.show_state(self.model.form())
        self._facts.show_state(self.model.facts())

    def _fill_add_menu(self, menu: QMenu) -> None:
        add_action(menu, "Quick foe…", self.add)
        if quick_object := self._system.quick_object:
            add_action(menu, "Object…", lambda: self._ask_for_numbers("New object", quick_object))
        add_action(menu, "Blank sheet", self._add_blank)

    def _ask_for_numbers(self, title: str, form_type: type[Checked]) -> None:
        def add(numbers: Checked) -> None:
            self.run(lambda: self.model.add_quick(numbers))

        ask_for_numbers(self, title, form_type, add, "Add")

    def add(self) -> None:
        self._ask_for_numbers("New quick foe", self._system.quick_foe)

    def _add_blank(self) -> None:
        self.run(self.model.add_blank)
        self.form.select_name()

    def duplicate(self) -> None:
        if self.model.key:
            self.run(self.model.duplicate)
            self.form.select_name()

    def delete(self) -> None:
        flush_typing()
        toast(self, self.model.delete())


class _FactsPane(QWidget, Pane[FoeFacts]):
    """A foe's numbers and entries. It also words the page's `retire` button."""

    def __init__(self, captions: Sequence[str], retire: QPushButton) -> None:
        super().__init__()
        self._retire = retire
        self._tiles = {caption: ExplainedNumber(caption) for caption in captions}
        grid = QGridLayout()
        grid.setSpacing(6)
        for index, tile in enumerate(self._tiles.values()):
            grid.addWidget(tile, *divmod(index, _TILES_ACROSS))
        self._uses = label(role="muted", wrap=True)
        self.setLayout(column(grid, self._uses))

    def redraw(self, state: FoeFacts) -> None:
        numbers = dict(state.numbers)
        for caption, tile in self._tiles.items():
            tile.setVisible(caption in numbers)
            if caption in numbers:
                tile.set_sum(numbers[caption])
        self._uses.setText(state.uses)
        self._retire.setText(state.retire_text)
