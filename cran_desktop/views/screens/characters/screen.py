"""The roster beside the chosen sheet."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QStackedWidget

from cran_desktop.rules.model.fields import Checked
from cran_desktop.rules.model.sheet import Role, Sheet
from cran_desktop.viewmodels.characters.roster import Roster
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.interface.sheet import SheetView
from cran_desktop.views.kit import (
    CARD_GAP,
    Card,
    EmptyState,
    SearchBox,
    add_action,
    button,
    flush_typing,
    guarded,
    label,
    menu_button,
    pop_up_menu,
    row,
    toast,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.characters.roster import RosterList
from cran_desktop.views.screens.characters.share import fill_share_menu
from cran_desktop.views.shared.quick_form import ask_for_numbers
from cran_desktop.views.shared.screen import Screen
from cran_desktop.views.systems import views_of

ROSTER_WIDTH = 200


class CharactersScreen(Screen):
    """The Characters screen. The sheet on it is the rule system's own SheetView."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self.sheet_id = ""
        self.sheet_view: SheetView | None = None
        self._made_at = 0
        self._wanted = preferences.get(f"character/{workspace.id}", "")
        self.roster = Roster(workspace)
        self.search = SearchBox("Search characters")
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(lambda: self.reveal(self.roster.nearest(0)))
        self.list = RosterList(self.roster)
        self.list.chosen.connect(self.reveal)
        self.list.delete_asked.connect(guarded(self, self._delete))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._context_menu)
        self._no_match = label("Nobody has that name. Press Escape to see everyone.", "muted", wrap=True)
        self._manage = menu_button("This character", self._fill_manage)
        self._card = Card("Characters", menu_button("+ New", self._fill_new, name="New"))
        for widget in (self.search, self._no_match, self.list, self._manage):
            self._card.body.addWidget(widget, widget is self.list)
        self._empty = EmptyState(
            "No characters yet",
            "Make one here, or open a character's file from the File menu.",
            button("New character", partial(self._create, "party"), primary=True),
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self._empty)
        self.setLayout(row(self._card, (self._pages, 1), spacing=CARD_GAP, margin=CARD_GAP))
        self.add_command("New character", "Ctrl+N", partial(self._create, "party"))
        self.add_command("Duplicate character", "Ctrl+D", self._duplicate)
        self.add_command("Find a character", "Ctrl+F", self.search.setFocus)

    def refresh(self) -> None:
        self._card.setFixedWidth(scaled(ROSTER_WIDTH))
        if self.sheet_view and self._made_at != scaled(ROSTER_WIDTH):
            # A sheet measures its cells when it is made, so another text size needs another sheet.
            self._pages.removeWidget(self.sheet_view)
            self.sheet_view.deleteLater()
            self.sheet_view = None
            self.sheet_id = ""
        self._made_at = scaled(ROSTER_WIDTH)
        row_before = self.roster.number_of(self._wanted)
        self.roster.refresh(self.search.text())
        if not self._can_show(self._wanted):
            self._wanted = self.roster.nearest(row_before)
        shown_before = self.sheet_id
        self.sheet_id = self._wanted if self._can_show(self._wanted) else ""
        self._manage.setVisible(bool(self.sheet_id))
        self._list()
        if not self.sheet_id:
            self._pages.setCurrentWidget(self._empty)
        elif self.sheet_view and self.sheet_id == shown_before:
            self.sheet_view.refresh()
        else:
            view = self.sheet_view or self._make_sheet_view()
            view.show_sheet(self.sheet_id)
            self._pages.setCurrentWidget(view)
            self.preferences.set(f"character/{self.workspace.id}", self.sheet_id)

    def _make_sheet_view(self) -> SheetView:
        view = views_of(self.workspace.system.key).sheet(self.workspace, self.preferences)
        view.header.share_opening.connect(partial(fill_share_menu, view.header, view.model))
        self._pages.addWidget(view)
        self.sheet_view = view
        return view

    def reveal(self, subject: str) -> None:
        if subject != self.sheet_id and self._can_show(subject):
            flush_typing()
            self._wanted = subject
            self.refresh()

    def _can_show(self, sheet_id: str) -> bool:
        sheet = self.workspace.find(Sheet, sheet_id)
        return sheet is not None and (sheet.role == "party" or "foe" in self.roster.roles)

    def _list(self) -> None:
        self.roster.refresh(self.search.text())
        self._no_match.setVisible(bool(self.search.text()) and not self.roster.rows)
        self.list.choose(self.sheet_id)
        self.list.viewport().update()

    def _fill_new(self, menu: QMenu) -> None:
        add_action(menu, "Character", partial(self._create, "party"))
        if "foe" in self.roster.roles:
            add_action(menu, "Foe", partial(self._create, "foe"))
            system = self.workspace.system
            for title, form in (("Quick foe", system.quick_foe), ("Object", system.quick_object)):
                if form:
                    add_action(
                        menu, f"{title}…", partial(ask_for_numbers, self, title, form, self._create_quick)
                    )

    def _fill_manage(self, menu: QMenu) -> None:
        role = self.workspace.get(Sheet, self.sheet_id).role
        add_action(menu, "Keep as a foe" if role == "copy" else "Duplicate", self._duplicate)
        if role == "foe":
            add_action(menu, "Move to the party", partial(self.roster.move, self.sheet_id, "party"))
        elif role == "party" and "foe" in self.roster.roles:
            add_action(menu, "Move to the foes", partial(self.roster.move, self.sheet_id, "foe"))
        add_action(menu, "Delete", self._delete, "Remove it on the Fight screen." if role == "copy" else "")

    def _context_menu(self, spot: QPoint) -> None:
        if self.list.indexAt(spot) in self.list.selectedIndexes():
            pop_up_menu(self, self._fill_manage, self.list.viewport().mapToGlobal(spot))

    def _create(self, role: Role) -> None:
        flush_typing()
        self._begin(self.roster.create(role))

    def _create_quick(self, numbers: Checked) -> None:
        self.search.clear()
        self.reveal(self.roster.create_quick(numbers))

    def _duplicate(self) -> None:
        flush_typing()
        if self.sheet_id:
            self._begin(self.roster.duplicate(self.sheet_id))

    def _begin(self, sheet_id: str) -> None:
        """Opens a new sheet, ready for its name to be typed."""
        self.search.clear()
        self.reveal(sheet_id)
        assert self.sheet_view
        name = self.sheet_view.header.name
        name.setFocus()
        name.selectAll()

    def _delete(self) -> None:
        flush_typing()
        if self.roster.number_of(self.sheet_id) >= 0:
            name = self.workspace.get(Sheet, self.sheet_id).name
            self.roster.delete(self.sheet_id)
            toast(self, f"{name} is deleted. Undo brings the sheet back.")
