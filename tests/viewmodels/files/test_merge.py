from dataclasses import replace

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.body import Injury, Wounds
from cran_desktop.rules.cran.character import edits
from cran_desktop.rules.cran.character.purchase import Basket
from cran_desktop.rules.d100.session import experience
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.records import Portrait
from cran_desktop.storage import log
from cran_desktop.storage.failures import LibraryFailure
from cran_desktop.viewmodels.draft import new_stamp
from tests.kit import with_thing
from tests.pictures import png
from tests.post import conflicts, flags, told

HURT = Wounds(general=3, injuries=(Injury(location="left arm", damage=3),))


def award(person, exp):
    person.put(person.sheet.with_history(new_stamp(), "award", message("test.award", "A good evening"), exp))


def buy_level(person, skill):
    person.put(Basket(person.campaign, person.sheet).stepped(skill, 1).bought(new_stamp()))


def take(person, entry_id, quantity=1):
    person.put(with_thing(person.campaign, person.sheet, entry_id, quantity=quantity))


def practise(person, hours):
    outcome = experience.award(person.campaign, person.sheet, [("deception", "")], "work", hours, new_stamp())
    person.put(outcome.fighters[0].sheet)


@pytest.fixture
def awarded(pair):
    gm, player = pair()
    award(gm, 100)
    player.receive(gm.send())
    return gm, player


def test_purchases_from_home_arrive_and_wounds_and_loot_from_the_table_stay(awarded):
    gm, player = awarded
    buy_level(player, "priest")
    player.earn(-5)
    gm.edit(wounds=HURT)
    take(gm, "dagger")
    gm.earn(30)
    model = gm.receive(player.send())
    assert told(model) == {"Priest": "level 2 → level 3, for 6 exp", "Money": "42 → 37 (−5)"}
    assert (gm.sheet.skills["priest"], gm.sheet.wounds, gm.sheet.money) == (3, HURT, 37)
    assert gm.item("dagger")
    assert [deed.text for deed in gm.sheet.history if deed.kind == "purchase"] == ["Priest 2 → 3"]
    assert model.verdict().legal


def test_a_rejected_purchase_leaves_no_line_of_history_and_is_taken_back_at_home(awarded):
    gm, player = awarded
    buy_level(player, "priest")
    buy_level(player, "physician")
    gm.receive(player.send(), Priest="ours")
    assert [deed.text for deed in gm.sheet.history if deed.kind == "purchase"] == ["Physician 2 → 3"]
    assert list(told(player.receive(gm.send()))) == ["Priest"]
    assert player.sheet == gm.sheet


def test_importing_twice_changes_nothing(awarded):
    gm, player = awarded
    player.earn(-5)
    gm.earn(7)
    gm.receive(path := player.send())
    again = gm.look_at(path)
    assert again.merge.is_old
    assert again.changes == []


def test_a_file_that_was_overtaken_by_a_later_one_changes_nothing(pair):
    gm, player = pair()
    player.earn(-2)
    first = player.send()
    player.earn(-3)
    gm.receive(player.send())
    gm.receive(first)
    assert gm.sheet.money == 12 - 5


def test_two_files_in_a_row_count_each_coin_once(pair):
    gm, player = pair()
    for _ in range(2):
        player.earn(-2)
        gm.earn(10)
        gm.receive(player.send())
    assert gm.sheet.money == 12 - 4 + 20


def test_files_that_cross_in_the_post_round_after_round_count_each_coin_once(pair):
    gm, player = pair()
    for _ in range(6):
        gm.earn(100)
        player.earn(-1)
        from_table, from_home = gm.send(), player.send()
        gm.receive(from_home)
        player.receive(from_table)
    assert gm.sheet.money == player.sheet.money == 12 + 6 * 99


def test_supplies_used_at_the_table_and_bought_at_home_add_up(pair):
    gm, player = pair()
    gm.edit_item("days-rations", quantity=1)
    take(player, "days-rations", 5)
    gm.receive(player.send())
    assert gm.item("days-rations").quantity == 3 - 2 + 5


def test_using_up_more_than_there_was_is_a_conflict(pair):
    gm, player = pair()
    gm.edit_item("days-rations", quantity=0)
    player.edit_item("days-rations", quantity=1)
    assert conflicts(gm.look_at(player.send())) == [gm.campaign.name_of("days-rations")]


