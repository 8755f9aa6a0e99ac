"""The details of one version of a fight: how long it takes, who gets hurt, and where."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import ceil

from cran_desktop.rules.analysis.forecast import Forecast
from cran_desktop.rules.analysis.simulator import SimulationSetup
from cran_desktop.rules.analysis.tally import FATES, Fate, Tally
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.viewmodels.playtest.falls import FallsState, falls_state
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.shared.selection import Selection

MOST_COLUMNS = 25
_NOTABLE_RISK = 0.25

# For each column of the chart: the rounds that it stands for, and the share of the fights that ended in them.
RoundShares = tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class DetailsState:
    """A row of `risks` has a name, a side, and the risk of each of the `possible_fates`.

    A tab that tries several `versions` of the fight has the details of the chosen one.
    """

    risks: tuple[Row, ...]
    falls: FallsState | None
    length: str
    rounds: RoundShares
    versions: Selection = field(default_factory=Selection)


def possible_fates(model: PlaytestModel) -> list[Fate]:
    """What can befall a combatant in this rule system."""
    maims = model.workspace.system.simulation.lasting_injuries is not None
    return [fate for fate in FATES if maims or fate != "maimed"]


def details_state(model: PlaytestModel, setup: SimulationSetup, forecast: Forecast | None) -> DetailsState:
    fates = possible_fates(model)
    ours_first = sorted(setup.fighters, key=lambda who: setup.scene.combatant(who).side != setup.own_side)
    return DetailsState(
        risks=tuple(_risks_of(who, setup, forecast, fates) for who in ours_first),
        falls=falls_state(model.workspace, setup.scene, forecast) if setup.scene.on_ground else None,
        length=forecast.pooled.length if forecast else "",
        rounds=round_shares(forecast.pooled) if forecast else (),
    )


def details_of_one(
    model: PlaytestModel, versions: Mapping[str, tuple[Scene, Forecast]], usual: str = ""
) -> DetailsState:
    """Those of the version that the GM chose by its name, or else of the `usual` one, or else of the first."""
    assert model.setup
    if not versions:
        return details_state(model, model.setup, None)
    wanted = model.choices.version if model.choices.version in versions else usual
    names = Selection.of(((name, name) for name in versions), wanted)
    scene, forecast = versions[names.chosen]
    return replace(details_state(model, replace(model.setup, scene=scene), forecast), versions=names)


def round_shares(tally: Tally) -> RoundShares:
    """When the fights ended. The rare long ones share the last column, so that they do not squeeze the rest."""
    last = tally.rounds_within(0.995)
    width = ceil(last / MOST_COLUMNS) or 1
    starts = range(1, last + 1, width)
    counts = [0] * len(starts)
    for rounds, count in tally.rounds.items():
        counts[min((rounds - 1) // width, len(counts) - 1)] += count
    names = [f"{start}–{start + width - 1}" if width > 1 else str(start) for start in starts]
    if max(tally.rounds, default=0) > len(starts) * width:
        names[-1] = f"{starts[-1]}+"
    return tuple((name, count / tally.fights) for name, count in zip(names, counts, strict=True))


def _risks_of(who: str, setup: SimulationSetup, forecast: Forecast | None, fates: list[Fate]) -> Row:
    side = setup.scene.combatant(who).side
    is_ours = side == setup.own_side
    cells = [setup.scene.sheets[who].name, side]
    tips = {}
    tones = {1: "party" if is_ours else "foes"}
    for column, fate in enumerate(fates, len(cells)):
        if forecast is None:
            cells.append("")
            continue
        risk = forecast.risk(who, fate)
        cells.append(risk.brief)
        tips[column] = risk.in_full
        if is_ours and risk.share >= _NOTABLE_RISK:
            tones[column] = "harm"
    return Row(who, tuple(cells), tips, tones)
