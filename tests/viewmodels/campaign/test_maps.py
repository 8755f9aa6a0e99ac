from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.ground.state import Ground
from cran_desktop.viewmodels.campaign.contents import sections
from cran_desktop.viewmodels.campaign.maps import Maps
from cran_desktop.viewmodels.shell.search import search_everything
from tests.storage.libraries import put


def test_maps_are_added_named_copied_and_searched(start):
    maps = Maps(start(bare=True))
    maps.add_blank()
    maps.rename(" Tavern ")
    maps.edit(width=12, surface="wood")
    maps.duplicate()
    assert (maps.facts().name, maps.facts().surface) == ("Tavern 2", "wood")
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


def test_find_anything_leads_to_a_map_and_a_players_copy_has_no_such_page(start):
    workspace = start(bare=True)
    put(workspace, GroundMap(id="inn", name="Inn"))
    places = []
    workspace.revealed.connect(places.append)
    next(one for one in search_everything([], [], workspace, print).findable if one.name == "Inn").run()
    assert [one.subject for one in places] == ["maps/inn"]
    put(workspace, workspace.campaign.info.but(for_player=True))
    assert "Maps" not in [one.title for one in sections(workspace)]
