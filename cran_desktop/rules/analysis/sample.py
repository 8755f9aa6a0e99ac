"""One of a simulation's fights, played out at the table with its log: the same dice give the same fight."""

from dataclasses import replace
from functools import partial
from random import Random

from cran_desktop.rules.analysis.simulator import FIGHTS_PER_RUN, MAX_ROUNDS, Simulator, anonymous
from cran_desktop.rules.analysis.state_cache import random_answer
from cran_desktop.rules.combat import play
from cran_desktop.rules.combat.fight import Pending, Scene
from cran_desktop.rules.core.engine import result_of


def sample_fight(simulator: Simulator, number: int) -> Scene:
    """The scene at the end of fight `number`, counted from 0."""
    setup = simulator.setup
    draw = setup.dice(number // FIGHTS_PER_RUN)
    for _ in range(number % FIGHTS_PER_RUN):
        simulator.fight(draw)

    # The simulator leaves out those who were down from the start, so their lasting harm takes none of its dice.
    spare_draw = Random(number).random
    scene = setup.opening
    log = list(scene.log)
    last_round = max(1, setup.scene.fight.round) + MAX_ROUNDS - 1
    while len(scene.sides_standing()) > 1 and scene.fight.round <= last_round:
        pending = scene.fight.pending or _chosen_by_tactics(simulator, scene)
        answer_for = partial(random_answer, draw if pending.who in setup.fighters else spare_draw)
        outcome = result_of(play.action_of(scene, pending), answer_for)
        scene = play.concluded(replace(scene, log=()), pending, outcome)
        log += scene.log
    return replace(scene, log=tuple(log))


def _chosen_by_tactics(simulator: Simulator, scene: Scene) -> Pending:
    """The action that the simulator would choose for whoever is acting."""
    fighters = simulator.setup.fighters
    states = simulator.states
    place = fighters.index(scene.fight.acting)
    lineup = [states.of(anonymous(scene, who)) for who in fighters]
    actor = states.outline(lineup[place].fighter)
    enemy, outnumbered = simulator.choose_target(actor, lineup, place)
    decision = states.decision(actor, lineup[enemy], simulator.engagements[place][enemy])
    command = decision.when_outnumbered if outnumbered else decision.command
    return Pending(who=scene.fight.acting, command=replace(command, target=fighters[enemy]))
