import pytest

SCREEN_BY_FOLDER = {"players": "fight"}


@pytest.fixture
def preferences(preferences, request):
    """A campaign opens on the screen that this folder tests, since building another first takes long."""
    folder = request.path.parent.name
    preferences.set("screen", SCREEN_BY_FOLDER.get(folder, folder))
    return preferences
