"""The kinds of work that the Playtest screen asks for. All of it runs off the window's thread."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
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
_FIRST_LOOK = 0.1  # The share of an experiment's progress that its rough round stands for.
_SEARCHING = 0.6  # The share of a tuning's progress that its search stands for.


def count_outcomes(
    forecaster: Forecaster, scene: Scene, fights: int, job: Job[Forecast], known: Forecast | None = None
) -> None:
    """Simulates one fight many times, going on from what is `known` of it."""
    if known:
        job.report(known, forecaster.progress(known, fights))
    for forecast in forecaster.forecasts(scene, fights, known):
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
    """The chances to win and of a death in one variant, from so many `fights` of its `forecast`.

    The other fields are the Variant's.
    """

    label: str
    detail: str
    position: float | None
    current: bool
    chance: Spread
    a_death: Spread
    fights: int
    scene: Scene = field(compare=False)
    forecast: Forecast = field(compare=False)


@dataclass(frozen=True)
class ExperimentResult:
    """The variants measured so far. There is a `conclusion` only at the end."""

    title: str
    variants: tuple[VariantResult, ...] = ()
    conclusion: str = ""


def run_experiment(
    forecaster: Forecaster, experiment: Experiment, fights: int, job: Job[ExperimentResult]
) -> None:
    """Conducts the experiment twice: roughly, so that its whole shape shows early, and then with all the fights."""
    # By label, and by how many had that label before, since two weapons can share a name.
    forecasts: dict[tuple[str, int], Forecast] = {}
    rematches: dict[tuple[str, int], Forecast] = {}
    results: dict[tuple[str, int], VariantResult] = {}
    measured = Counter[str]()  # In this round.

    def growing(key: tuple[str, int], variant: Variant, so_many: int) -> Iterator[Forecast]:
        """A variant's forecast as it grows. With a rematch there is only the whole, since either half is lopsided."""
        if variant.rematch is None:
            for forecast in forecaster.forecasts(variant.scene, so_many, forecasts.get(key)):
                forecasts[key] = forecast
                yield forecast
            return
        half = ceil(so_many / 2 / FIGHTS_PER_RUN) * FIGHTS_PER_RUN
        forecasts[key] = forecaster.forecast(variant.scene, forecasts.get(key), half)
        rematches[key] = forecaster.forecast(variant.rematch, rematches.get(key), half)
        yield forecasts[key] + rematches[key]

    def measure(so_many: int, start: float, share: float, variant: Variant) -> float:
        forecaster.simulation.pause()
        if is_decided(variant.scene):  # The change alone has felled a side.
            return float(forecaster.side in variant.scene.sides_standing())
        key = (variant.label, measured[variant.label])
        done = measured.total()
        measured[variant.label] += 1
        # A search may take more variants than it expected, and its bar must not be full before it is over.
        expected = max(experiment.size, done + 1.5)
        for forecast in growing(key, variant, so_many):
            results[key] = _result_of(variant, forecast)
            progress = (done + min(1, forecaster.progress(forecast, so_many))) / expected
            job.report(ExperimentResult(experiment.title, tuple(results.values())), start + share * progress)
        return results[key].chance.share

    experiment.conduct(partial(measure, min(fights, FIGHTS_PER_RUN), 0, _FIRST_LOOK))
    measured.clear()
    conclusion = experiment.conduct(partial(measure, fights, _FIRST_LOOK, 1 - _FIRST_LOOK))
    # A search need not come back to all that it tried at first.
    full = [one for one in results.values() if one.fights >= fights]
    job.report(ExperimentResult(experiment.title, tuple(full), conclusion or _best_and_worst(full)), 1)


def _result_of(variant: Variant, forecast: Forecast) -> VariantResult:
    return VariantResult(
        label=variant.label,
        detail=variant.detail,
        position=variant.position,
        current=variant.current,
        chance=forecast.wins,
        a_death=forecast.a_death,
        fights=forecast.fights,
        scene=variant.scene,
        forecast=forecast,
    )


def _best_and_worst(results: list[VariantResult]) -> str:
    if len(results) < 2:
        return ""
    worst, *_, best = sorted(results, key=lambda one: one.chance.share)
    if best.chance.share - best.chance.margin <= worst.chance.share + worst.chance.margin:
        return "No difference shows beyond the margin of error."
    return f"Best: {best.label} ({best.chance.brief}). Worst: {worst.label} ({worst.chance.brief})."


@dataclass(frozen=True)
class TuningResult:
    """The fight as it is `now` and the ways found so far. Once it `is_searched`, only their figures still sharpen.

    `tried` has each change that has been simulated, in words, with its chance.
    """

    now: Way | None = None
    ways: tuple[Way, ...] = ()
    trying: str = ""
    tried: tuple[tuple[str, Spread], ...] = ()
    is_searched: bool = False


def tune(forecaster: Forecaster, levers: Levers, target: float, job: Job[TuningResult]) -> None:
    """Finds ways to a chance of winning, and then gives each as many fights as the Fight screen's estimate has."""

    def report(progress: float, **changes: Any) -> None:
        job.report(replace(job.result or TuningResult(), **changes), progress)

    def sharpened(way: Way) -> Way:
        return replace(way, forecast=forecaster.forecast(way.scene, way.forecast, ESTIMATE_FIGHTS))

    def simulate(scene: Scene, known: Forecast | None, fights: int) -> Forecast:
        forecast = forecaster.forecast(scene, known, fights)
        if job.result and job.result.trying:
            tried = dict(job.result.tried) | {job.result.trying: forecast.wins}
            report(job.progress, tried=tuple(tried.items()))
        return forecast

    tuner = Tuner(levers, target, simulate, lambda words, share: report(share * _SEARCHING, trying=words))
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
    now = sharpened(now)
    # More fights can show that a way is no better than changing nothing.
    kept = [way for way in ways if way.is_near(target) or abs(way.miss(target)) < abs(now.miss(target))]
    report(1, now=now, ways=tuple(kept))
