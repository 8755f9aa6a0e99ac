"""How the library keeps the pictures of maps."""

import pytest
from sqlalchemy import event

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.ground.maps import OPEN_GROUND, GroundMap
from cran_desktop.rules.ground.state import Ground
from cran_desktop.storage import backups, history
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.shell.backup_list import BackupList
from cran_desktop.viewmodels.shell.backup_schedule import BackupSchedule
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.map_files import add_map, noise, picture
from tests.storage.libraries import describe, execute, put

LARGE = noise(side=350)


def stored(workspace):
    return [content for (content,) in execute(workspace.library.path, "SELECT content FROM picture")]


def swept(workspace):
    workspace.library.drop_unreachable_pictures()
    return stored(workspace)


def delete(workspace, record):
    with workspace.step("deleting", ScreenLink()) as step:
        step.delete(record)


def test_a_picture_is_stored_once_for_all_maps_and_copies_of_a_campaign(workspace, campaigns):
    maps = [add_map(workspace, LARGE), add_map(workspace, LARGE)]
    copy = campaigns.copy(workspace.campaign.info, "")
    assert copy.everything(GroundMap) == maps
    assert stored(copy) == [LARGE]
    assert execute(copy.library.path, "SELECT id FROM change WHERE length(body) > 1000") == []


def test_a_picture_stays_while_an_undo_or_a_redo_can_bring_its_map_back(workspace, monkeypatch):
    ground_map = add_map(workspace, LARGE)
    workspace.undo()
    assert (workspace.headings(GroundMap), swept(workspace)) == ([], [LARGE])
    workspace.redo()
    delete(workspace, ground_map)
    assert swept(workspace) == [LARGE]
    workspace.undo()
    assert workspace.everything(GroundMap) == [ground_map]

    workspace.redo()
    monkeypatch.setattr(history, "UNDOABLE_STEPS", 1)
    describe(workspace, "Much later")
    assert swept(workspace) == []


def test_an_unreachable_picture_goes_with_the_next_import_or_timed_backup(workspace, campaigns):
    for content in (picture(), picture("JPEG"), picture("JPEG")):
        add_map(workspace, content)
        workspace.undo()
        describe(workspace, f"No redo after {workspace.library.database.stamp}")
        assert stored(workspace) == [content]
    schedule = BackupSchedule(campaigns)
    schedule.back_up_if_changed("while in use")
    schedule.wait()
    assert stored(workspace) == []


def test_backups_share_a_picture_and_a_restore_brings_it_back(workspace, campaigns):
    add_map(workspace, LARGE)
    path = workspace.library.path
    made = [backups.make(path, "at start") for _ in range(3)]
    assert [one.read_bytes() for one in backups.folder_of(path).glob("pictures/*")] == [LARGE]
    assert sum(one.size for one in made) < len(LARGE) / 3
    execute(path, "DELETE FROM picture")
    schedule = BackupSchedule(campaigns)
    assert schedule.restore(made[0]) == 0
    schedule.wait()
    assert stored(campaigns.workspace) == [LARGE]


@pytest.mark.parametrize("backed_up", [True, False])
def test_a_rescue_has_the_pictures_from_before_and_after_the_last_backup(workspace, campaigns, backed_up):
    schedule = BackupSchedule(campaigns)
    add_map(workspace, LARGE)
    if backed_up:
        backups.make(schedule.path, "at start")
    add_map(workspace, picture())
    schedule.path.write_bytes(b"")
    schedule.look_at_file()
    BackupList(schedule).restore()
    schedule.wait()
    assert stored(campaigns.workspace) == [LARGE, picture()]


def test_no_picture_is_read_by_a_start_a_list_or_a_step(workspace, open_library):
    put(workspace, Fight(id="f", name="Raid", ground=Ground(on=True, map=add_map(workspace, LARGE).id)))
    library = open_library()
    statements = []
    with library.database.reading() as session:
        event.listen(session.get_bind(), "before_cursor_execute", lambda *call: statements.append(call[2]))
    again = Campaigns(library).workspace
    (listed,) = again.headings(GroundMap)
    with again.step("a step", ScreenLink()) as step:
        again.put_scene(step, again.scene("f").with_fight(round=2))
    assert statements
    assert [one for one in statements if "picture" in one] == []
    assert library.picture(listed.group).content == LARGE


def test_a_fight_whose_map_is_gone_is_on_open_ground_until_it_is_back(workspace):
    ground_map = add_map(workspace, picture())
    put(workspace, Fight(id="f", name="Raid", ground=Ground(on=True, map=ground_map.id)))
    delete(workspace, ground_map)
    assert workspace.scene("f").map == OPEN_GROUND
    workspace.undo()
    assert workspace.scene("f").map == ground_map
