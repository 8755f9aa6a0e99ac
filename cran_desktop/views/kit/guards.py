"""Running what the user asked for, and showing why if it is refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.views.kit.toasts import toast


@contextmanager
def busy() -> Iterator[None]:
    """Shows the waiting pointer, for one step that is usually quick but grows with what it is given."""
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()


def attempt(widget: QWidget, action: Callable[[], object]) -> bool:
    """Runs the action, and says whether it went through. If not, its Refusal is shown."""
    try:
        action()
    except Refusal as refusal:
        toast(widget, str(refusal), "harm")
        return False
    return True


def guarded(widget: QWidget, action: Callable[[], object]) -> Callable[..., None]:
    """The action as a slot for any signal, whose arguments it ignores."""

    def slot(*_: object) -> None:
        attempt(widget, action)

    return slot
