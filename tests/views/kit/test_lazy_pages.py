from functools import partial

from PySide6.QtWidgets import QLineEdit

from cran_desktop.views.kit import LazyPages, LazyTabs, button


class Told(QLineEdit):
    def __init__(self, name, events):
        super().__init__(name)
        self.events = events
        events.append(f"made {name}")

    def refresh(self):
        self.events.append(f"refreshed {self.text()}")


def test_only_the_open_tab_is_made_and_refreshed(shown):
    events = []
    tabs = LazyTabs("Tabs", [(name, partial(Told, name, events)) for name in "abc"])
    shown(tabs)
    tabs.refresh_page()
    tabs.setCurrentIndex(2)
    assert tabs.refresh_page().text() == "c"
    tabs.refresh_page()
    assert events == ["made a", "refreshed a", "made c", "refreshed c", "refreshed c"]


def test_a_late_page_shows_alone_and_follows_its_chooser_in_the_tab_order(shown):
    chooser = button("Chooser")
    pages = LazyPages(chooser, {name: partial(Told, name, []) for name in "ab"})
    window = shown(chooser, pages, button("Last"))
    pages.show_page("a")
    pages.show_page("b")
    assert not pages.page("a").isVisible()
    chooser.setFocus()
    window.focusNextChild()
    assert pages.page("b").hasFocus()
