"""One page at a time."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from cran_desktop.views.kit import column, tab_through


class Pages(QWidget):
    """Each is made when it is first shown, and only the one shown is refreshed, which keeps a sheet quick."""

    def __init__(self, chooser: QWidget, makers: Mapping[str, Callable[[], Any]]) -> None:
        """A page follows `chooser` in the tab order."""
        super().__init__()
        self._makers = makers
        self._made = dict[str, Any]()
        self._chooser = chooser
        self._column = column()
        self.setLayout(self._column)

    def page(self, key: str) -> Any:
        if key not in self._made:
            self._made[key] = self._makers[key]()
            self._column.addWidget(self._made[key])
        return self._made[key]

    def show_page(self, key: str) -> None:
        is_new = key not in self._made
        shown = self.page(key)
        shown.refresh()
        if is_new:
            tab_through(self._chooser.findChildren(QPushButton)[-1], shown)
        for page in self._made.values():
            if page is not shown:
                page.hide()
        shown.show()
