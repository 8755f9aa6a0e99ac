"""An area in a cell."""

import pytest

from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.exchange.spreadsheets.area_phrase import AREA_PHRASES
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.rules.model.area import Area, Remains
from cran_desktop.rules.model.effects import ResistanceRoll
from tests.exchange.spreadsheets.tables import faults, read

TABLE = "Name\tDamage\tRange\tArea\nFlask\t2d6\t2\t{}"


@pytest.mark.parametrize(
    ("cell", "area"),
    [
        ("Cone 9 m", Area(shape="cone", size=9)),
        ("2,5 m radius", Area(size=2.5)),
        ("10-ft line", Area(shape="line", size=3.048)),
        ("circle 3, stays as smoke", Area(size=3, stays=Remains(looks="smoke"))),
    ],
)
def test_an_area_is_read_as_people_write_it(cell, area):
    [flask] = read(TABLE.format(cell))
    assert (flask.area, flask.max_range) == (area, 2)


def test_an_area_that_stays_reads_back_as_it_is_written():
    stays = Remains(rounds=3, harm="1d6+1", damage_type="fire, hot", situation="dim-light", slow=True)
    area = Area(
        shape="line",
        size=1.5,
        stays=stays.but(causes="poisoned", resistance=ResistanceRoll(stat="HT", modifier=-2), ends="burning"),
    )
    cell = AREA_PHRASES[Area].write(area, Names(CRAN_SYSTEM, bare_campaign(CRAN_SYSTEM)))
    assert read(TABLE.format(cell))[0].area == area


@pytest.mark.parametrize(
    ("cell", "reason"), [("cone", "needs a size"), ("big", "Write it like “circle 3 m”")]
)
def test_an_area_that_cannot_be_read_says_why(cell, reason):
    assert reason in faults(TABLE.format(cell))[0]
