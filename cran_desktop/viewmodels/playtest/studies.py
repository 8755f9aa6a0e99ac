"""The kinds of work that the Playtest screen asks for. All of it runs off the window's thread."""

from dataclasses import dataclass, replace
from math import ceil

from cran_desktop.rules.analysis.sample import sample_fight
from cran_desktop.rules.analysis.simulator import FIGHTS_PER_RUN, SimulationSetup, Simulator
from cran_desktop.rules.analysis.tactics import Tactics
from cran_desktop.rules.analysis.tally import Estimate, Tally
from cran_desktop.rules.analysis.what_if import Experiment, Variant
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import percent
from cran_desktop.viewmodels.playtest.background import Bench, Job


def count_outcomes(bench: Bench, setup: SimulationSetup, fights: int, job: Job[Tally]) -> None:
    for tally in bench.tallies(setup, fights):
        job.report(tally, tally.fights / fights)


@dataclass(frozen=True)
class Sample:
    number: int
    ending: Scene


def play_sample(simulator: Simulator, number: int, job: Job[Sample]) -> None:
    job.report(Sample(number, sample_fight(simulator, number)), 1)


def find_defeat(simulator: Simulator, first: int, fights: int, job: Job[Sample]) -> None:
    """The first fight from that number on that the side asked about does not win."""
    setup = simulator.setup
    for run in range(first // FIGHTS_PER_RUN, ceil(fights / FIGHTS_PER_RUN)):
        draw = setup.dice(run)
        for number in range(run * FIGHTS_PER_RUN, (run + 1) * FIGHTS_PER_RUN):
            (winner, _), _ = simulator.fight(draw)
            if number >= first and winner != setup.own_side:
                return play_sample(simulator, number, job)
        if job.stopped:
            return None
    raise Refusal(f"{setup.own_side} won every fight from no. {first + 1:,} to no. {fights:,}.")


@dataclass(frozen=True)
class Reading:
    variant: Variant
    chance: Estimate


@dataclass(frozen=True)
class Findings:
    title: str
    readings: tuple[Reading, ...] = ()
    conclusion: str = ""


@dataclass(frozen=True)
class Method:
    """How each variant of an experiment is simulated, and whose chance is read."""

    side: str
    tactics: Tactics
    seed: int
    fights: int


def conduct(bench: Bench, experiment: Experiment, method: Method, job: Job[Findings]) -> None:
    found = Findings(experiment.title)

    def measure(variant: Variant) -> float:
        nonlocal found
        earlier = found.readings
        if len(variant.scene.sides_standing()) < 2:  # The change alone has felled a side.
            return float(method.side in variant.scene.sides_standing())
        for tally in bench.tallies(
            SimulationSetup(variant.scene, method.tactics, method.seed), method.fights
        ):
            found = replace(found, readings=(*earlier, Reading(variant, tally.chance(method.side))))
            job.report(
                found,
                (len(earlier) + tally.fights / method.fights) / max(experiment.size, len(earlier) + 1.5),
            )
        return found.readings[-1].chance.share

    conclusion = experiment.conduct(measure)
    job.report(replace(found, conclusion=conclusion or _extremes(found.readings)), 1)


def _extremes(readings: tuple[Reading, ...]) -> str:
    if len(readings) < 2:
        return ""
    worst, *_, best = sorted(readings, key=lambda one: one.chance.share)
    if best.chance.bounds[0] <= worst.chance.bounds[1]:
        return "No difference shows beyond the margin of error."
    high, low = (f"{one.variant.label} ({percent(one.chance.share)})" for one in (best, worst))
    return f"Best: {high}. Worst: {low}."
