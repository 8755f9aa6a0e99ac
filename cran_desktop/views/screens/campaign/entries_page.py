"""One of the campaign's lists, with the form for the chosen entry."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from cran_desktop.rules.model.records import Entry
from cran_desktop.viewmodels.campaign.lists import EntryList, Listed, is_list, is_shown, shown_value
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    STRETCH,
    EmptyState,
    RecordForm,
    Row,
    add_action,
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
from cran_desktop.views.screens.campaign import spreadsheets
from cran_desktop.views.screens.campaign.page import ListPage
from cran_desktop.views.screens.campaign.usage_panel import UsagePanel
from cran_desktop.views.shared.entry_editors.list_editors import ListEditors
from cran_desktop.views.systems import views_of

_FIT_TWO_COLUMNS = 10  # Fields, on a laptop's screen.


class EntriesPage(ListPage):
    def __init__(self, workspace: Workspace, entry_type: type[Entry]) -> None:
        self.model = EntryList(workspace, entry_type)
        formats = self.model.formats()
        columns = self.model.columns
        numbers = [at for at, one in enumerate(columns) if one and formats[one.name].is_number]
        long = [at for at, one in enumerate(columns) if one and (one.spec.long or is_list(one))]
        super().__init__(
            workspace, entry_type.plural, self.model.headers, numbers, stretch=max(long, default=0)
        )
        self._rows: dict[str, tuple[Listed, Row]] = {}
        self._opened: Entry | None = None  # The chosen entry as it was when it was chosen.
        self.detail.set_title(entry_type.noun)
        if self.read_only:
            self._facts = column()
            self.detail.body.addWidget(scrolled(column(self._facts, STRETCH)))
            self.set_empty_state(EmptyState("Nothing here", "The GM’s next pack may bring some."))
        else:
            self._build_tools(entry_type)
            self._build_form(entry_type)

    def _build_tools(self, entry_type: type[Entry]) -> None:
        self.tools.addWidget(menu_button("Spreadsheet", self._fill_spreadsheet_menu))
        self.tools.addWidget(button("+ Add", self.add, primary=True, name="Add", tip="Ctrl+N"))
        self.set_empty_state(
            EmptyState(
                f"No {entry_type.plural.lower()} yet",
                "Add one here, or bring in many from a spreadsheet: paste its cells, or drop its file on this page.",
                button(f"New {entry_type.noun}", self.add, primary=True),
                button("Import a file…", partial(spreadsheets.import_file, self, self.workspace, entry_type)),
            )
        )
        self.panel = UsagePanel(self.workspace, "Who uses it", "No character or other entry uses it yet.")
        self.panel.open_on_click()
        self.panel.reach.surveyed.connect(self._allow_deleting)
        self.middle.addWidget(self.panel)

    def _build_form(self, entry_type: type[Entry]) -> None:
        def choices(kind: str) -> list[tuple[str, str]]:
            return self.model.choices(kind, self.key)

        make_editors = views_of(self.workspace.system.key).list_editors or ListEditors
        self.form = RecordForm(
            entry_type,
            choices,
            only=[*(one.name for one in self.model.fields), "secret"],
            editors=make_editors(self.workspace, choices).of(entry_type),
            commit=self._commit,
            columns=3 if sum(one.type is not bool for one in self.model.fields) > _FIT_TWO_COLUMNS else 2,
        )
        self._note = label(role="warn", wrap=True)
        self._retire = button("Retire", self._toggle_offered)
        self._delete = button("Delete", self.delete)
        self._up = button("↑", lambda: self.model.move(self.key, -1), small=True, name="Move up")
        self._down = button("↓", lambda: self.model.move(self.key, 1), small=True, name="Move down")
        for arrow in (self._up, self._down):
            set_tip(arrow, "Fights offer them in this order.")
            self.detail.header.addWidget(arrow)
            arrow.setVisible(entry_type.ordered)
        for widget in (scrolled(self.form), self._note, divider()):
            self.detail.body.addWidget(widget)
        duplicate = button("Duplicate", self.duplicate, tip="Ctrl+D")
        self.detail.body.addLayout(row(duplicate, STRETCH, self._retire, self._delete))
        self.table.opened.connect(lambda: self.form.select_name())

    def _fill_spreadsheet_menu(self, menu: QMenu) -> None:
        about = (self, self.workspace, self.model.entry_type)
        add_action(menu, "Import a file…", partial(spreadsheets.import_file, *about))
        add_action(menu, "Paste cells…", partial(spreadsheets.paste, *about))
        add_action(menu, "Export to XLSX…", partial(spreadsheets.export, *about))

    def rows(self) -> list[Row]:
        listed = self.model.rows(self.search.text())
        for one in listed:
            known = self._rows.get(one.entry.id)
            if known is None or known[0] is not one:
                self._rows[one.entry.id] = (
                    one,
                    Row(one.entry.id, one.cells, tones={1: "warn"}, muted=not one.entry.offered),
                )
        return [self._rows[one.entry.id][1] for one in listed]

    def exists(self, key: str) -> bool:
        entry = self.model.find(key)
        return bool(entry and is_shown(entry, self.workspace.campaign.info))

    def show_chosen(self, is_new: bool) -> None:
        entry = self.model.find(self.key)
        if self.read_only:
            self._show_facts(entry)
            return
        self.panel.setVisible(bool(entry))
        if entry is None:
            return
        self._opened = entry if is_new or not self._opened else self._opened
        campaign = self.workspace.campaign
        change = (campaign.with_entries([self._opened]), campaign) if entry != self._opened else None
        self.panel.reach.survey(entry.id, change)
        self.form.show_record(entry)
        self._note.setText(self._note_on(entry))
        self._note.setVisible(bool(self._note.text()))
        self._retire.setText("Retire" if entry.offered else "Bring back" if entry.retired else "Keep it")
        set_tip(
            self._retire,
            "It stays on the sheets that have it, and is no longer offered." if entry.offered else "",
        )
        if entry.ordered:
            order = [one.entry.id for one in self.model.rows()]
            allow(self._up, "It is already the first." if entry.id == order[0] else "")
            allow(self._down, "It is already the last." if entry.id == order[-1] else "")

    def _note_on(self, entry: Entry) -> str:
        if entry.retired:
            return "Retired: it stays on the sheets that have it, and is no longer offered."
        if not entry.offered:
            return "Made up at the table. Keep it, and it is offered like any other."
        if self.model.shares_name(entry):
            return f"Another {entry.noun} has this name too."
        return self.workspace.system.advice(self.workspace.campaign, entry)

    def _show_facts(self, entry: Entry | None) -> None:
        clear(self._facts)
        if entry is None:
            return
        self._facts.addWidget(label(entry.name, "title", wrap=True))
        if entry.description:
            self._facts.addWidget(label(entry.description, "muted", wrap=True))
        for name, form in self.model.formats().items():
            if name not in ("name", "description") and getattr(entry, name):
                value = label(shown_value(form, entry).replace("; ", "\n"), "strong", wrap=True)
                self._facts.addWidget(divider())
                self._facts.addLayout(row((label(form.field.spec.label, wrap=True), 2), (value, 3)))

    def _allow_deleting(self) -> None:
        allow(self._delete, self.model.why_not_delete(self.key, self.panel.reach.found))

    def _commit(self, field: str, value: Any) -> None:
        self.model.edit(self.key, field, value)

    def _begin(self, entry_id: str) -> None:
        self.reveal(entry_id)
        self.form.select_name()

    def add(self) -> None:
        flush_typing()
        self._begin(self.model.add())

    def duplicate(self) -> None:
        flush_typing()
        if self.key:
            self._begin(self.model.duplicate(self.key))

    def delete(self) -> None:
        flush_typing()
        name = self.workspace.campaign.name_of(self.key)
        self.model.delete(self.key, self.panel.reach.users(self.key))
        self.table.setFocus()
        toast(self, f"{name} is deleted. Undo brings it back.")

    def _toggle_offered(self) -> None:
        flush_typing()
        if entry := self.model.find(self.key):
            self.model.set_offered(entry.id, not entry.offered)
