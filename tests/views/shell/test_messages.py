import sys

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton

from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.kit import toast
from cran_desktop.views.screens.session.screen import SessionScreen
from tests.gestures import find, texts


def test_a_message_covers_no_button(window, start):
    start()
    for screen in ("characters", "fight", "session"):
        window.reveal(ScreenLink(screen))
        toast(
            window, "Saved the pack, without the characters, foes, fights, log or 6 secret entries. Send it."
        )
        banner = find(window, "Dismiss message").parentWidget().geometry()
        assert window.rect().contains(banner)
        for control in window.current_screen.findChildren(QAbstractButton):
            area = control.rect().translated(control.mapTo(window, QPoint()))
            assert not (control.isVisible() and area.intersects(banner))


def test_news_goes_with_the_next_step_and_a_warning_stays(window, start):
    start(bare=True)
    toast(window, "Ansa is deleted. Undo brings the sheet back.")
    assert "Ansa is deleted" in texts(window)
    window.campaigns.rename("Harbour")
    assert "Ansa is deleted" not in texts(window)
    toast(window, "The backup failed.", "harm")
    window.campaigns.rename("Port")
    assert "The backup failed." in texts(window)


def test_a_fault_in_the_screen_last_used_does_not_stop_the_start(
    open_window, start, preferences, monkeypatch
):
    start(bare=True)
    preferences.set("screen", "session")
    reported = []
    monkeypatch.setattr(SessionScreen, "refresh", lambda _: 1 / 0)
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: reported.append(kind))
    window = open_window()
    assert reported == [ZeroDivisionError]
    window.bar.tabs.setCurrentIndex(0)
    assert window.screen_key == "characters"
