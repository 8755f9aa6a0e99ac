import pytest

from cran_desktop.storage.history import ScreenLink
from tests.views.screens.session.evenings import Evening


@pytest.fixture
def evening_of(window, start):
    def begin(system="cran", bare=False):
        start(system, bare)
        window.reveal(ScreenLink("session"))
        return Evening(window)

    return begin


@pytest.fixture
def evening(evening_of):
    return evening_of()
