"""How far off a wish is."""

from dataclasses import replace
from itertools import count

import pytest

from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.session import experience as cran_experience
from cran_desktop.rules.d100.character import skills
from cran_desktop.rules.d100.session import experience as d100_experience
from cran_desktop.rules.interface.planning_hooks import WishForecast
from cran_desktop.rules.model.sheet import Stamp
from cran_desktop.rules.model.wishes import Wish
from cran_desktop.rules.systems import SYSTEMS

CRAN = SYSTEMS["cran"]
D100 = SYSTEMS["d100"]
ANSA = CRAN.sheet_type(id="ansa", name="Ansa", finished=True, skills={"archery": 7})  # 4 exp are left.
MARLOW = D100.sheet_type(id="marlow", name="Marlow", finished=True, rolls={"Dexterity": 10})  # Handguns 10.
_ids = count()


def stamp():
    return Stamp(str(next(_ids)))


def test_cran_counts_fair_evenings_whose_awards_grow():
    campaign = starter_campaign(CRAN)
    archery = Wish(skill="archery", level=8)
    spy = Wish(skill="spy", level=1)
    # 4 unspent, then 6, 7 and 7.
    assert CRAN.planning.forecast(campaign, ANSA, [archery]) == WishForecast("24 exp", 3)
    assert CRAN.planning.forecast(campaign, ANSA, [spy]) == WishForecast("3 exp", 0)
    assert CRAN.planning.forecast(campaign, ANSA, [archery, spy]) == WishForecast("27 exp", 4)
    stingy = campaign.with_house_rule("award", "1")
    assert CRAN.planning.forecast(stingy, ANSA, [Wish(skill="spy", level=30)]).evenings is None


@pytest.mark.parametrize("rating", [1, 4])
def test_a_cran_wish_can_be_bought_on_the_very_evening_that_was_forecast(rating):
    campaign = starter_campaign(CRAN)
    wish = Wish(skill="archery", level=10)
    sheet = cran_experience.award(campaign, ANSA, rating, stamp()).fighters[0].sheet
    for _ in range(CRAN.planning.forecast(campaign, sheet, [wish]).evenings):
        with pytest.raises(Refusal, match="costs"):
            CRAN.planning.buy(campaign, sheet, wish, stamp())
        sheet = cran_experience.award(campaign, sheet, rating, stamp()).fighters[0].sheet
    bought = CRAN.planning.buy(campaign, sheet, wish, stamp())
    assert (bought.skills["archery"], bought.history[-1].points) == (10, -104)


def test_a_d100_wish_is_reached_on_the_very_evening_that_was_forecast():
    campaign = starter_campaign(D100)
    wish = Wish(skill="handguns", level=20)
    assert D100.planning.forecast(campaign, MARLOW, [wish]) == WishForecast("1,000 h", 10)

    def after_an_evening(sheet):
        return d100_experience.award(campaign, sheet, [wish.key], "danger", 16, stamp()).fighters[0].sheet

    sheet = after_an_evening(MARLOW)
    assert "16 hours of dangerous use" in D100.planning.pace(campaign, sheet)
    assert D100.planning.forecast(campaign, sheet, [wish, replace(wish, level=12)]) == WishForecast("84 h", 6)
    for _ in range(6):
        assert skills.rating(campaign, sheet, wish.key).value < 20
        sheet = after_an_evening(sheet)
    assert skills.rating(campaign, sheet, wish.key).value >= 20
