"""What a newer starter offers to a campaign that the first release made, and to one of today's."""

import shutil
from pathlib import Path

import pytest

from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.exchange.files.contents import check_references
from cran_desktop.exchange.starter_updates import pieces
from cran_desktop.exchange.starter_updates.pieces import Piece, pieces_of, starter_pieces
from cran_desktop.rules.combat import sides, turn_order
from cran_desktop.rules.combat.fight import PARTY, Fight
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.equipment import Gear
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.starter_receipt import StarterReceipt
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign import starter_updates
from cran_desktop.viewmodels.campaign.starter_updates import StarterReview, decline, notice, why_no_updates
from cran_desktop.viewmodels.files.exports import export_whole_campaign
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.saved_formats.starters import ASHEN_MARCHES, PORT_MERIDIAN, open_old_starter


@pytest.fixture
def old(open_library, tmp_path):
    return lambda name: open_old_starter(open_library, tmp_path, name)


def everything(workspace):
    return [
        one for kind in (Entry, Sheet, GroundMap, Fight, StarterReceipt) for one in workspace.everything(kind)
    ]


def prints(found):
    return {key: piece.fingerprint for key, piece in found.items()}


def standings(review):
    return {key: section.key for section in review.sections for key in section.keys}


def line(review, key):
    return next(
        one for each in review.sections for lines in each.lists.values() for one in lines if one.key == key
    )


def edit(workspace, put=(), delete=()):
    with workspace.step(message("test", "an edit"), ScreenLink()) as step:
        step.put(*put)
        step.delete(*delete)


def assert_whole(workspace):
    records = everything(workspace)
    check_references(records, workspace.campaign)
    fights = workspace.everything(Fight)
    fighting = {one.id for fight in fights for one in fight.combatants}
    assert {one.id for one in workspace.sheets("copy")} <= fighting <= {one.id for one in records}
    assert {one.ground.map for one in fights} <= {"", *(one.id for one in workspace.everything(GroundMap))}


@pytest.mark.parametrize("name", [ASHEN_MARCHES, PORT_MERIDIAN])
def test_an_untouched_campaign_becomes_todays_starter_in_one_step_and_only_when_asked(old, name):
    workspace = old(name).workspace
    before = everything(workspace)
    party = workspace.sheets("party")
    review = StarterReview(workspace)
    assert "new and" in notice(workspace)
    assert [one.key for one in review.sections] == ["new", "changed"]
    assert (everything(workspace), workspace.history.to_undo) == (before, None)

    review.take()
    assert prints(pieces_of(everything(workspace))) == prints(starter_pieces(workspace.system))
    assert (workspace.sheets("party"), notice(workspace), StarterReview(workspace).sections) == (
        party,
        "",
        [],
    )
    assert_whole(workspace)

    workspace.undo()
    assert (everything(workspace), workspace.history.to_undo) == (before, None)
    assert notice(workspace)


@pytest.mark.parametrize("name", ["cran without a party", "d100 without a party"])
def test_a_campaign_without_the_ready_characters_gets_the_fights_without_them(old, name):
    workspace = old(name).workspace
    review = StarterReview(workspace)
    assert "kept" not in standings(review).values()
    review.take()
    fights = workspace.everything(Fight)
    assert all(one.ground.map for one in fights)
    assert [one for fight in fights for one in fight.combatants if one.side == PARTY] == []
    assert (workspace.sheets("party"), StarterReview(workspace).sections) == ([], [])
    assert_whole(workspace)


@pytest.mark.parametrize(
    ("name", "entry", "retired", "foe", "gone", "needed", "needing"),
    [
        (
            ASHEN_MARCHES,
            "mending-draught",
            "spear",
            "dragon",
            "shaft-spider",
            "burn-salve",
            "reaver-firebrand",
        ),
        (PORT_MERIDIAN, "pistol", "rifle", "mercenary", "riot-officer", "boathook", "wrecker"),
    ],
)
def test_what_the_gm_changed_played_or_deleted_stays_so(
    old, name, entry, retired, foe, gone, needed, needing
):
    workspace = old(name).workspace
    entries = workspace.campaign.entries
    played, tuned = (workspace.scene(one.id) for one in workspace.everything(Fight)[:2])
    copy = next(one for one in tuned.sheets.values() if one.role == "copy")
    own = [
        entries[entry].but(price=1),
        entries[retired].but(retired=True),
        workspace.get(Sheet, foe).but(notes="Mine."),
        turn_order.start(played).fight,
        copy.but(name="Snaggle"),
    ]
    unwanted = [workspace.get(Sheet, gone), entries[needed]]
    holders = [one for one in workspace.sheets("party") if any(item.entry == needed for item in one.items)]
    edit(workspace, [*own, *(one.without_item(needed) for one in holders)], unwanted)

    review = StarterReview(workspace)
    kept = {key for key, standing in standings(review).items() if standing == "kept"}
    assert kept == {Piece(one).key for one in (*own[:-1], tuned.fight)}
    assert line(review, f"character/{needing}").flag == f"Needs what you deleted: {entries[needed].name}."
    review.tick(kept, True)
    review.take()
    assert [workspace.find(type(one), one.id) for one in own] == own
    assert [workspace.find(type(one), one.id) for one in unwanted] == [None, None]
    assert (workspace.find(Sheet, needing), workspace.get(Fight, tuned.fight.id)) == (None, tuned.fight)
    assert_whole(workspace)

    again = StarterReview(workspace)
    assert again.ticked == set()
    again.tick([f"character/{needing}"], True)
    assert again.ticked == {f"character/{needing}", f"entry/{needed}"}
    again.take()
    assert workspace.campaign.entries[needed].name == entries[needed].name
    assert_whole(workspace)


