"""A fight that is not being played: prepared ahead, paused, or over."""

from dataclasses import dataclass

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.formatting import metres
from cran_desktop.viewmodels.fight.add_combatants import AddCombatants, AddState
from cran_desktop.viewmodels.fight.fight_menu import foe_switches
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.loot import Loot, LootState

_GO_ON = {"prepared": "Start the fight", "paused": "Resume the fight", "over": "Prepare it again"}


@dataclass(frozen=True)
class Switch:
    """A tick that holds for all the foes."""

    text: str
    tip: str
    ticked: bool
    why_not: str


@dataclass(frozen=True)
class PreparationState:
    """A fight's name and notes, with `adding` while it is prepared and `loot` once it is over."""

    fight_id: str
    name: str
    notes: str
    opening_distance: float | None
    no_distance: str  # What stands in its field while none is set.
    distance_tip: str
    progress: str
    go_on: str
    why_not_go_on: str
    lacks_a_side: bool
    to_simulate: Scene | None
    switches: tuple[Switch, ...]
    adding: AddState | None
    loot: LootState | None
    treasure: str  # The text of its button, which a system without gear lacks.


class Preparation:
    """The open fight, while it is not running."""

    def __init__(self, fights: Fights) -> None:
        self._fights = fights
        self.adding = AddCombatants(fights)
        self.loot = Loot(fights)

    def state(self, shows_odds: bool) -> PreparationState:
        scene = self._fights.open_scene
        fight = scene.fight
        prepared = fight.status == "prepared"
        standing = scene.sides_standing()
        progress = {
            "paused": f"Paused in round {fight.round}.",
            "over": f"Ended in round {fight.round}. The log tells it all.",
        }
        return PreparationState(
            fight_id=fight.id,
            name=fight.name,
            notes=fight.notes,
            opening_distance=fight.opening_distance,
            no_distance=metres(scene.campaign.number("opening_distance") / 100)
            if scene.on_ground
            else "not set",
            distance_tip=_distance_tip(scene),
            progress=progress.get(fight.status, ""),
            go_on=_GO_ON[fight.status],
            why_not_go_on="Add someone who can act first." if prepared and not standing else "",
            lacks_a_side=prepared and len(standing) < 2,
            to_simulate=scene if prepared and shows_odds else None,
            switches=self._switches() if prepared else (),
            adding=self.adding.state() if prepared else None,
            loot=self.loot.state() if fight.status == "over" and scene.system.gear else None,
            treasure=self._treasure_text() if scene.system.gear else "",
        )

    def _switches(self) -> tuple[Switch, ...]:
        items = foe_switches(self._fights)
        return tuple(Switch(one.text, one.tip, bool(one.ticked), one.why_not) for one in items)

    def toggle_switch(self, index: int) -> None:
        foe_switches(self._fights)[index].run()

    def _treasure_text(self) -> str:
        treasure = self.loot.treasure().sheet
        rows = len(treasure.items) + (1 if treasure.money else 0)
        return f"Treasure ({rows})…" if rows else "Treasure…"

    def go_on(self) -> None:
        """Starts the fight, resumes it, or prepares it again."""
        fights = self._fights
        verbs = {"prepared": fights.start, "paused": fights.resume, "over": fights.prepare_again}
        verbs[fights.open_scene.fight.status]()


def _distance_tip(scene: Scene) -> str:
    if not scene.on_ground:
        return "Shots use it until you give two combatants a distance of their own."
    if scene.fight.ground.arranged:
        return "They stand where they were put. Map ▸ Line the sides up uses this distance."
    return "The sides line up this far apart, until you place someone yourself."
