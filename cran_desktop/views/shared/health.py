"""The colours of health, the same on every screen."""

_BY_WORD = {"unhurt": "good", "intact": "good", "hurt": "warn", "damaged": "warn"}


def health_colour(word: str) -> str:
    """The colour name for a `Vitals.word`."""
    return _BY_WORD.get(word, "harm")


def health_fill(share_left: float) -> str:
    """The colour name of a health bar."""
    if share_left > 0.5:
        return "good"
    return "hurt" if share_left > 0.25 else "hit"
