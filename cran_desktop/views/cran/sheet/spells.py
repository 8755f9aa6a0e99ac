"""The spells of the character's colleges, and the spell book."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.cran.sheet.spells import NO_SPELL, Spells, SpellsState
from cran_desktop.views.cran.sheet.rolls import ask_rolls
from cran_desktop.views.kit import SimpleTable, allow, check, column, label, menu_button, row
from cran_desktop.views.shared.item_menus import add_items
from cran_desktop.views.shared.sheet.pane import SheetPane

BOOK_COLUMN = 2


class SpellsPage(QWidget, SheetPane[SpellsState]):
    """A list of spells. Enter offers whom to cast the chosen one on."""

    part: Spells

    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self.part = Spells(model)
        self.table = SimpleTable(
            "Spells", ["Spell", "Does", "Book", "Roll", "Chance"], stretch=1, right=[3, 4]
        )
        self._book = check(
            "In the spell book", lambda written: self.part.set_in_book(self.table.chosen_key(), written)
        )
        self._explanation = label(role="small", wrap=True)
        self._cast = menu_button("Cast", self._fill_cast, name="Cast the spell")
        self.table.chosen.connect(self._show_chosen)
        self.table.opened.connect(self._cast.click)
        self.setLayout(
            column((self.table, 1), row(self._book, (self._explanation, 1), self._cast), spacing=6)
        )

    def redraw(self, state: SpellsState) -> None:
        self._details = state.spells.details
        self.table.empty_text = state.empty_text
        self.table.set_rows(state.spells.rows)
        self.table.show_column(BOOK_COLUMN, state.shows_book)
        self.table.viewport().update()
        self._show_chosen()

    def _show_chosen(self) -> None:
        spell = self._details.get(self.table.chosen_key(), NO_SPELL)
        self._explanation.setText(spell.explanation)
        self._book.setChecked(spell.is_in_book)
        allow(self._book, spell.why_not_write)
        allow(self._cast, spell.why_not_cast)

    def _fill_cast(self, menu: QMenu) -> None:
        ask = partial(ask_rolls, self._cast, self.part.model)
        add_items(menu, self.part.subjects(self.table.chosen_key(), ask))
