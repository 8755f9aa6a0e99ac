import pytest

from tests.viewmodels.players.dungeon import Dungeon


@pytest.fixture
def dungeon(qapp, start, preferences):
    """`dungeon(...)` is a Dungeon in a new campaign."""
    return lambda system="cran", **options: Dungeon(start(system), preferences, **options)
