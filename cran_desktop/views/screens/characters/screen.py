"""The roster beside the chosen sheet."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QMenu, QStackedWidget

from cran_desktop.rules.model.fields import Checked
from cran_desktop.rules.model.sheet import Role, Sheet
from cran_desktop.viewmodels.characters.new_template import NewTemplate
from cran_desktop.viewmodels.characters.screen import Characters, CharactersState
from cran_desktop.viewmodels.files.printing import chosen_paper
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.interface.sheet import SheetView
from cran_desktop.views.kit import (
    CARD_GAP,
    Card,
    EmptyState,
    Pane,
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
from cran_desktop.views.screens.characters.new_character import NewCharacterPage
from cran_desktop.views.screens.characters.new_companion import ask_for_companion
from cran_desktop.views.screens.characters.new_template import NewTemplateDialog
from cran_desktop.views.screens.characters.roster import RosterList
from cran_desktop.views.screens.characters.share import fill_share_menu
from cran_desktop.views.screens.characters.stash import StashPage
from cran_desktop.views.shared.item_menus import add_items
from cran_desktop.views.shared.quick_form import ask_for_numbers
from cran_desktop.views.shared.screen import Screen
from cran_desktop.views.systems import views_of

ROSTER_WIDTH = 200


class CharactersScreen(Screen, Pane[CharactersState]):
    """The Characters screen. The sheet on it is the rule system's own SheetView."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self.model = Characters(workspace, preferences)
        self.sheet_view: SheetView | None = None
        self._stash: StashPage | None = None
        self._chooser: NewCharacterPage | None = None
        self._roster_width = 0
        self.search = SearchBox("Search characters")
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(lambda: self.reveal(self.model.first_match))
        self.list = RosterList(self.model.roster)
        self.list.chosen.connect(self.reveal)
        self.list.delete_asked.connect(guarded(self, self._delete))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._context_menu)
        self._no_match = label("Nobody has that name. Press Escape to see everyone.", "muted", wrap=True)
        self._manage = menu_button("This character", self._fill_manage)
        self._card = Card("Characters", menu_button("+ New", self._fill_new, name="New"))
        self._card.body.addWidget(self.search)
        self._card.body.addWidget(self._no_match)
        self._card.body.addWidget(self.list, 1)
        self._card.body.addWidget(self._manage)
        self._empty = EmptyState(
            "No characters yet",
            "Make one here, or open a character's file from the File menu.",
            button("New character", partial(self._create, "party"), primary=True),
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self._empty)
        self.setLayout(row(self._card, (self._pages, 1), spacing=CARD_GAP, margin=CARD_GAP))
        self.add_command("New character", "Ctrl+N", self._choose_new)
        self.add_command("Duplicate character", "Ctrl+D", self._duplicate)
        self.add_command("Find a character", "Ctrl+F", self.search.setFocus)

    def refresh(self) -> None:
        self.model.refresh()
        self.list.viewport().update()  # The lines under the names are read as they are drawn.
        self._show_open_sheet()

    def _show_open_sheet(self) -> None:
        self._follow_text_size()
        self.sheet_id = "" if self.model.shows_stash or self.model.is_choosing else self.model.sheet_id
        self._show_roster()
        self._show_sheet()

    def redraw(self, state: CharactersState) -> None:
        if self.search.text() != state.query:
            self.search.setText(state.query)
        self._no_match.setVisible(state.nobody_matches)
        self._manage.setVisible(bool(state.sheet_id) and not self.model.shows_stash)

    def reveal(self, subject: str) -> None:
        if subject != self.model.state().sheet_id and self.model.can_show(subject):
            flush_typing()
            self.model.open(subject)
            self._show_open_sheet()

    def show_part(self, part: str) -> None:
        if self.sheet_view:
            self.sheet_view.show_part(part)

    def _follow_text_size(self) -> None:
        """A sheet measures its cells when it is made, so another text size needs another sheet."""
        if self._roster_width == scaled(ROSTER_WIDTH):
            return
        self._roster_width = scaled(ROSTER_WIDTH)
        self._card.setFixedWidth(self._roster_width)
        if self.sheet_view:
            self._pages.removeWidget(self.sheet_view)
            self.sheet_view.deleteLater()
            self.sheet_view = None

    def _show_roster(self) -> None:
        self.show_state(self.model.state())
        self.list.choose(self.model.state().sheet_id)

    def _show_sheet(self) -> None:
        if self.model.is_choosing:
            self._show_chooser()
            return
        if self.model.shows_stash:
            self._show_stash()
            return
        if not self.sheet_id:
            self._pages.setCurrentWidget(self._empty)
            return
        view = self.sheet_view or self._make_sheet_view()
        if view.model.id == self.sheet_id:
            view.refresh()
        else:
            view.show_sheet(self.sheet_id)
        self._pages.setCurrentWidget(view)

    def _show_chooser(self) -> None:
        if self._chooser is None:
            blank = partial(self._create, "party")
            self._chooser = NewCharacterPage(
                self.model.new_character,
                chosen_paper(self.preferences),
                self._add,
                blank,
                self._stop_choosing,
            )
            self._pages.addWidget(self._chooser)
        self._chooser.refresh(can_cancel=bool(self.model.sheet_id))
        self._pages.setCurrentWidget(self._chooser)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A player who has just opened the pack can type or press Enter at once."""
        super().focusInEvent(event)
        if self._chooser and self.model.is_choosing:
            self._chooser.search.setFocus()

    def _show_stash(self) -> None:
        if self._stash is None:
            self._stash = StashPage(self.workspace)
            self._pages.addWidget(self._stash)
        self._stash.refresh()
        self._pages.setCurrentWidget(self._stash)

    def _make_sheet_view(self) -> SheetView:
        view = views_of(self.workspace.system.key).sheet(self.workspace, self.preferences)
        view.header.share_opening.connect(partial(fill_share_menu, view.header, view.model))
        self._pages.addWidget(view)
        self.sheet_view = view
        return view

    def _searched(self, query: str) -> None:
        self.model.search(query)
        self._show_roster()

    def _fill_new(self, menu: QMenu) -> None:
        if self.model.new_character.has_choice:
            add_action(menu, "Character…", self._choose_new)
        add_action(menu, "Blank character", partial(self._create, "party"))
        if self.model.has_foes:
            add_action(menu, "Foe", partial(self._create, "foe"))
            for title, form in self.model.quick_forms().items():
                add_action(menu, f"{title}…", partial(ask_for_numbers, self, title, form, self._create_quick))
        if self.model.can_add_stash:
            add_action(menu, "Party stash", self._create_stash)

    def _fill_manage(self, menu: QMenu) -> None:
        if not self.model.shows_stash:
            add_action(menu, self.model.duplicate_text, self._duplicate)
        if self.model.can_make_template:
            add_action(menu, "Make a template…", self._make_template)
        for kind in self.model.new_companions():
            ask = partial(ask_for_companion, self, kind, self._add_companion)
            add_action(menu, f"Add a {kind.title.lower()}…", ask)
        add_items(menu, self.model.moves())
        add_action(menu, "Delete", self._delete, self.model.why_not_delete)

    def _context_menu(self, spot: QPoint) -> None:
        if self.list.indexAt(spot) in self.list.selectedIndexes():
            pop_up_menu(self, self._fill_manage, self.list.viewport().mapToGlobal(spot))

    def _choose_new(self) -> None:
        flush_typing()
        if not self.model.new_character.has_choice:
            self._create("party")
            return
        self.model.set_choosing(True)
        self._show_open_sheet()
        assert self._chooser
        self._chooser.search.clear()
        self._chooser.search.setFocus()

    def _stop_choosing(self) -> None:
        self.model.set_choosing(False)
        self._show_open_sheet()
        self.list.setFocus()

    def _add(self, made: Sheet) -> None:
        self.model.add(made)
        self._ask_for_name()

    def _add_companion(self, like: Sheet) -> None:
        self.model.create_companion(like)
        self._ask_for_name()

    def _make_template(self) -> None:
        NewTemplateDialog(self, NewTemplate(self.workspace, self.model.sheet_id)).open()

    def _create(self, role: Role) -> None:
        flush_typing()
        self.model.create(role)
        self._ask_for_name()

    def _create_quick(self, numbers: Checked) -> None:
        self.model.create_quick(numbers)
        self.refresh()

    def _create_stash(self) -> None:
        flush_typing()
        self.model.create_stash()
        self.refresh()

    def _duplicate(self) -> None:
        flush_typing()
        if self.sheet_id:
            self.model.duplicate()
            self._ask_for_name()

    def _ask_for_name(self) -> None:
        """Shows the new sheet, with its name selected so that typing replaces it."""
        self.refresh()
        assert self.sheet_view
        name = self.sheet_view.header.name
        name.setFocus()
        name.selectAll()

    def _delete(self) -> None:
        flush_typing()
        if notice := self.model.delete():
            toast(self, notice)
