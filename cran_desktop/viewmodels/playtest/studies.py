"""The kinds of work that the Playtest screen asks for. All of it runs off the window's thread."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from cran_desktop.rules.analysis.forecast import ESTIMATE_FIGHTS, Forecast, Spread
from cran_desktop.rules.analysis.levers import Levers
from cran_desktop.rules.analysis.sample import Sample, sample_fight
from cran_desktop.rules.analysis.simulator import FIGHTS_PER_RUN, SimulationSetup, is_decided
from cran_desktop.rules.analysis.tuning import Tuner, Way
from cran_desktop.rules.analysis.what_if import Experiment, Variant
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.playtest.background import Job, SimulationThread
from cran_desktop.viewmodels.playtest.forecasting import Forecaster

TUNING = "tune/"  # Before a fight's id, in the subject of a link to its tuning.
_SEARCHING = 0.6  # The share of a tuning's progress that its search stands for.


def count_outcomes(forecaster: Forecaster, scene: Scene, fights: int, job: Job[Forecast]) -> None:
    """Simulates one fight many times."""
    for forecast in forecaster.forecasts(scene, fights):
        job.report(forecast, forecaster.progress(forecast, fights))


def play_sample(simulation: SimulationThread, setup: SimulationSetup, number: int, job: Job[Sample]) -> None:
    job.report(sample_fight(simulation.simulator(setup), number), 1)


def find_defeat(
    simulation: SimulationThread, setup: SimulationSetup, first: int, fights: int, job: Job[Sample]
) -> None:
    """Plays the first fight from that number on that the side asked about does not win."""
    simulator = simulation.simulator(setup)
    for run in range(first // FIGHTS_PER_RUN, ceil(fights / FIGHTS_PER_RUN)):
        draw = setup.dice(run)
        for number in range(run * FIGHTS_PER_RUN, (run + 1) * FIGHTS_PER_RUN):
            (winner, _, _), _ = simulator.fight(draw)
            if number >= first and winner != setup.own_side:
                play_sample(simulation, setup, number, job)
                return
        if job.stopped:
            return
    raise Refusal(f"{setup.own_side} won every fight from no. {first + 1:,} to no. {fights:,}.")


@dataclass(frozen=True)
class VariantResult:
    """The chance to win in one variant of an experiment. The other fields are the Variant's."""

    label: str
    detail: str
    position: float | None
    current: bool
    chance: Spread


@dataclass(frozen=True)
class ExperimentResult:
    """The variants measured so far. There is a `conclusion` only at the end."""

    title: str
    variants: tuple[VariantResult, ...] = ()
    conclusion: str = ""


def run_experiment(
    forecaster: Forecaster, experiment: Experiment, fights: int, job: Job[ExperimentResult]
) -> None:
    """Simulates each variant that the experiment asks for."""
    done: list[VariantResult] = []

    def measure(variant: Variant) -> float:
        forecaster.simulation.pause()
        if is_decided(variant.scene):  # The change alone has felled a side.
            return float(forecaster.side in variant.scene.sides_standing())
        # A search may take more variants than it expected, and its bar must not be full before it is over.
        expected = max(experiment.size, len(done) + 1.5)
        for forecast in forecaster.forecasts(variant.scene, fights):
            result = VariantResult(
                variant.label, variant.detail, variant.position, variant.current, forecast.wins
            )
            progress = (len(done) + forecaster.progress(forecast, fights)) / expected
            job.report(ExperimentResult(experiment.title, (*done, result)), progress)
        done.append(result)
        return result.chance.share

    conclusion = experiment.conduct(measure) or _best_and_worst(done)
    job.report(ExperimentResult(experiment.title, tuple(done), conclusion), 1)


def _best_and_worst(results: list[VariantResult]) -> str:
    if len(results) < 2:
        return ""
    worst, *_, best = sorted(results, key=lambda one: one.chance.share)
    if best.chance.share - best.chance.margin <= worst.chance.share + worst.chance.margin:
        return "No difference shows beyond the margin of error."
    return f"Best: {best.label} ({best.chance.brief}). Worst: {worst.label} ({worst.chance.brief})."


@dataclass(frozen=True)
class TuningResult:
    """The fight as it is `now` and the ways found so far. Once it `is_searched`, only their figures still sharpen."""

    now: Way | None = None
    ways: tuple[Way, ...] = ()
    trying: str = ""
    is_searched: bool = False


def tune(forecaster: Forecaster, levers: Levers, target: float, job: Job[TuningResult]) -> None:
    """Finds ways to a chance of winning, and then gives each as many fights as the Fight screen's estimate has."""

    def report(progress: float, **changes: Any) -> None:
        job.report(replace(job.result or TuningResult(), **changes), progress)

    def sharpened(way: Way) -> Way:
        return replace(way, forecast=forecaster.forecast(way.scene, way.forecast, ESTIMATE_FIGHTS))

    tuner = Tuner(
        levers, target, forecaster.forecast, lambda words, share: report(share * _SEARCHING, trying=words)
    )
    now = tuner.as_it_is()
    report(0, now=now)
    if now.is_near(target):
        now = sharpened(now)
        report(0, now=now)
    ways = []
    if not (now.is_near(target) or now.is_stalemate):
        for way in tuner.ways(now):
            ways.append(way)
            report(job.progress, ways=tuple(ways))
    for number, way in enumerate(ways):
        report(_SEARCHING + (1 - _SEARCHING) * number / (len(ways) + 1), ways=tuple(ways), is_searched=True)
        ways[number] = sharpened(way)
    report(job.progress, ways=tuple(ways), is_searched=True)
    report(1, now=sharpened(now))
