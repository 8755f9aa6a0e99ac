"""The pages that every sheet has: notes and history."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cran_desktop.viewmodels.characters.history import History
from cran_desktop.viewmodels.characters.notes import Notes
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.views.kit import Page, Row, SimpleTable
from cran_desktop.views.shared.sheet.notes import NotesPage
from cran_desktop.views.shared.sheet.pane import SheetPane


class HistoryPage(SimpleTable, SheetPane[tuple[Row, ...]]):
    """The character's history, newest first."""

    def __init__(self, history: History[Any]) -> None:
        empty = "Points, money and gear that come and go will be listed here."
        super().__init__(
            "History", ["Date", "What happened", "Points", "Money"], stretch=1, right=[2, 3], empty_text=empty
        )
        self.part = history

    def redraw(self, state: tuple[Row, ...]) -> None:
        self.set_rows(state)
        for column in (2, 3):
            self.show_column(column, any(row.cells[column] for row in state))


def common_pages(model: SheetModel[Any], history: History[Any]) -> dict[str, Callable[[], Page]]:
    """What makes each of these pages, by the key of its tab."""
    return {"notes": partial(NotesPage, Notes(model)), "history": partial(HistoryPage, history)}
