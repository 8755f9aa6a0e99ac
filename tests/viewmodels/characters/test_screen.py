"""The Characters screen's view-model, in both systems."""

import pytest

from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.characters.screen import Characters
from tests.viewmodels.characters.sheets import hand_to_a_player, undo_name


@pytest.fixture(params=["cran", "d100"])
def screen(request, start, preferences):
    model = Characters(start(request.param), preferences)
    model.workspace.changed.connect(lambda _: model.refresh())
    model.refresh()
    return model


def ids(screen, role):
    return [one.id for one in screen.workspace.headings(Sheet, role)]


def test_it_opens_at_the_first_of_the_party_and_next_time_where_it_was_left(screen, preferences):
    assert screen.state().sheet_id == ids(screen, "party")[0]
    screen.open(ids(screen, "foe")[1])
    later = Characters(screen.workspace, preferences)
    later.refresh()
    assert later.sheet_id == ids(screen, "foe")[1]


def test_a_search_leaves_the_sheet_open_and_a_new_sheet_ends_the_search(screen):
    first = screen.sheet_id
    screen.search("nobody at all")
    assert (screen.state().nobody_matches, screen.sheet_id, screen.first_match) == (True, first, "")
    screen.create("foe")
    assert (screen.state().query, screen.sheet_id) == ("", ids(screen, "foe")[-1])
    assert undo_name(screen) == "adding a foe"


def test_the_next_sheet_takes_the_place_of_a_deleted_one(screen):
    _, second, third, *_ = screen.workspace.headings(Sheet, "party")
    screen.open(second.id)
    assert screen.delete() == f"{second.name} is deleted. Undo brings the sheet back."
    assert (screen.sheet_id, undo_name(screen)) == (third.id, f"deleting {second.name}")


def test_a_copy_in_a_fight_can_be_kept_as_a_foe_but_not_moved_or_deleted(screen):
    copy = ids(screen, "copy")[0]
    screen.open(copy)
    assert (screen.duplicate_text, screen.moves(), screen.delete()) == ("Keep as a foe", [], "")
    assert screen.why_not_delete == "Remove it on the Fight screen."
    screen.duplicate()
    assert (screen.sheet_id in ids(screen, "foe"), copy in ids(screen, "copy")) == (True, True)


def test_a_move_is_one_named_step(screen):
    name = screen.workspace.get(Sheet, screen.sheet_id).name
    [move] = screen.moves()
    move.run()
    assert (screen.sheet_id in ids(screen, "foe"), undo_name(screen)) == (True, f"moving {name} to the foes")


def test_a_player_can_neither_open_a_foe_nor_make_one_of_a_character(screen):
    foe = ids(screen, "foe")[0]
    screen.open(foe)
    hand_to_a_player(screen.workspace)
    screen.open(foe)
    assert screen.sheet_id in ids(screen, "party")
    assert screen.moves() == []
