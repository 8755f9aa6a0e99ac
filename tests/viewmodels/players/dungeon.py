"""A stored fight in two rooms with a wall between them, for tests of what the players are shown."""

from dataclasses import replace

from cran_desktop.rules.combat import fog, movement, play, rulings, sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Pending, Position, Scene
from cran_desktop.rules.combat.planning import plan
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.interface.turn import Command
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.presenting.model import Presenting
from cran_desktop.viewmodels.players.presenter import OpenWindow, presenter_of
from cran_desktop.viewmodels.players.screen import PlayersView
from cran_desktop.viewmodels.players.true_scale import Display
from tests.rules.ground.fields import wall

PLAIN_WALL = (wall((12, 0), (12, 15)),)
DOORWAY = (wall((12, 0), (12, 6)), wall((12, 6), (12, 7.5), "door"), wall((12, 7.5), (12, 15)))
# It is 55 inches across the corners, and says so.
TV = OpenWindow(Display("A TV", (1920, 1080), (1217.6, 684.9)), (1920, 1080))


class Dungeon:
    """Two of the party and a goblin, `near`, in the west room. `others` are more goblins, by id and place."""

    def __init__(self, workspace, preferences, others=(), hidden=(), kind="by sight", started=True, **on_map):
        self.workspace = workspace
        ground_map = GroundMap(id="m", name="Lair", **{"width": 24, "height": 15, "walls": DOORWAY, **on_map})
        scene = Scene(workspace.system, workspace.campaign, Fight(id="f", name="The trap"))
        party = workspace.sheets("party")[:2]
        self.first, self.second = (one.id for one in party)
        scene = sides.join_all(scene, party, PARTY)
        places = {"near": (8.25, 9.75), **dict(others)}
        ids = iter(places)
        foe = replace(workspace.sheets("foe")[0], name="Goblin")
        scene = sides.join_copies(scene, foe, len(places), FOES, lambda: next(ids))
        for who in (self.second, self.first, *dict(others)):
            scene = turn_order.move(scene, who, 0)
        for who in hidden:
            scene = scene.with_combatant(who, hidden=True)
        places |= {self.first: (3.75, 6.75), self.second: (3.75, 9.75)}
        scene = movement.on_map(scene, ground_map)
        scene = movement.place(scene, {who: Position(at=at) for who, at in places.items()})
        scene = fog.with_fog(scene, kind)
        with workspace.step("the fight", ScreenLink()) as step:
            workspace.put_scene(step, turn_order.start(scene) if started else scene)

        self.fights = Fights(workspace)
        self.fights.open_id = "f"
        self.fights.reload()
        workspace.changed.connect(self.fights.reload)
        self.presenter = presenter_of(workspace, preferences)
        self.gm = Presenting(self.fights, self.presenter)
        self._view = PlayersView(workspace, self.presenter)

    @property
    def scene(self):
        return self.workspace.scene("f")

    def shown(self):
        return self._view.showing()

    def tokens(self):
        return {one.id: one.at for one in self.shown().ground.state.tokens}

    def change(self, change, *arguments):
        self.fights.change("a step", lambda scene: change(scene, *arguments))

    def put(self, who, at):
        self.change(movement.place, {who: Position(at=at)})

    def skip(self):
        self.change(rulings.skip_turn)

    def walk(self, *path):
        """Whoever is acting takes their turn to walk."""
        command = plan(self.scene, Command(manoeuvre="run", path=path, steered=True)).command
        pending = Pending(who=self.scene.fight.acting, command=command)
        self.change(play.advance, pending, self.workspace.random, True)