def test_a_thing_sold_at_home_and_shattered_at_the_table_is_asked_about(pair):
    gm, player = pair()
    gm.edit_item("mace", shattered=True)
    player.put(player.sheet.without_item("mace"))
    model = gm.look_at(player.send())
    assert model.changes[0].options == {"ours": "in the right hand, shattered", "theirs": "none"}
    with pytest.raises(Refusal, match="1 conflict still to settle"):
        model.apply()


@pytest.mark.parametrize(
    ("answer", "notes"), [("ours", "Old\nTable"), ("theirs", "Old\nHome"), ("both", "Old\nTable\nHome")]
)
def test_notes_changed_on_both_sides_are_asked_about_once(pair, answer, notes):
    gm, player = pair()
    gm.edit(notes="Old")
    player.receive(gm.send())
    gm.edit(notes="Old\nTable")
    player.edit(notes="Old\nHome")
    gm.receive(player.send(), Notes=answer)
    assert conflicts(player.receive(gm.send())) == []
    assert gm.sheet.notes == player.sheet.notes == notes


@pytest.mark.parametrize(
    ("notes", "words"),
    [
        ("Rope\nOil\nSalt", "adds “Salt”"),
        ("Rope\nSalt", "says “Salt” in place of “Oil”"),
        ("Rope", "no longer says “Oil”"),
        ("Oil\nRope", "the same lines, rearranged"),
    ],
)
def test_a_change_to_the_notes_says_what_comes_and_what_goes(pair, notes, words):
    gm, player = pair()
    gm.edit(notes="Rope\nOil")
    player.receive(gm.send())
    player.edit(notes=notes)
    assert told(gm.look_at(player.send())) == {"Notes": words}


def test_two_things_never_end_up_in_one_hand(pair):
    gm, player = pair()
    for person, weapon in ((gm, "dagger"), (player, "spear")):
        person.edit_item("mace", place="pack")
        take(person, weapon)
        person.edit_item(weapon, place="right hand")
    gm.receive(player.send())
    assert (gm.item("dagger").place, gm.item("spear").place) == ("right hand", "pack")


def test_what_only_a_gm_may_do_is_flagged_at_the_table_and_not_at_home(pair):
    gm, player = pair()
    gm.edit(wounds=HURT)
    assert flags(player.receive(gm.send())) == {}
    award(player, 50)
    player.edit(attributes=replace(player.sheet.attributes, ST=15), wounds=Wounds(), overrides={"HP": 40})
    model = gm.look_at(player.send())
    assert flags(model) == {
        "Strength": "Changed after creation",
        "HP, set by hand": "The GM's to set",
        "Wounds": "Changed away from the table",
        "Award": "Not granted at the table",
    }
    assert model.state().verdict.legal
    assert set(model.answers.values()) == {"ours"}
    model.accept_all()
    assert not model.state().verdict.legal


def test_a_gift_from_the_gm_reaches_home_with_the_points_that_pay_for_it(pair):
    gm, player = pair()
    wanted = replace(gm.sheet, attributes=replace(gm.sheet.attributes, ST=14))
    gm.put(edits.Edit(gm.campaign, gm.sheet, wanted).apply("A blessing", new_stamp()))
    assert player.receive(gm.send()).verdict().legal
    assert player.sheet == gm.sheet


def test_a_new_character_with_awards_of_their_own_is_pointed_out(pair):
    gm, player = pair()
    award(player, 50)
    player.put(replace(player.sheet, id="newcomer"))
    player.who = "newcomer"
    assert [one.title for one in gm.look_at(player.send()).brought if one.flag] == ["Award"]


@pytest.mark.parametrize(("before", "table", "home"), [(0.1, 0.2, 0.3), (0.4, 0.4, 0.4), (0.9, 0.2, 0.3)])
def test_hours_from_both_sides_are_worth_what_they_would_be_on_one_sheet(pair, before, table, home):
    gm, player = pair("d100")
    per_point = experience.hours_for_a_point(gm.campaign, "work")
    before, table, home = (int(share * per_point) for share in (before, table, home))
    practise(gm, before)
    player.receive(gm.send())
    practise(gm, table)
    practise(player, home)
    model = gm.look_at(player.send())
    model.answers = {one.part: "theirs" for one in model.changes}
    model.apply()
    practice = gm.sheet.practice_of("deception")
    assert (practice.points, practice.hours["work"]) == divmod(before + table + home, per_point)
    assert flags(model)["Deception"] == "Not granted at the table"


