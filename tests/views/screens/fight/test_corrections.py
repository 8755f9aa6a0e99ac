"""Correcting an earlier result from its line, in the window."""

from tests.fighting import Table, fight_of, make_swordsman
from tests.gestures import click, press


def test_a_hit_is_corrected_by_keyboard_after_a_restart_and_the_turn_since_stays(open_window):
    window = open_window()
    click(window, "A CRAN Fantasy fight")
    table = fight_of(window, [make_swordsman("Ansa", 13, "party")], [make_swordsman("Orc", 12)])
    table.play("N", 2, "N", 1)

    table = Table(open_window())
    table.play("Ctrl+Shift+K", "Up", "Return", 1)
    assert "Corrected · Ansa hits Orc with the sword for 4." in table.log
    assert "The GM corrects round 1. Orc is hit for 1, not 4." in table.log
    assert [table.sheet(name).wounds.general for name in ("Orc", "Ansa")] == [1, 3]
    press("Ctrl+Z")
    assert (table.sheet("Orc").wounds.general, "Corrected" in table.log) == (4, False)
