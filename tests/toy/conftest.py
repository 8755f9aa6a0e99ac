from pathlib import Path

import pytest

from cran_desktop.exchange.systems import REGISTRY, Registration
from cran_desktop.rules.systems import LOADERS
from cran_desktop.views.systems import SYSTEM_VIEWS
from tests.toy.exchange import TOY_EXCHANGE
from tests.toy.rules import TOY_SYSTEM
from tests.toy.views import TOY_VIEWS


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    """All that the app is told of the system: a line in each layer's registry."""
    monkeypatch.setitem(LOADERS, "toy", lambda: TOY_SYSTEM)
    monkeypatch.setitem(
        REGISTRY, "toy", Registration(lambda: TOY_EXCHANGE, Path(__file__).parent / "starter")
    )
    monkeypatch.setitem(SYSTEM_VIEWS, "toy", lambda: TOY_VIEWS)
