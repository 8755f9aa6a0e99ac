"""The kinds of zone that can be drawn at once, and then changed."""

from collections.abc import Collection
from dataclasses import dataclass

from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.maps import Surface, Zone
from cran_desktop.rules.model.effects import DamageEffect
from cran_desktop.viewmodels.draft import new_id


@dataclass(frozen=True)
class ZoneRules:
    """What zones can do in a campaign: give `situations`, be `higher` ground, and cause or end `conditions`.

    A condition is resisted on one of the `stats`. These, situations and conditions are each a key and a name.
    """

    situations: tuple[tuple[str, str], ...] = ()
    higher: bool = False
    conditions: tuple[tuple[str, str], ...] = ()
    stats: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Preset:
    """A kind of zone. It gives the first of its `situations` that the campaign has."""

    name: str
    surface: Surface
    situations: Collection[str] = ()
    slow: bool = False
    higher: bool = False
    each_turn: tuple[DamageEffect, ...] = ()
    ends: str = ""

    def zone(self, corners: tuple[Point, ...], rules: ZoneRules) -> Zone:
        return Zone(
            id=new_id(),
            name=self.name,
            corners=corners,
            surface=self.surface,
            situation=next((key for key in self.situations if key in dict(rules.situations)), ""),
            slow=self.slow,
            higher=self.higher and rules.higher,
            each_turn=self.each_turn,
            ends=self.ends if self.ends in dict(rules.conditions) else "",
        )


PRESETS = {
    "mud": Preset("Mud", "mud", ("bad-footing",), slow=True),
    "water": Preset("Water", "water", ("bad-footing",), slow=True, ends="burning"),
    "undergrowth": Preset("Undergrowth", "trees", ("light-cover", "light_cover")),
    "hill": Preset("Hill", "hill", higher=True),
    "fire": Preset("Fire", "fire", each_turn=(DamageEffect(dice="1d6", damage_type="fire"),)),
    "darkness": Preset("Darkness", "shadow", ("darkness",)),
    "floor": Preset("Floor", "wood"),
    "road": Preset("Road", "road"),
    "scenery": Preset("Scenery", "stone"),
}
