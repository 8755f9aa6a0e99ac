"""Someone's wounds in words, for the GM and for the players."""

from collections.abc import Iterable

from cran_desktop.rules.interface.health import DamageTotal, left_of


def hurt_words(totals: Iterable[DamageTotal], numbers: bool = True) -> list[str]:
    """What a health bar does not tell: each state, and with `numbers` each lesser wound to one place."""
    words = []
    for total in totals:
        if total.state or (total.place and numbers):
            how = total.state or left_of(total.damage, total.limit)
            words.append(f"{total.place} {how}".strip().capitalize())
    return words
