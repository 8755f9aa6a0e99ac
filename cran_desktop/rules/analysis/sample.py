"""One of a simulation's fights, played out at the table step by step: the same dice give the same fight."""

from dataclasses import dataclass, replace

from cran_desktop.rules.analysis import tactics
from cran_desktop.rules.analysis.fight_loop import played
from cran_desktop.rules.analysis.simulator import FIGHTS_PER_RUN, Simulator, is_decided
from cran_desktop.rules.analysis.state_cache import Draw
from cran_desktop.rules.analysis.tally import Stalemate
from cran_desktop.rules.combat.fight import Pending, Scene


@dataclass(frozen=True, eq=False)
class SampleStep:
    """An `action`, whose command has the path, and the scene after it, whose log has only this step's lines.

    The first step of a sample has no action: it is the fight as it began.
    """

    action: Pending | None
    scene: Scene


@dataclass(frozen=True, eq=False)
class Sample:
    """One of the simulated fights, counted from 0. A draw has no `winner`, and a `stalemate` as its reason."""

    number: int
    steps: tuple[SampleStep, ...]
    winner: str | None
    last_round: int
    stalemate: Stalemate | None

    @property
    def ending(self) -> Scene:
        """The scene at the end, with the whole log."""
        log = tuple(line for step in self.steps for line in step.scene.log)
        return replace(self.steps[-1].scene, log=log)


def sample_fight(simulator: Simulator, number: int) -> Sample:
    """Fight `number` of a simulation, counted from 0."""
    (winner, last_round, stalemate), _ = simulator.fight(_dice_of(simulator, number))
    draw = _dice_of(simulator, number)
    scene = simulator.setup.opening
    steps = [SampleStep(None, scene)]
    while not is_decided(scene) and scene.fight.round <= last_round:
        simulator.states.pause()
        action = scene.fight.pending or Pending(
            who=scene.fight.acting,
            command=tactics.command_for(scene, simulator.setup.tactics, simulator.states),
        )
        scene = played(replace(scene, log=()), action, draw)
        steps.append(SampleStep(action, scene))
    return Sample(number, tuple(steps), winner, last_round, stalemate)


def _dice_of(simulator: Simulator, number: int) -> Draw:
    """The dice as they are when a fight begins, after the earlier fights of its run."""
    draw = simulator.setup.dice(number // FIGHTS_PER_RUN)
    for _ in range(number % FIGHTS_PER_RUN):
        simulator.fight(draw)
    return draw
