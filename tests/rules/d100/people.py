"""Campaigns and characters for the d100 rule tests."""

from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.rules.core.engine import run
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.system import D100_SYSTEM
from cran_desktop.rules.model.sheet import Stamp

CAMPAIGN = starter_campaign(D100_SYSTEM)
STRICT = CAMPAIGN.with_house_rule("equal_roll", "fails")
STAMP = Stamp("stamp", "2026-03-14")
NINE = "Agility Dexterity Empathy Endurance Knowledge Perception Reflexes Strength Willpower".split()  # noqa: SIM905


def person(name="Ada", **fields):
    """Every characteristic is 50."""
    return Character(**{"id": name.lower(), "name": name, "rolls": dict.fromkeys(NINE, 10), **fields})


def played(action, *rolls):
    """The action's result; it must use exactly these rolls."""
    left = list(rolls)
    progress = run(action, answer_for=lambda prompt: left.pop(0))
    assert not left
    return progress.result
