"""The letters that choose options from the keyboard."""

from collections.abc import Iterable
from functools import lru_cache

LETTERS_TRIED = 28  # No more of a label is shown.


def letters_for(labels: Iterable[str], taken: str = "") -> tuple[str, ...]:
    """A different letter for each label: its initial where that is free, or else another of its own, or none."""
    return _letters_for(tuple(labels), taken)


@lru_cache(maxsize=64)
def _letters_for(labels: tuple[str, ...], taken: str) -> tuple[str, ...]:
    names = [[letter for letter in label.lower() if letter.isalpha()] for label in labels]
    letters = [""] * len(names)
    used = set(taken)
    for depth in (1, LETTERS_TRIED):
        for index, name in enumerate(names):
            if not letters[index]:
                letters[index] = next((one for one in name[:depth] if one not in used), "")
                used.add(letters[index])
    return tuple(letters)
