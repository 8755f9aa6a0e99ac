"""The state of the Outcome tab: who wins, how long it takes, and who gets hurt."""

from dataclasses import dataclass, replace

from cran_desktop.rules.analysis.forecast import Forecast
from cran_desktop.rules.analysis.simulator import SimulationSetup
from cran_desktop.rules.analysis.tally import Fate
from cran_desktop.viewmodels.playtest.chances import (
    ChanceParts,
    chance_parts,
    death_in_words,
    draws_in_words,
    verdict_on,
    wins_in_words,
)
from cran_desktop.viewmodels.playtest.details import DetailsState, details_state, possible_fates
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.viewmodels.playtest.what_if import groups_of

MOST_SHORTCUTS = 6


@dataclass(frozen=True)
class OutcomeState:
    """The results so far. The `verdict` is its words and its tone, and None while it is too early to say.

    `countable` has the key and name of each enemy of whom there could be more or fewer.
    A `caveat` is a reason to try smart tactics.
    """

    headline: str
    countable: tuple[tuple[str, str], ...]
    details: DetailsState
    caveat: str
    death: str = ""
    draws: str = ""
    verdict: tuple[str, str] | None = None
    chances: ChanceParts = ()
    footnote: str = ""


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
    state = OutcomeState(
        headline=f"{own} wins …",
        countable=tuple(countable[:MOST_SHORTCUTS]),
        details=details_state(model, setup, forecast),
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
    )


def _footnote(forecast: Forecast) -> str:
    counts = dict.fromkeys(f"{tally.fights:,}" for tally in forecast.tallies.values())
    fights = f"from {' and '.join(counts)} fights"
    if len(forecast.tallies) > 1:
        fights = f"{forecast.wins.in_full}, {fights}{' each' if len(counts) == 1 else ''}"
    return f"{fights[0].upper()}{fights[1:]}; ± is the 95% margin of error"


def _caveat(setup: SimulationSetup, fates: list[Fate]) -> str:
    heap = f"Plain tactics heap the blows on whoever is {'nearest' if setup.scene.on_ground else 'first'}"
    return f"{heap}, and maim nobody." if "maimed" in fates else f"{heap}."
