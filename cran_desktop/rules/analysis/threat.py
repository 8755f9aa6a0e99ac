"""The words with which the starter foes are labelled, by how many of one it takes to beat a party."""

# Each is for a foe of whom this many, and not half as many, usually beat four starter characters.
THREATS = {1: "overwhelming", 2: "deadly", 4: "strong", 8: "fair", 16: "weak"}
HARMLESS = "trivial"


def meaning(threat: str) -> str:
    """What a threat word stands for, as a sentence. Empty for a word of the GM's own."""
    if threat == HARMLESS:
        return f"Four starter characters usually beat {max(THREATS)} of these."
    numbers = {word: number for number, word in THREATS.items()}
    number = numbers.get(threat)
    if number is None:
        return ""
    if number == 1:
        return "One of these usually beats four starter characters."
    return f"Four starter characters usually beat {number // 2} of these, but not {number}."
