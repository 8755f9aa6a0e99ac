"""The list of a turn's keys. They work while the roll field has the focus, unless they say otherwise."""

from collections.abc import Mapping

from cran_desktop.viewmodels.fight.keys import COMPARE_KEY, DISTANCE_KEY, MORE_KEY, SITUATION_KEY

_LISTED = (
    ("Use the number typed, or let the app roll", "Enter"),
    ("Let the app roll everything", "Shift+Enter"),
    ("Block, parry, dodge, no defence", "B P D N"),
    ("Choose a manoeuvre", "Its underlined letter"),
    ("Choose the target, or tick who is caught", "Alt+1…0, ↑ ↓, T"),
    ("Choose the weapon, spell or thing to ready", "O, then its digit"),
    ("More actions: use a thing, trip, disarm, grab, try a task", f"{MORE_KEY.upper()}, then its digit"),
    ("Choose the style", "Z"),
    ("Situations and modifiers", SITUATION_KEY.upper()),
    ("Distance", DISTANCE_KEY.upper()),
    ("Compare the odds", COMPARE_KEY),
    ("Cancel the action", "Esc"),
    ("In the turn order: select one more, or their whole side", "Shift+Space, Shift+↑ ↓, Ctrl+A"),
)


def listed(location_keys: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    """What each key does, for the list of shortcuts. The keys that aim are the rule system's."""
    locations: dict[str, list[str]] = {}
    for location, key in location_keys.items():
        locations.setdefault(key, []).append(location)
    aiming = [
        (f"Aim at the {' or '.join(names)}", f"Shift+{key.upper()}") for key, names in locations.items()
    ]
    return (*_LISTED, *aiming)
