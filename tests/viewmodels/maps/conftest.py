import pytest


@pytest.fixture
def workspace(qapp, start):
    return start(bare=True)
