from cran_desktop.rules.combat import fog, movement
from cran_desktop.rules.combat.fight import PARTY, Fight
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.ground.state import Ground
from cran_desktop.viewmodels.campaign.contents import sections
from cran_desktop.viewmodels.campaign.maps import Maps
from cran_desktop.viewmodels.ground.tool import Pointer
from cran_desktop.viewmodels.shell.search import search_everything
from tests.rules.ground.fields import field, wall
from tests.storage.libraries import put


def test_maps_are_added_named_copied_and_searched(start):
    maps = Maps(start(bare=True))
    maps.add_blank()
    maps.rename(" Tavern ")
    maps.resize(width=12)
    maps.duplicate()
    assert maps.facts().name == "Tavern 2"
    assert maps.facts().summary == "12 × 30 m · No fight uses it yet: choose it on the Fight screen"
    maps.search("2")
    assert [row.cells for row in maps.rows()] == [("Tavern 2",)]


def test_deleting_a_map_says_which_fights_used_it(start):
    workspace = start(bare=True)
    put(workspace, GroundMap(id="inn", name="Inn"))
    put(
        workspace,
        *(Fight(id=name, name=name, ground=Ground(map="inn")) for name in ("Brawl", "Raid", "Fire")),
    )
    maps = Maps(workspace)
    maps.refresh()
    assert maps.facts().summary == "No edges · Used by “Brawl”, “Raid” and “Fire”"
    assert maps.delete() == (
        "“Inn” is deleted, which leaves “Brawl”, “Raid” and “Fire” on open ground. Undo brings it back."
    )
    maps.refresh()
    assert maps.list_state().is_empty


def test_taking_a_wall_away_shows_who_stood_behind_it(start):
    workspace = start(bare=True)
    scene = field((3, 3), (9, 3), walls=[wall((6, -50), (6, 50))])
    scene = movement.with_map_changed(scene, scene.map.but(id="yard"))
    scene = fog.with_fog(scene.with_combatant("Ansa", side=PARTY), "by sight")
    put(workspace, scene.map, scene.fight, *scene.sheets.values())
    assert workspace.scene(scene.fight.id).combatant("Bram").unseen
    maps = Maps(workspace)
    maps.refresh()
    maps.drawing.choose("select")
    maps.drawing.tool.press(Pointer((6, 3)))
    maps.drawing.tool.release(Pointer((6, 3)))
    maps.drawing.delete()
    assert not workspace.scene(scene.fight.id).combatant("Bram").unseen


def test_find_anything_leads_to_a_map_and_a_players_copy_has_no_such_page(start):
    workspace = start(bare=True)
    put(workspace, GroundMap(id="inn", name="Inn"))
    places = []
    workspace.revealed.connect(places.append)
    next(one for one in search_everything([], [], workspace, print).findable if one.name == "Inn").run()
    assert [one.subject for one in places] == ["maps/inn"]
    put(workspace, workspace.campaign.info.but(for_player=True))
    assert "Maps" not in [one.title for one in sections(workspace)]
