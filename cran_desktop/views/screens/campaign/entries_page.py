"""One of the campaign's lists, with the form for the chosen entry; or in a player's copy, its facts."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.model.records import Entry
from cran_desktop.viewmodels.campaign.entry_list import EntryActions, EntryFacts, EntryList
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    STRETCH,
    EmptyState,
    Pane,
    allow,
    button,
    clear,
    column,
    divider,
    flush_typing,
    label,
    menu_button,
    row,
    scrolled,
    set_tip,
    toast,
)
from cran_desktop.views.screens.campaign.page import FormPane, ListPage
from cran_desktop.views.screens.campaign.spreadsheets import SpreadsheetCommands
from cran_desktop.views.screens.campaign.usage_panel import UsagePanel
from cran_desktop.views.shared.entry_editors.list_editors import ListEditors
from cran_desktop.views.systems import views_of

_FIT_TWO_COLUMNS = 10  # Fields, on a laptop's screen.


class _EntryListPage(ListPage[EntryList]):
    def __init__(self, workspace: Workspace, entry_type: type[Entry]) -> None:
        model = EntryList(workspace, entry_type)
        columns = model.columns
        super().__init__(model, entry_type.plural, columns.headers, columns.numbers, columns.widest)
        self.detail.set_title(entry_type.noun)


class EntriesPage(_EntryListPage):
    """A list as the GM edits it."""

    def __init__(self, workspace: Workspace, entry_type: type[Entry]) -> None:
        super().__init__(workspace, entry_type)
        model = self.model
        spreadsheets = SpreadsheetCommands(self, workspace, model.kind)
        self.tools.addWidget(menu_button("Spreadsheet", spreadsheets.fill_menu))
        self.tools.addWidget(button("+ Add", self.add, primary=True, name="Add", tip="Ctrl+N"))
        self.set_empty_state(
            EmptyState(
                f"No {entry_type.plural.lower()} yet",
                "Add one here, or bring in many from a spreadsheet: paste its cells, or drop its file on this page.",
                button(f"New {entry_type.noun}", self.add, primary=True),
                button("Import a file…", spreadsheets.import_file),
            )
        )
        self.panel = UsagePanel(model.usage, "Who uses it")
        self.middle.addWidget(self.panel)
        model.usage.surveyed.connect(self._show_actions)

        make_editors = views_of(workspace.system.key).list_editors or ListEditors
        boxes = sum(field.type is not bool for field in model.form_fields)
        self.form = FormPane(
            entry_type,
            model.choices,
            only=[field.name for field in model.form_fields],
            editors=make_editors(workspace, model.choices).of(entry_type),
            commit=model.edit,
            columns=3 if boxes > _FIT_TWO_COLUMNS else 2,
        )
        self._actions = _ActionsPane(self)
        for arrow in self._actions.arrows:
            self.detail.header.addWidget(arrow)
            arrow.setVisible(entry_type.ordered)
        self.detail.body.addWidget(scrolled(self.form), 1)
        self.detail.body.addWidget(self._actions)
        self.table.opened.connect(lambda: self.form.select_name())

    def refresh(self) -> None:
        super().refresh()
        self.panel.setVisible(bool(self.model.key) and not self.model.several)

    def show_chosen(self) -> None:
        self.form.show_state(self.model.form())
        self._show_actions()

    def _show_actions(self) -> None:
        if self.model.exists(self.model.key):
            self._actions.show_state(self.model.actions())

    def _run_and_name(self, verb: Callable[[], None]) -> None:
        self.run(verb)
        self.form.select_name()

    def add(self) -> None:
        self._run_and_name(self.model.add)

    def duplicate(self) -> None:
        if self.model.key:
            self._run_and_name(self.model.duplicate)

    def delete(self) -> None:
        flush_typing()
        said = self.model.delete()
        self.table.setFocus()
        toast(self, said)


class _ActionsPane(QWidget, Pane[EntryActions]):
    """The note and the buttons under an entry's form. The page finds a place for its `arrows`."""

    def __init__(self, page: EntriesPage) -> None:
        super().__init__()
        model = page.model
        order = "Fights offer them in this order."
        self._up = button(
            "↑", lambda: page.run(lambda: model.move(-1)), small=True, name="Move up", tip=order
        )
        self._down = button(
            "↓", lambda: page.run(lambda: model.move(1)), small=True, name="Move down", tip=order
        )
        self.arrows = (self._up, self._down)
        self._note = label(role="warn", wrap=True)
        duplicate = button("Duplicate", page.duplicate, tip="Ctrl+D")
        self._retire = button("Retire", lambda: page.run(model.retire_or_bring_back))
        self._delete = button("Delete", page.delete)
        self.setLayout(column(self._note, divider(), row(duplicate, STRETCH, self._retire, self._delete)))

    def redraw(self, state: EntryActions) -> None:
        self._note.setText(state.note)
        self._note.setVisible(bool(state.note))
        self._retire.setText(state.retire_text)
        set_tip(self._retire, state.retire_tip)
        allow(self._delete, state.why_not_delete)
        allow(self._up, state.why_not_move_up)
        allow(self._down, state.why_not_move_down)


class ReferencePage(_EntryListPage):
    """A list as a player reads it."""

    def __init__(self, workspace: Workspace, entry_type: type[Entry]) -> None:
        super().__init__(workspace, entry_type)
        self._facts = _FactsPane()
        self.detail.body.addWidget(scrolled(column(self._facts, STRETCH)))
        self.set_empty_state(EmptyState("Nothing here", "The GM’s next pack may bring some."))

    def show_chosen(self) -> None:
        self._facts.show_state(self.model.facts())


class _FactsPane(QWidget, Pane[EntryFacts]):
    def __init__(self) -> None:
        super().__init__()
        self._lines = column()
        self.setLayout(self._lines)

    def redraw(self, state: EntryFacts) -> None:
        clear(self._lines)
        self._lines.addWidget(label(state.name, "title", wrap=True))
        if state.description:
            self._lines.addWidget(label(state.description, "muted", wrap=True))
        for caption, value in state.facts:
            self._lines.addWidget(divider())
            self._lines.addLayout(row((label(caption, wrap=True), 2), (label(value, "strong", wrap=True), 3)))
