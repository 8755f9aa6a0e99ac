"""Where a file belongs in a library, and taking in packs and encounters."""

from dataclasses import replace

from cran_desktop.exchange.files.differences import update_from
from cran_desktop.exchange.files.encounter import Encounter
from cran_desktop.exchange.files.pack import Pack
from cran_desktop.rules.combat import sides
from cran_desktop.rules.combat.fight import Fight, Scene
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.model.campaign import Campaign, CampaignInfo
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.maps.map_edits import unused_name
from cran_desktop.viewmodels.maps.reading import ImportedMap
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.viewmodels.workspace import Workspace


def of_system(campaigns: Campaigns, system: str) -> list[CampaignInfo]:
    """The library's campaigns of that system, the open one first."""
    return [one for one in campaigns.listed() if one.system == system]


def copies_of(campaigns: Campaigns, theirs: CampaignInfo) -> list[CampaignInfo]:
    """The library's campaigns that are the one that a file is from."""
    return [one for one in of_system(campaigns, theirs.system) if one.shared_id == theirs.shared_id]


def entered(campaigns: Campaigns, info: CampaignInfo) -> Workspace:
    """The campaign's workspace, which is opened unless it already is."""
    open_now = campaigns.workspace
    return open_now if open_now and open_now.id == info.id else campaigns.open(info)


def start_players_copy(campaigns: Campaigns, theirs: Campaign, packed: int = 0) -> Workspace:
    """Adds and opens a player's copy of a campaign. `packed` is when its pack was made, if it came from one."""
    info = replace(
        theirs.info,
        id=new_id(),
        known_as=theirs.info.shared_id,
        home=new_id(),
        for_player=True,
        packed=packed,
    )
    return campaigns.add(info, list(theirs.entries.values()))


def update_players_copy(workspace: Workspace, pack: Pack) -> dict[str, list[str]]:
    """Takes a pack into a player's copy as one step. Returns what changed, under headings."""
    update = update_from(pack, workspace.campaign, workspace.everything(Sheet))
    with workspace.step(
        message("undo.files.update", "the update from a pack"), ScreenLink("campaign")
    ) as step:
        step.put(*update.put)
        step.delete(*update.deleted)
    return update.told


def add_whole_campaign(campaigns: Campaigns, pack: Pack) -> Workspace:
    """Adds the pack's campaign beside any that is there. Players' files find it as they found the original."""
    theirs = pack.campaign.info
    info = replace(theirs, id=new_id(), known_as=theirs.shared_id, name=campaigns.unused_name(theirs.name))
    return campaigns.add(info, [*pack.campaign.entries.values(), *pack.records], pack.lines, pack.pictures)


def add_encounter(campaigns: Campaigns, encounter: Encounter, name: str) -> ScreenLink:
    """Adds it as a prepared fight, to the campaign of its system that a GM last had open, or else to a new one."""
    written = encounter.scene
    name = name.strip()[:MAX_NAME] or encounter.scene.fight.name
    info = next((one for one in of_system(campaigns, written.system.key) if not one.for_player), None)
    workspace = entered(campaigns, info) if info else campaigns.start(written.system)
    scene = Scene(workspace.system, workspace.campaign, Fight(id=new_id(), name=name))
    for combatant in written.fight.combatants:
        copy = replace(written.sheets[combatant.id], id=new_id(), role="copy")
        scene = sides.join(scene, copy, combatant.side).with_combatant(copy.id, position=combatant.position)
    scene = scene.with_fight(ground=written.fight.ground)
    if written.map.walls or written.map.edges:
        map_name = unused_name(workspace, written.map.name if encounter.map_file else name)
        ground_map = written.map.but(id=new_id(), name=map_name)
        scene = replace(scene, map=ground_map).with_ground(map=ground_map.id)
    place = ScreenLink("fight", scene.fight.id)
    with workspace.step(message("undo.files.encounter", "opening an encounter"), place) as step:
        workspace.put_scene(step, scene)
    return place


def add_picture_to_fight(workspace: Workspace, place: ScreenLink, imported: ImportedMap) -> None:
    """Gives the map of an encounter, which was opened at that place, the picture from its map file."""
    ground_map = workspace.get(GroundMap, workspace.get(Fight, place.subject).ground.map)
    with workspace.step(message("undo.files.map_picture", "adding the map's picture"), place) as step:
        step.put(ground_map.but(picture=imported.map.picture))
