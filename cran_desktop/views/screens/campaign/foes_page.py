"""The campaign's foes, with the numbers that matter in a fight. Each is a sheet, which the Characters screen edits."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu

from cran_desktop.exchange.spreadsheets.foes import importable
from cran_desktop.rules.model.fields import Checked
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.foes import Foes
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    STRETCH,
    EmptyState,
    ExplainedNumber,
    RecordForm,
    Row,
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
from cran_desktop.views.screens.campaign import spreadsheets
from cran_desktop.views.screens.campaign.page import ListPage
from cran_desktop.views.shared.quick_form import ask_for_numbers


class FoesPage(ListPage):
    def __init__(self, workspace: Workspace) -> None:
        self.model = Foes(workspace)
        captions = self.model.captions
        super().__init__(workspace, "Foes", ["Name", "", "Threat", *captions], range(3, 3 + len(captions)))
        self.tools.addWidget(menu_button("Spreadsheet", self._fill_spreadsheet_menu))
        self.tools.addWidget(menu_button("+ Add", self._fill_add_menu, primary=True, name="Add"))
        self.set_empty_state(
            EmptyState(
                "No foes yet",
                "A quick foe is just the few numbers that a fight needs. A blank one has a whole sheet.",
                button("New quick foe…", self.add, primary=True),
                button("New blank foe", self._add_blank),
            )
        )
        self.form = RecordForm(
            workspace.system.sheet_type,
            only=("name", "threat", "size", "description"),
            commit=lambda field, value: self.model.edit(self.key, field, value),
        )
        self._numbers = {caption: ExplainedNumber(caption) for caption in captions}
        tiles = QGridLayout()
        tiles.setSpacing(6)
        for index, tile in enumerate(self._numbers.values()):
            tiles.addWidget(tile, *divmod(index, 3))
        self._facts = label(role="muted", wrap=True)
        self.detail.set_title("Foe")
        sheet = row(button("Open the sheet", self._open, primary=True), STRETCH)
        self.detail.body.addWidget(scrolled(column(self.form, tiles, self._facts, sheet, STRETCH)), 1)
        self.detail.body.addWidget(divider())
        self._retire = button("Retire", self._toggle_retired, tip="A retired foe is not offered for fights.")
        duplicate = button("Duplicate", self.duplicate, tip="Ctrl+D")
        self.detail.body.addLayout(row(duplicate, STRETCH, self._retire, button("Delete", self.delete)))
        self.table.opened.connect(self._open)

    def _fill_add_menu(self, menu: QMenu) -> None:
        add_action(menu, "Quick foe…", self.add)
        add_action(menu, "Object…", lambda: self._ask("New object", self.workspace.system.quick_object))
        add_action(menu, "Blank sheet", self._add_blank)

    def _fill_spreadsheet_menu(self, menu: QMenu) -> None:
        about = (self, self.workspace, importable(self.workspace.system)[-1])
        add_action(menu, "Import a file…", partial(spreadsheets.import_file, *about))
        add_action(menu, "Paste cells…", partial(spreadsheets.paste, *about))

    def rows(self) -> list[Row]:
        listed = self.model.listed(self.search.text())
        return [Row(foe.id, self.model.cells(foe), tones={1: "warn"}, muted=foe.retired) for foe in listed]

    def exists(self, key: str) -> bool:
        return self.model.find(key) is not None

    def show_chosen(self, is_new: bool) -> None:
        if foe := self.model.find(self.key):
            self.form.show_record(foe)
            self._retire.setText("Bring back" if foe.retired else "Retire")
            for caption, number in self.model.numbers(foe).items():
                self._numbers[caption].set_sum(number)
                self._numbers[caption].setVisible(not foe.is_object)
            self._facts.setText("\n".join(f"{title}: {names}" for title, names in self.model.uses(foe)))

    def _toggle_retired(self) -> None:
        flush_typing()
        self.model.retire_or_bring_back(self.key)

    def _open(self) -> None:
        self.workspace.revealed.emit(ScreenLink("characters", self.key))

    def _ask(self, title: str, numbers: type[Checked]) -> None:
        def add(typed: Checked) -> None:
            self.reveal(self.model.roster.create_quick(typed))

        ask_for_numbers(self, title, numbers, add, "Add")

    def add(self) -> None:
        self._ask("New quick foe", self.workspace.system.quick_foe)

    def _add_blank(self) -> None:
        self.reveal(self.model.roster.create("foe"))
        self.form.select_name()

    def duplicate(self) -> None:
        flush_typing()
        if self.key:
            self.reveal(self.model.roster.duplicate(self.key))
            self.form.select_name()

    def delete(self) -> None:
        flush_typing()
        if foe := self.model.find(self.key):
            self.model.roster.delete(foe.id)
            toast(self, f"{foe.name} is deleted. Its copies in fights stay, and Undo brings it back.")
