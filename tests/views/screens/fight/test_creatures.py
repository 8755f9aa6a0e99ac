"""Fighting creatures through the window."""

import re
from dataclasses import replace

from PySide6.QtWidgets import QAbstractButton

from cran_desktop.rules.model.conditions import is_flying
from cran_desktop.rules.model.log import LogFilter
from tests.fighting import Table
from tests.fighting_on_ground import store_fight
from tests.gestures import find, pick, texts
from tests.rules.cran.creatures import BITE, BREATH, CLAW, creature


def buttons(table):
    return {
        one.accessibleName().split(" DEF")[0]
        for one in table.screen.pane.findChildren(QAbstractButton)
        if one.isVisible()
    }


def weapons_logged(window):
    """The bites and claws in the log, in order."""
    told = " ".join(one.line.text for one in window.workspace.lines(LogFilter(fight="test")))
    return re.findall(r"its (bite|claw)", told)


def test_a_dragon_breathes_on_three_is_grounded_and_fights_on_with_bite_and_claw(window, start, swordsman):
    people = (("Ansa", 14, (0, 0)), ("Bram", 13, (-1.5, -1)), ("Cai", 12, (1.5, -1)))
    party = [
        (replace(swordsman(name, per, "party"), overrides={"HP": 40}), at, 180) for name, per, at in people
    ]
    dragon = creature("Dragon", "winged", BITE, CLAW, BREATH, size=6)
    store_fight(start(bare=True), party, [(dragon, (0, 3), 0)])
    table = Table(window)
    assert {"Attack", "Fly"} <= buttons(table)
    assert not {"Ready", "Cast spell"} & buttons(table)

    table.play(find(table.screen, "Fly").toolTip().partition("Key: ")[2][0])
    assert is_flying(table.sheet("Dragon"))
    pick(find(table.screen, "Weapon"), "Breath 1d3")
    table.play(18, 3)
    assert [table.sheet(name).wounds.general for name, *_ in people] == [3, 3, 3]

    assert "Dodge" in buttons(table)
    assert not {"Block", "Parry"} & buttons(table)
    pick(find(table.screen, "Aim at"), "Left wing −3")
    table.play("D", 18, 6, 10)
    assert "The left wing is out of action. Dragon is stunned and grounded." in table.log
    assert not is_flying(table.sheet("Dragon"))
    window.undo()
    assert is_flying(table.sheet("Dragon"))
    table.play(10, *["W", "Return"] * 5)

    assert table.acting == "Dragon"
    assert "cannot fly with a wing out of action" in find(table.screen, "Fly").toolTip()
    before = table.scene.fight
    table.inputs = 0
    table.play("Shift+Return")
    assert (table.inputs, table.acting) == (1, "Ansa")
    assert weapons_logged(window) == ["bite", "claw"]
    window.undo()
    assert table.scene.fight == before

    table.screen.fights.change(
        "the app's dice", lambda scene: scene.with_combatants(scene.sheets, auto_roll=True, auto_defend=True)
    )
    table.play("Ctrl+Return")
    assert (table.acting, weapons_logged(window)) == ("Ansa", ["bite", "claw"])


def test_a_routine_with_real_dice_goes_on_after_a_restart(window, start, swordsman, open_window):
    party = [(swordsman("Ansa", 14, "party"), (0, 0), 180), (swordsman("Bram", 13, "party"), (1.5, 1.5), 270)]
    store_fight(start(bare=True), party, [(creature("Bear", "four-legs", BITE, CLAW), (0, 1.5), 0)])
    Table(window).play("N", 2)
    table = Table(open_window())
    assert "Bear attacks Ansa: claw" in texts(table.screen)
    table.click_card("Bram", twice=True)
    table.play("N", 1)
    assert [table.sheet(name).wounds.general for name in ("Ansa", "Bram")] == [2, 1]
    assert table.acting == "Ansa"
