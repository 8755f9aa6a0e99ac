"""What a simulation takes for granted, in words: what its tactics do, and what of a fight it leaves out."""

from cran_desktop.rules.analysis.simulator import contenders
from cran_desktop.rules.analysis.tactics import Tactics
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.text import shortened
from cran_desktop.rules.interface.simulation_hooks import SHOT_METRES

_LONGEST_LIST = 400  # In characters.
_PLAIN = "Everyone attacks the first enemy still standing, with the weapon in hand."
_PLAIN_ON_GROUND = "Everyone goes straight for the nearest enemy, with the weapon in hand, and opens no door."
_SMART = "Everyone picks the enemy and the means with the best odds, and heals the badly hurt."
_SMART_ON_GROUND = (
    f"{_SMART} They take cover, keep their distance, flank, open doors, and aim areas to spare friends."
)
_UNPLACED = (
    f"With no positions all are within reach, shots are from {SHOT_METRES}\u00a0m, and an area catches one."
)


def tactics_in_words(tactics: Tactics, on_ground: bool) -> str:
    """What those tactics do."""
    if tactics == "plain":
        return _PLAIN_ON_GROUND if on_ground else _PLAIN
    return _SMART_ON_GROUND if on_ground else _SMART


def left_out(scene: Scene) -> list[str]:
    """The names of the abilities and spells in a fight that tactics can make nothing of, each once."""
    only_described = scene.system.simulation.only_described
    names = (name for who in contenders(scene) for name in only_described(scene.campaign, scene.sheets[who]))
    return list(dict.fromkeys(names))


def not_simulated(scene: Scene | None) -> str:
    """All that a simulation leaves out of a fight, or with None of one that has no positions."""
    things = [
        "Talk",
        "a retreat by choice",
        "holding a turn",
        "disarming",
        "grabbing",
        "finishing off the fallen",
    ]
    if scene and scene.on_ground:
        doors = [wall for wall in scene.map.walls if wall.kind == "door"]
        if doors:
            things.append("shutting or locking doors")
        if any(one.secret and not scene.terrain.is_open(one) for one in doors):
            things.append("opening secret doors")
        if scene.fight.ground.fog != "none":
            things.append("the fog")
        if any(scene.system.wings(scene.campaign, sheet) == "sound" for sheet in scene.sheets.values()):
            things.append("taking off and landing")
        if any(one.aboard for one in scene.fight.combatants):
            things.append("mounting and dismounting")
    sentences = [f"{', '.join(things)} and the GM's rulings."]
    if not (scene and scene.on_ground):
        sentences.append(_UNPLACED)
    if scene and (names := left_out(scene)):
        sentences.append(f"Left out of this fight: {shortened(', '.join(names), _LONGEST_LIST)}.")
    return " ".join(sentences)
