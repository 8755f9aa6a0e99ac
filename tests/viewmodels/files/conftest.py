import pytest

from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.post import Person

READY = {"cran": "brother-odo", "d100": "winnie-lau"}


@pytest.fixture
def person(open_library, tmp_path):
    return lambda name, who="": Person(Campaigns(open_library(name)), tmp_path, who)


@pytest.fixture
def pair(person):
    """A GM with a starter campaign, and a player who has its pack and one of its ready characters."""

    def make(system="cran"):
        gm, player = (person(name, READY[system]) for name in ("gm", "player"))
        gm.campaigns.start(SYSTEMS[system])
        player.join(gm.send_pack())
        player.receive(gm.send())
        return gm, player

    return make
