"""The order in which Tab visits controls."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QWidget,
)


def tab_through(after: QWidget, newcomer: QWidget) -> None:
    """Puts a widget made late where it belongs in the tab order; Qt would put it last."""
    stops = [
        one
        for one in (newcomer, *newcomer.findChildren(QWidget))
        if one.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not one.focusProxy()
        and one.window() is after.window()
    ]
    for first, second in pairwise([after, *stops]):
        QWidget.setTabOrder(first, second)


def move_focus(window: QWidget, forward: bool) -> bool:
    """What Tab and Shift+Tab do: moves the focus to the window's next or previous control, if it has one.

    Qt's own Tab stops at a panel that has a focus proxy, jumps to the proxy, and so skips every control before it.
    """
    start = window.focusWidget() or window
    step = QWidget.nextInFocusChain if forward else QWidget.previousInFocusChain
    candidate = step(start)
    while candidate is not None and candidate is not start:
        if _is_tab_stop(candidate) and candidate.window() is window:
            candidate.setFocus(
                Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
            )
            return True
        candidate = step(candidate)
    return False


def _is_tab_stop(widget: QWidget) -> bool:
    if not (widget.isVisible() and widget.isEnabled()) or widget.focusProxy():
        return False
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
