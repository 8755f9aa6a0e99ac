"""The keys of a turn that are the same in every campaign."""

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
# None of these is ever given to a manoeuvre.
RESERVED_LETTERS = "".join([DEFENCE_KEYS, *PICKER_KEYS, SITUATION_KEY, DISTANCE_KEY, MORE_KEY])
