from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton

from cran_desktop.storage.history import Place
from cran_desktop.views.kit import toast
from tests.gestures import find, texts


def test_a_message_covers_no_button(window, start):
    start()
    for screen in ("characters", "fight", "session"):
        window.reveal(Place(screen))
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
