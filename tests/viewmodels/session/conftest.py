import pytest

from cran_desktop.storage.history import ScreenLink


@pytest.fixture
def tool(start, preferences):
    """`tool(RestModel, "d100")` makes a tool's view-model on that starter campaign."""

    def make(model_type, system="cran", bare=False):
        return model_type(start(system, bare), preferences, ScreenLink("session", "the tool"))

    return make
