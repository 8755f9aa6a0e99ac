"""The keys of a turn. All of them work while the roll field has the focus."""

from PySide6.QtCore import Qt

COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier

# With Shift. Each pair of neighbouring keys is right, then left, as the figure shows them.
LOCATION_KEYS = {
    "body": "b", "head": "h", "right eye": "e", "left eye": "r", "right arm": "a", "left arm": "s",
    "right hand": "n", "left hand": "m", "right leg": "k", "left leg": "l", "right foot": "f", "left foot": "g",
}  # fmt: skip
# The defences' letters, and those that open a menu, are never given to a manoeuvre.
RESERVED_LETTERS = "bpdn" + "toxzq"
PICKER_KEYS = {"t": ("target",), "o": ("weapon", "spell", "ready"), "z": ("style",)}
SITUATION_KEY = "x"
DISTANCE_KEY = "q"
COMPARE_KEY = "?"

LISTED = (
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
    *((f"Aim at the {location}", f"Shift+{key.upper()}") for location, key in LOCATION_KEYS.items()),
)
