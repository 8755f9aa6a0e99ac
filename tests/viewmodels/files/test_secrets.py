"""What a sheet takes home of a secret, and what it brings back."""

from dataclasses import replace

import pytest

from cran_desktop.rules.combat import rulings, turn_order
from cran_desktop.rules.cran.character import edits
from cran_desktop.rules.cran.character.attack_lines import attack_lines
from cran_desktop.rules.cran.entries import Ability, Spell
from cran_desktop.rules.model.effects import Condition, Modifier
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.draft import new_stamp
from cran_desktop.viewmodels.files import export_commands
from cran_desktop.viewmodels.players.screen import PlayersView
from tests.kit import with_one_off
from tests.played_fights import prepared
from tests.post import told


def give_abilities(gm, *abilities):
    gm.put(
        edits.Edit(gm.campaign, gm.sheet, replace(gm.sheet, abilities=abilities)).apply("Fate", new_stamp())
    )


def with_own(person, **changes):
    """The first item, as the form for numbers of its own leaves it."""
    item = person.sheet.items[0]
    thing = replace(item.own or person.campaign.entries[item.entry], id="new", secret=False, **changes)
    if person.workspace.system.key == "d100":
        return with_one_off(person.campaign, person.sheet, thing, item.id)
    return person.sheet.with_item(replace(item, own=thing))


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_secret_item_with_its_own_name_keeps_its_description_at_the_table(pair, system):
    gm, player = pair(system)
    gm.edit_entry(gm.sheet.items[0].entry, secret=True, description="It is cursed.")
    gm.put(with_own(gm, name="Old Faithful", description="It is cursed, and hungry."))
    (listed,) = export_commands.of_character(gm.workspace, gm.sheet).warning.lists.values()
    assert listed[-1].startswith("Old Faithful (")
    player.receive(path := gm.send())
    assert "cursed" not in path.read_text(encoding="utf-8")
    assert told(gm.receive(player.send())) == {}

    player.put(with_own(player, name="Biter", description="Found in a ditch."))
    assert list(told(gm.receive(player.send()))) == ["Biter"]
    assert gm.sheet.items[0].own.description == "It is cursed, and hungry.\nFound in a ditch."
    assert told(player.receive(gm.send())) == {}
    assert player.sheet.items[0].own.description == "Found in a ditch."


def test_an_item_that_format_1_renamed_is_known_by_its_secret_description(pair):
    gm, _ = pair("d100")
    item = gm.sheet.items[0]
    gm.edit_entry(item.entry, secret=True, description="It is cursed.")
    own = replace(gm.campaign.entries[item.entry], id="new", name="Old Faithful", secret=False)
    gm.put(gm.sheet.with_item(replace(item, entry="", own=own)))
    assert "cursed" not in gm.send().read_text(encoding="utf-8")


def test_a_secret_ability_that_is_taken_away_leaves_the_sheet_at_home_and_no_name_in_the_file(pair):
    gm, player = pair()
    gm.put(Ability(id="hush-gift", name="Hush gift", cost=5, secret=True))
    had = gm.sheet.abilities
    give_abilities(gm, *had, "hush-gift")
    player.receive(gm.send())
    gm.receive(player.send())
    give_abilities(gm, *had)
    arrival = player.receive(path := gm.send())
    assert "hush" not in path.read_text(encoding="utf-8").lower()
    assert told(arrival)["Hush gift"] == "removed (special ability)"
    assert player.sheet.abilities == had
    assert player.sheet.history[-2].text == "loses an ability"

    before = gm.sheet
    assert told(gm.receive(player.send())) == {}
    assert gm.sheet == before
    gm.edit_entry("hush-gift", secret=False)
    assert told(player.receive(gm.send())) == {}
    assert player.sheet == gm.sheet


def test_a_condition_from_a_secret_spell_goes_home_as_its_numbers(pair):
    gm, player = pair()
    college = next(one.college for one in gm.campaign.offered(Spell))
    gm.put(Spell(id="hush-curse", name="Hush curse", college=college, secret=True))
    curse = Condition(
        name="Hush curse", effects=(Modifier(stat="AT", amount=-2),), minutes=60, source="hush-curse"
    )
    gm.edit(conditions=(curse,))
    player.receive(gm.send())
    (at_home,) = player.sheet.conditions
    assert (at_home.name, at_home.effects) == ("Unknown effect", curse.effects)
    assert PlayersView(gm.workspace).showing().party[0].notes == ("Unknown effect",)

    player.edit(conditions=(replace(at_home, minutes=10),))
    assert list(told(gm.receive(player.send()))) == ["Hush curse"]
    assert gm.sheet.conditions == (replace(curse, minutes=10),)
    gm.edit(conditions=())
    player.receive(gm.send())
    assert player.sheet.conditions == ()


def test_what_befalls_a_foe_before_the_fight_starts_is_never_told(start):
    workspace = start()
    party = workspace.sheets("party")[:1]
    scene = prepared(workspace.system, workspace.campaign, party, workspace.sheets("foe")[:1])
    foe = next(who for who in scene.sheets if who != party[0].id)
    scene = rulings.add_condition(scene, foe, Condition(name="Lying in wait"))
    scene = rulings.add_condition(turn_order.start(scene), foe, Condition(name="Dazzled"))
    with workspace.step("a fight", ScreenLink()) as step:
        workspace.put_scene(step, scene)
    lines = " ".join(one.line.text for one in PlayersView(workspace).lines(LogFilter()))
    assert "is dazzled" in lines
    assert "lying in wait" not in lines.lower()


def test_a_secret_weapon_in_disguise_goes_home_without_its_true_name_and_numbers(pair):
    gm, player = pair()
    gm.edit_entry("mace", secret=True, name="Hush of kings", damage="7d12")
    true = gm.campaign.entries["mace"]
    gm.edit_item("mace", own=replace(true, id="new", name="Old club", damage="1d6", secret=False))
    player.receive(path := gm.send())
    assert [word for word in ("Hush", "7d12") if word in path.read_text(encoding="utf-8")] == []
    assert (
        attack_lines(player.campaign, player.sheet)[0].attack == attack_lines(gm.campaign, gm.sheet)[0].attack
    )

    before = gm.sheet
    arrival = gm.receive(player.send())
    assert (arrival.changes, arrival.offers) == ([], [])
    assert (gm.sheet, gm.campaign.entries["mace"]) == (before, true)

    gm.edit_item("mace", own=None)
    player.receive(gm.send())
    assert player.campaign.entries["mace"].damage == "7d12"
