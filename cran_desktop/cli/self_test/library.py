"""Checks that use the library and the window as a GM would."""

from contextlib import closing
from dataclasses import replace
from random import Random

from cran_desktop.cli.self_test.sandbox import Sandbox, is_drawn, require
from cran_desktop.rules.combat import play, suggestions, turn_order
from cran_desktop.rules.combat.fight import Fight, Pending, Scene
from cran_desktop.rules.core.engine import automatic_answer, result_of
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.records import Entry, Record
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage import backups, schema
from cran_desktop.storage.database import Database
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.workspace import Workspace

_MOST_TURNS = 500
_METRES_APART = 5


def migrations(sandbox: Sandbox) -> str:
    """Runs every migration. A new library is made without Alembic, so nothing else would until an upgrade."""
    with closing(Database(sandbox.folder / "migrated.sqlite")) as database:
        schema.upgrade(database)
        require(schema.revision_of(database) == schema.REVISION, "they stop short of today's library")
    return f"from nothing to revision {schema.REVISION}"


def starter_campaigns(sandbox: Sandbox) -> str:
    """Starts the starter campaign of each system."""
    seen = []
    for system in SYSTEMS.values():
        workspace = sandbox.window.campaigns.start(system)
        sheets = workspace.everything(Sheet)
        require(sheets and not workspace.faults, f"{system.title} has no sound characters {workspace.faults}")
        seen.append(f"{system.title} with {len(workspace.campaign.entries)} entries")
    return ", ".join(seen)


def fights(sandbox: Sandbox) -> str:
    """Plays a prepared fight of each campaign to its end."""
    return ", ".join(_fight_to_the_end(sandbox, workspace) for workspace in sandbox.each_campaign())


def _fight_to_the_end(sandbox: Sandbox, workspace: Workspace) -> str:
    """Plays the first prepared fight on its screen, with each turn one stored step."""
    place = ScreenLink("fight", workspace.headings(Fight, "prepared")[0].id)
    sandbox.window.reveal(place)
    dice = Random(1)

    def store(scene: Scene) -> Scene:
        with workspace.step(message("undo.self_test.turn", "a turn"), place) as draft:
            workspace.put_scene(draft, scene)
        sandbox.settle()
        return workspace.scene(place.subject)

    scene = store(turn_order.start(workspace.scene(place.subject)))
    for _ in range(_MOST_TURNS):
        if len(scene.sides_standing()) < 2:
            break
        scene = store(_after_a_turn(scene, dice))
    require(len(scene.sides_standing()) < 2, f"nobody won “{scene.fight.name}” in {_MOST_TURNS} turns")
    store(turn_order.finish(scene))
    return f"{workspace.system.title} won in round {scene.fight.round}"


def _after_a_turn(scene: Scene, dice: Random) -> Scene:
    command = replace(suggestions.usual_command(scene), distance=_METRES_APART)
    pending = Pending(who=scene.fight.acting, command=command)
    outcome = result_of(play.action_of(scene, pending), lambda prompt: automatic_answer(prompt, dice))
    return play.concluded(scene, pending, outcome)


def screens(sandbox: Sandbox) -> str:
    """Draws each screen of each campaign."""
    window = sandbox.window
    shown = 0
    for _ in sandbox.each_campaign():
        for kind in window.navigation.tabs:
            window.reveal(ScreenLink(kind.key))
            sandbox.settle()
            screen = window.current_screen
            require(window.screen_key == kind.key, f"{kind.title} does not open")
            require(screen and is_drawn(screen.grab().toImage()), f"{kind.title} is blank")
            shown += 1
        # Left on Playtest, it would simulate all through the later checks.
        window.reveal(ScreenLink("characters"))
    return f"{shown} drawn"


def reopening(sandbox: Sandbox) -> str:
    """Restarts the window, and looks for everything again."""
    before = [_contents(workspace) for workspace in sandbox.each_campaign()]
    sandbox.restart()
    require([_contents(workspace) for workspace in sandbox.each_campaign()] == before, "something was lost")
    for workspace in sandbox.each_campaign():
        workspace.undo()
        require(workspace.headings(Fight, "running"), "undo does not bring the fight back")
    return f"{sum(map(len, before))} records and log lines found again, and undo still works"


def backing_up(sandbox: Sandbox) -> str:
    """Backs the library up, changes it, and restores it."""
    before = [_contents(workspace) for workspace in sandbox.each_campaign()]
    backup = backups.make(sandbox.library.path, "by hand")
    sandbox.window.workspace.redo()
    schedule = sandbox.window.backup_schedule
    schedule.restore(backup)
    schedule.wait()
    require([_contents(workspace) for workspace in sandbox.each_campaign()] == before, "it came back changed")
    return "made and restored"


def _contents(workspace: Workspace) -> list[object]:
    shelves: tuple[type[Record], ...] = (Entry, Sheet, Fight, GroundMap)
    return [*(one for shelf in shelves for one in workspace.everything(shelf)), *workspace.lines(LogFilter())]
