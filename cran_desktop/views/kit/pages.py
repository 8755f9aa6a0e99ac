"""Pages that are made when they are first shown, which keeps their screen quick to open."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Generic, Protocol, TypeVar, cast

from PySide6.QtWidgets import QPushButton, QWidget

from cran_desktop.views.kit.layout import column
from cran_desktop.views.kit.tab_order import tab_through
from cran_desktop.views.kit.tabs import Tabs
from cran_desktop.views.kit.text import literal


class Page(Protocol):
    """A widget that is brought up to date only while it is in sight."""

    def refresh(self) -> None: ...


P = TypeVar("P", bound=Page)


class _Room(QWidget, Generic[P]):
    """Room for one page, which follows `chooser` in the tab order."""

    def __init__(self, make: Callable[[], P], chooser: QWidget, top_margin: int = 0) -> None:
        super().__init__()
        self._make = make
        self._chooser = chooser
        self._is_in_tab_order = False
        self._column = column()
        self._column.setContentsMargins(0, top_margin, 0, 0)
        self.setLayout(self._column)

    @cached_property
    def page(self) -> P:
        made = self._make()
        self._column.addWidget(cast(QWidget, made))
        return made

    def refresh(self) -> QWidget:
        self.page.refresh()
        widget = cast(QWidget, self.page)
        if not self._is_in_tab_order:  # Only now, since its first refresh makes some of its controls.
            self._is_in_tab_order = True
            stops = [self._chooser, *self._chooser.findChildren(QPushButton)]
            tab_through(stops[-1], widget)
        return widget


class LazyPages(QWidget, Generic[P]):
    """One page at a time, picked with some other control: the `chooser`, which it follows in the tab order."""

    def __init__(self, chooser: QWidget, makers: Mapping[str, Callable[[], P]]) -> None:
        super().__init__()
        self._rooms = {key: _Room(make, chooser) for key, make in makers.items()}
        self.setLayout(column(*self._rooms.values()))

    def page(self, key: str) -> P:
        return self._rooms[key].page

    def show_page(self, key: str) -> None:
        """Refreshes that page, and shows it alone."""
        shown = self._rooms[key]
        shown.refresh()
        for room in self._rooms.values():
            if room is not shown:
                room.hide()
        shown.show()


class LazyTabs(Tabs):
    """Tabs, from each one's title and what makes its page. Call `refresh_page` also on `currentChanged`."""

    def __init__(
        self, name: str, pages: Iterable[tuple[str, Callable[[], Page]]], top_margin: int = 0
    ) -> None:
        super().__init__(name)
        self._rooms: list[_Room[Page]] = []
        for title, make in pages:
            self._rooms.append(_Room(make, self.tabBar(), top_margin))
            self.addTab(self._rooms[-1], literal(title))

    def refresh_page(self) -> QWidget:
        """Refreshes the open page, and returns it."""
        return self._rooms[self.currentIndex()].refresh()
