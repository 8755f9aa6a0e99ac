"""A campaign and characters for the tests of CRAN sheets."""

from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.rules.cran.character.purchase import Basket
from cran_desktop.rules.cran.character.sheet import Attributes, Character
from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.rules.model.sheet import Stamp

CAMPAIGN = starter_campaign(CRAN_SYSTEM)
STAMP = Stamp("stamp", "2026-03-14")


def ansa(**fields):
    """Keywords in capitals are attributes."""
    scores = {key: fields.pop(key) for key in list(fields) if key.isupper()}
    return Character(id="ansa", name="Ansa", attributes=Attributes(**scores), **fields)


def basket_of(character, campaign=CAMPAIGN, **steps):
    basket = Basket(campaign, character)
    for skill, count in steps.items():
        for _ in range(abs(count)):
            basket = basket.stepped(skill, 1 if count > 0 else -1)
    return basket
