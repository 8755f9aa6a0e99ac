"""The state of the Outcome tab: who wins, how long it takes, and who gets hurt."""

from dataclasses import dataclass, replace
from math import ceil

from cran_desktop.rules.analysis.forecast import Forecast
from cran_desktop.rules.analysis.simulator import SimulationSetup
from cran_desktop.rules.analysis.tally import FATES, Fate, Tally
from cran_desktop.viewmodels.playtest.chances import (
    ChanceParts,
    chance_parts,
    death_in_words,
    draws_in_words,
    verdict_on,
    wins_in_words,
)
from cran_desktop.viewmodels.playtest.falls import FallsState, falls_state
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.viewmodels.playtest.what_if import groups_of
from cran_desktop.viewmodels.shared.rows import Row

MOST_SHORTCUTS = 6
MOST_COLUMNS = 25
_NOTABLE_RISK = 0.25

# For each column of the chart: the rounds that it stands for, and the share of the fights that ended in them.
RoundShares = tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class OutcomeState:
    """The results so far. The `verdict` is its words and its tone, and None while it is too early to say.

    `countable` has the key and name of each enemy of whom there could be more or fewer. A row of `risks` has a name,
    a side, and the risk of each of the `possible_fates`. A `caveat` is a reason to try smart tactics.
    """

    headline: str
    countable: tuple[tuple[str, str], ...]
    risks: tuple[Row, ...]
    falls: FallsState | None
    caveat: str
    death: str = ""
    draws: str = ""
    verdict: tuple[str, str] | None = None
    chances: ChanceParts = ()
    footnote: str = ""
    length: str = ""
    rounds: RoundShares = ()


def possible_fates(model: PlaytestModel) -> list[Fate]:
    """What can befall a combatant in this rule system."""
    maims = model.workspace.system.simulation.lasting_injuries is not None
    return [fate for fate in FATES if maims or fate != "maimed"]


def outcome_state(model: PlaytestModel) -> OutcomeState:
    """Only for a model whose study is the outcome, and which has a job."""
    setup = model.setup
    assert setup
    assert model.job
    forecast: Forecast | None = model.job.result
    own = setup.own_side
    fates = possible_fates(model)
    groups = groups_of(setup)
    enemies = [(key, one.label) for key, one in groups.items() if one.side != own]
    countable = [(key, name) for key, name in enemies if setup.scene.sheets[key].role == "copy"]
    own_side_first = sorted(setup.fighters, key=lambda who: setup.scene.combatant(who).side != own)
    state = OutcomeState(
        headline=f"{own} wins …",
        countable=tuple(countable[:MOST_SHORTCUTS]),
        risks=tuple(_risks_of(who, setup, forecast, fates) for who in own_side_first),
        falls=falls_state(model.workspace, setup.scene, forecast) if setup.scene.on_ground else None,
        caveat=_caveat(setup, fates) if setup.tactics == "plain" and len(groups) > 2 else "",
    )
    if forecast is None:
        return state
    return replace(
        state,
        headline=wins_in_words(forecast),
        death=death_in_words(forecast),
        draws=draws_in_words(forecast),
        verdict=verdict_on(forecast),
        chances=chance_parts(setup, forecast),
        footnote=_footnote(forecast),
        length=forecast.pooled.length,
        rounds=round_shares(forecast.pooled),
    )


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


def _footnote(forecast: Forecast) -> str:
    counts = dict.fromkeys(f"{tally.fights:,}" for tally in forecast.tallies.values())
    fights = f"from {' and '.join(counts)} fights"
    if len(forecast.tallies) > 1:
        fights = f"{forecast.wins.in_full}, {fights}{' each' if len(counts) == 1 else ''}"
    return f"{fights[0].upper()}{fights[1:]}; ± is the 95% margin of error"


def _caveat(setup: SimulationSetup, fates: list[Fate]) -> str:
    heap = f"Plain tactics heap the blows on whoever is {'nearest' if setup.scene.on_ground else 'first'}"
    return f"{heap}, and maim nobody." if "maimed" in fates else f"{heap}."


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
