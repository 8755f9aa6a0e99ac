"""One of a setup's fights, played out at the table with its log: the same dice give the same fight."""

from bisect import bisect
from dataclasses import replace

from cran_desktop.rules.analysis.simulator import MAX_ROUNDS, RUN, Simulator, anonymous
from cran_desktop.rules.analysis.state_cache import spread, without_dice
from cran_desktop.rules.combat import play
from cran_desktop.rules.combat.fight import Pending, Scene
from cran_desktop.rules.core.engine import Answer, Prompt, Roll, result_of


def sample_fight(simulator: Simulator, number: int) -> Scene:
    """The scene at the end of fight `number`, counted from 0."""
    setup = simulator.setup
    states = simulator.states
    draw = setup.dice(number // RUN)
    for _ in range(number % RUN):
        simulator.fight(draw)

    def answer_for(prompt: Prompt) -> Answer:
        if (answer := without_dice(prompt)) is not None:
            return answer
        assert isinstance(prompt, Roll)
        limits, totals = spread(tuple(prompt.dice.weights.items()))
        return totals[bisect(limits, draw())]

    scene = setup.opening
    log = list(setup.opening.log)
    last_round = max(1, setup.scene.fight.round) + MAX_ROUNDS - 1
    while len(scene.sides_standing()) > 1 and scene.fight.round <= last_round:
        place = setup.fighters.index(scene.fight.acting)
        lineup = [states.of(anonymous(scene, who)) for who in setup.fighters]
        actor = states.outline(lineup[place].fighter)
        enemy, outnumbered = simulator.size_up(actor, lineup, place)
        decision = states.decision(actor, lineup[enemy])
        command = decision.when_outnumbered if outnumbered else decision.command
        pending = Pending(who=scene.fight.acting, command=replace(command, target=setup.fighters[enemy]))
        outcome = result_of(play.action_of(scene, pending), answer_for)
        scene = play.concluded(replace(scene, log=()), pending, outcome)
        log += scene.log
    return replace(scene, log=tuple(log))
