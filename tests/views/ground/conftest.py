import pytest

from cran_desktop.views.shared.ground import GroundCanvas


@pytest.fixture
def show(qtbot):
    """`show(state)` is a new canvas with that state."""

    def show_one(state):
        canvas = GroundCanvas()
        qtbot.addWidget(canvas)
        canvas.resize(640, 480)
        canvas.show()
        canvas.show_state(state)
        return canvas

    return show_one
