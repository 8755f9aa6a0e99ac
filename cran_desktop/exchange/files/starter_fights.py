"""A starter's prepared fights, as its `fights.json` has them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cran_desktop.rules.combat import boarding, sides
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Manner, Position, Scene
from cran_desktop.rules.ground.state import Ground
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet


@dataclass(frozen=True)
class PreparedFight:
    """A row of `fights.json`, which names ready characters, foes and objects by id.

    `foes`, `objects` and the party's `allies` count copies, and what else is said of one holds for all its copies.
    `aboard` has each carrier's riders, the driver first. On the `map`, `places` has an x, a y and a facing for each
    character and each copy that is not aboard.
    """

    id: str
    name: str
    party: tuple[str, ...]
    foes: dict[str, int]
    objects: dict[str, int] = field(default_factory=dict)
    allies: dict[str, int] = field(default_factory=dict)
    arrives: dict[str, int] = field(default_factory=dict)
    manners: dict[str, Manner] = field(default_factory=dict)
    check_morale: tuple[str, ...] = ()
    aboard: dict[str, tuple[str, ...]] = field(default_factory=dict)
    distance: float | None = None
    map: str = ""
    open_doors: tuple[str, ...] = ()
    places: dict[str, tuple[tuple[float, float, float], ...]] = field(default_factory=dict)
    notes: str = ""

    def scene(
        self,
        system: RuleSystem[Any],
        campaign: Campaign,
        sheets: Mapping[str, Sheet],
        new_id: Callable[[], str],
    ) -> Scene:
        """The fight with everyone in their place. Of its party, only those among the `sheets` are in it."""
        fight = Fight(id=self.id, name=self.name, notes=self.notes, opening_distance=self.distance)
        scene = Scene(system, campaign, fight)
        joined = {member: [member] for member in self.party if member in sheets}
        scene = sides.join_all(scene, [sheets[member] for member in joined], PARTY)
        for side, counts in ((PARTY, self.allies if joined else {}), (FOES, self.foes | self.objects)):
            for source, count in counts.items():
                sheet = sheets.get(source) or system.from_quick(campaign.entries[source], source)
                arrives = self.arrives.get(source, 0)
                scene = sides.join_copies(scene, sheet, count, side, new_id, arrives=arrives)
                joined[source] = list(scene.sheets)[-count:]
        for source, ids in joined.items():
            manner = self.manners.get(source, "")
            scene = scene.with_combatants(ids, manner=manner, checks_morale=source in self.check_morale)
        scene = self._seated(scene, joined)
        return self._on_its_map(scene, joined) if self.map else scene

    def _seated(self, scene: Scene, joined: Mapping[str, list[str]]) -> Scene:
        for carrier, riders in self.aboard.items():
            for who in [who for rider in riders for who in joined.get(rider, ())]:
                scene = boarding.board(scene, who, joined[carrier][0])
        return scene

    def _on_its_map(self, scene: Scene, joined: Mapping[str, list[str]]) -> Scene:
        on_foot = {source: ids for source, ids in joined.items() if not scene.carrier_of(ids[0])}
        for source, ids in on_foot.items():
            for who, (x, y, facing) in zip(ids, self.places[source], strict=True):
                together = [who, *scene.combatant(who).aboard]
                scene = scene.with_combatants(together, position=Position(at=(x, y), facing=facing))
        return scene.with_fight(
            ground=Ground(on=True, map=self.map, open_doors=self.open_doors, arranged=True)
        )
