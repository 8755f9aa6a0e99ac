"""Ending whatever was opened on a campaign, when that closes."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from cran_desktop.views.kit.layout import outermost


def close_campaign_windows(main_window: QWidget) -> None:
    """Closes the window's dialogs, popovers and menus, but for any that `outlives_campaign`."""
    for window in QApplication.topLevelWidgets():
        is_ours = window is not main_window and window.isVisible() and outermost(window) is main_window
        # A dialog that is being confirmed is what closed the campaign, and may yet have a refusal to show.
        stays = getattr(window, "outlives_campaign", False) or window.property("closing")
        if is_ours and not stays:
            window.close()
            stop_timers(window)


def stop_timers(owner: QObject) -> None:
    """Stops the timers, and so the work done in slices, of something that is about to be deleted."""
    for timer in owner.findChildren(QTimer):
        timer.stop()
