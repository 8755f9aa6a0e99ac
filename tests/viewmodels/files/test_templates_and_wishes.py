"""Templates and wish lists between a GM's library and a player's."""

from dataclasses import replace

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.templates import Template
from cran_desktop.rules.model.wishes import Wish
from cran_desktop.viewmodels.characters.new_character import NewCharacter
from cran_desktop.viewmodels.characters.new_template import NewTemplate
from tests.kit import with_thing
from tests.post import flags, told


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_gms_template_reaches_the_player_without_what_is_or_becomes_secret(pair, system):
    gm, player = pair(system)
    gear = gm.workspace.system.entry_type("gear")
    gm.put(gear(id="zz-key", name="Zed key", secret=True), gear(id="zz-map", name="Zed map"))
    sheet = with_thing(gm.campaign, with_thing(gm.campaign, gm.sheet, "zz-key"), "zz-map")
    gm.put(replace(sheet, notes="Zed is the traitor."))
    form = NewTemplate(gm.workspace, gm.who)
    assert "not for sale: Zed key." in form.preview().cuts
    with pytest.raises(Refusal, match="Name is missing"):
        form.save(" ", "")
    form.save("Old hand", "Seen it all.")
    assert form.naming("old HAND ").ok_text == "Replace it"
    form.save("Old hand", "Seen most of it.")
    [template] = [one for one in gm.campaign.offered(Template) if one.name == "Old hand"]
    assert template.kit[-1].entry == "zz-map"

    gm.edit_entry("zz-map", secret=True)
    gm.edit_entry(gm.campaign.offered(Template)[0].id, name="Zed's chosen", secret=True)
    pack = gm.send_pack()
    assert "Zed" not in pack.read_text(encoding="utf-8")
    assert "zz-" not in pack.read_text(encoding="utf-8")
    assert player.update(pack)["New"] == ["Old hand (template)"]
    choice = NewCharacter(player.workspace)
    choice.choose(template.id)
    made = choice.take()
    assert (made.description, made.items[0].entry) == ("Seen most of it.", template.kit[0].entry)
    assert choice.take().id != made.id


@pytest.mark.parametrize(
    ("system", "first", "second", "word"),
    [("cran", "spy", "smith", "level"), ("d100", "chess", "law", "rating")],
)
def test_wishes_from_both_sides_merge_and_keep_no_secret_skill_alive(pair, system, first, second, word):
    gm, player = pair(system)
    player.edit(wishes=(Wish(skill=first, level=70),))
    gm.edit(wishes=(Wish(skill=second, level=60),))
    arrival = gm.receive(player.send())
    assert told(arrival) == {f"Wish for {first.capitalize()}": f"added ({word} 70)"}
    assert flags(arrival) == {}
    player.receive(gm.send())
    assert (
        set(player.sheet.wishes)
        == set(gm.sheet.wishes)
        == {Wish(skill=first, level=70), Wish(skill=second, level=60)}
    )

    gm.put(gm.workspace.system.entry_type("skill")(id="zz-lore", name="Zed lore", secret=True))
    gm.edit(wishes=(*gm.sheet.wishes, Wish(skill="zz-lore", level=3)))
    path = gm.send()
    assert "zz-lore" not in path.read_text(encoding="utf-8")
    player.receive(path)
    player.edit(wishes=(Wish(skill=first, level=75),))
    gm.receive(player.send())
    assert {one.skill: one.level for one in gm.sheet.wishes} == {first: 75, "zz-lore": 3}
