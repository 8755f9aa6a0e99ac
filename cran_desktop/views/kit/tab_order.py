"""The order in which Tab visits controls."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLabel,
    QWidget,
)
from shiboken6 import createdByPython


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


@contextmanager
def without_focus_proxies(window: QWidget) -> Iterator[None]:
    """Sets aside the focus proxies of a window's panels, for as long as Qt looks for the next control.

    Qt's Tab stops at a panel that has one, jumps to the proxy, and so skips every control before it. Walking the
    chain here instead is no cure: PySide's `nextInFocusChain` makes each widget the owner of the next.
    """
    proxies = _focus_proxies(window)
    for panel in proxies:
        panel.setFocusProxy(None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        for panel, proxy in proxies.items():
            if not panel.focusProxy():
                panel.setFocusProxy(proxy)


def _focus_proxies(window: QWidget) -> dict[QWidget, QWidget]:
    focused = QApplication.focusWidget()
    if focused and not (focused.isVisible() and focused.isEnabled()):
        return {}  # No key was pressed: the focus is leaving a control that has gone.
    return {panel: proxy for panel in _visible_panels(window) if (proxy := panel.focusProxy())}


def _visible_panels(parent: QWidget) -> Iterator[QWidget]:
    """The widgets of our own that hold others and take no focus themselves."""
    for child in parent.children():
        if (
            isinstance(child, QWidget)
            and not isinstance(child, QLabel | QAbstractButton)
            and child.isVisible()
        ):
            if createdByPython(child) and child.focusPolicy() == Qt.FocusPolicy.NoFocus:
                yield child
            yield from _visible_panels(child)
