"""How someone's health reads, to the GM and to the players."""

from collections.abc import Iterable

from cran_desktop.rules.interface.health import DamageTotal


def health_colour(word: str) -> str:
    return {"unhurt": "good", "intact": "good", "hurt": "warn", "damaged": "warn"}.get(word, "harm")


def health_fill(share_left: float) -> str:
    """The colour name of a health bar, the same on every screen."""
    return "good" if share_left > 0.5 else "hurt" if share_left > 0.25 else "hit"


def hurt_words(hurts: Iterable[DamageTotal], numbers: bool = True) -> list[str]:
    """What a health bar does not tell: each state, and with `numbers` each lesser wound to one place."""
    return [
        f"{hurt.place} {hurt.state or f'{hurt.damage}/{hurt.limit}'}".strip().capitalize()
        for hurt in hurts
        if hurt.state or (hurt.place and numbers)
    ]
