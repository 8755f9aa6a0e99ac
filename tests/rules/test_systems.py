import pickle
from dataclasses import replace

import pytest

from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.systems import LOADERS, SYSTEMS, system_named
from tests.rules.fighting import starter_sheets


def test_a_system_is_added_by_one_line(monkeypatch):
    toy = replace(SYSTEMS["d100"], key="toy", title="Toy")
    monkeypatch.setitem(LOADERS, "toy", lambda: toy)
    assert list(SYSTEMS) == ["cran", "d100", "toy"]
    assert system_named("toy") is toy
    assert pickle.loads(pickle.dumps(toy)) is toy


def test_a_system_is_not_loaded_until_it_is_asked_for(monkeypatch):
    monkeypatch.setitem(LOADERS, "toy", lambda: pytest.fail("It was loaded."))
    assert "toy" in SYSTEMS
    assert system_named("cran").key == "cran"
    with pytest.raises(Refusal, match="must be cran or d100 or toy, not “chess”"):
        system_named("chess")


@pytest.mark.parametrize("key", SYSTEMS)
def test_the_key_number_that_is_marked_as_health_is_what_the_bar_shows(key):
    system = SYSTEMS[key]
    campaign = starter_campaign(system)
    for sheet in starter_sheets(key).values():
        if not sheet.is_object:
            [health] = [one for one in system.key_numbers(campaign, sheet).values() if one.is_health]
            assert health.value == system.damage_totals(campaign, sheet)[0].limit
