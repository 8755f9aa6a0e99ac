from dataclasses import replace

import pytest

from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.cran.entries import Approach, College, Skill, Spell, Task
from cran_desktop.rules.model.log import LogFilter, note
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files import incoming_files
from tests.kit import with_thing


def plant_secrets(gm):
    """Every id, name and description of theirs has "hush" in it."""
    entries = gm.campaign.entries
    style, weapon = entries["pilgrims-defence"], entries["mace"]
    gm.put(
        replace(weapon, id="hush-mace", name="Hush mace", description="Cursed.", secret=True),
        replace(style, weapons=(*style.weapons, "hush-mace")),
        replace(entries["backpack"], id="hush-shot", name="Hush shot", secret=True),
        replace(weapon, ammunition="hush-shot"),
        College(id="hush-college", name="Hush college", secret=True),
        Spell(id="hush-spell", name="Hush spell", college="hush-college"),
        Skill(id="hush-skill", name="Hush skill", secret=True),
        Task(id="climb", name="Climb", approaches=(Approach(skill="hush-skill"), Approach(skill="priest"))),
    )


def test_a_players_pack_has_no_trace_of_secrets_foes_fights_or_the_log(pair):
    gm, _ = pair()
    plant_secrets(gm)
    with gm.workspace.step("a note", ScreenLink()) as step:
        step.say(note("Hush, a note"))
    path = gm.send_pack()
    text, pack = path.read_text(encoding="utf-8"), read_any(path)
    assert "hush" not in text.lower()
    assert (pack.records, pack.lines) == ([], [])
    assert pack.campaign.entries["climb"].approaches == (Approach(skill="priest"),)
    public = {one.id for one in gm.campaign.entries.values() if not one.secret}
    assert pack.campaign.entries.keys() == public - {"hush-spell"}


def test_a_character_file_has_no_trace_of_secrets_that_the_sheet_does_not_use(pair):
    gm, player = pair()
    plant_secrets(gm)
    assert "hush" not in gm.send().read_text(encoding="utf-8").lower()
    assert gm.look_at(player.send()).offers == []


def test_a_secret_that_a_character_carries_travels_without_its_description_and_comes_back_secret(pair):
    gm, player = pair()
    plant_secrets(gm)
    secret = gm.campaign.entries["hush-mace"]
    gm.put(with_thing(gm.campaign, gm.sheet, secret.id, "loot"))
    player.update(gm.send_pack())
    player.receive(path := gm.send())
    assert "Cursed" not in path.read_text(encoding="utf-8")
    assert player.update(gm.send_pack()) == {}
    assert player.campaign.entries["hush-mace"].damage == secret.damage
    assert "hush-mace" in player.campaign.entries["pilgrims-defence"].weapons
    assert gm.receive(player.send()).offers == []
    assert gm.campaign.entries["hush-mace"] == secret


def test_a_newer_pack_lists_what_changed_keeps_what_is_in_use_and_is_one_step(pair):
    gm, player = pair()
    before = dict(player.campaign.entries)
    gm.edit_entry("dagger", damage="3d6")
    gm.edit_entry("hand-bell", secret=True)
    gm.put(Skill(id="juggler", name="Juggler"), Skill(id="gone", name="Gone", secret=True))
    player.put(gone := Skill(id="gone", name="Gone"))
    gm.put(gm.campaign.with_house_rule("starting_chp", 123).info)
    told = player.update(gm.send_pack())
    assert told.pop("House rules")[0].endswith("→ 123")
    assert told == {
        "New": ["Juggler (skill)"],
        "Changed": [
            "Bell-ringer (template): Kit without Hand bell 1",
            f"Dagger (weapon): Damage {before['dagger'].damage} → 3d6",
        ],
        "No longer offered, but kept for your characters": [f"{before['hand-bell'].name} (gear)"],
        "Removed": ["Gone (skill)"],
    }
    assert player.campaign.entries["hand-bell"].retired
    assert player.campaign.number("starting_chp") == 123
    player.workspace.undo()
    assert player.campaign.entries == before | {"gone": gone}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_full_export_moves_everything_and_merging_goes_on_where_it_was(pair, person, system):
    gm, player = pair(system)
    player.earn(-2)
    gm.receive(player.send())
    gm.earn(10)
    moved = person("laptop", gm.who)
    incoming_files.add_whole_campaign(moved.campaigns, read_any(gm.send_everything()))
    assert list(moved.campaign.entries.values()) == list(gm.campaign.entries.values())
    for shelf in (Sheet, Fight):
        assert moved.workspace.everything(shelf) == gm.workspace.everything(shelf)
    assert moved.workspace.lines(LogFilter()) == gm.workspace.lines(LogFilter()) != []
    player.earn(-3)
    path = player.send()
    assert incoming_files.copies_of(moved.campaigns, read_any(path).campaign.info) == [moved.campaign.info]
    moved.receive(path)
    assert moved.sheet.money == gm.sheet.money - 3


def test_a_full_export_leaves_out_a_deleted_characters_place_in_a_fight(pair):
    gm, _ = pair()
    fight = gm.workspace.everything(Fight)[0]
    with gm.workspace.step("deleting", ScreenLink()) as step:
        step.delete(gm.workspace.get(Sheet, fight.combatants[0].id))
    exported = next(one for one in read_any(gm.send_everything()).records if isinstance(one, Fight))
    assert exported.combatants == fight.combatants[1:]