def test_a_fight_brings_what_it_needs_and_goes_with_it(old):
    workspace = old(ASHEN_MARCHES).workspace
    edit(workspace, delete=[workspace.get(Sheet, "maud-harrow")])
    review = StarterReview(workspace)
    raid = "fight/the-raid-on-wether-fold"
    review.tick(["entry/hoofed"], False)
    assert review.ticked.isdisjoint([raid, "character/horse"])
    review.tick(set(review.ticked), False)
    with pytest.raises(Refusal, match="Nothing is ticked"):
        review.take()
    review.tick([raid], True)
    assert review.ticked == {raid, "map/wether-fold", "entry/hoofed", "entry/fire-pot", "entry/lance"}
    review.take()
    scene = workspace.scene("the-raid-on-wether-fold")
    assert (scene.map.name, len(scene.circles) - len(sides.foes_of(scene))) == ("Wether Fold", 5)
    assert workspace.campaign.entries["mending-draught"].effects == ()


def test_the_gms_own_names_and_ids_are_respected(old):
    workspace = old(ASHEN_MARCHES).workspace
    horse = workspace.get(Sheet, "wolf").but(id="mine", name="horse")
    edit(workspace, [horse, Gear(id="hoofed", name="Hoof pick")])
    review = StarterReview(workspace)
    assert standings(review)["entry/hoofed"] == "kept"
    assert standings(review).keys().isdisjoint(["character/warhorse", "fight/the-raid-on-wether-fold"])

    edit(workspace, delete=[workspace.campaign.entries["hoofed"]])
    with pytest.raises(Refusal, match="has changed since"):
        review.take()
    review = StarterReview(workspace)
    assert line(review, "character/horse").flag == "You have one of this name."
    assert "character/horse" not in review.ticked


def test_a_change_is_told_in_words(old):
    review = StarterReview(old(ASHEN_MARCHES).workspace)
    assert line(review, "entry/mending-draught").detail.startswith(
        "When used: heals 1d4; Used up no → yes; D"
    )
    assert line(review, "entry/backpack").detail == "Holds 0 kg → 20 kg"
    assert "entry/backpack" in review.ticked
    assert line(review, "entry/rockfall").detail == (
        "Area: circle 2 m, stays as rubble (those in it have Bad footing, slow going yes)"
    )
    assert line(review, "character/shaft-spider").detail.startswith(
        "Body: Eight legs; Fangs (Damage 1d6+2 → 1d6+1;"
    )
    assert line(review, "fight/ambush-at-tallow-ford").detail.startswith("Now on its own ground")


def test_declining_lasts_and_travels_and_the_list_can_still_be_had(old, open_library, tmp_path):
    workspace = old(PORT_MERIDIAN).workspace
    before = everything(workspace)
    decline(workspace)
    campaigns = Campaigns(open_library("old"))
    workspace = campaigns.workspace
    (receipt,) = workspace.everything(StarterReceipt)
    assert (notice(workspace), everything(workspace)) == ("", [*before, receipt])
    assert "entry/hand-grenade" in StarterReview(workspace).ticked
    export_whole_campaign(workspace, tmp_path / "all.cranpack")
    assert receipt in read_any(tmp_path / "all.cranpack").records
    assert campaigns.copy(workspace.campaign.info, "").everything(StarterReceipt) == [receipt]


def test_a_later_starter_is_offered_by_the_receipt_alone(start, monkeypatch):
    workspace = start("cran")
    assert (notice(workspace), StarterReview(workspace).sections) == ("", [])
    entries = workspace.campaign.entries
    edit(workspace, [entries["net"].but(price=1), entries["rope"].but(price=1)], [entries["hartshorn"]])
    later = dict(starter_pieces(workspace.system))
    later |= pieces_of(
        [Gear(id="kite", name="Kite"), *(entries[one].but(weight=9) for one in ("net", "lance"))]
    )
    raid = later["fight/the-raid-on-wether-fold"]
    later[raid.key] = Piece(raid.record.but(notes="Rewritten."), raid.copies)
    for module in (pieces, starter_updates):
        monkeypatch.setattr(module, "starter_pieces", lambda system: later)
        monkeypatch.setattr(module, "starter_digest", lambda system: "later")

    assert notice(workspace).endswith("1 new and 2 changed.")
    assert standings(StarterReview(workspace)) == {
        "entry/kite": "new",
        "entry/lance": "changed",
        raid.key: "changed",
        "entry/hartshorn": "deleted",
        "entry/net": "kept",
    }


def test_only_a_gms_campaign_from_a_starter_has_updates(start):
    bare = start("cran", bare=True)
    edit(bare, [starter_pieces(bare.system)["entry/sword"].record])
    players = start("d100")
    edit(players, [players.campaign.info.but(for_player=True)])
    for workspace in (bare, players):
        assert (notice(workspace), StarterReview(workspace).sections) == ("", [])
        assert "made from a starter" in why_no_updates(workspace)


def test_a_campaign_that_has_lost_most_of_the_starter_gets_none_of_that_back_unasked(open_library, tmp_path):
    (tmp_path / "library").mkdir()
    shutil.copy(Path(__file__).parents[2] / "saved_formats" / "1" / "library.sqlite", tmp_path / "library")
    campaigns = Campaigns(open_library())
    for info in campaigns.listed():
        workspace = campaigns.open(info)
        sheets = workspace.everything(Sheet)
        review = StarterReview(workspace)
        deleted = {key for key, standing in standings(review).items() if standing == "deleted"}
        review.take()
        assert len(deleted) > 100
        assert deleted.isdisjoint(pieces_of(everything(workspace)))
        assert all(workspace.get(Sheet, one.id) == one for one in sheets if one.role != "foe")
        assert_whole(workspace)
