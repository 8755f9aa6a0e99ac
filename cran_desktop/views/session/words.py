"""How someone's health reads, to the GM and to the players."""

from collections.abc import Iterable

from cran_desktop.rules.explained import plain
from cran_desktop.rules.turn import Hurt, Vitals


def left_of(vitals: Vitals) -> str:
    return f"{plain(vitals.limit - vitals.damage)}/{vitals.limit} {vitals.unit}"


def health_colour(vitals: Vitals) -> str:
    return word_colour(vitals.word)


def word_colour(word: str) -> str:
    return {"unhurt": "good", "intact": "good", "hurt": "warn", "damaged": "warn"}.get(word, "harm")


def hurt_words(hurts: Iterable[Hurt]) -> list[str]:
    """What a health bar does not tell: a state such as unconscious, and each place that has damage."""
    told = (
        f"{hurt.place} {hurt.state or f'{hurt.damage}/{hurt.limit}'}" if hurt.place else hurt.state
        for hurt in hurts
    )
    return [one.capitalize() for one in told if one]
