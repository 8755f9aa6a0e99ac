"""The keys of a turn. All of them work while the roll field has the focus."""

from collections.abc import Mapping

from PySide6.QtCore import Qt

COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier

# The defences' letters, and those that open a menu, are never given to a manoeuvre.
RESERVED_LETTERS = "bpdn" + "toxzq"
PICKER_KEYS = {"t": ("target",), "o": ("weapon", "spell", "ready"), "z": ("style",)}
SITUATION_KEY = "x"
DISTANCE_KEY = "q"
COMPARE_KEY = "?"

_LISTED = (
    ("Use the number typed, or let the app roll", "Enter"),
    ("Let the app roll everything", "Shift+Enter"),
    ("Block, parry, dodge, no defence", "B P D N"),
    ("Choose a manoeuvre", "Its underlined letter"),
    ("Choose the target", "Alt+1…0, ↑ ↓, T"),
    ("Choose the weapon, spell or thing to ready", "O"),
    ("Choose the style", "Z"),
    ("Situations and modifiers", SITUATION_KEY.upper()),
    ("Distance", DISTANCE_KEY.upper()),
    ("Compare the odds", COMPARE_KEY),
    ("Cancel the action", "Esc"),
)


def listed(location_keys: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    """What each key does, for the list of shortcuts. The keys that aim are the rule system's."""
    aiming = [(f"Aim at the {location}", f"Shift+{key.upper()}") for location, key in location_keys.items()]
    return (*_LISTED, *aiming)