def test_a_character_from_another_version_of_the_campaign_loses_nothing(pair):
    gm, player = pair()
    player.put(replace(player.campaign.entries["dagger"], id="kris", name="Kris"))
    take(player, "kris")
    gm.edit_entry("mace", price=999)
    gm.put(gm.campaign.with_house_rule("starting_chp", 10).info)
    model = gm.look_at(player.send())
    offers = {one.entry.id: one for one in model.offers}
    assert offers["kris"].is_new
    assert offers["mace"].text.startswith("Mace (weapon): Price 999 → ")
    assert [line.split(": ")[1].split()[0] for line in model.rules] == ["10"]
    assert not model.verdict().legal
    model.taken.clear()
    model.apply()
    assert gm.item("kris")
    assert gm.campaign.entries["kris"].retired
    assert gm.campaign.entries["mace"].price == 999


def test_an_import_is_one_step_that_undo_takes_back_whole(pair):
    gm, player = pair()
    player.put(replace(player.campaign.entries["dagger"], id="kris"), Portrait(id="face", image=png()))
    take(player, "kris")
    player.edit(portrait="face", money=0)
    before, path = gm.sheet, player.send()
    gm.receive(path)
    assert gm.workspace.find(Portrait, gm.sheet.portrait).image == png()
    gm.workspace.undo()
    assert (gm.sheet, gm.workspace.lines(LogFilter())) == (before, [])
    assert "kris" not in gm.campaign.entries
    gm.receive(path)
    assert gm.sheet == player.sheet


@pytest.mark.parametrize("what", ["character", "pack"])
def test_an_import_or_update_that_fails_half_way_changes_nothing(pair, person, monkeypatch, what):
    gm, player = pair()
    gm.edit_entry("mace", price=999)
    gm.earn(5)
    before = (player.sheet, player.campaign.entries, player.campaign.info)

    def fail(*_):
        raise LibraryFailure("The disk is full.")

    monkeypatch.setattr(log, "add", fail)
    take_in, path = (player.receive, gm.send()) if what == "character" else (player.update, gm.send_pack())
    with pytest.raises(Refusal, match="disk is full"):
        take_in(path)
    restarted = person("player", player.who)
    assert (restarted.sheet, restarted.campaign.entries, restarted.campaign.info) == before


def test_money_is_asked_about_when_the_common_past_was_undone(pair):
    gm, player = pair()
    player.earn(-2)
    gm.receive(player.send())
    player.receive(gm.send())
    gm.workspace.undo()
    gm.earn(50)
    player.earn(-1)
    assert conflicts(gm.look_at(player.send())) == ["Money"]


def test_an_old_file_can_bring_back_what_was_lost(pair):
    gm, _ = pair()
    before, path = gm.sheet, gm.send()
    gm.edit(items=(), money=0)
    assert gm.look_at(path).merge.is_old
    model = gm.look_at(path, whole=True)
    model.accept_all()
    model.apply()
    assert gm.sheet == before


def test_a_file_that_was_edited_by_hand_is_not_taken_for_the_one_imported_before(pair):
    gm, player = pair()
    gm.receive(path := player.send())
    path.write_text(path.read_text(encoding="utf-8").replace('"ST": 12', '"ST": 16', 1), encoding="utf-8")
    assert flags(gm.look_at(path)) == {"Strength": "Changed after creation"}


def test_a_d100_newcomer_is_told_by_scores_and_ratings(pair):
    gm, player = pair("d100")
    player.put(replace(player.sheet, id="newcomer", terms=player.sheet.terms[:1] * 3))
    player.who = "newcomer"
    arrival = gm.look_at(player.send())
    assert arrival.glance["Characteristics"].startswith("Agility 64 · Dexterity 50")
    assert arrival.glance["Characteristics"].endswith("Age 30 · The d10s: 8, 7, 9, 5, 6, 7, 8, 2, 5")
    assert arrival.glance["Best skills"].startswith("Acting 98 · Disguise 83")
    assert [one.options["theirs"] for one in arrival.brought if one.title == "Careers"] == ["Actor × 3"]
