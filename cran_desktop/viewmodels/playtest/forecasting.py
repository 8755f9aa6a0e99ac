"""Simulating one fight under several tactics by turns, so that the whole range shows early and then sharpens."""

from collections.abc import Iterator
from dataclasses import dataclass

from cran_desktop.rules.analysis.forecast import Forecast
from cran_desktop.rules.analysis.simulator import FIGHTS_PER_RUN, SimulationSetup
from cran_desktop.rules.analysis.tactics import TACTICS, Tactics
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.viewmodels.playtest.background import SimulationThread

_GROWTH = 4


@dataclass(frozen=True)
class Forecaster:
    """How fights are simulated, and the `side` whose chance is read. Only for a job's own work to use."""

    simulation: SimulationThread
    side: str
    tactics: tuple[Tactics, ...] = TACTICS
    seed: int = 1

    def forecasts(self, scene: Scene, fights: int, known: Forecast | None = None) -> Iterator[Forecast]:
        """The forecast as it grows to so many fights under each tactics. The first may have only the first tactics."""
        setups = [SimulationSetup(scene, tactics, self.seed) for tactics in self.tactics]
        tallies = dict(known.tallies) if known else {}
        reached = known.fights if known else 0
        while reached < fights:
            reached = min(fights, max(FIGHTS_PER_RUN, reached * _GROWTH))
            for setup in setups:
                for tally in self.simulation.tallies(setup, reached, tallies.get(setup.tactics)):
                    tallies = {**tallies, setup.tactics: tally}
                    yield Forecast(self.side, tallies)

    def forecast(self, scene: Scene, known: Forecast | None, fights: int) -> Forecast:
        """The last of those."""
        for forecast in self.forecasts(scene, fights, known):
            known = forecast
        assert known
        return known

    def progress(self, forecast: Forecast, fights: int) -> float:
        """How far a forecast has come, from 0 to 1. It goes by the tactics that are behind, which take the longest."""
        return forecast.fights / fights if len(forecast.tallies) == len(self.tactics) else 0
