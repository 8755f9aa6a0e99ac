"""The dialog that gives a party member a mount, a companion or a vehicle."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.fields import Checked
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.characters.new_companion import NewCompanion
from cran_desktop.views.kit import Dialog, SearchBox, SearchList, SimpleTable, button
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.quick_form import ask_for_numbers


def ask_for_companion(parent: QWidget, model: NewCompanion, add: Callable[[Sheet], None]) -> None:
    """Offers the campaign's own, or if there are none, the form that makes one up."""
    if model.found(""):
        _Chooser(parent, model, add).open()
    else:
        _make_up(parent, model, add)


def _make_up(parent: QWidget, model: NewCompanion, add: Callable[[Sheet], None]) -> None:
    def add_typed(numbers: Checked) -> None:
        add(model.workspace.system.from_quick(numbers, ""))

    form = ask_for_numbers(parent, model.title, model.form, add_typed, "Add")
    form.editors["name"].write(model.usual_name)
    form.select_name()


class _Chooser(Dialog):
    def __init__(self, parent: QWidget, model: NewCompanion, add: Callable[[Sheet], None]) -> None:
        super().__init__(parent, model.title)
        self._screen = parent
        self._model = model
        self._add = add
        self._search = SearchBox("Search the campaign")
        table = SimpleTable(
            model.title, ["Name", "In short"], empty_text="The campaign has none of that name."
        )
        self._list = SearchList(self._search, table)
        self.body.addWidget(self._list, 1)
        self.footer.insertWidget(0, button("Make one up…", self._make_up))
        self.add_buttons("Add", self._take)
        self._search.textChanged.connect(self._show_matches)
        self._list.opened.connect(self.ok.click)
        self._show_matches("")
        self.resize(scaled(480), min(scaled(480), parent.window().height()))
        self._search.setFocus()

    def _show_matches(self, query: str) -> None:
        self._list.set_rows(self._model.rows(query))

    def _take(self) -> None:
        chosen = self._model.found(self._search.text()).get(self._list.key)
        if chosen is None:
            raise Refusal("Choose one from the list, or make one up.")
        self._add(chosen)

    def _make_up(self) -> None:
        self.reject()
        _make_up(self._screen, self._model, self._add)
