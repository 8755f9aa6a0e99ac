"""The roster and the parts that all sheets share, in both systems."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtTest import QTest

from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.kit import flush_typing
from tests.gestures import click, find, last_toast, opened, pick, press, texts, type_in


@pytest.fixture(params=["cran", "d100"])
def screen(request, start, window):
    start(request.param)
    window.reveal(ScreenLink("characters"))
    return window.current_screen


def names(screen, role):
    return [one.name for one in screen.model.roster.rows if one.id and one.group == role]


def current(screen):
    return screen.workspace.get(Sheet, screen.sheet_id)


def drop(screen, path):
    data, none = QMimeData(), Qt.KeyboardModifier.NoModifier
    data.setUrls([QUrl.fromLocalFile(str(path))])
    event = QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, none)
    find(screen, "Portrait").dropEvent(event)


def test_a_new_character_is_named_by_typing_at_once(screen):
    pick(find(screen, "New"), "Blank character")
    QTest.keyClicks(screen.focusWidget(), "<b>Tom & Jerry")
    press("Return")
    assert names(screen, "party")[-1] == current(screen).name == "<b>Tom & Jerry"


@pytest.mark.parametrize("command", ["Quick foe…", "Object…"])
def test_typing_replaces_the_name_that_a_quick_form_starts_with(screen, window, command):
    pick(find(screen, "New"), command)
    QTest.keyClicks(opened(window).focusWidget(), "War dog")
    click(opened(window), "Add to the foes")
    assert current(screen).name == "War dog"


def test_looking_at_every_sheet_changes_none(screen):
    workspace = screen.workspace
    step = workspace.history.to_undo
    for heading in workspace.headings(Sheet, "party", "foe", "copy"):
        screen.reveal(heading.id)
        assert screen.sheet_id == heading.id
    flush_typing()
    assert workspace.history.to_undo == step


def test_only_section_titles_have_short_rows_after_the_list_changes(screen):
    pick(find(screen, "New"), "Blank character")
    heights = [screen.list.rowHeight(number) for number in range(len(screen.model.roster.rows))]
    assert [height < max(heights) for height in heights] == [not one.id for one in screen.model.roster.rows]


def test_a_blank_name_is_refused_and_put_back(screen):
    name = current(screen).name
    type_in(find(screen, "Name"), " ", enter=True)
    assert last_toast(screen) == "Name is missing."
    assert find(screen, "Name").text() == name


def test_one_undo_brings_back_a_deleted_character_in_its_place(screen, window):
    party, first = names(screen, "party"), current(screen)
    screen.list.setFocus()
    press("Del")
    assert names(screen, "party") == party[1:]
    assert current(screen).name == party[1]
    window.undo()
    assert (names(screen, "party"), current(screen)) == (party, first)


def test_a_duplicate_differs_only_in_id_and_name(screen):
    first = current(screen)
    pick(find(screen, "This character"), "Duplicate")
    assert current(screen) == replace(first, id=screen.sheet_id, name=f"{first.name} 2") != first


def test_a_character_moves_to_the_foes_and_back(screen):
    name = current(screen).name
    pick(find(screen, "This character"), "Move to the foes")
    assert name in names(screen, "foe")
    pick(find(screen, "This character"), "Move to the party")
    assert name in names(screen, "party")


def test_enter_opens_the_first_match_of_a_search(screen):
    foe = names(screen, "foe")[-1]
    type_in(screen.search, foe.upper(), enter=True)
    assert current(screen).name == foe
    type_in(screen.search, "nobody at all")
    assert "Nobody has that name" in texts(screen)


def test_a_players_copy_lists_no_foes(screen):
    workspace = screen.workspace
    with workspace.step("a pack", ScreenLink()) as step:
        step.put(replace(workspace.campaign.info, for_player=True))
    assert names(screen, "party")
    assert not names(screen, "foe")


def test_a_dropped_picture_is_stored_small(screen, tmp_path):
    picture = QImage(2000, 1000, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "face.png"))
    drop(screen, tmp_path / "face.png")
    assert QImage.fromData(screen.sheet_view.model.picture).size().toTuple() == (480, 240)


def test_a_file_that_is_no_picture_is_refused_by_name(screen, tmp_path):
    (tmp_path / "face.png").write_text("not a picture")
    drop(screen, tmp_path / "face.png")
    assert "“face.png” is not a picture" in last_toast(screen)
    assert not current(screen).portrait


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_an_empty_roster_offers_a_new_character(start, window, system):
    workspace = start(system, bare=True)
    window.reveal(ScreenLink("characters"))
    click(window, "New character")
    assert [one.name for one in workspace.sheets("party")] == ["New character"]


def test_the_shortcut_adds_a_character_whose_row_is_as_tall_as_the_others(screen):
    screen.list.setFocus()
    press("Ctrl+N")
    click(screen, "From nothing")
    assert current(screen).name == "New character"
    assert screen.list.rowHeight(screen.model.roster.number_of(screen.sheet_id)) == screen.list.rowHeight(1)
