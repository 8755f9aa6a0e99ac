"""A campaign after years of play, with a large fight under way."""

from dataclasses import replace
from itertools import cycle, islice

from cran_desktop.rules.combat import sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Scene
from cran_desktop.rules.model.log import say
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.shell.campaigns import Campaigns

CHARACTERS, COMBATANTS, LINES = 500, 40, 20_000
FOE = {"cran": "bandit", "d100": "dock-thug"}


def make(path, system, scale):
    """Half of the log is this fight's own, and all of it this evening's: the hardest case for reading it."""
    library = Library(path)
    workspace = Campaigns(library).start(SYSTEMS[system])
    party, foes = workspace.sheets("party"), workspace.sheets("foe")
    models = islice(cycle(party + foes), CHARACTERS * scale - len(party + foes))
    scene = Scene(
        workspace.system, workspace.campaign, Fight(id="battle", name="Battle", opening_distance=10)
    )
    for sheet in party:
        scene = sides.join(scene, sheet, PARTY)
    foe = next(one for one in foes if one.id == FOE[system])
    for side in (PARTY, FOES):
        scene = sides.join_copies(scene, foe, (COMBATANTS - len(party)) // 2, side, new_id)
    line = say(
        f"{party[0].name} hits {foe.name} for 4.",
        party[0],
        foe,
        detail="12 + AT 4 − DEF 2 = 14 · damage 6 − DR 2",
    )
    with workspace.step("years of play", ScreenLink()) as step:
        step.put(
            *(replace(one, id=new_id(), name=f"{one.name} {n}", role="foe") for n, one in enumerate(models))
        )
        for fight in ("", "battle"):
            step.say(*[line] * (LINES * scale // 2), fight=fight, round=1)
        workspace.put_scene(step, turn_order.start(scene))
    library.close()
