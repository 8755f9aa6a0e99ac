"""One page at a time."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QWidget

from cran_desktop.views.kit import column


class Pages(QWidget):
    """Each is made when it is first shown, and only the one shown is refreshed, which keeps a sheet quick."""

    def __init__(self, makers: Mapping[str, Callable[[], Any]]) -> None:
        super().__init__()
        self._makers, self._made = makers, dict[str, Any]()
        self._column = column()
        self.setLayout(self._column)

    def page(self, key: str) -> Any:
        if key not in self._made:
            self._made[key] = self._makers[key]()
            self._column.addWidget(self._made[key])
        return self._made[key]

    def show_page(self, key: str) -> None:
        shown = self.page(key)
        shown.refresh()
        for page in self._made.values():
            if page is not shown:
                page.hide()
        shown.show()
