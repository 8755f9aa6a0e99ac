"""Where the party falls, as a map."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from cran_desktop.rules.analysis.forecast import Forecast
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.formatting import percent
from cran_desktop.viewmodels.ground.building import gm_state, portraits_in
from cran_desktop.viewmodels.ground.overlays import Heat
from cran_desktop.viewmodels.ground.state import GroundState
from cran_desktop.viewmodels.workspace import Workspace

_MOST_PLACES = 400


@dataclass(frozen=True)
class FallsState:
    """The fight as it begins, with the places where the party lay at the end, and the same in `words`."""

    ground: GroundState
    words: str


def falls_state(workspace: Workspace, scene: Scene, forecast: Forecast | None) -> FallsState:
    ground = replace(gm_state(scene, portraits_in(workspace, scene)), fog=None)
    if forecast is None:
        return FallsState(ground, "…")
    tally = forecast.pooled
    if not tally.falls:
        return FallsState(ground, f"Nobody fell in {tally.fights:,} fights.")
    places = [((x + 0.5, y + 0.5), count) for (x, y), count in tally.falls.most_common(_MOST_PLACES)]
    # By the square root, or all but the worst place would be too faint to see.
    heat = Heat(tuple((at, round(math.sqrt(count / places[0][1]), 2)) for at, count in places))

    in_zones = Counter[str]()
    for at, count in places:
        in_zones.update(dict.fromkeys((zone.name for zone in scene.terrain.zones_at(at)), count))
    words = f"Most fall where it is reddest. On average, {tally.falls.total() / tally.fights:.1f} are down at the end."
    for name, count in in_zones.most_common(1):
        words += f" {percent(count / tally.falls.total())} fall in the zone “{name}”."
    return FallsState(replace(ground, overlays=(heat,)), words)
