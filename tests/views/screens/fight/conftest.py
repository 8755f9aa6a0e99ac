import pytest

from tests.fighting import fight_of, make_swordsman


@pytest.fixture
def swordsman():
    return make_swordsman


@pytest.fixture
def table(window, start, swordsman):
    start(bare=True)
    return fight_of(window, [swordsman("Ansa", 13, "party")], [swordsman("Orc", 12), swordsman("Troll", 11)])
