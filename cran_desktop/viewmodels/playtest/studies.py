"""The kinds of work that the Playtest screen asks for. All of it runs off the window's thread."""

from dataclasses import dataclass
from math import ceil

from cran_desktop.rules.analysis.sample import sample_fight
from cran_desktop.rules.analysis.simulator import FIGHTS_PER_RUN, SimulationSetup, Simulator
from cran_desktop.rules.analysis.tactics import Tactics
from cran_desktop.rules.analysis.tally import Estimate, Tally
from cran_desktop.rules.analysis.what_if import Experiment, Variant
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import percent
from cran_desktop.viewmodels.playtest.background import Job, SimulationThread


def count_outcomes(
    simulation: SimulationThread, setup: SimulationSetup, fights: int, job: Job[Tally]
) -> None:
    """Simulates one fight many times."""
    for tally in simulation.tallies(setup, fights):
        job.report(tally, tally.fights / fights)


@dataclass(frozen=True, eq=False)
class SampleFight:
    """One of the simulated fights, counted from 0, as it ended and with its log."""

    number: int
    ending: Scene


def play_sample(simulator: Simulator, number: int, job: Job[SampleFight]) -> None:
    job.report(SampleFight(number, sample_fight(simulator, number).ending), 1)


def find_defeat(simulator: Simulator, first: int, fights: int, job: Job[SampleFight]) -> None:
    """Plays the first fight from that number on that the side asked about does not win."""
    setup = simulator.setup
    for run in range(first // FIGHTS_PER_RUN, ceil(fights / FIGHTS_PER_RUN)):
        draw = setup.dice(run)
        for number in range(run * FIGHTS_PER_RUN, (run + 1) * FIGHTS_PER_RUN):
            (winner, _, _), _ = simulator.fight(draw)
            if number >= first and winner != setup.own_side:
                play_sample(simulator, number, job)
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
    chance: Estimate


@dataclass(frozen=True)
class ExperimentResult:
    """The variants measured so far. There is a `conclusion` only at the end."""

    title: str
    variants: tuple[VariantResult, ...] = ()
    conclusion: str = ""


@dataclass(frozen=True)
class ExperimentSettings:
    """How each variant of an experiment is simulated, and the `side` whose chance is read."""

    side: str
    tactics: Tactics
    seed: int
    fights: int


def run_experiment(
    simulation: SimulationThread,
    experiment: Experiment,
    settings: ExperimentSettings,
    job: Job[ExperimentResult],
) -> None:
    """Simulates each variant that the experiment asks for."""
    done: list[VariantResult] = []

    def measure(variant: Variant) -> float:
        simulation.pause()
        standing = variant.scene.sides_standing()
        if len(standing) < 2:  # The change alone has felled a side.
            return float(settings.side in standing)
        setup = SimulationSetup(variant.scene, settings.tactics, settings.seed)
        # A search may take more variants than it expected, and its bar must not be full before it is over.
        expected = max(experiment.size, len(done) + 1.5)
        for tally in simulation.tallies(setup, settings.fights):
            chance = tally.chance(settings.side)
            result = VariantResult(variant.label, variant.detail, variant.position, variant.current, chance)
            progress = (len(done) + tally.fights / settings.fights) / expected
            job.report(ExperimentResult(experiment.title, (*done, result)), progress)
        done.append(result)
        return result.chance.share

    conclusion = experiment.conduct(measure) or _best_and_worst(done)
    job.report(ExperimentResult(experiment.title, tuple(done), conclusion), 1)


def _best_and_worst(results: list[VariantResult]) -> str:
    if len(results) < 2:
        return ""
    worst, *_, best = sorted(results, key=lambda one: one.chance.share)
    if best.chance.bounds[0] <= worst.chance.bounds[1]:
        return "No difference shows beyond the margin of error."
    return (
        f"Best: {best.label} ({percent(best.chance.share)}). "
        f"Worst: {worst.label} ({percent(worst.chance.share)})."
    )
