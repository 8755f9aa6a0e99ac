"""A campaign after years of play, with a large fight under way."""

from contextlib import closing
from dataclasses import replace
from itertools import cycle, islice

from cran_desktop.rules.combat import sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Scene
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.model.log import say
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.shell.campaigns import Campaigns

CHARACTERS = 500
COMBATANTS = 40
LINES = 20_000
FOE = {"cran": "bandit", "d100": "dock-thug"}


def make(path, system, scale):
    """Writes such a library, with `scale` times the characters and log.

    Half of the log is this fight's own, and all of it this evening's: the hardest case for reading it.
    """
    with closing(Library(path)) as library:
        workspace = Campaigns(library).start(SYSTEMS[system])
        party = workspace.sheets("party")
        foes = workspace.sheets("foe")
        foe = next(one for one in foes if one.id == FOE[system])
        models = islice(cycle(party + foes), CHARACTERS * scale - len(party + foes))
        with workspace.step("years of play", ScreenLink()) as step:
            for number, model in enumerate(models):
                step.put(replace(model, id=new_id(), name=f"{model.name} {number}", role="foe"))
            for fight in ("", "battle"):
                step.say(_blow(party[0], foe), fight=fight, round=1)
                step.lines += step.lines[-1:] * (LINES * scale // 2 - 1)
            workspace.put_scene(step, turn_order.start(_battle(workspace, party, foe)))


def _battle(workspace, party, foe):
    fight = Fight(id="battle", name="Battle", opening_distance=10)
    scene = Scene(workspace.system, workspace.campaign, fight)
    for sheet in party:
        scene = sides.join(scene, sheet, PARTY)
    for side in (PARTY, FOES):
        scene = sides.join_copies(scene, foe, (COMBATANTS - len(party)) // 2, side, new_id)
    return scene


def _blow(attacker, defender):
    sentence = message(
        "benchmark.hit",
        "{attacker} hits {defender} for {damage}.",
        public="{attacker} hits {defender}.",
        attacker=attacker.person,
        defender=defender.person,
        damage=defender.amount(4),
    )
    return say(sentence, arithmetic=["12 + AT 4 − DEF 2 = 14", "damage 6 − DR 2"])
