"""Open sheets, with no widget."""

import pytest

from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet


@pytest.fixture
def maud(start, preferences):
    """A finished CRAN character: ST 13, HP 15, with sword, shield and mail."""
    model = CranSheet(start("cran"), preferences)
    model.id = "maud-harrow"
    return model


@pytest.fixture
def anders(start, preferences):
    """A finished d100 character."""
    model = D100Sheet(start("d100"), preferences)
    model.id = "anders-quill"
    return model
