"""The pages of a sheet that leave its tabs for cards of their own, where the window has room."""

from collections.abc import Callable, Collection, Mapping

from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.views.kit import Card, LazyPages, Page


class OpenedPages:
    """A hidden card for each page, which a sheet lays out. The pages follow `tabs` in the tab order."""

    def __init__(
        self, tabs: QWidget, titles: Mapping[str, str], makers: Mapping[str, Callable[[], Page]]
    ) -> None:
        self._tabs = tabs
        self._titles = titles
        self._makers = makers
        self._cards: dict[str, Card] = {}
        self._pages: dict[str, LazyPages[Page]] = {}

    def card(self, key: str) -> Card:
        if key not in self._cards:
            card = self._cards[key] = Card(self._titles[key])
            self._pages[key] = LazyPages(self._tabs, {key: self._makers[key]})
            card.body.addWidget(self._pages[key])
            # By its share alone, so that it keeps its place from one character to the next.
            card.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
            card.hide()
        return self._cards[key]

    def page(self, key: str) -> Page:
        return self._pages[key].page(key)

    def show_only(self, keys: Collection[str]) -> None:
        """Shows these pages as they are now, and hides the others."""
        for key, card in self._cards.items():
            if key in keys:
                self._pages[key].show_page(key)
            card.setVisible(key in keys)
