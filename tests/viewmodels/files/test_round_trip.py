"""Two libraries, and a character who goes round between them twice."""

from dataclasses import replace
from random import Random

import pytest

from cran_desktop.rules.combat import play, sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Pending, Scene
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import creation, points
from cran_desktop.rules.cran.character.purchase import Basket
from cran_desktop.rules.d100.character import creation as d100_creation
from cran_desktop.rules.d100.character.sheet import CareerTerm
from cran_desktop.rules.d100.entries import Gear
from cran_desktop.rules.d100.session import experience
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.draft import new_id, new_stamp
from tests.kit import with_one_off, with_thing


class Cran:
    shopping, loot = ("hand-bell", "waterskin"), ("dagger", "mace")

    def create(self, campaign, sheet):
        sheet = (
            Basket(campaign, creation.with_attribute(sheet, "ST", 12))
            .stepped("priest", 1)
            .bought(new_stamp())
        )
        return creation.finish(campaign, sheet, new_stamp())

    def take(self, campaign, sheet, entry_id):
        return with_thing(campaign, sheet, entry_id)

    def award(self, campaign, sheet):
        return sheet.with_history(
            new_stamp(), "award", message("test.award", "Rated 4"), points.award(campaign, sheet, 4)
        )

    def improve(self, campaign, sheet):
        return Basket(campaign, sheet).stepped("priest", 1).bought(new_stamp())

    def wounds(self, sheet):
        return sheet.wounds.general

    def check_progress(self, campaign, sheet):
        assert sheet.skills == {"priest": 3}
        assert points.exp(campaign, sheet).spent == 12


class D100:
    shopping, loot = ("sketchbook", "mobile-phone"), ("sword-cane", "evening-clothes")

    def create(self, campaign, sheet):
        sheet = d100_creation.with_rest_spread(
            campaign, d100_creation.with_dice_rolled(campaign, sheet, Random(1))
        )
        sheet = d100_creation.with_culture(campaign, sheet, "lantern-quarter")
        return replace(d100_creation.with_terms(sheet, (CareerTerm(career="painter"),)), finished=True)

    def take(self, campaign, sheet, entry_id):
        return with_thing(campaign, sheet, entry_id)

    def award(self, campaign, sheet):
        hours = 2 * experience.hours_for_a_point(campaign, "work")
        return (
            experience.award(campaign, sheet, [("deception", "")], "work", hours, new_stamp())
            .fighters[0]
            .sheet
        )

    def improve(self, campaign, sheet):
        return with_one_off(campaign, sheet, Gear(id=new_id(), name="Easel"), new_id())

    def wounds(self, sheet):
        return sheet.damage

    def check_progress(self, campaign, sheet):
        assert sheet.practice_of("deception").points == 4
        assert [one.own.name for one in sheet.items if one.own] == ["Easel", "Easel"]


def fight(gm):
    workspace = gm.workspace
    scene = sides.join(
        Scene(workspace.system, gm.campaign, Fight(id=new_id(), name="Ambush")), gm.sheet, PARTY
    )
    scene = turn_order.start(sides.join_copies(scene, workspace.sheets("foe")[0], 1, FOES, new_id))
    blow = Pending(who=gm.who, harm=Harm(amount=2, ignores_armour=True))
    with workspace.step("a fight", ScreenLink()) as step:
        workspace.put_scene(step, turn_order.finish(play.advance(scene, blow, Random(1), roll_all=True)))


@pytest.mark.parametrize(("system", "game"), [("cran", Cran()), ("d100", D100())])
def test_nothing_is_lost_on_either_side_in_two_rounds(person, system, game):
    gm, player = person("gm", "ansa"), person("player", "ansa")
    gm.campaigns.start(SYSTEMS[system])
    player.join(gm.send_pack())
    player.put(game.create(player.campaign, SYSTEMS[system].sheet_type(id="ansa", name="Ansa", money=20)))
    assert gm.receive(player.send()).verdict().legal

    for evening in range(2):
        fight(gm)
        gm.put(game.award(gm.campaign, game.take(gm.campaign, gm.sheet, game.loot[evening])))
        gm.earn(100)
        player.receive(gm.send())
        assert player.sheet == gm.sheet

        player.put(
            game.improve(player.campaign, game.take(player.campaign, player.sheet, game.shopping[evening]))
        )
        player.edit(money=player.sheet.money - 7, notes=f"{player.sheet.notes}Evening {evening}.")
        gm.edit(money=gm.sheet.money + 1, description=f"Wanted in {evening + 2} towns")
        gm, player = person("gm", "ansa"), person("player", "ansa")
        assert gm.receive(player.send()).verdict().legal

    player.receive(gm.send())
    sheet = gm.sheet
    assert player.sheet == sheet
    assert (sheet.money, sheet.notes, sheet.description) == (208, "Evening 0.Evening 1.", "Wanted in 3 towns")
    assert {one.entry for one in sheet.items} - {""} == {*game.shopping, *game.loot}
    assert game.wounds(sheet) == 4
    assert sum(one.kind == "award" for one in sheet.history) == 2
    game.check_progress(gm.campaign, sheet)
