import pytest

from cran_desktop.views.kit import column, holder
from cran_desktop.views.kit.theme import apply_theme


@pytest.fixture
def shown(qapp, qtbot):
    """Shows widgets in an active window, and returns the window."""
    apply_theme(qapp, "dark")
    windows = []

    def show(*widgets, size=(500, 400)):
        window = holder(column(*widgets))
        windows.append(window)
        qtbot.addWidget(window)
        window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    return show
