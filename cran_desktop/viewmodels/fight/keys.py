"""The keys of a turn that are the same in every campaign."""

from typing import Any

from cran_desktop.rules.interface.system import RuleSystem

PICKER_KEYS = {"t": ("target",), "o": ("weapon", "spell", "ready"), "z": ("style",)}
SITUATION_KEY = "x"
MORE_KEY = "m"
DISTANCE_KEY = "q"
# Among the keys that aim, this stands for every location that has none of its own.
OTHER_LOCATION = "next of any other locations"
COMPARE_KEY = "?"
DEFENCE_KEYS = "bpdn"
ARROWS = {"Up": 0, "Right": 90, "Down": 180, "Left": 270}  # Each with its direction on the ground.
STEP = 1  # In metres, by which an arrow moves something.
SHORT_STEP = 0.25


def reserved_letters(system: RuleSystem[Any]) -> str:
    """The letters that are never given to a manoeuvre."""
    defences = DEFENCE_KEYS if system.declares_defences else ""
    return "".join([defences, *PICKER_KEYS, SITUATION_KEY, DISTANCE_KEY, MORE_KEY])
